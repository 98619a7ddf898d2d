"""The one runner: it calls a learner's code so that, whatever the code does, the call comes back.

`budget.py` holds the limits. Code that has been given ticks counts its own steps (`counting.py`).
Any other code, and any that is observed, runs under a trace function (`tracing.py`). What one step
can do inside Python itself is bounded by `bounds.py`.
"""

import sys
import time
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from math import inf
from typing import Any

from perfect_play.runtime.budget import ANY_STEPS as ANY_STEPS
from perfect_play.runtime.budget import TOO_DEEP, Budget, running
from perfect_play.runtime.budget import TOO_LARGE as TOO_LARGE
from perfect_play.runtime.budget import TOO_LONG as TOO_LONG
from perfect_play.runtime.budget import Stop as Stop
from perfect_play.runtime.budget import processor_time as processor_time
from perfect_play.runtime.counting import Counted, Twins, swapped, ticking
from perfect_play.runtime.machine import safe_depth
from perfect_play.runtime.source import Place, is_learners_code, own_file
from perfect_play.runtime.stand_ins import replaced
from perfect_play.runtime.tracing import Observer as Observer
from perfect_play.runtime.tracing import Tracer, sleep

# What one call is allowed, unless its caller says otherwise.
STEPS = 3_000_000
SECONDS = 2.5
DEPTH = 1_500  # Calls waiting at once, if the machine has room: 200 stones, and frames to spare.
GIGABYTES = 1  # That it may add to the memory in use.

LIMITS = (TOO_LONG, TOO_LARGE)  # The reasons for a stop that are not an observer's.

_SET_LIMIT = sys.setrecursionlimit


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
    depth: int = 0  # For a RecursionError: our limit that it reached, unless it is Python's own.
    caller: Place | None = (
        None  # If `place` is in a helper: the last line of the attempt's own cell.
    )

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
    bounded: Twins = (),
    depth: int | None = None,
    modest: bool = False,
) -> Outcome:
    """Call `function(*args)` within the limits; with `steps=None` there are none, and no lines.

    With `each_call`, the function is one of ours, and the limits start afresh each time that it
    calls the learner's code. `bounded` is the code to swap in if the run is traced.

    >>> run(divmod, (7, 2)).value, run(divmod, (7, 0)).returned
    ((3, 1), False)
    """
    if steps is None:
        budget = Budget(ANY_STEPS, inf, sys.maxsize, GIGABYTES)
    else:
        seconds = SECONDS if seconds is None else seconds
        budget = Budget(steps, seconds, min(depth or DEPTH, safe_depth()), GIGABYTES, modest)
    tracer, started = None, processor_time()
    with budget.undo as undo:
        undo.enter_context(replaced(vars(time), {"sleep": sleep}))
        undo.enter_context(replaced(vars(sys), {"setrecursionlimit": setrecursionlimit}))
        if counted and steps is not None and not observer:
            budget.wants_ceiling = counted.is_pure
            undo.enter_context(ticking(counted, budget))
        else:
            undo.enter_context(swapped(bounded))
            tracer = Tracer(budget, observer, each_call, lines=steps is not None)
        value, error = _call(function, args, budget, tracer and tracer.on_call)
    seconds = processor_time() - started + budget.all_slept
    return _outcome(value, error, budget, bool(tracer and tracer.reached_gap), seconds)


def setrecursionlimit(limit: int) -> None:
    """Stands in for Python's, since the runner has a limit of its own."""


def _call(
    function: Callable[..., Any], args: tuple[Any, ...], budget: Budget, trace: Any
) -> tuple[Any, BaseException | None]:
    outer, old_trace, old_depth = running.budget, sys.gettrace(), sys.getrecursionlimit()
    try:
        try:
            running.budget = budget
            if budget.depth < sys.maxsize:
                # Our own count must run out first: an overflow in a trace function ends it.
                _SET_LIMIT(min(old_depth, 10**6) + 4 * budget.depth)
            sys.settrace(trace)
            return function(*args), None
        finally:
            budget.is_over = True
            sys.settrace(None)
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        return None, error
    finally:
        running.budget = outer
        _SET_LIMIT(old_depth)
        sys.settrace(old_trace)


def _outcome(
    value: Any, error: BaseException | None, budget: Budget, reached_gap: bool, seconds: float
) -> Outcome:
    stopped, place, caller = budget.stopped, budget.place, None
    if stopped:
        value = error = None
    if stopped == TOO_DEEP:
        stopped, error = "", RecursionError(f"more than {budget.depth:,} calls waited at once")
    elif error is not None and not budget.is_modest:  # Nobody is shown where a copy crashed.
        frames = traceback.walk_tb(error.__traceback__)
        own = [(frame, line) for frame, line in frames if is_learners_code(frame.f_code)]
        place = Place.at(*own[-1]) if own else None
        callers = [at for at in own if at[0].f_code.co_filename == own_file.get()]
        caller = Place.at(*callers[-1]) if callers and callers[-1] is not own[-1] else None
    if isinstance(error, MemoryError):  # It is how WebAssembly's own limit shows.
        stopped, error = TOO_LARGE, None
    reached_gap |= isinstance(error, NotImplementedError)
    depth = budget.depth if budget.stopped == TOO_DEEP else 0
    return Outcome(
        value, error, stopped, place, reached_gap, budget.steps, seconds, "", depth, caller
    )
