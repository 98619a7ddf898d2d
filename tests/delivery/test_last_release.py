"""What people made with release 1.0 still works."""

import hashlib
import json

import nbformat
import pytest
from nbformat.v4 import new_code_cell

from perfect_play.cli import main
from perfect_play.course.catalogue import all_exercises
from perfect_play.delivery.refresh import refresh
from support.delivery.scratch import LESSONS, environment, write_notebook
from support.releases import released
from support.releases.released import released_notebook


@pytest.mark.slow
def test_the_released_lessons_run_unchanged(tmp_path, monkeypatch):
    """One kernel runs all thirteen, and forgets every name between them."""
    monkeypatch.setenv("PYTHONPATH", environment()["PYTHONPATH"])
    cells = []
    for name in released.LESSONS:
        cells += [*released_notebook(name).cells[1:], new_code_cell("%reset -f")]
    path = write_notebook(tmp_path / "all.ipynb", *cells)
    refresh(path)  # Raises if a cell does.

    reports = []
    for cell in nbformat.read(path, 4).cells:
        assert not [output for output in cell.outputs if output.get("name") == "stderr"], cell.id
        if "exercise" in cell.metadata.get("tags", ()):
            reports.append(cell.outputs[-1].data["text/plain"].partition(".")[0])
    assert len(released.LESSONS) == 13 and len(set(reports)) == 43
    assert set(reports) <= {f"{name}: not started" for name in all_exercises()}


def test_a_folder_that_the_release_wrote_is_upgraded_with_its_edits_kept(tmp_path, capsys):
    hashes = {}
    for name in released.LESSONS:
        nbformat.write(released_notebook(name), tmp_path / name)
        hashes[name] = hashlib.sha256((tmp_path / name).read_bytes()).hexdigest()
    (tmp_path / ".perfect-play.json").write_text(json.dumps({"files": hashes, "format": 1}))
    edited = tmp_path / "03_memoization.ipynb"
    mine = edited.read_bytes().replace(b"key = todo()", b"key = pool")
    edited.write_bytes(mine)

    assert main(["copy", str(tmp_path)]) == 0
    assert "12 updated, 1 kept" in capsys.readouterr().out
    found = {path.name: path.read_bytes() for path in tmp_path.glob("*.ipynb")}
    assert found == {path.name: path.read_bytes() for path in LESSONS} | {edited.name: mine}


def test_the_released_ways_to_open_the_lessons(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    opened = []
    monkeypatch.setattr("perfect_play.delivery.launching.launch", lambda *a: opened.append(a))
    assert main([]) == main(["mine", "--no-browser"]) == 0
    assert opened == [
        (tmp_path / "perfect-play-lessons", []),
        (tmp_path / "mine", ["--no-browser"]),
    ]
    assert (tmp_path / "mine" / "00_start_here.ipynb").exists()
