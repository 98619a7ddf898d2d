"""Can I Win, the race in which each number may be used once; its variants; and its cache keys."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass

from perfect_play.engine.arguments import whole
from perfect_play.engine.boards import Board, Setting, Slider, Tile
from perfect_play.engine.game import Game, Solver
from perfect_play.engine.masks import bit, members, set_text
from perfect_play.engine.search import solver_for
from perfect_play.problems.can_i_win.solver import MAX_N, CanIWinSolver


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


class MisereCanIWin(CanIWin):
    """Whoever reaches or passes the total loses."""

    def ending(self, position: int) -> int:
        return 1


class ExactTotal(CanIWin):
    """Passing the total is forbidden, and whoever cannot move loses."""

    def moves(self, position: int) -> list[int]:
        remaining = self.remaining(position)
        return [pick for pick in self.pool(position) if pick <= remaining]

    def ending(self, position: int) -> int:
        return -1


class UseTwice(Game):
    """Can I Win with two of each number. A position is the sorted picks so far."""

    start = ()

    def __init__(self, n: int, total: int) -> None:
        self.n, self.total = n, total

    def moves(self, position: tuple[int, ...]) -> list[int]:
        free = [pick for pick in range(1, self.n + 1) if position.count(pick) < 2]
        return free if sum(position) < self.total else []

    def after(self, position: tuple[int, ...], move: int) -> tuple[int, ...]:
        return tuple(sorted((*position, move)))

    def ending(self, position: tuple[int, ...]) -> int:
        if sum(position) < self.total:
            return 0
        return -1 if position else 1


KEYS: dict[str, Callable[[tuple[int, ...], int], Hashable]] = {
    "remaining": lambda pool, remaining: remaining,
    "len(pool)": lambda pool, remaining: len(pool),
    "len(pool), remaining": lambda pool, remaining: (len(pool), remaining),
    "pool": lambda pool, remaining: pool,
    "pool, remaining": lambda pool, remaining: (pool, remaining),
}


@dataclass(frozen=True)
class KeyTrial:
    """A memoized search with one key, small numbers first."""

    answer: bool
    entries: int
    hits: int
    collision: tuple[int, int, Hashable] | None  # the mask that wrote, the one that read, the key


def try_key(game: CanIWin, key_name: str) -> KeyTrial:
    """Search, and note the first hit whose entry was written by a position of the other verdict."""
    truth = solver_for(game)
    memo: dict[Hashable, tuple[int, bool]] = {}
    hits: list[tuple[int, int, Hashable]] = []

    def wins(mask: int) -> bool:
        pool, remaining = tuple(game.pool(mask)), game.remaining(mask)
        key = KEYS[key_name](pool, remaining)
        if key in memo:
            hits.append((memo[key][0], mask, key))
        else:
            memo[key] = mask, any(p >= remaining or not wins(game.after(mask, p)) for p in pool)
        return memo[key][1]

    answer = game.total <= sum(game.pool(0)) and wins(0)
    wrong = (hit for hit in hits if truth.value(hit[0]) != truth.value(hit[1]))
    return KeyTrial(answer, len(memo), len(hits), next(wrong, None))
