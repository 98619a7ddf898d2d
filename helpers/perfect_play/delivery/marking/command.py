"""`perfect-play mark DIR --out OUT`"""

import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from tqdm import tqdm

from perfect_play.delivery import DeliveryError
from perfect_play.delivery.copying import place, would_keep
from perfect_play.delivery.marking import pages
from perfect_play.delivery.marking.handed_in import read_tree
from perfect_play.delivery.marking.journal import Journal
from perfect_play.delivery.marking.marks import Homework, Mark
from perfect_play.delivery.marking.processes import mark_all
from perfect_play.delivery.marking.results import Result, result_of, spreadsheet
from perfect_play.delivery.marking.students import Student, students_in
from perfect_play.engine.words import counted

if TYPE_CHECKING:
    from perfect_play.delivery.marking.sandbox import Sandbox

WRITTEN = ("marks.csv", "index.html")
# With more distinct notebooks than this, the search for each faulty line is cut short.
FEW_NOTEBOOKS, HURRIED = 30, 0.15


def mark_folder(folder: Path, out: Path, confined: bool = True) -> str:
    """Mark every lesson in a folder or a zip, write the spreadsheet and the pages, and sum up."""
    students = _students(folder, out)
    own_pages = pages.file_names([student.name for student in students])
    for home, names in ((out, WRITTEN), (out / pages.STUDENTS, own_pages)):
        for name in names:
            if would_keep(home, name):
                raise DeliveryError(
                    f"{home / name} is not as this command left it, and would be lost. "
                    "Rename it, or choose another folder with --out."
                )
    place(out, ())  # Fail now, and not after all the work.
    journal = Journal(out, confined)
    marks = _marks(students, journal, confined)
    results = [result_of(student, marks) for student in students]
    contents = (spreadsheet(results), pages.front_page(folder.resolve().name, results))
    for home, files in (
        (out / pages.STUDENTS, zip(own_pages, map(pages.student_page, results), strict=True)),
        (out, zip(WRITTEN, contents, strict=True)),
    ):
        if kept := place(home, files).kept:
            raise DeliveryError(
                f"{home / kept[0]} changed meanwhile, and was kept. Rename it; mark again."
            )
    journal.remove()
    return _summary(results, out)


def _students(folder: Path, out: Path) -> list[Student]:
    if not folder.is_dir() and not (folder.is_file() and folder.suffix.lower() == ".zip"):
        raise DeliveryError(f"{folder} is not a folder or a zip. Give the one with the notebooks.")
    outputs = {out.resolve() / name for name in ("", pages.STUDENTS, *WRITTEN)}
    top = read_tree(folder, outputs.union(out.resolve().glob(f"{pages.STUDENTS}/*.html")))
    files = list(top.files())
    if not any(file.notebook or file.name.lower().endswith(".ipynb") for file in files):
        others = "".join(f"\n  {file.path or folder.name}: {file.reason}" for file in files[:5])
        raise DeliveryError(f"There is no notebook in {folder}.{others}")
    return students_in(top, folder.resolve().name)


def _marks(
    students: list[Student], journal: Journal, confined: bool
) -> dict[Homework, dict[str, Mark]]:
    """Equal notebooks are marked once, and those that an interrupted run marked not at all."""
    files = (file for student in students for file in student.files)
    every = dict.fromkeys(file.notebook.homework for file in files if file.notebook)
    marks = {homework: found for homework in every if (found := journal.marks_of(homework))}
    waiting = [homework for homework in every if homework not in marks]
    effort = 1 if len(every) <= FEW_NOTEBOOKS else HURRIED
    with (
        _sandbox(confined and bool(waiting)) as sandbox,
        closing(mark_all(waiting, effort, sandbox)) as coming,
        tqdm(desc="Marking", initial=len(marks), total=len(every), unit=" notebooks") as bar,
    ):
        for finished in coming:
            journal.add(finished.homework, finished.marks)
            marks[finished.homework] = finished.marks
            bar.update()
    return marks


@contextmanager
def _sandbox(is_wanted: bool) -> Iterator["Sandbox | None"]:
    if not is_wanted:
        yield None
        return
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        try:
            from perfect_play.delivery.marking.sandbox import prepare

            sandbox = prepare(Path(scratch))
        except Exception as error:
            cure = ""
            if isinstance(error, ImportError):
                cure = "Its tools are the package's `mark` extra; see docs/marking.md. "
            raise DeliveryError(
                f"The sandbox cannot start, so nothing was marked: {error}\n"
                f"{cure}For work that you trust, add --no-sandbox."
            ) from error
        yield sandbox


def _summary(results: list[Result], out: Path) -> str:
    marked = [one for result in results for one in result.marked]
    tally = Counter(mark.status for one in marked for mark in one.marks.values())
    statuses = ", ".join(f"{number} {status}" for status, number in tally.most_common())
    notebooks = counted(len({one.file for one in marked}), "notebook")
    lines = [
        f"Not marked: {file!r}. {''.join(filter(str.isprintable, note))}"
        for result in results
        for file, _, note in result.problems()
    ]
    students = counted(len(results), "student")
    lines.append(f"Marked {notebooks} of {students}: {statuses or 'none could be read'}.")
    lines.append(f"Open {out / 'index.html'} in a browser. The same marks are in marks.csv.")
    lines.append(f"Each student's own page is in {out / pages.STUDENTS}.")
    return "\n".join(lines)
