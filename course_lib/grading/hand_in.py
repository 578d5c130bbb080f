"""`course submit`: packs the learner's saved notebooks, and shows what those files earn."""

import tempfile
import zipfile
from contextlib import closing
from itertools import groupby
from pathlib import Path

from course_lib import catalog
from course_lib.errors import CourseError
from course_lib.grading.book import Book
from course_lib.grading.export import number
from course_lib.grading.grade import Options, grade
from course_lib.workspace import scores

NAME = "hand-in.zip"


def hand_in(workspace: Path, wanted: list[str]) -> str:
    names = [lesson.name for lesson in catalog.lessons()]
    chosen = tuple(catalog.match_lesson(name, names) for name in wanted)
    edited = [
        path
        for path in sorted(workspace.glob("*.ipynb"))
        if path.name.startswith(chosen or tuple(names)) and not catalog.edition(path)[1]
    ]
    if not edited:
        raise CourseError(
            "No lesson has any saved work. In JupyterLab, choose File > Save All first."
        )
    with zipfile.ZipFile(workspace / NAME, "w", zipfile.ZIP_DEFLATED) as archive:
        for path in edited:
            archive.write(path, path.name)
    passed = {
        e.id for s in scores.standings(workspace) for e in s.lesson.exercises if e.id not in s.left
    }
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as out:
        # It is the learner's own code, on their own machine, with the inputs that `check` uses.
        grade(workspace / NAME, Path(out), Options(chosen, seed=0, confined=False, student="you"))
        with closing(Book(Path(out))) as book:
            (record,) = book.records()
    lines = [record.problems] * bool(record.problems) + record.left_out
    for lesson, group in groupby(record.grades, lambda each: each.entry.lesson):
        grades = list(group)
        earned, out_of = sum(g.points or 0 for g in grades), sum(g.entry.points for g in grades)
        lines.append(f"{lesson}: {number(earned)} of {out_of} points")
        for each in (each for each in grades if each.status != "passed"):
            lost = " It once passed, but not as saved: save it, and hand in again." * (
                each.entry.id in passed and each.points is not None
            )
            lines.append(f"  {each.entry.id}: {each.status}.{lost} {each.outcome.message}".rstrip())
    earned = sum(each.points or 0 for each in record.grades)
    total = f"{number(earned)} of {sum(each.entry.points for each in record.grades)} points"
    return "\n".join([*lines, f"The saved files earn {total}. Hand in {workspace / NAME}"])
