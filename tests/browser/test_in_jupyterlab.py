"""The lessons in real JupyterLab: as saved, run, used with mouse and keyboard, and as slides."""

import os
import shutil
import urllib.error
import urllib.request
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from lab import LESSONS, Lab, serve

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        found = shutil.which("chromium") or shutil.which("chromium-browser")
        path = found or playwright.chromium.executable_path
        if not Path(path).exists():
            give_up = pytest.fail if os.environ.get("PERFECT_PLAY_REQUIRE_BROWSER") else pytest.skip
            give_up("No Chromium: install it, or run `playwright install chromium`.")
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture(scope="module")
def server(browser, tmp_path_factory):
    with serve(tmp_path_factory.mktemp("lab")) as started:
        yield started


@pytest.fixture
def lab(browser, server):
    lab = Lab(browser, *server)
    yield lab
    lab.close()


def live(lab, number, text):
    """Run a lesson, and give the output of the widget whose cell holds this text."""
    lab.open(LESSONS[number])
    lab.run_all()
    return lab.cell(text)


def button(output, name):
    return output.get_by_role("button", name=name, exact=True)


def expect_picture(output, words):
    expect(output.locator(f'img[alt*="{words}"]')).to_be_visible()


def test_the_token_is_required(server):
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with pytest.raises(urllib.error.HTTPError, match="403"):
        direct.open(f"{server[0]}/api/contents")


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_lesson_opens_runs_answers_and_presents(lab, lesson):
    lab.open(lesson)
    cells = lab.cells()
    widget = next(
        cell["source"]
        for cell in cells
        if cell["cell_type"] == "code"
        and cell["source"].splitlines()[-1].startswith(("play(", "explore_"))
        and "Chomp" not in cell["source"].partition("play(")[2]
    )
    expect(lab.cell(widget).locator("img")).to_be_visible()
    expect(lab.page.get_by_text("model not found")).to_have_count(0)

    lab.run_all()
    outputs = [output for cell in lab.cells() for output in cell.get("outputs", [])]
    assert not [o for o in outputs if o["output_type"] == "error" or o.get("name") == "stderr"]
    output = lab.cell(widget)
    picture = output.locator(".perfect-play img")
    before = picture.get_attribute("src")
    if output.get_by_role("slider").count():
        output.get_by_role("slider").first.press("ArrowRight")
    elif output.get_by_role("textbox").count():
        output.get_by_role("textbox").fill("nums = [3, 1, 4, 1]")
        output.get_by_role("textbox").press("Enter")
    else:
        button(output, "Winning strategy").click()
    expect(picture).not_to_have_attribute("src", before)

    shown = 0
    for index, slide in lab.slides():
        where = f"the slide that starts with cell {index}: {slide}"
        assert slide["top"] >= 0 and slide["bottom"] <= 720 and slide["right"] <= 1280, where
        assert slide["clipped"] <= 2 and slide["smallest"] >= 18, where
        shown += slide["cells"]
    assert shown == sum(
        cell["metadata"].get("slideshow") != {"slide_type": "skip"} for cell in cells
    )


def test_an_overfull_slide_is_noticed(lab):
    lab.open(LESSONS[0])
    lab.rewrite(0, "A line.\n\n" * 30)
    expect(lab.page.locator(".jp-RenderedMarkdown p", has_text="A line.")).to_have_count(30)
    _, slide = next(lab.slides())
    assert slide["top"] < 0 or slide["bottom"] > 720 or slide["clipped"] > 2


def test_the_opponent_by_keyboard(lab):
    output = live(lab, 7, "play(RowGame")
    button(output, "Restart").focus()
    for key in ("Tab", "Tab", "Space"):
        lab.page.keyboard.press(key)
    expect(output).to_contain_text("Your right 7 (move 1) threw the win away")
    button(output, "Undo").press("Space")
    button(output, "Why?").press("Space")
    expect(output).to_contain_text("left 1 ends at +222")


def test_the_call_explorer_by_keyboard(lab):
    output = live(lab, 3, "explore_calls(with_dict")
    button(output, "Next").press("Space")
    expect(output).to_contain_text("wins({1,2,3,4}, 10) begins.")
    output.locator(".widget-play button").first.press("Space")
    expect(output).to_contain_text("returns True, and the memo keeps it")


def test_the_table_quiz_by_keyboard(lab):
    output = live(lab, 8, "explore_interval_table(cell")
    output.get_by_label("row", exact=True).fill("1, five")
    lab.page.keyboard.press("Enter")
    expect(output).to_contain_text("“five” is not a whole number")
    expect_picture(output, "Row [2, 9, 1, 5, 5, 2]")
    button(output, "j upward").press("Space")
    output.get_by_role("checkbox").press("Space")
    answer = output.get_by_label("Your answer")
    expect(answer).to_be_visible()
    for typed, reply in [("3", "Not quite"), ("2", "Right, for margin[0][0]"), ("9", "[1][1].")]:
        answer.press_sequentially(typed)
        answer.press("Enter")
        expect(output).to_contain_text(reply)
        expect(answer).to_have_value("")


def test_the_tree_by_keyboard_on_a_slide(lab):
    output = live(lab, 2, "by_hand=True")
    lab.command("deck:start")
    button(output, "Loss").press("Space")
    expect(output).to_contain_text("Right. The game is over there")
    output.get_by_role("slider").first.press("ArrowRight")
    expect_picture(output, "Can I Win (4, 4)")


def test_a_lesson_that_was_run_and_saved_reopens_with_pictures(lab):
    live(lab, 0, "play(")
    lab.command("docmanager:save")
    lab.page.evaluate("jupyterapp.serviceManager.sessions.shutdownAll()")
    lab.open(LESSONS[0])
    expect(lab.cell("play(").locator("img")).to_be_visible()
    expect(lab.page.get_by_text("model not found")).to_have_count(0)


def test_a_pasted_solution_is_checked(lab):
    lab.open(LESSONS[1])
    pasted = (
        "class Solution:\n    @cache\n    def canWinNim(self, n: Optional[int]) -> bool:\n"
        '        print(n % 4 > 0)\n\ncheck("nim", Solution)'
    )
    lab.rewrite(["def nim(" in cell["source"] for cell in lab.cells()].index(True), pasted)
    lab.run_all()
    expect(lab.cell("canWinNim").get_by_role("link")).to_have_text("How exercises work")
