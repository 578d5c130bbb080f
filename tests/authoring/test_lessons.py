"""What must hold of every lesson, beyond running."""

import json
import re

import nbformat
import pytest

from course_lib import catalog
from course_lib.authoring import derive

pytestmark = pytest.mark.parametrize("lesson", catalog.lessons(), ids=lambda lesson: lesson.name)


def solution_text(lesson):
    return (catalog.DATA / "solutions" / lesson.path.name).read_text("utf-8")


def test_the_learners_notebook_is_what_a_build_would_write(lesson):
    solution = nbformat.reads(solution_text(lesson), 4)
    derive.tidy(solution)
    assert derive.learner_notebook(lesson.name, solution) == nbformat.read(lesson.path, 4)
    assert len(list((catalog.DATA / "solutions").glob("*.ipynb"))) == len(catalog.lessons())


def test_links_lead_to_lessons_and_the_last_to_the_next(lesson):
    names = [other.name for other in catalog.lessons()]
    links = re.findall(r"\]\((\w+)\.ipynb\)", solution_text(lesson))
    assert set(links) <= set(names)
    assert lesson.name == names[-1] or links[-1] == names[names.index(lesson.name) + 1]


def test_every_stored_check_is_a_pass(lesson):
    for entry in lesson.exercises:
        assert f'"{entry.id}: {entry.points} of {entry.points} point' in solution_text(lesson)


def test_it_has_enough_exercises(lesson):
    assert len(lesson.exercises) >= (1 if lesson.name.startswith("00") else 4)


def test_no_output_holds_a_path(lesson):
    for cell in json.loads(solution_text(lesson))["cells"]:
        for output in cell.get("outputs", ()):
            output.get("data", {}).pop("image/png", None)
            assert not re.search(r"/(tmp|home|root|Users)/|site-packages", json.dumps(output))


def test_the_time_to_allow_covers_the_exercises_and_the_reading(lesson):
    text = " ".join(
        c.source for c in nbformat.read(lesson.path, 4).cells if c.cell_type == "markdown"
    )
    text = text.replace("half hour", "30 minutes").replace("an hour", "60 minutes")
    sittings, minutes = re.search(r"(two sittings of)?(?: about)? (\d+) minutes", text).groups()
    exercises = sum(map(int, re.findall(r"\*\w+, (\d+) minutes", text)))
    assert int(minutes) * (2 if sittings else 1) >= exercises + len(text.split()) / 150
