"""Questions that can be put to an attempt by running it."""

import gc
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from math import inf
from typing import Any

from perfect_play.recording.stack import Stack
from perfect_play.recording.trace import Call, Limits
from perfect_play.runtime import runner
from perfect_play.runtime.purity import is_plain
from perfect_play.runtime.runner import LIMITS, TOO_LONG, Observer, Outcome
from perfect_play.runtime.stand_ins import Printout
from perfect_play.runtime.values import same
from perfect_play.tutor.attempts import Attempt
from perfect_play.tutor.cases import Case, copy_of, key_of, unrolled
from perfect_play.tutor.exercise import Exercise
from perfect_play.tutor.inputs import Args

PROBE_STEPS = 600_000  # Probes are small, and a diagnosis is not worth a long wait.
ALL_STEPS = 60_000_000  # For all the calls of one check together.

# Work is counted in steps of code with ticks, about 60 ns each. This is what other things cost.
TRACED_WORK, OBSERVED_WORK, CALL_WORK, SECOND_WORK = 4, 25, 700, 16_000_000

Model = Callable[..., Any]


@contextmanager
def collected_after() -> Iterator[None]:
    """Collect garbage after a call, and not during it.

    A recursive closure keeps its memo alive until a collection. With none during the call, all
    that the call made is still young, and the cheapest kind of collection frees it.
    """
    collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        gc.collect(0)
        if collecting:
            gc.enable()


@dataclass
class Meter:
    """The work of one check so far. It is the same on every machine."""

    work: float = 0
    overhead: int = (
        0  # The steps that the attempt takes whatever the input, as on a sieve of primes.
    )


class Behaviour:
    """An attempt beside the right answers."""

    def __init__(self, attempt: Attempt, exercise: Exercise, printout: Printout) -> None:
        self.attempt, self.exercise, self.printout = attempt, exercise, printout
        self.steps, self.seconds = 0, 0.0
        self.most_steps = 0  # Of one call that came to its end.
        self.untried: Args | None = None  # The first input that there was no time left for.
        self.meter = Meter()
        self._stuck, self._deadline = False, inf
        self._expected: dict[Hashable, Any] = {}
        self._alone: dict[Hashable, Outcome] = {}

    def of(self, attempt: Attempt, deadline: float) -> "Behaviour":
        """Another attempt, beside the same answers. It is not run once the meter shows this."""
        other = Behaviour(attempt, self.exercise, self.printout)
        other._expected, other.meter, other._deadline = self._expected, self.meter, deadline
        return other

    def afresh(self) -> "Behaviour":
        """The same attempt, with all of a check's steps and time before it again."""
        return self.of(self.attempt, inf)

    @property
    def exhausted(self) -> bool:
        """Has the check as a whole used up its steps or its time?"""
        patience = 4 * runner.SECONDS + 2e-6 * self.steps
        late = self.seconds > patience or self.meter.work > self._deadline
        return late or self._stuck or self.steps > ALL_STEPS

    def expected(self, args: Args) -> Any:
        if isinstance(args, Case):
            return args.answer
        if (key := key_of(args)) not in self._expected:
            self._expected[key] = self.exercise.reference(*copy_of(args))
        return self._expected[key]

    def is_right(self, args: Args, outcome: Outcome) -> bool:
        if not outcome.returned:
            return False
        if self.exercise.accept:
            return self.exercise.accept(args, outcome.value)
        expected, same = self.expected(args), self.exercise.same
        if isinstance(args, Case) and not is_plain(expected):  # Its `==` is the reader's own.
            return runner.run(same, (outcome.value, expected)).value is True
        return same(outcome.value, expected)

    def once(
        self,
        args: Args,
        limit: int,
        observer: Observer | None = None,
        seconds: float | None = None,
        depth: int | None = None,
    ) -> Outcome:
        """One call on a copy of the arguments, which leaves no table behind in memory."""
        attempt, args = self.attempt, copy_of(args)
        function = (lambda *args: unrolled(attempt(*args))) if self.exercise.unrolls else attempt
        counted = attempt.counted if attempt.counted and is_plain(args) else None
        with collected_after():
            outcome = runner.run(
                function,
                args,
                steps=limit,
                seconds=seconds,
                observer=observer,
                counted=counted,
                bounded=attempt.bounded,
                depth=depth,
                modest=attempt.is_copy,
            )
            if outcome.error:
                BaseException.with_traceback(outcome.error, None)
            each = OBSERVED_WORK if observer else 1 if counted else TRACED_WORK
            self.meter.work += CALL_WORK + each * outcome.steps
            if outcome.stopped in LIMITS and outcome.steps < limit:  # The steps could not see it.
                self.meter.work += SECOND_WORK * (seconds or runner.SECONDS)
            return outcome

    def run(
        self, args: Args, limit: int, observer: Observer | None = None, seconds: float | None = None
    ) -> Outcome:
        """One call, with whatever earlier calls have left behind."""
        if self.exhausted:
            return Outcome(stopped=TOO_LONG)
        outcome = self.once(args, limit, observer, seconds)
        self.steps += outcome.steps
        self.seconds += outcome.seconds
        self.most_steps = max(self.most_steps, 0 if outcome.stopped else outcome.steps)
        # A call that the steps could not stop would cost as much again, each time it was asked.
        self._stuck = outcome.stopped in LIMITS and outcome.steps < limit
        return replace(outcome, printed=self.printout.take())

    def alone(self, args: Args) -> Outcome:
        """One call, as if it were the first of the check."""
        if (key := key_of(args)) not in self._alone:
            self._alone[key] = self.observed(args, None)
        return self._alone[key]

    def observed(self, args: Args, observer: Observer | None, limit: int | None = None) -> Outcome:
        self.attempt.memory.restore()
        return self.run(args, limit or PROBE_STEPS + self.meter.overhead, observer)

    def watch(self, args: Args) -> list[Call]:
        stack = Stack(Limits(calls=PROBE_STEPS), surroundings=False)
        self.observed(args, stack, PROBE_STEPS // 4)
        return stack.trace.calls

    def says(self, args: Args, answer: Any) -> bool:
        outcome = self.alone(args)
        return outcome.returned and same(outcome.value, answer)

    def says_none(self, args: Args) -> bool:
        return self.alone(args).returned and self.alone(args).value is None

    def fails(self, args: Args) -> bool:
        """Does it give a wrong answer or crash, when this is the first call?"""
        outcome = self.alone(args)
        return not (outcome.stopped or outcome.reached_gap or self.is_right(args, outcome))

    def right_on(self, cases: Iterable[Args]) -> bool:
        return all(self.is_right(args, self.alone(args)) for args in cases)

    def acts_like(self, models: Iterable[Model], cases: list[Args]) -> bool:
        """Does it give every answer that one of these wrong solutions gives?

        They must share at least two wrong answers, since one could be a coincidence.
        """
        return any(
            all(self.says(args, model(*args)) for args in cases)
            and sum(not self.right_on([args]) for args in cases) >= 2
            for model in models
        )
