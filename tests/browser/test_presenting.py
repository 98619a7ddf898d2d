"""A lecturer's hands: what they do by accident changes nothing, and what they mean to do works."""

import random

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell
from playwright.sync_api import expect

from support.browser import deck
from support.browser.lab import LESSONS, PANEL, WIDE

pytestmark = pytest.mark.slow

STRAY_KEYS = [*"abcdmrvxyze1.", "d", "Enter", "Tab", "Backspace", "Delete", "F5", "Shift+M"]
TARGETS = ("h1, h2, h3", ".cm-line", "a[href]", ".perfect-play", "[role=slider]", "summary")


def written(lab):
    return [(cell["cell_type"], cell["source"], cell["metadata"]) for cell in lab.cells()]


def somewhere(lab, chance):
    """A point on something that the slide holds, or anywhere but on the deck's own buttons."""
    found = lab.page.locator(f".perfect-play-shown :is({chance.choice(TARGETS)}):visible")
    if found.count() and (box := found.first.bounding_box()):
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    return chance.uniform(0, WIDE["width"]), chance.uniform(0, WIDE["height"] - 100)


def stray(lab, chance):
    """Do one thing by accident, and name it."""
    mouse, point = lab.page.mouse, somewhere(lab, chance)
    kind = chance.choice(["click", "double click", "right click", "wheel", "selection", "keys"])
    mouse.move(*point)
    if kind == "wheel":
        mouse.wheel(0, chance.choice([-900, 900]))
    elif kind == "selection":
        mouse.down()
        mouse.move(*somewhere(lab, chance), steps=3)
        mouse.up()
    elif kind == "keys":
        mouse.click(5, 5)
        keys = chance.sample(STRAY_KEYS, 3)
        for key in keys:
            lab.page.keyboard.press(key)
        return keys
    else:
        button = "right" if kind == "right click" else "left"
        mouse.click(*point, button=button, click_count=2 if kind == "double click" else 1)
    return kind, point


def test_after_any_accident_the_next_key_shows_the_next_slide(lab):
    lab.open(LESSONS[3])
    lab.run_all()
    before, slides, chance = written(lab), deck.slides_of(lab.cells()), random.Random(22)
    deck.present(lab)
    forward = [(slide, chance.choice([*deck.FORWARD, "ArrowDown"])) for slide in slides[1:]]
    back = [(slide, chance.choice([*deck.BACK, "ArrowUp"])) for slide in slides[-2::-1]]
    for slide, key in forward + back:
        done = [stray(lab, chance) for _ in range(2)]
        assert deck.press(lab, key) == slide, (done, key)
        expect(lab.page.locator(".perfect-play-shown :is(h1, h2, h3)").first).to_be_in_viewport()
        assert not lab.page.locator(".perfect-play-shown.jp-MarkdownCell .cm-line:visible").count()
    assert written(lab) == before


def test_present_goes_on_from_where_it_was_left(lab):
    lab.open(LESSONS[0], kernel=False)
    lab.command("filebrowser:activate")
    slides = deck.slides_of(lab.cells())
    deck.present(lab)
    deck.press(lab, "Space")
    deck.press(lab, "Space")
    deck.press(lab, "Escape")
    expect(lab.page.locator("#filebrowser")).to_be_visible()
    lab.page.evaluate(f"{PANEL}.content.activeCellIndex = 999")  # As Run All leaves it
    deck.present(lab)
    assert lab.page.evaluate(deck.SHOWN) == slides[2]
    assert deck.press(lab, "End") == slides[-1]
    assert deck.press(lab, "Home") == slides[0]


def typed(kind, source, new_cell=new_markdown_cell):
    return new_cell(source, metadata={"slideshow": {"slide_type": kind}})


def slides_with(*codes):
    """A slide for each piece of code."""
    pairs = [(typed("slide", "# Slide"), typed("-", code, new_code_cell)) for code in codes]
    return [cell for pair in pairs for cell in pair]


def test_every_standard_slide_type_and_the_corner_and_a_reload(lab):
    kinds = ["slide", "notes", "fragment", "-", "skip", "subslide", "", "slide"]
    lab.open_new("kinds.ipynb", [typed(kind, f"# Cell {k}") for k, kind in enumerate(kinds)])
    deck.present(lab)
    assert [deck.press(lab, "Space") for _ in range(4)] == [[0, 2, 3], [5, 6], [7], [7]]
    lab.page.get_by_role("button", name="The slide before").click()
    headings = lab.page.locator("h1:visible")
    expect(headings).to_have_text(["Cell 5", "Cell 6"], use_inner_text=True)
    lab.page.wait_for_url("**/kinds.ipynb")
    lab.page.reload()
    expect(lab.page.locator(".perfect-play-corner")).to_contain_text("3 / 4")
    expect(headings).to_have_text(["Cell 5", "Cell 6"], use_inner_text=True)
    lab.page.get_by_role("button", name="Leave the slides").click()
    expect(lab.page.locator("#jp-top-panel")).to_be_visible()
    assert lab.page.evaluate("sessionStorage.getItem('perfect-play:slide')") is None


def test_a_notebook_that_keeps_only_its_window_in_the_page_presents(lab):
    lab.open(LESSONS[1], kernel=False)
    lab.page.evaluate(
        f"""() => {{
            const notebook = {PANEL}.content;
            notebook.notebookConfig = {{...notebook.notebookConfig, windowingMode: 'full'}};
        }}"""
    )
    lab.command("perfect-play:present")
    deck.press(lab, "End")
    expect(lab.page.locator(".perfect-play-shown :is(h1, h2, h3)").first).to_be_in_viewport()


def test_a_long_traceback_shows_its_last_line(lab):
    calls = "".join(f"def f{k}():\n    return f{k + 1}()\n" for k in range(9))
    lab.open_new("error.ipynb", slides_with(f"{calls}f0()"))
    deck.present(lab)
    lab.page.set_viewport_size(deck.NARROW)
    deck.press(lab, "Shift+Enter")
    output = lab.page.locator(".perfect-play-shown .jp-OutputArea")
    expect(output.get_by_text("NameError").last).to_be_in_viewport(ratio=1)
    expect(lab.page.locator(".perfect-play-shown h1")).to_be_in_viewport(ratio=1)


def test_code_is_edited_and_run_on_purpose(lab):
    lab.open_new("live.ipynb", slides_with("6 * 7", "1"))
    expect(lab.page.locator(".jp-CodeCell .cm-lineNumbers").first).to_be_visible()
    deck.present(lab)
    for key in ("Shift+E", "End", "Space", "+", "Space", "1"):
        assert deck.press(lab, key) == [0, 1]
    assert deck.press(lab, "Shift+Enter") == [0, 1]
    expect(lab.page.locator(".perfect-play-shown .jp-OutputArea")).to_contain_text("43")
    assert deck.press(lab, "Space") == [2, 3]
    for key in ("Shift+E", "Escape"):
        assert deck.press(lab, key) == [2, 3]
    assert deck.press(lab, "ArrowLeft") == [0, 1]
    assert [cell["source"] for cell in lab.cells()[1::2]] == ["6 * 7 + 1", "1"]


def test_a_text_box_keeps_the_keys_only_once_it_is_typed_in(lab):
    lab.open_new("box.ipynb", slides_with("import ipywidgets; ipywidgets.Text()", "1"))
    lab.run_all()
    deck.present(lab)
    box = lab.page.locator(".perfect-play-shown .widget-text input")
    box.click()
    assert deck.press(lab, "Space") == [2, 3]
    deck.press(lab, "PageUp")
    box.click()
    lab.page.keyboard.type("E d d")
    expect(box).to_have_value("E d d")
    assert deck.press(lab, "PageDown") == [2, 3]
