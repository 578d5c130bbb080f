"""Lesson 25: the agent server and its SDK."""

from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import Any

from langgraph.checkpoint.base import BaseCheckpointSaver

from course_lib.checking.blocking import WatchedStore, on_the_loop
from course_lib.checking.describe import brief
from course_lib.checking.exercise import Exercise
from course_lib.checking.trial import Trial
from course_lib.exercises.scenarios import front_door, served
from course_lib.exercises.scenarios.served import new_thread, settle

_exercise = partial(Exercise, needs=(served.address,), seconds=8)

customer = _exercise(
    "thread_for_customer",
    hints=(
        "Your program may have restarted since the last message. Who still knows the thread?",
        "`client.threads.search(metadata=...)` returns a list, which is empty if nothing matches.",
        'Search for `{"customer": customer}`. If the list is empty, create a thread with that same '
        'metadata. Either way, return the thread\'s `"thread_id"`.',
    ),
)


_SEARCH_FIRST = (
    "The customer already had a thread. Search before you create one, and search by `metadata=`: "
    "a search without it returns only the newest ten."
)


def _customers_thread(t: Trial, client: Any, name: str) -> None:
    t.error_clues["IndexError"] = "A new customer has no thread, so the search finds nothing."
    t.error_clues["must be a UUID"] = "A thread's id must be a UUID. Put the name in its metadata."
    got = t.call(client=client, customer=name)
    theirs = [each["thread_id"] for each in client.threads.search(metadata={"customer": name})]
    t.require(
        len(theirs) == 1,
        f"one thread with the metadata {brief({'customer': name})}",
        f"{len(theirs)} such threads",
        (theirs, _SEARCH_FIRST),
        otherwise="Create a thread with that metadata, unless a search for it finds one.",
    )
    t.require(
        got == theirs[0],
        "the id of the customer's thread",
        "another id" if isinstance(got, str) else f"a {type(got).__name__}",
        (isinstance(got, str), "That is not this customer's thread. Search by the metadata."),
        otherwise='Return the id alone, which is under `"thread_id"`.',
    )


@customer.criterion("a new customer gets a thread, and keeps it")
def _(t: Trial) -> None:
    client, name = served.client(), served.fresh(t.word())
    new_thread(client, customer=served.fresh(t.word()))
    for _ in range(2):
        _customers_thread(t, client, name)


@customer.criterion("finds a thread that another process made")
def _(t: Trial) -> None:
    client, name = served.client(), served.fresh(t.word())
    for each in [name, *(served.fresh(t.word()) for _ in range(10))]:
        new_thread(client, customer=each)
    _customers_thread(t, client, name)


stream = _exercise(
    "stream_reply",
    hints=(
        "Print the `.event` and `.data` of each part first. Not every part is a message.",
        'With `"messages-tuple"`, a part whose event is `"messages"` holds a chunk and its metadata. '
        'A failed run sends a part whose event is `"error"`.',
        'In the loop: on `"error"`, raise `RuntimeError(part.data["message"])`. On `"messages"`, unpack '
        '`chunk, metadata = part.data`, test `metadata["langgraph_node"]`, and yield `chunk["content"]`.',
    ),
)


def _pieces(t: Trial, client: Any, thread: str, text: str) -> Iterator[Any]:
    t.error_clues["KeyError: (0|1)|values to unpack|string indices|NoneType"] = (
        'Only some parts hold a chunk and its metadata. Use `"messages-tuple"`, and test `.event`.'
    )
    got = t.call(client=client, assistant="talk", thread_id=thread, text=text)
    t.ran = f"stream_reply(client, 'talk', thread_id, {text!r})"
    cause = "Write a generator, which hands over each piece with `yield`."
    t.require(isinstance(got, Iterator), "a generator", brief(got), otherwise=cause)
    return got  # type: ignore[no-any-return]


@stream.criterion("yields the model's words as they arrive", points=2)
def _(t: Trial) -> None:
    client = served.client()
    thread = new_thread(client)
    with served.holding(client, t.word()) as text:
        pieces = _pieces(t, client, thread, text)
        got = list(islice(pieces, 1))
        runs = [run["status"] for run in client.runs.list(thread)]
    got += pieces
    joined = "".join(map(str, got))
    t.require(
        joined == f"You wrote: {text}" and all(got) and len(got) > 1,
        f"{f'You wrote: {text}'!r}, in pieces",
        brief(got),
        (not all(isinstance(each, str) for each in got), 'Yield text: a chunk\'s `"content"`.'),
        ("TRIAGE" in joined, "Another node calls a model too. Keep only the node named `model`."),
        (joined.count("You") > 1, 'Mode `"messages"` repeats all the text so far in each part.'),
        (joined and not all(got), "Some chunks have no text. Leave those out."),
        otherwise='Send `text` as a message, and stream with `stream_mode="messages-tuple"`. '
        'In that mode, the `.event` of a chunk is `"messages"`.',
    )
    t.require(
        runs == ["running"],
        "one run on the thread, still going when the first piece is yielded",
        f"runs with the status {runs}" if runs else "no run on the thread",
        (len(runs) != 1, "Start one run, on the thread that you are given."),
        otherwise="The pieces were held back until the end. Yield inside the loop over the stream.",
    )


@stream.criterion("raises when the run fails")
def _(t: Trial) -> None:
    client, text = served.client(), f"Fail {t.word()}"
    pieces = _pieces(t, client, new_thread(client), text)
    try:
        list(pieces)
    except RuntimeError as error:
        cause = "Put the server's message in the error. It is in the part's `.data`."
        t.require(text in str(error), f"RuntimeError({text!r})", brief(error), otherwise=cause)
    else:
        cause = 'A stream does not raise. It sends a part whose event is `"error"`.'
        t.fail("a RuntimeError", "the stream ended as if all was well", cause)


assistants = _exercise(
    "ensure_assistant",
    hints=(
        "There are three cases: it is missing, it is out of date, or it is as it should be.",
        "`search(graph_id=..., name=...)` also finds longer names, so compare each `name` yourself. "
        "Every `update` makes a version, even one that changes nothing.",
        'Loop over a search with `limit=100`. At the exact name, update if `["context"] != context`, '
        'and return `["assistant_id"]`. After the loop, create it.',
    ),
)


def _ensures(t: Trial, client: Any, name: str, context: dict[str, str], version: int) -> None:
    got = t.call(client=client, graph_id="chat", name=name, context=context)
    alike = client.assistants.search(graph_id="chat", name=name, limit=100)
    found = [each for each in alike if each["name"] == name]
    t.require(
        len(found) == 1,
        f"one assistant of the graph 'chat' named {name!r}",
        f"{len(found)} of them",
        (
            found and len(alike) > 10,
            "Your search missed it. It returns 10, unless you set `limit`.",
        ),
        (found, "It was there already. Search before you create."),
        otherwise="Create it, unless this graph has an assistant with exactly this name. "
        "A search also finds longer names, and other graphs' assistants.",
    )
    t.equal(found[0]["context"], context, otherwise="Give `context` to `create` and to `update`.")
    t.require(
        found[0]["version"] == version,
        f"version {version}",
        f"version {found[0]['version']}",
        (found[0]["version"] < version, "Update the assistant. Do not replace it."),
        otherwise="Every `update` makes a version. Update only if the context differs.",
    )
    cause = 'Return its id, which is under `"assistant_id"`, in every case.'
    t.require(got == found[0]["assistant_id"], "the assistant's id", brief(got), otherwise=cause)


@assistants.criterion("creates it once, and leaves it alone after that")
def _(t: Trial) -> None:
    client, name, context = served.client(), served.fresh(t.word()), {"city": t.word()}
    for _ in range(2):
        _ensures(t, client, name, dict(context), 1)


@assistants.criterion("updates one whose context differs")
def _(t: Trial) -> None:
    client, name = served.client(), served.fresh(t.word())
    client.assistants.create("chat", name=name, context={"city": t.word()})
    _ensures(t, client, name, {"city": t.word()}, 2)


@assistants.criterion("finds it among others, and mistakes none for it")
def _(t: Trial) -> None:
    client, name = served.client(), served.fresh(t.word())
    client.assistants.create("chat", name=f"{name} abroad")
    client.assistants.create("talk", name=name)
    _ensures(t, client, name, context := {"city": t.word()}, 1)
    for number in range(10):
        client.assistants.create("chat", name=f"{name} {number}")
    _ensures(t, client, name, context, 1)


small = _exercise(
    "approve_small_refunds",
    hints=(
        "First get the list: which threads, of which office, in which status?",
        "`threads.search` takes `metadata`, `status` and `limit`, which is 10 unless you say. Each "
        'thread that it returns has its state under `"values"`.',
        'For each thread whose `["values"]["amount"]` is at most `most`, call '
        '`client.runs.create(thread_id, "refunds", command={"resume": True})`, and add up the amounts.',
    ),
)


def _approves(t: Trial, waiting: list[int], most: int, *, others: bool) -> None:
    client, office = served.client(), served.fresh(t.word())
    cases = served.refund_threads(client, office, waiting, others=others)
    before = {thread: len(client.runs.list(thread)) for thread in cases}
    t.error_clues["KeyError: 'amount'"] = (
        "That thread is of another office, or is no refund. Search by metadata and status, and "
        "read `amount` from the thread's question or values."
    )
    got = t.call(client=client, office=office, most=most)
    t.ran += f", with refunds of {waiting} waiting"
    touched = [thread for thread in cases if len(client.runs.list(thread)) > before[thread]]
    kinds = {cases[thread][0] for thread in touched}
    amounts = sorted(cases[thread][1] for thread in touched)
    due = sorted(amount for amount in waiting if amount <= most)
    t.require(
        amounts == due,
        f"new runs for the refunds of {due}",
        f"new runs for {amounts}",
        ("elsewhere" in kinds, "One of those belongs to another office. Search by metadata."),
        ("done" in kinds, "One of those was already decided. Search by status too."),
        (amounts and amounts[-1] > most, "A refund above `most` must stay waiting."),
        (amounts and len(waiting) > 10, "A search returns 10 threads, unless you set `limit`."),
        (amounts and most not in amounts, "A refund of exactly `most` is approved too."),
        otherwise="Start a run on each thread that is waiting with a small amount.",
    )
    for thread in touched if others else ():  # Once is enough, since each wait is long.
        settle(client, thread)
        status = client.threads.get_state(thread)["values"].get("status")
        unanswered = (status is None, "New input is not an answer. Pass it as `command`.")
        t.equal(status, "paid", unanswered, otherwise="Resume with `True`.")
    t.equal(got, sum(due), otherwise="Return the sum of the amounts that you approved.")


@small.criterion("approves the office's small refunds, and no others")
def _(t: Trial) -> None:
    most = t.rng.randint(30, 60)
    _approves(t, [most, most + 1, t.rng.randint(3, 29)], most, others=True)


@small.criterion("misses none in a long queue")
def _(t: Trial) -> None:
    low = t.rng.sample(range(3, 29), 2)
    _approves(t, [low[0], *t.rng.sample(range(70, 99), 9), low[1]], 30, others=False)


quotes = Exercise(
    "repair_for_server",
    hints=(
        "First see what stops the server from loading it, and then what would fail its runs.",
        "The server brings the checkpointer and the store. A node reaches that store as "
        "`runtime.store`. An `async def` node may wait only with `await`.",
        "Compile with no arguments. Make the node a plain `def quote(state, runtime)`, and call "
        "`runtime.store.put`.",
    ),
)


def _quote(t: Trial) -> tuple[Any, int, str | None]:
    """What reached the server's store, the fare, and the call that blocked, if one did."""
    train, fare, store = t.word(), t.rng.randint(41, 99), WatchedStore()
    blocked: list[bool] = []

    def look_up(asked: str) -> int:
        blocked.append(on_the_loop())
        return fare if asked == train else 0

    t.error_clues["'int' object is not callable"] = (
        "Give `to_thread` the function and its argument apart, and let it make the call."
    )
    graph = t.graph(look_up=look_up).copy({"store": store})
    run = t.run(graph, {"train": train}, thread="1")
    cause = "`fare` must be what `look_up(train)` returns. Is an `await` missing?"
    t.ends_with(run, {"fare": fare}, otherwise=cause)
    item = store.get(("quotes",), train)
    return (
        item and item.value,
        fare,
        "look_up" if any(blocked) else "put" if store.blocked else None,
    )


@quotes.criterion("the server would load it")
def _(t: Trial) -> None:
    graph = t.graph(look_up=lambda train: 0)
    own = ["a checkpointer"] * isinstance(graph.checkpointer, BaseCheckpointSaver)
    own += ["a store"] * (graph.store is not None)
    cause = "The server brings both, and refuses a graph that has either of its own."
    t.require(not own, "no checkpointer and no store", " and ".join(own), otherwise=cause)


@quotes.criterion("saves the quote in the server's store")
def _(t: Trial) -> None:
    saved, fare, _ = _quote(t)
    cause = "Nothing reached the server's store. A node finds it at `runtime.store`."
    lost = (saved is None, f"{cause} An `aput` does nothing unless it is awaited.")
    t.equal(saved, {"fare": fare}, lost, otherwise="Save the same value as the starter does.")


@quotes.criterion("never blocks the event loop")
def _(t: Trial) -> None:
    _, _, blocked = _quote(t)
    t.require(
        not blocked,
        "no blocking call in an `async def`",
        f"`{blocked}` was called on the event loop",
        (
            blocked == "look_up",
            "Make the node a plain `def`, or use `await asyncio.to_thread(look_up, ...)`.",
        ),
        otherwise="The store's `put` blocks too. In an `async def`, await its `aput`.",
    )


deliver = _exercise(
    "deliver_message",
    hints=(
        "Ask the server what the thread is doing, and then choose what kind of run to create.",
        'A thread keeps its old `"interrupts"` until the run that answers them is over. Its `"status"` '
        'is `"interrupted"` only while nobody has answered.',
        'If the status is `"interrupted"`, create a run with `command={"resume": text}`. Otherwise '
        'create one with `input`, and the strategy `"rollback"` for a correction or else `"enqueue"`.',
    ),
)


deliver.criterion("a message for an idle thread, and an answer for a paused one")(
    front_door.idle_or_paused
)
deliver.criterion("a message waits its turn, even just after an answer")(front_door.waits_its_turn)
deliver.criterion("a correction replaces the message in progress")(front_door.correction)
