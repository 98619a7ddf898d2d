"""What one run of a learner's code did, as plain data. Everything else here is a query on it."""

from array import array
from collections import Counter
from dataclasses import dataclass, field
from types import CodeType, FunctionType
from typing import Any, Literal

from perfect_play.recording.copies import frozen
from perfect_play.recording.sites import Site
from perfect_play.recording.working import Line
from perfect_play.runtime.runner import Outcome
from perfect_play.runtime.source import Place, is_program
from perfect_play.runtime.values import plain

Cell = tuple[Any, ...]  # `table[i][j]` and `table[i, j]` are both the cell (i, j).

ABSENT: Any = object()  # In place of an entry that a dict or a set does not have.


@dataclass(frozen=True)
class Limits:
    """Where a recording stops."""

    calls: int = 2_000  # of any one function that recurses
    lines: int = 300_000  # so that a loop without calls ends too
    writes: int = 100_000
    reads: int = 200_000


@dataclass(eq=False)
class Call:
    """One call. Its values are copies, made as it began."""

    code: CodeType
    parent: "Call | None" = None
    arguments: dict[str, Any] = field(default_factory=dict)
    shared: dict[str, Any] = field(default_factory=dict)  # outer variables that it mentions
    ids: dict[str, int] = field(default_factory=dict)  # of the originals of both
    nearby: dict[str, int] = field(default_factory=dict)  # the caller's whole numbers
    holds: dict[CodeType, FunctionType] = field(default_factory=dict)  # outer functions
    time: int = 0
    leaves: dict[str, Any] = field(default_factory=dict)  # `shared`, as it ended
    finished: bool = False
    result: Any = None
    last_line: int = 0
    cached: Any = None  # Tells its entry in a `functools` cache from every other.
    ran: bool = True  # If not, that cache answered for it.
    # The variables that a recording was asked to follow: the caller's as it began, its own at last.
    followed_above: dict[str, Any] = field(default_factory=dict)
    followed: dict[str, Any] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return "program" if is_program(self.code) else self.code.co_name


@dataclass(eq=False)
class Box:
    """A container that the code has touched."""

    thing: Any
    time: int
    first: Any  # A shallow copy, made then; None if it was too large.
    last: Any = None  # The same, made as the run ended.
    parent: "tuple[Box, Cell] | None" = None  # Where it was last found.
    names: dict[str, None] = field(default_factory=dict)  # What the code has called it.

    def place(self, cell: Cell) -> "tuple[Box, Cell]":
        """The outermost container, and one of this one's cells as a cell of that."""
        box = self
        while box.parent:
            box, above = box.parent
            cell = above + cell
        return box, cell

    def has_shared_rows(self) -> bool:
        """Is it a list, some of whose rows are one and the same?"""
        held = self.last if isinstance(self.last, list) else ()
        rows = [id(row) for row in held if is_container(row)]
        return len(set(rows)) < len(rows)


@dataclass(eq=False, slots=True)
class Access:
    """A read or a write of one cell, or a test of whether it is there."""

    kind: Literal["read", "write", "test"]
    holder: Box  # The innermost container,
    key: Cell  # and the cell in that.
    box: Box  # The outermost,
    cell: Cell  # and the cell in that.
    value: Any
    time: int
    turn: int  # Reads in one turn of a loop or a comprehension have the same.
    site: Site | None
    call: Call | None
    absent: bool = False  # Whether there was no such entry beforehand.
    from_end: int = 0  # The index, if it was negative.
    old: Any = ABSENT  # What a write replaced.
    own: "Access | None" = None  # For the write of a `+=`, its read.


@dataclass(frozen=True)
class Turn:
    """A loop begins its body again."""

    site: Site
    time: int


@dataclass(frozen=True)
class Step:
    """A line is about to run, or a call begins, raises or returns."""

    event: str
    place: Place
    call: Call
    variables: dict[str, Any]  # Copies of the function's own.
    outer: dict[str, Any]  # The other variables that it mentions.
    value: Any  # What it returns, or the class of what it raises.


@dataclass
class Trace:
    """The time of an event is its place in `events`."""

    events: list[Call | Access | Line | Turn] = field(default_factory=list)
    calls: list[Call] = field(default_factory=list)
    accesses: list[Access] = field(default_factory=list)
    lines: list[Line] = field(default_factory=list)
    steps: list[Step] = field(default_factory=list)  # These are kept only on request.
    boxes: dict[int, Box] = field(default_factory=dict)  # By the `id` of their containers.
    held: set[int] = field(default_factory=set)  # The `id`s of the sought objects that were met.
    tally: Counter[tuple[CodeType, int]] = field(default_factory=Counter)  # Lines run, on request.
    outcome: Outcome = Outcome()
    answer: Any = None  # A copy of the outcome's value.
    work: int = 0  # The lines that ran and the events, as a measure of what recording it cost.
    unseen: list[str] = field(default_factory=list)  # Functions whose source is not at hand.
    small_caches: set[int] = field(default_factory=set)  # The sizes of those that overflowed.


def is_array(thing: Any) -> bool:
    """Is this one of NumPy's arrays?"""
    return type(thing).__name__ == "ndarray" and thing.ndim > 0


def is_container(thing: Any) -> bool:
    """Could this be a table, or a row of one?"""
    return isinstance(thing, list | dict | bytearray | array) or is_array(thing)


def cell_of(key: Any) -> Cell:
    """A key of a dict or a member of a set, as a cell."""
    parts = key if isinstance(key, tuple) else (key,)
    return tuple([part if type(part) is int else frozen(plain(part)) for part in parts])


def entries(thing: Any) -> dict[Cell, Any]:
    """What a container holds, one level down."""
    if isinstance(thing, dict):
        return {cell_of(key): value for key, value in thing.items()}
    if isinstance(thing, set):
        return dict.fromkeys(map(cell_of, thing), True)
    return {(k,): value for k, value in enumerate(plain(thing))}
