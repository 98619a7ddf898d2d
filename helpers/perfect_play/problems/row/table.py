"""The row game's table, with one cell for each interval."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any, ClassVar

from perfect_play.drawing.grid import Cell, Grid
from perfect_play.drawing.picture import Picture
from perfect_play.drawing.tables import Snapshot, cell_text, grid_picture, neutral
from perfect_play.drawing.trees import verdict_legend
from perfect_play.engine.arguments import drawable_row
from perfect_play.engine.boards import RowBox
from perfect_play.engine.errors import public
from perfect_play.engine.words import number_text, signed, verdict
from perfect_play.problems.row.rules import RowGame
from perfect_play.recording.writes import Write
from perfect_play.runtime import values
from perfect_play.widgets.fillings import RuleExplorer, RuleReplay

MAX_TABLE_ROW = 10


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


class IntervalReplay(RuleReplay):
    """The table as `rule(margin, row, i, j)` fills it."""

    PARAMETERS = "margin", "row", "i", "j"
    OTHER_GAME = RowGame([2, 9, 1, 5])
    ORDERS: ClassVar = {
        "by length": lambda i, j: (j - i, i),
        "i downward": lambda i, j: (-i, j),
        "j upward": lambda i, j: (j, -i),
        "like a page": lambda i, j: (i, j),
        "column by column": lambda i, j: (j, i),
    }
    # An empty interval is worth nothing.
    outside = frozenset((i, j) for i in range(MAX_TABLE_ROW + 2) for j in range(-2, i))

    def game_table(self) -> dict[Cell, Any]:
        return _margins(self.game.row)

    def arguments(self, cell: Cell) -> tuple[Any, ...]:
        return list(self.game.row), *cell

    def resembles(self) -> bool:
        singles = [self.values.get((k, k), number) for k, number in enumerate(self.game.row)]
        return values.same(singles, list(self.game.row))

    def _ends(self, cell: Cell) -> list[tuple[str, int, Cell, Any]]:
        """For each end: its side, its number, the cell that follows and that cell's value."""
        ends = [(end, self.game.after(cell, end)) for end in self.game.moves(cell)]
        return [(*end, after, self.values.get(after, 0)) for end, after in ends]

    def _taken(self, cell: Cell) -> tuple[str, int, Cell, Any] | None:
        """The first end that accounts for the value in a cell."""
        return next((e for e in self._ends(cell) if e[1] - e[3] == self.values[cell]), None)

    def line_of_play(self) -> list[tuple[Cell, str, Cell]]:
        numbers = all(isinstance(value, int | float) for value in self.values.values())
        line, cell = [], self.game.start
        while numbers and all(map(self._taken, self.values)) and (end := self._taken(cell)):
            line.append((cell, f"{end[0]} {number_text(end[1])}", end[2]))
            cell = end[2]
        return line

    def meaning(self, write: Write) -> tuple[list[str], Cell | None]:
        ends, margin = self._ends(write.cell), signed(self.truth[write.cell])
        if len(ends) == 1:
            return ["One number is left, so take it.", f"The margin is {margin}."], None
        if not {after for _, _, after, _ in ends} <= set(write.reads):
            return [f"The margin is {margin}."], None  # The rule has some other way to it.
        lines = [
            f"{side.capitalize()} end: {number_text(number)} − ({signed(rest)}) = "
            f"{signed(number - rest)}."
            for side, number, _, rest in ends
        ]
        side, _, after, _ = max(ends, key=lambda end: end[1] - end[3])
        if len({number - rest for _, number, _, rest in ends}) == 1:
            return [*lines, f"Either end gives {margin}."], after
        return [*lines, f"Take the {side} end: {margin}."], after

    def misstep(self, write: Write, given: Any) -> str:
        ends = self._ends(write.cell)
        if len(ends) == 1:
            return "With one number left, the mover takes it and leads by that much."
        for side, number, _, rest in ends:
            if given == number - rest:
                return f"That is what the {side} end gives, but the other end gives more."
        if any(given == number + rest for _, number, _, rest in ends):
            return "The cell that you read is your opponent's lead: subtract it, do not add it."
        if any(given == number for _, number, _, _ in ends):
            return "That is only the number you take. Subtract your opponent's lead on the rest."
        return "For each end, take its number minus the cell it leaves, then keep the larger."

    def verdicts(self, write: Write) -> tuple[str, str] | None:
        return None if self.agrees else super().verdicts(write)

    @cached_property
    def grid(self) -> Grid:
        style = _as_margin if self.agrees else neutral
        return _grid(self.game, [style(value)[1] for value in self.values.values()])

    def picture(self, scene: Snapshot) -> Picture:
        if self.agrees:
            return grid_picture(self.grid, scene, _as_margin, verdict_legend(margins=True))
        return grid_picture(self.grid, scene)


@public
def explore_interval_table(rule: Callable[..., int], row: Sequence[int]) -> RuleExplorer:
    """Fill the margin table (up to 10 numbers) with `rule(margin, row, i, j)`."""
    game = RowGame(drawable_row(row, MAX_TABLE_ROW))
    return RuleExplorer(IntervalReplay, rule, game, lambda _: [RowBox("row", MAX_TABLE_ROW)])
