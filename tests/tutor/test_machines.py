"""The tutor on machines unlike this one."""

import os
import subprocess
import sys
from dataclasses import replace

import pytest

from perfect_play.course.catalogue import find
from perfect_play.runtime import runner
from perfect_play.tutor.checker import examine

SLOW = """
from perfect_play import check
from perfect_play.tutor import full_size
full_size.LEAST_TURNS, full_size.PROFILE_SECONDS = 2_000_000, 0.2
print(check("best_pair", '''
def best_pair(values):
    best = 0
    for j in range(1, len(values)):
        best = max(best, max(values[i] + i for i in range(j)) + values[j] - j)
    return best
''' if len(sys.argv) < 2 else sys.argv[1]))
"""
CACHED = (
    "def best_pair(values):\n    f = cache(lambda k: max(f(k + 1) for _ in 'a'))\n    return f(0)"
)
MAKES_ITSELF = """
def best_pair(values):
    class Box:
        def __init__(self):
            Box()
    return Box()
"""


def printed(prelude, *arguments, **options):
    variables = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    command = [sys.executable, "-c", f"import sys\n{prelude}\n{SLOW}", *arguments]
    text = subprocess.check_output(command, env=variables, text=True, **options)
    return " ".join(text.split())


@pytest.mark.slow
def test_a_clock_that_ticks_in_64ths_gives_the_usual_report():
    words = printed("import support.coarse_clock")
    assert "Not yet at full size" in words and "Most time goes to line 5" in words
    assert "under 16 ms" in words and "under 0.1 ms" not in words


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="its stack cannot be made smaller")
@pytest.mark.parametrize("source", [CACHED, MAKES_ITSELF], ids=["a cache", "a class"])
def test_a_small_stack_gives_a_report(source):
    import resource

    def shrink():
        resource.setrlimit(resource.RLIMIT_STACK, (1 << 19, 1 << 19))

    assert "RecursionError" in printed("", source, preexec_fn=shrink)


def refused(row):
    """As `@cache` does with Windows' Python 3.12, long before the check's own limit."""
    if len(row) > 200:
        raise RecursionError("maximum recursion depth exceeded")
    return find("best_pair").reference(row)


@pytest.mark.slow
@pytest.mark.parametrize("who", ["the attempt", "the good solution"])
def test_a_depth_that_python_itself_refuses_is_not_tried(who):
    exercise = find("best_pair")
    inputs = replace(exercise.inputs, traps=(), draws=1)
    full = replace(exercise.full_size, good=refused if who == "the good solution" else None)
    attempt = refused if who == "the attempt" else exercise.solution
    report = examine(replace(exercise, inputs=inputs, full_size=full), attempt, full_size=True)
    assert (report.status, report.full_size) == ("passed", None) and "not tried" in repr(report)


def test_the_report_gives_the_depth_that_this_machine_has(monkeypatch):
    monkeypatch.setattr(runner, "safe_depth", lambda: 100)
    source = "def nim(n):\n    return n > 0 and (nim(n - 1) or True) and n % 4 != 0"
    assert "lets 100 calls wait" in " ".join(repr(examine(find("nim"), source, 0)).split())
