"""The chase's board, and working back from the ends."""

from random import Random

import networkx as nx
import pytest

from perfect_play import Chase, explore_backwards, play
from support.widgets.drive import assert_legible, click, named, names, tap

HOUSE = [[3, 4], [2, 4], [1, 3], [0, 2, 4], [0, 1, 3]]
GRAPH = nx.DiGraph(["SA", "SB", "AB", "AE", "BA", "XY", "YX", "YA"])


def test_the_rooms_that_may_be_entered_are_clicked_on_the_map():
    widget = play(Chase(HOUSE, mouse=2, cat=4, first="cat"))
    assert names(widget) == ["1", "3"]
    tap(widget, "1", "4")
    assert "The computer wins" in widget.picture.caption and not names(widget)
    assert_legible(widget.picture)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [((0, 2), "mouse's room"), ((1, 5), "cat's room"), ((2, 2), "different"), ((1, 2, 1), "first")],
)
def test_a_bad_start_is_named(arguments, words):
    with pytest.raises(ValueError, match=words):
        Chase(HOUSE, *arguments)


def test_a_click_settles_only_what_follows():
    widget = explore_backwards(GRAPH)
    tap(widget, "B: 1 open")
    assert widget.note == "Not yet: (B) has 1 open move, to (A)."
    for position in "EABS":
        assert "drawn" not in widget.picture.caption
        tap(widget, named(widget, f"{position}:"))
    assert names(widget) == ["S: W", "A: W", "B: L", "E: L", "X: D", "Y: D"]
    click(widget, "Restart")
    assert "6 not known" in widget.picture.caption


def test_the_replay_follows_the_function_and_says_where_it_errs():
    widget = explore_backwards(GRAPH, lambda graph: {"E": 0, "A": 1, "B": 2, "S": 3})
    assert {"S: W in 3", "X: D"} <= set(names(widget))
    tap(widget, "A: W in 1")
    assert {"S: 1 open", "B: 0 open", "Y: 1 open"} <= set(names(widget))
    assert "does not follow" in explore_backwards(GRAPH, lambda graph: {"E": True}).note
    assert "more can be" in explore_backwards(GRAPH, lambda graph: {"E": False}).note
    assert "must give a dict" in explore_backwards(GRAPH, lambda graph: [1]).problem
    assert "KeyError" in explore_backwards(GRAPH, lambda graph: graph["Z"]).problem


def test_values_of_plus_and_minus_one_are_verdicts_and_not_counts_of_moves():
    signs = {"E": -1, "A": 1, "B": -1, "S": 1, "X": 0, "Y": 0}
    widget = explore_backwards(GRAPH, lambda graph: signs)
    assert names(widget) == ["S: W", "A: W", "B: L", "E: L", "X: D", "Y: D"]
    counts = {"E": 0, "A": 1, "B": 2, "S": 3, "X": -1, "Y": -1}
    assert {"S: W in 3", "X: D"} <= set(names(explore_backwards(GRAPH, lambda graph: counts)))


def test_a_move_to_the_same_position_is_drawn_and_can_hold_a_draw():
    widget = explore_backwards(nx.DiGraph(["AA", "AB", "BE"]), lambda graph: {"E": 0, "B": 1})
    assert names(widget) == ["A: D", "B: W in 1", "E: L in 0"]
    assert_legible(widget.picture)


@pytest.mark.slow
@pytest.mark.parametrize("n", [1, 2, 12, 40])
def test_any_graph_within_the_limit_is_legible(n):
    graph = nx.gnm_random_graph(n, 2 * n, Random(n), directed=True)
    nx.set_node_attributes(graph, "a rather long label", "label")
    assert_legible(explore_backwards(graph).picture)


def test_what_cannot_be_drawn_is_refused():
    with pytest.raises(ValueError, match="at most 60"):
        explore_backwards(nx.path_graph(61, nx.DiGraph))
    with pytest.raises(TypeError, match="DiGraph"):
        explore_backwards(HOUSE)
