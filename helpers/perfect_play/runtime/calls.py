"""The calls of a recursive function, as a networkx tree."""

import inspect
import reprlib
import sys
from collections import Counter
from collections.abc import Callable
from types import CodeType, FrameType
from typing import Any

import networkx as nx

from perfect_play.engine.masks import members, set_text
from perfect_play.engine.words import signed
from perfect_play.runtime.recorder import Call, Recorder, names_in

_MASK_NAMES = ("mask", "used", "bits", "taken", "chosen", "picked", "seen", "visited", "state")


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
            f"record_calls needs a function, not {reprlib.repr(function)}. "
            "Write record_calls(f, 5), not record_calls(f(5))."
        )
    run = Recorder()
    run.run(function, args)
    if run.warm and not run.stopped and not run.error:
        # The entries may be base cases that the function needs, so a cold run has to agree.
        cold = Recorder(cold=True)
        cold.run(function, args)
        if not cold.stopped and not cold.error and cold.answer == run.answer:
            run = cold
    if run.error:
        raise run.error
    if not run.calls:
        raise ValueError("No call was seen: record_calls watches functions that you wrote.")
    tree = _tree(run.calls, _subject(run.calls))
    notes = [run.stopped] if run.stopped else []
    if run.warm:
        notes.append(f"The memo was not empty at the start: it held {run.warm:,}.")
    if any(data["repeat"] and data["unexplained"] for data in tree.nodes.values()):
        notes.append("Some repeats return at once: a cache whose hits cannot be seen?")
    tree.graph.update(answer=run.answer, complete=not run.stopped, notes=notes)
    return tree


def count_calls(function: Callable[..., Any], *args: Any) -> int:
    """How many times the function's body runs during `function(*args)`. There is no limit."""
    code = getattr(inspect.unwrap(function), "__code__", None)
    if code is None:
        raise TypeError(f"count_calls needs a function of yours, not {reprlib.repr(function)}.")
    count = 0

    def on_call(frame: FrameType, event: str, value: Any) -> None:
        nonlocal count
        count += frame.f_code is code

    previous = sys.gettrace()
    sys.settrace(on_call)
    try:
        function(*args)
    finally:
        sys.settrace(previous)
    return count


def _above(call: Call, codes: set[CodeType]) -> Call | None:
    """The nearest enclosing call of any of these functions."""
    parent = call.parent
    while parent is not None and parent.code not in codes:
        parent = parent.parent
    return parent


def _subject(calls: list[Call]) -> CodeType:
    """The busiest of the outermost recursive functions, or else the one that was called."""
    recursive = {call.code for call in calls if call.recursed}
    codes = {call.code for call in calls}
    recursive = recursive or {code for code in codes if code.co_name in names_in(code)}
    outermost = {c.code for c in calls if c.code in recursive and _above(c, recursive) is None}
    counts = Counter(call.code for call in calls if call.code in outermost)
    return counts.most_common(1)[0][0] if counts else calls[0].code


def _tree(everything: list[Call], code: CodeType) -> nx.DiGraph:
    calls = [call for call in everything if call.code is code]
    states = _states(calls)
    parents = {call: _above(call, {code}) for call in calls}
    if sum(parent is None for parent in parents.values()) > 1:
        # A wrapper that starts the recursion several times holds the pieces together.
        wrapper = everything[0]
        parents = {call: parent or wrapper for call, parent in parents.items()}
        calls, states[wrapper], parents[wrapper] = [wrapper, *calls], {}, None
    tree = nx.DiGraph(name=code.co_name, parameters=list(states[calls[-1]]))
    tree.graph["masks"] = any(_is_mask(value, name) for name, value in states[calls[-1]].items())
    numbers = {call: number for number, call in enumerate(calls)}
    firsts: dict[str, Call] = {}
    writers: dict[Any, Call] = {}
    for call in calls:
        state = states[call]
        identity = repr([sorted(v, key=repr) if _is_set(v) else v for v in state.values()])
        first = firsts.setdefault(identity, call)
        if call.stored:
            writers.setdefault(call.key, call)
        writer = writers.get(call.key) if call.hit and call.key is not None else None
        texts = [value_text(value, name) for name, value in state.items()]
        tree.add_node(
            numbers[call],
            arguments=call.arguments,
            texts=texts or [call.code.co_name],
            finished=call.finished,
            result=call.result,
            hit=call.hit,
            stored=call.stored,
            repeat=first is not call,
            first=numbers[first],
            key=None if call.key is None else _key_text(call.key, state),
            borrowed=numbers[writer] if writer and states[writer] != state else None,
            unexplained=call.finished and first.recursed and not (call.recursed or call.hit),
        )
        if parent := parents[call]:
            tree.add_edge(numbers[parent], numbers[call], move=_move(states[parent], state))
    for number in reversed(range(len(calls))):
        tree.nodes[number]["size"] = 1 + sum(tree.nodes[k]["size"] for k in tree[number])
    return tree


def _states(calls: list[Call]) -> dict[Call, dict[str, Any]]:
    """What tells the calls apart: arguments that vary, and outer lists changed and put back."""
    backtracked = set().union(*(call.restored for call in calls))
    states = {
        call: {
            name: value
            for name, value in (call.arguments | call.shared).items()
            if name != "self" and (name in call.arguments or name in backtracked)
        }
        for call in calls
    }
    first = states[calls[0]]
    varying = [
        name
        for name, value in first.items()
        if any(name in state and _differ(state[name], value) for state in states.values())
    ]
    names = varying or [name for name in first if name in calls[0].arguments]
    return {call: {n: state[n] for n in names if n in state} for call, state in states.items()}


def _differ(a: Any, b: Any) -> bool:
    return a is not b and (a != b) is not False


def _is_set(value: Any) -> bool:
    return isinstance(value, set | frozenset)


def _is_mask(value: Any, name: str) -> bool:
    return type(value) is int and value >= 0 and any(word in name.lower() for word in _MASK_NAMES)


def _as_set(value: Any, name: str) -> set[int] | None:
    """The numbers that a set, a mask or a list of flags stands for."""
    if _is_set(value) and all(type(item) is int for item in value):
        return set(value)
    if _is_mask(value, name):
        return set(members(value))
    if isinstance(value, list | tuple) and value and all(type(flag) is bool for flag in value):
        return {index for index, flag in enumerate(value) if flag}
    return None


def value_text(value: Any, name: str = "") -> str:
    """A value in few characters. An int with a name like `mask` or `used` reads as a set."""
    if (numbers := _as_set(value, name)) is not None:
        return set_text(numbers)
    if isinstance(value, list | tuple):
        inside = ",".join(map(value_text, value[:12])) + (",…" if len(value) > 12 else "")
        return f"[{inside}]" if isinstance(value, list) else f"({inside})"
    if " at 0x" in repr(value):  # an address would differ from run to run
        return type(value).__name__
    return reprlib.repr(value)


def _key_text(key: Any, state: dict[str, Any]) -> str:
    names = [name for name, value in state.items() if not _differ(value, key)]
    return value_text(key, names[0] if names else "")


def _move(before: dict[str, Any], after: dict[str, Any]) -> str:
    """What changed from caller to callee: the number picked, or else the first int's step."""
    pairs = [(name, before[name], value) for name, value in after.items() if name in before]
    for name, old, new in pairs:
        sets = _as_set(old, name), _as_set(new, name)
        if sets[0] is not None and sets[1] is not None:
            if changed := sets[0] ^ sets[1]:
                return ",".join(map(str, sorted(changed)))
        elif isinstance(old, list | tuple) and isinstance(new, list | tuple):
            longer, shorter = sorted((old, new), key=len, reverse=True)
            if len(longer) == len(shorter) + 1:
                differing = (a for a, b in zip(longer, shorter, strict=False) if _differ(a, b))
                return value_text(next(differing, longer[-1]))
    for name, old, new in pairs:
        if type(old) is int and type(new) is int and old != new:
            return (name if len(name) <= 2 else "") + signed(new - old)
    return ""
