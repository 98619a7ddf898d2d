"""Work back from the ends of a game: by hand, or in the order of the reader's function."""

from collections.abc import Callable, Hashable, Mapping
from typing import Any, NamedTuple

import networkx as nx

from perfect_play.drawing.canvas import Canvas
from perfect_play.drawing.glyphs import shorten, text_width
from perfect_play.drawing.networks import laid_out
from perfect_play.drawing.picture import Picture
from perfect_play.drawing.routes import Rectangle, arrow_between, boxes_at
from perfect_play.drawing.theme import FOOT, GREY, INK, MARGIN, SOFT, TOP, WIDTH
from perfect_play.engine.arguments import whole
from perfect_play.engine.errors import public
from perfect_play.engine.words import counted, joined
from perfect_play.runtime.guard import CodeError, function_of, guarded
from perfect_play.runtime.values import show
from perfect_play.widgets.controls import Stepper
from perfect_play.widgets.panel import Panel, row_of

BOX = 38  # a box's height
MAX_POSITIONS = 60


def shape_of(graph: nx.DiGraph) -> nx.DiGraph:
    """A copy with a `bottom`, each node's `label` and `box`, and each arrow's `points`."""
    shape = nx.DiGraph(graph)
    for position, data in shape.nodes.items():
        data["label"] = shorten(" ".join(str(data.get("label", position)).split()), 90)
    wide = 8 + max(
        text_width("W in 10", bold=True), *(text_width(n["label"]) for n in shape.nodes.values())
    )
    top, side = TOP + BOX / 2 + 8, MARGIN + wide / 2 + 20
    # Tall enough for the boxes to take under half of the room.
    high = min(max(110, 30 * len(shape)), max(300, len(shape) * (wide + 30) * 0.19))
    places = laid_out(shape, (side, top, WIDTH - side, top + high), (wide, BOX))
    boxes = dict(zip(shape, boxes_at(places.values(), (wide, BOX)), strict=True))
    nx.set_node_attributes(shape, boxes, "box")
    shape.graph["bottom"] = top + high + BOX / 2 + 4
    area, others = (MARGIN, TOP, WIDTH - MARGIN, shape.graph["bottom"]), list(boxes.values())
    for a, b, edge in shape.edges(data=True):
        edge["points"] = arrow_between(boxes[a], boxes[b], others, area, shape.has_edge(b, a))
    return shape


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
    """A graph's shape. Once it is `done`, the positions with no verdict are draws."""
    wins = sum(verdict.wins for verdict in known.values())
    rest = f"{len(shape) - len(known)} {'drawn' if done else 'not known'}"
    title = f"Working back from the ends: {wins} won, {len(known) - wins} lost, {rest}"
    canvas = Canvas(title, shape.graph["bottom"] + FOOT + 22)
    for a, b, points in shape.edges(data="points"):
        if a == current:
            canvas.arrow(points, INK, 2.5)
        else:
            is_open = b in open_moves(shape, known, a)
            canvas.arrow(points, *((SOFT, 2.2) if is_open else (GREY, 1)))
    for k, (position, data) in enumerate(shape.nodes.items()):
        if position in known:
            mark, look = str(known[position]), "win" if known[position].wins else "loss"
        elif done:
            mark, look = "D", "draw"
        else:
            mark, look = f"{len(open_moves(shape, known, position))} open", "plain"
        box: Rectangle = data["box"]
        canvas.box(*box, look, [mark, data["label"]], key=str(k), name=f"{data['label']}: {mark}")
        if position == current:
            canvas.ring(*box)
    looks = [("win", "W wins"), ("loss", "L loses"), ("draw", "D draws"), ("plain", "not known")]
    canvas.legend([("", "For the player to move:"), *looks], row=1)
    canvas.legend([("", "A move is open until it is known to lose. Then its arrow fades.")])
    return canvas.picture()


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


def _verdicts(graph: nx.DiGraph, given: Mapping[Any, int]) -> list[tuple[Hashable, Verdict]]:
    """The wins and losses. The ends tell the form: they have -1 as a value, or 0 moves left."""
    if any(value < 0 for position, value in given.items() if not graph[position]):
        return [(position, Verdict(value > 0)) for position, value in given.items() if value]
    return [
        (position, Verdict(value) if isinstance(value, bool) else Verdict(value % 2 == 1, value))
        for position, value in given.items()
        if value >= 0  # Among counts of moves, -1 is a draw.
    ]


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
                "or False, to +1, 0 or -1, or to the number of moves left."
            )
        self.entries = _verdicts(graph, given)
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
    """Settle a graph of up to 60 positions by clicking. A position with no move loses.

    With `work_back`, step through the dict that `work_back(graph)` gives. Its values are True or
    False for the player to move; or +1, 0 and -1; or the number of moves left, odd for a win.
    """
    if not isinstance(graph, nx.DiGraph):
        raise TypeError(f"Expected a networkx DiGraph of positions, not {show(graph)}.")
    whole("the number of positions", len(graph), 1, MAX_POSITIONS)
    if work_back is None:
        return ByHand(shape_of(graph))
    return Replay(shape_of(graph), graph, function_of("work_back", work_back))
