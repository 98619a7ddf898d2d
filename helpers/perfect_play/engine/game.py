"""The one interface that every game has, so that one search and one opponent serve them all."""

from collections.abc import Iterable, Sequence
from typing import Any, Protocol, TypeAlias

from perfect_play.engine.boards import Board, Setting

Position: TypeAlias = Any  # anything hashable
Move: TypeAlias = Any  # anything that `str` can show


class RulesError(ValueError):
    """A game's rules are faulty, or lead to more positions than can be searched."""


class Solver(Protocol):
    """What the pictures and the opponent need to know about a game's positions."""

    def value(self, position: Position) -> int:
        """A position's worth to the player to move."""

    def lengths(self, position: Position) -> list[int]:
        """For each move, how many follow it if the winner hurries and the loser delays."""

    def size(self, position: Position) -> int | None:
        """The nodes of the tree that starts here; None if play can go on for ever."""

    def count_positions(self) -> int:
        """How many distinct positions can come up in play."""


class Game:
    """A game for two players who take turns.

    A position is hashable. It need not say whose turn it is, unless the two sides have different
    moves. Give `start`, `moves` and `after`; the other members have defaults.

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
        """A finished position's worth to the player who would move: -1 lost, 0 drawn, +1 won.

        Any other number will do, as a margin. Unless a game says otherwise it is a loss; or 0 if
        moves score, so that the points decide.
        """
        return 0 if keeps_score(self) else -1

    def label(self, position: Position) -> str:
        """The position's text in pictures."""
        return str(position)

    def fast_solver(self) -> Solver | None:
        """A solver that knows this game, to take the place of the search of all its positions.

        A subclass inherits this method, so give None unless `self.keeps_rules_of` your class.
        """
        return None

    def keeps_rules_of(self, kind: "type[Game]", *helpers: str) -> bool:
        """Are `moves`, `after`, `points`, `ending` and these helper methods those of `kind`?"""
        return all(
            getattr(getattr(self, name), "__func__", None) is getattr(kind, name)
            for name in ("moves", "after", "points", "ending", *helpers)
        )

    def widget_board(self, position: Position, played: Sequence[Move]) -> Board | None:
        """The board after the moves `played`, for the opponent. Without one it shows the label.

        A subclass inherits the board, unless it has an `after` of its own.
        """
        return None

    def widget_square(self, position: Position, move: Move) -> tuple[int, int] | None:
        """The (row, column) of the label, from 0, where a click plays this move.

        Moves that are such pairs themselves need no method. A move with no square gets a tile.
        """
        return None

    def widget_settings(self) -> Sequence[Setting]:
        """The arguments of the constructor that a widget has controls for."""
        return ()

    def __str__(self) -> str:
        return type(self).__name__


def keeps_score(game: Game) -> bool:
    """Do this game's moves score points?"""
    return type(game).points is not Game.points


def still_holds(game: Game, method: str, basis: str) -> bool:
    """Was this method written for the game's present `basis`, and not for one since replaced?"""
    kinds = (vars(kind) for kind in type(game).__mro__)
    return method in next(names for names in kinds if method in names or basis in names)
