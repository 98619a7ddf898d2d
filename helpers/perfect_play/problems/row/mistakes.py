"""Mistakes in the row game, whether the answer is a margin, a score or a verdict."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache, partial
from itertools import product
from random import Random
from typing import Any

from perfect_play.problems.row.solver import row_margin
from perfect_play.tutor.inputs import Args, lists_up_to
from perfect_play.tutor.mistake import Mistake
from perfect_play.tutor.pages import Block, Section, Words
from perfect_play.tutor.probing import Behaviour, Model
from perfect_play.tutor.watching import search_of

Row = list[int]
Cell = tuple[int, int]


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


def _greedy(row: Row, left_on_tie: bool, greedy_players: tuple[int, ...]) -> int:
    @cache
    def margin(i: int, j: int, player: int) -> int:
        if i > j:
            return 0
        left = row[i] - margin(i + 1, j, 1 - player)
        right = row[j] - margin(i, j - 1, 1 - player)
        if player not in greedy_players:
            return max(left, right)
        return left if row[i] > row[j] or (row[i] == row[j] and left_on_tie) else right

    return margin(0, len(row) - 1, 0)


GREEDY_MODELS = [
    partial(_greedy, left_on_tie=left, greedy_players=players)
    for players, left in product([(0, 1), (0,), (1,)], (True, False))
]


def _colours(row: Row) -> int:
    return sum(row[::2]) - sum(row[1::2])


PARITY_MODELS: list[Model] = [_colours, lambda row: abs(_colours(row)), lambda row: -_colours(row)]

# Each sorts the cells (i, j) into an order that reads some cell too early.
WRONG_ORDERS: list[Callable[[int, int], Cell]] = [
    lambda i, j: (i, j),
    lambda i, j: (i, -j),
    lambda i, j: (-i, -j),
    lambda i, j: (j, i),
    lambda i, j: (-j, i),
    lambda i, j: (i - j, i),
]


def _filled(row: Row, order: Callable[[int, int], Cell], diagonal_first: bool, kind: str) -> int:
    """The margin, from a table that starts as zeros and holds margins or the mover's scores."""
    cells = sorted(((i, j) for j in range(len(row)) for i in range(j + 1)), key=lambda c: order(*c))
    table = {(i, j): row[i] if i == j and diagonal_first else 0 for i, j in cells}
    for i, j in cells:
        if i == j:
            table[i, j] = row[i]
        elif kind == "margins":
            table[i, j] = max(row[i] - table[i + 1, j], row[j] - table[i, j - 1])
        else:
            table[i, j] = sum(row[i : j + 1]) - min(table[i + 1, j], table[i, j - 1])
    corner = table[0, len(row) - 1]
    return corner if kind == "margins" else 2 * corner - sum(row)


def _fill_models() -> Iterator[Model]:
    for order, first, kind in product(WRONG_ORDERS, (True, False), ("margins", "scores")):
        model = partial(_filled, order=order, diagonal_first=first, kind=kind)
        if any(model(row) != sum(row) for (row,) in ODD):  # Else it looks just like no-negation.
            yield model


def _trips_on_empty_cell(behaviour: Behaviour, args: Args) -> bool:
    """A table that starts empty, or full of None, crashes where one of zeros is merely wrong."""
    (row,), error = args, behaviour.alone(args).error
    inner_cells = [(i, j) for j in range(len(row)) for i in range(j) if j - i < len(row) - 1]
    missing = isinstance(error, KeyError) and any(error.args == (cell,) for cell in inner_cells)
    blank = isinstance(error, TypeError) and "'int' and 'NoneType'" in str(error)
    return (missing or blank) and len(row) == 3 and not search_of(behaviour.watch(args))


def _cells_needed(behaviour: Behaviour, args: Args) -> list[Block]:
    last = len(args[0]) - 1
    needs = f"cell (0, {last}) needs cells (1, {last}) and (0, {last - 1})"
    return [Words(f"Here {needs}, so both must be filled before it.")]


NO_NEGATION = Mistake(
    "no-negation",
    "What the rest of the row is worth goes to the opponent, who moves next. Your code adds it "
    "to your own gain, so one player collects the whole row. Count it against the mover: a "
    "margin is what you take minus the opponent's margin on what is left.",
    Section("07_predict_the_winner", "From who wins to by how much"),
    lambda behaviour, args: behaviour.acts_like([sum], PLAIN) and _searches(behaviour),
)
GREEDY = Mistake(
    "greedy",
    "Your code has a player take whichever end is larger. That can uncover a still larger number "
    "for the opponent. Try both ends, for both players, and keep the one that ends better.",
    Section("07_predict_the_winner", "Greed fails"),
    shows_on=lambda row: row[0] != row[-1],  # With equal ends, neither is the larger.
)
PARITY = Mistake(
    "parity",
    "Colouring the row alternately shows that the first player never loses when the length is "
    "even. It says nothing about an odd length, and it does not give the margin, because best "
    "play may change colour on the way. Your code relies on it for more than it proves.",
    Section("09_stone_game", "Winning by the most"),
)
FILL_ORDER = Mistake(
    "fill-order",
    "Your code reads a cell of the table before it has been filled. Cell (i, j) needs (i + 1, j) "
    "and (i, j - 1). Check that those are the two you read, and fill short intervals before long "
    "ones, or count i down from the end while j counts up from i.",
    Section("08_interval_dp", "The fill order"),
    evidence=_cells_needed,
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

    def greedy(behaviour: Behaviour, args: Args) -> bool:
        return like(behaviour, list(GREEDY_MODELS), PLAIN)

    def colours(behaviour: Behaviour, args: Args) -> bool:
        even = [(row,) for (row,) in PLAIN if len(row) % 2 == 0]
        if like(behaviour, PARITY_MODELS, even):
            return True
        return like(behaviour, PARITY_MODELS, probes) and not _searches(behaviour)

    def fills_early(behaviour: Behaviour, args: Args) -> bool:
        return _trips_on_empty_cell(behaviour, args) or (
            like(behaviour, list(_fill_models()), probes) and _searches(behaviour)
        )

    return (
        replace(NO_NEGATION, matches=adds),
        replace(GREEDY, matches=greedy),
        replace(PARITY, matches=colours),
        replace(FILL_ORDER, matches=fills_early),
    )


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
