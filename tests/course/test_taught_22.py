"""Lesson 22's code against brute forces, the figures in its prose, and its dice game."""

from itertools import product
from types import SimpleNamespace

import pytest
from pytest import approx

from perfect_play import play_dice
from support.course import lessons
from support.exercises.lesson_22 import empty_jars
from support.widgets.drive import assert_legible

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def taught():
    return lessons.run(22)[0]


def stopping_at(stop, pot):
    return pot if pot >= stop else sum(stopping_at(stop, pot + face) for face in range(2, 7)) / 6


def test_each_pot_is_worth_what_the_best_place_to_stop_gives(taught):
    for cap in (0, 7, 23):
        best = [max(stopping_at(stop, pot) for stop in range(cap + 1)) for pot in range(cap + 6)]
        assert taught["pot_table"](cap) == approx(best)
    worth = taught["pot_table"](30)
    assert [pot for pot in range(36) if worth[pot] > pot] == list(range(20))
    assert round(worth[0], 2) == 8.14


def test_the_simulation_comes_within_its_tolerance(taught):
    for stop in (5, 20):
        assert taught["simulate"](stop, 100_000) == approx(stopping_at(stop, 0), abs=0.15)


def test_the_waits_for_every_face(taught):
    for sides in range(1, 7):
        assert taught["every_face"](sides) == empty_jars([1] * sides)
        assert taught["every_face_twice"](sides) == empty_jars([2] * sides)
    assert taught["every_face"](6) == approx(14.7)


def test_the_sliding_sum_changes_no_answer(taught):
    for goal, sides in product(range(7), range(1, 5)):
        runs = (run for n in range(goal + 1) for run in product(range(1, sides + 1), repeat=n))
        share = approx(sum(sides ** -len(run) for run in runs if sum(run) == goal))
        assert taught["hit_exactly"](goal, sides) == share == taught["hit_sliding"](goal, sides)
    assert taught["hit_sliding"](100, 6) == approx(1 / 3.5) == taught["six_sided"](100)


def test_a_turn_ends_at_a_stop_at_a_one_or_at_thirty():
    game, faces = play_dice(), iter([4, 6, 5, 1, *[2] * 15])
    game.random = SimpleNamespace(randint=lambda low, high: next(faces))
    buttons = {button.description: button for button in game.children[0].children}
    for press in ["Stop", "Roll", "Roll", "Stop", "Stop", "Roll", "Roll", "Stop", *["Roll"] * 15]:
        buttons[press].click()
        assert not game.problem
        assert_legible(game.picture)
    assert game.scores == [10, 0, 30] and "3 turns is 13.33" in game.picture.caption
    buttons["Restart"].click()
    assert repr(game) == repr(play_dice(seed=1))


def test_the_bent_coin():
    tosses = [10] * 3 + [2] * 7
    pairs = list(product(tosses, repeat=2))
    text = (lessons.ROOT / "notebooks" / "22_games_of_chance.ipynb").read_text(encoding="utf-8")
    assert f"0.7 × 2 = {sum(tosses) / len(tosses)}." in text
    assert f"tries, which is {pairs.count((10, 10)) / len(pairs)}." in text
