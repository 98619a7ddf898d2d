"""A recorded table, as plain data."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, overload

from perfect_play.engine.words import counted
from perfect_play.recording.trace import Cell
from perfect_play.recording.working import Line
from perfect_play.runtime.values import show


class NoTableError(ValueError):
    """There is nothing to record, for the reason given."""


@dataclass(frozen=True)
class Write:
    """One value put into one cell."""

    cell: Cell
    value: Any
    reads: tuple[Cell, ...] = ()  # The cells of the same table that were read for it.
    early: tuple[Cell, ...] = ()  # Those of them that are only written later.
    # The reads again, by the turn of the loop that made them: a pair for each split point, say.
    groups: tuple[tuple[Cell, ...], ...] = field(default=(), repr=False)
    found: dict[Cell, Any] = field(default_factory=dict, repr=False, compare=False)
    name: str = field(default="", repr=False)  # The cell as the code would write it.
    lines: tuple[Line, ...] = field(default=(), repr=False, compare=False)  # Its own comes last.

    @property
    def line(self) -> int | None:
        """The number of the line that wrote it."""
        return self.lines[-1].number if self.lines else None

    @cached_property
    def working(self) -> str:
        """That line with the real numbers put in: `margin[0][1] = max(1 - 5, 5 - 1)`."""
        if not self.lines:
            return f"{self.name} = {show(self.value)}"
        return self.lines[-1].writing(self.name, self.value)


@dataclass(frozen=True, repr=False)
class Recording(Sequence[Write]):
    """The writes to one table, in order."""

    name: str
    writes: tuple[Write, ...] = ()
    start: dict[Cell, Any] = field(default_factory=dict)  # What the cells held beforehand.
    notes: tuple[str, ...] = ()
    aliased: tuple[tuple[Cell, ...], ...] = ()  # Each is some rows that are one list.
    result: Any = None
    error: str = ""  # Why the function gave no result.
    keyed: bool = False  # Whether a cell is written `[i, j]`, and not `[i][j]`.
    indices: tuple[str, ...] = ()  # What the code calls each index, where it has one name for it.
    masks: tuple[int, ...] = ()  # Which of the indices are masks, to judge by the reads.
    layered: bool = False  # Whether the first index only counts lists that took turns in one role.

    @overload
    def __getitem__(self, index: int) -> Write: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Write]: ...
    def __getitem__(self, index: int | slice) -> Write | Sequence[Write]:
        return self.writes[index]

    def __len__(self) -> int:
        return len(self.writes)

    def __repr__(self) -> str:
        return " ".join([f"{counted(len(self), 'write')} to {self.name}.", *self.notes])

    def cell_name(self, cell: Cell) -> str:
        """`margin[0][2]`"""
        indices = [show(index) for index in cell[self.layered :]]
        return f"{self.name}[{(', ' if self.keyed else '][').join(indices)}]"

    def same_cells(self, cell: Cell) -> list[Cell]:
        """The cell under each of its names; it has several if its row is one list with others."""
        for rows in self.aliased:
            if cell[: len(rows[0])] in rows:
                return [row + cell[len(row) :] for row in rows]
        return [cell]

    def after(self, count: int) -> dict[Cell, Any]:
        """What the table holds after so many writes."""
        values = dict(self.start)
        for write in self.writes[:count]:
            values |= dict.fromkeys(self.same_cells(write.cell), write.value)
        return values
