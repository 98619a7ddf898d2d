"""Try the edits, the likeliest first, and offer one only when it has passed the whole check.

The budget is of counted work (see `probing.py`), so every machine finds the same line.
"""

import ast
from collections.abc import Iterator
from itertools import islice
from math import inf

from perfect_play.runtime.footprint import ceiling
from perfect_play.runtime.purity import is_plain
from perfect_play.runtime.source import blank_lines_above
from perfect_play.tutor.cases import key_of
from perfect_play.tutor.common_mistakes import waste
from perfect_play.tutor.inputs import Args
from perfect_play.tutor.probing import Behaviour
from perfect_play.tutor.repair import costs
from perfect_play.tutor.repair.borrowing import HABITS, shapes
from perfect_play.tutor.repair.candidates import Candidate, candidates
from perfect_play.tutor.repair.listing import tidied
from perfect_play.tutor.repair.program import Program
from perfect_play.tutor.repair.sieve import LEAST_SIFTING, Sieve
from perfect_play.tutor.repair.story import story
from perfect_play.tutor.result import Failure, Pointer
from perfect_play.tutor.verdict import try_all
from perfect_play.tutor.visits import visits_too_many

MOST_LINES, MOST_NODES = 150, 4_000
MOST_BYTES = 400_000_000  # For whatever grows in a way that the bounds do not know.
MANY = 3  # Failing inputs that a change must mend, besides those that helped to choose it.
ENOUGH_PASSED = 15  # With fewer than MANY, passing this many inputs still earns the line alone.

Rivals = dict[Candidate, int]  # Edits that are right on the small inputs, with their steps there.


def find_line(behaviour: Behaviour, failure: Failure, effort: float) -> Pointer | None:
    """The line to look at, if a small change there makes the attempt pass."""
    program, inputs = Program(behaviour.attempt), behaviour.exercise.inputs
    cases = [tuple(args) for args in (*inputs.small(), *inputs.known())]
    if not program.entry or program.lines() > MOST_LINES or not is_plain(cases):
        return None
    if sum(len(list(listing.nodes())) for listing in program.listings) > MOST_NODES:
        return None
    with ceiling(MOST_BYTES):
        return _Search(behaviour, failure, program, effort).best()


class _Search:
    def __init__(
        self, behaviour: Behaviour, failure: Failure, program: Program, effort: float
    ) -> None:
        self.behaviour, self.failure, self.program = behaviour, failure, program
        self.sieve = Sieve(behaviour, failure, program, effort)
        self.usual = shapes(ast.parse(f"{HABITS}\n{behaviour.exercise.solution}"))

    def best(self) -> Pointer | None:
        if not self.sieve.fails_alike():
            return None  # As built here it is not the code that failed, so say nothing.
        for rivals in self._rounds():
            if found := self._confirmed(rivals):
                return self._pointer(*found)
        return None

    def _rounds(self) -> Iterator[Rivals]:
        """The edits that get through the sieve, in groups that are about as likely."""
        rivals, closes = Rivals(), inf
        for candidate in candidates(self.behaviour, self.failure, self.program):
            if candidate.edit.cost > closes or len(rivals) >= costs.MOST_RIVALS:
                yield rivals
                rivals, closes = Rivals(), inf
            if not self.sieve.may_sift:
                break
            if (steps := self.sieve.steps(candidate)) is not None and candidate.reads_well():
                rivals[candidate] = steps
                likelihood = max(candidate.edit.cost, self._rank(candidate))
                closes = min(closes, likelihood + costs.RIVALRY)
        yield rivals

    def _rank(self, candidate: Candidate) -> float:
        before, after = shapes(candidate.listing.tree), shapes(ast.parse(candidate.text))
        gain = len((after - before) & self.usual) - len((before - after) & self.usual)
        return candidate.edit.cost + costs.oddness(gain)

    def _confirmed(self, rivals: Rivals) -> tuple[Candidate, Behaviour] | None:
        """The best of them that passes the whole check, and its changed copy."""
        sieve, caught, fewest = self.sieve, list[Args](), min(rivals.values(), default=0)
        ranks = {c: self._rank(c) + costs.detour(steps, fewest) for c, steps in rivals.items()}
        for candidate in sorted(rivals, key=ranks.__getitem__):
            if sieve.is_over or rivals[candidate] > sieve.too_costly:
                continue
            changed = sieve.copy(candidate)
            if changed is None or not changed.right_on(caught) or waste(changed):
                continue
            failure = try_all(changed)[0] or self._veto(changed)
            if failure is None:
                if not visits_too_many(changed):
                    return candidate, changed
            elif failure.outcome.stopped:
                sieve.too_costly = rivals[candidate] - 1
            else:
                caught.append(failure.args)
                sieve.add(failure.args)
        return None

    def _veto(self, changed: Behaviour) -> Failure | None:
        spare = self.behaviour.exercise.spare()
        return next(
            (Failure(a, changed.alone(a)) for a in spare if not changed.right_on([a])), None
        )

    def _pointer(self, candidate: Candidate, changed: Behaviour) -> Pointer | None:
        listing, edit, exercise = candidate.listing, candidate.edit, self.behaviour.exercise
        changed, inputs = changed.afresh(), exercise.inputs
        others = [*inputs.small(), *exercise.spare(), *inputs.seeded(), *inputs.known()]
        fresh = [args for args in others if key_of(args) not in self.sieve.choosers]
        is_proven = len(list(islice(self._mended(fresh, changed), MANY))) == MANY
        if not is_proven and len(others) < ENOUGH_PASSED:
            return None
        after, home = tidied(listing.text, edit.patches), ""
        if listing is not self.program.listings[0]:
            unit = next(u for u in listing.units if edit.line <= u.end_lineno)
            home = getattr(unit, "name", None) or listing.of(unit).partition("=")[0].strip()
        above = "\n" * blank_lines_above(listing.filename)
        return Pointer(
            line=edit.line + len(above),
            source=listing.lines[edit.line - 1].strip(),
            home=home,
            missing=edit.missing,
            did=story(self.behaviour, changed, self.failure, listing, edit.line, after),
            before=above + listing.text,
            after=above + after if is_proven else None,
            kind=edit.slip.name,
            is_borrowed=edit.slip in costs.BORROWED,
        )

    def _mended(self, cases: list[Args], changed: Behaviour) -> Iterator[Args]:
        """Those on which the attempt fails, and the changed copy does not."""
        behaviour, steps = self.behaviour, self.sieve.generous
        mine = behaviour.of(behaviour.attempt, behaviour.meter.work + LEAST_SIFTING)
        mine.attempt.memory.restore()  # Only once, since a stale cache may be the fault.
        for args in cases:
            if mine.exhausted:
                return
            if not mine.is_right(args, mine.run(args, steps)):
                if changed.is_right(args, changed.observed(args, None, steps // 2)):
                    yield args
