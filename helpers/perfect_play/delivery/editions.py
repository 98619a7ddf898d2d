"""Telling a lesson as the course gives it from one that somebody has run, or worked in.

`refresh` seals a lesson: it stores the hash of its cells in its metadata. Only a lesson whose cells
still have that hash is handed to others, so an answer cannot go out, whichever cell it is in.
"""

import contextlib
import json
import subprocess
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from perfect_play.delivery import DeliveryError
from perfect_play.delivery.corrections import GIVEN, listing
from perfect_play.delivery.files import lessons_in
from perfect_play.delivery.manifests import digest

SEAL = "perfect_play_seal"
COMMITS_SEARCHED = 50


def sealed(content: bytes) -> bytes:
    """The notebook with its seal, and the listing by which a learner's work is told from it."""
    notebook = json.loads(content)
    notebook["metadata"] |= {SEAL: _cells_digest(notebook), GIVEN: listing(notebook)}
    return as_saved(notebook)


def as_saved(notebook: dict[str, Any]) -> bytes:
    """The notebook, laid out as Jupyter saves it."""
    text = json.dumps(notebook, indent=1, sort_keys=True, ensure_ascii=False)
    return f"{text}\n".encode(errors="backslashreplace")  # Half a surrogate pair stays JSON.


def is_sealed(content: bytes) -> bool:
    """Is every cell, with its outputs, as `refresh` left it?"""
    try:
        notebook = json.loads(content)
        return bool(notebook["metadata"][SEAL] == _cells_digest(notebook))
    except (ValueError, LookupError, TypeError, RecursionError):
        return False


def _cells_digest(notebook: dict[str, Any]) -> str:
    return digest(json.dumps(notebook["cells"], sort_keys=True).encode())


@cache
def released_cells() -> dict[str, list[str]]:
    """By lesson, the listings of releases 1.0 to 1.2, installed and on a site.

    Later lessons carry their own, so nothing is ever added to these.
    """
    return dict(json.loads(Path(__file__).with_name("released_cells.json").read_bytes()))


def git(folder: Path, *arguments: str) -> bytes:
    """What git prints there. That is nothing if it fails: not every folder is a clone."""
    try:
        done = subprocess.run(["git", *arguments], cwd=folder, capture_output=True)
    except OSError:
        return b""
    return b"" if done.returncode else done.stdout


def clean_edition(lesson: Path) -> bytes | None:
    """The lesson if it is sealed, or else the last sealed version that git has, if any."""
    return next(filter(is_sealed, _editions(lesson)), None)


def _editions(lesson: Path) -> Iterator[bytes]:
    with contextlib.suppress(OSError):
        yield lesson.read_bytes()
    # MERGE_HEAD has the course's version while a pull is stopped at a learner's own commit.
    log = ("log", f"-{COMMITS_SEARCHED}", "--format=%H", "--ignore-missing", "HEAD", "MERGE_HEAD")
    for commit in git(lesson.parent, *log, "--", lesson.name).decode().split():
        yield git(lesson.parent, "show", f"{commit}:./{lesson.name}")


def clean_lessons(folder: Path) -> dict[str, bytes]:
    """The lessons as they may be handed to others, by name."""
    editions = {lesson.name: clean_edition(lesson) for lesson in lessons_in(folder)}
    clean = {name: content for name, content in editions.items() if content}
    if lacking := [name for name in editions if name not in clean]:
        raise DeliveryError(
            "\n".join(
                [
                    f"Nothing was handed out, because these lessons in {folder} were changed, and "
                    "may hold answers:",
                    *(f"  {name}" for name in lacking),
                    "Use a fresh download of the course. If you are editing the lessons, run "
                    "`python course.py refresh` first.",
                ]
            )
        )
    return clean
