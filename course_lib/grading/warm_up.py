"""Does once, before the zygote forks, what every submission would do. Nothing here reads an answer.

The libraries import, build and cache much on first use, and Python tunes code that has run often.
"""

import asyncio
from typing import Any

from langchain.agents import create_agent
from langgraph.checkpoint.memory import InMemorySaver

from course_lib import exercises
from course_lib.checking import agents, spies, talk
from course_lib.checking.exercise import Exercise
from course_lib.checking.runner import judge
from course_lib.checking.trial import Trial
from course_lib.grading import plan
from course_lib.models import client, practice
from course_lib.trip_desk.tools import get_fare

_LAPS = 8  # Python specialises a function's code once it has run about this often.


def warm_up(lesson: str) -> None:
    plan.demos()
    for source in (code := plan.issued(lesson)):
        plan.statements(source)
    if "_model" in code[0]:
        _use_agents()
    # A prediction's check runs the lesson's own graph, which also loads what a first run needs.
    for name, exercise in exercises.of_lesson(lesson).items():
        if name.startswith("predict_") and not exercise.needs:
            judge(exercise, lambda: {})


def _use_agents() -> None:
    question: Any = {"messages": ["What is the fare for T101?"]}
    for model in (
        client.connect(practice.respond, "practice-model"),
        spies.spy(practice.respond).model,
    ):
        agent = create_agent(model, [get_fare])
        agent.invoke(question)
        asyncio.run(agent.ainvoke(question))
    rehearsal = Exercise("rehearsal", ("", "", ""))
    for lap in range(_LAPS):
        rehearsal.criterion(str(lap))(_check_an_agent)
    judge(rehearsal, agents.react)


def _check_an_agent(t: Trial) -> None:
    box = agents.Toolbox.of(t)
    model = agents.caller([[box.call(0, "a"), box.call(1, "b")], "Done."])
    graph = t.graph(model=model, tools=box.tools).copy({"checkpointer": InMemorySaver()})
    run = t.run(graph, talk.as_input(talk.history(t)), thread="1")
    agents.ends_on(t, run.get("messages"), "Done.", "")
