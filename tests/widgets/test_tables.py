"""The table steppers."""

import numpy as np
import pytest

import perfect_play as pp
from perfect_play.drawing.theme import LOOKS
from perfect_play.engine.masks import bit, members
from support.attempts import bottom_up as code
from support.games import brute
from support.widgets.drive import assert_legible, click, control, controls, tap


def cell_wins(table, mask, n, total):
    if sum(members(mask)) >= total:
        return False
    return any(not table[mask | bit(pick)] for pick in range(1, n + 1) if not mask & bit(pick))


@pytest.fixture(scope="module")
def mask_rule():
    return cell_wins


@pytest.fixture(scope="module")
def interval_rule():
    return code.cell_margin


def labels(widget):
    return [label.text for label in widget.picture.labels]


def replay_in(order, widget):
    widget.order.value = order
    return widget.replay


def written(replay):
    return {write.cell: write.value for write in replay.recording}


def answer_controls(widget):
    described = (getattr(each, "description", "") for each in controls(widget))
    return {"Your answer", "Win", "Loss", "True", "False"}.intersection(described)


@pytest.mark.parametrize(
    ("text", "message"),
    [("1, x", "“x”"), ("1 " * 11, "the row has 11"), ("1000", "1000 is outside")],
)
def test_bad_input_keeps_the_last_good_picture(text, message, interval_rule):
    widget = pp.explore_interval_table(interval_rule, [1, 5, 2])
    picture, box = widget.picture, control(widget, "row")
    box.value = text
    assert message in widget.problem and widget.picture is picture and box.value == text
    click(widget, "Back")
    assert "[1, 5, 2]" in widget.picture.caption
    box.value = "nums = {4；4}"
    assert not widget.problem and "Row [4, 4]" in widget.picture.caption


@pytest.mark.parametrize("row", [[3], [4, -7, 0, 9, 9]])
def test_safe_interval_orders_fill_the_true_table(interval_rule, row):
    for order in ("by length", "i downward", "j upward"):
        filling = replay_in(order, pp.explore_interval_table(interval_rule, row))
        assert all(v == brute.margin(row[i : j + 1]) for (i, j), v in written(filling).items())
        taken = [int(move.split()[1].replace("−", "-")) for move, _ in filling.line]
        assert len(taken) == len(row) and sum(taken[::2]) - sum(taken[1::2]) == brute.margin(row)


@pytest.mark.parametrize("total", [1, 7, 10])
def test_safe_mask_orders_fill_the_true_table(mask_rule, total):
    widget = pp.explore_mask_table(mask_rule, 4, total)
    for order in ("full mask down", "largest sets first", "largest sums first"):
        values = written(replay_in(order, widget))
        assert values == {(m,): brute.mask_value(4, total, m) > 0 for m in range(16)}


def test_a_bad_order_stops_at_its_first_empty_read(mask_rule, interval_rule):
    intervals = pp.explore_interval_table(interval_rule, [1, 5, 2])
    intervals.order.value = "like a page"
    assert "margin[0][1] reads margin[1][1], which is still empty" in intervals.picture.caption
    masks = pp.explore_mask_table(mask_rule, 4, 6)
    masks.order.value = "0 upward"
    assert "table[0] reads table[1], which is still empty" in masks.picture.caption


@pytest.mark.parametrize("total", [1, 9])
def test_every_step_of_the_largest_tables_is_legible(total, mask_rule, interval_rule):
    masks = pp.explore_mask_table(mask_rule, 5, total)
    intervals = pp.explore_interval_table(interval_rule, [-999, 999, total, 999, -999] * 2)
    for widget in (masks, intervals):
        for step in range(widget.stepper.slider.max, -1, -4):
            widget.stepper.slider.value = step
            assert_legible(widget.picture)
            assert widget.picture.height <= 500
            assert not any(label.text.endswith("…") for label in widget.picture.labels)


def test_the_quiz_explains_a_wrong_value(interval_rule):
    widget = pp.explore_interval_table(interval_rule, [1, 5, 2])
    widget.stepper.slider.value, widget.quiz.value = 3, True
    assert "+4" not in [label.text for label in widget.picture.labels]
    for given_value, words in [
        ("6", "Not quite"),
        ("-4", "Not quite"),
        ("4", "Right"),
    ]:
        assert widget.stepper.step == 3
        control(widget, "Your answer").value = given_value
        assert words in widget.note and "5 − (+1) = +4" in widget.note
    assert widget.stepper.step == 4


def test_the_quiz_starts_again_when_no_cell_is_left_to_ask(mask_rule):
    widget = pp.explore_mask_table(mask_rule, 4, 10)
    widget.stepper.slider.value, widget.quiz.value = 99, True
    assert "What goes in table[15]?" in widget.picture.caption
    control(widget, "n").value = 2
    assert control(widget, "total").value == control(widget, "total").max == 3


def test_the_mask_quiz(mask_rule):
    widget = pp.explore_mask_table(mask_rule, 4, 6)
    widget.stepper.slider.value, widget.quiz.value = 14, True
    click(widget, "Win")
    assert widget.note.startswith("Not quite") and "No pick leaves a loss" in widget.note
    click(widget, "Loss")
    assert widget.note.startswith("Right, for table[1]")


def test_an_edited_rule_changes_the_picture():
    widget = pp.explore_interval_table(lambda margin, row, i, j: sum(row[i : j + 1]), [1, 5, 2])
    widget.stepper.slider.value = 3
    assert "margin[0][1] is 6." in widget.picture.caption
    assert "first at margin[0][1]: it writes 6, where the game has 4" in widget.note
    widget.quiz.value = True
    assert "6" not in widget.note


def test_after_the_last_cell_the_quiz_is_over(interval_rule):
    widget = pp.explore_interval_table(interval_rule, [1, 5])
    widget.quiz.value, widget.stepper.slider.value = True, 0
    for answer in ("1", "+5", " 4 "):
        assert answer_controls(widget) == {"Your answer"}
        control(widget, "Your answer").value = answer
    assert not answer_controls(widget) and "Right" not in widget.note and "last cell" in widget.note
    click(widget, "Next")
    assert "last cell" not in widget.note


def test_a_wrong_rule_gets_its_own_values_and_no_line_of_play():
    def worst(margin, row, i, j):
        return min(row[i] - margin[i + 1][j], row[j] - margin[i][j - 1])

    widget = pp.explore_interval_table(worst, [1, 5, 233, 7])
    widget.stepper.slider.value = 99
    assert "player" not in widget.picture.caption and "−230" in labels(widget)
    assert "disagrees with the game" in widget.note


def test_a_safe_order_is_not_blamed_for_a_wrong_bit():
    def shifted(table, mask, n, total):
        picks = [pick for pick in range(1, n + 1) if not mask & bit(pick)]
        return sum(members(mask)) < total and any(not table[mask | 1 << pick] for pick in picks)

    widget = pp.explore_mask_table(shifted, 4, 6)
    assert "order" not in widget.picture.caption and "even in the safe order" in widget.note


def test_a_rule_for_another_problem_gets_no_game_s_words():
    def cheapest(best, mask, n, total):
        free = [job for job in range(1, n + 1) if not mask & bit(job)]
        return min((job * len(free) + best[mask | bit(job)] for job in free), default=0)

    def merging(cost, row, i, j):
        splits = (cost[i][k] + cost[k + 1][j] for k in range(i, j))
        return 0 if i == j else sum(row[i : j + 1]) + min(splits)

    masks = pp.explore_mask_table(cheapest, 3, 4)
    intervals = pp.explore_interval_table(merging, [10, 20, 30, 40])
    for widget, last in ((masks, "10"), (intervals, "190")):
        for step in range(widget.stepper.slider.max + 1):
            widget.stepper.slider.value = step
            words = set(" ".join(labels(widget)).lower().replace(":", "").split())
            assert not words & {"w", "l", "win", "wins", "loss", "margin", "player", "left", "pick"}
        assert last in labels(widget)


def test_numpy_s_values_and_rules_without_source_are_taken():
    exec("def rule(t, r, i, j): return max(r[i] - t[i + 1][j], r[j] - t[i][j - 1])", cell := {})
    for widget in (
        pp.explore_mask_table(lambda *args: np.bool_(cell_wins(*args)), 3, 4),
        pp.explore_interval_table(lambda *args: np.int64(code.cell_margin(*args)), [1, 5, 2]),
        pp.explore_interval_table(cell["rule"], [1, 5, 2]),
    ):
        assert not widget.replay.fault and not widget.problem


def test_a_rule_that_crashes_gets_a_message_and_the_widget_lives():
    def rule(table, mask, n, total):
        return 1 / (total - 7) and cell_wins(table, mask, n, total)

    widget = pp.explore_mask_table(rule, 4, 7)
    assert "While filling table[15]" in widget.problem and "ZeroDivisionError" in widget.problem
    control(widget, "total").value = 5
    assert not widget.problem and "Can I Win (4, 5)" in widget.picture.caption


def test_a_finished_table_that_is_wrong_is_not_called_the_game_s():
    assert "disagrees" in pp.draw_lattice([True] * 8, 4).caption
    assert "disagrees" in pp.draw_table(code.margin_table([1, 5, 2]), [1, 5, 3]).caption
    assert "is −2" in pp.draw_table(code.margin_table([1, 5, 2]), [1, 5, 2]).caption


@pytest.mark.parametrize(("function", "args"), code.RIGHT, ids=lambda f: getattr(f, "__name__", ""))
def test_any_function_s_table_is_legible(function, args):
    widget = pp.explore_table(function, *args)
    last = widget.stepper.slider.max
    for quiz, step in [(False, widget.stepper.step), (False, 0), (False, last), (True, last - 1)]:
        widget.quiz.value, widget.stepper.slider.value = quiz, step
        assert_legible(widget.picture)
        assert not widget.problem and not any(text.endswith("…") for text in labels(widget))


def test_clicking_a_cell_shows_its_pairs_and_keeps_the_rest_of_the_table():
    widget = pp.explore_table(code.merge_cost, [10, 20, 30, 40])
    tap(widget, "cost[0][3]", "cost[0][2]")
    assert "best = min(inf, 0 + 50). best = min(50, 30 + 0)." in widget.picture.caption
    assert (labels(widget).count("a"), labels(widget).count("b")) == (3, 3)
    assert "190" in labels(widget)
    tap(widget, "cost[1][1]")
    assert "Nothing is written to cost[1][1]. It holds 0." in widget.picture.caption


def test_clicking_a_cell_that_is_pushed_to_lists_every_write():
    widget = pp.explore_table(code.orders, 3)
    widget.stepper.slider.value = 99
    tap(widget, "ways[7]")
    assert "written 3 times" in widget.picture.caption and "101" in labels(widget)


def test_the_arguments_can_be_changed_and_too_much_is_refused():
    widget = pp.explore_table(code.palindrome, "abca")
    control(widget, "text").value = '"<b>&"'
    assert "'<b>&'" in widget.picture.caption and "<b>" not in widget.view.svg
    picture = widget.picture
    control(widget, "text").value = "x" * 29
    assert "room for 20 by 20" in widget.problem and widget.picture is picture
    with pytest.raises(ValueError, match="up to 2,000 writes"):
        pp.explore_table(code.stairs, 2500)
    widget = pp.explore_table(code.assignment, [[1, 2], [3, 5]])
    control(widget, "cost").value = "[[1, 2], [3"
    assert "cannot be read" in widget.problem
    control(widget, "cost").value = "[[1, 9], [9, 1]]"
    widget.stepper.slider.value = 99
    assert "It returns 2." in widget.picture.caption


def test_the_stated_limits_fit():
    def square(n):
        table = [[1] * n for _ in range(n)]
        for i in range(1, n):
            for j in range(1, n):
                table[i][j] = (table[i - 1][j] + table[i][j - 1]) % 100
        return table

    five = [[abs(a - b) * 7 for a in range(5)] for b in range(5)]
    for function, *args in [
        (square, 20),
        (code.colour_line, 3, 99),
        (code.tour, five),
        (code.lift, [4, 8, 6, 1, 3], 10),
    ]:
        assert pp.explore_table(function, *args).picture.targets


def test_faults_are_shown_where_they_happen():
    widget = pp.explore_table(code.margin_upward, [1, 5, 2])
    assert "It read margin[1][1], which is only written later" in widget.picture.caption
    assert "same list" in pp.explore_table(code.margin_aliased, [1, 5, 2]).note
    widget = pp.explore_table(code.lift, [4, "8"], 10)
    assert "stops early" in widget.picture.caption and "TypeError" in widget.picture.caption


def test_the_quiz_takes_pairs_and_truth_values():
    widget = pp.explore_table(code.lift, [4, 8], 10)
    widget.quiz.value = True
    tap(widget, "best[3]")
    assert "(2, 4)" not in labels(widget) and "What goes in best[3]?" in labels(widget)
    control(widget, "Your answer").value = "2, 8"
    assert widget.note.startswith("Not quite")
    control(widget, "Your answer").value = "(2,4)"
    assert "last cell" in widget.note
    widget = pp.explore_table(code.colour_line, 2, 3)
    widget.quiz.value, widget.stepper.slider.value = True, 0
    click(widget, "False", "True")
    assert widget.note.startswith("Right, for wins[1]")


def prefixes(a, b):
    best = [[0] * (len(b) + 1) for _ in range(len(a) + 1)]
    for i, x in enumerate(a, 1):
        for j, y in enumerate(b, 1):
            best[i][j] = best[i - 1][j - 1] + 1 if x == y else max(best[i - 1][j], best[i][j - 1])


def suffixes_swapped(s, t):
    best = [[0] * (len(s) + 1) for _ in range(len(t) + 1)]
    for i in reversed(range(len(t))):
        for j in reversed(range(len(s))):
            best[i][j] = max(best[i + 1][j], best[i][j + 1], best[i + 1][j + 1] + (t[i] == s[j]))


def knapsack(weights, values, room):
    best = [[0] * (room + 1) for _ in range(len(weights) + 1)]
    for i in range(1, len(weights) + 1):
        for r in range(weights[i - 1], room + 1):
            best[i][r] = max(best[i - 1][r], best[i - 1][r - weights[i - 1]] + values[i - 1])


@pytest.mark.parametrize(
    ("function", "args", "cell", "row", "column"),
    [
        (prefixes, ("abc", "xyz"), (1, 2), "a", "y"),
        (prefixes, ("abcdefghklmn", "xy"), (3, 1), "x", "c"),  # It is laid on its side.
        (suffixes_swapped, ("abc", "xyz"), (1, 2), "y", "c"),
    ],
)
def test_a_table_over_two_strings_has_their_letters(function, args, cell, row, column):
    widget = pp.explore_table(function, *args)
    x, y = widget.replay.grid.place[cell]
    at = {each.text: each for each in widget.picture.labels}
    assert at[row].top < y < at[row].bottom and at[column].left < x < at[column].right
    assert_legible(widget.picture)


def test_two_lists_about_the_same_things_head_no_rows_and_columns():
    assert not pp.explore_table(knapsack, [1, 2], [5, 6], 2).replay.grid.along


def fills(picture):
    return {box.look.fill for box in picture.scene.boxes}


def test_true_and_false_look_like_verdicts_only_where_they_behave_so():
    def reachable(n):
        can = [True] + [False] * n
        for k in range(2, n + 1):
            can[k] = can[k - 2]

    def first_wins(row, player):
        return bool(row) and all([first_wins(row[1:], 3 - player), player == 1])

    def wins(stones):
        return any([not wins(stones - k) for k in (1, 2) if k <= stones])

    for game, other in (
        (pp.explore_table(code.colour_line, 2, 6), pp.explore_table(reachable, 6)),
        (pp.explore_calls(wins, 3), pp.explore_calls(first_wins, (1, 2), 1)),
    ):
        assert LOOKS["loss"].fill in fills(game.picture) - fills(other.picture)


def test_an_index_called_mask_is_shown_in_binary():
    def set_sizes(n):
        sizes = [0] * (1 << n)
        for mask in range(1, 1 << n):
            sizes[mask] = sizes[mask // 2] + mask % 2

    assert "101" in labels(pp.explore_table(set_sizes, 3))


STAIRS = """n = int(input())
steps = list(map(int, input().split()))
ways = [1] + [0] * n
for k in range(1, n + 1):
    ways[k] = sum(ways[k - step] for step in steps if step <= k)
def count(k):
    return k == 0 or sum(count(k - step) for step in steps if step <= k)
print(ways[n], count(n))
"""


@pytest.mark.parametrize("explore", [pp.explore_table, pp.explore_calls])
def test_a_programs_input_keeps_its_lines(explore):
    widget = explore(pp.program(STAIRS), "4\n1 2")
    before, control(widget, "input").value = widget.picture, "5\r\n2 3\n"
    assert widget.picture is before
    click(widget, "Apply")
    widget.stepper.go(999)
    assert "2 2" in widget.picture.caption + widget.note and not widget.view.problem
    with pytest.raises(TypeError, match="one text"):
        explore(pp.program(STAIRS), 4)
