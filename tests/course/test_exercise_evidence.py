"""The evidence in a report arrives at the right answer."""

from itertools import product

import pytest

from perfect_play.course.catalogue import all_exercises, find
from perfect_play.engine.search import solve
from perfect_play.problems.can_i_win.rules import CanIWin, ExactTotal, MisereCanIWin, UseTwice
from perfect_play.problems.race_rules import MisereRace, Race
from perfect_play.problems.row.rules import MisereRow, OneOrTwo
from perfect_play.tutor import evidence
from perfect_play.tutor.pages import Table, Words
from support.exercises.lesson_03 import can_i_win
from support.exercises.tools import pool

EXERCISES = all_exercises()
WITH_A_PLAN = [name for name, e in EXERCISES.items() if 13 <= int(e.lesson[:2]) <= 16]


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("misere_nim", lambda stones: solve(MisereRace(3, stones)) > 0),
        ("misere_can_i_win", lambda n, total: solve(MisereCanIWin(n, total)) > 0),
        ("exact_total", lambda n, total: solve(ExactTotal(n, total)) > 0),
        ("use_twice", lambda n, total: solve(UseTwice(n, total)) > 0),
        ("misere_margin", lambda row: -solve(MisereRow(row))),
        ("take_one_or_two", lambda row: solve(OneOrTwo(row))),
    ],
)
def test_the_game_behind_the_evidence_is_the_game_of_the_exercise(name, answer):
    for args in EXERCISES[name].inputs.small():
        assert answer(*args) == EXERCISES[name].reference(*args), args


def test_each_line_of_play_is_won_by_the_player_that_it_names():
    for n, total in product(range(2, 6), range(6, 16)):
        if total <= sum(pool(n)):
            _, table = evidence.verdict(CanIWin(n, total))
            for _, line, winner in table.rows:
                picks = [int(pick) for pick in line.split(", ")]
                assert len(set(picks)) == len(picks) and sum(picks[:-1]) < total <= sum(picks)
                assert winner == ("first" if len(picks) % 2 else "second")
                assert (winner == "first") == can_i_win(n, total)
    assert [row[0] for row in evidence.verdict(Race(3, 8))[1].rows] == ["1", "2", "3"]


@pytest.mark.parametrize("name", WITH_A_PLAN)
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
