"""Is the verdict at full size right, and how long does a check take with it?

    python benchmarks/full_size.py [FILE ...] [--only EXERCISE or LESSON ...] [--paused]

With no file, it checks the worked solutions and the attempts marked `right` or `small_only` in
tests/support/exercises/. A file holds {"attempts": [{"exercise", "source", "full_size"}, ...]}.
Times are processor time. Each attempt that gets another verdict than its label is listed.
"""

import argparse
import json
import multiprocessing
import statistics
import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

import psutil

from perfect_play.course.catalogue import all_exercises, find
from perfect_play.tutor.checker import examine

TESTS = Path(__file__).resolve().parents[1] / "tests"
RUNS_FOR, PAUSED_FOR = 0.02, 0.18  # seconds
# Lesson 01 teaches the list, and leaves the pattern that a judge needs to the explanation.
WORKED_BUT_SMALL = {"nim"}


class Labelled(NamedTuple):
    """An attempt that passes, and whether it should pass at full size too."""

    group: str
    name: str
    exercise: str
    attempt: Any
    fits: bool


def from_the_course() -> Iterator[Labelled]:
    sys.path.append(str(TESTS))
    offered = import_module("support.exercises.kinds").offered()
    for name, exercise in all_exercises().items():
        if exercise.full_size:
            fits = name not in WORKED_BUT_SMALL
            yield Labelled("Worked solutions", "worked", name, exercise.solution, fits)
            for other in offered[name].right:
                yield Labelled("Other styles", other.__name__, name, other, True)
            for other in offered[name].small_only:
                yield Labelled("Other styles", other.__name__, name, other, False)


def from_file(path: Path) -> Iterator[Labelled]:
    for k, each in enumerate(json.loads(path.read_bytes())["attempts"]):
        group = f"`{path.name}`"
        yield Labelled(group, f"number {k}", each["exercise"], each["source"], each["full_size"])


def measure(files: list[Path], only: list[str], is_verbose: bool) -> None:
    attempts = [each for path in files for each in from_file(path)] or from_the_course()
    results = defaultdict[tuple[str, bool], list[tuple[bool, float]]](list)
    for each in attempts:
        exercise = find(each.exercise)
        if only and exercise.name not in only and exercise.lesson[:2] not in only:
            continue
        began = time.process_time()
        report = examine(exercise, each.attempt, effort=0, full_size=True)
        seconds = time.process_time() - began
        agrees = report.full_size is each.fits
        results[each.group, each.fits].append((agrees, seconds))
        if is_verbose or not agrees:
            verdict = f"{report.status}, full size {report.full_size}, labelled {each.fits}"
            print(f"{each.exercise}, {each.name}: {verdict}, {seconds:.1f} s", flush=True)
    print("| Attempts | Fit for full size | Right verdicts | Median | Slowest |")
    print("|---|---|---:|---:|---:|")
    for (group, fits), rows in results.items():
        right, times = sum(agrees for agrees, _ in rows), [seconds for _, seconds in rows]
        spread = f"{statistics.median(times):.1f} s | {max(times):.1f} s"
        print(f"| {group} | {'yes' if fits else 'no'} | {right} of {len(rows)} | {spread} |")


def measure_with_pauses(*arguments: Any) -> None:
    """In a process that is suspended nine tenths of the time, as on a very busy machine."""
    child = multiprocessing.Process(target=measure, args=arguments)
    child.start()
    process = psutil.Process(child.pid)
    while child.is_alive():
        try:
            process.suspend()
            time.sleep(PAUSED_FOR)
        finally:
            process.resume()
        child.join(RUNS_FOR)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path)
    parser.add_argument("--only", nargs="+", default=[], help="such as pair_rounds or 16")
    parser.add_argument("--paused", action="store_true", help="suspend it 90%% of the time")
    parser.add_argument("--verbose", action="store_true", help="list every attempt")
    request = parser.parse_args()
    run = measure_with_pauses if request.paused else measure
    run(request.files, request.only, request.verbose)
