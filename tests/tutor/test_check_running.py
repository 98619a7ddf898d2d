"""Whatever an attempt does, the check comes back and leaves things as it found them."""

import _thread
import builtins
import enum
import signal
import sys
import threading
from functools import cache, partial
from unittest.mock import Mock

import pytest
from IPython.core.autocall import ZMQExitAutocall

from perfect_play.runtime import runner
from support.attempts.verdicts import check


@pytest.fixture(autouse=True)
def nothing_is_left_changed(capsys):
    def state():
        limits = (sys.gettrace(), sys.getrecursionlimit(), threading.active_count())
        return limits, dict(vars(builtins))

    before = state()
    yield
    assert state() == before
    assert capsys.readouterr() == ("", "")


def nim_with(body):
    return "def nim(stones):\n" + "".join(f"    {line}\n" for line in body.splitlines())


@pytest.mark.slow
@pytest.mark.parametrize(
    "body",
    [
        "while True: pass",
        "while True:\n    stones += 1",
        "while True:\n    try:\n        while True: stones += 1\n    except Exception: pass",
        "try:\n    while True: stones += 1\nexcept: pass\nwhile True: pass",
        "while True: print('x' * 10_000)",
        "while True: sum(range(100_000))",
        "import time\nwhile True: time.sleep(0.01)",
        "return sum(itertools.takewhile(lambda x: True, itertools.count()))",
    ],
)
def test_code_that_never_ends_is_stopped(body, monkeypatch):
    monkeypatch.setattr(runner, "SECONDS", 0.3)
    report = check("nim", nim_with(body))
    assert (report.status, report.example) == ("too slow", (0,))
    assert "never ends" in repr(report)


def test_a_list_that_keeps_growing_is_stopped_for_its_memory(monkeypatch):
    monkeypatch.setattr(runner, "GIGABYTES", 0.05)
    monkeypatch.setattr(runner, "SECONDS", 60)
    report = check("nim", nim_with("t = []\nwhile len(t) < 10**5: t.append([0] * 1000)"))
    assert (report.status, report.example) == ("too slow", (0,))
    assert "GB of memory" in repr(report) and "never ends" in repr(report)


@pytest.mark.slow
def test_slowness_is_judged_by_steps_and_not_by_the_clock(monkeypatch):
    monkeypatch.setattr(runner, "SECONDS", 1e9)
    report = check(
        "nim", nim_with("return any(not nim(stones - t) for t in (1, 2, 3) if t <= stones)")
    )
    assert report.status == "too slow" and report.example[0] >= 40


@pytest.mark.slow
def test_many_calls_that_are_each_a_little_slow_are_stopped(monkeypatch):
    monkeypatch.setattr(runner, "SECONDS", 0.3)
    body = "import time\ntime.sleep(0.1)\nreturn stones % 4 != 0"
    assert check("nim", nim_with(body)).status == "too slow"


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("return 0 < 3 * stones // (3 - stones) < 9", "ZeroDivisionError"),
        ("sys.exit(1)", "SystemExit: 1"),
        ("exit()", "SystemExit"),
        ("return input('Stones?')", "nobody to ask"),
        ("return nim(stones + 1)", "base case"),
        ("return cache(nim)(sys.setrecursionlimit(10**7))", "base case"),
        ("raise ValueError('x' * 10**6)", "ValueError: xxx"),
        ("raise ValueError(object())", "ValueError: an object of type object"),
        ("import json; json.loads('')", "JSONDecodeError"),
    ],
)
def test_a_crash_shows_the_learners_own_line(body, message):
    report = check("nim", nim_with(body))
    text = repr(report)
    assert report.status == "crashed"
    assert f"line 2: {body}" in text and message in text
    assert ".py" not in text and len(text) < 600


def test_jupyters_own_exit_is_not_called():
    shell = Mock()
    namespace = {"exit": ZMQExitAutocall(shell)}
    exec(nim_with("exit()"), namespace)
    assert check("nim", namespace["nim"]).status == "crashed"
    assert not shell.ask_exit.called and isinstance(namespace["exit"], ZMQExitAutocall)


def test_a_real_interrupt_still_interrupts():
    def attempt(stones):
        _thread.interrupt_main()
        while True:
            stones += 1

    # A shell starts a background job with this signal ignored.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            check("nim", attempt)
    finally:
        signal.signal(signal.SIGINT, before)


def test_streams_and_the_trace_function_are_put_back():
    def tracer(frame, event, arg):
        return None

    before, streams = sys.gettrace(), (sys.stdin, sys.stdout, sys.stderr)
    sys.settrace(tracer)
    try:
        check("nim", nim_with("sys.stdout = sys.stdin = None\nsys.settrace(None)\nreturn 1"))
        assert sys.gettrace() is tracer
    finally:
        sys.settrace(before)
    assert (sys.stdin, sys.stdout, sys.stderr) == streams


def test_the_learners_variables_are_put_back():
    namespace = {"known": {99: True}, "calls": 5}
    body = "global calls, last\ncalls += 1\nlast = stones\nknown[stones] = 0\nreturn len(deque())"
    exec(nim_with(body), namespace)
    names = set(namespace)
    assert check("nim", namespace["nim"]).status == "wrong"
    assert (set(namespace), namespace["known"], namespace["calls"]) == (names, {99: True}, 5)


@pytest.mark.slow
def test_a_check_works_from_another_thread(monkeypatch):
    monkeypatch.setattr(runner, "SECONDS", 0.3)
    reports = []
    thread = threading.Thread(
        target=lambda: reports.append(check("nim", nim_with("while 1: pass")))
    )
    thread.start()
    thread.join()
    assert reports[0].status == "too slow"


class Verdict(enum.Enum):
    LOST = 0

    def flipped(self):
        return self


class Solution:
    def __init__(self):
        self.asked = False

    def canWinNim(self, n):
        assert not self.asked
        self.asked = True
        return self.remainder(n) != Verdict.LOST.value

    def remainder(self, n):
        return n % 4


def pasted_without_its_class(self, n):
    self.n = n
    return self.n % 4 != 0


@pytest.mark.parametrize(
    "attempt",
    [
        Solution,
        Solution(),
        Solution().canWinNim,
        Solution.canWinNim,
        pasted_without_its_class,
        cache(lambda stones: stones % 4 != 0),
        partial(lambda step, stones: stones % step != 0, 4),
        "\n    def anything(stones: Optional[int]):\n        return int(stones % 4 > 0)\n",
    ],
)
def test_every_form_of_attempt_is_taken(attempt):
    assert check("nim", attempt).status == "passed"


class TwoMethods:
    def one(self): ...
    def other(self): ...


@pytest.mark.parametrize(
    ("attempt", "message"),
    [(True, "no brackets"), (None, "no brackets"), (TwoMethods, "no method called can_i_win")],
)
def test_something_that_is_no_attempt_is_explained(attempt, message):
    with pytest.raises(TypeError, match=message):
        check("can_i_win", attempt)


def test_text_that_cannot_be_run_is_reported():
    assert "line 1: def nim(stones)" in repr(check("nim", "def nim(stones)\n    return 1"))
    assert "should define a function" in repr(check("nim", "x = 1"))
