"""`key-collision`: two positions with different values share a key, a seen-entry or a cell."""

import ast
import sys
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterator
from itertools import combinations, product
from typing import Any

from perfect_play.engine.words import joined
from perfect_play.recording.candidates import Candidate
from perfect_play.recording.causes import Use
from perfect_play.recording.copies import alike, frozen, original
from perfect_play.recording.recursion import Recursion, Visit
from perfect_play.recording.trace import ABSENT, Access, Trace, is_container
from perfect_play.runtime.source import Place, is_learners, tree_of
from perfect_play.tutor.ideas.lab import Lab, code
from perfect_play.tutor.ideas.positions import MOST_CALLS, call_words, positions_of
from perfect_play.tutor.inputs import Args
from perfect_play.tutor.result import Failure, Finding
from perfect_play.tutor.watching import (
    callers,
    cell_words,
    line_words,
    place_at,
    place_of,
)


class _Apart:
    """A meddler. In the named containers, a read finds only what was stored on its own side."""

    def __init__(self, names: Collection[str], side: Callable[[Access], Hashable]) -> None:
        self._names, self._side = names, side
        self._blank: dict[Hashable, Any] = {}
        self._stored: dict[Hashable, dict[Hashable, Any]] = defaultdict(dict)
        self.hidden: list[tuple[Access, Hashable, Hashable]] = []  # With the two sides.
        self.most = sys.maxsize  # Of entries to hide.
        self.only_in_tests = False  # A queue reads an entry back under other names.

    def __call__(self, access: Access) -> Any:
        entry, is_row = (access.holder, access.key), is_container(access.value)
        if is_row or access.box.names.keys().isdisjoint(self._names):
            return access.value
        side, stored = self._side(access), self._stored[entry]
        if access.kind == "write":
            self._blank.setdefault(entry, access.old)
            stored[side] = access.value
        if access.kind == "write" or not stored:
            return access.value
        is_test = access.site and isinstance(access.site.statement, ast.If)
        if self.only_in_tests and not is_test and not (access.call and callers(access.call)):
            return access.value
        if side in stored:
            return access.value if access.kind == "test" else original(stored[side])
        if len(self.hidden) == self.most:
            return access.value
        self.hidden.append((access, next(iter(stored)), side))
        blank = self._blank[entry]
        return access.value if access.kind == "test" and blank is not ABSENT else blank


def _key_words(cell: tuple[Any, ...]) -> str:
    return code(cell[0] if len(cell) == 1 else cell)


def _memo_names(trace: Trace, search: Recursion) -> set[str]:
    """The names of what is stored to and then found, but for sets that are taken from again."""
    stored, found = defaultdict(set), set(search.memos)
    for access in trace.accesses:
        if access.kind == "write" and not access.own:  # `left[i] -= 1` stores no answer.
            stored[access.box].add(access.cell)
        elif access.kind == "test" and not access.absent:
            found.add(access.box)
    memos = (box for box in found if box in stored and box.last is not None)
    grown = (b for b in memos if not isinstance(b.last, set) or len(b.last) >= len(stored[b]))
    return {name for box in grown for name in box.names}


def in_a_memo(lab: Lab) -> Finding | None:
    """Make every look-up miss, and find one key that then stands for two different answers."""
    for args in lab.examples(12):
        real = lab.trace(args)
        if len(real.calls) < 3:
            if len(real.lines) > 50:
                return None  # It has had room to recurse.
            continue
        search = Recursion(real, MOST_CALLS)
        names, hits = _memo_names(real, search), [call for call in search.calls if call.hit]
        own = (c.writer and search.first.get(c.writer) is search.first[c] for c in hits)
        if all(own) if hits else not names:
            continue
        missed = lab.experiment(args, _Apart(names, lambda access: access.call), caching=False)
        if not missed.calls:
            continue
        truth = Recursion(missed, MOST_CALLS)
        mends = missed.outcome.returned and not alike(missed.answer, real.answer)
        # What the real run took from the memo, where that was not the position's own answer.
        taken = {(frozen(search.states[c]), frozen(c.result)) for c in search.calls if c.hit}
        pairs = [
            (stored, a, b, (frozen(truth.states[b]), frozen(a.result)) in taken)
            for stored, a, b in _clashes(missed, truth, names)
        ]
        for stored, a, b, was_taken in sorted(pairs, key=lambda pair: not pair[3]):
            if was_taken or mends:
                return _mixed_up(lab.on(args), truth, stored, a, b)
    return None


def _clashes(
    trace: Trace, truth: Recursion, names: set[str]
) -> Iterator[tuple[Access | None, Visit, Visit]]:
    """Two calls with one key and different results, and the write that stores the key."""
    touched: dict[Visit, list[Access]] = defaultdict(list)
    for access in trace.accesses:
        owner = truth.owner(access.call)
        if owner and not is_container(access.value) and access.box.names.keys() & names:
            touched[owner].append(access)
    keyed: dict[Hashable, list[Visit]] = defaultdict(list)
    writes: dict[Hashable, Access] = {}
    for call in truth.calls:
        if call.cached:
            keyed[call.cached].append(call)
    looks_ahead = any(
        len({(a.box, a.cell) for a in own if a.box is own[0].box}) > 1 for own in touched.values()
    )
    for call, own in touched.items():
        for access in own:
            entry: Hashable = access.holder, access.key
            if access.kind == "write":
                writes[entry] = access
            if not looks_ahead:
                keyed[entry].append(call)
            elif access.kind == "write":  # As in `memo[key] = wins(child)`.
                keyed[entry] += _giver(truth, call, access)
    for entry, calls in keyed.items():
        firsts = {frozen(c.result): c for c in reversed(calls) if c.finished}
        for a, b in combinations(sorted(firsts.values(), key=lambda call: call.time)[:4], 2):
            if truth.first[a] is not truth.first[b] and (a.cached or entry in writes):
                yield writes.get(entry), a, b


def _giver(truth: Recursion, call: Visit, write: Access) -> list[Visit]:
    before = truth.calls[: bisect_left(truth.calls, write.time, key=lambda c: c.time)]
    child = next((other for other in reversed(before) if truth.parents[other] is call), None)
    return [child] if child and alike(child.result, write.value) else []


def _mixed_up(
    failure: Failure, truth: Recursion, stored: Access | None, a: Visit, b: Visit
) -> Finding:
    first, second = truth.states[a], truth.states[b]
    differ = [f"`{n}`" for n in first if frozen(first[n]) != frozen(second.get(n))]
    if stored and stored.site:
        place = _key_line(stored)
        shares = f"{place_at(stored.site).name} stores both under the key {_key_words(stored.cell)}"
    else:
        tree = tree_of(a.code)
        place = place_of(a.code, tree.lineno if tree else a.code.co_firstlineno)
        shares = "the cache sees only the arguments, so it has one entry for both"
    words = (
        f"Worked out afresh, {call_words(a, first)} is {code(a.result)} and "
        f"{call_words(b, second)} is {code(b.result)}, but {shares}. Whichever comes second gets "
        f"the other's answer. They differ in {joined(differ, 4)}. What must the key hold?"
    )
    start = next(truth.states[call] for call in truth.calls if call.code is a.code)
    facts = {
        "positions": [(c.name, original(c.arguments), original(c.result)) for c in (a, b)],
        # What each argument in which they agree was in the first call.
        "began": [original(start.get(n)) for n in first if f"`{n}`" not in differ],
    }
    return Finding(failure, "Your memo mixes up two positions.", words, place, facts=facts)


def _key_line(stored: Access) -> Place:
    """Where the key is made: in a line such as `key = …`, or else in the write itself."""
    assert stored.site and stored.call
    index = {name.partition(":")[2] for name in stored.site.index} - {stored.site.name}
    for node in ast.walk(tree_of(stored.call.code) or ast.Pass()):
        if isinstance(node, ast.Assign) and {ast.unparse(node.targets[0])} == index:
            return place_of(stored.call.code, node.lineno)
    return place_at(stored.site)


def _variable(name: str) -> Callable[[Access], Hashable]:
    def value(access: Access) -> Hashable:
        frame: Any = sys._getframe(1)
        while not is_learners(frame.f_code.co_filename):
            frame = frame.f_back
        return frozen(frame.f_locals.get(name))

    return value


def _suspects(trace: Trace) -> Iterator[tuple[str, str]]:
    """Each container that turns a queue's states away, with each variable of those states."""
    written: set[Hashable] = set()
    tried: set[str] = set()
    for access in trace.accesses:
        entry, site = (access.holder, access.key), access.site
        if access.kind == "write":
            written.add(entry)
        elif entry in written and site and access.call and isinstance(site.statement, ast.If):
            nodes = list(ast.walk(tree_of(access.call.code) or ast.Pass()))
            # A recursion that marks what is still open cannot do without its memo.
            marks = access.call.result is None or isinstance(access.box.thing, dict)
            is_walk = marks and bool(callers(access.call))
            if site.name in tried or not (is_walk or any(isinstance(n, ast.While) for n in nodes)):
                continue
            tried.add(site.name)
            parts = (part for node in nodes if isinstance(node, ast.Tuple) for part in node.elts)
            names = [part.id for part in parts if isinstance(part, ast.Name)]
            # The answer so far tells any two states apart, and is no part of a position.
            ends = (ast.walk(node) for node in nodes if isinstance(node, ast.Return))
            answer = {n.id for end in ends for n in end if isinstance(n, ast.Name)}
            for name in dict.fromkeys(
                [*reversed(names), *(access.call.arguments if is_walk else ())]
            ):
                if name not in answer:
                    yield site.name, name


def in_a_seen_set(lab: Lab) -> Finding | None:
    """Find a variable that makes the answers right, once entries are kept apart by it."""
    examples = lab.failing[:4]
    for seen, name in _suspects(lab.trace(examples[0])) if examples else ():

        def apart(args: Args, most: int, seen: str = seen, name: str = name) -> _Apart | None:
            meddler = _Apart([seen], _variable(name))
            meddler.most, meddler.only_in_tests = most, True
            return meddler if lab.is_right(args, lab.experiment(args, meddler)) else None

        mended = [(args, run) for args in examples if (run := apart(args, sys.maxsize))]
        if len(mended) < min(2, len(examples)):
            continue
        args, run = mended[0]
        # With one look-up fewer it is still wrong, so this one matters.
        most = bisect_left(range(len(run.hidden)), True, key=lambda k: bool(apart(args, k)))
        if not most or not (site := (access := run.hidden[most - 1][0]).site):
            continue
        _, first, second = run.hidden[most - 1]
        words = (
            f"The search comes to the key {_key_words(access.cell)} with `{name}` = {code(first)}, "
            f"and again with `{name}` = {code(second)}. Then {line_words(place_at(site))}, finds "
            f"the key in `{seen}` and turns the second away, though the best answer needs it. "
            f"When `{seen}` keeps the values of `{name}` apart, your code gets this input right."
        )
        facts = {"container": seen, "variable": name, "values": (first, second)}
        headline = "Your search mixes up two positions."
        return Finding(lab.on(args), headline, words, place_at(site), facts=facts)
    return None


def _kept_beside(tables: list[Candidate]) -> Iterator[tuple[Candidate, Use, str, Any]]:
    """A table; a read of what it keeps beside or inside a cell; that thing; and its lost rival."""
    for table, beside in product(tables, repeat=2):
        if not table.own_reads or not {w.cell for w in beside.writes} <= {
            w.cell for w in table.writes
        }:
            continue
        offers: dict[Hashable, list[Any]] = defaultdict(list)
        for write in beside.writes:
            offers[write.cell] += [
                write.access.value,
                *(write.line.options() if write.line else ()),
            ]
        for read in (
            r for w in table.writes for r in w.reads if r.box is beside.root and r.cell != w.cell
        ):
            kept = read.access.value
            rivals = [value for value in offers[read.cell] if type(value) is type(kept)]
            if table is beside:
                rivals = [v for v in rivals if type(v) is tuple and not alike(v[1:], kept[1:])]
            for rival in (value for value in rivals if not alike(value, kept)):
                yield table, read, cell_words(beside.name, read.cell), rival


def in_a_table(lab: Lab) -> Finding | None:
    """Find a table that keeps, for each cell, one value of something that later cells depend on.

    That is right if one value is always best, as a lighter load is. So the model must need more
    indices than the table has.
    """
    for args in lab.failing[:6] if lab.model else ():
        for table, read, note, rival in _kept_beside(lab.tables(args)):
            widest = max(map(len, positions_of(lab.run(lab.model, args))), default=0)
            if widest <= table.depth or not read.access.site:
                return None
            kept, place = read.access.value, place_at(read.access.site)
            words = (
                f"There are two ways to `{cell_words(table.name, read.cell)}`: one makes `{note}` "
                f"{code(rival)}, and the other {code(kept)}. Only one is kept, yet what comes next "
                f"depends on which: see {line_words(place)}. The one that looks worse here can "
                "end better, so each needs a cell of its own."
            )
            facts = {"cell": read.cell, "values": (rival, kept)}
            headline = "One cell of your table stands for two positions."
            return Finding(lab.on(args), headline, words, place, facts=facts)
    return None


def in_shared_rows(lab: Lab) -> Finding | None:
    """`[[0] * n] * n` is a slip of Python and no idea, so it has no name. It hides all else."""
    for args in lab.examples(4):
        trace = lab.trace(args)
        for table in (table for table in lab.tables(args) if table.has_shared_rows()):
            rows = [id(row) for row in table.root.last]
            second = next(k for k, row in enumerate(rows) if row in rows[:k])
            made = (
                n.site
                for n in trace.lines
                if f"{table.name} =" in n.source and n.time <= table.root.time
            )
            if site := next(made, None):
                words = (
                    f"`{table.name}[{rows.index(rows[second])}]` and `{table.name}[{second}]` are "
                    "one and the same list, so a write to one changes both. Make a new list for "
                    f"each row in {line_words(place_at(site))}."
                )
                return Finding(lab.on(args), "Your table's rows are shared.", words, place_at(site))
    return None
