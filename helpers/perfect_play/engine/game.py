"""The one interface that every game has, so that one search and one opponent serve them all."""

from collections.abc import Iterable
from typing import Any, TypeAlias

Position: TypeAlias = Any  # anything hashable
Move: TypeAlias = Any  # anything that `str` can show


class RulesError(ValueError):
    """A game's rules are faulty, or lead to more positions than can be searched."""


class Game:
    """A game for two players who take turns and have the same moves.

    A position is hashable and does not say whose turn it is. Give `start`, `moves` and
    `after`; the other members have defaults.

    >>> class Halves(Game):
    ...     start = 12
    ...     def moves(self, position):
    ...         return range(1, position // 2 + 1)
    ...     def after(self, position, move):
    ...         return position - move
    """

    start: Position
    first_wins_ties = False  # Otherwise a level score is a draw.

    def moves(self, position: Position) -> Iterable[Move]:
        """The legal moves; none once the game is over."""
        raise RulesError(f"{type(self).__name__} needs a method moves(self, position).")

    def after(self, position: Position, move: Move) -> Position:
        """The position that a move leads to."""
        raise RulesError(f"{type(self).__name__} needs a method after(self, position, move).")

    def points(self, position: Position, move: Move) -> int:
        """What the mover scores."""
        return 0

    def ending(self, position: Position) -> int:
        """A finished position's worth to the player who would move: -1 lost, 0 drawn, +1 won."""
        return -1

    def label(self, position: Position) -> str:
        """The position's text in pictures."""
        return str(position)

    def __str__(self) -> str:
        return type(self).__name__


def keeps_score(game: Game) -> bool:
    """Are this game's values margins, rather than verdicts?"""
    return type(game).points is not Game.points
