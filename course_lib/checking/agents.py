"""Probes for agents: tools that record their runs, and a model that asks for them."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from langchain_core.messages import AIMessage, BaseMessage, ToolMessage, convert_to_messages
from langchain_core.tools import BaseTool, StructuredTool
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.prebuilt import ToolNode, tools_condition
from langgraph.store.base import BaseStore
from pydantic import BaseModel

from course_lib.checking import spies, talk
from course_lib.checking.describe import brief
from course_lib.checking.recording import Graph
from course_lib.checking.trial import Trial
from course_lib.models.protocol import Request, Turn
from course_lib.models.scripted import Script

UNBOUND = (
    "The model was offered no tools. Call the object that `model.bind_tools(tools)` returns. "
    "(From lesson 08 on, `create_agent` binds the tools that it is given.)"
)
CONTEXT_ERRORS = {
    "'(dict|NoneType)' object has no attribute 'user_id'": (
        "The context was not made into a `Context`. Pass `context_schema=Context`."
    ),
    "'Context' object is not subscriptable": "`Context` is a dataclass. Read `.user_id` with a dot.",
    "missing 1 required positional argument: '(?!state)": (
        "LangGraph passes the runtime only to a parameter that is named `runtime`."
    ),
    "KeyError: 'user_id'": "The user is not in the state. Read `runtime.context.user_id`.",
    r"runtime\s+Field required|Cannot generate a JsonSchema|Unable to generate pydantic": (
        "In a tool, the type is `ToolRuntime[Context]`. `Runtime` is for nodes."
    ),
}


@dataclass
class Context:
    user_id: str


class _Key(BaseModel):
    key: str


class _KeyTool(StructuredTool):
    def get_input_schema(self, config: Any = None) -> type[BaseModel]:
        return _Key  # `ToolNode` asks for it, and LangChain would build a class for each tool.


@dataclass
class Toolbox:
    """Two tools with made-up names. Each takes a `key`, and raises for those in `failures`."""

    names: tuple[str, str]
    failures: dict[str, Exception] = field(default_factory=dict)
    runs: list[tuple[str, str]] = field(default_factory=list)

    @classmethod
    def of(cls, t: Trial) -> "Toolbox":
        return cls((f"find_{t.word()}", f"get_{t.word()}"))

    @property
    def tools(self) -> list[BaseTool]:
        return [self._tool(name) for name in self.names]

    def call(self, which: int, key: str) -> dict[str, Any]:
        return {"name": self.names[which], "args": {"key": key}, "id": f"call_{key}"}

    def result(self, call: dict[str, Any]) -> str:
        return f"{call['name']} has {call['args']['key']}"

    def _tool(self, name: str) -> BaseTool:
        def run(key: str, **more: Any) -> str:
            self.runs.append((name, " ".join([key, *more])))
            if key in self.failures:
                raise self.failures[key]
            return self.result({"name": name, "args": {"key": key}})

        schema = {"type": "object", "properties": {"key": {"type": "string"}}, "required": ["key"]}
        return _KeyTool(name=name, description="Look a key up.", args_schema=schema, func=run)


def caller(turns: Sequence[Any]) -> spies.Spy:
    """Plays `turns`, but like a real model it calls no tool unless it is offered some."""
    script = Script(turns, then=Turn("(no more turns)"))

    def respond(request: Request) -> Turn:
        turn = script(request)
        return turn if request.tools or not turn.calls else replace(turn, text="No idea.", calls=())

    return spies.spy(respond)


def react(model: spies.Spy, tools: Sequence[BaseTool]) -> Graph:
    """The plain agent loop, with the nodes `agent` and `tools`."""
    builder = StateGraph(MessagesState).add_node("tools", ToolNode(tools))
    bound = model.model.bind_tools(tools)
    builder.add_node("agent", lambda state: {"messages": [bound.invoke(state["messages"])]})
    builder.add_edge(START, "agent").add_edge("tools", "agent")
    return builder.add_conditional_edges("agent", tools_condition).compile()


def tool_runner(tools: Sequence[BaseTool], store: BaseStore | None = None) -> Graph:
    """A graph that only runs tools, for those that need a `ToolRuntime`."""
    builder = StateGraph(MessagesState, context_schema=Context).add_node("tools", ToolNode(tools))
    graph: Graph = builder.add_edge(START, "tools").compile(store=store)
    return graph


def use_as(t: Trial, runner: Graph, user: str, name: str, **args: str) -> str:
    """Call a tool for this user, and return its result. The call is added to "Ran"."""
    earlier = f"{t.ran}\nthen " if t.last and t.last.graph is runner else ""
    message = AIMessage("", tool_calls=[{"name": name, "args": args, "id": "1"}])
    try:
        run = t.run(runner, {"messages": [message]}, context={"user_id": user})
    finally:
        t.ran = f"{earlier}{name}({', '.join(map(repr, args.values()))}) as {user}"
    return str(run.get("messages")[-1].text)


def offers(t: Trial, model: spies.Spy, names: Sequence[str]) -> None:
    """Every request offered all of the tools."""
    if not model.requests:
        talk.was_called(t, model, 1)
    for request in model.requests:
        offered = [tool.name for tool in request.tools]
        t.require(
            set(names) <= set(offered),
            f"the model is offered {', '.join(names)}",
            ", ".join(offered) or "no tools",
            (not offered, UNBOUND),
            otherwise="Bind all of the `tools` that your function is given.",
        )


def results(messages: Any) -> list[tuple[str, str]]:
    """The call id and the text of each tool message."""
    found = convert_to_messages(messages or [])
    return [(m.tool_call_id, str(m.text)) for m in found if isinstance(m, ToolMessage)]


def ends_on(t: Trial, messages: Sequence[BaseMessage] | None, text: str, otherwise: str) -> None:
    """The last message is the assistant's, and says `text`."""
    last = talk.lines(messages)[-1:]
    t.require(
        last == [("assistant", text)],
        f"a last message of AIMessage({text!r})",
        brief(list(messages or [])[-1:])[1:-1] or "no messages",
        (
            last and last[0][0] == "tool",
            "The run ended on a tool's result, which the model never read. "
            "An edge must lead from the tools back to the model.",
        ),
        (
            messages and getattr(messages[-1], "tool_calls", None),
            "The run ended while the model was asking for a tool. Route such a reply to the tools.",
        ),
        (
            last == [("user", text)],
            "The reply was filed as the user's. Return the message, not its text.",
        ),
        otherwise=otherwise,
    )
