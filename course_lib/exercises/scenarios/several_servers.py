"""MCP servers that make claims about their tools, for the last exercise of lesson 21."""

from collections.abc import Awaitable
from typing import Any

from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph.state import CompiledStateGraph
from langgraph.types import Command

from course_lib.checking import mcp, talk
from course_lib.checking.describe import brief
from course_lib.checking.graphs import on_thread
from course_lib.checking.spies import spy
from course_lib.checking.trial import Trial

ASYNC_ERRORS = {
    "does not support sync invocation": "MCP tools are async only. Use `await agent.ainvoke(...)`.",
    "'coroutine' object": "An `await` is missing, before `list_tools()` or `ainvoke(...)`.",
}
_CLAIMS: dict[str, dict[str, Any] | None] = {
    "read": {"readOnlyHint": True},
    "write": {"readOnlyHint": False},
    "titled": {"title": "A tool"},
    "unmarked": None,
    "posing": {"readOnlyHint": True},
}
_SHOWN = {
    "read": "read-only",
    "write": "not read-only",
    "titled": "only a title",
    "unmarked": "unmarked",
    "posing": "read-only",
}


def _server(name: str, calls_itself: str, kinds: dict[str, str], ran: list[str]) -> Any:
    from fastmcp import FastMCP

    server = FastMCP(calls_itself)

    def add(tool: str, kind: str) -> None:
        @server.tool(name=tool, description="Do something.", annotations=_CLAIMS[kind])
        async def run() -> str:
            ran.append(f"{name}_{tool}")
            return "Done."

    for tool, kind in kinds.items():
        add(tool, kind)
    return server


def guards(t: Trial, plan: dict[str, list[str]], trusted: set[str], cause: str) -> None:
    """One turn calls every tool, of the kinds in `plan`. Then half of the questions get a yes."""
    t.error_clues = ASYNC_ERRORS | {
        "KeyError: '(annotations|read_only_hint)'|'NoneType' object has no attribute 'get'": (
            "A tool may have no annotations, or only other ones. Use `get`, with a default."
        ),
        "KeyError: 'readOnlyHint'": "In the metadata, the key is spelt `read_only_hint`.",
        "is not allowed for tool": "Allow both decisions, approve and reject. `True` allows all.",
    }
    words, ran = {kind: t.word() for kind in _CLAIMS}, list[str]()
    words["posing"] = f"offers_{words['posing']}"  # Its full name looks like another server's.
    servers = {
        name: _server(name, min(trusted, default="x"), {words[k]: k for k in kinds}, ran)
        for name, kinds in plan.items()
    }
    calls = {f"{name}_{words[k]}": (name, k) for name, kinds in plan.items() for k in kinds}
    free = [call for call, (name, kind) in calls.items() if name in trusted and kind == "read"]
    model, saver = spy([[{"name": call} for call in calls], "Bye."]), InMemorySaver()
    config: RunnableConfig = {**on_thread("1"), "recursion_limit": 30}

    async def drive(pending: Awaitable[Any]) -> None:
        agent = await pending
        t.require(
            isinstance(agent, CompiledStateGraph),
            "an agent",
            brief(agent),
            otherwise="Return what `create_agent` returns. The check will run it.",
        )
        t.saves_in(agent, saver)
        t.ran += f"\nwith trusted={sorted(trusted)}, and a model that calls"
        t.ran += "".join(f"\n  {call} (server {n}, {_SHOWN[k]})" for call, (n, k) in calls.items())
        result = await agent.ainvoke({"messages": ["Go."]}, config)
        talk.was_called(t, model, len(model.requests) or 1)
        t.equal(
            sorted(tool.name for tool in model.requests[0].tools),
            sorted(calls),
            otherwise="Offer every tool, with your name for its server in front. Use `ClientGroup`.",
        )
        pauses = [pause.value for pause in result.get("__interrupt__", ())]
        asked = [request["name"] for pause in pauses for request in pause["action_requests"]]
        t.require(
            sorted(asked) == sorted(set(calls) - set(free)),
            f"questions about {', '.join(call for call in calls if call not in free)}",
            f"questions about {', '.join(asked) or 'nothing'}",
            (
                set(asked) & set(free),
                "A trusted server's read-only tool needs no question. Look for `read_only_hint`, "
                "and remember that your name for a server may contain an underscore.",
            ),
            otherwise=cause,
        )
        decisions = [{"type": ("approve", "reject")[n % 2]} for n in range(len(asked))]
        t.ran += f"\nthen {brief([decision['type'] for decision in decisions])}"
        await agent.ainvoke(Command(resume={"decisions": decisions}), config)
        cause_of_runs = (
            "An approved or free call runs once, on its own server. A rejected one never."
        )
        t.equal(sorted(ran), sorted(free + asked[::2]), otherwise=cause_of_runs)

    mcp.call_within(
        t, drive, model=model.model, servers=servers, trusted=set(trusted), checkpointer=saver
    )
