"""Time `perfect-play mark` on a class's copies of lesson 03, and print rows of a Markdown table.

    python benchmarks/marking.py [COUNT] [--keep DIR]

Every student has a variable name of their own, so no two notebooks are marked as one. The sandbox
is built before the clock starts.
"""

import argparse
import csv
import random
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

import nbformat

from perfect_play.delivery.files import lesson_folder
from perfect_play.delivery.marking.sandbox import prepare

COUNT_NODES = """def count_nodes(n, total):
    memo = {}

    def nodes(pool, remaining):
        if remaining <= 0:
            return 1
        key = pool
        if key not in memo:
            memo[key] = 1 + sum(nodes(pool - {pick}, remaining - pick) for pick in pool)
        return memo[key]

    return nodes(frozenset(range(1, n + 1)), total)
"""
CAN_I_WIN = """def can_i_win(n, total):
    if total <= 0:
        return True
    if n * (n + 1) // 2 < total:
        return False

    @cache
    def wins(pool, remaining):
        for pick in sorted(pool, reverse=True):
            if pick >= remaining or not wins(pool - {pick}, remaining - pick):
                return True
        return False

    return wins(frozenset(range(1, n + 1)), total)
"""
USE_TWICE = """def use_twice(n, total):
    @cache
    def wins(pool, remaining):
        for i, pick in enumerate(pool):
            if pick >= remaining or not wins(pool[:i] + pool[i + 1 :], remaining - pick):
                return True
        return False

    pool = tuple(sorted(2 * list(range(1, n + 1))))
    return total <= 0 or (total <= sum(pool) and wins(pool, total))
"""
SLIPS = [
    ("not wins", "wins"),
    (">= remaining", "> remaining"),
    ("    @cache\n", ""),
    ("n + 1))", "n))"),
]
# A right answer to each exercise, and changes that make it wrong.
ANSWERS = {
    "count_nodes": (COUNT_NODES, [("key = pool", "key = remaining"), ("1 + sum", "sum")]),
    "can_i_win": (CAN_I_WIN, [*SLIPS, ("< total", "< 0"), ("pool - {pick}", "pool")]),
    "use_twice": (USE_TWICE, [*SLIPS, ("2 * list", "list"), ("i + 1 :", "i + 1")]),
}
MIX = {"right": 55, "wrong": 25, "endless": 4, "syntax error": 2, "untouched": 14}


def answer(exercise: str, kind: str, chance: random.Random) -> str:
    source, slips = ANSWERS[exercise]
    if kind == "wrong":
        return source.replace(*chance.choice(slips))
    if kind == "endless":
        return source.replace(":\n", ":\n    while total > 1:\n        n += 0\n", 1)
    return source.replace(":\n", "\n", 1) if kind == "syntax error" else source


def write_class(folder: Path, count: int) -> Counter[tuple[str, str, bool]]:
    """Write the notebooks, and give (file, exercise, should it pass?) for each answer."""
    chance, expected = random.Random(3), Counter[tuple[str, str, bool]]()
    for student in range(1, count + 1):
        notebook = nbformat.read(lesson_folder() / "03_memoization.ipynb", 4)
        path = folder / f"student {student}" / "lesson 3.ipynb"
        notebook.cells.append(nbformat.v4.new_code_cell(f"student = {student}"))
        stubs = [cell for cell in notebook.cells if "exercise" in cell.metadata.get("tags", ())]
        for exercise in ANSWERS:
            check = f'check("{exercise}")'
            cell = next(cell for cell in stubs if check[:-1] in cell.source)
            (kind,) = chance.choices(list(MIX), list(MIX.values()))
            if kind != "untouched":
                source = answer(exercise, kind, chance).replace("remaining", f"left_{student}")
                cell.source = f"{source}\n\n{check}"
            expected[path.relative_to(folder).as_posix(), exercise, kind == "right"] += 1
        path.parent.mkdir(parents=True)
        nbformat.write(notebook, path)
    return expected


def measure(folder: Path, count: int) -> None:
    expected = write_class(folder / "class", count)
    command = ["-m", "perfect_play", "mark", str(folder / "class"), "--out", str(folder / "marks")]
    prepare(folder / "sandbox")
    started = time.perf_counter()
    subprocess.run([sys.executable, *command], check=True, stdout=subprocess.DEVNULL)
    seconds = time.perf_counter() - started
    with (folder / "marks" / "marks.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = [row for row in csv.DictReader(file) if row["exercise"] in ANSWERS]
    found = Counter((row["file"], row["exercise"], row["status"] == "passed") for row in rows)
    if found != expected:
        sys.exit(f"These are marked wrongly: {list(found - expected)}")
    tally = Counter(row["status"] for row in rows).most_common()
    print(f"| Marking {count} copies of lesson 03 | {seconds:.0f} s |")
    print(f"| Their answers | {', '.join(f'{number} {status}' for status, number in tally)} |")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("count", type=int, nargs="?", default=120)
    parser.add_argument("--keep", type=Path, help="a new folder for the notebooks and their marks")
    request = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        measure(request.keep or Path(scratch), request.count)
