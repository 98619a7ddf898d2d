"""Marks as plain data, and as a spreadsheet."""

import csv
import io
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from perfect_play.tutor.pages import AMBER, GREY, RED, Block, Page, Section, Words

FLAGGED, BORROWED = "flagged", "course-solver"
FAILING = ("wrong", "too slow", "crashed")
COLUMNS = ("file", "lesson", "exercise", "status", "mistake")


@dataclass(frozen=True)
class Mark:
    """What came of one answer."""

    status: str  # A report's, or FLAGGED.
    html: str
    mistake: str = ""
    section: Section | None = None
    cells: tuple[str, ...] = ()  # The code that was run.


@dataclass(frozen=True)
class Marked:
    """One lesson in one file."""

    file: str
    lesson: str
    marks: dict[str, Mark]  # By exercise.


@dataclass(frozen=True)
class LeftOut:
    """A file that was not marked."""

    file: str
    reason: str

    @property
    def was_meant_as_notebook(self) -> bool:
        return ".ipynb" in self.file.rpartition("/")[2].lower()


def plain_mark(exercise: str, status: str, words: str, *blocks: Block) -> Mark:
    """A mark for which the tutor has no report."""
    colour = {"not started": GREY, "too slow": AMBER}.get(status, RED)
    page = Page((Words(words, f"{exercise}: {status}."), *blocks), colour)
    return Mark(status, page._repr_html_())


def best(versions: Sequence[Mark]) -> Mark:
    """The version that got furthest by the student's own work; of equals, the last."""
    order = ("passed", *FAILING, FLAGGED, "not started")
    return min(reversed(versions), key=lambda mark: order.index(mark.status))


def spreadsheet(marked: Iterable[Marked], left_out: Iterable[LeftOut]) -> bytes:
    """CSV in UTF-8, with the byte order mark by which Excel knows that."""
    rows = [
        (one.file, one.lesson, exercise, mark.status, mark.mistake)
        for one in marked
        for exercise, mark in one.marks.items()
    ]
    rows += [(one.file, "", "", "unreadable", "") for one in left_out if one.was_meant_as_notebook]
    text = io.StringIO()
    csv.writer(text).writerow(COLUMNS)
    # Quoted, so that no other separator can begin a formula in the middle of a name.
    csv.writer(text, quoting=csv.QUOTE_ALL).writerows(map(_as_text, row) for row in rows)
    return text.getvalue().encode("utf-8-sig", "backslashreplace")


def _as_text(field: str) -> str:
    return f"'{field}" if field.lstrip().startswith(tuple("=+-@＝＋－＠")) else field
