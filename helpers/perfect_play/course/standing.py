"""Where a learner stands with each exercise: what is passed, and when it is due for review."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import date, timedelta
from pathlib import Path

from perfect_play.course.catalogue import all_exercises
from perfect_play.course.folders import cells_of
from perfect_play.course.journal import Entry, entries

WAITS = (1, 3, 7, 21)  # Days from a pass to the first review, and from each review to the next
REVIEW_MARK = "# For review: "  # It starts an exercise's cell in a review.

_REPORT = re.compile(r"(\w+): (passed|wrong|crashed|too slow)\b")
_SOLUTION = re.compile(r"""(?m)^solution\(["'](\w+)["']""")


@dataclass
class Standing:
    """What has become of one exercise."""

    lesson: str
    begun: bool = False
    passed: bool = False
    full_size: bool | None = None  # The best so far. None if that was never tried.
    with_solution: bool = False  # Has every pass come after a look at the solution?
    reviews: int = 0  # Passed in a row, each when it was due
    since: date = date.min  # When the wait for the next review began
    _has_looked: bool = False  # At the solution, since the last pass
    _checks: set[tuple[str, str, str]] = field(default_factory=set)

    @property
    def due(self) -> date | None:
        """The day of the next review. The first lesson only shows how exercises work."""
        if not self.passed or self.reviews == len(WAITS) or self.lesson.startswith("00"):
            return None
        return self.since + timedelta(WAITS[self.reviews])

    def take(self, entry: Entry) -> None:
        """Allow for one more thing that the learner did."""
        day = date.fromtimestamp(entry.time)
        review = entry.notebook if entry.notebook.startswith("review-") else ""
        is_review = bool(review) or REVIEW_MARK in entry.source  # A site knows no notebook's name.
        if entry.event == "passed" and not self.full_size and entry.full_size is not None:
            self.full_size = entry.full_size
        if entry.source and (entry.event, entry.source, review) in self._checks:
            return  # Running an old answer again shows nothing new.
        self._checks.add((entry.event, entry.source, review))
        self.begun = True
        if entry.event != "passed":
            self._has_looked |= entry.event == "solution"
            self.reviews, self.since = 0, day
            return
        if not self.passed:
            self.passed, self.with_solution, self.since = True, self._has_looked, day
        elif is_review and self.due and self.due <= day:
            self.with_solution, self.reviews, self.since = False, self.reviews + 1, day
        self._has_looked = False


def standings(folder: Path | None) -> dict[str, Standing]:
    """Every exercise, in the order of the course."""
    found = {name: Standing(task.lesson) for name, task in all_exercises().items() if task.lesson}
    if folder:
        journal = [entry for entry in entries(folder) if entry.event != "route"]
        lessons = dict.fromkeys(standing.lesson for standing in found.values())
        for entry in [*_before_the_journal(folder, lessons, journal), *journal]:
            if entry.name in found:
                found[entry.name].take(entry)
    return found


def due_on(day: date, found: dict[str, Standing]) -> list[str]:
    """The exercises that are due by that day, the longest overdue first."""
    due = {name: one.due for name, one in found.items() if one.due and one.due <= day}
    return sorted(due, key=due.__getitem__)


def _before_the_journal(
    folder: Path, lessons: Iterable[str], journal: list[Entry]
) -> Iterator[Entry]:
    """The reports that the lessons show and the journal lacks, dated by their files."""
    recorded = {(entry.name, entry.event) for entry in journal}
    known = {entry.name for entry in journal if entry.event != "solution"}
    for lesson in lessons:
        path = folder / f"{lesson}.ipynb"
        for name, event, full_size, source in _shown(path):
            if (name, event) not in recorded and (event == "passed" or name not in known):
                yield Entry(path.stat().st_mtime, event, name, full_size, source)


def _shown(path: Path) -> Iterator[tuple[str, str, bool | None, str]]:
    cells = [cell for cell in cells_of(path) if cell.get("outputs")]
    for cell in cells:
        yield from ((name, "solution", None, "") for name in _SOLUTION.findall(cell["source"]))
    for cell in cells:
        for output in cell["outputs"]:
            text = " ".join("".join(output.get("data", {}).get("text/plain", "")).split())
            if report := _REPORT.match(text):
                sizes = {"Full size too.": True, "Not yet at full size.": False}
                full_size = next((size for words, size in sizes.items() if words in text), None)
                yield report[1], report[2], full_size, cell["source"]
