import json
from dataclasses import dataclass

import numpy
import pytest
from bs4 import BeautifulSoup
from hypothesis import given
from hypothesis import strategies as st
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.func import entrypoint, task
from langgraph.graph import START, StateGraph
from langgraph.types import Command, Send, interrupt
from pydantic import BaseModel

from course_lib import step
from course_lib.errors import CourseError
from course_lib.services import mermaid
from course_lib.views.changes import changes
from tests.views.graphs import HOSTILE, Log, line, logs, loop


def outline(stepper):
    return [(frame.title, *frame.lit) for frame in stepper.frames]


def controls(stepper):
    (_back, _next, slider), (picture, detail) = (box.children for box in stepper.widget.children)
    return slider, picture, detail


def test_it_runs_once_however_the_slider_moves():
    runs = []
    stepper = step(line(("a", runs.append), "b"), {})
    slider, _picture, detail = controls(stepper)
    for position in (2, 1, 2):
        slider.value = position
        assert f"Step {position}" in detail.value
    assert len(runs) == 1 and stepper.result == {"log": ["b"]}


def test_parallel_nodes_share_a_step():
    builder = StateGraph(Log).add_node("b", logs("b")).add_node("a", logs("a"))
    builder.add_conditional_edges(START, lambda state: ["b", Send("a", {}), Send("a", {})])
    stepper = step(builder.compile(), {})
    assert outline(stepper) == [("Step 1", "a", "b")]
    assert [node for node, _, _ in stepper.frames[0].outcomes] == ["a", "a", "b"]


def test_a_subgraphs_steps_are_shown_and_lit():
    stepper = step(line(("子 图", line("x", ("deep", line("y")))), "z"), {})
    assert outline(stepper) == [
        ("Step 1 inside 子 图", "子 图:x"),
        ("Step 1 inside 子 图 > deep", "子 图:deep:y"),
        ("Step 2 inside 子 图", "子 图:deep"),
        ("Step 1", "子 图"),
        ("Step 2", "z"),
    ]
    _slider, picture, detail = controls(stepper)
    assert (
        mermaid.element_id("子 图:x") in picture.value
        and mermaid.element_id("子 图:x") in detail.value
    )
    assert mermaid.element_id("z") not in detail.value


def test_a_dropped_key_a_sent_input_and_a_jump_to_the_parent_are_named():
    assert "returned 'lgo', which the schema lacks" in repr(
        step(line(("a", lambda s: {"lgo": []})), {})
    )
    builder = StateGraph(Log).add_node("w", lambda n: {"log": [1 / n]})
    builder.add_conditional_edges(START, lambda state: [Send("w", 2)])
    assert "when sent 2" in repr(step(builder.compile(), {}))
    jump = line(("jump", lambda state: Command(graph=Command.PARENT, goto="z")))
    assert "jump handed over to the parent" in repr(step(line(("inner", jump), "z"), {}))


def test_a_pause_and_its_resume():
    graph = line(
        "a", ("ask", lambda state: {"n": interrupt("How many?")}), checkpointer=InMemorySaver()
    )
    config = {"configurable": {"thread_id": "1"}}
    assert repr(step(graph, {}, config)).endswith(
        "ask paused with 'How many?'\nThe run paused for an answer."
    )
    assert "n: (unset) => 3" in repr(step(graph, Command(resume=3), config))
    assert "paused" in step(graph, {}).ending  # with no config, on a thread of its own


def test_a_run_that_raises_keeps_its_steps_and_is_explained():
    stepper = step(line("a", ("b", lambda state: 7)), {})
    assert [frame.outcomes[0][:2] for frame in stepper.frames] == [
        ("a", "returned"),
        ("b", "raised"),
    ]
    assert "bare value" in stepper.ending and stepper.error


def test_async_nodes_context_and_keys_outside_the_output_schema():
    @dataclass
    class Context:
        n: int

    class Nothing(BaseModel):
        blob: str = ""

    async def read(state, runtime):
        return {"n": runtime.context.n}

    graph = line(("read", read), context_schema=Context, output_schema=Nothing)
    assert "n: (unset) => 5" in repr(step(graph, {}, context={"n": 5}))


def test_a_pydantic_state_and_the_functional_api():
    class State(BaseModel):
        n: int = 0

    assert "n: 1 => 2" in repr(step(line(("a", lambda s: {"n": s.n + 1}), schema=State), {"n": 1}))
    double = task(lambda n: 2 * n, name="double")
    stepper = step(entrypoint()(lambda n: double(n).result()), 4)
    assert stepper.result == 8 and stepper._repr_mimebundle_()


def test_a_later_change_in_place_does_not_rewrite_the_past():
    stepper = step(line("a", ("spoil", lambda state: state["log"].append("!"))), {})
    assert stepper.frames[0].rows[0].after == (("'a'", True),)


@given(
    st.lists(st.integers(0, 3), max_size=40), st.lists(st.integers(4, 9), min_size=1, max_size=40)
)
def test_of_a_list_that_grew_only_new_items_are_marked(old, new):
    (row,), _hidden = changes({"k": old}, {"k": old + new})
    assert [text for text, marked in row.after if marked] == [str(n) for n in new[:8]]
    assert len(row.after) <= 12 and not (old and any(marked for _, marked in row.before))


def test_a_value_that_cannot_be_compared_is_shown():
    (row,), _hidden = changes({"k": numpy.zeros(3)}, {"k": numpy.ones(3)})
    assert row.changed


def test_text_stays_text():
    stepper = step(line((HOSTILE.replace(":", ""), lambda state: {"blob": HOSTILE})), {})
    _slider, picture, detail = controls(stepper)
    for html in (stepper._repr_html_(), picture.value, detail.value):
        page = BeautifulSoup(html, "html.parser")
        assert not page.find("img") and "<img src=x" in page.text


def test_a_long_run_with_a_huge_value_stays_small_and_says_what_was_cut():
    stepper = step(loop(2100), {"blob": "x" * 1_000_000})
    assert len(json.dumps(stepper._repr_mimebundle_())) < 200_000
    assert len(controls(stepper)[2].value) < 10_000
    assert "1,000,000 characters in all" in stepper._repr_html_()
    assert "100 steps in the middle were cut" in repr(stepper) and "Step 2100" in repr(stepper)


def test_a_builder_gets_advice():
    with pytest.raises(CourseError, match="Compile it first"):
        step(StateGraph(Log), {})
