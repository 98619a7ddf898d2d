"""The row game of Predict the Winner and Stone Game."""

from collections.abc import Iterable
from typing import NamedTuple, TypeAlias

from perfect_play.engine.arguments import wholes
from perfect_play.engine.game import Game
from perfect_play.engine.search import Search

Interval: TypeAlias = tuple[int, int]


class End(NamedTuple):
    """A move: which end is taken, and the number that lies there."""

    side: str
    number: int

    def __str__(self) -> str:
        return f"{self.side} {self.number}"


class RowGame(Game):
    """Take a number from either end; the higher sum wins, and a tie goes to the first player.

    A position (i, j) says that row[i] to row[j] are left.

    >>> [str(move) for move in RowGame([1, 5, 2]).moves((0, 2))]
    ['left 1', 'right 2']
    """

    first_wins_ties = True

    def __init__(self, row: Iterable[int]) -> None:
        self.row = tuple(wholes("row", row))
        self.start = (0, len(self.row) - 1)

    def moves(self, position: Interval) -> list[End]:
        i, j = position
        if i > j:
            return []
        left, right = End("left", self.row[i]), End("right", self.row[j])
        return [left] if i == j else [left, right]  # the last number is one move, not two

    def after(self, position: Interval, move: End) -> Interval:
        i, j = position
        return (i + 1, j) if move.side == "left" else (i, j - 1)

    def points(self, position: Interval, move: End) -> int:
        return move.number

    def ending(self, position: Interval) -> int:
        return 0

    def label(self, position: Interval) -> str:
        i, j = position
        return _row_text(self.row[i : j + 1], 6) if i <= j else "empty"

    def tuned_search(self) -> Search:
        from perfect_play.problems.row.search import RowSearch  # which imports this file

        return RowSearch(self)

    def __str__(self) -> str:
        return f"Row {_row_text(self.row, 8)}"


def _row_text(row: tuple[int, ...], most: int) -> str:
    shown = row if len(row) <= most else (*row[:2], "…", *row[-2:])
    return "[" + ", ".join(map(str, shown)) + "]"
