"""Calling an attempt so that, whatever it does, the call comes back.

Work is measured in steps: lines of the learner's Python, and calls into libraries. That count is
the same on a slow machine as on a fast one. A clock stands behind it, for what steps cannot see.
"""

import ctypes
import inspect
import sys
import threading
import time
from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass
from types import FrameType
from typing import Any, Self

from perfect_play.runtime.source import is_learners
from perfect_play.runtime.stand_ins import Printout
from perfect_play.runtime.stubs import todo

SECONDS = 2.5  # For one call, plus a microsecond for every step that it is seen to take.
ALL_STEPS = 25_000_000  # For all the calls of one check together.
DEPTH = 1_500  # Room for 200 stones, at several frames a stone.

Observer = Callable[[FrameType, str, Any], None]


class Stop(BaseException):
    """Ends a call. It is no Exception, so that `except Exception` does not swallow it."""


@dataclass(frozen=True)
class Outcome:
    """How one call ended."""

    value: Any = None
    error: BaseException | None = None
    stopped: bool = False
    reached_gap: bool = False
    steps: int = 0
    printed: str = ""

    @property
    def returned(self) -> bool:
        return self.error is None and not self.stopped and not self.reached_gap


class Runner:
    """Makes the calls of one check. Use it in a `with`, which starts and ends the clock."""

    def __init__(self, printout: Printout) -> None:
        self._printout = printout
        self._thread = ctypes.c_ulong(threading.get_ident())
        self._finished = threading.Event()
        self._lock = threading.Lock()
        self._clock = threading.Thread(target=self._keep_time, daemon=True)
        self._overdue: Callable[[], bool] | None = None
        self._steps = 0
        self._seconds = 0.0
        self._timed_out = False

    def __enter__(self) -> Self:
        self._clock.start()
        return self

    def __exit__(self, *error: object) -> None:
        self._finished.set()
        self._clock.join()

    @property
    def exhausted(self) -> bool:
        """Has the check as a whole used up its steps or its time?"""
        patience = 1.2 * SECONDS + 5e-6 * self._steps
        return self._timed_out or self._steps > ALL_STEPS or self._seconds > patience

    def run(
        self,
        find: Callable[[], Callable[..., Any]],
        args: tuple[Any, ...],
        limit: int | None,
        observer: Observer | None = None,
    ) -> Outcome:
        """Call `find()` on a copy of `args`, for at most `limit` steps, or else uncounted."""
        if self.exhausted:
            return Outcome(stopped=True)
        steps, most = 0, limit or 0
        stopped = reached_gap = False
        depth = _depth() + DEPTH

        def on_line(frame: FrameType, event: str, arg: Any) -> Any:
            nonlocal steps, stopped
            steps += 1
            # Other events also come while a generator is being thrown away, where errors are lost.
            if steps > most and event == "line":
                stopped = True
                raise Stop
            if observer:
                observer(frame, event, arg)
            return on_line

        def on_call(frame: FrameType, event: str, arg: Any) -> Any:
            nonlocal steps, reached_gap
            if sys.getrecursionlimit() > depth:
                sys.setrecursionlimit(depth)  # A huge limit lets endless recursion kill Python.
            if is_learners(frame.f_code.co_filename):
                return on_line(frame, event, arg)
            steps += 1
            reached_gap = reached_gap or frame.f_code is todo.__code__
            return None

        def overdue() -> bool:
            if not stopped and time.monotonic() - started > SECONDS + 1e-6 * steps:
                self._timed_out = True
            return stopped or self._timed_out

        value, error = None, None
        args = deepcopy(args)
        self._printout.tail = ""
        old_trace, old_depth, started = sys.gettrace(), sys.getrecursionlimit(), time.monotonic()
        try:
            try:
                self._overdue = overdue
                sys.setrecursionlimit(depth)
                function = find()
                sys.settrace(on_call if limit else None)
                value = function(*args)
            finally:
                sys.settrace(None)
                self._stand_down()
        except Stop:
            stopped = True
        except KeyboardInterrupt:
            raise
        except BaseException as raised:
            error = raised
        finally:
            self._stand_down()  # Again, in case the clock struck during the first time.
            sys.setrecursionlimit(old_depth)
            sys.settrace(old_trace)
        self._steps += steps
        self._seconds += time.monotonic() - started
        reached_gap = reached_gap or isinstance(error, NotImplementedError)
        stopped = stopped or self._timed_out
        return Outcome(value, error, stopped, reached_gap, steps, self._printout.tail)

    def _stand_down(self) -> None:
        with self._lock:
            self._overdue = None

    def _keep_time(self) -> None:
        # Strike again and again: a bare `except:` can swallow one blow, but seldom all of them.
        while not self._finished.wait(0.02):
            with self._lock:
                if self._overdue and self._overdue():
                    ctypes.pythonapi.PyThreadState_SetAsyncExc(self._thread, ctypes.py_object(Stop))


def _depth() -> int:
    frame, depth = inspect.currentframe(), 0
    while frame:
        frame, depth = frame.f_back, depth + 1
    return depth
