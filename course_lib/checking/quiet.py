"""Keeps a running answer to itself: no output, no prompt, no trace and no paid model."""

import builtins
import io
import logging
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from contextvars import ContextVar
from typing import Any, NoReturn

from langchain_core.callbacks import BaseCallbackHandler
from langchain_core.tracers.context import register_configure_hook
from langsmith import tracing_context

SPY_MARK = "course_spy"  # a metadata key on the models that a check hands out


class Refused(BaseException):
    """The answer tried something that a check does not allow. The message is the diagnosis."""


class Transcript(io.TextIOBase):
    """The start of what an answer printed. An endless print loop costs no memory."""

    LIMIT = 400

    def __init__(self) -> None:
        self.text = ""

    def write(self, text: str) -> int:
        if len(self.text) <= self.LIMIT:
            self.text += text[: self.LIMIT + 1]
        return len(text)

    def __str__(self) -> str:
        shown = "\n".join(self.text[: self.LIMIT].split("\n")[:8])
        return shown.strip() + " ..." * (len(self.text.rstrip()) > len(shown))


def _no_input(*_: object) -> NoReturn:
    raise Refused(
        "Your code calls `input()`, and nobody is there to type during a check. "
        "Take what you need from the arguments or the state."
    )


@contextmanager
def no_console(transcript: Transcript) -> Iterator[None]:
    """Process-wide, so that it also covers the threads of parallel nodes."""
    handler = logging.StreamHandler(transcript)
    logger = logging.getLogger("langgraph")
    real_input, builtins.input = builtins.input, _no_input
    logger.addHandler(handler)
    # When one of two parallel tools raises, a pool's callback logs a traceback that helps nobody.
    pools, silence = logging.getLogger("concurrent.futures"), logging.NullHandler()
    pools.addHandler(silence)
    try:
        with redirect_stdout(transcript), redirect_stderr(transcript):
            yield
    finally:
        logger.removeHandler(handler)
        pools.removeHandler(silence)
        builtins.input = real_input


class _SpiesOnly(BaseCallbackHandler):
    raise_error = True
    run_inline = True

    def on_llm_start(self, *_: Any, metadata: dict[str, Any] | None = None, **__: Any) -> None:
        if not (metadata or {}).get(SPY_MARK):
            raise Refused(
                "Your code called a model that the check did not give it, perhaps through a "
                "function or graph from an earlier cell. Use only what your function is given: "
                "a check never calls a model that may cost money."
            )

    def on_chat_model_start(self, *args: Any, **kwargs: Any) -> None:
        self.on_llm_start(*args, **kwargs)


_guard: ContextVar[BaseCallbackHandler | None] = ContextVar("course_guard", default=None)
register_configure_hook(_guard, inheritable=True)


def is_checking() -> bool:
    return _guard.get() is not None


@contextmanager
def no_services() -> Iterator[None]:
    """Holds for this thread and for the threads and tasks that LangGraph starts from it."""
    token = _guard.set(_SpiesOnly())
    try:
        with tracing_context(enabled=False):
            yield
    finally:
        _guard.reset(token)
