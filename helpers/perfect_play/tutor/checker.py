"""From an attempt to its report: the verdict, then the diagnosis, and then the line.

The attempt runs in the caller's own process. This is a tutor, not a sandbox.
"""

import warnings
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from perfect_play.runtime.guard import error_text
from perfect_play.runtime.runner import TOO_LONG, Outcome, run
from perfect_play.runtime.source import own_file
from perfect_play.runtime.stand_ins import like_a_judge
from perfect_play.runtime.values import clip, plain
from perfect_play.tutor.advice import advice, causes
from perfect_play.tutor.attempts import Attempt, Missing, define
from perfect_play.tutor.diagnosis import diagnose, named_slip
from perfect_play.tutor.endless import endless_loop
from perfect_play.tutor.exercise import Exercise, Judge
from perfect_play.tutor.full_size import at_full_size
from perfect_play.tutor.ideas.lab import Lab, Symptom
from perfect_play.tutor.inputs import Args
from perfect_play.tutor.judging import as_on, judge_of
from perfect_play.tutor.live import Live
from perfect_play.tutor.pages import Block, Code, Section, Words
from perfect_play.tutor.probing import Behaviour
from perfect_play.tutor.repair.search import find_line
from perfect_play.tutor.reports import Report
from perfect_play.tutor.result import Failure, Finding, Pointer, Status
from perfect_play.tutor.shuffling import shuffled
from perfect_play.tutor.their_run import their_run
from perfect_play.tutor.verdict import try_all
from perfect_play.tutor.visits import within_visits


def examine(exercise: Exercise, attempt: Any, effort: float = 1, full_size: bool = False) -> Report:
    """The report on an attempt. `effort` scales the search for the faulty line; 0 leaves it out.

    With `full_size`, an attempt that passes is tried at the exercise's second size too. In a
    notebook, what is known is shown meanwhile, and the stop button makes that the report.
    """
    check = _Check(exercise, effort, full_size)
    try:
        return check.report_on(attempt)
    except KeyboardInterrupt:
        if check.live.shown is None:
            raise
        return check.live.shown
    finally:
        check.live.clear()


class _Check:
    def __init__(self, exercise: Exercise, effort: float, full_size: bool) -> None:
        self.exercise, self.effort, self.full_size = exercise, effort, full_size
        worked = (Words(exercise.explanation), Code(exercise.solution)) if exercise.solution else ()
        self.blank = Report(
            exercise=exercise.name,
            status="passed",
            prints=exercise.prints,
            hints=exercise.hints,
            shuffled=shuffled(exercise),
            solution=worked,
        )
        self.live, self.is_diagnosed = Live(), True

    def report_on(self, attempt: Any) -> Report:
        exercise = self.exercise
        names = (exercise.name, *exercise.methods)
        if isinstance(attempt, Missing):
            return self._not_started(attempt.what_to_do)
        with like_a_judge() as printout, warnings.catch_warnings(action="ignore"):
            if isinstance(attempt, str):
                outcome = run(define, (attempt, names), steps=exercise.steps)
                if not outcome.returned:
                    return _unreadable(self.blank, outcome)
                attempt = outcome.value
            given = Attempt(attempt, names)
            if given.is_empty():
                return self._not_started("Write the body of the function")
            if exercise.starter and given.is_still(exercise.starter):
                return self._not_started("This is still the code you were given. Mend its bug")
            home = own_file.set(given.code.co_filename if given.code else "")
            try:
                return self._tried(Behaviour(given, exercise, printout))
            finally:
                own_file.reset(home)
                given.memory.restore()

    def _tried(self, behaviour: Behaviour) -> Report:
        failure, tried = try_all(behaviour)
        if failure and _has_gap(behaviour, failure):
            return self._not_started("Put your own code in place of each `todo()`")
        if failure and (judge := judge_of(behaviour)) and judge.beyond:
            behaviour, failure = self._as_judged(judge, behaviour, failure)
        lab = Lab(behaviour.afresh(), failure, behaviour.most_steps)
        if failure:
            self.live.show(self._failed(lab, None), "looking for the cause")
        finding = diagnose(lab) if self.is_diagnosed else None
        if failure or finding:
            return self._explained(lab, finding)
        passed = within_visits(replace(self.blank, tried=tried), behaviour)
        if behaviour.untried is not None:
            return replace(passed, advice=_why_slow(behaviour, behaviour.untried))
        return self._at_full_size(passed, behaviour)

    def _as_judged(
        self, judge: Judge, behaviour: Behaviour, failure: Failure
    ) -> tuple[Behaviour, Failure]:
        """The failure to report: one that the judge would find too, if there is one."""
        there, problem = as_on(judge, behaviour), f"LeetCode {judge.number}, {judge.problem}"
        within, _ = try_all(there)
        if within:
            self.blank = replace(
                self.blank, judged=(Words(f"That input keeps to the limits of {problem}."),)
            )
            return there, within
        verdict = Words(
            f"It was right on every input that was tried within the limits of {problem}. "
            f"{judge.beyond}"
        )
        lead = f"{self.exercise.name}: right for the judge, but not yet for this exercise."
        self.blank = replace(self.blank, lead=lead, judged=(verdict,))
        if there.exercise.in_another_form:  # Its answers are of another kind, and no idea is wrong.
            self.is_diagnosed = False
        return behaviour, failure

    def _at_full_size(self, report: Report, behaviour: Behaviour) -> Report:
        full = behaviour.exercise.full_size
        if report.status != "passed" or not self.full_size or not full:
            return report
        self.live.show(report, f"trying it at full size, {full.about}")
        sizing = at_full_size(behaviour, full)
        example = None if sizing.example is None else tuple(sizing.example)
        return replace(report, full_size=sizing.fits, advice=sizing.blocks, example=example)

    def _explained(self, lab: Lab, finding: Finding | None) -> Report:
        failure = finding.failure if finding else lab.failure
        report = self._failed(lab, finding)
        # A loop that never ends has a faulty line. A search that is merely slow has none.
        is_faulty = report.status != "too slow" or (lab.symptom is Symptom.ENDLESS and not finding)
        report = replace(report, run=(their_run(lab.behaviour.afresh(), failure),))
        if is_faulty:
            self.live.show(report, "looking for the line")
        if not is_faulty or not (pointer := self._pointer(lab.behaviour, failure)):
            return report
        if finding is None or finding.yields_to(finding, pointer):
            report = self._with(report, named_slip(failure, pointer))
        elif finding.place and finding.place.number == pointer.line and finding.headline:
            pointer = replace(pointer, did="")  # The finding has told of that line's part.
        return replace(report, pointer=pointer, line=pointer.line, repair=pointer.after)

    def _pointer(self, behaviour: Behaviour, failure: Failure) -> Pointer | None:
        if self.effort and (pointer := find_line(behaviour.afresh(), failure, self.effort)):
            return pointer
        return endless_loop(behaviour.afresh(), failure.args) if failure.outcome.stopped else None

    def _failed(self, lab: Lab, finding: Finding | None) -> Report:
        behaviour, failure = lab.behaviour, finding.failure if finding else lab.failure
        args, outcome = failure.args, failure.outcome
        status: Status = "wrong" if outcome.error is None else "crashed"
        if outcome.stopped or behaviour.is_right(args, outcome):
            status = "too slow"
        is_evident = status == "wrong" and not behaviour.exercise.in_another_form
        report = replace(
            self.blank,
            status=status,
            example=tuple(args),
            has_rivals=behaviour.exercise.accept is not None,
            expected=behaviour.expected(args),
            got=plain(outcome.value),
            function=behaviour.attempt.name or self.exercise.name,
            failure=failure,
            advice=self._read(
                advice(behaviour.afresh(), failure, lab.symptom is Symptom.ENDLESS, finding)
            ),
            evidence=tuple(behaviour.exercise.evidence(*args)) if is_evident else (),
        )
        return self._with(report, finding)

    def _with(self, report: Report, finding: Finding | None) -> Report:
        if finding is None:
            return replace(report, finding=None, line=None, mistake=None, section=None, clues=())
        return replace(
            report,
            finding=finding,
            line=finding.place.number if finding.place else None,
            mistake=finding.name or None,
            section=finding.section if self._has_read(finding.section) else None,
            clues=tuple(finding.more),
        )

    def _has_read(self, block: Block | None) -> bool:
        """A report sends nobody to a lesson that comes after the exercise's own."""
        is_later = isinstance(block, Section) and block.lesson > self.exercise.lesson != ""
        return not is_later

    def _read(self, blocks: Iterable[Block]) -> tuple[Block, ...]:
        return tuple(filter(self._has_read, blocks))

    def _not_started(self, words: str) -> Report:
        next_step = Words(f"{words}, then run this cell again.")
        return replace(self.blank, status="not started", advice=(next_step,))


def _why_slow(behaviour: Behaviour, args: Args) -> tuple[Block, ...]:
    """For an attempt that was right until the check's time ran out, before this input."""
    stopped = Failure(args, Outcome(stopped=TOO_LONG))
    found = diagnose(Lab(behaviour.afresh(), stopped, behaviour.exercise.steps))
    return (Words(found.words, found.headline),) if found else ()


def _has_gap(behaviour: Behaviour, failure: Failure) -> bool:
    """A stub may fail on the smallest inputs without ever coming to its gap, so look further."""
    if failure.outcome.reached_gap:
        return True
    cases = (*behaviour.exercise.inputs.small(), *behaviour.exercise.inputs.known())
    return behaviour.attempt.may_have_gap() and any(behaviour.alone(c).reached_gap for c in cases)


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
