"""The tutor never blames what the course gave, and offers only what a teacher would."""

import re

import nbformat
import pytest

from perfect_play import check, compare
from perfect_play.course.catalogue import find
from perfect_play.delivery.refresh import given_code
from perfect_play.tutor.checker import examine
from perfect_play.tutor.repair.given import RECORD
from support.attempts.wrong import slip
from support.course import lessons


def code_of(lesson, start):
    """The first code cell of a lesson that has a line with this start."""
    (path,) = (lessons.ROOT / "notebooks").glob(f"{lesson}_*.ipynb")
    cells = [cell.source for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"]
    return next(cell for cell in cells if re.search(f"(?m)^{re.escape(start)}", cell))


def test_the_record_of_given_code_is_up_to_date():
    assert RECORD.read_text(encoding="utf-8") == given_code(), "Run: python course.py refresh"


MISERE = """\
def misere_can_i_win(n, total):
    def survives(pool, remaining):
        for pick in pool:
            if pick < remaining and not wins(pool - {pick}, remaining - pick):
                return True
        return False
    return survives(frozenset(range(1, n + 1)), total)
check("misere_can_i_win")
"""


@pytest.mark.slow
def test_a_lessons_own_function_is_never_blamed(cell):
    cell(code_of("02", "def wins("))
    report = cell(MISERE)
    assert (report.status, report.line, report.pointer.home) == ("wrong", 4, "")
    assert "not survives(" in report.repair


@pytest.mark.slow
def test_a_helper_of_the_learners_own_in_another_cell_is_blamed(cell):
    cell("def rest(stones):\n    return stones % 3")
    report = cell('def nim(stones):\n    return bool(rest(stones))\ncheck("nim")')
    assert (report.line, report.pointer.home) == (2, "rest")


@pytest.mark.slow
def test_the_gap_is_blamed_and_not_the_lines_around_it(cell):
    cell(code_of("03", "Pool = "))
    cell(code_of("03", "def full_pool("))
    stub = code_of("03", "def count_nodes(")
    gap = next(n for n, line in enumerate(stub.splitlines(), 1) if "key = todo()" in line)
    assert cell(stub.replace("key = todo()", "key = len(pool)")).line == gap


def test_a_few_inputs_earn_no_absurd_change():
    def balanced(steps):
        height = 0
        for step in steps:
            height += step
            if height < 0:
                return False
        return True

    def reference(steps):
        return sum(steps) == 0 and all(sum(steps[:k]) >= 0 for k in range(len(steps)))

    report = compare(balanced, reference, [([1, -1],), ([1],), ([-1, 1],)])
    assert report.status == "wrong"
    assert report.repair is None or re.search("return (height == 0|not height)", report.repair)


def test_a_change_for_one_input_alone_is_not_offered():
    report = check("nim", "def nim(stones):\n    return stones % 4 != 0 or stones == 0\n")
    assert (report.line, report.repair) == (2, None) and "Show the change" not in repr(report)


@pytest.mark.slow
def test_a_change_reads_as_something_a_person_would_write():
    source = slip(find("bug_7").starter, "remaining <= 0", "remaining < 0")
    report = check("bug_7", source)
    assert report.status == "wrong" and "in pool or" not in (report.repair or "")


@pytest.mark.slow
@pytest.mark.parametrize(
    "loop, values",
    [
        ("while n >= 0:\n        n //= 2", "`n = 0`. The last turn left that"),
        ("while True:\n        for _ in range(3):\n            n += 1", "1,000 turns."),
        ("while lo <= n:\n        mid = (lo + n) // 2\n        lo = mid", "`lo = 0`, `n = 0`"),
    ],
)
def test_a_loop_that_never_ends_gets_its_line(loop, values):
    report = examine(find("nim"), f"def nim(n):\n    lo = 0\n    {loop}\n    return lo\n", 0.05)
    assert (report.status, report.line) == ("too slow", 3)
    assert values in " ".join(repr(report).split())


@pytest.mark.slow
def test_a_running_best_with_one_slip_is_not_called_greedy():
    source = (
        "def best_pair(values):\n    best, start = 0, values[0]\n"
        "    for j in range(1, len(values)):\n        best = max(best, start + values[j] - j)\n"
        "        start = max(start, values[j])\n    return best\n"
    )
    report = check("best_pair", source)
    assert (report.line, report.mistake) == (5, None) and "greedy" not in repr(report)


@pytest.mark.slow
def test_a_change_that_takes_the_cuts_out_of_a_search_is_not_offered():
    source = (
        "def tree_value(tree, lo=-inf, hi=inf):\n    if isinstance(tree, int):\n"
        "        return tree\n    top = -inf\n    for sub in tree:\n"
        "        top = max(top, -tree_value(sub, -lo, -hi))\n        lo = max(lo, top)\n"
        "        if lo >= hi:\n            break\n    return top\n"
    )
    report = check("tree_value", source)
    assert report.line == 6 and check("tree_value", report.repair).status == "passed"
