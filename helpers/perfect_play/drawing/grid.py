"""Where the cells of any table go, in the largest type that fits."""

import math
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from perfect_play.drawing.canvas import Point
from perfect_play.drawing.glyphs import shorten, text_width
from perfect_play.drawing.theme import MARGIN, TEXT, TOP, WIDTH
from perfect_play.runtime.values import show

Cell = tuple[Any, ...]

MAX_CELLS = 400
WIDEST_VALUE = 130
_FULL, _BESIDE = WIDTH - 2 * MARGIN, 520
# Ways to lay a table out, best first: the size of its type, the room that it may take, and how
# many bands it may be cut into.
_TRIES = [
    *((size, _BESIDE, 360, 1) for size in (22, 20, 17, 15)),
    *((size, _FULL, 250, 1) for size in (22, 20, 17, 15)),
    *((size, _FULL, 250, 2) for size in (20, 17)),
    (14, _BESIDE + 130, 420, 1),
    (15, _FULL, 400, 4),
    (14, _FULL, 760, 9),
]


@dataclass(frozen=True)
class Axis:
    """One direction of a table."""

    keys: list[Cell]
    name: str = ""
    bits: int = 0  # If its indices are masks, how many bits they have.

    def label(self, key: Cell) -> list[str]:
        """An index, and under it its bits."""
        text = shorten(",".join(map(show, key)), WIDEST_VALUE)
        return [text, f"{key[0]:0{self.bits}b}"] if self.bits else [text]


def _axis(keys: Iterable[Cell], names: Sequence[str], mask: bool) -> Axis:
    def order(key: Cell) -> list[tuple[float, str]]:
        return [(k if isinstance(k, int | float) else len(show(k)), show(k)) for k in key]

    found = sorted(set(keys), key=order)
    bits = found[-1][0].bit_length() if mask and all(len(key) == 1 for key in found) else 0
    return Axis(found, shorten(",".join(filter(None, names)), 90), bits)


class Grid:
    """The first index runs down, and the others across. A long, thin table is laid on its side.

    `texts` is all that the cells will ever show, `along` has an item to set over each column and
    `sides` one beside each row, and `tags` leaves room in each cell for a letter.
    """

    def __init__(
        self,
        cells: Collection[Cell],
        texts: Iterable[str],
        names: Sequence[str] = (),
        masks: Collection[int] = (),
        along: Sequence[str] = (),
        tags: bool = False,
        alone: bool = False,
        sides: Sequence[str] = (),
    ) -> None:
        self.flat = all(len(cell) == 1 for cell in cells)
        cut, self.tags = int(not self.flat), tags
        down = _axis((cell[:cut] for cell in cells), names[:cut], 0 in masks and not self.flat)
        across = _axis((cell[cut:] for cell in cells), names[cut:], cut in masks)
        turned = len(down.keys) > max(10, len(across.keys)) or bool(down.bits and not across.bits)
        self.down, self.across = (across, down) if turned else (down, across)
        self.along, self.sides = (sides, along) if turned and sides else (along, sides)
        widest = max(texts, key=lambda text: text_width(text, TEXT, True), default="")
        fits = (self._fit(widest, *way) for way in _TRIES if len(cells) <= MAX_CELLS)
        if not any(fits):
            raise ValueError(
                f"This table of {len(cells):,} cells does not fit. A picture has room for 20 by 20 "
                "short values, 100 in one list, or masks of 5 bits. Try a smaller input."
            )
        last = f"{self.corner} {self.across.label(self.across.keys[-1])[0]}"
        self.spelled = bool(self.corner) and text_width(last) < self.wide - 12  # "j = 3", or "3"
        self.margin = MARGIN + ((_FULL - self.width) / 2 if alone or not self.beside else 0)
        self.left += self.margin - MARGIN
        self.place: dict[Cell, Point] = {}
        for cell in cells:
            row, column = (cell[cut:], cell[:cut]) if turned else (cell[:cut], cell[cut:])
            x, top = self.column(self.across.keys.index(column))
            self.place[cell] = x, top + (self.down.keys.index(row) + 0.5) * self.high

    def _fit(self, widest: str, size: int, room: float, height: float, bands: int) -> bool:
        heads = [part for key in self.across.keys for part in self.across.label(key)]
        sides = [self.side(key) for key in self.down.keys]
        self.size, self.beside = size, room < _FULL
        padding = size * 0.8 + (15 if self.tags else 0)
        self.wide = max(
            min(text_width(widest, size, True), WIDEST_VALUE) + padding,
            *(text_width(text, size, True) + 10 for text in self.along),
            *(text_width(text) + 6 for text in heads),
            size * 2.3,
        )
        self.side_item = max((text_width(t, size, True) + 16 for t in self.sides), default=0)
        self.left = MARGIN + 12 + max(text_width(text) for text in (*sides, self.corner))
        self.left += self.side_item and self.side_item + 6
        count = len(self.across.keys)
        self.bands = math.ceil(count / max(1, (room + MARGIN - self.left) // self.wide))
        self.per_band = math.ceil(count / self.bands)
        if self.across.bits and self.bands > 1:  # Then the low bits line up from band to band.
            self.per_band = 1 << (self.per_band.bit_length() - 1)
            self.bands = math.ceil(count / self.per_band)
        self.wide = max(self.wide, min(size * 3.6, (room + MARGIN - self.left) / self.per_band))
        # A list's cells have a second line, for what they held before, unless height is short.
        self.roomy = self.flat and self.bands <= 2
        self.high = size * 2 + (22 if self.roomy else -2)
        self.head = (41 if self.across.bits else 24) + (size + 16 if self.along else 0)
        self.band = self.head + len(sides) * self.high + 10
        self.width = self.left - MARGIN + self.per_band * self.wide
        self.arcs = self.flat and self.bands == 1
        self.bottom = TOP + self.bands * self.band + (34 if self.arcs else 0)
        low = self.beside and self.flat
        return self.bands <= bands and self.bottom - TOP <= height and not low

    @property
    def corner(self) -> str:
        """The name of the index that runs across, as it stands left of the columns' numbers."""
        return f"{self.across.name} =" if self.across.name else ""

    def side(self, key: Cell) -> str:
        """The label of a row."""
        text = "  ".join(self.down.label(key))
        return f"{self.down.name} = {text}" if self.down.name else text

    def column(self, index: int) -> Point:
        """The middle of a column's top edge."""
        band, k = divmod(index, self.per_band)
        return self.left + (k + 0.5) * self.wide, TOP + band * self.band + self.head
