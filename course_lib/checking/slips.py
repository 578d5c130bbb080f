"""Names the cause of an error that an answer raised during a check."""

from collections.abc import Mapping

from course_lib.checking.evidence import behind_error, missing_key
from course_lib.checking.mistakes import explain, first_match
from course_lib.checking.recording import Run

# Python's own errors. In an exercise their cause is a fair guess; in any other cell it is not.
_SLIPS = {
    r"'function' object is not iterable": (
        "A function was given where a name belongs. Edges take a node's name, as a string."
    ),
    r"(\w+)\(\) takes 0 positional arguments but 1": r"A node is handed the state: `def \1(state)`.",
    r"NameError: name 'state' is not|\w+\(\) missing 1 required positional argument: 'state'": (
        "Hand `add_node` the function itself, without brackets. LangGraph will call it."
    ),
    r"unsupported operand type\(s\) for .{1,3}: 'dict' and 'int'": (
        "That is arithmetic on the whole state, which is a dictionary. Read the key first."
    ),
    r"unsupported operand type.*'NoneType'": (
        "A value is `None`. `get` returns that for a missing key, unless you give it a default."
    ),
    r"dictionary update sequence element": "Something else was given where a dictionary is needed.",
    r"can only concatenate list \(not \"(\w+)\"\) to list": (
        r"A `\1` was added to a list. An update to a list is a list too, even of one item."
    ),
    r"'dict' object has no attribute '(\w+)'": (
        r'This value is a dictionary, so read it with `["\1"]` and not with a dot.'
    ),
    r"'(?!\w*Message|NoneType|Command|Runtime|Context|Item)[A-Z]\w*' object "
    r"(?:is not subscriptable|has no attribute 'get')": (
        "That is an object, as a dataclass or Pydantic state is. Read its fields with a dot."
    ),
    r"'NoneType' object has no attribute '(put|search|aput|asearch)'": (
        r"There is no store to call `\1` on. Pass it to `compile(store=...)`."
    ),
    r"checkpointer.*Received \w*Store": "The first argument is the checkpointer. Write `store=store`.",
    r"NameError: name '(\w+)' is not defined": (
        r"`\1` is not defined. Check its spelling, or run the earlier cell that defines it."
    ),
    r"^ToolInvocationError": "`handle_tool_errors` replaces the default. Name `ToolException` as well.",
    r"'async_generator' object is not iterable": "Read `astream` with `async for`.",
    r"^MemoryError": "Your code ran out of memory. Look for a list or a text that never stops growing.",
    r"^SystemExit": "Your code calls `sys.exit()` or `exit()`. Return a value instead.",
}


def diagnose(error: BaseException, run: Run | None, clues: Mapping[str, str]) -> str | None:
    """What the run proves comes first, then the exercise's own `clues`, then what is usual."""
    return (
        (behind_error(error, run) if run else None)
        or first_match(error, clues)
        or first_match(error, _SLIPS)
        or (missing_key(error, run) if run and isinstance(error, KeyError) else None)
        or explain(error)
    )
