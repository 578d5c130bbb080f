"""Loads the answers in tests/answers/, and turns each into a function.

A lesson's file maps each exercise to `right`, `wrong` and `constant` lists. A case is one of:

    code: the whole answer
    returns: an expression that the answer returns, whatever its arguments
    edit: [old, new, ...], applied to the reference answer, or with `starter: true` to the starter,
        or with `code` to that code

A wrong case also has `says`, a part of the diagnosis that it must get.

The files in tests/answers/unseen/ hold answers that a language model wrote from the learner's
notebook alone, without sight of the solutions or the checks.
"""

import ast
import json
import sys
import types
from functools import cache
from pathlib import Path
from typing import TypedDict

import yaml
from langgraph.graph import START, StateGraph

from course_lib import catalog
from course_lib.authoring import source

ANSWERS = Path(__file__).parent.parent / "answers"
# In these lessons an answer may call the earlier ones, so it is given their reference answers.
CUMULATIVE = {"27_capstone"}
_DEFINITIONS = (ast.Import, ast.ImportFrom, ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)


def constant_graph(state, **options):
    """A graph that ignores its input and ends with `state`."""
    builder = StateGraph(TypedDict("Constant", dict.fromkeys(state, object)))
    return builder.add_node("n", lambda _: state).add_edge(START, "n").compile(**options)


@cache
def cases(lesson):
    merged = {}
    for path in sorted(ANSWERS.rglob(f"{lesson}.yaml")):
        for exercise, kinds in yaml.load(path.read_bytes(), yaml.CSafeLoader).items():
            for kind, found in kinds.items():
                merged.setdefault(exercise, {}).setdefault(kind, []).extend(found)
    return merged


@cache
def _cells(lesson):
    return json.loads((catalog.DATA / "solutions" / f"{lesson}.ipynb").read_bytes())["cells"]


def task(entry):
    return next(task for task in source.tasks(_cells(entry.lesson)) if task.id == entry.id)


@cache
def _names(entry):
    """What the cells above an exercise import and define. No demo is run."""
    module = types.ModuleType(f"lesson_{entry.id}")
    sys.modules[module.__name__] = module  # Dataclasses and type hints look themselves up here.
    module.constant_graph = constant_graph
    for index, cell in enumerate(_cells(entry.lesson)[: task(entry).cell]):
        code = "".join(cell["source"])
        visible = entry.lesson in CUMULATIVE or "BEGIN ANSWER" not in code
        if cell["cell_type"] == "code" and not cell["metadata"] and visible:
            for statement in ast.parse(code).body:
                if index < 2 or isinstance(statement, _DEFINITIONS):
                    try:
                        exec(compile(ast.Module([statement], []), "<lesson>", "exec"), vars(module))
                    except NameError:
                        continue  # It leans on a demo's variable, so no answer may lean on it.
    return vars(module)


def define(entry, code):
    names = dict(_names(entry))
    for statement in ast.parse(code).body:
        exec(compile(ast.Module([statement], []), "<answer>", "exec"), names)
    return names[entry.id]


def code_of(entry, case):
    if "returns" in case:
        return f"def {entry.id}(*args):\n    return {case['returns']}"
    code = case.get("code") or (task(entry).starter if case.get("starter") else task(entry).answer)
    edits = case.get("edit", []) if "code" in case else case["edit"]
    for old, new in zip(edits[::2], edits[1::2], strict=True):
        assert old in code, f"{entry.id} no longer contains {old!r}"
        code = code.replace(old, new)
    return code
