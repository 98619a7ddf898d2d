"""The lessons in real JupyterLab: as saved, run, used, as slides, and saved again."""

import urllib.error
import urllib.request

import pytest
from playwright.sync_api import expect

from support.browser import deck
from support.browser.lab import LESSONS, PANEL

pytestmark = pytest.mark.slow

PICTURE = ".perfect-play svg[viewBox]"


def stills_in(lab):
    return [k for k, cell in enumerate(lab.cells()) if "image/png" in str(cell.get("outputs"))]


def expect_stills(lab, indices, trusted):
    assert lab.page.evaluate(f"[...{PANEL}.model.cells][{indices[0]}].trusted") is trusted
    lab.page.wait_for_function(
        f"""indices => indices.map(k => {PANEL}.content.widgets[k].outputArea.node)
            .every(output => output.querySelector('img')?.naturalWidth > 100)""",
        arg=indices,
        polling=50,
    )
    expect(lab.output(indices[0]).locator("img")).to_be_visible()
    assert "model not found" not in lab.page.evaluate(f"{PANEL}.node.textContent")


def expect_an_answer(output):
    """Use a widget's first slider, its picture or its first button, and see the picture change."""
    picture, slider = output.locator(PICTURE), output.get_by_role("slider").first
    before, targets = picture.text_content(), picture.get_by_role("button")
    if slider.count():
        at_end = slider.get_attribute("aria-valuenow") == slider.get_attribute("aria-valuemax")
        slider.press("ArrowLeft" if at_end else "ArrowRight")
    else:
        (targets.last if targets.count() else output.locator(".jupyter-button").first).click()
    expect(picture).not_to_have_text(before)


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_lesson_runs_answers_and_fits_its_slides(lab, lesson):
    lab.open(lesson)
    stills = stills_in(lab)
    lab.run_all()
    outputs = [(k, o) for k, cell in enumerate(lab.cells()) for o in cell.get("outputs", [])]
    assert not [o for _, o in outputs if o["output_type"] == "error" or o.get("name") == "stderr"]
    live = next(k for k, output in outputs if k in stills and "widget-view" in str(output))
    expect_an_answer(lab.output(live))

    assert not [stop for stop in deck.walk(lab) if stop.faults]


def test_a_lesson_shows_its_stills_untrusted_and_again_once_run_and_saved(lab):
    lab.open(LESSONS[0])
    stills = stills_in(lab)
    expect_stills(lab, stills, trusted=False)
    lab.run_all()
    lab.command("docmanager:save")
    lab.open(LESSONS[0], kernel=False)
    expect_stills(lab, stills, trusted=True)


def test_the_token_is_required(server):
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with pytest.raises(urllib.error.HTTPError, match="403"):
        direct.open(f"{server[0]}/api/contents")


def test_each_key_turns_one_slide_after_a_widget_was_used(lab):
    lab.open(LESSONS[2])
    lab.run_all()
    slides, index = deck.slides_of(lab.cells()), lab.index_of("explore_calls(wins")
    here = next(k for k, slide in enumerate(slides) if index in slide)
    deck.present(lab)
    assert lab.page.evaluate(f"{PANEL}.content.selectedCells.length") == 1
    for _ in range(here):
        deck.press(lab, "PageDown")
    cell = lab.page.locator(".perfect-play-shown", has=lab.page.locator(".perfect-play"))
    expect(cell.locator(".cm-editor")).to_be_hidden()

    cell.get_by_role("button", name="Next", exact=True).click()
    expect(cell).to_contain_text("begins")
    back = cell.get_by_role("button", name="Back", exact=True)
    back.click(position={"x": 3, "y": 10})
    expect(cell).to_contain_text("whole run")

    slider = cell.get_by_role("slider").first
    uses = [back.click, slider.click, cell.locator(PICTURE).get_by_role("button").first.click]
    for use in uses:
        for key, opposite in zip(deck.FORWARD, deck.BACK, strict=True):
            use()
            assert deck.press(lab, key) == slides[here + 1], (use, key)
            assert deck.press(lab, opposite) == slides[here]
    slider.focus()
    assert deck.press(lab, "PageUp") == slides[here - 1]


def test_faulty_slides_are_noticed(lab):
    lab.open(LESSONS[0], kernel=False)
    lab.rewrite(0, "A line.\n\n" * 30)
    expect(lab.page.locator(".jp-RenderedMarkdown p", has_text="A line.")).to_have_count(30)
    faults = " ".join(next(deck.walk(lab)).faults)
    assert "no heading" in faults and "over the edge" in faults
