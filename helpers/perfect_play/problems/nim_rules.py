"""Nim with several heaps."""

from collections.abc import Sequence
from math import prod
from typing import NamedTuple

from perfect_play.engine.arguments import wholes
from perfect_play.engine.boards import RowBox, Setting
from perfect_play.engine.game import Game, Solver
from perfect_play.problems.nim_solver import NimSolver

Heaps = tuple[int, ...]

# A larger position is written as numbers, since its stones would not fit on a board.
MOST_ROWS, LONGEST_ROW = 8, 15
MOST_SEARCHED = 1_000  # positions. A search also finds the quickest win, and XOR does not.


class Cut(NamedTuple):
    """A move. It is also the (row, column) of the first stone that it takes."""

    heap: int
    left: int

    def __str__(self) -> str:
        return f"heap {self.heap} down to {self.left}"


class Nim(Game):
    """Take any number of stones from one heap; whoever takes the last stone of all wins.

    >>> [str(move) for move in Nim([0, 2]).moves((0, 2))]
    ['heap 1 down to 0', 'heap 1 down to 1']
    """

    def __init__(self, heaps: Sequence[int]) -> None:
        self.heaps = self.start = tuple(wholes("heaps", heaps, least=0))

    def moves(self, position: Heaps) -> list[Cut]:
        return [Cut(heap, left) for heap, size in enumerate(position) for left in range(size)]

    def after(self, position: Heaps, move: Cut) -> Heaps:
        heap, left = move
        return (*position[:heap], left, *position[heap + 1 :])

    def label(self, position: Heaps) -> str:
        if len(self.start) > MOST_ROWS or max(self.start, default=0) > LONGEST_ROW:
            return ", ".join(map(str, position))
        rows = zip(position, self.start, strict=True)
        return "\n".join(("●" * size).ljust(at_first, "·") for size, at_first in rows)

    def fast_solver(self) -> Solver | None:
        is_large = prod(size + 1 for size in self.start) > MOST_SEARCHED
        return NimSolver(self.start) if is_large and self.keeps_rules_of(Nim) else None

    def widget_settings(self) -> Sequence[Setting]:
        return [RowBox("heaps", MOST_ROWS, LONGEST_ROW)]

    def __str__(self) -> str:
        return f"Nim ({', '.join(map(str, self.start))})"
