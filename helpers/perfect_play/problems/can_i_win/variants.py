"""Can I Win under other rules, so that an exercise can show its best play."""

from perfect_play.engine.game import Game
from perfect_play.problems.can_i_win.rules import CanIWin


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
