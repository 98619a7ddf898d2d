"""Lesson 04: sets as integers."""

from functools import cache
from itertools import combinations

from perfect_play.course.authoring import exercise
from perfect_play.course.full_sizes import large_pool
from perfect_play.engine.masks import members
from perfect_play.problems.can_i_win.inputs import pools
from perfect_play.problems.can_i_win.mistakes import bit_slip
from perfect_play.problems.can_i_win.rules import ExactTotal
from perfect_play.tutor import evidence
from perfect_play.tutor.inputs import Inputs, counts, smaller_lists
from perfect_play.tutor.pages import Block, Words
from perfect_play.tutor.question import Question


def mask_of(numbers: list[int]) -> int:
    mask = 0
    for number in numbers:
        mask |= 1 << (number - 1)
    return mask


def _place_values(numbers: list[int]) -> list[Block]:
    rows = ((number, number - 1, 1 << (number - 1)) for number in numbers)
    words = "The mask is the sum of its bits' place values:"
    return evidence.table(words, ("Number", "Bit", "Place value"), rows)


MASK_OF = exercise(
    mask_of,
    hints=(
        "Number 1 is bit 0, whose place value is 1. Number 3 is bit 2, whose place value is 4.",
        "`1 << (number - 1)` has that one bit set, and `|` adds it to a mask.",
    ),
    explanation="Start from the empty mask, 0, and turn on one bit for each number.",
    inputs=Inputs(
        "numbers from 1 to 5, in order",
        lambda: [(list(c),) for size in range(6) for c in combinations(range(1, 6), size)],
        [([3, 1],), ([20],)],
        lambda random: (random.sample(range(1, 21), random.randint(2, 10)),),
        neighbours=lambda numbers: [(less,) for less in smaller_lists(numbers, least=1)],
    ).where(lambda numbers: len(set(numbers)) == len(numbers)),
    evidence=_place_values,
    mistakes=(bit_slip(lambda numbers: 2 * mask_of(numbers), [([1],), ([2],), ([1, 4],)]),),
    if_slow=(),
)


def free_numbers(mask: int, n: int) -> list[int]:
    return [number for number in range(1, n + 1) if not mask & (1 << (number - 1))]


def _used(mask: int, n: int) -> list[Block]:
    words = f"In binary the mask is {mask:0{n}b}. A number is free when its bit is 0:"
    return evidence.bits(words, "Number", mask, range(1, n + 1))


FREE_NUMBERS = exercise(
    free_numbers,
    hints=(
        "Go through the numbers from 1 to n, and test the bit of each.",
        "`mask & (1 << (number - 1))` is 0 exactly when the number has not been used.",
    ),
    explanation="The mask holds the used numbers, so the free ones are those whose bit is 0. "
    "Counting upward leaves the list sorted.",
    inputs=Inputs(
        "n up to 5",
        lambda: [(mask, n) for n in range(1, 6) for mask in range(1 << n)],
        draw=lambda random: (random.getrandbits(12), random.randint(12, 20)),
    ),
    evidence=_used,
    mistakes=(bit_slip(lambda mask, n: free_numbers(mask >> 1, n), [(m, 4) for m in range(16)]),),
    if_slow=(),
)


def single_bits(mask: int) -> list[int]:
    found = []
    while mask:
        lowest = mask & -mask
        found.append(lowest)
        mask = mask & ~lowest
    return found


def _bits_on(mask: int) -> list[Block]:
    rows = ((number - 1, 1 << (number - 1)) for number in members(mask))
    words = f"In binary the mask is {mask:b}. These bits are on:"
    return evidence.table(words, ("Bit", "Place value"), rows) or [Words("No bit is on.")]


SINGLE_BITS = exercise(
    single_bits,
    hints=(
        "A mask and its negative have just one bit in common.",
        "`lowest` is already a place value, so it needs no `bit`. Keep every bit but that one, "
        "with `&` and `~`.",
    ),
    explanation="Each turn takes one bit out, so the loop runs once for each member of the set. "
    "The bit is known to be on, so `mask - lowest` would do too.",
    inputs=counts(0, 63, 1 << 19, 0b1010_0000_0110_0000_1000, (1 << 20) - 1),
    evidence=_bits_on,
    if_slow=(Words("The loop ends only when the mask is 0, so each turn must take a bit out."),),
)


def exact_total(n: int, total: int) -> bool:
    @cache
    def wins(mask: int, remaining: int) -> bool:
        for pick in range(1, min(n, remaining) + 1):
            bit = 1 << (pick - 1)
            if not mask & bit and not wins(mask | bit, remaining - pick):
                return True
        return False

    return wins(0, total)


EXACT_TOTAL = exercise(
    exact_total,
    hints=(
        "A pick is legal when its bit is 0 and it is no larger than what remains.",
        "No pick wins by itself any more. You win by leaving the opponent without a legal "
        "pick, and reaching the total is only one way to do that.",
        "Drop the guard for a small pool: running out of numbers now decides the game.",
    ),
    explanation="The loop offers only legal picks. If there are none it falls through to "
    "False, which is the rule that whoever cannot move loses, so no base case is needed.",
    inputs=pools(7, 10, [(10, 40), (13, 56), (13, 80)]).where(lambda n, total: total >= 1),
    full_size=large_pool(18),
    evidence=lambda n, total: evidence.verdict(ExactTotal(n, total)),
)


QUESTIONS = {
    "recall_04_key": Question(
        ask="Within one game of Can I Win, which of these is enough as the memo's key?",
        right="The pool",
        choices={
            "The amount remaining": (
                "Picking 1 and 2 leaves as much to go as picking 3, but a different pool."
            ),
            "How many numbers are left": (
                "Many pools have the same size, and they need not have the same verdict."
            ),
            "The pool": (
                "It fixes what remains. So all that we need is a cheaper way to write a set."
            ),
        },
    ),
    "recall_04_guard": Question(
        ask="Which game does the search get wrong, if no guard stands before it?",
        right="(3, 7), which nobody can win",
        choices={
            "(4, 3), which one pick wins": "The test `pick >= remaining` sees that.",
            "(3, 7), which nobody can win": (
                "The search takes an opponent who cannot win for one who has lost."
            ),
            "(3, 6), which needs every number": (
                "The last pick reaches the total, so that game ends like any other."
            ),
        },
    ),
    "mask_of_set": Question(
        ask="Which mask stands for the set {2, 4}?",
        right="10",
        choices={
            "6": "That adds the numbers. Add their place values instead; mask 6 is {2, 3}.",
            "10": "Number 2 is worth 2 and number 4 is worth 8. In bits: 1010.",
            "20": "That puts number p in bit p. We put it in bit p − 1, so mask 20 is {3, 5}.",
        },
    ),
    "add_twice": Question(
        ask="The mask 5 is {1, 3}. Someone adds 3 again, but writes `5 + bit(3)` with a plus. "
        "Which set is that?",
        right="{1, 4}",
        choices={
            "{1, 4}": (
                "5 + 4 is 9, or 1001: the carry removed 3 and added 4. With `|` that cannot happen."
            ),
            "{1, 3}": (
                "That is what `|` gives. A plus carries into the next bit when the bit is "
                "already on."
            ),
            "{1, 3, 4}": "That would be 13. The carry also turns the old bit off.",
        },
    ),
}
