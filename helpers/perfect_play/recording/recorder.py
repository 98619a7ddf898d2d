"""Run a learner's function, and give its trace. Afterwards every name and memo is as it was."""

import functools
import inspect
import sys
from collections.abc import Callable, Iterable
from contextlib import ExitStack, suppress
from types import FrameType
from typing import Any

from perfect_play.engine.arguments import signature_of
from perfect_play.recording.copies import copied, frozen
from perfect_play.recording.log import Log, Meddler, shallow
from perfect_play.recording.sites import Site, report_accesses, report_statements
from perfect_play.recording.stack import Stack, arguments_of
from perfect_play.recording.trace import Limits, Trace, entries, is_container
from perfect_play.runtime.rewriting import reporting
from perfect_play.runtime.runner import run
from perfect_play.runtime.snapshot import Snapshot
from perfect_play.runtime.source import is_learners, is_program
from perfect_play.runtime.stand_ins import replaced

_CACHE: Any = type(functools.cache(len))
# The log's own work counts against the runner's limits, so these leave room for it.
_STEPS_A_LINE, _SECONDS = 60, 6.0


def trace_of(
    function: Callable[..., Any],
    args: tuple[Any, ...],
    limits: Limits,
    *,
    emptied: Iterable[Any] = (),
    meddler: Meddler | None = None,
    caching: bool = True,
    statements: bool = True,
) -> Trace:
    """The run starts with every `functools` cache empty, and so do the dicts in `emptied`.

    An experiment may change what reads find, or switch off `caching` by `functools`.
    Without `statements`, the trace has no lines or turns, and is much quicker to make.
    """
    stack, sites = Stack(limits), dict[int, Site]()
    trace, log = stack.trace, Log(sites, stack, meddler)
    snapshot = Snapshot([function, args, list(emptied)])
    snapshot.restore()
    with ExitStack() as undo:
        undo.callback(snapshot.restore)
        rewrite = report_statements if statements else report_accesses
        rewritten = undo.enter_context(reporting(snapshot.functions, rewrite, log))
        for some in rewritten.values():
            sites |= some
        trace.unseen = [f.__name__ for f in snapshot.functions if f not in rewritten]
        function = _Spies(stack, undo, caching).stand_by(function, snapshot)
        for memo in emptied:
            memo.clear()
        steps = _STEPS_A_LINE * limits.lines
        trace.outcome = run(function, args, steps=steps, seconds=_SECONDS, observer=stack)
        trace.answer = copied(trace.outcome.value)  # It may be the memo, about to be restored.
        if trace.calls and is_program(trace.calls[0].code):
            trace.calls[0].result = trace.answer
        trace.work = stack.lines + len(trace.events)
        _close(trace, log)
    return trace


def _close(trace: Trace, log: Log) -> None:
    """Put each row in the container that holds it, and note how every container ended."""
    if is_container(trace.outcome.value):
        log.box(trace.outcome.value)
    for box in list(trace.boxes.values()):
        box.last = shallow(box.thing)
        rows = box.first.values() if isinstance(box.first, dict) else box.first
        if isinstance(box.first, list | dict) and not trace.boxes.keys().isdisjoint(map(id, rows)):
            for cell, inner in entries(box.first).items():
                if id(inner) in trace.boxes and not trace.boxes[id(inner)].parent:
                    log.box(inner, (box, cell))


class _Spies:
    """A hit in a `functools` cache runs no Python, so a spy stands in for each cache in reach."""

    def __init__(self, stack: Stack, undo: ExitStack, caching: bool) -> None:
        self._stack, self._undo, self._caching = stack, undo, caching
        self._caches: dict[int, Any] = {}
        stack.on_first_call = self._spy_on_caches

    def stand_by(self, function: Any, snapshot: Snapshot) -> Any:
        """Gives what to call in place of the function."""
        # A cache that is made during the run is watched from birth.
        born = {"_lru_cache_wrapper": lambda f, *rest: self._spy(_CACHE(f, *rest), f)}
        self._undo.enter_context(replaced(vars(functools), born))
        for cell in (cell for f in snapshot.functions for cell in f.__closure__ or ()):
            with suppress(ValueError):  # The variable has no value yet.
                self._spy_on(cell, "cell_contents", cell.cell_contents)
        if isinstance(getattr(function, "__func__", None), _CACHE):
            return functools.partial(self._spy(function.__func__), function.__self__)
        return self._spy(function) if isinstance(function, _CACHE) else function

    def _spy_on_caches(self, frame: FrameType) -> None:
        values = [*frame.f_locals.values(), *(value for _, value in self._stack.outer(frame))]
        kinds = (value if isinstance(value, type) else type(value) for value in values)
        holders = [*values, *(base for kind in kinds for base in kind.__mro__)]
        for name in self._stack.names[frame.f_code]:
            if isinstance(cached := frame.f_globals.get(name), _CACHE):
                self._undo.enter_context(replaced(frame.f_globals, {name: self._spy(cached)}))
            for holder in holders:
                self._spy_on(holder, name, getattr(holder, "__dict__", {}).get(name))

    def _spy_on(self, holder: Any, name: str, thing: Any) -> None:
        bound = isinstance(thing, staticmethod | classmethod)
        cached = thing.__func__ if bound else thing
        if isinstance(cached, _CACHE) and not inspect.ismodule(holder):
            self._undo.callback(setattr, holder, name, thing)
            setattr(holder, name, type(thing)(self._spy(cached)) if bound else self._spy(cached))

    def _spy(self, cached: Any, function: Any = None) -> Any:
        function = function or cached.__wrapped__
        code = getattr(function, "__code__", None)
        if code is None or not is_learners(code.co_filename):
            return cached
        if id(cached) not in self._caches:
            self._caches[id(cached)] = cached
            cached.cache_clear()
        signature = signature_of(function, follow_wrapped=False)
        stack, calls = self._stack, self._stack.trace.calls

        def spy(*args: Any, **keywords: Any) -> Any:
            before, info = len(calls), cached.cache_info()
            entry = id(cached), frozen((args, keywords) if keywords else args)
            try:
                result = (cached if self._caching else function)(*args, **keywords)
            finally:
                ran = len(calls) > before and calls[before].code is function.__code__
                if ran and info.maxsize != 0:
                    calls[before].cached = entry
            if ran and info.currsize == info.maxsize:
                stack.trace.small_caches.add(info.maxsize)
            if not ran and function.__code__ in stack.names:
                bound = signature.bind(*args, **keywords)
                bound.apply_defaults()
                given = arguments_of(code, bound.arguments)
                call = stack.begin(function.__code__, given, sys._getframe(1))
                call.finished, call.result, call.leaves = True, copied(result), call.shared
                call.cached, call.ran = entry, False
            return result

        vars(spy).update(cache_clear=cached.cache_clear, cache_info=cached.cache_info)
        return functools.update_wrapper(spy, function)
