"""Try the edits, the likeliest first, and offer one only when it has passed the whole check.

The budget is of counted work (see `probing.py`), so every machine finds the same line.
"""

import ast
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, replace
from itertools import islice
from math import inf

from perfect_play.runtime.footprint import ceiling
from perfect_play.runtime.purity import is_plain
from perfect_play.runtime.runner import Outcome, processor_time, run
from perfect_play.runtime.source import blank_lines_above
from perfect_play.tutor.attempts import Attempt
from perfect_play.tutor.cases import key_of
from perfect_play.tutor.diagnosis import find_waste
from perfect_play.tutor.inputs import Args
from perfect_play.tutor.probing import PROBE_STEPS, Behaviour
from perfect_play.tutor.repair import costs
from perfect_play.tutor.repair.borrowing import HABITS, borrowings, shapes
from perfect_play.tutor.repair.given import given_lines
from perfect_play.tutor.repair.listing import Edit, Listing, patched, tidied
from perfect_play.tutor.repair.omissions import omissions
from perfect_play.tutor.repair.program import Program
from perfect_play.tutor.repair.statements import statements
from perfect_play.tutor.repair.story import story
from perfect_play.tutor.repair.survey import Survey
from perfect_play.tutor.repair.swaps import swaps
from perfect_play.tutor.repair.taste import oddities
from perfect_play.tutor.result import Failure, Pointer
from perfect_play.tutor.verdict import try_all
from perfect_play.tutor.visits import visits_too_many

# In work from the start of the check: when sifting ends, and when confirming does.
SIFTING_WORK, ALL_WORK = 55_000_000, 80_000_000
LEAST_SIFTING = 15_000_000  # It has this much even after a costly verdict.
EDIT_WORK, CHARACTER_WORK = 150, 30  # For making one edit, and for compiling one character.
BACKSTOP_SECONDS = 20  # For work that no count sees, such as long loops inside `sum`.
MOST_LINES = 150
MOST_BYTES = 400_000_000  # For whatever grows in a way that the bounds do not know.
LEASH = 4_000  # The steps that an edit is given at first.
MANY = 3  # Failing inputs that a change must mend, besides those that helped to choose it.
ENOUGH_PASSED = 15  # With fewer than MANY, passing this many inputs still earns the line alone.


@dataclass(frozen=True)
class Candidate:
    listing: Listing
    edit: Edit

    @property
    def text(self) -> str:
        return patched(self.listing.text, self.edit.patches)


def find_line(behaviour: Behaviour, failure: Failure, effort: float) -> Pointer | None:
    """The line to look at, if a small change there makes the attempt pass."""
    program, inputs = Program(behaviour.attempt), behaviour.exercise.inputs
    lines = sum(u.end_lineno - u.lineno for listing in program.listings for u in listing.units)
    cases = [tuple(args) for args in (*inputs.small(), *inputs.known())]
    if not program.entry or lines > MOST_LINES or not is_plain(cases):
        return None
    with ceiling(MOST_BYTES):
        return _Search(behaviour, failure, program, effort).best()


def _sift(copy: Behaviour, args: Args, steps: int) -> Outcome:
    """Few steps need little time, which also keeps a list that doubles from filling the memory."""
    return copy.once(args, steps, seconds=min(0.2, 0.02 + steps * 1e-6))


class _Search:
    def __init__(
        self, behaviour: Behaviour, failure: Failure, program: Program, effort: float
    ) -> None:
        self.behaviour, self.failure, self.program = behaviour, failure, program
        self.meter, self.backstop = behaviour.meter, processor_time() + BACKSTOP_SECONDS
        self.sift_until = self.meter.work + effort * max(
            LEAST_SIFTING, SIFTING_WORK - self.meter.work
        )
        self.stop_at = self.sift_until + effort * (ALL_WORK - SIFTING_WORK)
        self.names = tuple(filter(None, (behaviour.attempt.method, behaviour.exercise.name)))
        self.usual = shapes(ast.parse(f"{HABITS}\n{behaviour.exercise.solution}"))
        self.survey = Survey()
        for args in failure.after[:3]:
            behaviour.run(args, 20_000, self.survey)
        behaviour.observed(failure.args, self.survey, 50_000)
        small = behaviour.exercise.inputs.small()
        # Whichever input last caught an edit is tried first on the next. A costly example waits
        # behind a few cheap inputs.
        spread = small[: len(small) // 2 : max(1, len(small) // 20)]
        example = [*failure.after[:3], failure.args]
        is_costly = failure.args not in small and failure.outcome.steps > LEASH
        first = [*spread[:6], *example] if is_costly else [*example, *spread]
        self.cases = [*first, *(args for args in small[:400] if args not in first)]
        self.choosers: set[Hashable] = {key_of(failure.args)}  # Inputs that have caught an edit.
        self.gate = first[0] if is_costly else failure.args
        taken = 0 if failure.outcome.stopped else failure.outcome.steps
        self.leash = LEASH + 5 * min(taken, LEASH)
        self.generous = min(PROBE_STEPS, 150_000 + 3 * taken)
        # On the small inputs, this many steps have proved too slow on large ones.
        self.too_costly = inf

    def best(self) -> Pointer | None:
        if not self._fails_alike():
            return None  # As built here it is not the code that failed, so say nothing.
        survivors: dict[Candidate, int] = {}
        closes = inf
        for candidate in self._candidates():
            if candidate.edit.cost > closes or len(survivors) >= costs.MOST_RIVALS:
                if pointer := self._confirmed(survivors):
                    return pointer
                survivors, closes = {}, inf
            if self.meter.work > self.sift_until or processor_time() > self.backstop:
                break
            if (steps := self._steps(candidate)) is not None and self._reads_well(candidate):
                survivors[candidate] = steps
                closes = min(
                    closes, max(candidate.edit.cost, self._rank(candidate)) + costs.RIVALRY
                )
        return self._confirmed(survivors)

    def _fails_alike(self) -> bool:
        copy, failure = self._copy(None), self.failure
        if copy is None:
            return False
        outcome = _sift(copy, failure.args, self.generous)
        if failure.after or failure.outcome.stopped or outcome.stopped:
            return self._steps(None) is None
        if failure.outcome.error:
            return outcome.error is not None
        return outcome.returned and not self.behaviour.is_right(failure.args, outcome)

    def _candidates(self) -> Iterator[Candidate]:
        found, exercise = [], self.behaviour.exercise
        crash = self.failure.outcome.place
        for listing in self.program.listings:
            given = given_lines(listing.text, exercise, listing is self.program.listings[0])
            edits = [*swaps(listing, self.survey), *omissions(listing, self.survey)]
            edits += statements(listing, self.survey)
            edits += borrowings(listing, self.survey, exercise.solution)
            self.meter.work += EDIT_WORK * len(edits)
            for edit in edits:
                if crash and (crash.filename, crash.line) == (listing.filename, edit.line):
                    edit = replace(edit, extra=edit.extra + costs.AT_THE_CRASH)
                if given.allow(listing.lines_changed(edit), edit.line):
                    found.append(Candidate(listing, edit))
        seen = {listing.text for listing in self.program.listings}
        for candidate in sorted(found, key=lambda candidate: candidate.edit.cost):
            if (text := candidate.text) not in seen:
                seen.add(text)
                yield candidate

    def _copy(self, candidate: Candidate | None) -> Behaviour | None:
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

    def _steps(self, candidate: Candidate | None) -> int | None:
        """The steps that it takes on the failing input and the small ones; None if it fails one."""
        copy, spent, steps = self._copy(candidate), 0, self.leash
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
                self.choosers.add(key_of(self.cases.pop(index)))
                self.cases.insert(0 if outcome.steps < LEASH else min(index, 4), args)
                return None
            if (spent := spent + outcome.steps) > self.too_costly or self._is_over():
                return None
        return spent

    def _is_over(self) -> bool:
        return self.meter.work > self.stop_at or processor_time() > self.backstop

    def _reads_well(self, candidate: Candidate) -> bool:
        return oddities(ast.parse(candidate.text)) <= oddities(candidate.listing.tree)

    def _confirmed(self, survivors: dict[Candidate, int]) -> Pointer | None:
        caught: list[Args] = []
        fewest = min(survivors.values(), default=0)
        ranks = {c: self._rank(c) + costs.detour(steps, fewest) for c, steps in survivors.items()}
        for candidate in sorted(survivors, key=ranks.__getitem__):
            if self._is_over() or survivors[candidate] > self.too_costly:
                continue
            changed = self._copy(candidate)
            if changed is None or not changed.right_on(caught):
                continue
            failure = find_waste(changed, None) or try_all(changed)[0] or self._veto(changed)
            if failure is None:
                if visits_too_many(changed):
                    continue
                return self._pointer(candidate, changed)
            if failure.outcome.stopped:
                self.too_costly = survivors[candidate] - 1
            elif not changed.is_right(failure.args, failure.outcome):
                caught.append(failure.args)
                self.choosers.add(key_of(failure.args))
                self.cases.insert(min(len(self.cases), 4), failure.args)
        return None

    def _veto(self, changed: Behaviour) -> Failure | None:
        spare = self.behaviour.exercise.spare()
        return next(
            (Failure(a, changed.alone(a)) for a in spare if not changed.right_on([a])), None
        )

    def _rank(self, candidate: Candidate) -> float:
        before, after = shapes(candidate.listing.tree), shapes(ast.parse(candidate.text))
        gain = len((after - before) & self.usual) - len((before - after) & self.usual)
        return candidate.edit.cost + costs.oddness(gain)

    def _pointer(self, candidate: Candidate, changed: Behaviour) -> Pointer | None:
        listing, edit, exercise = candidate.listing, candidate.edit, self.behaviour.exercise
        changed = self.behaviour.of(changed.attempt, inf)
        inputs = exercise.inputs
        others = [*inputs.small(), *exercise.spare(), *inputs.seeded(), *inputs.known()]
        fresh = [args for args in others if key_of(args) not in self.choosers]
        is_proven = len(list(islice(self._mended(fresh, changed), MANY))) == MANY
        if not is_proven and len(others) < ENOUGH_PASSED:
            return None
        after, home = tidied(listing.text, edit.patches), ""
        if listing is not self.program.listings[0]:
            unit = next(u for u in listing.units if edit.line <= u.end_lineno)
            home = getattr(unit, "name", None) or listing.of(unit).partition("=")[0].strip()
        did = story(self.behaviour, changed, self.failure, listing, edit.line, after)
        source = listing.lines[edit.line - 1].strip()
        above = "\n" * blank_lines_above(listing.filename)
        line, change = edit.line + len(above), above + after if is_proven else None
        return Pointer(
            line, source, home, edit.missing, did, above + listing.text, change, edit.slip.name
        )

    def _mended(self, cases: list[Args], changed: Behaviour) -> Iterator[Args]:
        """Those on which the attempt fails, and the changed copy does not."""
        mine = self.behaviour.of(self.behaviour.attempt, self.meter.work + LEAST_SIFTING)
        mine.attempt.memory.restore()  # Only once, since a stale cache may be the fault.
        for args in cases:
            if mine.exhausted:
                return
            outcome = mine.run(args, self.generous)
            if not mine.is_right(args, outcome):
                theirs = changed.observed(args, None, self.generous // 2)
                if changed.is_right(args, theirs):
                    yield args
