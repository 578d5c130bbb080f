"""What the course adds to IPython: a call budget for each cell, explained errors, no lost cards.

Every set-up cell imports this, so the heavy imports wait until a cell has failed.
"""

import ast
import sys
import traceback
from pathlib import Path
from types import TracebackType
from typing import Any

_VIEWS = {"check", "hint", "solution", "progress", "show", "step", "trace", "chat"}
_KEEP = f"__import__('sys').modules['{__name__}'].keep"


def shell() -> Any:
    return sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None


def watch_cells() -> None:
    if ipython := shell():
        ipython.events.register("pre_run_cell", _renew_budget)
        ipython.events.register("post_run_cell", _explain)
        ipython.ast_transformers.append(_KeepViews())
        if not ipython.custom_exceptions:
            ipython.set_custom_exc((Exception,), _show_error)


def _renew_budget(_: object) -> None:
    if budget := sys.modules.get("course_lib.models.budget"):
        budget.renew()


class _KeepViews(ast.NodeTransformer):
    """A cell shows only its last value, so a card with a line of code under it would be lost."""

    def visit_Module(self, node: ast.Module) -> ast.Module:
        self._last = node.body[-1:]
        self.generic_visit(node)
        return node

    def visit_Expr(self, node: ast.Expr) -> ast.Expr:
        called = getattr(node.value, "func", None)
        if isinstance(called, ast.Name) and called.id in _VIEWS and node not in self._last:
            keep = ast.parse(_KEEP, mode="eval").body
            for part in ast.walk(keep):
                ast.copy_location(part, node)
            node.value = ast.Call(keep, [node.value], [])
        return node

    def visit_FunctionDef(self, node: ast.AST) -> ast.AST:
        return node  # An answer must be the same code here as when it is graded.

    visit_AsyncFunctionDef = visit_ClassDef = visit_FunctionDef


def keep(value: object) -> None:
    """Display one of our views. A learner's own function may have the name of one."""
    if type(value).__module__.startswith("course_lib.views."):
        from IPython.display import display

        display(value)


def _hidden_libraries() -> list[str]:
    """If there are any, the explanations cannot be imported either."""
    from course_lib.workspace import shadows

    return shadows.find(Path.cwd())


def _explain(cell: Any) -> None:
    if not (cell and cell.error_in_exec):
        return
    if hidden := _hidden_libraries():
        print(*hidden, sep="\n")
    else:
        from course_lib.views.explanation import display_explanation

        display_explanation(cell.error_in_exec)


def _show_error(
    ipython: Any, kind: type, error: Exception, stack: TracebackType, tb_offset: int | None = None
) -> None:
    """An explained error needs no screens of library code between the cell and its message."""
    lines = [] if _hidden_libraries() else _in_brief(error, stack)
    if lines:
        vars(error)["_render_traceback_"] = lambda: lines
    ipython.showtraceback((kind, error, stack), running_compiled_code=True)
    if lines:
        del vars(error)["_render_traceback_"]  # so that %tb has all of it


def _in_brief(error: Exception, stack: TracebackType) -> list[str]:
    from course_lib.checking import frames
    from course_lib.views.explanation import explain

    if not explain(error):
        return []
    theirs = frames.learner_frames(traceback.walk_tb(stack))[-10:]
    places = [frames.describe(frame).replace("in <module>", "in the cell", 1) for frame in theirs]
    return [
        "Traceback, without the libraries' lines (run %tb to see them):",
        *(f"  {place}" for place in places),
        f"{type(error).__name__}: {error}",
    ]
