"""The pictures, the tree by hand, the table steppers and the worksheets."""

import gc
import re

import ipywidgets as w
import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from matplotlib.figure import Figure

import brute
import lessons
import perfect_play as pp
from drive import assert_legible, click, control, controls
from perfect_play import CanIWin, Game, Race, RowGame
from perfect_play.course.worksheets import tasks, worksheet
from perfect_play.drawing.positions import draw_positions
from perfect_play.drawing.trees import TALL, fitted_tree
from perfect_play.engine.search import Search, solver_for
from perfect_play.runtime.tables import IntervalFilling, MaskFilling

rows = st.lists(st.integers(-999, 999), min_size=1, max_size=10)
games = st.one_of(
    st.integers(1, 20).flatmap(lambda n: st.builds(CanIWin, st.just(n), st.integers(0, n * n))),
    st.builds(Race, st.integers(1, 60), st.integers(0, 100)),
    st.builds(RowGame, rows),
)


@pytest.fixture(scope="module")
def mask_rule():
    return lessons.run(5)[0]["cell_wins"]


@pytest.fixture(scope="module")
def interval_rule():
    return lessons.run(8)[0]["cell_margin"]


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
    assert f"{nodes:,} tree nodes, {positions:,} distinct" in draw_positions(CanIWin(*game)).caption
    assert ("Not shown" in pp.draw_tree(CanIWin(*game)).caption) is (nodes > 33)


def test_the_quick_counts_of_positions_match_a_plain_search():
    for game in [CanIWin(*game) for game in brute.small_games(5)] + [
        RowGame(range(k)) for k in range(6)
    ]:
        assert solver_for(game).count_positions() == Search(game).count_positions()


@given(games)
@settings(max_examples=150)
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
    assert_legible(draw_positions(game))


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
    markup = "".join(box.value for box in controls(opponent, w.HTML) + controls(tree, w.HTML))
    assert "&lt;b&gt;" in markup and "&lt;i&gt;x" in markup
    assert "<b>" not in markup and "<i>" not in markup


@pytest.mark.parametrize(
    ("text", "message"),
    [("1, x", "“x”"), ("1 " * 11, "the row has 11"), ("1000", "1000 is outside")],
)
def test_bad_input_keeps_the_last_good_picture(text, message, interval_rule):
    widget = pp.explore_interval_table(interval_rule, [1, 5, 2])
    picture, box = widget.picture, control(widget, "row")
    box.value = text
    assert message in widget.problem and widget.picture is picture and box.value == text
    click(widget, "Back")
    assert "[1, 5, 2]" in widget.picture.caption
    box.value = "nums = {4；4}"
    assert not widget.problem and "Row [4, 4]" in widget.picture.caption


def test_walking_down_and_up():
    widget = pp.explore_tree(CanIWin(6, 16))
    top = widget.picture.png
    click(widget, "6", "5")
    nodes = brute.tree_nodes(frozenset({1, 2, 3, 4}), 5)
    assert f"{nodes} nodes from here" in widget.picture.caption and "after 6 and 5" in widget.note
    click(widget, "Up", "Up", "Up")
    assert widget.picture.png == top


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
    assert "The whole tree is labelled" in widget.note


@given(rows)
@settings(max_examples=40)
def test_safe_interval_orders_fill_the_true_table(interval_rule, row):
    for order in ("by length", "i downward", "j upward"):
        filling = IntervalFilling(interval_rule, RowGame(row), order)
        assert all(v == brute.margin(row[i : j + 1]) for (i, j), v in filling.values.items())
        taken = [int(move.split()[1].replace("−", "-")) for _, move in filling.line]
        assert len(taken) == len(row) and sum(taken[::2]) - sum(taken[1::2]) == brute.margin(row)


def test_safe_mask_orders_fill_the_true_table(mask_rule):
    for n, total in brute.small_games(5):
        if total > sum(brute.pool_of(n)):
            continue  # the table has no way to say "draw"
        for order in ("full mask down", "largest sets first", "largest sums first"):
            values = MaskFilling(mask_rule, CanIWin(n, total), order).values
            assert values == {m: brute.mask_value(n, total, m) > 0 for m in range(2**n)}


def test_a_bad_order_stops_at_its_first_empty_read(mask_rule, interval_rule):
    intervals = pp.explore_interval_table(interval_rule, [1, 5, 2])
    intervals.order.value = "row by row"
    assert "margin[0][1] reads margin[1][1], which is still empty" in intervals.picture.caption
    masks = pp.explore_mask_table(mask_rule, 4, 6)
    masks.order.value = "0 upward"
    assert "table[0] reads table[1], which is still empty" in masks.picture.caption


@pytest.mark.parametrize("total", [1, 9, 15])
def test_every_step_of_the_largest_tables_is_legible(total, mask_rule, interval_rule):
    masks = pp.explore_mask_table(mask_rule, 5, total)
    intervals = pp.explore_interval_table(interval_rule, [-999, 999, total, 999, -999] * 2)
    for widget in (masks, intervals):
        for step in range(widget.stepper.slider.max, -1, -4):
            widget.stepper.slider.value = step
            assert_legible(widget.picture)
            assert not any(label.text.endswith("…") for label in widget.picture.labels)


def test_the_quiz_explains_a_wrong_value(interval_rule):
    widget = pp.explore_interval_table(interval_rule, [1, 5, 2])
    widget.stepper.slider.value, widget.quiz.value = 3, True
    assert "+4" not in [label.text for label in widget.picture.labels]
    for given_value, words in [
        ("6", "subtract it"),
        ("-4", "the other end gives more"),
        ("4", "Right"),
    ]:
        assert widget.stepper.step == 3
        control(widget, "Your answer").value = given_value
        assert words in widget.note and "5 − (+1) = +4" in widget.note
    assert widget.stepper.step == 4


def test_the_quiz_starts_again_when_no_cell_is_left_to_ask(mask_rule):
    widget = pp.explore_mask_table(mask_rule, 4, 10)
    widget.stepper.slider.value, widget.quiz.value = 99, True
    assert "What goes in table[15]?" in widget.picture.caption
    control(widget, "n").value = 2
    assert control(widget, "total").value == control(widget, "total").max == 3


def test_the_mask_quiz(mask_rule):
    widget = pp.explore_mask_table(mask_rule, 4, 6)
    widget.stepper.slider.value, widget.quiz.value = 14, True
    click(widget, "Win")
    assert "a win for your opponent" in widget.note
    click(widget, "Loss")
    assert widget.note.startswith("Right, for table[1]")


def test_an_edited_rule_changes_the_picture():
    widget = pp.explore_interval_table(lambda margin, row, i, j: sum(row[i : j + 1]), [1, 5, 2])
    widget.stepper.slider.value = 3
    assert "But this rule writes +6" in widget.picture.caption


def test_the_three_views_of_a_mask_stay_linked():
    widget = pp.explore_bits(6, 13)
    click(widget, "3", "6")
    assert widget.picture.caption == "The set {1, 4, 6} is the bits 101001, the integer 41."
    widget.n.value = 4
    assert widget.mask.value == 9 and control(widget, "4").button_style == "primary"


def test_the_atlas_names_winning_first_moves():
    widget = pp.explore_atlas(lessons.run(11)[0]["atlas"])
    widget.n.value, widget.total.value = 6, 16
    pool = brute.pool_of(6)
    winning = [str(p) for p in sorted(pool) if brute.pick_game(pool - {p}, 16 - p)[0] < 0]
    assert re.findall(r"\d+", widget.note.partition("moves:")[2]) == winning


def test_the_setup_check_answers():
    widget = pp.check_setup()
    click(widget, "Press me")
    assert "All is well" in widget.children[1].value


def test_500_redraws_leak_nothing_and_no_slider_reports_while_dragged():
    def alive():
        gc.collect()
        return sum(issubclass(type(thing), Figure | w.Widget) for thing in gc.get_objects())

    widget = pp.explore_tree(CanIWin(3, 4))
    before = alive()
    for k in range(500):
        control(widget, "total").value = k % 7
    assert alive() <= before
    assert not any(slider.continuous_update for slider in controls(widget, w.IntSlider))


def test_worksheets_differ_by_seed_and_their_keys_are_right():
    assert worksheet(7) == worksheet(7)
    sheets = [list(tasks(seed)) for seed in range(30)]
    assert len({tuple(str(task.game) for task in sheet) for sheet in sheets}) == 30
    for race, *others in sheets:
        wins = brute.race_wins(race.game.largest, race.game.total)
        assert ("first player wins" in race.answer()) is wins
        for task in others:
            value = brute.game_value(task.game, task.game.start)
            scored = isinstance(task.game, RowGame)
            assert ("first player wins" in task.answer()) is (value > 0 or (scored and value == 0))
            assert "wins" not in task.blank.caption and "Not shown" not in task.blank.caption
            assert not any(re.fullmatch(r"[WL]|[+−]\d+", label.text) for label in task.blank.labels)
            assert_legible(task.filled)
        row = others[-1].game.row
        cells = [brute.margin(row[i : j + 1]) for i in range(5) for j in range(i, 5)]
        shown = [label.text.replace("−", "-") for label in others[-1].filled.labels]
        assert [int(text) for text in shown if re.fullmatch(r"[+-]\d+|0", text)] == cells
