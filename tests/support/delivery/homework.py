"""Handed-in lessons, and reading what `perfect-play mark` makes of them."""

import copy
import csv
import io
import zipfile

import nbformat
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell

from support.releases import released
from support.releases.released import released_notebook

NAMES = list(released.RELEASES["1.1"])
RIGHT = """def can_i_win(n, total):
    @cache
    def wins(pool, remaining):
        return any(pick >= remaining or not wins(pool - {pick}, remaining - pick) for pick in pool)

    pool = frozenset(range(1, n + 1))
    return total <= 0 or total <= sum(pool) and wins(pool, total)
"""
NIM = "def nim(stones):\n    return stones % 4 != 0\n"
CHECK_NIM = 'check("nim", nim)\n'
COIN_ROW = '''"""Due on Friday."""
from perfect_play import exercise

def coin_row(coins: list[int]) -> int:
    """Take coins from a row, but never two that stand side by side."""
    secret_before, secret_best = 0, 0
    for coin in coins:
        secret_before, secret_best = secret_best, max(secret_best, secret_before + coin)
    return secret_best

def make(random, size):
    return ([random.randint(1, 99) for _ in range(size)],)

'''
COINS = """def coin_row(coins):
    skip = take = 0
    for coin in coins:
        skip, take = max(skip, take), skip + coin
    return max(skip, take)
"""


def answered(notebook, answers):
    """The notebook, in which each exercise named has its cell's text, or a list of cells' texts."""
    for exercise, answer in answers.items():
        texts = [answer] if isinstance(answer, str) else answer
        (index,) = [
            i
            for i, cell in enumerate(notebook.cells)
            if f'check("{exercise}"' in cell.source and "exercise" in cell.metadata.get("tags", ())
        ]
        metadata = notebook.cells[index].metadata
        cells = [new_code_cell(text) if isinstance(text, str) else text for text in texts]
        for cell in cells[-1:]:
            cell.metadata = copy.deepcopy(metadata)
        notebook.cells[index : index + 1] = cells
    return notebook


def lesson(number, **answers):
    """A lesson of the last release, with some answers."""
    return answered(released_notebook(NAMES[number], "1.1"), answers)


def nim_doing(*lines):
    return "def nim(stones):\n" + "".join(f"    {line}\n" for line in lines) + CHECK_NIM


def saved(notebook):
    return nbformat.v4.writes(notebook).encode()


def zipped(files, compression=zipfile.ZIP_DEFLATED):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", compression) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return content.getvalue()


def hand_in(path, notebook):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(saved(notebook))


def rows_in(out, name="marks.csv"):
    with (out / name).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def statuses(out, student):
    return {row["exercise"]: row["status"] for row in rows_in(out) if row["student"] == student}


def page_in(out, student=None):
    path = out / "students" / f"{student.replace(' ', '_')}.html" if student else out / "index.html"
    return BeautifulSoup(path.read_bytes(), "html.parser")
