"""A learner works in a clone's notebooks/, which is also where the commands find the lessons."""

import shutil

import nbformat
import pytest
from nbformat.v4 import new_output

from perfect_play.cli import main
from perfect_play.delivery import files
from perfect_play.delivery.answered import answered
from support.delivery.scratch import LESSONS, ROOT


@pytest.fixture
def notebooks(tmp_path, monkeypatch):
    """Stands in for the clone's folder, with lessons 00 and 06 in it."""
    package = tmp_path / "helpers" / "perfect_play"
    (package / "course").mkdir(parents=True)
    (tmp_path / "notebooks").mkdir()
    for lesson in (LESSONS[0], LESSONS[6]):
        shutil.copy(lesson, tmp_path / "notebooks")
        (package / "course" / f"lesson_{lesson.stem}.py").touch()
    monkeypatch.setattr(files, "PACKAGE", package)
    return tmp_path / "notebooks"


def edit(path, old="", new="", **fields):
    notebook = nbformat.read(path, 4)
    cell = next(cell for cell in notebook.cells if "exercise" in cell.metadata.get("tags", ()))
    cell.update(source=cell.source.replace(old, new), **fields)
    nbformat.write(notebook, path)


def test_the_course_ships_no_answers_and_every_lesson():
    assert answered(ROOT / "notebooks") == []
    assert files.lessons_in(ROOT / "notebooks") == LESSONS


def test_an_answer_is_noticed_whether_or_not_it_was_run(notebooks):
    first, hunt = files.lessons_in(notebooks)
    edit(hunt, "or wins(", "or not wins(")
    assert answered(notebooks) == [hunt.name]
    edit(first, outputs=[new_output("display_data", {"text/plain": "pool_sum: passed."})])
    assert answered(notebooks) == [first.name, hunt.name]


@pytest.mark.parametrize("command", ["copy", pytest.param("export", marks=pytest.mark.slow)])
def test_handing_out_warns_of_answers_and_leaves_notes_behind(notebooks, tmp_path, capsys, command):
    first = notebooks / LESSONS[0].name
    edit(first, "todo()", "n")
    for name in ("00_start_here (my notes)", "00_start_here_again", "20_mine"):
        shutil.copy(first, notebooks / f"{name}.ipynb")
    assert main([command, str(tmp_path / "out")]) == 0
    warning = capsys.readouterr().err
    assert "hold answers" in warning and first.name in warning and LESSONS[6].name not in warning
    written = {path.stem for path in (tmp_path / "out").glob("[0-9]*")}
    assert written == {LESSONS[0].stem, LESSONS[6].stem}


def test_answers_that_were_copied_out_survive_the_clones_cleaning(notebooks, tmp_path):
    first, copied = notebooks / LESSONS[0].name, tmp_path / "mine" / LESSONS[0].name
    assert main(["copy", str(copied.parent)]) == 0
    edit(first, "todo()", "n")
    mine = first.read_bytes()
    assert main(["copy", str(copied.parent)]) == 0
    shutil.copy(LESSONS[0], first)
    assert main(["copy", str(copied.parent)]) == 0
    assert copied.read_bytes() == mine
