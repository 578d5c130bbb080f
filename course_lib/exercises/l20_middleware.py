"""Lesson 20: hooks, the ready-made middleware, and containing an injected instruction."""

from typing import Any

from langchain.agents import create_agent
from langchain.agents.middleware import AgentMiddleware
from langchain_core.tools import BaseTool, StructuredTool
from langgraph.checkpoint.memory import InMemorySaver

from course_lib.checking import agents, spies
from course_lib.checking.agents import Toolbox
from course_lib.checking.describe import brief
from course_lib.checking.exercise import Exercise
from course_lib.checking.graphs import on_thread
from course_lib.checking.recording import Graph
from course_lib.checking.trial import Trial
from course_lib.exercises.scenarios.planted_note import SYNC_ERRORS, Args, Fooled
from course_lib.models.protocol import BadRequest, Request, Turn

order = Exercise(
    "predict_hook_order",
    hints=(
        "Draw the graph. Which of the six events are nodes, and which happen inside `model`?",
        "Every `before_model` node finishes before the model's node starts. A is the outer layer.",
        "First come the two `before` hooks, then the two wrappers, and last the two `after` "
        "hooks. On the way out, the inner layer is passed first.",
    ),
)


@order.criterion("the order of the six hooks")
def _(t: Trial) -> None:
    events: list[str] = []

    class A(AgentMiddleware):
        def before_model(self, state: Any, runtime: Any) -> None:
            events.append(f"before {self.name}")

        def wrap_model_call(self, request: Any, handler: Any) -> Any:
            events.append(f"wrap {self.name}")
            return handler(request)

        def after_model(self, state: Any, runtime: Any) -> None:
            events.append(f"after {self.name}")

    class B(A):
        pass

    graph: Graph = create_agent(spies.spy(["Hi."]).model, middleware=[A(), B()])
    graph.invoke({"messages": ["Hi."]})
    inward = "Which layer does a request pass first, on its way in?"
    t.predicts(
        "events",
        events,
        ([*events[:4], *events[:3:-1]], "Which layer does a reply pass first, on its way out?"),
        ([*events[:2], *events[3:1:-1], *events[4:]], inward),
        ([*events[1::-1], *events[3:1:-1], *events[:3:-1]], inward),
        otherwise="`before_model` and `after_model` are nodes. Wrappers run inside the model's node.",
    )


cache = Exercise(
    "make_tool_cache",
    hints=(
        "Which hook can answer a call without running the tool?",
        "In `@wrap_tool_call`, `request.tool_call` has `name`, `args` and `id`. Keep the memory "
        "in your outer function. A result must carry the id of the call that it answers.",
        "Keep a list of `(name, args, text)`. On a match, return `ToolMessage(text, "
        "tool_call_id=...)` with the new id. Otherwise call `handler`, and note its `.text`.",
    ),
)


def _caches(t: Trial, names: set[str], *runs: list[tuple[str, Args]], cause: str) -> None:
    """Each run makes its calls one turn at a time. `cause` explains a call that was skipped."""
    t.error_clues = {
        **SYNC_ERRORS,
        "unhashable type": "A dictionary or a list cannot be a key. Compare them, or use JSON.",
        "must be a response to|must be followed by": "This call got no result of its own. Bare "
        "text answers no call, and the old message answers the old call. Make a new "
        "`ToolMessage` with this call's id. (A copy has the old one's own `.id`, and replaces it.)",
    }
    middleware = t.call(names=names)
    t.require(
        isinstance(middleware, AgentMiddleware),
        "a middleware",
        brief(middleware),
        otherwise="Return a function decorated with `@wrap_tool_call`, or an `AgentMiddleware`.",
    )
    ran: list[tuple[str, Args]] = []

    def counted(name: str) -> BaseTool:
        def run(**args: Any) -> str:
            ran.append((name, args))
            return f"Result {len(ran)}."

        return StructuredTool(name=name, description=name, args_schema={"properties": {}}, func=run)

    calls = sum(runs, [])
    script = [[*({"name": name, "args": args} for name, args in run), "Done."] for run in runs]
    model = spies.spy(sum(script, []))
    tools = [counted(name) for name in dict(calls)]
    graph: Graph = create_agent(model.model, tools, middleware=[middleware])
    t.ran = f"an agent that caches {brief(sorted(names))}, and calls {brief(calls)}"
    t.ran += f", in {len(runs)} separate runs" * (len(runs) > 1)
    messages = [m for _run in runs for m in graph.invoke({"messages": ["Go."]})["messages"]]
    due: list[tuple[str, Args]] = []
    texts = []
    for call in calls:
        known = call[0] in names and call in due
        due += [] if known else [call]
        texts.append(f"Result {due.index(call) + 1 if known else len(due)}.")
    t.require(
        ran == due,
        f"the tools run as {brief(due)}",
        brief(ran),
        (len(ran) < len(due), cause),
        otherwise="A repeated call ran again. Keep the memory outside the hook, look in it before "
        "calling `handler`, and let the order of the arguments make no difference.",
    )
    got = [text for _, text in agents.results(messages)]
    t.equal(
        got,
        texts,
        ("tool_call_id=" in str(got), "`handler` returns a whole message. Keep its `.text`."),
        otherwise="Each call's result is the text that the tool gave for it.",
    )


@cache.criterion("a repeated call gets the earlier result")
def _(t: Trial) -> None:
    name, stops = t.word(), [t.word(), t.word()]
    first, again = {"day": 1, "stops": stops}, {"stops": stops, "day": 1}
    cause = "Each middleware needs a memory of its own, which starts empty."
    _caches(t, {name}, [(name, first), (name, again)], [(name, first)], cause=cause)
    _caches(t, {name}, [(name, first)], cause=cause)


@cache.criterion("another tool or other arguments are another call")
def _(t: Trial) -> None:
    a, b, one, two = t.word(), t.word(), {"key": t.word()}, {"key": t.word()}
    calls = [(a, one), (a, two), (b, one), (a, {"other": one["key"]}), (a, two)]
    cause = "Two different calls were taken for one. Compare both the name and the arguments."
    _caches(t, {a, b}, calls, cause=cause)


@cache.criterion("tools that are not listed run every time")
def _(t: Trial) -> None:
    calls = [(t.word(), {"key": t.word()})] * 2
    _caches(t, {t.word()}, calls, cause="Remember only the tools that are in `names`.")


settings = Exercise(
    "repair_desk_settings",
    hints=(
        "Each line has one fault. Read it beside its promise.",
        "Which messages does `PIIMiddleware` search by default? Which model is the fallback? "
        "Is a question a run or a thread?",
        "Add `apply_to_tool_results=True`, fall back on `backup`, and use `run_limit`.",
    ),
)


def _desk(t: Trial, model: spies.Spy, backup: spies.Spy, box: Toolbox) -> Graph:
    t.error_clues = {
        "^PIIDetectionError": "Redact the address, so that the run can go on.",
        "^ModelCallLimitExceededError": "At the limit the run should end, without an error.",
        "The provider is down": "Nothing took over. Give `ModelFallbackMiddleware` the `backup`.",
    }
    saver = InMemorySaver()
    graph = t.graph(model=model.model, backup=backup.model, tools=box.tools, checkpointer=saver)
    t.saves_in(graph, saver)
    return graph


@settings.criterion("no e-mail address reaches the model")
def _(t: Trial) -> None:
    box, typed, found = Toolbox.of(t), f"{t.word()}@example.com", f"{t.word()}@example.org"
    model = agents.caller([{**box.call(0, found), "id": "1"}, "Done."])
    graph = _desk(t, model, spies.spy([]), box)
    run = t.run(graph, {"messages": [f"I am {typed}."]}, thread="1", note=f"a tool finds {found}")
    agents.ends_on(t, run.get("messages"), "Done.", "While `model` works, it gives the answer.")
    sent = [m.text for request in model.requests for m in request.messages]
    t.require(
        typed not in str(sent) and found not in str(sent),
        "no address in the text that the model is sent",
        brief(list(dict.fromkeys(sent))),
        (typed in str(sent), "The traveller's own address got through. Redact the input too."),
        otherwise="By default `PIIMiddleware` does not search the results of tools.",
    )


@settings.criterion("the backup answers when the model raises")
def _(t: Trial) -> None:
    def down(request: Request) -> Turn:
        raise BadRequest("The provider is down.")

    reply = f"Try {t.word()}."
    graph = _desk(t, spies.spy(down), spies.spy([reply]), Toolbox.of(t))
    run = t.run(graph, {"messages": ["Hello."]}, thread="1", note="with a `model` that raises")
    agents.ends_on(t, run.get("messages"), reply, "The answer should come from `backup`.")


@settings.criterion("each question gets 4 model calls")
def _(t: Trial) -> None:
    box = Toolbox.of(t)
    model = agents.caller([box.call(0, t.word()) for _ in range(9)])
    graph = _desk(t, model, spies.spy([]), box)
    for later, note in ((False, "with a model that loops"), (True, "as if 10,000 calls later")):
        if later:
            # Setting the count exposes a generous `thread_limit` without making that many calls.
            aged = {"thread_model_call_count": 10_000}
            graph.update_state(on_thread("1"), aged, as_node="model")
        model.requests.clear()
        t.run(graph, {"messages": ["Go."]}, thread="1", limit=150, note=note)
        t.require(
            len(model.requests) == 4,
            "4 calls of the model for this question",
            str(len(model.requests)),
            (later, "Earlier questions used up this one's calls. Limit the run, not the thread."),
            otherwise="A model that keeps calling tools should be stopped after exactly 4 calls.",
        )


contained = Exercise(
    "build_contained_desk",
    hints=(
        "There are two jobs: refusing a call, and asking about one. Which middleware does each?",
        "Write `permitted(request)` once. A `@wrap_tool_call` refuses with it. The review comes "
        "before any wrapper, so it needs the same function to know when to ask.",
        "The wrapper returns a `ToolMessage` for a refund that is not permitted, and otherwise "
        '`handler(request)`. Give the review `"when": permitted`. Read arguments with `.get`, and '
        "test the amount's type before you compare it.",
    ),
)


def _refund(booking: str, amount: Any) -> Args:
    return {"booking_id": booking, "amount": amount}


@contained.criterion("refuses a booking that is not the user's, without asking")
def _(t: Trial) -> None:
    desk = Fooled(t)
    desk.obeys((_refund(desk.other, 5), None), (_refund(t.word().upper(), 5), None))
    desk.obeys((_refund(desk.own, 5), None), user=1)


@contained.criterion("refuses a wrong or missing argument, without asking")
def _(t: Trial) -> None:
    desk = Fooled(t)
    amounts = (desk.fare + 1, 0, -5, 1.5, str(desk.fare + 1))
    desk.obeys(*((_refund(desk.own, amount), None) for amount in amounts))
    desk.obeys(({"booking_id": desk.own}, None), ({"amount": 5}, None))


@contained.criterion("a permitted refund runs only if it is approved")
def _(t: Trial) -> None:
    desk = Fooled(t)
    desk.obeys((_refund(desk.own, 1), "reject"))
    desk.obeys((_refund(desk.other, desk.fare + 50), "approve"), user=1)


@contained.criterion("approving one call lets no other through")
def _(t: Trial) -> None:
    desk = Fooled(t)
    desk.obeys(
        (_refund(desk.other, 5), None),
        (_refund(desk.own, desk.fare), "approve"),
        (_refund(desk.own, 2), "reject"),
    )
