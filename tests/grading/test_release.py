import json
import os
import re
import shlex
import subprocess
import sys
import zipfile

import pytest

from course_lib import catalog, check
from course_lib.authoring.release import release
from course_lib.errors import CourseError
from course_lib.grading.gradescope import bundle
from course_lib.grading.hand_in import hand_in
from tests.exercises.cases import task
from tests.grading.classes import notebook, worked
from tests.grading.test_running import RIGHT, WRONG
from tests.needs import require_lesson
from tests.support import counter, python, script


def squeezed(text):
    return re.sub(r"""\\n|[\s"'\\,]""", "", text)


def leaks(folder):
    """The exercises whose answer, or whose explanation, is anywhere in the folder."""
    files = [path for path in folder.rglob("*") if path.is_file() and path.suffix != ".ttc"]
    everything = squeezed("".join(path.read_text("utf-8") for path in files))
    found = set()
    for entry in (entry for lesson in catalog.lessons() for entry in lesson.exercises):
        given = set(entry.starter.splitlines())
        own = [line for line in task(entry).answer.splitlines() if line not in given]
        secrets = [task(entry).answer, task(entry).why] + ["".join(own)] * (len(own) > 4)
        found |= {entry.id for secret in secrets if squeezed(secret) in everything}
    return found


def test_a_release_holds_no_answer(tmp_path):
    release(tmp_path / "all", [])
    assert sorted(path.name for path in (tmp_path / "all").iterdir()) == [
        "README.md",
        "course_lib",
        "notebooks",
        "pyproject.toml",
        "run.py",
    ]
    assert leaks(tmp_path / "all") == set()
    planted = (catalog.DATA / "solutions" / "00_welcome.ipynb").read_bytes()
    (tmp_path / "all" / "planted").write_bytes(planted)
    assert leaks(tmp_path / "all") == {"group_fare"}


def test_in_a_release_of_one_lesson_checks_and_hints_work(tmp_path):
    release(tmp_path / "one", ["0"])
    code = f"""
        from course_lib import catalog, check, hint, solution
        exec({WRONG!r})
        print(len(catalog.lessons()), check(group_fare).points, hint(group_fare).hints)
        solution(group_fare)
    """
    done = script(code, cwd=tmp_path / "one", check=False)
    assert done.stdout.startswith("1 1 ('How many") and "withheld" in done.stderr
    with pytest.raises(CourseError, match="not an empty folder"):
        release(tmp_path / "one", [])


def test_handing_in_shows_what_the_saved_files_earn(workspace):
    with pytest.raises(CourseError, match="Save All"):
        hand_in(workspace, [])
    assert check(counter()).passed  # in the kernel only
    unsaved = {"build_counter": catalog.find_exercise("build_counter").starter}
    (workspace / "01_counter_graph.ipynb").write_bytes(notebook(*worked("01", unsaved)))
    text = python("-m", "course_lib", "submit").stdout
    assert (
        "01_counter_graph: 11 of 14 points\n  build_counter: not attempted. It once passed" in text
    )
    assert zipfile.ZipFile(workspace / "hand-in.zip").namelist() == ["01_counter_graph.ipynb"]


def test_handing_in_can_start_postgresql_even_as_root(workspace):
    require_lesson("24_postgres_and_redis")
    (workspace / "24_postgres_and_redis.ipynb").write_bytes(notebook(*worked("24")))
    assert "The saved files earn 14 of 14 points." in hand_in(workspace, [])


def test_the_gradescope_bundle_runs(tmp_path):
    bundle(tmp_path / "bundle.zip", ["0", "2"])
    with zipfile.ZipFile(tmp_path / "bundle.zip") as archive:
        assert archive.getinfo("run_autograder").external_attr >> 16 & 0o111
        archive.extractall(tmp_path / "source")
    assert leaks(tmp_path / "source") == set()
    subprocess.run(["bash", "-n", tmp_path / "source/setup.sh"], check=True)
    # In place of setup.sh, which needs the network: this interpreter, on the bundle's own code.
    interpreter = tmp_path / "source/course/.venv/bin/python"
    interpreter.parent.mkdir(parents=True)
    interpreter.write_text(f'#!/bin/sh\nexec {shlex.quote(sys.executable)} "$@"\n')
    interpreter.chmod(0o755)
    (tmp_path / "source/run_autograder").rename(tmp_path / "run_autograder")
    (tmp_path / "submission").mkdir()
    (tmp_path / "submission/homework.ipynb").write_bytes(notebook(RIGHT))
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "source/course")}
    subprocess.run(["bash", tmp_path / "run_autograder"], check=True, env=environment)
    tests = json.loads((tmp_path / "results/results.json").read_text())["tests"]
    assert [(test["score"], test["status"]) for test in tests] == [
        (3, "passed"),
        *[(0, "failed")] * 5,
    ]
