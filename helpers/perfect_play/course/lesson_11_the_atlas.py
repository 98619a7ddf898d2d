"""Lesson 11: one integer as a whole table."""

from random import Random

from perfect_play.course.authoring import exercise
from perfect_play.course.full_sizes import long_row
from perfect_play.engine.masks import members, set_text
from perfect_play.problems.can_i_win.inputs import pools
from perfect_play.tutor import evidence, inputs
from perfect_play.tutor.inputs import Inputs
from perfect_play.tutor.pages import Block, Words
from perfect_play.tutor.question import Question


def paired_losses(n: int) -> list[int]:
    whole_pool = n * (n + 1) // 2
    return list(range(n + 1, whole_pool + 1, n + 1))


def _pairs(n: int) -> list[Block]:
    rows = ((f"{p} + {n + 1 - p}", p * (n + 1)) for p in range(1, n // 2 + 1))
    return evidence.table(f"Each pair adds {n + 1}:", ("Pair", "Sum so far"), rows)


PAIRED_LOSSES = exercise(
    paired_losses,
    hints=(
        "Each pair of picks adds n + 1. How many pairs are there in the pool?",
        "A `range` can go up in steps of `n + 1`. It stops short of its end, and the whole pool is "
        "one of the totals.",
    ),
    explanation="There are n/2 pairs, so the theorem gives n/2 losses. The map has other losses "
    "too, of which it says nothing.",
    inputs=Inputs("an even n up to 20", lambda: [(n,) for n in range(2, 21, 2)]).where(
        lambda n: n % 2 == 0
    ),
    evidence=_pairs,
    if_slow=(),
)


def masks_without(n: int, number: int) -> int:
    table = 0
    for mask in range(1 << n):
        if not mask & (1 << (number - 1)):
            table |= 1 << mask
    return table


def _masks(n: int, table: int) -> list[Block]:
    sets = (set_text(members(mask)) for mask in range(1 << n))
    return evidence.bits(
        "Bit m of the answer speaks for mask m:", "Numbers in the mask", table, sets
    )


MASKS_WITHOUT = exercise(
    masks_without,
    hints=(
        "There are two levels of bits: a mask has one for each number, and the answer has one "
        "for each mask.",
        "The gap is the table in which only the cell for this mask is on: bit number `mask`.",
    ),
    explanation="The mask is tested as a set, and then used as the place of a bit. The "
    "result picks out, all at once, the positions in which this number can still be played.",
    inputs=Inputs(
        "n up to 8", lambda: [(n, number) for n in range(1, 9) for number in range(1, n + 1)]
    ).where(lambda n, number: number <= n),
    evidence=lambda n, number: _masks(n, masks_without(n, number)),
    if_slow=(),
)


def masks_below(n: int, limit: int) -> int:
    table = 0
    for mask in range(1 << n):
        if sum(pick for pick in range(1, n + 1) if mask & (1 << (pick - 1))) < limit:
            table |= 1 << mask
    return table


MASKS_BELOW = exercise(
    masks_below,
    hints=(
        "Go through the masks below `1 << n`, and work out the sum of each one's numbers.",
        "Set `1 << mask` in the answer when that sum is strictly below the limit.",
    ),
    explanation="With the total as the limit, these are the positions in which the game is "
    "still going on.",
    inputs=pools(6, 8),
    evidence=lambda n, limit: _masks(n, masks_below(n, limit)),
    if_slow=(),
)


def reachable_sums(values: list[int]) -> int:
    sums = 1  # Bit 0: the empty subset adds up to 0.
    for value in values:
        sums |= sums << value
    return sums


def _sums(values: list[int]) -> list[Block]:
    sums = evidence.joined(place - 1 for place in members(reachable_sums(values)))
    return [Words(f"The subsets, the empty one included, add up to {sums}. Those bits are set.")]


REACHABLE_SUMS = exercise(
    reachable_sums,
    hints=(
        "With no values the only sum is 0, so the integer starts as 1.",
        "Adding a value to every sum so far moves every bit up by that value: one shift.",
        "A value may be taken or left, so keep both the old bits and the shifted ones.",
    ),
    explanation="A shift adds the value to every known sum at once, and `|` keeps the sums "
    "that leave it out. Forty values take forty steps, though they have 2^40 subsets. "
    "An integer that is used in this way is called a bitset.",
    inputs=Inputs(
        "up to 4 values from 1 to 4",
        lambda: [(values,) for values in inputs.lists_up_to(4, range(1, 5))],
        [([Random(seed).randint(1, 60) for seed in range(40)],)],
        lambda random: ([random.randint(1, 30) for _ in range(random.randint(5, 20))],),
        draws=100,
        neighbours=lambda values: [(less,) for less in inputs.smaller_lists(values, least=1)],
    ),
    full_size=long_row(1000, "values", 1, 1000),
    evidence=_sums,
    if_slow=(
        Words(
            "There are far too many subsets to list, but few different sums. Take the values "
            "one at a time, and keep only the sums that can be made so far."
        ),
    ),
)


QUESTIONS = {
    "recall_next_mask": Question(
        ask="In the table of Can I Win, mask 1 holds the number 1. Which mask does picking 3 lead "
        "to?",
        right="5",
        choices={
            "5": "Number 3 is bit 2, which is worth 4, and 1 + 4 is 5.",
            "4": "That mask holds the 3 alone. The 1 is still used.",
            "9": "That adds bit 3, which stands for the number 4.",
        },
    ),
    "recall_race_answer": Question(
        ask="In the race, a move adds 1 to 10. What remains is a multiple of 11, and your opponent "
        "adds 4. What do you add?",
        right="7",
        choices={
            "4": "Copying makes 8, and then your opponent can leave you a multiple of 11.",
            "7": "Together the two moves make 11, so your opponent faces a multiple of 11 again.",
            "10": "That makes 14, and then your opponent can leave you a multiple of 11.",
        },
    ),
    "shift": Question(
        ask="We want each cell to see the verdict that follows picking 3. By how many cells "
        "must the table slide?",
        right="4",
        choices={
            "2": "Number 3 is bit 2 of a mask, but that bit is worth 4, so the mask rises by 4.",
            "3": (
                "The sum rises by 3, but cells are numbered by mask, and the mask rises by "
                "`bit(3)`."
            ),
            "4": "`bit(3)` is 4, so the verdict for cell m after that pick is in cell m + 4.",
        },
    ),
    "odd_pairing": Question(
        ask="Why does the pairing fail for odd n, such as n = 7?",
        right="The middle number is its own partner",
        choices={
            "The pairs have different sums": (
                "1 + 7, 2 + 6 and 3 + 5 all make 8. Which number is missing from that list?"
            ),
            "The middle number is its own partner": (
                "The first player picks 4, and the answer, another 4, is not there."
            ),
            "The first player gets the last move": (
                "Only if the whole pool is used. The pairing can break on the very first move."
            ),
        },
    ),
}
