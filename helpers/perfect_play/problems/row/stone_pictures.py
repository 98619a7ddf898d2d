"""Two ways of looking at a row in the Stone Game: coloured, and with its peaks fused."""

from collections.abc import Sequence
from typing import Any

from perfect_play.drawing.boards import paint_tiles
from perfect_play.drawing.canvas import Canvas
from perfect_play.drawing.glyphs import shorten
from perfect_play.drawing.picture import Picture
from perfect_play.drawing.theme import FOOT, INK, MARGIN, RED, SOFT, TOP, WIDTH
from perfect_play.engine.words import number_text, signed
from perfect_play.problems.row.solver import row_margin
from perfect_play.runtime.values import clip, same, show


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
