"""Can I Win, with many blocks passing through one integer like cars down an assembly line.

Lesson 11 keeps the small numbers in a block, and has one block for each set of large numbers.
It solves a block in rounds. But a round only has to settle one *layer*, the subsets of one
size, from the layer that is one larger; the work on every other cell is wasted.

So here every layer of the integer works for a different block. Number the blocks by the mask
of their large numbers that are still *free*, so that picking one leads to a lower block.
Block j enters at step j, with its largest subset, and moves on one layer with each step:

    cell m of step t  belongs to block  t - (how many small numbers m lacks).

A small pick then leads to step t - 1, and the kth large number to the same cell of step
t - 2**k. Each cell is computed once, and the steps together are the whole table.
"""

from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate
from math import factorial

from perfect_play.engine.arguments import whole
from perfect_play.engine.masks import members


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


MAX_N = 28  # the table has 2**n bits, so each further number doubles its time and memory
SMALL_NUMBERS = 14  # fewer means more steps; more means more idle layers at the start and end


class Table:
    """The verdict of every position of one game, whose pool must be able to reach its total."""

    def __init__(self, n: int, total: int) -> None:
        self._small = min(n, SMALL_NUMBERS)
        self._large = range(self._small + 1, n + 1)
        block = Block(range(1, self._small + 1))
        # Each step starts as its live cells, and is replaced by its losing ones.
        self._steps = steps = self._live_cells(block, total)
        # free[k]: the cells whose block has its kth large number free. Read across k, these are
        # each cell's block number in binary, so adding 1 to them all is a ripple of carries.
        free = [
            sum(layer for lacks, layer in enumerate(reversed(block.layers)) if -lacks >> k & 1)
            for k in range(len(self._large))
        ]
        losing = 0
        for step, live in enumerate(steps):
            if live:
                winning = block.can_reach(losing)
                for k, cells in enumerate(free[: step.bit_length()]):
                    winning |= steps[step - (1 << k)] & cells
                losing = block.everything ^ (winning & live)
            else:
                losing = block.everything
            steps[step] = losing
            carry = block.everything
            for k, cells in enumerate(free):
                free[k], carry = cells ^ carry, cells & carry
                if not carry:
                    break

    def _live_cells(self, block: Block, total: int) -> list[int]:
        """For each step, the cells in which the game is not yet over."""
        small = block.numbers
        layers = [  # with the least and the greatest sum in each
            (lacks, layer, sum(small[: len(small) - lacks]), sum(small[lacks:]))
            for lacks, layer in enumerate(reversed(block.layers))
        ]
        remainders = [total - sum(self._large)]
        for number in self._large:
            remainders += [remaining + number for remaining in remainders]
        steps = [0] * (len(remainders) + self._small)
        for number, remaining in enumerate(remainders):
            live = block.live(remaining)
            for lacks, layer, least, most in layers:
                if least < remaining:
                    steps[number + lacks] |= layer if most < remaining else layer & live
        return steps

    def loses(self, mask: int) -> bool:
        """Does the player to move lose, once the numbers in `mask` are used?"""
        large, cell = divmod(mask, 1 << self._small)
        block = (1 << len(self._large)) - 1 - large
        return bool(self._steps[block + self._small - cell.bit_count()] >> cell & 1)


def can_i_win(n: int, total: int) -> bool:
    """Can the first player force a win, with the numbers 1..n (n up to 28) and this total?

    >>> can_i_win(10, 11), can_i_win(15, 100)
    (False, True)
    """
    n, total = whole("n", n, least=0, most=MAX_N), whole("total", total)
    if total <= n:
        return True
    if total > sum(range(n + 1)):
        return False
    return not Table(n, total).loses(0)


EXACT_POOL = 16  # up to this many numbers left, the quickest win and slowest loss are exact


class CanIWinSolver:
    """A position is the mask of the numbers used."""

    def __init__(self, n: int, total: int) -> None:
        self.n, self.total = n, total
        self._drawn = total > sum(range(n + 1))

    @cached_property
    def _table(self) -> Table:
        return Table(self.n, self.total)

    def _left(self, position: int) -> tuple[list[int], int]:
        """The pool, and what remains of the total."""
        return members(~position & ((1 << self.n) - 1)), self.total - sum(members(position))

    def value(self, position: int) -> int:
        if self._drawn:
            return 0
        if self.total <= 0:
            return -1 if position else 1
        return -1 if self._table.loses(position) else 1

    def count_positions(self) -> int:
        # A set comes up if the game was still going before its largest number was added.
        count, ways = 1, [1]  # ways[s]: the subsets of the smaller numbers that add up to s
        for largest in range(1, self.n + 1):
            count += sum(ways[: max(0, self.total)])
            ways = [a + b for a, b in zip(ways + [0] * largest, [0] * largest + ways, strict=True)]
        return count

    def size(self, position: int) -> int:
        # Every order of a subset that stays below the total is a node, with one child for
        # each number left. Count those subsets by size; field s of counts[size] is for sum s.
        (pool, remaining), field = self._left(position), 32
        limit = max(0, min(remaining, sum(pool) + 1))
        below = (1 << field * limit) - 1
        counts = [1 & below] + [0] * len(pool)
        for done, number in enumerate(pool):
            for size in range(done, -1, -1):
                counts[size + 1] += (counts[size] << field * number) & below
        return 1 + sum(
            count % ((1 << field) - 1) * factorial(size) * (len(pool) - size)  # % adds the fields
            for size, count in enumerate(counts)
        )

    def lengths(self, position: int) -> list[int]:
        pool, remaining = self._left(position)
        if len(pool) <= EXACT_POOL and not self._drawn:
            return Block(pool).lengths(remaining)
        # The rule of thumb for larger pools: the more remains, the longer the game.
        return [max(0, remaining - pick) for pick in pool]
