"""Where to draw a small graph of positions: on a grid, so that no two boxes can touch."""

from itertools import combinations, product
from random import Random

import networkx as nx

from perfect_play.drawing.glyphs import shorten, text_width
from perfect_play.drawing.routes import Point, Route, route
from perfect_play.drawing.theme import MARGIN, TOP, WIDTH

COLUMNS, ROWS = 7, 5
ACROSS, DOWN = 122, 74  # from one box to the next
BOX = 38  # a box's height
TRIES, SWAPS = 12, 3000

Spot = tuple[int, int]  # column, row


def laid_out(graph: nx.DiGraph) -> nx.DiGraph:
    """A copy with a `bottom`, nodes' `label`, `place` and `width`, and arrows' `points`."""
    shape = nx.DiGraph(graph)
    numbered = nx.convert_node_labels_to_integers(nx.Graph(graph))
    tries = (_settled(numbered, Random(seed)) for seed in range(TRIES))
    places = _centred(min(tries, key=lambda spots: _tangle(numbered, spots)))
    for (position, data), place in zip(shape.nodes.items(), places, strict=True):
        data["label"] = shorten(" ".join(str(data.get("label", position)).split()), 90)
        data["width"] = max(text_width(data["label"]), text_width("W in 10", bold=True)) + 8
        data["place"] = place
    shape.graph["bottom"] = max(y for _, y in places) + BOX / 2 + 4
    area = MARGIN, TOP, WIDTH - MARGIN, shape.graph["bottom"]
    for a, b, edge in shape.edges(data=True):
        start, end = shape.nodes[a], shape.nodes[b]
        way = route(start["place"], end["place"], places, area)
        aside = 6 if shape.has_edge(b, a) else 0  # each direction keeps to its own side
        edge["points"] = _between(way, aside, start["width"], end["width"])
    return shape


def _squared(a: Spot, b: Spot) -> int:
    return (a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2


def _settled(graph: nx.Graph, random: Random) -> list[Spot]:
    """Swap spots to shorten the edges. Early on a worse swap may stand, to get out of a knot."""
    spots = list(product(range(COLUMNS), range(ROWS)))  # node k has the kth, and the rest are free
    random.shuffle(spots)
    neighbours = [list(graph[k]) if k in graph else [] for k in range(len(spots))]

    def strain(*nodes: int) -> int:
        return sum(_squared(spots[a], spots[b]) for a in nodes for b in neighbours[a])

    for swaps_left in range(SWAPS, 0, -1):
        a, b = random.randrange(len(graph)), random.randrange(len(spots))
        allowed = strain(a, b) + 4 * random.random() * swaps_left / SWAPS
        spots[a], spots[b] = spots[b], spots[a]
        if strain(a, b) > allowed:
            spots[a], spots[b] = spots[b], spots[a]
    return spots[: len(graph)]


def _tangle(graph: nx.Graph, spots: list[Spot]) -> tuple[int, int]:
    """How many edges are longer than one step, or cross; and then the sum of their squares."""

    def side(a: Spot, b: Spot, c: Spot) -> int:
        return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])

    edges = [(spots[a], spots[b]) for a, b in graph.edges]
    crossings = sum(
        side(a, b, c) * side(a, b, d) < 0 and side(c, d, a) * side(c, d, b) < 0
        for (a, b), (c, d) in combinations(edges, 2)
    )
    squares = [_squared(a, b) for a, b in edges]
    return crossings + sum(square > 2 for square in squares), sum(squares)


def _centred(spots: list[Spot]) -> list[Point]:
    """The spots in pixels, with a small graph spread out a little."""
    columns, rows = zip(*spots, strict=True)
    across = ACROSS * min(1.4, (COLUMNS - 1) / max(1, max(columns) - min(columns)))
    down = DOWN * min(1.4, (ROWS - 1) / max(1, max(rows) - min(rows)))
    middle, top = (min(columns) + max(columns)) / 2, TOP + BOX / 2 + 4
    return [(WIDTH / 2 + (c - middle) * across, top + (r - min(rows)) * down) for c, r in spots]


def _between(way: Route, aside: float, first: float, last: float) -> list[Point]:
    """The part of a route that lies outside the boxes, of these widths, at its two ends."""

    def outside(point: Point, centre: Point, width: float) -> bool:
        return abs(point[0] - centre[0]) > width / 2 + 3 or abs(point[1] - centre[1]) > BOX / 2 + 3

    points = [way.at(k / 60, aside) for k in range(61)]
    points = [p for p in points if outside(p, way.start, first) and outside(p, way.end, last)]
    return [*points[:-1:4], points[-1]] if way.bow else [points[0], points[-1]]
