"""What all widgets share: faulty code, messages, controls, and what they import."""

import ast
import subprocess
import sys
from pathlib import Path

import ipywidgets as w
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import perfect_play as pp
from perfect_play import CanIWin, Game, Race, RowGame
from perfect_play.drawing.canvas import Canvas
from perfect_play.engine.boards import Board, Slider, Tile
from perfect_play.engine.game import RulesError
from perfect_play.runtime import budget, runner
from perfect_play.widgets.controls import Stepper
from perfect_play.widgets.panel import Panel, row_of
from support.games import brute
from support.games.readers_games import Squares
from support.widgets.drive import assert_legible, click, control, controls, names, tap

WIDGETS = [pp.play, pp.explore_tree, pp.explore_positions]


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(runner, "SECONDS", 0.05)
    monkeypatch.setattr(budget, "STEP_SECONDS", 0)


class Stuck(Race):
    """It never finishes listing the moves at 9."""

    def moves(self, position):
        while position == 9:
            pass
        return super().moves(position)


@pytest.mark.parametrize("make", WIDGETS)
def test_an_endless_rule_gets_a_message_and_the_widget_lives(make, impatient):
    widget = make(Stuck(3, 12))
    assert "moves ran for too long" in widget.view.problem and widget.problem in repr(widget)
    for button in controls(widget, w.Button):
        button.click()
        assert "moves ran for too long" in widget.problem
    control(widget, "total").value = 5
    good = widget.view.svg
    assert not widget.problem and "Race to 5" in widget.picture.caption
    control(widget, "total").value = 10
    assert "ran for too long" in widget.problem
    assert control(widget, "total").value == 5 and widget.view.svg == good


@pytest.mark.slow
@given(
    st.sampled_from(WIDGETS),
    st.sampled_from(["moves", "after", "ending", "label", "points"]),
    st.integers(0, 7),
    st.sampled_from([ZeroDivisionError, SystemExit, None, "<b>", [], -1, 7]),
    st.randoms(),
)
@settings(max_examples=100)
def test_a_faulty_game_gets_a_message_or_a_true_picture(make, method, where, fault, chance):
    def faulty(self, position, *move):
        if position != where:
            return getattr(Squares, method)(self, position, *move)
        if isinstance(fault, type):
            raise fault
        return fault

    game = type("Faulty", (Squares,), {method: faulty, "start": 7})()
    try:
        widget = make(game)
    except RulesError as error:
        assert str(error).endswith((".", "?"))
        return
    for _ in range(4):
        if names(widget):
            tap(widget, chance.choice(names(widget)))
        assert not widget.problem or isinstance(fault, type) or fault == "<b>", widget.problem
        assert not widget.problem or "raised by" in widget.problem
        assert_legible(widget.picture)
        assert "<b>" not in widget.view.svg
    if make is pp.explore_tree and not widget.problem:
        for _, node in widget.tree.nodes(data="node"):
            value = brute.game_value(game, node.position)
            assert node.look == ("win" if value > 0 else "loss" if value < 0 else "draw")


def test_a_move_whose_picture_fails_is_not_made():
    class Shy(Squares):
        def label(self, stones):
            return str(100 // (stones - 19))

    widget = pp.play(Shy())
    widget.seating.value = "Two people"
    tap(widget, "1")
    assert "ZeroDivisionError" in widget.problem and "label" in widget.problem
    tap(widget, "4")
    assert widget.match.position == 16 and not widget.problem


def test_a_refused_row_keeps_its_message_until_it_is_mended():
    widget = pp.play(RowGame([1, 5, 2]))
    control(widget, "row").value = "1, five"
    assert widget.problem == "“five” is not a whole number."
    click(widget, "Why?")
    assert "“five”" in widget.view.problem and control(widget, "row").value == "1, five"
    control(widget, "row").value = "1, 5"
    assert widget.view.problem == "" and "Row [1, 5]" in widget.picture.caption


class Steps(Panel):
    def __init__(self):
        super().__init__()
        self.stepper, self.keys_clicked = Stepper(self), []
        self.stepper.reset(5)
        self.lay_out(row_of(*self.stepper.controls))

    def clicked(self, key):
        self.keys_clicked.append(key)

    def render(self):
        canvas = Canvas(f"Step {self.stepper.step}", 100)
        canvas.grid(0, 40, 10, 10, 8, 4, (0, 0), "cells", "the cells")
        return canvas.picture(), ""


@pytest.mark.parametrize(("button", "step"), [("Back", 2), ("Next", 4)])
def test_back_and_next_pause_the_playback(button, step):
    widget = Steps()
    widget.stepper.player.playing = True
    widget.stepper.player.value = 3
    click(widget, button)
    assert not widget.stepper.player.playing and widget.stepper.player.value == step
    assert widget.picture.caption == f"Step {step}."


def test_a_grid_reports_its_cell_and_a_late_click_is_dropped():
    widget = Steps()
    tap(widget, "the cells", cell=(7, 3))
    widget.view._handle_custom_msg({"key": "gone", "cell": []}, [])
    assert widget.keys_clicked == ["cells 7 3"] and not widget.problem


class Coins(Game):
    """A new problem, whole: take one or two coins from the right."""

    def __init__(self, coins):
        self.coins = self.start = coins

    def moves(self, left):
        return range(1, min(2, left) + 1)

    def after(self, left, taken):
        return left - taken

    def widget_board(self, left, played):
        owners = [turn % 2 for turn, taken in enumerate(played) for _ in range(taken)]
        tiles = [Tile("¢", left - k) for k in range(left)]
        return Board(tiles + [Tile("¢", owner=owner) for owner in reversed(owners)], words="Take!")

    def widget_settings(self):
        return [Slider("coins", 1, 9)]


def test_a_new_problem_brings_its_own_board_and_controls():
    widget = pp.play(Coins(5))
    assert names(widget) == ["2", "1"] and "Take!" in widget.view.svg
    control(widget, "coins").value = 4
    tap(widget, "1")
    tap(widget, names(widget)[0])
    assert "You win" in widget.picture.caption and widget.view.svg.count(">¢<") == 4
    for make in WIDGETS[1:]:
        explorer = make(Coins(5))
        control(explorer, "coins").value = 2
        assert explorer.search.game.coins == 2


def test_the_generic_packages_name_no_game():
    package = Path(pp.__file__).parent
    for path in (
        p for name in ("engine", "drawing", "widgets") for p in (package / name).glob("*.py")
    ):
        tree = ast.parse(path.read_text(encoding="utf-8"))
        used = {getattr(node, "id", getattr(node, "name", "")) for node in ast.walk(tree)}
        assert not used & {"CanIWin", "Race", "RowGame"}, path.name


def test_a_subclass_inherits_the_board_and_controls_that_still_fit_it():
    class Banned(CanIWin):
        board = settings = "the reader's own"

        def __init__(self, n, total, banned):
            super().__init__(n, total)
            self.banned = banned

        def moves(self, position):
            return [move for move in super().moves(position) if move != self.banned]

    class Doubling(Race):
        def __init__(self):
            super().__init__(2, 9)

        def moves(self, position):
            return ["halve", "less one"] if position else []

        def after(self, position, move):
            return position // 2 if move == "halve" else position - 1

    widget = pp.play(Banned(4, 6, banned=2))
    control(widget, "n").value = 5
    assert names(widget) == ["1", "3", "4", "5"] and "The sum is 0 of 6" in widget.view.svg
    widget = pp.play(Doubling())
    assert names(widget) == ["halve", "less one"] and "The sum" not in widget.view.svg
    assert not controls(widget, w.IntSlider)


LIVE = """
import sys
import perfect_play as pp

def use(widget):
    widget.view._handle_custom_msg({"key": widget.picture.targets[0].key, "cell": []}, [])
    assert not widget.problem
    return widget

heavy = {"matplotlib", "numpy", "PIL"}
game = pp.CanIWin(4, 6)
widgets = [use(pp.play(game))]
assert "networkx" not in sys.modules
widgets += map(use, [pp.explore_tree(game), pp.explore_positions(game), pp.explore_bits(4)])
assert not heavy & set(sys.modules), heavy & set(sys.modules)
sys.modules.update(dict.fromkeys(heavy))  # as in a browser, where they cannot be imported
for shown in [*widgets, pp.draw_tree(game)]:
    assert "image/svg+xml" in shown._repr_mimebundle_()[0]["text/html"]
"""


@pytest.mark.slow
def test_live_widgets_need_neither_matplotlib_nor_numpy():
    folder = Path(pp.__file__).parents[1]
    done = subprocess.run([sys.executable, "-c", LIVE], cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
