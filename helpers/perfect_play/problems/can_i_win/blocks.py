"""Thousands of table cells in one integer, as in lesson 11: bit m is the cell for mask m."""

from collections.abc import Sequence
from itertools import accumulate


class Block:
    """All subsets of some numbers, and the moves between them."""

    def __init__(self, numbers: Sequence[int]) -> None:
        self.numbers = numbers
        self.layers = [1]  # layers[size]: the subsets of that size
        self._moves: list[tuple[int, int]] = []  # (how far a number shifts, the cells without it)
        width = 1
        for _ in numbers:  # each number doubles the block: its cells without it, then with it
            self._moves = [(shift, cells | cells << width) for shift, cells in self._moves]
            self._moves.append((width, (1 << width) - 1))
            pairs = zip([*self.layers, 0], [0, *self.layers], strict=True)
            self.layers = [same | smaller << width for same, smaller in pairs]
            width *= 2
        self.everything = (1 << width) - 1
        self._sums = list(accumulate(numbers, initial=0))
        self._below: dict[tuple[int, int], int] = {}

    def live(self, remaining: int) -> int:
        """The subsets whose sum is below `remaining`."""
        return self._sum_below(remaining, len(self.numbers))

    def _sum_below(self, limit: int, count: int) -> int:
        if limit <= 0:
            return 0
        if limit > self._sums[count]:
            return (1 << (1 << count)) - 1
        if (limit, count) not in self._below:
            without = self._sum_below(limit, count - 1)
            with_it = self._sum_below(limit - self.numbers[count - 1], count - 1)
            self._below[limit, count] = without | with_it << (1 << (count - 1))
        return self._below[limit, count]

    def can_reach(self, targets: int) -> int:
        """The cells that have a move to any of `targets`."""
        sources = 0
        for shift, without in self._moves:
            sources |= (targets >> shift) & without
        return sources

    def lengths(self, remaining: int) -> list[int]:
        """For each number, the moves that follow it if the winner hurries and the loser delays.

        The numbers must be able to reach `remaining`.
        """
        live = self.live(remaining)
        won, lost = 0, self.everything ^ live
        lengths = [0] * len(self.numbers)
        for _ in self.numbers:  # each round decides the positions that last one move longer
            decided = won | lost
            lengths = [n + 1 - (decided >> (1 << k) & 1) for k, n in enumerate(lengths)]
            holds_out = self.can_reach(self.everything ^ won)
            won, lost = self.can_reach(lost) & live, self.everything ^ (holds_out & live)
        return lengths
