"""Finding and reading the lessons, and writing a file whole or not at all."""

import contextlib
import os
import shutil
import uuid
from pathlib import Path
from typing import TYPE_CHECKING

from perfect_play.delivery import DeliveryError

if TYPE_CHECKING:
    from nbformat import NotebookNode

PACKAGE = Path(__file__).resolve().parent.parent
GLOSSARY = "glossary.md"


def numbered_in(folder: Path) -> list[Path]:
    """The numbered notebooks in order, without the copies that JupyterLab's Duplicate makes."""
    numbered = folder.glob("[0-9][0-9]_*.ipynb")
    return sorted(path for path in numbered if not path.match("*-Copy[0-9]*"))


def lessons_in(folder: Path) -> list[Path]:
    """The course's own lessons in a folder or, if it has none, its numbered notebooks."""
    numbered = numbered_in(folder)
    own = [path for path in numbered if (PACKAGE / "course" / f"lesson_{path.stem}.py").exists()]
    return own or numbered


def lesson_folder() -> Path:
    """Where this installation keeps the lessons: inside the package, or in the checkout."""
    for folder in (PACKAGE / "lessons", PACKAGE.parent.parent / "notebooks"):
        if lessons_in(folder):
            return folder
    raise DeliveryError(f"The installation in {PACKAGE} has no lessons. Install the course again.")


def glossary_in(folder: Path) -> dict[str, bytes]:
    """The glossary, by name, if the folder has one. It goes wherever the lessons go."""
    return {path.name: path.read_bytes() for path in folder.glob(GLOSSARY)}


def read_notebook(path: Path) -> "NotebookNode":
    """Read a notebook, or say why that cannot be done."""
    import nbformat  # Slow to load, and copying does without it.

    try:
        notebook: NotebookNode = nbformat.read(path, as_version=4)
    except (ValueError, AttributeError, TypeError, nbformat.ValidationError) as error:
        raise DeliveryError(f"{path} is not a readable notebook: {error}") from error
    return notebook


def write_whole(path: Path, content: bytes) -> None:
    """Replace a file in one step, so that an interruption leaves the old file or the new one."""
    # Jupyter lists no name that ends so. With a leading dot, a drive that Windows shares with
    # another system can mark the file as hidden for good, and Jupyter then refuses to open it.
    draft = path.with_name(f"perfect-play-{uuid.uuid4().hex}~")
    try:
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if path.is_file():
            shutil.copymode(path, draft)
        draft.replace(path)
    except OSError as error:
        raise DeliveryError(f"Cannot write {path}: {error.strerror}.") from error
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()
