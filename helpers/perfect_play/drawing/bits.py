"""A mask's three views: a set, its bits and an integer."""

from perfect_play.drawing.canvas import Canvas
from perfect_play.drawing.glyphs import text_width
from perfect_play.drawing.picture import Picture
from perfect_play.drawing.theme import MARGIN, SOFT, TITLE, TOP, WIDTH
from perfect_play.engine.masks import bit, members

WORDS = 84  # the width of the words on the left


def bits_picture(n: int, mask: int, width: float = WIDTH) -> Picture:
    """One subset of 1..n. Each number's column is a target, whose key is the number."""
    numbers = members(mask)
    width = max(width, WORDS + 40 * n + MARGIN)
    wide = min(62, (width - WORDS - MARGIN) / n)
    left = max(WORDS, (width - n * wide) / 2)
    title_lines = 1 if width == WIDTH else 3
    top = TOP + TITLE * (title_lines - 1)
    as_set = "{" + ", ".join(map(str, numbers)) + "}"
    title = f"The set {as_set} is the bits {mask:0{n}b}, the integer {mask}"
    canvas = Canvas(title, top + 230, width, title_lines)
    for k, p in enumerate(range(n, 0, -1)):
        x, on = left + (k + 0.5) * wide, p in numbers
        for y, text in ((26, p), (106, int(on))):
            canvas.box(x, top + y, wide - 4, 42, "on" if on else "plain", [str(text)], 20)
        canvas.text(x, top + 68, f"bit {p - 1}", 16, colour=SOFT)
        canvas.text(x, top + 148, str(bit(p)), 17, bold=on)
        canvas.target(x, top + 66, wide, 128, str(p), f"{'Remove' if on else 'Add'} {p}")
    for y, word in ((26, "number"), (68, "lives in"), (106, "on or off"), (148, "worth")):
        canvas.text(left - 10, top + y, word, 16, colour=SOFT, align=1)
    working = f"mask = {' + '.join(str(bit(p)) for p in reversed(numbers))} = {mask}"
    if len(numbers) < 2 or text_width(working, 22) > width:
        working = f"mask = {mask}"
    canvas.text(width / 2, top + 196, working, 22)
    return canvas.picture()
