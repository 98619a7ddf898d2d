"""Code with ticks has the same limits as code that is traced."""

import pytest

from perfect_play.runtime import runner
from perfect_play.runtime.counting import TICK_STEPS, counted
from perfect_play.runtime.runner import TOO_LARGE, TOO_LONG, run
from perfect_play.runtime.source import register


def define(body):
    names = {}
    source = "def f(n):\n" + "".join(f"    {line}\n" for line in body.split("\n"))
    exec(register(source, f"<{hash(body)}>"), names)
    return names["f"]


def ticking(body, n=10, **limits):
    function = define(body)
    code, ticks = function.__code__, counted(function)
    assert ticks
    outcome = run(function, (n,), counted=ticks, **limits)
    assert function.__code__ is code
    return outcome


@pytest.mark.parametrize(
    "body, ticks",
    [
        ("return n", 1),
        ("for i in range(n): pass", 11),
        ("return [i for i in range(n) for j in range(2) if j]", 31),
        ("return max(range(n), key=lambda i: -i)", 11),
        ("return n and f(n - 1)", 11),
    ],
)
def test_each_turn_and_each_call_is_one_tick(body, ticks):
    outcome = ticking(body)
    assert outcome.steps == TICK_STEPS * ticks and outcome.value == define(body)(10)


@pytest.mark.parametrize(
    "body",
    [
        "while True: pass",
        "while True:\n    try:\n        while True: pass\n    except: pass",
        "return any(False for _ in range(10**9))",
        "return max(range(10**5), key=lambda k: k)",
    ],
)
def test_what_never_ends_is_stopped_at_the_same_step(body):
    outcome = ticking(body, steps=10_000)
    assert outcome.stopped == TOO_LONG and 10_000 <= outcome.steps <= 10_016
    assert outcome.place.line >= 2


def test_a_recursion_is_too_deep_whatever_limit_it_sets():
    outcome = ticking("import sys\nsys.setrecursionlimit(10**7)\nreturn f(n + 1)")
    assert isinstance(outcome.error, RecursionError) and outcome.place.line == 4


def test_a_list_that_doubles_is_stopped(monkeypatch):
    monkeypatch.setattr(runner, "GIGABYTES", 0.05)
    assert ticking("row = [0]\nwhile True: row += row").stopped == TOO_LARGE


def test_a_number_that_squares_is_stopped():
    assert ticking("while True: n *= n", seconds=0.02).stopped == TOO_LONG


@pytest.mark.parametrize("body", ["import time\ntime.sleep(n)", "return open(n)"])
def test_code_that_does_more_than_compute_gets_no_ticks(body):
    assert counted(define(body)) is None


def test_code_whose_text_has_changed_gets_no_ticks():
    function = define("return n + 1")
    register("def f(n):\n    return n - 1\n", function.__code__.co_filename)
    assert counted(function) is None
