"""What goes into the sandbox and what comes out, as plain data that travels as JSON."""

from collections.abc import Sequence
from dataclasses import astuple, dataclass, fields
from typing import Any

from perfect_play.tutor.pages import Block, Code, Fold, Section, Table, Words

PASSED, NOT_STARTED = "passed", "not started"
FLAGGED, NEEDS_LIBRARY, NOT_FOUND = "flagged", "needs library", "not found"
FAILING = ("wrong", "too slow", "crashed")
STATUSES = (PASSED, *FAILING, NEEDS_LIBRARY, FLAGGED, NOT_FOUND, NOT_STARTED)


@dataclass(frozen=True)
class Cell:
    """A code cell."""

    source: str
    is_given: bool  # The lesson came with it, and it is no exercise.
    checks: Sequence[str]  # The exercises that its check lines name.


@dataclass(frozen=True)
class Homework:
    """A notebook, as far as its marks depend on it."""

    cells: tuple[Cell, ...]
    exercises: tuple[str, ...]
    taught: tuple[str, ...]  # The functions and classes that the lesson itself defines.
    practice: str = ""  # The text for `load_practice`, if the exercises are not the course's.


@dataclass(frozen=True)
class Credit:
    """What the run for points found."""

    failed: int | None  # The number of the first input that went badly.
    work: tuple[float, float] = (0, 0)  # The most that a small input took, and a large one.


@dataclass(frozen=True)
class Mark:
    """What came of one exercise."""

    status: str
    report: tuple[Block, ...]
    note: str = ""  # What was found, where the status alone does not tell.
    mistake: str = ""
    section: Section | None = None  # Where a lesson explains the mistake.
    code: tuple[str, ...] = ()  # The student's cells that hold the answer.
    points: float = 0
    credit: Credit | None = None


def plain_mark(exercise: str, status: str, note: str, *blocks: Block) -> Mark:
    """A mark for which the tutor has no report."""
    return Mark(status, (Words(note, f"{exercise}: {status}."), *blocks), note.replace("`", ""))


def best(versions: Sequence[Mark]) -> Mark:
    """The version that got furthest by the student's own work; of equals, the last."""

    def rank(mark: Mark) -> int:
        return STATUSES.index(FAILING[0] if mark.status in FAILING else mark.status)

    return min(reversed(versions), key=rank)


def to_json(mark: Mark) -> dict[str, Any]:
    data = {field.name: getattr(mark, field.name) for field in fields(mark)}
    section = astuple(mark.section) if mark.section else None
    credit = astuple(mark.credit) if mark.credit else None
    report = [*map(_block_to_json, mark.report)]
    return data | {"report": report, "section": section, "credit": credit}


def _block_to_json(block: Block) -> list[Any]:
    if isinstance(block, Fold):
        return ["Fold", block.title, [*map(_block_to_json, block.blocks)]]
    if isinstance(block, Section):  # As words: its link leads to a lesson, which no page is beside.
        return ["Words", f'Reread "{block.heading}" in lesson {block.lesson[:2]}.', ""]
    return [type(block).__name__, *astuple(block)]


def from_json(data: Any) -> Mark:
    """A mark from data that a student's code may have made. Raises ValueError if it is none."""
    match data:
        case {
            "status": str(status),
            "report": list(report),
            "note": str(note),
            "mistake": str(mistake),
            "section": None | [str(), str()] as place,
            "code": code,
            "points": int(points) | float(points),
            "credit": None | [None | int(), [int() | float(), int() | float()]] as found,
        } if status in STATUSES:
            blocks = tuple(map(_block_from_json, report))
            section, credit = place and Section(*place), found and Credit(found[0], (*found[1],))
            return Mark(status, blocks, note, mistake, section, _texts(code), points, credit)
    raise ValueError("This is no mark.")


def _block_from_json(data: Any, depth: int = 0) -> Block:
    match data:
        case ["Words", str(words), str(lead)]:
            return Words(words, lead)
        case ["Code", str(source)]:
            return Code(source)
        case ["Table", header, [*rows]]:
            return Table(_texts(header), tuple(map(_texts, rows)))
        case ["Fold", str(title), [*blocks]] if depth < 20:
            return Fold(title, tuple(_block_from_json(block, depth + 1) for block in blocks))
    raise ValueError("This is no part of a report.")


def _texts(data: Any) -> tuple[str, ...]:
    if not isinstance(data, list) or not all(isinstance(item, str) for item in data):
        raise ValueError("This is no list of texts.")
    return tuple(data)
