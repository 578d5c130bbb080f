"""Lesson 16: what crosses between a subgraph and its parent."""

import operator
from typing import Annotated, Any, TypedDict

from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, StateGraph

from course_lib.checking.describe import brief
from course_lib.checking.exercise import Exercise
from course_lib.checking.graphs import line
from course_lib.checking.recording import Graph, Run
from course_lib.checking.spies import spy
from course_lib.checking.trial import Trial, Unmet
from course_lib.exercises.scenarios.group_booking import book_group
from course_lib.trip_desk.data import TRAINS, fare_for

border = Exercise(
    "predict_border",
    hints=(
        "For each game, write down the state that it starts with and the state that it ends with.",
        "A game's whole final state is its update, and the parent's reducers are applied to that. "
        "A key that the parent lacks is dropped.",
        "The first game ends on 11 points, and the parent adds those to what it has. Each game "
        "starts without any `rounds`.",
    ),
)


class _Outer(TypedDict):
    points: Annotated[int, operator.add]
    level: int


class _Inner(_Outer):
    rounds: Annotated[int, operator.add]


def _match(t: Trial) -> Run:
    game = line(
        _Inner,
        play=lambda state: {"points": 1, "rounds": 1},
        promote=lambda state: {"level": state["level"] + state["rounds"]},
    )
    return t.run(line(_Outer, first=game, second=game), {"points": 10, "level": 0})


@border.criterion("the key with a reducer")
def _(t: Trial) -> None:
    t.predicts(
        "points",
        _match(t).get("points"),
        (12, "A subgraph returns its whole final state, and not just what its nodes added."),
        otherwise="Each game starts from the parent's points, and its result is added to them.",
    )


@border.criterion("the key without one")
def _(t: Trial) -> None:
    t.predicts(
        "level",
        _match(t).get("level"),
        (3, "The parent has no `rounds`, so it cannot pass them from one game to the next."),
        otherwise="Each game replaces `level`. How many `rounds` does its `promote` see?",
    )


bill = Exercise(
    "repair_bill",
    hints=(
        "Run the example. What does `extras` end with, and what do our reducers do with that?",
        "Call `extras.invoke` in a node of your own. It needs the bill so far, but your node must "
        "return only what is new.",
        "After `after = extras.invoke(state)`, return the items beyond the old length of the list, "
        "and the new total less the old.",
    ),
)


class _Bill(TypedDict):
    train: str
    items: Annotated[list[str], operator.add]
    total: Annotated[int, operator.add]


def _bill(t: Trial, items: list[str], added: list[str]) -> None:
    train, seen = t.rng.choice(list(TRAINS)), []
    so_far, cost = (sum(t.rng.randint(3, 20) for _ in each) for each in (items, added))

    def add(state: _Bill) -> dict[str, Any]:
        seen.append({"items": list(state["items"]), "total": state["total"]})
        return {"items": added, "total": cost}

    graph = t.graph(extras=line(_Bill, add=add))
    given = {"train": train, "items": items, "total": so_far} if items else {"train": train}
    run = t.run(graph, given, note=f"with extras that add {brief(added)} for {cost}")
    before = {"items": [*items, train], "total": so_far + fare_for(train)}
    t.require(
        seen == [before],
        f"extras runs once, and sees {brief(before)}",
        f"it saw {brief(seen)}" if seen else "it did not run",
        (len(seen) != 1, "Run the `extras` that you were given, once, after `ticket`."),
        otherwise="`extras` decides from the bill so far. Pass it both `items` and `total`.",
    )
    got, wanted = run.get("items") or [], [*items, train, *added]
    t.ends_with(
        run,
        {"items": wanted, "total": so_far + fare_for(train) + cost},
        (
            got.count(train) > 1,
            "`extras` returns the old items too, and our reducer adds them again.",
        ),
        (got != wanted, "The new items are all those after the old ones, even if one is a repeat."),
        otherwise="`total` has a reducer too. Return only what `extras` added to it.",
    )
    t.require(
        all(hasattr(graph.channels.get(key), "operator") for key in ("items", "total")),
        "reducers on items and total",
        "a key without one",
        otherwise="Other nodes rely on the reducers. Keep `Bill` as the state.",
    )


@bill.criterion("bills the ticket and the extra once each")
def _(t: Trial) -> None:
    _bill(t, [], [t.word()])


@bill.criterion("handles no extras, and several on a longer bill")
def _(t: Trial) -> None:
    _bill(t, [], [])
    again = t.word()
    _bill(t, [again, t.word()], [t.word(), again])


checkout = Exercise(
    "build_checkout",
    hints=(
        "There are three ways out. Which node takes each, and what must the parent know by then?",
        "Each way out is a `Command` with `graph=Command.PARENT`. What `hold` wrote stays in the "
        "subgraph unless that `Command` carries it.",
        "`hold` returns the `Command` for `waiting_list`, or a plain update with the seat. `pay` "
        'returns a `Command` with `update={"seat": ...}`. Join them with `line(Order, hold, pay)`.',
    ),
)
_ENDINGS = ("confirm", "release", "waiting_list")


class _Order(TypedDict):
    train: str
    seat: str


def _shop(t: Trial, subgraph: Graph, train: str, note: str) -> Run:
    builder = StateGraph(_Order).add_node("checkout", subgraph, destinations=_ENDINGS)
    for name in _ENDINGS:
        builder.add_node(name, lambda state: None)
    try:
        return t.run(builder.add_edge(START, "checkout").compile(), {"train": train}, note=note)
    except Unmet as unmet:
        # The usual advice for a lost route is to respell it, and here the name is right.
        if not any(f"sent to `{name}`" in unmet.failure.cause for name in _ENDINGS):
            raise
    cause = (
        "That node is the parent's. To reach it, give the `Command` `graph=Command.PARENT`, and "
        "return it from a node, not from a router."
    )
    t.fail("the run goes on in the parent", "it ended in the subgraph", cause)


def _checkout(t: Trial, ending: str) -> None:
    train = t.word().upper()
    seat = None if ending == "waiting_list" else t.word()
    calls: list[str] = []

    def reserve(train: str) -> str | None:
        calls.append(f"reserve({train!r})")
        return seat

    def charge(seat: str) -> bool:
        calls.append(f"charge({seat!r})")
        return ending == "confirm"

    t.error_clues = {
        "unknown (node|target) [`'](confirm|release|waiting_list)": (
            r"`\2` is the parent's node, so no edge, `Literal` or `destinations` of the subgraph "
            "may name it. Only a `Command` with `graph=Command.PARENT` does."
        ),
        "KeyError: 'seat'": (
            "`pay` found no seat. `hold` must write it to a key of the subgraph's state."
            if seat
            else "`pay` ran without a seat. `hold` must leave the subgraph, and its `Command` "
            "does that only with `graph=Command.PARENT`."
        ),
    }
    subgraph = t.graph(reserve=reserve, charge=charge)
    t.require(
        not set(_ENDINGS) & set(subgraph.nodes),
        "the subgraph alone",
        f"a graph with the nodes {', '.join(subgraph.builder.nodes)}",
        otherwise="The three endings belong to the parent. Return only what goes inside it.",
    )
    note = f"where reserve returns {seat!r}" + f" and charge {ending == 'confirm'}" * bool(seat)
    run = _shop(t, subgraph, train, f"in the shop, {note}")
    cause = "Reserve once. Then charge once, for that seat, and only if there is one."
    t.equal(
        calls,
        [f"reserve({train!r})", *[f"charge({seat!r})"] * bool(seat)],
        (
            seat and len(calls) == 1 and "pay" in subgraph.nodes and "pay" not in run.path,
            "`pay` never ran. With a seat, `hold` must lead to it, and a `Command` for the parent "
            "leaves the subgraph at once.",
        ),
        otherwise=cause,
    )
    t.takes_path(
        run,
        ["hold", *["pay"] * bool(seat), ending],
        (
            not set(_ENDINGS) & set(run.path),
            "No edge leaves `checkout`. The subgraph must name the next node, with `Command.PARENT`.",
        ),
        among=("pay", *_ENDINGS),
        otherwise="Choose the way out from what `reserve` and `charge` return.",
    )
    if seat:
        cause = "Only the `Command`'s own `update` reaches the parent. Put `seat` in it."
        t.ends_with(run, {"seat": seat}, otherwise=cause)


@checkout.criterion("with no seat, goes to the waiting list and charges nothing")
def _(t: Trial) -> None:
    _checkout(t, "waiting_list")


@checkout.criterion("confirms a seat that is paid for")
def _(t: Trial) -> None:
    _checkout(t, "confirm")


@checkout.criterion("releases a seat that is not")
def _(t: Trial) -> None:
    _checkout(t, "release")


specialist = Exercise(
    "build_specialist",
    hints=(
        "Which keys does it share with the desk, and which key is its own?",
        "Extend `MessagesState` with the desk's two keys. Both the question and the reply must go "
        "into `messages`, and a subgraph forgets unless it is compiled to remember.",
        'In one node, send `state["messages"]` plus `("user", state["question"])`. Return the '
        "question and the reply in `messages`, and the `answer`. Compile with `checkpointer=True`.",
    ),
)


class _Desk(TypedDict):
    question: str
    answer: str


def _consults(t: Trial, *threads: str) -> None:
    """The desk is built anew for each question, so that only its checkpointer can remember."""
    replies = [f"{t.word().title()}." for _ in threads]
    model, saver = spy(replies), InMemorySaver()
    histories: dict[str, list[tuple[str, str]]] = {}
    story = []
    for turn, (thread, reply) in enumerate(zip(threads, replies, strict=True)):
        subgraph = t.graph(model=model.model)
        question = f"{t.word().title()}?"
        run = t.run(line(_Desk, saver, specialist=subgraph), {"question": question}, thread=thread)
        story.append(t.ran)
        t.ran = "\nthen, in a new desk with the same checkpointer, ".join(story)
        history = histories.setdefault(thread, [])
        history.append(("user", question))
        calls = len(model.requests) - turn
        t.require(calls == 1, "one call", f"{calls} calls", otherwise="Call the `model` once.")
        t.require(
            model.saw() == history,
            f"the model is sent {brief(history)}",
            brief(model.saw()),
            (
                len(model.saw()) < len(history) > 1 and subgraph.checkpointer is not True,
                "A subgraph starts afresh on each call, even with a saver of its own. "
                "Compile it with `checkpointer=True`.",
            ),
            (
                len(model.saw()) == 1 < len(history),
                "No history was sent. Keep it in a key of the subgraph's state, not in a Python "
                "variable, and send it before the question.",
            ),
            (
                [text for _, text in model.saw()] == [text for _, text in history],
                "The words are right, but not who said them. A bare string counts as the user's, "
                "so save the reply as a message.",
            ),
            (
                len(model.saw()) < len(history) > 1,
                "Save both the question and the reply, in a key with a reducer, and send them on.",
            ),
            otherwise="Send this thread's history and then the question, as the user's message.",
        )
        t.ends_with(run, {"answer": reply}, otherwise="Write the reply's `.text` to `answer`.")
        history.append(("assistant", reply))


@specialist.criterion("answers a question")
def _(t: Trial) -> None:
    _consults(t, "1")


@specialist.criterion("remembers each thread's conversation, and no other")
def _(t: Trial) -> None:
    _consults(t, "1", "1", "2", "1")


group = Exercise(
    "build_group_booking",
    hints=(
        "Build the booking for one traveller first. Why can it not be a single node?",
        "Make a subgraph that reserves in one node and asks in the next, and start it with a `Send` "
        "for each name. All those runs write to the parent in the same step.",
        'Send to a wrapper that invokes the subgraph and returns only `{"seats": {name: seat}}`, '
        'or `{"seats": {}}`. Give `seats` a reducer that merges dictionaries, as in lesson 02.',
    ),
)


@group.criterion("asks everybody at once, and reserves once each")
def _(t: Trial) -> None:
    book_group(t, [True, True])


@group.criterion("releases the seats that are refused")
def _(t: Trial) -> None:
    book_group(t, [False, True])
    book_group(t, [False])


@group.criterion("takes the answers one by one")
def _(t: Trial) -> None:
    book_group(t, [False], [True], [False])
