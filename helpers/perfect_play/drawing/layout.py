"""How big a node's box is, and where it goes."""

from collections.abc import Hashable, Sequence
from decimal import Decimal
from functools import lru_cache

import networkx as nx

from perfect_play.drawing.canvas import Canvas
from perfect_play.drawing.glyphs import is_board, shorten, text_width
from perfect_play.drawing.routes import Rectangle as Rectangle
from perfect_play.drawing.theme import LINE, LOOKS
from perfect_play.engine.folding import Node

GAP = 5  # between neighbours on a level
WIDEST_LABEL = 170


def compact(count: int) -> str:
    """A count in at most about seven characters."""
    if count < 10**6:
        return f"{count:,}"
    for unit, name in ((10**6, "M"), (10**9, "bn"), (10**12, "tn")):
        if count < 999 * unit:
            return f"{count / unit:.3g} {name}"
    return f"{Decimal(count):.1e}".replace("+", "")  # a float would overflow


@lru_cache(maxsize=4096)
def label_lines(label: str) -> tuple[str, ...]:
    """A label as it is drawn: at most five lines, none too wide."""
    lines = label.splitlines()
    lines = lines if len(lines) <= 5 else [*lines[:4], "…"]
    return tuple(shorten(line, WIDEST_LABEL) for line in lines)


def node_lines(node: Node) -> list[str]:
    """The text inside a node's box."""
    return ([node.mark] if node.mark else []) + list(label_lines(node.label))


@lru_cache(maxsize=4096)
def _pitch(label: str) -> float:
    """The width of a column, if the label is a board; or else 0."""
    lines = label_lines(label)
    if len(lines) < 2 or not is_board(lines) or max(map(len, lines)) > 14:
        return 0
    return max([12, *map(text_width, "".join(lines))])


def box_size(node: Node) -> tuple[float, float]:
    """The width and height of a node's box."""
    pitch = _pitch(node.label)
    widths = [pitch * len(line) or text_width(line) for line in label_lines(node.label)]
    widest = max([18, text_width(node.mark, bold=True), *widths])
    return widest + 7, max(1, len(node_lines(node))) * LINE + 5


def paint_node(canvas: Canvas, box: Rectangle, node: Node) -> None:
    """A node's box and its text. A board has a column for each character."""
    lines, pitch = node_lines(node), _pitch(node.label)
    board = label_lines(node.label) if pitch else ()
    blank = [""] * len(board)
    canvas.box(*box, node.look, lines[: len(lines) - len(board)] + blank, bold=bool(node.mark))
    left = box[0] - pitch * (max(map(len, board), default=0) - 1) / 2
    for row, line in enumerate(board, len(lines) - len(board)):
        y = box[1] + (row - (len(lines) - 1) / 2) * LINE
        for column, character in enumerate(line):
            canvas.text(left + pitch * column, y, character, colour=LOOKS[node.look].text)


def move_text(move: str) -> str:
    """A move as it is drawn."""
    return shorten(move, 90, bold=True)


def slot_width(node: Node) -> float:
    """The width that a node needs in a tree, with the texts above and below it."""
    folded = f"▾{compact(node.size)}" if node.size > 1 else ""
    below = max(text_width(node.tag), text_width(folded))
    return max(box_size(node)[0], text_width(move_text(node.move), bold=True), below) + GAP


def pack(wishes: Sequence[float], widths: Sequence[float], room: float) -> list[float]:
    """Centres as near their wishes as they can be, in order, without overlap, within 0..room."""
    runs: list[tuple[float, int, float]] = []  # the sum of wished left edges, members, width
    for wish, width in zip(wishes, widths, strict=True):
        total, count = wish - width / 2, 1
        while runs and runs[-1][0] / runs[-1][1] + runs[-1][2] > total / count:
            before, members, taken = runs.pop()
            total, count, width = before + total - taken * count, members + count, taken + width
        runs.append((total, count, width))
    centres: list[float] = []
    edge, to_come = 0.0, sum(widths)
    for total, count, _ in runs:
        edge = min(max(edge, total / count), room - to_come)
        for width in widths[len(centres) : len(centres) + count]:
            centres.append(edge + width / 2)
            edge += width
            to_come -= width
    return centres


def levels_of(graph: nx.DiGraph) -> list[list[Hashable]]:
    """The keys on each level, in the order in which they were added."""
    levels: dict[int, list[Hashable]] = {}
    for key, level in graph.nodes(data="level"):
        levels.setdefault(level, []).append(key)
    return [levels[level] for level in sorted(levels)]


def tree_columns(tree: nx.DiGraph, room: float) -> dict[Hashable, float]:
    """An x for each node: leaves spread evenly, and each parent over its children."""
    levels = levels_of(tree)
    widths = {key: slot_width(node) for key, node in tree.nodes(data="node")}
    leaves = [key for key in nx.dfs_preorder_nodes(tree, levels[0][0]) if not tree[key]]
    needed = sum(widths[key] for key in leaves)
    stretch = min(1.8, room / needed)
    x: dict[Hashable, float] = {}
    edge = (room - needed * stretch) / 2
    for key in leaves:
        x[key] = edge + widths[key] * stretch / 2
        edge += widths[key] * stretch
    for level in reversed(levels):
        for key in level:
            if below := [x[child] for child in tree[key]]:
                x[key] = (below[0] + below[-1]) / 2
        packed = pack([x[key] for key in level], [widths[key] for key in level], room)
        x.update(zip(level, packed, strict=True))
    return x
