"""Boxes, lines and text, gathered into a few matplotlib collections."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, TypeAlias

from matplotlib.collections import LineCollection, PathCollection
from matplotlib.figure import Figure
from matplotlib.path import Path
from matplotlib.transforms import Affine2D

from perfect_play.drawing.glyphs import glyph, shorten, text_width
from perfect_play.drawing.picture import Label, Picture
from perfect_play.drawing.theme import (
    FOOT,
    INK,
    LINE,
    LOOKS,
    MARGIN,
    RINGS,
    SCALE,
    SOFT,
    TEXT,
    WIDTH,
    Look,
)

Point: TypeAlias = tuple[float, float]
Legend: TypeAlias = Sequence[tuple[str, str]]  # (a look, a ring, "line" or "", its meaning)

_PAPER = Look("#ffffff", "none", "square")


@lru_cache(maxsize=1024)
def _outline(shape: str, width: float, height: float) -> Path:
    radius, points = {"round": (10, 6), "cut": (5, 2), "square": (0, 2)}[shape]
    radius_x = min(radius, width / 2.5, height / 2.5)
    corners = []
    for quarter, (x, y) in enumerate([(1, 1), (-1, 1), (-1, -1), (1, -1)]):
        for k in range(points):
            angle = math.pi / 2 * (quarter + k / (points - 1))
            corners.append(
                (
                    x * (width / 2 - radius_x) + radius_x * math.cos(angle),
                    y * (height / 2 - radius_x) + radius_x * math.sin(angle),
                )
            )
    return Path([*corners, corners[0]], closed=True)


class Canvas:
    """A picture in the making. Coordinates are pixels from the top left; boxes go by centre."""

    def __init__(self, title: str, height: float, width: float = WIDTH) -> None:
        self.title, self.width, self.height = title, width, math.ceil(height)
        self._lines: tuple[list[Any], list[Any]] = [], []  # under the boxes, and over them
        self._boxes: list[tuple[Path, Point, Look, float]] = []
        self._glyphs: list[tuple[Path, Point, str]] = []
        self._labels: list[Label] = []
        self.text(MARGIN, 17, shorten(title, width - 2 * MARGIN, 17, True), 17, True, align=0)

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
            self._boxes.append((_outline("square", width + 3, size), (x + width / 2, y), _PAPER, 0))
        self._labels.append(Label(text, x, y - size / 2, x + width, y + size / 2))
        for character in text:
            path, advance = glyph(character, size, bold)
            if path is not None:
                self._glyphs.append((path, (x, y + size * 0.36), colour))
            x += advance
        return x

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
    ) -> None:
        """A box with lines of text, of which the first is bold."""
        style = LOOKS[look]
        self._boxes.append((_outline(style.shape, width, height), (x, y), style, 1.3))
        # Lines of symbols alone draw a board, whose columns must line up.
        board = [line for line in lines[bold:] if not any(c.isalnum() for c in line)]
        left = x - max((text_width(line, size) for line in board), default=0) / 2
        for k, line in enumerate(lines):
            middle = y + (k - (len(lines) - 1) / 2) * (size + LINE - TEXT)
            strong = bold and k == 0
            at, align = (left, 0) if len(board) > 1 and line in board and not strong else (x, 0.5)
            self.text(
                at, middle, shorten(line, width - 2, size, strong), size, strong, style.text, align
            )

    def ring(self, x: float, y: float, width: float, height: float, ring: str = "current") -> None:
        """Emphasis around a box of this size."""
        self._boxes.append((_outline("square", width + 5, height + 5), (x, y), RINGS[ring], 2.8))

    def line(
        self, points: Sequence[Point], colour: str = SOFT, width: float = 1, over: bool = False
    ) -> None:
        """A line through some points."""
        self._lines[over].append((points, colour, width))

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
            x += 25 * bool(style)
            x = self.text(x, y, shorten(meaning, self.width - x), colour=SOFT, align=0) + 14

    def picture(self, caption: str = "") -> Picture:
        """Finish. The caption is the title, and then whatever is given here."""
        dpi = 72 * SCALE  # so that a line width in points is one in our pixels
        size = (self.width / 72, self.height / 72)
        figure = Figure(size, dpi=dpi, facecolor="white")
        place = Affine2D().scale(SCALE, -SCALE).translate(0, self.height * SCALE)
        stamp: dict[str, Any] = {"offset_transform": place, "transform": Affine2D().scale(SCALE)}
        for order, lines in zip((1, 3), self._lines, strict=True):
            if lines:
                paths, colours, widths = zip(*sorted(lines, key=lambda line: line[2]), strict=True)
                strokes = LineCollection(paths, linewidths=widths, transform=place, zorder=order)
                # In a list, since matplotlib 3.8 takes a tuple of two for a colour and its alpha.
                strokes.set_color(list(colours))
                figure.add_artist(strokes)
        if self._boxes:
            paths, centres, looks, widths = zip(*self._boxes, strict=True)
            boxes = PathCollection(paths, offsets=centres, linewidths=widths, zorder=2, **stamp)
            boxes.set_facecolor([look.fill for look in looks])
            boxes.set_edgecolor([look.border for look in looks])
            dashes: Any = [(0, (2.5, 1.2)) if look.dashed else "solid" for look in looks]
            boxes.set_linestyle(dashes)
            figure.add_artist(boxes)
        paths, pens, colours = zip(*self._glyphs, strict=True)
        glyphs = PathCollection(paths, offsets=pens, linewidths=0, zorder=4, snap=False, **stamp)
        glyphs.set_facecolor(list(colours))
        figure.add_artist(glyphs)
        stop = "" if self.title.endswith("?") else "."
        return Picture(figure, f"{self.title}{stop} {caption}".strip(), tuple(self._labels))
