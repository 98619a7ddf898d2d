"""The game in which a move merges the leftmost stones of a row."""

from collections.abc import Sequence

from perfect_play.engine.arguments import wholes
from perfect_play.engine.boards import Board, RowBox, Setting, Tile
from perfect_play.engine.game import Game
from perfect_play.engine.words import number_text

Stones = tuple[int, ...]


class Merge(int):
    """A move: how many stones it merges. Its text cannot be taken for a stone's value."""

    def __str__(self) -> str:
        return f"{int(self)} stones"


class MergeGame(Game):
    """Merge two or more stones from the left into one, and score their sum. A move is how many.

    >>> game = MergeGame([-1, 2, -3, 4])
    >>> game.after(game.start, 3), game.points(game.start, 3)
    ((-2, 4), -2)
    """

    def __init__(self, row: Sequence[int]) -> None:
        self.row = self.start = tuple(wholes("row", row))

    def moves(self, position: Stones) -> list[Merge]:
        return [Merge(count) for count in range(2, len(position) + 1)]

    def after(self, position: Stones, move: int) -> Stones:
        return (sum(position[:move]), *position[move:])

    def points(self, position: Stones, move: int) -> int:
        return sum(position[:move])

    def label(self, position: Stones) -> str:
        return " ".join(map(number_text, position))

    def widget_board(self, position: Stones, played: Sequence[int]) -> Board:
        tiles = [Tile(number_text(stone), count) for count, stone in enumerate(position, 1)]
        if played:
            tiles[0] = tiles[0]._replace(owner=(len(played) - 1) % 2)
        return Board(tiles)

    def widget_settings(self) -> Sequence[Setting]:
        return [RowBox("row", 20)]

    def __str__(self) -> str:
        return "Merging stones"
