"""The pictures, the tree by hand, the positions and the bits."""

import gc

import ipywidgets as w
import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from matplotlib.figure import Figure

import perfect_play as pp
from perfect_play import CanIWin, Game, Race, RowGame
from perfect_play.drawing.positions import fitted_positions, positions_picture
from perfect_play.drawing.trees import TALL, fitted_tree
from perfect_play.engine.search import Search, solver_for
from support.games import brute
from support.widgets.drive import assert_legible, click, control, controls, named, names, tap

rows = st.lists(st.integers(-999, 999), min_size=1, max_size=10)
games = st.one_of(
    st.integers(1, 20).flatmap(lambda n: st.builds(CanIWin, st.just(n), st.integers(0, n * n))),
    st.builds(Race, st.integers(1, 60), st.integers(0, 100)),
    st.builds(RowGame, rows),
)


@pytest.mark.parametrize(
    ("game", "nodes", "positions"),
    [
        ((3, 4), 12, 8),
        ((4, 6), 33, 15),
        ((5, 9), 128, 30),
        ((6, 16), 1165, 64),
        ((10, 11), 1027, 208),
        ((10, 40), 2_281_901, 1014),
        ((15, 100), 1_028_347_632_076, 32_758),
    ],
)
def test_known_counts(game, nodes, positions):
    assert (
        f"{nodes:,} tree nodes, {positions:,} distinct"
        in pp.explore_positions(CanIWin(*game)).picture.caption
    )
    assert ("Not shown" in pp.draw_tree(CanIWin(*game)).caption) is (nodes > 33)


def test_the_quick_counts_of_positions_match_a_plain_search():
    for game in [CanIWin(*game) for game in brute.small_games(5)] + [
        RowGame(range(k)) for k in range(6)
    ]:
        assert solver_for(game).count_positions() == Search(game).count_positions()


@pytest.mark.slow
@given(games)
@settings(max_examples=12)
def test_any_tree_is_legible_and_accounts_for_every_node(game):
    search = solver_for(game)
    tree = fitted_tree(search, game.start, TALL)
    hidden = sum(count for _, count in tree.nodes(data="hidden"))
    assert nx.is_arborescence(tree) and tree.graph["shown"] + hidden == search.size(game.start)
    marked = [
        move
        for *_, move in sorted(e for e in tree.edges(data="move") if tree.edges[e[:2]]["marked"])
    ]
    assert marked == [str(option.move) for option in search.line(game.start)][: len(marked)]
    assert marked or search.is_over(game.start)
    assert_legible(pp.draw_tree(game))
    assert_legible(positions_picture(search, fitted_positions(search)))


def test_text_from_a_user_stays_text():
    class Odd(Game):
        start = 1

        def moves(self, position):
            return ["<b>$\\x$"] * position

        def after(self, position, move):
            return 0

        def label(self, position):
            return '$\\oops{$ 漢 "><i>' * 9

    assert pp.draw_tree(Odd()).png.startswith(b"\x89PNG")
    opponent, tree = pp.play(Odd()), pp.explore_tree(RowGame([1]))
    click(opponent, "Why?")
    control(tree, "row").value = "<i>x</i> 1"
    assert "&lt;b&gt;" in opponent.view.svg and "<b>" not in opponent.view.svg
    assert "<b>" in opponent.view.note and "<i>x" in tree.view.problem  # which are set as text
    still = opponent._repr_mimebundle_()[0]["text/html"] + tree._repr_mimebundle_()[0]["text/html"]
    assert "&lt;i&gt;x" in still and "<i>" not in still


def test_walking_down_and_up():
    widget = pp.explore_tree(CanIWin(6, 16))
    top = widget.picture.svg
    tap(widget, named(widget, "after 6:"))
    tap(widget, named(widget, "after 6 and 5:"))
    nodes = brute.tree_nodes(frozenset({1, 2, 3, 4}), 5)
    assert f"{nodes} nodes from here" in widget.picture.caption and "after 6 and 5" in widget.note
    tap(widget, "Go up")
    click(widget, "Up", "Up")
    assert widget.picture.svg == top and not widget.problem


def test_every_first_move_can_be_reached_in_a_tree_too_wide_to_show():
    widget, seen = pp.explore_tree(Race(50, 60)), set()
    for _ in range(5):
        seen |= {int(move) for _, _, move in widget.tree.edges([()], data="move") if move}
        tap(widget, "More moves at the start")
    assert seen == set(range(1, 51))


def test_a_click_on_a_position_says_where_its_moves_lead():
    widget = pp.explore_positions(CanIWin(4, 6))
    tap(widget, named(widget, "6 to go"))
    assert widget.note == "From there, 1 leaves L, 2 leaves W, 3 leaves W and 4 leaves W."


@pytest.mark.parametrize("total", [5, 6])
def test_the_strategy_has_one_move_for_the_winner_and_all_for_the_loser(total):
    widget = pp.explore_tree(game := CanIWin(4, total))
    widget.mode.value = "Winning strategy"
    for key, node in widget.tree.nodes(data="node"):
        wins = brute.mask_value(4, total, node.position) > 0
        assert widget.tree.out_degree(key) == (1 if wins else len(game.moves(node.position)))


@pytest.mark.parametrize("game", [CanIWin(3, 4), CanIWin(2, 9), RowGame([1, 5, 2])], ids=str)
def test_labelling_by_hand(game):
    widget = pp.explore_tree(game, by_hand=True)

    def answer(value):
        if isinstance(game, RowGame):
            control(widget, "Your answer").value = str(value)
        else:
            click(widget, {1: "Win", 0: "Draw", -1: "Loss"}[value])

    assert "wins" not in widget.picture.caption
    for left in range(len(widget.tree), 0, -1):
        assert [label.text for label in widget.picture.labels].count("?") == left
        right = brute.game_value(
            game, widget.tree.nodes[widget.labelling.waiting[0]]["node"].position
        )
        answer(0 if right else 1)
        assert widget.note.startswith("Not quite")
        answer(right)
        assert widget.note.startswith("Right")
    assert "The whole tree is labelled" in widget.note and widget.verdict_box not in controls(
        widget
    )


def test_a_click_chooses_what_to_label_and_labels_are_kept():
    widget = pp.explore_tree(CanIWin(3, 4), by_hand=True)
    tap(widget, named(widget, "position after 3:"))
    assert "rests on the positions below it" in widget.note
    click(widget, "Loss")
    tap(widget, named(widget, "position after 3 and 2:"))
    click(widget, "Loss")
    tap(widget, named(widget, "position after 3:"))
    click(widget, "Win")
    labelled = widget.picture.svg
    assert labelled.count(">?<") == 9
    assert not any(": W" in name or ": L" in name for name in names(widget) if "Label" in name)
    click(widget, "Up")
    tap(widget, named(widget, "Explain, after 3 and 2:"))
    assert widget.picture.svg == labelled and "The game is over there" in widget.note
    widget.mode.value = "Every move"
    tap(widget, named(widget, "Go down, after 3:"))
    tap(widget, named(widget, "Explain, after 3 and 2:"))
    click(widget, "Up")
    widget.mode.value = "Label it yourself"
    assert widget.picture.svg == labelled


@pytest.mark.parametrize("game", [CanIWin(10, 40), CanIWin(20, 152), Race(40, 60)], ids=str)
def test_no_verdict_is_asked_for_that_rests_on_hidden_moves(game):
    widget = pp.explore_tree(game, by_hand=True)
    for key in widget.labelling.waiting:
        shown = [child for child in widget.tree[key] if child[0] != "more"]
        assert len(shown) == len(game.moves(widget.tree.nodes[key]["node"].position))
    assert widget.labelling.waiting or "Click a folded box" in widget.note


def test_the_three_views_of_a_mask_stay_linked():
    widget = pp.explore_bits(6, 13)
    tap(widget, "Remove 3", "Add 6")
    assert widget.picture.caption == "The set {1, 4, 6} is the bits 101001, the integer 41."
    widget.n.value = 4
    assert widget.mask.value == 9 and names(widget) == ["Remove 4", "Add 3", "Add 2", "Remove 1"]
    for widget.n.value, widget.view.room in [(10, 900), (10, 280), (1, 280)]:
        widget.mask.value = widget.mask.max
        assert_legible(widget.picture)


def test_the_setup_check_answers():
    widget = pp.check_setup()
    click(widget, "Press me")
    assert "All is well" in widget.view.note


@pytest.mark.slow
def test_many_redraws_leak_nothing_and_no_slider_reports_while_dragged():
    def alive():
        gc.collect()
        return sum(issubclass(type(thing), Figure | w.Widget) for thing in gc.get_objects())

    widget = pp.explore_tree(CanIWin(3, 4))
    before = alive()
    for k in range(60):
        control(widget, "total").value = k % 7
    assert alive() <= before
    assert not any(slider.continuous_update for slider in controls(widget, w.IntSlider))
