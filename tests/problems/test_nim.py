"""Nim's board, its binary columns, and the stepper for Grundy numbers."""

from functools import reduce
from itertools import product
from operator import xor

import networkx as nx
import pytest

from perfect_play import Nim, explore_columns, explore_grundy, play, solve
from perfect_play.engine.search import Search
from perfect_play.problems.nim_solver import NimSolver
from perfect_play.problems.nim_views import judged
from support.widgets.drive import assert_legible, click, control, names, tap

FORK = nx.DiGraph([("c", "b"), ("c", "a"), ("b", "a"), ("d", "c")])


def right_numbers(graph):
    return {"a": 0, "b": 1, "c": 2, "d": 0}


def test_every_stone_is_a_move_to_click():
    board = play(Nim([3, 4, 5]))
    assert len(names(board)) == 12
    tap(board, "heap 0 down to 1")
    assert board.match.states[1].position == (1, 4, 5)


@pytest.mark.parametrize("heaps", [[0], [0, 2, 0], [7], [40, 2], [1] * 11])
def test_any_shape_of_heaps_can_be_played(heaps):
    board = play(Nim(heaps))
    assert_legible(board.picture)
    assert len(names(board)) == sum(heaps)


def test_the_note_praises_exactly_the_winning_moves():
    game = Nim([3, 5, 7])
    moves = {game.after(game.start, move) for move in game.moves(game.start)}
    for heaps in product(range(8), repeat=3):
        note = judged(game.start, heaps)
        assert note.startswith("That is a move") == (heaps in moves)
        assert ("every column even" in note) == (heaps in moves and solve(Nim(heaps)) < 0)


def test_bits_are_flipped_and_put_back():
    columns = explore_columns([3, 4, 5])
    tap(columns, "Flip the 2 of heap 1")
    assert "Odd columns: none" in repr(columns) and "grown from 4 to 6" in columns.note
    click(columns, "Put back")
    assert "3, 4 and 5. Odd columns: 2." in repr(columns)


@pytest.mark.parametrize(("typed", "said"), [("3, -1", "at least 0"), ("1 " * 11, "1 to 10 heaps")])
def test_bad_heaps_keep_the_picture(typed, said):
    columns = explore_columns([3, 4, 5])
    control(columns, "heaps").value = typed
    assert said in columns.problem and "3, 4 and 5" in repr(columns)


def test_a_click_shows_what_a_position_reaches():
    stepper = explore_grundy(right_numbers, FORK)
    tap(stepper, "Position c")
    assert "number 2: its moves reach the numbers 0 and 1" in repr(stepper) and not stepper.note


def test_the_quiz_explains_a_wrong_answer_and_ends_with_the_last_number():
    stepper = explore_grundy(right_numbers, FORK)
    control(stepper, "Quiz me").value = True
    box = control(stepper, "Your answer")
    replies = ["Right", "a move reaches", "a smaller number", "start at 0", *["Right"] * 3]
    for answer, reply in zip([0, 0, 2, -1, 1, 2, 0], replies, strict=True):
        assert "What is the number" in repr(stepper)
        box.value = str(answer)
        assert reply in stepper.note
    assert "from the left: 0, 1, 2, 0." in repr(stepper)


@pytest.mark.parametrize(
    ("given", "said"),
    [
        ({"a": 0, "b": 1, "c": 2, "d": 3}, "position d the number 3, but"),
        ({"a": 0}, "not a dict with an int for each position"),
        (None, "gave None"),
    ],
)
def test_wrong_numbers_are_named(given, said):
    stepper = explore_grundy(lambda graph: given, FORK)
    assert said in stepper.note
    assert_legible(stepper.picture)


@pytest.mark.parametrize(
    ("graph", "said"),
    [
        (nx.DiGraph([(1, 2), (2, 1)]), "is a cycle"),
        (nx.DiGraph(), "1 to 15 positions"),
        (nx.path_graph(16, nx.DiGraph), "1 to 15 positions"),
        (nx.path_graph(3), "must be a networkx DiGraph"),
    ],
)
def test_a_graph_that_cannot_be_numbered_is_refused(graph, said):
    with pytest.raises((TypeError, ValueError), match=said):
        explore_grundy(right_numbers, graph)


def test_the_fast_solver_agrees_with_the_search():
    for heaps in [(), (0, 3), (1, 2, 3), (2, 4, 1, 3)]:
        fast, search = NimSolver(heaps), Search(Nim(heaps))
        assert fast.count_positions() == search.count_positions()
        for position in product(*(range(size + 1) for size in heaps)):
            assert fast.value(position) == search.value(position)
            assert fast.size(position) == search.size(position)


def test_heaps_of_ones_own_can_be_typed():
    widget = play(Nim([3, 4, 5]))
    control(widget, "heaps").value = "15 " * 7 + "9"
    tap(widget, "heap 0 down to 0")
    assert not widget.problem and reduce(xor, widget.match.position) == 0
    control(widget, "heaps").value = "16"
    assert "at most 15" in widget.problem
