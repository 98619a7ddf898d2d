"""Lesson 14: intervals whose ends match, and intervals that split in two."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import combinations, pairwise
from random import Random

from perfect_play.course.authoring import exercise
from perfect_play.course.full_sizes import long_row, long_text
from perfect_play.course.judges import JUDGES
from perfect_play.tutor.evidence import table
from perfect_play.tutor.exercise import FullSize
from perfect_play.tutor.inputs import (
    Args,
    Inputs,
    counts,
    drawn,
    each_left_out,
    letters,
    lists,
    texts,
)
from perfect_play.tutor.pages import Block, Words
from perfect_play.tutor.plans import Action, Row, alone, if_small, without
from perfect_play.tutor.question import Question


def fewest_insertions(text: str) -> int:
    n = len(text)
    needed = [[0] * n for _ in range(n)]
    for i in reversed(range(n)):
        for j in range(i + 1, n):
            if text[i] == text[j]:
                needed[i][j] = needed[i + 1][j - 1]
            else:
                needed[i][j] = 1 + min(needed[i + 1][j], needed[i][j - 1])
    return needed[0][n - 1]


@if_small
def _why_fewest_insertions(text: str) -> list[Block]:
    kept = ("".join(c) for size in range(len(text), 0, -1) for c in combinations(text, size))
    core = next(letters for letters in kept if letters == letters[::-1])
    return [
        Words(
            f'The longest palindrome hidden in it is "{core}". Every other letter needs a new '
            f"one to mirror it, and there are {len(text)} - {len(core)} of those."
        )
    ]


FEWEST_INSERTIONS = exercise(
    fewest_insertions,
    hints=(
        "`needed[i][j]` is the fewest insertions for `text[i..j]`. If its ends match, they "
        "mirror each other for nothing. What is left?",
        "If the ends differ, insert a partner for one of them. That costs 1 and deals with "
        "that end. Try both ends, and keep the cheaper.",
    ),
    explanation="It reads the same three cells as the longest palindrome. In fact the two "
    "answers add up to the length: a letter is either in that palindrome or needs a partner.",
    inputs=texts("banana", "receiver", letters(150, "abcdefgh")),
    full_size=long_text(500, "a", "abcdefghijklmnopqrstuvwxyz"),
    better="less",
    evidence=_why_fewest_insertions,
    judges=JUDGES["fewest_insertions"],
)


def tipping_cost(piles: list[int]) -> int:
    n = len(piles)
    cost = [[0] * n for _ in range(n)]
    for i in reversed(range(n)):
        for j in range(i + 1, n):
            options = []
            for k in range(i, j):
                last_merge = min(sum(piles[i : k + 1]), sum(piles[k + 1 : j + 1]))
                options.append(cost[i][k] + cost[k + 1][j] + last_merge)
            cost[i][j] = min(options)
    return cost[0][n - 1]


@if_small
def _why_tipping_cost(piles: list[int]) -> list[Block]:
    def rules(row: Row) -> Iterator[Action]:
        for k, (a, b) in enumerate(pairwise(row)):
            yield Action(f"merge {a} and {b}", min(a, b), (*row[:k], a + b, *row[k + 2 :]))

    return alone(tuple(piles), rules, min, "Cost")


LATE_SPLIT = [3, 34, 2, 34, 26, 63, 57, 87, 90, 63, 99, 57, 11, 11, 95, 45, 90, 32, 90, 34]

TIPPING_COST = exercise(
    tipping_cost,
    hints=(
        "The last merge joins a pile made of `i..k` to one made of `k+1..j`. How many stones does "
        "each hold? A slice stops just short of its second index.",
        "`last_merge` is the smaller of those two sums. Before it, each part had to be made into "
        "one pile, and the table has those two costs.",
    ),
    explanation="The parts are still independent, so the table is the same. Only the price of the "
    "last merge has moved inside the loop. For a long row, prefix sums would replace the two "
    "`sum`s.",
    inputs=replace(lists((5, 8, 20), 1, 99, drawn(20, 1, 99), LATE_SPLIT, longest=8), draws=100),
    better="less",
    evidence=_why_tipping_cost,
)


def pull_cards(cards: list[int]) -> int:
    @cache
    def cost(i: int, j: int) -> int:
        """The least cost of pulling cards[i..j], while the cards on both sides still stand."""
        if i > j:
            return 0
        options = []
        for k in range(i, j + 1):  # the last card to go
            options.append(cost(i, k - 1) + cost(k + 1, j))
        return cards[i - 1] * cards[j + 1] + min(options)

    return cost(1, len(cards) - 2)


@if_small
def _why_pull_cards(cards: list[int]) -> list[Block]:
    def rules(row: Row) -> Iterator[Action]:
        for k in range(1, len(row) - 1):
            words = f"pull {row[k]} from between {row[k - 1]} and {row[k + 1]}"
            yield Action(words, row[k - 1] * row[k + 1], without(row, k))

    return alone(tuple(cards), rules, min, "Cost")


PULL_CARDS = exercise(
    pull_cards,
    hints=(
        "When a card goes, its two neighbours meet. So does the first card pulled leave "
        "independent halves? Does the last?",
        "Let `cost(i, j)` be the least cost of pulling all of `cards[i..j]`, while "
        "`cards[i - 1]` and `cards[j + 1]` still stand. The answer is `cost(1, n - 2)`.",
        "Whichever card `k` goes last, it then lies between those two. Before that come "
        "`cost(i, k - 1)` and `cost(k + 1, j)`. An empty interval costs 0.",
    ),
    explanation="The last card is a wall between the two halves for as long as they last. "
    "Its own cost is the same whichever card it is, so that goes outside the `min`.",
    inputs=lists((2, 5, 9), 1, 99, [2, 5, 9, 3], [2, 2, 3, 5, 2], drawn(50, 1, 99)).where(
        lambda cards: len(cards) >= 2
    ),
    full_size=long_row(150, "cards", 1, 10_000),
    better="less",
    evidence=_why_pull_cards,
)


def cutting_cost(length: int, marks: list[int]) -> int:
    points = [0] + marks + [length]

    @cache
    def cost(i: int, j: int) -> int:
        """The least cost of making every cut in the piece from points[i] to points[j]."""
        if j == i + 1:
            return 0
        options = []
        for k in range(i + 1, j):  # the first cut
            options.append(cost(i, k) + cost(k, j))
        return points[j] - points[i] + min(options)

    return cost(0, len(points) - 1)


def _draw_plank(random: Random) -> Args:
    length = random.randint(12, random.choice((20, 60, 300)))
    return length, sorted(random.sample(range(1, length), random.randint(3, 10)))


def _why_cutting_cost(length: int, marks: list[int]) -> list[Block]:
    def rules(cuts: Row) -> Iterator[Action]:
        for mark in sorted(set(marks) - set(cuts)):
            left, right = max(c for c in cuts if c < mark), min(c for c in cuts if c > mark)
            words = f"cut the piece from {left} to {right} at {mark}"
            yield Action(words, right - left, tuple(sorted((*cuts, mark))))

    return if_small(lambda _: alone((0, length), rules, min, "Cost"))(marks)


def _long_plank(random: Random, marks: int) -> Args:
    length = 10_000 * marks
    return length, sorted(random.sample(range(1, length), marks))


CUTTING_COST = exercise(
    cutting_cost,
    hints=(
        "After the first cut, does anything that you do to one piece change the costs in "
        "the other?",
        "Put 0 and the length at the two ends of the marks, and call that list `points`. "
        "Every piece runs from some `points[i]` to some `points[j]`.",
        "A piece with no mark inside costs 0. Any other costs its length, plus the best "
        "`cost(i, k) + cost(k, j)`. Both pieces end at the cut, so both use `k`.",
    ),
    explanation="Here the first action does leave independent halves. Played backwards, "
    "this is the merging of piles: the piles are the lengths between the marks. LeetCode 1547 "
    "gives the marks in any order, so sort them there.",
    inputs=Inputs(
        "a length up to 7",
        lambda: [
            (length, list(marks))
            for length in range(1, 8)
            for count in range(length)
            for marks in combinations(range(1, length), count)
        ],
        [(10, [2, 4, 7]), (10, [4, 5, 6]), (1000, sorted(Random(0).sample(range(1, 1000), 50)))],
        _draw_plank,
        neighbours=lambda length, marks: [(length, fewer) for fewer in each_left_out(marks)],
    ),
    full_size=FullSize(
        about="100 marks, on a length of 1,000,000",
        size=100,
        make=_long_plank,
        traps=lambda: [(10**6, []), (10**6, [1, 500_000, 999_999]), (101, list(range(1, 101)))],
    ),
    better="less",
    judges=JUDGES["cutting_cost"],
    evidence=_why_cutting_cost,
)


def guess_money(n: int) -> int:
    @cache
    def needed(low: int, high: int) -> int:
        """The money that is sure to find a number in low..high."""
        if low >= high:
            return 0
        options = []
        for guess in range(low, high + 1):
            options.append(guess + max(needed(low, guess - 1), needed(guess + 1, high)))
        return min(options)

    return needed(1, n)


def _why_guess_money(n: int) -> list[Block]:
    @cache
    def dearest(low: int, high: int) -> list[int]:
        """The wrong guesses on the costliest way through a best plan."""
        ways = (
            [guess, *max(dearest(low, guess - 1), dearest(guess + 1, high), key=sum)]
            for guess in range(low, high + 1)
        )
        return min(ways, key=sum) if low < high else []

    words = f"The worst case of a best plan, which comes to {sum(dearest(1, n))}:"
    return table(words, ("Wrong guess",), zip(dearest(1, n))) or [
        Words("There is only one number, so the first guess is right.")
    ]


GUESS_MONEY = exercise(
    guess_money,
    hints=(
        "A wrong guess costs its own number, and leaves `low..guess-1` or `guess+1..high`. You "
        "must be ready for whichever needs more.",
        "Each option is the guess, plus the `max` of its two halves. The guess is yours to choose, "
        "so take the `min` of the options.",
    ),
    explanation="You choose the guess, so that is a `min`. Your opponent chooses the half, so that "
    "is a `max`. Only one half is ever played, which is why the two are not added.",
    inputs=counts(1, 10, *range(11, 31)),
    evidence=_why_guess_money,
)


QUESTIONS = {
    "recall_cost_of_table": Question(
        ask="A table has about n²/2 cells, and each cell loops over up to n options. What does it "
        "cost to fill?",
        right="O(n³)",
        choices={
            "O(n²)": "That counts the cells, but not the work in each.",
            "O(n³)": (
                "The number of states, times the work in each. That allows an n of a few hundred."
            ),
            "O(2ⁿ)": (
                "That is what the recursion might cost with no table. Here each cell is filled "
                "once."
            ),
        },
    ),
    "recall_interval_reads": Question(
        ask="In the row game, which cells did `margin[i][j]` read?",
        right="`margin[i + 1][j]` and `margin[i][j - 1]`",
        choices={
            "`margin[i + 1][j]` and `margin[i][j - 1]`": (
                "A move takes one end or the other, so those are the two intervals that can be "
                "left."
            ),
            "`margin[i - 1][j]` and `margin[i][j + 1]`": (
                "Those are longer intervals, and a move leaves a shorter one."
            ),
            "Only `margin[i + 1][j - 1]`": (
                "That has lost both ends, which took two moves. It will have a use today, though."
            ),
        },
    ),
    "ends_differ": Question(
        ask="A stretch of text starts with e and ends with r. What can you say about the longest "
        "palindrome hidden in it?",
        right="It leaves out at least one of the two ends",
        choices={
            "It leaves out both ends": (
                'In "ever" the best is "eve", which uses the first letter. Either end may have a '
                "partner further in."
            ),
            "It leaves out at least one of the two ends": (
                "If it used both, it would start with e and end with r. We cannot tell which "
                "to drop, so we try each."
            ),
            "It leaves out the end whose letter is rarer": (
                'Counting letters ignores their order. In "erever" that would drop the last r, '
                'and lose "rever".'
            ),
        },
    ),
    "cheapest_first": Question(
        ask="The piles are 3, 2, 2, 3. Always making the cheapest merge costs 4 + 7 + 10 = 21. "
        "Can you do better?",
        right="Yes: 20",
        choices={
            "No: every order costs the same": (
                "The last merge always costs 10, but the others vary. Going from left to right "
                "costs 5 + 7 + 10 = 22."
            ),
            "No: cheapest first is best": (
                "Merging the two 2s makes a pile that has to be paid for twice more."
            ),
            "Yes: 20": "Merge 3 with 2, and 2 with 3, and then the two 5s: 5 + 5 + 10.",
        },
    ),
    "first_balloon": Question(
        ask="In 3, 1, 5, 8 you burst the 5 first. Can 3, 1 and the lone 8 now be solved as two "
        "separate problems?",
        right="No: each side's coins depend on the other side",
        choices={
            "Yes, as with the piles": (
                "The 1 and the 8 are now neighbours. What the 1 pays depends on whether the 8 "
                "is still there."
            ),
            "Yes, if we always finish the left side first": (
                "That would settle who the neighbours are, but it leaves out the orders that go "
                "to and fro, and one of those may be the best."
            ),
            "No: each side's coins depend on the other side": (
                "The 1 pays 3 × 1 × 8 while the 8 is there, and 3 × 1 × 1 once it has gone."
            ),
        },
    ),
    "paid_guess": Question(
        ask="A wrong guess leaves either the numbers below it or those above it. How do the costs "
        "of those two halves combine?",
        right="Take the larger",
        choices={
            "Add them": "With piles, both halves had to be merged. The secret is in only one half.",
            "Take the smaller": (
                "That is what you pay if you are lucky. You need enough whatever the secret is."
            ),
            "Take the larger": "Only one half is played, and you must be ready for the worse one.",
        },
    ),
    "state_of_brackets": Question(
        ask="Up to 200 numbers stand in a row, with + or × between each two. You may put in "
        "brackets as you like. All the numbers are positive. To make the value largest, what is "
        "the state?",
        right="An interval, split at the sign that is used last: O(n³)",
        choices={
            "An interval, split at the sign that is used last: O(n³)": (
                "The last sign joins two parts that were worked out separately, and each should be "
                "as large as it can be."
            ),
            "An interval that loses one end at a time: O(n²)": (
                "That misses (1 + 2) × (3 + 4), in which neither end is the last to be joined on."
            ),
            "A mask of the signs that have been used: O(n·2ⁿ)": (
                "With 200 numbers there are far too many masks."
            ),
        },
    ),
    "state_of_lines": Question(
        ask="Break a poem of 3,000 words into lines, keeping the words in order. A line costs the "
        "square of the room left at its end. To make the sum least, what is the state?",
        right="The first word of the next line: O(n²)",
        choices={
            "An interval, split at each point in turn: O(n³)": (
                "That is right but far too slow. Not every cut needs an interval: after the first "
                "line, what is left is always the end of the poem."
            ),
            "The next word, and the cost so far": (
                "What has been paid cannot change which breaks are best from here."
            ),
            "The first word of the next line: O(n²)": (
                "There are n states, and each tries every place where its line might end."
            ),
        },
    ),
}
