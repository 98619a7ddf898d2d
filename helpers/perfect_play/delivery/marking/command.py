"""`perfect-play mark DIR --out OUT`"""

import re
from collections import Counter
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from tqdm import tqdm

from perfect_play.course.catalogue import find
from perfect_play.delivery import DeliveryError
from perfect_play.delivery.copying import place, would_keep
from perfect_play.delivery.marking import handed_in
from perfect_play.delivery.marking.answers import Answer, Script
from perfect_play.delivery.marking.marks import LeftOut, Mark, Marked, best, plain_mark, spreadsheet
from perfect_play.delivery.marking.page import page
from perfect_play.delivery.marking.processes import mark_all
from perfect_play.engine.words import counted

WRITTEN = ("marks.csv", "index.html")
# With more distinct answers than this, the search for each faulty line is cut short.
FEW_ANSWERS, HURRIED = 100, 0.3

Versions = dict[str, list[Answer]]  # By exercise.


def mark_folder(folder: Path, out: Path) -> str:
    """Mark every lesson under a folder, write the spreadsheet and the page, and sum up."""
    if not folder.is_dir():
        raise DeliveryError(f"{folder} is not a folder. Give the one that holds the notebooks.")
    for name in WRITTEN:
        if would_keep(out, name):
            raise DeliveryError(
                f"{out / name} is not as this command left it, and would be lost. "
                "Rename it, or choose another folder with --out."
            )
    found, left_out = _read(folder, out)
    if not found and not any(one.was_meant_as_notebook for one in left_out):
        others = "".join(f"\n  {one.file}: {one.reason}" for one in left_out[:5])
        raise DeliveryError(f"There is no notebook in {folder} or its subfolders.{others}")
    place(out, ())  # Fail now, and not after all the work.
    marked = _mark(found)
    contents = (spreadsheet(marked, left_out), page(folder.resolve().name, marked, left_out))
    kept = place(out, zip(WRITTEN, contents, strict=True)).kept
    if kept:
        raise DeliveryError(
            f"{out / kept[0]} changed meanwhile, and was kept. Rename it; mark again."
        )

    tally = Counter(mark.status for one in marked for mark in one.marks.values())
    statuses = ", ".join(f"{number} {status}" for status, number in tally.most_common())
    notebooks = counted(len({one.file for one in marked}), "notebook")
    lines = [
        f"Not marked: {one.file!r}. {one.reason}" for one in left_out if one.was_meant_as_notebook
    ]
    lines.append(f"Marked {notebooks}: {statuses}." if marked else "No notebook could be marked.")
    if strays := sum(not one.was_meant_as_notebook for one in left_out):
        lines.append(f"The page lists {counted(strays, 'other file')}.")
    lines.append(f"Open {out / 'index.html'} in a browser. The same marks are in marks.csv.")
    return "\n".join(lines)


def _read(folder: Path, out: Path) -> tuple[dict[tuple[str, str], Versions], list[LeftOut]]:
    """The answers by file and lesson, and the files that have none to give."""
    found, left_out = {}, []
    paths = set(handed_in.files_in(folder, out)) - {out / name for name in WRITTEN}
    for path in sorted(paths, key=_naturally):
        file = path.relative_to(folder).as_posix()
        try:
            notebook = handed_in.read(path)
            script = Script(notebook)
            for lesson in handed_in.lessons_of(notebook):
                names = handed_in.exercises_by_lesson()[lesson]
                found[file, lesson] = {name: script.answers(find(name)) for name in names}
        except handed_in.Unreadable as reason:
            left_out.append(LeftOut(file, str(reason)))
        except RecursionError:
            left_out.append(LeftOut(file, "Its code is nested too deeply to read."))
    return found, left_out


def _naturally(path: Path) -> tuple[str, Path]:
    """Sorts student 9 before student 10."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), path.as_posix().casefold()), path


def _mark(found: dict[tuple[str, str], Versions]) -> list[Marked]:
    every = [each for versions in found.values() for some in versions.values() for each in some]
    distinct = list(dict.fromkeys(every))
    with closing(mark_all(distinct, 1 if len(distinct) <= FEW_ANSWERS else HURRIED)) as coming:
        marks = dict(tqdm(coming, "Marking", len(distinct), unit=" answers", smoothing=0))

    def chosen(name: str, versions: list[Answer]) -> Mark:
        if not versions:
            return plain_mark(name, "not started", "The notebook has no cell for this exercise.")
        return best([replace(marks[answer], cells=answer.cells) for answer in versions])

    return [
        Marked(file, lesson, {name: chosen(name, some) for name, some in versions.items()})
        for (file, lesson), versions in found.items()
    ]
