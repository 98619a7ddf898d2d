"""What one step does inside Python itself is bounded by its values, however it is written."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

from perfect_play.runtime import runner
from perfect_play.runtime.counting import counted, twins_of
from perfect_play.runtime.runner import LIMITS, run
from perfect_play.runtime.source import register
from perfect_play.tutor.repair.enclosure import Enclosure, restrain

IMPORTS = """import itertools, math, operator
from bisect import bisect_left
from collections import Counter, deque
from itertools import *
from itertools import permutations as orders
"""


def source_of(body):
    return IMPORTS + "def f(n):\n" + "".join(f"    {line}\n" for line in body.split("\n"))


def function(body):
    exec(register(source_of(body), f"<{hash(body)}>"), names := {})
    return names["f"]


def with_ticks(body, n):
    return run(f := function(body), (n,), counted=counted(f), steps=200_000)


def traced(body, n):
    return run(f := function(body), (n,), bounded=twins_of([f]), steps=200_000)


def as_a_copy(body, n):
    enclosure = Enclosure({})
    exec(
        compile(restrain(ast.parse(source_of(body))), "<copy>", "exec"),
        names := enclosure.namespace(),
    )
    return run(names["f"], (n,), counted=enclosure.counted, steps=200_000, modest=True)


every_way = pytest.mark.parametrize("way", [with_ticks, traced, as_a_copy])


@every_way
@pytest.mark.parametrize(
    "body",
    [
        "return [0] * n",
        "row = list('ab')\nreturn n * row",
        "rows = [deque([1])]\nrows[0] *= n",
        "return operator.mul('ab', n)",
        "return 1 << n",
        "return 3 ** (n // 1000)",
        "return pow(3, n)",
        "return math.factorial(n)",
        "return bytearray(n)",
        "return '1'.zfill(n)",
        "return ''.join(['a' * 10**5] * 10**5)",
        "return sum(range(n))",
        "return 0.5 in range(n)",
        "return list(orders(range(12)))",
        "return len(set(itertools.product('ab', repeat=40)))",
        "return next(product('ab', repeat=n))",
        "return sum(count())",
        "return 2 in cycle([0, 1])",
        "return max(iter(int, 1))",
        "return [*Counter(a=n).elements()]",
        "try:\n    return sum(repeat(1))\nexcept:\n    return 0",
    ],
)
def test_a_step_that_would_never_end_or_fill_the_memory_is_stopped(way, body):
    outcome = way(body, 10**11)
    assert outcome.stopped in LIMITS and (way is as_a_copy or outcome.place.function == "f")


@every_way
@pytest.mark.parametrize(
    "body",
    [
        "return [[0] * n for _ in range(2)], n * 'ab', n * 1.5, n ** -1, 0 ** n, -n << n",
        "t = [[1], 3]\nrow = t[0]\nt[0] *= n\nt[1] **= 2\nt[1] <<= n\nreturn t, row",
        "stack = [0, 1]\nt = [2, 3]\nt[stack.pop()] *= n\nreturn t, stack",
        "return list(orders(range(7))), sum(islice(count(n), 10_000)), list(product([], 'a'))",
        "r = range(10**12)\nreturn len(r), r[-1], n in r, r[5:8], r.index(9), r == range(10**12)",
        "return bisect_left(range(10**15), n, key=math.isqrt), next(reversed(range(10**9)))",
        "return pow(2, 10**18, n), math.comb(10**18, 2), math.prod([n, 2.0]), 1 ** 10**18",
        "def product(a, b):\n    return a + b\nreturn product(n, 1), [n].count(n)",
        "return isinstance(range(n), range), ','.join(map(str, range(20))).replace(',', ';')",
    ],
)
def test_bounds_change_no_answer(way, body):
    assert way(body, 5).value == function(body)(5)


@pytest.mark.parametrize(
    "body",
    ["x = ()\nwhile 1: x = (x, x)", "while 1: n *= n", "x = [0]\nwhile 1: x = x + x + x + x"],
)
def test_a_copy_that_grows_at_each_turn_is_stopped_early(body):
    assert as_a_copy(body, 3).stopped == runner.TOO_LARGE


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has a cap on memory")
def test_generated_programs_all_get_a_report_in_little_memory():
    script = Path(__file__).parents[2] / "benchmarks" / "runaways.py"
    done = subprocess.run([sys.executable, script, "--count", "6"], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
