"""Counting work with a trace function, where a step is a line, a call or a return.

It is slower than ticks, but it needs no source, sees calls of libraries, and can tell an observer.
"""

import dis
import sys
import time
from collections.abc import Callable
from types import CodeType, FrameType
from typing import Any, NamedTuple

from perfect_play.runtime.budget import TOO_DEEP, TOO_LONG, Budget, Stop, running
from perfect_play.runtime.source import is_learners_code
from perfect_play.runtime.stand_ins import replaced
from perfect_play.runtime.stubs import todo

# Is told of each "call", "line", "exception" and "return" in the learner's code, as `sys.settrace`
# would tell it. It may raise Stop("its reason").
Observer = Callable[[FrameType, str, Any], None]

_SLEEP = time.sleep
# `while True: pass` jumps to itself, which is no new line.
_JUMP_TO_ITSELF = bytes([dis.opmap["JUMP_BACKWARD"], 1])
_TIDYING_STEPS = 4096  # A library is left to tidy up, unless it never gets back to the learner.


def sleep(seconds: float) -> None:
    """Stands in for `time.sleep`, which no trace function could interrupt."""
    if running.budget is None or running.budget.may_sleep(seconds):
        _SLEEP(seconds)


class _Met(NamedTuple):
    code: CodeType  # It is kept, so that its `id` stays its own.
    is_learners: bool
    can_spin: bool


class Tracer:
    """The trace functions of one run. With `each_call`, each call of the learner's starts anew."""

    def __init__(
        self, budget: Budget, observer: Observer | None, each_call: bool, lines: bool
    ) -> None:
        self.budget, self.reached_gap = budget, False
        self._observer, self._each_call, self._lines = observer, each_call, lines
        self._depth, self._next_look = 0, 0 if lines else sys.maxsize
        self._met: dict[int, _Met] = {}

    def on_call(self, frame: FrameType, event: str, arg: Any) -> Any:
        budget, met = self.budget, self._met.get(id(frame.f_code)) or self._meet(frame)
        if not met.is_learners:
            if self._depth or not self._each_call:
                budget.steps += 1
                if budget.steps >= self._next_look:
                    self._look()
                    if budget.stopped and budget.steps % _TIDYING_STEPS == 0:
                        self._halt(frame, None)
            return None
        if self._each_call and not self._depth:
            budget.renew()
        self._depth += 1
        frame.f_trace_lines = self._lines
        if self._lines and met.can_spin:
            frame.f_trace_opcodes = True
        if self._depth > budget.depth:
            budget.stop(TOO_DEEP)
        return self.on_line(frame, event, arg)

    def on_line(self, frame: FrameType, event: str, arg: Any) -> Any:
        budget = self.budget
        budget.steps += 1
        if event == "return":
            self._depth -= 1
        if self._observer and not budget.stopped and event != "opcode":
            try:
                self._observer(frame, event, arg)
            except Stop as asked:
                budget.stop(str(asked))
        if budget.steps >= self._next_look:
            self._look()
        if budget.stopped:
            budget.note_place(frame)
            # Other events also come while a generator is thrown away, where errors are lost.
            if event in ("line", "opcode"):
                self._halt(frame, self.on_line)
        return self.on_line

    def _look(self) -> None:
        budget = self.budget
        if budget.steps > budget.last_step:
            budget.stop(TOO_LONG)
        gap = 1 if budget.stopped or budget.look() else budget.stride
        self._next_look = min(budget.steps + gap, budget.last_step + 1)

    def _halt(self, frame: FrameType, on_line: Any) -> None:
        frame.f_trace = _Rearm(self, frame, on_line)  # type: ignore[assignment]
        raise Stop(self.budget.stopped)

    def _meet(self, frame: FrameType) -> _Met:
        """The first call of some code."""
        code, names = frame.f_code, frame.f_globals
        self.reached_gap |= code is todo.__code__
        met = _Met(code, is_learners_code(code), _JUMP_TO_ITSELF in code.co_code)
        for name in code.co_names if met.is_learners else ():
            if names.get(name) is _SLEEP:
                self.budget.undo.enter_context(replaced(names, {name: sleep}))
            elif type(names.get(name)).__name__.endswith("ExitAutocall"):  # It ends the kernel.
                self.budget.undo.enter_context(replaced(names, {name: sys.exit}))
        self._met[id(code)] = met
        return met


class _Rearm:
    """Python drops a trace function that raises. This is dropped with it, and puts it back.

    Nothing else runs between that and the learner's `except`, which would go on unwatched.
    """

    def __init__(self, tracer: Tracer, frame: FrameType, on_line: Any) -> None:
        self._tracer, self._frame, self._on_line = tracer, frame, on_line

    def __del__(self) -> None:
        if not self._tracer.budget.is_over:
            self._frame.f_trace = self._on_line
            sys.settrace(self._tracer.on_call)
