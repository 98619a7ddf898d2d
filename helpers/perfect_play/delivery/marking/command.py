"""`perfect-play mark DIR --out OUT`"""

import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from tqdm import tqdm

from perfect_play.course.catalogue import find
from perfect_play.delivery import DeliveryError
from perfect_play.delivery.copying import place, would_keep
from perfect_play.delivery.marking import pages
from perfect_play.delivery.marking.class_list import ClassList
from perfect_play.delivery.marking.credit import Examiner
from perfect_play.delivery.marking.for_credit import ForCredit, Marks
from perfect_play.delivery.marking.handed_in import Reading, read_tree
from perfect_play.delivery.marking.journal import Journal
from perfect_play.delivery.marking.marks import PASSED, Homework
from perfect_play.delivery.marking.notebooks import exercises_by_lesson, read_homework
from perfect_play.delivery.marking.processes import mark_all
from perfect_play.delivery.marking.results import (
    Result,
    counting,
    gradebook,
    result_of,
    spreadsheet,
)
from perfect_play.delivery.marking.setting.assignment import Assignment, read_assignment
from perfect_play.delivery.marking.spreadsheets import in_points, number
from perfect_play.delivery.marking.students import Student, students_in
from perfect_play.engine.words import counted

if TYPE_CHECKING:
    from perfect_play.delivery.marking.sandbox import Sandbox

WRITTEN = ("marks.csv", "gradebook.csv", "index.html")
# With more distinct notebooks than this, the search for each faulty line is cut short.
FEW_NOTEBOOKS, HURRIED = 30, 0.15


@dataclass(frozen=True)
class Options:
    """As on the command line."""

    exercises: Path | None = None
    only: Sequence[str] = ()
    gradebook: Path | None = None
    gradebook_encoding: str = "utf-8"
    zip_encoding: str | None = None
    by_folder: bool = False


def mark_folder(
    folder: Path, out: Path, confined: bool = True, options: Options | None = None
) -> str:
    """Mark every notebook in a folder or a zip, write the spreadsheets and pages, and sum up."""
    options = options or Options()
    assignment = read_assignment(options.exercises) if options.exercises else None
    for_credit = ForCredit(assignment) if assignment else None
    only = _named(options.only)
    listed = ClassList(options.gradebook, options.gradebook_encoding) if options.gradebook else None
    students = _students(folder, out, options, assignment, listed)
    own_pages = pages.file_names([student.name for student in students])
    _see_that_it_can_write(out, own_pages, options)

    journal = Journal(out, confined, assignment.source if assignment else "")
    notebooks = list(dict.fromkeys(each.homework for s in students for each in counting(s, only)))
    with ExitStack() as stack:
        run = _Runs(journal, stack, confined, is_for_credit=bool(for_credit))
        marks = for_credit.marks(notebooks, run) if for_credit else _a_point_each(notebooks, run)
    results = [result_of(student, marks, only) for student in students]

    title, total = _what_was_set(folder, assignment, only, results)
    book = gradebook(students, results)
    if listed:
        earned = {s.member: r.points for s, r in zip(students, results, strict=True) if s.member}
        book = listed.filled(title, total, earned)
    shown = total if assignment or only else None
    contents = (spreadsheet(results), book, pages.front_page(folder.resolve().name, results, shown))
    own = (pages.student_page(result, total=shown) for result in results)
    for home, files in (
        (out / pages.STUDENTS, zip(own_pages, own, strict=True)),
        (out, zip(WRITTEN, contents, strict=True)),
    ):
        if kept := place(home, files).kept:
            raise DeliveryError(
                f"{home / kept[0]} changed meanwhile, and was kept. Rename it; mark again."
            )
    journal.remove()
    lines = [*_to_follow_up(students, results, listed), *_summary(results, out, total, listed)]
    return "\n".join("".join(filter(str.isprintable, line)) for line in lines)


def _named(words: Sequence[str]) -> list[str]:
    """The course's exercises, by their names or by their lesson's number."""
    lessons = {lesson[:2]: names for lesson, names in exercises_by_lesson().items()}
    try:
        found = (lessons.get(word.zfill(2)) or [find(word).name] for word in words)
        return list(dict.fromkeys(name for names in found for name in names))
    except ValueError as error:
        raise DeliveryError(f"--only: {error}") from error


def _students(
    folder: Path, out: Path, options: Options, set_: Assignment | None, listed: ClassList | None
) -> list[Student]:
    if not folder.is_dir() and not (folder.is_file() and folder.suffix.lower() == ".zip"):
        raise DeliveryError(f"{folder} is not a folder or a zip. Give the one with the notebooks.")
    ours = {out.resolve() / name for name in ("", pages.STUDENTS, *WRITTEN)}
    ours.update(out.resolve().glob(f"{pages.STUDENTS}/*.html"))
    ours.update(path.resolve() for path in (options.exercises, options.gradebook) if path)
    reading = Reading(encoding=options.zip_encoding)
    if set_:
        read = partial(read_homework, title=set_.path.stem, exercises=tuple(set_.exercises))
        reading = replace(reading, notebook=read)
    top = read_tree(folder, ours, reading)
    files = list(top.files())
    if not any(file.notebook or file.name.lower().endswith(".ipynb") for file in files):
        others = "".join(f"\n  {file.path or folder.name}: {file.reason}" for file in files[:5])
        raise DeliveryError(f"There is no notebook in {folder}.{others}")
    students = students_in(top, folder.resolve().name, listed, options.by_folder)
    if listed and not any(student.member for student in students):
        raise DeliveryError(
            f"Nobody in {folder.name} is on that list from {listed.platform}. Is it this "
            "assignment's? Give the platform's own download, with its files' names unchanged."
        )
    return students


def _see_that_it_can_write(out: Path, own_pages: list[str], options: Options) -> None:
    """Fail now, and not after all the work."""
    if options.gradebook and options.gradebook.resolve() == (out / WRITTEN[1]).resolve():
        raise DeliveryError(f"{options.gradebook} is where the marks go. Rename the list first.")
    for home, names in ((out, WRITTEN), (out / pages.STUDENTS, own_pages)):
        for path in filter(Path.is_file, (home / name for name in names)):
            try:
                path.open("r+b").close()
            except PermissionError:
                raise DeliveryError(
                    f"{path} cannot be replaced. Close it in Excel, or whatever has it open."
                ) from None
        for name in names:
            if would_keep(home, name):
                raise DeliveryError(
                    f"{home / name} is not as this command left it, and would be lost. "
                    "Rename it, or choose another folder with --out."
                )
    place(out, ())


class _Runs:
    """Runs notebooks, but not those that an interrupted run has marked."""

    def __init__(self, journal: Journal, stack: ExitStack, confined: bool, is_for_credit: bool):
        self._journal, self._stack = journal, stack
        self._is_confined, self._is_for_credit = confined, is_for_credit
        self._sandbox: Sandbox | None = None

    def __call__(self, title: str, every: Sequence[Homework], examiner: Examiner | None) -> Marks:
        marks = {each: found for each in every if (found := self._journal.marks_of(each))}
        if not (waiting := [homework for homework in every if homework not in marks]):
            return marks
        if self._is_confined and not self._sandbox:
            self._sandbox = self._prepared()
        effort = 1 if len(every) <= FEW_NOTEBOOKS else HURRIED
        bar = tqdm(
            None, title, len(every), initial=len(marks), unit=" notebooks", disable=not title
        )
        with bar, closing(mark_all(waiting, effort, self._sandbox, examiner)) as coming:
            for finished in coming:
                self._journal.add(finished.homework, finished.marks)
                marks[finished.homework] = finished.marks
                bar.update()
        return marks

    def _prepared(self) -> "Sandbox":
        scratch = self._stack.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True))
        try:
            from perfect_play.delivery.marking.sandbox import prepare

            return prepare(Path(scratch), is_metered=self._is_for_credit)
        except Exception as error:
            cure = ""
            if isinstance(error, ImportError):
                cure = (
                    "Its tools are the package's `mark` extra, which cannot be had for Windows on "
                    "ARM; see docs/marking.md. "
                )
            raise DeliveryError(
                f"The sandbox cannot start, so nothing was marked: {error}\n"
                f"{cure}For work that you trust, add --no-sandbox."
            ) from error


def _a_point_each(notebooks: Sequence[Homework], run: _Runs) -> Marks:
    return {
        homework: {name: replace(m, points=int(m.status == PASSED)) for name, m in marks.items()}
        for homework, marks in run("Marking", notebooks, None).items()
    }


def _what_was_set(
    folder: Path, assignment: Assignment | None, only: list[str], results: list[Result]
) -> tuple[str, float]:
    """Its name in a gradebook, and its points. Unless told, it is all that anybody handed in."""
    if assignment:
        return assignment.path.stem, sum(each.points for each in assignment.exercises.values())
    names = set(only or (name for r in results for one in r.marked for name in one.marks))
    lessons = [key for key, own in exercises_by_lesson().items() if not names.isdisjoint(own)]
    return lessons[0] if len(lessons) == 1 else folder.resolve().stem, len(names) or 1


def _to_follow_up(
    students: list[Student], results: list[Result], listed: ClassList | None
) -> Iterator[str]:
    for result in results:
        yield from (f"Not marked: {file!r}. {note}" for file, _, note in result.problems())
    groups = {each.name.rpartition("/")[0] for each in students if each.is_known_by_path} - {""}
    if groups:
        yield (
            f"Read as several students: {', '.join(sorted(groups))}. "
            "If each folder is one student's, add --by-folder."
        )
    if late := [result.student for result in results if result.is_late]:
        yield f"Late, with no points taken off: {'; '.join(late)}."
    if listed:
        present = {student.member for student in students}
        for student, result in zip(students, results, strict=True):
            if not student.member:
                points = in_points(result.points)
                yield f"Not on the list, so not in gradebook.csv: {student.name} ({points})."
        for member in listed.members.values():
            if member not in present:
                yield f"On the list, but handed in nothing: {member.name} ({member.id})."


def _summary(
    results: list[Result], out: Path, total: float, listed: ClassList | None
) -> Iterator[str]:
    marked = [one for result in results for one in result.marked]
    tally = Counter(mark.status for one in marked for mark in one.marks.values())
    statuses = ", ".join(f"{count} {status}" for status, count in tally.most_common())
    notebooks = counted(len({one.file for one in marked}), "notebook")
    students = counted(len(results), "student")
    yield f"Marked {notebooks} of {students}: {statuses or 'none could be read'}."
    yield f"Open {out / 'index.html'} in a browser. The same marks are in marks.csv."
    book = f"gradebook.csv has each student's points, out of {number(total)}"
    if listed and listed.maximum and listed.maximum != total:
        book += f", scaled to the list's Maximum Grade of {number(listed.maximum)}"
    yield f"{book}. Import it into {listed.platform}." if listed else f"{book}."
    yield f"Each student's own page is in {out / pages.STUDENTS}."
