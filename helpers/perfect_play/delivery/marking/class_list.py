"""The list of a class that Canvas or Moodle exports, and the same list with the marks in it."""

import csv
import io
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from perfect_play.delivery import DeliveryError
from perfect_play.delivery.marking.platforms import CANVAS, MOODLE, Label
from perfect_play.delivery.marking.spreadsheets import as_csv, as_text, number

# The columns by which each list is known. The first holds the id.
HEADERS = {CANVAS: ("ID", "Section"), MOODLE: ("Identifier", "Grade", "Last modified (grade)")}
ALIASES = ("SIS User ID", "SIS Login ID", "Email address", "ID number", "Username")
POINTS_POSSIBLE = "Points Possible"
COMMENTS = "Feedback comments"  # The lecturer's own words, which Moodle imports as they stand.


@dataclass(frozen=True)
class Member:
    id: str
    name: str
    is_late: bool
    row: int


class ClassList:
    def __init__(self, path: Path, encoding: str = "utf-8") -> None:
        self._file = path.name
        self.platform, self._header, self._first_line, self._rows = _table(path, encoding)
        if self.platform == MOODLE and self._column("Group") is not None:
            raise self._error("is for work in groups, whose files Moodle names by no student's id.")
        self.members: dict[str, Member] = {}
        self._called: dict[str, set[Member]] = defaultdict(set)
        for member in self._members():
            if self.members.setdefault(member.id, member) != member:
                raise self._error(f"has the id {member.id} twice.", member.row)
            for alias in filter(None, self._aliases(member)):
                self._called[alias].add(member)
        if not self.members:
            raise self._error("lists no student.")
        # Moodle's grades are out of a maximum of its own.
        self.maximum = self._maximum() if self.platform == MOODLE else None

    def _error(self, words: str, row: int | None = None) -> DeliveryError:
        line = "" if row is None else f", row {self._first_line + row},"
        return DeliveryError(f"{self._file}{line} {words}")

    def _column(self, title: str) -> int | None:
        titles = [*map(_folded, self._header)]
        return titles.index(_folded(title)) if _folded(title) in titles else None

    def _cell(self, row: int, title: str) -> str:
        column = self._column(title)
        return "" if column is None else self._rows[row][column].strip()

    def _members(self) -> Iterator[Member]:
        for row in range(len(self._rows)):
            if given := self._cell(row, HEADERS[self.platform][0]):
                if not (found := re.fullmatch(r"[^\d]*?\s*(\d+)(?:[.,]0)?", given)):
                    raise self._error(f"has {given!r} for an id. Export the list again.", row)
                in_two = ", ".join(self._cell(row, title) for title in ("LastName", "FirstName"))
                name = self._cell(row, "Student") or self._cell(row, "Full name") or in_two
                is_late = bool(re.search(r"(?i)\blate\b", self._cell(row, "Status")))
                yield Member(
                    found[1],
                    " ".join(name.split()).strip(", "),
                    is_late and self.platform == MOODLE,
                    row,
                )

    def _aliases(self, member: Member) -> set[str]:
        last, _, first = member.name.partition(",")
        others = [self._cell(member.row, title) for title in ALIASES]
        logins = (other.partition("@")[0] for other in others)
        return set(map(_folded, (member.id, member.name, f"{first} {last}", *others, *logins)))

    def _maximum(self) -> float | None:
        if self._column("Scale") is not None:
            raise self._error("is graded by a scale. Set the assignment's grade to points.")
        for member in self.members.values():
            if given := self._cell(member.row, "Maximum Grade"):
                if not re.fullmatch(r"[1-9]\d*([.,]\d\d?)?", given):
                    words = f"has {given!r} for its Maximum Grade. Write it as 100.00."
                    raise self._error(words, member.row)
                return float(given.replace(",", "."))
        return None

    def with_id(self, label: Label) -> Member | None:
        return self.members.get(label.id) if label.platform == self.platform else None

    def called(self, name: str) -> Member | None:
        """The one student, if there is just one, whose name, id or login this is."""
        found = self._called.get(_folded(name), set())
        return next(iter(found)) if len(found) == 1 else None

    def filled(self, title: str, total: float, points: Mapping[Member, float]) -> bytes:
        """Whoever has no points keeps an empty cell, which an import leaves alone."""
        header, rows = list(self._header), [list(row) for row in self._rows]
        column = self._column("Grade" if self.platform == MOODLE else title)
        if column is None:
            column = len(header)
            header.append(title)
            rows = [[*row, ""] for row in rows]
        scale = self.maximum / total if self.maximum else 1
        for member, earned in points.items():
            rows[member.row][column] = number(earned * scale)
        if self.platform == CANVAS:
            possible = [row for row in rows if _folded(POINTS_POSSIBLE) in map(_folded, row)]
            if not possible:
                possible = [[POINTS_POSSIBLE, *[""] * (len(header) - 1)]]
                rows[:0] = possible
            possible[0][column] = number(total)
        comments = self._column(COMMENTS)
        safe = (
            [cell if at == comments else as_text(cell) for at, cell in enumerate(row)]
            for row in rows
            if any(cell.strip() for cell in row)
        )
        return as_csv(header, safe)


def _table(path: Path, encoding: str) -> tuple[str, list[str], int, list[list[str]]]:
    """The platform, its header, the number of the next row, and the rows from there."""
    try:
        text = path.read_bytes().decode(encoding).removeprefix("\ufeff")
    except UnicodeError:
        raise DeliveryError(
            f'{path.name} is not text in {encoding}. Save it from Excel as "CSV UTF-8", or name '
            "its encoding, as in --gradebook-encoding cp1252."
        ) from None
    csv.field_size_limit(10**8)  # Moodle's list holds all that students typed in.
    for separator in ",;\t":  # Excel takes its own from the language.
        rows = list(csv.reader(io.StringIO(text, newline=""), delimiter=separator))
        for line, header in enumerate(rows[:10], 1):
            for platform, titles in HEADERS.items():
                if set(map(_folded, titles)) <= set(map(_folded, header)):
                    return platform, *_squared(path, header, line + 1, rows[line:])
    wanted = "; ".join(f"{name}'s has {', '.join(titles)}" for name, titles in HEADERS.items())
    raise DeliveryError(
        f"{path.name} is not Canvas's gradebook or Moodle's grading worksheet, as CSV in English. "
        f"Of the columns, {wanted}."
    )


def _squared(
    path: Path, header: list[str], first: int, rows: list[list[str]]
) -> tuple[list[str], int, list[list[str]]]:
    """Rows as wide as the header. Excel adds and drops empty cells at their ends."""
    header = [title.strip() for title in header]
    while not header[-1]:
        header.pop()
    width = len(header)
    for line, row in enumerate(rows, first):
        if any(cell.strip() for cell in row[width:]):
            raise DeliveryError(f"{path.name}, row {line}, has more cells than the header.")
    return header, first, [(row + [""] * width)[:width] for row in rows]


def _folded(text: str) -> str:
    """
    >>> _folded(" Lee,  Ann") == _folded("lee_ann")
    True
    """
    return " ".join(re.split(r"[\s,_]+", unicodedata.normalize("NFC", text).casefold())).strip()
