"""The calls of a recursive function, as a networkx tree."""

import inspect
from collections.abc import Callable
from types import FrameType
from typing import Any

import networkx as nx

from perfect_play.recording.copies import frozen, original
from perfect_play.recording.recorder import trace_of
from perfect_play.recording.recursion import Recursion, Visit
from perfect_play.recording.stack import too_many
from perfect_play.recording.trace import Limits
from perfect_play.runtime.guard import trouble
from perfect_play.runtime.runner import LIMITS, Outcome, run
from perfect_play.runtime.source import is_learners
from perfect_play.runtime.stand_ins import quiet
from perfect_play.runtime.values import show

MAX_CALLS = 2_000
_LIMITS = Limits(calls=MAX_CALLS)


def record_calls(function: Callable[..., Any], *args: Any) -> nx.DiGraph:
    """Run `function(*args)` and give the tree of its calls, numbered from 0 as they begin.

    If the function only wraps a recursive one, the calls are those of the inner function.
    A node has its `arguments` (a dict), `finished`, `result`, `hit` (answered by a cache),
    and `repeat` (the same arguments came before). `graph["notes"]` says if the run was cut short.

    >>> def fib(n):
    ...     return n if n < 2 else fib(n - 1) + fib(n - 2)
    >>> len(record_calls(fib, 5))
    15
    """
    if not callable(function):
        raise TypeError(
            f"record_calls needs a function, not {show(function)}. "
            "Write record_calls(f, 5), not record_calls(f(5))."
        )
    tree, outcome = _record(function, args, _LIMITS)
    if outcome.error and not isinstance(outcome.error, RecursionError):
        raise outcome.error
    if tree is None:
        raise ValueError("No call was seen: record_calls watches functions that you wrote.")
    return tree


def watch_calls(
    function: Callable[..., Any], args: tuple[Any, ...], limits: Limits = _LIMITS
) -> nx.DiGraph | None:
    """The same tree however the run ends, with any crash in words as `graph["error"]`.

    It is None if no call was seen. Printing is discarded.
    """
    with quiet():
        return _record(function, args, limits)[0]


def count_calls(function: Callable[..., Any], *args: Any) -> int:
    """How many times the function's body runs during `function(*args)`. There is no limit."""
    code = getattr(inspect.unwrap(function), "__code__", None)
    if code is None or not is_learners(code.co_filename):
        raise TypeError(f"count_calls needs a function of yours, not {show(function)}.")
    count = 0

    def observe(frame: FrameType, event: str, value: Any) -> None:
        nonlocal count
        count += event == "call" and frame.f_code is code

    if error := run(function, args, steps=None, observer=observe).error:
        raise error
    return count


def _record(
    function: Callable[..., Any], args: tuple[Any, ...], limits: Limits
) -> tuple[nx.DiGraph | None, Outcome]:
    trace = trace_of(function, args, limits, statements=False)
    if not trace.calls:
        return None, trace.outcome
    found = Recursion(trace, MAX_CALLS)
    if found.warm and trace.outcome.returned:
        # The entries may be base cases that the function needs, so a cold run has to agree.
        cold = trace_of(
            function, args, limits, statements=False, emptied=[box.thing for box in found.warm]
        )
        if cold.outcome.returned and frozen(cold.answer) == frozen(trace.answer):
            trace, found = cold, Recursion(cold, MAX_CALLS)
    tree, outcome = _tree(found), trace.outcome
    stopped = too_many(MAX_CALLS) if found.cut else outcome.stopped
    if stopped in LIMITS:
        stopped = trouble(outcome)
    if isinstance(outcome.error, RecursionError):
        stopped = "The recursion went too deep. Is a base case missing?"
    tree.graph.update(
        answer=original(trace.answer),
        complete=outcome.returned and not stopped,
        notes=[*filter(None, [stopped]), *found.notes()],
        error=trouble(outcome) if outcome.error and not stopped else "",
    )
    return tree, outcome


def call_text(calls: nx.DiGraph, number: int) -> str:
    """`wins({1,2}, 3)`"""
    return f"{calls.nodes[number]['name']}({', '.join(calls.nodes[number]['texts'])})"


def _tree(found: Recursion) -> nx.DiGraph:
    calls, states, parents, first = found.calls, found.states, found.parents, found.first
    notation = found.notation
    tree = nx.DiGraph(name=found.name, parameters=found.parameters, masks=notation.masks)
    keyed = [call for call in calls if call.key is not None]
    keys = (n for n in found.parameters if all(c.key == frozen(states[c].get(n)) for c in keyed))
    key_name = next(keys, "")
    numbers: dict[Visit | None, int] = {call: number for number, call in enumerate(calls)}
    entries: dict[Any, int] = {}
    for call in calls:
        writer = numbers.get(call.writer)
        borrowed = writer is not None and first[calls[writer]] is not first[call]
        tree.add_node(
            numbers[call],
            name=call.name,
            arguments=original(call.arguments),
            texts=[notation.text(name, value) for name, value in states[call].items()],
            finished=call.finished,
            result=original(call.result),
            hit=call.hit,
            stored=call.stored and call.finished,
            repeat=first[call] is not call,
            first=numbers[first[call]],
            key=None if call.key is None else notation.text(key_name, call.key),
            entry=entries.setdefault(call.entry, len(entries)),
            writer=writer,
            borrowed=writer if borrowed else None,
        )
        if parent := parents[call]:
            move = notation.move(states[parent], states[call])
            tree.add_edge(numbers[parent], numbers[call], move=move)
    for number in reversed(range(len(calls))):
        tree.nodes[number]["size"] = 1 + sum(tree.nodes[k]["size"] for k in tree[number])
    return tree
