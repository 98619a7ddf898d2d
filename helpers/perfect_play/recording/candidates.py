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
from perfect_play.recording.working import Line
from perfect_play.recording.writes import NoTableError, Recording, Write

Reads = list[tuple[Cell, Use]]
Rows = list[tuple[Cell, Any]]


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


def _lines_behind(write: Use, reads: Reads) -> tuple[Line, ...]:
    """The lines that read for a write, and last of all its own."""
    if not write.line:
        return ()
    own = [write.line.helper, write.line]
    # A test is worth showing only if it is all that some other cell was read for.
    tests = [read.line for _, read in reads if read.line and read.line.is_test]
    shown = {write.cell, *(cell for cell, read in reads if read.line not in tests)}
    lines = [read.line for cell, read in reads if read.line not in tests or cell not in shown]
    return tuple(dict.fromkeys(filter(None, [*(n for n in lines if n not in own), *own])))


def _is_mask(indices: list[Any], steps: set[tuple[Any, Any]]) -> bool:
    """Do the indices go up to a full mask, and is each step one to a subset or a superset?"""
    if not all(type(i) is int and i >= 0 for i in chain(indices, *steps)):
        return False
    nested = all(a & b in (a, b) for a, b in steps) and any(a != b for a, b in steps)
    top = max(indices)
    return nested and top >= 3 and not top & (top + 1)


class Candidate:
    """A container that was written to, and so may be the table."""

    def __init__(self, trace: Trace, root: Box, writes: list[Use], recursive: set[CodeType]):
        self.trace, self.root = trace, root
        self._layered = isinstance(root.thing, _Layers)
        self._is_dict = isinstance(root.thing[0] if self._layered else root.thing, dict)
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
        nodes = ast.walk(last.site.shown) if last and last.answers and is_table else ()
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
        final, rows = self._cells(self.root.thing, False), self._rows()
        start = self._start(final, rows)
        aliased = tuple(tuple(cell for cell, _ in same) for same in rows if len(same) > 1)
        keyed, layered = self._is_keyed(), self._layered
        blank = Recording(self.name, (), start, (), aliased, result, error, keyed, layered=layered)
        early = set() if aliased or layered else {read for _, read, _ in self.early()}
        pairs = zip(self.writes, self.reads, strict=True)
        writes = tuple(self._write(blank, write, reads, final, early) for write, reads in pairs)
        recording = replace(blank, writes=writes, indices=self._indices(), masks=self._masks(start))
        return replace(recording, notes=tuple(self._notes(recording, final)))

    def _rows(self) -> list[Rows]:
        """Each list that is a row in the end, at every place where it stands."""
        rows = defaultdict(list)
        for cell, value in self._flat(self.root.thing, False):
            if self._is_row(cell, value):
                rows[id(value)].append((cell, value))
        return list(rows.values())

    def _start(self, final: dict[Cell, Any], rows: list[Rows]) -> dict[Cell, Any]:
        """What each cell first held: in the table, in a row that came later, or by default."""
        start, placed = self._cells(self.root.thing, True), {row.cell for row in self.rows}
        for cell, row in chain(*rows):
            if cell in placed:
                start |= self._cells(row, True, cell)
        for cell, read in chain(*self.reads):
            by_default = read.access.absent and isinstance(read.access.holder.thing, defaultdict)
            if by_default and cell in final:
                start[cell] = read.access.value
        return start

    def _is_keyed(self) -> bool:
        """Does the code write a cell as `[i, j]`?"""
        if self._is_dict and any(len(write.access.key) > 1 for write in self.writes):
            return True
        return any(isinstance(path[0], ast.Tuple) for path in self._subscripts())

    def _notes(self, table: Recording, final: dict[Cell, Any]) -> Iterator[str]:
        if table.aliased:
            a, b = map(table.cell_name, table.aliased[0][:2])
            yield f"{a} and {b} are one and the same list, so a write to one changes both."
        elif not table.error and not self._accounts_for(table.after(len(table)), final):
            yield f"{self.name} was also changed in some other way, which is not shown."
        if self._layered:
            yield f"Each row is one of the lists that took its turn as {self.name}."

    def _accounts_for(self, replayed: dict[Cell, Any], final: dict[Cell, Any]) -> bool:
        """Do the recorded writes give the table as it really ended?"""
        agree = all(c in final and frozen(final[c]) == frozen(v) for c, v in replayed.items())
        return agree and (self._is_dict or len(final) == len(replayed))

    def has_shared_rows(self) -> bool:
        """Are some of its rows one and the same list?"""
        return self.depth > 1 and self.root.has_shared_rows()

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
        return Write(
            write.cell,
            original(write.access.value),
            tuple(dict.fromkeys(cell for cell, _ in reads)),
            tuple(dict.fromkeys(c for c, read in reads if read in early and c != write.cell)),
            tuple(dict.fromkeys(tuple(group) for group in groups.values())),
            {cell: original(read.access.value) for cell, read in reads if cell == read.cell},
            table.cell_name(write.cell),
            _lines_behind(write, reads),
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
        steps = [
            (w.cell, c) for w, reads in zip(self.writes, self.reads, strict=True) for c, _ in reads
        ]
        return tuple(
            k
            for k in range(self.depth)
            if _is_mask([cell[k] for cell in cells], {(a[k], b[k]) for a, b in steps})
        )

    def _indices(self) -> tuple[str, ...]:
        flat = [[i for k in path for i in getattr(k, "elts", [k])] for path in self._subscripts()]
        layer: list[ast.expr] = [ast.Name("")] if self._layered else []
        full = [layer + indices for indices in flat if len(layer + indices) == self.depth]
        full = [each for each in full if all(isinstance(i, ast.Name) for i in each)] or full
        columns = (
            [i.id for i in column if isinstance(i, ast.Name)] for column in zip(*full, strict=True)
        )
        names = [max(names, key=names.count, default="") for names in columns]
        if self.depth > 2:  # These share an axis, where a number with no name would be a puzzle.
            names = [name or f"index {k}" for k, name in enumerate(names or [""] * self.depth, 1)]
        return tuple(names)
