"""Build changed copies, and throw out at little cost those that fail a small input."""

from collections.abc import Hashable
from math import inf

from perfect_play.runtime.runner import Outcome, processor_time, run
from perfect_play.tutor.attempts import Attempt
from perfect_play.tutor.cases import key_of
from perfect_play.tutor.inputs import Args
from perfect_play.tutor.probing import PROBE_STEPS, Behaviour
from perfect_play.tutor.repair.candidates import Candidate
from perfect_play.tutor.repair.program import Program
from perfect_play.tutor.result import Failure

# In work from the start of the check: when sifting ends, and when confirming does.
SIFTING_WORK, ALL_WORK = 55_000_000, 80_000_000
LEAST_SIFTING = 15_000_000  # It has this much even after a costly verdict.
CHARACTER_WORK = 30  # For compiling one character.
BACKSTOP_SECONDS = 20  # For work that no count sees, such as long loops inside `sum`.
LEASH = 4_000  # The steps that an edit is given at first.


def _sift(copy: Behaviour, args: Args, steps: int) -> Outcome:
    """Few steps need little time."""
    return copy.once(args, steps, seconds=min(0.2, 0.02 + steps * 1e-6))


class Sieve:
    """The small inputs, in the order that has caught the most edits, and the search's budget."""

    def __init__(
        self, behaviour: Behaviour, failure: Failure, program: Program, effort: float
    ) -> None:
        self.behaviour, self.failure, self.program = behaviour, failure, program
        self.meter, self.backstop = behaviour.meter, processor_time() + BACKSTOP_SECONDS
        sifting = max(LEAST_SIFTING, SIFTING_WORK - self.meter.work)
        self.sift_until = self.meter.work + effort * sifting
        self.stop_at = self.sift_until + effort * (ALL_WORK - SIFTING_WORK)
        self.names = tuple(filter(None, (behaviour.attempt.method, behaviour.exercise.name)))
        self.cases, self.gate = self._first_order()
        self.choosers: set[Hashable] = {key_of(failure.args)}  # Inputs that have caught an edit.
        taken = 0 if failure.outcome.stopped else failure.outcome.steps
        self.leash = LEASH + 5 * min(taken, LEASH) + self.meter.overhead
        self.generous = min(PROBE_STEPS, 150_000 + 3 * taken) + self.meter.overhead
        self.too_costly = inf  # On the small inputs, so many steps have proved too slow on large.

    def _first_order(self) -> tuple[list[Args], Args]:
        """The inputs, and the one that is cheap to ask. A costly example waits behind a few."""
        small, failure = self.behaviour.exercise.inputs.small(), self.failure
        spread = small[: len(small) // 2 : max(1, len(small) // 20)]
        example = [*failure.after[:3], failure.args]
        is_costly = (
            failure.args not in small and failure.outcome.steps > LEASH + self.meter.overhead
        )
        first = [*spread[:6], *example] if is_costly else [*example, *spread]
        cases = [*first, *(args for args in small[:400] if args not in first)]
        return cases, first[0] if is_costly else failure.args

    @property
    def may_sift(self) -> bool:
        return self.meter.work <= self.sift_until and not self.is_over

    @property
    def is_over(self) -> bool:
        return self.meter.work > self.stop_at or processor_time() > self.backstop

    def add(self, args: Args) -> None:
        """An input has caught an edit that got through."""
        self.choosers.add(key_of(args))
        self.cases.insert(min(len(self.cases), 4), args)

    def fails_alike(self) -> bool:
        """Does an unchanged copy fail as the attempt did?"""
        copy, failure = self.copy(None), self.failure
        if copy is None:
            return False
        outcome = _sift(copy, failure.args, self.generous)
        if failure.after or failure.outcome.stopped or outcome.stopped:
            return self.steps(None) is None
        if failure.outcome.error:
            return outcome.error is not None
        return outcome.returned and not self.behaviour.is_right(failure.args, outcome)

    def copy(self, candidate: Candidate | None) -> Behaviour | None:
        """The changed attempt, or None if the change is not Python."""
        listing, patches = (candidate.listing, candidate.edit.patches) if candidate else (None, ())
        self.meter.work += CHARACTER_WORK * self.program.length(listing)
        try:
            build = self.program.builder(listing, patches)
        except (SyntaxError, ValueError):
            return None
        ticks = self.program.enclosure.counted
        built = run(build, steps=PROBE_STEPS, seconds=0.3, counted=ticks, modest=True)
        self.meter.work += built.steps
        if not callable(built.value):
            return None
        try:
            return self.behaviour.of(Attempt(built.value, self.names, ticks), self.stop_at)
        except TypeError:  # The change has left a class without its method.
            return None

    def steps(self, candidate: Candidate | None) -> int | None:
        """The steps that it takes on the failing input and the small ones; None if it fails one."""
        copy, spent, steps = self.copy(candidate), 0, self.leash
        if copy is None:
            return None
        for index, args in enumerate(self.cases):
            outcome = _sift(copy, args, steps)
            if outcome.stopped and steps < self.generous and args is not self.gate:
                # Many edits never end, so only one that is right somewhere is given long.
                if not self.behaviour.is_right(self.gate, _sift(copy, self.gate, steps)):
                    return None
                steps = self.generous
                outcome = _sift(copy, args, steps)
            if not self.behaviour.is_right(args, outcome):
                # Whichever input last caught an edit is tried first on the next.
                self.choosers.add(key_of(self.cases.pop(index)))
                self.cases.insert(
                    0 if outcome.steps < LEASH + self.meter.overhead else min(index, 4), args
                )
                return None
            if (spent := spent + outcome.steps) > self.too_costly or self.is_over:
                return None
        return spent
