"""Any table at one moment, with the working for one cell beside it."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from string import ascii_lowercase
from typing import Any, NamedTuple

from perfect_play.drawing.canvas import Canvas, Legend, Point
from perfect_play.drawing.glyphs import pieces, shorten, text_width
from perfect_play.drawing.grid import Cell, Grid
from perfect_play.drawing.picture import Picture
from perfect_play.drawing.theme import FOOT, GREEN, INK, MARGIN, SOFT, TEXT, TOP, WIDTH
from perfect_play.runtime.values import show

Style = Callable[[Any], tuple[str, str]]  # a value's look and its text

TALLEST = 500  # With its controls, this fills a screen 720 pixels high.

_PAIR_LOOKS = ("first", "second", "win", "loss")


class Remark(NamedTuple):
    """A line of the working."""

    text: str
    size: int = 17
    bold: bool = False
    colour: str = INK
    tag: int | None = None  # The pair of cells that it is about.

    @property
    def indent(self) -> int:
        """The room that its tag takes."""
        return 0 if self.tag is None else 28


@dataclass(frozen=True)
class Snapshot:
    """A table at one moment."""

    title: str
    values: dict[Any, Any]
    current: Any = None
    reads: Sequence[Any] = ()
    missing: Sequence[Any] = ()  # read before they were written
    chosen: Any = None  # the read cell that the best move leads to
    path: Sequence[Any] = ()
    working: Sequence[Remark] = ()
    pairs: Sequence[Sequence[Any]] = ()
    given: dict[Any, Any] | None = None  # what cells hold that nothing has written
    was: str = ""  # what the current cell held, if that was read
    name: Callable[[Any], str] | None = None  # With names, the cells can be clicked.

    def ring(self, cell: Any) -> str | None:
        """The emphasis that a cell gets."""
        if cell in self.missing:
            return "missing"
        if cell == self.current or cell in self.path:
            return "current"
        return "read" if cell in self.reads else None

    def legend(self) -> Legend:
        """What its rings mean."""
        if self.path:
            return [("current", "line of play")]
        rings = [("current", "written"), ("read", "read")] if self.current is not None else []
        rings += [("line", "best move")] if self.chosen else []
        return [*rings, ("missing", "read too early")] if self.missing else rings

    def target(self, cell: Any) -> dict[str, Any]:
        """What makes a cell's box a button."""
        return {"key": repr(cell), "name": self.name(cell)} if self.name else {}

    def caption(self) -> str:
        """The working as one line."""
        texts = (remark.text for remark in self.working)
        return " ".join(text if text[-1] in ".?:," else f"{text}." for text in texts)


def is_blank(value: Any) -> bool:
    """None and infinity stand for "nothing yet", also as a pair."""
    if isinstance(value, tuple | list):
        return bool(value) and is_blank(value[0])
    return value is None or (isinstance(value, float) and math.isinf(value))


def cell_text(value: Any) -> str:
    """A value in a cell.

    >>> cell_text(-3), cell_text((2, float("inf"))), cell_text(0.1 + 0.2), cell_text(4.0)
    ('−3', '(2, ∞)', '0.3', '4')
    >>> cell_text(70 / 6), cell_text(123456.5)
    ('11.67', '123456.5')
    """
    if isinstance(value, float):
        digits = 4 if abs(value) < 1000 else 10  # a table of long fractions cannot be scanned
        return f"{value:.{digits}g}".replace("inf", "∞").replace("-", "−")
    if type(value) is tuple and 1 < len(value) < 9:
        return f"({', '.join(map(cell_text, value))})"
    return show(value).replace("-", "−") if isinstance(value, int) else show(value)


def neutral(value: Any) -> tuple[str, str]:
    """A value that is nobody's win or loss."""
    return "plain" if value is False or is_blank(value) else "value", cell_text(value)


def _wrapped(remark: Remark, width: float) -> Iterator[Remark]:
    """Lines break after a comma if they can, and never inside a subscript."""
    width -= remark.indent
    words = pieces(" ".join(remark.text.split()))
    while words:
        widths = (text_width(word, remark.size, remark.bold) for word in words)
        count = max(1, sum(total <= width for total in accumulate(widths)))
        if count < len(words):
            commas = (k for k in range(count, count // 2, -1) if words[k - 1].endswith(", "))
            count = next(commas, count)
        line, words = "".join(words[:count]).rstrip(), words[count:]
        yield remark._replace(text=shorten(line, width, remark.size, remark.bold))
        remark = remark._replace(tag=remark.tag if remark.tag is None else -1)


def working_rows(working: Sequence[Remark], x: float) -> list[tuple[float, Remark]]:
    """Each line of the working, wrapped to stand right of x, and how far down it is."""
    rows: list[tuple[float, Remark]] = []
    y = 0.0
    for remark in working:
        if rows and remark.colour == SOFT:  # A line of source opens a paragraph.
            y += 7
        for part in _wrapped(remark, WIDTH - MARGIN - x):
            rows.append((y + part.size / 2 + 3, part))
            y += part.size + 7
    return rows


def _fitted(working: Sequence[Remark], x: float, height: float) -> list[tuple[float, Remark]]:
    """The rows in smaller type if they must be, and then with some left out of the middle."""
    rows = working_rows(working, x)
    if rows and rows[-1][0] + 14 > height:
        working = [remark._replace(size=17 if remark.bold else TEXT) for remark in working]
        rows, keep = working_rows(working, x), len(working) - 1
        while rows[-1][0] + 14 > height and keep > 2:
            keep -= 1
            head, tail = working[: keep // 2], working[keep // 2 - keep :]
            rows = working_rows([*head, Remark("⋮", TEXT), *tail], x)
    return rows


def paint_working(canvas: Canvas, rows: list[tuple[float, Remark]], x: float, top: float) -> None:
    """Write out what `working_rows` gave."""
    for y, remark in rows:
        text, size, bold, colour, tag = remark
        if tag is not None and tag >= 0:
            look = _PAIR_LOOKS[tag % len(_PAIR_LOOKS)]
            canvas.box(x + 10, top + y, 20, 19, look, [ascii_lowercase[tag]], bold=False)
        canvas.text(x + remark.indent, top + y, text, size, bold, colour, align=0)


def _paint_item(canvas: Canvas, grid: Grid, at: Point, wide: float, text: str, on: bool) -> None:
    if text:
        canvas.box(*at, wide, grid.size + 10, "on" if on else "plain", [text], grid.size)


def _paint_heads(canvas: Canvas, grid: Grid, scene: Snapshot) -> None:
    """The columns' indices and items. The items that the current cell is about are dark."""
    first, last = scene.current if grid.along and scene.current else (0, -1)
    at = grid.place.get(scene.current, (0, 0))
    for k, key in enumerate(grid.across.keys):
        x, top = grid.column(k)
        label = grid.across.label(key)
        label[0] = f"{grid.corner} {label[0]}" if grid.spelled else label[0]
        here = x == at[0] and 0 < at[1] - top < grid.band - grid.head
        for line, text in enumerate(label):
            y = top - 13 - 17 * (len(label) - 1 - line)
            canvas.text(x, y, text, colour=INK if here or line else SOFT)
        if grid.along:
            y, on = top - grid.head + grid.size / 2 + 6, here if grid.sides else first <= k <= last
            _paint_item(canvas, grid, (x, y), grid.wide - 6, grid.along[key[0]], on)
        if k % grid.per_band == 0:
            if not grid.spelled:
                y = top - 13 - 17 * (len(label) - 1)
                canvas.text(grid.left - 8, y, grid.corner, colour=SOFT, align=1)
            _paint_sides(canvas, grid, top, at[1])


def _paint_sides(canvas: Canvas, grid: Grid, top: float, current: float) -> None:
    for row, key in enumerate(grid.down.keys):
        y = top + (row + 0.5) * grid.high
        canvas.text(grid.left - 8, y, grid.side(key), colour=INK if y == current else SOFT, align=1)
        if grid.sides:
            at = grid.margin + grid.side_item / 2, y
            _paint_item(canvas, grid, at, grid.side_item, grid.sides[key[0]], y == current)


def _paint_cell(canvas: Canvas, grid: Grid, scene: Snapshot, cell: Cell, style: Style) -> None:
    (x, y), wide, high, given = grid.place[cell], grid.wide - 6, grid.high - 6, scene.given
    if cell in scene.values:
        look, text = style(scene.values[cell])
    elif cell == scene.current:
        look, text = "empty", "?"
    elif given is None or cell in given:
        value = (given or {}).get(cell)
        look, text = "empty", "" if is_blank(value) else cell_text(value)
    else:
        look, text = "ghost", ""
    tag = next((k for k, pair in enumerate(scene.pairs) if cell in pair), None)
    ring = scene.ring(cell)
    if tag is not None:
        look, ring = _PAIR_LOOKS[tag % len(_PAIR_LOOKS)], None if ring == "read" else ring
    elif style is neutral and ring == "read":
        look = "first"
    canvas.box(x, y, wide, high, look, **scene.target(cell))
    written = cell in scene.values or cell == scene.current
    was = scene.was if cell == scene.current and grid.roomy else ""
    text = shorten(text, wide - 2, grid.size, written)
    colour = INK if written or cell in scene.reads else SOFT
    canvas.text(x if tag is None else x + 7, y - 9 if was else y, text, grid.size, written, colour)
    if was:
        was = f"was {was}" if text_width(f"was {was}") < wide - 2 else was
        canvas.text(x, y + grid.size / 2 + 3, shorten(was, wide - 2), colour=SOFT)
    if tag is not None:
        canvas.text(x - wide / 2 + 3, y, ascii_lowercase[tag], TEXT, colour=SOFT, align=0)
    if ring:
        canvas.ring(x, y, wide - 1, high - 1, ring)


def _paint_arrows(canvas: Canvas, grid: Grid, scene: Snapshot) -> None:
    for cell in scene.reads if grid.arcs else ():
        if cell != scene.current and cell in grid.place:
            (x0, y), (x1, _) = grid.place[cell], grid.place[scene.current]
            x1 += math.copysign(min(grid.wide / 3, 1400 / abs(x0 - x1)), x0 - x1)
            y, deep = y + grid.high / 2 + 1, min(36, 14 + abs(x0 - x1) / 12)
            turns = [math.pi * k / 16 for k in range(17)]
            arc = [(x0 + (x1 - x0) * (1 - math.cos(t)) / 2, y + deep * math.sin(t)) for t in turns]
            canvas.arrow(arc, GREEN, 2)
    moves = [*pairwise(scene.path), (scene.current, scene.chosen)]
    for a, b in moves if grid.size >= 17 else []:  # In smaller cells it would cover the digits.
        if a in scene.values and b in scene.values:
            (x0, y0), (x1, y1) = grid.place[a], grid.place[b]
            dx, dy = (x1 - x0) / grid.wide * 8, (y1 - y0) / grid.high * 7
            x, y = (x0 + x1) / 2, (y0 + y1) / 2
            canvas.arrow([(x - dx, y - dy), (x + dx, y + dy)], INK, 2.5, over=True)


def grid_picture(
    grid: Grid, scene: Snapshot, style: Style = neutral, legend: Legend = ()
) -> Picture:
    """The cells under their indices, and the working beside them or below."""
    x, top = (MARGIN + grid.width + 26, TOP) if grid.beside else (MARGIN, grid.bottom)
    rows = _fitted(scene.working, x, max(TALLEST - FOOT - top, 80))
    room = max(rows[-1][0] + 14, 240 if grid.beside else 80) if rows else 0
    canvas = Canvas(scene.title, max(grid.bottom, top + room) + FOOT)
    _paint_heads(canvas, grid, scene)
    for cell in grid.place:
        _paint_cell(canvas, grid, scene, cell, style)
    _paint_arrows(canvas, grid, scene)
    paint_working(canvas, rows, x, top)
    rings = scene.legend()
    if scene.pairs:
        rings = [ring for ring in rings if ring[0] != "read"]
        rings.append(("", "Cells with the same letter were read together."))
    canvas.legend([*legend, *rings])
    return canvas.picture(scene.caption())
