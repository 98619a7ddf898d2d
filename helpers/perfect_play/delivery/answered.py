"""Notice answers that were saved in the installed lessons, before those are handed to others."""

import json
import re
import sys
from pathlib import Path
from typing import Any

from perfect_play.delivery.files import lesson_folder, lessons_in

CHECK = re.compile(r"""\bcheck\(\s*["'](\w+)["']\s*,\s*(\w*)""")


def answered(folder: Path) -> list[str]:
    """The names of the lessons in which an exercise has been worked on."""
    names = []
    for lesson in lessons_in(folder):
        try:
            cells = json.loads(lesson.read_bytes())["cells"]
            exercises = [cell for cell in cells if "exercise" in cell["metadata"].get("tags", ())]
            if any(map(_is_answered, exercises)):
                names.append(lesson.name)
        except (ValueError, LookupError, TypeError):
            names.append(lesson.name)  # Such as one left half merged, which is not ours either.
    return names


def warn_of_answers() -> None:
    """Say so if the lessons that are being handed out hold somebody's work."""
    folder = lesson_folder()
    if names := answered(folder):
        print(
            f"Warning: these lessons in {folder} hold answers, which go out with them:",
            *(f"  {name}" for name in names),
            'For clean ones, see "Keeping your answers" in docs/installing.md.',
            sep="\n",
            file=sys.stderr,
        )


def _is_answered(cell: dict[str, Any]) -> bool:
    source = "".join(cell["source"])
    if re.search(r": (passed|wrong|crashed|too slow)\.", str(cell["outputs"])):
        return True
    if "todo()" in source:
        return False
    from perfect_play.course.catalogue import find  # Slow to load, and seldom needed.

    checked = CHECK.search(source)
    starter = find(checked[1]).starter if checked else None
    return not starter or "".join(starter.split()) not in "".join(source.split())
