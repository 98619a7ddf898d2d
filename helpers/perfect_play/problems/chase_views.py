"""Work back from the ends of a game: by hand, or in the order of the reader's function."""

from collections.abc import Callable, Hashable, Mapping
from itertools import combinations, product
from random import Random
from typing import Any, NamedTuple

import networkx as nx

from perfect_play.drawing.canvas import Canvas
from perfect_play.drawing.glyphs import shorten, text_width
from perfect_play.drawing.picture import Picture
from perfect_play.drawing.routes import Point, Route, route
from perfect_play.drawing.theme import FOOT, INK, MARGIN, PALE, SOFT, TOP, WIDTH
from perfect_play.engine.arguments import whole
from perfect_play.engine.errors import public
from perfect_play.engine.words import counted, joined
from perfect_play.runtime.guard import CodeError, function_of, guarded
from perfect_play.runtime.values import show
from perfect_play.widgets.controls import Stepper
from perfect_play.widgets.panel import Panel, row_of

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


class Verdict(NamedTuple):
    """For the player to move; with the number of moves left, if that is known."""

    wins: bool
    length: int | None = None

    def __str__(self) -> str:
        letter = "W" if self.wins else "L"
        return letter if self.length is None else f"{letter} in {self.length}"


Known = Mapping[Hashable, Verdict]


def open_moves(graph: nx.DiGraph, known: Known, position: Hashable) -> list[Hashable]:
    """Where the moves lead that are not yet known to lose."""
    return [after for after in graph[position] if after not in known or not known[after].wins]


def verdicts_picture(shape: nx.DiGraph, known: Known, current: Hashable, done: bool) -> Picture:
    """A `laid_out` graph. Once it is `done`, the positions with no verdict are draws."""
    wins = sum(verdict.wins for verdict in known.values())
    rest = f"{len(shape) - len(known)} {'drawn' if done else 'not known'}"
    title = f"Working back from the ends: {wins} won, {len(known) - wins} lost, {rest}"
    canvas = Canvas(title, shape.graph["bottom"] + FOOT + 22)
    for a, b, points in shape.edges(data="points"):
        if a == current:
            canvas.arrow(points, INK, 2.5)
        else:
            canvas.arrow(points, SOFT if b in open_moves(shape, known, a) else PALE, 1.6)
    for k, (position, data) in enumerate(shape.nodes.items()):
        if position in known:
            mark, look = str(known[position]), "win" if known[position].wins else "loss"
        elif done:
            mark, look = "D", "draw"
        else:
            mark, look = f"{len(open_moves(shape, known, position))} open", "plain"
        x, y = data["place"]
        box = x, y, data["width"], BOX
        canvas.box(*box, look, [mark, data["label"]], key=str(k), name=f"{data['label']}: {mark}")
        if position == current:
            canvas.ring(*box)
    looks = [("win", "W wins"), ("loss", "L loses"), ("draw", "D draws"), ("plain", "not known")]
    canvas.legend([("", "For the player to move:"), *looks], row=1)
    canvas.legend([("", "A move is open until it is known to lose. Then its arrow fades.")])
    return canvas.picture()


MAX_POSITIONS = 30

WorkBack = Callable[[nx.DiGraph], Mapping[Any, int]]


def judged(shape: nx.DiGraph, known: Known, position: Hashable) -> tuple[bool | None, str]:
    """What follows for a position from the verdicts known so far, if anything, and why."""
    name, still_open = f"({shape.nodes[position]['label']})", open_moves(shape, known, position)
    targets = [f"({shape.nodes[after]['label']})" for after in still_open]
    if not shape[position]:
        return False, f"{name} loses, because it has no move."
    for after, target in zip(still_open, targets, strict=True):
        if after in known:
            return True, f"{name} wins, by moving to {target}, which loses."
    if not still_open:
        return False, f"{name} loses, because every move leads to a position that wins."
    return None, f"{name} has {counted(len(targets), 'open move')}, to {joined(targets, 4)}."


def is_done(shape: nx.DiGraph, known: Known) -> bool:
    """Does no further verdict follow from these?"""
    return all(judged(shape, known, position)[0] is None for position in set(shape) - set(known))


class ByHand(Panel):
    """A click gives a position its verdict, if that follows from those around it."""

    def __init__(self, shape: nx.DiGraph) -> None:
        super().__init__()
        self.shape = shape
        self.lay_out(row_of(self.button("Restart", self._restart)), load=self._restart)

    def _restart(self) -> None:
        self.known: Known = {}
        self.current: Hashable = None
        self.said = "Click a position whose verdict is certain."

    def clicked(self, key: str) -> None:
        self.current = list(self.shape)[int(key)]
        wins, self.said = judged(self.shape, self.known, self.current)
        if wins is not None:
            self.known = {**self.known, self.current: Verdict(wins)}
        elif not is_done(self.shape, self.known):
            self.said = f"Not yet: {self.said}"

    def render(self) -> tuple[Picture, str]:
        done = is_done(self.shape, self.known)
        note = f"{self.said} Nothing more can be settled." if done else self.said
        return verdicts_picture(self.shape, self.known, self.current, done), note


class Replay(Panel):
    """The entries of the function's dict, in the order in which it made them."""

    def __init__(self, shape: nx.DiGraph, graph: nx.DiGraph, work_back: WorkBack) -> None:
        super().__init__(work_back)
        self.shape = shape
        self.stepper = Stepper(self)
        self.lay_out(row_of(*self.stepper.controls), load=lambda: self._load(graph, work_back))

    def _load(self, graph: nx.DiGraph, work_back: WorkBack) -> None:
        given = guarded(work_back, graph.copy())
        if not isinstance(given, Mapping) or not all(
            position in graph and isinstance(value, int) for position, value in given.items()
        ):
            raise CodeError(
                f"Your function gave {show(given)}. It must give a dict from positions to True "
                "or False, or to the number of moves left."
            )
        self.entries = [
            (
                position,
                Verdict(value) if isinstance(value, bool) else Verdict(value % 2 == 1, value),
            )
            for position, value in given.items()
        ]
        self.stepper.reset(len(self.entries), len(self.entries))

    def clicked(self, key: str) -> None:
        """Go to the step that settles this position, or to the end if none does."""
        order, chosen = [position for position, _ in self.entries], list(self.shape)[int(key)]
        self.stepper.go(order.index(chosen) + 1 if chosen in order else len(order))

    def render(self) -> tuple[Picture, str]:
        step = self.stepper.step
        known, current, note = dict(self.entries[:step]), None, "Nothing is known yet."
        if step:
            current, verdict = self.entries[step - 1]
            wins, note = judged(self.shape, dict(self.entries[: step - 1]), current)
            if wins != verdict.wins:
                note = f"Your function says {verdict} here, which does not follow: {note}"
        done = step == len(self.entries) and is_done(self.shape, known)
        if done:
            note += " Nothing more can be settled. Click a position to go back to its step."
        elif step == len(self.entries):
            note += " Your function stops here, although more can be settled."
        return verdicts_picture(self.shape, known, current, done), note


@public
def explore_backwards(graph: nx.DiGraph, work_back: WorkBack | None = None) -> ByHand | Replay:
    """Settle a graph of up to 30 positions by clicking. A position with no move loses.

    With `work_back`, step through the dict that `work_back(graph)` gives. Its values are True or
    False for the player to move, or else the number of moves left, which is odd for a win.
    """
    if not isinstance(graph, nx.DiGraph):
        raise TypeError(f"Expected a networkx DiGraph of positions, not {show(graph)}.")
    whole("the number of positions", len(graph), 1, MAX_POSITIONS)
    for position in nx.nodes_with_selfloops(graph):
        raise ValueError(f"The move from {show(position)} to itself cannot be drawn.")
    if work_back is None:
        return ByHand(laid_out(graph))
    return Replay(laid_out(graph), graph, function_of("work_back", work_back))
