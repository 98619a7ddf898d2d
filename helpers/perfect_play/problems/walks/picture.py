"""A walk through a graph, drawn."""

import math
from collections.abc import Sequence
from itertools import chain, combinations

import networkx as nx

from perfect_play.drawing.canvas import Canvas
from perfect_play.drawing.picture import Picture
from perfect_play.drawing.theme import FAINT, FOOT, GREEN, INK, SOFT, TOP
from perfect_play.engine.words import counted


def laid_out(graph: Sequence[Sequence[int]]) -> nx.Graph:
    """The graph with each node's `place`: a spring layout that keeps them apart, or a circle."""
    shape = nx.Graph(dict(enumerate(map(list, graph))))
    springs = (nx.spring_layout(shape, iterations=200, seed=seed) for seed in range(8))
    for layout in chain(springs, [nx.circular_layout(shape)]):
        place = {node: (290 + 240 * x, TOP + 165 + 138 * y) for node, (x, y) in layout.items()}
        if all(math.dist(a, b) > 66 for a, b in combinations(place.values(), 2)):
            break
    nx.set_node_attributes(shape, place, "place")
    return shape


def walk_picture(shape: nx.Graph, walk: Sequence[int], step: int) -> Picture:
    """The first `step` steps of a walk on a `laid_out` graph, and the states passed through."""
    place: dict[int, tuple[float, float]] = nx.get_node_attributes(shape, "place")
    done = walk[: step + 1]
    title = f"A shortest walk takes {counted(len(walk) - 1, 'step')}. After {step}: node {done[-1]}"
    canvas = Canvas(title, TOP + 330 + FOOT)
    for a, b in shape.edges:
        canvas.line([place[a], place[b]], FAINT, 2)
    for k, (a, b) in enumerate(zip(done, done[1:], strict=False), 1):
        (x0, y0), (x1, y1) = place[a], place[b]
        length = math.hypot(x1 - x0, y1 - y0)
        dx, dy = (x1 - x0) / length, (y1 - y0) / length
        # Each direction keeps to its own side of the edge.
        start, end = (
            (x0 + 26 * dx - 7 * dy, y0 + 26 * dy + 7 * dx),
            (
                x1 - 26 * dx - 7 * dy,
                y1 - 26 * dy + 7 * dx,
            ),
        )
        canvas.arrow([start, end], INK if k == step else GREEN, 2.5)
    for node, (x, y) in place.items():
        canvas.box(x, y, 36, 36, "first" if node in done else "plain", [str(node)], 18)
    canvas.ring(*place[done[-1]], 36, 36)
    canvas.text(600, TOP + 8, "State: node, nodes visited", bold=True, align=0)
    for row, k in enumerate(range(max(0, step - 14), step + 1), 1):
        state = f"{walk[k]}, {{{','.join(map(str, sorted(set(walk[: k + 1]))))}}}"
        canvas.text(600, TOP + 10 + 20 * row, state, colour=INK if k == step else SOFT, align=0)
    canvas.legend([("first", "visited"), ("plain", "not yet"), ("current", "where the walk is")])
    return canvas.picture(f"The walk is {list(walk)}.")
