"""Full sizes for the shapes of input that many exercises share."""

from collections.abc import Callable, Iterator
from random import Random
from typing import Any

from perfect_play.problems.can_i_win.rules import pool_total
from perfect_play.tutor.exercise import FullSize
from perfect_play.tutor.inputs import Args


def extreme_rows(low: int, high: int, longest: int = 14) -> Iterator[list[int]]:
    """Short rows, rich in the two extreme values, which expose too small an "infinity"."""
    random = Random(0)
    for length in 3 * list(range(2, longest + 1)):
        yield [random.choice((low, high, random.randint(low, high))) for _ in range(length)]


def long_row(
    size: int, items: str, low: int, high: int, good: Callable[..., Any] | None = None
) -> FullSize:
    """One list of numbers.

    >>> long_row(50_000, "piles", -1000, 1000).about
    '50,000 piles, each from -1,000 to 1,000'
    """

    def make(random: Random, length: int) -> Args:
        return (random.choices(range(low, high + 1), k=length),)

    return FullSize(
        about=f"{size:,} {items}, each from {low:,} to {high:,}",
        size=size,
        least=2,
        make=make,
        traps=lambda: [(row,) for row in extreme_rows(low, high)],
        good=good,
    )


def long_text(size: int, *patterns: str) -> FullSize:
    """One string of small letters. Each pattern, repeated to the full length, is a trap."""
    return FullSize(
        about=f"{size:,} letters",
        size=size,
        make=lambda random, length: ("".join(random.choices("abcdefgh", k=length)),),
        traps=lambda: [((pattern * size)[:size],) for pattern in patterns],
    )


def large_pool(size: int, copies: int = 1) -> FullSize:
    """A pool 1..n, and a total that takes most of the pool to reach."""
    return FullSize(
        about=f"n = {size}",
        size=size,
        least=2,
        make=lambda random, n: (n, copies * pool_total(n) * 3 // 4),
    )
