"""The log that rewritten code reports to: each read and write of a cell, and what led to what.

A read counts for a write if it was made in the writing statement, or reached it through variables,
or decided that it would run, or was tested since the variables that name the cell were last set.
"""

import ast
import sys
from array import array
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import product
from typing import Any

from perfect_play.recording.statements import Site, Spot
from perfect_play.recording.working import Line, Seen
from perfect_play.runtime.runner import Stop
from perfect_play.runtime.values import plain, show

MAX_WRITES = 10_000
MAX_READS = 100_000
MAX_CELLS = 100_000
TOO_MUCH = (
    f"A recording holds up to {MAX_WRITES:,} writes and {MAX_READS:,} reads, and this run makes "
    "more. Try a smaller input, or look for a loop that never ends."
)

Cell = tuple[Any, ...]
_CONTAINERS = (list, dict, bytearray, array)
_SCALARS = (int, bool, float, str, type(None))


def is_array(thing: Any) -> bool:
    """Is this one of NumPy's arrays?"""
    return type(thing).__name__ == "ndarray" and thing.ndim > 0


def is_container(thing: Any) -> bool:
    """Could this be a table, or a row of one?"""
    return isinstance(thing, _CONTAINERS) or is_array(thing)


def kept(value: Any) -> Any:
    """A value as it is now, in Python's own types. Something large is not copied."""
    if type(value) in _SCALARS or (is_container(value) and len(value) > 40):
        return value
    value = plain(value, depth=2)
    return value.copy() if type(value) in (dict, set) else value


def entries(thing: Any) -> dict[Cell, Any]:
    """What a container holds, one level down."""
    if isinstance(thing, dict):
        return {_key(key): value for key, value in thing.items()}
    return {(k,): value for k, value in enumerate(plain(thing))}


def _key(key: Any) -> Cell:
    return tuple(map(plain, key)) if isinstance(key, tuple) else (plain(key),)


@dataclass(eq=False)
class Box:
    """A container that the code has touched."""

    thing: Any
    seen: int
    first: dict[Cell, Any] | None  # What it held then.
    parent: "tuple[Box, Cell] | None" = None
    written: int = 0
    recursive: bool = False
    names: dict[str, None] = field(default_factory=dict)  # What the code has called it.

    def place(self, cell: Cell) -> "tuple[Box, Cell]":
        """The outermost container, and one of this one's cells as a cell of that."""
        box = self
        while box.parent:
            box, above = box.parent
            cell = above + cell
        return box, cell


@dataclass(eq=False)
class Access:
    """One read or write."""

    box: Box
    cell: Cell
    value: Any
    time: int
    turn: int  # Reads in one turn of a loop belong together.
    site: Site | None
    line: Line | None = None
    absent: bool = False
    reads: "list[Access]" = field(default_factory=list)


class Log:
    """Rewritten code calls `on`, `start`, `saw`, `item`, `whole`, `done` and `turn`."""

    def __init__(self) -> None:
        self.sites: dict[int, Site] = {}
        self.boxes: dict[int, Box] = {}
        self.reads: list[Access] = []
        self.writes: list[Access] = []
        self.full = False
        self._time = self._turn = self._carried = 0
        self._seen: Seen = []
        self._variables: dict[str, tuple[int, list[Access]]] = {}  # when set, and from which reads
        self._latest: dict[int, tuple[Line, list[Access]]] = {}
        self._tested: list[tuple[int, list[Access]]] = []
        self._returned: tuple[int, Line] | None = None

    def on(self, site: int, thing: Any) -> Any:
        return _Watched(self, self.sites[site], self.box(thing)) if is_container(thing) else thing

    def start(self) -> tuple[int, int, int]:
        return len(self._seen), len(self.reads), self._time

    def saw(self, where: Spot, value: Any) -> Any:
        self._seen.append((where, value if type(value) in _SCALARS else kept(value)))
        return value

    def item(self, where: Spot, value: Any) -> Any:
        self._seen.append((where, None))
        self._turn += 1
        return value

    def whole(self, thing: Any) -> Any:
        """`min(row)` reads every cell."""
        if id(thing) in self.boxes and not isinstance(thing, dict):
            self.read(None, self.boxes[id(thing)], slice(None))
        return thing

    def done(self, number: int, start: tuple[int, int, int], value: Any) -> Any:
        site, (seen, first, began) = self.sites[number], start
        self._time += 1
        helper = None
        if self._returned and self._returned[0] == self._time - 1 > began:
            last = self._returned[1]
            called = isinstance(site.shown, ast.Call) and len(self._seen) == seen + 1
            helper = (last.helper or last) if called and show(last.value) == show(value) else None
        line = Line(site, self._seen[seen:], kept(value), helper)
        del self._seen[seen:]
        # A helper that filled a table has used up the reads that it made for that.
        reads = [read for read in self.reads[first:] if read.time > read.box.written]
        for read in reads:
            read.line = read.line or line
        carried = [self._variables[name][1] for name in site.uses if name in self._variables]
        if any(carried):
            reads = list(dict.fromkeys(read for some in (*carried, reads) for read in some))
            self._carried += len(reads)
            self._check()
        self._latest[number] = line, reads
        for name in site.binds:
            self._variables[name] = self._time, reads
        if isinstance(site.statement, ast.Return) and type(line.value) in (*_SCALARS, tuple):
            self._returned = self._time, line
        elif reads and (not site.binds or line.is_test):
            self._tested.append((self._time, reads))
        return value

    def turn(self, number: int) -> None:
        self._time += 1
        self._turn += 1
        for name in self.sites[number].binds:
            self._variables[name] = self._time, self._latest[number][1]

    def shifts(self) -> bool:
        """Did any statement that ran work with bits?"""
        nodes = (node for number in self._latest for node in ast.walk(self.sites[number].statement))
        return any(isinstance(node, ast.LShift | ast.RShift | ast.BitXor) for node in nodes)

    def take_return(self, value: Any) -> Line | None:
        """The `return` that has just given this value. Everything before it is forgotten."""
        last, self._returned = self._returned, None
        del self.reads[:], self.writes[:], self._tested[:]
        self._carried = 0
        return (
            last[1]
            if last and last[0] == self._time and show(last[1].value) == show(value)
            else None
        )

    def box(self, thing: Any, parent: tuple[Box, Cell] | None = None) -> Box:
        """The record of a container. `parent` is where it has just been found."""
        if id(thing) not in self.boxes:
            view = parent and is_array(parent[0].thing)
            small = getattr(thing, "size", len(thing)) <= MAX_CELLS and not view
            self.boxes[id(thing)] = Box(thing, self._time, entries(thing) if small else None)
        box = self.boxes[id(thing)]
        above = parent
        while above and above[0] is not box:  # A list may hold itself.
            above = above[0].parent
        if parent and not above:
            box.parent = parent
        return box

    def read(self, site: Site | None, box: Box, key: Any, absent: bool = False) -> None:
        for cell, value in [(_key(key), None)] if absent else _cells(box.thing, key):
            if is_container(value):
                self.box(value, (box, cell))
            self.reads.append(self._access(site, box, cell, value))
            self.reads[-1].absent = absent

    def write(self, site: Site, box: Box, key: Any) -> None:
        line, reads = self._latest.get(site.owner, (None, []))
        root = box.place(())[0]
        named = (self._variables[name][0] for name in site.index if name in self._variables)
        since = max(root.seen, root.written, *named)
        reads = list(reads)
        for time, tested in reversed(self._tested):
            if time <= since:
                break
            reads += tested
        for cell, value in _cells(box.thing, key):
            if is_container(value) and not self.box(value).parent:
                self.box(value, (box, cell))
            write = self._access(site, box, cell, value)
            write.line, write.reads = line, reads
            self.writes.append(write)
        self._carried += len(reads)
        root.written = self._time
        root.recursive = root.recursive or _in_recursion()

    def _access(self, site: Site | None, box: Box, cell: Cell, value: Any) -> Access:
        self._time += 1
        self._check()
        return Access(*box.place(cell), kept(value), self._time, self._turn, site)

    def _check(self) -> None:
        reads = max(len(self.reads), self._carried // 20)
        if self.full or len(self.writes) >= MAX_WRITES or reads >= MAX_READS:
            self.full = True
            raise Stop(TOO_MUCH)


def _in_recursion() -> bool:
    """Does the function that is writing call itself, by name or by way of others?"""
    frame = writer = sys._getframe(3)
    code, name = writer.f_code, writer.f_code.co_name
    if name in code.co_freevars or (name in code.co_names and name in writer.f_globals):
        return True
    for _ in range(6):
        if frame.f_back is None:
            break
        frame = frame.f_back
        if frame.f_code is code:
            return True
    return False


def _cells(thing: Any, key: Any) -> Iterator[tuple[Cell, Any]]:
    """The cells that a subscript names, counted from the front, and what they hold."""
    if isinstance(thing, dict):
        yield _key(key), dict.get(thing, key, 0)  # A Counter gives 0 for what it lacks.
        return
    keys = key if isinstance(key, tuple) else (key,)
    sizes = thing.shape if is_array(thing) else (len(thing),)
    if all(
        isinstance(k, slice) or (hasattr(k, "__index__") and not is_array(k)) for k in keys
    ):  # NumPy's other kinds of index are not followed.
        if any(isinstance(k, slice) for k in keys):
            keys += (slice(None),) * (len(sizes) - len(keys))
        chosen = [range(size)[k] for k, size in zip(keys, sizes, strict=False)]
        for cell in product(*(k if isinstance(k, range) else [k] for k in chosen)):
            yield cell, thing[cell if len(cell) > 1 else cell[0]]


class _Watched:
    """Stands in for a container for the length of one subscript or method call."""

    def __init__(self, log: Log, site: Site, box: Box) -> None:
        self._log, self._site, self._box = log, site, box
        box.names[site.name] = None
        self._own: list[Access] = []  # `+=` reads the cell before its statement starts.

    def __getitem__(self, key: Any) -> Any:
        log, thing = self._log, self._box.thing
        value, before = thing[key], len(log.reads)
        log.read(self._site, self._box, key)
        self._own = log.reads[before:]
        if is_array(value) and len(self._own) == 1 and value.ndim < getattr(thing, "ndim", 0):
            log.box(value, (self._box, self._own[0].cell[value.ndim - thing.ndim :]))
        return value

    def __setitem__(self, key: Any, value: Any) -> None:
        log, thing = self._log, self._box.thing
        thing[key], before = value, len(log.writes)
        if is_array(thing):  # A whole row of an array is written cell by cell.
            key = key if isinstance(key, tuple) else (key,)
            key += (slice(None),) * (thing.ndim - len(key))
        log.write(self._site, self._box, key)
        for write, own in zip(log.writes[before:], self._own, strict=False):
            own.line, write.reads = write.line, [own, *write.reads]

    def __delitem__(self, key: Any) -> None:
        del self._box.thing[key]

    def append(self, value: Any) -> None:
        self._box.thing.append(value)
        self._log.write(self._site, self._box, -1)

    def get(self, key: Any, *default: Any) -> Any:
        value = self._box.thing.get(key, *default)
        self._log.read(self._site, self._box, key, absent=key not in self._box.thing)
        self._log.reads[-1].value = kept(value)
        return value

    def setdefault(self, key: Any, default: Any = None) -> Any:
        new = key not in self._box.thing
        value = self._box.thing.setdefault(key, default)
        (self._log.write if new else self._log.read)(self._site, self._box, key)
        if is_container(value):
            self._log.box(value, (self._box, _key(key)))
        return value
