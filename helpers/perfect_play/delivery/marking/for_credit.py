"""Marking a lecturer's own exercises: one run for the points, and another for the feedback."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from perfect_play.course.plain_data import dumps
from perfect_play.course.practice import Practice, packed
from perfect_play.delivery.marking.credit import Examiner, Paper, Question
from perfect_play.delivery.marking.marks import (
    FAILING,
    FLAGGED,
    NOT_STARTED,
    PASSED,
    Cell,
    Homework,
    Mark,
)
from perfect_play.delivery.marking.setting.accepting import with_accept
from perfect_play.delivery.marking.setting.assignment import Assignment
from perfect_play.delivery.marking.setting.cases import Cases, cases_of

Marks = dict[Homework, dict[str, Mark]]
# Runs notebooks under a title for the progress bar: for points if it has an examiner.
Run = Callable[[str, Sequence[Homework], Examiner | None], Marks]


class ForCredit:
    def __init__(self, assignment: Assignment) -> None:
        self._assignment = assignment
        self._cases = {name: cases_of(assignment, e) for name, e in assignment.exercises.items()}
        self._practice: dict[tuple[str, int | None], Practice] = {}

    def marks(self, notebooks: Sequence[Homework], run: Run) -> Marks:
        marks = run("Marking", notebooks, self._examiner(run))
        again = {each: self._for_feedback(each, marks[each]) for each in notebooks}
        wanted = [each for each in again.values() if each.exercises]
        feedback = run("Writing feedback", wanted, None)
        for homework, second in again.items():
            for name in second.exercises:
                marks[homework][name] = _joined(marks[homework][name], feedback[second][name])
        return marks

    def _examiner(self, run: Run) -> Examiner:
        """The worked solutions sit the paper first, with no student near, to measure their work."""
        assignment = self._assignment
        papers = {name: self._paper(name, cases) for name, cases in self._cases.items()}
        own = Homework((Cell(assignment.source, False, ()),), tuple(papers), ())
        for name, mark in run("", [own], Examiner(assignment.path, papers))[own].items():
            if not mark.credit or mark.credit.failed is not None:
                raise assignment.error(
                    assignment.exercises[name],
                    f"The solution itself gets {mark.note}\nIt is run as a student's is, with the "
                    "standard library and networkx, and with no other file.",
                )
            papers[name] = replace(papers[name], work=mark.credit.work)
        return Examiner(assignment.path, papers)

    def _paper(self, name: str, cases: Cases) -> Paper:
        exercise = self._assignment.exercises[name]
        sized = [*((0, case) for case in cases.small), *cases.full.items()]
        questions = [Question(dumps(args), dumps(answer), size) for size, (args, answer) in sized]
        return Paper(exercise.points, exercise.full_size_share, questions, bool(exercise.accept))

    def _for_feedback(self, homework: Homework, marks: dict[str, Mark]) -> Homework:
        """Only the exercises that failed, each with just one case beyond those for practice."""
        failed = {
            name: mark.credit.failed if mark.credit else None
            for name, mark in marks.items()
            if mark.status != PASSED and not _is_only_a_stub(homework, name, mark)
        }
        practice = [self._practice_with(name, case) for name, case in failed.items()]
        return replace(homework, exercises=tuple(failed), practice=packed(practice))

    def _practice_with(self, name: str, failed: int | None) -> Practice:
        if (name, failed) not in self._practice:
            cases, exercise = self._cases[name], self._assignment.exercises[name]
            practice = replace(cases.practice, full_size=0, full_case=None, turns=0)
            if failed is not None and (case := cases.small[failed]) not in practice.cases:
                if failed >= len(cases.small) - len(exercise.traps):
                    practice = replace(practice, traps=[case])
                else:
                    at = (failed + 1) // 2  # Every other case is for practice.
                    before, after = practice.cases[:at], practice.cases[at:]
                    practice = replace(practice, cases=[*before, case, *after])
            self._practice[name, failed] = with_accept(practice, self._assignment, exercise)
        return self._practice[name, failed]


def _is_only_a_stub(homework: Homework, name: str, mark: Mark) -> bool:
    definitions = sum(cell.source.count(f"def {name}(") for cell in homework.cells)
    return mark.status == NOT_STARTED and mark.credit is not None and definitions == 1


def _joined(mark: Mark, feedback: Mark) -> Mark:
    """Feedback comes from beside the student's code, so it may only say why there are no points."""
    if feedback.status in (PASSED, FLAGGED):
        return mark
    is_known = mark.status in FAILING and feedback.status in FAILING
    note = mark.note if is_known else f"{mark.note.partition('. ')[0]}. {feedback.note}".strip()
    return replace(
        feedback,
        status=mark.status if is_known else feedback.status,
        report=(*mark.report[:1], *feedback.report),
        note=note,
        points=mark.points,
        credit=mark.credit,
    )
