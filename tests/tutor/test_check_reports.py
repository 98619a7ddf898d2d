"""Reports are short, repeatable and safe to display."""

import pytest
from IPython.core.formatters import DisplayFormatter

from perfect_play.course.exercises import solution
from support.attempts.verdicts import check
from support.attempts.wrong import NAMED


class Awkward:
    def __repr__(self):
        raise RuntimeError

    def __eq__(self, other):
        return True


def endless_list():
    items = []
    items.append(items)
    return items


@pytest.mark.slow
@pytest.mark.parametrize(
    "make",
    [
        lambda: list(range(10**6)),
        lambda: "x" * 10**7,
        lambda: 1 << 10**6,
        lambda: (x for x in "ab"),
        lambda: float("nan"),
        lambda: "True",
        lambda: 2,
        Awkward,
        endless_list,
    ],
)
def test_an_odd_answer_is_wrong_and_is_shown_briefly(make):
    value = make()
    report = check("nim", lambda stones: value)
    assert (report.status, report.example) == ("wrong", (0,))
    assert len(repr(report)) < 700 and "0x" not in repr(report)


@pytest.mark.parametrize(
    "body", ["return '<b>&'", "raise ValueError('<b>&')", "print('<b>&')", "return ['`<b>&`']"]
)
def test_what_the_learner_wrote_is_escaped(body):
    html = check("nim", f"def nim(stones):\n    {body}")._repr_html_()
    assert "&lt;b&gt;&amp;" in html and "<b>" not in html


@pytest.mark.parametrize("mistake", NAMED)
def test_a_report_is_short_and_the_same_each_time(mistake):
    first, second = (DisplayFormatter().format(check(*NAMED[mistake][0]))[0] for _ in range(2))
    assert first == second and set(first) == {"text/plain", "text/html"}
    assert len(first["text/plain"].splitlines()) <= 35
    assert "<style" not in first["text/html"]


def test_a_pass_says_what_was_tried():
    text = " ".join(repr(check("nim", lambda stones: stones % 4 != 0)).split())
    assert "all 17 small inputs (a number from 0 to 16); 8 more" in text


def test_a_long_list_is_compared_at_its_first_difference():
    def sums(n):
        masks = range(1 << n)
        return [sum(p + 1 for p in range(min(n, 6)) if mask >> p & 1) for mask in masks]

    assert ("64", "7", "0") in check("subset_sums", sums).blocks[1].rows


def test_a_solution_is_escaped_too():
    assert "1 &lt;&lt; (number - 1)" in solution("mask_of")._repr_html_()


def test_a_namespace_that_the_attempt_reaches_is_left_alone():
    namespace = {}
    exec("def wins(stones): return stones % 4 != 0", namespace)
    assert check("nim", lambda stones: namespace["wins"](stones)).status == "passed"
    assert check("nim", lambda stones: namespace["wins"](stones + 1)).status == "wrong"


def test_sure_advice_for_a_number_and_for_a_list_as_a_key():
    assert "True or False" in repr(check("nim", lambda stones: stones % 4))
    assert "use a tuple" in repr(check("row_margin", lambda row: {}[row]))


@pytest.mark.slow
def test_scores_in_the_key_are_too_slow_even_with_early_exits():
    source = """
def predict_the_winner(row):
    @cache
    def wins(i, j, mine, first, second):
        if i > j:
            return first >= second
        if mine:
            return (wins(i + 1, j, False, first + row[i], second)
                    or wins(i, j - 1, False, first + row[j], second))
        return (wins(i + 1, j, True, first, second + row[i])
                and wins(i, j - 1, True, first, second + row[j]))
    return wins(0, len(row) - 1, True, 0, 0)
"""
    assert check("predict_the_winner", source).status == "too slow"
