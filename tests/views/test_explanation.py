"""Each mistake is really made, in a real IPython, and the explanation is read from its output."""

import pytest
from IPython import InteractiveShell
from IPython.utils.capture import capture_output

from course_lib.views import kernel

SET_UP = """
import sqlite3, threading
from typing import TypedDict
from langchain.agents import create_agent
from langchain_core.messages import AIMessage, ToolMessage
from langchain_core.tools import tool
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.checkpoint.sqlite import SqliteSaver
from langgraph.graph import START, StateGraph
from langgraph.store.memory import InMemoryStore
from langgraph.types import Command, interrupt
from course_lib import chat_model, scripted_model
from course_lib.trip_desk.tools import get_weather

class S(TypedDict):
    n: int

def builder(*nodes):
    made = StateGraph(S)
    for name, node in zip("ab", nodes):
        made.add_node(name, node).add_edge(START, name)
    return made

def run(*nodes, saver=None, config=None):
    return builder(*nodes).compile(saver).invoke({}, config)

async def waits(state): pass
nothing, one, asks = lambda state: None, lambda state: {"n": 1}, lambda state: interrupt("?")
thread = {"configurable": {"thread_id": "1"}}
call = AIMessage("", tool_calls=[{"name": "f", "args": {}, "id": "1"}])

def resume(value, *nodes):
    graph = builder(*nodes).compile(InMemorySaver())
    graph.invoke({}, thread)
    graph.invoke(Command(resume=value), thread)

@tool
def silent() -> Command:
    "Says nothing."
    return Command(update={})

class BlockingError(Exception): pass
"""

EXPLAINED = {
    "StateGraph(S).add_node('a', nothing).compile()": "No edge leaves `START`",
    "builder(one).invoke({})": "The builder has no `invoke`",
    "builder(one).get_graph()": "The builder has no `get_graph`",
    "run(lambda state: 'b')": "bare value",
    "run(lambda state: {'n': state['n'] + 1})": "has no `n`",
    "builder(one).add_edge('a', 'a').compile().invoke({}, {'recursion_limit': 5})": "never reaches",
    "builder(one).add_conditional_edges('a', lambda s: 'x', ['a']).compile().invoke({})": "path map",
    "@tool\ndef f(): pass": "needs a docstring",
    "chat_model().invoke(['Hi', call])": "Answer every call",
    "chat_model().invoke([ToolMessage('1', tool_call_id='1')])": 'start_on="human"',
    "create_agent(chat_model(), [get_weather]).invoke({'messages': 'Weather in Oz?'})": "A tool raised",
    "run(waits)": "await graph.ainvoke",
    "run(one, saver=InMemorySaver(), config={'configurable': {'session_id': 1}})": "exactly those names",
    "run(one, saver=InMemorySaver())": "needs a `thread_id`",
    "run(one, saver=SqliteSaver.from_conn_string(':memory:'))": "context manager",
    "run(one, saver=SqliteSaver(sqlite3.connect(':memory:')), config=thread)": "check_same_thread",
    "with SqliteSaver.from_conn_string(':memory:') as s: pass\nrun(one, saver=s, config=thread)": "closed",
    "with SqliteSaver.from_conn_string(':memory:') as s:\n"
    "    await builder(one).compile(s).ainvoke({}, thread)": "AsyncSqliteSaver",
    "run(lambda s: {'n': threading.Lock()}, saver=InMemorySaver(), config=thread)": "cannot save",
    "builder(asks).compile().invoke(Command(resume=1))": "no checkpointer",
    "resume(1, asks, asks)": "each one's id",
    "resume(None, asks)": "no answer",
    "InMemoryStore().put((42,), 'k', {})": "must be a string",
    "InMemoryStore().put(('a@b.c',), 'k', {})": "full stop",
    "run(lambda state, runtime: runtime.context.user_id)": "no context",
    "run(one, one)": "both wrote `n`",
    "chat_model().invoke('Hi')['content']": "Read it with a dot",
    "create_agent(scripted_model([{'name': 'silent'}]), [silent]).invoke({'messages': 'Go'})": "ToolMessage",
    # The agent server's two, in the words of its source.
    "raise ValueError(\"Heads up! Your graph 'g' from 'g.py' includes a custom checkpointer.\")": "its own",
    "raise BlockingError('Blocking call to time.sleep')": "asyncio.to_thread",
    "from langchain.pydantic_v1 import BaseModel": "`pydantic` itself",
    "from langchain.schema import HumanMessage": "langchain_core.messages",
    "from langchain.prompts import PromptTemplate": "langchain_core.prompts",
    "from langchain.chat_models import ChatOpenAI": "langchain_openai",
    "from langchain import hub": "pull_prompt",
    "import langchain.hub": "pull_prompt",
    "from langgraph.graph import Send": "langgraph.types",
    "from langchain.agents import AgentExecutor": "create_agent",
    "from langchain.agents import create_openai_tools_agent": "create_agent",
    "from langgraph.prebuilt import ToolExecutor": "ToolNode",
    "from langgraph.graph import Graph": "StateGraph",
}

UNRELATED = [
    "{}['n']",
    "{}['thread_id']",
    "state = {}\ndef f(state): return state['n']\nf(state)",
    "prices = {}\nrun(lambda state: prices['n'])",
    "builder(lambda state: state['n']['inner']).compile().invoke({'n': {}})",
    "run(lambda state: 1 / 0)",
    "c = sqlite3.connect(':memory:'); c.close(); c.execute('select 1')",
    "raise ValueError('Graph must have an entrypoint')",
    "def f(): f()\nf()",
    "import no_such_module",
    "None['content']",
    "1 +",
    "1 + 1",
]


@pytest.fixture(scope="module")
def shell(tmp_path_factory):
    made = InteractiveShell.instance(ipython_dir=str(tmp_path_factory.mktemp("ipython")))
    made.run_line_magic("xmode", "Minimal")  # Drawing 3,000 frames of a recursion takes 20 s.
    kernel.watch_cells()
    assert made.run_cell(SET_UP).success
    yield made
    InteractiveShell.clear_instance()


def explanations(shell, code):
    with capture_output() as output:
        shell.run_cell(code)
    texts = [shown.data["text/plain"] for shown in output.outputs]
    return [text for text in texts if text.startswith("What went wrong")]


@pytest.mark.parametrize(("code", "says"), EXPLAINED.items())
def test_a_known_mistake_is_explained(shell, code, says):
    (text,) = explanations(shell, code)
    assert says in text


@pytest.mark.parametrize("code", UNRELATED)
def test_any_other_error_is_left_alone(shell, code):
    assert explanations(shell, code) == []


def test_an_explained_error_shows_only_the_learners_lines_until_asked(shell, monkeypatch):
    shown = []
    monkeypatch.setattr(shell, "_showtraceback", lambda kind, error, lines: shown.append(lines))
    with capture_output():
        shell.run_cell("def node(state):\n    return {'n': state['m']}\nrun(node)")
        shell.run_cell("%tb")
        shell.run_cell("run(lambda state: 1 / 0)")
    brief, *others = shown
    assert brief[1] == "  in the cell: run(node)"
    assert brief[-2:] == ["  in node: return {'n': state['m']}", "KeyError: 'm'"]
    assert len(others) == 2 and "without the libraries" not in str(others)


@pytest.mark.parametrize(
    ("code", "cards"),
    [
        ("hint('build_counter')\nprint(1)", 1),
        ("for _ in range(2):\n    hint('build_counter')", 2),
        ("hint('build_counter')", 0),  # It is the cell's own result.
        ("kept = hint('build_counter')\nprint(hint('build_counter'))\n1", 0),
        ("def f():\n    hint('build_counter')\nf()\n1", 0),
        ("def step(n): return n\nstep(1)\nstep(2)", 0),
    ],
)
def test_a_card_that_is_not_a_cells_last_value_is_shown_too(shell, code, cards):
    with capture_output() as output:
        assert shell.run_cell(f"from course_lib import hint\n{code}", silent=True).success
    assert len(output.outputs) == cards
