"""Turns the Mermaid that LangGraph writes into a PNG.

LangGraph puts node names into Mermaid unquoted, so a quote, a bracket or a node called `end`
breaks the diagram. Each statement is therefore read and written again, with every name as text.
"""

import hashlib
import re
import textwrap
from itertools import count
from pathlib import Path

import mmdr
import resvg_py
import yaml

from course_lib.services.touch_ups import touched_up

ZOOM = 2  # Sharp on dense screens. Views show the picture at half its pixel size.

_MOST_PIXELS = 16_000_000
_FONT = Path(__file__).parent / "fonts" / "wqy-microhei.ttc"
# Latin, Greek, Cyrillic, punctuation, kana, Han and Hangul. Only for other scripts is it worth
# the time to scan the machine's fonts.
_BEYOND_THE_FONT = re.compile("[^\0-\u017f\u0391-\u045f\u2010-\u2026\u3000-\u9fa5\uac00-\ud7a3]")
# The layout engine guesses text widths for 16px, and guesses low, so the text is set smaller.
_STYLE = 'text, tspan { font-family: "WenQuanYi Micro Hei" !important; font-size: 13px !important }'
_LAYOUT = {"wrappingWidth": 900, "rankSpacing": 34, "nodeSpacing": 40, "padding": 10}
_LOOK = {
    "look": "classic",
    "theme": "default",
    "themeVariables": {"clusterBkg": "#fafafa", "clusterBorder": "#aaa"},
}

# Mermaid decodes entities again and again, so `&` travels as a private-use character.
_AMPERSAND = "\ue000"
_MARKERS = {"__start__": "first", "__end__": "last"}
_ID = r"[\w\\-]+"
_NODE = re.compile(rf"({_ID})\((?:\[(.*)\]\):::(first|last)|(.*)\))", re.DOTALL)
_EDGE = re.compile(rf"({_ID}) (?:-[-.] &nbsp;(.*)&nbsp; )?(-->|-\.->|\.->) ({_ID});", re.DOTALL)
_CLASS = re.compile(r"classDef \w+ [\w#:,.%\- ]+")


def _id(escaped: str) -> str:
    return f"n{hashlib.sha256(escaped.encode()).hexdigest()[:12]}"


def element_id(node: str) -> str:
    """What the id of a node's element in the SVG contains. The escaping is LangGraph's."""
    return _id(re.sub(r"[^a-zA-Z0-9_-]", lambda found: f"\\{ord(found[0]):x}", node))


def _text(label: str) -> str:
    """A quoted label in which nothing but a line break means anything to Mermaid."""
    printable = "".join(c if c.isprintable() or c == "\n" else " " for c in label)
    printable = printable.replace("&", _AMPERSAND)
    escaped = re.sub(r"[!-/:-@\[-`{-~]", lambda found: f"#{ord(found[0])};", printable)
    return '"' + (escaped.replace("\n", "<br/>").strip() or "#32;") + '"'


def _node_label(label: str) -> str:
    name, _, notes = label.partition("<hr/><small><em>")
    name = re.sub(r"^<p>([*_`].*)</p>$", r"\1", name)
    notes = notes.removesuffix("</em></small>").replace("#quot;", '"')
    notes = re.sub(r"#(\d{1,3});", lambda found: chr(int(found[1])), notes)
    # `create_agent` lists a node's tools on one line, under a name of its own.
    notes = re.sub(r"(?m)^__tools = (.*)", lambda found: textwrap.fill(found[1], 36), notes)
    return _text(f"{name}\n{notes}" if notes else name)


def rewrite(source: str) -> str:
    """The same diagram, with plain ids and quoted labels. Raises ValueError on other Mermaid."""
    head, found, body = source.partition("graph TD;\n")
    if not found:
        raise ValueError("This renderer draws only what LangGraph's draw_mermaid writes.")
    config = _LOOK | (yaml.safe_load(head.strip("-\n")) or {}).get("config", {})
    config["flowchart"] = _LAYOUT | config.get("flowchart", {})
    numbers = count()
    lines = ["---", yaml.safe_dump({"config": config}) + "---", "graph TD;"]
    for statement in ("\n" + body.rstrip("\n")).split("\n\t")[1:]:
        if node := _NODE.fullmatch(statement):
            key, terminal, style, plain = node.groups()
            if key in _MARKERS:  # LangGraph leaves them plain in a graph with a loose node.
                terminal, style = key, _MARKERS[key]
            shape = f"([{_node_label(terminal)}]):::{style}" if style else f"({_node_label(plain)})"
            lines.append(_id(key) + shape)
        elif edge := _EDGE.fullmatch(statement):
            start, label, arrow, end = edge.groups()
            text = f"|{_text(label.replace('&nbsp<br>&nbsp', chr(10)))}|" if label else ""
            lines.append(f"{_id(start)} {'-->' if arrow == '-->' else '-.->'}{text} {_id(end)}")
        elif statement.startswith("subgraph "):
            lines.append(f"subgraph s{next(numbers)}[{_text(statement.removeprefix('subgraph '))}]")
        elif statement == "end" or _CLASS.fullmatch(statement):
            lines.append(statement)
        else:
            raise ValueError(f"This is not a line of LangGraph's Mermaid: {statement[:80]!r}")
    return "\n".join(lines)


def to_svg(source: str) -> str:
    return touched_up(mmdr.render(rewrite(source)).svg()).replace(_AMPERSAND, "&amp;")


def to_png(source: str, background: str | None = "white") -> bytes:
    svg = to_svg(source)
    box = re.search(r'viewBox="\S+ \S+ (\S+) (\S+?)"', svg)
    area = float(box[1]) * float(box[2]) if box else 1.0
    return resvg_py.svg_to_bytes(
        svg_string=svg,
        background=background,
        zoom=min(ZOOM, (_MOST_PIXELS / area) ** 0.5),
        style_sheet=_STYLE,
        font_files=[str(_FONT)],
        skip_system_fonts=not _BEYOND_THE_FONT.search(source),
    )
