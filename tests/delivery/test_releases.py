"""What people made with the releases still works."""

import ast
import hashlib
import json

import nbformat
import pytest
from nbformat.v4 import new_code_cell

from perfect_play.cli import main
from perfect_play.course.catalogue import all_exercises
from perfect_play.delivery.copying import place
from perfect_play.delivery.editions import clean_lessons
from perfect_play.delivery.marking.processes import as_python
from perfect_play.delivery.refresh import refresh
from support.delivery.scratch import LESSONS, environment, write_notebook
from support.releases.released import COMMITS, released_lessons
from support.releases.updating import answered_and_updated, corrected, misplaced


def code_in(content):
    """Each code cell, and what tells it apart if all that it does is to show something.

    That is its text, with the text of whatever it names that the lesson has defined.
    """
    defined = {}
    for cell in nbformat.reads(content.decode(), 4).cells:
        if cell.cell_type == "code":
            tree, shows = ast.parse(as_python(cell.source)), None
            if all(isinstance(node, ast.Expr) for node in tree.body):
                names = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
                shows = (ast.dump(tree), *(defined.get(name) for name in sorted(names)))
            for node in tree.body:
                for target in getattr(node, "targets", [node]):
                    defined[getattr(target, "name", getattr(target, "id", None))] = ast.dump(node)
            yield new_code_cell(cell.source, metadata=cell.metadata), shows


@pytest.mark.slow
def test_the_released_lessons_run_unchanged(tmp_path, monkeypatch):
    """One kernel runs them all, and forgets every name between them.

    A picture or a widget that a later edition shows too is left to that edition's run.
    """
    monkeypatch.setenv("PYTHONPATH", environment()["PYTHONPATH"])
    shown = {shows for path in LESSONS for _, shows in code_in(path.read_bytes())}
    cells = []
    for release in reversed(COMMITS):
        for content in released_lessons(release).values():
            code = list(code_in(content))
            cells += [cell for cell, shows in code if not shows or shows not in shown]
            cells.append(new_code_cell("%reset -f"))
            shown |= {shows for _, shows in code}
    path = write_notebook(tmp_path / "all.ipynb", *cells)
    refresh(path)  # Raises if a cell does.

    reports = []
    for cell in nbformat.read(path, 4).cells:
        errors = [output for output in cell.outputs if output.get("name") == "stderr"]
        assert not errors, cell.source
        if "exercise" in cell.metadata.get("tags", ()):
            reports.append(cell.outputs[-1].data["text/plain"].partition(".")[0])
    assert len(reports) == 43 + 66 + 79
    assert set(reports) <= {f"{name}: not started" for name in all_exercises()}


@pytest.mark.parametrize("release", COMMITS)
def test_a_folder_that_a_release_wrote_is_upgraded_with_its_edits_kept(tmp_path, release):
    files = released_lessons(release)
    edited, only_run, copied_with_answers = list(files)[3:6]
    files[copied_with_answers] = files[copied_with_answers].replace(b"todo()", b"my_zero")
    hashes = {name: hashlib.sha256(content).hexdigest() for name, content in files.items()}
    (tmp_path / ".perfect-play.json").write_text(json.dumps({"files": hashes, "format": 1}))
    files[edited] = files[edited].replace(b"key = todo()", b"key = my_key")
    files[only_run] = files[only_run].replace(b'"execution_count": 1,', b'"execution_count": 99,')
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)

    lessons = {
        name: corrected(content) for name, content in clean_lessons(LESSONS[0].parent).items()
    }
    outcome = place(tmp_path, lessons.items())
    assert (outcome.updated, outcome.carried) == (list(files), [edited, copied_with_answers])
    found = {path.name: path.read_bytes() for path in tmp_path.glob("*.ipynb")}
    for name, written in ((edited, b"my_key"), (copied_with_answers, b"my_zero")):
        assert written in found[name] and b"Corrected" in found.pop(name)
        del lessons[name]
    assert found == lessons
    kept = sorted((tmp_path / "before-update").iterdir())
    assert [path.read_bytes() for path in kept] == [files[edited], files[copied_with_answers]]


@pytest.mark.slow
@pytest.mark.parametrize("release", COMMITS)
def test_every_answer_of_a_release_is_found_in_its_place(tmp_path, release):
    assert misplaced(*answered_and_updated(tmp_path, release)) == []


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
    assert (tmp_path / "mine" / "glossary.md").exists()
