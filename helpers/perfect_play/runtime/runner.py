"""The one runner: it calls a learner's code so that, whatever the code does, the call comes back.

Work is measured in steps. That count is the same on a slow machine as on a fast one. Processor time
stands behind it for what steps cannot see, and `time.sleep` is charged as if it were work. None of
these changes when the machine is busy, and none needs a thread, which a browser does not have.

Code that has been given ticks (see `counting.py`) counts its own steps. Any other code, and any
that is observed, runs under a trace function, where a step is a line, a call or a return.
"""

import dis
import sys
import threading
import time
import traceback
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from itertools import chain
from types import CodeType, FrameType
from typing import Any

from perfect_play.runtime.counting import TICKS, Counted
from perfect_play.runtime.footprint import held
from perfect_play.runtime.source import Place, is_learners_code
from perfect_play.runtime.stand_ins import replaced
from perfect_play.runtime.stubs import todo

STEPS = 3_000_000
ANY_STEPS = sys.maxsize  # With this limit, only time ends a run.
TICK_STEPS = 2  # A tick counts as the first line of a loop and one more.
SECONDS = 2.5  # For one call, plus STEP_SECONDS for every step that it is seen to take.
STEP_SECONDS = 0.5e-6
# Room for 200 stones, at two frames or more a stone. A browser's own stack is much shallower.
DEPTH = 450 if sys.platform == "emscripten" else 1_500
GIGABYTES = 1  # That a call may add to the memory in use.

TOO_LONG, TOO_LARGE, TOO_DEEP = "too long", "too large", "too deep"
LIMITS = (TOO_LONG, TOO_LARGE)  # The reasons for a stop that are not an observer's.

# Is told of each "call", "line", "exception" and "return" in the learner's code, as `sys.settrace`
# would tell it. It may raise Stop("its reason").
Observer = Callable[[FrameType, str, Any], None]

processor_time: Callable[[], float] = getattr(time, "thread_time", time.monotonic)

_SLEEP, _SET_LIMIT = time.sleep, sys.setrecursionlimit
# Steps between looks at the clock. A list that doubles at each step soon overruns a short limit.
_LOOK_EVERY, _LOOK_OFTEN, _SHORT_SECONDS = 8, 3, 0.1
# Seconds between weighings of time and memory. Steps may have become costly by then, so each of
# the next few is looked at.
_TICK, _WARY_STEPS = 0.002, 32
# Ticks are handed out eight at a time. Once eight have been slow, they go singly for a while.
_EIGHT, _SINGLY, _SLOW_EIGHT, _WARY_ROUNDS = ((True,) * 8,), ((True,),) * 8, 1e-4, 4
_DEPTH_EVERY = 8  # Rounds of eight ticks between looks at the stack.
# `while True: pass` jumps to itself, which is no new line.
_JUMP_TO_ITSELF = bytes([dis.opmap["JUMP_BACKWARD"], 1])
_running = threading.local()


class Stop(BaseException):
    """Ends a run. It is raised again at every line, so no `except` can swallow it."""


@dataclass(frozen=True)
class Outcome:
    """How one call ended."""

    value: Any = None
    error: BaseException | None = None
    stopped: str = ""  # One of LIMITS, or an observer's reason.
    place: Place | None = None  # The learner's line that raised the error, or was stopped.
    reached_gap: bool = False
    steps: int = 0
    seconds: float = 0.0
    printed: str = ""

    @property
    def returned(self) -> bool:
        return self.error is None and not self.stopped and not self.reached_gap


def run(
    function: Callable[..., Any],
    args: tuple[Any, ...] = (),
    *,
    steps: int | None = STEPS,
    seconds: float | None = None,
    observer: Observer | None = None,
    each_call: bool = False,
    counted: Counted | None = None,
    depth: int | None = None,
) -> Outcome:
    """Call `function(*args)` within the limits; with `steps=None` there are none, and no lines.

    With `each_call`, the function is one of ours, and the limits start afresh each time that it
    calls the learner's code.

    >>> run(divmod, (7, 2)).value, run(divmod, (7, 0)).returned
    ((3, 1), False)
    """
    seconds, depth = SECONDS if seconds is None else seconds, depth or DEPTH
    watch: _Watch | _Count
    if counted and steps is not None and not observer:
        watch = _Count(steps, seconds, depth, counted)
    else:
        watch = _Watch(steps, seconds, depth, observer, each_call)
    value = error = None
    outer = getattr(_running, "watch", None)
    old_trace, old_depth, started = sys.gettrace(), sys.getrecursionlimit(), processor_time()
    with watch.undo, replaced(vars(time), {"sleep": _sleep}), replaced(vars(sys), _SYS):
        try:
            try:
                _running.watch = watch
                if steps is not None:
                    # Our own count must run out first: an overflow in a trace function ends it.
                    _SET_LIMIT(min(old_depth, 10**6) + 4 * depth)
                sys.settrace(watch.on_call)
                value = function(*args)
            finally:
                watch.over = True
                sys.settrace(None)
        except KeyboardInterrupt:
            raise
        except BaseException as raised:
            error = raised
        finally:
            _running.watch = outer
            _SET_LIMIT(old_depth)
            sys.settrace(old_trace)
    stopped, place = watch.stopped, watch.place
    if stopped:
        value = error = None
    if stopped == TOO_DEEP:
        stopped, error = "", RecursionError(f"more than {depth:,} calls were waiting at once")
    elif error is not None:
        frames = traceback.walk_tb(error.__traceback__)
        own = [(frame, line) for frame, line in frames if is_learners_code(frame.f_code)]
        place = Place.at(*own[-1]) if own else None
    if isinstance(error, MemoryError):  # It is how WebAssembly's own limit shows.
        stopped, error = TOO_LARGE, None
    gap = watch.reached_gap or isinstance(error, NotImplementedError)
    spent = processor_time() - started + watch.slept
    return Outcome(value, error, stopped, place, gap, watch.steps(), spent)


def setrecursionlimit(limit: int) -> None:
    """Stands in for Python's, since the runner has a limit of its own."""


_SYS = {"setrecursionlimit": setrecursionlimit}


def _sleep(seconds: float) -> None:
    """Stands in for `time.sleep`, which no trace function could interrupt."""
    watch = getattr(_running, "watch", None)
    if watch is None or watch.may_sleep(seconds):
        _SLEEP(seconds)


def _allowance(seconds: float, most: int, steps: int) -> float:
    """The processor time that a run may have used, after this many of the steps it may take."""
    return seconds if most == ANY_STEPS else seconds + STEP_SECONDS * steps


class _Count:
    """The ticks of one run. Whenever they run out, the limits are looked at."""

    on_call = None  # There is no trace function.
    reached_gap, slept = False, 0.0  # Code with ticks reaches neither `todo` nor `sleep`.

    def __init__(self, most: int, seconds: float, deepest: int, counted: Counted) -> None:
        self.stopped = ""
        self.place: Place | None = None
        self.over = False
        self.undo = ExitStack()
        self._rounds = 0
        frames = deepest + sum(1 for _ in traceback.walk_stack(None))
        self._ticks = chain.from_iterable(self._supply(most, seconds, frames))
        # Once the supply ends, every tick raises, so no `except` can swallow the stop.
        ticks = chain(self._ticks, iter(self._halt, None))
        self.undo.enter_context(replaced(counted.builtins, {TICKS: ticks}))
        for function, twin in counted.twins:
            self.undo.callback(setattr, function, "__code__", function.__code__)
            function.__code__ = twin

    def steps(self) -> int:
        unused = sum(1 for _ in self._ticks)
        return TICK_STEPS * (8 * self._rounds - unused)

    def may_sleep(self, length: float) -> bool:
        return True

    def _supply(self, most: int, seconds: float, frames: int) -> Iterator[Iterable[bool]]:
        clock, began = time.monotonic, processor_time()
        last = clock()
        due, memory, wary_until = last + _TICK, 0, 0

        def is_spent() -> bool:
            nonlocal due, memory
            now = held()
            memory = memory or now
            if now - memory > GIGABYTES * 10**9:
                self.stopped = TOO_LARGE
            due = clock() + _TICK
            allowed = _allowance(seconds, most, 8 * TICK_STEPS * self._rounds)
            return bool(self.stopped) or processor_time() - began > allowed

        for rounds in range(1, most // (8 * TICK_STEPS) + 2):
            if self.over or (not rounds % _DEPTH_EVERY and self._is_too_deep(frames)):
                return
            self._rounds = rounds
            for ticks in _SINGLY if rounds <= wary_until else _EIGHT:
                yield ticks
                now = clock()
                if now - last > _SLOW_EIGHT:
                    wary_until = rounds + _WARY_ROUNDS
                if now > due and not self.over and is_spent():
                    return
                last = now

    def _is_too_deep(self, frames: int) -> bool:
        try:
            sys._getframe(frames)
        except ValueError:
            return False
        self.stopped = TOO_DEEP
        return True

    def _halt(self) -> bool:
        if self.place is None:
            frame, self.stopped = sys._getframe(1), self.stopped or TOO_LONG
            self.place = _filler(frame) if self.stopped == TOO_DEEP else Place.at(frame)
        raise Stop(self.stopped)


class _Rearm:
    """Python drops a trace function that raises. This is dropped with it, and puts it back."""

    def __init__(self, watch: "_Watch", frame: FrameType, tracer: Any) -> None:
        self._watch, self._frame, self._tracer = watch, frame, tracer

    def __del__(self) -> None:
        if not self._watch.over:
            self._frame.f_trace = self._tracer
            sys.settrace(self._watch.on_call)


class _Watch:
    """The trace functions of one run. They are closures, because every step pays for them."""

    def __init__(
        self,
        most: int | None,
        seconds: float,
        deepest: int,
        observer: Observer | None,
        each_call: bool,
    ) -> None:
        self.stopped = ""
        self.place: Place | None = None
        self.over = self.reached_gap = False
        self.slept = 0.0
        self.undo = ExitStack()
        steps = depth = first_step = calm_until = wary_until = memory = 0
        stride = _LOOK_OFTEN if seconds < _SHORT_SECONDS else _LOOK_EVERY
        next_look = stride if most is not None else sys.maxsize
        clock = time.monotonic  # It is far cheaper to read than processor time.
        began, due = processor_time(), clock() + _TICK
        met: dict[int, tuple[CodeType, bool, bool]] = {}

        def stop(reason: str) -> None:
            nonlocal next_look, calm_until
            self.stopped, next_look, calm_until = self.stopped or reason, 0, 0

        def look() -> None:
            nonlocal next_look, calm_until
            if self.stopped or most is None:
                return
            if clock() > due:
                weigh()
            past = steps % stride  # Only these looks count steps, so the clock has no say in it.
            if not past and steps > first_step + most:
                stop(TOO_LONG)
            if not self.stopped:
                is_wary = steps < wary_until
                next_look = steps + (1 if is_wary else stride - past)
                calm_until = 0 if is_wary else first_step + most

        def weigh() -> None:
            nonlocal due, wary_until, memory
            wary_until, now = steps + _WARY_STEPS, held()
            memory = memory or now
            if now - memory > GIGABYTES * 10**9:
                stop(TOO_LARGE)
            spent = processor_time() - began + self.slept
            if spent > _allowance(seconds, most or 0, steps - first_step):
                stop(TOO_LONG)
            due = clock() + _TICK

        def may_sleep(length: float) -> bool:
            if depth and most is not None and not self.stopped:
                self.slept += length
                weigh()
            return not self.stopped

        def halt(frame: FrameType, tracer: Any) -> None:
            frame.f_trace = _Rearm(self, frame, tracer)  # type: ignore[assignment]
            raise Stop(self.stopped)

        def on_line(frame: FrameType, event: str, arg: Any) -> Any:
            nonlocal steps, depth, next_look
            steps += 1
            if event == "return":
                depth -= 1
            if observer and not self.stopped and event != "opcode":
                try:
                    observer(frame, event, arg)
                except Stop as asked:
                    stop(str(asked))
            if steps >= next_look:
                if steps < calm_until and clock() < due:  # There is nothing for a look to find.
                    next_look += stride
                    return on_line
                look()
                if self.stopped and self.place is None:
                    self.place = _filler(frame) if self.stopped == TOO_DEEP else Place.at(frame)
                # Other events also come while a generator is thrown away, where errors are lost.
                if self.stopped and event in ("line", "opcode"):
                    halt(frame, on_line)
            return on_line

        def on_call(frame: FrameType, event: str, arg: Any) -> Any:
            nonlocal steps, depth, first_step, began
            known = met.get(id(frame.f_code))
            if known is None:
                known = met[id(frame.f_code)] = self._meet(frame)
            if known[1]:
                if each_call and not depth:
                    first_step, began, self.slept = steps, processor_time(), 0
                depth += 1
                if most is None:
                    frame.f_trace_lines = False
                elif depth > deepest:
                    stop(TOO_DEEP)
                elif known[2]:
                    frame.f_trace_opcodes = True
                return on_line(frame, event, arg)
            if depth or not each_call:
                steps += 1
                if steps >= next_look:
                    look()
                    # A library is left to tidy up, unless it never gets back to the learner.
                    if self.stopped and steps % 4096 == 0:
                        halt(frame, None)
            return None

        self.on_call, self.may_sleep = on_call, may_sleep
        self.steps: Callable[[], int] = lambda: steps

    def _meet(self, frame: FrameType) -> tuple[CodeType, bool, bool]:
        """The first call of some code: the code, whether it is the learner's, and can it spin?"""
        code, names = frame.f_code, frame.f_globals
        self.reached_gap |= code is todo.__code__
        if not is_learners_code(code):
            return code, False, False
        for name in code.co_names:
            if names.get(name) is _SLEEP:
                self.undo.enter_context(replaced(names, {name: _sleep}))
            elif type(names.get(name)).__name__.endswith("ExitAutocall"):  # It ends the kernel.
                self.undo.enter_context(replaced(names, {name: sys.exit}))
        return code, True, _JUMP_TO_ITSELF in code.co_code


def _filler(frame: FrameType) -> Place:
    """Where exactly the stack runs out is an accident. The line that fills it is not."""
    stack = [(f, line) for f, line in traceback.walk_stack(frame)][1:60]
    stack = [(f, line) for f, line in stack if is_learners_code(f.f_code)]
    commonest = Counter(line for _, line in sorted(stack, key=lambda at: at[1])).most_common(1)
    return next(
        (Place.at(f, line) for f, line in stack if line == commonest[0][0]), Place.at(frame)
    )
