"""Which square of a reader's own board each move belongs to, judged from the game's labels."""

from collections import Counter
from collections.abc import Sequence

from perfect_play.drawing.glyphs import is_board
from perfect_play.engine.game import Game, Move, Position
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


def _by_change(game: Game, position: Position, moves: Sequence[Move]) -> dict[Square, int]:
    """A move's square is the one that it changes, apart from those that smaller moves change."""
    at_start, now = Counter(characters(game, game.start).values()), characters(game, position)
    changes = []
    for move in moves:
        after = characters(game, game.after(position, move))
        changes.append({square for square in now if now[square] != after.get(square)})
    found = {}
    for k, changed in enumerate(changes):
        own = changed.difference(*(other for other in changes if other < changed))
        # If it changes others too, as when marks are swapped or flipped, it is the blank one.
        blank = max((now[square] for square in sorted(own)), key=at_start.__getitem__, default="")
        own = {square for square in own if now[square] == blank}
        if len(own) == 1:
            found[own.pop()] = k
    return found


def _by_name(game: Game, position: Position, moves: Sequence[Move]) -> dict[Square, int]:
    """A move is its own square, if it is a (row, column)."""
    squares = list(characters(game, position))
    return {move: k for k, move in enumerate(moves) if move in squares}


def squares_of(game: Game, position: Position, moves: Sequence[Move]) -> dict[Square, int]:
    """The number of the move for each square that has one. None has, unless all first moves do."""
    rows, first = label_rows(game, game.start), list(game.moves(game.start))
    if len(rows) == 1 and any(character.isdigit() for character in rows[0]):
        return {}  # a number, rather than a strip of squares
    if is_board(rows) and first and max(len(first), len(moves)) <= MOST_SQUARES:
        for rule in (_by_change, _by_name):
            if len(rule(game, game.start, first)) == len(first):
                return rule(game, position, moves)
    return {}
