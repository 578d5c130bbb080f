"""Lesson 03: routers, loops and `Command`."""

import operator
from typing import Annotated, Any, TypedDict

from langgraph.graph import END, START, StateGraph

from course_lib.checking.exercise import Exercise
from course_lib.checking.recording import Run, declared_choices
from course_lib.checking.trial import Trial

fares = Exercise(
    "build_fares",
    hints=(
        "Three nodes, and one function that chooses among them. Where does the choice happen?",
        "A conditional edge can start at `START`. Its router returns a node's name, and it is not "
        "itself a node.",
        'Write `def by_age(state) -> Literal["infant", "child", "adult"]`, then '
        "`builder.add_conditional_edges(START, by_age)`. No other edge is needed.",
    ),
)
_BANDS = {"infant": (0, 5), "child": (6, 14), "adult": (15, 90)}


@fares.criterion("runs the one node that suits the age")
def _(t: Trial) -> None:
    graph = t.graph()
    for band, ages in _BANDS.items():
        for age in ages:
            run = t.run(graph, {"age": age, "fare": 40})
            ran = [name for name in run.path if name in _BANDS]
            t.takes_path(
                run,
                [band],
                (
                    len(ran) > 1,
                    "Several ran. A plain edge is followed as well as a conditional one.",
                ),
                (not ran, "None of the three ran. Check what the router returns."),
                among=_BANDS,
                otherwise="Check the borders: 6 and 14 are both a child's ages.",
            )


@fares.criterion("charges nothing, half or all")
def _(t: Trial) -> None:
    graph = t.graph()
    for age, halves in ((t.rng.randint(1, 4), 0), (t.rng.randint(7, 13), 1), (30, 2)):
        half = t.rng.randint(21, 49)
        t.ends_with(
            t.run(graph, {"age": age, "fare": 2 * half}),
            {"price": half * halves},
            otherwise="Each of the three nodes writes `price`, worked out from the state's `fare`.",
        )


@fares.criterion("the picture shows a way to all three")
def _(t: Trial) -> None:
    choices = declared_choices(t.graph())
    drawn = [band for band in _BANDS if band in choices]
    t.require(
        len(drawn) == len(_BANDS),
        f"a picture with arrows to {', '.join(_BANDS)}",
        f"arrows to {', '.join(drawn) or 'none of them'}",
        otherwise="Declare the router's destinations, with a `Literal` return type or a path map.",
    )


savings = Exercise(
    "predict_savings",
    hints=(
        "Follow the arrows in the picture, from `__start__`.",
        "When does the router run: before `save`, or after it?",
        "The edge from `START` is a plain one, so `save` runs before anything is tested.",
    ),
)


class _Savings(TypedDict):
    balance: int
    history: Annotated[list[int], operator.add]


def _savings(balance: int) -> dict[str, Any]:
    builder = StateGraph(_Savings)
    builder.add_node(
        "save", lambda s: {"balance": s["balance"] + 30, "history": [s["balance"] + 30]}
    )
    builder.add_edge(START, "save")
    builder.add_conditional_edges("save", lambda s: END if s["balance"] >= 100 else "save")
    return builder.compile().invoke({"balance": balance, "history": []})


@savings.criterion("the balance, starting from 500")
def _(t: Trial) -> None:
    t.predicts(
        "balance_from_500",
        _savings(500)["balance"],
        (500, "The router is attached to `save`, so it is not asked until `save` has run."),
        otherwise="Count how often `save` runs before the router first says that it is enough.",
    )


@savings.criterion("the history, starting from 40")
def _(t: Trial) -> None:
    t.predicts(
        "history_from_40",
        _savings(40)["history"],
        ([70, 100, 130], "The router sees the state after the update, and its test is `>=`."),
        ([40, 70, 100], "Only `save` writes to `history`, and it writes the new balance."),
        otherwise="Write down the list after each run of `save`.",
    )


collatz = Exercise(
    "build_collatz",
    hints=(
        "The node makes one move. The looping is the job of an edge.",
        "A router on `step` chooses between `step` and `END`. What happens to an input of 1 "
        "before that router is ever asked?",
        'Write a router that returns `END` if `n` is 1 and otherwise `"step"`. Attach it both to '
        '`START` and to `"step"`. Halve with `//`.',
    ),
)


def _collatz(t: Trial, start: int) -> tuple[Run, int]:
    """The run, and the number of moves that it should take."""
    n, moves = start, 0
    while n > 1:
        n, moves = (3 * n + 1 if n % 2 else n // 2), moves + 1
    return t.run(t.graph(), {"n": start, "steps": 0}, limit=3 * moves + 20), moves


@collatz.criterion("reaches 1, and counts the steps")
def _(t: Trial) -> None:
    for start in (6, 2, t.rng.choice([7, 11, 13, 17, 22, 26, 34, 40, 52])):
        run, moves = _collatz(t, start)
        steps = run.get("steps")
        t.ends_with(
            run,
            {"n": 1, "steps": moves},
            (run.get("n") != 1 and steps == 1, "It stopped after one step. No edge leads back."),
            (run.get("n") != 1, "It stopped before `n` was 1. Check the router's test."),
            (steps in (0, 1), '`steps` does not grow. Return `state["steps"] + 1`.'),
            (steps == 2**moves - 1, "`steps` has a reducer, so return 1 and not the new total."),
            otherwise="Count each move exactly once.",
        )
        t.require(
            isinstance(run.get("n"), int),
            "the whole number 1",
            repr(run.get("n")),
            otherwise="`/` gives a float, which loses digits in large numbers. Halve with `//`.",
        )


@collatz.criterion("each run of `step` makes one move")
def _(t: Trial) -> None:
    run, moves = _collatz(t, t.rng.choice([5, 10, 12, 20]))
    laps = sum(visit.node == "step" and visit.state.get("n") != 1 for visit in run.visits)
    t.require(
        laps == moves,
        f"{moves} runs of step",
        f"{laps}",
        ("step" not in run.path, "No node named `step` ran."),
        (
            laps == 1 and run.get("n") == 1,
            "The loop is inside the node. Let an edge do the looping.",
        ),
        otherwise="`step` makes one move, and a router sends the run back to it until `n` is 1.",
    )


@collatz.criterion("an input of 1 takes no steps")
def _(t: Trial) -> None:
    t.ends_with(
        _collatz(t, 1)[0],
        {"n": 1, "steps": 0},
        otherwise="`step` made a move before anything tested `n`. A router can also sit on `START`.",
    )


gate = Exercise(
    "repair_gate",
    hints=(
        "Invoke it with an invalid ticket, then with a valid first-class one, and read the logs.",
        "`goto` does not replace a plain edge. And is every name that the router returns a node?",
        'Delete the edge from `scan` to `admit`, and make the router return `"upgrade"`.',
    ),
)


def _passes_gate(t: Trial, valid: bool, first_class: bool, log: list[str], otherwise: str) -> None:
    run = t.run(t.graph(), {"valid": valid, "first_class": first_class})
    t.takes_path(run, log, among=("admit", "refuse", "upgrade"), otherwise=otherwise)
    t.ends_with(run, {"log": log}, otherwise="Each node should log its name, once.")


@gate.criterion("an invalid ticket is refused, and no more")
def _(t: Trial) -> None:
    for first_class in (False, True):
        _passes_gate(t, False, first_class, ["scan", "refuse"], "Only `refuse` may follow `scan`.")


@gate.criterion("a valid ticket is upgraded only in first class")
def _(t: Trial) -> None:
    cause = "After `admit`, the router chooses `upgrade` for first class and `END` for the rest."
    _passes_gate(t, True, True, ["scan", "admit", "upgrade"], cause)
    _passes_gate(t, True, False, ["scan", "admit"], cause)


retry = Exercise(
    "build_retry",
    hints=(
        "After an attempt there are three ways to go. In which order should you test for them?",
        "Give the state a `RemainingSteps` key. `give_up` takes a step too, so it must be chosen "
        "while there is still one to spare.",
        "With a ticket, go to `END`. Otherwise go to `attempt` while the remaining steps are more "
        "than 2, and else to `give_up`. Call `book()` in the node only.",
    ),
)


def _retry(t: Trial, limit: int, succeeds_on: int | None) -> tuple[Run, int, str]:
    """The run, the number of calls of `book`, and the code that a successful call returns."""
    code, calls = t.word().upper(), 0

    def book() -> str | None:
        nonlocal calls
        calls += 1
        return code if calls == succeeds_on else None

    t.error_clues = {
        "^GraphRecursionError": (
            "The limit was reached. Read `RemainingSteps`, and turn to `give_up` at 2, "
            "since it needs a step of its own."
        ),
        r"KeyError: '\w*(remain|left|steps)\w*'": (
            "LangGraph fills that key in only if the schema gives it the type `RemainingSteps`."
        ),
    }
    graph = t.graph(book=book)
    works = f"works on call {succeeds_on}" if succeeds_on else "is always busy"
    run = t.run(graph, {}, limit=limit, note=f"with recursion_limit {limit}; book() {works}")
    attempts = run.path.count("attempt")
    t.require(
        calls == attempts,
        "one call of book() for each run of attempt",
        f"{calls} calls in {attempts} runs",
        (calls < attempts, "Each attempt needs a call of its own. Call `book()` inside the node."),
        otherwise="Call `book()` once, in node `attempt`. A second call could buy a second ticket.",
    )
    return run, calls, code


@retry.criterion("tries again until it has a ticket")
def _(t: Trial) -> None:
    for succeeds_on in (1, t.rng.randint(3, 6)):
        run, calls, code = _retry(t, 20, succeeds_on)
        t.ends_with(
            run,
            {"ticket": code, "status": "booked"},
            (calls < succeeds_on, "It stopped trying while there were steps to spare."),
            (calls > succeeds_on, "It went on after it had a ticket."),
            otherwise="When `book()` returns a code, write both `ticket` and `status`.",
        )
        t.equal(calls, succeeds_on, otherwise="It called `book()` again after it had a ticket.")


@retry.criterion("gives up in good order, as late as it can")
def _(t: Trial) -> None:
    for limit in (6, 3, t.rng.randint(9, 15)):
        run, calls, _code = _retry(t, limit, None)
        t.ends_with(
            run,
            {"status": "gave up"},
            otherwise="When time is up, `give_up` sets that status, spelt so.",
        )
        t.takes_path(run, ["give_up"], otherwise="Node `give_up` should set that status, once.")
        t.require(
            calls == limit - 2,
            f"{limit - 2} attempts",
            f"{calls}",
            otherwise="There was room for more attempts. Let `RemainingSteps` decide, and turn at 2.",
        )


@retry.criterion("keeps a ticket won on the last attempt")
def _(t: Trial) -> None:
    run, calls, code = _retry(t, 6, 4)
    t.ends_with(
        run,
        {"ticket": code, "status": "booked"},
        (calls < 4, "It gave up while there was still room for an attempt."),
        otherwise="It had a ticket and gave up anyway. Test for success before testing the time.",
    )
