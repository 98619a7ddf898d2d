"""The lessons in real JupyterLab: as saved, run, used with mouse and keyboard, and as slides."""

import urllib.error
import urllib.request

import pytest
from playwright.sync_api import expect

from lab import LESSONS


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


def test_a_lesson_that_was_run_and_saved_reopens_with_pictures(lab):
    live(lab, 0, "play(")
    lab.command("docmanager:save")
    lab.page.evaluate("jupyterapp.serviceManager.sessions.shutdownAll()")
    lab.open(LESSONS[0])
    expect(lab.cell("play(").locator("img")).to_be_visible()
    expect(lab.page.get_by_text("model not found")).to_have_count(0)
