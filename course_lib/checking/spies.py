"""A model that a check hands to an answer, to see what the answer sends it."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from typing import Any

from langchain_openai import ChatOpenAI
from pydantic import Field

from course_lib.checking.quiet import SPY_MARK
from course_lib.models.client import connect
from course_lib.models.protocol import BadRequest, Request, Responder, Turn, parse
from course_lib.models.scripted import Script
from course_lib.models.wire import completion

_NAME = "scripted-model"
_CLIENTS = ("client", "async_client", "root_client", "root_async_client")


@dataclass(frozen=True)
class Spy:
    model: ChatOpenAI
    requests: list[Request]
    turns: list[Turn]

    @property
    def tokens(self) -> list[int]:
        """What each call reported as its total."""
        replies = map(completion, self.requests, self.turns)
        return [reply["usage"]["total_tokens"] for reply in replies]

    def saw(self, call: int = -1) -> list[tuple[str, str]]:
        """The role and text of each message in one call, or nothing if there was no such call."""
        if not -len(self.requests) <= call < len(self.requests):
            return []
        return [(message.role, message.text) for message in self.requests[call].messages]


class _Direct(ChatOpenAI):
    """Skips the HTTP client on a plain call that succeeds. That was a third of a check's time."""

    respond: Any = Field(exclude=True)

    def _answer(self, messages: Any, stop: Any, options: dict[str, Any]) -> Any:
        payload = self._get_request_payload(messages, stop=stop, **options)
        if "response_format" not in payload:
            with suppress(BadRequest):  # The client then raises it, in its own form.
                request = parse(payload)
                return self._create_chat_result(completion(request, self.respond(request)))
        return None

    def _generate(
        self, messages: Any, stop: Any = None, run_manager: Any = None, **options: Any
    ) -> Any:
        direct = self._answer(messages, stop, options)
        return direct or super()._generate(messages, stop, run_manager, **options)

    async def _agenerate(
        self, messages: Any, stop: Any = None, run_manager: Any = None, **options: Any
    ) -> Any:
        direct = self._answer(messages, stop, options)
        return direct or await super()._agenerate(messages, stop, run_manager, **options)


class _Later:
    """One of a model's HTTP clients. Few checks need them, so they are made on first use."""

    def __init__(self, model: Callable[[], ChatOpenAI], client: str) -> None:
        self._find = lambda: getattr(model(), client)

    def __getattr__(self, name: str) -> Any:
        return getattr(object.__getattribute__(self, "_find")(), name)


@cache
def _pattern() -> ChatOpenAI:
    """Each spy is a copy of this one, since making a model costs as much as running a graph."""
    model = connect(Script([]), _NAME, _Direct, respond=None, metadata={SPY_MARK: True})
    assert model._serialized  # It is computed once, here, and copied with the rest.
    return model


def spy(turns: Iterable[Any] | Responder) -> Spy:
    """A model that plays `turns`, or asks a function for each one.

    Once a script is over the model says "(no more turns)", so that the criterion, and not an
    error of ours, tells the learner that it was called too often.
    """
    respond = turns if callable(turns) else Script(turns, then=Turn("(no more turns)"))
    requests: list[Request] = []
    played: list[Turn] = []

    def record(request: Request) -> Turn:
        turn = respond(request)
        requests.append(request)
        played.append(turn)
        return turn

    wired = cache(lambda: connect(record, _NAME))
    options = {name: value.copy() for name, value in _pattern() if isinstance(value, dict)}
    clients = {client: _Later(wired, client) for client in _CLIENTS}
    model = _pattern().model_copy(update={**options, **clients, "respond": record})
    return Spy(model, requests, played)
