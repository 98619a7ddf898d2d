"""The code that the lessons give. While it is unchanged, it is not the learner's to be blamed for.

`given.json` knows it by its hashes, which `python course.py refresh` writes. The notebooks
themselves will not do, since a learner's answers may be saved in them.
"""

import ast
import json
import re
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cache
from pathlib import Path
from typing import Any

from perfect_play.runtime.source import first_line
from perfect_play.tutor.exercise import Exercise

RECORD = Path(__file__).with_suffix(".json")


@dataclass(frozen=True)
class Given:
    """Line numbers in one cell."""

    definitions: set[int]  # Of whole functions and classes of a lesson's.
    stub: set[int]  # Of what stands around the gaps in an exercise.

    def __contains__(self, line: int) -> bool:
        return line in self.definitions or line in self.stub

    def allow(self, changed: Iterable[int], near: int) -> bool:
        """May an edit change these lines? It may add some to a stub, but to nothing else."""
        return near not in self.definitions and not any(line in self for line in changed)


def given_lines(text: str, exercise: Exercise, is_the_attempts_cell: bool) -> Given:
    """A lesson's function that was copied into the attempt's cell is there to be changed."""
    record = _record()
    if not is_the_attempts_cell:
        known = set(record["definitions"])
        spans = (span for span, code in _definitions(text) if code in known)
        return Given({line for span in spans for line in span}, set())
    stub = [] if exercise.starter else record["stubs"].get(exercise.name, "").split()
    lines = dict(_lines(text))
    numbers, hashes = list(lines), list(lines.values())
    blocks = SequenceMatcher(None, hashes, stub, autojunk=False).get_matching_blocks()
    kept = {numbers[start + k] for start, _, size in blocks for k in range(size)}
    # Code that was written afresh shares a line or two with the stub by chance.
    return Given(set(), kept if 3 * len(kept) >= 2 * len(stub) else set())


def record_of(cells: Iterable[str]) -> str:
    """The text of `given.json`, for these code cells."""
    definitions, stubs = set[str](), {}
    for cell in cells:
        definitions |= {code for _, code in _definitions(cell)}
        if "todo()" in cell and (check := re.search(r'(?m)^check\("(\w+)"', cell)):
            stubs[check[1]] = " ".join(code for _, code in _lines(cell[: check.start()]))
    record = {"definitions": sorted(definitions), "stubs": stubs}
    return json.dumps(record, indent=1) + "\n"


@cache
def _record() -> Any:
    return json.loads(RECORD.read_bytes())


def _definitions(text: str) -> Iterator[tuple[range, str]]:
    """The lines and the hash of each function, class and assignment."""
    try:
        body = ast.parse(text).body
    except SyntaxError:  # A cell with a magic command.
        return
    lines = dict(_lines(text))
    for node in body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef | ast.Assign):
            span = range(first_line(node), (node.end_lineno or 0) + 1)
            yield span, _hash("".join(lines.get(number, "") for number in span))


def _lines(text: str) -> Iterator[tuple[int, str]]:
    """The number and hash of each line that has code and no gap."""
    for number, line in enumerate(text.split("\n"), 1):
        if (code := line.partition("#")[0].rstrip()) and "todo()" not in code:
            yield number, _hash(code)


def _hash(text: str) -> str:
    return f"{zlib.crc32(text.encode(errors='replace')):08x}"
