"""The race to a total, which is also Nim with one pile."""

from collections.abc import Sequence

from perfect_play.engine.arguments import whole
from perfect_play.engine.boards import Board, Setting, Slider, Tile
from perfect_play.engine.game import Game


class Race(Game):
    """Add 1 to `largest`, repeats allowed; reaching the total wins. A position is what remains.

    >>> list(Race(3, 10).moves(2))
    [1, 2]
    """

    def __init__(self, largest: int, total: int) -> None:
        self.largest = whole("largest", largest, least=1)
        self.total = self.start = whole("total", total, least=0)

    def moves(self, position: int) -> range:
        return range(1, min(self.largest, position) + 1)

    def after(self, position: int, move: int) -> int:
        return position - move

    def label(self, position: int) -> str:
        return f"{position} to go" if position else "over"

    def widget_board(self, position: int, played: Sequence[int]) -> Board:
        steps = range(1, min(self.largest, self.total) + 1)
        tiles = [Tile(f"+{step}", step) for step in steps] if len(steps) <= 20 else []
        words = f"The sum is {self.total - position} of {self.total}: {position} to go"
        return Board(tiles, self.total, played, words)

    def widget_settings(self) -> Sequence[Setting]:
        return Slider("largest", 1, 12, "largest step"), Slider("total", 1, 100)

    def __str__(self) -> str:
        return f"Race to {self.total} by steps of up to {self.largest}"


class MisereRace(Race):
    """Whoever makes the last move loses."""

    def ending(self, position: int) -> int:
        return 1
