"""The course checks itself: every starter, solution, and other right or wrong answer."""

import pytest

from course_lib import catalog, exercises
from course_lib.checking.runner import judge
from tests.exercises.cases import cases, code_of, define, task
from tests.needs import require_exercise

ENTRIES = [entry for lesson in catalog.lessons() for entry in lesson.exercises]
each_exercise = pytest.mark.parametrize("entry", ENTRIES, ids=lambda entry: entry.id)


def each_case(kind):
    return pytest.mark.parametrize(
        ("entry", "case"),
        [
            pytest.param(entry, case, id=f"{entry.id}-{number}")
            for entry in ENTRIES
            for number, case in enumerate(cases(entry.lesson).get(entry.id, {}).get(kind, ()))
        ],
    )


def judged(entry, code, **options):
    require_exercise(entry)
    return judge(exercises.load(entry), define(entry, code), **options)


@each_exercise
def test_the_starter_is_not_attempted_and_would_earn_nothing(entry):
    assert not judged(entry, entry.starter, starter=entry.starter).attempted
    assert all(verdict.failure for verdict in judged(entry, entry.starter).verdicts)


@each_exercise
def test_the_solution_passes_on_any_seed(entry):
    for seed in range(1, 5):  # The strict run of the notebooks has seed 0.
        result = judged(entry, task(entry).answer, starter=entry.starter, seed=seed)
        assert result.passed, str(result)
        assert result.max_points == entry.points


@each_case("right")
def test_another_right_answer_passes(entry, case):
    result = judged(entry, code_of(entry, case), starter=entry.starter)
    assert result.passed, str(result)


@each_case("wrong")
def test_a_wrong_answer_gets_its_diagnosis(entry, case):
    result = judged(entry, code_of(entry, case), starter=entry.starter)
    causes = [failure.cause for _, failure in result.feedback() if failure]
    assert any(case["says"] in cause for cause in causes), str(result)


@each_case("constant")
def test_the_example_as_a_constant_fails(entry, case):
    result = judged(entry, code_of(entry, case), starter=entry.starter)
    assert result.attempted and not result.passed, str(result)


@each_exercise
def test_each_exercise_has_enough_cases(entry):
    counts = {kind: len(found) for kind, found in cases(entry.lesson)[entry.id].items()}
    is_prediction = entry.id.startswith("predict_")
    least = {"right": 1, "wrong": 1} if is_prediction else {"right": 1, "wrong": 3, "constant": 1}
    assert all(counts.get(kind, 0) >= number for kind, number in least.items()), counts


@pytest.mark.parametrize("lesson", catalog.lessons(), ids=lambda lesson: lesson.name)
def test_no_cases_are_left_over(lesson):
    assert set(cases(lesson.name)) == {entry.id for entry in lesson.exercises}
