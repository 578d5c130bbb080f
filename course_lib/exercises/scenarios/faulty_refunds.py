"""Refund graphs with one bug each, which the learner's test in lesson 23 must catch."""

import traceback
from collections.abc import Callable
from typing import TypedDict

from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, StateGraph
from langgraph.types import interrupt

from course_lib.checking import frames
from course_lib.checking.recording import Graph
from course_lib.checking.trial import Trial


class _Refund(TypedDict):
    amount: int
    status: str


def _refunds(bug: str, pay: Callable[[int], object]) -> Graph:
    limit = {"asks about 100 euros": 99, "pays 101 euros unasked": 101}.get(bug, 100)
    visits: set[str] = set()

    def small(amount: int) -> bool:
        payments = {
            "never pays a small refund": [],
            "pays a small refund twice": [amount] * 2,
            "pays a euro too much for a small refund": [amount + 1],
        }
        for each in payments.get(bug, [amount]):
            pay(each)
        return True

    def large(amount: int) -> bool:
        approved = interrupt(amount) is True
        payments = {
            "pays before it asks": [],
            "pays a rejected refund": [amount],
            "pays an approved refund twice": [amount] * 2 * approved,
            "pays only 100 euros of an approved refund": [100] * approved,
        }
        for each in payments.get(bug, [amount] * approved):
            pay(each)
        return approved

    def refund(state: _Refund, config: RunnableConfig) -> dict[str, str]:
        amount, visit = state["amount"], config["configurable"]["checkpoint_ns"]
        if bug == "pays before it asks" and amount > limit and visit not in visits:
            visits.add(visit)
            pay(amount)
        paid = small(amount) if amount <= limit else large(amount)
        if bug == "pauses after paying a small refund" and amount <= limit:
            interrupt(amount)
        return {"status": "paid" if paid else "rejected"}

    return StateGraph(_Refund).add_node(refund).add_edge(START, "refund").compile(InMemorySaver())


def _objects(t: Trial, bug: str) -> str:
    """The assertion that failed on a graph with this bug, or nothing if the test passed."""
    built = []

    def build(pay: Callable[[int], object]) -> Graph:
        built.append(pay)
        return _refunds(bug, pay)

    t.error_clues = {
        "KeyError: '__interrupt__'": 'Raise `AssertionError`: `assert "__interrupt__" in result`.',
        "KeyError: 'status'": "The rules promise no `status`. Look at what `pay` was given.",
    }
    try:
        t.call(build=build)
    except AssertionError as error:
        theirs = frames.learner_frames(traceback.walk_tb(error.__traceback__))
        return "\n".join(["AssertionError", *map(frames.describe, theirs[-1:])])
    finally:
        t.ran = f"your test on a graph that {bug or 'is correct'}"
    cause = "Test the graph that `build(pay)` returns, and not `refund_graph`."
    t.require(built, "a call of build", "none", otherwise=cause)
    return ""


def catches(t: Trial, bugs: dict[str, str]) -> None:
    objection = _objects(t, "")
    t.require(
        not objection,
        "no error",
        objection,
        otherwise="Your test fails a correct graph. Assert only the rules, and no node's name. "
        "Give each case a new graph and a new list of payments.",
    )
    for bug, cause in bugs.items():
        t.require(_objects(t, bug), "AssertionError", "the test passed", otherwise=cause)
