"""The marks of a run so far, kept on disk so that the next run can go on from there."""

import contextlib
import hashlib
import json
from pathlib import Path

from perfect_play.delivery.files import PACKAGE
from perfect_play.delivery.marking.marks import Homework, Mark, from_json, to_json

NAME = ".perfect-play-marking.jsonl"


class Journal:
    """A line holds one notebook's marks, under a hash of all that they depend on."""

    def __init__(self, out: Path, is_confined: bool, assignment: str = "") -> None:
        self._path = out / NAME
        self._course = hashlib.sha256(ascii((is_confined, assignment)).encode())
        for file in sorted(PACKAGE.rglob("*.py")):
            self._course.update(file.read_bytes())
        self._known: dict[str, dict[str, Mark]] = {}
        lines = self._path.read_bytes().splitlines() if self._path.exists() else []
        for line in lines:
            with contextlib.suppress(ValueError):  # A line that was cut short.
                key, marks = json.loads(line)
                self._known[key] = {name: from_json(mark) for name, mark in marks.items()}

    def _key(self, homework: Homework) -> str:
        key = self._course.copy()
        key.update(ascii(homework).encode())
        return key.hexdigest()

    def marks_of(self, homework: Homework) -> dict[str, Mark] | None:
        return self._known.get(self._key(homework))

    def add(self, homework: Homework, marks: dict[str, Mark]) -> None:
        line = json.dumps([self._key(homework), {name: to_json(marks[name]) for name in marks}])
        with self._path.open("a", encoding="utf-8") as file:
            file.write(f"\n{line}")

    def remove(self) -> None:
        self._path.unlink(missing_ok=True)
