"""The quickest search for a given game: a tuned one where there is one."""

from functools import cached_property
from math import factorial

from ..games import CanIWin, Game, RowGame
from ..games.can_i_win import pool_total
from ..games.row import Interval
from .blocks import Block
from .pipeline import Table
from .rows import row_margin
from .search import Option, Search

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


class RowSearch(Search):
    """The row game, by the linear method."""

    game: RowGame

    def value(self, position: Interval) -> int:
        i, j = position
        return row_margin(self.game.row[i : j + 1])

    def size(self, position: Interval) -> int:
        i, j = position
        return 1 if i > j else (3 << (j - i)) - 1

    def _lengths(self, position: Interval, options: list[Option]) -> list[int]:
        return [position[1] - position[0]] * len(options)


def solver_for(game: Game) -> Search:
    """A search for this game. A subclass may have changed the rules, so it gets the general one."""
    if type(game) is CanIWin:
        return CanIWinSearch(game)
    if type(game) is RowGame:
        return RowSearch(game)
    return Search(game)


def solve(game: Game) -> int:
    """The value of a game's start to the first player: +1, 0 or -1, or a margin if moves score.

    >>> solve(CanIWin(10, 11)), solve(RowGame([1, 5, 2]))
    (-1, -2)
    """
    return solver_for(game).value(game.start)
