"""The specialists of lesson 18's checks, and the questions that a budgeted team is asked."""

import contextvars
from contextlib import suppress
from typing import Any

from langchain_core.messages import AIMessage, BaseMessage, ToolMessage
from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import MessagesState

from course_lib.checking import quiet, recording, talk
from course_lib.checking.describe import brief
from course_lib.checking.graphs import line, on_thread
from course_lib.checking.recording import Graph, Run
from course_lib.checking.talk import Line
from course_lib.checking.trial import Trial

_BROKEN = "broken"
_GIVES_UP = ("assistant", "A colleague will take over.")


def specialist(name: str, seen: list[tuple[str, list[Line]]]) -> Graph:
    """An agent that notes what it is handed, looks something up, and replies."""

    def work(state: MessagesState) -> dict[str, list[BaseMessage]]:
        seen.append((name, talk.lines(state["messages"])))
        if name == _BROKEN:
            raise ConnectionError
        look_up = {"name": "look_up", "args": {}, "id": f"call_{len(seen)}"}
        return {
            "messages": [
                AIMessage("", tool_calls=[look_up]),
                ToolMessage("Fifty pages.", tool_call_id=look_up["id"]),
                AIMessage(f"Reply {len(seen)}, from {name}."),
            ]
        }

    return line(MessagesState, work=work)


def supervises(
    t: Trial, budget: int, *questions: tuple[int, bool], after_error: bool = False
) -> None:
    """For each question: how many turns the supervisor wants, and whether it then finishes."""
    names, saver = [t.word() for _ in range(3)], InMemorySaver()
    seen: list[tuple[str, list[Line]]] = []
    shown: list[list[Line]] = []
    plan: list[str] = []

    def choose(messages: Any) -> str:
        t.require(
            isinstance(messages, list),
            "choose(messages)",
            f"choose({brief(messages)})",
            otherwise="Pass `choose` the list of messages, not the whole state.",
        )
        shown.append(talk.lines(messages))
        return plan[min(len(seen), len(plan) - 1)]

    specialists = {name: specialist(name, seen) for name in [*[_BROKEN] * after_error, *names]}
    graph = t.graph(choose=choose, specialists=specialists, budget=budget, checkpointer=saver)
    t.saves_in(graph, saver)
    t.error_clues = {"^GraphRecursionError": "The team never stops. Count its turns in the state."}
    history: list[Line] = []
    if after_error:
        plan[:] = [names[0], _BROKEN]
        with suppress(ConnectionError):
            t.run(
                graph, {"messages": ["Hi"]}, thread="1", note="where the second specialist raises"
            )
        history = talk.lines(graph.get_state(on_thread("1")).values.get("messages"))
    for wants, finishes in questions:
        first, earlier = t.rng.randrange(3), bool(history)
        plan[:] = [names[(first + n) % 3] for n in range(wants)] + ["finish"] * finishes
        seen.clear()
        shown.clear()
        history.append(("user", f"To {t.word()}?"))
        note = f"with a budget of {budget}, and `choose` says {', '.join(plan)}"
        run = t.run(graph, talk.as_input(history[-1:]), thread="1", note=note)
        took, due = [name for name, _ in seen], plan[: min(wants, budget)]
        t.require(
            took == due,
            f"turns for {', '.join(due) or 'nobody'}",
            ", ".join(took) or "none",
            (
                earlier and len(took) < len(due),
                "Earlier questions used up this one's budget. Start the count again for each, at its start.",
            ),
            (len(took) > budget, "The specialists had more than `budget` turns in all."),
            (
                len(took) == len(due),
                "The wrong specialist ran. A function defined in a loop sees only the loop's "
                "last value, so make each node in a helper function.",
            ),
            otherwise="Go back to `choose` after each turn, and allow the full `budget` of turns.",
        )
        stages = [list(history)]
        for number, name in enumerate(due, 1):
            history.append(("assistant", f"Reply {number}, from {name}."))
            stages.append(list(history))
        history += [_GIVES_UP] * (wants > budget)
        got = talk.lines(run.get("messages"))
        talk.holds(
            t,
            run.get("messages"),
            history,
            ("tool" in dict(got), "A specialist's look-ups got in. Add only its last message."),
            (
                wants <= budget and got[-1:] == [_GIVES_UP],
                'It gave up although `choose` would say `"finish"`. Ask before testing the budget.',
            ),
            (
                wants > budget and got == history[:-1],
                "When the budget is spent, end with the exercise's message.",
            ),
        )
        t.equal(
            [handed for _, handed in seen],
            stages[:-1],
            otherwise="Invoke each specialist with the whole shared history.",
        )
        cause = "Call `choose` with the whole history, once at the start and once after each turn."
        t.equal(shown, stages, otherwise=cause)


def keeps_threads_apart(t: Trial) -> None:
    """While one traveller's first specialist is at work, another's whole question is answered."""
    turns: list[str] = []

    def meanwhile() -> None:
        with quiet.no_services():
            recording.invoke(Run(graph), {"messages": ["Tom"]}, config, sync=False)

    def work(state: MessagesState) -> dict[str, list[BaseMessage]]:
        turns.append(str(state["messages"][0].text))
        if turns == ["Mei"]:
            contextvars.Context().run(meanwhile)  # Or it would be a subgraph of this run.
        return {"messages": [AIMessage("Not yet.")]}

    config: RunnableConfig = {**on_thread("tom"), "recursion_limit": 60}
    team = {"trips": line(MessagesState, work=work)}
    graph = t.graph(
        choose=lambda messages: "trips", specialists=team, budget=2, checkpointer=InMemorySaver()
    )
    t.run(graph, {"messages": ["Mei"]}, thread="mei", note="while Tom asks on another thread")
    t.equal(
        {name: turns.count(name) for name in ("Mei", "Tom")},
        {"Mei": 2, "Tom": 2},
        otherwise="Those are the turns that each got. They shared one count: keep it in the state.",
    )
