"""Lesson 20's code against brute forces, and the figures in its prose."""

import re
from itertools import accumulate, combinations
from random import Random

import pytest

from perfect_play import MergeGame, solve
from perfect_play.course.catalogue import find
from support.course import lessons
from support.exercises.lesson_20 import partitions
from support.exercises.tools import minimax

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def taught():
    return lessons.run(20)[0]


def merges(row, sign):
    return [(sum(row[:k]), [sum(row[:k]), *row[k:]]) for k in range(2, len(row) + 1)]


def table_rows(heading):
    """The body of the Markdown table under a heading, without its first column."""
    text = next(c.source for c in lessons.notebook(20).cells if c.source.startswith(heading))
    lines = [line for line in text.replace("−", "-").splitlines() if line.startswith("|")]
    return [list(map(int, re.findall(r"-?\d+", line.split("|", 2)[2]))) for line in lines[2:]]


@pytest.mark.parametrize("seed", range(30))
def test_both_tables_of_margins_agree_with_playing_the_stones_out(taught, seed):
    row = Random(seed).choices(range(-9, 10), k=1 + seed % 8)
    expected = [minimax([sum(row[: i + 1]), *row[i + 1 :]], merges) for i in range(len(row))]
    assert taught["slow_margins"](row) == taught["fast_margins"](row) == expected
    assert solve(MergeGame(row)) == expected[0]


def test_what_is_said_of_the_stones(taught):
    sums, margin = list(accumulate(taught["stones"])), taught["slow_margins"](taught["stones"])
    assert sums == [-1, 1, -2, 2, -3] and margin[0] == 5 == sums[3] - sums[4]
    options = [[sums[j] - margin[j] for j in range(i + 1, 5)] + [margin[i]] for i in (3, 2, 1, 0)]
    assert table_rows("## A running best") == options
    assert taught["fast_margins"]([-10, -12])[0] == -22
    assert all(taught["fast_margins"](*r) == taught["slow_margins"](*r) for r in taught["rows"])


@pytest.mark.parametrize("seed", range(12))
def test_both_tables_of_teams_agree_with_trying_every_split(taught, seed):
    n, random = 1 + seed % 6, Random(seed)
    pairs = {pair: random.randint(-9, 9) for pair in combinations(range(n), 2)}

    def best(mask):
        splits = partitions(i for i in range(n) if mask & 2**i)
        return max(sum(pairs[p] for team in s for p in combinations(team, 2)) for s in splits)

    score = taught["team_scores"](n, pairs)
    assert taught["slow_splits"](score) == taught["best_splits"](score) == [*map(best, range(2**n))]


def test_the_walk_visits_every_submask_from_the_largest_down(taught):
    for mask in range(64):
        assert taught["submasks"](mask) == [sub for sub in range(63, 0, -1) if sub | mask == mask]


def test_what_is_said_of_the_teams(taught):
    score = taught["score"]
    assert table_rows("## When a move is a whole set") == [list(taught["pair_score"].values())]
    assert taught["best_splits"](score)[-1] == 9 == score[0b0101] + score[0b1010]
    assert score[0b0011] + taught["best_splits"](score)[0b1100] == 6
    assert taught["submasks"](0b1011) == [11, 10, 9, 8, 3, 2, 1]
    assert sum(len(taught["submasks"](mask)) + 1 for mask in range(2**8)) == 3**8
    assert (round(3**16, -6), round(4**16, -8)) == (43e6, 4.3e9)


@pytest.mark.parametrize("name", ["best_pair", "most_points", "count_splits"])
def test_the_reason_in_a_report_arrives_at_the_right_answer(name):
    exercise = find(name)
    for args in exercise.inputs.small()[::5]:
        words, answer = exercise.evidence(*args)[0].words, exercise.reference(*args)
        assert (re.findall(r"\d+", words) or ["0"])[-1] == str(answer), args
