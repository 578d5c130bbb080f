"""`trace`: a run's LangSmith trace, as a waterfall."""

import inspect
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from langchain_core.runnables import Runnable
from langgraph.pregel import Pregel
from langsmith import traceable
from langsmith.run_helpers import is_traceable_function

from course_lib.checking.describe import brief, shorten
from course_lib.checking.quiet import is_checking
from course_lib.errors import CourseError
from course_lib.services import tracing
from course_lib.services.tracing import Run
from course_lib.settings import LangSmithAccount
from course_lib.views import running
from course_lib.views.explanation import summary
from course_lib.views.html import render
from course_lib.views.upload import upload

_ROWS_AT_EACH_END = 60
_MESSAGES = 10
_HIDING = {"hide_inputs", "hide_outputs", "hide_metadata", "anonymizer"}
_ADDED_BY_LIBRARIES = (
    "ls_",
    "lc_",
    "langgraph_",
    "checkpoint_",
    "usage_",
    "revision_",
    "LANG",
    "_",
)


@dataclass(frozen=True)
class _Row:
    depth: int
    run: Run
    left: float  # percent of the whole trace
    width: float

    @property
    def error(self) -> str:
        is_signal = (self.run.error or "").startswith(("GraphInterrupt", "ParentCommand"))
        return "" if is_signal else shorten(self.run.error or "")

    @property
    def notes(self) -> str:
        tokens = [f"{self.run.tokens} tokens"] * bool(self.run.tokens)
        paused = ["paused"] * (self.run.error or "").startswith("GraphInterrupt")
        return ", ".join([self.run.run_type, *tokens, *paused])

    @property
    def latency(self) -> str:
        return f"{self.run.seconds * 1000:,.1f} ms"

    @property
    def facts(self) -> list[tuple[str, str]]:
        run = self.run
        tags = sorted(tag for tag in run.tags if not tag.startswith(("graph:", "seq:")))
        own = {
            k: v for k, v in sorted(run.metadata.items()) if not k.startswith(_ADDED_BY_LIBRARIES)
        }
        values = {"Input": _plain(run.inputs), "Output": _plain(run.outputs)}
        if run.error and not run.outputs:
            del values["Output"]
        labels = {name: value for name, value in {"Tags": tags, "Metadata": own}.items() if value}
        return [(name, _as_text(value)) for name, value in {**values, **labels}.items()]


@dataclass(repr=False)
class Trace:
    """`runs` lists every run, parents first. `result` and `error` are the target's own."""

    roots: list[Run]
    result: Any = None
    error: Exception | None = None
    url: str | None = None
    notes: list[str] = field(default_factory=list)

    @cached_property
    def runs(self) -> list[Run]:
        return [run for root in self.roots for _, run in root.walk()]

    @property
    def summary(self) -> str:
        tokens = sum(run.tokens for run in self.runs if run.run_type == "llm")
        return f"{len(self.runs):,} run{'s' * (len(self.runs) != 1)}, {tokens:,} tokens"

    @cached_property
    def rows(self) -> list[_Row]:
        """The runs that are shown: those at each end, and the first errors in between."""
        whole = max((run.start + run.seconds for run in self.runs), default=0) or 1
        every = [
            _Row(depth, run, 100 * max(run.start, 0) / whole, 100 * max(run.seconds, 0) / whole)
            for root in self.roots
            for depth, run in root.walk()
        ]
        end = _ROWS_AT_EACH_END
        errors = [row for row in every[end:-end] if row.error][:end]
        return every[:end] + errors + every[end:][-end:]

    def __repr__(self) -> str:
        lines = [f"Trace: {self.summary}"]
        for row in self.rows:
            lines.append(f"{'  ' * row.depth}{row.run.name} ({row.notes}) {row.latency}")
            lines += [f"{'  ' * row.depth}  ! {row.error}"] * bool(row.error)
        return "\n".join([*lines, *self.notes, *[f"On LangSmith: {self.url}"] * bool(self.url)])

    def _repr_html_(self) -> str:
        return render("trace", trace=self, rows=self.rows)


def run_traced(
    target: Any,
    given: Any,
    config: Any,
    context: Any,
    account: LangSmithAccount | None,
    hide: Mapping[str, Any],
) -> Trace:
    if unknown := sorted(set(hide) - _HIDING):
        raise CourseError(f"trace has no option {unknown[0]}. It has {', '.join(sorted(_HIDING))}.")
    if not (isinstance(target, Runnable) or callable(target)):
        running.require_compiled(target, "trace")
    account = None if is_checking() else account
    project = account.project if account else "default"
    trace = Trace([])
    with tracing.capture(project=project, whole=bool(account), **hide) as receiver:
        try:
            trace.result = _run(target, given, config, context)
        except Exception as error:
            trace.error = error
            trace.notes.append(f"The run stopped. {summary(error)}")
    trace.roots = receiver.roots()
    if cut := len(trace.runs) - len(trace.rows):
        trace.notes.append(f"{cut:,} runs in the middle are cut from this view. `.runs` has all.")
    if account and receiver.sent:
        try:
            trace.url = upload(receiver.sent.values(), account)
        except CourseError as error:
            trace.notes.append(str(error))
    return trace


def _run(target: Any, given: Any, config: Any, context: Any) -> Any:
    if isinstance(target, Runnable):
        invoke: Any = target.ainvoke if running.needs_await(target) else target.invoke
        options = {"context": context} if isinstance(target, Pregel) else {}
        result = invoke(given, running.with_thread(target, config), **options)
    else:
        result = (target if is_traceable_function(target) else traceable(target))(given)
    return running.finish(result) if inspect.iscoroutine(result) else result


def _as_text(value: Any) -> str:
    """What a model was sent is the thing most often read, so each message gets a line."""
    match value:
        case {"messages": [[*sent]], **others} if not others:
            cut = [f"... {len(sent) - _MESSAGES} earlier"] * (len(sent) > _MESSAGES)
            return "\n".join([*cut, *(shorten(str(message)) for message in sent[-_MESSAGES:])])
        case [[str(reply)]]:
            return shorten(reply)
    return brief(value)


def _plain(value: Any) -> Any:
    """A traced value without the bookkeeping: each message becomes its role and its words."""
    if isinstance(value, list):
        return [_plain(item) for item in value]
    if not isinstance(value, dict):
        return value
    if "generations" in value:
        return _plain(value["generations"])
    if value.get("lc") and "kwargs" in value:
        return _plain(value["kwargs"])
    if set(value) == {"graph", "update", "resume", "goto"}:  # a Command
        return {key: _plain(item) for key, item in value.items() if item}
    if "message" in value and "generation_info" in value:
        return _plain(value["message"])
    if "content" in value and value.get("type") in (
        "human",
        "ai",
        "system",
        "tool",
        "AIMessageChunk",
    ):
        calls = [f"{call['name']}({call['args']})" for call in value.get("tool_calls") or ()]
        return f"{value['type']}: {' '.join(filter(None, [str(value['content']), *calls]))}"
    return {key: _plain(item) for key, item in value.items()}
