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
    found = lab.page.locator(f".jp-deck-mod-visible :is({chance.choice(TARGETS)}):visible")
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
        expect(lab.page.locator(".jp-deck-mod-visible :is(h1, h2, h3)").first).to_be_in_viewport()
        assert not lab.page.locator(".jp-deck-mod-visible.jp-MarkdownCell .cm-line:visible").count()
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


def slides_with(*codes):
    """A slide for each piece of code, and a last one with none, as a lesson has."""
    layer = {"slideshow": {"slide_type": "-"}, "jupyterlab-deck": {"layer": "slide"}}
    cells = [new_markdown_cell("# Slide", metadata={"slideshow": {"slide_type": "slide"}})]
    for code in codes:
        cells.append(new_code_cell(code, metadata=layer))
        cells.append(new_markdown_cell("# Slide", metadata=cells[0].metadata))
    return cells


def test_code_is_edited_and_run_on_purpose(lab):
    lab.open_new("live.ipynb", slides_with("6 * 7", "1"))
    expect(lab.page.locator(".jp-CodeCell .cm-lineNumbers").first).to_be_visible()
    deck.present(lab)
    for key in ("Shift+E", "End", "Space", "+", "Space", "1"):
        assert deck.press(lab, key) == [0, 1]
    assert deck.press(lab, "Shift+Enter") == [0, 1]
    expect(lab.page.locator(".jp-deck-mod-visible .jp-OutputArea")).to_contain_text("43")
    assert deck.press(lab, "Space") == [2, 3]
    for key in ("Shift+E", "Escape"):
        assert deck.press(lab, key) == [2, 3]
    assert deck.press(lab, "ArrowLeft") == [0, 1]
    assert [cell["source"] for cell in lab.cells()[1::2]] == ["6 * 7 + 1", "1"]


def test_a_text_box_keeps_the_keys_only_once_it_is_typed_in(lab):
    lab.open_new("box.ipynb", slides_with("import ipywidgets; ipywidgets.Text()", "1"))
    lab.run_all()
    deck.present(lab)
    box = lab.page.locator(".jp-deck-mod-visible .widget-text input")
    box.click()
    assert deck.press(lab, "Space") == [2, 3]
    deck.press(lab, "PageUp")
    box.click()
    lab.page.keyboard.type("E d d")
    expect(box).to_have_value("E d d")
    assert deck.press(lab, "PageDown") == [2, 3]
