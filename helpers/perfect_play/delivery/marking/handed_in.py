"""Read a folder and its zips into a tree, with the notebooks at its leaves. Nothing is unpacked."""

import io
import json
import os
import re
import stat
import time
import zipfile
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO

from perfect_play.delivery.marking.notebooks import Notebook, Unreadable, read_notebook

DEBRIS = re.compile(
    r"\.[_~].*|\.perfect-play.*|\.(DS_Store|git|venv|virtual_documents)"
    r"|.*~|__MACOSX|__pycache__|Thumbs\.db|desktop\.ini"
    r"|before-update|progress\.ipynb|review-\d[\w-]*\.ipynb"  # The course itself makes these.
)
CHECKPOINTS = ".ipynb_checkpoints"
LARGEST = 200_000_000  # bytes, of a notebook or of a zip inside another
MOST_UNPACKED = 4_000_000_000  # bytes, from one zip and those inside it
MOST_MEMBERS, MOST_NESTED, DEEPEST = 100_000, 3, 40
SAYS_UTF_8 = 0x800
MOST_SAVED = 1_000  # Files in the site's saved work.
LINK = "It is a link, and links are not followed."


@dataclass(frozen=True)
class Reading:
    notebook: Callable[[bytes], Notebook] = read_notebook
    encoding: str | None = None  # Of the names in a zip that does not say that they are UTF-8.


@dataclass(eq=False)
class Entry:
    """A file, or a folder or a zip with its entries."""

    path: str  # From the handed-in folder, with slashes.
    entries: dict[str, "Entry"] | None = None  # By name. None for a file.
    notebook: Notebook | None = None
    reason: str = ""  # Why a file is not marked.
    saved: float = 0  # When, in seconds.
    is_one_learners: bool = False  # It is what the site's "Save my work" makes.

    @property
    def is_named_as_work(self) -> bool:
        name = self.name.lower()
        return name.endswith(".zip") or ".ipynb" in name and name != CHECKPOINTS

    @property
    def name(self) -> str:
        return self.path.rpartition("/")[2]

    def path_to(self, name: str) -> str:
        return f"{self.path}/{name}".lstrip("/")

    def inside(self) -> list["Entry"]:
        return sorted((self.entries or {}).values(), key=lambda entry: _naturally(entry.name))

    def descendants(self) -> Iterator["Entry"]:
        for entry in (self.entries or {}).values():
            yield from (entry, *entry.descendants())

    def files(self) -> Iterator["Entry"]:
        if self.entries is None:
            yield self
        for entry in self.inside():
            yield from entry.files()


@dataclass
class _Allowance:
    """How one zip is read, and what is left to it, with those inside it."""

    reading: Reading
    size: int = field(default_factory=lambda: MOST_UNPACKED)
    members: int = field(default_factory=lambda: MOST_MEMBERS)


def _naturally(name: str) -> tuple[str, str]:
    """Sorts student 9 before student 10."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), name.casefold()), name


def read_tree(source: Path, outputs: set[Path], reading: Reading | None = None) -> Entry:
    """All that a folder or a zip holds, but for what tools leave lying about.

    The `outputs` are left out too, unless they are folders that hold something else.
    """
    return _on_disk(source.resolve(), "", outputs, reading or Reading())


def _on_disk(source: Path, path: str, outputs: set[Path], reading: Reading) -> Entry:
    try:
        # The second test finds the junctions of Windows.
        if source.is_symlink() or source.resolve() != source:
            return Entry(path, reason=LINK)
        if source.is_file():
            with source.open("rb") as file:
                about = source.stat()
                entry = _file(file, path, source.name, about.st_size, _Allowance(reading), 0)
                return _dated(entry, about.st_mtime)
        if not source.is_dir() or path.count("/") >= DEEPEST:
            return Entry(path, reason="It is no ordinary file, or is in too many folders.")
        folder = Entry(path, {})
        for name in os.listdir(source):
            if name == CHECKPOINTS:
                _add(folder, name, _checkpoints(folder))
            elif not DEBRIS.fullmatch(name):
                entry = _on_disk(source / name, folder.path_to(name), outputs, reading)
                if source / name not in outputs or entry.entries:
                    _add(folder, name, entry)
        return folder
    except OSError as error:
        return Entry(path, reason=f"It cannot be opened: {error.strerror}.")


def _add(folder: Entry, name: str, entry: Entry) -> Entry:
    """Put an entry in a folder. A zip may hold one name twice, and both are kept."""
    assert folder.entries is not None
    if name in folder.entries:
        name = f"{name}/{len(folder.entries)}"
        entry.path = folder.path_to(f"({len(folder.entries)}) {entry.name}")
    folder.entries[name] = entry
    return entry


def _dated(entry: Entry, saved: float) -> Entry:
    """A zip's files keep their own dates."""
    for file in entry.files():
        file.saved = file.saved or saved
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
        if not is_named_notebook and (work := _saved_work(content, path, left)):
            return work
        return Entry(path, notebook=left.reading.notebook(content))
    except Unreadable as reason:
        return Entry(path, reason=str(reason))


def _saved_work(content: bytes, path: str, left: _Allowance) -> Entry | None:
    """The notebooks in a file that the site's "Save my work" made, whatever it is now called."""
    try:
        files = {str(file["path"]): file["content"] for file in json.loads(content)["files"]}
    except (ValueError, LookupError, TypeError, RecursionError):
        return None
    work = Entry(path, {}, is_one_learners=True)
    for name, notebook in list(files.items())[:MOST_SAVED]:
        if name.endswith(".ipynb") and not any(map(DEBRIS.fullmatch, name.split("/"))):
            entry = _add(work, name, Entry(work.path_to(name)))
            try:
                entry.notebook = left.reading.notebook(json.dumps(notebook).encode())
            except Unreadable as reason:
                entry.reason = str(reason)
    return work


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
        parts = [part for part in _parts(member, left.reading.encoding) if part not in ("", ".")]
        if not parts or any(map(DEBRIS.fullmatch, parts)):
            continue
        *folders, name = parts
        if is_folder := member.orig_filename.endswith("/"):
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
            if not is_folder:
                entry = _member(archive, member, folder.path_to(name), left, depth)
                _add(folder, name, _dated(entry, time.mktime((*member.date_time, 0, 0, -1))))
    return top


def _parts(member: zipfile.ZipInfo, encoding: str | None) -> list[str]:
    """The folders and the name. Many tools write these in UTF-8 without saying so."""
    name = member.orig_filename  # On Windows, `filename` has a slash for every backslash.
    if not member.flag_bits & SAYS_UTF_8:
        try:
            name = name.encode("cp437").decode(encoding or "utf-8")
        except UnicodeError:  # So what looks like a backslash may be half of a character.
            return name.split("/")
    return re.split(r"[/\\]", name)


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
