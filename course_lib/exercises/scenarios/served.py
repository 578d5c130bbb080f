"""The agent server that the checks of lesson 25 talk to, and the graphs that it loads."""

import asyncio
import json
import sys
import tempfile
import time
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import contextmanager
from functools import cache
from itertools import count
from pathlib import Path
from typing import Any, TypedDict

from langchain_core.language_models import GenericFakeChatModel
from langchain_core.messages import AIMessage, AIMessageChunk
from langchain_core.outputs import ChatGenerationChunk
from langgraph.graph import MessagesState
from langgraph.runtime import Runtime
from langgraph.types import interrupt
from langgraph_sdk import get_sync_client
from langgraph_sdk.client import SyncLangGraphClient

from course_lib.checking.graphs import line
from course_lib.services import agent_server, extras

_GRAPHS = ("chat", "talk", "refunds")
_RELEASED = ("released",)
_LONGEST_HOLD = 4  # seconds. An answer that waits for a held run then gets its diagnosis.
_numbers = count(1001)


@cache
def _project() -> Path:
    folder = Path(tempfile.mkdtemp(prefix="course-agent-server-"))
    manifest = {"dependencies": ["."], "graphs": {name: f"{__name__}:{name}" for name in _GRAPHS}}
    (folder / "langgraph.json").write_text(json.dumps(manifest), "utf-8")
    return folder


def address() -> str:
    """Start the server, unless it is running."""
    extras.require("server")
    if not _project().exists():  # A server that ended took its folder with it.
        _project.cache_clear()
    return agent_server.serve(_project(), temporary=True, use_settings=False)


@cache
def _client(url: str) -> SyncLangGraphClient:
    return get_sync_client(url=url, api_key=None, timeout=10)


def client() -> Any:
    return _client(address())


def until(holds: Callable[[], object]) -> None:
    """Asking often is quicker than `runs.join`. The check's own clock ends a hopeless wait."""
    while not holds():
        time.sleep(0.03)


def new_thread(client: Any, **metadata: str) -> str:
    return str(client.threads.create(metadata=metadata)["thread_id"])


def settle(client: Any, thread: str) -> None:
    """Wait until the thread has no run left to do."""
    unfinished = {"pending", "running"}
    until(
        lambda: (
            not unfinished & {run["status"] for run in client.runs.list(thread)}
            and client.threads.get(thread)["status"] != "busy"
        )
    )


def said(client: Any, thread: str) -> list[str]:
    values = client.threads.get_state(thread)["values"] or {}
    return [message["content"] for message in values.get("messages", ())]


def thread_after(client: Any, text: str) -> str:
    thread = new_thread(client)
    client.runs.create(thread, "chat", input={"messages": [text]})
    return thread


def refund_threads(
    client: Any, office: str, waiting: list[int], *, others: bool
) -> dict[str, tuple[str, int]]:
    """Each new thread's kind, and its amount. Only those that are "waiting" may be touched."""
    cases = {new_thread(client, office=office): ("waiting", amount) for amount in waiting}
    if others:
        cases[new_thread(client, office=f"{office} abroad")] = ("elsewhere", 1)
    for thread, (_, amount) in cases.items():
        client.runs.create(thread, "refunds", input={"amount": amount})
    if others:
        done = client.threads.create(metadata={"office": office}, graph_id="refunds")["thread_id"]
        client.threads.update_state(done, {"amount": 2, "status": "rejected"}, as_node="approve")
        cases[done] = ("done", 2)
    for thread in cases:
        settle(client, thread)
    return cases


def await_cancellation(client: Any, thread: str) -> None:
    """If the newest run cancels the others, they must notice before they are let go."""
    if client.runs.list(thread)[0]["multitask_strategy"] != "enqueue":
        until(lambda: all(run["status"] != "running" for run in client.runs.list(thread)[1:]))


def fresh(word: str) -> str:
    """The server outlives a check, and the same seed gives the same words again."""
    return f"{word}{next(_numbers)}"


@contextmanager
def holding(client: SyncLangGraphClient, word: str) -> Iterator[str]:
    """A message whose run does not finish until this block ends."""
    text = f"Hold {fresh(word)}"
    try:
        yield text
    finally:
        client.store.put_item(_RELEASED, text, {})


async def _hold(text: str, runtime: Runtime[None]) -> None:
    assert runtime.store
    deadline = time.monotonic() + _LONGEST_HOLD
    while text.startswith("Hold") and time.monotonic() < deadline:
        if await runtime.store.aget(_RELEASED, text):
            return
        await asyncio.sleep(0.02)


async def _reply(state: MessagesState, runtime: Runtime[None]) -> dict[str, Any]:
    text: str = state["messages"][-1].text
    if text.startswith("Fail"):
        raise ValueError(text)
    if text.startswith("Book"):
        text = str(interrupt("Which train?"))
        await _hold(text, runtime)
        return {"messages": [AIMessage(f"Booked: {text}")]}
    await _hold(text, runtime)
    return {"messages": [AIMessage(f"Noted: {text}")]}


class _Speaker(GenericFakeChatModel):
    """Like a provider, it opens with an empty chunk. It spares the server the OpenAI client."""

    def _stream(self, *args: Any, **options: Any) -> Iterator[ChatGenerationChunk]:
        yield ChatGenerationChunk(message=AIMessageChunk(content=""))
        yield from super()._stream(*args, **options)


def _says(words: Callable[[str], str]) -> Any:
    def node(state: MessagesState) -> dict[str, Any]:
        model = _Speaker(messages=iter([words(state["messages"][0].text)]))
        return {"messages": [model.invoke(state["messages"])]}

    return node


async def _finish(state: MessagesState, runtime: Runtime[None]) -> None:
    text = state["messages"][0].text
    if text.startswith("Fail"):
        raise ValueError(text)
    await _hold(text, runtime)


class _Refund(TypedDict):
    amount: int
    status: str


def _approve(state: _Refund) -> dict[str, Any]:
    approved = interrupt({"amount": state["amount"]})
    return {"status": "paid" if approved is True else "rejected"}


def _hurry(runs: Any) -> None:
    """An idle server looks at its queue twice a second, which was nearly all of a check's time."""
    take = runs.next

    async def sooner(wait: bool, **options: Any) -> AsyncIterator[Any]:
        await asyncio.sleep(0.05 if wait else 0)
        async for run in take(wait=False, **options):
            yield run

    runs.next = staticmethod(sooner)


if queue := sys.modules.get("langgraph_runtime_inmem.ops"):  # only inside the checks' own server
    _hurry(queue.Runs)

chat = line(MessagesState, reply=_reply)
refunds = line(_Refund, approve=_approve)
talk = line(
    MessagesState,
    triage=_says(lambda text: "TRIAGE"),
    model=_says(lambda text: f"You wrote: {text}"),
    finish=_finish,
)
