"""A run as a graph of positions, whether it recursed or filled a table."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any

from perfect_play.recording.candidates import Candidate, candidates, likeliest
from perfect_play.recording.copies import frozen, original
from perfect_play.recording.notation import State
from perfect_play.recording.recursion import Recursion, Visit
from perfect_play.recording.trace import Cell, Trace
from perfect_play.recording.writes import NoTableError
from perfect_play.runtime.values import clip, show
from perfect_play.tutor.ideas.lab import MOST_CALLS
from perfect_play.tutor.watching import cell_words


@dataclass(eq=False)
class Position:
    """A call or a cell, with the others that were consulted for its value."""

    cell: Cell
    value: Any
    name: str  # Of the function or the table.
    names: tuple[str, ...] = ()  # For a call: those of the arguments that `cell` holds.
    consulted: list["Position"] = field(default_factory=list)

    def words(self, cell: Cell | None = None) -> str:
        """This position as the code would write it, or another of the same kind."""
        cell = self.cell if cell is None else cell
        if not self.names:
            return f"`{cell_words(self.name, cell)}`"
        given = (f"{n}={clip(show(v), 50)}" for n, v in zip(self.names, cell, strict=True))
        return f"`{self.name}({', '.join(given)})`"


def call_words(call: Visit, state: State) -> str:
    """`wins(mask=3)` with `free` = `{1}`"""
    texts = {name: clip(show(original(value)), 50) for name, value in state.items()}
    given = ", ".join(f"{name}={text}" for name, text in texts.items() if name in call.arguments)
    outer = [f"`{name}` = `{text}`" for name, text in texts.items() if name not in call.arguments]
    return (
        f"`{call.name}({given})` with {' and '.join(outer)}" if outer else f"`{call.name}({given})`"
    )


def tables_of(trace: Trace) -> list[Candidate]:
    """What was filled bottom-up."""
    try:
        return [table for table in candidates(trace) if not table.recursive]
    except NoTableError:
        return []


def positions_of(trace: Trace) -> dict[Cell, Position]:
    """None are known of a run that did not finish."""
    if not trace.outcome.returned or not trace.calls:
        return {}
    search = Recursion(trace, MOST_CALLS)
    calls = [call for call in search.calls if call.code is search.calls[-1].code]
    if any(search.parents[call] in calls[:3] for call in calls[:20]):
        return _from_calls(search, calls)
    tables = [table for table in tables_of(trace) if table.own_reads]
    return _from_table(likeliest(tables)) if tables else {}


def _from_calls(search: Recursion, calls: list[Visit]) -> dict[Cell, Position]:
    found: dict[Cell, Position] = {}
    of: dict[Visit | None, Position] = {}
    for call in calls:
        state = search.states[call]
        cell = tuple(map(frozen, state.values()))
        of[call] = found.setdefault(cell, Position(cell, call.result, call.name, tuple(state)))
        if (above := of.get(search.parents[call])) and of[call] not in above.consulted:
            above.consulted.append(of[call])
    return found


def _from_table(table: Candidate) -> dict[Cell, Position]:
    values, sources = {}, defaultdict(dict[Cell, None])
    for write, reads in zip(table.writes, table.reads, strict=True):
        for cell, read in reads:
            values.setdefault(cell, read.access.value)
            if cell != write.cell:
                sources[write.cell][cell] = None
        values[write.cell] = write.access.value
    found = {cell: Position(cell, value, table.name) for cell, value in values.items()}
    for cell, others in sources.items():
        found[cell].consulted = [found[other] for other in others]
    return found
