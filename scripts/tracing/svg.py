# SPDX-License-Identifier: GPL-2.0
"""Draw a search tree. A row is a frame of the stack, and time runs down, then right."""

from collections.abc import Iterator

from .tree import Node, Search

LEFT, TOP, COLUMN, ROW, RADIUS = 110, 100, 88, 64, 13
MIN_WIDTH = 700

STYLE = """
text { font: 12px sans-serif; fill: #24292f; text-anchor: middle }
.left { text-anchor: start }
.heading { font-size: 15px; font-weight: bold }
.faint { fill: #656d76 }
.band { fill: #f3f5f7 }
line { stroke: #57606a; stroke-width: 1.5 }
.backtrack { stroke: #bc6c00 }
.restart, .smaller { stroke-dasharray: 4 3 }
circle { stroke-width: 1.5 }
.open { fill: #ffffff; stroke: #57606a }
.dead { fill: #ffe0dd; stroke: #cf222e }
.solved { fill: #b7f0c3; stroke: #1a7f37 }
"""

Point = tuple[int, int]


def text(x: int, y: int, words: str, style: str = "") -> str:
    attribute = f' class="{style}"' if style else ""
    return f'<text x="{x}" y="{y + 4}"{attribute}>{words}</text>'


def disc(x: int, y: int, state: str, mark: str, tip: str) -> str:
    circle = f'<circle cx="{x}" cy="{y}" r="{RADIUS}" class="{state}"/>'
    return f"<g><title>{tip}</title>{circle}{text(x, y, mark)}</g>"


def place(nodes: list[Node]) -> dict[int, Point]:
    """A guess hangs under its parent. Any other move starts a column."""
    points = {}
    x = LEFT - COLUMN
    for node in nodes:
        if node.move != "guess":
            x += COLUMN
        points[id(node)] = (x, TOP + node.depth * ROW)
    return points


def edge(node: Node, start: Point, end: Point) -> Iterator[str]:
    (x1, y1), (x2, y2) = start, end
    if node.move == "guess":
        yield f'<line x1="{x1}" y1="{y1}" x2="{x2}" y2="{y2}"/>'
        yield text(x2 + 6, y2 - ROW // 2, node.label, "left")
    else:
        yield f'<line x1="{x1}" y1="{y1}" x2="{x2}" y2="{y2}" class="{node.move}"/>'
        yield text(x2 - COLUMN // 2, y2 - 10, node.label)


def board(node: Node, at: Point) -> str:
    rows = (node.board[start : start + 9] for start in range(0, len(node.board), 9))
    mark = "✗" if node.state == "dead" else str(node.filled or "")
    return disc(*at, node.state, mark, "\n".join([f"{node.label}: {node.outcome}", *rows]))


def legend(y: int) -> Iterator[str]:
    kinds = (("open", "n", "n cells known"), ("dead", "✗", "contradiction"))
    for n, (state, mark, words) in enumerate((*kinds, ("solved", "81", "solution"))):
        yield disc(30 + 135 * n, y, state, mark, words)
        yield text(50 + 135 * n, y, words, "left")
    yield text(420, y, "Down is a guess; right is a backtrack.", "left")


def draw(search: Search) -> str:
    points = place(search.nodes)
    frames = max(node.depth for node in search.nodes) + 1
    width = max(MIN_WIDTH, max(x for x, _ in points.values()) + COLUMN)
    height = TOP + frames * ROW + 24
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}"'
        f' viewBox="0 0 {width} {height}">',
        "<!-- SPDX-License-Identifier: GPL-2.0 -->",
        f"<style>{STYLE}</style>",
        f'<rect width="{width}" height="{height}" fill="white"/>',
        text(16, 22, f"@{search.puzzle.fields['mode']}: {search.summary}", "left heading"),
        text(16, 44, search.puzzle.fields["givens"], "left faint"),
    ]
    for depth in range(frames):
        y = TOP + depth * ROW
        if depth % 2 == 0:
            parts.append(f'<rect y="{y - ROW // 2}" width="{width}" height="{ROW}" class="band"/>')
        parts.append(text(16, y, f"stack[{depth}]", "left faint"))
    for node in search.nodes:
        if node.parent:
            parts += edge(node, points[id(node.parent)], points[id(node)])
        elif node.move == "smaller":
            x, y = points[id(node)]
            parts.append(text(x, y - 23, "again, for the smallest"))
    parts += [board(node, points[id(node)]) for node in search.nodes]
    return "\n".join([*parts, *legend(height - 28), "</svg>\n"])
