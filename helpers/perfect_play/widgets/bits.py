"""A set, its bits and its integer: change one and the others follow."""

from functools import partial

import ipywidgets as w

from perfect_play.drawing.boards import bits_picture
from perfect_play.drawing.picture import Picture
from perfect_play.engine.arguments import whole
from perfect_play.engine.masks import bit
from perfect_play.widgets.panel import Panel, row_of, show

MAX_BITS = 10


class BitsExplorer(Panel):
    """A button for each number, and a slider for the integer."""

    def __init__(self, n: int, mask: int) -> None:
        super().__init__()
        self.n = self.slider("n", n, 1, MAX_BITS, self._resize)
        self.mask = self.slider("mask", mask, 0, (1 << n) - 1)
        self.numbers = {
            p: self.button(str(p), partial(self._flip, p)) for p in range(MAX_BITS, 0, -1)
        }
        self.lay_out(
            row_of(self.n, self.mask), row_of(w.Label("Add or remove:"), *self.numbers.values())
        )

    def _resize(self) -> None:
        everything = (1 << self.n.value) - 1
        self.mask.value &= everything
        self.mask.max = everything

    def _flip(self, number: int) -> None:
        if number <= self.n.value:
            self.mask.value ^= bit(number)

    def render(self) -> tuple[Picture, str]:
        for number, button in self.numbers.items():
            show(button, number <= self.n.value)
            button.button_style = "primary" if self.mask.value & bit(number) else ""
        return bits_picture(self.n.value, self.mask.value), ""


def explore_bits(n: int, mask: int = 0) -> BitsExplorer:
    """Three linked views of one subset of 1..n, for n up to 10."""
    n = whole("n", n, 1, MAX_BITS)
    return BitsExplorer(n, whole("mask", mask, 0, (1 << n) - 1))
