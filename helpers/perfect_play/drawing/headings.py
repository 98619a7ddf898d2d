"""The items of a function's arguments that its table's rows and columns stand for."""

import re
from collections.abc import Collection, Mapping, Sequence
from itertools import permutations
from typing import Any

from perfect_play.drawing.grid import Cell
from perfect_play.drawing.tables import cell_text
from perfect_play.recording.writes import Recording

Items = list[str]  # One for each index; "" where an index has none.


def headings(table: Recording, cells: Collection[Cell], given: Mapping[str, Any]) -> list[Items]:
    """Those of the columns and of the rows, as far as the run shows them."""
    rows = {name: row for name, row in given.items() if isinstance(row, str | list | tuple)}
    if table.masks or any(list(map(type, cell)) != [int, int] or min(cell) < 0 for cell in cells):
        return [[], []]
    if len(rows) == 1:
        return [_of_intervals(table, cells, *rows.values()), []]
    found = []
    for names in permutations(rows, 2):
        down, across = (_of_axis(table, cells, k, rows[name]) for k, name in enumerate(names))
        named = sum(_goes_through(table, k, name) for k, name in enumerate(names))
        # Two lists may be the weights and the values of one row of things.
        if down and across and (named == 2 or all(isinstance(rows[n], str) for n in names)):
            found.append((named, [across, down]))
    return max(found, key=lambda pair: pair[0])[1] if found else [[], []]


def _items(row: Sequence[Any]) -> Items:
    short = all(isinstance(item, int | str) and len(str(item)) < 6 for item in row)
    return [item if isinstance(item, str) else cell_text(item) for item in row] if short else []


def _of_intervals(table: Recording, cells: Collection[Cell], row: Sequence[Any]) -> Items:
    """Each cell is an interval of the row if it reads only those inside it."""
    inside = all(
        write.cell[0] <= i and j <= write.cell[1] or write.early or i > j
        for write in table
        for i, j in write.reads
    )
    square = {cell[1] for cell in cells} == set(range(len(row)))
    return _items(row) if square and inside and all(w.cell[0] <= w.cell[1] for w in table) else []


def _of_axis(table: Recording, cells: Collection[Cell], axis: int, row: Sequence[Any]) -> Items:
    """With one index to spare, that one is for the empty part, from which the table grows."""
    items, spare = _items(row), 1 + max(cell[axis] for cell in cells) - len(row)
    if not items or spare not in (0, 1):
        return []
    steps = {read[axis] - write.cell[axis] for write in table for read in write.reads}
    if not spare:
        return items
    if max(steps, default=0) <= 0:
        return ["", *items]
    return [*items, ""] if min(steps) >= 0 else []


def _goes_through(table: Recording, axis: int, name: str) -> bool:
    """Does the code say `name[i…`, or `for i … in … len(name`, with the axis's index for `i`?"""
    index = table.indices[axis] if table.indices else ""
    text = "\n".join(table[-1].lines[-1].site.text) if table[-1].lines else ""
    loop = rf"for {index}\b.* in .*\b(len|enumerate)\({name}\b"
    return bool(index and re.search(rf"\b{name}\[{index}\b|{loop}", text))
