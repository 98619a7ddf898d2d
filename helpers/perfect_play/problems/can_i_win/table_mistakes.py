"""Mistakes in a bottom-up Can I Win table.

A table without `not` and a table filled in the wrong order can end up with the very same cells.
They are told apart by pinning cells to chosen verdicts while the attempt runs. A mask may hold
the numbers used or the numbers free, so each experiment is the same from both ends of the table.
"""

from dataclasses import replace

from perfect_play.problems.can_i_win.inputs import reachable
from perfect_play.problems.can_i_win.mistakes import LONG, NO_NEGATION
from perfect_play.runtime.values import same
from perfect_play.tutor.inputs import Args
from perfect_play.tutor.mistake import Mistake
from perfect_play.tutor.pages import Section
from perfect_play.tutor.probing import Behaviour
from perfect_play.tutor.watching import TablePins

GAME = (5, 15)  # It goes on until the last number is picked.
SIZE = 1 << GAME[0]
INNER = range(1, SIZE - 1)  # Neither the start of the game nor its end.


def _always_says(behaviour: Behaviour, verdict: bool) -> bool:
    constant = all(behaviour.says(case, verdict) for case in LONG)
    return constant and not behaviour.watch(GAME).search()


def _pinned_says(behaviour: Behaviour, pins: TablePins, verdict: bool) -> bool:
    outcome = behaviour.observed(GAME, pins)
    return outcome.returned and same(outcome.value, verdict)


def _copies_wins(behaviour: Behaviour, args: Args) -> bool:
    """One win, two moves into the game, comes up to the start through both players' turns."""
    no_wins = {mask: False for mask in INNER if mask not in (0b01, INNER[-1])}
    one_win = no_wins | {0b11: True, SIZE - 1 - 0b11: True}
    return (
        (_always_says(behaviour, True) or _always_says(behaviour, False))
        and _pinned_says(behaviour, TablePins(SIZE, dict.fromkeys(INNER, False)), False)
        and _pinned_says(behaviour, TablePins(SIZE, one_win), True)
    )


def _fills_the_start_first(behaviour: Behaviour, args: Args) -> bool:
    """The start reads the other cells rightly, but is settled before any of them is written."""
    all_wins = dict.fromkeys(INNER, True)
    return (
        _always_says(behaviour, True)
        and _pinned_says(behaviour, TablePins(SIZE, all_wins), False)
        and _pinned_says(behaviour, TablePins(SIZE, all_wins, wait_for_a_win=True), True)
    )


MASK_TABLE = (
    replace(
        NO_NEGATION,
        explanation="After your move it is the opponent's turn, so the cell that you read says "
        "whether the opponent wins. Your code takes that for your own result. A move is good "
        "when that cell is False: put `not` in front of it.",
        section=Section("05_bitmask_dp", "One cell"),
        matches=_copies_wins,
    ),
    Mistake(
        "fill-order",
        "Your loop fills the cell for the start of the game first. The cells that it reads are "
        "still blank, and a blank passes for a loss, so every opening looks like a win. Run the "
        "loop the other way, from the mask in which every number is used.",
        Section("05_bitmask_dp", "A safe order"),
        _fills_the_start_first,
        reachable,
    ),
)
