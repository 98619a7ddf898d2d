"""The growth chart."""

import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from perfect_play import draw_growth
from perfect_play.drawing import charts
from support.widgets.drive import assert_legible


def levels(picture):
    """The labels up the left side, from the bottom."""
    side = [label for label in picture.labels[1:] if label.bottom < charts.TOP + charts.HIGH + 20]
    return [label.text for label in side if label.text != "n"]


def test_the_caption_gives_the_last_counts():
    picture = draw_growth("Growth", range(1, 4), {"a": [1, 20, 3000], "b": np.array([1, 2, 3])})
    assert picture.caption == "Growth. At n = 3: a 3,000; b 3."
    assert levels(picture) == ["1", "10", "100", "1,000", "10,000"]


def test_ticks_below_one_and_at_zero_and_beyond_any_float():
    assert levels(draw_growth("t", [1, 2], {"s": [0.002, 0.5]})) == ["0.001", "0.01", "0.1", "1"]
    assert sorted(levels(draw_growth("t", [1, 2], {"a": [0, 7]}))) == ["0", "1", "10"]
    huge = draw_growth("t", [1, 2], {"a": [1, 10**5000]})
    assert levels(huge)[-1] == "10⁵⁰⁰⁰" and huge.caption.endswith("a 1.000e+5000.")


def test_each_point_lies_at_its_count_between_the_labelled_levels():
    counts = [1, 30, 1000]
    picture = draw_growth("t", [4, 5, 8], {"a": counts})
    at = {t.text: ((t.left + t.right) / 2, (t.top + t.bottom) / 2) for t in picture.labels}
    curve = next(line.points for line in picture.scene.lines if len(line.points) == 3)
    for (x, y), n, count in zip(curve, "458", counts, strict=True):
        assert x == pytest.approx(at[n][0])
        assert (y - at["1"][1]) / (at["10"][1] - at["1"][1]) == pytest.approx(math.log10(count))


@given(
    st.lists(st.integers(0, 40) | st.integers(-(10**12), 10**12), min_size=1, max_size=12),
    st.lists(st.text("ab $<漢", max_size=120), min_size=1, max_size=7),
    st.data(),
)
@settings(max_examples=40)
def test_any_chart_is_legible(sizes, names, data):
    count = st.integers(0, 99) | st.integers(0, 10**400) | st.floats(0, 1e300)
    counts = st.lists(count, min_size=len(sizes), max_size=len(sizes))
    assert_legible(draw_growth("t", sizes, {name: data.draw(counts) for name in names}))


def test_the_legibility_check_fails_on_a_crowded_chart(monkeypatch):
    monkeypatch.setattr(charts, "_ticks", lambda least, most, room: range(least, most + 1))
    with pytest.raises(AssertionError):
        assert_legible(draw_growth("t", [1, 2], {"a": [1, 10**40]}))


@pytest.mark.parametrize(
    ("counts", "message"),
    [
        ({}, "nothing to draw"),
        ([1, 2], "must be a dict"),
        ({"a": [1]}, "1 count, for 2 sizes"),
        ({"a": [1, -2]}, "cannot be negative"),
        ({"a": [1, None]}, "finite numbers, not None"),
        ({"a": [1, math.nan]}, "finite numbers, not nan"),
    ],
)
def test_bad_counts_are_named(counts, message):
    with pytest.raises((TypeError, ValueError), match=message):
        draw_growth("t", [1, 2], counts)
