"""Graphs in which equal positions are one node."""

from collections import Counter
from collections.abc import Hashable
from itertools import accumulate

import networkx as nx

from perfect_play.drawing.canvas import Canvas, Point
from perfect_play.drawing.glyphs import text_width
from perfect_play.drawing.layout import (
    Rectangle,
    box_size,
    compact,
    levels_of,
    move_text,
    node_lines,
    paint_node,
)
from perfect_play.drawing.picture import Picture
from perfect_play.drawing.routes import arrow_between
from perfect_play.drawing.theme import FAINT, FOOT, GREY, INK, MARGIN, PURPLE, SOFT, TOP, WIDTH
from perfect_play.drawing.trees import BODY, titled, verdict_legend
from perfect_play.engine.game import Position
from perfect_play.engine.positions import position_graph
from perfect_play.engine.search import Search
from perfect_play.engine.trees import position_node
from perfect_play.engine.words import counted

CROWD = 16  # with more edges than this out of one level, nobody can tell whose label is whose


def fit_graph(graph: nx.DiGraph, width: float) -> nx.DiGraph:
    """The first nodes of each level, as many as fit; nodes need a `node` and a `level`."""
    kept: set[Hashable] = set()
    height = 0.0
    for level in levels_of(graph):
        height += max(box_size(graph.nodes[key]["node"])[1] for key in level) + 40
        if height > BODY + 90:
            break
        free = width - 2 * MARGIN
        for key in [k for k in level if not kept or kept.intersection(graph.predecessors(k))]:
            free -= box_size(graph.nodes[key]["node"])[0] + 16
            if free < 0:
                break
            kept.add(key)
    fitted = graph.copy()
    fitted.remove_nodes_from(set(graph) - kept)
    return fitted


def _boxes(graph: nx.DiGraph, width: float) -> dict[Hashable, Rectangle]:
    sizes = {key: box_size(node) for key, node in graph.nodes(data="node")}
    levels = levels_of(graph)
    heights = [max(sizes[key][1] for key in level) for level in levels]
    gap = max(40, min(70, (BODY - sum(heights)) / max(1, len(levels) - 1)))
    tops = accumulate((height + gap for height in heights), initial=float(TOP))
    boxes = {}
    for level, top in zip(levels, tops, strict=False):
        taken = sum(sizes[key][0] for key in level)
        space = min(110, (width - 2 * MARGIN - taken) / len(level))
        edge = (width - taken - space * (len(level) - 1)) / 2
        for key in level:
            wide, high = sizes[key]
            boxes[key] = edge + wide / 2, top + high / 2, wide, high
            edge += wide + space
    return boxes


def graph_height(graph: nx.DiGraph) -> float:
    """The height of a canvas that holds this graph and a legend."""
    return max(y + high / 2 for _, y, _, high in _boxes(graph, WIDTH).values()) + 22 + FOOT


def _descent(start: Rectangle, end: Rectangle) -> list[Point]:
    """Eleven points on a straight edge to the next level."""
    (x0, y0, _, high0), (x1, y1, wide1, high1) = start, end
    y0, y1 = y0 + high0 / 2, y1 - high1 / 2
    x1 += max(-wide1 / 3, min(wide1 / 3, (x0 - x1) / 8))  # so that the heads do not pile up
    return [(x0 + (x1 - x0) * k / 10, y0 + (y1 - y0) * k / 10) for k in range(11)]


def _crowded(graph: nx.DiGraph) -> set[int]:
    leaving = Counter(graph.nodes[start]["level"] for start, _ in graph.edges)
    return {level for level, edges in leaving.items() if edges > CROWD}


def paint_graph(
    canvas: Canvas, graph: nx.DiGraph, width: float, current: Hashable = None
) -> dict[Hashable, Rectangle]:
    """Draw a fitted graph, and give its boxes.

    A move is written on its edge if there is a clear spot; in a crowd, only for the current node.
    """
    boxes, crowded = _boxes(graph, width), _crowded(graph)
    taken, page = list(boxes.values()), (0, TOP - 8, canvas.width, canvas.height - FOOT + 8)
    for key, node in graph.nodes(data="node"):
        x, y, _, high = boxes[key]
        paint_node(canvas, boxes[key], node)
        if key == current:
            canvas.ring(*boxes[key])
        if node.look == "wrong":
            canvas.text(x, y + high / 2 + 11, node.tag, colour=PURPLE, backed=True)
            taken.append((x, y + high / 2 + 11, text_width(node.tag), 14))
    for start, end, move in sorted(graph.edges(data="move"), key=lambda edge: edge[0] != current):
        level, chosen = graph.nodes[start]["level"], start == current
        if graph.nodes[end]["level"] == level + 1:
            route = _descent(boxes[start], boxes[end])
        else:
            back = graph.has_edge(end, start)
            route = arrow_between(boxes[start], boxes[end], list(boxes.values()), page, back)
        canvas.arrow(
            route, INK if chosen else FAINT if level in crowded else GREY, 2 if chosen else 1
        )
        move = move_text(move)
        wide = text_width(move, bold=True) + 3
        spots = (8, 7, 6, 5, 4) if chosen else () if level in crowded else (3, 4, 2, 5, 6, 7)
        for x, y in (route[tenths * (len(route) - 1) // 10] for tenths in spots):
            clear = (abs(x - a) * 2 > wide + w or abs(y - b) * 2 > 14 + h for a, b, w, h in taken)
            if wide / 2 < x < width - wide / 2 and all(clear):
                canvas.text(x, y, move, bold=True, colour=INK if chosen else SOFT, backed=True)
                taken.append((x, y, wide, 14))
                break
    return boxes


def fitted_positions(search: Search) -> nx.DiGraph:
    """The positions nearest the start that a picture holds."""
    graph = position_graph(search, levels=7, widest=10)
    for position in graph:
        graph.nodes[position]["node"] = position_node(search, position, position)
    return fit_graph(graph, WIDTH)


def positions_picture(search: Search, graph: nx.DiGraph, current: Position = None) -> Picture:
    """Those positions. A target's key is the position's place in the graph's order."""
    game = search.game
    count = search.count_positions()
    distinct = counted(count, "distinct position")
    if search.has_cycle:
        title = titled(game, f"{distinct}, with cycles; endless play is a draw")
    else:
        size = search.size(game.start)
        nodes = counted(size, "tree node") if size < 10**13 else f"{compact(size)} tree nodes"
        title = titled(game, f"{nodes}, {distinct}")
    canvas = Canvas(title, graph_height(graph))
    boxes = paint_graph(canvas, graph, WIDTH, current)
    for k, (position, node) in enumerate(graph.nodes(data="node")):
        x, y, wide, high = boxes[position]
        canvas.target(x, y, wide + 5, high + 5, str(k), ", ".join(node_lines(node)))
    hidden = f"Not shown: {count - len(graph):,}." if count > len(graph) else ""
    canvas.legend([*verdict_legend(search.margins, graph), ("", hidden)])
    return canvas.picture(hidden)
