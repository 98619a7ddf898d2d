"""Each judge's limits keep enough of an exercise's inputs to judge by."""

import pytest

from perfect_play.course.catalogue import all_exercises
from perfect_play.course.judges import JUDGES

every_judge = pytest.mark.parametrize(
    ("name", "judge"),
    [
        pytest.param(name, judge, id=f"{name}-{judge.method}")
        for name, exercise in all_exercises().items()
        for judge in exercise.judges
    ],
)


def own_inputs(name):
    inputs = all_exercises()[name].inputs
    return [*inputs.small(), *inputs.known(), *inputs.seeded()]


@every_judge
def test_small_known_and_many_inputs_are_within_the_limits(name, judge):
    inputs, own = all_exercises()[name].inputs, own_inputs(name)
    assert sum(judge.within(*args) for args in inputs.small()) >= 8
    # That exercise has few inputs, and turns some boards on their side, which its judge never does.
    enough = 31 if name == "count_paintings" else min(80, len(own))
    assert sum(judge.within(*args) for args in own) >= enough
    sizes = [len(repr(args)) for args in inputs.known() if judge.within(*args)]
    assert sizes and 4 * max(sizes) >= min(200, max(len(repr(args)) for args in own))


@every_judge
def test_a_judge_says_what_lies_beyond_it_just_if_something_does(name, judge):
    is_all_within = all(judge.within(*args) for args in own_inputs(name))
    assert bool(judge.beyond) == (bool(judge.form) or not is_all_within)


@every_judge
def test_every_form_of_answer_comes_up(name, judge):
    exercise = all_exercises()[name]
    cases = [args for args in own_inputs(name) if judge.within(*args) and len(repr(args)) < 80]
    answers = (exercise.reference(*args) for args in cases[:300])
    seen = {repr(judge.form(answer) if judge.form else answer) for answer in answers}
    if judge.number == 877:
        assert seen == {"True"}  # The point of that problem.
    else:
        assert len(seen) >= (3 if judge.number in (913, 1406, 1686) else 2)


@pytest.mark.parametrize(
    ("name", "inside", "outside"),
    [
        ("leftovers", ([5, 8],), ([5],)),
        ("lighter_half", ([1, 5],), ([0, 5],)),
        ("cutting_cost", (7, [3]), (7, [])),
        ("predict_the_winner", ([2, 3],), ([3, 3],)),
        ("flip_game", ("+" * 20,), ("+" * 21,)),
        ("equal_subsets", ([1] * 4, 2), ([1] * 5, 5)),
    ],
)
def test_the_edge_of_a_judges_limits(name, inside, outside):
    judge = JUDGES[name][-1]
    assert judge.within(*inside) and not judge.within(*outside)


def test_a_margin_in_each_judges_form():
    def forms(name):
        return [JUDGES[name][0].form(margin) for margin in (-4, 0, 4)]

    assert forms("front_margin") == ["Bob", "Tie", "Alice"]
    assert forms("heirlooms") == [-1, 0, 1]
    assert forms("row_margin") == [False, True, True]
