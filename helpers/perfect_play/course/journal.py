"""The record of a learner's checks: one file in their folder, to which lines are only added.

docs/progress.md gives the format.
"""

import contextlib
import json
import os
import sys
import time
from dataclasses import asdict, dataclass
from pathlib import Path

from perfect_play.course.folders import own_folder

JOURNAL = ".perfect-play-progress.jsonl"
FORMAT = 1


@dataclass(frozen=True)
class Entry:
    """One thing that the learner did."""

    time: float
    event: str  # A check's status, or "solution", or "route"
    name: str  # Of the exercise, or of the route
    full_size: bool | None = None
    source: str = ""  # The whole cell that held the check
    notebook: str = ""  # That cell's file and id, where the kernel is told them
    cell: str = ""


def note(event: str, name: str) -> None:
    """Record that a solution was opened, or a route chosen."""
    _add(Entry(time.time(), event, name))


def note_check(name: str, status: str, full_size: bool | None, source: str) -> None:
    """Record a check, with its cell. `source` serves where no Jupyter says what it is running."""
    ipython = sys.modules.get("IPython")
    request = getattr(ipython and ipython.get_ipython(), "parent_header", None) or {}
    source = request.get("content", {}).get("code", source)
    cell = request.get("metadata", {}).get("cellId", "")
    notebook = Path(os.environ.get("JPY_SESSION_NAME", "")).name
    _add(Entry(time.time(), status, name, full_size, source, notebook, cell))


def _add(entry: Entry) -> None:
    if folder := own_folder():
        # The break comes first, so that a line which a kill cut short cannot spoil the next one.
        line = "\n" + json.dumps({"format": FORMAT, **asdict(entry)})
        with contextlib.suppress(OSError), (folder / JOURNAL).open("ab") as file:
            file.write(line.encode())


def entries(folder: Path) -> list[Entry]:
    """What the folder's journal holds, oldest first, less any line that is not of this format."""
    try:
        lines = (folder / JOURNAL).read_bytes().splitlines()
    except OSError:
        return []
    return sorted(filter(None, map(_entry, lines)), key=lambda entry: entry.time)


def _entry(line: bytes) -> Entry | None:
    try:
        fields = json.loads(line)
        version, entry = fields.pop("format"), Entry(**fields)
        texts = entry.event, entry.name, entry.source, entry.notebook, entry.cell
        is_sound = 0 < entry.time < 2**34 and all(isinstance(text, str) for text in texts)
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return None
    return entry if version == FORMAT and is_sound else None
