"""Put files in a learner's folder without ever replacing their work.

A manifest in the folder holds the SHA-256 of each file as we wrote it. A file is replaced only if
it still has that hash, so losing the manifest can cost an upgrade but never an edit.
"""

import hashlib
import json
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from pathlib import Path

from perfect_play.delivery import DeliveryError
from perfect_play.delivery.answered import answered
from perfect_play.delivery.files import lesson_folder, lessons_in, write_whole

MANIFEST = ".perfect-play.json"
FORMAT = 1


@dataclass
class Outcome:
    """What became of each file, by name."""

    folder: Path
    added: list[str] = field(default_factory=list)
    updated: list[str] = field(default_factory=list)
    current: list[str] = field(default_factory=list)
    kept: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        groups = {
            "added": self.added,
            "updated": self.updated,
            "up to date": self.current,
            "kept": self.kept,
        }
        counts = ", ".join(f"{len(names)} {what}" for what, names in groups.items() if names)
        lines = [f"Files in {self.folder}: {counts}."]
        if self.kept:
            lines.append("These differ from the course's version, so they were kept as they are:")
            lines.extend(f"  {name}" for name in self.kept)
            lines.append("For a fresh one, rename or delete yours and run this command again.")
        return "\n".join(lines)


def copy_lessons(folder: Path, source: Path | None = None) -> Outcome:
    """Copy the lessons into a folder, or upgrade the ones there that nobody has changed."""
    source = source or lesson_folder()
    lessons = lessons_in(source)
    if folder.exists() and folder.samefile(source):
        return Outcome(folder, current=[lesson.name for lesson in lessons])
    files = ((lesson.name, lesson.read_bytes()) for lesson in lessons)
    return place(folder, files, theirs=answered(source))


def place(
    folder: Path, files: Iterable[tuple[str, bytes]], theirs: Collection[str] = ()
) -> Outcome:
    """Write each (name, content) into the folder, unless someone else's file has that name.

    The files named in `theirs` hold a learner's work already, so no later run replaces them.
    """
    if not folder.is_dir() and (folder.exists() or folder.is_symlink()):
        raise DeliveryError(f"{folder} exists and is not a folder. Choose another name.")
    folder.mkdir(parents=True, exist_ok=True)
    before = _read_manifest(folder / MANIFEST)
    hashes = dict(before)
    outcome = Outcome(folder)
    try:
        for name, content in files:
            path = folder / name
            if path.is_symlink() or (path.exists() and not path.is_file()):
                outcome.kept.append(name)
                continue
            if not path.exists():
                write_whole(path, content)
                outcome.added.append(name)
            elif (found := path.read_bytes()) == content:
                outcome.current.append(name)
            elif _digest(found) == hashes.get(name):
                write_whole(path, content)
                outcome.updated.append(name)
            else:
                outcome.kept.append(name)
                continue
            if name in theirs:
                hashes.pop(name, None)
            else:
                hashes[name] = _digest(content)
    finally:
        if hashes != before:
            manifest = json.dumps({"format": FORMAT, "files": hashes}, indent=1, sort_keys=True)
            write_whole(folder / MANIFEST, f"{manifest}\n".encode())
    return outcome


def would_keep(folder: Path, name: str) -> bool:
    """Is there something of this name in the folder that `place` did not write as it stands?"""
    path = folder / name
    if path.is_file() and not path.is_symlink():
        return _digest(path.read_bytes()) != _read_manifest(folder / MANIFEST).get(name)
    return path.is_symlink() or path.exists()


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _read_manifest(path: Path) -> dict[str, str]:
    """The recorded hashes. A missing or damaged manifest vouches for no file."""
    try:
        manifest = json.loads(path.read_bytes())
    except (FileNotFoundError, ValueError):
        return {}
    match manifest:
        case {"format": int(version)} if version > FORMAT:
            raise DeliveryError(
                f"{path} was written by a newer Perfect Play. Upgrade, or choose another folder."
            )
        case {"format": version, "files": dict(hashes)} if version == FORMAT:
            return hashes
    return {}
