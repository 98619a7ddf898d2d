"""The stepper over a recording of calls, and the choice of keys."""

import sys

import pytest

from perfect_play import explore_calls, explore_keys
from perfect_play.runtime.source import register
from support.widgets.drive import assert_legible, click, control, names, tap


def plain(n):
    return n if n < 2 else plain(n - 1) + plain(n - 2)


def keyed_on_remaining(n, total):
    memo = {}

    def wins(mask, remaining):
        if remaining not in memo:
            free = [p for p in range(1, n + 1) if not mask >> (p - 1) & 1]
            memo[remaining] = any(
                p >= remaining or not wins(mask | 1 << (p - 1), remaining - p) for p in free
            )
        return memo[remaining]

    return wins(0, total)


@pytest.mark.parametrize("merge", [False, True])
def test_stepping_shows_the_stack_and_the_memo(merge):
    widget = explore_calls(keyed_on_remaining, 4, 9)
    widget.merge.value = merge
    notes = []
    for _ in widget.moments:
        click(widget, "Next")
        assert_legible(widget.picture)
        notes.append(widget.note)
        if len(notes) == 4:
            texts = {label.text for label in widget.picture.labels}
            assert {"Stack (4)", "Memo (1)", "3 → True"} <= texts
    assert notes[0] == "wins({}, 9) begins." and notes[-1].startswith("wins({}, 9) returns True")
    assert "but wins({1,2}, 6) stored that" in notes[-2]


def test_a_function_that_fails_on_a_setting_keeps_the_picture():
    widget = explore_calls(lambda n: plain(12 // n), 3)
    picture = widget.picture
    control(widget, "n").value = 0
    assert "ZeroDivisionError" in widget.problem
    assert widget.picture is picture and control(widget, "n").value == 3


def test_choosing_a_key():
    widget = explore_keys(4, 9)
    assert "{3,4} and the pool {1,2,4} share the key 6" in widget.picture.caption
    widget.key.value = "pool"
    assert "answers False: right" in widget.picture.caption


def labels(widget):
    return [label.text for label in widget.picture.labels]


def test_clicking_a_call_jumps_to_its_start_and_then_to_its_end():
    widget = explore_calls(plain, 4)
    assert len(names(widget)) == 9
    tap(widget, "call 7, plain(2)")
    assert widget.note == "plain(2) begins. It has been worked out before."
    tap(widget, "call 7, plain(2)")
    assert widget.note == "plain(2) returns 1."
    widget.merge.value = True
    tap(widget, "call 2, plain(3)")
    assert widget.note == "plain(3) begins."


def test_merging_keeps_the_collision():
    widget = explore_calls(keyed_on_remaining, 4, 9)
    widget.merge.value = True
    assert "collision" in labels(widget)


def test_an_entry_that_is_written_twice_counts_once():
    def forgets_losses(n, total):
        memo = {}

        def wins(pool, remaining):
            if not memo.get(pool):
                memo[pool] = any(
                    p >= remaining or not wins(pool - {p}, remaining - p) for p in sorted(pool)
                )
            return memo[pool]

        return wins(frozenset(range(1, n + 1)), total)

    widget = explore_calls(forgets_losses, 4, 10)
    widget.stepper.slider.value = 999
    assert "Memo (11)" in labels(widget)


def test_a_value_that_nothing_stored_is_called_that():
    def blank(n):
        known = [False] * (n + 1)

        def wins(s):
            if known[s] is None:
                known[s] = not wins(s - 1)
            return known[s]

        return wins(n)

    widget = explore_calls(blank, 3)
    click(widget, "Next")
    assert widget.note.endswith("though no call in this run has stored it.")


def test_a_function_that_is_defined_again_is_shown_in_one_version():
    text, cell = "def f(n):\n    return {} if n == 0 else f(n - 1) + {}\n", {}
    exec(register(text.format(0, 1), "<first f>"), cell)
    widget = explore_calls(cell["f"], 2)
    exec(register(text.format(100, 10), "<second f>"), cell)
    control(widget, "n").value = 3
    assert "The answer is 130" in widget.picture.caption and "defined again" in widget.note


def test_endless_and_crashing_functions_get_a_message_and_a_live_widget():
    def spin(n):
        while n:
            n += 1

    widget = explore_calls(spin, 1)
    assert "Unfinished. The recording stops" in widget.note
    control(widget, "n").value = 0
    assert "whole run" in widget.note
    widget = explore_calls(lambda n: plain(12 // n), 0)
    assert "ZeroDivisionError" in widget.problem
    control(widget, "n").value = 4
    assert not widget.problem and "5 calls" in widget.picture.caption


def test_bad_arguments_are_named():
    with pytest.raises(TypeError, match="must be a function, not 5"):
        explore_calls(5)
    with pytest.raises(TypeError, match=r"plain\(n\) cannot take these arguments"):
        explore_calls(plain, 1, 2)


def test_the_edges_of_a_search_over_intervals_name_the_end_that_is_taken():
    def best_margin(row):
        def margin(i, j):
            return row[i] if i == j else max(row[i] - margin(i + 1, j), row[j] - margin(i, j - 1))

        return margin(0, len(row) - 1)

    calls = explore_calls(best_margin, (4, 50, 7)).calls
    assert [move for *_, move in calls.edges(data="move")] == ["4", "7", "50", "7", "4", "50"]


def test_a_mask_in_binary_is_one_word_with_a_key_that_fits_it():
    def wins(mask, remaining):
        picks = (pick for pick in (1, 2) if not mask >> (pick - 1) & 1)
        return any(
            pick >= remaining or not wins(mask | 1 << pick, remaining - pick) for pick in picks
        )

    texts = [label.text for label in explore_calls(wins, 0, 3).picture.labels]
    assert "0b10" in texts and any("mask is in binary" in text for text in texts)


@pytest.mark.skipif(sys.version_info < (3, 14), reason="Annotations are evaluated late from 3.14.")
def test_an_annotation_with_an_undefined_name_does_no_harm():
    source = "def down(n: Size) -> Steps:\n    return n and 1 + down(n - 1)\n"
    exec(register(source, "<annotated>"), cell := {})
    assert "The answer is 3" in explore_calls(cell["down"], 3).picture.caption
