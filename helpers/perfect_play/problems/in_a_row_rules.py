"""Games that are won by filling a line of squares."""

from collections.abc import Iterable, Sequence
from itertools import product

from perfect_play.engine.arguments import listed
from perfect_play.engine.boards import Board, Discs
from perfect_play.engine.game import Game

Square = tuple[int, int]  # row, column, from the top left
Squares = frozenset[Square]
Marks = tuple[Squares, Squares]  # the mover's squares, and the opponent's


class InARow(Game):
    """Players take free squares in turn, and the first to fill one of the `lines` wins."""

    start: Marks = frozenset(), frozenset()

    def __init__(self, rows: int, columns: int, length: int) -> None:
        self.rows, self.columns = rows, columns
        squares = list(product(range(rows), range(columns)))
        runs = (
            frozenset((row + k * down, column + k * across) for k in range(length))
            for row, column in squares
            for down, across in ((0, 1), (1, 0), (1, 1), (1, -1))
        )
        self.lines = [run for run in runs if run.issubset(squares)]

    def free(self, taken: Squares) -> Iterable[Square]:
        """The squares that may be taken, in the order in which a search should try them."""
        raise NotImplementedError

    def is_lost(self, position: Marks) -> bool:
        """Has the opponent filled a line?"""
        return any(map(position[1].issuperset, self.lines))

    def moves(self, position: Marks) -> list[Square]:
        mine, theirs = position
        return [] if self.is_lost(position) else list(self.free(mine | theirs))

    def after(self, position: Marks, move: Square) -> Marks:
        mine, theirs = position
        return theirs, mine | {move}

    def ending(self, position: Marks) -> int:
        return -1 if self.is_lost(position) else 0

    def label(self, position: Marks) -> str:
        mine, theirs = position
        first, second = (mine, theirs) if len(mine) == len(theirs) else (theirs, mine)
        marks = dict.fromkeys(first, "X") | dict.fromkeys(second, "O")
        return "\n".join(
            "".join(marks.get((row, column), "·") for column in range(self.columns))
            for row in range(self.rows)
        )

    def widget_board(self, position: Marks, played: Sequence[Square]) -> Board:
        mine, theirs = position
        mover = int(len(mine) < len(theirs))
        owners = dict.fromkeys(mine, mover) | dict.fromkeys(theirs, 1 - mover)
        if won := [square for line in self.lines if line <= theirs for square in line]:
            return Board(discs=Discs(owners, "XO", won, "the line"))
        return Board(discs=Discs(owners, "XO", played[-1:], "last move"))


class TicTacToe(InARow):
    """Three in a row. `order` lists the squares, numbered 0 to 8 like a page, as `moves` will.

    >>> game = TicTacToe([4, 0, 2, 6, 8, 1, 3, 5, 7])
    >>> game.moves(game.start)[:2], len(game.lines)
    ([(1, 1), (0, 0)], 8)
    """

    def __init__(self, order: Sequence[int] = range(9)) -> None:
        super().__init__(3, 3, 3)
        order = listed("order", order)
        if len(order) != 9 or set(order) != set(range(9)):
            raise ValueError("order must list each of the squares 0 to 8 once.")
        self.order = [divmod(square, 3) for square in order]

    def free(self, taken: Squares) -> Iterable[Square]:
        return [square for square in self.order if square not in taken]

    def __str__(self) -> str:
        return "Tic-tac-toe"


class FourInARow(InARow):
    """Six rows of seven. Only the lowest free square of a column may be taken.

    >>> game = FourInARow()
    >>> game.moves(game.start)[:3], len(game.lines)
    ([(5, 3), (5, 2), (5, 4)], 69)
    """

    def __init__(self) -> None:
        super().__init__(6, 7, 4)

    def free(self, taken: Squares) -> Iterable[Square]:
        columns = [column for _, column in taken]
        lowest = [(self.rows - 1 - columns.count(k), k) for k in (3, 2, 4, 1, 5, 0, 6)]
        return [(row, column) for row, column in lowest if row >= 0]

    def __str__(self) -> str:
        return "Four in a row"
