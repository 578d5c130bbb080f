"""Lesson 08: prompts, context and state in `create_agent`."""

from typing import Any

from langchain.agents import create_agent
from langchain_core.tools import tool
from langgraph.types import Command

from course_lib.checking import agents, talk, tooling
from course_lib.checking.agents import Toolbox
from course_lib.checking.describe import brief
from course_lib.checking.exercise import Exercise
from course_lib.checking.recording import Run
from course_lib.checking.spies import spy
from course_lib.checking.trial import Trial
from course_lib.trip_desk.data import TRAINS, fare_for
from course_lib.trip_desk.tools import get_fare

direct = Exercise(
    "predict_direct",
    hints=(
        "Write the transcript out. After which tool does the run go back to the model?",
        "Only the tool marked `return_direct` ends the run. And is the system prompt in the state?",
        "Each of the two calls is an `ai` message followed by a `tool` message.",
    ),
)


@direct.criterion("the types of the messages")
def _(t: Trial) -> None:
    @tool(return_direct=True)
    def print_ticket(train_number: str) -> str:
        """Print a ticket."""
        return train_number

    turns = [{"name": n, "args": {"train_number": "T101"}} for n in ("get_fare", "print_ticket")]
    agent = create_agent(spy([*turns, "Bye."]).model, [get_fare, print_ticket], system_prompt="Hi.")
    types = [message.type for message in t.run(agent, {"messages": ["Sell."]}).get("messages")]
    t.predicts(
        "types",
        types,
        ([*types, "ai"], "After a `return_direct` tool, the model is not called again."),
        (["system", *types], "The system prompt is sent with each call, and never saved."),
        (types[:3], "Only the tool that is marked ends the run. `get_fare` is an ordinary one."),
        otherwise="Start with the question. Each call adds the model's message and the tool's.",
    )


personal = Exercise(
    "build_personal_desk",
    hints=(
        "Which part must be worked out again on each run? That part has to be a function.",
        "Define a `@dynamic_prompt` inside your function, so that it can see `notes`. "
        "The agent needs `context_schema` as well as `middleware`.",
        'Return `"..." + notes.get(request.runtime.context.user_id, "")` from the prompt function.',
    ),
)


def _prompts(t: Trial, *users: str, rewrite: bool = False) -> None:
    """One agent serves these users in turn. `rewrite` changes the notes after it is built."""
    t.error_clues = agents.CONTEXT_ERRORS | {
        "KeyError: 'ana'": "A user may have no note. Use `get`, with a default.",
        "NoneType": "The prompt function must always return a string. Give `get` a default.",
        "'function' has no attribute|validation errors? for SystemMessage": (
            "Decorate the function with `@dynamic_prompt`, and pass it in the `middleware` list."
        ),
    }
    notes = {"mei": f"Likes {t.word()}.", "omar": f"Hates {t.word()}."}
    box, model = Toolbox.of(t), spy(["Yes."] * len(users))
    graph = t.graph(model=model.model, tools=box.tools, notes=notes)
    old = list(notes.values())
    notes["mei"] = f"Now likes {t.word()}." if rewrite else notes["mei"]
    for user in users:
        said = talk.history(t)
        run = t.run(graph, talk.as_input(said), context={"user_id": user})
        agents.offers(t, model, box.names)
        role, prompt = model.saw()[0]
        found = [note for note in dict.fromkeys([*old, *notes.values()]) if note in prompt]
        wanted = [notes[user]] if user in notes else []
        t.require(
            found == wanted and (role == "system" or not wanted),
            f"a system prompt with {brief(wanted[0]) if wanted else 'no note'}",
            f"{role}: {prompt}",
            (len(found) > len(wanted), "Another user's note was sent. Pick one, by the context."),
            (
                rewrite and found,
                "That note is out of date. Read `notes` inside the prompt function.",
            ),
            otherwise="Look the context's `user_id` up in `notes`, and pass the function as `middleware`.",
        )
        talk.was_sent(t, talk.without_system(model.saw()), said)
        talk.holds(t, run.get("messages"), [*said, ("assistant", "Yes.")])


@personal.criterion("each user's prompt has their own note, and then comes the history")
def _(t: Trial) -> None:
    _prompts(t, "mei", "omar")


@personal.criterion("serves a user who has no note")
def _(t: Trial) -> None:
    _prompts(t, "mei", "ana")


@personal.criterion("uses the notes as they are now")
def _(t: Trial) -> None:
    _prompts(t, "mei", rewrite=True)


cancel = Exercise(
    "repair_cancel_tool",
    hints=(
        "Who chooses the value of `user_id`? And what does a refusal give away?",
        "Replace that parameter with `runtime: ToolRuntime[Context]`, and merge the two refusals.",
        "`if bookings.get(booking_id) != runtime.context.user_id:` return one fixed sentence.",
    ),
)


def _cancel(t: Trial, user: str, booking: str) -> tuple[dict[str, str], str]:
    """The bookings that are left, and what the tool said."""
    t.error_clues = agents.CONTEXT_ERRORS | {
        "KeyError: 'B9'": "The booking may not exist. Use `get`.",
        "^(Value|Permission)Error|^ToolException": "Return the refusal as text, for the model to read.",
    }
    bookings = {"B1": "mei", "B2": "omar", "B3": "mei"}
    made = tooling.made(t, bookings=bookings)
    t.equal(
        list(tooling.parameters(made)),
        ["booking_id"],
        (
            "runtime" in tooling.parameters(made),
            "`runtime` needs its type hint, `ToolRuntime[Context]`.",
        ),
        otherwise="Those are the arguments that the model may set. Take the user from `ToolRuntime`.",
    )
    said = agents.use_as(t, agents.tool_runner([made]), user, made.name, booking_id=booking)
    return bookings, said


@cancel.criterion("cancels the user's own booking")
def _(t: Trial) -> None:
    for user, booking, left in (("mei", "B1", ["B2", "B3"]), ("omar", "B2", ["B1", "B3"])):
        cause = "Compare the owner with `runtime.context.user_id`, and delete just that booking."
        t.equal(sorted(_cancel(t, user, booking)[0]), left, otherwise=cause)


@cancel.criterion("leaves another user's booking alone")
def _(t: Trial) -> None:
    left = sorted(_cancel(t, "mei", "B2")[0])
    t.equal(left, ["B1", "B2", "B3"], otherwise="Omar's booking is gone. Check the owner first.")


@cancel.criterion("a refusal gives nothing away")
def _(t: Trial) -> None:
    unknown = _cancel(t, "mei", "B9")[1].replace("B9", "B2")
    cause = "The two refusals differ, so a stranger can tell which bookings exist."
    t.equal(_cancel(t, "mei", "B2")[1], unknown, otherwise=cause)
    cause = "The model must be told that nothing was cancelled, or it will report a success."
    t.require(unknown not in ("", "null", "None"), "a refusal", brief(unknown), otherwise=cause)
    left, success = _cancel(t, "omar", "B2")
    t.ran += ", and then as mei"
    t.require(
        "B2" in left or unknown != success,
        "two answers",
        f"{success!r} both times",
        otherwise=cause,
    )


basket = Exercise(
    "build_basket_agent",
    hints=(
        "Three pieces: a state with one more key, a tool that writes it, and a tool that reads it.",
        "Two calls in a reply write in the same step, so the key needs a reducer. A tool reads "
        "`runtime.state`, and writes by returning a `Command` with a `ToolMessage` in it.",
        'With `basket: Annotated[list[str], operator.add]`, update with `{"basket": [train_number], '
        '"messages": [...]}`. Pass the class as `state_schema`.',
    ),
)
_TOTAL = {"name": "basket_total", "id": "total"}


def _shop(t: Trial, turns: list[list[str]], **state: Any) -> tuple[Run, str]:
    """The model adds these trains, turn by turn, and then asks for the total."""
    t.error_clues = {
        "At key 'basket'": "Two calls in one reply both wrote `basket`. Give it a reducer.",
        "KeyError: 'basket'": "`basket` is not there. Pass `state_schema`, and allow for no basket yet.",
    }
    adds = [[{"name": "add_ticket", "args": {"train_number": n}} for n in turn] for turn in turns]
    model = agents.caller([*adds, _TOTAL, "Done."])
    graph = t.graph(model=model.model)
    run = t.run(
        graph, {"messages": ["Go."], **state}, note=f"with a model that adds {brief(turns)}"
    )
    agents.offers(t, model, ["add_ticket", "basket_total"])
    shown = {
        tool.name: list(tool.parameters.get("properties", ())) for tool in model.requests[0].tools
    }
    t.equal(
        [shown["add_ticket"], shown["basket_total"]],
        [["train_number"], []],
        otherwise="Those are the arguments that the model sees. Read the basket from `runtime.state`.",
    )
    agents.ends_on(t, run.get("messages"), "Done.", "Both tools go back to the model.")
    return run, dict(agents.results(run.get("messages"))).get("total", "")


def _listed(returned: Any) -> list[Any]:
    return returned if isinstance(returned, list) else [returned]


def _fills(t: Trial, turns: list[list[str]], earlier: list[str]) -> None:
    run = _shop(t, turns, **({"basket": earlier} if earlier else {}))[0]
    wanted, got = [*earlier, *sum(turns, [])], run.get("basket") or []
    t.ends_with(
        run,
        {"basket": wanted},
        (
            len(got) > len(wanted),
            "Old tickets were added again. With a reducer, send only the new one.",
        ),
        otherwise="Each call adds its train to `basket`, through a `Command`, and loses none.",
    )
    t.require(
        any(
            isinstance(each, Command) and "basket" in (each.update or ())
            for v in run.visits
            for each in _listed(v.returned)
        ),
        "an update of basket",
        "the list was changed in place",
        otherwise="The state is read-only. Return a `Command` that updates it.",
    )


@basket.criterion("adds tickets, one reply after another")
def _(t: Trial) -> None:
    a, b, c = t.rng.sample(sorted(TRAINS), 3)
    _fills(t, [[a], [b], [a]], [])
    _fills(t, [[b]], [c])


@basket.criterion("adds several tickets in one reply")
def _(t: Trial) -> None:
    _fills(t, [t.rng.sample(sorted(TRAINS), 3)], [])


@basket.criterion("totals the basket, also when it is empty")
def _(t: Trial) -> None:
    a, b = t.rng.sample(sorted(TRAINS), 2)
    cause = 'Return the sum of the fares of `runtime.state["basket"]`, as a number.'
    run, total = _shop(t, [[a]], basket=[b])
    wrong_basket = (run.get("basket") != [b, a], "The basket itself is wrong. Mend that first.")
    t.equal(total, str(fare_for(a) + fare_for(b)), wrong_basket, otherwise=cause)
    t.equal(_shop(t, [])[1], "0", otherwise=cause)
