"""Groups of numbers, drawn as bars."""

from collections.abc import Sequence

from perfect_play.drawing.canvas import Canvas
from perfect_play.drawing.glyphs import text_width
from perfect_play.drawing.picture import Picture
from perfect_play.drawing.theme import MARGIN, TOP, WIDTH
from perfect_play.engine.words import counted


def groups_picture(
    values: Sequence[int], k: int, groups: Sequence[Sequence[int]] | None, fault: str = ""
) -> Picture:
    """Each group as a bar, so that equal sums are equal lengths; with none, the values as one."""
    total = sum(values)
    if fault:
        title = f"Your function is wrong: {fault}"
    elif groups:
        title = f"{counted(len(groups), 'group')} of {sum(groups[0])}"
    elif total % k:
        title = f"No split: {total} does not divide by {k}"
    else:
        title = f"No split: {total} divides by {k}, but no {k} groups each make {total // k}"
    bars = groups or [values]
    canvas = Canvas(title, TOP + 42 * len(bars) + 10)
    # Every piece gets room for its number first, so tiny ones stay readable beside huge ones.
    room = WIDTH - 2 * MARGIN - 70
    for row, group in enumerate(bars):
        widths = [room * value / max(1, *map(sum, bars)) for value in group]
        least = [text_width(str(value), 16, True) + 8 for value in group]
        if any(wide < need for wide, need in zip(widths, least, strict=True)):
            spare = 1 - sum(least) / room
            widths = [need + wide * spare for wide, need in zip(widths, least, strict=True)]
        edge, y = float(MARGIN), TOP + 20 + 42 * row
        for value, wide in zip(group, widths, strict=True):
            look = ("first", "second")[row % 2] if groups else "plain"
            canvas.box(edge + wide / 2, y, wide - 3, 34, look, [str(value)], 16)
            edge += wide
        canvas.text(edge + 4, y, f"= {sum(group)}", 15, align=0)
    return canvas.picture(f"{[list(group) for group in bars]}")
