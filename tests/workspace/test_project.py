"""A desk leaves its notebook whole, and is served."""

import pytest

from course_lib.services import agent_server
from course_lib.trip_desk.bookings import Bookings
from course_lib.workspace import project
from tests.exercises.cases import cases
from tests.grading.classes import worked

BY_HAND = cases("27_capstone")["whole_desk"]["right"][0]["code"]


def desk():
    return "attempted"


def value_of(*cells):
    names = {}
    exec(project.module_for("desk", cells), names)
    return names["desk"]()


@pytest.mark.parametrize(
    "cells",
    [
        ["def desk(): return 0", "def desk(): return 3"],
        ["def desk(): return helper()", "def helper(): return N", "N = 1", "N = 3"],
        ["N = [1]", "N.append(1)\nN[0] = 0", "N += [1]\nN = N + [1]", "def desk(): return sum(N)"],
        ["import os.path\nfrom math import floor as f, nothing", "def desk(): return f(3.5)"],
        ["def d(f): return 0", "@d\ndef desk(): return 3", "def d(f): return f"],
        ["class A: n = 3", "class B(A): pass", "def desk(b: B = B()): return b.n"],
        ["n = 1 / 0", "def desk():\n    n = 3\n    return n", "desk().missing()"],
        ["%time 1\n!dir\ndef desk(): return 3", "x = await desk()", "def broken(:"],
        ["N = {}\nfor n in (1, 2):\n    N[n] = n", "def desk(): return sum(N)"],
        ["class A: n = 0\nALL = [A]", "for a in ALL:\n    a.n += 3", "def desk(): return ALL[0].n"],
        ["N = {'a': [0]}", "if N:\n    N['a'].append(3)", "def desk(): return N['a'][-1]"],
        ["N = [3]", "for n in N:\n    print(n / 0)", "def desk(): return N[0]"],
        ["from math import *", "from os.path import *", "def desk(): return floor(3.5)"],
        ["def desk(n=3): return n and 1 + other(n)", "def other(n): return desk(n - 1)"],
    ],
)
def test_the_module_has_the_latest_of_what_the_desk_uses_and_no_more(cells):
    assert value_of(*cells) == 3


def test_an_export_is_renewed_until_it_is_edited(tmp_path, monkeypatch, capsys):
    module, graph = tmp_path / "desk.py", tmp_path / "graph.py"
    graph.write_text("mine", "utf-8")
    for word in ("旧", "新"):
        monkeypatch.setattr(project, "_cells", [f"def desk():\n    return '{word}'  # why"])
        assert project.export(desk, tmp_path)
        assert f"'{word}'  # why" in module.read_text("utf-8")
    edited = module.read_text("utf-8") + "# mine\n"
    module.write_text(edited, "utf-8")
    assert project.export(desk, tmp_path) and "was kept" in capsys.readouterr().out
    assert (module.read_text("utf-8"), graph.read_text("utf-8")) == (edited, "mine")


def test_with_no_desk_nothing_is_written(tmp_path, capsys):
    def whole_desk(model, bookings, checkpointer): ...

    for answer, says in ((whole_desk, "not attempted"), (desk, "Run the set-up cell")):
        assert not project.export(answer, tmp_path / "my-desk")
        assert says in capsys.readouterr().out
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("answers", [{}, {"whole_desk": BY_HAND}], ids=["agent", "by hand"])
def test_the_exported_desk_is_served_and_asks_before_it_charges(answers, tmp_path):
    from langgraph_sdk import get_sync_client

    folder = tmp_path / "我的 desk"
    code = project.module_for("whole_desk", worked("27", answers))
    project.write(folder, f"{code}\nbuild_desk = whole_desk\n")
    try:
        client = get_sync_client(url=agent_server.serve(folder), api_key=None)
        thread, bookings = (
            client.threads.create()["thread_id"],
            Bookings(folder / "bookings.sqlite"),
        )

        def run(**given):
            return client.runs.wait(thread, "desk", context={"user_id": "mei"}, **given)

        (question,) = run(input={"messages": ["Book a ticket on T101."]})["__interrupt__"]
        assert "T101" in str(question["value"]) and not bookings.ledger()
        yes = {"type": "approve"}
        done = run(command={"resume": yes if answers else {"decisions": [yes]}})
        assert "B7001" in done["messages"][-1]["content"]
        assert bookings.ledger() == [("mei", "B7001", 40)]
    finally:
        agent_server.stop(folder)


@pytest.mark.parametrize(
    ("name", "answers", "charges"),
    [("desk_that_books", {}, 2), ("whole_desk", {"whole_desk": BY_HAND}, 1)],
    ids=["no key", "by hand"],
)
def test_the_lessons_real_crash_tells_desks_apart(name, answers, charges, tmp_path, capsys):
    cells, names = worked("27", answers), {}
    project.write(tmp_path, f"{project.module_for(name, cells)}\nbuild_desk = {name}\n")
    exec(project.module_for("pull_the_plug", cells), names)
    names["pull_the_plug"](tmp_path)
    assert "killed" in capsys.readouterr().out
    assert len(Bookings(tmp_path / "bookings.sqlite").ledger()) == charges
