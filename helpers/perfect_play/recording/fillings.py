"""Fill a table in a chosen order, with the learner's rule for one cell."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from typing import Any

from perfect_play.recording.copies import alike, original
from perfect_play.recording.recorder import trace_of
from perfect_play.recording.trace import Cell, Limits
from perfect_play.recording.writes import Recording, Write
from perfect_play.runtime.guard import CodeError, trouble
from perfect_play.runtime.stand_ins import quiet
from perfect_play.runtime.values import plain


@dataclass(frozen=True)
class Filling:
    """The cells that were filled. If one read a cell that had no value, the filling stops there."""

    recording: Recording
    stuck: Write | None = None  # Its `early` is that cell, which need not even exist.


class _NoValue(BaseException):
    pass


class _Table:
    """Stands in for a list, or a list of lists. It also takes `table[i, j]`."""

    def __init__(self, read: Callable[[Cell], Any], shape: Sequence[int], above: Cell = ()):
        self._read, self._shape, self._above = read, shape, above

    def __len__(self) -> int:
        return self._shape[len(self._above)]

    def __iter__(self) -> Any:
        return iter(self[:])

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return [self[k] for k in range(len(self))[index]]
        cell = self._above + plain(index if isinstance(index, tuple) else (index,), 1)
        if len(cell) < len(self._shape):
            return _Table(self._read, self._shape, cell)
        return self._read(cell)


def fill(
    rule: Callable[..., Any],
    arguments: Callable[[Cell], tuple[Any, ...]],
    cells: Sequence[Cell],
    blank: Recording,
    outside: Collection[Cell] = (),
) -> Filling:
    """Set each cell in turn to `rule(table, *arguments(cell))`. The cells `outside` read as 0."""
    shape = [max(indices) + 1 for indices in zip(*cells, strict=True)]
    values: dict[Cell, Any] = {}
    found: dict[Cell, Any] = {}
    missing: list[Cell] = []
    writes: list[Write] = []

    def read(cell: Cell) -> Any:
        if cell in outside:
            return 0
        if cell not in values:
            missing.append(cell)
            raise _NoValue
        found[cell] = values[cell]
        return values[cell]

    with quiet():
        for cell in cells:
            found = {}
            trace = trace_of(rule, (_Table(read, shape), *arguments(cell)), Limits())
            outcome, value, name = trace.outcome, original(trace.answer), blank.cell_name(cell)
            write = Write(cell, value, tuple(found), tuple(missing[:1]), (), found, name)
            if missing:
                return Filling(replace(blank, writes=tuple(writes)), write)
            if not outcome.returned:
                raise CodeError(f"While filling {name}: {trouble(outcome)}")
            last = [line for line in trace.lines[-1:] if line.returns and alike(line.value, value)]
            writes.append(replace(write, lines=tuple(last)))
            values[cell] = value
    return Filling(replace(blank, writes=tuple(writes)))
