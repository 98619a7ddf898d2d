"""Read a notebook as text, and tell which lessons it holds, and which cells came with them."""

import json
import re
from dataclasses import dataclass
from functools import cache
from itertools import chain

from perfect_play.course.catalogue import all_exercises
from perfect_play.delivery.answered import CHECK
from perfect_play.delivery.editions import clean_edition
from perfect_play.delivery.files import lesson_folder
from perfect_play.delivery.marking.marks import Cell, Homework

DEFINITION = re.compile(r"(?m)^[ \t]*(?:def|class) +(\w+)")
OUTERMOST = re.compile(r"(?m)^(?:def|class) +(\w+)")
LESSONS_ID = re.compile(r"\d\d-")
PRACTICE = re.compile(r'load_practice\("""[\w+/=\s]*"""\)')
MOST_CELLS, MOST_CODE = 2_000, 500_000


class Unreadable(Exception):
    """Says why a file cannot be marked."""


@dataclass(frozen=True)
class SavedCell:
    id: str
    source: str
    is_code: bool
    is_exercise: bool

    @property
    def checks(self) -> tuple[str, ...]:
        return tuple(name for name, _ in CHECK.findall(self.source))


@dataclass(frozen=True)
class Notebook:
    exercises: tuple[tuple[str, tuple[str, ...]], ...]  # Each lesson, with those that it holds.
    homework: Homework
    in_text: frozenset[str]  # The exercises that have an answer in a cell which is not code.

    @property
    def lessons(self) -> tuple[str, ...]:
        return tuple(lesson for lesson, _ in self.exercises)


def read_homework(content: bytes, title: str, exercises: tuple[str, ...]) -> Notebook:
    """A notebook with answers to a lecturer's own exercises."""
    cells = _cells(content)
    if not any(word in exercises for cell in cells for word in re.findall(r"\w+", cell.source)):
        raise Unreadable(f"It is a notebook, but holds no exercise of {title}.")
    to_run = tuple(Cell(cell.source, False, cell.checks) for cell in _code(cells))
    return Notebook(((title, exercises),), Homework(to_run, exercises, ()), _in_text(cells))


def read_notebook(content: bytes) -> Notebook:
    """A notebook with the course's own exercises. Its outputs are never looked at."""
    cells = _cells(content)
    code = _code(cells)
    if any(cell.id.startswith("homework-") for cell in code):
        raise Unreadable("It is homework of your own. Name its file with --exercises.")
    lessons = _lessons_of(cells)
    given = [cell for lesson in lessons for cell in _as_installed(lesson) if not cell.is_exercise]
    taught = {name for cell in given if cell.is_code for name in OUTERMOST.findall(cell.source)}
    texts = {cell.source.strip() for cell in given}
    shown = {name for cell in given if cell.is_code for name in _about(cell)}

    exercises = {name for lesson in lessons for name in exercises_by_lesson()[lesson]}

    def is_given(cell: SavedCell) -> bool:
        """Another release's cells are known by their ids, unless they have gained an answer."""
        has_answer = not (_about(cell) - shown).isdisjoint(exercises)
        is_lessons = cell.source.strip() in texts or LESSONS_ID.match(cell.id) and not has_answer
        return bool(is_lessons) and not cell.is_exercise

    to_run = tuple(Cell(cell.source, is_given(cell), cell.checks) for cell in code)
    pasted = _pasted([cell for cell in code if not is_given(cell)], code) - taught
    held = {
        lesson: tuple(name for name in names if lesson in lessons or name in pasted)
        for lesson, names in exercises_by_lesson().items()
    }
    return Notebook(
        tuple((lesson, names) for lesson, names in held.items() if names),
        Homework(to_run, tuple(chain(*held.values())), tuple(sorted(taught))),
        _in_text(cells),
    )


def _code(cells: list[SavedCell]) -> list[SavedCell]:
    code = [cell for cell in cells if cell.is_code]
    if len(code) > MOST_CELLS or sum(len(cell.source) for cell in code) > MOST_CODE:
        raise Unreadable(f"It has over {MOST_CELLS:,} cells or {MOST_CODE:,} characters of code.")
    return code


def _pasted(own: list[SavedCell], code: list[SavedCell]) -> set[str]:
    """What the student's own cells check, or define though no other function calls it."""
    checked = {name for cell in own for name in cell.checks}
    defined = {name for cell in own if not cell.checks for name in OUTERMOST.findall(cell.source)}
    blocks = (block for cell in code for block in re.split(r"(?m)^(?=\S)", cell.source))
    helpers = {
        name
        for block in blocks
        if (outer := OUTERMOST.match(block))
        for name in re.findall(r"\w+", block)
        if name != outer[1]
    }
    return checked | defined - helpers


def _in_text(cells: list[SavedCell]) -> frozenset[str]:
    as_text = (cell for cell in cells if not cell.is_code and _is_code_as_text(cell))
    return frozenset(name for cell in as_text for name in _about(cell))


def _about(cell: SavedCell) -> set[str]:
    return {*cell.checks, *OUTERMOST.findall(cell.source)}


def _is_code_as_text(cell: SavedCell) -> bool:
    is_students = cell.is_exercise or not LESSONS_ID.match(cell.id)
    return is_students and bool(DEFINITION.search(cell.source))


def _cells(content: bytes) -> list[SavedCell]:
    if not content.strip():
        raise Unreadable("It is empty.")
    try:
        return [
            SavedCell(
                str(cell.get("id")),
                PRACTICE.sub("pass", re.sub(r"\r\n?", "\n", "".join(cell.get("source") or ""))),
                cell["cell_type"] == "code",
                "exercise" in ((cell.get("metadata") or {}).get("tags") or ()),
            )
            for cell in json.loads(content)["cells"]
        ]
    except json.JSONDecodeError as error:
        raise Unreadable(f"It is damaged, or no notebook: see line {error.lineno}.") from error
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise Unreadable("It is not in Jupyter's notebook format.") from error


@cache
def exercises_by_lesson() -> dict[str, list[str]]:
    """The names of each lesson's exercises, in the order of the course."""
    lessons: dict[str, list[str]] = {}
    for exercise in all_exercises().values():
        lessons.setdefault(exercise.lesson, []).append(exercise.name)
    return lessons


@cache
def _as_installed(lesson: str) -> list[SavedCell]:
    """A lesson's cells, without any work that somebody has saved in the installed file."""
    path = lesson_folder() / f"{lesson}.ipynb"
    try:
        return _cells(clean_edition(path) or path.read_bytes())
    except (Unreadable, FileNotFoundError):
        return []


def _headings(cells: list[SavedCell]) -> list[str]:
    text = "\n".join(cell.source for cell in cells if not cell.is_code)
    return [heading.strip() for heading in re.findall(r"(?m)^# (.*)", text)]


@cache
def title_of(lesson: str) -> str:
    return next(iter(_headings(_as_installed(lesson))), lesson)


@cache
def _names_in(lesson: str) -> list[set[str]]:
    """For each exercise, what an answer may be called."""
    exercises = all_exercises()
    return [{name, *exercises[name].methods} for name in exercises_by_lesson()[lesson]]


def _lessons_of(cells: list[SavedCell]) -> tuple[str, ...]:
    """The lesson that a notebook is most like, and any other that was pasted into it whole."""
    code, headings = [cell for cell in cells if cell.is_code], _headings(cells)
    checked = {name for cell in code for name in cell.checks}
    defined = {name for cell in code for name in DEFINITION.findall(cell.source)}
    lessons = exercises_by_lesson()

    def likeness(lesson: str) -> float:
        """A title, or the cells' ids, count for three check lines; a function for a quarter."""
        own_cells = sum(cell.id.startswith(f"{lesson[:2]}-") for cell in code)
        title = 3 if title_of(lesson) in headings else 0
        functions = sum(not defined.isdisjoint(names) for names in _names_in(lesson))
        checks = len(checked.intersection(lessons[lesson]))
        return title + 3 * own_cells / max(len(code), 1) + checks + functions / 4

    likeliest = max(lessons, key=likeness)
    if not likeness(likeliest):
        raise Unreadable("It is a notebook, but none of the lessons.")
    return tuple(
        lesson
        for lesson, names in lessons.items()
        if lesson == likeliest or len(checked.intersection(names)) > len(names) / 2
    )
