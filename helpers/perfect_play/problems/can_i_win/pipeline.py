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

from perfect_play.engine.arguments import whole
from perfect_play.problems.can_i_win.blocks import Block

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
