"""Lesson 18: agents as tools, hand-offs and a supervisor with a budget."""

from collections.abc import Sequence
from typing import Any

from langchain.agents import create_agent
from langchain_core.messages import AIMessage, BaseMessage, ToolMessage, convert_to_messages
from langchain_core.tools import tool
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, MessagesState, StateGraph

from course_lib.checking import agents, spies, talk, tooling
from course_lib.checking.agents import Toolbox
from course_lib.checking.describe import brief
from course_lib.checking.exercise import Exercise
from course_lib.checking.graphs import on_thread
from course_lib.checking.talk import Line
from course_lib.checking.trial import Trial
from course_lib.exercises.scenarios.team import keeps_threads_apart, specialist, supervises

histories = Exercise(
    "predict_team_histories",
    hints=(
        "Write the two histories side by side, and add to them one turn at a time.",
        "A tool call is two messages: the call and its result. What does each `invoke` of the "
        "specialist start from?",
        "The specialist starts from the brief alone, both times. Of all its work, the supervisor "
        "gets one tool result for each consultation.",
    ),
)


def _histories(t: Trial) -> tuple[list[int], int]:
    box, lengths = Toolbox.of(t), []
    inner = spies.spy([box.call(0, "a"), "40.", box.call(0, "b"), "40."])
    specialist = agents.react(inner, box.tools)

    @tool
    def consult() -> str:
        """Consult the specialist."""
        lengths.append(len(specialist.invoke({"messages": ["T101?"]})["messages"]))
        return "40."

    outer = spies.spy([{"name": "consult"}, {"name": "consult"}, "40."])
    supervisor = agents.react(outer, [consult]).builder.compile(InMemorySaver())
    result = supervisor.invoke({"messages": ["T101?"]}, on_thread("1"))
    return lengths, len(result["messages"])


@histories.criterion("the specialist's histories")
def _(t: Trial) -> None:
    lengths, _kept = _histories(t)
    t.predicts(
        "specialist",
        lengths,
        ([lengths[0], sum(lengths)], "Does a subgraph remember one call in the next?"),
        otherwise="Give one number for each consultation. The brief and tool results count too.",
    )


@histories.criterion("the supervisor's history")
def _(t: Trial) -> None:
    cause = "Count the question, each call, each result and the answer. The rest stays in the tool."
    t.predicts("supervisor", _histories(t)[1], otherwise=cause)


specialist_tool = Exercise(
    "make_specialist_tool",
    hints=(
        "Start from `brief_trips`. How does a tool get at the history of the agent that calls it?",
        'Add the parameter `runtime: ToolRuntime`. In `runtime.state["messages"]`, the '
        'traveller\'s messages have the `.type` `"human"`.',
        'Collect those in `said`, invoke the agent with `{"messages": [*said, task]}`, and return '
        "the last message's `.text`. Your outer function returns the tool.",
    ),
)


def _consults(t: Trial) -> tuple[list[Line], list[tuple[str, list[Line]]], str, str]:
    """What the agent should be handed, what it was handed, its name, and the tool's result."""
    name, task = t.word(), f"Price {t.word()}."
    seen: list[tuple[str, list[Line]]] = []
    made = tooling.made(t, agent=specialist(name, seen), name=name, description="Ask.")
    tooling.takes(t, made, "task")
    said = [("user", f"I want {t.word()}.") for _ in range(3)]
    history: list[Any] = [
        ("system", "You consult specialists."),
        said[0],
        AIMessage("", tool_calls=[{"name": "other", "args": {}, "id": "1"}]),
        ToolMessage("Another specialist's result.", tool_call_id="1"),
        said[1],
        ("assistant", "Noted."),
        said[2],
        AIMessage("", tool_calls=[{"name": made.name, "args": {"task": task}, "id": "2"}]),
    ]
    t.error_clues = {
        "does not support sync invocation": "The supervisor is run with `invoke`, which cannot "
        "await a tool. Use `def` and `agent.invoke`."
    }
    run = t.run(agents.tool_runner([made]), {"messages": convert_to_messages(history)})
    t.ran = f"the tool with task={task!r}, in a conversation with three messages from the traveller"
    return [*said, ("user", task)], seen, name, str(run.get("messages")[-1].text)


@specialist_tool.criterion("has the name, the description and one argument")
def _(t: Trial) -> None:
    name, description = f"ask_{t.word()}", f"Ask about {t.word()}."
    made = tooling.made(t, agent=specialist(name, []), name=name, description=description)
    t.equal(
        (made.name, made.description),
        (name, description),
        otherwise="A supervisor picks by these. Write `@tool(name, description=description)`.",
    )
    tooling.takes(t, made, "task")


@specialist_tool.criterion("hands over the traveller's messages, and then the task")
def _(t: Trial) -> None:
    wanted, seen, _name, _result = _consults(t)
    t.require(
        len(seen) == 1,
        "one run of the agent",
        str(len(seen)),
        otherwise="Invoke the `agent` that you were given, once.",
    )
    got = seen[0][1]
    t.equal(
        got,
        wanted,
        (
            got[:-1] == wanted[:-1] and got[-1][1] == wanted[-1][1],
            "The task must be a user message too. A plain string in the list becomes one.",
        ),
        (
            any(wanted[-1][1] in text and wanted[0][1] in text for _, text in got),
            "The messages were joined into one. Send each as a message of its own.",
        ),
        (
            any(role != "user" for role, _ in got),
            'Only user messages may cross over. Keep those whose `.type` is `"human"`.',
        ),
        (wanted[-1] not in got, "The task is missing. Add it as a message of its own, at the end."),
        (len(got) == 1, 'Only the task arrived. A traveller\'s message has the `.type` `"human"`.'),
        (len(got) < len(wanted), "Send every one of the traveller's messages in `runtime.state`."),
        otherwise="Send the traveller's messages once each, in order, and the task last.",
    )


@specialist_tool.criterion("returns only the final reply")
def _(t: Trial) -> None:
    _wanted, _seen, name, result = _consults(t)
    cause = "Return the `.text` of the agent's last message, and none of its other work."
    t.equal(result, f"Reply 1, from {name}.", otherwise=cause)


handoff = Exercise(
    "repair_handoff",
    hints=(
        "Which messages does the parent graph have after the jump? And which calls have no result?",
        "The model's call exists only in the subgraph, until the update carries it out. It is in "
        'the last of `runtime.state["messages"]`, with the other calls of its turn.',
        "If that message has more than one of `.tool_calls`, return a string. Otherwise send "
        '`[*runtime.state["messages"], done]`.',
    ),
)
_CROWDED = (
    "The tool handed over from a reply with other calls, whose results are then lost. "
    "Count the last message's `tool_calls`, and return text if there are several."
)


class _Desk(MessagesState):
    active: str


def _hands_over(t: Trial, *turns: Sequence[int | None]) -> None:
    """In a turn, a number is the hand-off to that desk, and `None` is a look-up."""
    desks = {which for turn in turns for which in turn} - {None}  # Making a tool is the slow part.
    box, targets = Toolbox.of(t), [t.word() for _ in desks]
    transfers = [tooling.made(t, target=target) for target in targets]
    cause = "The model calls the tool by its name. Keep the starter's."
    t.equal(transfers[-1].name, f"transfer_to_{targets[-1]}", otherwise=cause)
    script = [
        [
            box.call(0, t.word())
            if which is None
            else {"name": transfers[which].name, "id": f"call_{t.word()}"}
            for which in turn
        ]
        for turn in turns
    ]
    seen: list[tuple[str, list[BaseMessage]]] = []

    def desk(name: str) -> Any:
        return lambda state: seen.append((name, state["messages"]))

    model = spies.spy(script)
    builder = StateGraph(_Desk).add_edge(START, "front")
    front = create_agent(model.model, [*box.tools, *transfers])
    builder.add_node("front", front, destinations=tuple(targets))
    for target in targets:
        builder.add_node(target, desk(target))
    said = talk.history(t)
    note = ", then ".join(" and ".join(call["name"] for call in turn) for turn in script)
    run = t.run(builder.compile(), talk.as_input(said), note=f"and the model calls {note}")
    t.require(
        len(model.requests) >= len(turns),
        "no hand-off until it is the only call of its reply",
        "a hand-off from the first reply",
        otherwise=_CROWDED,
    )
    target = targets[turns[-1][0] or 0]
    t.equal(
        [name for name, _ in seen],
        [target],
        otherwise="A hand-off that is alone in its reply must go to `target`, in the parent graph. "
        "Only the last message's calls count.",
    )
    t.ends_with(run, {"active": target}, otherwise="The update must still set `active`.")
    messages = seen[0][1]
    calls = [call["id"] for m in messages if isinstance(m, AIMessage) for call in m.tool_calls]
    answered = [call_id for call_id, _ in agents.results(messages)]
    wanted = sorted(call["id"] for turn in script for call in turn)
    t.require(
        sorted(map(str, calls)) == sorted(answered) == wanted
        and talk.lines(messages)[: len(said)] == said
        and messages[-1].type == "tool",
        "the next desk gets the whole history, with each call and then its result",
        brief(messages[len(said) :]),
        (
            len(calls) < len(wanted),
            "Calls were left behind in the subgraph. Put all its messages in the update.",
        ),
        otherwise="After the history, the update needs a `ToolMessage` with this call's id.",
    )
    results = dict(agents.results(messages))
    for call in (call for turn in script[:-1] for call in turn):
        t.require(
            results[call["id"]].strip() not in ("", "null"),  # `None` is sent as JSON.
            "some text from a hand-off that waits",
            brief(results[call["id"]]),
            otherwise="The model cannot tell why nothing happened. Return a sentence that says so.",
        )


@handoff.criterion("brings the whole history along")
def _(t: Trial) -> None:
    _hands_over(t, [None, None], [0])


@handoff.criterion("waits when the reply has a look-up too")
def _(t: Trial) -> None:
    _hands_over(t, [0, None], [0])


@handoff.criterion("waits when the reply has two hand-offs")
def _(t: Trial) -> None:
    _hands_over(t, [0, 1], [1, 1, 1], [0])


team = Exercise(
    "build_budgeted_team",
    hints=(
        "Start from the graph above. Where does the count of turns live, and who sets it to 0?",
        "Keep the count in the state, and reset it in a node that runs once, after `START`. Wrap "
        "each agent in a function, so that you decide what is added to the history.",
        'The supervisor node calls `choose`, ends on `"finish"`, gives up if the count has reached '
        "`budget`, and otherwise adds 1 and goes to that name. Make each specialist's node in a "
        "helper function that takes the agent.",
    ),
)


@team.criterion("follows `choose`, and shares only final replies")
def _(t: Trial) -> None:
    supervises(t, 5, (2, True), (0, True))


@team.criterion("gives up when the budget is spent, and no sooner")
def _(t: Trial) -> None:
    budget = t.rng.randint(3, 4)
    supervises(t, budget, (budget + 1, False))
    supervises(t, 1, (1, True))


@team.criterion("each question has the full budget")
def _(t: Trial) -> None:
    supervises(t, 2, (1, True), (3, False), (2, True))
    supervises(t, 2, (2, True), after_error=True)
    keeps_threads_apart(t)
