"""What a criterion works with: it calls the answer, runs its graph, and states what must hold."""

import copy
import inspect
import random
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, NoReturn

from langchain_core.runnables import RunnableConfig
from langgraph.graph import StateGraph
from langgraph.graph.state import CompiledStateGraph
from langgraph.types import Command, Durability

from course_lib.checking import evidence, recording
from course_lib.checking.describe import brief
from course_lib.checking.quiet import Transcript
from course_lib.checking.recording import Graph, Run
from course_lib.checking.result import Failure, Paths

# A sign of one particular mistake, and what to tell the learner if it shows.
Clue = tuple[object, str]


class Unmet(BaseException):
    """Ends a criterion. Not an Exception, so an answer's own `except` cannot swallow it."""

    def __init__(self, failure: Failure) -> None:
        self.failure = failure


@dataclass
class Trial:
    """One criterion's go at one answer. All generated inputs must come from `rng`."""

    name: str
    answer: Callable[..., Any]
    rng: random.Random
    ran: str = ""  # Shown as "Ran". `call` and `run` set it; a criterion may say it better.
    last: Run | None = None
    printed: Transcript = field(default_factory=Transcript)
    # Diagnoses for errors that this exercise expects, by a pattern for "ErrorType: message".
    error_clues: dict[str, str] = field(default_factory=dict)

    def word(self) -> str:
        """A made-up word, which no answer can have been written for."""
        return "".join(
            self.rng.choice("bdgklmnprstvz") + self.rng.choice("aeiou") for _ in range(4)
        )

    def call(self, **arguments: Any) -> Any:
        """Call the answer. Arguments are passed by position; the names are for the feedback."""
        shown = (brief(v) if _is_data(v) else k for k, v in arguments.items())
        self.ran = f"{self.name}({', '.join(shown)})"
        self.last = None
        signature = inspect.signature(self.answer)
        try:
            signature.bind(*arguments.values())
        except TypeError:
            self.fail(
                f"def {self.name}({', '.join(arguments)})",
                f"def {self.name}({', '.join(signature.parameters)})",
                "The signature differs from the one in the exercise. Restore its parameters.",
            )
        value = self.answer(*arguments.values())
        return recording.wait_for(value) if inspect.isawaitable(value) else value

    def graph(self, **arguments: Any) -> Graph:
        """Call the answer, which must return a compiled graph."""
        graph = self.call(**arguments)
        self.require(
            isinstance(graph, CompiledStateGraph),
            "a compiled graph",
            "a StateGraph" if isinstance(graph, StateGraph) else brief(graph),
            (isinstance(graph, StateGraph), "That is the builder. Return `builder.compile()`."),
            (graph is None, "Nothing came back. End the function with `return builder.compile()`."),
            (inspect.ismethod(graph), "`compile` is a method. Call it: `builder.compile()`."),
            otherwise="Return the compiled graph itself. The check will invoke it.",
        )
        return graph  # type: ignore[no-any-return]

    def run(
        self,
        graph: Graph,
        given: Any,
        *,
        thread: str | None = None,
        context: Any = None,
        limit: int = 60,
        sync: bool = False,
        note: str = "",
        durability: Durability | None = None,
    ) -> Run:
        """Invoke the graph. Async nodes are awaited, unless the contract says `sync`.

        A resume, or a further turn on a thread, is added to "Ran" and does not replace it.
        """
        said = brief(given)
        said += f" on thread {thread!r}" if thread else ""
        said += f" with context={brief(context)}" if context is not None else ""
        said += f", {note}" if note else ""
        follows = self.last and (thread or given is None or isinstance(given, Command))
        self.ran = f"{self.ran}\nthen {said}" if follows else said
        config: RunnableConfig = {"recursion_limit": limit}
        if thread:
            config["configurable"] = {"thread_id": thread}
        self.last = Run(graph)
        self.printed.text = ""
        options = {"context": context, "durability": durability}
        recording.invoke(self.last, copy.deepcopy(given), config, sync=sync, **options)
        if lost := evidence.unknown_route(self.printed.text):
            raise Unmet(
                Failure(lost, self.ran, "every route leads to a node or END", str(self.printed))
            )
        return self.last

    def fail(self, expected: str, got: str, *clues: Clue | str, paths: Paths = None) -> NoReturn:
        """End the criterion. A mistake that the last run proves comes before any clue."""
        causes = (c if isinstance(c, str) else c[1] for c in clues if isinstance(c, str) or c[0])
        cause = evidence.silent(self.last, about_path=bool(paths)) or next(causes)
        raise Unmet(Failure(cause, self.ran, expected, got, str(self.printed), paths))

    def require(self, holds: object, expected: str, got: str, *clues: Clue, otherwise: str) -> None:
        if not holds:
            self.fail(expected, got, *clues, otherwise)

    def equal(self, got: Any, expected: Any, *clues: Clue, otherwise: str) -> None:
        self.require(got == expected, brief(expected), brief(got), *clues, otherwise=otherwise)

    def ends_with(self, run: Run, values: Mapping[str, Any], *clues: Clue, otherwise: str) -> None:
        """The run's output holds these values. It may hold other keys too."""
        got = {key: run.output[key] for key in values if key in run.output}
        missing = [key for key in values if not run.has_key(key)]
        absent = (missing, f"The state has no key `{''.join(missing[:1])}`. Check its schema.")
        unset = [key for key in values if key not in got]
        shown = f"no {unset[0]} in the result, {brief(run.output)}" if unset else brief(got)
        self.require(got == values, brief(values), shown, absent, *clues, otherwise=otherwise)

    def takes_path(
        self, run: Run, path: list[str], *clues: Clue, otherwise: str, among: Iterable[str] = ()
    ) -> None:
        """Of the nodes in `path` and `among`, just `path` ran. Others may run in between."""
        watched = {*path, *among}
        if [name for name in run.path if name in watched] == path:
            return
        missing = [name for name in path if name not in {*run.graph.nodes, *run.path}]
        expected, taken = (
            (*names[:12], *[f"... {len(names) - 12} more"] * (len(names) > 12))
            for names in (path, run.path)
        )
        self.fail(
            " → ".join(expected),
            " → ".join(taken) or "no node ran",
            (missing, f"No node is named `{''.join(missing[:1])}`. The exercise asks for it."),
            *clues,
            otherwise,
            paths=(expected, taken),
        )

    def saves_in(self, graph: Graph, checkpointer: object) -> None:
        self.require(
            graph.checkpointer is checkpointer,
            "the run is saved in the given checkpointer",
            "it is not",
            (
                graph.checkpointer,
                "It has another checkpointer. Does `line`, or your own code, make a new one? "
                "Pass your function's `checkpointer` to `compile`, or to `create_agent`.",
            ),
            otherwise="Pass your function's `checkpointer` to `compile`, or to `create_agent`.",
        )

    def predicts(self, key: str, actual: Any, *clues: tuple[Any, str], otherwise: str) -> None:
        """The answer is a dictionary whose `key` is `actual`, which the feedback keeps secret.

        Here a clue pairs a wrong prediction with the misunderstanding behind it.
        """
        answer = self.call()
        self.require(
            isinstance(answer, Mapping) and answer.get(key, ...) is not ...,
            f"a dictionary with your prediction under {key!r}",
            brief(answer),
            otherwise="Keep the keys of the starter, and replace each `...` with a value.",
        )
        guess = list(answer[key]) if isinstance(answer[key], tuple) else answer[key]
        self.require(
            guess == actual,
            "what the code really does",
            f"your prediction of {key}, {brief(guess)}",
            (
                isinstance(guess, list) != isinstance(actual, list),
                f"`{key}` should be {'a list' if isinstance(actual, list) else 'one value, not a list'}.",
            ),
            *((guess == wrong, cause) for wrong, cause in clues),
            otherwise=otherwise,
        )


def _is_data(value: Any) -> bool:
    if isinstance(value, dict | list | tuple):
        return all(map(_is_data, value.values() if isinstance(value, dict) else value))
    return value is None or isinstance(value, str | int | float)
