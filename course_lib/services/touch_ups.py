"""Two things that the layout engine draws badly, mended in its SVG."""

import re

_BOX = re.compile(r'<g class="cluster" [^>]*><rect x="([\d.]+)" y="([\d.]+)" width="([\d.]+)"')
_TITLE = re.compile(r'<text x="([\d.]+)" y="([\d.]+)"([^>]*cluster-label[^>]*text-anchor:)middle')
_SELF_LOOP = re.compile(r'(?<=<path d=")[^"]+(?=" id="merman-L_(n\w{12})_\1_\d+")')
_POINT = re.compile(r"(-?[\d.]+),(-?[\d.]+)")
_LOOP_HEIGHT = 26


def touched_up(svg: str) -> str:
    return _SELF_LOOP.sub(_opened, _titles_at_the_left(svg))


def _titles_at_the_left(svg: str) -> str:
    """In the middle, a subgraph's title is struck through by the arrow that enters it."""
    boxes = [tuple(map(float, box)) for box in _BOX.findall(svg)]

    def move(title: re.Match[str]) -> str:
        x, y = float(title[1]), float(title[2])
        left = min(boxes, key=lambda box: abs(box[0] + box[2] / 2 - x) + abs(box[1] - y))[0]
        return f'<text x="{left + 6:g}" y="{y:g}"{title[3]}start'

    return _TITLE.sub(move, svg) if boxes else svg


def _opened(path: re.Match[str]) -> str:
    """An edge from a node to itself is so flat that its own arrowhead hides it."""
    heights = [float(y) for _, y in _POINT.findall(path[0])]
    flat, middle = max(heights) - min(heights), (max(heights) + min(heights)) / 2
    if not 0 < flat < _LOOP_HEIGHT or heights[0] != heights[1]:  # Only a loop on a node's side.
        return path[0]
    stretch = _LOOP_HEIGHT / flat
    return _POINT.sub(lambda p: f"{p[1]},{middle + (float(p[2]) - middle) * stretch:g}", path[0])
