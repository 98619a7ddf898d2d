"""An observer for the runner that notes every call of the learner's own code."""

import functools
import inspect
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from types import CodeType, FrameType, FunctionType
from typing import Any

from perfect_play.recording.memos import MemoLog, Touch, report_memos
from perfect_play.recording.positions import copied
from perfect_play.runtime.rewriting import reporting
from perfect_play.runtime.runner import Outcome, Stop, run
from perfect_play.runtime.snapshot import Snapshot
from perfect_play.runtime.source import is_learners, names_in
from perfect_play.runtime.stand_ins import replaced

MAX_CALLS = 2_000  # of the function that is shown
MAX_LINES = 300_000  # so that a loop without calls ends too
TOO_MANY = f"The recording stops at {MAX_CALLS:,} calls."

_CACHE: Any = type(functools.cache(len))
_LARGEST_SHARED = 100  # Something longer is a table, and not part of a position.


@dataclass(eq=False)
class Call:
    """One call. `arguments` and `shared` are copies, made as it began."""

    code: CodeType
    parent: "Call | None"
    arguments: dict[str, Any]
    shared: dict[str, Any]  # the outer variables and attributes that it mentions
    ids: dict[str, int]  # of the originals of both
    nearby: dict[str, int]  # the caller's whole numbers
    holds: dict[CodeType, FunctionType]  # the functions among its outer variables
    touches: list[Touch] = field(default_factory=list)
    leaves: dict[str, Any] = field(default_factory=dict)  # `shared`, as it ended
    finished: bool = False
    result: Any = None
    hit: bool = False
    stored: bool = False
    key: Any = None
    entry: Any = None  # tells one entry of one memo from every other
    writer: "Call | None" = None  # of the entry that it hit

    @property
    def name(self) -> str:
        return self.code.co_name


def arguments_of(code: CodeType, values: dict[str, Any]) -> dict[str, Any]:
    """A function's arguments by name, with `**keywords` spread out and `self` left out."""
    found = inspect.getargs(code)
    names = [*found.args, *filter(None, [found.varargs])]
    given = {name: values[name] for name in names} | (values[found.varkw] if found.varkw else {})
    return {name: value for name, value in given.items() if name not in ("self", "cls")}


class Recorder:
    """One run of a function. Afterwards every name and memo is as it was."""

    def __init__(self, function: Callable[..., Any], args: tuple[Any, ...], empty: Any = ()):
        """The dicts in `empty` start out so."""
        self.calls: list[Call] = []
        self.notes: set[str] = set()
        self._stack: list[tuple[Call, FrameType]] = []
        self._counts: Counter[CodeType] = Counter()
        self._active: Counter[CodeType] = Counter()
        self._names: dict[CodeType, list[str]] = {}
        self._frames: dict[CodeType, FrameType] = {}
        self._writers: dict[int, tuple[Any, dict[Any, Call]]] = {}  # for each cache, by key
        self._lines, self._raised = 0, False
        snapshot = Snapshot([function, args, list(empty)])
        snapshot.restore()  # This empties the functools caches.
        log = MemoLog(lambda: self._stack[-1][0].touches if self._stack else [])
        # A cache that is made during the run is watched from birth.
        born = {"_lru_cache_wrapper": lambda f, *rest: self._spy(_CACHE(f, *rest), f)}
        with ExitStack() as self._undo:
            self._undo.callback(snapshot.restore)
            self._undo.enter_context(reporting(snapshot.functions, report_memos, log))
            self._undo.enter_context(replaced(vars(functools), born))
            for cell in (cell for f in snapshot.functions for cell in f.__closure__ or ()):
                with suppress(ValueError):  # The variable has no value yet.
                    self._spy_on(cell, "cell_contents", cell.cell_contents)
            for memo in empty:
                memo.clear()
            if isinstance(getattr(function, "__func__", None), _CACHE):
                method: Any = function
                function = functools.partial(self._spy(method.__func__), method.__self__)
            elif isinstance(function, _CACHE):
                function = self._spy(function)
            self.outcome: Outcome = run(function, args, observer=self._observe)
            self.answer = copied(self.outcome.value)  # It may be the memo, about to be restored.

    def _observe(self, frame: FrameType, event: str, value: Any) -> None:
        code = frame.f_code
        if event == "line":
            self._lines, self._raised = self._lines + 1, False
            if self._lines > MAX_LINES:
                raise Stop(f"The recording stops after {MAX_LINES:,} lines have run.")
        elif event == "exception":
            self._raised = True
        elif event == "call" and _is_function(code):
            if code not in self._names:
                self._names[code] = list(dict.fromkeys([*code.co_freevars, *names_in(code)]))
                self._spy_on_caches(frame)
            self._frames[code] = frame
            call = self._begin(code, arguments_of(code, frame.f_locals), frame.f_back)
            self._stack.append((call, frame))
            self._active[code] += 1
        elif event == "return" and self._stack and self._stack[-1][1] is frame:
            call = self._stack.pop()[0]
            self._active[code] -= 1
            if not self._raised or value is not None:
                call.finished, call.result = True, copied(value)
                call.leaves = {name: copied(now) for name, now in self._shared(frame)}

    def _begin(self, code: CodeType, arguments: dict[str, Any], caller: FrameType | None) -> Call:
        self._counts[code] += 1
        if self._counts[code] > MAX_CALLS and (self._active[code] or self._calls_itself(code)):
            raise Stop(TOO_MANY)
        while caller and not is_learners(caller.f_code.co_filename):
            caller = caller.f_back
        nearby = caller.f_locals.items() if caller and self._stack else ()
        outer = dict(self._outer(self._frames[code]))
        shared = dict(self._shared(self._frames[code]))
        call = Call(
            code,
            self._stack[-1][0] if self._stack else None,
            {name: copied(value) for name, value in arguments.items()},
            {name: copied(value) for name, value in shared.items()},
            {name: id(value) for name, value in (shared | arguments).items()},
            {name: value for name, value in nearby if type(value) is int},
            {f.__code__: f for f in outer.values() if isinstance(f, FunctionType)},
        )
        self.calls.append(call)
        return call

    def _calls_itself(self, code: CodeType) -> bool:
        return code.co_name in self._names[code]

    def _outer(self, frame: FrameType) -> Iterator[tuple[str, Any]]:
        """The outer variables, globals and attributes of `self` that a function mentions."""
        values, free = frame.f_locals, frame.f_code.co_freevars
        attributes = getattr(values.get("self"), "__dict__", {})
        for name in self._names[frame.f_code]:
            if name in attributes:
                yield f"self.{name}", attributes[name]
            elif name in (holder := values if name in free else frame.f_globals):
                yield name, holder[name]

    def _shared(self, frame: FrameType) -> Iterator[tuple[str, Any]]:
        for name, value in self._outer(frame):
            if name == "self" or callable(value) or inspect.ismodule(value):
                continue
            if (
                not isinstance(value, list | dict | set | bytearray)
                or len(value) <= _LARGEST_SHARED
            ):
                yield name, value

    def _spy_on_caches(self, frame: FrameType) -> None:
        """A hit in a functools cache runs no Python, so stand a spy in for each one in reach."""
        values = [*frame.f_locals.values(), *(value for _, value in self._outer(frame))]
        kinds = (value if isinstance(value, type) else type(value) for value in values)
        holders = [*values, *(base for kind in kinds for base in kind.__mro__)]
        for name in self._names[frame.f_code]:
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
        if id(cached) not in self._writers:
            cached.cache_clear()
        signature = inspect.signature(function, follow_wrapped=False)
        calls, (_, writers) = self.calls, self._writers.setdefault(id(cached), (cached, {}))

        def spy(*args: Any, **keywords: Any) -> Any:
            before, info = len(calls), cached.cache_info()
            result = cached(*args, **keywords)
            key = args, tuple(keywords.items())
            if len(calls) > before and calls[before].code is function.__code__:
                call = writers[key] = calls[before]
                call.stored, call.entry = info.maxsize != 0, (id(cached), key)
                if info.currsize == info.maxsize:
                    self.notes.add(
                        f"The cache keeps only {info.maxsize} entries, and drops others."
                    )
            elif cached.cache_info().hits > info.hits and function.__code__ in self._frames:
                bound = signature.bind(*args, **keywords)
                bound.apply_defaults()
                given = arguments_of(code, bound.arguments)
                call = self._begin(function.__code__, given, sys._getframe(1))
                call.finished, call.result, call.leaves = True, copied(result), call.shared
                call.hit, call.writer = True, writers.get(key)
            return result

        vars(spy).update(cache_clear=cached.cache_clear, cache_info=cached.cache_info)
        return functools.update_wrapper(spy, function)


def _is_function(code: CodeType) -> bool:
    """Not a comprehension, a generator or the body of a class."""
    unnamed = code.co_name.startswith("<") and code.co_name != "<lambda>"
    kind = code.co_flags & (inspect.CO_GENERATOR | inspect.CO_OPTIMIZED)
    return kind == inspect.CO_OPTIMIZED and not unnamed
