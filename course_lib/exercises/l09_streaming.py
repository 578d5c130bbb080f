"""Lesson 09: stream modes, filtering and async."""

import inspect
import operator
from collections.abc import Iterable
from typing import Annotated, Any, TypedDict

from langchain_core.messages import AIMessage
from langgraph.config import get_stream_writer
from langgraph.graph import START, MessagesState, StateGraph

from course_lib.checking.describe import brief
from course_lib.checking.exercise import Exercise
from course_lib.checking.recording import Graph, wait_for
from course_lib.checking.spies import spy
from course_lib.checking.trial import Trial

_SHAPES = {
    "tuple indices|too many values|not enough values|'(str|tuple)' object has no": (
        'Did you pass `version="v2"`? Only then a part is a dictionary. '
        'In mode `"messages"`, its `"data"` is the '
        "pair of chunk and metadata."
    )
}

pieces = Exercise(
    "predict_pieces",
    hints=(
        "Look at the two lists above, and then think about a node that changes nothing.",
        "`values` has the input, and each step that wrote to the state. `updates` has each node.",
        "An update is what the node itself returned, not what the reducer made of it.",
    ),
)


class _Booking(TypedDict):
    train: str
    log: Annotated[list[str], operator.add]


def _pieces(mode: Any) -> list[Any]:
    builder = StateGraph(_Booking).add_node("reserve", lambda state: {"log": ["reserved"]})
    builder.add_node("announce", lambda state: None).add_node(
        "pay", lambda state: {"log": ["paid"]}
    )
    builder.add_edge(START, "reserve").add_edge("reserve", "announce").add_edge("announce", "pay")
    return list(builder.compile().stream({"train": "T101", "log": []}, stream_mode=mode))


@pieces.criterion("the number of values")
def _(t: Trial) -> None:
    cause = "There is one for the input, and one for each step that wrote to the state."
    t.predicts("values", len(_pieces("values")), otherwise=cause)


@pieces.criterion("the updates")
def _(t: Trial) -> None:
    updates = _pieces("updates")
    cause = "Every node that runs is reported, whatever it returns. The input is not."
    t.predicts("updates", len(updates), otherwise=cause)
    cause = "An update is what that node returned, before the reducer."
    t.predicts("last_log", updates[-1]["pay"]["log"], otherwise=cause)


search = Exercise(
    "build_fare_search",
    hints=(
        "One node with a loop in it is enough.",
        "Call `get_stream_writer()` inside the node, and write once in each lap, after the lookup.",
        '`for done, leg in enumerate(state["legs"], start=1):` add `lookup(leg)` to the total, '
        'then `write({"done": done, "of": len(state["legs"])})`.',
    ),
)


def _search(t: Trial, count: int) -> tuple[list[str], list[Any], Any]:
    """The legs, the custom pieces with a marker for each lookup among them, and the final state."""

    def lookup(train: str) -> int:
        get_stream_writer()(f"lookup of {train}")  # In the same stream, so the order is exact.
        return len(train) + ord(train[0])

    async def listen() -> list[Any]:
        modes: Any = ["custom", "values"]
        return [
            part async for part in graph.astream({"legs": legs}, stream_mode=modes, version="v2")
        ]

    t.error_clues = {"outside of a runnable context": "Call `get_stream_writer()` inside the node."}
    legs = [t.word() for _ in range(count - 1)]
    legs += legs[:1]  # The same train twice.
    graph = t.graph(lookup=lookup)
    t.ran = f"a stream of {brief({'legs': legs})}"
    parts = wait_for(listen())
    custom = [part["data"] for part in parts if part["type"] == "custom"]
    return legs, custom, [part["data"] for part in parts if part["type"] == "values"][-1]


@search.criterion("totals the fares")
def _(t: Trial) -> None:
    legs, _custom, state = _search(t, 3)
    total = sum(len(leg) + ord(leg[0]) for leg in legs)
    got = dict(state).get("total")
    t.equal(
        got, total, otherwise="Return the sum of `lookup(leg)` as `total`, a key of the schema."
    )


@search.criterion("streams one note for each leg")
def _(t: Trial) -> None:
    count = t.rng.randint(3, 5)
    notes = [piece for piece in _search(t, count)[1] if not str(piece).startswith("lookup of")]
    t.equal(
        notes,
        [{"done": done, "of": count} for done in range(1, count + 1)],
        (
            not notes,
            "Nothing was streamed. `yield` and `print` will not do: use `get_stream_writer()`.",
        ),
        (len(set(map(id, notes))) == 1, "The same dictionary was sent each time. Make a new one."),
        otherwise="`done` counts the lookups so far, from 1, and `of` is the number of legs.",
    )


@search.criterion("each note comes right after its lookup")
def _(t: Trial) -> None:
    order = ["lookup" if str(p).startswith("lookup of") else "note" for p in _search(t, 3)[1]]
    t.equal(
        order,
        ["lookup", "note"] * 3,
        (order.count("lookup") != 3, "Call `lookup` once for each leg."),
        (order[:1] == ["note"], "A note says that a lookup is done, so write it afterwards."),
        otherwise="The notes must come while the work goes on. Write in the loop that looks up.",
    )


class _Desk(MessagesState):
    topic: str


def _desk(t: Trial, speaker: str, *, waits: bool = False) -> tuple[Graph, list[str], list[str]]:
    """A graph, the words that `speaker` says, and a list of the nodes that have run so far."""
    words = [t.word(), f" {t.word()}", ".", " "]
    model, ran = spy(["secret", "".join(words)] * 3).model, []

    def think(state: _Desk) -> dict[str, Any]:
        ran.append("think")
        get_stream_writer()({"stage": "thinking"})
        return {"topic": model.invoke("Sort.").text}

    def speak(state: _Desk) -> dict[str, Any]:
        ran.append(speaker)
        return {"messages": [model.invoke("Answer.")]}

    def file(state: _Desk) -> dict[str, Any]:
        ran.append("file")
        get_stream_writer()("filed")
        return {"messages": [AIMessage("secret note")], "topic": "closed"}

    async def file_async(state: _Desk) -> dict[str, Any]:
        return file(state)

    thinker = t.word()
    builder = StateGraph(_Desk).add_node(thinker, think).add_node(speaker, speak)
    builder.add_node("file", file_async if waits else file)
    builder.add_edge(START, thinker).add_edge(thinker, speaker).add_edge(speaker, "file")
    return builder.compile(), words, ran


def _are_words(t: Trial, got: list[Any], words: list[str]) -> None:
    t.equal(
        got,
        words,
        (
            "secret" in str(got),
            'Another node\'s words got through. Test `metadata["langgraph_node"]`.',
        ),
        (not got, "Nothing got through. Compare the chunk's node with the one that is wanted."),
        (got == words[:-1], "A chunk that is only a space still counts as text."),
        ("" in got, "Skip the chunks that have no text."),
        (not all(isinstance(item, str) for item in got), "Yield `chunk.text`, not the chunk."),
        otherwise='Stream in mode `"messages"`, and yield each chunk of that node as it is.',
    )


tokens = Exercise(
    "answer_tokens",
    hints=(
        "Start from the loop that printed the chunks. What decides whether one is shown?",
        'The metadata has `"langgraph_node"`. Use `yield` where that loop has `print`.',
        '`if metadata["langgraph_node"] == node and chunk.text: yield chunk.text`',
    ),
)


def _tokens(t: Trial) -> tuple[Iterable[Any], list[str], list[str]]:
    t.error_clues = _SHAPES
    speaker = t.word()
    graph, words, ran = _desk(t, speaker)
    got = t.call(graph=graph, given={"messages": ["Hi"]}, node=speaker)
    t.require(
        isinstance(got, Iterable) and not isinstance(got, str),
        "a generator",
        brief(got),
        otherwise="Use `yield` for each piece of text, not `return` or `print`.",
    )
    return got, words, ran


@tokens.criterion("yields that node's words, and no others")
def _(t: Trial) -> None:
    got, words, _ran = _tokens(t)
    _are_words(t, list(got), words)


@tokens.criterion("yields them while the graph is still running")
def _(t: Trial) -> None:
    got, _words, ran = _tokens(t)
    first = next(iter(got), None)
    t.require(
        first is not None and ran and "file" not in ran,
        "the first word, before the last node runs",
        "no word" if first is None or not ran else "the graph had already finished",
        (
            first is None,
            "Nothing got through. Compare the chunk's node with the one that is wanted.",
        ),
        otherwise="Yield inside the loop over `graph.stream`. A list waits for the whole run.",
    )


feed = Exercise(
    "page_feed",
    hints=(
        "Which mode gives each of the three? One call of `astream` can take a list of them.",
        'Branch on `part["type"]`. You cannot tell which state is the last until the loop is over.',
        'Keep the data of each `"values"` part in a variable, and after the loop, '
        '`yield "done", state`.',
    ),
)


def _feed(t: Trial) -> tuple[list[tuple[Any, Any]], list[str], list[str], list[int]]:
    """The pairs, the answer's words, the nodes that ran, and how many had run at each pair."""
    t.error_clues = _SHAPES
    graph, words, ran = _desk(t, "answer", waits=True)
    got = t.call(graph=graph, given={"messages": ["Hi"]})
    cause = "Keep `async def`, and `yield` each pair."
    t.require(inspect.isasyncgen(got), "an async generator", brief(got), otherwise=cause)

    async def listen() -> list[tuple[Any, int]]:
        return [(pair, len(ran)) async for pair in got]

    heard = wait_for(listen())
    for pair, _count in heard:
        is_pair = isinstance(pair, tuple | list) and len(pair) == 2
        t.require(
            is_pair, "a pair", brief(pair), otherwise="Yield the kind and the value together."
        )
    return [tuple(pair) for pair, _ in heard], words, ran, [count for _, count in heard]


@feed.criterion("gives the answer's tokens, and no others")
def _(t: Trial) -> None:
    pairs, words, _ran, _counts = _feed(t)
    _are_words(t, [value for kind, value in pairs if kind == "token"], words)


@feed.criterion("gives each status, in its place and at once")
def _(t: Trial) -> None:
    pairs, _words, _ran, counts = _feed(t)
    statuses = [value for kind, value in pairs if kind == "status"]
    t.equal(
        statuses,
        [{"stage": "thinking"}, "filed"],
        otherwise='Yield the data of each `"custom"` part.',
    )
    kinds = [kind for kind, _ in pairs if kind != "done"]
    t.require(
        kinds[0] == kinds[-1] == "status" and counts[0] < 3,
        "the pairs in the order that things happen, as they happen",
        ", ".join(kinds) + " (after the run)" * (counts[0] >= 3),
        otherwise="Read all the modes from one stream, and yield inside its loop.",
    )


@feed.criterion("ends with the final state, having run the graph once")
def _(t: Trial) -> None:
    pairs, _words, ran, _counts = _feed(t)
    t.require(
        len(ran) == 3,
        "3 runs of nodes",
        str(len(ran)),
        otherwise='The graph must run just once. Get the state from mode `"values"`, in the same stream.',
    )
    done = [value for kind, value in pairs if kind == "done"]
    t.require(
        len(done) == 1 and pairs[-1][0] == "done",
        "one 'done', last of all",
        ", ".join(str(kind) for kind, _ in pairs),
        otherwise="Keep the latest state, and yield it once, after the loop.",
    )
    state = done[0] if isinstance(done[0], dict) else {}
    t.require(
        state.get("topic") == "closed" and len(state.get("messages", ())) == 3,
        "the whole final state",
        brief(done[0]),
        otherwise='That is the `"data"` of the last `"values"` part.',
    )
