"""Run the benchmarks, or those named, and print Markdown tables.

    python course.py benchmark [solvers | tutor | redraw | clicks | marking | site]

Each solver runs in a fresh process, three times; the best time counts, first call included.
"""

import json
import platform
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).resolve().parent
HARD = (126, 152, 168)


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    answer: int


def once(problem: str, method: str, *arguments: int) -> Cost:
    command = [sys.executable, str(HERE / "measure.py"), problem, method, *map(str, arguments)]
    return Cost(*json.loads(subprocess.check_output(command)))


def measure(problem: str, method: str, *arguments: int) -> Cost:
    return min(once(problem, method, *arguments) for _ in range(3))


def table(title: str, *header: str) -> None:
    print(f"\n### {title}\n\n| {' | '.join(header)} |\n|{'---|' * len(header)}", flush=True)


def line(name: str, cost: Cost, ratio: str) -> None:
    time = f"{cost.seconds:.2f} s" if cost.seconds >= 0.2 else f"{cost.seconds * 1000:.1f} ms"
    print(f"| {name} | {time} | {cost.megabytes:.0f} MB | {ratio} |", flush=True)


def compare(problem: str, label: str, methods: list[str], *arguments: int) -> Cost:
    """One line for each method, with its speed relative to the first. Gives the first's cost."""
    # Taking turns spreads any slow spell of the machine over all the methods.
    rounds = [[once(problem, method, *arguments) for method in methods] for _ in range(3)]
    costs: list[Cost] = [min(runs) for runs in zip(*rounds, strict=True)]
    if len({cost.answer for cost in costs}) > 1:
        sys.exit(f"The methods disagree on {label}: {dict(zip(methods, costs, strict=True))}")
    for method, cost in zip(methods, costs, strict=True):
        ratio = costs[0].seconds / cost.seconds
        line(f"{label}, {method}", cost, f"{ratio:,.{0 if ratio >= 10 else 2}f}×")
    return costs[0]


def solvers() -> None:
    table("Can I Win", "Game and method", "Time", "Peak memory", "Speed")
    methods = ["bytearray memo", "tuned", "blocks of lesson 11", "frozenset memo", "easyAI"]
    searches = [compare("pick", f"(20, {total})", methods, 20, total) for total in HARD]
    compare("pick", "(16, 102)", ["bytearray memo", "mask table", "tuned"], 16, 102)
    atlas = measure("atlas", "tuned")
    share = atlas.seconds / sum(search.seconds for search in searches)
    line(f"All 6,020 ({atlas.answer:,} wins), tuned", atlas, f"{share:.2f} of the three searches")
    for n, total in ((26, 243), (28, 290)):
        line(f"({n}, {total}), tuned", measure("pick", "tuned", n, total), "")

    table("The row game", "Length and method", "Time", "Peak memory", "Speed")
    compare("row", "3,000", ["one-row table", "whole table", "stack of lesson 09", "tuned"], 3000)
    before = None
    for length in (10_000, 100_000, 1_000_000):
        cost = measure("row", "tuned", length)
        growth = (
            f"{cost.seconds / before.seconds:.1f} times the line above's time" if before else ""
        )
        line(f"{length:,}, tuned", cost, growth)
        before = cost


# The other benchmarks are scripts of their own. Those with a header here print only rows.
SCRIPTS = {
    "tutor": (
        "pointing.py",
        "Attempts, Right line, Sound line, No line, Named as an idea, Verdict, Report",
    ),
    "ideas": ("ideas.py", "Attempts, Diagnosed, Misnamed, Missed, Median, Slowest"),
    "full-size": ("full_size.py", ""),
    "attack": ("attack.py", ""),
    "runaways": ("runaways.py", "Programs, Over the limits, Most memory, Longest"),
    "counting": ("counting.py", ""),
    "redraw": ("redraw.py", "What, Result"),
    "clicks": ("clicks.py", "What, Result"),
    "marking": ("marking.py", ""),
    "site": ("site_start.py", ""),
}


def main(parts: list[str]) -> None:
    known = ["solvers", *SCRIPTS]
    if unknown := set(parts) - set(known):
        sys.exit(f"There is no benchmark called {unknown.pop()}. Choose from {', '.join(known)}.")
    print(f"Python {platform.python_version()}, {platform.system()} {platform.machine()}")
    for part in parts or known:
        if part == "solvers":
            solvers()
            continue
        script, header = SCRIPTS[part]
        if header:
            table(part.capitalize(), *header.split(", "))
        subprocess.run([sys.executable, str(HERE / script)], check=True)


if __name__ == "__main__":
    main(sys.argv[1:])
