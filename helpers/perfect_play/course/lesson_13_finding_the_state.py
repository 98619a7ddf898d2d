"""Lesson 13: a method for a problem that nobody has labelled."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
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


def ticket_brute(piles: list[int]) -> int:
    def margin(takes: tuple[int, ...]) -> int:
        rest = piles[sum(takes) :]
        if not rest:
            return 0
        options = [rest[0] - margin(takes + (1,))]
        if takes.count(2) < 2 and len(rest) >= 2:
            options.append(rest[0] + rest[1] - margin(takes + (2,)))
        return max(options)

    return margin(())


@if_small
def _why_tickets(piles: list[int]) -> list[Block]:
    def rules(situation: tuple[Row, int]) -> Iterator[Action]:
        row, tickets = situation
        if row:
            yield Action(f"takes {row[0]}", row[0], (row[1:], tickets), True)
        if len(row) >= 2 and tickets:
            words = f"uses a ticket for {joined(row[:2])}"
            yield Action(words, sum(row[:2]), (row[2:], tickets - 1), True)

    return duel((tuple(piles), 2), rules)


TICKET_BRUTE = exercise(
    ticket_brute,
    hints=(
        "Two things can rule out a take of two piles: both tickets may have gone, or only one pile "
        "may be left.",
        "Each 2 in `takes` is a ticket that has been used. The option is the two piles, minus the "
        "margin after `takes + (2,)`.",
    ),
    explanation="It copies the rules, and nothing more. Notice the two ways in which it looks at "
    "its history: `sum(takes)` and `takes.count(2)`.",
    inputs=replace(lists((5, 8, 20), 1, 99, [9] * 6, drawn(12, 1, 99), longest=9), draws=100),
    evidence=_why_tickets,
)


def ticket_margin(piles: list[int]) -> int:
    @cache
    def margin(i: int, tickets: int) -> int:
        """The mover's margin on piles[i:], if this many tickets are left."""
        if i == len(piles):
            return 0
        options = [piles[i] - margin(i + 1, tickets)]
        if tickets > 0 and i + 2 <= len(piles):
            options.append(piles[i] + piles[i + 1] - margin(i + 2, tickets - 1))
        return max(options)

    return margin(0, 2)


TICKET_MARGIN = exercise(
    ticket_margin,
    hints=(
        "A friend can see which piles are left. What else must they ask, before they know whether "
        "they may take two?",
        "Let the fact be the number of tickets left, which is 2 at the start. Taking one pile "
        "leaves it alone, and taking two lowers it by 1.",
    ),
    explanation="Who used a ticket, and when, makes no difference to the future. So there are "
    "about 3n states, with two moves each.",
    inputs=replace(lists((5, 8, 20), 1, 99, [9] * 6, drawn(150, 1, 99)), draws=100),
    steps=200_000,
    evidence=_why_tickets,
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


def toll_table(tolls: list[int]) -> int:
    rest = [0] * (len(tolls) + 2)
    for i in reversed(range(len(tolls))):
        rest[i] = tolls[i] + min(rest[i + 1], rest[i + 2])
    return rest[0]


@if_small
def _why_toll_table(tolls: list[int]) -> list[Block]:
    def rules(i: int) -> Iterator[Action]:
        for hop in (1, 2) if i < len(tolls) else ():
            yield Action(f"pay for stone {i}, and hop {hop}", tolls[i], i + hop)

    return alone(0, rules, min, "Toll")


TOLL_TABLE = exercise(
    toll_table,
    hints=(
        "From the last stone, the memo calls `rest(n)` and `rest(n + 1)`. Both are base cases, so "
        "the table needs two cells more than there are stones.",
        "The calls go to a larger `i`, so the loop counts down. Its line is the memo's, with "
        "square brackets in place of round ones.",
    ),
    explanation="The two extra cells are the base case, and start as 0. No call waits for another, "
    "so the row can be as long as you like.",
    inputs=replace(lists((5, 8, 20), 1, 99, [5, 20, 8, 9], drawn(5000, 1, 99)), draws=100),
    better="less",
    evidence=_why_toll_table,
    if_slow=MAKE_A_TABLE,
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
    "recall_walk_state": Question(
        ask="In lesson 10, why was the mask of the nodes visited not enough as the state of a "
        "walk?",
        right="The steps still needed also depend on where you stand",
        choices={
            "The steps still needed also depend on where you stand": (
                "The state must hold all that the future depends on. Today you learn to find it "
                "for yourself."
            ),
            "It does not say how many steps have been taken": (
                "It does not, but steps already taken cannot change what is still to do."
            ),
            "It does not say in which order the nodes were visited": (
                "Of that whole order, only the last node matters to the future."
            ),
        },
    ),
    "recall_margin_option": Question(
        ask="You take a 7. On what is left, your opponent's margin is 4. What is that move worth "
        "to you?",
        right="3",
        choices={
            "11": "The 4 is how far your opponent gets ahead of you, so it counts against you.",
            "7": "That counts this turn alone, as the greedy player does.",
            "3": "What you take, minus your opponent's margin on the rest.",
        },
    ),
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
        ask="`toll_memo` is given 10,000 stones. What happens?",
        right="It stops with an error",
        choices={
            "It answers at once": (
                "The number of states would allow that. But count the calls that must begin before "
                "the first one can return."
            ),
            "It runs for years": "It would with no memo, but here each state is solved once.",
            "It stops with an error": (
                "`rest(0)` waits for `rest(1)`, which waits for `rest(2)`, and so on. Python will "
                "not keep 10,000 calls waiting."
            ),
        },
    ),
    "state_of_chores": Question(
        ask="On each of 100,000 days you do one of three chores, and the pay for each changes from "
        "day to day. You may not do the same chore two days running. To earn the most, what is the "
        "state?",
        right="The day, and yesterday's chore: about 3n states",
        choices={
            "The day, and yesterday's chore: about 3n states": (
                "Only yesterday limits today. With three moves from each state, the cost is O(n), "
                "as the limit suggests."
            ),
            "The day alone: n states": "Your friend would not know which chore is forbidden today.",
            "The day, and how often each chore was done: about n³ states": (
                "That is far too many, and it still does not say which chore came last."
            ),
        },
    ),
    "state_of_frog": Question(
        ask="A frog crosses 2,000 squares, and collects the number on each square where it lands. "
        "Its first jump is one square, and each later one is as long as the one before, or one "
        "longer. To collect the most, what is the state?",
        right="The square, and the last jump: at most n² states",
        choices={
            "The square alone: n states": (
                "Two frogs on one square may have different jumps open to them."
            ),
            "The square, and the last jump: at most n² states": (
                "The last jump fixes the two moves that are legal, and a limit of 2,000 allows two "
                "numbers."
            ),
            "The square, the last jump and the sum so far": (
                "That is right but wasteful. What has been collected cannot change which jump is "
                "best."
            ),
        },
    ),
}
