"""Measure `perfect-play mark` on a generated class, and print a row of a Markdown table.

    python benchmarks/marking.py [COUNT] [--own] [--distinct N] [--keep DIR]

The class hands in lesson 03 or, with --own, one exercise for credit that has a full size. Every
student has a variable name of their own, so no two notebooks are marked as one, unless --distinct
limits the number of different ones. The sandbox is built before the clock starts.
"""

import argparse
import contextlib
import csv
import random
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import nbformat
import psutil

from perfect_play.delivery.files import lesson_folder
from perfect_play.delivery.marking.sandbox import prepare
from perfect_play.delivery.marking.setting.handout import assign

COIN_ROW = '''def coin_row(coins):
    """Take coins from a row, but never two that stand side by side. Return the most you can get."""
    remaining = total = 0
    for coin in coins:
        remaining, total = total, max(total, remaining + coin)
    return total
'''
WEEK = f"""from perfect_play import exercise

{COIN_ROW}
def make(random, size):
    return ([random.randint(1, 99) for _ in range(size)],)

exercise(coin_row, inputs=make, full_size=100_000, points=4)
"""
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
OWN = {"coin_row": (COIN_ROW, [("max", "min"), ("remaining + coin", "total + coin")])}
MIX = {"right": 55, "wrong": 25, "endless": 4, "syntax error": 2, "untouched": 14}
OWN_MIX = MIX | {"right": 45, "slow": 10}
ENDLESS = ":\n    while True:\n        pass\n"


def answer(exercise: str, kind: str, chance: random.Random) -> str:
    source, slips = (ANSWERS | OWN)[exercise]
    if kind == "wrong":
        return source.replace(*chance.choice(slips))
    if kind == "slow":
        return source.replace("in coins:", "in coins:\n        sum(coins)")
    if kind == "endless":
        loop = ":\n    while total > 1:\n        n += 0\n" if exercise in ANSWERS else ENDLESS
        return source.replace(":\n", loop, 1)
    return source.replace(":\n", "\n", 1) if kind == "syntax error" else source


def write_class(
    given: Path, folder: Path, count: int, distinct: int, is_own: bool
) -> Iterator[tuple[str, str, str]]:
    """Write the notebooks, and give the file, the exercise and the due result of each answer."""
    mix = OWN_MIX if is_own else MIX
    folder.mkdir()
    for student in range(count):
        variant = student % distinct
        chance, notebook = random.Random(variant), nbformat.read(given, 4)
        path = folder / f"student{student}_{4000 + student}_{88000 + student}_homework.ipynb"
        notebook.cells.append(nbformat.v4.new_code_cell(f"student = {variant}"))
        stubs = [cell for cell in notebook.cells if "exercise" in cell.metadata.get("tags", ())]
        for exercise in OWN if is_own else ANSWERS:
            check = f'check("{exercise}")'
            cell = next(cell for cell in stubs if check[:-1] in cell.source)
            (kind,) = chance.choices(list(mix), list(mix.values()))
            if kind != "untouched":
                source = answer(exercise, kind, chance).replace("remaining", f"left_{variant}")
                cell.source = f"{source}\n\n{check}"
            yield path.name, exercise, kind if kind in ("right", "slow") else "failed"
        path.write_text(nbformat.v4.writes(notebook), encoding="utf-8")


def result_in(row: dict[str, str]) -> str:
    if row["status"] != "passed":
        return "failed"
    return "slow" if "too slow" in row["note"] else "right"


def watched(command: list[str]) -> tuple[float, float]:
    """Run it, and give its processor time and its most memory, with those of all that it starts."""
    running, seconds, memory = subprocess.Popen(command, stdout=subprocess.DEVNULL), 0.0, 0
    while running.poll() is None:
        with contextlib.suppress(psutil.Error):  # One of them has just ended.
            top = psutil.Process(running.pid)
            family = [top, *top.children(recursive=True)]
            seconds = max(seconds, sum(sum(each.cpu_times()[:4]) for each in family))
            memory = max(memory, sum(each.memory_info().rss for each in family))
        time.sleep(0.25)
    if running.returncode:
        sys.exit("The command failed.")
    return seconds, memory


def measure(folder: Path, count: int, distinct: int, is_own: bool) -> None:
    prepare(folder / "sandbox", is_metered=is_own)
    given = lesson_folder() / "03_memoization.ipynb"
    command = ["-m", "perfect_play", "mark", str(folder / "class"), "--out", str(folder / "marks")]
    if is_own:
        (folder / "week.py").write_text(WEEK, encoding="utf-8")
        assign(folder / "week.py", folder)
        given, command = folder / "week.ipynb", [*command, "--exercises", str(folder / "week.py")]
    expected = Counter(write_class(given, folder / "class", count, distinct, is_own))
    started = time.perf_counter()
    spent, memory = watched([sys.executable, *command])
    seconds = time.perf_counter() - started
    with (folder / "marks" / "marks.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = [row for row in csv.DictReader(file) if row["exercise"] in ANSWERS | OWN]
    found = Counter((row["file"], row["exercise"], result_in(row)) for row in rows)
    if found != expected:
        sys.exit(f"These are marked wrongly: {list(found - expected)}")
    tally = Counter(row["status"] for row in rows).most_common()
    print("| Homework | Students | Distinct | Clock | Processor | Memory | Answers |")
    print(7 * "|---" + "|")
    print(
        f"| {'One exercise for credit' if is_own else 'Lesson 03'} | {count:,} | {distinct:,} "
        f"| {seconds:.0f} s | {spent:.0f} s | {memory / 10**6:,.0f} MB "
        f"| {', '.join(f'{number} {status}' for status, number in tally)} |"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("count", type=int, nargs="?", default=120)
    parser.add_argument("--own", action="store_true", help="one exercise for credit")
    parser.add_argument("--distinct", type=int, help="how many of the notebooks differ")
    parser.add_argument("--keep", type=Path, help="a new folder for the notebooks and their marks")
    request = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        distinct = min(request.distinct or request.count, request.count)
        measure(request.keep or Path(scratch), request.count, distinct, request.own)
