"""What rewritten code reports to. It adds each statement, read and write to the trace."""

import ast
import copy
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from itertools import product
from typing import Any

from perfect_play.recording.copies import SCALARS, alike, copied
from perfect_play.recording.sites import Site, Spot
from perfect_play.recording.stack import Stack
from perfect_play.recording.trace import (
    ABSENT,
    Access,
    Box,
    Cell,
    Turn,
    cell_of,
    is_array,
    is_container,
)
from perfect_play.recording.working import Line, Seen
from perfect_play.runtime.runner import Stop

MAX_CELLS = 100_000
_MOST_COPIED = 60  # Items of a value. There may be a copy for every part of every statement.

# For experiments. It is shown each access to a single cell, and gives what a read is to find.
Meddler = Callable[[Access], Any]


class Log:
    """Rewritten code calls `on`, `start`, `saw`, `item`, `whole`, `done` and `turn`."""

    def __init__(self, sites: dict[int, Site], stack: Stack, meddler: Meddler | None) -> None:
        self.meddler, self.accesses = meddler, stack.trace.accesses
        self._sites, self._stack, self._trace = sites, stack, stack.trace
        self._events = stack.trace.events
        self._seen: Seen = []
        self._turn = self._writes = 0

    def on(self, site: int, thing: Any) -> Any:
        if is_container(thing) or isinstance(thing, set):
            return _Watched(self, self._sites[site], self.box(thing))
        return thing

    def start(self) -> tuple[int, int]:
        return len(self._seen), len(self._events)

    def saw(self, where: Spot, value: Any) -> Any:
        self._seen.append((where, value if type(value) in SCALARS else copied(value, _MOST_COPIED)))
        return value

    def item(self, where: Spot, value: Any) -> Any:
        self.saw(where, value)
        self._turn += 1
        return value

    def whole(self, thing: Any) -> Any:
        """`min(row)` reads every cell."""
        if id(thing) in self._trace.boxes and not isinstance(thing, dict | set):
            for cell, value in _cells(thing, slice(None)):
                self.note("read", None, self.box(thing), cell, value)
        return thing

    def done(self, number: int, start: tuple[int, int], value: Any) -> Any:
        site, (first, began), events = self._sites[number], start, self._events
        kept = value if type(value) in SCALARS else copied(value, _MOST_COPIED)
        line = Line(site, self._seen[first:], kept, began, len(events))
        del self._seen[first:]
        if isinstance(site.shown, ast.Call) and len(line.seen) == 1 and len(events) > began:
            last = events[-1]
            if isinstance(last, Line) and last.returns and alike(last.value, kept):
                line.helper = last.helper or last
        events.append(line)
        self._trace.lines.append(line)
        return value

    def turn(self, number: int) -> None:
        self._turn += 1
        self._events.append(Turn(self._sites[number], len(self._events)))

    def box(self, thing: Any, parent: tuple[Box, Cell] | None = None) -> Box:
        """The record of a container. `parent` is where it has just been found."""
        box = self._trace.boxes.get(id(thing))
        if box is None:
            view = parent and is_array(parent[0].thing)
            first = None if view else shallow(thing)
            box = self._trace.boxes[id(thing)] = Box(thing, len(self._events), first)
        above = parent
        while above and above[0] is not box:  # A list may hold itself.
            above = above[0].parent
        if parent and not above:
            box.parent = parent
        return box

    def note(self, kind: Any, site: Site | None, box: Box, key: Cell, value: Any) -> Access:
        limits = self._stack.limits
        self._writes += kind == "write"
        if self._writes > limits.writes or len(self.accesses) - self._writes >= limits.reads:
            raise Stop(
                f"A recording holds up to {limits.writes:,} writes and {limits.reads:,} reads, and "
                "this run makes more. Try a smaller input, or look for a loop that never ends."
            )
        if type(value) not in SCALARS:
            if is_container(value) and (kind == "read" or not self.box(value).parent):
                self.box(value, (box, key))
            value = copied(value, _MOST_COPIED)
        time, call = len(self._events), self._stack.current
        access = Access(kind, box, key, *box.place(key), value, time, self._turn, site, call)
        self._events.append(access)
        self.accesses.append(access)
        return access


def shallow(thing: Any) -> Any:
    """A copy of a container that shares its rows; None if it is too large."""
    if getattr(thing, "size", len(thing)) > MAX_CELLS:
        return None
    return dict.copy(thing) if isinstance(thing, dict) else copy.copy(thing)


def _cells(thing: Any, key: Any) -> Iterator[tuple[Cell, Any]]:
    """The cells that a subscript of a list or an array names, from the front, and their values."""
    if type(key) is int:
        yield (key % len(thing),), thing[key]
        return
    keys = key if isinstance(key, tuple) else (key,)
    sizes = thing.shape if is_array(thing) else (len(thing),)
    # NumPy's other kinds of index are not followed.
    if all(isinstance(k, slice) or (hasattr(k, "__index__") and not is_array(k)) for k in keys):
        if any(isinstance(k, slice) for k in keys):
            keys += (slice(None),) * (len(sizes) - len(keys))
        chosen = [range(size)[k] for k, size in zip(keys, sizes, strict=False)]
        for cell in product(*(k if isinstance(k, range) else [k] for k in chosen)):
            yield cell, thing[cell if len(cell) > 1 else cell[0]]


class _Watched:
    """Stands in for a container for the length of one subscript, `in` or method call."""

    def __init__(self, log: Log, site: Site, box: Box) -> None:
        self._log, self._site, self._box, self._thing = log, site, box, box.thing
        self._reads: list[Access] = []  # `+=` reads the cell before its statement starts.
        box.names[site.name] = None

    def _look(self, kind: str, key: Any, default: Callable[[], Any]) -> Any:
        """What a dict or a set has under this key, or else the default."""
        thing, log = self._thing, self._log
        absent = key not in thing
        value = ABSENT if absent else thing[key] if kind == "read" else True
        access = log.note(kind, self._site, self._box, cell_of(key), value)
        access.absent, self._reads = absent, [access]
        if log.meddler and (found := log.meddler(access)) is not access.value:
            value = access.value = found
            access.absent = value is ABSENT
        if value is ABSENT:
            value = default()
            access.value = copied(value, _MOST_COPIED)
            if is_container(value):
                log.box(value, (self._box, access.key))
        return value

    def _wrote(self, cell: Cell, value: Any, old: Any = ABSENT) -> Access:
        access = self._log.note("write", self._site, self._box, cell, value)
        access.old, access.absent = copied(old, _MOST_COPIED), old is ABSENT
        if self._log.meddler:
            self._log.meddler(access)
        return access

    def _missing(self, key: Any) -> Any:
        """What the dict does about a key that it lacks, or that a meddler hides."""
        if key not in self._thing:
            return self._thing[key]
        if isinstance(self._thing, defaultdict) and self._thing.default_factory:
            return self._thing.default_factory()
        if isinstance(self._thing, Counter):
            return 0
        raise KeyError(key)

    def __contains__(self, key: Any) -> bool:
        if not isinstance(self._thing, dict | set):
            return key in self._thing
        return self._look("test", key, lambda: False) is not False

    def __getitem__(self, key: Any) -> Any:
        log, thing = self._log, self._thing
        if isinstance(thing, dict):
            return self._look("read", key, lambda: self._missing(key))
        value = thing[key]
        reads = [log.note("read", self._site, self._box, *pair) for pair in _cells(thing, key)]
        self._reads = reads
        if is_array(value) and len(reads) == 1 and value.ndim < getattr(thing, "ndim", 0):
            log.box(value, (self._box, reads[0].key))
        if type(key) is int:
            reads[0].from_end = min(key, 0)
            if log.meddler and (found := log.meddler(reads[0])) is not reads[0].value:
                value = reads[0].value = found
        return value

    def __setitem__(self, key: Any, value: Any) -> None:
        thing = self._thing
        if isinstance(thing, dict):
            old, thing[key] = dict.get(thing, key, ABSENT), value
            written = [(cell_of(key), value)]
        else:
            is_cell = type(key) is int and -len(thing) <= key < len(thing)
            old, thing[key] = thing[key] if is_cell else None, value
            if is_array(thing):  # A whole row of an array is written cell by cell.
                key = key if isinstance(key, tuple) else (key,)
                key += (slice(None),) * (thing.ndim - len(key))
            written = list(_cells(thing, key))
        writes = [self._wrote(cell, now, old) for cell, now in written]
        for write, read in zip(writes, self._reads, strict=False):
            write.own = read

    def __delitem__(self, key: Any) -> None:
        old = self._thing[key]
        del self._thing[key]
        if isinstance(self._thing, dict):
            self._wrote(cell_of(key), ABSENT, old)

    def append(self, value: Any) -> None:
        self._thing.append(value)
        self._wrote((len(self._thing) - 1,), value)

    def add(self, member: Any) -> None:
        self._thing.add(member)
        self._wrote(cell_of(member), True)

    def get(self, key: Any, *default: Any) -> Any:
        fallback = self._thing.get(ABSENT, *default)
        return self._look("read", key, lambda: fallback)

    def setdefault(self, key: Any, default: Any = None) -> Any:
        if key in self._thing:
            return self[key]
        self._thing.setdefault(key, default)
        self._wrote(cell_of(key), default)
        return default
