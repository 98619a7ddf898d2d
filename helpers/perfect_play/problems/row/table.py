"""The row game's table, with one cell for each interval."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from perfect_play.drawing.game_tables import GameTable
from perfect_play.drawing.grid import Cell, Grid
from perfect_play.drawing.picture import Picture
from perfect_play.drawing.tables import Snapshot, cell_text, grid_picture
from perfect_play.drawing.trees import verdict_legend
from perfect_play.engine.arguments import drawable_row
from perfect_play.engine.boards import RowBox
from perfect_play.engine.errors import public
from perfect_play.engine.words import number_text, signed, verdict
from perfect_play.problems.row.rules import RowGame
from perfect_play.recording.writes import Recording, Write
from perfect_play.runtime import values
from perfect_play.widgets.tables import TableExplorer, explore_rule

MAX_TABLE_ROW = 10
ORDERS: dict[str, Callable[..., Any]] = {
    "by length": lambda i, j: (j - i, i),
    "i downward": lambda i, j: (-i, j),
    "j upward": lambda i, j: (j, -i),
    "like a page": lambda i, j: (i, j),
    "column by column": lambda i, j: (j, i),
}


def _as_margin(value: Any) -> tuple[str, str]:
    return verdict(value), signed(value)


def _grid(game: RowGame, texts: Sequence[str], alone: bool = False) -> Grid:
    row = drawable_row(game.row, MAX_TABLE_ROW)
    cells = [(i, j) for i in range(len(row)) for j in range(i, len(row))]
    return Grid(
        cells, texts, ("i", "j"), along=[number_text(number) for number in row], alone=alone
    )


def interval_picture(game: RowGame, scene: Snapshot) -> Picture:
    """The table of margins with i = 0 on top, under the row's numbers."""
    grid = _grid(game, [signed(value) for value in _margins(game.row).values()], not scene.working)
    return grid_picture(grid, scene, _as_margin, verdict_legend(margins=True))


@public
def draw_table(margin: Sequence[Sequence[int]], row: Sequence[int]) -> Picture:
    """A finished margin table for a row of up to 10 numbers."""
    game = RowGame(drawable_row(row, MAX_TABLE_ROW))
    n = len(game.row)
    if len(margin) < n or any(len(line) < n for line in margin[:n]):
        raise ValueError(f"A row of {n} numbers needs a table of {n} lists of {n} cells.")
    cells = {(i, j): values.plain(margin[i][j]) for i in range(n) for j in range(i, n)}
    truth = _margins(game.row)
    if wrong := [cell for cell in truth if not values.same(cells[cell], truth[cell])]:
        (i, j), grid = wrong[0], _grid(game, list(map(cell_text, cells.values())), alone=True)
        title = f"This table disagrees with the game: at [{i}][{j}] the game has {truth[i, j]}"
        return grid_picture(grid, Snapshot(title, cells))
    title = f"{game}: the whole row's margin, top right, is {signed(truth[game.start])}"
    return interval_picture(game, Snapshot(title, truth))


def _margins(row: Sequence[int]) -> dict[Cell, int]:
    margin: dict[Cell, int] = {}
    for gap in range(len(row)):
        for i, j in enumerate(range(gap, len(row))):
            left, right = margin.get((i + 1, j), 0), margin.get((i, j - 1), 0)
            margin[i, j] = max(row[i] - left, row[j] - right)
    return margin


def _meaning(game: RowGame, write: Write, _: Recording) -> tuple[list[str], Cell | None]:
    margins = _margins(game.row)
    ends = {end: game.after(write.cell, end) for end in game.moves(write.cell)}
    margin = signed(margins[write.cell])
    if len(ends) == 1:
        return ["One number is left, so take it.", f"The margin is {margin}."], None
    if not set(ends.values()) <= set(write.reads):
        return [f"The margin is {margin}."], None  # The rule has some other way to it.
    worth = {end: end.number - margins[after] for end, after in ends.items()}
    lines = [
        f"{end.side.capitalize()} end: {number_text(end.number)} − ({signed(margins[after])}) = "
        f"{signed(worth[end])}."
        for end, after in ends.items()
    ]
    best = max(ends, key=worth.__getitem__)
    choice = f"Take the {best.side} end:" if len(set(worth.values())) > 1 else "Either end gives"
    return [*lines, f"{choice} {margin}."], ends[best]


def _table_of(game: RowGame) -> GameTable:
    size = len(game.row) + 2  # A rule may read an empty interval, which is worth nothing.
    return GameTable(
        game,
        _margins(game.row),
        [[0] * size for _ in range(size)],
        lambda cell: (list(game.row), *cell),
        ORDERS,
        partial(_meaning, game),
        partial(interval_picture, game),
    )


@public
def explore_interval_table(rule: Callable[..., int], row: Sequence[int]) -> TableExplorer:
    """Fill the margin table (up to 10 numbers) with `rule(margin, row, i, j)`."""
    game = RowGame(drawable_row(row, MAX_TABLE_ROW))
    other, boxes = RowGame([2, 9, 1, 5]), [RowBox("row", MAX_TABLE_ROW)]
    return explore_rule(rule, "margin, row, i, j", _table_of, game, other, lambda _: boxes)
