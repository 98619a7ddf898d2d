"""Lesson 23's code against brute forces, and the figures in its prose."""

from itertools import product

import pytest

from support.course import lessons
from support.exercises.lesson_23 import next_profiles, tilings
from support.exercises.tools import subsets

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def taught():
    return lessons.run(23)[0]


def test_the_profiles_that_fit(taught):
    for mask in range(32):
        squares = {(0, k) for k in range(5) if mask >> k & 1}
        assert taught["pairs_up"](mask) == tilings(squares)
        fitting = [below for below in range(32) if taught["fits"](mask, below, 5)]
        assert fitting == next_profiles(mask, 5)
    ends = [path[-1] for path in taught["profiles"] if len(path) == 3]
    assert ends.count(0) == 3 and (0, 0b001, 0b110) in taught["profiles"]


def test_both_ways_count_the_tilings(taught):
    for rows, width in product(range(6), range(1, 6)):
        count = tilings(set(product(range(rows), range(width))))
        assert taught["by_rows"](rows, width) == taught["by_squares"](rows, width) == count
    assert (taught["three_wide"](4), taught["by_squares"](8, 8)) == (11, 12_988_816)


def test_the_seatings(taught):
    for rows, width in product(range(1, 4), range(1, 5)):
        plans = map(set, subsets(list(product(range(rows), range(width)))))
        count = sum(not any({(i + 1, j), (i, j + 1)} & plan for i, j in plan) for plan in plans)
        assert taught["seatings"](rows, width) == count
    assert (taught["seatings"](2, 2), taught["seatings"](1, 10)) == (7, 144)
