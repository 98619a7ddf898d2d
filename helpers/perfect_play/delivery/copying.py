"""Put files in a learner's folder without ever losing their work.

A lesson is brought up to date with the work in it: see corrections.py. Any other file is replaced
only if it has the hash in the folder's manifest, so losing the manifest never costs an edit.
"""

import contextlib
import os
import stat
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from perfect_play.delivery import DeliveryError, corrections
from perfect_play.delivery.corrections import KEPT_IN, Notebook
from perfect_play.delivery.editions import SEAL, as_saved, released_cells
from perfect_play.delivery.files import write_whole
from perfect_play.delivery.manifests import digest, read_manifest, update_manifest

MANIFEST = ".perfect-play.json"


@dataclass
class Outcome:
    """What became of each file, by name.

    `carried` is the updated lessons that held work, and `troubles` says why a lesson was kept.
    """

    folder: Path
    added: list[str] = field(default_factory=list)
    updated: list[str] = field(default_factory=list)
    current: list[str] = field(default_factory=list)
    kept: list[str] = field(default_factory=list)
    carried: list[str] = field(default_factory=list)
    troubles: dict[str, str] = field(default_factory=dict)

    def __str__(self) -> str:
        groups = {
            "added": self.added,
            "updated": self.updated,
            "up to date": self.current,
            "kept": self.kept,
        }
        counts = ", ".join(f"{len(names)} {what}" for what, names in groups.items() if names)
        lines = [f"Files in {self.folder}: {counts}."]
        if self.carried:
            lines.append(f"These have the new text and your work. The old files are in {KEPT_IN}:")
            lines += [f"  {name}" for name in self.carried]
        if changed := [name for name in self.kept if name not in self.troubles]:
            lines.append("These hold your changes, so they were kept as they are:")
            lines += [f"  {name}" for name in changed]
        lines += [f"Warning: {name} was not updated. {why}" for name, why in self.troubles.items()]
        if self.kept:
            lines.append("For a fresh one, rename yours and run this command again.")
        return "\n".join(lines)


def make_folder(folder: Path) -> None:
    if not folder.is_dir() and (folder.exists() or folder.is_symlink()):
        raise DeliveryError(f"{folder} exists and is not a folder. Choose another name.")
    folder.mkdir(parents=True, exist_ok=True)


def place(folder: Path, files: Iterable[tuple[str, bytes]]) -> Outcome:
    """Write each (name, content) into the folder, unless someone else's file has that name."""
    make_folder(folder)
    hashes = read_manifest(folder / MANIFEST).get("files", {})
    outcome = Outcome(folder)
    try:
        for name, content in files:
            path, lesson = folder / name, corrections.read(content)
            if _is_no_plain_file(path):
                group = outcome.kept
            elif not path.exists():
                write_whole(path, content)
                group = outcome.added
            elif lesson and SEAL in lesson["metadata"]:
                try:
                    group = _update_lesson(path, lesson, content, outcome)
                except (OSError, DeliveryError) as error:
                    outcome.troubles[name] = str(error)
                    group = outcome.kept
            elif (found := path.read_bytes()) == content:
                group = outcome.current
            elif digest(found) == hashes.get(name):
                write_whole(path, content)
                group = outcome.updated
            else:
                group = outcome.kept
            group.append(name)
            if group is not outcome.kept:
                hashes[name] = digest(content)
    finally:
        update_manifest(folder / MANIFEST, files=hashes)
    return outcome


def _update_lesson(path: Path, new: Notebook, content: bytes, outcome: Outcome) -> list[str]:
    """Bring one lesson up to date, and give the group of the outcome to which it belongs."""
    old = corrections.read(path.read_bytes())
    if old is None:
        raise DeliveryError("It is not a readable notebook.")
    if old["metadata"].get(SEAL) == new["metadata"][SEAL]:
        return outcome.current
    released = released_cells().get(path.name, [])
    update = corrections.update(path.name, old, new, released)
    if update is None:
        is_lesson = corrections.given_in(old, [*released, corrections.listing(new)])
        return outcome.current if is_lesson else outcome.kept
    rewritten = as_saved(update.lesson) if update.kept_as else content
    rewrite_lesson(path, rewritten, update.kept_as, saved_at=path.stat().st_mtime)
    if update.kept_as:
        outcome.carried.append(path.name)
    return outcome.updated


def rewrite_lesson(path: Path, content: bytes, kept_as: str | None, saved_at: float) -> None:
    """Replace a lesson, dated as the learner's last work in it. The old file is first kept."""
    if not path.stat().st_mode & stat.S_IWUSR:
        raise DeliveryError(f"{path} is read-only.")
    if kept_as:
        (path.parent / KEPT_IN).mkdir(exist_ok=True)
        write_whole(path.parent / kept_as, path.read_bytes())
    write_whole(path, content)
    with contextlib.suppress(OSError):  # Some drives have no say in the time.
        os.utime(path, (saved_at, saved_at))


def would_keep(folder: Path, name: str) -> bool:
    """Is there something of this name in the folder that is not as `place` wrote it?"""
    path = folder / name
    if _is_no_plain_file(path) or not path.exists():
        return _is_no_plain_file(path)
    found = path.read_bytes()
    notebook = corrections.read(found)
    if notebook and (given := corrections.given_in(notebook, released_cells().get(name, []))):
        return not corrections.is_as_given(notebook, given)
    return digest(found) != read_manifest(folder / MANIFEST).get("files", {}).get(name)


def _is_no_plain_file(path: Path) -> bool:
    return path.is_symlink() or (path.exists() and not path.is_file())
