"""A game's rules, asked with care: each fault in them gets a sentence that names it."""

import inspect
import reprlib
from collections.abc import Callable
from itertools import islice
from math import isnan
from numbers import Real
from typing import Any, NamedTuple

from perfect_play.engine.arguments import signature_of
from perfect_play.engine.game import Game, Move, Position, RulesError

MAX_POSITIONS = 100_000
MAX_MOVES = 1_000_000  # out of all positions together

_METHODS = {
    "moves": "position",
    "after": "position, move",
    "points": "position, move",
    "ending": "position",
    "label": "position",
}


class Step(NamedTuple):
    """A move, what it scores, and where it leads."""

    move: Move
    points: int
    position: Position


class Rules:
    """Checks the form of a game at once, and each of its answers as it is given."""

    def __init__(self, game: Game) -> None:
        _check_kind(game)
        for name, parameters in _METHODS.items():
            _check_method(game, name, parameters)
        _check_position(game.start, lambda: "start is")
        self.game = game

    def moves(self, position: Position) -> list[Move]:
        """The legal moves."""
        given = self.game.moves(position)
        if not hasattr(given, "__iter__"):
            raise RulesError(
                f"moves({reprlib.repr(position)}) gave {reprlib.repr(given)}. It must give a "
                "list of moves, which is empty once the game is over."
            )
        moves = list(islice(given, MAX_MOVES + 1))
        if len(moves) > MAX_MOVES:
            raise too_many_positions(self.game)
        return moves

    def step(self, position: Position, move: Move) -> Step:
        """What one move does."""
        points = _number("points", position, self.game.points(position, move))
        after = self.game.after(position, move)
        _check_position(
            after, lambda: f"after({reprlib.repr(position)}, {reprlib.repr(move)}) gave"
        )
        return Step(move, points, after)

    def steps(self, position: Position) -> list[Step]:
        """What each legal move does."""
        return [self.step(position, move) for move in self.moves(position)]

    def ending(self, position: Position) -> int:
        """A finished position's worth to the player who would move."""
        return _number("ending", position, self.game.ending(position))


def too_many_positions(game: Game) -> RulesError:
    """The refusal of a game that is too large to solve."""
    return RulesError(
        f"{game} has too many positions: the search stops at {MAX_POSITIONS:,} "
        f"positions or {MAX_MOVES:,} moves. Try a smaller start."
    )


def _check_kind(game: Game) -> None:
    if isinstance(game, type) and issubclass(game, Game):
        raise TypeError(f"{game.__name__} is the class. Make a game of it: {game.__name__}(…).")
    kind = game if isinstance(game, type) else type(game)
    if not isinstance(game, Game) and hasattr(game, "moves"):
        raise TypeError(f"{kind.__name__} must be a kind of Game: class {kind.__name__}(Game).")
    if not isinstance(game, Game):
        raise TypeError(f"Expected a Game, such as CanIWin(4, 6), not {reprlib.repr(game)}.")
    if not hasattr(game, "start"):
        raise RulesError(f"{game} has no start: set self.start to the first position.")
    if inspect.isroutine(game.start):
        raise RulesError(
            f"start is a method of {kind.__name__}, but it must be the first position itself: "
            "write start = …, or set self.start in __init__."
        )


def _check_method(game: Game, name: str, parameters: str) -> None:
    member, wanted = getattr(game, name), f"def {name}(self, {parameters})"
    if not callable(member):
        raise RulesError(f"{name} is {reprlib.repr(member)}, but it must be a method: {wanted}.")
    try:
        if inspect.ismethod(member):
            signature_of(member).bind(*parameters.split())
    except TypeError:
        raise RulesError(f"{name} has the wrong parameters. Write {wanted}.") from None


def _check_position(position: Position, source: Callable[[], str]) -> None:
    if position is None:
        raise RulesError(f"{source()} None, not a position. Is a return missing?")
    try:
        hash(position)
    except TypeError:
        raise RulesError(
            f"{source()} {reprlib.repr(position)}, which is unhashable. A position is used "
            "as a dict key: use a tuple for a list, and a frozenset for a set."
        ) from None


def _number(method: str, position: Position, given: Any) -> int:
    if type(given) is int:
        return given
    if isinstance(given, bool) or not isinstance(given, Real) or isnan(given):
        raise RulesError(
            f"{method}() gave {reprlib.repr(given)} at {reprlib.repr(position)}. "
            "It must give a number."
        )
    number: Any = given.item() if hasattr(given, "item") else given  # NumPy's as Python's
    return number  # type: ignore[no-any-return]


def label_of(game: Game, position: Position) -> str:
    """A position's text in pictures."""
    label = game.label(position)
    if label is None:
        raise RulesError(f"label({reprlib.repr(position)}) gave None. Is a return missing?")
    return str(label)
