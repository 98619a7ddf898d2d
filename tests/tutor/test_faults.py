"""Code that was once misjudged, or told something false."""

import tracemalloc

import numpy as np
import pytest

from perfect_play import Game, solve
from support.attempts.right import MASKS, SETS
from support.attempts.verdicts import check
from support.attempts.wrong import slip

RIGHT_CLASS = "class Solution:\n    def canWinNim(self, n):\n        return n % 4 != 0\n"


def words(report):
    return " ".join(repr(report).split())


@pytest.mark.slow
def test_a_large_memo_in_a_closure_is_freed_after_each_call():
    tracemalloc.start()
    source = slip(MASKS, "[None] * (1 << (n + 1))", "[None] * (1 << 18)")
    report = check(
        "can_i_win",
        slip(source, "if total <= 0:", "if n > 7: return wins_(n, total)\n    if total <= 0:")
        + "from perfect_play.solvers import can_i_win as wins_",
    )
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert report.status == "passed" and peak < 3 * 8 * (1 << 18)


def test_printing_the_memo_in_every_call_costs_nothing():
    source = slip(
        SETS, "        if pool in", "        print(pool, remaining, known)\n        if pool in"
    )
    assert check("can_i_win", source).status == "passed"


@pytest.mark.slow
def test_making_the_text_to_print_is_named_as_the_cost(monkeypatch):
    # How much is printed before the time is up depends on the machine.
    monkeypatch.setattr("perfect_play.runtime.runner.SECONDS", 1.5)
    monkeypatch.setattr("perfect_play.tutor.advice.COSTLY_PRINTING", 10**6)
    source = slip(SETS, "        if pool in", "        print(f'{known}')\n        if pool in")
    report = check("can_i_win", source)
    assert report.status == "too slow" and "Take the printing out" in words(report)


def test_a_bare_except_gets_a_report():
    body = (
        "try: return not nim(s - 1) or not nim(s - 2) or not nim(s - 3)\n    except: return False"
    )
    assert "base case" in words(check("nim", f"def nim(s):\n    {body}"))


def test_numpys_values_are_taken_as_pythons():
    assert check("nim", lambda stones: np.int64(stones) % 4 != 0).status == "passed"
    report = check("nim", lambda stones: np.False_)
    assert report.got is False and "type" not in words(report)


def test_a_memo_in_an_array_or_a_tuple_is_put_back():
    array, pair = np.zeros(300), ({}, [0])

    def nim(stones):
        array[stones] = pair[0][stones] = pair[1][0] = 1
        return stones % 4 != 0

    assert check("nim", nim).status == "passed"
    assert not array.any() and pair == ({}, [0])


def test_a_case_that_the_statement_names_is_tried():
    assert check("nim", lambda stones: stones <= 3 or stones % 4 != 0).example == (0,)


def test_a_solution_of_stone_game_is_told_that_this_is_another_game():
    source = (
        "from perfect_play.solvers import row_margin\n"
        "class Solution:\n    def stoneGame(self, piles):\n        return row_margin(piles) > 0"
    )
    assert "right for the judge, but not yet" in words(check("predict_the_winner", source))


@pytest.mark.parametrize(
    "source",
    [
        "def nim(stones):\n    return copy.copy([stones])[0] % 4 != deepcopy(0)",
        "class Mine:\n    @staticmethod\n    def wins(n):\n        return n % 4 != 0",
        "class Mine:\n    @staticmethod\n    @cache\n    def wins(n):\n        return n % 4 != 0",
        "class Mine:\n    @classmethod\n    def wins(cls, n):\n        return n % 4 != 0",
    ],
)
def test_these_pass(source):
    assert check("nim", source).status == "passed"


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("def nim(n):\n    return len(xrange(n)) % 4 != 0", "from Python 2. Write `range`"),
        ("def nim(n):\n    return {}.has_key(n)", "from Python 2"),
        ("list = [4, 8]\ndef nim(n):\n    return n not in list(range(0, 999, 4))", "`del list`"),
        ("def nim(n):\n    return max(range(n))", "nothing to choose from"),
        ("def nim(n):\n    return nim(n % 2 + 1)", "`nim(1)` is called again"),
        ("async def nim(n):\n    return n % 4 != 0", "Take out `async`"),
    ],
)
def test_the_cause_of_a_puzzling_error_is_named(source, cause):
    assert cause in words(check("nim", source))


def test_an_indented_return_is_not_called_a_missing_one():
    source = "def pool_sum(n):\n\ts = 0\n\tfor k in range(1, n + 1):\n\t\ts += k\n\t\treturn s"
    report = check("pool_sum", source)
    assert (report.mistake, report.example) == (None, (2,)) and "rinting" not in repr(report)


def test_a_class_pasted_over_the_stub_is_what_gets_checked(cell):
    line = '\ncheck("nim", nim)'
    assert cell("def nim(stones):\n    return todo()" + line).status == "not started"
    assert cell(RIGHT_CLASS + line).status == "passed"
    assert cell("def nim(stones):\n    return stones % 4 != 0" + line).status == "passed"
    assert cell(RIGHT_CLASS.replace("4", "3") + line).status == "wrong"
    assert cell(line).status == "passed"


def test_a_line_is_counted_as_the_cell_shows_it(cell):
    source = '\n\ndef nim(stones):\n    return stones % 4 == 0\n\ncheck("nim", nim)'
    report = cell(source)
    assert report.line == 4 and report.repair.rstrip() == source.replace("==", "!=")


def test_a_slip_in_a_helper_from_an_earlier_cell(cell):
    cell("calls = 0\n\ndef bit(number):\n    return 1 << number\n\ncalls += 1")
    report = cell('def mask_of(ns):\n    return sum(map(bit, ns))\ncheck("mask_of", mask_of)')
    assert report.line == 4 and "1 << (number - 1)" in report.repair
    assert "line 4 of the code that holds bit" in words(report)
    assert cell("calls, bit(1)") == (1, 2)


class Takes(Game):
    start = (1, 2)

    def moves(self, row):
        return range(len(row))

    def after(self, row, k):
        return row[:k] + row[k + 1 :]

    def points(self, row, k):
        return row[k]


def test_points_with_no_ending_decide_the_game():
    assert solve(Takes()) == 2 - 1


@pytest.mark.parametrize(
    ("bases", "members", "message"),
    [
        ((), {"moves": Takes.moves}, r"class Mine\(Game\)"),
        ((Takes,), {"start": lambda self: (1,)}, "start is a method"),
        ((Takes,), {"ending": 1}, "ending is 1, but it must be a method"),
        ((Takes,), {"moves": lambda row: []}, r"def moves\(self, position\)"),
        ((Takes,), {"after": lambda self, row, k: (*row, k), "moves": lambda s, r: [0]}, "grow"),
    ],
)
def test_a_faulty_game_gets_a_short_message(bases, members, message):
    with pytest.raises((TypeError, ValueError), match=message):
        solve(type("Mine", bases, members)())
