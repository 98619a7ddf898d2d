"""The pen that draws a scene: boxes, lines, text, and places to click."""

import math
from collections.abc import Sequence
from typing import TypeAlias

from perfect_play.drawing.glyphs import shorten, text_width, wrapped
from perfect_play.drawing.picture import Picture
from perfect_play.drawing.scene import Box, Label, Scene, Stroke, Target
from perfect_play.drawing.scene import Point as Point
from perfect_play.drawing.theme import (
    FOOT,
    INK,
    LINE,
    LOOKS,
    MARGIN,
    PAPER,
    RINGS,
    SOFT,
    TEXT,
    TITLE,
    WIDTH,
    Look,
)

Legend: TypeAlias = Sequence[tuple[str, str]]  # (a look, a ring, "line" or "", its meaning)

_BACKING = Look(PAPER, "none", "square")
_SWATCH = 25  # the room that a look takes in a legend


def titled(subject: object, facts: str, width: float = WIDTH) -> str:
    """A title; the subject gives way if the facts would not fit beside it."""
    title = f"{subject}: {facts}"
    fits = text_width(title, 17, True) <= width - 2 * MARGIN
    return title if fits else facts[0].upper() + facts[1:]


def legend_width(items: Legend) -> float:
    """The width of a canvas that holds this legend."""
    swatches = sum(_SWATCH for style, _ in items if style)
    return MARGIN + swatches + sum(text_width(meaning) + 14 for _, meaning in items)


class Canvas:
    """A picture in the making. Coordinates are pixels from the top left; boxes go by centre."""

    def __init__(
        self, title: str, height: float, width: float = WIDTH, title_lines: int = 1
    ) -> None:
        self.title, self.width, self.height = title, width, math.ceil(height)
        self._scene = Scene(self.width, self.height)
        for k, line in enumerate(wrapped(title, width - 2 * MARGIN, title_lines, 17, True)):
            self.text(MARGIN, 17 + TITLE * k, line, 17, True, align=0)

    def grow(self, height: float) -> None:
        """Set the height, where it is known only after drawing. Do so before the legend."""
        self.height = self._scene.height = math.ceil(height)

    def text(
        self,
        x: float,
        y: float,
        text: str,
        size: int = TEXT,
        bold: bool = False,
        colour: str = INK,
        align: float = 0.5,
        backed: bool = False,
    ) -> float:
        """One line, its left end (0), middle or right end (1) at x. Gives its right edge."""
        width = text_width(text, size, bold)
        x -= width * align
        if backed and text:
            self._scene.boxes.append(Box(x + width / 2, y, width + 3, size, _BACKING, 0))
        self._scene.labels.append(
            Label(text, x, y - size / 2, x + width, y + size / 2, bold, colour)
        )
        return x + width

    def box(
        self,
        x: float,
        y: float,
        width: float,
        height: float,
        look: str,
        lines: Sequence[str] = (),
        size: int = TEXT,
        bold: bool = True,
        key: str | None = None,
        name: str = "",
    ) -> None:
        """A box with lines of text, of which the first is bold. With a `key` it is a target."""
        style = LOOKS[look]
        self._scene.boxes.append(Box(x, y, width, height, style, 1.3))
        if key is not None:
            self.target(x, y, width + 4, height + 4, key, name or ", ".join(lines))
        for k, line in enumerate(lines):
            middle = y + (k - (len(lines) - 1) / 2) * (size + LINE - TEXT)
            strong = bold and k == 0
            self.text(x, middle, shorten(line, width - 2, size, strong), size, strong, style.text)

    def target(self, x: float, y: float, width: float, height: float, key: str, name: str) -> None:
        """An invisible button. `Panel.clicked` gets the `key`; a screen reader says `name`."""
        self._scene.targets.append(Target(x, y, width, height, key, name))

    def grid(
        self,
        left: float,
        top: float,
        wide: float,
        high: float,
        columns: int,
        rows: int,
        at: tuple[int, int],
        key: str,
        name: str,
    ) -> None:
        """One target with many cells, each `wide` by `high`. `name` describes the one it is `at`.

        A click, or an arrow key, gives `Panel.clicked` the key and a cell: "key column row".
        """
        width, height = wide * columns, high * rows
        place = left + width / 2, top + height / 2, width, height
        self._scene.targets.append(Target(*place, key, name, (columns, rows, *at)))

    def ring(self, x: float, y: float, width: float, height: float, ring: str = "current") -> None:
        """Emphasis around a box of this size."""
        self._scene.boxes.append(Box(x, y, width + 5, height + 5, RINGS[ring], 2.8))

    def line(
        self, points: Sequence[Point], colour: str = SOFT, width: float = 1, over: bool = False
    ) -> None:
        """A line through some points."""
        self._scene.lines.append(Stroke(points, colour, width, over))

    def arrow(
        self, points: Sequence[Point], colour: str = SOFT, width: float = 1, over: bool = False
    ) -> None:
        """A line with a head at its last point."""
        (x0, y0), (x, y) = points[-2:]
        angle, length = math.atan2(y - y0, x - x0), 6 + width
        a, b = (
            (x - length * math.cos(angle + turn), y - length * math.sin(angle + turn))
            for turn in (-0.5, 0.5)
        )
        self.line(points, colour, width, over)
        self.line([a, (x, y), b], colour, width, over)

    def legend(self, items: Legend, row: int = 0) -> None:
        """A line at the foot; `row` counts upward."""
        x: float = MARGIN
        y = self.height - FOOT / 2 - 22 * row
        for style, meaning in items:
            if style in LOOKS:
                self.box(x + 10, y, 20, 15, style)
            elif style in RINGS:
                self.ring(x + 10, y, 13, 9, style)
            elif style == "line":
                self.line([(x, y), (x + 20, y)], INK, 3.2)
            if style:
                x += _SWATCH
            x = self.text(x, y, shorten(meaning, self.width - x), colour=SOFT, align=0) + 14

    def picture(self, caption: str = "") -> Picture:
        """Finish. The caption is the title, and then whatever is given here."""
        stop = "" if self.title.endswith("?") else "."
        return Picture(self._scene, f"{self.title}{stop} {caption}".strip())
