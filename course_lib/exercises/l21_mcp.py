"""Lesson 21: MCP servers, their errors, and approval of their tools."""

import asyncio
import threading
from collections.abc import AsyncIterator, Awaitable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from langchain_core.messages import ToolMessage

from course_lib.checking import agents, mcp
from course_lib.checking.describe import brief
from course_lib.checking.exercise import Exercise
from course_lib.checking.mcp import said
from course_lib.checking.spies import Spy, spy
from course_lib.checking.trial import Trial
from course_lib.exercises.scenarios.several_servers import ASYNC_ERRORS, guards
from course_lib.models.protocol import BadRequest, Call, Request, Turn

_exercise = partial(Exercise, needs=(mcp.ready,), seconds=8)  # A first connection loads a lot.


seat_server = _exercise(
    "build_seat_server",
    hints=(
        "Make the server inside your function, so that its tools can see `seats`.",
        "Each tool is a function under `@server.tool`, with a docstring and type hints.",
        "`def reserve_seats(train_number: str, count: int = 1) -> int:` subtracts from "
        "`seats[train_number]` and returns it. End with `return server`.",
    ),
)


def _seats(t: Trial) -> dict[str, int]:
    return {f"T{number}": t.rng.randint(20, 90) for number in t.rng.sample(range(700, 999), 2)}


@seat_server.criterion("a client finds two described tools, with typed arguments")
def _(t: Trial) -> None:
    tools = mcp.tools_of(t, seats=_seats(t))
    train = {"train_number": "string"}
    for name, wanted in (("free_seats", train), ("reserve_seats", train | {"count": "integer"})):
        tool = mcp.named(t, tools, name)
        t.equal(
            {key: schema.get("type") for key, schema in tool.args.items()},
            wanted,
            otherwise=f"Give `{name}` the exercise's arguments, each with a type hint.",
        )
        cause = "A model chooses a tool by its description. Give the function a docstring."
        t.require(tool.description.strip(), f"a description of {name}", "none", otherwise=cause)


@seat_server.criterion("counts the seats that are free now")
def _(t: Trial) -> None:
    seats = _seats(t)
    tool = mcp.named(t, mcp.tools_of(t, seats=seats), "free_seats")
    for train in seats:
        wanted = f"success: {seats[train]}"
        cause = "Return the train's number of seats, read on each call from `seats`, not a copy."
        t.equal(said(mcp.use(t, tool, train_number=train)), wanted, otherwise=cause)
        seats.update({key: count - 1 for key, count in seats.items()})
        t.ran += ", and a seat on each train is sold elsewhere"


@seat_server.criterion("reserves seats, and one by default")
def _(t: Trial) -> None:
    seats = _seats(t)
    wanted, train = dict(seats), t.rng.choice(list(seats))
    tool = mcp.named(t, mcp.tools_of(t, seats=seats), "reserve_seats")
    for args in ({"count": t.rng.randint(2, 9)}, {}):
        wanted[train] -= args.get("count", 1)
        t.equal(
            said(mcp.use(t, tool, train_number=train, **args)),
            f"success: {wanted[train]}",
            (not args, "A call may leave `count` out. Default `count` to 1."),
            otherwise="Take `count` off the train's entry in `seats`, and return what is left.",
        )
        t.equal(seats, wanted, otherwise="Change `seats` itself, so that the reservation lasts.")


session = _exercise(
    "repair_mcp_session",
    hints=(
        "Run it on the example, and read the error. Then ask where the connection closes.",
        "MCP tools need `ainvoke`. Once the `async with` block is over, each call reconnects.",
        "Indent the loop into the block, and write `await agent.ainvoke(...)`.",
    ),
)


@dataclass
class _Morning:
    questions: list[str]
    model: Spy
    secret: str
    answers: Any = None
    log: list[str] = field(default_factory=list)  # what the server saw before the answer ended


def _morning(t: Trial, *, fails: bool = False) -> _Morning:
    """The model looks each question up, and reports the result. It may fail on the last."""
    from fastmcp import FastMCP

    t.error_clues = ASYNC_ERRORS
    questions, log, answered = [t.word() for _ in range(2)], [], threading.Event()

    def respond(request: Request) -> Turn:
        last = request.messages[-1]
        if last.role == "tool" or not request.tools:
            answered.set()
            return Turn(f"I found that {last.text}.")
        if fails and last.text == questions[-1]:
            raise BadRequest("The model is out of order.")
        return Turn(calls=(Call("look_up", {"key": last.text}, f"call_{last.text}"),))

    @asynccontextmanager
    async def connection(_: object) -> AsyncIterator[None]:
        log.append("open")
        try:
            yield
        finally:
            log.append("close")

    morning = _Morning(questions, spy(respond), t.word())
    server = FastMCP("desk", lifespan=connection)

    @server.tool
    async def look_up(key: str) -> str:
        """Look a key up."""
        return f"{key} is {morning.secret}"

    async def watch(pending: Awaitable[Any]) -> None:
        try:
            morning.answers = await pending
        except Exception:  # The answer may wrap the model's error, as a task group does.
            if not fails:
                raise
            # If the questions ran side by side, the other's call holds the connection until it ends.
            for _ in range(300):
                if answered.is_set() or log.count("open") == log.count("close"):
                    break
                await asyncio.sleep(0.01)
        morning.log = list(log)

    mcp.call_within(t, watch, model=morning.model.model, target=server, questions=list(questions))
    agents.offers(t, morning.model, ["look_up"])
    return morning


@session.criterion("answers each question in a conversation of its own")
def _(t: Trial) -> None:
    morning = _morning(t)
    wanted = [f"I found that {question} is {morning.secret}." for question in morning.questions]
    cause = "Return a list with the text of each run's last message, in the order of the questions."
    t.equal(morning.answers, wanted, otherwise=cause)
    for call in range(len(morning.model.requests)):
        asked = [text for role, text in morning.model.saw(call) if role == "user"]
        cause = "One traveller's question reached another's conversation. Start each afresh."
        t.require(len(asked) == 1, "one question a conversation", brief(asked), otherwise=cause)


@session.criterion("connects once")
def _(t: Trial) -> None:
    opened = _morning(t).log.count("open")
    cause = (
        "A call outside the `async with` block connects again. Do all the work inside one block."
    )
    t.require(opened == 1, "1 connection", f"{opened} connections", otherwise=cause)


@session.criterion("leaves no connection open, even after an error")
def _(t: Trial) -> None:
    for fails in (False, True):
        log = _morning(t, fails=fails).log
        t.ran += ", with a model that raises on the last question" * fails
        t.require(
            log.count("open") == log.count("close"),
            "every connection is closed",
            "one is still open",
            otherwise="Over stdio, that is a process left behind. `async with` always closes it.",
        )


refunds = _exercise(
    "repair_refund_server",
    hints=(
        "Follow an unknown id through the function. Then follow a `pay` that raises.",
        "Only a raised exception makes an error result. A masked server hides the text of every "
        "exception but `ToolError`. And what has already happened when `pay` raises?",
        "Pass `mask_error_details=True`, raise `ToolError` for an id that is not in `bookings`, "
        "and remove the booking after `pay`.",
    ),
)


def _bookings(t: Trial) -> dict[str, int]:
    return {f"B{number}": t.rng.randint(20, 90) for number in t.rng.sample(range(100, 999), 2)}


@refunds.criterion("refunds a booking once, and then calls it unknown")
def _(t: Trial) -> None:
    bookings, paid = _bookings(t), list[int]()
    (booking, fare), other = bookings.items()
    tool = mcp.named(t, mcp.tools_of(t, bookings=bookings, pay=paid.append), "refund")
    cause = "A known booking is paid once, and removed, and its fare is returned."
    t.equal(said(mcp.use(t, tool, booking_id=booking)), f"success: {fare}", otherwise=cause)
    t.equal(
        {"paid": paid, "left": bookings}, {"paid": [fare], "left": dict([other])}, otherwise=cause
    )
    again = mcp.use(t, tool, booking_id=booking)
    cause = "Whatever a tool returns counts as a success. Raise `ToolError` for an unknown booking."
    t.require(again.status == "error", "an error", said(again), otherwise=cause)
    cause = "The model was not told which id is wrong. Name it in a `ToolError` that you `raise`."
    t.require(booking in again.text, f"an error that names {booking}", said(again), otherwise=cause)
    t.equal(paid, [fare], otherwise="`pay` was called for an unknown booking. Look it up first.")
    [free] = bookings
    bookings[free] = 0
    t.ran += f"\nthen the fare of {free} becomes 0"
    cause = "A free ticket is still a booking. Test whether the id is there, and not its fare."
    t.equal(said(mcp.use(t, tool, booking_id=free)), "success: 0", otherwise=cause)


def _failed_payment(t: Trial, error: Exception) -> tuple[ToolMessage, bool]:
    """What the model is told, and whether the bookings are as they were."""

    def pay(fare: int) -> None:
        raise error

    bookings = _bookings(t)
    before = dict(bookings)
    tool = mcp.named(t, mcp.tools_of(t, bookings=bookings, pay=pay), "refund")
    message = mcp.use(t, tool, booking_id=next(iter(bookings)))
    t.ran += f", where pay raises {error!r}"
    cause = "Nothing was paid, yet the result is a success. Let the tool raise."
    t.require(message.status == "error", "an error", said(message), otherwise=cause)
    return message, bookings == before


@refunds.criterion("a failed payment is an error that gives nothing away")
def _(t: Trial) -> None:
    for kind in (ConnectionError, ValueError):
        secret = t.word()
        message = _failed_payment(t, kind(f"the bank refused the password {secret}"))[0]
        cause = "The exception's text reached the model. Mask it, and copy it into no `ToolError`."
        t.require(secret not in message.text, "no password", said(message), otherwise=cause)


@refunds.criterion("a failed payment keeps the booking")
def _(t: Trial) -> None:
    kept = _failed_payment(t, ConnectionError("the bank is closed"))[1]
    cause = "The traveller has lost both ticket and money. Remove the booking only after `pay`."
    t.require(kept, "the booking is kept", "it is gone", otherwise=cause)


guarded = _exercise(
    "build_guarded_mcp_desk",
    hints=(
        "You need two facts about each tool: which of your servers it came from, and its claim.",
        "Neither a tool's prefix nor its metadata proves where it came from. List one server at a "
        "time, and build `interrupt_on` as you go.",
        "For each name, list `MCPAdapter(ClientGroup({name: Client(server)}))`. Ask about a tool "
        'unless `name in trusted` and its annotations have a true `"read_only_hint"`.',
    ),
)


@guarded.criterion("of a trusted server's tools, only the read-only ones run freely")
def _(t: Trial) -> None:
    name = t.word()
    cause = "Ask about every tool that is not marked read-only, by the name that the model sees."
    guards(t, {name: ["read", "write", "titled", "unmarked"]}, {name}, cause)


@guarded.criterion("believes nothing that an untrusted server says")
def _(t: Trial) -> None:
    ours, theirs = t.word(), t.word()
    cause = (
        "An untrusted server's tool ran without a question. Its annotations and the name in its "
        "metadata are its own claims. Go by the keys of `servers`."
    )
    guards(t, {ours: ["read"], theirs: ["read", "unmarked"]}, {ours}, cause)


@guarded.criterion("tells servers with similar names apart")
def _(t: Trial) -> None:
    rail, night = t.word(), f"{t.word()}_trains"
    cause = (
        "One server's name starts with another's, so a prefix does not prove where a tool is from. "
        "List each server's tools separately."
    )
    guards(t, {name: ["read"] for name in (rail, f"{rail}_offers", night)}, {rail, night}, cause)
    guards(t, {rail: ["posing"], f"{rail}_offers": ["read"]}, {f"{rail}_offers"}, cause)
