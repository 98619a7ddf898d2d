"""A set, its bits and its integer: change one and the others follow."""

from perfect_play.drawing.bits import bits_picture
from perfect_play.drawing.picture import Picture
from perfect_play.engine.arguments import whole
from perfect_play.engine.errors import public
from perfect_play.engine.masks import bit
from perfect_play.widgets.panel import Panel, row_of

MAX_BITS = 10


class BitsExplorer(Panel):
    """Bits to click, and a slider for the integer."""

    reflows = True

    def __init__(self, n: int, mask: int) -> None:
        super().__init__()
        self.n = self.slider("n", n, 1, MAX_BITS, self._resize)
        self.mask = self.slider("mask", mask, 0, (1 << n) - 1)
        self.lay_out(row_of(self.n, self.mask), note_below=True)

    def _resize(self) -> None:
        everything = (1 << self.n.value) - 1
        if self.mask.value > everything:
            self.mask.value &= everything
            self.aside = f"The numbers above {self.n.value} have left the set."
        self.mask.max = everything

    def clicked(self, key: str) -> None:
        self.mask.value ^= bit(int(key))

    def render(self) -> tuple[Picture, str]:
        picture = bits_picture(self.n.value, self.mask.value, self.width)
        return picture, "Click a number, or its bit, to add it or to remove it."


@public
def explore_bits(n: int, mask: int = 0) -> BitsExplorer:
    """Three linked views of one subset of 1..n, for n up to 10."""
    n = whole("n", n, 1, MAX_BITS)
    return BitsExplorer(n, whole("mask", mask, 0, (1 << n) - 1))
