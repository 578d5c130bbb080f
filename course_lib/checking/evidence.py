"""Mistakes that the record of a run proves, most of which LangGraph lets pass in silence."""

import difflib
import re
import traceback

from langgraph.errors import GraphRecursionError
from langgraph.graph import END
from langgraph.graph.state import CompiledStateGraph
from langgraph.types import Command, Overwrite

from course_lib.checking.mistakes import QUOTED_END
from course_lib.checking.recording import Run, declared_choices


def silent(run: Run | None, *, about_path: bool) -> str | None:
    """The likeliest cause of a wrong result, or of a wrong path."""
    if run is None:
        return None
    in_keys, in_edges = _lost_update(run), _two_exits(run) or _unreachable(run)
    return (in_edges or in_keys) if about_path else (in_keys or in_edges)


def unknown_route(log: str) -> str | None:
    found = re.search(r"wrote to unknown channel branch:to:(.+?), ignoring", log)
    if not found:
        return None
    if found[1].startswith("Command("):
        return "A router returned a `Command`. Only a node can: let the node before it do so."
    advice = "Return a node's exact name or `END`, or translate the value with a path map."
    return f"The run was sent to `{found[1]}`, which is not a node, so it just ended. " + (
        QUOTED_END if found[1].lower() == "end" else advice
    )


def behind_error(error: BaseException, run: Run) -> str | None:
    """A silent mistake, when the error is only its consequence."""
    builder, text = run.graph.builder, str(error)
    if isinstance(error, GraphRecursionError):
        chooses = builder.branches or any(isinstance(v.returned, Command) for v in run.visits)
        circle = "The edges form a circle and none is conditional, so the run never reaches `END`."
        return _lost_update(run) or _two_exits(run) or (None if chooses else circle)
    if re.search("only one value per step|must be followed by tool", text):
        return _two_exits(run)
    if (found := re.search(r"Expected dict, got (\S+)", text)) and found[1] in (
        *builder.nodes,
        END,
    ):
        return (
            "That function chooses the next node, so it is a router: use `add_conditional_edges`."
        )
    return _lost_update(run) if isinstance(error, KeyError) else None


def missing_key(error: KeyError, run: Run) -> str | None:
    raised_in = list(traceback.walk_tb(error.__traceback__))[-1][0].f_globals.get("__name__", "")
    if not error.args or raised_in.startswith("langgraph"):
        return None
    key = error.args[0]
    if run.visits and key in run.visits[-1].state:
        return None
    if not run.has_key(key):
        return f"Something read the key `{key}`, which is not in the state's schema. Check both."
    return (run.visits and _hidden_by_hint(run, run.visits[-1].node, key)) or (
        f"`{key}` has no value yet: it was not in the input, and no earlier node wrote it. "
        "A TypedDict has no defaults, so check the order of the nodes or use `state.get`."
    )


def _hidden_by_hint(run: Run, name: str, key: str) -> str | None:
    builder = run.graph.builder
    node = builder.nodes.get(name)
    if node and key in builder.channels and key not in builder.schemas[node.input_schema]:
        return (
            f"Node `{name}` is given only the keys of `{node.input_schema.__name__}`, "
            f"which has no `{key}`. Look at its type hint."
        )
    return None


def _lost_update(run: Run) -> str | None:
    nodes = run.graph.builder.nodes
    for visit in (visit for visit in run.visits if not visit.nested):
        if visit.node in nodes and isinstance(nodes[visit.node].runnable, CompiledStateGraph):
            continue  # A subgraph returns its private keys too.
        for key in visit.changed:
            if key not in visit.update and not isinstance(visit.state.get(key), list | dict):
                return (
                    f"Node `{visit.node}` assigns to `{key}` in its `state`, which has no effect. "
                    "Only what a node returns counts: return a dictionary with the new value."
                )
        if isinstance(visit.returned, Overwrite):
            return "`Overwrite` wraps the value of one key, not the node's whole update."
        for key in (key for key in visit.update if not run.has_key(key)):
            # `total` is close to `subtotal`, but is more likely a new key than a typo.
            others = [
                k for k in run.graph.builder.channels if k not in str(key) and str(key) not in k
            ]
            close = difflib.get_close_matches(str(key), others, n=1, cutoff=0.75)
            return (
                f"Node `{visit.node}` returned the key `{key}`, which the state does not have, "
                "so LangGraph dropped it. "
                + (
                    f"Did you mean `{close[0]}`?"
                    if close
                    else "Add it to the schema, or respell it."
                )
            )
    for key, value in run.output.items():
        if isinstance(value, Overwrite):
            return f"`{key}` has no reducer to go around, so it kept the `Overwrite` itself."
    return None


def _two_exits(run: Run) -> str | None:
    """A node that chooses its way, and has a plain edge as well."""
    builder = run.graph.builder
    for visit in run.visits:
        goto = visit.returned.goto if isinstance(visit.returned, Command) else None
        for source, target in sorted(builder.edges):
            if source != visit.node or target in (goto, END):
                continue
            if goto or builder.branches.get(source):
                choice = "returns `Command(goto=...)`" if goto else "has a router"
                return (
                    f"Node `{source}` {choice}, and also has a plain edge to `{target}`. "
                    "A choice adds to the plain edges, so both are followed."
                )
    return None


def _unreachable(run: Run) -> str | None:
    builder = run.graph.builder
    branches = [branch for group in builder.branches.values() for branch in group.values()]
    if any(branch.ends is None for branch in branches) or any(
        isinstance(visit.returned, Command) for visit in run.visits
    ):
        return None  # The targets are not declared, so any node may be one.
    targets = declared_choices(run.graph) | {
        end for _, end in builder.edges | builder.waiting_edges
    }
    for name, node in builder.nodes.items():
        if not node.is_error_handler and name not in targets and name not in run.path:
            return (
                f"No edge leads to `{name}`, so it never runs. Adding a node does not connect it."
            )
    return None
