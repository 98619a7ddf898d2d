"""The limits of one run, and how much of them it has used. Every way of counting asks here.

Work is measured in steps. That count is the same on a slow machine as on a fast one. Processor time
stands behind it for what steps cannot see, and `time.sleep` is charged as if it were work. None of
these changes when the machine is busy, and none needs a thread, which a browser does not have.
"""

import sys
import threading
import time
import traceback
from collections import Counter
from collections.abc import Callable
from contextlib import ExitStack
from types import FrameType

from perfect_play.runtime.footprint import ceiling, held
from perfect_play.runtime.source import Place, is_learners_code

ANY_STEPS = sys.maxsize  # With this limit, only time ends a run.
STEP_SECONDS = 0.5e-6  # What a run is allowed for each step that it is seen to take.
TOO_LONG, TOO_LARGE, TOO_DEEP = "too long", "too large", "too deep"

# A changed copy of an attempt is a program that nobody wrote, so it is allowed less.
MODEST_GIGABYTES, MODEST_BITS = 0.1, 1 << 20

processor_time: Callable[[], float] = getattr(time, "thread_time", time.monotonic)

_WEIGH_EVERY = 0.002  # seconds
_CEILING = 1.2  # Times the limit on memory. It stops a step that grows past that between looks.
# After a gap this long between two looks, steps have become costly, as when a list doubles at each.
_SLOW_GAP, _WARY_STEPS = 1e-4, 64


class Stop(BaseException):
    """Ends a run. It is raised again at every line, so no `except` can swallow it."""


class Budget:
    """Whoever counts adds to `steps`, and calls `look` after each `stride` of lines or ticks."""

    def __init__(
        self, steps: int, seconds: float, depth: int, gigabytes: float, modest: bool = False
    ) -> None:
        self.most_steps, self.seconds, self.depth = steps, seconds, depth
        self.bytes = int(1e9 * (min(gigabytes, MODEST_GIGABYTES) if modest else gigabytes))
        self.bits = MODEST_BITS if modest else 8 * self.bytes  # Of one integer.
        self.is_modest, self.stride = modest, 2 if modest else 8
        self.steps, self.all_slept = 0, 0.0
        self.stopped = ""
        self.place: Place | None = None  # The learner's line at which it was stopped.
        self.is_over = False
        self.undo = ExitStack()  # What is changed for the length of the run.
        self.wants_ceiling = False  # A library may end the process if it is refused memory.
        self._looked = time.perf_counter()  # It is far cheaper to read than processor time.
        self._due, self._wary_until, self._memory = self._looked + _WEIGH_EVERY, 0, 0
        self.renew()

    def renew(self) -> None:
        """Allow all the steps and the time again, from now on."""
        self._first_step, self.last_step = self.steps, self.steps + self.most_steps
        self._began = processor_time() + self.all_slept

    def stop(self, reason: str) -> None:
        self.stopped = self.stopped or reason

    def look(self) -> bool:
        """Stop the run if its time or memory is spent. Should the very next step look again?"""
        before, self._looked = self._looked, time.perf_counter()
        if self._looked - before > _SLOW_GAP:
            self._wary_until = self.steps + _WARY_STEPS
        if self._looked > self._due:
            self.weigh()
        return self.steps < self._wary_until

    def may_sleep(self, seconds: float) -> bool:
        self.all_slept += seconds
        self.weigh()
        return not self.stopped

    def weigh(self) -> None:
        """Read the memory and the processor time, which is slow."""
        if self.is_over:
            return
        now = held()
        if not self._memory and self.wants_ceiling:
            self.undo.enter_context(ceiling(int(_CEILING * self.bytes)))
        self._memory = self._memory or now
        if now - self._memory > self.bytes:
            self.stop(TOO_LARGE)
        earned = 0 if self.most_steps == ANY_STEPS else self.steps - self._first_step
        if processor_time() + self.all_slept - self._began > self.seconds + STEP_SECONDS * earned:
            self.stop(TOO_LONG)
        self._looked = time.perf_counter()
        self._due = self._looked + _WEIGH_EVERY

    def note_place(self, frame: FrameType) -> None:
        """Note where the run was stopped: in this frame, or in the learner's nearest to it."""
        if self.place is not None or self.is_modest:
            return
        stack = [at for at in traceback.walk_stack(frame) if is_learners_code(at[0].f_code)][:60]
        if self.stopped == TOO_DEEP and len(stack) > 1:
            # Where exactly the stack runs out is an accident. The line that fills it is not.
            [(filler, _)] = Counter(sorted(line for _, line in stack[1:])).most_common(1)
            stack = [at for at in stack[1:] if at[1] == filler]
        self.place = Place.at(*stack[0]) if stack else None


class _Running(threading.local):
    budget: Budget | None = None


running = _Running()
