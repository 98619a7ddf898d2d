"""The rules of the variations that the exercises set, so that their best play can be shown."""

from perfect_play.games import CanIWin, Game, Race, RowGame
from perfect_play.games.row import End, Interval


class MisereRace(Race):
    """Whoever makes the last move loses."""

    def ending(self, position: int) -> int:
        return 1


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


class MisereRow(RowGame):
    """Each player wants the smaller sum, so every number counts against whoever takes it."""

    def points(self, position: Interval, move: End) -> int:
        return -move.number


class OneOrTwo(Game):
    """A move takes one or two numbers from one end, and is written like "left 3 + 5"."""

    def __init__(self, row: list[int]) -> None:
        self.start = tuple(row)

    def moves(self, position: tuple[int, ...]) -> list[str]:
        ends = {"left": position, "right": position[::-1]}
        return [
            f"{side} {' + '.join(map(str, row[:count]))}"
            for side, row in ends.items()
            for count in (1, 2)
            if count <= len(row)
        ]

    def after(self, position: tuple[int, ...], move: str) -> tuple[int, ...]:
        count = 1 + move.count("+")
        return position[count:] if move.startswith("left") else position[:-count]

    def points(self, position: tuple[int, ...], move: str) -> int:
        return sum(map(int, move.split()[1::2]))

    def ending(self, position: tuple[int, ...]) -> int:
        return 0
