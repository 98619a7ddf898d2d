"""What an order of bursting pays. Indices are into the row with a 1 added at each end."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple


class Burst(NamedTuple):
    """A balloon, its neighbours at the moment when it bursts, and what it pays."""

    left: int
    balloon: int
    right: int
    coins: int


def bursts(row: Sequence[int], order: Sequence[int]) -> list[Burst]:
    """Burst these balloons in turn.

    >>> [burst.coins for burst in bursts([1, 3, 5, 1], [1, 2])]
    [15, 5]
    """
    standing, done = list(range(len(row))), []
    for k in order:
        place = standing.index(k)
        left, right = standing[place - 1], standing[place + 1]
        done.append(Burst(left, k, right, row[left] * row[k] * row[right]))
        standing.remove(k)
    return done


def most_coins(row: Sequence[int]) -> int:
    """What the best order earns.

    >>> most_coins([1, 3, 1, 5, 8, 1])
    167
    """

    @cache
    def between(left: int, right: int) -> int:
        return max(
            (
                between(left, last) + row[left] * row[last] * row[right] + between(last, right)
                for last in range(left + 1, right)
            ),
            default=0,
        )

    return between(0, len(row) - 1)
