"""The second size. Each slow attempt here is slow by a factor of hundreds, so no clock decides."""

from dataclasses import replace

import pytest

from perfect_play import check
from perfect_play.course.catalogue import find
from perfect_play.runtime.machine import safe_depth
from perfect_play.tutor import full_size
from perfect_play.tutor.checker import examine
from perfect_play.tutor.exercise import Exercise, FullSize
from perfect_play.tutor.inputs import lists


def last_sum(row):
    return sum(row)


TOTAL = Exercise(
    name="total",
    reference=last_sum,
    inputs=replace(lists((5, 7), 0, 9), draws=5),
    full_size=FullSize(
        about="200,000 numbers",
        size=200_000,
        make=lambda random, size: ([1] * size,),
        traps=lambda: [([10**7, 10**7],)],
    ),
)


@pytest.fixture(autouse=True)
def little_patience(monkeypatch):
    monkeypatch.setattr(full_size, "LEAST_TURNS", 3_000_000)
    monkeypatch.setattr(full_size, "PROFILE_SECONDS", 0.1)


def tried(*body):
    lines = "".join(f"    {line}\n" for line in body)
    report = examine(TOTAL, f"def total(row):\n{lines}", full_size=True)
    assert report.status == "passed"
    return report, " ".join(repr(report).split())


def test_a_good_answer_fits():
    report, words = tried("return sum(row)")
    assert report.full_size is True and "200,000 numbers" in words


def test_a_hidden_loop_is_found_with_its_growth():
    body = ("t = 0", "for i in range(len(row)):", "    t = sum(row[: i + 1])", "return t")
    report, words = tried(*body)
    assert report.full_size is False
    assert "Most time goes to line 4," in words and "A good solution" in words


def test_a_wrong_answer_at_full_size_is_shown_with_its_input():
    report, words = tried("return min(sum(row), 10**6)")
    assert report.full_size is False and report.example == ([10**7, 10**7],)
    assert "should be `20000000`, but yours gave `1000000`" in words


def test_a_table_that_is_too_short_is_shown_with_its_line():
    report, words = tried("cells = [0] * 5000", "return sum(row) + cells[len(row)]")
    assert report.full_size is False and "line 3:" in words and "IndexError" in words


DEEP = ("def rest(i):", "    return row[i] + rest(i + 1) if i < len(row) else 0", "return rest(0)")


@pytest.mark.skipif(safe_depth() <= 3_000, reason="this stack has too little room to try")
def test_the_depth_of_the_recursion_is_named():
    report, words = tried("import sys", "sys.setrecursionlimit(10**6)", *DEEP)
    assert report.full_size is False and "recursion went too deep" in words


def test_a_shallow_machine_says_that_it_cannot_try(monkeypatch):
    monkeypatch.setattr("perfect_play.runtime.runner.safe_depth", lambda: 450)
    report, words = tried(*DEEP)
    assert report.full_size is None and "Full size was not tried" in words


def test_there_is_no_verdict_without_a_pass_or_a_full_size():
    assert check("nim", lambda stones: stones > 0).full_size is None
    assert check("pool_sum", find("pool_sum").solution).full_size is find("pool_sum").full_size


def test_the_ladder_ends_at_the_full_size_and_keeps_above_the_least():
    for least, size in [(1, 1), (2, 20), (3, 33), (100, 150), (1, 2**31 - 1)]:
        rungs = full_size.ladder(least, size)
        assert rungs == sorted(set(rungs)) and rungs[0] >= least and rungs[-1] == size
