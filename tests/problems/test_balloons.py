"""The balloons of lesson 14."""

from itertools import permutations
from random import Random

import pytest

from perfect_play import explore_balloons
from perfect_play.problems.balloons_rules import bursts, most_coins
from support.widgets.drive import assert_legible, click, names, tap


def test_no_order_beats_the_most_coins_and_one_earns_them():
    random = Random(14)
    for n in [1, 2, 3, 4, 5] * 4:
        row = [1, *random.choices(range(9), k=n), 1]
        orders = permutations(range(1, n + 1))
        assert most_coins(row) == max(sum(b.coins for b in bursts(row, o)) for o in orders)


def test_clicks_burst_balloons_and_the_best_is_told_only_at_the_end():
    widget = explore_balloons([3, 1, 5, 8])
    click(widget, "Undo")
    for _ in range(4):
        assert "167" not in widget.picture.caption
        tap(widget, names(widget)[0])
    assert "earns 56, but the best order earns 167" in widget.picture.caption
    click(widget, "Undo")
    assert names(widget) == ["Burst the 8 at place 4"]
    click(widget, "Restart")
    assert len(names(widget)) == 4


def test_bursts_reach_across_the_split_unless_it_goes_last():
    for order in permutations([1, 2, 3]):
        caption = explore_balloons([3, 5, 8], order, split=2).picture.caption
        assert ("reach across" in caption) is (order[-1] != 2)


def test_the_largest_picture_is_legible():
    picture = explore_balloons([99] * 7, range(1, 8), split=4).picture
    assert_legible(picture)
    assert picture.height <= 500


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (([],), "number of balloons"),
        (([100],), "at most 99"),
        (([3, 5], [0]), "at least 1"),
        (([3, 5], [1, 1]), "only once"),
        (([3, 5], [], 3), "split"),
    ],
)
def test_bad_arguments_are_named(arguments, message):
    with pytest.raises(ValueError, match=message):
        explore_balloons(*arguments)
