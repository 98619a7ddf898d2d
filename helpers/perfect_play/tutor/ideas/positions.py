"""A run as a graph of positions, whether it recursed or filled a table."""

import ast
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from perfect_play.recording.candidates import Candidate, candidates, likeliest
from perfect_play.recording.copies import frozen, original
from perfect_play.recording.notation import State
from perfect_play.recording.recursion import Recursion, Visit
from perfect_play.recording.sites import Site
from perfect_play.recording.trace import Cell, Trace
from perfect_play.recording.writes import NoTableError
from perfect_play.runtime.source import Place
from perfect_play.runtime.values import clip, show
from perfect_play.tutor.watching import cell_words, place_at

MOST_CALLS = 1_000  # Of one trace.


@dataclass(eq=False)
class Position:
    """A call or a cell, with the others that were consulted for its value."""

    cell: Cell
    value: Any
    name: str  # Of the function or the table.
    names: tuple[str, ...] = ()  # For a call: those of the arguments that `cell` holds.
    consulted: list["Position"] = field(default_factory=list)
    place: Place | None = None  # The line that works it out, if one line does.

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
    if not set(calls).isdisjoint(search.parents[call] for call in calls):
        return _from_calls(trace, search, calls)
    tables = [table for table in tables_of(trace) if table.own_reads]
    return _from_table(likeliest(tables)) if tables else {}


def _only_line(sites: Iterable[Site | None]) -> Place | None:
    statements = {site.owner: site for site in sites if site}
    return place_at(*statements.values()) if len(statements) == 1 else None


def _from_calls(trace: Trace, search: Recursion, calls: list[Visit]) -> dict[Cell, Position]:
    found: dict[Cell, Position] = {}
    of: dict[Visit | None, Position] = {}
    calling: dict[Position, list[Site | None]] = defaultdict(list)
    for call in calls:
        state = search.states[call]
        cell = tuple(map(frozen, state.values()))
        first = bisect_left(trace.lines, call.time, key=lambda line: line.time)
        later = trace.lines[first:]
        if cell not in found:
            found[cell] = Position(cell, call.result, call.name, tuple(state))
            end = next((line.site for line in later if line.returns), None)
            if end and not call.stored and not isinstance(end.shown, ast.Name):
                found[cell].place = place_at(end)
        of[call] = found[cell]
        if (above := of.get(search.parents[call])) and of[call] not in above.consulted:
            above.consulted.append(of[call])
            calling[above].append(next((n.site for n in later if n.began <= call.time), None))
    for position, sites in calling.items():
        position.place = _only_line(sites)
    return found


def _from_table(table: Candidate) -> dict[Cell, Position]:
    values: dict[Cell, Any] = {}
    sources: dict[Cell, dict[Cell, Site | None]] = defaultdict(dict)
    last: dict[Cell, Site | None] = {}
    for write, reads in zip(table.writes, table.reads, strict=True):
        for cell, read in reads:
            values.setdefault(cell, read.access.value)
            if cell != write.cell:
                sources[write.cell][cell] = read.access.site
        values[write.cell], last[write.cell] = write.access.value, write.access.site
    found = {cell: Position(cell, value, table.name) for cell, value in values.items()}
    for cell, site in last.items():
        found[cell].consulted = [found[other] for other in sources[cell]]
        found[cell].place = _only_line(sources[cell].values() or [site])
    return found
