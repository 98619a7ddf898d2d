"""Lesson 12: the rules of new games."""

from dataclasses import replace
from itertools import combinations_with_replacement
from random import Random

from perfect_play import Game, solve
from perfect_play.course.authoring import exercise
from perfect_play.course.full_sizes import long_row
from perfect_play.problems.row.inputs import rows
from perfect_play.problems.row.mistakes import NO_NEGATION
from perfect_play.problems.row.solver import row_margin
from perfect_play.tutor import evidence, inputs
from perfect_play.tutor.exercise import FullSize
from perfect_play.tutor.inputs import Args, Inputs
from perfect_play.tutor.pages import Block, Words
from perfect_play.tutor.question import Question


def chomp_after(position: tuple[int, ...], move: tuple[int, int]) -> tuple[int, ...]:
    row, column = move
    return position[:row] + tuple(min(length, column) for length in position[row:])


def _bites() -> list[Args]:
    bars = (c for rows in (1, 2, 3) for c in combinations_with_replacement(range(5), rows))
    return [
        (bar[::-1], (row, column))
        for bar in sorted(bars, key=lambda bar: (len(bar), sum(bar)))
        for row, length in enumerate(bar[::-1])
        for column in range(length)
    ]


def _draw_bite(random: Random) -> Args:
    bar = tuple(sorted(random.choices(range(1, 8), k=random.randint(3, 5)), reverse=True))
    row = random.randrange(len(bar))
    return bar, (row, random.randrange(bar[row]))


def _bitten(position: tuple[int, ...], move: tuple[int, int]) -> list[Block]:
    lines = zip(range(len(position)), position, chomp_after(position, move), strict=True)
    words = f"The bite cuts row {move[0]} and every later row to a length of at most {move[1]}:"
    return evidence.table(words, ("Row", "Before", "After"), lines)


CHOMP_AFTER = exercise(
    chomp_after,
    hints=(
        "Rows before the bitten one stay as they are. A later row may be short enough already.",
        "From the bitten row on, each length becomes `min(length, column)`. Return a tuple, "
        "zeros and all.",
    ),
    explanation="`min` cuts a long row and leaves a short one alone. The result is a new "
    "tuple, because a position has to be usable as a key.",
    inputs=Inputs(
        "up to 3 rows of up to 4 squares", _bites, [((7, 7, 5, 2, 0), (1, 3))], _draw_bite
    ),
    evidence=_bitten,
    if_slow=(),
)


class Halving(Game):
    def __init__(self, stones: int) -> None:
        self.start = stones

    def moves(self, stones: int) -> list[int]:
        if stones == 0:
            return []
        return [1, stones // 2] if stones % 2 == 0 and stones > 2 else [1]

    def after(self, stones: int, take: int) -> int:
        return stones - take


def halving(stones: int) -> bool:
    return solve(Halving(stones)) > 0


def _takes(stones: int) -> list[Block]:
    rows = (
        (take, stones - take, "wins" if halving(stones - take) else "loses")
        for take in Halving(stones).moves(stones)
    )
    return evidence.table("Every first move:", ("Take", "Leaves", "The opponent then"), rows)


HALVING = exercise(
    halving,
    hints=(
        "`moves` returns a list of takes. There are three cases: no stones, an odd number, and an "
        "even number.",
        "With no stones the list is empty. Otherwise it holds 1, and also `stones // 2` if the "
        "number is even. `after` subtracts the take.",
    ),
    explanation="Only the rules are written, and the search is the one for every game. With 2 "
    "stones, one and half are the same move, so it is listed once.",
    inputs=inputs.counts(1, 60),
    evidence=_takes,
)


class Kayles(Game):
    """A position is the sorted lengths of the rows. A move is the position that it leaves."""

    def __init__(self, rows: tuple[int, ...]) -> None:
        self.start = tuple(sorted(rows))

    def moves(self, position: tuple[int, ...]) -> list[tuple[int, ...]]:
        results = set()
        for i, pins in enumerate(position):
            others = position[:i] + position[i + 1 :]
            for knocked in (1, 2):
                for left in range(pins - knocked + 1):
                    rows = (*others, left, pins - knocked - left)
                    results.add(tuple(sorted(row for row in rows if row > 0)))
        return sorted(results)

    def after(self, position: tuple[int, ...], move: tuple[int, ...]) -> tuple[int, ...]:
        return move


def kayles(rows: tuple[int, ...]) -> bool:
    return solve(Kayles(rows)) > 0


def _pins(rows: tuple[int, ...]) -> list[Block]:
    return [Words("A move is written as the rows that it leaves."), *evidence.verdict(Kayles(rows))]


KAYLES = exercise(
    kayles,
    hints=(
        "Knocking pins out of the middle of a row splits it into two rows.",
        "A move chooses a row, one pin or two, and how many pins stay on the left.",
        "Sort the lengths and drop the zeros, so that equal positions get equal keys.",
    ),
    explanation="Only the rules are new. The default ending, that a player with no move has "
    "lost, is the right one, and `solve` does the search.",
    inputs=Inputs(
        "up to 3 rows and 7 pins",
        lambda: [(tuple(r),) for r in inputs.lists_up_to(3, range(8)) if sum(r) <= 7],
        [((1, 1, 1, 1),), ((3, 6),), ((2, 7),), ((8,),), ((9,),), ((2, 3, 5),), ((1, 4, 6),)],
        lambda random: (tuple(random.randint(1, 3) for _ in range(random.randint(3, 4))),),
        draws=60,
        neighbours=lambda rows: [(tuple(less),) for less in inputs.smaller_lists(rows, 1)],
    ).where(lambda rows: sum(rows) <= 11),
    full_size=FullSize(
        about="22 pins in all",
        size=22,
        least=3,
        make=lambda random, pins: ((pins // 3, pins - pins // 3),),
        traps=lambda: [((11, 11),), ((1, 2, 3, 4, 5, 7),)],
    ),
    evidence=_pins,
    steps=6_000_000,
)


class Circle(Game):
    """A position is the numbers left, in order. A move is the index of the one taken."""

    def __init__(self, row: list[int]) -> None:
        self.start = tuple(row)

    def moves(self, position: tuple[int, ...]) -> list[int]:
        if len(position) == len(self.start):
            return list(range(len(position)))
        return [0, len(position) - 1] if position else []

    def after(self, position: tuple[int, ...], move: int) -> tuple[int, ...]:
        return position[move + 1 :] + position[:move]

    def points(self, position: tuple[int, ...], move: int) -> int:
        return position[move]

    def ending(self, position: tuple[int, ...]) -> int:
        return 0


def circle_margin(row: list[int]) -> int:
    return solve(Circle(row))


def _openings(row: list[int]) -> list[tuple[int, list[int], int]]:
    """For each first move: the number taken, the row that it leaves, and the margin."""
    rests = (row[i + 1 :] + row[:i] for i in range(len(row)))
    return [
        (number, rest, number - (row_margin(rest) if rest else 0))
        for number, rest in zip(row, rests, strict=True)
    ]


def _best_openings(row: list[int]) -> list[Block]:
    best_first = sorted(_openings(row), key=lambda opening: -opening[2])
    lines = (
        (number, evidence.joined(rest), number - margin, margin)
        for number, rest, margin in best_first
    )
    header = ("Take", "Row left", "Opponent's margin on it", "Margin")
    return evidence.table("Each first move opens the circle into a row:", header, lines)


CIRCLE_MARGIN = exercise(
    circle_margin,
    hints=(
        "After the first move, what is left is an ordinary row. Where does it begin and end?",
        "Taking `row[i]` leaves `row[i + 1:] + row[:i]`, with the opponent to move.",
        "In a `Game`, let a position be the tuple of the numbers left and a move be an index: "
        "any index at the start, and afterwards only the first or the last.",
    ),
    explanation="One formula serves both kinds of move: going on round the circle from the "
    "number taken gives the row that is left, and at an end of a row it drops that end.",
    reference=lambda row: max(margin for _, _, margin in _openings(row)),
    inputs=replace(rows(longest=20), draws=40),
    full_size=long_row(100, "numbers", 0, 10**7, good=circle_margin),
    evidence=_best_openings,
    mistakes=(NO_NEGATION,),
)


QUESTIONS = {
    "recall_scores_in_key": Question(
        ask="Why did lesson 07 leave the players' scores out of the position?",
        right="Points already won cannot change which move is best",
        choices={
            "Points already won cannot change which move is best": (
                "So each move adds its own points, and a position holds only what is left to play."
            ),
            "The scores are always equal": (
                "They seldom are. But the game from here on is the same whatever they are."
            ),
            "With them, the memo gave wrong answers": (
                "Its answers were right, but it hardly ever got a hit."
            ),
        },
    ),
    "recall_hashable": Question(
        ask="Which of these can be the key of a memo?",
        right="The tuple `(3, 3)`",
        choices={
            "The list [3, 3]": "A list can change, so Python refuses it as a key.",
            "The tuple `(3, 3)`": (
                "A tuple cannot change, and neither can a `frozenset` or a number."
            ),
            "The set `{3}`": "A set can change. That is why the pool was a `frozenset`.",
        },
    ),
    "chomp_position": Question(
        ask="Which of these is the best position for Chomp?",
        right="A tuple of the rows' lengths",
        choices={
            "A tuple of the rows' lengths": (
                "What is left of a row always starts at the left edge, so the lengths fix the "
                "whole shape."
            ),
            "A tuple of the bites so far": (
                "It fixes the future, but different histories leave the same bar, so a memo "
                "would never hit."
            ),
            "The number of squares left": (
                "Three squares in a row win for the mover, but three in an L shape lose. This is "
                "the mistake of keying on `remaining`."
            ),
        },
    ),
    "chomp_first": Question(
        ask="On which rectangular bars does the first player win?",
        right="All but the single square",
        choices={
            "Those with an even number of squares": (
                "A bite can take any number of squares. On a single row of three, bite off "
                "two and win."
            ),
            "Only the square ones": "We have just won on 2 rows of 3.",
            "All but the single square": (
                "The next cell checks 35 bars, and a short argument covers the rest."
            ),
        },
    ),
}
