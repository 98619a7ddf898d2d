"""Lesson 13: a method for a problem that nobody has labelled."""

from collections.abc import Iterator
from itertools import combinations
from random import Random

from perfect_play.course.authoring import exercise
from perfect_play.course.full_sizes import extreme_rows, long_row
from perfect_play.course.judges import JUDGES
from perfect_play.tutor.evidence import joined, table
from perfect_play.tutor.exercise import FullSize
from perfect_play.tutor.inputs import Args, Inputs, drawn, lists, lists_up_to, shorter, varied_row
from perfect_play.tutor.pages import Block, Section, Words
from perfect_play.tutor.plans import Action, Row, alone, duel, if_small
from perfect_play.tutor.question import Question

LESSON = "13_finding_the_state"
MAKE_A_TABLE = (
    Words(
        "An input this long needs a table: one cell for each state, filled once by a loop, with "
        "only a few steps of work in each cell."
    ),
    Section(LESSON, "From memo to table"),
)


def stretch_sums(values: list[int], stretches: list[tuple[int, int]]) -> list[int]:
    before = [0]
    for value in values:
        before.append(before[-1] + value)
    return [before[j + 1] - before[i] for i, j in stretches]


def _stretches(length: int) -> list[tuple[int, int]]:
    return [(i, j) for i in range(length) for j in range(i, length)]


def _draw_stretches(random: Random, length: int) -> Args:
    values = random.choices(range(-99, 100), k=length)
    return values, random.choices(_stretches(length), k=length)


@if_small
def _why_stretch_sums(values: list[int], stretches: list[tuple[int, int]]) -> list[Block]:
    rows = ((f"{i}..{j}", joined(values[i : j + 1]), sum(values[i : j + 1])) for i, j in stretches)
    return table("Both ends of a stretch count:", ("Stretch", "Values", "Sum"), rows)


def _long_stretches(random: Random, length: int) -> Args:
    starts = random.choices(range(length // 2 + 1), k=length)
    ends = random.choices(range(length // 2, length), k=length)
    return random.choices(range(-99, 100), k=length), list(zip(starts, ends, strict=True))


STRETCH_SUMS = exercise(
    stretch_sums,
    hints=(
        "`before[k]` is the sum of the first k values, so it stops just short of `values[k]`.",
        "Take everything up to and including `values[j]`, and subtract all that comes "
        "before `values[i]`.",
    ),
    explanation="The stretch includes `values[j]`, so the larger prefix is `before[j + 1]`. "
    "The extra 0 at the front lets a stretch start at index 0 with no special case.",
    inputs=Inputs(
        "up to 3 numbers out of 5, 20, -7, and one stretch",
        lambda: [(v, [s]) for v in lists_up_to(3, (5, 20, -7)) for s in _stretches(len(v))],
        [
            ([5, 20, 7, 10], [(1, 2), (0, 3)]),
            (drawn(1000, -99, 99), [(i, 999) for i in range(1000)]),
        ],
        lambda random: _draw_stretches(random, random.randint(4, 8)),
    ),
    full_size=FullSize(
        about="100,000 values and 100,000 stretches", size=100_000, make=_long_stretches
    ),
    evidence=_why_stretch_sums,
    if_slow=(Section(LESSON, "Prefix sums"),),
)


def front_margin(piles: list[int]) -> int:
    n = len(piles)
    margin = [0] * (n + 1)  # margin[i]: the mover's margin on piles[i:]
    for i in reversed(range(n)):
        options = []
        for take in (1, 2, 3):
            if i + take <= n:
                options.append(sum(piles[i : i + take]) - margin[i + take])
        margin[i] = max(options)
    return margin[0]


def _from_the_front(piles: list[int], may_copy: bool) -> list[Block]:
    def rules(situation: tuple[Row, int]) -> Iterator[Action]:
        row, last = situation
        for take in (1, 2, 3):
            if take <= len(row) and (may_copy or take != last):
                yield Action(
                    f"takes {joined(row[:take])}", sum(row[:take]), (row[take:], take), True
                )

    return duel((tuple(piles), 0), rules)


@if_small
def _why_front_margin(piles: list[int]) -> list[Block]:
    return _from_the_front(piles, may_copy=True)


FRONT_MARGIN = exercise(
    front_margin,
    hints=(
        "With 5,000 piles, the state can be only one number, and a recursion would be too "
        "deep. What would a friend need to be told?",
        "Let `margin[i]` be the mover's margin on `piles[i:]`. It reads the next three "
        "cells, so fill it from the end, where `margin[n]` is 0.",
        "Each option is the piles taken, minus the margin of what is left. All the options "
        "may be negative, so do not start the best at 0.",
    ),
    explanation="Earlier takes do not limit later ones, so the index is the whole state. "
    "The `sum` is of three piles at most, and needs no prefix sums.",
    inputs=lists((5, 20, -7), -99, 99, [1, 2, 3, 7], [4, -9, 5], drawn(5000, -99, 99)),
    full_size=long_row(50_000, "piles", -1000, 1000),
    judges=JUDGES["front_margin"],
    evidence=_why_front_margin,
    if_slow=MAKE_A_TABLE,
)


def no_copying(piles: list[int]) -> int:
    n = len(piles)
    # margin[i][last]: the mover's margin on piles[i:], just after a take of `last` piles
    margin = [[0] * 4 for _ in range(n + 1)]
    for i in reversed(range(n)):
        for last in range(4):
            options = []
            for take in (1, 2, 3):
                if take != last and i + take <= n:
                    options.append(sum(piles[i : i + take]) - margin[i + take][take])
            margin[i][last] = max(options, default=0)
    return margin[0][0]


@if_small
def _why_no_copying(piles: list[int]) -> list[Block]:
    return _from_the_front(piles, may_copy=False)


NO_COPYING = exercise(
    no_copying,
    hints=(
        "A friend takes over, and can see the piles that are left. What else must they "
        "ask before they know their legal moves?",
        "Let `margin(i, last)` be the mover's margin on `piles[i:]` just after a take of "
        "`last` piles. At the start, `last` can be 0, which forbids nothing.",
        "With no legal take the margin is 0. That happens when no pile is left, and also "
        "when one is left and `last` is 1.",
    ),
    explanation="Of the whole history, only the last take limits the future. That makes "
    "about 3n states, with at most three moves each. A memo passes too, but at full size "
    "its recursion is too deep, so this is a table, filled from the end.",
    inputs=lists((5, 8, 20), 1, 99, [1, 1, 1, 9, 9], drawn(150, 1, 99)),
    full_size=long_row(50_000, "piles", 1, 1000),
    evidence=_why_no_copying,
)


def best_trades(prices: list[int], fee: int) -> int:
    # The most that can be gained from this day on, with an empty shed and with a full one.
    empty = [0] * (len(prices) + 1)
    full = [0] * (len(prices) + 1)
    for day in reversed(range(len(prices))):
        empty[day] = max(empty[day + 1], full[day + 1] - prices[day])
        full[day] = max(full[day + 1], prices[day] - fee + empty[day + 1])
    return empty[0]


@if_small
def _why_best_trades(prices: list[int], fee: int) -> list[Block]:
    def rules(today: int) -> Iterator[Action]:
        for buy, sell in combinations(range(today, len(prices)), 2):
            if (profit := prices[sell] - prices[buy] - fee) > 0:
                yield Action(f"buy at {prices[buy]}, sell at {prices[sell]}", profit, sell + 1)

    return alone(0, rules, max, "Profit after the fee")


BEST_TRADES = exercise(
    best_trades,
    hints=(
        "The decision on each day is to act or to wait. Which action is open to you depends "
        "on one fact about the past.",
        "Let `profit(day, holding)` be the most that you can gain from this day on. Pay for "
        "a sack when you buy it: then its price need not be in the state.",
        "If you hold a sack, wait or sell. If not, wait or buy. After the last day there is "
        "nothing more to gain.",
    ),
    explanation="Money already paid is like points already scored: it cannot change what is "
    "best from here. So there are two states for each day. There is no opponent, so what "
    "comes later is added, not subtracted. A memo passes too, but at full size its recursion "
    "is too deep, so this is a table, with one list for each value of `holding`.",
    inputs=Inputs(
        "up to 4 prices out of 10, 13, 18, and a fee of 0, 2 or 4",
        lambda: [(prices, fee) for prices in lists_up_to(4, (10, 13, 18)) for fee in (0, 2, 4)],
        [([10, 15, 14, 20], 2), ([10, 15, 11, 20], 2), (drawn(150, 1, 99), 7), ([1, 99] * 75, 20)],
        lambda random: (
            varied_row(random, random.randint(5, 14), 1, 99),
            random.randint(0, 9),
        ),
        neighbours=lambda prices, fee: [(less, fee) for less in shorter(prices, 1)],
    ),
    full_size=FullSize(
        about="50,000 days, with prices and a fee below 50,000",
        size=50_000,
        make=lambda random, days: (random.choices(range(1, 50_000), k=days), 5000),
        traps=lambda: [
            *((prices, fee) for prices in extreme_rows(1, 49_999, 5) for fee in (0, 49_999)),
            ([1, 49_999] * 25_000, 0),
            (list(range(49_999, 0, -1)), 1),
        ],
    ),
    better="more",
    judges=JUDGES["best_trades"],
    evidence=_why_best_trades,
)


QUESTIONS = {
    "hundred_piles": Question(
        ask="There may be 100 piles. Which of these is the most that a solution can afford?",
        right="A state of two numbers, with a loop over the moves",
        choices={
            "A state for each subset of the piles": (
                "That is 2 to the power 100, a number of 31 digits. Masks stop at about 20 things."
            ),
            "A state of two numbers, with a loop over the moves": (
                "100 × 100 states with 100 moves each make a million steps, which is comfortable."
            ),
            "A state of one number, and no more": (
                "That would be fast, but we can afford far more. If it were enough, the problem "
                "would probably allow 100,000 piles."
            ),
        },
    ),
    "tell_a_friend": Question(
        ask="A friend takes over your game halfway, and has the list of piles. What is the least "
        "that you must tell them?",
        right="How many piles have gone, and the largest take",
        choices={
            "How many piles have gone": (
                "After takes of 1 and 1, or one take of 2, the same piles are left. But in one "
                "game your friend may take two of them, and in the other four."
            ),
            "How many piles have gone, and the last take": (
                "After takes of 2 and 1, the last take is 1, but four piles may still be taken."
            ),
            "How many piles have gone, and the largest take": (
                "The first says what is left, and the second says which moves are legal."
            ),
            "All of that, and both scores": (
                "That is safe, but more than they need. Stones already won cannot change which "
                "move is best."
            ),
        },
    ),
    "long_row": Question(
        ask="Lesson 07's memo is given a row of 3,000 numbers, which has 4.5 million intervals. "
        "What happens?",
        right="It stops at once with an error",
        choices={
            "It answers in a few seconds": (
                "The number of states would allow that. But count the calls that must begin "
                "before the first one can return."
            ),
            "It runs for years": "It would with no memo, but here each state is solved once.",
            "It stops at once with an error": (
                "`margin(0, 2999)` waits for `margin(1, 2999)`, which waits for "
                "`margin(2, 2999)`, and so on. Python will not keep 3,000 calls waiting."
            ),
        },
    ),
}
