"""Lesson 13: a method for a problem that nobody has labelled."""

from functools import cache

from perfect_play.problems.assorted import reasons
from perfect_play.problems.assorted.inputs import PRICES, STRETCHES, drawn, rows
from perfect_play.tutor.exercise import Exercise, source_of
from perfect_play.tutor.pages import Section, Words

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


def no_copying(piles: list[int]) -> int:
    @cache
    def margin(i: int, last: int) -> int:
        """The mover's margin on piles[i:], if the opponent has just taken `last` piles."""
        options = []
        for take in (1, 2, 3):
            if take != last and i + take <= len(piles):
                options.append(sum(piles[i : i + take]) - margin(i + take, take))
        return max(options) if options else 0

    return margin(0, 0)


def best_trades(prices: list[int], fee: int) -> int:
    @cache
    def profit(day: int, holding: bool) -> int:
        """The most that can be gained from this day on."""
        if day == len(prices):
            return 0
        wait = profit(day + 1, holding)
        if holding:
            return max(wait, prices[day] - fee + profit(day + 1, False))
        return max(wait, profit(day + 1, True) - prices[day])

    return profit(0, False)


EXERCISES = (
    Exercise(
        name="stretch_sums",
        lesson=LESSON,
        hints=(
            "`before[k]` is the sum of the first k values, so it stops just short of `values[k]`.",
            "Take everything up to and including `values[j]`, and subtract all that comes "
            "before `values[i]`.",
        ),
        solution=source_of(stretch_sums),
        explanation="The stretch includes `values[j]`, so the larger prefix is `before[j + 1]`. "
        "The extra 0 at the front lets a stretch start at index 0 with no special case.",
        reference=stretch_sums,
        inputs=STRETCHES,
        evidence=reasons.stretch_sums,
        if_slow=(Section(LESSON, "Prefix sums"),),
    ),
    Exercise(
        name="front_margin",
        lesson=LESSON,
        hints=(
            "With 5,000 piles, the state can be only one number, and a recursion would be too "
            "deep. What would a friend need to be told?",
            "Let `margin[i]` be the mover's margin on `piles[i:]`. It reads the next three "
            "cells, so fill it from the end, where `margin[n]` is 0.",
            "Each option is the piles taken, minus the margin of what is left. All the options "
            "may be negative, so do not start the best at 0.",
        ),
        solution=source_of(front_margin),
        explanation="Earlier takes do not limit later ones, so the index is the whole state. "
        "The `sum` is of three piles at most, and needs no prefix sums.",
        reference=front_margin,
        inputs=rows((5, 20, -7), -99, 99, [1, 2, 3, 7], [4, -9, 5], drawn(5000, -99, 99)),
        evidence=reasons.front_margin,
        if_slow=MAKE_A_TABLE,
    ),
    Exercise(
        name="no_copying",
        lesson=LESSON,
        hints=(
            "A friend takes over, and can see the piles that are left. What else must they "
            "ask before they know their legal moves?",
            "Let `margin(i, last)` be the mover's margin on `piles[i:]` just after a take of "
            "`last` piles. At the start, `last` can be 0, which forbids nothing.",
            "With no legal take the margin is 0. That happens when no pile is left, and also "
            "when one is left and `last` is 1.",
        ),
        solution=source_of(no_copying),
        explanation="Of the whole history, only the last take limits the future. That makes "
        "about 3n states, with at most three moves each.",
        reference=no_copying,
        inputs=rows((5, 8, 20), 1, 99, [1, 1, 1, 9, 9], drawn(150, 1, 99)),
        evidence=reasons.no_copying,
    ),
    Exercise(
        name="best_trades",
        lesson=LESSON,
        hints=(
            "The decision on each day is to act or to wait. Which action is open to you depends "
            "on one fact about the past.",
            "Let `profit(day, holding)` be the most that you can gain from this day on. Pay for "
            "a sack when you buy it: then its price need not be in the state.",
            "If you hold a sack, wait or sell. If not, wait or buy. After the last day there is "
            "nothing more to gain.",
        ),
        solution=source_of(best_trades),
        explanation="Money already paid is like points already scored: it cannot change what is "
        "best from here. So there are two states for each day. There is no opponent, so what "
        "comes later is added, not subtracted.",
        reference=best_trades,
        inputs=PRICES,
        evidence=reasons.best_trades,
    ),
)
