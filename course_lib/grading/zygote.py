"""A process that imports the libraries once, and forks a confined copy for each submission.

It is handed only sockets, never a notebook or a result, so no copy inherits another's data.
"""

import gc
import json
import os
import select
import signal
import socket
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

from course_lib.grading import confine, warm_up, worker

_GARBAGE = 20_000  # objects made between collections; at Python's 700 they cost a twentieth


def main() -> None:
    control = socket.socket(fileno=int(sys.argv[1]))
    stage = Path(sys.argv[2])
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    gc.disable()
    confine.visible()
    prepared: set[str] = set()
    while True:
        lesson, descriptors, _, _ = socket.recv_fds(control, 200, 1)
        if not descriptors:
            os._exit(0)
        if lesson.decode() not in prepared:
            prepared.add(lesson.decode())
            worker.prepare(lesson.decode())
            warm_up.warm_up(lesson.decode())
            gc.freeze()  # A collection would touch, and so copy, every shared page.
        with socket.socket(fileno=descriptors[0]) as channel:
            _spawn(channel, control, stage)


def _spawn(channel: socket.socket, control: socket.socket, stage: Path) -> None:
    ours, theirs = socket.socketpair()
    if not (pid := os.fork()):
        control.close()
        ours.close()
        _keep(channel, theirs, stage)
    theirs.close()
    with ours:
        if ours.recv(1):
            try:
                confine.map_users(pid)
                ours.send(b"!")
            except OSError as error:
                _tell(channel, unconfinable=str(error))


def _keep(channel: socket.socket, zygote: socket.socket, stage: Path) -> NoReturn:
    """Make the namespaces, start the submission in them, and end it when the supervisor hangs up."""
    try:
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)
        confine.unshare()
        zygote.send(b"!")
        if not zygote.recv(1):
            os._exit(1)
        zygote.close()
        if not (pid := os.fork()):
            confine.enter(stage)
            os.environ.update(dict.fromkeys(("HOME", "TMPDIR"), "/scratch"))
            tempfile.tempdir = None
            gc.set_threshold(_GARBAGE)
            gc.enable()
            worker.serve(channel.makefile("rb"), channel.makefile("wb"))
            os._exit(0)
        events = select.poll()
        events.register(os.pidfd_open(pid), select.POLLIN)
        events.register(channel, select.POLLRDHUP)
        events.poll()
        os.kill(pid, signal.SIGKILL)  # It is the namespace's first process, so all the rest go too.
        _tell(channel, exit=os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]))
    except (OSError, KeyError) as error:
        _tell(channel, unconfinable=str(error))
    finally:
        os._exit(1)


def _tell(channel: socket.socket, **event: object) -> None:
    with suppress(OSError):
        channel.sendall(b"\n" + json.dumps(event).encode() + b"\n")


if __name__ == "__main__":
    main()
