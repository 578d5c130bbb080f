"""Records a run, superstep by superstep, from LangGraph's `debug` and `values` streams."""

from collections import deque
from dataclasses import dataclass, field
from typing import Any
from uuid import UUID

from langchain_core.callbacks import BaseCallbackHandler
from langchain_core.runnables.config import merge_configs

from course_lib.checking.describe import brief
from course_lib.checking.recording import is_node_run
from course_lib.views import running
from course_lib.views.changes import Change, changes, snapshot
from course_lib.views.explanation import summary

KEPT_AT_EACH_END = 1000
_MOST_NODES = 20

Namespace = tuple[str, ...]


@dataclass(frozen=True)
class Frame:
    title: str
    lit: tuple[str, ...]  # ids in the drawing, such as "booking:pay" inside a subgraph
    outcomes: tuple[tuple[str, str, str], ...]  # a node, "returned", "paused" or "raised", and what
    rows: list[Change]
    cut: str = ""


@dataclass
class _Level:
    """The graph itself, or one running subgraph."""

    state: dict[str, Any] = field(default_factory=dict)
    before: dict[str, Any] = field(default_factory=dict)
    step: int = 0
    tasks: dict[str, tuple[str, str, str]] = field(default_factory=dict)


class _Returns(BaseCallbackHandler):
    """The keys that each running node returned. The stream has only those that were accepted."""

    run_inline = True

    def __init__(self) -> None:
        self.tasks: dict[UUID, str] = {}
        self.keys: dict[str, list[str]] = {}

    def on_chain_start(self, serialized: Any, inputs: Any, *, run_id: UUID, **kw: Any) -> None:
        if is_node_run(kw):
            self.tasks[run_id] = kw["metadata"]["langgraph_checkpoint_ns"].rpartition(":")[2]

    def on_chain_end(self, outputs: Any, *, run_id: UUID, **kw: Any) -> None:
        task = self.tasks.pop(run_id, None)
        if task and isinstance(outputs, dict):
            self.keys[task] = list(outputs)


class Supersteps:
    def __init__(self, graph: Any, given: Any, config: Any, context: Any) -> None:
        self.result: Any = None
        self.error: Exception | None = None
        self.ending = "The run finished."
        self._first: list[Frame] = []
        self._last: deque[Frame] = deque(maxlen=KEPT_AT_EACH_END)
        self._total = 0
        self._levels: dict[Namespace, _Level] = {}
        self._returns = _Returns()
        self._sent: dict[str, str] = {}
        self.config = running.with_thread(graph, config)
        try:
            running.pump(
                graph,
                given,
                merge_configs(self.config, {"callbacks": [self._returns]}),
                self._take,
                context=context,
                stream_mode=["debug", "values", "updates"],
                # Not only the output schema's keys: the point is to see inside.
                output_keys=graph.stream_channels_asis,
            )
        except Exception as error:
            self.error, self.ending = error, f"The run stopped. {summary(error)}"
        for namespace in sorted(self._levels, key=len, reverse=True):
            self._close(namespace)
        self.frames = [*self._first, *self._last] or [Frame("No node ran", (), (), [])]
        if left_out := self._total - len(self._first) - len(self._last):
            self.ending += f" {left_out:,} steps in the middle were cut."

    def _take(self, namespace: Namespace, mode: str, data: Any) -> None:
        level = self._levels.setdefault(namespace, _Level())
        if mode == "values":
            level.state = snapshot(data)
            level.state.pop("__interrupt__", None)
            self.result = self.result if namespace else data
        elif mode == "updates":
            if "__interrupt__" in data:
                where = "for an answer" if data["__interrupt__"] else "at a breakpoint"
                self.ending = f"The run paused {where}."
        elif data["type"] == "task":
            if data["step"] != level.step:
                self._close(namespace)
            if not level.tasks:
                level.step, level.before = data["step"], level.state
            task = data["payload"]
            level.tasks[task["id"]] = (task["name"], "", "")
            if "__pregel_push" in task["triggers"] and task["input"]:  # by `Send`
                self._sent[task["id"]] = f" when sent {brief(task['input'])}"
        elif data["type"] == "task_result":
            task = data["payload"]
            for inner in [n for n in self._levels if n and task["id"] in "".join(n)][::-1]:
                self._close(
                    inner, "did not finish" if task["error"] else "handed over to the parent"
                )
                del self._levels[inner]
            if task["id"] in level.tasks:
                verb, what = _outcome(task, self._returns.keys.pop(task["id"], []))
                level.tasks[task["id"]] = (
                    task["name"],
                    verb,
                    what + self._sent.pop(task["id"], ""),
                )

    def _close(self, namespace: Namespace, unfinished: str = "did not finish") -> None:
        level = self._levels[namespace]
        if not level.tasks:
            return
        ran = ((name, verb or unfinished, what) for name, verb, what in level.tasks.values())
        outcomes = sorted(ran, key=lambda outcome: outcome[0])  # `Send`s keep their order.
        level.tasks = {}
        path = [part.partition(":")[0] for part in namespace if ":" in part]
        rows, hidden = changes(level.before, level.state)
        cuts = {"keys": hidden, "node runs": len(outcomes) - _MOST_NODES}
        self._total += 1
        (self._first if self._total <= KEPT_AT_EACH_END else self._last).append(
            Frame(
                f"Step {level.step}" + (f" inside {' > '.join(path)}" if path else ""),
                tuple(dict.fromkeys(":".join([*path, name]) for name, _, _ in outcomes)),
                tuple(outcomes[:_MOST_NODES]),
                rows,
                " ".join(f"{n:,} more {what} were cut." for what, n in cuts.items() if n > 0),
            )
        )


def _outcome(task: dict[str, Any], returned: list[str]) -> tuple[str, str]:
    if task["error"]:
        return "raised", brief(task["error"])
    if task["interrupts"]:
        return "paused with", brief(task["interrupts"][0]["value"])
    result = task["result"]
    if len(result) == 1 and str(*result).startswith("__"):  # a plain dict, or the functional API
        return "returned", brief(*result.values())
    dropped = [key for key in returned if key not in result]
    lost = f"{', '.join(map(repr, dropped))}, which the schema lacks and LangGraph dropped"
    parts = [brief(result)] * bool(result) + [lost] * bool(dropped)
    return "returned", ", and ".join(parts) or "no update"
