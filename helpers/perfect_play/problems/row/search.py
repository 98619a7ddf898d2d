"""The search of the row game, by the linear method."""

from perfect_play.engine.search import Option, Search
from perfect_play.problems.row.rules import Interval, RowGame
from perfect_play.problems.row.solver import row_margin


class RowSearch(Search):
    """The row game, by the linear method."""

    game: RowGame

    def value(self, position: Interval) -> int:
        i, j = position
        return row_margin(self.game.row[i : j + 1])

    def count_positions(self) -> int:
        n = len(self.game.row)  # the intervals, and the empty one that follows each number
        return max(1, n * (n + 1) // 2 + n)

    def size(self, position: Interval) -> int:
        i, j = position
        return 1 if i > j else (3 << (j - i)) - 1

    def _lengths(self, position: Interval, options: list[Option]) -> list[int]:
        return [position[1] - position[0]] * len(options)
