"""A graph of positions, with the verdicts known so far and a count on each of the others."""

from collections.abc import Hashable, Mapping
from typing import NamedTuple

import networkx as nx

from perfect_play.drawing.canvas import Canvas
from perfect_play.drawing.picture import Picture
from perfect_play.drawing.theme import FOOT, INK, PALE, SOFT
from perfect_play.problems.chase.layout import BOX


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
