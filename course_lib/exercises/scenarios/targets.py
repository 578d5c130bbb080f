"""A desk with a memory, for the evaluation target of lesson 23 to drive."""

from collections.abc import Callable
from typing import Any

from langchain_core.messages import AIMessage, BaseMessage, ToolMessage
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import MessagesState

from course_lib.checking.describe import brief
from course_lib.checking.graphs import line
from course_lib.checking.trial import Trial


def _respond(state: MessagesState) -> dict[str, list[BaseMessage]]:
    """Calls a tool for each word of the last line, and then quotes all the lines of its thread."""
    said = [str(message.text) for message in state["messages"] if message.type == "human"]
    *together, alone = (
        {"name": word, "args": {}, "id": f"{len(said)}-{number}"}
        for number, word in enumerate(said[-1].split())
    )
    messages: list[BaseMessage] = []
    for calls in filter(None, (together, [alone])):
        messages += [AIMessage("", tool_calls=calls)]
        messages += [ToolMessage("Done.", name=c["name"], tool_call_id=c["id"]) for c in calls]
    return {"messages": [*messages, AIMessage(" / ".join(said))]}


def target_of(t: Trial) -> Callable[[list[str]], dict[str, Any]]:
    """The learner's target, as a function from an example's lines to its checked outputs."""
    t.error_clues = {
        "KeyError: 'question'": 'These examples have `inputs["lines"]`, a list.',
        "thread_id": "The desk needs a thread. Make a new id for it inside the target.",
    }
    turns: list[object] = []
    desk = line(MessagesState, InMemorySaver(), count=lambda _: turns.append(1), respond=_respond)
    target = t.call(desk=desk)
    cause = "Return the target itself, a function of `inputs`. `evaluate` will call it."
    t.require(callable(target), "a function", brief(target), otherwise=cause)
    calls: list[str] = []

    def run(lines: list[str]) -> dict[str, Any]:
        calls.append(f"target({brief({'lines': lines})})")
        t.ran = "\nthen ".join(calls)
        turns.clear()
        outputs = target({"lines": list(lines)})
        t.require(
            isinstance(outputs, dict) and {"answer", "calls"} <= set(outputs),
            "a dictionary with answer and calls",
            brief(outputs),
            otherwise="The evaluators read those two keys.",
        )
        heard = str(outputs["answer"]).split(" / ")
        t.ran += ", on a desk that replies with all the lines of its thread"
        t.equal(
            outputs["answer"],
            " / ".join(lines),
            (not isinstance(outputs["answer"], str), "Return the last message's `.text`."),
            (
                len(heard) > len(lines),
                "The desk remembered an earlier run, so the order of the examples would change "
                "their scores. Make a new thread id inside the target, on each call.",
            ),
            (heard == lines[-1:], "The earlier lines are missing. Send all on the same thread."),
            otherwise="Send every line, and return the text of the last reply.",
        )
        cause = "Invoke the desk once for each line, so that it answers each before the next."
        t.require(len(turns) == len(lines), f"{len(lines)} turns", str(len(turns)), otherwise=cause)
        return dict(outputs)

    return run
