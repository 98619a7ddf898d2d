"""A best plan for a small input, found by playing the rules out, for a reader to check by hand."""

from collections.abc import Callable, Iterable, Sequence, Sized
from functools import cache, wraps
from typing import Any, NamedTuple

from perfect_play.tutor import evidence
from perfect_play.tutor.pages import Block, Words

BY_HAND = 8  # Nobody checks a plan for more things than this.

Reason = Callable[..., list[Block]]
Row = tuple[int, ...]


class Action(NamedTuple):
    """One thing that the rules allow, what it adds to the result, and the situation after it."""

    words: str
    points: int
    after: Any
    passes: bool = False  # Does an opponent choose the next action?


Rules = Callable[[Any], Iterable[Action]]


def best_plan(start: Any, rules: Rules, best: Callable[..., Any]) -> tuple[int, list[Action]]:
    """The `best` (min or max) result for whoever acts first, and the actions that lead to it.

    >>> halve = lambda n: [Action("halve", 1, n // 2), Action("drop", 3, 0)] if n else []
    >>> best_plan(3, halve, min)[0], best_plan(9, halve, min)[0]
    (2, 3)
    """

    @cache
    def onward(situation: Any) -> tuple[int, list[Action]]:
        plans = []
        for action in rules(situation):
            result, rest = onward(action.after)
            plans.append((action.points + (-result if action.passes else result), [action, *rest]))
        chosen: tuple[int, list[Action]] = best(plans, key=lambda plan: plan[0], default=(0, []))
        return chosen

    return onward(start)


def alone(start: Any, rules: Rules, best: Callable[..., Any], unit: str) -> list[Block]:
    """A best plan for one player."""
    result, actions = best_plan(start, rules, best)
    rows = ((action.words, action.points) for action in actions)
    return evidence.table(f"A best plan, which comes to {result}:", ("Step", unit), rows) or [
        Words(f"The best plan is to do nothing, which comes to {result}.")
    ]


def duel(start: Any, rules: Rules) -> list[Block]:
    """Best play for two, each of whom wants the largest margin."""
    margin, actions = best_plan(start, rules, max)
    rows, mover = [], 0
    for action in actions:
        rows.append((evidence.PLAYERS[mover], action.words, action.points))
        if action.passes:
            mover = 1 - mover
    words = f"Best play, which gives the first player a margin of {margin}:"
    return evidence.table(words, ("Player", "Move", "Gain"), rows) or [Words("Nobody can move.")]


def every(what: str, orders: Iterable[Sequence[int]]) -> list[Block]:
    """All the things that a count counts."""
    rows = [(evidence.joined(order),) for order in orders]
    words = f"Here is every {what}, {len(rows)} in all:"
    return evidence.table(words, (what.capitalize(),), rows) or [
        Words(f"No {what} keeps to the rules.")
    ]


def without(row: Sequence[int], *places: int) -> Row:
    return tuple(item for place, item in enumerate(row) if place not in places)


def if_small(reason: Reason) -> Reason:
    """Give this reason only where the input is short enough to follow."""

    @wraps(reason)
    def guarded(*args: Any) -> list[Block]:
        if (len(args[0]) if isinstance(args[0], Sized) else args[0]) > BY_HAND:
            return [Words("This input is too large to go through by hand.")]
        return reason(*args)

    return guarded
