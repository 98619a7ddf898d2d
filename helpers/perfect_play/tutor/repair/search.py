"""Try the edits, the likeliest first, and offer one only when it has passed the whole check."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import inf, log

from perfect_play.runtime.purity import is_plain
from perfect_play.runtime.runner import Outcome, processor_time, run
from perfect_play.runtime.source import blank_lines_above
from perfect_play.tutor.attempts import Attempt
from perfect_play.tutor.diagnosis import find_waste
from perfect_play.tutor.inputs import Args
from perfect_play.tutor.probing import PROBE_STEPS, Behaviour
from perfect_play.tutor.repair.borrowing import HABITS, borrowings, shapes
from perfect_play.tutor.repair.listing import Edit, Listing, patched, tidied
from perfect_play.tutor.repair.omissions import omissions
from perfect_play.tutor.repair.program import Program
from perfect_play.tutor.repair.statements import statements
from perfect_play.tutor.repair.story import story
from perfect_play.tutor.repair.survey import Survey
from perfect_play.tutor.repair.swaps import swaps
from perfect_play.tutor.result import Failure, Pointer
from perfect_play.tutor.verdict import try_all

# In processor time, from the start of the check: when sifting ends, and when confirming does.
SIFTING_SECONDS = 3.8
ALL_SECONDS = 5.2
MOST_LINES = 150
RIVALRY = 0.75  # Edits that cost up to this much more than the first to survive are its rivals.
MOST_RIVALS = 10
LEASH = 4_000  # The steps that an edit is given at first.


@dataclass(frozen=True)
class Candidate:
    listing: Listing
    edit: Edit


def find_line(
    behaviour: Behaviour, failure: Failure, began: float, effort: float
) -> Pointer | None:
    """The line to look at, if a small change there makes the attempt pass."""
    program = Program(behaviour.attempt)
    lines = sum(u.end_lineno - u.lineno for listing in program.listings for u in listing.units)
    inputs = behaviour.exercise.inputs
    if (
        not program.entry
        or lines > MOST_LINES
        or not is_plain([tuple(args) for args in (*inputs.small(), *inputs.known())])
    ):
        return None
    search = _Search(behaviour, failure, program)
    return search.best(began + effort * SIFTING_SECONDS, began + effort * ALL_SECONDS)


def _sift(copy: Behaviour, args: Args, steps: int) -> Outcome:
    """Few steps need little time, which also keeps a list that doubles from filling the memory."""
    return copy.once(args, steps, seconds=min(0.2, 0.02 + steps * 1e-6))


class _Search:
    def __init__(self, behaviour: Behaviour, failure: Failure, program: Program) -> None:
        self.behaviour, self.failure, self.program = behaviour, failure, program
        self.names = tuple(filter(None, (behaviour.attempt.method, behaviour.exercise.name)))
        self.usual = shapes(ast.parse(f"{HABITS}\n{behaviour.exercise.solution}"))
        self.survey = Survey()
        for args in failure.after[:3]:
            behaviour.run(args, 20_000, self.survey)
        behaviour.observed(failure.args, self.survey, 200_000)
        small = behaviour.exercise.inputs.small()
        # Whichever input last caught an edit is tried first on the next. A costly example waits
        # behind a few cheap inputs.
        spread = small[: len(small) // 2 : max(1, len(small) // 20)]
        example = [*failure.after[:3], failure.args]
        is_costly = failure.args not in small and failure.outcome.steps > LEASH
        first = [*spread[:6], *example] if is_costly else [*example, *spread]
        self.cases = [*first, *(args for args in small[:400] if args not in first)]
        self.gate = first[0] if is_costly else failure.args
        taken = 0 if failure.outcome.stopped else failure.outcome.steps
        self.leash, self.generous = (
            LEASH + 5 * min(taken, LEASH),
            min(PROBE_STEPS, 150_000 + 3 * taken),
        )
        # On the small inputs, this many steps have proved too slow on large ones.
        self.too_costly = inf

    def best(self, sift_until: float, stop_at: float) -> Pointer | None:
        if not self._fails_alike():
            return None  # As built here it is not the code that failed, so say nothing.
        survivors: dict[Candidate, int] = {}
        closes = inf
        for candidate in self._candidates():
            if candidate.edit.cost > closes or len(survivors) >= MOST_RIVALS:
                if pointer := self._confirmed(survivors, stop_at):
                    return pointer
                survivors, closes = {}, inf
            if processor_time() > sift_until:
                break
            if (steps := self._cost(candidate, stop_at)) is not None:
                survivors[candidate] = steps
                closes = min(closes, max(candidate.edit.cost, self._rank(candidate)) + RIVALRY)
        return self._confirmed(survivors, stop_at)

    def _fails_alike(self) -> bool:
        built = self._build(None)
        if not callable(built):
            return False
        function, failure = (
            self.behaviour.of(Attempt(built, self.names, self.program.enclosure.counted), inf),
            self.failure,
        )
        for args in failure.after[:3]:
            _sift(function, args, self.generous)
        outcome = _sift(function, failure.args, self.generous)
        if failure.after or failure.outcome.stopped or outcome.stopped:
            return self._cost(None, inf) is None
        if failure.outcome.error:
            return type(outcome.error) is type(failure.outcome.error)
        return outcome.returned and not self.behaviour.is_right(failure.args, outcome)

    def _candidates(self) -> Iterator[Candidate]:
        found, solution = [], self.behaviour.exercise.solution
        crash = self.failure.outcome.place
        for listing in self.program.listings:
            edits = [*swaps(listing, self.survey), *omissions(listing, self.survey)]
            edits += [
                *statements(listing, self.survey),
                *borrowings(listing, self.survey, solution),
            ]
            for edit in edits:
                if crash and (crash.filename, crash.line) == (listing.filename, edit.line):
                    edit = replace(edit, cost=edit.cost - 0.2)
                found.append(Candidate(listing, edit))
        seen = {listing.text for listing in self.program.listings}
        for candidate in sorted(found, key=lambda candidate: candidate.edit.cost):
            text = patched(candidate.listing.text, candidate.edit.patches)
            if text not in seen:
                seen.add(text)
                yield candidate

    def _build(self, candidate: Candidate | None) -> object:
        """The changed attempt, or None if the change is not Python."""
        listing, patches = (candidate.listing, candidate.edit.patches) if candidate else (None, ())
        try:
            build = self.program.builder(listing, patches)
        except (SyntaxError, ValueError):
            return None
        return run(build, steps=PROBE_STEPS, seconds=0.3).value

    def _cost(self, candidate: Candidate | None, stop_at: float) -> int | None:
        """The steps that it takes on the failing input and the small ones; None if it fails one."""
        built = self._build(candidate)
        if not callable(built):
            return None
        function, spent = (
            self.behaviour.of(Attempt(built, self.names, self.program.enclosure.counted), inf),
            0,
        )
        steps = self.leash
        for index, args in enumerate(self.cases):
            outcome = _sift(function, args, steps)
            if outcome.stopped and steps < self.generous and args is not self.gate:
                # Many edits never end, so only one that is right somewhere is given long.
                if not self.behaviour.is_right(self.gate, _sift(function, self.gate, steps)):
                    return None
                steps = self.generous
                outcome = _sift(function, args, steps)
            if not self.behaviour.is_right(args, outcome):
                self.cases.insert(
                    0 if outcome.steps < LEASH else min(index, 4), self.cases.pop(index)
                )
                return None
            if (spent := spent + outcome.steps) > self.too_costly or processor_time() > stop_at:
                return None
        return spent

    def _confirmed(self, survivors: dict[Candidate, int], stop_at: float) -> Pointer | None:
        caught: list[Args] = []
        cheapest = min(survivors.values(), default=0)
        # An edit that works round the slip, or puts the memo out of action, takes more steps.
        detour = {c: min(1, max(0, 1.5 * log(n / cheapest) - 0.3)) for c, n in survivors.items()}
        for candidate in sorted(survivors, key=lambda c: self._rank(c) + detour[c]):
            built = self._build(candidate)
            if (
                built is None
                or processor_time() > stop_at
                or survivors[candidate] > self.too_costly
            ):
                continue
            changed = self.behaviour.of(
                Attempt(built, self.names, self.program.enclosure.counted), stop_at
            )
            if not all(changed.is_right(args, changed.alone(args)) for args in caught):
                continue
            failure = find_waste(changed, None) or try_all(changed)[0]
            if failure is None:
                return self._pointer(candidate, changed)
            if failure.outcome.stopped:
                self.too_costly = survivors[candidate] - 1
            elif not changed.is_right(failure.args, failure.outcome):
                caught.append(failure.args)
                self.cases.insert(min(len(self.cases), 4), failure.args)
        return None

    def _rank(self, candidate: Candidate) -> float:
        """Of two edits that pass, one may only make up for the slip, and so look less usual."""
        before = shapes(candidate.listing.tree)
        after = shapes(ast.parse(patched(candidate.listing.text, candidate.edit.patches)))
        gain = len((after - before) & self.usual) - len((before - after) & self.usual)
        return candidate.edit.cost - 0.2 * max(-4, min(4, gain))

    def _pointer(self, candidate: Candidate, changed: Behaviour) -> Pointer:
        listing, edit = candidate.listing, candidate.edit
        after = tidied(listing.text, edit.patches)
        home = ""
        if listing is not self.program.listings[0]:
            unit = next(u for u in listing.units if edit.line <= u.end_lineno)
            home = getattr(unit, "name", None) or listing.of(unit).partition("=")[0].strip()
        did = story(self.behaviour, changed, self.failure, listing, edit.line, after)
        source = listing.lines[edit.line - 1].strip()
        above = "\n" * blank_lines_above(listing.filename)
        line = edit.line + len(above)
        return Pointer(line, source, home, edit.missing, did, above + listing.text, above + after)
