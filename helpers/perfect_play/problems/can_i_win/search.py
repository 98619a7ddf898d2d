"""The search of Can I Win, by its whole table."""

from functools import cached_property
from math import factorial

from perfect_play.engine.search import Option, Search
from perfect_play.problems.can_i_win.blocks import Block
from perfect_play.problems.can_i_win.pipeline import Table
from perfect_play.problems.can_i_win.rules import CanIWin, pool_total

EXACT_POOL = 16  # up to this many numbers left, the quickest win and slowest loss are exact


class CanIWinSearch(Search):
    """Can I Win, read from the whole table."""

    game: CanIWin

    def __init__(self, game: CanIWin) -> None:
        super().__init__(game)
        self._drawn = game.total > pool_total(game.n)

    @cached_property
    def _table(self) -> Table:
        return Table(self.game)

    def value(self, position: int) -> int:
        if self._drawn:
            return 0
        if self.game.total <= 0:
            return self.game.ending(position)
        return -1 if self._table.loses(position) else 1

    def count_positions(self) -> int:
        # A set comes up if the game was still going before its largest number was added.
        count, ways = 1, [1]  # ways[s]: the subsets of the smaller numbers that add up to s
        for largest in range(1, self.game.n + 1):
            count += sum(ways[: max(0, self.game.total)])
            ways = [a + b for a, b in zip(ways + [0] * largest, [0] * largest + ways, strict=True)]
        return count

    def size(self, position: int) -> int:
        # Every order of a subset that stays below the total is a node, with one child for
        # each number left. Count those subsets by size; field s of counts[size] is for sum s.
        pool, field = self.game.pool(position), 32
        limit = max(0, min(self.game.remaining(position), sum(pool) + 1))
        below = (1 << field * limit) - 1
        counts = [1 & below] + [0] * len(pool)
        for done, number in enumerate(pool):
            for size in range(done, -1, -1):
                counts[size + 1] += (counts[size] << field * number) & below
        return 1 + sum(
            count % ((1 << field) - 1) * factorial(size) * (len(pool) - size)  # % adds the fields
            for size, count in enumerate(counts)
        )

    def _lengths(self, position: int, options: list[Option]) -> list[int]:
        pool = self.game.pool(position)
        if len(pool) <= EXACT_POOL and not self._drawn:
            return Block(pool).lengths(self.game.remaining(position))
        # The rule of thumb for larger pools: the more remains, the longer the game.
        return [max(0, self.game.remaining(option.position)) for option in options]
