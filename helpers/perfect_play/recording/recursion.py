"""From all the calls of a run: which are the recursion, which were hits, and which are repeats."""

import ast
import inspect
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from types import CodeType
from typing import Any

import networkx as nx

from perfect_play.engine.arguments import signature_of
from perfect_play.recording.copies import alike, frozen
from perfect_play.recording.notation import Notation, State, as_set
from perfect_play.recording.sites import COMPREHENSIONS
from perfect_play.recording.stack import arguments_of
from perfect_play.recording.trace import ABSENT, Access, Box, Call, Trace, is_container
from perfect_play.runtime.source import names_in, nested

Callers = dict[CodeType, set[CodeType | None]]  # What calls each function; None is the outside.


@dataclass(eq=False)
class Visit(Call):
    """A call, with its part in the recursion."""

    parent: "Visit | None" = None
    touches: list[Access] = field(default_factory=list)  # Its own reads and writes of entries.
    hit: bool = False
    stored: bool = False
    key: Any = None
    entry: Any = None  # tells one entry of one memo from every other
    writer: "Visit | None" = None  # of the entry that it hit


def _visits(trace: Trace) -> dict[Call | None, Visit]:
    visits: dict[Call | None, Visit] = {}
    writers: dict[Any, Visit] = {}
    for call in trace.calls:
        visit = visits[call] = Visit(**vars(call))
        visit.parent = visits.get(call.parent)
        if call.cached and call.ran:
            writers[call.cached] = visit
            visit.stored, visit.entry = True, call.cached
        elif call.cached:
            visit.hit, visit.writer = True, writers.get(call.cached)
    for access in trace.accesses:
        is_entry = not access.absent if access.kind == "read" else access.kind == "write"
        if is_entry and access.call and access.site and is_container(access.box.thing):
            if access.kind == "read" or not access.site.appends:
                visits[access.call].touches.append(access)
    return visits


def _above(call: Visit, among: Collection[Visit]) -> Visit | None:
    """The nearest enclosing call that is one of these."""
    parent = call.parent
    while parent is not None and parent not in among:
        parent = parent.parent
    return parent


def _mentions(code: CodeType, other: CodeType) -> bool:
    return other.co_name in code.co_freevars or other.co_name in names_in(code)


def _passed(call: Visit, code: CodeType) -> State | None:
    """The arguments that another function would have, if this call passed its own on."""
    own = inspect.getargs(call.code)
    given = dict(call.arguments)
    values = [given.pop(name) for name in own.args if name in given]
    values += given.pop(own.varargs or "", ())
    if code.co_varnames[:1] == ("self",) and code in call.holds and "self" in own.args:
        values = [None, *values]  # The wrapper's own was left out.
    if code not in call.holds:
        names = (name for name in inspect.getargs(code).args if name not in ("self", "cls"))
        return dict(zip(names, values, strict=False)) | given
    try:
        bound = signature_of(call.holds[code], follow_wrapped=False).bind(*values, **given)
    except TypeError:
        return None
    bound.apply_defaults()
    return arguments_of(code, bound.arguments)


def _passes_on(outer: Visit, inner: Visit, callers: Callers) -> bool:
    """Does one call hand the other its own arguments, and take its result?"""
    if _mentions(outer.code, inner.code):
        wraps = inner.code in callers[outer.code]
    else:
        wraps = inner.code in outer.holds
    return (
        wraps
        and frozen(_passed(outer, inner.code)) == frozen(inner.arguments)
        and (alike(outer.result, inner.result) or not outer.finished)
    )


def _wrapped(calls: list[Visit], callers: Callers) -> dict[CodeType, Visit]:
    """The functions that are only ever passed a call by one other, with the first call of each."""
    wrapped = {}
    for code, (outer, *others) in callers.items():
        if not others and outer is not None and outer is not code:
            pairs = [(call.parent, call) for call in calls if call.code is code and call.parent]
            once_each = len({parent for parent, _ in pairs}) == len(pairs)
            if once_each and all(_passes_on(*pair, callers) for pair in pairs):
                wrapped[code] = pairs[0][1]
    # Of several decorators, or of two functions that pass a call to and fro, merge no chain.
    return {c: first for c, first in wrapped.items() if all(callers[o] != {c} for o in wrapped)}


def _merge_wrappers(calls: list[Visit]) -> list[Visit]:
    """A call that only passes itself on, as a home-made decorator does, is one with the next."""
    callers: Callers = defaultdict(set)
    for call in calls:
        callers[call.code].add(call.parent.code if call.parent else None)
    wrapped = _wrapped(calls, callers)
    inner = {call.parent: call for call in calls if call.code in wrapped}
    gone = set(inner.values())
    for call in calls:
        if call.parent and call.parent in gone:
            call.parent = call.parent.parent
        if own := inner.get(call):
            call.touches, call.ids = call.touches + own.touches, own.ids
            call.shared, call.leaves = own.shared, own.leaves
        # A wrapper that answered from its memo made no call, and still stands for the function.
        held = (wrapped[c] for c in call.holds if c in wrapped and callers[c] == {call.code})
        if (model := own or next(held, None)) and not _mentions(call.code, model.code):
            call.code, call.arguments = model.code, _passed(call, model.code) or {}
    return [call for call in calls if call not in gone]


def _subject(calls: list[Visit]) -> set[CodeType]:
    """The busiest outermost recursion, with all its functions; or else the one that was called."""
    graph = nx.DiGraph([(call.parent.code, call.code) for call in calls if call.parent])
    parts: Iterator[set[CodeType]] = nx.strongly_connected_components(graph)
    cycles = [part for part in parts if graph.subgraph(part).size()]
    codes = dict.fromkeys(call.code for call in calls)
    cycles = cycles or [{code} for code in codes if _mentions(code, code)]
    number = {code: k for k, cycle in enumerate(cycles) for code in cycle}
    inside = {call for call in calls if call.code in number}
    outermost = {number[call.code] for call in inside if _above(call, inside) is None}
    counts = Counter(number[c.code] for c in calls if number.get(c.code) in outermost)
    if not counts:
        return {calls[0].code}
    cycle = cycles[counts.most_common(1)[0][0]]
    # A lambda or a helper inside one of them is part of its work.
    return cycle - {inner for code in cycle for inner in list(nested(code))[1:]}


def _is_kept(touch: Access) -> bool:
    """Does the text use this as a memo? Being returned tells a list of answers from flags."""
    site = touch.site
    if site is None or not site.stored_here:
        return False
    returned = isinstance(site.statement, ast.Return) and not any(
        isinstance(node, COMPREHENSIONS) for node in ast.walk(site.shown)
    )
    return returned or isinstance(touch.holder.thing, dict)


def _is_memo(by_call: Collection[list[Access]]) -> bool:
    """Each call writes one entry at most, and none puts back what it found, as with flags."""
    writes = [[touch for touch in touches if touch.kind == "write"] for touches in by_call]
    if not any(writes):
        return any(_is_kept(touch) for touches in by_call for touch in touches)
    one_each = all(len({touch.cell for touch in some}) <= 1 for some in writes)
    return one_each and not any(len(w) > 1 and alike(w[0].old, w[-1].value) for w in writes)


def _is_lent(parent: Visit, call: Visit, name: str) -> bool:
    """Did the parent change this variable only for the length of the call? Flags always count."""
    was, value = frozen(parent.shared[name]), call.shared[name]
    back = name in parent.leaves and frozen(parent.leaves[name]) == was
    flags = isinstance(value, list) and as_set(value) is not None
    return frozen(value) != was and (back or flags)


def _varying(states: Collection[State], left_out: set[str]) -> set[str]:
    """The names whose values differ between these states; all of them, if none does."""
    names = {name for state in states for name in state} - left_out
    return {n for n in names if len({frozen(s.get(n, ABSENT)) for s in states}) > 1} or names


class Recursion:
    """The first `most` calls that are shown, with the position of each and its first call."""

    def __init__(self, trace: Trace, most: int) -> None:
        self.codes = {call.code for call in trace.calls}
        self._trace = trace
        self._visits = _visits(trace)
        self._all = _merge_wrappers(list(self._visits.values()))
        subject = _subject(self._all)
        self.calls = [call for call in self._all if call.code in subject]
        self.name = " and ".join(dict.fromkeys(call.name for call in self.calls))
        shown = set(self.calls)
        self.parents = {call: _above(call, shown) for call in self.calls}
        self.cut = len(self.calls) > most
        waiting = self.parents[self.calls[most]] if self.cut else None
        while waiting:
            waiting.finished, waiting.result, waiting = False, None, self.parents[waiting]
        del self.calls[most:]
        self._busy = set(self.parents.values())
        self.memos: list[Box] = []
        memos = self._find_memos(set(self.calls))
        self.states = self._states(memos)
        self.parameters = list(dict.fromkeys(n for state in self.states.values() for n in state))
        self._add_wrapper(self._all[0], memos)
        firsts: dict[Any, Visit] = {}
        self.first = {c: firsts.setdefault((c.code, frozen(self.states[c])), c) for c in self.calls}

    @property
    def warm(self) -> list[Box]:
        """The dicts that held answers before the first call looked."""
        dicts = (box for box in self.memos if isinstance(box.first, dict) and box.first)
        return [box for box in dicts if not any(map(is_container, box.first.values()))]

    @cached_property
    def notation(self) -> Notation:
        states = self.states
        moves = [(states[p], states[c], c.nearby) for c in self.calls if (p := self.parents[c])]
        return Notation(list(states.values()), moves, self.codes)

    def owner(self, call: Call | None) -> Visit | None:
        """The call that is shown for one of the trace's: itself, or the nearest around it."""
        visit = self._visits.get(call)
        return visit if visit is None or visit in self.states else _above(visit, self.states)

    def notes(self) -> Iterator[str]:
        """What a reader should know before trusting the picture."""
        if self.warm:
            held = sum(len(box.first) for box in self.warm)
            yield f"The memo was not empty at the start: it held {held:,}."
        for size in sorted(self._trace.small_caches):
            yield f"The cache keeps only {size} entries, and drops others."
        for name in (next(iter(box.names)) for box in self.memos if box.has_shared_rows()):
            yield f"Rows of {name} are one and the same list, so a write to one changes all."
        names = Counter(code.co_qualname for code in self.codes if code.co_name != "<lambda>")
        if names[self.calls[-1].code.co_qualname] > 1:
            yield f"Two versions of {self.calls[-1].name} ran, an old one and a new one."
        quick = (c for c in self.calls if c.finished and not c.hit and c not in self._busy)
        if any(self.first[call] in self._busy and not call.stored for call in quick):
            yield "Some repeats return at once: a cache whose hits cannot be seen?"

    def _add_wrapper(self, wrapper: Visit, memos: set[int]) -> None:
        """It is the root if it starts the recursion several times, or has a result of its own."""
        tops = [call for call in self.calls if self.parents[call] is None]
        own = wrapper.finished and not alike(wrapper.result, tops[0].result)
        if wrapper is not tops[0] and own or len(tops) > 1:
            if wrapper is tops[0]:  # What called them is not the learner's.
                wrapper = Visit(wrapper.code.replace(co_name="start"))
            self.calls.insert(0, wrapper)
            self.parents |= dict.fromkeys(tops, wrapper) | {wrapper: None}
            given = wrapper.arguments.items()
            self.states[wrapper] = {n: v for n, v in given if wrapper.ids.get(n) not in memos}

    def _find_memos(self, shown: set[Visit]) -> set[int]:
        """Mark the calls that stored in a memo or were answered by one, and give the memos' ids."""
        own: dict[Box, dict[Visit, list[Access]]] = defaultdict(lambda: defaultdict(list))
        for call in self._all:  # What a helper reads and writes counts for its caller.
            owner = call if call in shown or not call.touches else _above(call, shown)
            for touch in call.touches if owner else ():
                own[touch.box][owner].append(touch)  # type: ignore[index]
        for box, touched in own.items():
            depth = max(len(touch.cell) for touches in touched.values() for touch in touches)
            # To fetch a whole row or put one in place, as for `j in memo[i]`, touches no entry.
            touched = {c: [t for t in touched[c] if len(t.cell) == depth] for c in touched}
            if _is_memo(touched.values()):
                self.memos.append(box)
                self._mark(touched)
        return {id(box.thing) for box in self.memos}

    def _mark(self, touched: dict[Visit, list[Access]]) -> None:
        """Go through one memo's reads and writes in time, to tell each call's part in it."""
        writers: dict[Any, Visit] = {}
        events = [(touch, call) for call, touches in touched.items() for touch in touches]
        for touch, call in sorted(events, key=lambda event: event[0].time):
            entry = touch.holder, touch.key
            if touch.kind == "write":
                writers[entry], call.stored = call, True
            elif self._is_hit(call, touch, touched[call], writers.get(entry)):
                call.hit, call.writer = True, writers.get(entry)
            else:
                continue
            call.key, call.entry = touch.cell[0] if len(touch.cell) == 1 else touch.cell, entry

    def _is_hit(self, call: Visit, read: Access, own: list[Access], writer: Visit | None) -> bool:
        """A hit makes no call, reads one entry, and returns what that entry stands for."""
        if call in self._busy or not call.finished or call.hit:
            return False
        if any(touch.cell != read.cell or touch.kind != "read" for touch in own):
            return False
        if writer:
            return frozen(call.result) in (frozen(read.value), frozen(writer.result))
        return frozen(call.result) == frozen(read.value) and any(map(_is_kept, own))

    def _undone(self, memos: set[int]) -> set[str]:
        """The outer variables that a call changes for the next, and then puts back."""
        undone: set[str] = set()
        for call in self._all:
            if parent := self.parents.get(call) or call.parent:
                names = (call.shared.keys() & parent.shared.keys()) - undone
                undone |= {
                    n for n in names if call.ids.get(n) not in memos and _is_lent(parent, call, n)
                }
        return undone

    def _states(self, memos: set[int]) -> dict[Visit, State]:
        """What tells the calls apart: arguments that vary, and outer state that is put back."""
        undone = self._undone(memos)
        states = {
            call: call.arguments | {n: v for n, v in call.shared.items() if n in undone}
            for call in self.calls
        }
        # A memo that is passed down may be None in the first call, so its name is left out.
        kept = {name for call in self.calls for name, at in call.ids.items() if at in memos}
        names = _varying(states.values(), kept)
        return {call: {n: v for n, v in s.items() if n in names} for call, s in states.items()}
