"""Spies are copies of one model, and must share nothing that an answer can see or change."""

import asyncio

import openai
import pytest
from langchain_core.messages import ToolMessage

from course_lib.checking.spies import spy


def test_each_spy_keeps_to_its_own_script_on_every_kind_of_call():
    spies = {name: spy([f"{name} {n}" for n in range(4)]) for name in ("one", "two")}

    async def streamed(model):
        return "".join([piece.text async for piece in model.astream("d")])

    for name, each in spies.items():
        assert each.model.invoke("a").text == f"{name} 0"
        assert "".join(piece.text for piece in each.model.stream("b")) == f"{name} 1"
        assert asyncio.run(each.model.ainvoke("c")).text == f"{name} 2"
        assert asyncio.run(streamed(each.model)) == f"{name} 3"
        assert [each.saw(n) for n in range(5)] == [*([("user", text)] for text in "abcd"), []]


def test_a_change_to_one_spy_does_not_reach_the_next():
    changed = spy(["Hi."]).model
    changed.temperature = 1.5
    changed.model_kwargs["user"] = "mei"
    changed.metadata["mine"] = True
    fresh = spy(["Hi."])
    fresh.model.invoke("Hello")
    assert not {"temperature", "user"} & fresh.requests[0].body.keys()
    assert "mine" not in fresh.model.metadata


def test_a_bad_history_is_refused_as_a_provider_refuses_it():
    with pytest.raises(openai.BadRequestError):
        spy(["Hi."]).model.invoke([ToolMessage("40", tool_call_id="1")])
