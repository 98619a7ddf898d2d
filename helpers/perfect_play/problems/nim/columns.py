"""Nim's heaps in binary, one under another, with bits to flip until every column is even."""

from collections.abc import Sequence

from perfect_play.drawing.canvas import Canvas
from perfect_play.drawing.picture import Picture
from perfect_play.drawing.theme import INK, SOFT, TOP, WIDTH
from perfect_play.engine.arguments import MAX_NUMBER, wholes
from perfect_play.engine.errors import public
from perfect_play.engine.words import counted, joined
from perfect_play.widgets.panel import Panel, row_of
from perfect_play.widgets.parsing import parse_row

MOST_HEAPS = 10
COLUMN = 58  # the width of one


def ones_by_column(heaps: Sequence[int], columns: int) -> dict[int, int]:
    """For each place value, from the highest, how many heaps have a 1 there.

    >>> ones_by_column([3, 4, 5], 3)
    {4: 2, 2: 1, 1: 2}
    """
    places = (1 << column for column in reversed(range(columns)))
    return {place: sum(1 for heap in heaps if heap & place) for place in places}


def columns_picture(start: Sequence[int], heaps: Sequence[int]) -> Picture:
    """The heaps as they are now. A bit is a target, whose key is its heap and its place value."""
    ones = ones_by_column(heaps, max(3, max(start).bit_length()))
    odd = [place for place, count in ones.items() if count % 2]
    title = "Every column has an even number of 1s"
    if odd:
        title = f"{counted(len(odd), 'column')} with an odd number of 1s"
    pitch = min(48, 330 // len(heaps))
    top, left = TOP + 28, (WIDTH - COLUMN * len(ones)) / 2
    bottom = top + pitch * len(heaps)
    canvas = Canvas(title, bottom + 76)
    canvas.text(left - 12, TOP + 12, "place value", 16, colour=SOFT, align=1)
    canvas.text(left - 12, bottom + 24, "count of 1s", 16, colour=SOFT, align=1)
    canvas.line([(left, bottom + 6), (WIDTH - left, bottom + 6)], INK, 1.5)
    middles = {place: left + (k + 0.5) * COLUMN for k, place in enumerate(ones)}
    for place, x in middles.items():
        canvas.text(x, TOP + 12, str(place), 16, colour=SOFT)
        canvas.text(x, bottom + 24, str(ones[place]), 20, bold=True)
        look, word = ("wrong", "odd") if place in odd else ("empty", "even")
        canvas.box(x, bottom + 54, COLUMN - 6, 26, look, [word], 16, bold=place in odd)
    for row, (was, size) in enumerate(zip(start, heaps, strict=True)):
        y = top + (row + 0.5) * pitch
        canvas.text(left - 12, y, f"heap {row}", 16, colour=SOFT, align=1)
        change = str(size) if size == was else f"{was} → {size}"
        canvas.text(WIDTH - left + 12, y, change, 20, bold=size != was, align=0)
        for place, x in middles.items():
            look, digit = ("on", "1") if size & place else ("plain", "0")
            key, name = f"{row} {place}", f"Flip the {place} of heap {row}"
            canvas.box(x, y, COLUMN - 6, pitch - 6, look, [digit], 20, key=key, name=name)
    return canvas.picture(f"Heaps: {joined(heaps)}. Odd columns: {joined(odd) or 'none'}.")


def judged(start: Sequence[int], heaps: Sequence[int]) -> str:
    """Whether the change from `start` to `heaps` is one move, and what that move leaves."""
    changed = [row for row, size in enumerate(heaps) if size != start[row]]
    if not changed:
        return "Click a bit to flip it. A move makes one heap smaller."
    if len(changed) > 1:
        return f"That is not a move: it changes heaps {joined(changed)}, and a move changes one."
    [row] = changed
    if heaps[row] > start[row]:
        return f"That is not a move: heap {row} has grown from {start[row]} to {heaps[row]}."
    move = f"That is a move: take {start[row] - heaps[row]} from heap {row}."
    if any(count % 2 for count in ones_by_column(heaps, max(start).bit_length()).values()):
        return f"{move} It leaves an odd column."
    return f"{move} It leaves every column even."


def _drawable(heaps: Sequence[int]) -> list[int]:
    sizes = wholes("heaps", heaps, 0, MAX_NUMBER)
    if not 1 <= len(sizes) <= MOST_HEAPS:
        raise ValueError(f"This picture takes 1 to {MOST_HEAPS} heaps, not {len(sizes)}.")
    return sizes


class ColumnsExplorer(Panel):
    """Bits to flip, and a note that says whether the flips so far make a move."""

    def __init__(self, heaps: list[int]) -> None:
        super().__init__()
        self.start = self.heaps = heaps
        self.box = self.row_box("heaps", heaps, self._load)
        self.lay_out(row_of(self.box, self.button("Put back", self._put_back)), note_below=True)

    def _load(self) -> None:
        self.start = self.heaps = _drawable(parse_row(self.box.value))

    def _put_back(self) -> None:
        self.heaps = self.start

    def clicked(self, key: str) -> None:
        row, place = map(int, key.split())
        self.heaps = [*self.heaps[:row], self.heaps[row] ^ place, *self.heaps[row + 1 :]]

    def render(self) -> tuple[Picture, str]:
        return columns_picture(self.start, self.heaps), judged(self.start, self.heaps)


@public
def explore_columns(heaps: Sequence[int]) -> ColumnsExplorer:
    """Up to 10 heaps of Nim in binary, each of 0 to 999 stones."""
    return ColumnsExplorer(_drawable(heaps))
