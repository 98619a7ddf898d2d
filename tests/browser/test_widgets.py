"""The widgets in real JupyterLab, by mouse and keyboard. The tests share one page and kernel."""

import io
import sys

import pytest
from nbformat import v4
from PIL import Image
from playwright.sync_api import expect

from support.browser.lab import PANEL, WIDE

pytestmark = pytest.mark.slow

SETUP = """
from functools import cache
from perfect_play import *
from support.games.readers_games import Chomp

@cache
def nim(stones):
    return any(not nim(stones - k) for k in (1, 2) if k <= stones)

def cell_margin(margin, row, i, j):
    return row[i] if i == j else max(row[i] - margin[i + 1][j], row[j] - margin[i][j - 1])
"""


@pytest.fixture(scope="module", autouse=True)
def notebook(lab):
    slide = {"slideshow": {"slide_type": "slide"}}
    path = f"import sys; sys.path[:0] = {sys.path!r}"
    cells = [v4.new_code_cell(code, metadata=slide) for code in (path + SETUP, "", "0")]
    lab.open_new("widgets.ipynb", cells)
    lab.run_all()


def live(lab, code):
    """Run this code, and give its output. The cell is not the active one, as after Run All."""
    lab.rewrite(1, code)
    output = lab.output(1)
    lab.command("notebook:run-cell")
    output.locator("svg[viewBox][aria-label], img").first.wait_for()
    lab.page.evaluate(f"{PANEL}.content.activeCellIndex = 2")
    return output


def button(output, name):
    return output.get_by_role("button", name=name, exact=True)


def expect_picture(output, words):
    expect(output.locator(f'svg[aria-label*="{words}"]')).to_be_visible()


def press(lab, *keys):
    for key in keys:
        lab.page.keyboard.press(key)


def test_a_game_is_played_on_the_board(lab):
    output = live(lab, "play(CanIWin(4, 6))")
    button(output, "1").click()
    expect_picture(output, "The computer played 2")
    expect(button(output, "2")).to_have_count(0)
    button(output, "3").click()
    expect_picture(output, "You win")


def test_a_readers_own_board_is_played_by_its_squares(lab):
    output = live(lab, "play(Chomp(2, 2))")
    square = output.locator("text", has_text="■").last.bounding_box()
    lab.page.mouse.click(square["x"] + square["width"] / 2, square["y"] + square["height"] / 2)
    expect(output.locator("svg [role=button]")).to_have_count(1)
    press(lab, "Enter")
    expect_picture(output, "You win")


@pytest.mark.parametrize("game", ["CanIWin(10, 40)", "Race(10, 40)"])
def test_a_double_click_plays_one_move_and_nothing_shifts(lab, game):
    output = live(lab, f"play({game})")
    button(output, "Two people").click()
    expect(button(output, "Two people")).to_have_attribute("aria-pressed", "true")
    place = button(output, "9").bounding_box()
    button(output, "7").dblclick(delay=80)
    button(output, "1").click()
    expect(output).to_contain_text("The sum is 8 of 40")
    assert button(output, "9").bounding_box() == place


def test_the_opponent_by_keyboard(lab):
    output = live(lab, "play(RowGame([1, 5, 233, 7]))")
    button(output, "Restart").focus()
    press(lab, "Tab", "ArrowRight")
    expect(button(output, "right 7")).to_be_focused()
    press(lab, "Space")
    expect(button(output, "right 5")).to_be_focused()
    expect(button(output, "right 5")).to_have_css("stroke-width", "4px")
    button(output, "Why?").press("Space")
    expect(output).to_contain_text("Your right 7 (move 1) threw the win away")
    button(output, "Undo").press("Space")
    button(output, "Why?").press("Space")
    expect(output).to_contain_text("left 1 ends at +222")


def test_keys_in_a_widget_do_not_reach_the_notebook_until_escape(lab):
    output = live(lab, "explore_bits(4)")
    for control in (button(output, "Add 3"), output.get_by_role("slider").first):
        control.click()
        press(lab, "d", "d", "x", "a", "m")
        assert [cell["cell_type"] for cell in lab.cells()] == ["code"] * 3
    expect_picture(output, "The set {3}")
    press(lab, "Escape", "ArrowDown")
    lab.page.wait_for_function(f"{PANEL}.content.activeCellIndex == 2")


def test_a_tree_is_labelled_by_mouse_with_the_feedback_beside_the_buttons(lab):
    output = live(lab, "explore_tree(CanIWin(2, 2), by_hand=True)")
    output.get_by_role("button", name="Label the position after 2:").click()
    button(output, "Win").click()
    note = output.get_by_role("status")
    expect(note).to_contain_text("Not quite")
    assert 0 < note.bounding_box()["y"] - button(output, "Win").bounding_box()["y"] < 45
    for left, answer in zip((3, 2, 1, 0), ("Loss", "Loss", "Win", "Win"), strict=True):
        button(output, answer).click()
        expect(output.locator("text", has_text="?")).to_have_count(left)
    expect(note).to_contain_text("The whole tree is labelled")
    expect(output.locator("svg [role=button]:focus")).to_have_count(1)  # the buttons have gone
    output.get_by_role("button", name="Explain, after 2:").click()
    expect(note).to_contain_text("The one that you clicked: The game is over there")


def test_a_double_click_on_an_answer_labels_one_node(lab):
    output = live(lab, "explore_tree(CanIWin(3, 4), by_hand=True)")
    button(output, "Loss").dblclick(delay=80)
    output.get_by_role("button", name="Label the position after 3:").click()
    expect(output).to_contain_text("rests on the positions below it")
    expect(output.locator("text", has_text="?")).to_have_count(11)


def test_answers_that_are_typed_ahead_of_the_kernel_all_count(lab):
    output = live(lab, "explore_interval_table(cell_margin, [2, 2, 19, 5])")
    output.get_by_role("checkbox").check()
    output.get_by_label("Your answer").click()  # This waits for the box to appear.
    output.get_by_label("Your answer").press_sequentially("2\n2\n19\n5\n")
    expect(output.get_by_role("status")).to_contain_text("Right, for margin[3][3]")


def test_a_number_typed_beside_a_slider_is_taken_whole_or_refused(lab):
    output = live(lab, "play(CanIWin(4, 6))")
    number = output.locator(".widget-readout").first
    for typed, leave, said in (("200", "Enter", "200 was not taken"), ("2.5", "Tab", "“2.5” is")):
        number.fill(typed)
        press(lab, leave)
        expect(output.get_by_role("alert")).to_contain_text(said)
        expect(number).to_have_text("4")
    number.fill("7")
    press(lab, "Enter")
    expect_picture(output, "Can I Win (7, 6)")
    expect(number).to_have_text("7")


def test_a_fault_in_the_rules_is_one_sentence_under_the_readers_line(lab):
    lab.rewrite(1, "class Mine(Chomp):\n    def after(self, bar, bite): pass\nplay(Mine(2, 2))")
    output = lab.output(1)
    lab.command("notebook:run-cell")
    expect(output).to_contain_text("Is a return missing?")
    assert "perfect_play" not in output.inner_text() and output.inner_text().count("\n") < 12


def test_the_call_explorer_stays_put_and_plays(lab):
    output = live(lab, "explore_calls(nim, 2)")
    place = button(output, "Next").bounding_box()
    lab.page.mouse.click(place["x"] + 9, place["y"] + 9)
    expect(output).to_contain_text("nim(2) begins.")
    assert button(output, "Next").bounding_box() == place
    press(lab, "Space")
    expect(output).to_contain_text("nim(1) begins.")
    output.locator(".widget-play button").first.press("Space")
    expect(output).to_contain_text("returns True, and stores it in the memo")


def test_the_table_quiz_by_keyboard(lab):
    output = live(lab, "explore_interval_table(cell_margin, [2, 9, 1, 5, 5, 2])")
    output.get_by_label("row", exact=True).fill("1, <i>five</i>")
    press(lab, "Enter")
    expect(output.get_by_role("alert")).to_contain_text("“<i>five</i>” is not a whole number")
    expect_picture(output, "Row [2, 9, 1, 5, 5, 2]")
    button(output, "j upward").press("Space")
    output.get_by_role("slider").last.press("Home")
    output.get_by_role("checkbox").press("Space")
    answer = output.get_by_label("Your answer")
    expect(answer).to_be_visible()
    for typed, reply in [("3", "Not quite"), ("2", "Right, for margin[0][0]"), ("9", "[1][1].")]:
        answer.press_sequentially(typed)
        answer.press("Enter")
        expect(output.get_by_role("status")).to_contain_text(reply)
        expect(answer).to_have_value("")


def test_a_cell_of_the_atlas_is_picked_by_mouse_and_then_by_keys(lab):
    output = live(lab, "explore_atlas(solve_all(solvers.can_i_win))")
    grid = output.locator("[data-grid]")
    columns, rows = map(int, grid.get_attribute("data-grid").split()[:2])
    box = grid.bounding_box()
    grid.click(position={"x": box["width"] * 11.5 / columns, "y": box["height"] * 9.5 / rows})
    expect(output.get_by_role("status")).to_have_text("Can I Win (10, 11): every first move loses.")
    press(lab, "ArrowRight")
    expect(output.get_by_role("status")).to_contain_text("(10, 12). Winning first moves: 1.")


def test_the_tree_by_keyboard_on_a_slide(lab):
    output = live(lab, "explore_tree(CanIWin(3, 4), by_hand=True)")
    lab.command("perfect-play:present")
    try:
        press(lab, "PageDown")
        button(output, "Loss").press("Enter")
        expect(output).to_contain_text("Right. The game is over there")
        press(lab, "Tab")  # only then are Up and Down the widget's
        output.get_by_role("slider", name="n", exact=True).press("ArrowUp")
        expect_picture(output, "Can I Win (4, 4)")
    finally:
        lab.command("perfect-play:leave")


def test_a_whole_picture_is_in_sight_on_a_small_laptop(lab):
    output = live(lab, "explore_calls(nim, 4)")
    lab.page.set_viewport_size({"width": 1024, "height": 700})
    lab.page.evaluate("jupyterapp.shell.expandLeft()")
    try:
        picture = output.locator(".perfect-play-picture")
        lab.page.wait_for_function("node => node.clientWidth < 700", arg=picture.element_handle())
        assert picture.evaluate("node => node.scrollWidth <= node.clientWidth")
    finally:
        lab.page.set_viewport_size(WIDE)


def test_a_board_fits_a_phone(lab):
    output = live(lab, "play(CanIWin(10, 40))")
    lab.page.evaluate("jupyterapp.shell.collapseLeft()")
    lab.page.set_viewport_size({"width": 390, "height": 844})
    try:
        expect(output.locator("svg[aria-label]")).not_to_have_attribute("width", "860")
        last = button(output, "10").bounding_box()
    finally:
        lab.page.set_viewport_size(WIDE)
        lab.page.evaluate("jupyterapp.shell.expandLeft()")
    assert last["x"] + last["width"] < 390 and min(last["width"], last["height"]) >= 40


def test_a_widget_works_although_its_script_was_slow_to_load(lab):
    lab.page.evaluate(
        """() => {  // As on a busy machine, anywidget's wait for the script runs out.
            window.realTimeout = AbortSignal.timeout;
            AbortSignal.timeout = () => {
                const waiting = new AbortController();
                queueMicrotask(() => waiting.abort());
                return waiting.signal;
            };
        }"""
    )
    try:
        output = live(lab, "play(Race(3, 10))")
    finally:
        lab.page.evaluate("() => { AbortSignal.timeout = realTimeout; }")
    button(output, "Computer starts").click()
    expect_picture(output, "The computer played 2")


def test_live_and_still_pictures_follow_the_dark_theme(lab):
    def shades(picture):
        """The shade of the paper, and that of the ink."""
        image = Image.open(io.BytesIO(picture.screenshot())).convert("L")
        counts = image.getcolors()
        paper = max(counts)[1]
        return paper, max((shade for _, shade in counts), key=lambda shade: abs(shade - paper))

    output = live(lab, "display(play(Race(2, 3)), draw_tree(Race(2, 2)))")
    still = output.get_by_alt_text("Race to 2 by steps of up to 2: 4 nodes")
    pictures = output.locator("svg[aria-label]"), still
    assert all(paper > 240 and ink < 40 for paper, ink in map(shades, pictures))
    for mark in (
        "classList.toggle('vscode-dark', on)",
        "dataset.vscodeThemeKind = on && 'vscode-dark'",
    ):
        for dark in (True, False):
            lab.page.evaluate(f"on => {{ document.body.{mark}; }}", dark)
            assert all((paper < 30 < 200 < ink) is dark for paper, ink in map(shades, pictures))
    lab.command("apputils:change-theme", theme="JupyterLab Dark")
    try:
        expect(lab.page.locator("body")).to_have_attribute("data-jp-theme-light", "false")
        lab.page.locator("#jupyterlab-splash").wait_for(state="detached")
        assert all(paper < 30 and ink > 200 for paper, ink in map(shades, pictures))
        button(output, "You start").focus()
        press(lab, "Shift+Tab", "Shift+Tab")
        expect(output.get_by_role("slider").last).to_have_css("outline-width", "3px")
    finally:
        lab.command("apputils:change-theme", theme="JupyterLab Light")
        expect(lab.page.locator("body")).to_have_attribute("data-jp-theme-light", "true")


@pytest.mark.parametrize("end", ["restartKernel()", "shutdown()"])
def test_a_widget_whose_kernel_has_gone_is_a_still_and_says_so(lab, end):
    """Last, since it ends the kernel that the others share."""
    output = live(lab, "from perfect_play import *\nplay(CanIWin(4, 6))")
    lab.page.evaluate(f"async () => {{ await {PANEL}.sessionContext.{end}; }}")
    expect(output).to_contain_text("Run its cell")
    expect(output.get_by_role("button")).to_have_count(0)
    expect_picture(output, "Can I Win (4, 6)")
