"""Graphs in which equal positions are one node."""

import math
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
from perfect_play.drawing.theme import FAINT, FOOT, GREY, INK, MARGIN, PURPLE, SOFT, TOP, WIDTH
from perfect_play.drawing.trees import BODY, titled, verdict_legend
from perfect_play.engine.game import Game, Position
from perfect_play.engine.positions import position_graph
from perfect_play.engine.search import Search, solver_for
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


def _route(start: Rectangle, end: Rectangle, same_level: bool) -> list[Point]:
    """Eleven points along an edge. One within a level swings below it."""
    x0, y0, x1 = start[0], start[1] + start[3] / 2, end[0]
    y1 = end[1] + end[3] / 2 * (1 if same_level or end[1] < start[1] else -1)
    x1 += max(-end[2] / 3, min(end[2] / 3, (x0 - x1) / 8))  # so that the heads do not pile up
    swing = 14 * same_level
    return [
        (x0 + (x1 - x0) * k / 10, y0 + (y1 - y0) * k / 10 + swing * math.sin(math.pi * k / 10))
        for k in range(11)
    ]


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
    taken = list(boxes.values())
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
        route = _route(boxes[start], boxes[end], level == graph.nodes[end]["level"])
        canvas.arrow(route, INK if chosen else FAINT if level in crowded else GREY, 1 + chosen)
        move = move_text(move)
        wide = text_width(move, bold=True) + 3
        spots = (8, 7, 6, 5, 4) if chosen else () if level in crowded else (3, 4, 2, 5, 6, 7)
        for x, y in (route[k] for k in spots):
            clear = (abs(x - a) * 2 > wide + w or abs(y - b) * 2 > 14 + h for a, b, w, h in taken)
            if wide / 2 < x < width - wide / 2 and all(clear):
                canvas.text(x, y, move, bold=True, colour=INK if chosen else SOFT, backed=True)
                taken.append((x, y, wide, 14))
                break
    return boxes


def fitted_positions(search: Search) -> nx.DiGraph:
    """The positions nearest the start that a picture holds."""
    search.size(search.game.start)  # first, because it also checks the rules
    graph = position_graph(search, levels=7, widest=10)
    for position in graph:
        graph.nodes[position]["node"] = position_node(search, position, position)
    return fit_graph(graph, WIDTH)


def positions_picture(search: Search, graph: nx.DiGraph, current: Position = None) -> Picture:
    """Those positions. A target's key is the position's place in the graph's order."""
    game = search.game
    size, count = search.size(game.start), search.count_positions()
    nodes = counted(size, "tree node") if size < 10**13 else f"{compact(size)} tree nodes"
    title = titled(game, f"{nodes}, {counted(count, 'distinct position')}")
    canvas = Canvas(title, graph_height(graph))
    boxes = paint_graph(canvas, graph, WIDTH, current)
    for k, (position, node) in enumerate(graph.nodes(data="node")):
        x, y, wide, high = boxes[position]
        canvas.target(x, y, wide + 5, high + 5, str(k), ", ".join(node_lines(node)))
    hidden = f"Not shown: {count - len(graph):,}." if count > len(graph) else ""
    canvas.legend([*verdict_legend(game, graph), ("", hidden)])
    return canvas.picture(hidden)


def draw_positions(game: Game) -> Picture:
    """The graph of a game's distinct positions, or the part nearest the start if it is big.

    >>> from perfect_play import CanIWin
    >>> draw_positions(CanIWin(4, 6))
    Can I Win (4, 6): 33 tree nodes, 15 distinct positions.
    """
    search = solver_for(game)
    return positions_picture(search, fitted_positions(search))
