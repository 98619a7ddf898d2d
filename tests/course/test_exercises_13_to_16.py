"""The last part's exercises fail the ideas that they are meant to, and pass other right styles."""

from functools import cache

import pytest

from perfect_play.course.catalogue import find
from perfect_play.runtime import runner
from perfect_play.tutor.checker import mark
from perfect_play.tutor.pages import Table, Words
from support.course.part_five import BRUTE
from support.course.part_five_attempts import RIGHT, WRONG

BROWSER_DEPTH = 450
NEED_A_LOOP = ("front_margin", "digit_duel", "keep_or_give")


def test_every_exercise_has_a_wrong_idea_and_a_second_style():
    assert {name for name, _ in WRONG} == set(RIGHT) == set(BRUTE)


@pytest.mark.parametrize(("name", "idea"), WRONG)
def test_a_wrong_idea_gets_a_small_counterexample(name, idea):
    report = mark(find(name), idea, effort=0)
    assert report.status == "wrong" and len(repr(report.example)) < 130
    assert report.got != report.expected == BRUTE[name](*report.example)


@pytest.mark.slow
@pytest.mark.parametrize("name", RIGHT)
def test_a_second_style_passes_with_room_to_spare_even_in_a_browser(name, monkeypatch):
    monkeypatch.setattr(runner, "DEPTH", BROWSER_DEPTH)
    exercise = find(name)
    inputs = exercise.inputs
    for args in inputs.known():
        outcome = runner.run(RIGHT[name], args, steps=exercise.steps // 2)
        assert outcome.returned and outcome.value == exercise.reference(*args), args
    for args in (*inputs.small(), *inputs.seeded()):
        assert RIGHT[name](*args) == exercise.reference(*args), args


@pytest.mark.slow
@pytest.mark.parametrize("name", ["cheese_shop", "count_schedules", "pair_rounds"])
def test_the_brute_force_is_too_slow(name):
    def attempt(*args):
        return BRUTE[name](*args)

    exercise = find(name)
    assert not all(runner.run(attempt, args).returned for args in exercise.inputs.known())


def recursive_digit_duel(number):
    @cache
    def wins(k):
        digits = [int(digit) for digit in str(k) if digit != "0"]
        return k > 0 and not (wins(k - max(digits)) and wins(k - min(digits)))

    return wins(number)


def recursive_keep_or_give(slices):
    def margin(i):
        return abs(slices[i] - margin(i + 1)) if i < len(slices) else 0

    return margin(0)


def recursive_front_margin(piles):
    @cache
    def margin(i):
        takes = range(1, min(3, len(piles) - i) + 1)
        return max((sum(piles[i : i + k]) - margin(i + k) for k in takes), default=0)

    return margin(0)


@pytest.mark.parametrize("name", NEED_A_LOOP)
def test_a_right_recursion_is_too_deep(name):
    report = mark(find(name), globals()[f"recursive_{name}"], effort=0)
    assert report.status == "crashed" and "RecursionError" in repr(report)


@pytest.mark.parametrize("name", BRUTE)
def test_the_reason_arrives_at_the_right_answer(name):
    exercise = find(name)
    for args in exercise.inputs.small()[::7]:
        answer, blocks = exercise.reference(*args), exercise.evidence(*args)
        words = next(block.words for block in blocks if isinstance(block, Words))
        rows = next((block.rows for block in blocks if isinstance(block, Table)), ())
        if name == "stretch_sums":
            assert [int(row[-1]) for row in rows] == answer
        elif name == "digit_duel":
            assert any(row[-1] == "loses" for row in rows) is answer
        elif name == "fewest_strokes":
            fence = [None] * len(args[0])
            for (stroke,) in rows:
                _, stretch, _, colour = stroke.split()
                i, j = map(int, stretch.split(".."))
                fence[i : j + 1] = colour * (j + 1 - i)
            assert (len(rows), fence) == (answer, list(args[0]))
        elif name == "fewest_insertions":
            assert len(args[0]) - len(words.split('"')[1]) == answer
        elif name == "shortest_route":
            assert sum(map(int, words.split("length ")[1][:-1].split(" + "))) == answer
        elif rows:
            assert f" {answer}:" in words or f" {answer} in all" in words
        else:
            assert answer in (0, -1)
