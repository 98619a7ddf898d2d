"""The inputs of Can I Win and its relatives: a pool 1..n and a total."""

from collections.abc import Sequence
from random import Random

from perfect_play.problems.can_i_win.rules import pool_total
from perfect_play.tutor.inputs import Args, Inputs


def reachable(n: int, total: int) -> bool:
    """Is this game clear of both edges: a total of 0, and a pool that is too small?"""
    return 1 <= total <= pool_total(n)


def games_up_to(largest: int, copies: int = 1) -> list[Args]:
    """Every (n, total), from a total of 0 to a little more than the pool can reach."""
    return [
        (n, total) for n in range(1, largest + 1) for total in range(copies * pool_total(n) + 3)
    ]


def pools(small: int, large: int = 0, traps: Sequence[Args] = (), copies: int = 1) -> Inputs:
    """A pool 1..n and a total."""

    def draw(random: Random) -> Args:
        n = random.randint(small + 1, large)
        return n, random.randint(1, copies * pool_total(n) + 2)

    def neighbours(n: int, total: int) -> list[Args]:
        nearby = [(n - 1, total - n), (n - 1, total), (n - 1, total - 1), (n, total - 1)]
        return [(n, total) for n, total in nearby if n >= 1 and total >= 0]

    return Inputs(
        f"n up to {small}",
        lambda: games_up_to(small, copies),
        traps,
        draw if large else None,
        draws=60,  # There are few such games, and each is costly.
        neighbours=neighbours,
    )
