"""Which of a student's files count, their marks, and the spreadsheets of them."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from perfect_play.delivery.marking.handed_in import Entry
from perfect_play.delivery.marking.marks import NOT_FOUND, NOT_STARTED, Homework, Mark, plain_mark
from perfect_play.delivery.marking.notebooks import Notebook
from perfect_play.delivery.marking.spreadsheets import as_csv, as_text, number
from perfect_play.delivery.marking.students import Student

COLUMNS = ("file", "lesson", "exercise", "status", "mistake", "student", "note")
UNREADABLE, NO_NOTEBOOK = "unreadable", "no notebook"
IN_TEXT = "There is code for it in a cell that is Markdown or raw text, which never runs."
REPLACED, NOT_SET = "A later submission counts instead.", "It holds no exercise that was set."


@dataclass(frozen=True)
class Counting:
    """A file that counts, down to those of its exercises that do."""

    file: Entry
    notebook: Notebook
    homework: Homework
    is_late: bool


@dataclass(frozen=True)
class Marked:
    """One lesson in one file."""

    file: str
    lesson: str
    marks: dict[str, Mark]  # By exercise.
    is_late: bool = False


@dataclass(frozen=True)
class Result:
    """All that one student handed in."""

    student: str
    marked: list[Marked]
    left_out: list[Entry]
    set_aside: list[Entry] = field(default_factory=list)  # Sound notebooks that do not count.

    @property
    def is_late(self) -> bool:
        return any(one.is_late for one in self.marked)

    @property
    def points(self) -> float:
        """Where one submission holds an exercise twice, the better answer counts."""
        best: dict[str, float] = {}
        for one in self.marked:
            for name, mark in one.marks.items():
                best[name] = max(best.get(name, 0), mark.points)
        return sum(best.values())

    def problems(self) -> list[tuple[str, str, str]]:
        """A file, a status and a note for each thing that the lecturer should follow up."""
        lost = [file for file in self.left_out if file.is_named_as_work]
        if lost or self.marked:
            return [(file.path, UNREADABLE, file.reason) for file in lost]
        files = [*self.set_aside, *self.left_out]
        found = " ".join(f"{file.name}: {file.reason}" for file in files[:5])
        path = files[0].path if files else self.student
        return [(path, NO_NOTEBOOK, found or "The folder or zip is empty.")]


def counting(student: Student, only: Collection[str] = ()) -> list[Counting]:
    """Each exercise counts in the last submission that holds it."""
    found, taken = list[Counting](), set[str]()
    is_listed_late = bool(student.member and student.member.is_late)
    for parts in student.submissions():
        for part, file in [(one, file) for one in parts for file in one.files]:
            if notebook := file.notebook:
                names = [name for name in _set_in(notebook, only) if name not in taken]
                homework = replace(notebook.homework, exercises=tuple(names))
                late = part.is_late or is_listed_late
                found += [Counting(file, notebook, homework, late)] if names else []
        taken.update(name for each in found for name in each.homework.exercises)
    return sorted(found, key=lambda each: student.files.index(each.file))


def _set_in(notebook: Notebook, only: Collection[str]) -> list[str]:
    return [name for name in notebook.homework.exercises if not only or name in only]


def result_of(
    student: Student, marks: Mapping[Homework, Mapping[str, Mark]], only: Collection[str] = ()
) -> Result:
    marked, counted = [], counting(student, only)
    for each in counted:
        found = {name: marks[each.homework][name] for name in each.homework.exercises}
        for name in each.notebook.in_text.intersection(found):
            if found[name].status in (NOT_STARTED, NOT_FOUND):
                found[name] = plain_mark(name, NOT_FOUND, IN_TEXT)
        for lesson, names in each.notebook.exercises:
            if own := {name: found[name] for name in names if name in found}:
                marked.append(Marked(each.file.path, lesson, own, each.is_late))
    set_aside = [
        replace(file, reason=REPLACED if _set_in(file.notebook, only) else NOT_SET)
        for file in student.files
        if file.notebook and all(file is not each.file for each in counted)
    ]
    return Result(student.name, marked, student.left_out, set_aside)


def spreadsheet(results: Sequence[Result]) -> bytes:
    return as_csv(COLUMNS, (map(as_text, row) for result in results for row in _rows(result)))


def _rows(result: Result) -> Iterator[tuple[str, ...]]:
    for one in result.marked:
        for name, mark in one.marks.items():
            note = f"Late. {mark.note}".strip() if one.is_late else mark.note
            yield one.file, one.lesson, name, mark.status, mark.mistake, result.student, note
    for file, status, note in result.problems():
        yield file, "", "", status, "", result.student, note


def gradebook(students: Sequence[Student], results: Sequence[Result]) -> bytes:
    rows = (
        (as_text(student.id), as_text(student.full_name), number(result.points))
        for student, result in zip(students, results, strict=True)
    )
    return as_csv(("id", "name", "points"), rows)
