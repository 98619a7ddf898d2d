"""From a log of reads and writes: each container that may be the table, and its recording."""

import ast
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from itertools import chain
from typing import Any

from perfect_play.recording import accesses
from perfect_play.recording.accesses import Access, Box, Cell, Log, entries, is_container, kept
from perfect_play.recording.writes import NoTableError, Recording, Write
from perfect_play.runtime.values import show


def candidates(log: Log, result: Any) -> list["Candidate"]:
    """Everything that was written to, with each row put in the container that holds it."""
    if is_container(result):
        log.box(result)
    for box in list(log.boxes.values()):
        for cell, inner in (box.first or {}).items():
            if id(inner) in log.boxes and not log.boxes[id(inner)].parent:
                log.box(inner, (box, cell))
    _join_layers(log)
    written = defaultdict(list)
    for access in (*log.reads, *log.writes):
        access.box, access.cell = access.box.place(access.cell)
    for write in log.writes:
        written[write.box].append(write)
    return [Candidate(log, root, writes) for root, writes in written.items()]


def likeliest(tables: list["Candidate"]) -> "Candidate":
    """The table is the one whose cells rest most on each other, unless it is running sums."""
    last_used: dict[Box, int] = defaultdict(int)
    for table in tables:
        if table.own_reads or table.subscripted:
            for read in (read for write in table.writes for read in write.reads):
                last_used[read.box] = max(last_used[read.box], read.time)
    return max(tables, key=lambda table: table.rank(last_used[table.root]))


class _Layers(list[Any]):
    """Lists that took turns in one role, as `previous` and `current` do."""


def _join_layers(log: Log) -> None:
    roles: dict[tuple[int, str], dict[Box, None]] = defaultdict(dict)
    for write in log.writes:
        if write.site and not write.box.parent:
            roles[write.site.owner, write.site.name][write.box] = None
    for role, boxes in roles.items():
        if len(boxes) < 2 or any(box.parent for box in boxes):
            continue
        writes = [w for w in log.writes if w.site and (w.site.owner, w.site.name) == role]
        reads = [(write, read) for write in writes for read in write.reads if read.site]
        older = {read.site for write, read in reads if write.box is not read.box in boxes}
        if older:
            first = [read.box for _, read in reads if read.site in older and not read.box.parent]
            layers = list(dict.fromkeys([*(box for box in first if box not in boxes), *boxes]))
            root = log.box(_Layers(box.thing for box in layers))
            for k, box in enumerate(layers):
                box.parent, root.recursive = (root, (k,)), root.recursive or box.recursive


class Candidate:
    """A container that was written to, and so may be the table."""

    def __init__(self, log: Log, root: Box, writes: list[Access]) -> None:
        self.log, self.root = log, root
        self.depth = max(len(write.cell) for write in writes)
        # Putting a whole row in place makes room for cells; it works none of them out.
        self.rows = [w for w in writes if len(w.cell) < self.depth and is_container(w.value)]
        self.writes = [w for w in writes if len(w.cell) == self.depth or not is_container(w.value)]
        self.reads = [self._reads(write) for write in self.writes]
        self.others = [
            len({cell for cell, _ in reads} - {write.cell})
            for write, reads in zip(self.writes, self.reads, strict=True)
        ]
        self.own_reads = sum(self.others)
        sites = [write.site for write in (*self.rows, *reversed(self.writes)) if write.site]
        names = [site.name for site in sites]  # These may be names for its rows.
        self.name = next((name for name in names if name in root.names), [*root.names, *names][0])
        self.subscripted = not all(isinstance(site.statement, ast.Expr) for site in sites)

    def _reads(self, write: Access) -> list[tuple[Cell, Access]]:
        reads = sorted({read for read in write.reads if read.box is self.root}, key=_time)
        cells = [r for r in reads if len(r.cell) >= self.depth or not is_container(r.value)]
        return [(read.cell[: self.depth], read) for read in cells]

    def rank(self, last_used: int) -> tuple[bool, int, int]:
        """Higher for a likelier table. `last_used` is when a cell of it last went into a table."""
        sums = max(self.others) <= 1 and len({w.cell for w in self.writes}) == len(self.writes)
        feeds = sums and last_used > self.writes[-1].time
        return not feeds, self.own_reads, len(self.writes)

    def _flat(self, thing: Any, first: bool, above: Cell = ()) -> Iterator[tuple[Cell, Any]]:
        """Every row and every cell, as it was at first or as it is now."""
        box = self.log.boxes.get(id(thing))
        held = box.first if first and box and box.first is not None else entries(thing)
        for key, value in held.items():
            yield above + key, value
            if len(above + key) < self.depth and is_container(value):
                yield from self._flat(value, first, above + key)

    def _cells(self, thing: Any, first: bool, above: Cell = ()) -> dict[Cell, Any]:
        cells = {}
        for cell, value in self._flat(thing, first, above):
            if len(cell) >= self.depth or not is_container(value):
                cells[cell] = kept(value)
            if len(cells) > accesses.MAX_CELLS:
                raise NoTableError(f"A recorded table has up to {accesses.MAX_CELLS:,} cells.")
        return cells

    def recording(self, result: Any, error: str, notes: list[str]) -> Recording:
        thing = self.root.thing
        final, start = self._cells(thing, False), self._cells(thing, True)
        rows = defaultdict(list)
        for cell, value in self._flat(thing, False):
            if len(cell) < self.depth and is_container(value):
                rows[id(value)].append((cell, value))
        for cell, value in (row for same in rows.values() for row in same):
            if any(row.cell == cell for row in self.rows):
                start |= self._cells(value, True, cell)
        for cell, read in (read for reads in self.reads for read in reads):
            if not read.absent and cell not in start and self._first.get(cell, 1e18) > read.time:
                start[cell] = read.value  # A defaultdict made it.
        aliased = tuple(tuple(cell for cell, _ in same) for same in rows.values() if len(same) > 1)
        layered = isinstance(thing, _Layers)
        one = thing[0] if layered else thing
        keyed = any(len(key) > 1 for key in entries(one)) or self._has_commas()
        blank = Recording(self.name, (), start, (), aliased, result, error, keyed, layered=layered)
        pairs = zip(self.writes, self.reads, strict=True)
        writes = tuple(self._write(blank, write, reads, final) for write, reads in pairs)
        recording = replace(blank, writes=writes, indices=self._indices(), masks=self._masks(start))
        replayed = recording.after(len(writes))
        if aliased:
            a, b = (blank.cell_name(row) for row in aliased[0][:2])
            notes.append(f"{a} and {b} are one and the same list, so a write to one changes both.")
        elif not error and (
            any(cell not in final or _differ(final[cell], v) for cell, v in replayed.items())
            or (not isinstance(one, dict) and len(final) != len(replayed))
        ):
            notes.append(f"{self.name} was also changed in some other way, which is not shown.")
        if layered:
            notes.append(f"Each row is one of the lists that took its turn as {self.name}.")
        return replace(recording, notes=tuple(notes))

    @cached_property
    def _first(self) -> dict[Cell, int]:
        return {write.cell: write.time for write in reversed(self.writes)}

    def _write(
        self, table: Recording, write: Access, reads: list[tuple[Cell, Access]], final: Any
    ) -> Write:
        reads = [(cell, read) for cell, read in reads if cell in final or not read.absent]
        groups: dict[int, dict[Cell, None]] = defaultdict(dict)
        for cell, read in reads:
            if cell != write.cell:
                groups[read.turn][cell] = None
        # A row that is swept again and again is meant to read what the last sweep left.
        judged = not (table.aliased or table.layered or (write.site and write.site.sweeps))
        early = [c for c, read in reads if c != write.cell and self._first.get(c, 0) > read.time]
        own = [write.line.helper, write.line] if write.line else []
        # A test is worth showing only if it is all that some other cell was read for.
        tests = [read.line for _, read in reads if read.line and read.line.is_test]
        shown = {write.cell, *(cell for cell, read in reads if read.line not in tests)}
        lines = [read.line for c, read in reads if read.line not in tests or c not in shown]
        lines = [*(line for line in lines if line not in own), *own]
        return Write(
            write.cell,
            write.value,
            tuple(dict.fromkeys(cell for cell, _ in reads)),
            tuple(dict.fromkeys(early)) if judged else (),
            tuple(dict.fromkeys(tuple(group) for group in groups.values())),
            {cell: read.value for cell, read in reads if cell == read.cell},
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
        if not self.log.shifts() or any(len(cell) != self.depth for cell in cells):
            return ()
        found = []
        for k in range(self.depth):
            pairs = zip(self.writes, self.reads, strict=True)
            steps = {(write.cell[k], cell[k]) for write, reads in pairs for cell, _ in reads}
            if all(type(i) is int and i >= 0 for i in chain((c[k] for c in cells), *steps)):
                top = max(cell[k] for cell in cells)
                nested = all(a & b in (a, b) for a, b in steps) and any(a != b for a, b in steps)
                found += [k] * (nested and top >= 3 and not top & (top + 1))
        return tuple(found)

    def _has_commas(self) -> bool:
        return any(isinstance(path[0], ast.Tuple) for path in self._subscripts())

    def _indices(self) -> tuple[str, ...]:
        flat = [[i for k in path for i in getattr(k, "elts", [k])] for path in self._subscripts()]
        layer = [ast.Name("")] * isinstance(self.root.thing, _Layers)
        full = [layer + indices for indices in flat if len(layer + indices) == self.depth]
        full = [each for each in full if all(isinstance(i, ast.Name) for i in each)] or full
        columns = (
            [i.id for i in column if isinstance(i, ast.Name)] for column in zip(*full, strict=True)
        )
        return tuple(max(names, key=names.count, default="") for names in columns)


def _time(access: Access) -> int:
    return access.time


def _differ(a: Any, b: Any) -> bool:
    return a is not b and show(a) != show(b)
