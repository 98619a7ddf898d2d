"""Can I Win: the race in which each number may be used once."""

from collections.abc import Sequence

from perfect_play.engine.arguments import whole
from perfect_play.engine.boards import Board, Setting, Slider, Tile
from perfect_play.engine.game import Game, Solver
from perfect_play.engine.masks import bit, members, set_text
from perfect_play.problems.can_i_win.pipeline import MAX_N
from perfect_play.problems.can_i_win.solver import CanIWinSolver


def pool_total(n: int) -> int:
    """1 + 2 + … + n: the largest total that the pool can reach."""
    return n * (n + 1) // 2


class CanIWin(Game):
    """Pick from 1..n, each once; reaching or passing the total wins.

    A position is the mask of the numbers used.

    >>> game = CanIWin(4, 6)
    >>> game.moves(0b0101), game.remaining(0b0101)
    ([2, 4], 2)
    """

    start = 0

    def __init__(self, n: int, total: int) -> None:
        self.n = whole("n", n, least=0, most=MAX_N)
        self.total = whole("total", total)

    def pool(self, position: int) -> list[int]:
        """The numbers not yet used."""
        return members(~position & ((1 << self.n) - 1))

    def remaining(self, position: int) -> int:
        """How far the sum is from the total."""
        return self.total - sum(members(position))

    def moves(self, position: int) -> list[int]:
        return self.pool(position) if self.remaining(position) > 0 else []

    def after(self, position: int, move: int) -> int:
        return position | bit(move)

    def ending(self, position: int) -> int:
        if self.remaining(position) > 0:
            return 0  # the pool ran out first
        # A total that is reached before anyone moves counts as the first player's win.
        return -1 if position else 1

    def label(self, position: int) -> str:
        remaining = self.remaining(position)
        state = f"{remaining} to go" if remaining > 0 else "over"
        return f"{set_text(self.pool(position))}\n{state}"

    def widget_board(self, position: int, played: Sequence[int]) -> Board:
        owners = {move: turn % 2 for turn, move in enumerate(played)}
        tiles = [Tile(str(p), p, owners.get(p)) for p in range(1, self.n + 1)]
        left = self.remaining(position)
        words = f"The sum is {self.total - left} of {self.total}: {max(0, left)} to go"
        return Board(tiles, self.total, played, words)

    def widget_settings(self, most_n: int = 20) -> Sequence[Setting]:
        return Slider("n", 1, most_n), Slider("total", 0, pool_total(self.n) + 2)

    def fast_solver(self) -> Solver | None:
        if self.keeps_rules_of(CanIWin, "pool", "remaining") and self.start == 0:
            return CanIWinSolver(self.n, self.total) if self.n <= MAX_N else None
        return None

    def __str__(self) -> str:
        return f"Can I Win ({self.n}, {self.total})"


def winnable_game(n: int, total: int, most_n: int) -> CanIWin:
    """A game with no special case, since a table of wins and losses cannot show a draw."""
    n = whole("n", n, 1, most_n)
    return CanIWin(n, whole("total", total, 1, pool_total(n)))


def winnable_settings(game: CanIWin, most_n: int) -> Sequence[Setting]:
    """Controls that keep such a game winnable."""
    return Slider("n", 1, most_n), Slider("total", 1, pool_total(game.n), strict=True)
