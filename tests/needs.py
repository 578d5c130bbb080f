"""A test that needs what this machine lacks skips with the reason, except in CI, where it fails."""

import os
from functools import cache

import pytest

from course_lib import catalog
from course_lib.errors import Unavailable


def unavailable(reason):
    if os.environ.get("CI") == "true":
        pytest.fail(reason, pytrace=False)
    pytest.skip(reason)


@cache
def _lack(need):
    try:
        need()
    except Unavailable as lack:
        return str(lack)
    return None


def require(*needs):
    """Each is called as an exercise's `needs` are."""
    for need in needs:
        if reason := _lack(need):
            unavailable(reason)


def require_exercise(entry):
    from course_lib import exercises  # A run of notebooks needs no LangGraph outside its kernels.

    require(*exercises.load(entry).needs)


def require_lesson(name):
    """A lesson needs all that its exercises need. Any other notebook needs nothing."""
    for lesson in catalog.lessons():
        for entry in lesson.exercises if lesson.name == name else ():
            require_exercise(entry)
