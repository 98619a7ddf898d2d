"""Lesson 05: tables with a cell for every mask."""

from math import factorial

from perfect_play.course.authoring import exercise
from perfect_play.course.full_sizes import large_pool
from perfect_play.engine.masks import members, set_text
from perfect_play.engine.search import solver_for
from perfect_play.problems.can_i_win.inputs import pools, reachable
from perfect_play.problems.can_i_win.rules import CanIWin
from perfect_play.tutor import evidence
from perfect_play.tutor.exercise import FullSize
from perfect_play.tutor.inputs import Inputs, counts
from perfect_play.tutor.pages import Block, Words
from perfect_play.tutor.question import Question


def next_masks(mask: int, n: int) -> list[int]:
    masks = []
    for pick in range(1, n + 1):
        bit = 1 << (pick - 1)
        if not mask & bit:
            masks.append(mask | bit)
    return masks


def _each_pick(mask: int, n: int) -> list[Block]:
    rows = ((set_text(members(later)), later) for later in next_masks(mask, n))
    words = f"Mask {mask} is {set_text(members(mask))}. One more pick makes:"
    return evidence.table(words, ("Numbers used", "Mask"), rows) or [Words("Every number is used.")]


NEXT_MASKS = exercise(
    next_masks,
    hints=(
        "Go through the picks from 1 to n, and skip those whose bit is already on.",
        "`mask & bit(pick)` tests a pick, and `mask | bit(pick)` is the mask after it.",
    ),
    explanation="These are the cells that `cell_wins` may read. Each has one more bit on, so "
    "each is larger than the mask itself.",
    inputs=Inputs("n up to 6", lambda: [(mask, n) for n in range(1, 7) for mask in range(1 << n)]),
    evidence=_each_pick,
    if_slow=(),
)


def count_losing(n: int, total: int) -> int:
    wins = [False] * (1 << n)  # A finished game is lost for the player who would move.
    losing = 0
    for mask in reversed(range(1 << n)):
        free = [pick for pick in range(1, n + 1) if not mask & (1 << (pick - 1))]
        if n * (n + 1) // 2 - sum(free) < total:
            wins[mask] = any(not wins[mask | (1 << (pick - 1))] for pick in free)
            if not wins[mask]:
                losing += 1
    return losing


def _losing_masks(n: int, total: int) -> list[Block]:
    game = CanIWin(n, total)
    value = solver_for(game).value
    rows = (
        (mask, set_text(members(mask)), game.remaining(mask))
        for mask in range(1 << n)
        if game.remaining(mask) > 0 and value(mask) < 0
    )
    words = "The unfinished positions that lose for the mover:"
    return evidence.table(words, ("Mask", "Numbers used", "Remaining"), rows) or [
        Words("The mover wins from every mask whose sum is below the total.")
    ]


COUNT_LOSING = exercise(
    count_losing,
    hints=(
        "`fill_table(n, total)` gives the verdict of every mask, and `members` its numbers.",
        "Count a mask only if its sum is below the total. Finished games are False in the "
        "table too, but they are not wanted.",
    ),
    explanation="The table decides every mask, even those that a memoized search would skip, "
    "so counting takes one more line inside the same loop.",
    inputs=pools(6, 9, [(10, 40), (12, 60)]).where(reachable),
    full_size=large_pool(16),
    evidence=_losing_masks,
)


def subset_sums(n: int) -> list[int]:
    sums = [0] * (1 << n)
    for mask in range(1, 1 << n):
        largest = mask.bit_length()
        sums[mask] = sums[mask & ~(1 << (largest - 1))] + largest
    return sums


def _sums(n: int) -> list[Block]:
    rows = ((mask, set_text(members(mask)), sum(members(mask))) for mask in range(1 << n))
    return evidence.table("Each mask is an index into the list:", ("Mask", "Numbers", "Sum"), rows)


SUBSET_SUMS = exercise(
    subset_sums,
    hints=(
        "Take one number out of a mask, and you have a smaller mask, whose sum is known.",
        "`mask & ~bit(largest)` is the mask without its largest number. Look up its sum.",
    ),
    explanation="Taking a number out lowers the mask, so going upward finds each smaller sum "
    "ready. Every cell costs one addition.",
    inputs=counts(1, 8, 9, 10, 11, 12),
    full_size=FullSize(about="n = 16", size=16, make=lambda random, n: (n,)),
    evidence=_sums,
)


def count_orders(n: int, total: int) -> int:
    orders = [0] * (1 << n)
    orders[0] = 1
    count = 0
    for mask in range(1, 1 << n):
        used = [pick for pick in range(1, n + 1) if mask & (1 << (pick - 1))]
        for last in used:
            orders[mask] += orders[mask & ~(1 << (last - 1))]
        if sum(used) == total:
            count += orders[mask]
    return count


def _orders(n: int, total: int) -> list[Block]:
    sets = (numbers for numbers in map(members, range(1 << n)) if sum(numbers) == total)
    rows = ((set_text(numbers), factorial(len(numbers))) for numbers in sets)
    words = "The sets with that sum, and the orders in which each can be picked:"
    return evidence.table(words, ("Numbers", "Orders"), rows) or [
        Words("No set of these numbers has that sum.")
    ]


COUNT_ORDERS = exercise(
    count_orders,
    hints=(
        "There is one way to pick nothing. With 0 in the first cell, every sum would be 0.",
        "Before `last` was picked, the mask was `mask & ~bit(last)`. Each order of that mask "
        "gives one order of this one.",
        "Those masks are smaller, so count up, as far as the full mask.",
    ),
    explanation="State: the mask. Transition: add over the last pick. Base case: one way to "
    "pick nothing. Order: upward. A mask of k numbers comes to k!, which is a good check.",
    inputs=pools(6, 9, [(10, 30), (12, 60)]).where(lambda n, total: total >= 1),
    full_size=large_pool(16),
    evidence=_orders,
)


QUESTIONS = {
    "recall_05_pick": Question(
        ask="The numbers used so far are 1 and 3, so the mask is 5. What is it after the pick 4?",
        right="13",
        choices={
            "9": "That adds the number itself. Add its place value, `bit(4)`, which is 8.",
            "13": "Number 4 is bit 3, which is worth 8, and `5 | 8` is 1101.",
            "21": "That turns on bit 4. Number p is bit p − 1.",
        },
    ),
    "recall_05_upward": Question(
        ask="We coloured the race's line from 0 remaining upward. Why in that order?",
        right="Each verdict needs those of smaller amounts",
        choices={
            "Each verdict needs those of smaller amounts": (
                "A move leaves less, so all that a position needs is ready before its turn comes."
            ),
            "That is the order of play": "Play goes the other way, from 100 remaining down to 0.",
            "Any order would have done": (
                "Try starting at 100: its verdict needs those of 90 to 99, which are not there yet."
            ),
        },
    ),
    "mask_order": Question(
        ask="The cell for mask 5, the set {1, 3}, reads other cells. With n = 4, which can "
        "they be?",
        right="7 and 13",
        choices={
            "1 and 4": (
                "Those are {1} and {3}, the positions before it. A verdict depends on the "
                "positions that come after."
            ),
            "6 and 7": (
                "Mask 6 is {2, 3}, and no move takes the 1 back. A move adds a bit; it does "
                "not count upward by one."
            ),
            "7 and 13": "Picking 2 adds 2, and picking 4 adds 8. Both masks are larger than 5.",
        },
    ),
    "table_or_memo": Question(
        ask="On (16, 17), where the second player can always win at once, which works out "
        "more positions?",
        right="The table, by far",
        choices={
            "The table, by far": (
                "It fills all 65,536 cells, whatever the total. The memo stops at each "
                "winning move."
            ),
            "They work out the same number": (
                "The table fills every mask, even those that no sensible game reaches. The "
                "memo fills only what it is asked."
            ),
            "The memo, since recursion repeats itself": (
                "That was before the memo. With one, no position is worked out twice."
            ),
        },
    ),
}
