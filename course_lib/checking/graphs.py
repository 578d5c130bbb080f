"""Shorthand for the small graphs that checks build, and for the config that names a thread."""

from typing import Any

from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.base import BaseCheckpointSaver
from langgraph.graph import START, StateGraph

from course_lib.checking.recording import Graph


def line(schema: Any, checkpointer: BaseCheckpointSaver[Any] | None = None, **nodes: Any) -> Graph:
    """A graph that runs these nodes one after another."""
    builder = StateGraph(schema).add_sequence(list(nodes.items()))
    return builder.add_edge(START, next(iter(nodes))).compile(checkpointer)


def on_thread(name: str) -> RunnableConfig:
    return {"configurable": {"thread_id": name}}
