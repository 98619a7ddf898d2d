"""Nim with several heaps, by the XOR of lesson 17."""

from functools import reduce
from math import comb, prod
from operator import xor


class NimSolver:
    """A position is the sizes of the heaps."""

    def __init__(self, start: tuple[int, ...]) -> None:
        self.start = start

    def value(self, position: tuple[int, ...]) -> int:
        return 1 if reduce(xor, position, 0) else -1

    def lengths(self, position: tuple[int, ...]) -> list[int]:
        # A rule of thumb: the more stones a move leaves, the longer the game.
        return [sum(position) - size + left for size in position for left in range(size)]

    def size(self, position: tuple[int, ...]) -> int:
        # A heap has comb(size, k) ways to make k moves, and they interleave with the others' moves.
        lines = [1]  # lines[n]: the ways to make n moves in the heaps so far
        for size in position:
            longer = [0] * (len(lines) + size)
            for n, ways in enumerate(lines):
                for k in range(size + 1):
                    longer[n + k] += ways * comb(size, k) * comb(n + k, k)
            lines = longer
        return sum(lines)

    def count_positions(self) -> int:
        return prod(size + 1 for size in self.start)
