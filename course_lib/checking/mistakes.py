"""Explains the errors that mistakes with LangGraph raise, and no others.

Each table maps a pattern for "ErrorType: message" to the cause. \\1 is the pattern's first group.
"""

import linecache
import re
import traceback
from collections.abc import Mapping
from types import FrameType

# These count only when one of the libraries raised them.
_FROM_THE_LIBRARIES = {
    r"Graph must have an entrypoint": (
        "No edge leaves `START`, so the graph has nowhere to begin. "
        "Add an edge from `START` to the first node."
    ),
    r"unknown (?:node|target) [`']((?i:start|end))[`']": (
        r"`\1` in quotes is the name of a node that does not exist. "
        "Use the constants `START` and `END`, without quotes."
    ),
    r"unknown (?:node|target) [`']<function (?:\S+\.)?(\w+)": (
        r"An edge was given the function `\1`. Edges take a node's name, as a string."
    ),
    r"unknown (?:node|target) [`'](.+?)[`']": (
        r"An edge mentions `\1`, but no node has that name. Check the spelling, and `add_node`."
    ),
    r"Node `(.+?)` already present": (
        r"The builder already has a node named `\1`. Make a new `StateGraph` inside your "
        "function, and add each node once."
    ),
    r"Message as a sequence must be|Unsupported message type|Invalid input type.*Template": (
        "The model takes one flat list of messages. Join two lists: `[first] + others`."
    ),
    r"invalid Google-Style docstring": (
        "For `parse_docstring`, write a summary, an empty line, and then `Args:` with its lines."
    ),
    r"Invalid checkpointer provided.*Connection": "That is the bare connection. Wrap it in a saver.",
    r"'(str|\w+Path)' object has no attribute '(executescript|cursor)'": (
        "`SqliteSaver` takes a connection, not a path. Make one with `sqlite3.connect`."
    ),
    r"InvalidUpdateError: Expected dict": (
        "A node returned a bare value. A node returns a dictionary of the keys to update."
    ),
    r"At key '(.+?)': Can receive only one value per step": (
        r"Two nodes ran in the same step and both wrote `\1`. All the edges that leave one place "
        "are followed at once. To run nodes one after the other, connect them in a line."
    ),
    r"^GraphRecursionError": (
        "The graph loops and never reaches `END`. Does something change on each lap, "
        "and does the exit test look at it? If the run is just long, raise `recursion_limit`."
    ),
    r"Invalid reducer signature": "A reducer takes two arguments: the current value and the update.",
    r"Function must have a docstring": (
        "A tool needs a docstring or a `description`: it is how the model knows when to call it."
    ),
    r"must be followed by tool messages": (
        "The model was called while a tool call had no result. Answer every call of a reply, "
        "each with a `ToolMessage` that carries the call's id. `tool.invoke(call)` makes one, "
        "if it is given the whole call."
    ),
    r"must be a response to a preceding message": (
        "The model was sent a tool result without the call that it answers. Keep the model's "
        "own message in the history, and give each result its call's id. "
        'If you trim the history, use `start_on="human"`.'
    ),
    r"No synchronous function provided": (
        "An `async def` node cannot run under `invoke` or `stream`. Use `await graph.ainvoke(...)` "
        "or `async for ... in graph.astream(...)`, or write the node with plain `def`."
    ),
    r"Checkpointer requires one or more": (
        "The graph has a checkpointer, so every run needs a `thread_id`. "
        'Pass `{"configurable": {"thread_id": "1"}}` as the config, or compile without one.'
    ),
    r"KeyError: 'thread_id'": (
        'A checkpointer needs `{"configurable": {"thread_id": ...}}`, with exactly those names.'
    ),
    r"Invalid checkpointer provided.*_GeneratorContextManager": (
        "`from_conn_string` gives a context manager, not a saver. For a graph that outlives "
        "the function, open the connection yourself and pass it to `SqliteSaver`."
    ),
    r"Cannot operate on a closed database": (
        "The connection closed when its `with` block ended, and the graph still needs it. "
        "Open it with `sqlite3.connect` and leave it open."
    ),
    r"SQLite objects created in a thread": (
        "LangGraph saves from background threads. Connect with `check_same_thread=False`."
    ),
    r"SqliteSaver does not support async": (
        "`SqliteSaver` is not async. `ainvoke` needs `AsyncSqliteSaver`."
    ),
    r"not msgpack serializable: (\w+)": (
        r"The state holds a `\1`, which a checkpointer cannot save. Keep only data in the state."
    ),
    r"Cannot use Command\(resume=\.\.\.\) without checkpointer|No checkpointer set": (
        "The graph has no checkpointer, so nothing was saved. Pass one to `compile`."
    ),
    r"multiple pending interrupts": (
        "Several interrupts are waiting. Resume with a dictionary from each one's id to its answer."
    ),
    r"^InvalidNamespaceError": (
        "Each part of a namespace must be a string, not empty and without a full stop."
    ),
    r"Expected to have a matching ToolMessage": (
        "A tool that returns a `Command` must still answer its call. Put "
        '`ToolMessage("...", tool_call_id=runtime.tool_call_id)` in the update\'s `messages`.'
    ),
    r"UnboundLocalError.*resume_is_map": (
        "`Command(resume=None)` means that there is no answer. Resume with any other value. "
        "To continue from a breakpoint, pass `None` itself as the input."
    ),
}

# These name their subject so exactly that it does not matter where they were raised.
_FROM_ANYWHERE = {
    r"'StructuredTool' object is not callable": "A tool is not called directly. Use `.invoke({...})`.",
    r"'StateGraph' object has no attribute '(a?invoke|a?stream|get_graph|get_state)'": (
        r"The builder has no `\1`. Call `compile()`, and use the graph that it returns."
    ),
    r"'CompiledStateGraph' object has no attribute '(add_\w+|compile)'": (
        r"`\1` belongs to the builder. Finish building first, and compile once, at the end."
    ),
    r"'((?:AI|Human|System|Tool)Message(?:Chunk)?)' object is not subscriptable": (
        r"That `\1` is an object, even if a dictionary went in. Read it with a dot: `.text`."
    ),
    r"Heads up! Your graph .* includes a custom": (
        "The agent server brings its own checkpointer and store. Compile the graph without them."
    ),
    r"\bBlockingError(:|', 'message')|LangGraph dev identified a synchronous blocking call": (
        "An `async def` node made a blocking call, which would stall every run on the server. "
        "Use an async client, wrap the call in `await asyncio.to_thread(...)`, or use plain `def`."
    ),
}

# What older tutorials import, and what to write today.
_MOVED = {
    r"module named 'langchain(_core)?\.pydantic_v1'": "Import from `pydantic` itself.",
    r"module named 'langchain\.schema'": (
        "Messages are in `langchain_core.messages`, `Document` in `langchain_core.documents`, "
        "and parsers in `langchain_core.output_parsers`."
    ),
    r"module named 'langchain\.prompts'": "Import from `langchain_core.prompts`.",
    r"'ChatOpenAI' from 'langchain\.chat_models'": "Write `from langchain_openai import ChatOpenAI`.",
    r"module named 'langchain\.hub'|'hub' from 'langchain'": (
        "Write the prompt in your own code, or fetch it with `langsmith.Client().pull_prompt`."
    ),
    r"'Send' from 'langgraph\.graph'": "Write `from langgraph.types import Send`.",
    r"'(AgentExecutor|create_openai_tools_agent)' from 'langchain\.agents'": (
        "Use `create_agent` from `langchain.agents`. It runs the loop itself, and needs no executor."
    ),
    r"'ToolExecutor' from 'langgraph\.prebuilt'|'langgraph\.prebuilt\.tool_executor'": (
        "Use `ToolNode` from `langgraph.prebuilt`."
    ),
    r"'Graph' from 'langgraph\.graph'": "Use `StateGraph`, with a schema for the state.",
}

QUOTED_END = "`END` is a constant. Write it without quotes."

_LIBRARIES = ("langgraph", "langchain", "openai")


def first_match(error: BaseException, table: Mapping[str, str]) -> str | None:
    text = f"{type(error).__name__}: {error}"[:5000]
    for pattern, cause in table.items():
        if found := re.search(pattern, text, re.DOTALL):
            return found.expand(cause)
    return None


def explain(error: BaseException) -> str | None:
    """The cause and the fix, or None if this is not a known mistake with LangGraph."""
    if isinstance(error, ImportError):
        today = first_match(error, _MOVED)
        return today and f"That import is from an older release. {today}"
    frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
    modules = [str(frame.f_globals.get("__name__")) for frame in frames]
    if modules and modules[-1].startswith(_LIBRARIES):
        if isinstance(error, KeyError) and modules[-1] == "langgraph.graph._branch":
            return _undeclared_route(error.args[0])
        if cause := first_match(error, _FROM_THE_LIBRARIES):
            return cause
    if cause := first_match(error, _FROM_ANYWHERE):
        return cause
    if isinstance(error, AttributeError) and error.obj is None and _reads_context(error):
        return "This run was given no context. Pass `context={...}` beside the input."
    if isinstance(error, KeyError) and modules[-2:-1] == ["langgraph._internal._runnable"]:
        return _key_not_in_state(error, frames[-1])
    if "langgraph.prebuilt.tool_node" in modules and not modules[-1].startswith(_LIBRARIES):
        return (
            "A tool raised this, and by default `ToolNode` lets that end the run. To tell the model "
            f"instead, pass `handle_tool_errors=({type(error).__name__}, ToolException)`."
        )
    return None


def _undeclared_route(value: object) -> str:
    return f"A router returned `{value!r}`, which is not in its path map or `Literal`. " + (
        QUOTED_END if str(value).lower() == "end" else "Declare every value that it can return."
    )


def _failed_expression(error: BaseException) -> str:
    failed = traceback.extract_tb(error.__traceback__)[-1]
    line = linecache.getline(failed.filename, failed.lineno or 0).encode()
    return line[failed.colno : failed.end_colno].decode(errors="replace")


def _reads_context(error: AttributeError) -> bool:
    return bool(error.__traceback__) and "runtime.context." in _failed_expression(error)


def _key_not_in_state(error: KeyError, node: FrameType) -> str | None:
    """Only if what failed is `state[...]` itself, and not a look-up in some other dictionary."""
    state = "".join(node.f_code.co_varnames[:1])
    if not re.fullmatch(rf"{state}\[[^][]*\]", _failed_expression(error)):
        return None
    return (
        f"The state that this function was given has no `{error.args[0]}`. A key exists only once "
        "the input or a node has set it, since a TypedDict has no defaults. It must also be in the "
        "schema, and in any type hint on `state`. If it is optional, use `state.get`."
    )
