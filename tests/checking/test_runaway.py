"""Answers that never end. Each is stopped and named, and leaves nothing spinning."""

import asyncio
import contextlib
import operator
import threading
import time
from typing import Annotated, TypedDict

import pytest
from langgraph.graph import START, StateGraph

from course_lib import catalog, check, exercises
from tests.support import counter, script

laps = 0


def allow(monkeypatch, seconds):
    exercise = exercises.load(catalog.find_exercise("build_counter"))
    monkeypatch.setitem(vars(exercise), "seconds", seconds)


def spin(state):
    global laps
    while True:
        laps += 1


def spin_and_print(state):
    global laps
    while True:
        laps += 1
        print("again")


def swallow_everything(state):
    global laps
    while True:
        with contextlib.suppress(BaseException):
            laps += 1
            time.sleep(0.01)


async def spin_async(state):
    spin(state)


async def yield_for_ever(state):
    global laps
    while True:
        laps += 1
        await asyncio.sleep(0)


async def sleep_async(state):
    await asyncio.sleep(3600)


async def nothing_async(state):
    return None


def start_own_thread(state):
    thread = threading.Thread(target=spin, args=(state,))
    thread.start()
    thread.join()


def side_by_side(*nodes):
    def build_counter():
        builder = StateGraph(TypedDict("State", {"count": int}))
        for number, node in enumerate(nodes):
            builder.add_node(str(number), node).add_edge(START, str(number))
        return builder.compile()

    return build_counter


def in_the_builder():
    def build_counter():
        spin(None)

    return build_counter


ENDLESS = {
    "in the builder": in_the_builder(),
    "in a node": counter(spin),
    "printing": counter(spin_and_print),
    "swallowing every exception": counter(swallow_everything),
    "in parallel nodes": side_by_side(spin, spin, lambda state: None),
    "beside a node that raises": side_by_side(spin, lambda state: 1 / 0),
    "in an async node": counter(spin_async),
    "in an async node that yields": counter(yield_for_ever),
    "in an async sleep": counter(sleep_async),
    "in a sync node beside an async one": side_by_side(spin, nothing_async),
    "in a thread of its own": counter(start_own_thread),
    "in a long sleep": counter(lambda state: time.sleep(3600)),
}


@pytest.mark.filterwarnings("ignore:(?s).*_Stop:pytest.PytestUnhandledThreadExceptionWarning")
@pytest.mark.parametrize("answer", ENDLESS.values(), ids=ENDLESS)
def test_an_endless_answer_is_stopped(answer, monkeypatch, capsys):
    allow(monkeypatch, 0.5)
    result = check(answer)
    assert result.points == 0
    assert "did not finish" in str(result) and "after 0.5 seconds" in str(result)
    assert len(str(result)) < 2000
    time.sleep(0.1)
    before = laps
    time.sleep(0.1)
    assert laps == before
    assert capsys.readouterr().out == ""
    monkeypatch.undo()
    assert check(counter()).passed


def test_a_script_hears_within_ten_seconds_and_can_exit():
    """With the real limit, and the slowest kind to stop: parallel nodes that wait for ever."""
    done = script("""
        import threading, time
        from langgraph.graph import START, StateGraph
        from course_lib import check

        def build_counter():
            builder = StateGraph(dict)
            for name in "ab":
                builder.add_node(name, lambda state: threading.Event().wait()).add_edge(START, name)
            return builder.compile()

        start = time.monotonic()
        result = check(build_counter)
        print(time.monotonic() - start < 10, result)
    """)
    assert done.stdout.startswith("True build_counter: 0 of 3 points")
    assert "did not finish" in done.stdout


def test_a_loop_in_the_graph_is_named():
    def build_counter():
        builder = StateGraph(dict).add_node("add_one", lambda state: state)
        return builder.add_edge(START, "add_one").add_edge("add_one", "add_one").compile()

    assert "never reaches `END`" in str(check(build_counter))


def test_a_state_that_doubles_on_each_lap_is_stopped_before_memory_runs_out():
    class State(TypedDict):
        log: Annotated[list, operator.add]

    def build_counter():
        builder = StateGraph(State).add_node("a", lambda state: {"log": state["log"] + [1]})
        return builder.add_edge(START, "a").add_edge("a", "a").compile()

    assert "`log` grows without bound" in str(check(build_counter))


def test_a_thread_from_before_the_check_is_left_alone(monkeypatch):
    stop = threading.Event()

    def wait():
        while not stop.wait(0.01):
            pass

    bystander = threading.Thread(target=wait)
    bystander.start()
    allow(monkeypatch, 0.2)
    check(counter(spin))
    assert bystander.is_alive()
    stop.set()


def test_watching_a_thread_survives_a_collection_in_mid_walk():
    code = """
        import gc, sys, threading, time
        from course_lib.checking import watchdog

        class Slow:
            def __init__(self): self.cycle = self
            def __del__(self):
                if threading.current_thread() is threading.main_thread(): time.sleep(0.0005)

        def dive(depth): return dive(depth - 1) if depth else time.sleep(0)
        def work():
            while True: dive(600)

        sys.setswitchinterval(1e-5); gc.set_threshold(20)
        thread = threading.Thread(target=work, daemon=True); thread.start()
        for _ in range(1000): Slow(); watchdog._stack(thread)
        print("alive")
    """
    assert script(code).stdout == "alive\n"
