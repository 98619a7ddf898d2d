"""From a trace: each container that may be the table, and its recording."""

import ast
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from types import CodeType
from typing import Any

from perfect_play.recording.causes import Causes, Use
from perfect_play.recording.copies import copied, frozen, original
from perfect_play.recording.log import MAX_CELLS
from perfect_play.recording.trace import Box, Cell, Trace, entries, is_container
from perfect_play.recording.writes import NoTableError, Recording, Write

Reads = list[tuple[Cell, Use]]


def candidates(trace: Trace) -> list["Candidate"]:
    """Everything that was written to."""
    causes, recursive = Causes(trace), _recursive(trace)
    _join_layers(causes)
    written = defaultdict(list)
    for write in causes.writes:
        written[write.box].append(write)
    return [Candidate(trace, root, writes, recursive) for root, writes in written.items()]


def likeliest(tables: list["Candidate"]) -> "Candidate":
    """The table is the one whose cells rest most on each other, unless it is running sums."""
    last_used: dict[Box, int] = defaultdict(int)
    for table in tables:
        if table.own_reads or table.subscripted:
            for read in (read for write in table.writes for read in write.reads):
                last_used[read.box] = max(last_used[read.box], read.access.time)
    return max(tables, key=lambda table: table.rank(last_used[table.root]))


def _recursive(trace: Trace) -> set[CodeType]:
    """The functions that call themselves, by name or by way of a few others."""
    codes = {call.code for call in trace.calls}
    found = {c for c in codes if c.co_name in c.co_freevars or c.co_name in c.co_names}
    for call in trace.calls:
        above = call.parent
        for _ in range(6):
            if above and above.code is call.code:
                found.add(call.code)
            above = above and above.parent
    return found


class _Layers(list[Any]):
    """Lists that took turns in one role, as `previous` and `current` do."""


def _join_layers(causes: Causes) -> None:
    roles: dict[tuple[int, str], list[Use]] = defaultdict(list)
    for write in causes.writes:
        if site := write.access.site:
            roles[site.owner, site.name].append(write)
    for writes in roles.values():
        boxes = dict.fromkeys(write.box for write in writes)
        reads = [(write, read) for write in writes for read in write.reads if read.access.site]
        older = {read.access.site for write, read in reads if write.box is not read.box in boxes}
        if older:
            first = [read.box for _, read in reads if read.access.site in older]
            layers = dict.fromkeys([*(box for box in first if box not in boxes), *boxes])
            root = Box(_Layers(box.thing for box in layers), 0, None)
            numbers = {box: k for k, box in enumerate(layers)}
            for use in (use for use in (*causes.reads, *causes.writes) if use.box in layers):
                use.box, use.cell = root, (numbers[use.box], *use.cell)


class Candidate:
    """A container that was written to, and so may be the table."""

    def __init__(self, trace: Trace, root: Box, writes: list[Use], recursive: set[CodeType]):
        self.trace, self.root = trace, root
        self.depth = max(len(write.cell) for write in writes)
        self.recursive = any(w.access.call and w.access.call.code in recursive for w in writes)
        # Putting a whole row in place makes room for cells; it works none of them out.
        self.rows = [write for write in writes if self._is_row(write.cell, write.access.value)]
        self.writes = [w for w in writes if not self._is_row(w.cell, w.access.value)]
        self.reads = [self._reads(write) for write in self.writes]
        self.others = [
            len({cell for cell, _ in reads} - {write.cell})
            for write, reads in zip(self.writes, self.reads, strict=True)
        ]
        self.own_reads = sum(self.others)
        sites = [w.access.site for w in (*self.rows, *reversed(self.writes)) if w.access.site]
        names = [site.name for site in sites]  # These may be names for its rows.
        self.name = next((name for name in names if name in root.names), [*root.names, *names][0])
        self.subscripted = not all(isinstance(site.statement, ast.Expr) for site in sites)

    def _is_row(self, cell: Cell, value: Any) -> bool:
        return len(cell) < self.depth and is_container(value)

    def _reads(self, write: Use) -> Reads:
        reads = {read.access.time: read for read in write.reads if read.box is self.root}
        cells = [r for _, r in sorted(reads.items()) if not self._is_row(r.cell, r.access.value)]
        return [(read.cell[: self.depth], read) for read in cells]

    def rank(self, last_used: int) -> tuple[bool, bool, int, int]:
        """Higher for a likelier table. `last_used` is when a cell of it last went into a table."""
        sums = max(self.others) <= 1 and len({w.cell for w in self.writes}) == len(self.writes)
        feeds = sums and last_used > self.writes[-1].access.time
        return self._gives_the_answer(), not feeds, self.own_reads, len(self.writes)

    def _gives_the_answer(self) -> bool:
        """Is it more than a list of results, and does the last statement of the run name it?"""
        last = self.trace.lines[-1] if self.trace.lines else None
        is_table = self.own_reads or self.subscripted
        nodes = ast.walk(last.site.shown) if last and last.returns and is_table else ()
        return any(isinstance(node, ast.Name) and node.id == self.name for node in nodes)

    def _flat(self, thing: Any, first: bool, above: Cell = ()) -> Iterator[tuple[Cell, Any]]:
        """Every row and every cell, as it was at first or in the end."""
        box = self.trace.boxes.get(id(thing))
        held = (box.first if first else box.last) if box else None
        if getattr(thing, "size", len(thing)) > MAX_CELLS:
            raise NoTableError(f"A recorded table has up to {MAX_CELLS:,} cells.")
        for key, value in entries(thing if held is None else held).items():
            yield above + key, value
            if self._is_row(above + key, value):
                yield from self._flat(value, first, above + key)

    def _cells(self, thing: Any, first: bool, above: Cell = ()) -> dict[Cell, Any]:
        cells = {}
        for cell, value in self._flat(thing, first, above):
            if not self._is_row(cell, value):
                cells[cell] = original(copied(value, 60))
            if len(cells) > MAX_CELLS:
                raise NoTableError(f"A recorded table has up to {MAX_CELLS:,} cells.")
        return cells

    def recording(self, result: Any = None, error: str = "") -> Recording:
        thing, notes = self.root.thing, []
        final, start = self._cells(thing, False), self._cells(thing, True)
        rows = defaultdict(list)
        for cell, value in self._flat(thing, False):
            if self._is_row(cell, value):
                rows[id(value)].append((cell, value))
        placed = {row.cell for row in self.rows}
        for cell, value in (row for same in rows.values() for row in same if row[0] in placed):
            start |= self._cells(value, True, cell)
        for cell, read in (read for reads in self.reads for read in reads):
            if read.access.absent and isinstance(read.access.holder.thing, defaultdict):
                start |= {cell: read.access.value} if cell in final else {}
        aliased = tuple(tuple(cell for cell, _ in same) for same in rows.values() if len(same) > 1)
        layered = isinstance(thing, _Layers)
        one = thing[0] if layered else thing
        keyed = any(len(write.access.key) > 1 for write in self.writes) and isinstance(one, dict)
        keyed = keyed or self._has_commas()
        blank = Recording(self.name, (), start, (), aliased, result, error, keyed, layered=layered)
        early = set() if aliased or layered else {read for _, read, _ in self.early()}
        pairs = zip(self.writes, self.reads, strict=True)
        writes = tuple(self._write(blank, write, reads, final, early) for write, reads in pairs)
        recording = replace(blank, writes=writes, indices=self._indices(), masks=self._masks(start))
        replayed = recording.after(len(writes))
        if aliased:
            a, b = (blank.cell_name(row) for row in aliased[0][:2])
            notes.append(f"{a} and {b} are one and the same list, so a write to one changes both.")
        elif not error and (
            any(c not in final or frozen(final[c]) != frozen(v) for c, v in replayed.items())
            or (not isinstance(one, dict) and len(final) != len(replayed))
        ):
            notes.append(f"{self.name} was also changed in some other way, which is not shown.")
        if layered:
            notes.append(f"Each row is one of the lists that took its turn as {self.name}.")
        return replace(recording, notes=tuple(notes))

    def has_shared_rows(self) -> bool:
        """Are some of its rows one and the same list?"""
        held = self.root.last if isinstance(self.root.last, list) and self.depth > 1 else ()
        return len(set(map(id, held))) < len(held)

    def early(self) -> list[tuple[Use, Use, Use]]:
        """Each write that read a cell which its loop fills only later: the write, read and filling.

        There are none if every such read found the value that the cell was going to get.
        """
        firsts = {write.cell: write for write in reversed(self.writes)}
        found = []
        for write, reads in zip(self.writes, self.reads, strict=True):
            site = write.access.site
            for cell, read in reads if site and site.in_order else ():
                later = firsts.get(cell)
                if later and cell != write.cell and later.access.time > read.access.time:
                    same_loop = site and later.access.site and later.access.site.loop == site.loop
                    if same_loop and not read.access.from_end:
                        found.append((write, read, later))
        matters = any(frozen(r.access.value) != frozen(w.access.value) for _, r, w in found)
        return found if matters else []

    def _write(
        self, table: Recording, write: Use, reads: Reads, final: dict[Cell, Any], early: set[Use]
    ) -> Write:
        reads = [(cell, read) for cell, read in reads if cell in final or not read.access.absent]
        groups: dict[int, dict[Cell, None]] = defaultdict(dict)
        for cell, read in reads:
            if cell != write.cell:
                groups[read.access.turn][cell] = None
        own = [write.line.helper, write.line] if write.line else []
        # A test is worth showing only if it is all that some other cell was read for.
        tests = [read.line for _, read in reads if read.line and read.line.is_test]
        shown = {write.cell, *(cell for cell, read in reads if read.line not in tests)}
        lines = [read.line for c, read in reads if read.line not in tests or c not in shown]
        lines = [*(line for line in lines if line not in own), *own]
        return Write(
            write.cell,
            original(write.access.value),
            tuple(dict.fromkeys(cell for cell, _ in reads)),
            tuple(dict.fromkeys(c for c, read in reads if read in early and c != write.cell)),
            tuple(dict.fromkeys(tuple(group) for group in groups.values())),
            {cell: original(read.access.value) for cell, read in reads if cell == read.cell},
            table.cell_name(write.cell),
            tuple(dict.fromkeys(line for line in lines if line)) if own else (),
        )

    def _subscripts(self) -> list[list[ast.expr]]:
        """The indices wherever the lines that wrote the table mention a cell of it."""
        found = []
        lines = (a.line for w in reversed(self.writes) for a in (w, *w.reads) if a.line)
        for statement in dict.fromkeys(line.site.statement for line in lines):
            for node in ast.walk(statement):
                path: list[ast.expr] = []
                while isinstance(node, ast.Subscript):
                    path, node = [node.slice, *path], node.value
                if path and ast.unparse(node) == self.name:
                    found.append(path)
        return found

    def _masks(self, start: dict[Cell, Any]) -> tuple[int, ...]:
        """An index is a mask if the code shifts bits, and reads only subsets or supersets by it."""
        cells = [*start, *(write.cell for write in self.writes)]
        statements = {line.site.statement for line in self.trace.lines}
        nodes = (node for statement in statements for node in ast.walk(statement))
        shifts = any(isinstance(node, ast.LShift | ast.RShift | ast.BitXor) for node in nodes)
        if not shifts or any(len(cell) != self.depth for cell in cells):
            return ()
        found = []
        for k in range(self.depth):
            pairs = zip(self.writes, self.reads, strict=True)
            steps = {(write.cell[k], cell[k]) for write, reads in pairs for cell, _ in reads}
            if all(type(i) is int and i >= 0 for i in chain((c[k] for c in cells), *steps)):
                top = max(cell[k] for cell in cells)
                nested = all(a & b in (a, b) for a, b in steps) and any(a != b for a, b in steps)
                is_full_mask = not top & (top + 1)
                if nested and top >= 3 and is_full_mask:
                    found.append(k)
        return tuple(found)

    def _has_commas(self) -> bool:
        return any(isinstance(path[0], ast.Tuple) for path in self._subscripts())

    def _indices(self) -> tuple[str, ...]:
        flat = [[i for k in path for i in getattr(k, "elts", [k])] for path in self._subscripts()]
        layer: list[ast.expr] = [ast.Name("")] if isinstance(self.root.thing, _Layers) else []
        full = [layer + indices for indices in flat if len(layer + indices) == self.depth]
        full = [each for each in full if all(isinstance(i, ast.Name) for i in each)] or full
        columns = (
            [i.id for i in column if isinstance(i, ast.Name)] for column in zip(*full, strict=True)
        )
        names = [max(names, key=names.count, default="") for names in columns]
        if self.depth > 2:  # These share an axis, where a number with no name would be a puzzle.
            names = [name or f"index {k}" for k, name in enumerate(names or [""] * self.depth, 1)]
        return tuple(names)
