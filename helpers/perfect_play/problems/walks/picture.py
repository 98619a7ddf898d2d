"""A walk through a graph, with the states that it passes through."""

from collections.abc import Sequence
from itertools import pairwise

import networkx as nx

from perfect_play.drawing.canvas import Canvas
from perfect_play.drawing.picture import Picture
from perfect_play.drawing.routes import NODE, Point, route, state_text
from perfect_play.drawing.theme import FAINT, FOOT, GREEN, INK, RED, SOFT, TOP
from perfect_play.engine.words import counted
from perfect_play.problems.walks.layout import AREA, HIGH

ROWS = 15


def walk_picture(shape: nx.Graph, walk: Sequence[int], step: int, fault: str = "") -> Picture:
    """The first `step` steps of a walk on a `laid_out` graph, and the states passed through."""
    places: list[Point] = [shape.nodes[node]["place"] for node in sorted(shape)]
    done = walk[: step + 1]
    if fault:
        title = f"Your function is wrong: {fault}"
    else:
        title = f"A shortest walk takes {counted(len(walk) - 1, 'step')}. "
        title += f"After {step}: node {done[-1]}"
    canvas = Canvas(title, TOP + HIGH + FOOT)
    for *_, edge in shape.edges(data="route"):
        canvas.line(edge.points(), FAINT, 2)
    for (a, b), k in {pair: k for k, pair in enumerate(pairwise(done), 1)}.items():
        # Each direction keeps to its own side of the edge.
        if shape.has_edge(a, b):
            edge = shape.edges[a, b]["route"]
            way = edge if a < b else edge.reversed()
            canvas.arrow(way.points(26, 7), INK if k == step else GREEN, 2.5)
        elif a != b:
            canvas.arrow(route(places[a], places[b], places, AREA).points(26, 7), RED, 2.5)
    for node, (x, y) in enumerate(places):
        canvas.box(x, y, NODE, NODE, "first" if node in done else "plain", [str(node)], 18)
    if done:
        canvas.ring(*places[done[-1]], NODE, NODE)
    canvas.text(600, TOP + 8, "State: node, nodes visited", bold=True, align=0)
    for row, k in enumerate(range(len(done))[-ROWS:], 1):
        state = state_text(walk[: k + 1])
        canvas.text(600, TOP + 10 + 20 * row, state, colour=INK if k == step else SOFT, align=0)
    canvas.legend([("first", "visited"), ("plain", "not yet"), ("current", "where the walk is")])
    return canvas.picture(f"The walk is {list(walk)}." if walk else "")
