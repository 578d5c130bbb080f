"""Probes for answers that are tools."""

from typing import Any

from langchain_core.tools import BaseTool
from langchain_core.utils.function_calling import convert_to_openai_tool

from course_lib.checking.describe import brief
from course_lib.checking.recording import wait_for
from course_lib.checking.trial import Trial


def made(t: Trial, **arguments: Any) -> BaseTool:
    """Call the answer, which must return a tool."""
    return as_tool(t, t.call(**arguments))


def as_tool(t: Trial, value: Any) -> BaseTool:
    t.require(
        isinstance(value, BaseTool),
        "a tool",
        f"the function {value.__name__}" if hasattr(value, "__code__") else brief(value),
        (value is None, "Nothing came back. End your function by returning the tool."),
        (hasattr(value, "__code__"), "That is a plain function. Decorate it with `@tool`."),
        otherwise="Return the tool itself, and leave it to the check to invoke it.",
    )
    return value  # type: ignore[no-any-return]


def parameters(tool: BaseTool) -> dict[str, Any]:
    """The arguments as the model sees them."""
    return dict(convert_to_openai_tool(tool)["function"]["parameters"].get("properties", {}))


def takes(t: Trial, tool: BaseTool, *names: str) -> None:
    t.require(
        sorted(parameters(tool)) == sorted(names),
        f"the arguments {', '.join(names)}",
        ", ".join(parameters(tool)) or "none",
        (
            "runtime" in parameters(tool),
            "The model is asked for `runtime`. Give it its type, `runtime: ToolRuntime`.",
        ),
        otherwise="The tool's arguments must have the names that the exercise gives.",
    )


def use(t: Trial, tool: BaseTool, **arguments: Any) -> Any:
    t.ran = f"{tool.name}.invoke({brief(arguments)})"
    is_async = getattr(tool, "coroutine", None) and not getattr(tool, "func", None)
    return wait_for(tool.ainvoke(arguments)) if is_async else tool.invoke(arguments)


def refuses(t: Trial, tool: BaseTool, error: type[Exception], cause: str, **arguments: Any) -> None:
    """The tool raises `error` for these arguments. `cause` explains an answer instead."""
    try:
        result = use(t, tool, **arguments)
    except error as refusal:
        cause = "The message is all that the model will learn. Say what was wrong."
        return t.require(str(refusal), "an error with a message", "an empty one", otherwise=cause)
    except Exception as other:
        kind = type(other).__name__
        t.fail(
            f"it raises {error.__name__}",
            f"{kind}: {str(other)[:120]}",
            f"`{kind}` escaped. Prevent it or catch it, and raise `{error.__name__}` instead.",
        )
    t.fail(
        f"it raises {error.__name__}",
        f"it returned {brief(result)}",
        (isinstance(result, Exception), "The error was returned. Write `raise`, not `return`."),
        (
            tool.handle_tool_error,
            "`handle_tool_error` turns the error into a result. Leave it off.",
        ),
        cause,
    )
