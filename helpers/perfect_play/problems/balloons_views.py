"""Burst balloons by clicking them: a line for each burst, and a column for each balloon."""

from collections.abc import Sequence

from perfect_play.drawing.canvas import Canvas
from perfect_play.drawing.picture import Picture
from perfect_play.drawing.theme import FOOT, INK, RED, TOP
from perfect_play.engine.arguments import whole, wholes
from perfect_play.engine.errors import public
from perfect_play.problems.balloons_rules import Burst, bursts, most_coins
from perfect_play.widgets.panel import Panel, row_of

LEFT = 40
ACROSS = 66  # from one balloon to the next
DOWN = 56  # from one line to the next
SIZE = 36
DIP = 9  # how far under the balloons the line to a neighbour runs


def _look(k: int, row: Sequence[int], split: int | None) -> str:
    if k in (0, len(row) - 1):
        return "more"
    if split is None:
        return "value"
    if k == split:
        return "on"
    return "first" if k < split else "second"


def _crosses(a: int, b: int, split: int | None) -> bool:
    return split is not None and min(a, b) < split < max(a, b)


def _title(row: Sequence[int], done: Sequence[Burst], split: int | None) -> str:
    earned, most = sum(burst.coins for burst in done), most_coins(row)
    if not done:
        return "Which balloon will you burst first?"
    if len(done) < len(row) - 2:
        return f"Coins so far: {earned:,}"
    if split is not None:
        if any(_crosses(b.balloon, k, split) for b in done for k in (b.left, b.right)):
            return f"Once the {row[split]} has gone, bursts reach across its place (the red lines)"
        return f"No burst reaches past the {row[split]} to the other side"
    if earned == most:
        return f"This order earns {earned:,}, and no order earns more"
    return f"This order earns {earned:,}, but the best order earns {most:,}"


def bursts_picture(row: Sequence[int], done: Sequence[Burst], split: int | None) -> Picture:
    """The bursts so far, and then the balloons that are left, to click."""
    lines = min(len(done) + 1, len(row) - 2)
    canvas = Canvas(_title(row, done, split), TOP + DOWN * lines + FOOT)
    xs = [LEFT + ACROSS * k for k in range(len(row))]
    paid = [f"{row[b.left]} × {row[b.balloon]} × {row[b.right]} = {b.coins:,}" for b in done]
    for line in range(lines):
        y = TOP + SIZE / 2 + 4 + DOWN * line
        gone = {burst.balloon for burst in done[:line]}
        for k, x in enumerate(xs):
            if k not in gone:
                key = str(k) if line == len(done) and 0 < k < len(row) - 1 else None
                look, name = _look(k, row, split), f"Burst the {row[k]} at place {k}"
                canvas.box(x, y, SIZE, SIZE, look, [str(row[k])], 17, key=key, name=name)
        if line < len(done):
            burst, foot = done[line], y + SIZE / 2
            x = xs[burst.balloon]
            canvas.ring(x, y, SIZE, SIZE)
            for k in (burst.left, burst.right):
                path = [(x, foot), (x, foot + DIP), (xs[k], foot + DIP), (xs[k], foot)]
                if _crosses(burst.balloon, k, split):
                    canvas.line(path, RED, 4)
                else:
                    canvas.line(path, INK, 1.5)
            canvas.text(xs[-1] + SIZE + 10, y, paid[line], 17, align=0)
    legend = [("current", "bursts, joined to its neighbours"), ("more", "an added 1")]
    if split is not None:
        legend += [("first", "left side"), ("on", "the split"), ("second", "right side")]
    canvas.legend(legend)
    return canvas.picture("; ".join(paid))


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
