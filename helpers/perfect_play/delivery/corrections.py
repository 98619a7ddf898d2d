"""Bring a newer edition to a lesson that holds work: take the new one, and carry the work over.

A lesson lists in its metadata the cells that it was given, so whatever differs is the learner's.
The site runs this file too, in the browser, so it imports only the standard library.
"""

import hashlib
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple
from urllib.parse import quote

Cell = dict[str, Any]
Notebook = dict[str, Any]

GIVEN = "perfect_play_cells"
NOTE = "perfect_play_note"
KEPT_IN = "before-update"
# Its groups are the exercise's name, and the function's if the line gives one.
CHECK = re.compile(r"""\bcheck\(\s*(?:exercise\s*=\s*)?["'](\w+)["']\s*,?\s*(\w*)""")
ALIKE = 0.4  # The share of their words that a cell and its rewording have in common


class Mark(NamedTuple):
    """What is remembered of a cell. Ids hold within one edition, and not from one to the next."""

    id: str
    text: str  # A hash of its type and source
    look: str  # A hash of its slide type and tags
    exercise: str


class Update(NamedTuple):
    """The lesson to write, and the path at which to keep the old one if it was changed at all."""

    lesson: Notebook
    kept_as: str | None


def read(content: bytes | str) -> Notebook | None:
    """The notebook, or None if this is not one."""
    try:
        notebook: Notebook = json.loads(content)
        listing(notebook)
        return notebook if isinstance(notebook["metadata"].get(GIVEN, ""), str) else None
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return None


def source_of(cell: Cell) -> str:
    return "".join(cell["source"])


def mark_of(cell: Cell) -> Mark:
    source, metadata = source_of(cell), cell["metadata"]
    tags = metadata.get("tags", [])
    look = [metadata.get("slideshow", {}).get("slide_type", ""), tags]
    checks = CHECK.search(source) if "exercise" in tags else None
    text = _hash([cell["cell_type"], source.strip()])[:12]
    return Mark(cell.get("id", ""), text, _hash(look)[:4], checks[1] if checks else "")


def listing(notebook: Notebook) -> str:
    """The marks of a notebook's cells, as one line for its metadata."""
    return " ".join(":".join(mark_of(cell)) for cell in _written(notebook))


def given_in(notebook: Notebook, released: Iterable[str]) -> list[Mark]:
    """The cells that this copy started with, or none if it is no copy of a lesson.

    Releases up to 1.2 listed none, so theirs are looked up: the listing that fits best.
    """
    if listed := notebook["metadata"].get(GIVEN):
        return _marks(listed)
    found = {mark[:2] for mark in map(mark_of, _written(notebook))}
    texts = {text for _, text in found}

    def fit(marks: list[Mark]) -> int:
        return sum((mark.text in texts) + (mark[:2] in found) for mark in marks)

    return max(filter(fit, map(_marks, released)), key=fit, default=[])


def is_as_given(notebook: Notebook, given: Sequence[Mark]) -> bool:
    """Has nobody done more to it than run it?"""
    return [mark_of(cell)[1:] for cell in _written(notebook)] == [mark[1:] for mark in given]


def update(name: str, old: Notebook, new: Notebook, released: Sequence[str]) -> Update | None:
    """What should take the place of `old`. None if it holds work, and the text is no different."""
    given = given_in(old, [*released, listing(new)])
    if given and is_as_given(old, given):
        return Update(new, None)
    if not given or is_as_given(new, given):
        return None
    kept_as = name_to_keep(name, old)
    cells = _carried_over(_written(old), given, new["cells"])
    cells.insert(1, _note(kept_as))
    metadata = {**new["metadata"], GIVEN: listing(new)}
    return Update({**new, "metadata": metadata, "cells": list(_with_own_ids(cells, new))}, kept_as)


def name_to_keep(name: str, notebook: Notebook) -> str:
    """Where a lesson goes before it is rewritten. Only the same lesson gets the same name."""
    return f"{KEPT_IN}/{name.removesuffix('.ipynb')}-{_hash(notebook)[:6]}.ipynb"


def _carried_over(old: list[Cell], given: list[Mark], new: list[Cell]) -> list[Cell]:
    """The new cells, with each of the learner's in the place of one, or beside one."""
    marks, new_marks = list(map(mark_of, old)), list(map(mark_of, new))
    origins = _origins(marks, given)
    was = [origins.get(k, Mark("", "", "", "")) for k in range(len(old))]
    places = _places(marks, was, new_marks)
    is_theirs = [now[1:3] != then[1:3] for now, then in zip(marks, was, strict=True)]
    near = places | _reworded(old, [k for k in origins if k not in places], new)
    exercises = {k for k, place in places.items() if new_marks[place].exercise}

    rows = [((place, 0, 0), cell) for place, cell in enumerate(new)]
    for k, cell in enumerate(old):
        if is_theirs[k] and k in places:
            theirs, ours = cell, new[places[k]]
            metadata = (ours if marks[k].look == was[k].look else theirs)["metadata"]
            rows[places[k]] = (places[k], 0, 0), {**cell, "id": ours["id"], "metadata": metadata}
        elif is_theirs[k]:
            rows.append(((*_beside(k, near, exercises), k), {**cell, "id": None}))
    return [cell for _, cell in sorted(rows, key=lambda row: row[0])]


def _origins(marks: list[Mark], given: list[Mark]) -> dict[int, Mark]:
    """Which given cell each cell once was. Cutting and pasting one may have changed its id."""
    pairs: dict[int, int] = {}
    for field in ("id", "text", "exercise"):
        _pair(pairs, [getattr(m, field) for m in marks], [getattr(m, field) for m in given])
    return {k: given[index] for k, index in pairs.items()}


def _places(marks: list[Mark], was: list[Mark], new: list[Mark]) -> dict[int, int]:
    """Which new cell each cell still is: the same exercise, or the same text as it has or had."""
    pairs: dict[int, int] = {}
    _pair(pairs, [mark.exercise for mark in was], [mark.exercise for mark in new])
    for ours in (was, marks):
        _pair(pairs, [mark.text for mark in ours], [mark.text for mark in new])
    return pairs


def _pair(pairs: dict[int, int], left: list[str], right: list[str]) -> None:
    """Pair off, in order, the equal values that have no partner yet."""
    taken = set(pairs.values())
    free: dict[str, list[int]] = {}
    for index, value in enumerate(right):
        if value and index not in taken:
            free.setdefault(value, []).append(index)
    for index, value in enumerate(left):
        if index not in pairs and free.get(value):
            pairs[index] = free[value].pop(0)


def _reworded(old: list[Cell], changed: list[int], new: list[Cell]) -> dict[int, int]:
    """For each cell that the course has changed, the new cell that is most like it, if one is."""
    words = [_words(cell) for cell in new]
    found = {}
    for k in changed:
        mine = _words(old[k])
        shares = [len(mine & other) / len(mine | other) for other in words]
        if max(shares, default=0) >= ALIKE:
            found[k] = shares.index(max(shares))
    return found


def _words(cell: Cell) -> set[tuple[str, str]]:
    return {(cell["cell_type"], word) for word in ["", *re.findall(r"\w+", source_of(cell))]}


def _beside(k: int, near: dict[int, int], exercises: set[int]) -> tuple[int, int]:
    """The new cell by which a learner's cell goes, and the side: -1 is above, and 1 is below."""
    if k in near:
        return near[k], 1
    above = max((other for other in near if other < k), default=None)
    below = min((other for other in near if other > k), default=None)
    if above is None:
        return 0, -1 if k == 0 or below is not None else 1
    # What stands just above an answer may be needed by it, wherever the exercise has moved to.
    if below is not None and below in exercises and above not in exercises:
        return near[below], -1
    return near[above], 1


def _note(kept_as: str) -> Cell:
    source = (
        "*This lesson was updated, and everything that you wrote is still in it. Where you and the "
        "course both changed a cell, yours is under the new one. Your file as it was: "
        f"[{kept_as}]({quote(kept_as)}).*"
    )
    metadata = {"slideshow": {"slide_type": "skip"}, NOTE: _hash(source)[:12]}
    return {"cell_type": "markdown", "id": None, "metadata": metadata, "source": source}


def _with_own_ids(cells: list[Cell], new: Notebook) -> Iterator[Cell]:
    """Give the cells that have none an id which no given cell has."""
    edition = _hash(listing(new))[:6]
    for index, cell in enumerate(cells):
        yield cell if cell.get("id") else {**cell, "id": f"own-{edition}-{index}"}


def _written(notebook: Notebook) -> list[Cell]:
    """The cells, less the last update's note and the empty ones, which a run leaves at the end."""
    return [
        cell
        for cell in notebook["cells"]
        if (source := source_of(cell)).strip() and cell["metadata"].get(NOTE) != _hash(source)[:12]
    ]


def _marks(listed: str) -> list[Mark]:
    fields = (word.split(":") for word in listed.split())
    return [Mark(*parts) for parts in fields if len(parts) == len(Mark._fields)]


def _hash(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()
