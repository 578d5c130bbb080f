"""Decides which statements of a notebook run, and after which one each answer is judged."""

import ast
import dis
import json
import linecache
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache
from types import CodeType

from IPython.core.inputtransformer2 import TransformerManager

from course_lib import catalog
from course_lib.authoring.source import checked_in

_DEFINITIONS = (ast.Import, ast.ImportFrom, ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
# With these, code can reach a demo's variables or files without naming them.
_REACHES_ANYWHERE = {
    "globals",
    "locals",
    "vars",
    "eval",
    "exec",
    "open",
    "get_ipython",
    "_",
    "sys",
    "Path",
}
_LOADS = {"LOAD_NAME", "LOAD_GLOBAL", "LOAD_FROM_DICT_OR_GLOBALS"}
_ONLY_MEASURES = re.compile(r"\A\s*%%(time|capture)\b.*")
_transform = TransformerManager().transform_cell


@dataclass(frozen=True)
class Statement:
    code: CodeType | SyntaxError
    text: str = ""
    is_definition: bool = False
    binds: frozenset[str] = frozenset()
    reads: frozenset[str] = frozenset()  # global names, at any depth


@dataclass
class Step:
    place: tuple[int, int]  # the cell, and the statement in it
    statement: Statement
    is_demo: bool
    judge: list[str] = field(default_factory=list)  # the answers to judge once it has run


@cache
def statements(source: str) -> tuple[Statement, ...]:
    name = f"<cell {hash(source):x}>"
    try:
        python = _transform(_ONLY_MEASURES.sub("", source))
        linecache.cache[name] = (len(python), None, python.splitlines(keepends=True), name)
        lines = python.split("\n")
        return tuple(_statement(node, lines, name) for node in ast.parse(python, name).body)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        return (Statement(error if isinstance(error, SyntaxError) else SyntaxError(str(error))),)


def _statement(node: ast.stmt, lines: list[str], name: str) -> Statement:
    code = compile(ast.Module([node], []), name, "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
    binds = {getattr(node, "name", "")} - {""}
    for part in [] if binds else ast.walk(node):
        if isinstance(part, ast.alias):
            binds.add((part.asname or part.name).partition(".")[0])
        elif isinstance(part, ast.FunctionDef | ast.ClassDef):
            binds.add(part.name)
        elif isinstance(getattr(part, "ctx", None), ast.Store | ast.Del):
            binds |= {each.id for each in ast.walk(part) if isinstance(each, ast.Name)}
    first = min(part.lineno for part in [node, *getattr(node, "decorator_list", ())])
    text = "\n".join(lines[first - 1 : node.end_lineno])
    return Statement(code, text, isinstance(node, _DEFINITIONS), frozenset(binds), _reads(code))


def _reads(code: CodeType) -> frozenset[str]:
    names = {step.argval for step in dis.get_instructions(code) if step.opname in _LOADS}
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            names |= _reads(constant)
        elif isinstance(constant, str):  # A type hint may be a string, such as "list[State]".
            names.update(re.findall(r"\b[A-Z]\w*", constant[:200]))
    return frozenset(names)


def issued(lesson: str) -> list[str]:
    """A lesson's code cells, as a learner gets them."""
    path = next(each.path for each in catalog.lessons() if each.name == lesson)
    cells = json.loads(path.read_bytes())["cells"]
    return ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]


@cache
def demos() -> frozenset[str]:
    """The code cells of the course, as issued, that are not exercises."""
    code = (source for lesson in catalog.lessons() for source in issued(lesson.name))
    return frozenset(source for source in code if not checked_in(source))


def plan(cells: Sequence[str], exercises: Iterable[str], *, skip_demos: bool) -> list[Step]:
    steps = [
        Step((cell, number), statement, source in demos())
        for cell, source in enumerate(cells)
        for number, statement in enumerate(statements(source))
    ]
    steps = _needed(steps) if skip_demos else steps
    steps.append(Step((len(cells), 0), Statement(compile("", "<end>", "exec")), is_demo=False))
    for name in exercises:
        call = re.compile(rf"^[^#\n]*\bcheck\(\s*{name}\s*,?\s*\)", re.MULTILINE)
        moment = steps[-1]
        for step in steps:
            if step.statement.is_definition:
                moment = steps[-1] if name in step.statement.binds else moment
            elif call.search(step.statement.text):
                moment = step
            elif name in step.statement.binds:
                moment = steps[-1]
        moment.judge.append(name)
    return steps


def _needed(steps: list[Step]) -> list[Step]:
    """The learner's own steps, and the demos' definitions that those mention.

    If that code reads any variable of a demo, any demo may have changed it, so all of them run.
    """
    kept = [not step.is_demo for step in steps]
    words = {name for step in steps if not step.is_demo for name in step.statement.reads}
    grew = True
    while grew:
        grew = False
        for index, step in enumerate(steps):
            if not kept[index] and step.statement.is_definition and step.statement.binds & words:
                kept[index] = grew = True
                words |= step.statement.reads
    needed = [step for step, keep in zip(steps, kept, strict=True) if keep]
    variables = _REACHES_ANYWHERE.union(
        *(
            step.statement.binds
            for step in steps
            if step.is_demo and not step.statement.is_definition
        )
    )
    return steps if words & variables else needed
