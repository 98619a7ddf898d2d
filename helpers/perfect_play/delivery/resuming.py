"""Going on where a learner left off: their last lesson, and any answer that was never saved."""

import contextlib
import os
from collections.abc import Iterator
from pathlib import Path

from perfect_play.course.journal import Entry, entries
from perfect_play.delivery import corrections
from perfect_play.delivery.copying import rewrite_lesson
from perfect_play.delivery.editions import as_saved, is_sealed, released_cells
from perfect_play.delivery.files import lessons_in


def last_worked_in(folder: Path) -> Path | None:
    """The lesson that was saved last, of those that were run or changed; or else the first."""
    lessons, times = lessons_in(folder), {}
    for lesson in lessons:
        with contextlib.suppress(OSError):
            times[lesson] = lesson.stat().st_mtime
    for lesson in sorted(times, key=times.__getitem__, reverse=True):
        with contextlib.suppress(OSError):
            if not is_sealed(content := lesson.read_bytes()) and corrections.read(content):
                return lesson
    return next(iter(lessons), None)


def unsaved_checks(folder: Path) -> Iterator[tuple[Path, list[Entry]]]:
    """Each notebook in the folder, with the checks made in it since it was last saved."""
    checks: dict[str, list[Entry]] = {}
    for entry in entries(folder):
        if entry.cell:
            checks.setdefault(entry.notebook, []).append(entry)
    for path in sorted(folder.glob("*.ipynb")):
        if path.name in checks and path.is_file() and not path.is_symlink():
            saved = path.stat().st_mtime
            if later := [entry for entry in checks[path.name] if entry.time > saved]:
                yield path, later


def put_back(path: Path, checks: list[Entry]) -> bool:
    """Give each checked cell the text that it had then. Says whether any lacked it."""
    found = path.read_bytes()
    if not (notebook := corrections.read(found)):
        return False
    cells, kept_as = notebook["cells"], corrections.name_to_keep(path.name, notebook)
    latest = {entry.cell: entry for entry in checks}
    written = set(map(corrections.source_of, cells))
    lost = [entry for entry in latest.values() if entry.source not in written]
    given = corrections.given_in(notebook, released_cells().get(path.name, []))
    for entry in lost:
        # After an update, the id may have passed to another of the course's cells.
        is_taken = any(mark.id == entry.cell and mark.exercise != entry.name for mark in given)
        own_id = f"own-{int(entry.time * 1000)}" if is_taken else entry.cell
        cell = next((cell for cell in cells if cell.get("id") == own_id), None)
        if cell is None:  # It was new, too, and goes under its exercise.
            names = [corrections.mark_of(cell).exercise for cell in cells]
            cell = {"id": own_id, "metadata": {}}
            cells.insert(names.index(entry.name) + 1 if entry.name in names else len(cells), cell)
        cell.pop("attachments", None)
        cell.update(cell_type="code", source=entry.source, outputs=[], execution_count=None)
    saved_at = checks[-1].time + 0.001
    if lost:
        rewrite_lesson(path, as_saved(notebook), kept_as, saved_at)
    else:
        os.utime(path, (saved_at, saved_at))
    return bool(lost)
