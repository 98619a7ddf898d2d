"""A picture as plain data. Coordinates are pixels from the top left."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from perfect_play.drawing.theme import RINGS, Look

Point: TypeAlias = tuple[float, float]


class Stroke(NamedTuple):
    """A line through some points, under the boxes or `over` them."""

    points: Sequence[Point]
    colour: str
    width: float
    over: bool


class Box(NamedTuple):
    """A box about its centre."""

    x: float
    y: float
    width: float
    height: float
    look: Look
    stroke: float


class Label(NamedTuple):
    """A line of text, and the rectangle that it covers."""

    text: str
    left: float
    top: float
    right: float
    bottom: float
    bold: bool
    colour: str

    @property
    def size(self) -> float:
        """The height of the text."""
        return self.bottom - self.top

    @property
    def baseline(self) -> float:
        """The y that the letters stand on."""
        return self.top + 0.86 * self.size


class Target(NamedTuple):
    """A place to click, about its centre. The widget is told `key`; a screen reader says `name`."""

    x: float
    y: float
    width: float
    height: float
    key: str
    name: str
    grid: tuple[int, ...] = ()  # if it has cells: how many columns and rows, then the picked one's


@dataclass
class Scene:
    """Everything in a picture."""

    width: float
    height: float
    lines: list[Stroke] = field(default_factory=list)
    boxes: list[Box] = field(default_factory=list)
    labels: list[Label] = field(default_factory=list)
    targets: list[Target] = field(default_factory=list)

    def interest(self) -> float:
        """The x to keep in sight where a picture scrolls: of the ringed box, or else the first."""
        ringed = [box for box in self.boxes if box.look is RINGS["current"]]
        return next((box.x for box in ringed or self.boxes), 0)

    def strokes(self, over: bool) -> list[Stroke]:
        """The lines of one layer, in the order of drawing: thick ones lie on thin ones."""
        return sorted((line for line in self.lines if line.over == over), key=lambda x: x.width)


def corner(shape: str, width: float, height: float) -> float:
    """How much a box of this shape loses at each corner."""
    return min({"round": 10, "cut": 5, "square": 0}[shape], width / 2.5, height / 2.5)


@lru_cache(maxsize=1024)
def outline(shape: str, width: float, height: float) -> tuple[Point, ...]:
    """The corners of a box about (0, 0)."""
    radius, count = corner(shape, width, height), 6 if shape == "round" else 2
    return tuple(
        (
            x * (width / 2 - radius) + radius * math.cos(angle),
            y * (height / 2 - radius) + radius * math.sin(angle),
        )
        for quarter, (x, y) in enumerate([(1, 1), (-1, 1), (-1, -1), (1, -1)])
        for angle in (math.pi / 2 * (quarter + k / (count - 1)) for k in range(count))
    )
