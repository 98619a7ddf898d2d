"""Big integers as rows of bits."""

from collections.abc import Mapping

from perfect_play.drawing.canvas import Canvas
from perfect_play.drawing.glyphs import shorten
from perfect_play.drawing.picture import Picture
from perfect_play.drawing.theme import BLUE, INK, MARGIN, SOFT, TOP, WIDTH
from perfect_play.engine.arguments import whole
from perfect_play.engine.errors import public

MAX_BITS_N = 5
MAX_ROWS = 40


@public
def draw_bit_rows(title: str, n: int, rows: Mapping[str, int]) -> Picture:
    """Integers as rows of 2**n cells (n up to 5), with bit 0, for mask 0, on the left."""
    whole("the number of rows", len(rows), most=MAX_ROWS)
    cells = 1 << whole("n, for a picture of bits,", n, 0, MAX_BITS_N)
    left = 210 if cells <= 16 else 96
    wide = min(70, (WIDTH - left - MARGIN) / cells)
    canvas = Canvas(title, TOP + 28 + 40 * len(rows))
    canvas.text(left - 8, TOP + 8, "mask", colour=SOFT, align=1)
    for mask in range(cells):
        canvas.text(left + (mask + 0.5) * wide, TOP + 8, str(mask), colour=BLUE)
    facts = []
    for row, (name, value) in enumerate(rows.items(), 1):
        y = TOP + 40 * row
        canvas.text(left - 8, y, shorten(name, left - 12, 15), 15, colour=INK, align=1)
        bits = [whole(name, value) >> mask & 1 for mask in range(cells)]
        for mask, on in enumerate(bits):
            canvas.box(
                left + (mask + 0.5) * wide, y, wide - 3, 32, "on" if on else "empty", [str(on)]
            )
        facts.append(f"{name}: {''.join(map(str, bits))}")
    return canvas.picture("; ".join(facts))
