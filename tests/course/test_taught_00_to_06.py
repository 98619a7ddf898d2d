"""What lessons 00 to 06 teach, against brute forces; and the figures in their prose."""

import ast
import re
import tracemalloc
from collections import Counter
from functools import cache
from itertools import permutations

import pytest

from perfect_play import (
    CanIWin,
    Race,
    check,
    compare,
    count_calls,
    play,
    record_calls,
    record_table,
    solve,
)
from perfect_play.course.catalogue import all_exercises, questions
from perfect_play.course.routes import LESSONS
from perfect_play.problems.can_i_win.rules import try_key
from support.course import lessons
from support.course.taught import lesson, prose
from support.games import brute
from support.widgets import drive

pytestmark = pytest.mark.slow

GAMES = brute.small_games(6)
REACHABLE = [(n, total) for n, total in GAMES if 0 < total <= n * (n + 1) // 2]
EXERCISES = all_exercises()
LISTS_AND_MASKS = (
    "one_verdict",
    "any_pool",
    "mask_of",
    "free_numbers",
    "single_bits",
    "next_masks",
)


def winning_openings(n, total):
    pool = brute.pool_of(n)
    return [pick for pick in sorted(pool) if brute.pick_game(pool - {pick}, total - pick)[0] < 0]


def tried(name):
    inputs = EXERCISES[name].inputs
    return [*inputs.small(), *inputs.known(), *inputs.seeded()[:60]]


def test_00():
    assert winning_openings(10, 11) == [] and winning_openings(10, 12) == [1]
    assert all(f"]({path.name})" in prose(0) for path in lessons.PATHS[1:])
    [source] = [cell.source for cell in lessons.code_cells(2) if "def wins(" in cell.source]
    code = source[source.index("def wins(") :].splitlines()
    assert "seven lines long" in prose(0)
    assert len([line for line in code if '"""' not in line]) == 7


def test_00_the_report_on_the_suggested_mistake():
    report = check("pool_sum", "def pool_sum(n):\n    return sum(range(n))\n")
    assert report.status == "wrong" and report.line == 2
    for part in ("Look at line", "Show the change", "A hint"):
        assert part in prose(0) and part in report._repr_html_()


def test_01():
    for largest in range(1, 13):
        expected = [brute.race_wins(largest, remaining) for remaining in range(101)]
        assert lesson(1).colour_line(largest, 100) == expected
        assert expected == [remaining % (largest + 1) > 0 for remaining in range(101)]
    assert solve(Race(10, 40)) == 1 and solve(CanIWin(10, 40)) == -1
    assert not any(brute.can_i_win(10, total) for total in (11, 22, 33, 40, 44, 55))


def test_01_the_plan_breaks_on_a_used_number():
    board = play(CanIWin(10, 40))
    drive.tap(board, "7")
    drive.tap(board, "9")
    assert [state.move for state in board.match.states[1:]] == [7, 2, 9, 4]


def test_01_nim_is_tried_on_an_empty_pile():
    report = check("nim", lambda stones: stones <= 3 or stones % 4 != 0)
    assert (report.status, report.example) == ("wrong", (0,))


def test_02_the_tree():
    taught = lesson(2)
    for n, total in (game for game in REACHABLE if game[0] <= 5):
        tree, pool = taught.build_tree(n, total), brute.pool_of(n)
        taught.label_tree(tree)
        orders = (picks for k in range(n + 1) for picks in permutations(pool, k))
        assert set(tree) == {picks for picks in orders if sum(picks[:-1]) < total}
        assert set(tree.edges(data="move")) == {(p[:-1], p, p[-1]) for p in tree if p}
        for picks, won in tree.nodes(data="value"):
            assert won is (brute.pick_game(pool - set(picks), total - sum(picks))[0] > 0)


def test_02_the_recursions():
    taught = lesson(2)
    assert all(taught.short_race(k) is brute.race_wins(2, k) for k in range(15))
    for n, total in GAMES:
        assert taught.first_player_wins(n, total) is brute.can_i_win(n, total)
        nodes = brute.tree_nodes(brute.pool_of(n), total)
        assert taught.tree_size(taught.full_pool(n), total) == nodes
    for n, total in REACHABLE:
        pool = brute.pool_of(n)
        assert taught.wins(pool, total) is brute.can_i_win(n, total)
    for n, total in set(GAMES) - set(REACHABLE):
        assert not total or taught.wins(brute.pool_of(n), total) is (n % 2 == 1)


def test_02_the_figures():
    assert winning_openings(4, 6) == [1] and brute.tree_nodes(brute.pool_of(4), 6) == 33
    assert count_calls(lesson(2).wins, brute.pool_of(4), 6) == 5

    @cache
    def calls(pool, remaining):
        """(the verdict, the calls that a search with no memo makes for it)."""
        made = 1
        for pick in sorted(pool):
            won, more = calls(pool - {pick}, remaining - pick) if pick < remaining else (False, 0)
            made += more
            if not won:
                return True, made
        return False, made

    assert calls(brute.pool_of(10), 40)[1] == count_calls(lesson(2).wins, brute.pool_of(10), 40)
    assert round(calls(brute.pool_of(15), 100)[1], -5) == 3_400_000


@cache
def nodes_below(pool, remaining):
    return 1 + sum(nodes_below(pool - {pick}, remaining - pick) for pick in pool if remaining > 0)


def test_03():
    taught = lesson(3)
    for n, total in GAMES:
        for solver in (taught.with_dict, taught.with_cache):
            assert solver(n, total) is brute.can_i_win(n, total)
    for n, total in REACHABLE:
        taught.shared_memo.clear()
        for solver in (taught.wins, taught.leaky_wins):
            assert solver(taught.full_pool(n), total) is brute.can_i_win(n, total)


def test_03_the_figures():
    assert round(nodes_below(brute.pool_of(15), 100), -12) == 10**12
    reached = [m for m in range(1 << 15) if brute.used_sum(m) - m.bit_length() < 100]
    assert f"{len(reached):,} different positions" in prose(3)
    assert f"{count_calls(lesson(3).wins, brute.pool_of(10), 40):,} calls" in prose(3)
    assert count_calls(lesson(3).wins, frozenset({3, 4}), 7) == 3
    nodes_below.cache_clear()


def test_03_what_the_text_says_about_keys():
    for game in [(10, 11), (4, 6), (6, 16), (4, 9)]:
        right = try_key(CanIWin(*game), "remaining").answer is brute.can_i_win(*game)
        assert right is (game != (4, 9))
    assert try_key(CanIWin(4, 9), "remaining").collision == (0b011, 0b100, 6)
    assert brute.mask_value(4, 9, 0b011) < 0 < brute.mask_value(4, 9, 0b100)
    assert try_key(CanIWin(4, 9), "len(pool), remaining").collision is None
    assert try_key(CanIWin(7, 18), "len(pool), remaining").collision
    assert not any(try_key(CanIWin(*game), "pool").collision for game in GAMES)


def test_04_and_05():
    four, five = lesson(4), lesson(5)
    for n, total in GAMES:
        for solver in (four.with_masks, four.Solution().canIWin, five.with_table):
            assert solver(n, total) is brute.can_i_win(n, total)
    for mask in range(64):
        used = sorted(brute.pool_of(6) - brute.pool_of(6, mask))
        assert four.members(mask, 6) == five.members(mask, 6) == used
        assert sum(map(four.bit, used)) == sum(map(five.bit, used)) == mask
        assert five.set_sizes(6)[mask] == len(used)
    for n, total in REACHABLE:
        expected = [brute.mask_value(n, total, mask) > 0 for mask in range(2**n)]
        assert five.fill_table(n, total) == expected
        assert [five.cell_wins(expected, mask, n, total) for mask in range(2**n)] == expected


def test_04_masks_need_less_than_a_hundredth_of_the_memory():
    peaks = []
    for solver in (lesson(3).with_dict, lesson(4).with_masks):
        with lessons.unwatched():
            tracemalloc.start()
            solver(16, 102)
            peaks.append(tracemalloc.get_traced_memory()[1])
            tracemalloc.stop()
    assert peaks[0] > 100 * peaks[1]


def test_05_the_memo_works_out_few_positions():
    calls = record_calls(lesson(4).with_masks, 16, 17)
    worked_out = sum(not hit for _, hit in calls.nodes(data="hit"))
    assert f"only {worked_out} positions" in prose(5)


def test_04_the_judges_class_needs_nothing_else_and_is_right_at_full_size():
    [source] = [cell.source for cell in lessons.code_cells(4) if "class Solution" in cell.source]
    exec(source, names := {})
    for total in (0, 21, 160, 210, 211, 300):
        assert names["Solution"]().canIWin(20, total) is (solve(CanIWin(20, total)) > 0)


def test_04_the_sums_done_by_hand():
    bit, mask = lesson(4).bit, 0b1101
    operands, results = (bit(3), bit(2), bit(2)), (mask & bit(3), mask & bit(2), mask | bit(2))
    shown = re.findall(r"\b[01]{4}\b", prose(4).split("```")[1])
    assert [int(bits, 2) for bits in shown] == [mask] * 3 + [*operands, *results]
    mask, shown = 0b1100, re.findall(r"\b[01]{7}\b", prose(4).split("```")[3])
    expected = [mask, mask, ~bit(3) % 128, -mask % 128, mask & ~bit(3), mask & -mask]
    assert [int(bits, 2) for bits in shown] == expected


def test_05_the_bad_order_takes_unknown_for_lost():
    five = lesson(5)
    for n, total in REACHABLE:
        assert five.fill_upward(n, total) == [brute.used_sum(m) < total for m in range(2**n)]
    assert not brute.can_i_win(3, 4)
    first = next(iter(record_table(five.fill_upward, 3, 4)))
    assert (first.cell, first.value, list(first.reads)) == ((0,), True, [(1,)])
    lost = [mask for mask, won in enumerate(five.fill_table(4, 6)) if not won]
    assert len(lost) == 8 and [mask for mask in lost if brute.used_sum(mask) < 6] == [1]


def test_06():
    taught = lesson(6)
    assert taught.counterexamples(brute.can_i_win) == []
    assert taught.expose(brute.can_i_win).startswith("No counterexample")
    assert all(taught.obvious(*game) is brute.can_i_win(*game) for game in GAMES)
    taught.known.clear()
    found = [
        taught.counterexamples(suspect)
        for suspect in (vars(taught)[f"suspect_{k}"] for k in range(1, 9))
    ]
    assert all(found) and {total for _, total in found[6]} == {0}
    first = [games[0] for games in found[:5] + found[6:]]
    assert first == [(2, 3), (2, 2), (4, 9), (2, 3), (3, 5), (1, 0), (1, 2)]


def test_06_a_bad_key_can_pass_every_small_game():
    def bad_key(n, total):
        memo = {}

        def wins(pool, remaining):
            key = (remaining, min(pool), max(pool))
            if key not in memo:
                picks = sorted(pool)
                memo[key] = any(
                    p >= remaining or not wins(pool - {p}, remaining - p) for p in picks
                )
            return memo[key]

        return total <= n * (n + 1) // 2 and wins(brute.pool_of(n), total)

    games = [*lesson(6).SMALL, *((7, total) for total in range(29))]
    assert next(game for game in games if bad_key(*game) != brute.can_i_win(*game)) == (7, 23)


def test_06_compare_points_at_the_latecomers_loop():
    taught = lesson(6)
    assert taught.latecomer(1, 1) is not brute.can_i_win(1, 1)
    wrong = taught.counterexamples(taught.latecomer)
    assert round(3 * len(wrong) / len(taught.SMALL)) == 1 and "two games in three" in prose(6)
    assert not set(taught.examples) & set(wrong)
    assert all((n, n * (n + 1) // 2) in wrong for n in range(1, 7))
    [cell] = [cell.source for cell in lessons.code_cells(6) if "def latecomer" in cell.source]
    source = cell.partition("examples =")[0]
    report = compare(source, brute.can_i_win, taught.SMALL)
    assert source.splitlines()[report.line - 1].strip() == "for pick in range(1, n):"


@pytest.mark.parametrize("number", range(7))
def test_every_example_is_among_the_inputs(number):
    examples = re.findall(r"`(\w+)\(([^`]*)\)` is `", prose(number))
    assert examples
    for name, args in examples:
        assert ast.literal_eval(f"({args},)") in tried(name), (name, args)


@pytest.mark.parametrize(
    "name", [n for n, e in EXERCISES.items() if e.lesson < "06" and n not in LISTS_AND_MASKS]
)
def test_the_stated_limits_are_the_extremes_that_are_tried(name):
    cells = lessons.notebook(int(EXERCISES[name].lesson[:2])).cells
    [statement] = [c.source for c in cells if "**Limits" in c.source and f"`{name}(" in c.source]
    limits = statement.partition("**Limits.**")[2].partition("**Full size.**")[0]
    stated = re.findall(r"from (\d+) to (\d+)", limits)
    columns = list(zip(*tried(name), strict=True))[: len(stated)]
    assert stated and [(int(a), int(b)) for a, b in stated] == [(min(c), max(c)) for c in columns]


def test_the_limits_on_lists_and_masks():
    assert all(len(row) <= 10 and set(row) <= set(range(1, 21)) for (row,) in tried("mask_of"))
    assert all(1 <= n <= 20 and mask < 2**n for mask, n in tried("free_numbers"))
    assert {len(after) for (after,) in tried("one_verdict")} == set(range(7))
    assert max(mask.bit_length() for (mask,) in tried("single_bits")) == 20
    assert all(1 <= n <= 6 and mask < 2**n for mask, n in tried("next_masks"))
    for numbers, total in tried("any_pool"):
        assert 1 <= len(numbers) == len(set(numbers) & set(range(1, 21))) <= 13 and total <= 100


@pytest.mark.parametrize("number", range(1, 9))
def test_a_lesson_recalls_sets_work_early_and_leads_on(number):
    cells = lessons.notebook(number).cells
    first = next(k for k, cell in enumerate(cells) if lessons.is_exercise(cell))
    assert first <= len(cells) / 3
    assert sum('predict("recall_' in cell.source for cell in cells[:7]) == 2
    assert all(f"]({need:02}_" in cells[1].source for need in LESSONS[number].needs)
    assert f"](glossary.md#Lesson-{number:02})" in cells[1].source
    assert prose(number).count("](https://leetcode.com/problems/") >= 2
    assert {"hint", "solution"} <= set(vars(lesson(number)))


def test_the_right_choice_stands_as_often_in_each_place():
    code = "".join(cell.source for number in range(9) for cell in lessons.code_cells(number))
    asked = [questions()[name] for name in re.findall(r'predict\("(\w+)"', code)]
    places = Counter(list(question.choices).index(question.right) for question in asked)
    assert all(0.25 < places[place] / len(asked) < 0.42 for place in range(3))
