"""Try each analysis in turn, those with the firmest evidence first."""

from collections.abc import Callable
from dataclasses import replace
from math import inf

from perfect_play.runtime.source import Place, text_of
from perfect_play.tutor.ideas import choices, collisions, options, order, repeats
from perfect_play.tutor.ideas.lab import Finding, Lab
from perfect_play.tutor.mistake import Mistake
from perfect_play.tutor.pages import Section
from perfect_play.tutor.probing import Behaviour
from perfect_play.tutor.repair.given import given_lines
from perfect_play.tutor.result import Failure

Analysis = Callable[[Lab], Finding | None]

# These find the fault in the run itself, so they hold whatever else is wrong.
FIRM: tuple[Analysis, ...] = (collisions.in_a_memo, order.fill_order, collisions.in_a_seen_set)
ALL = (
    *FIRM,
    collisions.in_shared_rows,
    collisions.in_a_table,
    choices.greedy,
    choices.better_than_possible,
    options.missing_option,
    options.forbidden_option,
    choices.never_better,
    options.first_wrong_position,
)
WASTE: tuple[Analysis, ...] = (repeats.taken_for_unknown, repeats.never_repeats)
LINES_EACH, LINES_IN_ALL = 22_000, 55_000  # That may be traced; see `Trace.work`.

SECTIONS = {
    "": Section("13_finding_the_state", "Step 5: fill in the recipe"),
    "key-collision": Section("03_memoization", "What belongs in the key"),
    "key-never-repeats": Section("07_predict_the_winner", "Why a memo disappoints"),
    "unknown-as-loss": Section("03_memoization", "Unknown is not lost"),
    "greedy": Section("07_predict_the_winner", "Greed fails"),
    "missing-option": Section("13_finding_the_state", "Step 2: write the brute force"),
    "better-than-possible": Section("13_finding_the_state", "Step 3: say what it returns"),
    "fill-order": Section("08_interval_dp", "The fill order"),
}


def _is_given(behaviour: Behaviour, place: Place | None) -> bool:
    """Is this a line of the lesson's, which the learner has not changed?"""
    if place is None or behaviour.attempt.code is None:
        return False
    is_own_cell = place.filename == behaviour.attempt.code.co_filename
    return place.line in given_lines(text_of(place.filename), behaviour.exercise, is_own_cell)


def find(behaviour: Behaviour, failure: Failure, analyses: tuple[Analysis, ...]) -> Finding | None:
    """What the first of these analyses finds."""
    lab, left = Lab(behaviour.of(behaviour.attempt, inf), failure), LINES_IN_ALL
    if analyses is not WASTE and not lab.failing:
        return None
    for analysis in analyses:
        lab.lines = share = min(LINES_EACH, left)
        finding = analysis(lab)
        if finding and not _is_given(behaviour, finding.place):
            return finding
        if finding and finding.name == "key-collision":  # The key may come from another line.
            return replace(finding, place=None)
        left -= share - lab.lines
    return None


def with_idea(behaviour: Behaviour, failure: Failure, analyses: tuple[Analysis, ...]) -> Failure:
    """The failure that shows a wrong idea, or else the one that was given."""
    if not (found := find(behaviour, failure, analyses)):
        return failure
    idea = Mistake(
        found.name,
        found.words,
        SECTIONS[found.name],
        evidence=lambda *_: found.more,
        place=lambda *_: found.place,
        headline=found.headline,
    )
    outcome = failure.outcome if found.args is failure.args else behaviour.alone(found.args)
    return Failure(found.args, outcome, idea)
