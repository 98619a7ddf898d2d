"""The row game in linear time, by the method of lesson 09."""

from collections.abc import Iterable, Sequence

from perfect_play.engine.arguments import wholes


def row_margin(row: Iterable[int]) -> int:
    """The first player's score minus the second's, under best play.

    >>> row_margin([1, 5, 233, 7])
    222
    """
    # Whoever takes a neighbour of a peak x <= y >= z gives up y and gets the other neighbour,
    # so the three play like the single number x - y + z.
    stack: list[int] = []
    for z in wholes("row", row):
        while len(stack) > 1 and stack[-2] <= stack[-1] >= z:
            z -= stack.pop()
            z += stack.pop()
        stack.append(z)
    # With no peak left the row falls and then rises, so the largest number is always at an
    # end. Sorting those two runs is one merge, in linear time.
    stack.sort(reverse=True)
    return sum(stack[::2]) - sum(stack[1::2])


def predict_the_winner(row: Iterable[int]) -> bool:
    """Does the first player win the row game? A tie counts as a win.

    >>> predict_the_winner([1, 5, 2]), predict_the_winner([1, 1])
    (False, True)
    """
    return row_margin(row) >= 0


class RowSolver:
    """The row game's fast solver. A position (i, j) says that row[i] to row[j] are left."""

    def __init__(self, row: Sequence[int]) -> None:
        self.row = row

    def value(self, position: tuple[int, int]) -> int:
        i, j = position
        return row_margin(self.row[i : j + 1])

    def lengths(self, position: tuple[int, int]) -> list[int]:
        i, j = position
        return [0] if i == j else [j - i, j - i]

    def size(self, position: tuple[int, int]) -> int:
        i, j = position
        return 1 if i > j else (3 << (j - i)) - 1

    def count_positions(self) -> int:
        n = len(self.row)  # the intervals, and the empty one that follows each number
        return max(1, n * (n + 1) // 2 + n)
