"""How often the tutor points at the faulty line, and how long it takes; rows of a Markdown table.

    python benchmarks/pointing.py [FILE ...] [--misses]

Each file holds attempts with one slip, and for each the lines on which that slip lies.
"""

import argparse
import json
import statistics
import time
from collections import Counter
from pathlib import Path

from perfect_play import check

HERE = Path(__file__).resolve().parent


def measure(path: Path, show_misses: bool) -> None:
    attempts = json.loads(path.read_bytes())["attempts"]
    tally, times = Counter[str](), []
    for number, attempt in enumerate(attempts):
        start = time.process_time()
        report = check(attempt["exercise"], attempt["source"])
        times.append(time.process_time() - start)
        right = report.line in attempt.get("lines", [attempt["line"]])
        kind = "right" if right else "missing" if report.line is None else "sound"
        tally[kind] += 1
        if show_misses and not right:
            print(f"{number}: {attempt['slip']}: line {attempt['line']}, but got {report.line}")
    shares = [f"{tally[k]} ({tally[k] / len(attempts):.0%})" for k in ("right", "sound", "missing")]
    spread = [f"{seconds:.1f} s" for seconds in (statistics.median(times), max(times))]
    print(f"| {' | '.join([f'{len(attempts)} in `{path.name}`', *shares, *spread])} |", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, default=sorted(HERE.glob("attempts_*.json")))
    parser.add_argument("--misses", action="store_true", help="list what was not found")
    request = parser.parse_args()
    for file in request.files:
        measure(file, request.misses)
