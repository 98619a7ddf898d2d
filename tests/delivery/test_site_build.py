"""What the site's build does short of a browser: its folder, its messages and its lessons."""

import json
import os
import shutil
import sys
import zipfile
from pathlib import Path

import nbformat
import pytest

from perfect_play.delivery import DeliveryError
from perfect_play.delivery.files import lesson_folder, lessons_in
from perfect_play.delivery.site import app, build_site, lessons, publishing, python
from perfect_play.delivery.site.publishing import MANIFEST, publish
from support.delivery.scratch import lessons_as_they_are

FIRST = {"index.html": "one", "lab/app.js": "same", "old/deep/gone.js": "old"}
SECOND = {"index.html": "two", "lab/app.js": "same", "new/added.js": "new"}


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


def read(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != MANIFEST)
    return {path.relative_to(folder).as_posix(): path.read_text() for path in files}


@pytest.fixture
def folder(tmp_path):
    """An earlier site."""
    publish(write(tmp_path / "first", FIRST), tmp_path / "my sité [1]")
    return tmp_path / "my sité [1]"


@pytest.fixture
def newer(tmp_path):
    return write(tmp_path / "second", SECOND)


def test_a_rebuild_replaces_the_earlier_site_and_keeps_what_was_added(folder, newer):
    added = {"CNAME": "mine", ".git/HEAD": "mine", "lab/notes.txt": "mine"}
    write(folder, added)
    unchanged = (folder / "lab/app.js").stat()
    assert publish(newer, folder) == len("twosamenew")
    assert read(folder) == SECOND | added
    assert not (folder / "old").exists()
    assert (folder / "lab/app.js").stat().st_mtime_ns == unchanged.st_mtime_ns


@pytest.mark.parametrize("name", ["index.html", "lab/app.js", "new/added.js", "new"])
def test_a_rebuild_never_replaces_a_file_that_someone_wrote(folder, newer, name):
    write(folder, {name: "mine"})
    with pytest.raises(DeliveryError, match=f"Nothing was changed.*{name}"):
        publish(newer, folder)
    assert read(folder) == FIRST | {name: "mine"}


def test_an_edited_file_stays_when_the_site_no_longer_has_it(folder, newer):
    write(folder, {"old/deep/gone.js": "mine"})
    publish(newer, folder)
    assert read(folder) == SECOND | {"old/deep/gone.js": "mine"}


@pytest.mark.skipif(os.name == "nt", reason="links need a privilege")
def test_a_rebuild_writes_through_no_link(folder, newer, tmp_path):
    elsewhere = write(tmp_path / "elsewhere", {"theirs.txt": "theirs"})
    (folder / "new").symlink_to(elsewhere)
    with pytest.raises(DeliveryError, match="new/added.js"):
        publish(newer, folder)
    assert read(elsewhere) == {"theirs.txt": "theirs"}


def test_a_repository_with_only_hidden_files_takes_the_site(tmp_path, newer):
    folder = write(tmp_path / "pages", {".git/HEAD": "mine"})
    publish(newer, folder)
    assert read(folder) == SECOND | {".git/HEAD": "mine"}


@pytest.mark.parametrize(
    "manifest", [{}, {MANIFEST: "{"}, {MANIFEST: '{"format": 2, "files": {}}'}]
)
def test_a_folder_of_other_files_is_refused_before_anything_is_fetched(tmp_path, manifest, capsys):
    write(tmp_path, {"thesis.tex": "mine"} | manifest)
    with pytest.raises(DeliveryError, match="thesis.tex.*new or empty folder|newer"):
        build_site(tmp_path, {})
    assert read(tmp_path) == {"thesis.tex": "mine"}
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize("name", ["file", "file/site"])
def test_a_file_is_no_folder(tmp_path, name):
    write(tmp_path, {"file": "mine"})
    with pytest.raises(DeliveryError, match="file exists and is not a folder"):
        build_site(tmp_path / name, {})


def test_a_full_disk_leaves_the_earlier_site_whole(folder, newer, monkeypatch):
    def copy_one(source, target):
        if os.listdir(target.parent):
            raise OSError(28, "No space left on device")
        target.write_bytes(source.read_bytes())

    monkeypatch.setattr(shutil, "copyfile", copy_one)
    with pytest.raises(OSError, match="No space"):
        publish(newer, folder)
    assert read(folder) == FIRST


def test_an_interrupted_rebuild_is_finished_by_any_later_one(folder, newer, tmp_path, monkeypatch):
    replace = Path.replace

    def interrupt(path, target):
        if target.name == "added.js":
            raise KeyboardInterrupt
        return replace(path, target)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Path, "replace", interrupt)
        publish(newer, folder)
    assert read(folder)["index.html"] == "two"
    publish(write(tmp_path / "third", {"index.html": "three"}), folder)
    assert read(folder) == {"index.html": "three"}
    assert not (folder / publishing.DRAFT).exists()


@pytest.fixture
def core(tmp_path):
    """Enough of a Pyodide core to be accepted, as unpacking npm's archive leaves it."""
    files = dict.fromkeys(python.CORE, "") | {"pyodide.mjs": f'"{python.VERSION}"'}
    core = write(tmp_path / "download" / "package", files)
    zipfile.ZipFile(core / "python_stdlib.zip", "w").close()
    return core


def test_a_core_is_found_in_its_folder_or_the_one_above(core):
    assert python.find_core(core) == python.find_core(core.parent) == core


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (shutil.rmtree, "is not a folder"),
        (lambda core: (core / "pyodide.asm.wasm").unlink(), "lacks pyodide.asm.wasm"),
        (lambda core: write(core, {"pyodide.mjs": '"0.28.0"'}), "another version"),
        (lambda core: write(core, {"python_stdlib.zip": "cut short"}), "damaged"),
    ],
)
def test_a_wrong_core_is_named(core, tmp_path, damage, message):
    damage(core)
    with pytest.raises(DeliveryError, match=f"{message}.*Pyodide {python.VERSION}"):
        build_site(tmp_path / "site", {}, core)
    assert not (tmp_path / "site").exists()


def test_without_the_extra_it_says_what_to_install(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "jupyterlite_core", None)
    with pytest.raises(DeliveryError, match=f"pip install {app.JUPYTERLITE}"):
        build_site(tmp_path / "site", {})


def test_the_message_names_the_version_that_the_extra_installs():
    assert f'"{app.JUPYTERLITE}"' in (Path(__file__).parents[2] / "pyproject.toml").read_text()


def test_without_npm_it_gives_both_ways_out(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(DeliveryError, match="Install Node.js.*--pyodide FOLDER"):
        build_site(tmp_path / "site", {})
    assert not (tmp_path / "site").exists()


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("npm"), reason="no npm")
def test_npm_without_a_network_leaves_no_site(tmp_path, monkeypatch):
    monkeypatch.setenv("npm_config_offline", "true")
    monkeypatch.setenv("npm_config_cache", str(tmp_path / "cache"))
    with pytest.raises(DeliveryError, match="npm could not fetch.*network.*--pyodide FOLDER"):
        build_site(tmp_path / "site", {})
    assert not (tmp_path / "site").exists()


@pytest.mark.slow
def test_pip_without_a_network_leaves_the_earlier_site(core, folder, monkeypatch):
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    with pytest.raises(DeliveryError, match="pip could not fetch.*network"):
        build_site(folder, {}, core)
    assert read(folder) == FIRST


@pytest.fixture(scope="module")
def versions():
    """Each lesson's cells in the course, and on the site."""
    on_site = lessons.for_the_browser(lessons_as_they_are())
    for text in on_site.values():
        nbformat.validate(json.loads(text))
    return [
        (nbformat.read(path, 4).cells, nbformat.reads(on_site[path.name], 4).cells)
        for path in lessons_in(lesson_folder())
    ]


@pytest.mark.slow
def test_the_first_lesson_gains_a_cell_that_says_where_the_work_lives(versions):
    course, site = versions[0]
    (added,) = [cell for cell in site if cell not in course]
    assert [cell for cell in site if cell != added] == course
    for words in ("in this browser only", "File > Download", "Kernel > Restart Kernel"):
        assert words in added.source


@pytest.mark.slow
def test_only_a_matplotlib_cell_changes_and_it_keeps_its_code_and_picture(versions):
    ((course, site),) = [(course, site) for course, site in versions[1:] if course != site]
    (before,) = [cell for cell in course if cell not in site]
    at = course.index(before)
    code, after = site[at : at + 2]
    assert site == [*course[:at], code, after, *course[at + 1 :]]
    assert "matplotlib" in before.metadata.tags
    assert code.cell_type == after.cell_type == "markdown"
    assert before.source in code.source and lessons.STORED in after.source
    ((name, picture),) = after.attachments.items()
    assert f"(attachment:{name})" in after.source
    assert picture["image/png"] == before.outputs[-1].data["image/png"]


@pytest.mark.slow
def test_no_cell_that_runs_on_the_site_imports_what_the_site_lacks(versions):
    code = [cell.source for _, site in versions for cell in site if cell.cell_type == "code"]
    imports = [line for text in code for line in text.splitlines() if "import " in line]
    assert imports
    assert not [line for line in imports if "matplotlib" in line or "numpy" in line]


@pytest.mark.slow
def test_a_stored_output_is_one_string_since_jupyterlite_joins_lines_with_commas():
    cells = json.loads(min(lessons.for_the_browser(lessons_as_they_are()).items())[1])["cells"]
    outputs = [output for cell in cells for output in cell.get("outputs", ())]
    texts = [output["data"]["text/plain"] for output in outputs]
    assert all(isinstance(text, str) for text in texts)
    assert any("\n" in text for text in texts)
