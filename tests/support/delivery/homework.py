"""Handed-in lessons, and reading what `perfect-play mark` makes of them."""

import copy
import csv

import nbformat
from nbformat.v4 import new_code_cell

from support.releases import released
from support.releases.released import released_notebook

NAMES = list(released.LESSONS)
RIGHT = """def can_i_win(n, total):
    @cache
    def wins(pool, remaining):
        return any(pick >= remaining or not wins(pool - {pick}, remaining - pick) for pick in pool)

    pool = frozenset(range(1, n + 1))
    return total <= 0 or total <= sum(pool) and wins(pool, total)
"""
NIM = "def nim(stones):\n    return stones % 4 != 0\n"
CHECK_NIM = 'check("nim", nim)\n'


def lesson(number, **answers):
    """A released lesson. Each exercise named has its cell's text, or a list of cells' texts."""
    notebook = released_notebook(NAMES[number])
    for exercise, answer in answers.items():
        texts = [answer] if isinstance(answer, str) else answer
        (index,) = [
            i
            for i, cell in enumerate(notebook.cells)
            if f'check("{exercise}"' in cell.source and cell.metadata.get("tags")
        ]
        metadata = notebook.cells[index].metadata
        cells = [new_code_cell(text) for text in texts]
        for cell in cells[-1:]:
            cell.metadata = copy.deepcopy(metadata)
        notebook.cells[index : index + 1] = cells
    return notebook


def hand_in(path, notebook):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(nbformat.v4.writes(notebook), encoding="utf-8")


def rows_in(out):
    with (out / "marks.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))
