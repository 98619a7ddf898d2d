"""What people made with releases 1.0 and 1.1 still works."""

import hashlib
import json

import nbformat
import pytest
from nbformat.v4 import new_code_cell

from perfect_play.cli import main
from perfect_play.course.catalogue import all_exercises
from perfect_play.delivery.editions import clean_lessons
from perfect_play.delivery.refresh import refresh
from support.delivery.scratch import LESSONS, environment, write_notebook
from support.releases.released import RELEASES, released_bytes, released_notebook


@pytest.mark.slow
@pytest.mark.parametrize(("release", "lessons", "exercises"), [("1.0", 13, 43), ("1.1", 17, 66)])
def test_the_released_lessons_run_unchanged(tmp_path, monkeypatch, release, lessons, exercises):
    """One kernel runs them all, and forgets every name between them."""
    monkeypatch.setenv("PYTHONPATH", environment()["PYTHONPATH"])
    cells = []
    for name in RELEASES[release]:
        cells += [*released_notebook(name, release).cells[1:], new_code_cell("%reset -f")]
    path = write_notebook(tmp_path / "all.ipynb", *cells)
    refresh(path)  # Raises if a cell does.

    reports = []
    for cell in nbformat.read(path, 4).cells:
        assert not [output for output in cell.outputs if output.get("name") == "stderr"], cell.id
        if "exercise" in cell.metadata.get("tags", ()):
            reports.append(cell.outputs[-1].data["text/plain"].partition(".")[0])
    assert (len(RELEASES[release]), len(set(reports))) == (lessons, exercises)
    assert set(reports) <= {f"{name}: not started" for name in all_exercises()}


@pytest.mark.parametrize("release", RELEASES)
def test_a_folder_that_a_release_wrote_is_upgraded_with_its_edits_kept(tmp_path, capsys, release):
    edited, only_run, copied_with_answers = list(RELEASES[release])[3:6]
    files = {name: released_bytes(name, release) for name in RELEASES[release]}
    files[copied_with_answers] = files[copied_with_answers].replace(b"todo()", b"0")
    hashes = {name: hashlib.sha256(content).hexdigest() for name, content in files.items()}
    (tmp_path / ".perfect-play.json").write_text(json.dumps({"files": hashes, "format": 1}))
    files[edited] = files[edited].replace(b"key = todo()", b"key = pool")
    files[only_run] = files[only_run].replace(b'"execution_count": 1,', b'"execution_count": 99,')
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)

    assert main(["copy", str(tmp_path)]) == 0
    said = capsys.readouterr().out
    assert f"{len(files) - 2} updated, 2 kept" in said and f"{edited} (the course has" in said
    found = {path.name: path.read_bytes() for path in tmp_path.glob("*.ipynb")}
    kept = {name: files[name] for name in (edited, copied_with_answers)}
    assert found == clean_lessons(LESSONS[0].parent) | kept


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
