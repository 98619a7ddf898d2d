"""The Stone Game's two pictures, each behind a box for the row."""

from collections.abc import Callable, Sequence
from typing import Any

from perfect_play.drawing.boards import paint_tiles
from perfect_play.drawing.canvas import Canvas
from perfect_play.drawing.glyphs import shorten
from perfect_play.drawing.picture import Picture
from perfect_play.drawing.theme import FOOT, INK, MARGIN, RED, SOFT, TOP, WIDTH
from perfect_play.engine.arguments import drawable_row
from perfect_play.engine.errors import public
from perfect_play.engine.words import number_text, signed
from perfect_play.problems.row.solver import row_margin
from perfect_play.runtime.guard import function_of, guarded
from perfect_play.runtime.values import clip, same, show
from perfect_play.widgets.answers import numbers_in
from perfect_play.widgets.panel import Panel, row_of
from perfect_play.widgets.parsing import parse_row


def peaks(row: Sequence[int]) -> list[int]:
    """The index of each y with x ≤ y ≥ z."""
    return [k for k in range(1, len(row) - 1) if row[k - 1] <= row[k] >= row[k + 1]]


def margin_text(given: Any) -> str:
    """What a function gave for a margin, with its sign if it is a number."""
    number = type(given) in (int, float) and abs(given) < 10**9
    return clip(signed(given) if number else show(given), 30)


def colours_picture(row: Sequence[int], given: Any) -> Picture:
    """The row in two alternating colours, what taking one colour gains, and the given margin."""
    sums, margin = (sum(row[::2]), sum(row[1::2])), row_margin(row)
    if not same(given, margin):
        title = f"Your function gives {margin_text(given)}, but the margin is {signed(margin)}"
    elif len(row) % 2:
        title = f"An odd number of piles: no choice of colour. The margin is {signed(margin)}"
    else:
        title = f"Colouring gains {signed(abs(sums[0] - sums[1]))}; best play {signed(margin)}"
    canvas = Canvas(title, TOP + 130 + FOOT)
    tiles = [(number_text(number), ("on", "plain")[k % 2]) for k, number in enumerate(row)]
    for k, x in enumerate(paint_tiles(canvas, TOP + 44, tiles)):
        canvas.text(x, TOP + 10, str(k), colour=SOFT)
    words = f"Even indices add up to {number_text(sums[0])}, odd indices to {number_text(sums[1])}."
    canvas.text(WIDTH / 2, TOP + 100, words, 18)
    canvas.legend([("on", "even index"), ("plain", "odd index")])
    return canvas.picture(words)


def fusing_picture(stages: Sequence[Sequence[int]], given: Sequence[Any], fused: bool) -> Picture:
    """Each stage of a row with the margin given for it. `fused` says that the steps are right."""
    margins = [row_margin(stage) for stage in stages]
    right = list(map(same, given, margins))
    if not all(right):
        title = "Your margin function disagrees with the game"
    elif len(stages) == 1:
        title = f"Nothing is fused, and the margin is {signed(margins[0])}"
    else:
        fate = "stays" if len(set(margins)) == 1 else "changes, from"
        title = f"{len(stages[0])} numbers become {len(stages[-1])}, "
        title += f"and the margin {fate} {signed(margins[0])}"
    canvas = Canvas(title if fused else f"Wrong fusing. {title}", TOP + 54 * len(stages) + FOOT)
    for k, stage in enumerate(stages):
        y, marked = TOP + 24 + 54 * k, [p + by for p in peaks(stage)[:1] for by in (-1, 0, 1)]
        tiles = [(number_text(x), "on" if p in marked else "plain") for p, x in enumerate(stage)]
        paint_tiles(canvas, y, tiles)
        text = shorten(margin_text(given[k]), 64, 17, True) + ("" if right[k] else "!")
        canvas.text(WIDTH - MARGIN, y, text, 17, True, INK if right[k] else RED, align=1)
    whose = "that row's margin" if all(right) else "your function's margin; ! is wrong"
    canvas.legend([("on", "the first peak, x ≤ y ≥ z"), ("", f"On the right: {whose}")])
    return canvas.picture(f"What is left is {list(stages[-1])}.")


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
