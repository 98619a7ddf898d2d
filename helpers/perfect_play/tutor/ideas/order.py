"""`fill-order`: a cell is read before it is filled."""

import ast
from typing import Any

from perfect_play.recording.candidates import likeliest
from perfect_play.recording.copies import alike, frozen, original
from perfect_play.recording.trace import ABSENT, Access, Box, Call, Cell, Trace, Turn, is_container
from perfect_play.tutor.ideas.lab import Lab, code
from perfect_play.tutor.result import Failure, Finding
from perfect_play.tutor.watching import callers, cell_words, line_words, place_at

MOST_ROUNDS = 8


class _Table:
    """The reads and writes of the table of this name, in one run."""

    def __init__(self, trace: Trace, name: str) -> None:
        self.trace, self.name = trace, name
        own = [a for a in trace.accesses if self.holds(a) and not is_container(a.value)]
        self._runs: dict[Call | None, dict[Box, int]] = {}
        for access in own:
            self.where(access)
        self.writes = [a for a in own if a.kind == "write"]
        self.last = {self.where(write): write for write in self.writes}
        self._targets = {a.site.cell for a in own if a.kind == "write" and a.site}
        self._reads = [a for a in own if self.is_source(a)]

    def holds(self, access: Access) -> bool:
        return self.name in access.box.names

    def where(self, access: Access) -> Cell:
        """Its cell, in the how-manieth container that has had the name in that access's run."""
        run = self._runs.setdefault(_root(access.call), {})
        return run.setdefault(access.box, len(run)), *access.cell

    def is_source(self, access: Access) -> bool:
        """In `t[new] = min(t[new], t[old] + 1)`, only `t[old]` is meant to be filled already."""
        is_target = not access.site or access.site.cell in self._targets
        return access.kind != "write" and self.holds(access) and not is_target

    def is_spliced(self) -> bool:
        """A write to a slice can move the other items, so that a cell is no longer the same one."""
        written = (w.site.statement for w in self.writes if w.site)
        targets = (target for node in written for target in getattr(node, "targets", ()))
        return any(isinstance(getattr(target, "slice", None), ast.Slice) for target in targets)

    def stale(self) -> list[tuple[Access, Access]]:
        """Each read that did not find the cell's final value, with the write of that value."""
        pairs = (
            (read, self.last.get(self.where(read))) for read in self._reads if not read.from_end
        )
        return [
            (read, write)
            for read, write in pairs
            if write and write.time > read.time
            if (read.absent if read.kind == "test" else frozen(read.value) != frozen(write.value))
        ]

    def foresight(self, access: Access) -> Any:
        """A meddler, which lets each read find what the cell held at the end of this run."""
        is_cell = self.holds(access) and not is_container(access.value)
        write = self.last.get(self.where(access)) if is_cell else None
        if write is None or not self.is_source(access) or access.from_end:
            return access.value
        return True if access.kind == "test" else original(write.value)

    def zeros(self, access: Access) -> Any:
        """A meddler, which gets a run past the blank cells that it would crash on."""
        is_blank = access.value is None or access.value is ABSENT
        return 0 if is_blank and access.kind == "read" and self.is_source(access) else access.value

    def values(self) -> dict[Cell, Any]:
        return {cell: frozen(write.value) for cell, write in self.last.items()}


def _root(call: Call | None) -> Call | None:
    while call and call.parent:
        call = call.parent
    return call


def _fatal_read(trace: Trace) -> Access | None:
    """The read of a blank cell that a bottom-up function has crashed on."""
    last = reversed(trace.accesses[-6:]) if trace.outcome.error else ()
    blanks = (a for a in last if a.kind == "read" and (a.absent or a.value is None))
    return next((a for a in blanks if a.call and not callers(a.call)), None)


def fill_order(lab: Lab) -> Finding | None:
    """Let early reads find the final values, again and again, and see if that mends the answer.

    With a second fault it does not. Then it must change the table, in a loop that counts its
    way through the cells.
    """
    mended: list[Finding] = []
    for args in lab.examples(6):
        real = lab.trace(args)
        tables = [table for table in lab.tables(args) if table.subscripted]
        if (fatal := _fatal_read(real)) and fatal.site:
            name = fatal.site.name
            table = first = _Table(lab.experiment(args, _Table(real, name).zeros), name)
            later = first.last.get(first.where(fatal))
            stale = [(fatal, later)] if later else []
        elif tables:
            name = likeliest(tables).name
            table = first = _Table(real, name)
            stale = first.stale()
        else:
            continue
        if (
            not stale
            or first.is_spliced()
            or any(t.name == name and t.has_shared_rows() for t in tables)
        ):
            continue
        for _ in range(MOST_ROUNDS):
            table, before = _Table(lab.experiment(args, table.foresight), name), table
            if table.values() == before.values() or lab.is_right(args, table.trace):
                break
        early = [read.access for t in tables if t.name == name for _, read, _ in t.early()]
        read, write = min(stale, key=lambda pair: pair[0] not in early)
        finding = _finding(lab.on(args), first, read, write)
        changed = table.values() != first.values()
        if (fatal and write.time > read.time) or (
            read in early and (changed or not lab.may_experiment)
        ):
            return finding
        # A queue's order is no fill order, and its flags are read before they are set.
        loops = (e.site.statement for e in real.events if isinstance(e, Turn))
        takes_a_queue = any(isinstance(loop, ast.While) for loop in loops)
        if lab.is_right(args, table.trace) and not takes_a_queue:
            mended.append(finding)
        if len(mended) == min(2, len(lab.failing)):
            return mended[0]
    return None


def _finding(failure: Failure, table: _Table, read: Access, write: Access) -> Finding:
    write = next(
        (
            w
            for w in table.writes
            if w.box is write.box
            and w.cell == read.cell
            and w.time > read.time
            and not alike(w.value, read.value)
        ),
        write,
    )
    assert read.site and write.site
    cell = cell_words(table.name, read.cell, keyed=len(read.key) > 1)
    is_empty = read.absent or read.value is None
    held = "has no value yet" if is_empty else f"still holds {code(read.value)}"
    words = (
        f"`{cell}` {held} when it is read by {line_words(place_at(read.site))}. Only later does "
        f"{place_at(write.site).name} give it its value."
    )
    between = table.trace.events[read.time : write.time]
    loops = [event.site for event in between if isinstance(event, Turn)]
    place = None
    if loops and read.site.loop == write.site.loop:
        place = place_at(min(loops, key=lambda site: site.statement.lineno))
        words += f" That order comes from {line_words(place)}."
    words += " In which order is every cell ready before it is needed?"
    facts = {"container": table.name, "cell": read.cell, "found": read.value}
    headline = "Your code reads a cell before it is filled."
    return Finding(failure, headline, words, place, facts=facts)
