"""Without a server, what needs it is skipped with the reason, and fails in CI."""

import shutil

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook

from course_lib import catalog
from tests.support import python

NO_POSTGRES = """
from course_lib.services import postgres
postgres.programs = lambda: None
"""
ANSWER = """
from course_lib import catalog
from tests.needs import require_exercise

def test_answer():
    require_exercise(catalog.find_exercise("take_turn"))
"""


@pytest.mark.parametrize(("ci", "word"), [("", "2 skipped"), ("true", "2 failed")])
def test_a_lesson_and_its_answers_need_their_server(ci, word, tmp_path):
    (tmp_path / "no_postgres.py").write_text(NO_POSTGRES)
    shutil.copy(catalog.DATA / "conftest.py", tmp_path)
    cell = new_code_cell("import no_postgres; no_postgres.postgres.throwaway()", execution_count=1)
    nbformat.write(new_notebook(cells=[cell]), tmp_path / "24_postgres_and_redis.ipynb")
    (tmp_path / "test_answer.py").write_text(ANSWER)
    done = python(
        *("-m", "pytest", "-q", "-rs", "-p", "no_postgres", "--nbval"),
        cwd=tmp_path,
        check=False,
        CI=ci,
    )
    assert done.stdout.splitlines()[-1].startswith(f"{word} in"), done.stdout
    assert "needs PostgreSQL" in done.stdout
