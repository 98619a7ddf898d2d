"""How often the tutor points at the faulty line, and how long it takes; rows of a Markdown table.

    python benchmarks/pointing.py [FILE ...] [--misses]

Each file holds attempts with one slip, and for each the lines on which that slip lies.
"""

import argparse
import json
import statistics
from collections import Counter
from functools import partial
from pathlib import Path

from verdicts import timed

from perfect_play import check

HERE = Path(__file__).resolve().parent


def measure(path: Path, show_misses: bool) -> None:
    attempts = json.loads(path.read_bytes())["attempts"]
    tally, verdicts, times = Counter[str](), [], []
    for number, attempt in enumerate(attempts):
        report, verdict, whole = timed(partial(check, attempt["exercise"], attempt["source"]))
        verdicts.append(verdict)
        times.append(whole)
        tally["idea"] += bool(report.mistake and report.finding and report.finding.headline)
        right = report.line in attempt.get("lines", [attempt["line"]])
        kind = "right" if right else "missing" if report.line is None else "sound"
        tally[kind] += 1
        if show_misses and not right:
            print(f"{number}: {attempt['slip']}: line {attempt['line']}, but got {report.line}")
    kinds = ("right", "sound", "missing", "idea")
    shares = [f"{tally[kind]} ({tally[kind] / len(attempts):.0%})" for kind in kinds]
    spread = [f"{statistics.median(each):.1f} s, {max(each):.1f} s" for each in (verdicts, times)]
    print(f"| {' | '.join([f'{len(attempts)} in `{path.name}`', *shares, *spread])} |", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, default=sorted(HERE.glob("attempts_*.json")))
    parser.add_argument("--misses", action="store_true", help="list what was not found")
    request = parser.parse_args()
    for file in request.files:
        measure(file, request.misses)
