"""The public functions. Each imports what it needs, so a lesson's set-up cell stays quick."""

from __future__ import annotations

import sys
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from contextlib import AbstractContextManager

    from langchain_core.embeddings import Embeddings
    from langchain_openai import ChatOpenAI

    from course_lib.catalog import Entry
    from course_lib.grading.review import Review
    from course_lib.views.cards import HintCard, ResultCard, SolutionCard
    from course_lib.views.chat import Chat
    from course_lib.views.drawing import Drawing
    from course_lib.views.progress import ProgressCard
    from course_lib.views.stepper import Stepper
    from course_lib.views.waterfall import Trace

_hints_given: Counter[str] = Counter()
_checked: list[str] = []  # the lesson of the latest check
_announced: dict[str, str] = {}


def _entry(answer: object) -> Entry:
    from course_lib.catalog import find_exercise
    from course_lib.errors import CourseError

    name = answer if isinstance(answer, str) else getattr(answer, "__name__", None)
    if not isinstance(name, str):
        raise CourseError(
            "Pass the exercise's function itself, without calling it: check(build_counter), "
            f"not check(build_counter()). This is a {type(answer).__name__}."
        )
    return find_exercise(name)


def check(answer: Callable[..., Any]) -> ResultCard:
    """Run an answer and say what it earns. The function's name says which exercise it is."""
    from course_lib import exercises, location
    from course_lib.checking.runner import judge
    from course_lib.errors import CourseError
    from course_lib.views.cards import ResultCard
    from course_lib.workspace import scores

    entry = _entry(answer)
    if not callable(answer):
        raise CourseError(f"Pass the function, without quotes: check({entry.id}).")
    result = judge(exercises.load(entry), answer, starter=entry.starter)
    _checked[:] = [entry.lesson]
    note = ""
    if result.attempted and not result.not_run:
        try:
            scores.record(location.find_workspace(), entry.id, result.points, result.max_points)
        except CourseError as error:
            note = f"This result was not saved. {error}"
    return ResultCard(result.exercise, result.verdicts, result.attempted, result.not_run, note)


def hint(answer: Callable[..., Any] | str) -> HintCard:
    """One more hint with each call: a nudge, then the concept, then nearly the answer."""
    from course_lib import exercises
    from course_lib.views.cards import HintCard

    exercise = exercises.load(_entry(answer))
    _hints_given[exercise.id] += 1
    return HintCard(exercise.id, exercise.hints[: _hints_given[exercise.id]], len(exercise.hints))


def solution(answer: Callable[..., Any] | str) -> SolutionCard:
    """The reference answer, and why it is written that way."""
    from course_lib.authoring.source import reference_answer
    from course_lib.views.cards import SolutionCard

    entry = _entry(answer)
    return SolutionCard(entry.id, *reference_answer(entry))


def progress() -> ProgressCard:
    """The whole course at a glance, and what to do next."""
    from course_lib import location
    from course_lib.views.progress import ProgressCard
    from course_lib.workspace import scores

    workspace = location.find_workspace()
    return ProgressCard(scores.standings(workspace), workspace is not None, "".join(_checked))


def show(graph: Any, *, xray: bool | int = True) -> Drawing:
    """A compiled graph as a picture, drawn on this machine. `xray=False` closes subgraphs."""
    from course_lib.views.drawing import draw

    return draw(graph, xray=xray)


def step(graph: Any, input: Any, config: Any = None, *, context: Any = None) -> Stepper:
    """Run a graph once, and then move through its supersteps with a slider."""
    from course_lib.views.stepper import Stepper

    return Stepper(graph, input, config, context)


def trace(
    target: Any, input: Any, config: Any = None, *, context: Any = None, **hide: Any
) -> Trace:
    """Run a graph, a chain or a function of one argument, and show its LangSmith trace.

    `hide_inputs`, `hide_outputs`, `hide_metadata` and `anonymizer` go to LangSmith's `Client`.
    The trace leaves this machine only if the workspace's .env turns LangSmith on.
    """
    from course_lib import settings
    from course_lib.views.waterfall import run_traced

    return run_traced(target, input, config, context, settings.langsmith(), hide)


def evaluation(examples: Iterable[Mapping[str, Any]]) -> AbstractContextManager[dict[str, Any]]:
    """A `with` block that gives `langsmith.evaluate` its `data`, `client` and `upload_runs`.

    An example is `{"inputs": {...}, "reference_outputs": {...}}`. The examples and the experiment
    leave this machine only if the workspace's .env turns LangSmith on.
    """
    from course_lib import settings
    from course_lib.views.evaluation import options

    return options(examples, settings.langsmith())


def chat(graph: Any, *lines: str, thread: str | None = None, context: Any = None) -> Chat:
    """A chat box for a graph whose state has `messages`. Any `lines` are sent first."""
    from course_lib.views.chat import Chat

    return Chat(graph, lines, thread, context)


def review(folder: str = ".") -> Review:
    """For instructors: comment on the graded work in `folder`, and override points."""
    from pathlib import Path

    from course_lib.grading.review import Review

    return Review(Path(folder))


def _announce(kind: str, text: str, *, real: bool) -> None:
    """Say which model is in use, when that changes. A script is told only of a real one."""
    from course_lib.checking.quiet import is_checking
    from course_lib.views.kernel import shell

    if _announced.get(kind) != text and (real or shell()) and not is_checking():
        _announced[kind] = text
        print(f"{kind}: {text}", file=sys.stdout if shell() else sys.stderr)


def renderer_url() -> str:
    """The address of this process's Mermaid renderer, for `draw_mermaid_png(base_url=...)`."""
    from course_lib.services import renderer

    return renderer.url()


def chat_model(**options: Any) -> ChatOpenAI:
    """A real `ChatOpenAI`, for the model that .env names, or else for the practice model."""
    from course_lib.models import budget, providers

    if endpoint := providers.chat():
        from course_lib.models import real

        said = f"{endpoint}, for at most {budget.limit()} calls a cell. The lessons' text "
        _announce("Model", f"{said}describes the practice model's replies.", real=True)
        return real.chat_model(endpoint, **options)

    from course_lib.models.client import connect
    from course_lib.models.practice import respond

    _announce(
        "Model", "the practice model, which is a few rules and no language model.", real=False
    )
    return connect(respond, "practice-model", **options)


def scripted_model(turns: Iterable[Any], **options: Any) -> ChatOpenAI:
    """A real `ChatOpenAI` that plays the given turns, one for each call.

    A turn is a text, a tool call such as `{"name": "add", "args": {"a": 1, "b": 2}}`,
    a list of tool calls, or an `AIMessage`.
    """
    from course_lib.models.client import connect
    from course_lib.models.scripted import Script

    return connect(Script(turns), "scripted-model", **options)


def embeddings(dims: int | None = None) -> Embeddings:
    """The embeddings that .env names, or else offline ones that only measure shared words."""
    from course_lib.models import providers

    if endpoint := providers.embeddings():
        from course_lib.models import real

        _announce("Embeddings", f"{endpoint}.", real=True)
        return real.embeddings(endpoint, dims)

    from course_lib.models.embeddings import WordEmbeddings

    return WordEmbeddings(512 if dims is None else dims)
