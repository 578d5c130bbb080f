"""Lesson 13: history, replay and forks."""

import operator
from typing import Annotated, Any, TypedDict

from langchain_core.messages import AIMessage
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import END, START, MessagesState, StateGraph
from langgraph.types import StateSnapshot

from course_lib.checking import talk
from course_lib.checking.describe import brief
from course_lib.checking.exercise import Exercise
from course_lib.checking.graphs import on_thread
from course_lib.checking.recording import Graph
from course_lib.checking.trial import Trial
from course_lib.trip_desk.data import TRAINS, fare_for


class _Sale(TypedDict, total=False):
    train: str
    price: int
    log: Annotated[list[str], operator.add]


def _sale(surcharge: int = 0) -> tuple[Graph, list[int]]:
    charges: list[int] = []

    def charge(state: _Sale) -> _Sale:
        charges.append(state["price"])
        return {"log": ["charge"]}

    builder = StateGraph(_Sale).add_node("choose", lambda s: {"train": "T101", "log": ["choose"]})
    builder.add_node(
        "quote", lambda s: {"price": fare_for(s["train"]) + surcharge, "log": ["quote"]}
    )
    builder.add_node(charge).add_edge(START, "choose").add_edge("choose", "quote")
    return builder.add_edge("quote", "charge").compile(InMemorySaver()), charges


before = Exercise(
    "snapshot_before",
    hints=(
        "Which part of a snapshot says what is about to run?",
        "Go through `graph.get_state_history(config)`, which is newest first. `.next` is a tuple.",
        "Return the first snapshot with `node in snapshot.next`, and `None` after the loop.",
    ),
)


def _finds(t: Trial, node: str, laps: int | None, cause: str) -> None:
    """In a graph that runs `ask` three times, and then `pay` and `repay` side by side."""
    builder = StateGraph(_Sale).add_edge(START, "ask")
    for name in ("ask", "pay", "repay", "task"):
        builder.add_node(name, lambda state, name=name: {"log": [name]})
    builder.add_conditional_edges("ask", lambda s: "ask" if len(s["log"]) < 4 else ["pay", "repay"])
    graph, config, first = builder.compile(InMemorySaver()), on_thread(t.word()), t.word()
    graph.invoke({"log": [first]}, config)
    t.error_clues = {
        "StopIteration|list index": "There may be no such snapshot. Return `None` then.",
        "tuple index": "The newest snapshot's `.next` is empty. Test with `in`.",
    }
    got = t.call(graph=graph, config=config, node=node)
    t.ran = f"snapshot_before(graph, config, {node!r}), after ask three times, then pay and repay together"
    t.require(
        got is None or isinstance(got, StateSnapshot),
        "a snapshot",
        brief(got),
        otherwise="Return the snapshot itself, not its values or its config.",
    )
    log, wanted = got and got.values.get("log"), laps and [first, *["ask"] * laps]
    t.require(
        log == wanted,
        f"the snapshot whose log is {wanted}" if wanted else "None",
        f"the one whose log is {log}" if got else "None",
        (
            got is None,
            "Nothing was found. Read all of the history of the `config` given, and since `.next` "
            "may name several nodes, test with `in`.",
        ),
        (got and wanted and node not in got.next, "The node is not in that snapshot's `.next`."),
        otherwise=cause,
    )


@before.criterion("finds the snapshot before a node")
def _(t: Trial) -> None:
    for node in ("pay", "repay"):
        _finds(t, node, 3, "Return the snapshot whose `.next` has the node.")


@before.criterion("takes the most recent of several, or else `None`")
def _(t: Trial) -> None:
    _finds(t, "ask", 2, "The history is newest first, so return the first match.")
    for node in ("task", "as"):
        _finds(t, node, None, "No node of exactly that name was ever next, so return `None`.")


fork = Exercise(
    "predict_fork",
    hints=(
        "Write down the state at that checkpoint. Which nodes have run, and which is next?",
        "The update goes through the reducers. Only the nodes after the checkpoint run again.",
        "`quote` does not run again, and `new_sale` has already charged once.",
    ),
)


def _forked(t: Trial) -> tuple[list[str], list[int]]:
    (graph, charges), config = _sale(), on_thread(t.word())
    graph.invoke({"log": []}, config)
    point = list(graph.get_state_history(config))[1].config
    return graph.invoke(None, graph.update_state(point, {"train": "T103", "log": ["fix"]}))[
        "log"
    ], charges


@fork.criterion("the log")
def _(t: Trial) -> None:
    t.predicts(
        "log",
        _forked(t)[0],
        (["fix", "charge"], "`log` has a reducer, and `update_state` goes through it."),
        otherwise="Start from the log at that checkpoint. The old branch's later steps are not in it.",
    )


@fork.criterion("the charges")
def _(t: Trial) -> None:
    t.predicts(
        "charges",
        _forked(t)[1],
        ([40, 34], "The fork is after `quote`. Does anything work the price out again?"),
        otherwise="`charges` is outside the graph, so a fork does not rewind it.",
    )


rebooking = Exercise(
    "repair_rebooking",
    hints=(
        "Run the example. Look at the price, and then at the log.",
        "An update goes through the reducers. And `as_node` names a node that counts as done.",
        'Send only `{"train": train}`, with `as_node="choose"`.',
    ),
)


_FEE = 3  # This graph's `quote` adds it, so that a price worked out by hand shows.


def _rebook(t: Trial) -> tuple[str, dict[str, Any], list[int]]:
    (graph, charges), config = _sale(_FEE), on_thread(t.word())
    graph.invoke({"log": []}, config, interrupt_before=["charge"])
    train = t.rng.choice([number for number in sorted(TRAINS) if number not in ("T101", "T103")])
    got = t.call(graph=graph, config=config, train=train)
    cause = "Return the result of continuing the run, with `invoke(None, ...)`."
    t.require(
        isinstance(got, dict) and "log" in got, "the final state", brief(got), otherwise=cause
    )
    return train, got, charges


@rebooking.criterion("charges the new train's fare, once")
def _(t: Trial) -> None:
    train, got, charges = _rebook(t)
    t.equal(
        {"train": got.get("train"), "charges": charges},
        {"train": train, "charges": [fare_for(train) + _FEE]},
        (
            got.get("train") == "T101",
            "`choose` ran again, or the update was lost. Continue with `None`.",
        ),
        (not charges, "Nothing was charged. After the update, `quote` and `charge` must both run."),
        (
            charges == [fare_for(train)],
            "The price was set by hand. Let the graph's `quote` run again.",
        ),
        otherwise="The old price was charged. The graph goes on from *after* `as_node`.",
    )


@rebooking.criterion("the log has each step that ran, and no more")
def _(t: Trial) -> None:
    log = _rebook(t)[1]["log"]
    t.require(
        log in (["choose", "quote", "quote", "charge"], ["choose", "quote", "charge"]),
        "choose, quote, quote, charge (or, on a fork, one quote)",
        ", ".join(log),
        (
            log.count("choose") > 1,
            "The old log was added to itself. Send only the key that changes.",
        ),
        otherwise="Let the graph's own nodes run, and write nothing to `log` yourself.",
    )


undo = Exercise(
    "undo_turn",
    hints=(
        "Two jobs: find the checkpoint at the end of the turn before, and make it the newest.",
        "After one undo, the flat history holds turns that no longer count. Walk back from "
        "`graph.get_state(config)` through `.parent_config` instead.",
        "Walk back until a snapshot has one user's message fewer than now, and an empty `.next`. "
        'Then `graph.update_state(snapshot.config, {"messages": []})`.',
    ),
)


class _Chat(MessagesState):
    turns: Annotated[int, operator.add]


def _plays(t: Trial, moves: str, cause: str) -> None:
    """Each move is a turn of that many steps, or `u` for an undo."""
    ran = []

    def respond(state: _Chat) -> dict[str, Any]:
        ran.append(1)
        return {"messages": [AIMessage("step")]}

    def more(state: _Chat) -> str:
        asked = next(m for m in reversed(state["messages"]) if m.type == "human")
        done = len(state["messages"]) - state["messages"].index(asked) - 1
        return "respond" if done < int(asked.text[-1]) else "count"

    builder = (
        StateGraph(_Chat)
        .add_node(respond)
        .add_conditional_edges(START, more)
        .add_edge("count", END)
    )
    builder.add_node("count", lambda state: {"turns": 1})
    graph: Graph = builder.add_conditional_edges("respond", more).compile(InMemorySaver())
    config, states, done = on_thread(t.word()), [], []
    for move in moves:
        done.append("undo" if move == "u" else "a turn")
        if move != "u":
            states.append(graph.invoke({"messages": [f"{t.word()}{move}"]}, config))
            continue
        states.pop()
        steps = len(ran)
        unchanged = graph.get_state(config).values
        t.error_clues = {
            "'dict' object has no": "`.parent_config` is a config. Pass it to `graph.get_state`."
        }
        t.call(graph=graph, config=config)
        t.ran, now = ", ".join(done), graph.get_state(config)
        t.require(
            len(ran) == steps,
            "no node runs",
            "one did",
            otherwise="Use `update_state`, not `invoke`.",
        )
        got, wanted = talk.lines(now.values.get("messages")), talk.lines(states[-1]["messages"])
        t.require(
            got == wanted,
            f"the user's messages {brief([text for role, text in wanted if role == 'user'])}",
            f"{brief([text for role, text in got if role == 'user'])}, in {len(got)} messages",
            (
                now.values == unchanged and done.count("undo") > 1,
                "This undo changed nothing. The flat history still has the turn that was undone "
                "before, and that undo's own checkpoint. Walk back through `.parent_config` until "
                "there is one turn fewer.",
            ),
            otherwise=cause,
        )
        t.require(
            now.values.get("turns") == states[-1]["turns"],
            f"turns is {states[-1]['turns']}",
            f"turns is {now.values.get('turns')}",
            (
                now.values.get("turns") == 2 * states[-1]["turns"] > 2,
                "The old values went through the reducers.",
            ),
            otherwise="Removing messages leaves the other keys as they were. Fork, and change nothing.",
        )
        t.require(
            not now.next,
            "nothing left to run",
            f"next is {now.next}",
            otherwise="That checkpoint is in the middle of a run. Go back to one whose `.next` is empty.",
        )


@undo.criterion("undoes one turn, however many steps it took")
def _(t: Trial) -> None:
    for moves in ("213u", "11u", "120u"):
        _plays(t, moves, "Find the end of the turn before, and fork there with `update_state`.")


@undo.criterion("undoes several turns in a row")
def _(t: Trial) -> None:
    _plays(
        t,
        "1213uuu",
        "An undo adds a checkpoint of its own. Follow `.parent_config`, and count turns.",
    )


@undo.criterion("ignores abandoned branches")
def _(t: Trial) -> None:
    _plays(
        t,
        "112uu21uu",
        "That is not the turn before. Stay on the live branch, through `.parent_config`.",
    )
