"""Lesson 06: the agent loop."""

from functools import cache
from typing import Any

from langchain_core.messages import AIMessage, ToolMessage
from langchain_core.tools import ToolException
from langgraph.checkpoint.memory import InMemorySaver

from course_lib.checking import agents, talk
from course_lib.checking.agents import Toolbox
from course_lib.checking.describe import brief
from course_lib.checking.exercise import Exercise
from course_lib.checking.recording import Run, invoke
from course_lib.checking.spies import Spy, spy
from course_lib.checking.trial import Trial
from course_lib.trip_desk.tools import get_weather

answer = Exercise(
    "answer_calls",
    hints=(
        "Each call is a dictionary with a `name`. How do you get from that name to the tool?",
        "Make a dictionary from each tool's `.name` to the tool. Then go through "
        "`message.tool_calls`, and give each tool the whole call.",
        '`[by_name[call["name"]].invoke(call) for call in message.tool_calls]`',
    ),
)


def _answers(t: Trial, *which: int) -> None:
    box = Toolbox.of(t)
    calls = [box.call(index, t.word()) for index in which]
    message = AIMessage("", tool_calls=calls)
    t.error_clues = {
        f"KeyError: '({'|'.join(box.names)})'": "Look the name up in the `tools` given."
    }
    t.error_clues["^ValidationError"] = (
        "The wrong tool ran. Pick it from `tools`, by the call's name."
    )
    got = t.call(message=message, tools=box.tools)
    t.ran = f"answer_calls({brief(message)}, tools)"
    t.require(
        isinstance(got, list) and all(isinstance(item, ToolMessage) for item in got),
        "a list of ToolMessage",
        brief(got),
        (not isinstance(got, list), "Return a list, even for one call or none."),
        otherwise='Those are bare results. Give `invoke` the whole call, not just `call["args"]`.',
    )
    found, wanted = agents.results(got), [(call["id"], box.result(call)) for call in calls]
    t.equal(
        found,
        wanted,
        (len(found) < len(wanted), "A call has no result. Loop over all of `message.tool_calls`."),
        (sorted(found) == sorted(wanted), "The results must be in the order of the calls."),
        (dict(found).keys() != dict(wanted).keys(), "Each result must carry the id of its call."),
        (
            "tool_call_id" in str(found),
            "`invoke(call)` already returns a `ToolMessage`. Do not wrap it.",
        ),
        otherwise="Run each call once, with the tool whose name it gives.",
    )
    t.equal(len(box.runs), len(calls), otherwise="That is how often tools ran. Run each call once.")


@answer.criterion("answers a call with the tool that it names")
def _(t: Trial) -> None:
    _answers(t, 1)
    _answers(t, 0)


@answer.criterion("answers several calls in order, and none with none")
def _(t: Trial) -> None:
    _answers(t, 1, 0, 1)
    _answers(t)


laps = Exercise(
    "predict_laps",
    hints=(
        "Write the transcript out, one line a message.",
        "A reply is one message, however many calls it holds. Each call gets a message of its own.",
        "The run ends at the first reply that has no calls. Do not forget the question itself.",
    ),
)


@cache
def _laps() -> Run:
    cities = (["Paris", "Berlin", "Zurich"], ["Vienna"])
    turns = [[{"name": "get_weather", "args": {"city": c}} for c in turn] for turn in cities]
    graph = agents.react(spy([*turns, "Go to Paris.", "Or stay at home."]), [get_weather])
    invoke(run := Run(graph), {"messages": ["Where is it warm?"]}, {}, sync=True)
    return run


@laps.criterion("the number of messages")
def _(t: Trial) -> None:
    t.predicts(
        "messages",
        len(_laps().get("messages")),
        (9, "A reply without calls ends the run. Is every reply played?"),
        (6, "Each call gets a result message of its own."),
        (10, "The calls of one reply are all in one message."),
        otherwise="Count the question, each reply of the model, and one result for each call.",
    )


@laps.criterion("the runs of `act`")
def _(t: Trial) -> None:
    t.predicts(
        "act_runs",
        _laps().path.count("tools"),
        otherwise="One run of `act` answers all the calls of one reply.",
    )


def _converse(
    t: Trial, box: Toolbox, turns: list[Any], preface: str = "", **more: Any
) -> tuple[Spy, Run]:
    # Some models say a few words along with their calls.
    model = agents.caller(
        [turn if isinstance(turn, str) else AIMessage(preface, tool_calls=turn) for turn in turns]
    )
    plays = ", then ".join(
        "an answer" if isinstance(turn, str) else f"{len(turn)} call{'s' * (len(turn) > 1)}"
        for turn in turns[:5]
    ) + ", and so on" * (len(turns) > 5)
    t.error_clues |= {
        "unexpected type of `handle_tool_error": "Give `handle_tool_errors` a tuple, not a list.",
        r"is not a valid tool|KeyError: '(find|get)_": "Run the `tools` that your function is given.",
        r"unknown target 'tools'|KeyError: 'tools'": (
            '`tools_condition` returns `"tools"`. Give the node that name, or use a path map.'
        ),
    }
    graph = t.graph(model=model.model, tools=box.tools, **more)
    plays += f", saying {preface!r} with its calls" if preface else ""
    run = t.run(graph, talk.as_input(talk.history(t)), note=f"with a model that gives {plays}")
    return model, run


def _loops(t: Trial, *sizes: int, **more: Any) -> None:
    """The model makes this many calls in each turn, and then answers."""
    box, reply = Toolbox.of(t), t.word()
    turns = [[box.call((n + 1) % 2, t.word()) for n in range(size)] for size in sizes]
    model, run = _converse(t, box, [*turns, reply], **more)
    agents.offers(t, model, box.names)
    agents.ends_on(
        t, run.get("messages"), reply, "The run must end at the first reply without calls."
    )
    calls = [call for turn in turns for call in turn]
    t.equal(
        sorted(agents.results(run.get("messages"))),
        sorted((call["id"], box.result(call)) for call in calls),
        otherwise="Each call needs one result, from the tool that it names among the `tools` given.",
    )
    t.equal(len(box.runs), len(calls), otherwise="That is how often tools ran. Run each call once.")
    history = talk.lines(run.get("messages"))
    t.equal(
        len(history),
        4 + len(turns) + len(calls),
        otherwise="That is the history's length. It should keep every message, once.",
    )
    talk.was_sent(t, talk.without_system(model.saw()), history[:-1])


react = Exercise(
    "build_react_agent",
    hints=(
        "It has the shape of `forecaster`: two nodes, one router, and one edge back.",
        "The model must be told of the tools with `bind_tools`, and a node must run them. "
        "Define the nodes inside your function, so that they use its arguments.",
        'Add a node that calls `model.bind_tools(tools)`, and `ToolNode(tools)` named `"tools"`. '
        'Route with `tools_condition`, and add an edge from `"tools"` back.',
    ),
)


@react.criterion("offers the tools, and ends if none is called")
def _(t: Trial) -> None:
    _loops(t)


@react.criterion("gives a tool's result back to the model")
def _(t: Trial) -> None:
    _loops(t, 1)


@react.criterion("answers every call of a reply")
def _(t: Trial) -> None:
    _loops(t, 3)
    _loops(t, 2, preface="Let me look.")


@react.criterion("loops for as long as the model calls tools")
def _(t: Trial) -> None:
    _loops(t, *[1] * t.rng.randint(3, 4))


repair = Exercise(
    "repair_agent",
    hints=(
        "Read the last message of each transcript. Who should have spoken next?",
        "Look at where `act` leads, at how many calls it answers, and at what the router tests. "
        "A reply can have both text and calls.",
        'Point the edge from `"act"` at `"reason"`, answer all of `tool_calls`, and route on '
        "`tool_calls` in place of `text`.",
    ),
)


@repair.criterion("the model reads the result and goes on")
def _(t: Trial) -> None:
    _loops(t, 1, 1)


@repair.criterion("every call of a reply is answered")
def _(t: Trial) -> None:
    _loops(t, 2)


@repair.criterion("a call that comes with some words is still run")
def _(t: Trial) -> None:
    _loops(t, 1, preface="Let me look.")


careful = Exercise(
    "build_careful_agent",
    hints=(
        "Start from your agent. One safeguard is an argument, and the other is a counter and a router.",
        "Subclass `MessagesState` to count the model's calls, and set the count to 0 in a first node. "
        "Test it after the tools have run, so that no call is left without a result.",
        "Use `ToolNode(tools, handle_tool_errors=(ValueError, ToolException))`. Replace the edge from the "
        "tools with a router: back to the model while `calls < max_calls`, else to a closing node.",
    ),
)
_SORRY = "I could not finish that."
_COUNTED = "An earlier run was counted. Keep the count in the state, and set it to 0 first."
# How each turn of one chat ends, and why it might not.
_TURNS = (
    ("First.", "The second call is allowed, and it answers, so there is nothing to apologise for."),
    (_SORRY, "When the budget is spent, append that `AIMessage`."),
    (_SORRY, "The second apology replaced the first, by its id. Make a new `AIMessage` each time."),
)


@careful.criterion("within the budget, it is an ordinary agent")
def _(t: Trial) -> None:
    _loops(t, 2, max_calls=9)


@careful.criterion("the model hears of the two kinds of error, and others end the run")
def _(t: Trial) -> None:
    box, reason = Toolbox.of(t), t.word()
    box.failures = {"bad": ValueError(reason), "bug": ZeroDivisionError("a bug in the tool")}
    t.error_clues = {
        f"ValueError: {reason}": "`ToolNode` lets a tool's exception through, unless you name its "
        "type in `handle_tool_errors`."
    }
    model, run = _converse(
        t, box, [[box.call(0, "bad"), box.call(1, "good")], "Sorry."], max_calls=9
    )
    agents.offers(t, model, box.names)
    got = dict(agents.results(run.get("messages")))
    t.require(
        reason in got.get("call_bad", "") and got.get("call_good", "").endswith("has good"),
        f"one result that contains {reason!r}, and the other call's result",
        brief(list(got.values())),
        otherwise="Pass on the error's own message, and still answer the other calls.",
    )
    agents.ends_on(t, run.get("messages"), "Sorry.", "After an error, the loop goes on.")
    box.failures["unfit"] = ToolException("the arguments do not fit")
    t.error_clues["^ToolException"] = (
        "Naming types replaces the default. Name `ToolException` as well."
    )
    _model, run = _converse(t, box, [[box.call(0, "unfit")], "Sorry."], max_calls=9)
    agents.ends_on(t, run.get("messages"), "Sorry.", "After an error, the loop goes on.")
    try:
        _converse(t, box, [[box.call(0, "bug")], "Sorry."], max_calls=9)
    except ZeroDivisionError:
        return
    t.fail(
        "the tool's ZeroDivisionError ends the run",
        "the run went on",
        "Every exception is being caught, which hides bugs. Handle only the two types.",
    )


@careful.criterion("stops at the budget, with every call answered")
def _(t: Trial) -> None:
    for budget in (3, 1):
        box = Toolbox.of(t)
        model, run = _converse(
            t,
            box,
            [[box.call(0, t.word()), box.call(1, t.word())] for _ in range(9)],
            max_calls=budget,
        )
        agents.offers(t, model, box.names)
        t.ran += f"; max_calls={budget}"
        talk.was_called(
            t,
            model,
            budget,
            (
                len(model.requests) > budget,
                "The model was called more often than `max_calls`. Does the count grow? A node whose hint is "
                "`MessagesState` cannot see it.",
            ),
            (
                model.requests,
                "It stopped early. Count only this run's calls of the model, not of tools, "
                "and allow all of them.",
            ),
        )
        t.require(
            len(agents.results(run.get("messages"))) == 2 * budget,
            f"{2 * budget} results, one for each call",
            str(len(agents.results(run.get("messages")))),
            otherwise="The last call has no result. Test the budget after the tools have run.",
        )
        t.equal(
            talk.lines(run.get("messages"))[-1:],
            [("assistant", _SORRY)],
            otherwise="When the budget is spent, append that `AIMessage`, word for word.",
        )


@careful.criterion("each run has the whole budget, and may answer on its last call")
def _(t: Trial) -> None:
    box = Toolbox.of(t)
    calls = [box.call(0, key) for key in "abcde"]
    model = agents.caller([calls[0], "First.", *calls[1:]])
    graph = t.graph(model=model.model, tools=box.tools, max_calls=2)
    graph = graph.copy({"checkpointer": InMemorySaver()})  # as `chat` does
    for number, (reply, cause) in enumerate(_TURNS, 1):
        run = t.run(graph, {"messages": ["And now?"]}, thread="1", durability="exit")
        t.ran = f"turn {number} of a chat, with max_calls=2"
        agents.offers(t, model, box.names)
        talk.was_called(t, model, 2 * number, (number > 1, _COUNTED), (True, cause))
        t.equal(talk.lines(run.get("messages"))[-1:], [("assistant", reply)], otherwise=cause)
