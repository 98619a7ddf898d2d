"""Each student's marks, and the spreadsheet of them."""

import csv
import io
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from perfect_play.delivery.marking.handed_in import Entry
from perfect_play.delivery.marking.marks import NOT_FOUND, NOT_STARTED, Homework, Mark, plain_mark
from perfect_play.delivery.marking.notebooks import exercises_by_lesson
from perfect_play.delivery.marking.students import Student

COLUMNS = ("file", "lesson", "exercise", "status", "mistake", "student", "note")
UNREADABLE, NO_NOTEBOOK = "unreadable", "no notebook"
IN_TEXT = "There is code for it in a cell that is Markdown or raw text, which never runs."


@dataclass(frozen=True)
class Marked:
    """One lesson in one file."""

    file: str
    lesson: str
    marks: dict[str, Mark]  # By exercise.


@dataclass(frozen=True)
class Result:
    """All that one student handed in."""

    student: str
    marked: list[Marked]
    left_out: list[Entry]

    def problems(self) -> list[tuple[str, str, str]]:
        """A file, a status and a note for each thing that the lecturer should follow up."""
        lost = [file for file in self.left_out if _was_meant_as_work(file)]
        if lost or self.marked:
            return [(file.path, UNREADABLE, file.reason) for file in lost]
        found = " ".join(f"{file.name}: {file.reason}" for file in self.left_out[:5])
        file = self.left_out[0].path if self.left_out else self.student
        return [(file, NO_NOTEBOOK, found or "The folder or zip is empty.")]


def _was_meant_as_work(file: Entry) -> bool:
    name = file.name.lower()
    return name.endswith(".zip") or ".ipynb" in name and not name.endswith("_checkpoints")


def result_of(student: Student, marks: Mapping[Homework, Mapping[str, Mark]]) -> Result:
    marked = []
    for file in student.notebooks:
        assert file.notebook is not None
        found = dict(marks[file.notebook.homework])
        for name in file.notebook.in_text.intersection(found):
            if found[name].status in (NOT_STARTED, NOT_FOUND):
                found[name] = plain_mark(name, NOT_FOUND, IN_TEXT)
        for lesson in file.notebook.lessons:
            names = exercises_by_lesson()[lesson]
            marked.append(Marked(file.path, lesson, {name: found[name] for name in names}))
    return Result(student.name, marked, student.left_out)


def spreadsheet(results: Sequence[Result]) -> bytes:
    """CSV in UTF-8, with the byte order mark by which Excel knows that."""
    text = io.StringIO()
    csv.writer(text).writerow(COLUMNS)
    # Quoted, so that no other separator can begin a formula in the middle of a name.
    rows = (map(_as_text, row) for result in results for row in _rows(result))
    csv.writer(text, quoting=csv.QUOTE_ALL).writerows(rows)
    return text.getvalue().encode("utf-8-sig", "backslashreplace")


def _rows(result: Result) -> Iterator[tuple[str, ...]]:
    for one in result.marked:
        for name, mark in one.marks.items():
            yield one.file, one.lesson, name, mark.status, mark.mistake, result.student, mark.note
    for file, status, note in result.problems():
        yield file, "", "", status, "", result.student, note


def _as_text(field: str) -> str:
    return f"'{field}" if field.lstrip().startswith(tuple("=+-@＝＋－＠")) else field
