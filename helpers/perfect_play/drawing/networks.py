"""Where to draw the nodes of a small graph. networkx's own layouts need NumPy."""

import cmath
import math
from collections.abc import Hashable, Iterator, Sequence
from functools import partial
from itertools import product

import networkx as nx

from perfect_play.drawing.routes import NODE, Area, Point, Route, boxes_at, fitted

ARROW = 30  # the room that an edge needs between two boxes

Size = tuple[float, float]  # of a box


def laid_out(graph: nx.Graph, area: Area, size: Size = (NODE, NODE)) -> dict[Hashable, Point]:
    """A centre in the area for each node's box, with as many straight edges as can be had.

    The graph's first node comes towards the top left, where a reader looks for the start.
    """
    shape = nx.convert_node_labels_to_integers(nx.Graph(graph))
    shape.remove_edges_from(list(nx.selfloop_edges(shape)))
    tried, is_tall = [], area[3] - area[1] > area[2] - area[0]
    for spots in _attempts(shape):
        points = [(s.imag, s.real) if is_tall else (s.real, s.imag) for s in spots]
        wanted = fitted(points, area, stretch=1.7)
        places = spread(wanted, area, size)
        boxes = boxes_at(places, size)
        bowed = sum(Route(places[a], places[b]).clearance(boxes) < 1 for a, b in shape.edges)
        length = sum(math.dist(places[a], places[b]) for a, b in shape.edges)
        tried.append((bowed, length, places))
        if not bowed and places == wanted:
            return dict(zip(graph, places, strict=True))
    return dict(zip(graph, min(tried)[2], strict=True))


def spread(wanted: Sequence[Point], area: Area, size: Size = (NODE, NODE)) -> list[Point]:
    """The same places, except that a box moves aside rather than crowd an earlier one."""
    left, top, right, bottom = map(round, area)
    across, down = size[0] + ARROW, size[1] + ARROW
    free: list[Point] = list(product(range(left, right + 1, 8), range(top, bottom + 1, 8)))
    places: list[Point] = []

    def apart(a: Point, b: Point) -> bool:
        return abs(a[0] - b[0]) >= across or abs(a[1] - b[1]) >= down

    for place in wanted:
        if not all(apart(place, other) for other in places):
            place = min(free, key=partial(math.dist, place))
        places.append(place)
        free = [spot for spot in free if apart(spot, place)]
    return places


def _attempts(shape: nx.Graph) -> Iterator[list[complex]]:
    """Each node as a complex number: settled for a long time, for a short time, and not at all."""
    # On a circle in depth-first order, no two edges of a tree cross.
    order = list(nx.dfs_preorder_nodes(shape))
    circle = [cmath.rect(1, math.tau * order.index(node) / len(order)) for node in shape]
    hops = dict(nx.all_pairs_shortest_path_length(shape))
    beyond = 1 + max(max(row.values()) for row in hops.values())  # for parts that are not joined
    far = [[hops[a].get(b, beyond) for b in shape] for a in shape]
    for rounds in (40, 10, 3) if len(order) > 2 else ():
        yield _turned(_settled(circle, far, rounds))
    yield [-spot for spot in circle]


def _settled(start: list[complex], far: list[list[int]], rounds: int) -> list[complex]:
    """Move each node to where the others would have it: as far from them as it is in steps."""
    spots = start[:]
    for _ in range(rounds):
        for a, spot in enumerate(spots):
            wishes = [
                (other + cmath.rect(steps, cmath.phase(spot - other)), steps**-2)
                for other, steps in zip(spots, far[a], strict=True)
                if steps
            ]
            spots[a] = sum(wish * pull for wish, pull in wishes) / sum(pull for _, pull in wishes)
    return spots


def _turned(spots: list[complex]) -> list[complex]:
    """With the longest side across the page, and mirrored to bring the first to the top left."""
    middle = sum(spots) / len(spots)
    # The 0.1 decides for a shape that has no longest side, and the 0.01 for a node in the middle.
    turn = cmath.rect(1, -cmath.phase(0.1 + sum((spot - middle) ** 2 for spot in spots)) / 2)
    spots = [(spot - middle) * turn for spot in spots]
    x, y = (-1 if part > 0.01 else 1 for part in (spots[0].real, spots[0].imag))
    return [complex(x * spot.real, y * spot.imag) for spot in spots]
