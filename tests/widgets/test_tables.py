"""The table steppers."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import brute
import lessons
import perfect_play as pp
from drive import assert_legible, click, control
from perfect_play import CanIWin, Race, RowGame
from perfect_play.runtime.fillings import IntervalFilling, MaskFilling

rows = st.lists(st.integers(-999, 999), min_size=1, max_size=10)
games = st.one_of(
    st.integers(1, 20).flatmap(lambda n: st.builds(CanIWin, st.just(n), st.integers(0, n * n))),
    st.builds(Race, st.integers(1, 60), st.integers(0, 100)),
    st.builds(RowGame, rows),
)


@pytest.fixture(scope="module")
def mask_rule():
    return lessons.run(5)[0]["cell_wins"]


@pytest.fixture(scope="module")
def interval_rule():
    return lessons.run(8)[0]["cell_margin"]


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


@given(rows)
@settings(max_examples=40)
def test_safe_interval_orders_fill_the_true_table(interval_rule, row):
    for order in ("by length", "i downward", "j upward"):
        filling = IntervalFilling(interval_rule, RowGame(row), order)
        assert all(v == brute.margin(row[i : j + 1]) for (i, j), v in filling.values.items())
        taken = [int(move.split()[1].replace("−", "-")) for _, move in filling.line]
        assert len(taken) == len(row) and sum(taken[::2]) - sum(taken[1::2]) == brute.margin(row)


def test_safe_mask_orders_fill_the_true_table(mask_rule):
    for n, total in brute.small_games(5):
        if total > sum(brute.pool_of(n)):
            continue  # the table has no way to say "draw"
        for order in ("full mask down", "largest sets first", "largest sums first"):
            values = MaskFilling(mask_rule, CanIWin(n, total), order).values
            assert values == {m: brute.mask_value(n, total, m) > 0 for m in range(2**n)}


def test_a_bad_order_stops_at_its_first_empty_read(mask_rule, interval_rule):
    intervals = pp.explore_interval_table(interval_rule, [1, 5, 2])
    intervals.order.value = "row by row"
    assert "margin[0][1] reads margin[1][1], which is still empty" in intervals.picture.caption
    masks = pp.explore_mask_table(mask_rule, 4, 6)
    masks.order.value = "0 upward"
    assert "table[0] reads table[1], which is still empty" in masks.picture.caption


@pytest.mark.parametrize("total", [1, 9, 15])
def test_every_step_of_the_largest_tables_is_legible(total, mask_rule, interval_rule):
    masks = pp.explore_mask_table(mask_rule, 5, total)
    intervals = pp.explore_interval_table(interval_rule, [-999, 999, total, 999, -999] * 2)
    for widget in (masks, intervals):
        for step in range(widget.stepper.slider.max, -1, -4):
            widget.stepper.slider.value = step
            assert_legible(widget.picture)
            assert not any(label.text.endswith("…") for label in widget.picture.labels)


def test_the_quiz_explains_a_wrong_value(interval_rule):
    widget = pp.explore_interval_table(interval_rule, [1, 5, 2])
    widget.stepper.slider.value, widget.quiz.value = 3, True
    assert "+4" not in [label.text for label in widget.picture.labels]
    for given_value, words in [
        ("6", "subtract it"),
        ("-4", "the other end gives more"),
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
    assert "a win for your opponent" in widget.note
    click(widget, "Loss")
    assert widget.note.startswith("Right, for table[1]")


def test_an_edited_rule_changes_the_picture():
    widget = pp.explore_interval_table(lambda margin, row, i, j: sum(row[i : j + 1]), [1, 5, 2])
    widget.stepper.slider.value = 3
    assert "But this rule writes +6" in widget.picture.caption
