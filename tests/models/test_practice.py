import math
from typing import Literal

import pytest
from hypothesis import given
from hypothesis import strategies as st
from langchain.agents import create_agent
from langchain_core.tools import tool
from pydantic import create_model

from benchmarks.practice_model import PROMPTS, misses
from course_lib import chat_model, embeddings
from course_lib.trip_desk.tools import find_trains, get_fare, get_weather


@tool
def calculator(expression: str) -> str:
    """Evaluate an arithmetic expression."""
    return expression


@tool
def add(a: int, b: int) -> int:
    """Add two numbers."""
    return a + b


@tool
def multiply(a: int, b: int) -> int:
    """Multiply two numbers."""
    return a * b


TOOLS = [calculator, get_weather, find_trains, get_fare]


def calls(*messages, tools=TOOLS):
    reply = chat_model().bind_tools(tools).invoke(list(messages))
    return [(call["name"], *call["args"].values()) for call in reply.tool_calls]


def conversation(tools, *lines):
    agent, messages = create_agent(chat_model(), tools), []
    for line in lines:
        messages = agent.invoke({"messages": [*messages, line]}, {"recursion_limit": 12})[
            "messages"
        ]
    return messages


@pytest.mark.parametrize(
    ("prompt", "wanted"),
    [
        ("今天 1234 * 5678 等于多少？", [("calculator", "1234 * 5678")]),
        ("北京天气如何?", [("get_weather", "北京")]),
        ("Trains to Prague from Berlin?", [("find_trains", "Berlin", "Prague")]),
        ("How much is T101 in first class?", [("get_fare", "T101", "first")]),
        ("Thank you, the weather was lovely.", []),
    ],
)
def test_tool_calls(prompt, wanted):
    assert calls(prompt) == wanted


def test_it_remembers_only_what_it_is_sent():
    model = chat_model()
    assert "阿远" in model.invoke(["我叫阿远", model.invoke("我叫阿远"), "我叫什么名字？"]).text
    assert "无法回答" in model.invoke("我叫什么名字？").text


@pytest.mark.parametrize(
    ("question", "quote"),
    [
        ("When is the pool closed?", '"[faq-2] The pool is closed on Mondays."'),
        ("Where is the sauna?", '"[spa] The sauna is upstairs."'),
        ("Is breakfast included?", '"Breakfast is included."'),
    ],
)
def test_a_quotation_keeps_the_source_of_its_line(question, quote):
    notes = (
        "[faq-2] Towels are free. The pool is closed on Mondays. [spa] The sauna is upstairs. \n"
        "Breakfast is included."
    )
    assert chat_model().invoke([("system", notes), question]).text.endswith(quote)


def test_a_second_step_uses_the_first_result():
    assert "14" in conversation([add, multiply], "Add 3 and 4, then multiply that by 2.")[-1].text


def test_a_follow_up_reuses_the_last_tool():
    assert "Vienna: 16.0" in conversation(TOOLS, "Weather in Paris?", "And in Vienna?")[-1].text


def test_it_asks_for_a_missing_argument_and_takes_the_answer():
    messages = conversation(TOOLS, "Find trains to Prague.", "From Berlin.")
    assert "I still need: origin" in messages[1].text
    assert "T101" in messages[-1].text


@pytest.mark.parametrize("name", [path.stem for path in sorted(PROMPTS.glob("tuning-*.json"))])
def test_the_tuning_prompts_do_not_regress(name):
    assert len(list(misses(name))) <= 2


WORDS = (
    "add weather in Paris and then 3 * -4.5 ( ) ? 。 ， 北京 天气 一张 我 "
    "' \" T101 from to my 2027-01-03 \n"
)


@given(st.one_of(st.text(), st.lists(st.sampled_from(WORDS.split(" "))).map(" ".join)))
def test_any_text_gets_a_reply_and_always_the_same(text):
    model = chat_model().bind_tools([*TOOLS, add])
    first, second = model.invoke([text, "Noted.", text]), model.invoke([text, "Noted.", text])
    assert first.text or first.tool_calls
    assert (first.text, first.tool_calls) == (second.text, second.tool_calls)


@given(st.text(), st.integers(1, 64))
def test_an_embedding_is_a_unit_vector(text, dims):
    vector = embeddings(dims).embed_query(text)
    assert len(vector) == dims and math.isclose(math.hypot(*vector), 1)


def test_embeddings_measure_shared_words_and_say_so():
    def closeness(a, b):
        return sum(map(float.__mul__, *embeddings().embed_documents([a, b])))

    assert closeness("night trains", "a train at night") == pytest.approx(1)
    assert closeness("北京的天气", "北京") > 0.5
    assert closeness("train", "rail") == 0
    assert "nothing of meaning" in repr(embeddings())


@pytest.mark.parametrize(
    ("question", "called", "says"),
    [
        ("What is the fare from Berlin to Prague?", ["find_trains", "get_fare"], "T101 costs 40"),
        ("How much is a ticket from Berlin to Paris?", ["find_trains"], "No direct train"),
        ("What is the fare to Prague?", [], "I still need: train_number"),
    ],
)
def test_a_missing_number_is_looked_up_or_asked_for_and_is_never_a_city(question, called, says):
    messages = conversation(TOOLS, question)
    assert [message.name for message in messages if message.type == "tool"] == called
    assert says in messages[-1].text


@pytest.mark.parametrize(
    ("kind", "wanted"),
    [
        (Literal["refund", "pets"] | None, None),
        (Literal["other", "refund"], "other"),
        (Literal["refund", "a_person"], "a_person"),
    ],
)
def test_when_no_option_fits_it_takes_the_way_out(kind, wanted):
    form = create_model("Pick", desk=(kind, ...))
    assert chat_model().with_structured_output(form).invoke("I lost my hat.").desk == wanted
