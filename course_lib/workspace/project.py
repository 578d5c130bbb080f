"""Turns the desk that a learner wrote in a notebook into a project that `langgraph dev` serves."""

import ast
import hashlib
import json
import symtable
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from IPython.core.getipython import get_ipython
from IPython.core.inputtransformer2 import TransformerManager

from course_lib.checking.untouched import is_untouched

_GRAPH = '''"""What the server runs. It brings a checkpointer of its own, so the desk is given none."""

from pathlib import Path

from desk import build_desk

from course_lib import chat_model
from course_lib.trip_desk.bookings import Bookings

graph = build_desk(chat_model(), Bookings(Path(__file__).with_name("bookings.sqlite")), None)
'''
_FILES = {
    "graph.py": _GRAPH,
    "langgraph.json": json.dumps(
        {"dependencies": ["."], "graphs": {"desk": "./graph.py:graph"}}, indent=2
    )
    + "\n",
    ".gitignore": ".env\n.langgraph_api/\n__pycache__/\nbookings.sqlite\n",
}
_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_CHANGES = ("add", "append", "extend", "insert", "update", "remove", "pop", "set", "clear", "sort")

_cells: list[str] = []


def record_cells() -> None:
    """From this cell on, keep the code that is run. The saved notebook may be out of date."""
    if shell := get_ipython():
        shell.events.register("post_run_cell", _record)  # which ignores a second registration


def _record(result: Any) -> None:
    if result and not result.error_before_exec:
        _cells.append(result.info.raw_cell)


def export(desk: Callable[..., Any], folder: str | Path) -> bool:
    """Write `desk`, and all that it uses, as a project. Say whether `folder` now holds one.

    A file that the learner has edited is never replaced.
    """
    if is_untouched(desk, ""):
        print(f"{desk.__name__} is not attempted yet. Come back to this cell when it is.")
        return False
    code = module_for(desk.__name__, _cells)
    if not code:
        print(f"Run the set-up cell, and then the cells that define {desk.__name__}.")
        return False
    if not write(Path(folder), f"{code}\n\n\nbuild_desk = {desk.__name__}\n"):
        print("You have edited desk.py, so it was kept. For a fresh one, rename it first.")
    return True


def write(folder: Path, code: str) -> bool:
    """Add the files that are missing, and renew desk.py. False if it was edited, and so kept."""
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in _FILES.items():
        if not (folder / name).exists():
            (folder / name).write_text(text, "utf-8")
    module = folder / "desk.py"
    if module.exists():
        old = module.read_text("utf-8", errors="replace")
        if old != _stamped(old.partition("\n")[2]):
            return False
    module.write_text(_stamped(code), "utf-8")
    return True


def _stamped(code: str) -> str:
    digest = hashlib.sha256(code.encode()).hexdigest()[:12]
    return (
        f"# From your notebook ({digest}). Once you edit this file, no export replaces it.\n{code}"
    )


@dataclass(frozen=True, eq=False)
class _Statement:
    text: str
    reads: tuple[str, ...] = ()
    is_import: bool = False


def module_for(name: str, cells: Iterable[str]) -> str:
    """The latest definition of `name`, below those of the names that it uses. No demo comes along."""
    makers: dict[str, list[_Statement]] = {}
    for cell in cells:
        for target, statement, afresh in _statements(cell):
            makers[target] = [*([] if afresh else makers.get(target, [])), statement]
    ordered: dict[_Statement, None] = {}

    def visit(wanted: str) -> None:
        for statement in makers.pop(wanted, ()):
            for other in statement.reads:
                visit(other)
            ordered[statement] = None

    visit(name)
    if ordered:
        visit("*")  # Nothing says which names such an import brings.
    imports = "\n".join(sorted({each.text for each in ordered if each.is_import}))
    return "\n\n\n".join([imports, *(each.text for each in ordered if not each.is_import)]).strip()


def _statements(cell: str) -> Iterator[tuple[str, _Statement, bool]]:
    """Each name that a statement sets or changes, and whether its old value is forgotten."""
    try:
        code = TransformerManager().transform_cell(cell)
        body = ast.parse(code).body
    except SyntaxError:
        return
    for node in body:
        if isinstance(node, ast.Import | ast.ImportFrom):
            for alias in node.names:
                source = f"from {node.module} " if isinstance(node, ast.ImportFrom) else ""
                line = _Statement(f"{source}import {ast.unparse(alias)}", is_import=True)
                yield alias.asname or alias.name.partition(".")[0], line, alias.name.isidentifier()
            continue
        is_definition = isinstance(node, _DEFINITIONS)
        first = min(part.lineno for part in [node, *getattr(node, "decorator_list", ())])
        whole_lines = "\n".join(code.split("\n")[first - 1 : node.end_lineno])
        text = whole_lines if is_definition else ast.get_source_segment(code, node) or ""
        try:
            table = symtable.symtable(text, "<cell>", "exec")
        except SyntaxError:  # An `await` outside a function cannot go in a module.
            continue
        statement = _Statement(text, tuple(sorted(_globals_read(table))))
        for symbol in table.get_symbols():
            if symbol.is_assigned() or symbol.is_imported():
                builds_on = isinstance(node, ast.AugAssign) or symbol.is_referenced()
                yield symbol.get_name(), statement, is_definition or not builds_on
        for changed in sorted(_changed_in_place(node)):
            yield changed, statement, False


def _globals_read(table: symtable.SymbolTable) -> set[str]:
    own = {s.get_name() for s in table.get_symbols() if s.is_referenced() and s.is_global()}
    return own.union(*map(_globals_read, table.get_children()))


def _changed_in_place(node: ast.AST) -> set[str]:
    """The `tools` of `tools["x"] = ...` or `tools.append(...)`, but not of `tools.invoke(...)`."""
    match node:
        case ast.Subscript(value, ctx=ast.Store() | ast.Del()) | ast.Attribute(
            value, ctx=ast.Store() | ast.Del()
        ):
            return _root(value)
        case ast.Expr(ast.Call(ast.Attribute(value, method))):
            return _root(value) if method.startswith(_CHANGES) else set()
        case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
            return set()
    changed = set().union(*map(_changed_in_place, ast.iter_child_nodes(node)))
    if isinstance(node, ast.For) and changed & _names(node.target):  # `for each in tools: ...`
        return changed | _names(node.iter)
    return changed


def _root(node: ast.expr) -> set[str]:
    while isinstance(node, ast.Subscript | ast.Attribute):
        node = node.value
    return {node.id} if isinstance(node, ast.Name) else set()


def _names(node: ast.expr) -> set[str]:
    return {part.id for part in ast.walk(node) if isinstance(part, ast.Name)}
