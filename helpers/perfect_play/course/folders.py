"""Where the course keeps its lessons, and where a learner keeps theirs."""

import json
from pathlib import Path
from typing import Any

PACKAGE = Path(__file__).resolve().parent.parent


def given_lesson(lesson: str) -> Path:
    """A lesson as the course gives it: inside the package, or in the checkout."""
    packed = PACKAGE / "lessons" / f"{lesson}.ipynb"
    return packed if packed.exists() else PACKAGE.parent.parent / "notebooks" / packed.name


def own_folder() -> Path | None:
    """The learner's lessons, if this code runs among them or one folder below."""
    try:
        here = Path.cwd()
        return next(filter(_is_a_learners, (here, here.parent)), None)
    except OSError:
        return None


def _is_a_learners(folder: Path) -> bool:
    is_checkout = folder.name == "notebooks" and (folder.parent / "helpers" / PACKAGE.name).is_dir()
    if is_checkout or folder == PACKAGE / "lessons":
        return False
    files = (PACKAGE / "course").glob("lesson_*.py")
    return any((folder / f"{file.stem.removeprefix('lesson_')}.ipynb").exists() for file in files)


def cells_of(path: Path) -> list[dict[str, Any]]:
    """A notebook's cells, each with its source as one text. One that cannot be read has none."""
    try:
        cells = json.loads(path.read_bytes())["cells"]
        return [{**cell, "source": "".join(cell["source"])} for cell in cells]
    except (OSError, ValueError, LookupError, TypeError, RecursionError):
        return []
