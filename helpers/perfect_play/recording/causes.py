"""From a trace: which reads led to each write.

A read counts for a write if it was made in the writing statement, or reached it through variables,
or decided that it would run, or was tested since the variables that name the cell were last set.
"""

from bisect import bisect_left
from collections import defaultdict
from dataclasses import dataclass, field

from perfect_play.recording.trace import ABSENT, Access, Box, Cell, Trace, Turn, is_container
from perfect_play.recording.working import Line
from perfect_play.recording.writes import NoTableError

MOST_LINKS = 2_000_000


@dataclass(eq=False)
class Use:
    """A read or a write, as a cell of the outermost container."""

    access: Access
    box: Box
    cell: Cell
    line: Line | None = None
    reads: "list[Use]" = field(default_factory=list)  # For a write: what led to it.


class Causes:
    """Goes through the events in order, and follows each read from variable to variable."""

    def __init__(self, trace: Trace) -> None:
        self.reads: list[Use] = []
        self.writes: list[Use] = []
        self._uses: dict[Access, Use] = {}
        self._written: dict[Box, int] = defaultdict(int)  # When each was last written to.
        self._set: dict[str, int] = {}  # When each variable was last set,
        self._sources: dict[str, list[Use]] = {}  # and from which reads.
        self._latest: dict[int, tuple[Line, list[Use]]] = {}  # Each statement's last run.
        self._tested: list[tuple[int, list[Use]]] = []
        self._links = 0
        for event in trace.events:
            if isinstance(event, Line):
                self._line(event)
            elif isinstance(event, Turn):
                self._bind(event, self._latest[event.site.owner][1])
            elif isinstance(event, Access) and is_container(event.holder.thing):
                self._access(event)
            if self._links > MOST_LINKS:
                raise NoTableError("Each cell rests on too many others. Try a smaller input.")

    def _bind(self, event: Line | Turn, reads: list[Use]) -> None:
        for name in event.site.binds:
            self._set[name], self._sources[name] = event.time, reads

    def _line(self, line: Line) -> None:
        site, first = line.site, bisect_left(self.reads, line.began, key=lambda r: r.access.time)
        # A helper that filled a table has used up the reads that it made for that.
        reads = [r for r in self.reads[first:] if r.access.time > self._written[r.access.box]]
        for read in reads:
            read.line = read.line or line
        carried = [self._sources[name] for name in site.uses if name in self._sources]
        if any(carried):
            reads = list(dict.fromkeys(read for some in (*carried, reads) for read in some))
        self._links += len(reads)
        self._latest[site.owner] = line, reads
        self._bind(line, reads)
        if reads and not line.returns and (not site.binds or line.is_test):
            self._tested.append((line.time, reads))

    def _access(self, access: Access) -> None:
        use = self._uses[access] = Use(access, *access.box.place(access.cell))
        if access.kind == "read":
            self.reads.append(use)
        elif access.kind == "write" and access.site and access.value is not ABSENT:
            use.line, reads = self._latest.get(access.site.owner, (None, []))
            use.reads = list(reads)
            named = (self._set[name] for name in access.site.index if name in self._set)
            since = max(access.box.time - 1, self._written[access.box], *named)
            for time, tested in reversed(self._tested):
                if time <= since:
                    break
                use.reads += tested
            if access.own:
                use.reads.insert(0, self._uses[access.own])
                use.reads[0].line = use.line
            self._links += len(use.reads)
            self._written[access.box] = access.time
            self.writes.append(use)
