"""Graphs in which equal positions are one node."""

import math
from collections import Counter
from collections.abc import Hashable, Iterable
from itertools import accumulate, pairwise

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
    """A straight edge to the next level. Its ends lean towards each other, so that none pile up."""
    (x0, y0, wide0, high0), (x1, y1, wide1, high1) = start, end
    lean = (x1 - x0) / 8
    return [
        (x0 + max(-wide0 / 3, min(wide0 / 3, lean)), y0 + high0 / 2),
        (x1 - max(-wide1 / 3, min(wide1 / 3, lean)), y1 - high1 / 2),
    ]


def _points_on(route: list[Point]) -> list[Point]:
    """Points at most five pixels apart."""
    return [
        (x0 + (x1 - x0) * k / steps, y0 + (y1 - y0) * k / steps)
        for (x0, y0), (x1, y1) in pairwise(route)
        for steps in [1 + int(math.hypot(x1 - x0, y1 - y0) / 5)]
        for k in range(steps)
    ]


def _near(points: list[Point]) -> set[Point]:
    """The squares of five pixels in which a label would touch these points."""
    squares = {(x // 5, y // 5) for x, y in points}
    return {(x + dx, y + dy) for x, y in squares for dx in (-1, 0, 1) for dy in (-1, 0, 1)}


def _covers(box: Rectangle, others: Iterable[Rectangle]) -> bool:
    x, y, wide, high = box
    return any(abs(x - a) * 2 < wide + w and abs(y - b) * 2 < high + h for a, b, w, h in others)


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
    routes = {
        (a, b): _descent(boxes[a], boxes[b])
        if graph.nodes[b]["level"] == graph.nodes[a]["level"] + 1
        else arrow_between(boxes[a], boxes[b], list(boxes.values()), page, graph.has_edge(b, a))
        for a, b in graph.edges
    }
    points = {edge: _points_on(route) for edge, route in routes.items()}
    busy = Counter(spot for some in points.values() for spot in _near(some))
    for edge in sorted(routes, key=lambda edge: edge[0] != current):
        chosen, in_crowd = edge[0] == current, graph.nodes[edge[0]]["level"] in crowded
        canvas.arrow(routes[edge], INK if chosen else FAINT if in_crowd else GREY, 1 + chosen)
        move = move_text(graph.edges[edge]["move"])
        wide = text_width(move, bold=True) + 8
        # As near to its start as it can be, and best where no other edge runs.
        spots = sorted(points[edge][2:-2], key=lambda p: busy[p[0] // 5, p[1] // 5])
        for x, y in spots if chosen or not in_crowd else ():
            if wide / 2 < x < width - wide / 2 and not _covers((x, y, wide, 16), taken):
                canvas.text(x, y, move, bold=True, colour=INK if chosen else SOFT, backed=True)
                taken.append((x, y, wide, 16))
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
