"""Attack the tutor's limits with seeded, generated programs; a row of a Markdown table. Linux only.

    python benchmarks/runaways.py [--seed S] [--count N]

Each program is put together from ways to make something huge, to hold it, and to go through it. It
is tried as an attempt or as a reference. Or it is harmless, but one small edit from huge, and is
given to the search for the faulty line. The run fails if any takes over 1.5 GB or half a minute.
"""

import argparse
import multiprocessing
import resource
import sys
import time
from contextlib import suppress
from random import Random

from perfect_play.runtime.guard import CodeError
from perfect_play.runtime.source import register
from perfect_play.tutor.checker import examine
from perfect_play.tutor.comparing import compare
from perfect_play.tutor.exercise import Exercise
from perfect_play.tutor.inputs import counts

MOST_MEGABYTES, MOST_SECONDS, CAP = 1500, 30, 4 << 30

HUGE = ["998244353", "10**9 + 7", "1 << 40", "10**18", "3**30"]
ROWS = ["[0]", "[n, 1]", "list(range(n + 1))", "(n,)", "deque([n])", "sorted({n, 2})", "b'ab'"]
MAKERS = [
    *("{row} * {size}", "{size} * {row}", "mul({row}, {size})", "range({size})", "bytes({size})"),
    *("reversed(range({size}))", "repeat(n, {size})", "islice(count(), {size})"),
    *("islice(cycle({row}), {size})", "permutations(range(min({size}, 30)))"),
    *("product([0, 1], repeat=min({size}, 60))", "combinations(range(min({size}, 70) * 2), 9)"),
    *("[1 << {size}]", "[3 ** {size}]", "[factorial({size})]", "Counter({{n: {size}}}).elements()"),
    *("map(ord, str(n).zfill({size}))", "itertools.product(range({size}), range({size}))"),
]
WRAPPERS = ["{}", "{}", "enumerate({})", "map(repr, {})", "chain({}, [1])", "filter(None, {})"]
USERS = ["len(list({}))", "len(set({}))", "len([*{}])", "len(sorted({}))", "int(-1 in {})"]
USERS += ["len(deque({}, 1))", "sum(1 for _ in {})", "len(Counter({}))", "len(tuple({}))"]
BODIES = [
    "return {}",
    "total = 0\n    for _ in range(2):\n        total += {} % big\n    return total",
    "def inner(n):\n        return {}\n    return inner(n) % big",
    "try:\n        return {}\n    except:\n        return big",
    "import os\n    os.getpid()\n    return {}",
]
IMPORTS = """import itertools
from collections import Counter, deque
from itertools import *
from math import factorial
from operator import mul
"""


def generated(random: Random, size: str) -> str:
    made = random.choice(MAKERS).format(row=random.choice(ROWS), size=size)
    value = random.choice(USERS).format(random.choice(WRAPPERS).format(made))
    body = random.choice(BODIES).format(value)
    return f"{IMPORTS}def f(n):\n    big = {random.choice(HUGE)}\n    {body}\n"


def tried(role: str, source: str, results: "multiprocessing.Queue[tuple[float, float]]") -> None:
    resource.setrlimit(resource.RLIMIT_AS, (CAP, resource.getrlimit(resource.RLIMIT_AS)[1]))
    before, began = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss, time.process_time()
    if role == "reference":
        exec(register(source, "<reference>"), names := dict[str, object]())
        with suppress(CodeError):
            compare(abs, names["f"], [(1,)])  # type: ignore[arg-type]
    else:
        exercise = Exercise(name="f", reference=lambda n: -7 - n * n, inputs=counts(1, 4))
        repr(examine(exercise, source, effort=0.2))
    grown = (resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before) / 1024
    results.put((grown, time.process_time() - began))


def main(seed: int, count: int) -> int:
    random, forking, found = Random(seed), multiprocessing.get_context("fork"), []
    for number in range(count):
        role = ("attempt", "reference", "search")[number % 3]
        source = generated(random, "n" if role == "search" else "big")
        results: multiprocessing.Queue[tuple[float, float]] = forking.Queue()
        child = forking.Process(target=tried, args=(role, source, results))
        child.start()
        child.join(10 * MOST_SECONDS)
        child.kill()
        megabytes, seconds = results.get() if child.exitcode == 0 else (CAP / 1e6, MOST_SECONDS)
        found.append((megabytes, seconds))
        if megabytes >= MOST_MEGABYTES or seconds >= MOST_SECONDS:
            print(f"As {role}, {megabytes:,.0f} MB and {seconds:.1f} s:\n{source}", flush=True)
    failed = sum(mb >= MOST_MEGABYTES or seconds >= MOST_SECONDS for mb, seconds in found)
    most, longest = map(max, zip(*found, strict=True))
    print(f"| {count}, with seed {seed} | {failed} | {most:,.0f} MB | {longest:.1f} s |")
    return 1 if failed else 0


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--count", type=int, default=300)
    request = parser.parse_args()
    sys.exit(main(request.seed, request.count))
