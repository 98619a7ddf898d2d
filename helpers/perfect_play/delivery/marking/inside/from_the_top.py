"""Mark a notebook by what Restart and Run All would show.

An answer that has not passed by then is checked once more after the last cell, which covers a
deleted check line and a helper that is mended further down.

Each check is a step, as each statement is.
"""

import builtins
import contextlib
import json
import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from types import CodeType
from typing import Any

from perfect_play.course.catalogue import find
from perfect_play.course.practice import load_practice
from perfect_play.delivery.marking import marks
from perfect_play.delivery.marking.inside import absent
from perfect_play.delivery.marking.inside.borrowing import Borrowing, borrowing
from perfect_play.delivery.marking.inside.reach import Reach, reach_of
from perfect_play.delivery.marking.inside.running import Running
from perfect_play.delivery.marking.marks import Mark, best, plain_mark
from perfect_play.runtime.guard import error_text
from perfect_play.runtime.stand_ins import like_a_judge
from perfect_play.tutor import checker
from perfect_play.tutor.attempts import Attempt, Missing, define
from perfect_play.tutor.exercise import Exercise
from perfect_play.tutor.pages import Code, Words

DEFINITION = re.compile(r"(?m)^(?:def|class) +(\w+)")


@dataclass
class Answer:
    """What has been seen of one exercise so far."""

    exercise: Exercise
    versions: list[Mark] = field(default_factory=list)
    checked: list[tuple[Any, Reach]] = field(default_factory=list)

    @property
    def names(self) -> tuple[str, ...]:
        return self.exercise.name, *self.exercise.methods

    @property
    def status(self) -> str:
        return best(self.versions).status if self.versions else marks.NOT_STARTED


def mark_notebook(request: str, tell: Callable[[str], None]) -> None:
    """Mark the homework in a request, and tell each step and each mark as JSON."""
    Marker(json.loads(request), tell).mark()


class Marker(Running):
    def __init__(self, request: dict[str, Any], tell: Callable[[str], None]) -> None:
        homework = request["homework"]
        if homework["practice"]:
            load_practice(homework["practice"])
        self.answers = {name: Answer(find(name)) for name in homework["exercises"]}
        self.taught, self.effort = set(homework["taught"]), request["effort"]
        super().__init__(request, {name: each.names for name, each in self.answers.items()}, tell)

    def mark(self) -> None:
        self.run_all()
        for name, answer in self.answers.items():
            if answer.status != marks.PASSED:
                self._check_once_more(answer)
            if answer.status == marks.NOT_STARTED and (found := self._what_was_found(answer)):
                answer.versions.append(found)
            if not answer.versions:
                note = "The notebook has no code for this exercise."
                answer.versions.append(plain_mark(name, marks.NOT_STARTED, note))
            self.tell("mark", name, marks.to_json(best(answer.versions)))
        self.tell("done", [self.troubles[file].shown for file in self.troubles])

    def on_check(self, exercise: str, attempt: Any) -> Any:
        answer = self.answers[exercise]
        try:
            effort = 0 if answer.status == marks.PASSED else self.effort
            mark, report = self._checked(answer, attempt, effort, self.statement)
            self._keep(answer, mark)
            return report
        finally:
            self.tell("statement", self.statement)

    def _keep(self, answer: Answer, mark: Mark) -> None:
        answer.versions.append(mark)
        self.tell("mark", answer.exercise.name, marks.to_json(best(answer.versions)))

    def _check_once_more(self, answer: Answer) -> None:
        checked = list(answer.checked)
        try:
            for attempt, reach in checked[-1:]:
                if reach.may_have_changed(self.kernel.names):
                    mark, _ = self._checked(answer, attempt, 0, "again")
                    if mark.status == marks.PASSED or answer.status == marks.NOT_STARTED:
                        self._keep(answer, mark)
            for attempt in self.defined[answer.exercise.name][-1:]:
                if all(attempt is not earlier for earlier, _ in checked):
                    self._keep(answer, self._checked(answer, attempt, self.effort, "at the end")[0])
        except Exception as error:  # In a cell, it would be that cell's error.
            words = "It could not be checked."
            answer.versions.append(
                plain_mark(answer.exercise.name, "crashed", words, Code(error_text(error)))
            )

    def _checked(self, answer: Answer, attempt: Any, effort: float, when: str) -> tuple[Mark, Any]:
        """The mark for one attempt, and the report that the notebook gets."""
        name = answer.exercise.name
        step = f"{name}, {when}"
        losses = self.losses(step)
        reach = reach_of(attempt, self.kernel.names)
        report: Any = absent.Inert("report")
        if len(losses) > 1:
            status, why = losses[-1]
            mark = plain_mark(name, status, why)
        elif isinstance(attempt, Missing) and DEFINITION.search(self.cells[self.file].source):
            mark = plain_mark(name, marks.NOT_FOUND, f"{attempt.what_to_do}.")
            for trouble in self.kernel.skipped:
                if name in DEFINITION.findall(trouble.rest):
                    mark = _needs_library(name, trouble.library)
        else:
            self.tell("check", step)
            absent.used.clear()
            # After one loss, leave out the search for the faulty line, which may be to blame.
            report = checker.examine(answer.exercise, attempt, 0 if losses else effort)
            mistake = report.mistake or ""
            mark = Mark(report.status, report.blocks, "", mistake, report.section)
            if mark.status == marks.PASSED:
                mark = self._with_borrowing(answer, attempt, mark)
            elif mark.status != marks.NOT_STARTED:
                mark = self._with_causes(name, reach, mark)
        answer.checked.append((attempt, reach))
        own = [file for file in self.cells if file in reach.files and not self.cells[file].is_given]
        return replace(mark, code=self._sources(own or [self.file])), report

    def _sources(self, files: list[str]) -> tuple[str, ...]:
        return tuple(self.cells[file].source for file in files if file)

    def _with_borrowing(self, answer: Answer, attempt: Any, mark: Mark) -> Mark:
        exercise = answer.exercise
        borrowed = Borrowing()
        with like_a_judge(), contextlib.suppress(Exception):
            if attempt is exercise.solution:
                borrowed = Borrowing(("solution",), only=True)
            else:
                given = define(attempt, answer.names) if isinstance(attempt, str) else attempt
                borrowed = borrowing(exercise, Attempt(given, answer.names), self._is_taught)
        listed = " and ".join(f"`{name}`" for name in borrowed.solvers)
        if borrowed.only:
            note = f"It only calls the course's own {listed}."
            return replace(plain_mark(exercise.name, marks.FLAGGED, note), mistake="course-solver")
        if borrowed.solvers:
            note = f"Part of its work is done by the course's {listed}."
            return replace(mark, report=(*mark.report, Words(note)), note=note.replace("`", ""))
        return mark

    def _is_taught(self, code: CodeType) -> bool:
        cell = self.cells.get(code.co_filename)
        return bool(cell and cell.is_given) and code.co_qualname.partition(".")[0] in self.taught

    def _with_causes(self, name: str, reach: Reach, mark: Mark) -> Mark:
        """A failure, with the library that it missed or the failed cell that it relies on."""
        if absent.used:
            return _needs_library(name, absent.used[0])
        needed = reach.data - vars(builtins).keys()
        for trouble in self.troubles.values():
            is_starred = bool(needed) and "import *" in trouble.shown
            if is_starred or needed.intersection(re.findall(r"\w+", trouble.rest)):
                if trouble.library:
                    return _needs_library(name, trouble.library)
                words = Words("A cell above, which it may need, did not run to its end:")
                return replace(mark, report=(*mark.report, words, Code(trouble.shown)))
        return mark

    def _what_was_found(self, answer: Answer) -> Mark | None:
        """For an exercise with no answer to check: is there work on it all the same?"""
        name = answer.exercise.name
        marked = partial(plain_mark, name)
        own = {file: cell for file, cell in self.cells.items() if not cell.is_given}
        about = [
            file
            for file, cell in own.items()
            if name in cell.checks or re.search(rf"\bdef +{name}\b", cell.source)
        ]
        for file in reversed(about):
            trouble = self.troubles.get(file)
            if trouble and trouble.status != marks.NOT_STARTED:
                mark = marked(
                    trouble.status, "Its cell did not run to its end.", Code(trouble.shown)
                )
                if trouble.library:
                    mark = _needs_library(name, trouble.library)
                return replace(mark, code=self._sources([file]))
        written = [file for file in about if not self._is_stub(answer, own[file].source)]
        if written and len(self.defined[name]) > 1:
            note = f"One cell defines `{name}`, but a stub further down replaces it."
            return replace(marked(marks.NOT_FOUND, note), code=self._sources(about))
        known = {each for other in self.answers.values() for each in other.names}
        strays = {
            file: titles
            for file, cell in own.items()
            if not cell.checks and known.isdisjoint(titles := DEFINITION.findall(cell.source))
            if titles
        }
        if strays and not answer.versions:
            listed = ", ".join(f"`{title}`" for titles in strays.values() for title in titles)
            note = (
                f"Nothing is called `{name}`, and no line checks it. Other cells define {listed}."
            )
            return replace(marked(marks.NOT_FOUND, note), code=self._sources(list(strays)))
        return None

    def _is_stub(self, answer: Answer, source: str) -> bool:
        starter = answer.exercise.starter
        return "todo()" in source or bool(starter and starter.strip() in source)


def _needs_library(exercise: str, library: str) -> Mark:
    note = f"It uses `{library}`, which the sandbox lacks, so it could not be marked."
    return plain_mark(exercise, marks.NEEDS_LIBRARY, note)
