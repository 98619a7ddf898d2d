"""Watch a function run, and note every call of the reader's own code."""

import copy
import inspect
import sys
import sysconfig
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from pathlib import Path
from types import CodeType, FrameType
from typing import Any

from perfect_play.runtime.memos import MemoUse, memo_uses

MAX_CALLS = 2_000  # of the function that is shown
MAX_LINES = 300_000  # so that a loop without calls ends too

_LIBRARIES = (
    "<frozen",
    sysconfig.get_path("stdlib"),
    sysconfig.get_path("purelib"),
    str(Path(__file__).parents[1]),
)
_MUTABLE = (list, set, bytearray, dict)


class _Stop(BaseException):
    """Not an Exception, so that the reader's `except Exception` lets it through."""


@dataclass(eq=False)
class Call:
    """One call. `arguments` and `shared` are copies, made as it began."""

    code: CodeType
    parent: "Call | None"
    arguments: dict[str, Any]
    shared: dict[str, Any] = field(default_factory=dict)  # outer lists and sets that it uses
    restored: set[str] = field(default_factory=set)  # those that it left as it found them
    lines: set[int] = field(default_factory=set)
    finished: bool = False
    result: Any = None
    recursed: bool = False
    hit: bool = False
    stored: bool = False
    key: Any = None


def _snapshot(value: Any) -> Any:
    with suppress(Exception):
        return copy.deepcopy(value) if isinstance(value, _MUTABLE) else value
    return value


def names_in(code: CodeType) -> set[str]:
    """The outer names and attributes that code uses, in its comprehensions too."""
    inner = (c for c in code.co_consts if isinstance(c, CodeType) and c.co_name.startswith("<"))
    return {*code.co_names, *code.co_freevars}.union(*map(names_in, inner))


def _is_cached(value: Any) -> bool:
    return type(value).__name__ == "_lru_cache_wrapper" and inspect.isfunction(value.__wrapped__)


class Recorder:
    """One run of a function. With `cold`, dict memos that outlive a call start out empty."""

    def __init__(self, cold: bool = False) -> None:
        self.calls: list[Call] = []
        self.answer: Any = None
        self.stopped = ""  # why the run was cut short
        self.error: Exception | None = None
        self.warm = 0  # the entries that a dict memo already held
        self._cold = cold
        self._stack: list[Call] = []
        self._counts: Counter[CodeType] = Counter()
        self._uses: dict[CodeType, list[MemoUse]] = {}
        self._memos: dict[int, Any] = {}
        self._spied: set[CodeType] = set()
        self._keys: set[tuple[int, Any]] = set()
        self._lines = 0
        self._undo = ExitStack()

    def run(self, function: Callable[..., Any], args: tuple[Any, ...]) -> None:
        """Call the function, then put back every name and memo that was touched."""
        args = tuple(map(_snapshot, args))
        cached: Any = getattr(function, "__func__", function)
        if _is_cached(cached):
            cached.cache_clear()
        previous = sys.gettrace()
        with self._undo:
            sys.settrace(self._on_call)
            try:
                self.answer = function(*args)
                sys.settrace(previous)
                self.answer = _snapshot(self.answer)  # it may be the memo, about to be restored
            except _Stop:
                pass
            except RecursionError:
                self.stopped = "The recursion went too deep. Is a base case missing?"
            except Exception as error:
                self.error = error
            finally:
                sys.settrace(previous)
        for call in self.calls:
            call.stored |= call.code in self._spied and call.finished and not call.hit

    def _stop(self, reason: str) -> None:
        self.stopped = reason
        raise _Stop

    def _add(self, call: Call) -> None:
        self._counts[call.code] += 1
        recursive = call.code.co_name in names_in(call.code)
        for above in reversed(self._stack):
            if above.code is call.code:
                above.recursed = recursive = True
                break
        if recursive and self._counts[call.code] > MAX_CALLS:
            self._stop(f"The recording stops at {MAX_CALLS:,} calls.")
        self.calls.append(call)

    def _on_call(self, frame: FrameType, event: str, value: Any) -> Any:
        code = frame.f_code
        if code.co_filename.startswith(_LIBRARIES):
            return None
        comprehension = code.co_name.startswith("<") and code.co_name != "<lambda>"
        if comprehension or code.co_flags & inspect.CO_GENERATOR:
            return self._count_line
        if code not in self._uses:
            self._uses[code] = memo_uses(code)
            self._spy_on_caches(frame)
        for _, table in self._tables(frame):
            self._protect(table)
        names, varargs, _, values = inspect.getargvalues(frame)
        memo_names = {use.name for use, _ in self._tables(frame)}

        def copies(wanted: Any) -> dict[str, Any]:
            return {name: _snapshot(values[name]) for name in wanted if name not in memo_names}

        call = Call(
            code,
            self._stack[-1] if self._stack else None,
            copies(names + ([varargs] if varargs else [])),
            copies(name for name in code.co_freevars if isinstance(values.get(name), list | set)),
        )
        self._add(call)
        self._stack.append(call)
        raised = False

        def on_event(frame: FrameType, event: str, value: Any) -> Any:
            nonlocal raised
            if event == "line":
                call.lines.add(frame.f_lineno)
                raised = False
                self._count_line(frame, event, value)
            elif event == "exception":
                raised = True
            elif event == "return":
                self._stack.pop()
                if not raised or value is not None:
                    self._finish(call, frame, value)
            return on_event

        return on_event

    def _count_line(self, frame: FrameType, event: str, value: Any) -> Any:
        self._lines += 1
        if self._lines > MAX_LINES:
            self._stop(f"The recording stops after {MAX_LINES:,} lines have run.")
        return self._count_line

    def _tables(self, frame: FrameType) -> Iterator[tuple[MemoUse, Any]]:
        for use in self._uses[frame.f_code]:
            if (table := use.table(frame)) is not None:
                yield use, table

    def _protect(self, table: Any) -> None:
        """Note a dict memo's first state, to restore it: the next recording must not be warmer."""
        if isinstance(table, dict) and id(table) not in self._memos:
            self._memos[id(table)] = table
            self._undo.callback(table.update, dict(table))
            self._undo.callback(table.clear)
            if self._cold:
                table.clear()
            self.warm += len(table)
            self._keys.update((id(table), key) for key in table)

    def _finish(self, call: Call, frame: FrameType, value: Any) -> None:
        call.finished, call.result = True, _snapshot(value)
        call.restored = {n for n, was in call.shared.items() if frame.f_locals.get(n) == was}
        for use, table in self._tables(frame):
            key = use.key_in(frame)
            if key is None or not call.lines & use.mentions:
                continue
            call.key = key
            known = (id(table), key) in self._keys
            if known and not call.recursed:
                call.hit = True
            elif call.lines & use.stores:
                call.stored = True
                self._keys.add((id(table), key))
            return

    def _spy_on_caches(self, frame: FrameType) -> None:
        """A hit in functools.cache runs no Python, so rebind each cached name that is in reach."""
        owner = frame.f_locals.get("self")
        classes = type(owner).__mro__ if owner is not None else ()
        for name in names_in(frame.f_code):
            if _is_cached(cached := frame.f_globals.get(name)):
                self._undo.callback(frame.f_globals.__setitem__, name, cached)
                frame.f_globals[name] = self._spy(cached)
            for holder in (owner, *classes):
                if _is_cached(cached := getattr(holder, "__dict__", {}).get(name)):
                    self._undo.callback(setattr, holder, name, cached)
                    setattr(holder, name, self._spy(cached))
        for name in frame.f_code.co_freevars:
            cached = frame.f_locals.get(name)
            if cached is not None and _is_cached(cached):
                for cell in cached.__wrapped__.__closure__ or ():
                    with suppress(ValueError):  # an empty cell
                        if cell.cell_contents is cached:
                            self._undo.callback(setattr, cell, "cell_contents", cached)
                            cell.cell_contents = self._spy(cached)
        # Before Python 3.13 the last f_locals that was read is written back, cells included.
        _ = frame.f_locals

    def _spy(self, cached: Any) -> Callable[..., Any]:
        cached.cache_clear()
        code, signature = cached.__wrapped__.__code__, inspect.signature(cached.__wrapped__)
        self._spied.add(code)

        def spy(*args: Any, **keywords: Any) -> Any:
            before = self._counts[code]
            result = cached(*args, **keywords)
            if self._counts[code] == before and code in self._uses:
                bound = signature.bind(*args, **keywords)
                bound.apply_defaults()
                parent = self._stack[-1] if self._stack else None
                self._add(
                    Call(
                        code, parent, dict(bound.arguments), finished=True, result=result, hit=True
                    )
                )
            return result

        vars(spy).update(cache_clear=cached.cache_clear, cache_info=cached.cache_info)
        return spy
