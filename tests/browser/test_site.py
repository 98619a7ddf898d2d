"""Build the site, serve it under a sub-path with every other host blocked, and be its reader."""

import json
import os
import re
import shutil
import time
import zipfile

import pytest
from nbformat.v4 import new_code_cell
from playwright.sync_api import expect

from perfect_play.delivery import DeliveryError
from perfect_play.delivery.files import glossary_in
from perfect_play.delivery.site import app, build_site, lessons
from perfect_play.delivery.site.publishing import publish
from support.browser import deck
from support.browser.hosting import PANEL, Visitor, host
from support.delivery.scratch import LESSONS, lessons_as_they_are
from support.releases.released import released_bytes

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
PROGRAM = """from perfect_play import compare, program
mine = program("import sys\\nn = int(sys.stdin.readline())\\nprint(sum(range(n)))")
compare(mine, lambda text: sum(range(int(text) + 1)), [str(n) for n in range(30)])
# def pool_sum"""
SITES_OWN = "async name => (await fetch(`../files/${name}`)).text()"
PASSED_AND_REVIEWED = """from perfect_play import progress, review
from perfect_play.course import folders, journal

assert "passed" in [entry.event for entry in journal.entries(folders.own_folder())]
assert progress().passed == {"pool_sum"} and "<img" in progress()._repr_mimebundle_()["text/html"]
assert "todo()" in review("pool_sum").path.read_text()
"""
COUNT_PERSIST = "window.persistCalls = 0; navigator.storage.persist = () => window.persistCalls++"


def store(reader, path, content):
    save = "model => jupyterapp.serviceManager.contents.save(model.path, model)"
    model = {"path": path, "type": "notebook", "format": "json", "content": content}
    reader.page.evaluate(save, model)


@pytest.fixture(scope="module")
def site(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("www") / "a class" / "course"
    try:
        build_site(folder, lessons_as_they_are() | glossary_in(LESSONS[0].parent))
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
        reader.page.add_init_script(COUNT_PERSIST)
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


def test_a_contest_program_gets_its_own_line(reader):
    expect(reader.run("def pool_sum", PROGRAM)).to_contain_text("Look at line 3", timeout=PATIENCE)


@pytest.mark.parametrize("lesson", [path.name for path in LESSONS if path.name >= "17"])
def test_a_lesson_for_going_further_runs(reader, lesson):
    """In the kernel that is open already, which forgets every name first."""
    assert reader.complaints_about("1 / 0")
    cells = json.loads(reader.stored(lesson))["cells"]
    codes = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
    for code in ["%reset -f", *codes]:
        assert reader.complaints_about(code) == [], code


def test_work_and_pictures_survive_a_reload_and_a_newer_build(reader, site, tmp_path):
    page = reader.page
    expect(reader.run("def pool_sum", RIGHT)).to_contain_text("pool_sum: passed", timeout=PATIENCE)
    reader.wait_until_saved()
    assert page.evaluate("window.persistCalls") == 1
    only_run = json.loads(reader.stored(SECOND))
    only_run["cells"].append(new_code_cell(execution_count=1))
    store(reader, SECOND, only_run)
    assert "Corrected" not in reader.stored(SECOND)

    newer = shutil.copytree(site, tmp_path / "newer", ignore=shutil.ignore_patterns(".*"))
    corrected = lessons_as_they_are()
    for name in (FIRST, SECOND, "04_bitmasks.ipynb"):
        corrected[name] = corrected[name].replace(b'"# 0', b'"# Corrected 0', 1)
    adapted = lessons.for_the_browser(corrected)
    for name, text in adapted.items():
        (newer / "files" / name).write_bytes(text.encode())
    app.adapt(newer, adapted)
    publish(newer, site)

    page.reload()
    reader.wait_for(FIRST)
    title, note = (cell["source"] for cell in reader.cells()[:2])
    kept = re.search(r"\[(.+)\]", note)[1]
    assert "Corrected" in title and "Corrected" not in reader.stored(kept)
    exercise = reader.cell("def pool_sum")
    expect(exercise.locator(".cm-lineNumbers")).to_be_visible()
    expect(exercise).to_contain_text("sum(range(n + 1))")
    expect(exercise).to_contain_text("pool_sum: passed")
    picture = reader.cell("play(").get_by_role("img", name="Can I Win")
    expect(picture).to_be_visible()
    assert picture.evaluate("async image => { await image.decode(); return image.naturalWidth; }")
    assert "widget-view" not in reader.stored(FIRST)
    assert "Corrected" in reader.stored(SECOND)


@pytest.mark.parametrize("release", ["1.1", "1.2"])
def test_what_a_released_site_stored_is_upgraded_with_the_work_in_it(reader, release):
    name = "04_bitmasks.ipynb"
    current = json.loads(reader.page.evaluate(SITES_OWN, name))
    old = released_bytes(name, release)
    store(reader, name, json.loads(old))
    assert json.loads(reader.stored(name))["metadata"] == current["metadata"]
    store(reader, name, json.loads(old.replace(b"todo()", b"my_answer")))
    updated = reader.stored(name)
    assert updated.count("my_answer") == old.count(b"todo()")
    assert "".join(json.loads(updated)["cells"][0]["source"]) == current["cells"][0]["source"]
    assert reader.stored(name) == updated


def test_one_file_carries_all_the_work_to_a_new_address(browser, reader, site, tmp_path):
    assert reader.complaints_about(f"from perfect_play import check\n{RIGHT}") == []
    reader.page.evaluate(f"{PANEL}.model.cells.get(0).sharedModel.setSource('# Mine')")
    made = reader.page.evaluate(
        "jupyterapp.serviceManager.contents.newUntitled({type: 'directory'})"
    )
    store(reader, notes := f"{made['path']}/notes.ipynb", json.loads(reader.stored(FIRST)))
    with reader.page.expect_download() as download:
        reader.page.get_by_role("button", name="Save my work").click()
    download.value.save_as(tmp_path / "work.json")
    paths = [file["path"] for file in json.loads((tmp_path / "work.json").read_bytes())["files"]]
    assert "glossary.md" not in paths and (site / "files" / "glossary.md").exists()
    (tmp_path / "other.json").write_text("[]")

    with host(site) as address:
        elsewhere = Visitor(browser, address)
        elsewhere.page.goto(f"{address}/lab/index.html")
        elsewhere.wait_for(FIRST)

        def load(name, said):
            with elsewhere.page.expect_file_chooser() as chooser:
                elsewhere.page.get_by_role("button", name="Load my work").click()
            chooser.value.set_files(tmp_path / name)
            expect(elsewhere.page.get_by_text(said).first).to_be_visible()

        load("other.json", "other.json is not a file that")
        load("work.json", "Files loaded")
        assert elsewhere.cells()[0]["source"] == "# Mine"
        assert "pool_sum" in elsewhere.stored(notes)
        assert elsewhere.complaints_about(PASSED_AND_REVIEWED) == []
        elsewhere.page.evaluate(f"{PANEL}.model.cells.get(0).sharedModel.setSource('# Later')")
        load("work.json", "beside other work of yours: 1")
        assert "# Later" in elsewhere.stored(FIRST)
        assert "# Mine" in elsewhere.stored("00_start_here (loaded).ipynb")
        elsewhere.context.close()


def test_a_lesson_presents_and_a_reload_keeps_the_slide(reader):
    reader.page.evaluate(
        """async path => {
            const kernelPreference = {shouldStart: false, canStart: false};
            await jupyterapp.commands.execute('docmanager:open', {path, kernelPreference});
        }""",
        THIRD,
    )
    reader.page.wait_for_function(
        f"name => {PANEL}?.context.path == name && {PANEL}.isRevealed", arg=THIRD
    )
    assert not [stop for stop in deck.walk(reader) if stop.faults]
    deck.present(reader)
    shown = deck.press(reader, "End")
    reader.page.reload()
    expect(reader.page.locator(".perfect-play-shown").first).to_be_visible(timeout=PATIENCE)
    assert reader.page.evaluate(deck.SHOWN) == shown
