"""Questions that can be put to an attempt by running it."""

import gc
from collections.abc import Callable, Iterable
from copy import deepcopy
from dataclasses import replace
from math import inf
from typing import Any

from perfect_play.recording.stack import Stack
from perfect_play.recording.trace import Call, Limits
from perfect_play.runtime import runner
from perfect_play.runtime.runner import LIMITS, TOO_LONG, Observer, Outcome
from perfect_play.runtime.stand_ins import Printout
from perfect_play.runtime.values import same
from perfect_play.tutor.attempts import Attempt
from perfect_play.tutor.exercise import Exercise
from perfect_play.tutor.inputs import Args

PROBE_STEPS = 600_000  # Probes are small, and a diagnosis is not worth a long wait.
ALL_STEPS = 60_000_000  # For all the calls of one check together.

Model = Callable[..., Any]


def try_once(
    function: Callable[..., Any],
    args: Args,
    steps: int,
    observer: Observer | None = None,
    seconds: float | None = None,
) -> Outcome:
    """One call on a copy of the arguments, which leaves no table behind in memory."""
    args, collecting = deepcopy(args), gc.isenabled()
    # A recursive closure keeps its memo alive until a collection. With none during the call,
    # all that the call made is still young, and the cheapest kind of collection frees it.
    gc.disable()
    try:
        outcome = runner.run(function, args, steps=steps, observer=observer, seconds=seconds)
        if outcome.error:
            BaseException.with_traceback(outcome.error, None)
        return outcome
    finally:
        gc.collect(0)
        if collecting:
            gc.enable()


class Behaviour:
    """An attempt beside the right answers."""

    def __init__(self, attempt: Attempt, exercise: Exercise, printout: Printout) -> None:
        self.attempt, self.exercise, self.printout = attempt, exercise, printout
        self.steps, self.seconds = 0, 0.0
        self._stuck, self._deadline = False, inf
        self._expected: dict[str, Any] = {}
        self._alone: dict[str, Outcome] = {}

    def of(self, attempt: Attempt, deadline: float) -> "Behaviour":
        """Another attempt, beside the same answers. It is not run after this processor time."""
        other = Behaviour(attempt, self.exercise, self.printout)
        other._expected, other._deadline = self._expected, deadline
        return other

    @property
    def exhausted(self) -> bool:
        """Has the check as a whole used up its steps or its time?"""
        patience = 4 * runner.SECONDS + 2e-6 * self.steps
        late = self.seconds > patience or runner.processor_time() > self._deadline
        return late or self._stuck or self.steps > ALL_STEPS

    def expected(self, args: Args) -> Any:
        if repr(args) not in self._expected:
            self._expected[repr(args)] = self.exercise.reference(*deepcopy(args))
        return self._expected[repr(args)]

    def is_right(self, args: Args, outcome: Outcome) -> bool:
        return outcome.returned and same(outcome.value, self.expected(args))

    def run(
        self, args: Args, limit: int, observer: Observer | None = None, seconds: float | None = None
    ) -> Outcome:
        """One call, with whatever earlier calls have left behind."""
        if self.exhausted:
            return Outcome(stopped=TOO_LONG)
        outcome = try_once(self.attempt, args, limit, observer, seconds)
        self.steps += outcome.steps
        self.seconds += outcome.seconds
        # A call that the steps could not stop would cost as much again, each time it was asked.
        self._stuck = outcome.stopped in LIMITS and outcome.steps < limit
        return replace(outcome, printed=self.printout.take())

    def alone(self, args: Args) -> Outcome:
        """One call, as if it were the first of the check."""
        if repr(args) not in self._alone:
            self._alone[repr(args)] = self.observed(args, None)
        return self._alone[repr(args)]

    def observed(self, args: Args, observer: Observer | None, limit: int = PROBE_STEPS) -> Outcome:
        self.attempt.memory.restore()
        return self.run(args, limit, observer)

    def watch(self, args: Args) -> list[Call]:
        stack = Stack(Limits(calls=PROBE_STEPS), surroundings=False)
        self.observed(args, stack, PROBE_STEPS // 4)
        return stack.trace.calls

    def says(self, args: Args, answer: Any) -> bool:
        outcome = self.alone(args)
        return outcome.returned and same(outcome.value, answer)

    def says_none(self, args: Args) -> bool:
        return self.alone(args).returned and self.alone(args).value is None

    def right_on(self, cases: Iterable[Args]) -> bool:
        return all(self.says(args, self.expected(args)) for args in cases)

    def acts_like(self, models: Iterable[Model], cases: list[Args]) -> bool:
        """Does it give every answer that one of these wrong solutions gives?

        They must share at least two wrong answers, since one could be a coincidence.
        """
        return any(
            all(self.says(args, model(*args)) for args in cases)
            and sum(not self.right_on([args]) for args in cases) >= 2
            for model in models
        )
