"""Whatever the code does, the run comes back. These tests need only pytest and psutil."""

import os
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest

from perfect_play.runtime import budget, runner
from perfect_play.runtime.guard import CodeError, function_of, guarded
from perfect_play.runtime.runner import TOO_LARGE, TOO_LONG, Stop, run
from perfect_play.runtime.source import register

ENDLESS = [
    "while True: pass",
    "while True:\n    x += 1",
    "while True:\n    try:\n        while True: x += 1\n    except: pass",
    "kept = []\nwhile True:\n    try: x += 1\n    except BaseException as e: kept.append(e)",
    "try:\n    while True: pass\nfinally:\n    return 1",
    "while True: sum(range(100_000))",
    "import time\ntime.sleep(3600)",
    "sleep(3600)",
    "while True: sleep(0.01)",
    "import itertools, os\nreturn all(map(os.path.basename, itertools.repeat('a')))",
    "return sum(1 for _ in iter(int, 1))",
]


def function(body):
    names = {"sleep": time.sleep}
    source = "def f(x=0):\n" + "".join(f"    {line}\n" for line in body.splitlines())
    exec(register(source, "<a cell>"), names)
    return names["f"]


@pytest.fixture(autouse=True)
def nothing_is_left_changed(monkeypatch):
    def state():
        return sys.gettrace(), sys.getrecursionlimit(), time.sleep, print, sys.stdout

    monkeypatch.setattr(runner, "SECONDS", 0.2)
    monkeypatch.setattr(threading.Thread, "start", None)  # As in a browser.
    yield (before := state())
    assert state()[:4] == before[:4]


@pytest.mark.filterwarnings("ignore::SyntaxWarning")
@pytest.mark.parametrize("body", ENDLESS)
def test_endless_code_is_stopped(body):
    endless = function(body)
    outcome = run(endless, steps=100_000)
    assert (outcome.stopped, outcome.value, outcome.error) == (TOO_LONG, None, None)
    assert endless.__globals__["sleep"] is time.sleep


@pytest.mark.parametrize("start", [1, 2, 4, 8, 16, 32])
def test_a_list_that_doubles_is_stopped_as_it_passes_the_limit(start, monkeypatch):
    """The number stands for a list's size in bytes, on a machine that copies 10 GB a second."""
    size = [start]
    monkeypatch.setattr(budget, "held", lambda: size[0])
    monkeypatch.setattr(time, "perf_counter", lambda: size[0] / 1e10)
    assert run(function("while True:\n    x[0] *= 2"), (size,)).stopped == TOO_LARGE
    assert 10**9 < size[0] < 3 * 10**9


def test_many_small_lists_add_up_to_the_limit(monkeypatch):
    monkeypatch.setattr(runner, "GIGABYTES", 0.05)
    monkeypatch.setattr(runner, "SECONDS", 60)
    with pytest.raises(CodeError, match="f took over .* GB of memory, and was stopped in line"):
        guarded(function("x = []\nfor _ in range(10**5):\n    x.append([0] * 1000)"))


def test_the_last_step_is_the_same_however_the_clock_runs(monkeypatch):
    endless = function("while True:\n    x += 1")
    calm = run(endless, steps=1001, seconds=60)
    hours = iter(range(0, 10**9, 3600))
    monkeypatch.setattr(time, "perf_counter", lambda: next(hours))
    hurried = run(endless, steps=1001, seconds=60)
    assert (hurried.steps, hurried.place) == (calm.steps, calm.place)


def test_a_bare_except_cannot_hide_a_recursion_that_never_ends():
    body = "try: return not f(x - 1) or not f(x - 2) or not f(x - 3)\nexcept: return False"
    outcome = run(function(body))
    assert isinstance(outcome.error, RecursionError) and outcome.place.line == 2


def test_a_cached_recursion_with_a_huge_limit_is_still_stopped():
    body = "import functools, sys\nsys.setrecursionlimit(10**7)\nreturn functools.cache(f)(x + 1)"
    assert isinstance(run(function(body)).error, RecursionError)


def test_the_wall_clock_does_not_count(monkeypatch):
    hours = iter(range(0, 10**9, 3600))
    monkeypatch.setattr(time, "perf_counter", lambda: next(hours))
    assert run(function("for k in range(1000): x += k\nreturn x")).value == 499_500


def test_an_error_comes_with_its_line_and_values():
    outcome = run(function("row = [4, 8]\nreturn row[x] + len(row)"), (2,))
    assert isinstance(outcome.error, IndexError)
    assert (outcome.place.line, outcome.place.variables()) == (3, "row = [4, 8], x = 2")


def test_an_observer_sees_the_learners_lines_alone_and_can_stop_them():
    seen = []

    def observer(frame, event, arg):
        seen.append((event, frame.f_lineno))
        if frame.f_lineno == 4:
            raise Stop("enough")

    outcome = run(function("import os\nos.path.join('a')\nx = 1\nx = 2"), observer=observer)
    assert seen == [("call", 1), ("line", 2), ("line", 3), ("line", 4)]
    assert outcome.stopped == "enough"


def test_each_call_has_limits_of_its_own():
    short = function("for k in range(400): x += k")
    assert run(list, (map(short, range(50)),), steps=2000, each_call=True).returned
    assert run(list, (map(short, range(50)),), steps=2000).stopped


def test_a_guarded_call_names_the_line():
    with pytest.raises(CodeError, match="f ran for too long, and was stopped in line 2: sleep"):
        guarded(function("sleep(99)"))
    with pytest.raises(CodeError, match=r"ZeroDivisionError.*line 2: return 1 // x \(with x = 0\)"):
        guarded(function("return 1 // x"))
    with pytest.raises(TypeError, match="rule must be a function, not 3"):
        function_of("rule", 3)


def test_the_standard_library_behind_a_link_is_not_the_learners(tmp_path):
    (tmp_path / "link").symlink_to(sys.base_prefix)
    code = (
        "import copy, sys\n"
        f"sys.base_prefix = sys.base_exec_prefix = {str(tmp_path / 'link')!r}\n"
        "from perfect_play.runtime.source import is_learners\n"
        "behind = copy.__file__.replace(sys.argv[1], sys.base_prefix)\n"
        "print(is_learners(copy.__file__), is_learners(behind), is_learners('mine.py'))"
    )
    variables = os.environ | {"PYTHONPATH": str(Path(runner.__file__).parents[2])}
    command = [sys.executable, "-c", code, sys.base_prefix]
    printed = subprocess.check_output(command, env=variables, cwd=tmp_path, text=True)
    assert printed.split() == ["False", "False", "True"]
