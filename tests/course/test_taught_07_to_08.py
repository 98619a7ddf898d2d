"""What lessons 07 and 08 teach, against brute forces; and the figures in their prose."""

import ast
import re
import subprocess
import sys
from itertools import combinations, product

import pytest

from perfect_play import record_calls, record_table
from perfect_play.course.catalogue import all_exercises
from support.course.taught import lesson, prose, says, table_under
from support.games import brute

ROWS = brute.small_rows(5)
ROW = [1, 5, 233, 7]
MINE = {name: e for name, e in all_exercises().items() if 7 <= int(e.lesson[:2]) <= 8}

pytestmark = pytest.mark.slow


def test_07():
    taught = lesson(7)
    for row in map(tuple, ROWS):
        margin = brute.margin(row)
        assert taught.best_margin(row) == margin
        assert taught.first_wins(row, 1, 0, 0) is (margin >= 0)
        loses_the_tie = margin == 0 and len(row) % 2
        assert taught.mover_wins(row, 0) is (margin >= 0 and not loses_the_tie)
    for row in [(1, 10, 100, 1000), (2, 2, 1, 2), (1, 5, 233, 7)]:
        expected = set()
        for ends in (e for length in range(5) for e in product((0, -1), repeat=length)):
            rest = list(row)
            taken = [rest.pop(end) for end in ends]
            expected.add((tuple(rest), 1 + len(ends) % 2, sum(taken[::2]), sum(taken[1::2])))
        assert taught.positions(row) == expected


def test_07_figures():
    taught = lesson(7)
    for _, _, rest, scores in table_under(7, "Why a memo disappoints"):
        assert (tuple(rest), 1, *scores) in taught.positions(tuple(ROW))
    says(7, f"{taught.keys[-1]:,} keys, and only {taught.rows_left[-1]} rows")
    says(7, f"needs {len(list(combinations(range(41), 2)))} margins")
    assert len(record_calls(taught.first_wins, (1, 5, 2), 1, 0, 0)) == 2 * 8 - 1
    _, rest, in_all = table_under(7, "Subtract your opponent's margin")
    assert (*rest[2], *rest[1]) == brute.scores([5, 2]) and rest[3] == [-brute.margin([5, 2])]
    assert (*in_all[1], *in_all[2]) == brute.scores([1, 5, 2])
    says(7, f"1 − {brute.margin([5, 2])} = {brute.margin([1, 5, 2])}")
    says(7, f"2 − {brute.margin([1, 5])} = {brute.margin([1, 5, 2])}")


@pytest.mark.parametrize("name", ["predict_the_winner", "misere_margin"])
def test_07_a_worked_recursion_reaches_full_size_within_pythons_own_limit(name):
    call = f"{name}([1] * {MINE[name].full_size.size})"
    subprocess.run([sys.executable, "-c", f"{MINE[name].solution}\n{call}"], check=True)


def test_08():
    taught = lesson(8)
    for row in ROWS:
        table = taught.margin_table(row)
        mine, theirs = taught.two_tables(row)
        assert taught.shortcut(row) == (mine, theirs)
        for i, stop in combinations(range(len(row) + 1), 2):
            j, (mover, other) = stop - 1, brute.scores(row[i:stop])
            assert (mine[i][j], theirs[i][j]) == (mover, other)
            assert table[i][j] == taught.cell_margin(table, row, i, j) == mover - other
        line = taught.line_of_play(row)
        assert sorted(line) == sorted(row)
        assert sum(line[::2]) - sum(line[1::2]) == taught.one_row_margin(row) == brute.margin(row)
        assert taught.Solution().predictTheWinner(row) is (brute.margin(row) >= 0)


def test_08_figures():
    taught = lesson(8)
    for [taken], rest, [theirs], working in table_under(8, "Two subtractions"):
        assert theirs == brute.margin(rest) and working == [taken, theirs, taken - theirs]
    for [i], *cells in table_under(8, "A cell for each interval"):
        assert cells == [ROW[i : j + 1] for j in range(4)]
    for [i], *cells in table_under(8, "One list is enough"):
        assert cells == [[brute.margin(ROW[i : j + 1])] * (i <= j) for j in range(4)]
    last = [w.value for w in record_table(taught.one_row_margin, ROW) if w.cell == (3,)]
    says(8, "written four times: " + ", ".join(map(str, last)))
    says(8, "the mover collects {} and the other player {}".format(*brute.scores(ROW[1:])))
    says(8, "The left end gives the scores {} and {}".format(*brute.scores(ROW)))
    says(8, f"all {len(taught.inputs):,} inputs", f"whose sum is {sum(ROW)}")
    line = taught.line_of_play([2, 9, 1, 5, 5, 2])
    says(8, *(f"{' + '.join(map(str, share))} = {sum(share)}" for share in (line[::2], line[1::2])))
    yours, theirs = (0, 1), (1, 0)  # the values of the apple and the pear
    outcomes = [[[yours[k]], [theirs[1 - k]]] for k in (0, 1)]
    assert [line[2:] for line in table_under(8, "Without a fixed sum, it fails")] == outcomes


def cases(exercise):
    return [*exercise.inputs.small(), *exercise.inputs.known(), *exercise.inputs.seeded()[:150]]


def sized(values, lengths, least, most):
    return len(values) in lengths and least <= min(values) and max(values) <= most


def within_limits(name, first, second=None):
    """What each exercise's "Limits" paragraph promises."""
    if name == "longer_margins":
        return sized(first, range(2, 8), 0, 999) and 2 <= len(second) <= len(first)
    return sized(first, range(1, 41), 0, 99_999)


@pytest.mark.parametrize("name", MINE)
def test_the_checker_tries_the_examples_and_keeps_to_the_limits(name):
    tried = cases(MINE[name])
    examples = re.findall(rf"`{name}\((.+?)\)` is `", prose(int(MINE[name].lesson[:2])))
    assert examples and all(ast.literal_eval(f"({text},)") in tried for text in examples)
    assert [case for case in tried if not within_limits(name, *case)] == []
