"""Lesson 21's code against brute forces, and the figures in its prose."""

from itertools import combinations, product
from math import comb
from random import Random

import pytest

from support.course import lessons
from support.exercises.tools import subsets

pytestmark = pytest.mark.slow
WORDS = ["".join(word) for size in range(5) for word in product("ab", repeat=size)]


@pytest.fixture(scope="module")
def taught():
    return lessons.run(21)[0]


def best_bag(items, limit, copies):
    bags = (
        [item for item, count in zip(items, counts, strict=True) for _ in range(count)]
        for counts in product(range(copies + 1), repeat=len(items))
    )
    return max(sum(v for _, v in bag) for bag in bags if sum(w for w, _ in bag) <= limit)


def test_the_knapsacks(taught):
    random = Random(21)
    for limit in 5 * list(range(8)):
        items = [(random.randint(1, 5), random.randint(1, 9)) for _ in range(3)]
        once = best_bag(items, limit, 1)
        assert taught["knapsack"](items, limit) == taught["pack"](items, limit, False) == once
        assert taught["pack"](items, limit, True) == best_bag(items, limit, limit)
    items = taught["items"]
    assert [best_bag(items, 7, 1), best_bag(items[:3], 2, 1), best_bag(items, 7, 7)] == [15, 2, 16]
    assert taught["pack"](items[:1], 3, True) == 6


def test_the_order_of_the_loops_decides_what_is_counted(taught):
    for coins, total in product(subsets([1, 2, 3, 5]), range(7)):
        rows = (row for size in range(total + 1) for row in product(coins, repeat=size))
        orders = [row for row in rows if sum(row) == total]
        assert taught["amounts_outside"](coins, total) == len(orders)
        assert taught["coins_outside"](coins, total) == len({tuple(sorted(o)) for o in orders})
    assert (taught["coins_outside"]([1, 2], 4), taught["amounts_outside"]([1, 2], 4)) == (3, 5)


def test_paths_are_choices_of_the_steps_down(taught):
    for down, across in product(range(6), repeat=2):
        assert taught["count_paths"](down, across) == comb(down + across, down)
    assert taught["count_paths"](3, 4) == 35


def test_every_cell_and_the_alignment_of_two_strings(taught):
    def longest(a, b):
        return max(map(len, set(subsets(a)) & set(subsets(b))))

    for a, b in [*product(WORDS, repeat=2), ("stone", "towel")]:
        cells = [[longest(a[:i], b[:j]) for j in range(len(b) + 1)] for i in range(len(a) + 1)]
        assert taught["common_table"](a, b) == cells
        top, bottom = taught["align"](a, b)
        assert (top.replace("-", ""), bottom.replace("-", "")) == (a, b)
        pairs = [pair for pair in zip(top, bottom, strict=True) if "-" not in pair]
        assert len(pairs) == longest(a, b) and all(x == y for x, y in pairs)
    assert longest("stone", "towel") == 3


def test_each_word_is_counted_once(taught):
    for text in [*WORDS, "abcabca"]:
        words = {word for size in range(len(text)) for word in combinations(text, size + 1)}
        assert taught["count_words"](text) == taught["count_words_mod"](text) == len(words)
    assert taught["count_words"]("aba") == 6
    assert taught["count_words_mod"]("ab" * 100) == taught["count_words"]("ab" * 100) % (10**9 + 7)
