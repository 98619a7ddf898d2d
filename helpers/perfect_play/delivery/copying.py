"""Put files in a learner's folder without ever replacing their work.

The folder's manifest holds the hash of each file as we wrote it, and of each notebook's text. A
file is replaced only if it still has one of those, so losing the manifest never costs an edit.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from perfect_play.delivery import DeliveryError
from perfect_play.delivery.editions import released_texts, text_digest
from perfect_play.delivery.files import write_whole
from perfect_play.delivery.manifests import digest, read_manifest, update_manifest

MANIFEST = ".perfect-play.json"


@dataclass
class Outcome:
    """What became of each file, by name. `outdated` is those kept that miss a newer version."""

    folder: Path
    added: list[str] = field(default_factory=list)
    updated: list[str] = field(default_factory=list)
    current: list[str] = field(default_factory=list)
    kept: list[str] = field(default_factory=list)
    outdated: list[str] = field(default_factory=list)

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
            lines.append("These hold your changes, so they were kept as they are:")
            for name in self.kept:
                newer = " (the course has a newer version)" if name in self.outdated else ""
                lines.append(f"  {name}{newer}")
            lines.append("For a fresh one, rename yours and run this command again.")
        return "\n".join(lines)


def place(folder: Path, files: Iterable[tuple[str, bytes]]) -> Outcome:
    """Write each (name, content) into the folder, unless someone else's file has that name."""
    if not folder.is_dir() and (folder.exists() or folder.is_symlink()):
        raise DeliveryError(f"{folder} exists and is not a folder. Choose another name.")
    folder.mkdir(parents=True, exist_ok=True)
    manifest = read_manifest(folder / MANIFEST)
    hashes, texts = manifest.get("files", {}), manifest.get("texts", {})
    outcome = Outcome(folder)
    try:
        for name, content in files:
            path, text = folder / name, text_digest(content)
            is_new = digest(content) != hashes.get(name)
            if _holds_work(path, hashes.get(name), texts.get(name), content):
                outcome.kept.append(name)
                if text and text != texts.get(name) and is_new:
                    outcome.outdated.append(name)
                continue
            if not path.exists():
                write_whole(path, content)
                outcome.added.append(name)
            elif is_new and path.read_bytes() != content:
                write_whole(path, content)
                outcome.updated.append(name)
            else:
                outcome.current.append(name)
            hashes[name] = digest(content)
            if text:
                texts[name] = text
    finally:
        update_manifest(folder / MANIFEST, files=hashes, texts=texts)
    return outcome


def would_keep(folder: Path, name: str) -> bool:
    """Is there something of this name in the folder that `place` would not replace?"""
    manifest = read_manifest(folder / MANIFEST)
    hashes, texts = manifest.get("files", {}), manifest.get("texts", {})
    return _holds_work(folder / name, hashes.get(name), texts.get(name))


def _holds_work(path: Path, written: str | None, text: str | None, new: bytes = b"") -> bool:
    """Is this neither what we wrote, nor what we would write, nor one of those after a run?"""
    if path.is_symlink() or not path.is_file():
        return path.is_symlink() or path.exists()
    found = path.read_bytes()
    if found_text := text_digest(found):
        # Not by `written`, for a notebook: release 1.1 could copy one with answers in it.
        released = released_texts()["installed"].get(path.name, ())
        return found_text not in (text, text_digest(new), *released)
    return digest(found) != written and not (new and found == new)
