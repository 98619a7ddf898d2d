"""How often the tutor diagnoses a wrong idea, and how long it takes; rows of a Markdown table.

    python benchmarks/ideas.py [FILE ...] [--misses] [--names-only]

Each file holds attempts with a wrong idea, and for each its true names and its faulty lines.
An attempt is misnamed if the report gives any other name. Otherwise it is diagnosed if the report
gives a true name or a faulty line, and missed if not.
"""

import argparse
import json
import statistics
import time
from collections import Counter
from pathlib import Path
from typing import Any

from perfect_play.course.catalogue import find
from perfect_play.tutor.checker import examine
from perfect_play.tutor.reports import Report

HERE = Path(__file__).resolve().parent
KINDS = ("diagnosed", "misnamed", "missed")

# Where a lesson has its own name for one case of an idea, the report uses that.
CASES = {
    "remaining-key": {"key-collision"},
    "no-backtracking": {"greedy"},
    "fixed-start": {"missing-option"},
    "shared-items": {"better-than-possible"},
    "no-remainder-check": {"better-than-possible"},
}


def kind_of(report: Report, attempt: dict[str, Any]) -> str:
    if report.mistake:
        names = {report.mistake, *CASES.get(report.mistake, ())}
        return "misnamed" if names.isdisjoint(attempt["names"]) else "diagnosed"
    return "diagnosed" if report.line in attempt["lines"] else "missed"


def measure(path: Path, show_misses: bool, effort: float) -> None:
    attempts = json.loads(path.read_bytes())["attempts"]
    tally, times = Counter[str](), []
    for number, attempt in enumerate(attempts):
        start = time.process_time()
        report = examine(find(attempt["exercise"]), attempt["source"], effort)
        times.append(time.process_time() - start)
        tally[kind := kind_of(report, attempt)] += 1
        if show_misses and kind != "diagnosed":
            got = f"{report.status}, {report.mistake}, line {report.line}"
            print(f"{number}: {kind}: {attempt['exercise']}: {attempt['idea']} Got {got}.")
    shares = [f"{tally[kind]} ({tally[kind] / len(attempts):.0%})" for kind in KINDS]
    spread = [f"{seconds:.1f} s" for seconds in (statistics.median(times), max(times))]
    print(f"| {' | '.join([f'{len(attempts)} in `{path.name}`', *shares, *spread])} |", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, default=sorted(HERE.glob("ideas_*.json")))
    parser.add_argument("--misses", action="store_true", help="list what was not diagnosed")
    parser.add_argument("--names-only", action="store_true", help="skip the search for the line")
    request = parser.parse_args()
    for file in request.files:
        measure(file, request.misses, 0 if request.names_only else 1)
