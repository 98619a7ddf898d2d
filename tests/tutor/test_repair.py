"""The faulty line, the change, and the learner's own run."""

import json
import re

import pytest
from bs4 import BeautifulSoup

from perfect_play import check, compare
from perfect_play.course.catalogue import find
from perfect_play.runtime.guard import CodeError
from support.attempts import verdicts
from support.attempts.right import JUDGE, MARGIN_MEMO, MARGIN_TABLE
from support.attempts.wrong import slip
from support.course import lessons
from support.games import brute

TUNED = json.loads((lessons.ROOT / "benchmarks/attempts_tuned.json").read_bytes())["attempts"]


def words(report):
    return " ".join(repr(report).split())


def fold(report, title):
    page = BeautifulSoup(report._repr_html_(), "html.parser")
    return next(d for d in page("details") if d.summary.text.startswith(title))


NIM = """\
def nim(stones):
    last = None
    def settle():
        nonlocal last
        last = win[stones]
    win = [False]
    for size in range(1, stones + 1):
        before = win[-3:]
        win.append(not all(before))
    settle()
    return last
"""


@pytest.mark.slow
@pytest.mark.parametrize(
    ("old", "new", "line"),
    [
        ("all(before)", "all(befor)", 9),
        ("win[-3:]", "win[:-3]", 8),
        ("win.append(not all(before))", "win = not all(before)", 9),
        ("        nonlocal last\n", "", 4),
        ("    settle()\n", "    win.reverse()\n    settle()\n", 10),
    ],
)
def test_kinds_of_slip_that_the_benchmark_lacks(old, new, line):
    report = check("nim", slip(NIM, old, new))
    assert report.status != "passed" and report.line == line


@pytest.mark.slow
@pytest.mark.parametrize("index", [51, 69], ids=["counts that are shared", "a row that is spliced"])
def test_a_list_that_is_only_changed_is_taken_for_no_memo_or_table(index):
    report = check(TUNED[index]["exercise"], TUNED[index]["source"])
    assert report.line == TUNED[index]["line"] and report.mistake is None
    assert "set `row[" not in words(report)


def test_a_slip_in_a_class_keeps_the_layout_and_the_comments():
    source = slip(JUDGE, "if nums[-1] >= desiredTotal:", "if nums[-1]  >  desiredTotal:  # é")
    report = check("can_i_win", source)
    assert report.line == 13 and report.repair == source.replace("  >  ", "  >=  ")


def test_a_local_function_and_a_lambda_are_searched_too():
    period = 4

    def nim(stones):
        return stones % period == 0

    assert check("nim", nim).line == nim.__code__.co_firstlineno + 1
    report = check("nim", lambda pile: pile % 3 != 0)
    assert "% 4" in report.repair.splitlines()[report.line - 1]


@pytest.mark.parametrize(
    ("exercise", "source", "did"),
    [
        ("pool_sum", TUNED[0]["source"], "ran with `s = 1`, `k = 1`, and returned `1`"),
        ("nim", TUNED[3]["source"], "`take` took `1, 2`"),
        ("row_margin", TUNED[31]["source"], "`n = 2`, and had nothing to go through"),
        ("exact_total", TUNED[19]["source"], "`remaining = 1`, and its test came out false"),
    ],
)
def test_the_report_says_what_the_line_did(exercise, source, did):
    assert did in words(check(exercise, source))


def test_the_report_picks_one_run_of_a_line_that_ran_often(monkeypatch):
    monkeypatch.setattr("perfect_play.tutor.diagnosis.TABLE", ())  # A diagnosis would tell of it.
    said = words(check("count_nodes", TUNED[8]["source"]))
    assert "once with `remaining = 1`, when it set `key` to `1`" in said


def test_the_change_the_hints_and_the_solution_stay_folded():
    report, exercise = check("race_move", TUNED[1]["source"]), find("race_move")
    assert "largest + 1" not in repr(report)
    assert "+     move = remaining % (largest + 1)" in fold(report, "Show the change").text
    outer = fold(report, "A hint")
    assert not outer.find(open=True) and len(outer("details")) == len(exercise.hints)
    assert exercise.solution.strip() in fold(report, "A worked solution").text
    assert fold(check("race_move", lambda largest, remaining: None), "A hint")


def test_with_no_small_change_there_is_no_line_but_there_is_the_run():
    report = check("row_margin", "def row_margin(row):\n    best = max(row)\n    return best")
    assert (report.status, report.line, report.repair) == ("wrong", None, None)
    run = fold(report, "Your lines").text
    assert f"return best   # best = {report.got}" in run and f"returns {report.got}" in run


@pytest.mark.slow
def test_a_change_that_is_right_but_slow_is_not_offered():
    naive = slip(MARGIN_MEMO, "    @cache\n", "", "max(", "min(")
    assert check("row_margin", naive).repair is None


def test_edits_do_not_change_the_learners_data():
    log = [0]

    def subset_sums(n):
        log.append(n)
        return [0] * (1 << n)

    assert check("subset_sums", subset_sums).status == "wrong" and log == [0]


def test_the_calls_shown_are_the_learners():
    report = verdicts.check("row_margin", slip(MARGIN_MEMO, "- best", "+ best"))
    (a, b), text = report.example[0], fold(report, "Your calls").text
    assert f"best(0, 1) → {a + b}\n  best(1, 1) → {b}\n  best(0, 0) → {a}" in text


def test_the_table_shown_flags_an_early_read():
    report = verdicts.check("row_margin", slip(MARGIN_TABLE, "range(n - 1, -1, -1)", "range(n)"))
    assert re.search(
        r"table\[0\]\[2\] = .* reads table\[1\]\[2\], which is written later",
        fold(report, "Your table").text,
    )


def test_a_crash_shows_the_values_in_its_line():
    report = verdicts.check("row_margin", slip(MARGIN_MEMO, "len(row) - 1", "len(row)"))
    assert f"with row = {report.example[0]}, i = 1" in repr(report)


def longest_run(text):
    return max((len(run[0]) for run in re.finditer(r"(.)\1*", text)), default=0)


def my_longest_run(text):
    best = length = 0
    for k, letter in enumerate(text):
        length = length + 1 if k and letter == text[k - 1] else 1
        best = min(best, length)
    return best


def test_compare_finds_the_line_in_any_problem():
    texts = ["abbba", "", "b", "aab", "abab", "baaab" * 9]
    report = compare(my_longest_run, longest_run, ((text,) for text in texts))
    assert (report.status, report.example, report.expected, report.got) == ("wrong", ("b",), 1, 0)
    assert report.line == my_longest_run.__code__.co_firstlineno + 4
    assert "best = max(best, length)\n    return best" in report.repair
    assert "hint" not in repr(report)


@pytest.mark.parametrize("answer", ["ab", {1, 2}, {"a": [1]}, 0.3, (1, None)])
def test_compare_takes_answers_of_any_kind(answer):
    assert compare(lambda: answer, lambda: answer, [()]).status == "passed"
    assert compare(lambda: "other", lambda: answer, [()]).status == "wrong"


def test_compare_gives_each_function_its_own_arguments():
    rows = [(row,) for row in brute.small_rows(3)]
    report = compare(lambda row: row.pop(), lambda row: row.pop(-1), rows)
    assert "all 84 inputs" in words(report) and rows[0] == ([-1],)


@pytest.mark.parametrize(
    ("reference", "inputs", "message"),
    [
        (len, [[1, 2]], r"\[\(row,\) for row in rows\]"),
        (lambda row: 0, [(1, 2)], "tuple of the reference's arguments"),
        (len, [], "was given none"),
        (len, iter(lambda: ("a",), None), "1 to 10,000 inputs"),
        (3, [(1,)], "reference must be a function"),
        (lambda n: 1 // n, [(1,), (0,)], r"no answer to reference\(0\).*ZeroDivisionError"),
        (lambda n: None, [(1,)], "`return` missing"),
    ],
)
def test_compare_names_what_is_wrong_with_its_arguments(reference, inputs, message):
    with pytest.raises((TypeError, ValueError, CodeError), match=message):
        compare(len, reference, inputs)
