"""Starts a process for one submission, confined or not, and gives its messages."""

import atexit
import os
import queue
import shutil
import socket
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO

import psutil

from course_lib import location, settings
from course_lib.errors import CourseError
from course_lib.models import NO_TRACING
from course_lib.services import postgres, processes, redis

_MOST_SAID = 5_000_000  # bytes that one run may report


class Unconfinable(CourseError):
    def __init__(self, reason: str) -> None:
        super().__init__(
            f"This machine cannot confine students' code ({reason}), so nothing was run. Grade in "
            "WSL 2, or on a Linux machine or container that allows user namespaces. Or pass "
            "--unconfined, which lets submissions do whatever you can."
        )

    def __reduce__(self) -> tuple[type[CourseError], tuple[str]]:
        return CourseError, (str(self),)


@dataclass
class Process:
    send: Callable[[bytes], object]
    lines: "queue.Queue[bytes]" = field(default_factory=queue.Queue)  # An empty one is the end.

    def listen(self, stream: IO[bytes]) -> None:
        def read() -> None:
            left = _MOST_SAID
            with suppress(OSError, ValueError), stream:
                while left > 0 and (line := stream.readline(left)):
                    left -= len(line)
                    self.lines.put(line)
            self.lines.put(b"")

        threading.Thread(target=read, daemon=True).start()


def _start(module: str, *arguments: str, home: str, **options: object) -> "subprocess.Popen[bytes]":
    """Python, with none of the instructor's environment, and so none of their keys."""
    kept = {
        name: os.environ[name] for name in ("SYSTEMROOT", "LD_LIBRARY_PATH") if name in os.environ
    }
    servers = [str(folder) for folder in (postgres.programs(), redis.programs()) if folder]
    environment = {
        **kept,
        **NO_TRACING,
        **dict.fromkeys(("HOME", "USERPROFILE", "TMPDIR", "TEMP", "IPYTHONDIR"), home),
        "PATH": os.pathsep.join([str(Path(sys.executable).parent), os.defpath, *servers]),
        "PYTHONPATH": os.pathsep.join(
            dict.fromkeys([str(Path(__file__).parents[2]), *_libraries()])
        ),
        "PYTHONHASHSEED": "0",  # A set then has the same order in every run.
        "PYTHONUTF8": "1",
        "MPLBACKEND": "agg",
        "MALLOC_ARENA_MAX": "2",
        "OPENBLAS_NUM_THREADS": "1",
        settings.IGNORE: "1",
        location.VARIABLE: "",
    }
    command = [sys.executable, "-m", f"course_lib.grading.{module}", *arguments]
    return subprocess.Popen(command, env=environment, cwd=home, start_new_session=True, **options)  # type: ignore[call-overload,no-any-return]


def _libraries() -> list[str]:
    """Packages installed with `pip --user` are found through a HOME that we replace."""
    return [path for path in sys.path if path.endswith("-packages")]


class _Zygote:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._process: subprocess.Popen[bytes] | None = None

    def fork(self, lesson: str, channel: socket.socket) -> None:
        if sys.platform != "linux":
            raise Unconfinable("it is not Linux")
        with self._lock:
            if self._process is None or self._process.poll() is not None:
                self._control, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
                home = tempfile.mkdtemp(prefix="course-")
                atexit.register(shutil.rmtree, home, ignore_errors=True)
                with theirs:
                    self._process = _start(
                        "zygote",
                        str(theirs.fileno()),
                        home,
                        home=home,
                        pass_fds=[theirs.fileno()],
                        stdin=subprocess.DEVNULL,
                        stdout=subprocess.DEVNULL,
                    )
            socket.send_fds(self._control, [lesson.encode()], [channel.fileno()])


_zygote = _Zygote()


@contextmanager
def confined(lesson: str) -> Iterator[Process]:
    ours, theirs = socket.socketpair()
    with ours:
        with theirs:
            _zygote.fork(lesson, theirs)
        process = Process(ours.sendall)
        process.listen(ours.makefile("rb"))
        try:
            yield process
        finally:
            with suppress(OSError):
                ours.shutdown(socket.SHUT_RDWR)


@contextmanager
def unconfined(lesson: str) -> Iterator[Process]:
    with tempfile.TemporaryDirectory(prefix="course-", ignore_cleanup_errors=True) as home:
        if sys.platform != "win32" and os.geteuid() == 0:
            os.chmod(home, 0o711)  # PostgreSQL then runs as nobody, in a folder inside this one.
        child = _start(
            "worker", lesson, home=home, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=-1
        )
        assert child.stdin and child.stdout
        stdin = child.stdin

        def send(data: bytes) -> None:
            with stdin:
                stdin.write(data)

        process = Process(send)
        process.listen(child.stdout)
        try:
            yield process
        finally:
            _end(child)


def _end(child: "subprocess.Popen[bytes]") -> None:
    """Kill it and all that it started, once its servers have had the chance to stop properly.

    A PostgreSQL that is killed leaves a segment of shared memory, of which macOS allows only 32.
    """
    family: list[psutil.Process] = []
    servers: list[psutil.Process] = []
    with suppress(psutil.Error):
        family = psutil.Process(child.pid).children(recursive=True)
    for member in family:
        with suppress(psutil.Error):
            servers += member.children() if str(processes.KEEPER) in member.cmdline() else []
    child.kill()
    child.wait()
    psutil.wait_procs(servers, timeout=4)
    for member in family:
        with suppress(psutil.Error):
            member.kill()
