"""The row game of Predict the Winner and Stone Game, and other games on a row of numbers."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeAlias

from perfect_play.engine.arguments import MAX_TILE, drawable_row, wholes
from perfect_play.engine.boards import Board, RowBox, Setting, Tile
from perfect_play.engine.game import Game, Solver
from perfect_play.engine.words import number_text
from perfect_play.problems.row.solver import RowSolver

MAX_BOARD_ROW = 20

Interval: TypeAlias = tuple[int, int]


class End(NamedTuple):
    """A move: which end is taken, and the number that lies there."""

    side: str
    number: int

    def __str__(self) -> str:
        return f"{self.side} {self.number}"


class RowGame(Game):
    """Take a number from either end; the higher sum wins, and a tie goes to the first player.

    A position (i, j) says that row[i] to row[j] are left.

    >>> [str(move) for move in RowGame([1, 5, 2]).moves((0, 2))]
    ['left 1', 'right 2']
    """

    first_wins_ties = True

    def __init__(self, row: Iterable[int]) -> None:
        self.row = tuple(wholes("row", row))
        self.start = (0, len(self.row) - 1)

    def moves(self, position: Interval) -> list[End]:
        i, j = position
        if i > j:
            return []
        left, right = End("left", self.row[i]), End("right", self.row[j])
        return [left] if i == j else [left, right]  # the last number is one move, not two

    def after(self, position: Interval, move: End) -> Interval:
        i, j = position
        return (i + 1, j) if move.side == "left" else (i, j - 1)

    def points(self, position: Interval, move: End) -> int:
        return move.number

    def ending(self, position: Interval) -> int:
        return 0

    def label(self, position: Interval) -> str:
        i, j = position
        return _row_text(self.row[i : j + 1], 6) if i <= j else "empty"

    def widget_board(self, position: Interval, played: Sequence[End]) -> Board:
        if type(self) is RowGame:  # a reader's own variant may be longer: its tiles wrap
            drawable_row(self.row, MAX_BOARD_ROW, MAX_TILE)
        tiles = [Tile(number_text(number)) for number in self.row]
        now = self.start
        for turn, move in enumerate(played):
            k = _index(now, move)
            tiles[k], now = tiles[k]._replace(owner=turn % 2), self.after(now, move)
        for move in self.moves(position):
            k = _index(position, move)
            tiles[k] = tiles[k]._replace(move=move)
        return Board(tiles)

    def widget_settings(self) -> Sequence[Setting]:
        return [RowBox("row", MAX_BOARD_ROW)]

    def fast_solver(self) -> Solver | None:
        if self.keeps_rules_of(RowGame) and self.start == (0, len(self.row) - 1):
            return RowSolver(self.row) if all(type(x) is int for x in self.row) else None
        return None

    def __str__(self) -> str:
        return f"Row {_row_text(self.row, 8)}"


def _index(position: Interval, move: End) -> int:
    i, j = position
    return i if move.side == "left" else j


def _row_text(row: tuple[int, ...], most: int) -> str:
    shown = row if len(row) <= most else (*row[:2], "…", *row[-2:])
    return "[" + ", ".join(map(str, shown)) + "]"


class MisereRow(RowGame):
    """Each player wants the smaller sum, so every number counts against whoever takes it."""

    def points(self, position: Interval, move: End) -> int:
        return -move.number


class OneOrTwo(Game):
    """A move takes one or two numbers from one end, and is written like "left 3 + 5"."""

    def __init__(self, row: list[int]) -> None:
        self.start = tuple(row)

    def moves(self, position: tuple[int, ...]) -> list[str]:
        ends = {"left": position, "right": position[::-1]}
        return [
            f"{side} {' + '.join(map(str, row[:count]))}"
            for side, row in ends.items()
            for count in (1, 2)
            if count <= len(row)
        ]

    def after(self, position: tuple[int, ...], move: str) -> tuple[int, ...]:
        count = 1 + move.count("+")
        return position[count:] if move.startswith("left") else position[:-count]

    def points(self, position: tuple[int, ...], move: str) -> int:
        return sum(map(int, move.split()[1::2]))

    def ending(self, position: tuple[int, ...]) -> int:
        return 0


Stones = tuple[int, ...]


class Merge(int):
    """A move: how many stones it merges. Its text cannot be taken for a stone's value."""

    def __str__(self) -> str:
        return f"{int(self)} stones"


class MergeGame(Game):
    """Merge two or more stones from the left into one, and score their sum. A move is how many.

    >>> game = MergeGame([-1, 2, -3, 4])
    >>> game.after(game.start, 3), game.points(game.start, 3)
    ((-2, 4), -2)
    """

    def __init__(self, row: Sequence[int]) -> None:
        self.row = self.start = tuple(wholes("row", row))

    def moves(self, position: Stones) -> list[Merge]:
        return [Merge(count) for count in range(2, len(position) + 1)]

    def after(self, position: Stones, move: int) -> Stones:
        return (sum(position[:move]), *position[move:])

    def points(self, position: Stones, move: int) -> int:
        return sum(position[:move])

    def label(self, position: Stones) -> str:
        return " ".join(map(number_text, position))

    def widget_board(self, position: Stones, played: Sequence[int]) -> Board:
        tiles = [Tile(number_text(stone), count) for count, stone in enumerate(position, 1)]
        if played:
            tiles[0] = tiles[0]._replace(owner=(len(played) - 1) % 2)
        return Board(tiles)

    def widget_settings(self) -> Sequence[Setting]:
        return [RowBox("row", 20)]

    def __str__(self) -> str:
        return "Merging stones"
