"""A memo that does not help: its keys never repeat, or it mistakes an answer for a blank."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from itertools import combinations, product
from typing import Any

import networkx as nx

from perfect_play.engine.words import joined
from perfect_play.recording.copies import alike, frozen
from perfect_play.recording.recursion import Recursion, Visit
from perfect_play.recording.trace import is_container
from perfect_play.runtime.source import tree_of
from perfect_play.runtime.values import show
from perfect_play.tutor.ideas.lab import MOST_LINES, Lab, code, size_of
from perfect_play.tutor.ideas.positions import MOST_CALLS, call_words
from perfect_play.tutor.result import Finding
from perfect_play.tutor.watching import line_words, place_at, place_of

LEAST_KEYS = 40
LEAST_REPEATS = 5
LEAST_SAVING = 1.5  # How many times fewer keys there must be without it.

Change = dict[str, Callable[[Any], Hashable]]


def _dropped(value: Any) -> Hashable:
    return None


def _unordered(value: Any) -> Hashable:
    return tuple(sorted(value, key=hash)) if isinstance(value, tuple | str) else value


def _unordered_but_last(value: Any) -> Hashable:
    return (_unordered(value), value[-1:]) if isinstance(value, tuple) else _unordered(value)


def _changes(names: list[str]) -> Iterator[Change]:
    """Each way to forget an argument or its order, and then two or three of them."""
    for count in (1, 2, 3):
        for some in combinations(names[:7], count):
            for ways in product((_unordered, _unordered_but_last, _dropped), repeat=count):
                yield dict(zip(some, ways, strict=True))


def _searches(lab: Lab) -> Iterator[Recursion]:
    """The start of the run that was too slow, and of runs on middling inputs."""
    middling = sorted(lab.exercise.inputs.seeded()[:60], key=size_of)[-2:]
    for args in (lab.failure.args, *middling):
        if (trace := lab.trace(args, lines=2 * MOST_LINES)).calls:
            yield Recursion(trace, MOST_CALLS)


def taken_for_unknown(lab: Lab) -> Finding | None:
    """Find one value that is stored, found again, and each time worked out afresh."""
    for search in _searches(lab):
        busy, stored, again = set(search.parents.values()), set(), []
        own = {c: [t for t in c.touches if not is_container(t.value)] for c in search.calls}
        touches = ((touch, call) for call in search.calls for touch in own[call])
        for touch, call in sorted(touches, key=lambda pair: pair[0].time):
            entry = touch.holder, touch.key
            if touch.kind == "write":
                stored.add(entry)
            elif entry in stored and touch is own[call][0] and call in busy:
                if call.finished and alike(call.result, touch.value) and call.entry == entry:
                    again.append((touch, call))
        if len(again) < LEAST_REPEATS or len({frozen(touch.value) for touch, _ in again}) > 1:
            continue
        touch, call = again[0]
        if touch.site and touch.value in (0, -1):
            place, value = place_at(touch.site), code(touch.value)
            words = (
                f"For {call_words(call, search.states[call])}, {line_words(place)}, finds the "
                f"{value} that was stored, and your code works it out again all the same. That "
                f"happened {len(again):,} times in one stretch of a run. Ask whether the key is "
                "in the memo, or let `None` stand for what is not known."
            )
            headline = f"A stored {show(touch.value)} is taken for “not known”."
            return Finding(lab.failure, headline, words, place)
    return None


def never_repeats(lab: Lab) -> Finding | None:
    """Find what can go from the key, so that far fewer are left and each still fixes its moves."""
    for search in _searches(lab):
        stored = [call for call in search.calls if call.stored and call.finished]
        if (keys := len({call.entry for call in stored})) < LEAST_KEYS:
            continue
        states = {c: {n: frozen(v) for n, v in search.states[c].items()} for c in search.calls}
        best: tuple[int, Change, dict[Visit, Hashable]] | None = None
        for change in _changes(list(states[stored[0]])):
            rest: dict[Visit, Hashable] = {
                call: tuple(change[n](v) if n in change else v for n, v in state.items())
                for call, state in states.items()
            }
            left = len({rest[call] for call in stored})
            is_better = left * LEAST_SAVING <= keys if best is None else 2 * left <= best[0]
            if is_better and _fixes_moves(search, rest) and _only_adds(search, rest, change):
                best = left, change, rest
            if best and len(change) > len(best[1]) + 1:
                break
        if best:
            return _finding(lab, search, stored, *best)
    return None


def _fixes_moves(search: Recursion, rest: dict[Visit, Hashable]) -> bool:
    """Do calls that are alike go on to calls that are alike, though some may stop sooner?"""
    moves: dict[Visit, list[Hashable]] = defaultdict(list)
    for call, parent in search.parents.items():
        if parent and call in rest:
            moves[parent].append(rest[call])
    longest: dict[Hashable, list[Hashable]] = {}
    for call in sorted(moves, key=lambda call: -len(moves[call])):
        if longest.setdefault(rest[call], moves[call])[: len(moves[call])] != moves[call]:
            return False
    return bool(nx.is_directed_acyclic_graph(nx.DiGraph(longest)))


def _only_adds(search: Recursion, rest: dict[Visit, Hashable], change: Change) -> bool:
    """Do calls that are alike differ in their numbers only by what they carry along?

    The city that a route has come to decides no move either, but it changes what each one costs.
    """
    firsts: dict[Hashable, Visit] = {}
    is_only_order = _dropped not in change.values()
    for call in (call for call in search.calls if call.finished):
        first = firsts.setdefault(rest[call], call)
        if is_only_order and not alike(call.result, first.result):
            return False
        if type(call.result) is not int or type(first.result) is not int:
            continue
        a, b = search.states[first], search.states[call]
        steps = [b[n] - a[n] for n in change if type(a.get(n)) is type(b.get(n)) is int]
        sums = map(sum, product(*((0, step, -step) for step in steps)))
        if call.result - first.result not in sums:
            return False
    return True


def _finding(
    lab: Lab,
    search: Recursion,
    stored: list[Visit],
    left: int,
    change: Change,
    rest: dict[Visit, Hashable],
) -> Finding:
    firsts: dict[Hashable, Visit] = {}
    twins = ((firsts.setdefault(rest[call], call), call) for call in stored)
    busy = set(search.parents.values())
    a, b = max(((a, b) for a, b in twins if a.entry != b.entry), key=busy.issuperset)
    what = [f"`{n}`" if way is _dropped else f"the order of `{n}`" for n, way in change.items()]
    keys = len({call.entry for call in stored})
    cure = "Can the key hold the same things in no order, as a frozenset or a mask does?"
    if _unordered_but_last in change.values():
        cure = "Can the key hold the last of them, and the others in no order?"
    if _dropped in change.values():
        cure = "Let the function return what is still to come, and leave the past to its caller."
    words = (
        f"{call_words(a, search.states[a])} and {call_words(b, search.states[b])} have the same "
        f"moves ahead of them, yet each is worked out. In one stretch of a run your memo took "
        f"{keys:,} keys. Without {joined(what, 3)} they would be only {left:,}. {cure}"
    )
    tree = tree_of(a.code)
    place = place_of(a.code, tree.lineno) if tree else None
    facts = {"arguments": list(change), "keys": keys, "left": left}
    headline = "Your key holds more than the position, so it seldom repeats."
    return Finding(lab.failure, headline, words, place, facts=facts)
