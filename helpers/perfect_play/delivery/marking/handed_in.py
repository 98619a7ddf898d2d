"""Read a folder and its zips into a tree, with the notebooks at its leaves. Nothing is unpacked."""

import io
import os
import re
import stat
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO

from perfect_play.delivery.marking.notebooks import Notebook, Unreadable, read_notebook

DEBRIS = re.compile(
    r"\.[_~].*|\.perfect-play.*|\.(DS_Store|git|venv|virtual_documents)"
    r"|__MACOSX|__pycache__|Thumbs\.db|desktop\.ini"
)
CHECKPOINTS = ".ipynb_checkpoints"
LARGEST = 200_000_000  # bytes, of a notebook or of a zip inside another
MOST_UNPACKED = 4_000_000_000  # bytes, from one zip and those inside it
MOST_MEMBERS, MOST_NESTED, DEEPEST = 100_000, 3, 40
LINK = "It is a link, and links are not followed."


@dataclass
class Entry:
    """A file, or a folder or a zip with its entries."""

    path: str  # From the handed-in folder, with slashes.
    entries: dict[str, "Entry"] | None = None  # By name. None for a file.
    notebook: Notebook | None = None
    reason: str = ""  # Why a file is not marked.

    @property
    def name(self) -> str:
        return self.path.rpartition("/")[2]

    def path_to(self, name: str) -> str:
        return f"{self.path}/{name}".lstrip("/")

    def inside(self) -> list["Entry"]:
        return sorted((self.entries or {}).values(), key=lambda entry: _naturally(entry.name))

    def files(self) -> Iterator["Entry"]:
        if self.entries is None:
            yield self
        for entry in self.inside():
            yield from entry.files()


@dataclass
class _Allowance:
    """What is left to one zip, with those inside it."""

    size: int = field(default_factory=lambda: MOST_UNPACKED)
    members: int = field(default_factory=lambda: MOST_MEMBERS)


def _naturally(name: str) -> tuple[str, str]:
    """Sorts student 9 before student 10."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), name.casefold()), name


def read_tree(source: Path, outputs: set[Path]) -> Entry:
    """All that a folder or a zip holds, but for what tools leave lying about.

    The `outputs` are left out too, unless they are folders that hold something else.
    """
    return _on_disk(source.resolve(), "", outputs)


def _on_disk(source: Path, path: str, outputs: set[Path]) -> Entry:
    try:
        if source.resolve() != source:  # Which also finds the junctions of Windows.
            return Entry(path, reason=LINK)
        if source.is_file():
            with source.open("rb") as file:
                return _file(file, path, source.name, source.stat().st_size, _Allowance(), 0)
        if not source.is_dir() or path.count("/") >= DEEPEST:
            return Entry(path, reason="It is no ordinary file, or is in too many folders.")
        folder = Entry(path, {})
        for name in os.listdir(source):
            if name == CHECKPOINTS:
                _add(folder, name, _checkpoints(folder))
            elif not DEBRIS.fullmatch(name):
                entry = _on_disk(source / name, folder.path_to(name), outputs)
                if source / name not in outputs or entry.entries:
                    _add(folder, name, entry)
        return folder
    except OSError as error:
        return Entry(path, reason=f"It cannot be opened: {error.strerror}.")
    except RuntimeError:  # A link that leads to itself.
        return Entry(path, reason=LINK)


def _add(folder: Entry, name: str, entry: Entry) -> Entry:
    """Put an entry in a folder. A zip may hold one name twice, and both are kept."""
    assert folder.entries is not None
    if name in folder.entries:
        name = f"{name}/{len(folder.entries)}"
    folder.entries[name] = entry
    return entry


def _checkpoints(folder: Entry) -> Entry:
    reason = "It holds Jupyter's automatic copies, which are not marked."
    return Entry(folder.path_to(CHECKPOINTS), reason=reason)


def _file(file: IO[bytes], path: str, name: str, size: int, left: _Allowance, depth: int) -> Entry:
    start, is_named_notebook = file.read(64), ".ipynb" in name.lower()
    # Documents of many kinds are zips too.
    is_zip = name.lower().endswith(".zip") or is_named_notebook and start.startswith(b"PK\3\4")
    try:
        if is_zip and not depth:
            return _zip(file, path, left, 1)
        if not is_zip and not is_named_notebook and b"{" not in start:
            kind = "a Python file" if name.lower().endswith(".py") else "no notebook"
            raise Unreadable(f"It is {kind}. Only notebooks are marked.")
        if size > LARGEST:
            raise Unreadable(f"It is over {LARGEST // 10**6} MB.")
        if size > left.size:
            raise Unreadable(f"Its zip unpacks to over {MOST_UNPACKED // 10**6:,} MB.")
        left.size -= size
        content = start + file.read(size)
        if is_zip:
            return _zip(io.BytesIO(content), path, left, depth + 1)
        return Entry(path, notebook=read_notebook(content))
    except Unreadable as reason:
        return Entry(path, reason=str(reason))


_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, OSError, ValueError)


def _zip(file: IO[bytes], path: str, left: _Allowance, depth: int) -> Entry:
    if depth > MOST_NESTED:
        raise Unreadable(f"It is a zip inside {MOST_NESTED} others.")
    try:
        archive = zipfile.ZipFile(file)
    except _DAMAGE as error:
        raise Unreadable("It is a damaged zip.") from error
    if len(archive.infolist()) > left.members:
        raise Unreadable(f"It is a zip of over {MOST_MEMBERS:,} files.")
    left.members -= len(archive.infolist())
    top = Entry(path, {})
    for member in archive.infolist():
        parts = [part for part in re.split(r"[/\\]", _spelt(member)) if part not in ("", ".")]
        if not parts or any(map(DEBRIS.fullmatch, parts)):
            continue
        *folders, name = parts
        if member.is_dir():
            folders.append(name)
        folder = top
        for part in folders[:DEEPEST]:
            assert folder.entries is not None
            if part == CHECKPOINTS:
                folder.entries[part] = _checkpoints(folder)
                break
            # The slash keeps a folder apart from any file of the same name.
            folder = folder.entries.setdefault(f"{part}/", Entry(folder.path_to(part), {}))
        else:
            if not member.is_dir():
                _add(folder, name, _member(archive, member, folder.path_to(name), left, depth))
    return top


def _spelt(member: zipfile.ZipInfo) -> str:
    """Many tools write a name in UTF-8 without saying so."""
    try:
        return member.filename.encode("cp437").decode()
    except UnicodeError:
        return member.filename


def _member(
    archive: zipfile.ZipFile, member: zipfile.ZipInfo, path: str, left: _Allowance, depth: int
) -> Entry:
    if stat.S_ISLNK(member.external_attr >> 16):
        return Entry(path, reason=LINK)
    # Python unpacks the other kinds with no limit on their size.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        return Entry(path, reason="Its zip uses an unusual compression. Unpack it, and mark again.")
    try:
        with archive.open(member) as file:
            return _file(file, path, path.rpartition("/")[2], member.file_size, left, depth)
    except _DAMAGE:
        return Entry(path, reason="It is damaged inside its zip.")
    except RuntimeError:
        return Entry(path, reason="Its zip needs a password.")
