"""The row game under other rules, so that an exercise can show its best play."""

from perfect_play.engine.game import Game
from perfect_play.problems.row.rules import End, Interval, RowGame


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
