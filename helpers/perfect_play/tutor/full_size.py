"""An attempt that has passed, tried again on the way up to its exercise's full size.

Only processor time can see a loop inside `sum` or a slice. It is judged as a ratio to a good
solution's in the same run, so the speed of the machine drops out.
"""

import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from random import Random
from statistics import median
from types import FrameType
from typing import Any

from perfect_play.runtime.counting import frames_waiting
from perfect_play.runtime.machine import safe_depth, tick
from perfect_play.runtime.runner import (
    ANY_STEPS,
    DEPTH,
    GIGABYTES,
    TOO_LARGE,
    Observer,
    Outcome,
    processor_time,
)
from perfect_play.runtime.source import Place
from perfect_play.runtime.values import clip, show, show_call
from perfect_play.tutor.cases import copy_of
from perfect_play.tutor.exercise import FullSize
from perfect_play.tutor.inputs import Args
from perfect_play.tutor.pages import Block, Code, Table, Words
from perfect_play.tutor.probing import Behaviour, collected_after
from perfect_play.tutor.reports import crash

MARGIN = 15  # An attempt may take this many times as long as the good solution.
# But that multiple may not grow to FALLING_BEHIND times what it was on small inputs, unless it
# stays under LEAST_MARGIN. A loop inside `sum` is so quick that only its growth gives it away.
FALLING_BEHIND, LEAST_MARGIN = 2.5, 6
LEAST_TURNS = 10_000_000  # It is always allowed the time of this many turns of a plain loop.
TURNS_ALONE = 50_000_000  # The same, where there is no good solution to time.
TRACING_COST = 4  # Code that cannot be given ticks runs this much slower under the runner.
MOST_DEPTH = 2 * DEPTH
PROFILE_SECONDS, PROFILED_STEP = 1.0, 4e-6  # The second is what timing one step costs.
HIDDEN_LOOP = 5  # A line that takes as long as this many usual lines has a loop inside.


@dataclass(frozen=True)
class Sizing:
    """Is it right and fast enough at full size? None if that could not be tried."""

    fits: bool | None
    blocks: tuple[Block, ...]
    example: Args | None = None  # The input that it gets wrong.


@dataclass(frozen=True)
class _Trial:
    """One input. A trap has no size."""

    size: int | None
    args: Args
    outcome: Outcome
    allowed: float  # seconds
    good: Outcome | None

    @property
    def is_late(self) -> bool:
        return bool(self.outcome.stopped) or self.outcome.seconds > self.allowed


def at_full_size(behaviour: Behaviour, full: FullSize) -> Sizing:
    """Stops at the first input that goes badly, which for a slow attempt is far below full size."""
    turn, done = _turn_seconds(), list[_Trial]()
    for size, args in _inputs(full):
        good, allowed = None, TURNS_ALONE * turn
        if not full.alone:
            good = _timed(full.good or behaviour.exercise.reference, args)
            allowed = max(
                (_margin(done) if size else MARGIN) * (good.seconds + tick()), LEAST_TURNS * turn
            )
            if not good.returned:
                return _beyond_this_machine(full)
        if behaviour.attempt.counted is None:
            allowed *= TRACING_COST
        trial = _Trial(size, args, _run(behaviour, args, allowed), allowed, good)
        if trial.is_late or not trial.outcome.returned or not _is_right(behaviour, trial):
            return _failed(behaviour, full, trial, done)
        done.append(trial)
    if full.alone:
        words = f"It is fast enough at size {full.about}. Its answers there were not checked."
    else:
        words = f"It is right, and fast enough, with {full.about}."
    return Sizing(True, (Words(words, "Full size too."),))


def _measurable() -> float:
    """A shorter time is mostly noise, or the clock's own tick."""
    return max(4e-4, 6 * tick())


def _margin(done: list[_Trial]) -> float:
    timed = [(t.outcome.seconds, t.good.seconds) for t in done if t.good and t.size]
    at_first = [mine / good for mine, good in timed if good > _measurable()][:3]
    if len(at_first) < 3:
        return MARGIN
    return min(MARGIN, max(LEAST_MARGIN, FALLING_BEHIND * median(at_first)))


def ladder(least: int, size: int) -> list[int]:
    """Sizes up to this one. The rungs below the last add about a half to its cost.

    >>> ladder(9, 20), ladder(10, 1000)
    ([10, 12, 14, 16, 18, 20], [15, 31, 62, 125, 250, 1000])
    """
    if size <= 32:  # So small a limit means that the cost is exponential.
        return list(range(size, least - 1, -2))[::-1]
    halves = (size >> shift for shift in range(size.bit_length(), 1, -1))
    return [*(half for half in halves if half >= least), size]


def _inputs(full: FullSize) -> Iterator[tuple[int | None, Args]]:
    yield from ((size, full.make(Random(size), size)) for size in ladder(full.least, full.size))
    yield from ((None, args) for args in full.traps())


def _turn_seconds() -> float:
    """How long one turn of a plain loop takes here and now."""
    turns, began, cells = 0, processor_time(), [0] * 1001
    while (spent := processor_time() - began) < max(0.04, _measurable()):
        for index in range(1000):
            cells[index + 1] = cells[index] + index
        turns += 1000
    return spent / turns


def _timed(good: Callable[..., Any], args: Args) -> Outcome:
    """Our own solution, with nothing to slow it. It may be too deep for this machine."""
    args, limit = copy_of(args), sys.getrecursionlimit()
    room = min(4 * MOST_DEPTH, safe_depth())
    sys.setrecursionlimit(frames_waiting() + room)
    try:
        with collected_after():  # As for the attempt.
            began = processor_time()
            value = good(*args)
            return Outcome(value, seconds=processor_time() - began)
    except RecursionError as error:
        return Outcome(error=error)
    finally:
        sys.setrecursionlimit(limit)


def _run(
    behaviour: Behaviour, args: Args, seconds: float, observer: Observer | None = None
) -> Outcome:
    behaviour.attempt.memory.restore()
    return behaviour.once(args, ANY_STEPS, observer, seconds, MOST_DEPTH)


def _is_right(behaviour: Behaviour, trial: _Trial) -> bool:
    if trial.good is None or behaviour.exercise.same(trial.outcome.value, trial.good.value):
        return True
    accept = behaviour.exercise.accept
    return accept is not None and accept(trial.args, trial.outcome.value)


def _beyond_this_machine(full: FullSize) -> Sizing:
    words = f"At full size, {full.about}, the recursion is deeper than "
    if sys.platform == "emscripten":
        words += "a browser has room for. The installed course can try it."
    else:
        words += (
            "this machine's Python has room for. A judge may have more, and a table needs none."
        )
    return Sizing(None, (Words(words, "Full size was not tried."),))


def _failed(behaviour: Behaviour, full: FullSize, trial: _Trial, done: list[_Trial]) -> Sizing:
    outcome, lead = trial.outcome, "Not yet at full size."
    call = show_call(behaviour.attempt.name or behaviour.exercise.name, trial.args)
    where = f"On `{call}`" if trial.size is None else f"At size {trial.size:,}"
    blocks: list[Block] = []
    if isinstance(outcome.error, RecursionError):
        if outcome.depth < MOST_DEPTH:
            return _beyond_this_machine(full)
        words = (
            f"{where}, the recursion went too deep: a check lets {MOST_DEPTH:,} calls wait at "
            "once, whatever the recursion limit says. Filling a table needs no such stack."
        )
        blocks += [Code(str(outcome.place))] if outcome.place else []
    elif outcome.stopped == TOO_LARGE:
        words = f"{where}, it needed over {GIGABYTES} GB of memory."
    elif outcome.error is not None:
        words = f"`{call}` raised an error."
        blocks += crash(outcome)
    elif trial.is_late:
        words = f"{where}, it needed more than {_time(trial.allowed)}"
        words += (
            f", where a good solution takes {_time(trial.good.seconds)}." if trial.good else "."
        )
        blocks += [*_growth(done, trial), *_costliest_line(behaviour, done, trial)]
    else:
        expected = show(trial.good.value if trial.good else None)
        words = f"`{call}` should be `{expected}`, but yours gave `{show(outcome.value)}`."
    if "…" in words:
        words += " The report's `.example` holds the whole input."
    return Sizing(False, (Words(f"Full size is {full.about}. {words}", lead), *blocks), trial.args)


def _time(seconds: float) -> str:
    """
    >>> _time(0.0234), _time(1.234)
    ('23 ms', '1.2 s')
    """
    if seconds < (least := max(1e-4, tick())):
        return f"under {float(f'{1000 * least:.2g}'):g} ms"
    return f"{float(f'{1000 * seconds:.2g}'):g} ms" if seconds < 1 else f"{seconds:.1f} s"


def _growth(done: list[_Trial], last: _Trial) -> Iterator[Block]:
    """The times on the last few rungs, each as a multiple of the one before."""
    if last.size is None or len(done) < 2:
        return

    def column(times: list[float]) -> Iterator[str]:
        for before, seconds in zip([0.0, *times], times, strict=False):
            yield _time(seconds) + (
                f" (× {seconds / before:.1f})" if before > _measurable() else ""
            )

    shown = [*done[-3:], last]
    columns = {
        "Size": [f"{trial.size:,}" for trial in shown],
        "Yours": [*column([t.outcome.seconds for t in shown[:-1]]), f"over {_time(last.allowed)}"],
    }
    if last.good:
        columns["A good solution"] = list(column([t.good.seconds for t in shown if t.good]))
    yield Table(tuple(columns), tuple(zip(*columns.values(), strict=True)))


class _Profile:
    """An observer. It charges the time until the next event to the line that is running."""

    def __init__(self) -> None:
        self.seconds: dict[tuple[str, int], float] = {}
        self.runs: Counter[tuple[str, int]] = Counter()
        self.places: dict[tuple[str, int], Place] = {}
        self._line, self._since = ("", 0), 0.0
        self._clock = processor_time if tick() < PROFILED_STEP * 10 else time.perf_counter

    def __call__(self, frame: FrameType, event: str, arg: Any) -> None:
        if self._line in self.places:
            self.seconds[self._line] += self._clock() - self._since
        running = frame.f_back if event == "return" and frame.f_back else frame
        self._line = running.f_code.co_filename, running.f_lineno
        if event == "line":
            if self._line not in self.places:
                self.places[self._line], self.seconds[self._line] = Place.at(frame), 0.0
            self.runs[self._line] += 1
        self._since = self._clock()


def _costliest_line(behaviour: Behaviour, done: list[_Trial], last: _Trial) -> Iterator[Block]:
    """It times a whole run if it can, since the start of one may be spent on other lines."""
    costs = [(t, t.outcome.seconds + PROFILED_STEP * t.outcome.steps) for t in done if last.size]
    affordable = [t for t, cost in costs if PROFILE_SECONDS / 20 < cost < PROFILE_SECONDS]
    trial, profile = (affordable or [last])[-1], _Profile()
    is_whole = _run(behaviour, trial.args, 1.5 * PROFILE_SECONDS, profile).returned
    if not (total := sum(profile.seconds.values())):
        return
    line = max(profile.seconds, key=profile.seconds.__getitem__)
    place, share = profile.places[line], profile.seconds[line] / total
    each = {at: seconds / profile.runs[at] for at, seconds in profile.seconds.items()}
    usual = median([each[at] for at, _ in profile.runs.most_common(4) if at != line] or [total])
    run = f"a run at size {trial.size:,}" if is_whole and trial.size else "the start of that run"
    words = f"`{clip(place.source, 100)}`: {share:.0%} of {run}, timed line by line."
    if each[line] > HIDDEN_LOOP * usual > 0:
        words += (
            f" Each time, that line takes as long as {each[line] / usual:,.0f} others. A line can "
            "hide a loop: `sum`, `max`, a slice, a copy and `in` on a list visit every item."
        )
    yield Words(words, f"Most time goes to {place.name},")
