"""The Stone Game's two pictures, each behind a box for the row."""

from collections.abc import Callable, Sequence
from typing import Any

from perfect_play.drawing.picture import Picture
from perfect_play.engine.arguments import drawable_row
from perfect_play.engine.errors import public
from perfect_play.engine.words import signed
from perfect_play.problems.row.solver import row_margin
from perfect_play.problems.row.stone_pictures import (
    colours_picture,
    fusing_picture,
    margin_text,
    peaks,
)
from perfect_play.runtime.guard import function_of, guarded
from perfect_play.runtime.values import same, show
from perfect_play.widgets.answers import numbers_in
from perfect_play.widgets.panel import Panel, row_of
from perfect_play.widgets.parsing import parse_row

MAX_ROW = 10
DRAWABLE = range(-(10**9), 10**9)

Row = list[int]


class RowExplorer(Panel):
    """A picture of whatever row is typed."""

    def __init__(
        self, draw: Callable[[Row], tuple[Picture, str]], row: Sequence[int], *given: object
    ) -> None:
        super().__init__(*given)
        self.draw = draw
        self.box = self.row_box("row", drawable_row(row, MAX_ROW), lambda: None)
        self.lay_out(row_of(self.box))

    def render(self) -> tuple[Picture, str]:
        return self.draw(drawable_row(parse_row(self.box.value), MAX_ROW))


def _margin_notice(row: Row, given: Any) -> str:
    if same(given, margin := row_margin(row)):
        return ""
    return (
        f"Your margin function disagrees with the game: on {row} it gave {margin_text(given)}, "
        f"but best play gives {signed(margin)}."
    )


def _stages(fuse: Callable[[Row], Row], row: Row) -> tuple[list[Row], str]:
    """The row after each call of `fuse` that shortens it, and the first call that is wrong."""
    stages, notice = [row], ""
    while True:
        answer = guarded(fuse, row[:])
        after = numbers_in(answer, len(row), DRAWABLE)
        if not peaks(row):
            fault = "" if after == row else "a row with no peak should stay as it is"
        else:
            fault = "" if _fuses_into(row, after or []) else "that is not the row with a peak fused"
        if fault and not notice:
            notice = f"Your fuse function is wrong: on {row} it gave {show(answer)}, but {fault}."
        if not after or len(after) == len(row):
            return stages, notice
        stages.append(row := after)


def _fuses_into(row: Row, goal: Row) -> bool:
    """Does fusing one peak, or several in turn, lead to the goal?"""
    steps = ([*row[: k - 1], row[k - 1] - row[k] + row[k + 1], *row[k + 2 :]] for k in peaks(row))
    return any(step == goal or _fuses_into(step, goal) for step in steps)


@public
def explore_colours(margin: Callable[[Row], int], row: Sequence[int]) -> RowExplorer:
    """Compare taking one colour with best play, as given by `margin(row)`. Up to 10 numbers."""
    function_of("margin", margin)

    def draw(row: Row) -> tuple[Picture, str]:
        given = guarded(margin, row[:])
        return colours_picture(row, given), _margin_notice(row, given)

    return RowExplorer(draw, row, margin)


@public
def explore_fusing(
    fuse: Callable[[Row], Row], margin: Callable[[Row], int], row: Sequence[int]
) -> RowExplorer:
    """Apply `fuse` until the row gets no shorter, with each stage's `margin`. Up to 10 numbers."""
    function_of("fuse", fuse)
    function_of("margin", margin)

    def draw(row: Row) -> tuple[Picture, str]:
        stages, notice = _stages(fuse, row)
        given = [guarded(margin, stage[:]) for stage in stages]
        first_wrong = next(filter(None, map(_margin_notice, stages, given)), "")
        return fusing_picture(stages, given, not notice), f"{notice} {first_wrong}".strip()

    return RowExplorer(draw, row, fuse, margin)
