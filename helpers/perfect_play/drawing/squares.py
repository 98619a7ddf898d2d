"""Which square of a reader's own board each move belongs to."""

import reprlib
from collections.abc import Sequence

from perfect_play.engine.game import Game, Move, Position, RulesError
from perfect_play.engine.rules import label_of

MOST_ROWS = 10
MOST_SQUARES = 300

Square = tuple[int, int]  # row, column


def label_rows(game: Game, position: Position) -> list[str]:
    """The lines of a position's label that a board has room for."""
    return label_of(game, position).splitlines()[:MOST_ROWS]


def characters(game: Game, position: Position) -> dict[Square, str]:
    """What stands on each square."""
    rows = enumerate(label_rows(game, position))
    return {(r, c): character for r, line in rows for c, character in enumerate(line)}


def _own_square(game: Game, position: Position, move: Move) -> Square | None:
    """The square that the game names; or else the move, if it is a square that it changes."""
    now = characters(game, position)
    if (named := game.widget_square(position, move)) is not None:
        if named not in list(now):
            raise RulesError(
                f"widget_square gave {reprlib.repr(named)} for the move {reprlib.repr(move)}. It "
                "must give a (row, column) of the position's label, both counted from 0."
            )
        return named
    if not isinstance(move, tuple) or move not in list(now):
        return None
    after = characters(game, game.after(position, move))
    return move if after.get(move) != now[move] else None


def squares_of(game: Game, position: Position, moves: Sequence[Move]) -> dict[Square, int]:
    """The number of the move on each square that has exactly one."""
    if len(moves) > MOST_SQUARES:
        return {}
    squares = [_own_square(game, position, move) for move in moves]
    return {s: k for k, s in enumerate(squares) if s is not None and squares.count(s) == 1}


def first_squares(game: Game) -> dict[Square, int]:
    """The squares at the start, if the game is played on squares.

    Pairs can mean other things, such as a heap and a count, so it takes all the first moves to
    show that they are squares.
    """
    moves = list(game.moves(game.start))
    squares = squares_of(game, game.start, moves)
    named = type(game).widget_square is not Game.widget_square
    return squares if named or len(squares) == len(moves) else {}
