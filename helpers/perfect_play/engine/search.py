"""Best play in any game: the memoized search of lesson 03, made safe against faulty rules."""

import inspect
import reprlib
from collections.abc import Callable, Iterator
from itertools import islice
from numbers import Real
from typing import Any, NamedTuple

from perfect_play.engine.game import Game, Move, Position, RulesError

MAX_POSITIONS = 100_000
MAX_MOVES = 1_000_000  # out of all positions together
MAX_DEPTH = 10_000
MAX_GROWTH = 1_500  # the items by which a position may outgrow the start

_METHODS = {
    "moves": "position",
    "after": "position, move",
    "points": "position, move",
    "ending": "position",
    "label": "position",
}

# What a subclass may define and still play the same game: what every class has, and its wording.
_HARMLESS = {*vars(type("Empty", (), {})), "__firstlineno__", "__static_attributes__"}
_HARMLESS |= {"label", "widget_board", "widget_settings", "__str__", "__repr__"}


class Option(NamedTuple):
    """A move, where it leads, and its value to the player who makes it."""

    move: Move
    position: Position
    value: int


class Facts(NamedTuple):
    """What the search knows about a position."""

    value: int
    length: int  # the moves to come, if the winner hurries and the loser delays
    size: int  # the nodes of the full tree that starts here


def _preference(value: int, length: int) -> tuple[int, int]:
    return value, -length if value > 0 else length


class Search:
    """Solves the positions of one game as they are asked for, and remembers them.

    >>> from perfect_play import Race
    >>> search = Search(Race(3, 6))
    >>> search.value(6), search.best_move(6)
    (1, 2)
    """

    def __init__(self, game: Game) -> None:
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
        for name, parameters in _METHODS.items():
            _check_method(game, name, parameters)
        self.game = game
        self._facts: dict[Position, Facts] = {}
        self._hashable(game.start, lambda: "start is")

    def value(self, position: Position) -> int:
        """A position's worth to the player to move: +1, 0 or -1, or else a margin."""
        return self._solve(position).value

    def size(self, position: Position) -> int:
        """How many nodes the full tree from this position has."""
        return self._solve(position).size

    def count_positions(self) -> int:
        """How many distinct positions can come up in play."""
        self._solve(self.game.start)
        return len(self._facts)

    def options(self, position: Position) -> list[Option]:
        """Every legal move, with its value."""
        return [
            Option(move, after, points - self.value(after))
            for move, points, after in self._steps(position)
        ]

    def best_option(self, position: Position) -> Option:
        """The most valuable option; of equals, the quickest win or the slowest loss."""
        options = self.options(position)
        if not options:
            raise ValueError("The game is over, so there is no move to choose.")
        ranked = zip(options, self._lengths(position, options), strict=True)
        return max(ranked, key=lambda pair: _preference(pair[0].value, pair[1]))[0]

    def best_move(self, position: Position) -> Move:
        """The move of `best_option`."""
        return self.best_option(position).move

    def is_over(self, position: Position) -> bool:
        """Is there no move left?"""
        return not self._moves(position)

    def line(self, position: Position) -> Iterator[Option]:
        """Best play by both sides, from here to the end."""
        while not self.is_over(position):
            option = self.best_option(position)
            yield option
            position = option.position

    def _lengths(self, position: Position, options: list[Option]) -> list[int]:
        return [self._solve(option.position).length for option in options]

    def _solve(self, root: Position) -> Facts:
        # A stack of our own, because a game may last longer than Python lets a recursion go.
        if root in self._facts:
            return self._facts[root]
        steps = self._steps(root)
        path = {root: (steps, iter(steps))}  # in order: the last entry is the top of the stack
        moves_seen = len(steps)
        while path:
            position, (steps, waiting) = path.popitem()
            path[position] = steps, waiting
            for move, _, after in waiting:
                if after in path:
                    raise RulesError(
                        f"{self.game} has a cycle: from position {reprlib.repr(position)}, the "
                        f"move {reprlib.repr(move)} leads back to position {reprlib.repr(after)}, "
                        "so a game might never end. Every move must bring the end nearer."
                    )
                if after not in self._facts:
                    onward = self._steps(after)
                    path[after] = onward, iter(onward)
                    moves_seen += len(onward)
                    self._check_limits(len(path), moves_seen)
                    if len(path) % 64 == 0 and _items(after) > _items(root) + MAX_GROWTH:
                        raise RulesError(
                            f"{self.game} has positions that grow without end: one holds more than "
                            f"{MAX_GROWTH:,} items. Does moves() give none once the game is over?"
                        )
                    break
            else:
                self._facts[position] = self._combine(position, steps)
                path.popitem()
        return self._facts[root]

    def _combine(self, position: Position, steps: list[tuple[Move, int, Position]]) -> Facts:
        if not steps:
            return Facts(self._number("ending", position, self.game.ending(position)), 0, 1)
        below = [(points, self._facts[after]) for _, points, after in steps]
        value, length = max(
            ((points - facts.value, facts.length + 1) for points, facts in below),
            key=lambda pair: _preference(*pair),
        )
        return Facts(value, length, 1 + sum(facts.size for _, facts in below))

    def _check_limits(self, depth: int, moves_seen: int) -> None:
        if depth > MAX_DEPTH + 1:
            raise RulesError(
                f"{self.game} has too many positions in one line of play: it goes on for more "
                f"than {MAX_DEPTH:,} moves. Does moves() give none once the game is over?"
            )
        if len(self._facts) + depth > MAX_POSITIONS or moves_seen > MAX_MOVES:
            raise RulesError(
                f"{self.game} has too many positions: the search stops at {MAX_POSITIONS:,} "
                f"positions or {MAX_MOVES:,} moves. Try a smaller start."
            )

    def _moves(self, position: Position) -> list[Move]:
        given = self.game.moves(position)
        if not hasattr(given, "__iter__"):
            raise RulesError(
                f"moves({reprlib.repr(position)}) gave {reprlib.repr(given)}. It must give a "
                "list of moves, which is empty once the game is over."
            )
        moves = list(islice(given, MAX_MOVES + 1))
        self._check_limits(0, len(moves))
        return moves

    def _steps(self, position: Position) -> list[tuple[Move, int, Position]]:
        """Each move, with its points and the position after it."""

        def step(move: Move) -> tuple[Move, int, Position]:
            points = self._number("points", position, self.game.points(position, move))
            after = self.game.after(position, move)
            self._hashable(
                after, lambda: f"after({reprlib.repr(position)}, {reprlib.repr(move)}) gave"
            )
            return move, points, after

        return [step(move) for move in self._moves(position)]

    @staticmethod
    def _hashable(position: Position, source: Callable[[], str]) -> None:
        if position is None:
            raise RulesError(f"{source()} None, not a position. Is a return missing?")
        try:
            hash(position)
        except TypeError:
            raise RulesError(
                f"{source()} {reprlib.repr(position)}, which is unhashable. A position is used "
                "as a dict key: use a tuple for a list, and a frozenset for a set."
            ) from None

    @staticmethod
    def _number(method: str, position: Position, given: Any) -> Any:
        if type(given) is not int and (isinstance(given, bool) or not isinstance(given, Real)):
            raise RulesError(
                f"{method}() gave {reprlib.repr(given)} at {reprlib.repr(position)}. "
                "It must give a number."
            )
        return given.item() if hasattr(given, "item") else given  # NumPy's numbers as Python's


def _check_method(game: Game, name: str, parameters: str) -> None:
    member, wanted = getattr(game, name), f"def {name}(self, {parameters})"
    if not callable(member):
        raise RulesError(f"{name} is {reprlib.repr(member)}, but it must be a method: {wanted}.")
    try:
        if inspect.ismethod(member):
            inspect.signature(member).bind(*parameters.split())
    except TypeError:
        raise RulesError(f"{name} has the wrong parameters. Write {wanted}.") from None


def _items(position: Position, levels: int = 3) -> int:
    if not levels or not isinstance(position, tuple | frozenset):
        return len(position) // 8 if isinstance(position, str | bytes) else 0
    inner = (item for item in position if type(item) is not int)
    return len(position) + sum(_items(item, levels - 1) for item in inner)


def solver_for(game: Game) -> Search:
    """The game's `tuned_search()`, if it has one and no subclass has changed the rules since."""
    for kind in type(game).__mro__:
        if "tuned_search" in vars(kind):
            tuned: Search = vars(kind)["tuned_search"](game)
            return tuned
        if vars(kind).keys() - _HARMLESS:
            break
    return Search(game)


def solve(game: Game) -> int:
    """The value of a game's start to the first player: +1, 0 or -1, or a margin if moves score.

    >>> from perfect_play import CanIWin, RowGame
    >>> solve(CanIWin(10, 11)), solve(RowGame([1, 5, 2]))
    (-1, -2)
    """
    return solver_for(game).value(game.start)
