"""Where to draw the nodes and edges of a small graph. networkx's own layouts need NumPy."""

import cmath
import math
from collections.abc import Iterator, Sequence
from itertools import combinations

import networkx as nx

from perfect_play.drawing.routes import APART, CLEAR, Route, fitted, route
from perfect_play.drawing.theme import MARGIN, TOP

HIGH = 330
AREA = MARGIN, TOP, 580, TOP + HIGH
CENTRES = 40, TOP + 24, 550, TOP + HIGH - 24


def laid_out(graph: Sequence[Sequence[int]]) -> nx.Graph:
    """The graph with each node's `place`: with straight edges if they fit, or else on an oval."""
    shape = nx.Graph((a, b) for a, row in enumerate(graph) for b in row if a != b)
    shape.add_node(0)
    for spots in _attempts(shape):
        places = fitted([(spot.real, spot.imag) for spot in spots], CENTRES, stretch=1.7)
        if all(math.dist(a, b) >= APART for a, b in combinations(places, 2)) and all(
            Route(places[a], places[b]).clearance(places) >= CLEAR for a, b in shape.edges
        ):
            break
    nx.set_node_attributes(shape, dict(enumerate(places)), "place")
    for a, b in map(sorted, shape.edges):
        shape.edges[a, b]["route"] = route(places[a], places[b], places, AREA)
    return shape


def _attempts(shape: nx.Graph) -> Iterator[list[complex]]:
    """Each node as a complex number: settled for a long time, for a short time, and not at all."""
    # On a circle in depth-first order, no two edges of a tree cross.
    order = list(nx.dfs_preorder_nodes(shape, 0))
    circle = [cmath.rect(1, math.tau * order.index(node) / len(order)) for node in sorted(shape)]
    hops = dict(nx.all_pairs_shortest_path_length(shape))
    if len(order) > 2:
        for rounds in (40, 10, 3):
            yield _settled(circle, hops, rounds)
    yield circle


def _settled(start: list[complex], hops: dict[int, dict[int, int]], rounds: int) -> list[complex]:
    """Move each node to where the others would have it: as far from them as it is in steps."""
    spots = start[:]
    for _ in range(rounds):
        for a, spot in enumerate(spots):
            wishes = [
                (spots[b] + cmath.rect(far, cmath.phase(spot - spots[b])), far**-2)
                for b, far in hops[a].items()
                if far
            ]
            spots[a] = sum(wish * pull for wish, pull in wishes) / sum(pull for _, pull in wishes)
    # Turn the longest side to lie across the page. The 0.1 decides for a shape that has none.
    middle = sum(spots) / len(spots)
    turn = cmath.rect(1, -cmath.phase(0.1 + sum((spot - middle) ** 2 for spot in spots)) / 2)
    return [spot * turn for spot in spots]
