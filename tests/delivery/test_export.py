import re
from urllib.parse import unquote, urlsplit

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output

from perfect_play.delivery.editions import clean_edition
from perfect_play.delivery.export import export
from support.delivery.scratch import LESSONS, PIXEL, WIDGET_VIEW, perfect_play, write_notebook

CAPTION = '3 nodes; "first" wins <always>'


def read_site(folder):
    return {
        path.name: BeautifulSoup(path.read_bytes(), "html.parser") for path in folder.glob("*.html")
    }


def assert_self_contained(site):
    """Nothing is loaded from elsewhere, and every local link reaches its page and heading."""
    for name, page in site.items():
        assert not page.select("script, link, iframe, object, embed"), name
        assert all(tag["src"].startswith("data:") for tag in page.select("[src]")), name
        for style in page.select("style"):
            assert not re.search(r"@import|url\((?!['\"]?(data:|#))", style.text), name
        for link in page.select("a[href]"):
            url = urlsplit(link["href"])
            if not url.scheme:
                target = site.get(unquote(url.path) or name)
                assert target, (name, link)
                assert not url.fragment or target.find(id=unquote(url.fragment)), (name, link)


def contents(folder):
    return {path.name: path.read_bytes() for path in sorted(folder.iterdir())}


@pytest.fixture
def source(tmp_path):
    picture = new_output(
        "display_data",
        {"image/png": PIXEL, "text/plain": CAPTION, WIDGET_VIEW: {"model_id": "gone"}},
        metadata={"image/png": {"width": 320}},
    )
    quiz = '<details><summary>Why?</summary><a href="01_b.ipynb#Who-wins?">See</a></details>'
    write_notebook(
        tmp_path / "source" / "00_a.ipynb",
        new_markdown_cell("# First & foremost\n[On](01_b.ipynb#The-memo,-in-Θ(n)) to the memo."),
        new_code_cell("draw()", outputs=[picture, new_output("display_data", {"text/html": quiz})]),
        new_markdown_cell("Off the slides.", metadata={"slideshow": {"slide_type": "skip"}}),
    )
    write_notebook(
        tmp_path / "source" / "01_b.ipynb",
        new_markdown_cell("# Second\n## Who wins?\n## The `memo`, in Θ(n)"),
    )
    return tmp_path / "source"


def test_pages_hold_every_cell_and_lead_to_each_other(source, tmp_path):
    export(tmp_path / "site", contents(source))
    site = read_site(tmp_path / "site")
    assert_self_contained(site)
    first, second = site["00_a.html"], site["01_b.html"]
    assert first.title.text == "First & foremost"
    assert (first.img["alt"], first.img["width"]) == (CAPTION, "320")
    assert first.img["style"] == "--readable:275px" and first.img.parent["class"] == ["picture"]
    assert "Off the slides." in first.text and "draw()" in first.text
    assert first.details.a["href"] == "01_b.html#Who-wins?"
    assert first.find(rel="next")["href"] == "01_b.html" and not first.find(rel="prev")
    assert second.find(rel="prev")["href"] == "00_a.html" and not second.find(rel="next")
    assert [link["href"] for link in site["index.html"].select("a")] == [
        "00_a.html",
        "01_b.html",
        "worksheet-1.html",
        "worksheet-1-answers.html",
    ]


def test_a_second_export_updates_only_its_own_files(source, tmp_path):
    site = tmp_path / "site"
    site.mkdir()
    (site / "index.html").write_text("my home page")
    export(site, contents(source))
    write_notebook(source / "01_b.ipynb", new_markdown_cell("# Second\nRevised."))
    outcome = export(site, contents(source))
    assert (outcome.kept, outcome.updated) == (["index.html"], ["01_b.html"])
    assert (site / "index.html").read_text() == "my home page"
    assert b"Revised." in (site / "01_b.html").read_bytes()


@pytest.mark.slow
def test_the_course_exports_with_every_picture_and_no_dead_link(tmp_path):
    result = perfect_play("export", tmp_path)
    assert result.returncode == 0, result.stderr
    site = read_site(tmp_path)
    assert len(site) == len(LESSONS) + 4 and site["glossary.html"].find(id="Lesson-04")
    assert_self_contained(site)
    for lesson in LESSONS:
        cells = nbformat.reads(clean_edition(lesson), 4).cells
        bundles = [output.get("data", {}) for cell in cells for output in cell.get("outputs", [])]
        captions = {bundle["text/plain"] for bundle in bundles if "image/png" in bundle}
        assert captions <= {image.get("alt") for image in site[f"{lesson.stem}.html"]("img")}
        folds = sum(bundle.get("text/html", "").count("<summary") for bundle in bundles)
        assert len(site[f"{lesson.stem}.html"].select(".output_area details > summary")) == folds
