"""The board of merging stones, and the walk through a mask's submasks."""

import pytest

from perfect_play import MergeGame, explore_submasks, play
from support.widgets.drive import assert_legible, click, control, names, tap


def counting_down(mask):
    return [sub for sub in range(mask, 0, -1) if sub & mask == sub]


def test_every_stone_but_the_first_is_a_move():
    board = play(MergeGame([-1, 2, -3, 4, -5]))
    assert len(names(board)) == 4
    tap(board, "4 stones")
    assert [state.position for state in board.match.states[1:]] == [(2, -5), (-3,)]


def test_the_steps_follow_the_list_and_a_click_chooses_the_mask():
    walk = explore_submasks(counting_down, 4, 0b1011)
    click(walk, *["Next"] * 4)
    assert "8 of the 16 sets" in repr(walk) and "Visited: 1011, 1010, 1001, 1000, 0011." in repr(
        walk
    )
    tap(walk, "Mask 0110")
    click(walk, "Next")
    assert "4 of the 16 sets" in repr(walk) and "Visited: 0110, 0100." in repr(walk)
    control(walk, "n").value = 2
    assert "Mask 10 holds 2 of the 4" in repr(walk)


@pytest.mark.parametrize("mask", [0, 31])
def test_the_largest_lattice_is_legible(mask):
    walk = explore_submasks(counting_down, 5, mask)
    control(walk, "step").value = 31
    assert_legible(walk.picture)
    assert "Your function" not in walk.note and not walk.problem


@pytest.mark.parametrize(
    ("given", "said"),
    [
        ([5, 4, 1, 0], "Press Next"),
        ([5, 4, 3], "011, which is not inside 101"),
        ([5, 4, 4], "100 more than once"),
        ([4, 1], "leaves out 101"),
        ([5, -1], "not a list of masks of 3 bits"),
        (None, "gave None"),
    ],
)
def test_a_wrong_list_is_named(given, said):
    assert said in explore_submasks(lambda mask: given, 3, 0b101).note
