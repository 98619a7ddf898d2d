"""Mistakes in the row game, whether the answer is a margin, a score or a verdict."""

from collections.abc import Callable
from dataclasses import replace
from random import Random
from typing import Any

from perfect_play.problems.row.solver import row_margin
from perfect_play.tutor.inputs import Args, lists_up_to
from perfect_play.tutor.mistake import Mistake
from perfect_play.tutor.pages import Section
from perfect_play.tutor.probing import Behaviour, Model

Row = list[int]


def _probes(least: int) -> list[Args]:
    random = Random(1)
    lengths = [random.randint(3, 8) for _ in range(60)]
    return [([random.randint(least, 9) for _ in range(length)],) for length in lengths]


PLAIN = [(row,) for row in lists_up_to(4, range(4)) if len(row) > 1] + _probes(0)
# Negative numbers tell apart mistakes that would otherwise give the same answers.
SIGNED = PLAIN + _probes(-9)
# A verdict may come from a sound shortcut for even lengths, which hides the rest of the code.
ODD = [(row,) for (row,) in SIGNED if len(row) % 2 == 1]


def _searches(behaviour: Behaviour) -> bool:
    """Does it do more than pass over the row once or twice?"""
    return behaviour.observed(([3, 1, 4, 1, 5, 9, 2, 6, 5, 3, 5],), lambda *_: None).steps > 90


def _colours(row: Row) -> int:
    return sum(row[::2]) - sum(row[1::2])


PARITY_MODELS: list[Model] = [_colours, lambda row: abs(_colours(row)), lambda row: -_colours(row)]

NO_NEGATION = Mistake(
    "no-negation",
    "What the rest of the row is worth goes to the opponent, who moves next. Your code adds it "
    "to your own gain, so one player collects the whole row. Count it against the mover: a "
    "margin is what you take minus the opponent's margin on what is left.",
    Section("07_predict_the_winner", "From who wins to by how much"),
    lambda behaviour, args: behaviour.acts_like([sum], PLAIN) and _searches(behaviour),
)
PARITY = Mistake(
    "parity",
    "Colouring the row alternately shows that the first player never loses when the length is "
    "even. It says nothing about an odd length, and it does not give the margin, because best "
    "play may change colour on the way. Your code relies on it for more than it proves.",
    Section("09_stone_game", "Winning by the most"),
)
TIE_LOSES = Mistake(
    "tie-loses",
    "Your code is right except when best play ends level. A tie goes to the first player, so "
    "the test is `margin >= 0`. The rule favours one side, which is why negating the opponent's "
    "True or False cannot express it.",
    Section("07_predict_the_winner", "The tie rule"),
)


def _row_mistakes(answer: Callable[[Row, int], Any], probes: list[Args]) -> tuple[Mistake, ...]:
    """The mistakes of an exercise whose answer can be worked out from the row's margin."""

    def like(behaviour: Behaviour, models: list[Model], cases: list[Args]) -> bool:
        def answering(model: Model) -> Model:
            return lambda row: answer(row, model(row))

        return behaviour.acts_like(map(answering, models), cases)

    def adds(behaviour: Behaviour, args: Args) -> bool:
        return like(behaviour, [sum], probes) and _searches(behaviour)

    def colours(behaviour: Behaviour, args: Args) -> bool:
        even = [(row,) for (row,) in PLAIN if len(row) % 2 == 0]
        if like(behaviour, PARITY_MODELS, even):
            return True
        return like(behaviour, PARITY_MODELS, probes) and not _searches(behaviour)

    return replace(NO_NEGATION, matches=adds), replace(PARITY, matches=colours)


def _loses_ties(behaviour: Behaviour, args: Args) -> bool:
    ties = [(row,) for (row,) in PLAIN if row_margin(row) == 0]
    lost = sum(behaviour.says(case, False) for case in ties)
    return lost >= 3 and behaviour.right_on(case for case in PLAIN if case not in ties)


def _strictly_winning_ends(row: Row) -> int:
    return (row[0] > row_margin(row[1:])) + (row[-1] > row_margin(row[:-1]))


MARGIN = _row_mistakes(lambda row, margin: margin, SIGNED)
SCORE = _row_mistakes(lambda row, margin: (sum(row) + margin) / 2, SIGNED)
VERDICT = (
    *_row_mistakes(lambda row, margin: margin >= 0, ODD),
    replace(TIE_LOSES, matches=_loses_ties, shows_on=lambda row: row_margin(row) == 0),
)
TIED_ENDS = replace(
    TIE_LOSES, matches=lambda behaviour, args: behaviour.acts_like([_strictly_winning_ends], PLAIN)
)
