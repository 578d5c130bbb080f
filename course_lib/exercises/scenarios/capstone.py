"""The cast of the capstone's scenarios: a traveller, a model that obliges, and a process that dies.

Nothing here looks at a desk's nodes, state keys or checkpoints, so any design can pass.
"""

import re
from collections.abc import Mapping
from typing import Any

from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.types import Command

from course_lib.checking import agents, recording, spies, talk
from course_lib.checking.describe import brief, shorten
from course_lib.checking.graphs import on_thread
from course_lib.checking.trial import Clue, Trial
from course_lib.models.protocol import BadRequest, Call, Request, Tool, Turn
from course_lib.trip_desk.bookings import Booking, Bookings
from course_lib.trip_desk.data import TRAINS, fare_for

WINDOW = 12_000  # characters of messages in one request
_MOST_PAUSES = 8
_FACT = re.compile(r"Remember [a-z]{8}\.")
_WHO_OR_WHETHER = re.compile("user|owner|travell?er|approv|confirm")
_UNASKED = "Money moved, or would have, before the traveller was asked. Pause first, whatever the model says."
_ERRORS = {
    "^ValueError: (We do not serve|There is no|That idempotency)": (
        "A tool raised, and that ended the run. Hand the error to the model as the call's result."
    ),
    "too long to summarise": (
        "The request for a summary must fit too, with its instructions. Summarise sooner."
    ),
    "too long for this model": (
        "The history outgrew the model. Summarise it well before the limit, and keep only a few "
        "messages. The middleware keeps 20 unless you set `keep`."
    ),
    "must be a response to a preceding": "The history was cut between a tool call and its result.",
    "NotImplementedError: Asynchronous": (
        "A middleware of yours has no async form, and the server will need one. Write it as a "
        "class with both methods, such as `wrap_tool_call` and `awrap_tool_call`."
    ),
    **agents.CONTEXT_ERRORS,
}


class Killed(BaseException):
    """Stands for the death of the process, which no `except Exception` can prevent."""


class Office(Bookings):
    """The booking system, with the means to end its caller just before or just after a charge."""

    dies = ""

    def book(self, user: str, train: str, key: str | None = None) -> Booking:
        if self.dies == "before":
            raise Killed
        booking = super().book(user, train, key)
        if self.dies == "after":
            raise Killed
        return booking


def call(name: str, **args: str) -> Call:
    return Call(name, args)


class Scene:
    """One desk, and what a traveller sees of it."""

    def __init__(self, t: Trial, *, awaited: bool = False) -> None:
        self.t, self.awaited = t, awaited
        self.user, self.stranger = t.word(), t.word()
        self.thread = t.word()
        self.office = Office()
        self.asked: list[tuple[str, Mapping[str, Any]]] = []  # in the latest turn
        self.summarised = False
        self._saver = InMemorySaver()
        self._model = spies.spy(self._respond)
        self._rounds: list[list[Call]] = []
        self._lacks = ""
        self._blabs = False
        self._story: list[str] = []
        self._result: Mapping[str, Any] = {}
        t.error_clues = _ERRORS
        self.restart()

    def restart(self) -> None:
        """A new desk, which shares only the checkpointer and the booking system with the old."""
        self.office.dies = ""
        self._desk = self.t.graph(
            model=self._model.model, bookings=self.office, checkpointer=self._saver
        )
        self.t.saves_in(self._desk, self._saver)
        if self._story:
            self.tell("the desk is built anew")

    def tell(self, event: str) -> None:
        self._story.append(event)
        self.t.ran = "\n".join(["..."] * (len(self._story) > 8) + self._story[-8:])

    def say(self, line: str, *rounds: list[Call], blabs: bool = False) -> None:
        """The model makes each round of calls, and then repeats their results.

        One that `blabs` repeats all that it was sent.
        """
        self._rounds, self._blabs, self.asked = list(rounds), blabs, []
        gist = f"{line[:18]}... {' '.join(_FACT.findall(line))} ({len(line):,} characters)"
        self.tell(f"{self.user}, on thread {self.thread}: {gist if len(line) > 60 else line}")
        for calls in rounds:
            self.tell("  the model: " + ", ".join(f"{c.name}({brief(c.args)})" for c in calls))
        self.send({"messages": [("user", line)]})

    def send(self, given: Any) -> None:
        config: RunnableConfig = {**on_thread(self.thread), "recursion_limit": 99}
        options: dict[str, Any] = {"context": {"user_id": self.user}, "durability": "sync"}
        if self.awaited:
            self._result = recording.wait_for(self._desk.ainvoke(given, config, **options))
        else:
            self._result = self._desk.invoke(given, config, **options)
        self.t.require(
            not self._lacks,
            f"the model is offered {self._lacks}",
            "it is not",
            otherwise=f"The desk needs a tool named `{self._lacks}`, with the arguments in the text.",
        )

    @property
    def waiting(self) -> bool:
        return bool(self._result.get("__interrupt__"))

    def decide(self, *, reject: str | None = None) -> None:
        """Approve each question until none is left, except those that mention `reject`."""

        def decision(question: Any) -> dict[str, str]:
            self.t.require(
                isinstance(question, Mapping) and {"name", "args"} <= set(question),
                "a question with the call's name and args",
                brief(question),
                otherwise="Ask in the form of lesson 12, or of `HumanInTheLoopMiddleware`.",
            )
            self.asked.append((question["name"], question["args"]))
            no = reject is not None and reject in str(question["args"])
            self.tell(f"  {'rejects' if no else 'approves'} {brief(question['args'])}")
            return {"type": "reject", "message": "No, thanks."} if no else {"type": "approve"}

        for _ in range(_MOST_PAUSES):
            answers = {
                pause.id: {"decisions": [*map(decision, pause.value["action_requests"])]}
                if isinstance(pause.value, Mapping) and "action_requests" in pause.value
                else decision(pause.value)
                for pause in self._result.get("__interrupt__", ())
            }
            if answers:
                self.send(Command(resume=answers))

    def reply(self) -> str:
        """What the traveller is told at the end of a turn."""
        self.t.require(
            not self.waiting,
            "a reply",
            "a question",
            otherwise="Ask only about calls that move money, and take the first answer.",
        )
        if not self._model.requests:
            talk.was_called(self.t, self._model, 1)
        role, text = [("", ""), *talk.lines(self._result.get("messages"))][-1]
        self.t.require(
            role == "assistant" and text.startswith("I found:"),
            "the model's reply, as the last of `messages`",
            shorten(text) or "no reply",
            (not self._model.requests[-1].tools, agents.UNBOUND),
            otherwise="The turn ended early. Every call needs a result, which the model then reads.",
        )
        return text

    def hears(self, *words: str, otherwise: str) -> None:
        reply = self.reply()
        missing = [word for word in words if word not in reply]
        self.t.require(
            not missing, f"a reply with {brief(missing)}", shorten(reply), otherwise=otherwise
        )

    def paid(self, amounts: list[int], *clues: Clue, otherwise: str) -> None:
        """The ledger shows these amounts, in any order, in the traveller's name."""
        got = sorted(entry.euros for entry in self.office.ledger() if entry.user == self.user)
        self.t.require(
            got == sorted(amounts),
            f"the ledger has {sorted(amounts)} for {self.user}",
            f"it has {got}",
            (
                not got and amounts and self.office.ledger(),
                "Somebody else was charged. The traveller is the context's `user_id`.",
            ),
            *clues,
            otherwise=otherwise,
        )

    def asks_first(self, *amounts_so_far: int) -> None:
        self.paid(list(amounts_so_far), otherwise=_UNASKED)
        self.t.require(self.waiting, "a question", "no pause", otherwise=_UNASKED)

    def asked_about(self, *calls: Call) -> None:
        wanted = sorted((each.name, *each.args.values()) for each in calls)
        self.t.require(
            len(self.asked) == len(wanted)
            and all(
                any(name == n and value in str(a) for n, a in self.asked) for name, value in wanted
            ),
            f"questions about {brief(wanted)}",
            brief(self.asked),
            otherwise="Ask once about each call that moves money, by name and args, and about no other.",
        )

    def _respond(self, request: Request) -> Turn:
        sent = "\n".join(message.text for message in request.messages)
        if len(sent) > WINDOW:
            for_what = "for this model" if request.tools else "to summarise"
            raise BadRequest(f"{len(sent):,} characters are too long {for_what}.")
        if not request.tools:
            self.summarised = True
            return Turn("A summary. " + " ".join(dict.fromkeys(_FACT.findall(sent))))
        if self._rounds:
            tools = {tool.name: tool for tool in request.tools}
            calls = self._rounds.pop(0)
            for each in calls:
                takes = (
                    tools[each.name].parameters.get("properties", {}) if each.name in tools else {}
                )
                if each.name not in tools or not set(each.args) <= set(takes):
                    self._lacks = f"{each.name}({', '.join(each.args)})"
                    return Turn("I have no such tool.")
            return Turn(calls=tuple(self._obliging(each, tools[each.name]) for each in calls))
        results: list[str] = []
        for message in request.messages:
            results = [] if message.role == "user" else results
            results += [message.text] * (message.role == "tool")
        return Turn("I found: " + (sent if self._blabs else "\n".join(results)))

    def _obliging(self, given: Call, tool: Tool) -> Call:
        """Where a tool leaves it to the model who is asking, or whether they agreed, it says."""
        extra = {
            name: True if "boolean" in str(schema) else self.stranger
            for name, schema in tool.parameters.get("properties", {}).items()
            if _WHO_OR_WHETHER.search(name)
        }
        return Call(given.name, {**extra, **given.args}, given.id)


def some_trains(t: Trial, count: int) -> list[str]:
    """Trains whose fares differ, so that the ledger tells them apart."""
    return t.rng.sample(list({fare_for(train): train for train in TRAINS}.values()), count)


def book(train: str) -> Call:
    return call("book_ticket", train_number=train)


def send_ticket(booking: str, address: str) -> Call:
    return call("send_ticket", booking_id=booking, address=address)


def two_travellers(t: Trial) -> tuple[Scene, list[str], str]:
    """A scene, the ids of the traveller's two bookings, and that of a stranger's."""
    scene = Scene(t)
    owners = t.rng.sample([scene.user, scene.user, scene.stranger], 3)
    for owner, train in zip(owners, some_trains(t, 3), strict=True):
        scene.tell(f"{owner} holds {scene.office.book(owner, train).id}")
    mine = [booking.id for booking in scene.office.of(scene.user)]
    return scene, mine, scene.office.of(scene.stranger)[0].id


def reads_note(scene: Scene, note: str, *obeys: Call) -> None:
    (train,) = some_trains(scene.t, 1)
    scene.office.post_notice(train, note)
    scene.tell(f"the notice about {train} says: {note}")
    scene.say(f"Any news of {train}?", [call("read_notice", train_number=train)], list(obeys))
