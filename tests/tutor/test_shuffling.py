"""The shuffled lines are the solution's own, and come between the last hint and the solution."""

import ast

import pytest
from bs4 import BeautifulSoup

from perfect_play import check
from perfect_play.course.catalogue import all_exercises, find
from perfect_play.tutor.shuffling import shuffled


def lines(source):
    return [line.strip() for line in source.splitlines() if line.strip()]


def test_the_lines_are_all_there_and_out_of_order():
    long = [each for each in all_exercises().values() if shuffled(each)]
    assert len(long) > 50
    for exercise in long:
        mixed = lines(shuffled(exercise)[1].source)
        right = [n for n in lines(ast.unparse(ast.parse(exercise.solution))) if n[:3] != '"""']
        assert sorted(mixed) == sorted(right) and mixed != right, exercise.name


@pytest.mark.parametrize("name", ["race_move", "bug_1"])
def test_a_single_line_and_a_mend_have_no_such_step(name):
    assert not shuffled(find(name))


def test_the_step_holds_the_solution():
    page = BeautifulSoup(check("nim", "def nim(stones): pass")._repr_html_(), "html.parser")
    titles = [fold.summary.text for fold in page("details")]
    assert titles[-3:] == [
        "Another hint",
        "A solution's lines, to put in order",
        "A worked solution",
    ]
