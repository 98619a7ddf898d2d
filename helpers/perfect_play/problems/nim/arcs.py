"""A game's positions along a line, with an arc for each move and a Grundy number in each box."""

import math
from collections.abc import Hashable, Mapping, Sequence

import networkx as nx

from perfect_play.drawing.canvas import Canvas, Point
from perfect_play.drawing.glyphs import shorten
from perfect_play.drawing.picture import Picture
from perfect_play.drawing.theme import FAINT, FOOT, GREEN, MARGIN, TOP, WIDTH

BOX = 42
LEFT = 84  # the width of the words on the left
TALLEST = 150  # the height of the longest arc


def _arc(start: float, end: float, y: float, height: float) -> list[Point]:
    """Half an ellipse."""
    middle, reach = (start + end) / 2, (start - end) / 2
    angles = (math.pi * k / 24 for k in range(25))
    return [(middle + reach * math.cos(angle), y - height * math.sin(angle)) for angle in angles]


def arcs_picture(
    title: str,
    graph: nx.DiGraph,
    order: Sequence[Hashable],
    numbers: Mapping[Hashable, int],
    current: Hashable,
) -> Picture:
    """Every move leads to the left in `order`. A target's key is a position's place in it."""
    place = {position: k for k, position in enumerate(order)}
    pitch = min(90, (WIDTH - LEFT - MARGIN) / len(order))
    middle = {position: LEFT + (k + 0.5) * pitch for position, k in place.items()}
    longest = max((place[start] - place[end] for start, end in graph.edges), default=1)
    y = TOP + TALLEST + BOX / 2 + 6
    canvas = Canvas(title, y + BOX / 2 + 42 + FOOT)
    for start, end in graph.edges:
        share = (place[start] - place[end]) / longest
        inset = (1 - share) * BOX / 3 + 3  # so that the arcs nest, and their heads stay apart
        arc = _arc(middle[start] - inset, middle[end] + inset, y - BOX / 2 - 4, TALLEST * share)
        canvas.arrow(arc, *((GREEN, 2.6) if start == current else (FAINT, 1)))
    canvas.text(LEFT - 8, y, "number", 16, align=1)
    canvas.text(LEFT - 8, y + BOX / 2 + 18, "position", 16, align=1)
    for position, x in middle.items():
        if position in numbers:
            look, text = "win" if numbers[position] else "loss", str(numbers[position])
        else:
            look, text = "empty", "?" if position == current else ""
        key, name = str(place[position]), f"Position {position}"
        canvas.box(x, y, BOX, BOX, look, [text], 20, key=key, name=name)
        canvas.text(x, y + BOX / 2 + 18, shorten(str(position), pitch - 4, 16), 16)
        if position == current:
            canvas.ring(x, y, BOX, BOX)
        elif graph.has_edge(current, position):
            canvas.ring(x, y, BOX, BOX, "read")
    verdicts = [("loss", "0: the mover loses"), ("win", "above 0: the mover wins")]
    canvas.legend([*verdicts, ("current", "this position"), ("read", "one move away")])
    return canvas.picture(f"Numbers, from the left: {', '.join(map(str, numbers.values()))}.")
