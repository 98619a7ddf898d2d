"""Two ways of looking at a row in the Stone Game: coloured, and with its peaks fused."""

from collections.abc import Sequence

from perfect_play.drawing.boards import paint_tiles
from perfect_play.drawing.canvas import Canvas
from perfect_play.drawing.picture import Picture
from perfect_play.drawing.theme import FOOT, MARGIN, SOFT, TOP, WIDTH
from perfect_play.engine.words import plain, signed


def colours_picture(row: Sequence[int], margin: int) -> Picture:
    """The row in two alternating colours, and what taking one colour gains."""
    sums = sum(row[::2]), sum(row[1::2])
    if len(row) % 2:
        title = f"An odd number of piles: no choice of colour. The margin is {signed(margin)}"
    else:
        title = f"Colouring gains {signed(abs(sums[0] - sums[1]))}; best play {signed(margin)}"
    canvas = Canvas(title, TOP + 130 + FOOT)
    tiles = [(plain(number), ("on", "plain")[k % 2]) for k, number in enumerate(row)]
    for k, x in enumerate(paint_tiles(canvas, TOP + 44, tiles)):
        canvas.text(x, TOP + 10, str(k), colour=SOFT)
    words = f"Even indices add up to {plain(sums[0])}, odd indices to {plain(sums[1])}."
    canvas.text(WIDTH / 2, TOP + 100, words, 18)
    canvas.legend([("on", "even index"), ("plain", "odd index")])
    return canvas.picture(words)


def fusing_picture(stages: Sequence[Sequence[int]], margins: Sequence[int]) -> Picture:
    """Each stage of a row as its peaks are fused, with the true margin of each."""
    same = "the margin stays" if len(set(margins)) == 1 else "the margin changes, from"
    title = f"{len(stages[0])} numbers become {len(stages[-1])}, and {same} {signed(margins[0])}"
    canvas = Canvas(title, TOP + 54 * len(stages) + FOOT)
    for k, (stage, margin) in enumerate(zip(stages, margins, strict=True)):
        peaks = (p for p in range(1, len(stage) - 1) if stage[p - 1] <= stage[p] >= stage[p + 1])
        peak = next(peaks, -9)
        tiles = [(plain(x), "on" if abs(p - peak) <= 1 else "plain") for p, x in enumerate(stage)]
        paint_tiles(canvas, TOP + 24 + 54 * k, tiles)
        canvas.text(WIDTH - MARGIN, TOP + 24 + 54 * k, signed(margin), 17, bold=True, align=1)
    canvas.legend([("on", "the first peak, x ≤ y ≥ z"), ("", "On the right: that row's margin")])
    return canvas.picture(f"What is left is {list(stages[-1])}.")
