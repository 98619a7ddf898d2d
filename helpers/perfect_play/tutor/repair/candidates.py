"""Every small edit that may be made to an attempt, the likeliest first."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass, replace

from perfect_play.tutor.probing import Behaviour
from perfect_play.tutor.repair.borrowing import borrowings
from perfect_play.tutor.repair.costs import AT_THE_CRASH
from perfect_play.tutor.repair.given import given_lines
from perfect_play.tutor.repair.listing import Edit, Listing, patched
from perfect_play.tutor.repair.omissions import omissions
from perfect_play.tutor.repair.program import Program
from perfect_play.tutor.repair.statements import statements
from perfect_play.tutor.repair.survey import Survey
from perfect_play.tutor.repair.swaps import swaps
from perfect_play.tutor.repair.taste import oddities
from perfect_play.tutor.result import Failure

EDIT_WORK = 150  # For making one edit.


@dataclass(frozen=True)
class Candidate:
    listing: Listing
    edit: Edit

    @property
    def text(self) -> str:
        return patched(self.listing.text, self.edit.patches)

    def reads_well(self) -> bool:
        return oddities(ast.parse(self.text)) <= oddities(self.listing.tree)


def candidates(behaviour: Behaviour, failure: Failure, program: Program) -> Iterator[Candidate]:
    """Each changed text once, under its cheapest edit."""
    seen = {listing.text for listing in program.listings}
    for candidate in sorted(every_edit(behaviour, failure, program), key=lambda c: c.edit.cost):
        if (text := candidate.text) not in seen:
            seen.add(text)
            yield candidate


def every_edit(behaviour: Behaviour, failure: Failure, program: Program) -> Iterator[Candidate]:
    """Of the lines that ran on the failing input, and that the lesson did not give."""
    exercise, crash, survey = behaviour.exercise, failure.outcome.place, Survey()
    for args in failure.after[:3]:
        behaviour.run(args, 20_000, survey)
    behaviour.observed(failure.args, survey, 50_000 + 3 * behaviour.meter.overhead)
    for listing in program.listings:
        given = given_lines(listing.text, exercise, listing is program.listings[0])
        edits = [*swaps(listing, survey), *omissions(listing, survey), *statements(listing, survey)]
        edits += borrowings(listing, survey, exercise.solution)
        behaviour.meter.work += EDIT_WORK * len(edits)
        for edit in edits:
            if crash and (crash.filename, crash.line) == (listing.filename, edit.line):
                edit = replace(edit, extra=edit.extra + AT_THE_CRASH)
            if given.allow(listing.lines_changed(edit), edit.line):
                yield Candidate(listing, edit)
