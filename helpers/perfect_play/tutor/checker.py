"""From an attempt to its report.

The attempt runs in the caller's own process. This is a tutor, not a sandbox.
"""

import warnings
from dataclasses import replace
from math import inf
from typing import Any

from perfect_play.runtime.guard import error_text
from perfect_play.runtime.runner import Outcome, run
from perfect_play.runtime.stand_ins import like_a_judge
from perfect_play.runtime.values import clip, plain
from perfect_play.tutor.advice import advice, causes
from perfect_play.tutor.attempts import Attempt, Missing, define
from perfect_play.tutor.diagnosis import diagnose, diagnose_slowness, find_waste
from perfect_play.tutor.endless import endless_loop
from perfect_play.tutor.exercise import Exercise
from perfect_play.tutor.full_size import at_full_size
from perfect_play.tutor.mistake import Mistake
from perfect_play.tutor.pages import Code, Words
from perfect_play.tutor.probing import Behaviour
from perfect_play.tutor.repair.costs import BORROWED, Slip
from perfect_play.tutor.repair.search import find_line
from perfect_play.tutor.reports import Report
from perfect_play.tutor.result import Failure, Pointer, Status
from perfect_play.tutor.their_run import their_run
from perfect_play.tutor.verdict import try_all
from perfect_play.tutor.visits import within_visits


def examine(exercise: Exercise, attempt: Any, effort: float = 1, full_size: bool = False) -> Report:
    """The report on an attempt. `effort` scales the search for the faulty line; 0 leaves it out.

    With `full_size`, an attempt that passes is tried at the exercise's second size too.
    """
    names = (exercise.name, *exercise.methods)
    worked = (Words(exercise.explanation), Code(exercise.solution)) if exercise.solution else ()
    blank = Report(exercise=exercise.name, status="passed", hints=exercise.hints, solution=worked)
    if isinstance(attempt, Missing):
        return _not_started(blank, attempt.what_to_do)
    with like_a_judge() as printout, warnings.catch_warnings(action="ignore"):
        if isinstance(attempt, str):
            outcome = run(define, (attempt, names), steps=exercise.steps)
            if not outcome.returned:
                return _unreadable(blank, outcome)
            attempt = outcome.value
        given = Attempt(attempt, names)
        if given.is_empty():
            return _not_started(blank, "Write the body of the function")
        if exercise.starter and given.is_still(exercise.starter):
            return _not_started(blank, "This is still the code you were given. Mend its bug")
        try:
            behaviour = Behaviour(given, exercise, printout)
            report = _tried(blank, behaviour, effort)
            if report.status != "passed" or not full_size or not exercise.full_size:
                return report
            sizing = at_full_size(behaviour, exercise.full_size)
            example = None if sizing.example is None else tuple(sizing.example)
            return replace(report, full_size=sizing.fits, advice=sizing.blocks, example=example)
        finally:
            given.memory.restore()


def _tried(blank: Report, behaviour: Behaviour, effort: float) -> Report:
    failure, tried = try_all(behaviour)
    if failure and _has_gap(behaviour, failure):
        return _not_started(blank, "Put your own code in place of each `todo()`")
    if failure and not failure.outcome.stopped:
        failure = diagnose(behaviour, failure)
    elif not failure:
        failure = find_waste(behaviour, None)
    elif failure.args not in behaviour.exercise.inputs.small():
        failure = diagnose_slowness(behaviour, failure)
    if not failure:
        return within_visits(replace(blank, tried=tried), behaviour)
    report = _failed(blank, behaviour, failure)
    # A loop that never ends has a faulty line. A search that is merely slow has none.
    is_faulty = report.status != "too slow" or (
        failure.outcome.stopped and failure.args in behaviour.exercise.inputs.small()
    )
    report = replace(report, run=(their_run(behaviour.of(behaviour.attempt, inf), failure),))
    afresh = behaviour.of(behaviour.attempt, inf)
    if effort and is_faulty and (pointer := find_line(afresh, failure, effort)):
        if failure.mistake and _explains_away(pointer, failure.mistake):
            failure = replace(failure, mistake=None)
            report = replace(report, failure=failure, mistake=None, section=None, clues=())
        return replace(report, pointer=pointer, line=pointer.line, repair=pointer.after)
    if is_faulty and failure.outcome.stopped:
        if pointer := endless_loop(behaviour.of(behaviour.attempt, inf), failure.args):
            return replace(report, pointer=pointer, line=pointer.line)
    return report


def _explains_away(pointer: Pointer, mistake: Mistake) -> bool:
    """A change that passes says more than a nameless finding. And no greedy idea is one slip away
    from right, though it may be one piece of the worked solution away.
    """
    is_a_slip = pointer.after is not None and Slip[pointer.slip] not in BORROWED
    return not mistake.name or (is_a_slip and mistake.name == "greedy" and bool(mistake.headline))


def _failed(blank: Report, behaviour: Behaviour, failure: Failure) -> Report:
    args, outcome, mistake = failure.args, failure.outcome, failure.mistake
    expected = behaviour.expected(args)
    status: Status = "wrong" if outcome.error is None else "crashed"
    if outcome.stopped or behaviour.is_right(args, outcome):
        status = "too slow"
    place = mistake.place(behaviour, args) if mistake else None
    return replace(
        blank,
        line=place.number if place else None,
        status=status,
        example=tuple(args),
        has_rivals=behaviour.exercise.accept is not None,
        expected=expected,
        got=plain(outcome.value),
        function=behaviour.attempt.name or blank.exercise,
        failure=failure,
        advice=tuple(advice(behaviour, failure)),
        evidence=tuple(behaviour.exercise.evidence(*args)) if status == "wrong" else (),
        mistake=(mistake.name or None) if mistake else None,
        section=mistake.section if mistake else None,
        clues=tuple(mistake.evidence(behaviour, args)) if mistake else (),
    )


def _has_gap(behaviour: Behaviour, failure: Failure) -> bool:
    """A stub may fail on the smallest inputs without ever coming to its gap, so look further."""
    if failure.outcome.reached_gap:
        return True
    cases = (*behaviour.exercise.inputs.small(), *behaviour.exercise.inputs.known())
    return behaviour.attempt.may_have_gap() and any(behaviour.alone(c).reached_gap for c in cases)


def _not_started(blank: Report, words: str) -> Report:
    next_step = Words(f"{words}, then run this cell again.")
    return replace(blank, status="not started", advice=(next_step,))


def _unreadable(blank: Report, outcome: Outcome) -> Report:
    """Pasted source that failed before there was any function to call."""
    error, place, line = outcome.error, str(outcome.place or ""), None
    if error is None:
        return replace(
            blank, status="too slow", advice=(Words("The text never finished running."),)
        )
    if isinstance(error, SyntaxError) and error.text:
        place, line = f"line {error.lineno}: {clip(error.text, 120)}", error.lineno
    crash = Code(f"{place}\n{error_text(error)}".strip())
    details = (Words("The text could not be run."), crash, *causes(outcome))
    return replace(blank, status="crashed", advice=details, line=line)
