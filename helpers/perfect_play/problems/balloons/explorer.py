"""Burst balloons by clicking them."""

from collections.abc import Sequence

from perfect_play.drawing.picture import Picture
from perfect_play.engine.arguments import whole, wholes
from perfect_play.engine.errors import public
from perfect_play.problems.balloons.picture import bursts_picture
from perfect_play.problems.balloons.rules import bursts
from perfect_play.widgets.panel import Panel, row_of

MAX_BALLOONS = 7
MAX_NUMBER = 99


class BalloonExplorer(Panel):
    """The bursts so far, with Undo and Restart."""

    def __init__(self, row: list[int], order: list[int], split: int | None) -> None:
        super().__init__()
        self.row, self.order, self.split = row, order, split
        self.lay_out(row_of(self.button("Undo", self._undo), self.button("Restart", self._restart)))

    def _undo(self) -> None:
        self.order = self.order[:-1]

    def _restart(self) -> None:
        self.order = []

    def clicked(self, key: str) -> None:
        self.order = [*self.order, int(key)]

    def render(self) -> tuple[Picture, str]:
        picture = bursts_picture(self.row, bursts(self.row, self.order), self.split)
        if picture.targets:
            return picture, "Click a balloon in the last line to burst it."
        return picture, "Press Undo or Restart to try another order."


@public
def explore_balloons(
    balloons: Sequence[int], order: Sequence[int] = (), split: int | None = None
) -> BalloonExplorer:
    """Burst 1 to 7 balloons by clicking them, and see what each burst pays.

    Places count from 1. `order` gives the places of the balloons that have burst already, and
    `split` the place of a balloon whose two sides are to be told apart.

    >>> explore_balloons([3, 5], order=[1, 2])
    This order earns 20, and no order earns more. 1 × 3 × 5 = 15; 1 × 5 × 1 = 5
    """
    numbers = wholes("balloons", balloons, 0, MAX_NUMBER)
    n = whole("the number of balloons", len(numbers), 1, MAX_BALLOONS)
    places = wholes("order", order, 1, n)
    if len(set(places)) < len(places):
        raise ValueError(f"A balloon can burst only once, but order is {places}.")
    if split is not None:
        split = whole("split", split, 1, n)
    return BalloonExplorer([1, *numbers, 1], places, split)
