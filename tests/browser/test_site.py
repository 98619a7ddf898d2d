"""Build the site, serve it under a sub-path with every other host blocked, and be its reader."""

import json
import os
import shutil
import time
import zipfile

import pytest
from playwright.sync_api import expect

from perfect_play.delivery import DeliveryError
from perfect_play.delivery.site import app, build_site
from perfect_play.delivery.site.publishing import publish
from support.browser import deck
from support.browser.hosting import PANEL, Visitor, host
from support.delivery.scratch import lessons_as_they_are

pytestmark = [pytest.mark.install, pytest.mark.slow]

FIRST, SECOND = "00_start_here.ipynb", "01_winning_and_losing.ipynb"
THIRD = "02_naive_recursion.ipynb"
PATIENCE = 180_000
RIGHT = 'def pool_sum(n):\n    return sum(range(n + 1))\n\ncheck("pool_sum", pool_sum)'
RUNAWAY = """from functools import cache

@cache
def pool_sum(n):
    {}

"""
CHECK = 'check("pool_sum", pool_sum)'


@pytest.fixture(scope="module")
def site(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("www") / "a class" / "course"
    try:
        build_site(folder, lessons_as_they_are())
    except DeliveryError as error:
        lacking = "could not fetch" in str(error) or not shutil.which("npm")
        if lacking and os.environ.get("PERFECT_PLAY_REQUIRE_INSTALL") != "1":
            pytest.skip(str(error).splitlines()[-1])
        raise
    # A browser keeps an old file for longer without asking whether it has changed.
    for path in folder.rglob("*"):
        os.utime(path, (time.time() - 1e7,) * 2)
    return folder


@pytest.fixture(scope="module")
def reader(browser, site):
    """One visit for all the tests, since starting Python is most of their cost."""
    with host(site.parents[1]) as address:
        reader = Visitor(browser, address)
        reader.page.goto(f"{address}/a class/course/index.html")
        reader.wait_for(FIRST)
        board = reader.run("play(")
        expect(board.locator("[data-key]").first).to_be_visible(timeout=PATIENCE)
        yield reader
        reader.context.close()
    assert any(url.endswith("packages.zip") for url in reader.asked)  # Workers are watched too.
    local = (address, "blob:", "data:", "attachment:")
    assert [url for url in reader.asked if not url.startswith(local)] == []


def test_the_site_carries_bytecode_for_what_it_imports(site):
    with zipfile.ZipFile(site / app.PYTHON / "python_stdlib.zip") as stdlib:
        assert "asyncio/tasks.pyc" in stdlib.namelist()
    with zipfile.ZipFile(site / app.PYTHON / "packages.zip") as packages:
        for name in ("IPython", "ipywidgets", "networkx", "perfect_play/tutor"):
            assert f"{name}/__pycache__/__init__.cpython-314.pyc" in packages.namelist()


def test_a_click_plays_a_move(reader):
    board = reader.cell("play(")
    board.get_by_role("button", name="4", exact=True).click()
    expect(board).to_contain_text("The computer wins")


@pytest.mark.parametrize(
    ("body", "call", "said"),
    [
        ("return max(n + pool_sum(n - k) for k in (1, 2))", CHECK, "pool_sum: crashed"),
        ("while True: n += 1", CHECK, "pool_sum: too slow"),
        ("try: return n + pool_sum(n - 1)\n    except: return 0", CHECK, "pool_sum: crashed"),
        ("return n + pool_sum(n - 1)", "pool_sum(3)", "maximum recursion depth exceeded"),
    ],
    ids=["through a generator", "an endless loop", "swallowed", "outside a check"],
)
def test_a_runaway_does_not_cost_the_kernel(reader, body, call, said):
    output = reader.run("def pool_sum", RUNAWAY.format(body) + call)
    expect(output).to_contain_text(said, timeout=PATIENCE)


def test_work_and_pictures_survive_a_reload_and_a_newer_build(reader, site, tmp_path):
    page = reader.page
    expect(reader.run("def pool_sum", RIGHT)).to_contain_text("pool_sum: passed", timeout=PATIENCE)
    reader.wait_until_saved()
    assert "Corrected" not in reader.stored(SECOND)

    newer = shutil.copytree(site, tmp_path / "newer", ignore=shutil.ignore_patterns(".*"))
    for name in (FIRST, SECOND):
        notebook = json.loads((newer / "files" / name).read_bytes())
        notebook["cells"][0]["source"] = "# Corrected"
        (newer / "files" / name).write_text(json.dumps(notebook))
    publish(newer, site)

    page.reload()
    reader.wait_for(FIRST)
    exercise = reader.cell("def pool_sum")
    expect(exercise).to_contain_text("sum(range(n + 1))")
    expect(exercise).to_contain_text("pool_sum: passed")
    picture = reader.cell("play(").get_by_role("img", name="Can I Win")
    expect(picture).to_be_visible()
    assert picture.evaluate("async image => { await image.decode(); return image.naturalWidth; }")
    assert "widget-view" not in reader.stored(FIRST)
    assert "Corrected" in reader.stored(SECOND)


def test_slides_keep_their_styles_after_a_lesson_was_closed_as_it_changed(reader):
    reader.page.evaluate(
        f"""async path => {{
            {PANEL}.model.cells.get(0).sharedModel.setSource("# Changed");
            {PANEL}.dispose();
            const kernelPreference = {{shouldStart: false, canStart: false}};
            await jupyterapp.commands.execute('docmanager:open', {{path, kernelPreference}});
        }}""",
        THIRD,
    )
    reader.page.wait_for_function(
        f"name => {PANEL}?.context.path == name && {PANEL}.isRevealed", arg=THIRD
    )
    assert not [stop for stop in deck.walk(reader) if stop.faults]
