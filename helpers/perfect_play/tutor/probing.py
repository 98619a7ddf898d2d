"""Questions that can be put to an attempt by running it."""

from collections.abc import Callable, Iterable
from typing import Any

from perfect_play.runtime.runner import Observer, Outcome, Runner
from perfect_play.runtime.values import same
from perfect_play.tutor.attempts import Attempt
from perfect_play.tutor.inputs import Args
from perfect_play.tutor.watching import CallWatch

PROBE_STEPS = 600_000  # Probes are small, and a diagnosis is not worth a long wait.

Model = Callable[..., Any]


class Behaviour:
    """An attempt beside the right answers."""

    def __init__(self, attempt: Attempt, reference: Model, runner: Runner) -> None:
        self.attempt = attempt
        self.runner = runner
        self._reference = reference
        self._expected: dict[str, Any] = {}
        self._alone: dict[str, Outcome] = {}

    def expected(self, args: Args) -> Any:
        if repr(args) not in self._expected:
            self._expected[repr(args)] = self._reference(*args)
        return self._expected[repr(args)]

    def is_right(self, args: Args, outcome: Outcome) -> bool:
        return outcome.returned and same(outcome.value, self.expected(args))

    def run(self, args: Args, limit: int | None, observer: Observer | None = None) -> Outcome:
        """One call, with whatever earlier calls have left behind."""
        return self.runner.run(self.attempt.fresh, args, limit, observer)

    def alone(self, args: Args) -> Outcome:
        """One call, as if it were the first of the check."""
        if repr(args) not in self._alone:
            self._alone[repr(args)] = self.observed(args, None)
        return self._alone[repr(args)]

    def observed(self, args: Args, observer: Observer | None, limit: int = PROBE_STEPS) -> Outcome:
        if not self.runner.exhausted:
            self.attempt.memory.restore()
        return self.run(args, limit, observer)

    def watch(self, args: Args) -> CallWatch:
        watch = CallWatch()
        self.observed(args, watch, PROBE_STEPS // 4)
        return watch

    def says(self, args: Args, answer: Any) -> bool:
        outcome = self.alone(args)
        return outcome.returned and same(outcome.value, answer)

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
