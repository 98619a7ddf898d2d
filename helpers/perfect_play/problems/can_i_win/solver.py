"""The fast solver of Can I Win, which reads its whole table."""

from functools import cached_property
from math import factorial

from perfect_play.engine.masks import members
from perfect_play.problems.can_i_win.blocks import Block
from perfect_play.problems.can_i_win.pipeline import Table

EXACT_POOL = 16  # up to this many numbers left, the quickest win and slowest loss are exact


class CanIWinSolver:
    """A position is the mask of the numbers used."""

    def __init__(self, n: int, total: int) -> None:
        self.n, self.total = n, total
        self._drawn = total > sum(range(n + 1))

    @cached_property
    def _table(self) -> Table:
        return Table(self.n, self.total)

    def _left(self, position: int) -> tuple[list[int], int]:
        """The pool, and what remains of the total."""
        return members(~position & ((1 << self.n) - 1)), self.total - sum(members(position))

    def value(self, position: int) -> int:
        if self._drawn:
            return 0
        if self.total <= 0:
            return -1 if position else 1
        return -1 if self._table.loses(position) else 1

    def count_positions(self) -> int:
        # A set comes up if the game was still going before its largest number was added.
        count, ways = 1, [1]  # ways[s]: the subsets of the smaller numbers that add up to s
        for largest in range(1, self.n + 1):
            count += sum(ways[: max(0, self.total)])
            ways = [a + b for a, b in zip(ways + [0] * largest, [0] * largest + ways, strict=True)]
        return count

    def size(self, position: int) -> int:
        # Every order of a subset that stays below the total is a node, with one child for
        # each number left. Count those subsets by size; field s of counts[size] is for sum s.
        (pool, remaining), field = self._left(position), 32
        limit = max(0, min(remaining, sum(pool) + 1))
        below = (1 << field * limit) - 1
        counts = [1 & below] + [0] * len(pool)
        for done, number in enumerate(pool):
            for size in range(done, -1, -1):
                counts[size + 1] += (counts[size] << field * number) & below
        return 1 + sum(
            count % ((1 << field) - 1) * factorial(size) * (len(pool) - size)  # % adds the fields
            for size, count in enumerate(counts)
        )

    def lengths(self, position: int) -> list[int]:
        pool, remaining = self._left(position)
        if len(pool) <= EXACT_POOL and not self._drawn:
            return Block(pool).lengths(remaining)
        # The rule of thumb for larger pools: the more remains, the longer the game.
        return [max(0, remaining - pick) for pick in pool]
