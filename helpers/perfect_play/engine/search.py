"""Best play in any game, from the values that its solver gives."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from perfect_play.engine.errors import public
from perfect_play.engine.game import Game, Move, Position, RulesError, Solver, keeps_score
from perfect_play.engine.general import GeneralSolver, preference
from perfect_play.engine.rules import Rules


class Option(NamedTuple):
    """A move, where it leads, and its value to the player who makes it."""

    move: Move
    position: Position
    value: int


class Search:
    """Values and best moves in one game. Nothing is solved until it is asked for.

    >>> from perfect_play import Race
    >>> search = solver_for(Race(3, 6))
    >>> search.value(6), search.best_move(6)
    (1, 2)
    """

    def __init__(self, game: Game, fast: bool = False) -> None:
        self.game, self.rules = game, Rules(game)
        solver = game.fast_solver() if fast else None
        self._solver: Solver = solver or GeneralSolver(self.rules)

    def value(self, position: Position) -> int:
        """A position's worth to the player to move: +1, 0 or -1, or else a margin."""
        return self._solver.value(position)

    @cached_property
    def margins(self) -> bool:
        """Are the values numbers that count, rather than only win, draw and loss?"""
        if keeps_score(self.game):
            return True
        if isinstance(self._solver, GeneralSolver):
            return self._solver.ends_in_numbers()
        return self.value(self.game.start) not in (-1, 0, 1)

    @cached_property
    def has_cycle(self) -> bool:
        """Can a position come back?"""
        return self._solver.size(self.game.start) is None

    def size(self, position: Position) -> int:
        """How many nodes the full tree from this position has."""
        size = self._solver.size(position)
        if size is None:
            raise RulesError(
                f"{self.game} has a cycle, so its tree never ends. "
                "explore_positions(game) shows its positions, each once."
            )
        return size

    def count_positions(self) -> int:
        """How many distinct positions can come up in play."""
        return self._solver.count_positions()

    def options(self, position: Position) -> list[Option]:
        """Every legal move, with its value."""
        return [
            Option(move, after, points - self.value(after))
            for move, points, after in self.rules.steps(position)
        ]

    def best_option(self, position: Position) -> Option:
        """The most valuable option; of equals, the quickest win or the slowest loss."""
        return self._best(position)[0]

    def best_move(self, position: Position) -> Move:
        """The move of `best_option`."""
        return self.best_option(position).move

    def length(self, position: Position) -> int:
        """How many moves a won or lost game lasts, if the winner hurries and the loser delays."""
        return 0 if self.is_over(position) else 1 + self._best(position)[1]

    def _best(self, position: Position) -> tuple[Option, int]:
        options = self.options(position)
        if not options:
            raise ValueError("The game is over, so there is no move to choose.")
        lengths = self._solver.lengths(position)
        k = max(range(len(options)), key=lambda k: preference(options[k].value, lengths[k]))
        return options[k], lengths[k]

    def is_over(self, position: Position) -> bool:
        """Is there no move left?"""
        return not self.rules.moves(position)

    def line(self, position: Position) -> Iterator[Option]:
        """Best play by both sides, to the end; in a draw, only until a position comes back."""
        seen = set()
        while position not in seen and not self.is_over(position):
            seen.add(position)
            option = self.best_option(position)
            yield option
            position = option.position


def solver_for(game: Game) -> Search:
    """The search of a game, by its fast solver if it has one."""
    return Search(game, fast=True)


@public
def solve(game: Game) -> int:
    """The value of a game's start to the first player: +1, 0 or -1, or a margin if moves score.

    In a game with cycles, endless play is a draw.

    >>> from perfect_play import CanIWin, RowGame
    >>> solve(CanIWin(10, 11)), solve(RowGame([1, 5, 2]))
    (-1, -2)
    """
    return solver_for(game).value(game.start)
