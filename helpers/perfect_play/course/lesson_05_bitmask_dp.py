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
from perfect_play.tutor.inputs import counts
from perfect_play.tutor.pages import Block, Words
from perfect_play.tutor.question import Question


def subset_sums(n: int) -> list[int]:
    sums = [0] * (1 << n)
    for mask in range(1, 1 << n):
        largest = mask.bit_length()
        sums[mask] = sums[mask - (1 << (largest - 1))] + largest
    return sums


def _sums(n: int) -> list[Block]:
    rows = ((mask, set_text(members(mask)), sum(members(mask))) for mask in range(1 << n))
    return evidence.table("Each mask is an index into the list:", ("Mask", "Numbers", "Sum"), rows)


SUBSET_SUMS = exercise(
    subset_sums,
    hints=(
        "Take one number out of a mask, and you have a smaller mask, whose sum is known.",
        "`mask - bit(largest)` is the mask without its largest number. Look up its sum.",
    ),
    explanation="Taking a number out lowers the mask, so going upward finds each smaller sum "
    "ready. Every cell costs one addition.",
    inputs=counts(1, 8, 9, 10, 11, 12),
    full_size=FullSize(about="n = 16", size=16, make=lambda random, n: (n,)),
    evidence=_sums,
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
        "Fill the table as the lesson does, from the full mask down to 0.",
        "Count a mask only if its sum is below the total. Finished games are False in the "
        "table too, but they are not wanted.",
    ),
    explanation="The table decides every mask, even those that a memoized search would skip, "
    "so counting takes one more line inside the same loop.",
    inputs=pools(6, 9, [(10, 40), (12, 60)]).where(reachable),
    full_size=large_pool(16),
    evidence=_losing_masks,
)


def count_orders(n: int, total: int) -> int:
    orders = [1] + [0] * ((1 << n) - 1)  # The ways to pick exactly the numbers of each mask.
    count = 0
    for mask in range(1, 1 << n):
        used = [pick for pick in range(1, n + 1) if mask & (1 << (pick - 1))]
        orders[mask] = sum(orders[mask - (1 << (last - 1))] for last in used)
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
        "Let each cell hold a count: in how many orders can exactly these numbers be picked?",
        "One of the mask's numbers was picked last. Add up the cells for the mask without "
        "each of them. The empty mask has one order.",
        "The answer is the sum of the cells whose numbers add up to the total.",
    ),
    explanation="State: the mask. Transition: add over the last pick. Base case: one way to "
    "pick nothing. Order: upward. A mask of k numbers comes to k!, which is a good check.",
    inputs=pools(6, 9, [(10, 30), (12, 60)]).where(lambda n, total: total >= 1),
    full_size=large_pool(16),
    evidence=_orders,
)


QUESTIONS = {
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
            "They work out the same number": (
                "The table fills every mask, even those that no sensible game reaches. The "
                "memo fills only what it is asked."
            ),
            "The memo, since recursion repeats itself": (
                "That was before the memo. With one, no position is worked out twice."
            ),
            "The table, by far": (
                "It fills all 65,536 cells, whatever the total. The memo stops at each "
                "winning move."
            ),
        },
    ),
}
