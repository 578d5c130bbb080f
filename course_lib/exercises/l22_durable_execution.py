"""Lesson 22: retries, timeouts, resuming after a crash, and idempotency keys."""

import operator
from contextlib import suppress
from typing import Annotated, Any, TypedDict

from langchain_core.runnables import RunnableConfig
from langgraph._internal._constants import CONFIG_KEY_DURABILITY
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, StateGraph
from langgraph.pregel import Pregel
from langgraph.types import RetryPolicy

from course_lib.checking.describe import brief
from course_lib.checking.exercise import Exercise
from course_lib.checking.graphs import on_thread
from course_lib.checking.restart import other_hashes
from course_lib.checking.trial import Trial
from course_lib.exercises.scenarios.unreliable import Bank, FareServer
from course_lib.trip_desk.data import TRAINS, fare_for


class _Log(TypedDict):
    log: Annotated[list[str], operator.add]


class CardDeclined(Exception):
    pass


class Crash(RuntimeError):
    """Stands for the death of the process. No default policy retries it."""


attempts = Exercise(
    "predict_attempts",
    hints=(
        "For each error, first decide whether the default policy retries it at all.",
        "The default has a list of errors that it skips. What about one that it has never heard of?",
        "A skipped error gets one attempt. Any other gets `max_attempts`, the first included.",
    ),
)


def _attempts(error: type[Exception]) -> int:
    calls = []

    def fail(state: _Log) -> None:
        calls.append(error)
        raise error

    policy = RetryPolicy(max_attempts=4, initial_interval=0, jitter=False)
    builder = StateGraph(_Log).add_node(fail, retry_policy=policy).add_edge(START, "fail")
    with suppress(error):
        builder.compile().invoke({"log": []})
    return len(calls)


@attempts.criterion("a dropped connection")
def _(t: Trial) -> None:
    cause = "Is this error retried? And does `max_attempts` count the first attempt?"
    t.predicts("ConnectionError", _attempts(ConnectionError), otherwise=cause)


@attempts.criterion("the other two errors")
def _(t: Trial) -> None:
    for error in (TimeoutError, CardDeclined):
        cause = (
            f"The default goes by type, not by meaning. Is `{error.__name__}` among those it skips?"
        )
        t.predicts(
            error.__name__,
            _attempts(error),
            (0, "A policy decides only after the node has failed. That attempt counts."),
            (5, "Does `max_attempts` count the first attempt?"),
            otherwise=cause,
        )


quote = Exercise(
    "build_patient_quote",
    hints=(
        "Use one async node that asks, one node that sends, and a handler for the first.",
        "`add_node` takes `timeout`, `retry_policy` and `error_handler`. The policy and the handler "
        "must both tell a `ConnectionError` or a `NodeTimeoutError` from any other error.",
        "Pass `retry_on=(ConnectionError, NodeTimeoutError)`. The handler does `raise error.error` "
        "for other errors, and otherwise returns `Command(update=..., goto=...)`.",
    ),
    seconds=8,  # An answer that keeps the default waits is slow, but not wrong.
)


@quote.criterion("tries again after a dropped connection")
def _(t: Trial) -> None:
    server = FareServer.of(t, ConnectionError, ConnectionError)
    got = server.quote(t, 30, "fails twice and then answers")
    server.gave(t, got, server.fare, 3, "Retry a `ConnectionError`, for three attempts in all.")


@quote.criterion("sends the printed fare when three attempts fail")
def _(t: Trial) -> None:
    server = FareServer.of(t, *[ConnectionError] * 9)
    got = server.quote(t, 30, "always raises ConnectionError")
    server.gave(t, got, fare_for(server.train), 3, "Make three attempts, counting the first.")


@quote.criterion("waits for `seconds`, and no longer")
def _(t: Trial) -> None:
    server = FareServer.of(t, 0.06)
    got = server.quote(t, 30, "is slow, but answers in time")
    server.gave(t, got, server.fare, 1, "Give each attempt the `seconds` that you were given.")
    # On a busy machine a short timeout may strike before `lookup` starts, so allow a second go.
    for seconds in (0.01, 0.3):
        server = FareServer.of(t, *[0.9] * 9)
        got = server.quote(t, seconds, f"hangs, and seconds is {seconds}")
        if got == server.fare or len(server.asked) >= 3:
            break
    t.require(
        got != server.fare,
        "the slow attempts are cut off",
        "it waited for the answer",
        otherwise="Pass `timeout=seconds` to `add_node`.",
    )
    cause = "A timeout gets three attempts too. Is `NodeTimeoutError` in `retry_on`?"
    server.gave(t, got, fare_for(server.train), 3, cause)


@quote.criterion("any other error ends the run at once")
def _(t: Trial) -> None:
    for error in (ValueError, CardDeclined):
        server, raised = FareServer.of(t, *[error] * 9), False
        try:
            server.quote(t, 30, f"raises {error.__name__}")
        except error:
            raised = True
        t.require(
            raised and not server.sent,
            f"the run raises {error.__name__}, and sends nothing",
            f"it sent {brief(server.sent)}" if server.sent else "no error",
            otherwise="A handler gets every error. Pass the others on with `raise error.error`.",
        )
        t.require(
            len(server.asked) == 1,
            "one attempt",
            str(len(server.asked)),
            otherwise="The default retries errors that it does not know. Set `retry_on`.",
        )
    server, raised = FareServer.of(t), False
    server.send_fails = True
    try:
        server.quote(t, 30, "answers, and send raises ConnectionError")
    except ConnectionError:
        raised = True
    t.require(
        raised and len(server.sent) == 1,
        "one send, and the run raises ConnectionError",
        f"sent {brief(server.sent)}" + ", and no error" * (not raised),
        otherwise="A retry repeats the whole node. Keep `send` out of reach of policy and handler.",
    )


finish = Exercise(
    "finish_order",
    hints=(
        "Ask the graph what it has saved for this thread, before you invoke it.",
        "An input starts from `START`, and `None` carries on. A snapshot's `.next` is empty for a "
        "new thread and for a finished one. What tells them apart?",
        "Invoke with `None` if `graph.get_state(config).values` holds anything, and otherwise with "
        '`order`. Pass `durability="sync"`.',
    ),
)


def _finishes(t: Trial, situation: str, done: int) -> None:
    """Call the answer on a thread in which `done` of three nodes have finished."""
    names, label = ["hold", "charge", "issue"], t.word()
    ran: list[tuple[str, Any]] = []
    crashes = names[done : done + 1] if done else []

    def node(name: str) -> Any:
        def run(state: _Log, config: RunnableConfig) -> _Log:
            if name in crashes:
                raise Crash(crashes.pop())
            ran.append((name, config["configurable"].get(CONFIG_KEY_DURABILITY)))
            return {"log": [name]}

        return run

    builder = StateGraph(_Log).add_sequence([(name, node(name)) for name in names])
    graph = builder.add_edge(START, "hold").compile(InMemorySaver())
    config = on_thread(t.word())
    if done:
        with suppress(Crash):
            graph.invoke({"log": [label]}, config)
    ran.clear()
    t.error_clues = {"^EmptyInputError": "A new thread has nothing to resume. Give it the `order`."}
    got = t.call(graph=graph, order={"log": [label]}, config=config)
    t.ran += f" on a thread that {situation}"
    path = [name for name, _ in ran]
    t.require(
        path == names[done:],
        f"runs {', '.join(names[done:]) or 'no node'}",
        f"ran {', '.join(path) or 'no node'}",
        (done == 3, "A finished order was sold again. Only a thread with no `.values` is new."),
        (done and "hold" in path, "An input starts again from `START`. Carry on with `None`."),
        otherwise="Invoke the graph: with `order` on a new thread, and otherwise with `None`.",
    )
    t.equal(got, {"log": [label, *names]}, otherwise="Return the final state.")
    for _name, mode in ran:
        cause = "Each step must be saved before the next starts. Pass that `durability`."
        t.require(mode == "sync", "durability 'sync'", repr(mode or "async"), otherwise=cause)


@finish.criterion("starts a new order")
def _(t: Trial) -> None:
    _finishes(t, "is new", 0)


@finish.criterion("carries on after a crash")
def _(t: Trial) -> None:
    _finishes(t, "crashed in its second node", 1)


@finish.criterion("leaves a finished order alone")
def _(t: Trial) -> None:
    _finishes(t, "has finished", 3)


double = Exercise(
    "repair_double_charge",
    hints=(
        "Try the example, and look at the keys in `bank.taken`.",
        "`pay` starts from its first line on each attempt. Which part of the key changes when it "
        "should not, and which stays the same when it should not?",
        "Join the `order_id`, a separator and the fare's position, which `enumerate` gives you.",
    ),
)


def _pays(t: Trial, trouble: type[Exception], *orders: list[int]) -> None:
    bank, saver = Bank([None, trouble]), InMemorySaver()
    graph = t.graph(charge=bank.charge, checkpointer=saver)
    t.saves_in(graph, saver)
    for number, fares in enumerate(orders):
        note = "" if number else "where the bank's second reply is lost"
        try:
            run = t.run(graph, {"order_id": t.word(), "fares": fares}, thread="mei", note=note)
        except Crash:
            before = t.ran
            with other_hashes(t.answer):
                graph = t.graph(charge=bank.charge, checkpointer=saver)
                run = t.run(graph, None, thread="mei", note="as if in a new process")
            t.ran = f"{before}\nthen a crash, and {t.ran}"
        t.ends_with(run, {"status": "paid"}, otherwise="End with that status.")
    bank.took(t, sum(orders, []))


@double.criterion("a retry takes nothing twice")
def _(t: Trial) -> None:
    _pays(t, ConnectionError, t.rng.sample(range(20, 99), 3))


@double.criterion("a restart takes nothing twice")
def _(t: Trial) -> None:
    _pays(t, Crash, t.rng.sample(range(20, 99), 3))


@double.criterion("equal fares and equal orders are all paid")
def _(t: Trial) -> None:
    fares = [t.rng.randint(20, 99)] * 3
    _pays(t, ConnectionError, fares, fares)
    bank = Bank([])
    graph = t.graph(charge=bank.charge, checkpointer=InMemorySaver())
    for order_id, count in (("1", 12), ("11", 2)):
        t.run(graph, {"order_id": order_id, "fares": fares[:1] * count}, thread="mei")
    bank.took(t, fares[:1] * 14, "Two keys ran together: 1 and 11, 11 and 1. Add a separator.")


trip = Exercise(
    "build_durable_trip",
    hints=(
        "Write it as plain Python first. Then put each call of `hold`, `release` and `charge` in a "
        "task, and wait for each with `.result()`.",
        "A resume runs the entrypoint from the top, and it must take the same branches. A task that "
        "raised is not saved. What does that mean for a `hold` that found no seat?",
        "Catch `ValueError` inside the task that holds, and return `None`. Use the `order_id` as "
        "the key.",
    ),
)


def _books(t: Trial, *, sold_out: bool, fails: str = "", orders: int = 1) -> None:
    """Four legs, of which the third may be sold out. One call of `fails` loses its connection."""
    legs = t.rng.sample(sorted(TRAINS), 4)
    fares = {train: t.rng.randint(20, 99) for train in legs}
    bank, saver = Bank([ConnectionError] * (fails == "charge")), InMemorySaver()
    done: dict[str, list[str]] = {"hold": [], "release": []}
    full, outages = [legs[2]] * sold_out, [fails]

    def act(name: str, train: str) -> int:
        if name in outages and done[name]:
            raise ConnectionError(outages.pop())
        if train in full:
            raise ValueError(f"{full.pop()} is sold out")
        done[name].append(train)
        return fares[train]

    # Not lambdas: under `task(hold)` they would share a name, and so each other's saved results.
    def hold(train: str) -> int:
        return act("hold", train)

    def release(train: str) -> None:
        act("release", train)

    def run(given: Any) -> Any:
        before = t.ran
        flow = t.call(hold=hold, release=release, charge=bank.charge, checkpointer=saver)
        cause = "Return the function that you decorated with `@entrypoint(...)`."
        t.require(isinstance(flow, Pregel), "an entrypoint", brief(flow), otherwise=cause)
        cause = "Pass your function's `checkpointer` to `entrypoint`."
        t.require(flow.checkpointer is saver, "the given checkpointer", "another", otherwise=cause)
        t.ran = brief(given) + f", where {legs[2]} is sold out" * sold_out
        t.ran = t.ran if given else f"{before}\nthen a ConnectionError in {fails}, and a resume"
        return flow.invoke(given, on_thread("1"))

    t.error_clues = {
        "^ValueError: .* sold out": "Catch the `ValueError` of a train that is sold out.",
        "Future": "Calling a task gives a future. Its value is `.result()`.",
    }
    for _order in range(orders):
        try:
            got = run({"order_id": t.word(), "legs": legs.copy()})
        except ConnectionError:
            got = run(None)
        else:
            cause = "Let a `ConnectionError` end the run. Wait for every task with `.result()`."
            failed = not outages or (fails == "charge" and not bank.troubles)
            t.require(not failed, "the run raises ConnectionError", brief(got), otherwise=cause)
    status = got.get("status") if isinstance(got, dict) else None
    t.require(
        status == ("sold out" if sold_out else "booked"),
        brief({"status": "sold out" if sold_out else "booked"}),
        brief(got),
        (
            status == "booked" and fails,
            "On resume the sold-out train was asked again, and had a seat. Only what a task "
            "returns is saved, so make the refusal a task's result.",
        ),
        otherwise="Return the dictionary that the exercise gives for this case.",
    )
    held, released = (legs[:2], legs[:2]) if sold_out else (legs * orders, [])
    for name, wanted in (("hold", held), ("release", released)):
        calls = done[name]
        t.require(
            calls == wanted or (name == "release" and sorted(calls) == sorted(wanted)),
            f"{name} succeeds for {wanted}",
            f"for {brief(calls)}",
            (
                fails and len(set(calls)) < len(calls),
                f"A `{name}` was repeated. Make each call a task of its own.",
            ),
            otherwise="Hold the legs in order. At a sold-out one, stop and release just those held.",
        )
    bank.took(t, [] if sold_out else [sum(fares.values())] * orders)


@trip.criterion("books each order, or gives its seats back")
def _(t: Trial) -> None:
    _books(t, sold_out=False, orders=2)
    _books(t, sold_out=True)


@trip.criterion("a resume holds no seat twice, and pays once")
def _(t: Trial) -> None:
    _books(t, sold_out=False, fails="hold")
    _books(t, sold_out=False, fails="charge")


@trip.criterion("a trip that was given up stays given up")
def _(t: Trial) -> None:
    _books(t, sold_out=True, fails="release")
