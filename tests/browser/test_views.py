"""Every control of every view, in real JupyterLab."""

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook
from playwright.sync_api import expect

from tests.browser.lab import Notebook, browser_page, course_start
from tests.views.graphs import HOSTILE

pytestmark = pytest.mark.xdist_group("views")  # They share one JupyterLab.

SET_UP = f"""
import time
from langchain.agents import create_agent
from langchain.agents.middleware import HumanInTheLoopMiddleware
from langchain_core.callbacks import BaseCallbackHandler
from langgraph.graph import END, START, StateGraph
from course_lib import chat, chat_model, progress, step, trace
from course_lib.trip_desk.tools import get_fare, get_weather

HOSTILE, runs = {HOSTILE!r}, []

def line(*nodes):
    return StateGraph(dict).add_sequence(nodes).add_edge(START, nodes[0][0]).compile()

class Slowly(BaseCallbackHandler):
    def on_llm_new_token(self, token, **_):
        time.sleep(0.06)

review = HumanInTheLoopMiddleware({{"get_fare": True}})
desk = create_agent(chat_model(callbacks=[Slowly()]), [get_weather, get_fare], middleware=[review])
"""
CELLS = [
    SET_UP,
    "step(line(('first', lambda s: runs.append(1) or {'n': 1}), ('second', lambda s: {'n': HOSTILE})), {})",
    "trace(create_agent(chat_model(), [get_weather]), {'messages': [HOSTILE, 'Weather in Paris?']})",
    "chat(desk)",
    "loop = StateGraph(dict).add_node('lap', lambda s: s).add_edge(START, 'lap').add_edge('lap', 'lap')\n"
    "step(loop.compile(), {'blob': 'x' * 10**6}, {'recursion_limit': 1000})",
    "print('ran', len(runs))",
    "progress()",
]


@pytest.fixture(scope="module")
def lesson(tmp_path_factory):
    workspace = tmp_path_factory.mktemp("workspace")
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    cells = [new_code_cell(code) for code in CELLS]
    nbformat.write(new_notebook(cells=cells, metadata=kernel), workspace / "views.ipynb")
    with (
        browser_page() as page,
        course_start(workspace, tmp_path_factory.mktemp("home")) as address,
    ):
        page.goto(address.replace("00_welcome", "views"))
        notebook = Notebook(page, "views")
        notebook.path = workspace / "views.ipynb"
        notebook.run_all()
        yield notebook
        assert page.outside == [] and page.title() != "owned"


def lit(stepper):
    """The labels that lie on a highlighted box."""
    return stepper.evaluate("""root => {
        const gold = [...root.querySelectorAll('g.node > rect')]
            .filter(box => getComputedStyle(box).fill === 'rgb(255, 216, 102)')
            .map(box => box.getBoundingClientRect());
        return [...root.querySelectorAll('svg text')].filter(text => {
            const {x, y} = text.getBoundingClientRect();
            return gold.some(box => box.left < x && x < box.right && box.top < y && y < box.bottom);
        }).map(text => text.textContent);
    }""")


def test_the_stepper(lesson):
    stepper = lesson.cell("'second'").locator(".course-stepper")
    expect(stepper).to_contain_text("Step 1")
    assert lit(stepper) == ["first"]
    stepper.get_by_role("button", name="Next").click()
    expect(stepper.locator("ins")).to_contain_text("<img src=x")
    assert lit(stepper) == ["second"]
    stepper.get_by_role("button", name="Back").click()
    expect(stepper).to_contain_text("Step 1")
    stepper.get_by_role("slider").press("ArrowRight")
    expect(stepper).to_contain_text("The run finished.")
    expect(lesson.run("len(runs)")).to_have_text("ran 1")


def test_a_thousand_steps_with_a_megabyte_keep_the_notebook_small(lesson):
    stepper = lesson.cell("10**6").locator(".course-stepper")
    stepper.get_by_role("slider").press("End")
    expect(stepper).to_contain_text("Step 1000")
    with lesson.page.expect_response(
        lambda r: r.request.method == "PUT" and "views.ipynb" in r.url
    ):
        lesson.page.keyboard.press("ControlOrMeta+s")
    assert b"Step 1000" in lesson.path.read_bytes() and lesson.path.stat().st_size < 500_000


def test_the_trace(lesson):
    row = lesson.cell("trace(create").locator("details", has_text="ChatOpenAI").first
    expect(row.get_by_text("<img src=x")).to_be_hidden()
    row.locator("summary").click()
    expect(row.get_by_text("<img src=x")).to_be_visible()


def test_the_chat(lesson):
    box = lesson.cell("chat(desk)").locator(".course-chat")
    line = box.get_by_placeholder("Type a message")

    def say(text):
        line.fill(text)
        line.press("Enter")

    def press(name):
        expect(box.get_by_role("button", name=name)).to_be_visible()
        lesson.page.wait_for_timeout(400)  # A quicker click counts as the second of a double click.
        box.get_by_role("button", name=name).click()

    box.evaluate("""box => new MutationObserver(() => (window.seen ??= []).push(box.innerText))
        .observe(box, {subtree: true, childList: true})""")
    line.fill("Hello")
    press("Send")
    expect(box).to_contain_text("How can I help?")
    assert any("Hello!" in text and "help?" not in text for text in lesson.page.evaluate("seen"))

    say(HOSTILE)
    expect(box).to_contain_text(HOSTILE)
    say("Weather in Atlantis?")
    expect(box).to_contain_text("ValueError: We do not serve Atlantis")
    say("What is the fare for T101?")
    expect(line).to_be_hidden()
    press("Approve")
    expect(box).to_contain_text("get_fare says: T101 costs 40")

    say("What is the fare for T103?")
    box.locator("textarea").fill("{oops")
    expect(box.get_by_role("button", name="Approve")).to_be_disabled()
    press("Send edit")
    expect(box).to_contain_text("That is not JSON")
    box.locator("textarea").fill('{"train_number": "T211"}')
    press("Send edit")
    expect(box).to_contain_text("T211 costs 28")

    say("What is the fare for T212?")
    press("Reject")
    expect(box).to_contain_text("The reviewer rejected this call.")

    press("New thread")
    expect(box).not_to_contain_text("Atlantis")
    box.get_by_role("combobox").select_option("chat-1")
    expect(box).to_contain_text("Atlantis")


def test_an_explanation_appears_under_the_traceback(lesson):
    output = lesson.run("progress()", "from langgraph.graph import Send\nprogress()")
    expect(output.locator(".jp-OutputArea-child").first).to_contain_text("ImportError")
    expect(output.locator(".jp-OutputArea-child").last).to_contain_text(
        "from langgraph.types import Send"
    )


def test_nothing_overflows_a_narrow_window(lesson):
    lesson.page.set_viewport_size({"width": 760, "height": 900})
    lesson.page.wait_for_timeout(500)
    for view in lesson.panel.locator(".course-stepper, .course-trace, .course-chat").all():
        assert view.evaluate("view => view.scrollWidth <= view.clientWidth + 1")
