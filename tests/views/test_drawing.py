import io
import re
from xml.etree import ElementTree

import pytest
import requests
from hypothesis import example, given
from hypothesis import strategies as st
from langchain.agents import create_agent
from langchain_core.runnables import RunnableLambda, graph_mermaid
from langchain_core.tools import StructuredTool
from langgraph.graph import END, START, StateGraph
from PIL import Image

from course_lib import renderer_url, scripted_model, show
from course_lib.errors import CourseError
from course_lib.services import mermaid
from tests.support import Counter, counter


def line(*names):
    builder = StateGraph(Counter).add_sequence([(name, lambda state: None) for name in names])
    return builder.add_edge(START, names[0]).compile()


def labels(graph):
    svg = ElementTree.fromstring(mermaid.to_svg(graph.get_graph(xray=True).draw_mermaid()))
    return ["".join(text.itertext()) for text in svg.iter("{http://www.w3.org/2000/svg}text")]


def test_show_goes_through_the_real_draw_mermaid_png_to_loopback(monkeypatch):
    addresses, real_get = [], requests.get

    def get(address, **options):
        addresses.append(address)
        assert address.startswith("http://127.0.0.1:")
        return real_get(address, **options)

    monkeypatch.setattr(graph_mermaid.requests, "get", get)
    drawing = show(counter()())
    assert len(addresses) == 1
    assert Image.open(io.BytesIO(drawing._repr_png_())).height > 300
    assert "  add_one --> double" in repr(drawing).splitlines()


def test_conditional_edges_subgraphs_and_odd_names_are_all_labelled():
    builder = StateGraph(Counter).add_node("子 图", line("inner one", "end"))
    builder.add_node('say "hi" (x)', lambda state: None).add_edge("子 图", 'say "hi" (x)')
    builder.add_conditional_edges(START, lambda state: 1, {"是": "子 图", "a --> b": END})
    graph = builder.compile(interrupt_before=['say "hi" (x)'])
    wanted = {"__start__", "子 图", "inner one", "end", 'say "hi" (x)', "是", "a --> b"}
    assert set(labels(graph)) >= wanted | {"__interrupt = before"}
    assert "  __start__ -.-> 子 图:inner one [是]" in repr(show(graph)).splitlines()


NAMES = st.text("ab1 _-\"'`*()[]{}<>&#;%\\/.,=$天气é", min_size=1, max_size=14)


@given(NAMES.filter(lambda name: name == " ".join(name.split())))
@example("<script>x</script>")
@example("<img src=x>")
@example("a); b(c")
@example("%%{init}%%")
@example("**bold**")
@example("#quot;")
@example("&amp;")
@example("$$x$$")
@example("subgraph")
def test_any_name_stays_text(name):
    assert sorted(labels(line(name))) == sorted(["__start__", name, "__end__"])


@pytest.mark.parametrize("pair", [("ab", "ba"), ("天气", "气天"), ("да", "ад")])
def test_labels_are_drawn_with_no_font_from_the_machine(pair, monkeypatch):
    """The same letters in another order: missing text or empty boxes would look the same."""
    real = mermaid.resvg_py.svg_to_bytes
    monkeypatch.setattr(
        mermaid.resvg_py, "svg_to_bytes", lambda **kw: real(**kw | {"skip_system_fonts": True})
    )
    one, other = (Image.open(io.BytesIO(show(line(name)).png)) for name in pair)
    assert one.size == other.size and one.tobytes() != other.tobytes()


def test_a_branching_graph_on_a_plain_dict_can_be_drawn():
    builder = StateGraph(dict).add_node("a", lambda state: {}).add_node("b", lambda state: {})
    graph = builder.add_conditional_edges(START, lambda state: "a", ["a", "b"]).compile()
    assert "  __start__ -.-> b" in repr(show(graph)).splitlines()


def test_a_chain_can_be_drawn():
    assert "Lambda" in repr(show(RunnableLambda(lambda x: x) | RunnableLambda(str)))


@pytest.mark.parametrize(
    ("thing", "says"),
    [
        (StateGraph(Counter), "Compile it first"),
        (None, "return builder.compile"),
        (counter(), "Call the function"),
        (line(*map(str, range(151))), "limit is 150 nodes"),
        (line("x" * 20_000), "too large"),
    ],
)
def test_what_cannot_be_drawn_gets_advice(thing, says):
    with pytest.raises(CourseError, match=says):
        show(thing)


def test_the_renderer_refuses_what_is_not_a_graph():
    with requests.Session() as session:
        session.trust_env = False
        assert session.get(f"{renderer_url()}/img/bm90IG1lcm1haWQ=").status_code == 400
        assert session.get(f"{renderer_url()}x/img/bm90IG1lcm1haWQ=").status_code == 404


def test_an_agents_tools_are_listed_plainly_and_in_short_lines():
    tools = [
        StructuredTool.from_function(lambda: 1, name=f"tool_{n}", description="A.")
        for n in range(9)
    ]
    shown = labels(create_agent(scripted_model([]), tools))
    assert all(f"tool_{n}" in " ".join(shown) for n in range(9))
    assert max(map(len, shown)) <= 36 and "__tools" not in str(shown)


def test_a_self_loop_is_open_and_a_subgraphs_title_is_clear_of_the_arrow():
    builder = StateGraph(Counter).add_node("inner", line("a", "b")).add_edge(START, "inner")
    builder.add_node("again", lambda state: None).add_edge("inner", "again")
    graph = builder.add_conditional_edges("again", lambda state: END, ["again", END]).compile()
    svg = ElementTree.fromstring(mermaid.to_svg(graph.get_graph(xray=True).draw_mermaid()))
    name = mermaid.element_id("again")
    loop = svg.find(f".//*[@id='merman-L_{name}_{name}_0']").get("d")
    heights = [float(y) for y in re.findall(r",([\d.]+)", loop)]
    assert max(heights) - min(heights) > 20
    box = svg.find(".//*[@class='cluster']")[0]
    (title,) = (each for each in svg.iter() if each.text == "inner")
    assert 0 < float(title.get("x")) - float(box.get("x")) < 10
