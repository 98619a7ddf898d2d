"""Lesson 04: sets as integers."""

from functools import cache
from itertools import combinations

from perfect_play.course.authoring import exercise
from perfect_play.course.full_sizes import large_pool
from perfect_play.problems.can_i_win.inputs import pools
from perfect_play.problems.can_i_win.mistakes import bit_slip
from perfect_play.problems.can_i_win.rules import ExactTotal
from perfect_play.tutor import evidence
from perfect_play.tutor.inputs import Inputs, smaller_lists
from perfect_play.tutor.pages import Block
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
            "{1, 3}": (
                "That is what `|` gives. A plus carries into the next bit when the bit is "
                "already on."
            ),
            "{1, 4}": (
                "5 + 4 is 9, or 1001: the carry removed 3 and added 4. With `|` that cannot happen."
            ),
            "{1, 3, 4}": "That would be 13. The carry also turns the old bit off.",
        },
    ),
}
