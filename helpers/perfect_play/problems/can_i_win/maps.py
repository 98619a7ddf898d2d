"""Maps of many answers at once."""

from collections.abc import Collection, Mapping
from itertools import groupby

from perfect_play.drawing.canvas import Canvas
from perfect_play.drawing.picture import Picture
from perfect_play.drawing.theme import FOOT, LOOKS, MARGIN, SOFT, TOP, WIDTH
from perfect_play.engine.words import counted
from perfect_play.problems.can_i_win.rules import pool_total

Input = tuple[int, int]  # n and the total
Answers = Mapping[Input, bool]  # does the first player win?

ZOOMED = 41  # columns
NO_ANSWER, NO_VERDICT = "E", "?"

# On the whole map, the rare cells are dark and tall, so that they differ by more than hue.
_STRIPES = {"win": ("win", 10), "loss": ("mark", 15), "draw": ("draw", 14), "wrong": ("on", 16)}
_MEANINGS = {"win": "wins", "loss": "loses", "draw": "draws: pool too small"}


def columns(atlas: Answers, wrong: Collection[Input], total: int, zoom: bool) -> range:
    """The totals of a map that shows this one; zoomed in, it lies in the middle if it can."""
    top_n, top_total = max(atlas)
    if zoom:
        first = max(0, min(total - ZOOMED // 2, top_total + 1 - ZOOMED))
        return range(first, first + ZOOMED)
    # Beyond the largest pool every cell is a draw, so the whole map stops soon after it.
    far = max([total, *(total for _, total in wrong)])
    return range(1 + (top_total if far > pool_total(top_n) + 5 else pool_total(top_n) + 5))


def atlas_picture(
    atlas: Answers, wrong: Collection[Input], picked: Input, totals: range
) -> Picture:
    """A row for each n and a column for each total. Zoomed in, the cells carry letters."""
    top_n, zoom = max(atlas)[0], len(totals) == ZOOMED
    left, high = 58, 16
    wide = (WIDTH - left - 18) / len(totals)
    decided, wins = sum(total <= pool_total(n) for n, total in atlas), sum(atlas.values())
    title = f"Of {len(atlas):,} games, {decided:,} have a winner. The first player wins {wins:,}"
    if wrong:
        title = f"This atlas disagrees with the game on {len(wrong):,} of {len(atlas):,} inputs"
    canvas = Canvas(title, TOP + top_n * high + 26 + FOOT)

    def centre(n: int, total: float) -> tuple[float, float]:
        return left + (total - totals[0] + 0.5) * wide, TOP + (n - 0.5) * high

    def look(game: Input) -> str:
        if game in wrong:
            return "wrong"
        return "win" if atlas[game] else "loss" if game[1] <= pool_total(game[0]) else "draw"

    for n in range(1, top_n + 1):
        canvas.text(left - 6, centre(n, 0)[1], f"n = {n}", colour=SOFT, align=1)
        for kind, alike in groupby(((n, total) for total in totals), look):
            run = [total for _, total in alike]
            if zoom and kind != "draw":
                for total in run:
                    letter = "" if kind == "win" else "W" if atlas[n, total] else "L"
                    canvas.box(*centre(n, total), wide - 2, high - 1, kind, [letter])
            else:  # one stripe for a run of cells keeps the picture light
                style, thickness = _STRIPES[kind]
                ends = [centre(n, run[0] - 0.5), centre(n, run[-1] + 0.5)]
                canvas.line(ends, LOOKS[style].fill, thickness)
    base = TOP + top_n * high
    for total in totals:
        if total % (5 if zoom else 20) == 0:
            x = centre(0, total)[0]
            canvas.line([(x, base), (x, base + 5)])
            canvas.text(x, base + 15, str(total), colour=SOFT)
    canvas.text(MARGIN, base + 15, "total", colour=SOFT, align=0)
    canvas.ring(*centre(*picked), wide, high - 2)
    at = totals.index(picked[1]), picked[0] - 1
    name = f"n = {picked[0]}, total {picked[1]}: {look(picked)}"
    canvas.grid(left, TOP, wide, high, len(totals), top_n, at, "atlas", name)
    looks = [(kind if zoom else _STRIPES[kind][0], words) for kind, words in _MEANINGS.items()]
    if wrong:
        looks.append(("wrong" if zoom else _STRIPES["wrong"][0], "wrong"))
    canvas.legend([("", "The first player"), *looks, ("current", f"picked: {picked}")])
    return canvas.picture()


def errors_picture(
    name: str, given: Mapping[Input, str], right: Mapping[Input, str], picked: Input | None
) -> Picture:
    """Where a function's answers on small games, as letters, differ from the right T or F."""
    tried = [game for game in sorted(right) if game in given]
    wrong = [game for game in tried if given[game] != right[game]]
    top_n, top_total = max(right)
    wide = min(44, (WIDTH - 70) / (top_total + 1))
    title = f"{name} is wrong on {len(wrong)} of {counted(len(tried), 'small game')}"
    canvas = Canvas(title, TOP + 26 + 34 * top_n + FOOT)
    canvas.text(MARGIN, TOP + 8, "total", colour=SOFT, align=0)
    for total in range(top_total + 1):
        canvas.text(60 + (total + 0.5) * wide, TOP + 8, str(total), colour=SOFT)
    for n, total in right:
        y, letter = TOP + 4 + 34 * n, given.get((n, total), "")
        if total == 0:
            canvas.text(MARGIN, y, f"n = {n}", colour=SOFT, align=0)
        if (n, total) in wrong:
            letter += "!"
        look = {"T": "win", "F": "loss", "": "empty"}.get(letter, "wrong")
        box = 60 + (total + 0.5) * wide, y, wide - 3, 28
        canvas.box(*box, look, [letter], key=f"{n} {total}", name=f"n = {n}, total {total}")
        if (n, total) == picked:
            canvas.ring(*box)
    legend = [("win", "T says True"), ("loss", "F says False"), ("wrong", "! is wrong")]
    for letter, meaning in ((NO_VERDICT, "says neither"), (NO_ANSWER, "gives no answer")):
        if letter in given.values():
            legend.append(("", f"{letter} {meaning}"))
    canvas.legend([*legend, ("empty", "not tried")] if len(tried) < len(right) else legend)
    return canvas.picture(f"The first is {wrong[0]}." if wrong else "")
