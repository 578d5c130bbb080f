"""Lesson 21's own stdio server, in a real kernel, leaves no process behind."""

import json
import subprocess
import sys
import time
from contextlib import suppress

import psutil
import pytest
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import KernelManager

from course_lib import catalog

CELLS = json.loads((catalog.DATA / "solutions" / "21_mcp.ipynb").read_bytes())["cells"]
CODE = ["".join(cell["source"]) for cell in CELLS if cell["cell_type"] == "code"]
STATION, DEMO = (next(c for c in CODE if start in c) for start in ("STATION =", "def station_in"))
# The lesson's first server, left in mid-conversation.
HOLD = """
held = await MCPAdapter(station_in(os.getcwd())).__aenter__()
await held.list_tools()
"""


def alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@pytest.fixture
def kernel(tmp_path):
    manager = KernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    manager.start_kernel(cwd=str(tmp_path))
    client = manager.client()
    client.start_channels()

    def run(code):
        reply = client.execute_interactive(code, timeout=120, output_hook=lambda _: None)
        assert reply["content"]["status"] == "ok", reply["content"]

    try:
        client.wait_for_ready(120)
        yield psutil.Process(manager.provisioner.pid), run
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)


def test_the_server_ends_with_its_block_and_with_a_killed_kernel(kernel, tmp_path):
    process, run = kernel
    run("\n".join([*CODE[:2], STATION]))
    before = set(process.children(recursive=True))  # On Windows, the kernel behind its launcher.
    run(DEMO)
    assert set(process.children(recursive=True)) == before

    run(HOLD)
    servers = set(process.children(recursive=True)) - before
    try:
        assert servers and all("station.py" in server.cmdline()[-1] for server in servers)
        # A banner would be here, and it is the banner that looks for a newer version.
        assert "FastMCP" not in (tmp_path / "station.log").read_text("utf-8", "replace")
        for each in (*before, process):
            each.kill()  # not its group, so the server gets no signal
        deadline = time.monotonic() + 20
        while any(map(alive, servers)) and time.monotonic() < deadline:
            time.sleep(0.05)
        assert not any(map(alive, servers))
    finally:
        for server in servers:
            with suppress(psutil.NoSuchProcess):
                server.kill()


WITHOUT_THE_EXTRA = """
import json, sys
from course_lib import catalog
from course_lib.grading import worker
from course_lib.services import extras

sys.modules["fastmcp"] = None
extras.requires = lambda _: ['not-installed; extra == "mcp"']
sys.modules["psutil"] = None  # as if the set-up cell itself imported an extra
worker.prepare("21_mcp")
del sys.modules["psutil"]
[lesson] = [each for each in catalog.lessons() if each.name == "21_mcp"]
job = {
    "lesson": lesson.name,
    "exercises": [entry.id for entry in lesson.exercises],
    "cells": json.load(sys.stdin),
    "leave_out": [],
    "skip_demos": True,
    "seed": 0,
}
worker._run(job, lambda **event: "judged" in event and print(json.dumps(event["result"])))
"""


def test_without_the_extra_grading_says_how_to_add_it():
    command = [sys.executable, "-c", WITHOUT_THE_EXTRA]
    results = subprocess.check_output(command, input=json.dumps(CODE), text=True).splitlines()
    assert len(results) == 4
    assert all("needs the course's `mcp` packages" in result for result in results)
