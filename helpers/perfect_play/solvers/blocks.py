"""Can I Win with thousands of table cells in one integer, as in lesson 11.

A *block* holds one bit for every subset of up to 16 numbers, so that a shift and an AND make
the same move in all of those positions at once. The numbers above 16 get an ordinary memo,
with a block for each of their masks.

One refinement halves the lesson's work. A move leads from a set of even size to one of odd
size, and back, so a block is kept as two *halves*, and each is computed from the other's
newest value. Within a half, the size's parity tells whether the first number is used: that
bit is left out, and mask m is bit m >> 1 of half `m.bit_count() % 2`.
"""

from collections.abc import Sequence
from functools import cache
from typing import TypeAlias

from ..games import CanIWin

BLOCK_NUMBERS = 16
EVEN, ODD = 0, 1

Halves: TypeAlias = tuple[int, int]


@cache
def _patterns(count: int) -> tuple[int, Halves, list[tuple[int, int]]]:
    """For `count` numbers: all cells; those without the first number; (shift, cells without)."""
    width, odd_index = 1, 0
    others: list[tuple[int, int]] = []
    for _ in range(count - 1):
        ones = (1 << width) - 1
        others = [(shift, without | without << width) for shift, without in others]
        others.append((width, ones))
        odd_index |= (odd_index ^ ones) << width
        width *= 2
    everything = (1 << width) - 1
    return everything, (everything ^ odd_index, odd_index), others


def _holds(halves: Halves, mask: int) -> bool:
    return bool(halves[mask.bit_count() % 2] >> (mask >> 1) & 1)


class Block:
    """All subsets of some numbers (at least one), and the moves between them."""

    def __init__(self, numbers: Sequence[int]) -> None:
        self.numbers = numbers
        self.everything, self._without_first, self._others = _patterns(len(numbers))
        self._below: dict[tuple[int, int], Halves] = {}

    def live(self, remaining: int, count: int | None = None) -> Halves:
        """The subsets (of the first `count` numbers) whose sum is below `remaining`."""
        count = count or len(self.numbers)
        if remaining <= 0:
            return 0, 0
        if count == 1:
            return 1, int(self.numbers[0] < remaining)
        key = (count, min(remaining, sum(self.numbers[:count]) + 1))
        if key not in self._below:
            even, odd = self.live(remaining, count - 1)
            even_rest, odd_rest = self.live(remaining - self.numbers[count - 1], count - 1)
            shift = 1 << (count - 2)
            self._below[key] = even | odd_rest << shift, odd | even_rest << shift
        return self._below[key]

    def can_reach(self, targets: int, half: int) -> int:
        """The cells of one half that have a move to any of `targets`, in the other half."""
        sources = targets & self._without_first[half]
        for shift, without in self._others:
            sources |= targets >> shift & without
        return sources

    def losing(self, remaining: int, won_outside: Halves) -> Halves:
        """The cells that lose, given those that win by a number from outside the block."""
        live = self.live(remaining)

        def update(half: int, other: int) -> int:
            return self.everything ^ (self.can_reach(other, half) | won_outside[half]) & live[half]

        # Each update is right about positions one move further from the end than the last
        # was, and only the right table is left unchanged by one.
        even = self.everything ^ won_outside[EVEN] & live[EVEN]
        odd = update(ODD, even)
        while (newer := update(EVEN, odd)) != even:
            even = newer
            if (newer := update(ODD, even)) == odd:
                break
            odd = newer
        return even, odd

    def lengths(self, remaining: int) -> list[int]:
        """For each number, the moves that follow it if the winner hurries and the loser delays."""
        live = self.live(remaining)
        won = (0, 0)
        lost = over = (self.everything ^ live[EVEN], self.everything ^ live[ODD])
        lengths = [0] * len(self.numbers)
        for _ in self.numbers:  # each round decides the positions that are one move longer
            for k in range(len(lengths)):
                lengths[k] += not (_holds(won, 1 << k) or _holds(lost, 1 << k))
            wins = [self.can_reach(lost[1 - half], half) & live[half] for half in (EVEN, ODD)]
            holds_out = [self.can_reach(self.everything ^ won[1 - h], h) for h in (EVEN, ODD)]
            won = wins[EVEN], wins[ODD]
            lost = (
                over[EVEN] | self.everything ^ holds_out[EVEN],
                over[ODD] | self.everything ^ holds_out[ODD],
            )
        return lengths


class BlockTable:
    """The verdict of every position of one game, whose pool must be able to reach its total."""

    def __init__(self, game: CanIWin) -> None:
        self.game = game
        self._low = min(game.n, BLOCK_NUMBERS)
        self._block = Block(range(1, self._low + 1))
        self._memo: dict[int, Halves] = {}

    def loses(self, mask: int) -> bool:
        """Does the player to move lose, once the numbers in `mask` are used?"""
        low = mask & ((1 << self._low) - 1)
        return _holds(self._losing(mask - low), low)

    def _losing(self, high: int) -> Halves:
        if high not in self._memo:
            remaining = self.game.remaining(high)
            if remaining <= 0:
                return self._block.everything, self._block.everything
            won_even = won_odd = 0
            for k in range(self._low, self.game.n):
                if not high >> k & 1:
                    even, odd = self._losing(high | 1 << k)
                    won_even |= even
                    won_odd |= odd
            self._memo[high] = self._block.losing(remaining, (won_even, won_odd))
        return self._memo[high]


def can_i_win(n: int, total: int) -> bool:
    """Can the first player force a win, with the numbers 1..n (n up to 28) and this total?

    >>> can_i_win(10, 11), can_i_win(15, 100)
    (False, True)
    """
    game = CanIWin(n, total)
    if game.total <= game.n:
        return True
    if game.total > sum(range(game.n + 1)):
        return False
    return not BlockTable(game).loses(game.start)
