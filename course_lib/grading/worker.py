"""Runs one submission in this process, and reports each thing before it tries it.

So when the process hangs or dies, the supervisor knows what to leave out the next time.
"""

import ast
import asyncio
import dataclasses
import inspect
import json
import os
import re
import sys
import warnings
from collections.abc import Callable
from contextlib import suppress
from typing import Any, BinaryIO
from unittest.mock import MagicMock

from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

import course_lib
import course_lib.models.client  # It is slow to load, and a statement has only so long.
from course_lib import exercises
from course_lib.checking.describe import shorten
from course_lib.checking.runner import judge
from course_lib.grading import plan
from course_lib.grading.job import entries

_VIEWS = ("check", "hint", "solution", "progress", "show", "step", "chat")


def prepare(lesson: str) -> None:
    """Set up the shell, and import what the lesson does. Nothing here reads an answer."""
    shell: Any = InteractiveShell.instance(config=Config(HistoryManager={"enabled": False}))
    for installer in ("pip", "conda", "mamba", "uv"):
        shell.register_magic_function(lambda line: None, magic_name=installer)
    system = shell.system
    shell.system = lambda line: None if re.search(r"\b(pip3?|conda) ", line) else system(line)
    for view in _VIEWS:
        setattr(course_lib, view, _does_nothing)
    # A lesson that needs an extra imports it in its second cell.
    for node in ast.parse("\n".join(plan.issued(lesson)[:2])).body:
        if isinstance(node, ast.Import | ast.ImportFrom):
            # An extra may be missing, and its checks will say so, or may warn that it is in beta.
            with suppress(ImportError), warnings.catch_warnings(action="ignore"):
                exec(ast.unparse(node), {})
    exercises.of_lesson(lesson)


class _Anything:
    """What a view returns while grading. Code may do as it likes with it."""

    def __getattr__(self, name: str) -> Any:
        return getattr(MagicMock(), name)


def _does_nothing(*_: Any, **__: Any) -> _Anything:
    return _Anything()


def serve(reader: BinaryIO, writer: BinaryIO) -> None:
    def report(**event: Any) -> None:
        writer.write(json.dumps(event).encode() + b"\n")
        writer.flush()

    nowhere = os.open(os.devnull, os.O_RDWR)
    for descriptor in (0, 1, 2):
        os.dup2(nowhere, descriptor)
    report(ready=True)
    _run(json.loads(reader.readline()), report)
    report(done=True)


def _run(job: dict[str, Any], report: Callable[..., None]) -> None:
    names = InteractiveShell.instance().user_ns
    wanted = {entry.id: entry for entry in entries(job["lesson"]) if entry.id in job["exercises"]}
    checks, me = exercises.of_lesson(job["lesson"]), os.getpid()
    leave_out = {tuple(place) for place in job["leave_out"]}
    failed_cell, loop = None, None
    for step in plan.plan(job["cells"], wanted, skip_demos=job["skip_demos"]):
        cell = step.place[0]
        if cell != failed_cell and step.place not in leave_out:
            line = shorten(step.statement.text.partition("\n")[0])
            report(running=step.place, demo=step.is_demo, line=line)
            try:
                if isinstance(step.statement.code, SyntaxError):
                    raise step.statement.code
                value = eval(step.statement.code, names)
                if step.statement.code.co_flags & inspect.CO_COROUTINE:
                    loop = loop or asyncio.new_event_loop()
                    loop.run_until_complete(value)
            except BaseException as error:
                # As in a notebook, the rest of the cell is lost, unless it only wanted a keyboard.
                failed_cell = None if isinstance(error, EOFError) else cell
                said = error.msg if isinstance(error, SyntaxError) else error
                report(cell=cell, raised=shorten(f"{type(error).__name__}: {said}"))
        if os.getpid() != me:  # The code forked, and only one of us may report.
            os._exit(0)
        for name in step.judge:
            report(judging=name)
            result = None
            if callable(names.get(name)):
                result = judge(
                    checks[name], names[name], starter=wanted[name].starter, seed=job["seed"]
                )
            report(judged=name, result=None if result is None else dataclasses.asdict(result))


def main() -> None:
    """One unconfined submission, over standard input and output."""
    reader, writer = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    prepare(sys.argv[1])
    with suppress(OSError):
        serve(reader, writer)
    os._exit(0)  # without waiting for threads that the submission left


if __name__ == "__main__":
    main()
