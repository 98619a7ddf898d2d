"""Find the notebooks in a folder, and tell by their content which lessons they are."""

import json
import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from perfect_play.course.catalogue import all_exercises
from perfect_play.delivery.files import lesson_folder
from perfect_play.delivery.marking.statements import DEFINITION

CHECK = re.compile(r"""\bcheck\(\s*(?:exercise\s*=\s*)?["'](\w+)["']\s*,?\s*(\w*)""")
DEBRIS = re.compile(r"\..*|__MACOSX|__pycache__|Thumbs\.db|desktop\.ini")
LARGEST = 200_000_000  # bytes


@dataclass(frozen=True)
class Cell:
    id: str
    source: str
    is_exercise: bool


@dataclass(frozen=True)
class Notebook:
    headings: frozenset[str]
    code: tuple[Cell, ...]


class Unreadable(Exception):
    """Says why a file cannot be marked."""


def files_in(folder: Path, out: Path) -> Iterator[Path]:
    """Every file, and every folder that cannot be entered, less what tools leave lying about."""
    locked: list[OSError] = []
    seen = {out.resolve()} - {folder.resolve()}
    for parent, folders, names in os.walk(folder, onerror=locked.append, followlinks=True):
        if (real := Path(parent).resolve()) in seen:
            folders.clear()
            continue
        seen.add(real)
        folders[:] = sorted(name for name in folders if not DEBRIS.fullmatch(name))
        for name in names:
            if not DEBRIS.fullmatch(name) or re.fullmatch(r"\.(?![_~]).*ipynb", name):
                yield Path(parent, name)
    yield from (Path(error.filename) for error in locked)


def read(path: Path) -> Notebook:
    """The text of a notebook. Its outputs are never looked at."""
    try:
        if path.stat().st_size > LARGEST or not path.is_file():
            raise Unreadable(f"It is no readable file of up to {LARGEST // 10**6} MB.")
        content = path.read_bytes()
    except OSError as error:
        raise Unreadable(f"It cannot be opened: {error.strerror}.") from error
    if not content.strip():
        raise Unreadable("It is empty.")
    if content.startswith(b"PK\3\4") and path.suffix.lower() in (".zip", ".ipynb"):
        raise Unreadable("It is a zip file. Unpack it, and mark again.")
    headings, code = set(), []
    try:
        for cell in json.loads(content)["cells"]:
            source = re.sub(r"\r\n?", "\n", "".join(cell.get("source") or ""))
            if cell["cell_type"] == "code":
                tags = (cell.get("metadata") or {}).get("tags") or ()
                code.append(Cell(str(cell.get("id")), source, "exercise" in tags))
            else:
                headings.update(re.findall(r"(?m)^# +(.*\S)", source))
    except json.JSONDecodeError as error:
        raise Unreadable(f"It is damaged, or no notebook: see line {error.lineno}.") from error
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise Unreadable("It is not in Jupyter's notebook format.") from error
    return Notebook(frozenset(headings), tuple(code))


@cache
def exercises_by_lesson() -> dict[str, list[str]]:
    """The names of each lesson's exercises, in the order of the course."""
    lessons: dict[str, list[str]] = {}
    for exercise in all_exercises().values():
        lessons.setdefault(exercise.lesson, []).append(exercise.name)
    return lessons


@cache
def as_given(lesson: str) -> Notebook:
    """A lesson as it is installed."""
    try:
        return read(lesson_folder() / f"{lesson}.ipynb")
    except Unreadable:  # In a clone it is also a learner's file, and is listed if it is theirs.
        return Notebook(frozenset(), ())


def lessons_of(notebook: Notebook) -> list[str]:
    """The lesson that a notebook is most like, and any other that was pasted into it."""
    code = "\n".join(cell.source for cell in notebook.code)
    checked, defined = {name for name, _ in CHECK.findall(code)}, set(DEFINITION.findall(code))
    lessons, exercises = exercises_by_lesson(), all_exercises()

    def likeness(lesson: str) -> float:
        names = lessons[lesson]
        own_cells = sum(cell.id.startswith(f"{lesson[:2]}-") for cell in notebook.code)
        return (
            3 * bool(notebook.headings & as_given(lesson).headings)
            + 3 * own_cells / max(len(notebook.code), 1)
            + len(checked.intersection(names))
            + sum(not defined.isdisjoint((name, *exercises[name].methods)) for name in names) / 4
        )

    best = max(lessons, key=likeness)
    if not likeness(best):
        raise Unreadable("It is a notebook, but none of the lessons.")
    return [
        lesson
        for lesson, names in lessons.items()
        if lesson == best or len(checked.intersection(names)) > len(names) / 2
    ]
