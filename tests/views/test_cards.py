from bs4 import BeautifulSoup
from hypothesis import given
from hypothesis import strategies as st

from course_lib import catalog, check, hint, progress
from course_lib.checking.result import Failure, Verdict
from course_lib.views.cards import ResultCard
from tests.support import Counter, counter
from tests.views.graphs import line


def page(card):
    return BeautifulSoup(card._repr_html_(), "html.parser")


@given(
    st.lists(st.sampled_from(["<script>", "</div>", "`", '"', "&lt;", "<img src=x>"])).map("".join)
)
def test_a_learners_text_stays_text(text):
    shown = page(ResultCard("x", (Verdict("name", 1, Failure(text, got=f"got {text}")),)))
    assert {tag.name for tag in shown.find_all()} <= {"div", "span", "strong", "code"}
    assert f"got {text}" in shown.text


def test_the_card_says_what_the_text_says():
    result = check(counter(double=lambda state: {"cuont": 1}))
    shown = page(result).text
    assert "build_counter: 1 of 3 points" in shown
    for criterion, failure in result.feedback():
        assert criterion.replace("`", "") in shown
        for text in [failure.cause, *dict(failure.facts).values()] if failure else ():
            assert text.replace("`", "") in shown


def test_the_hint_card_shows_the_hints_so_far():
    assert len(page(hint("build_retry")).find_all("li")) == 1


def test_the_progress_card_opens_with_the_lesson_in_hand_and_folds_the_rest(workspace):
    check(counter())
    card = page(progress())
    assert len(card.details.extract().find_all("a")) == len(catalog.lessons())
    assert [link["href"][:2] for link in card.find_all("a")] == ["01", "00"]


def test_the_progress_card_links_to_the_next_lesson(workspace):
    assert page(progress()).find_all("a")[-1]["href"] == "00_welcome.ipynb"


def test_a_wrong_path_is_drawn_beside_the_expected_one():
    def build_counter():
        return line(("add_one", lambda s: None), ("twice", lambda s: None), schema=Counter)

    expected, taken = page(check(build_counter)).select(".course-paths > div")
    assert expected.text.split() == ["Path", "expected", "add_one", "↓", "double", "(missed)"]
    assert taken.text.split() == ["Path", "taken", "add_one", "↓", "twice", "(not", "expected)"]
