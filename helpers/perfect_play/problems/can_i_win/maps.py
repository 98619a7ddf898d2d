"""Maps of many answers at once."""

from collections.abc import Mapping

from perfect_play.drawing.canvas import Canvas
from perfect_play.drawing.picture import Picture
from perfect_play.drawing.theme import FOOT, LOOKS, MARGIN, ORANGE, SOFT, TOP, WIDTH
from perfect_play.engine.words import counted
from perfect_play.problems.can_i_win.rules import pool_total

Answers = Mapping[tuple[int, int], bool]  # (n, total) → does the first player win?


def atlas_picture(atlas: Answers, picked: tuple[int, int], zoom: bool) -> Picture:
    """A row for each n and a column for each total. Zoomed in, the cells carry letters."""
    top_n, top_total = max(atlas)
    first = max(0, min(picked[1] - 20, top_total - 40)) if zoom else 0
    # Beyond the largest pool every cell is a draw, so the whole map stops soon after it.
    last = first + 40 if zoom else min(top_total, max(picked[1], pool_total(top_n) + 5))
    left, high = 58, 16
    wide = (WIDTH - left - 18) / (last - first + 1)
    decided, wins = sum(total <= pool_total(n) for n, total in atlas), sum(atlas.values())
    title = f"Of {len(atlas):,} games, {decided:,} have a winner. The first player wins {wins:,}"
    canvas = Canvas(title, TOP + top_n * high + 26 + FOOT)

    def centre(n: int, total: float) -> tuple[float, float]:
        return left + (total - first + 0.5) * wide, TOP + (n - 0.5) * high

    for n in range(1, top_n + 1):
        canvas.text(left - 6, centre(n, 0)[1], f"n = {n}", colour=SOFT, align=1)
        reach = min(last, pool_total(n))
        x, y = centre(n, max(reach, first - 1) + 0.5)
        canvas.line([(x, y), centre(n, last + 0.5)], "#ececec", high - 2)
        for total in range(first, reach + 1):
            x, y = centre(n, total)
            wins = atlas[n, total]
            if zoom:
                canvas.box(
                    x, y, wide - 2, high - 1, "win" if wins else "loss", ["L"] if not wins else []
                )
            else:  # losses are dark and tall, so that they differ by more than hue
                style = (LOOKS["win"].fill, high - 6) if wins else (ORANGE, high - 1)
                canvas.line([(x - wide / 2, y), (x + wide / 2, y)], *style)
    base = TOP + top_n * high
    for total in range(first, last + 1):
        if total % (5 if zoom else 20) == 0:
            x = centre(0, total)[0]
            canvas.line([(x, base), (x, base + 5)])
            canvas.text(x, base + 15, str(total), colour=SOFT)
    canvas.text(MARGIN, base + 15, "total", colour=SOFT, align=0)
    canvas.ring(*centre(*picked), wide, high - 2)
    looks = zip(
        ("win", "loss" if zoom else "mark", "draw"),
        ("wins", "loses", "draws: pool too small"),
        strict=True,
    )
    canvas.legend([("", "The first player"), *looks, ("current", f"picked: {picked}")])
    return canvas.picture()


def errors_picture(name: str, given: Answers, right: Answers) -> Picture:
    """Where a function's answers on small games differ from the right ones."""
    wrong = [game for game in sorted(right) if given[game] != right[game]]
    top_n, top_total = max(right)
    wide = min(44, (WIDTH - 70) / (top_total + 1))
    title = f"{name} is wrong on {len(wrong)} of {counted(len(right), 'small game')}"
    canvas = Canvas(title, TOP + 26 + 34 * top_n + FOOT)
    canvas.text(MARGIN, TOP + 8, "total", colour=SOFT, align=0)
    for total in range(top_total + 1):
        canvas.text(60 + (total + 0.5) * wide, TOP + 8, str(total), colour=SOFT)
    for n, total in right:
        y, answer = TOP + 4 + 34 * n, given[n, total]
        if total == 0:
            canvas.text(MARGIN, y, f"n = {n}", colour=SOFT, align=0)
        look = "wrong" if (n, total) in wrong else "win" if answer else "loss"
        text = ("T" if answer else "F") + ("!" if look == "wrong" else "")
        canvas.box(60 + (total + 0.5) * wide, y, wide - 3, 28, look, [text])
    canvas.legend([("win", "T says True"), ("loss", "F says False"), ("wrong", "! is wrong")])
    return canvas.picture(f"The first is {wrong[0]}." if wrong else "")
