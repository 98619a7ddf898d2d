"""A learner in a clone: their work is kept, stops no pull, and does not go out."""

import json
import shutil
import subprocess
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from perfect_play.cli import main
from perfect_play.delivery import DeliveryError, files
from perfect_play.delivery.corrections import listing
from perfect_play.delivery.editions import is_sealed, sealed
from perfect_play.delivery.refresh import refresh
from support.delivery.scratch import LESSONS, ROOT, environment

pytestmark = pytest.mark.skipif(not shutil.which("git"), reason="no git")

A, B = "00_a.ipynb", "01_b.ipynb"
STUB, ANSWER = "return todo()", "return my_secret"


def lesson(edition, seal=True):
    cells = [
        new_markdown_cell(f"# Edition {edition}", id="title"),
        new_code_cell(f"def f():\n    {STUB}\ncheck({edition})", id="stub"),
    ]
    content = (nbformat.writes(new_notebook(cells=cells)) + "\n").encode()
    return sealed(content) if seal else content


def git(folder, *arguments):
    who = ["-c", "user.name=test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=0"]
    return subprocess.run(["git", *who, *arguments], cwd=folder, capture_output=True, text=True)


def publish(origin, content):
    for name in (A, B):
        (origin / "notebooks" / name).write_bytes(content)
    git(origin, "add", ".")
    assert git(origin, "commit", "-m", "An edition").returncode == 0


def answer(path, text=ANSWER):
    path.write_bytes(path.read_bytes().replace(STUB.encode(), text.encode()))
    return path.read_bytes()


def add_cell(path, cell):
    notebook = nbformat.read(path, 4)
    notebook.cells.append(cell)
    nbformat.write(notebook, path)
    return path.read_bytes()


def holds(path, *texts):
    return all(path.read_text("utf-8").count(text) == 1 for text in texts)


def kept(clone):
    return [path.read_bytes() for path in (clone / "my-lessons" / "before-update").iterdir()]


def run_and_save(path):
    notebook = nbformat.read(path, 4)
    notebook.cells[1].update(execution_count=7, outputs=[new_output("stream", text="my_secret")])
    notebook.cells[1].metadata.update(trusted=True, scrolled=True)
    notebook.metadata.language_info = {"name": "python", "version": "3.13"}
    nbformat.write(notebook, path)
    return add_cell(path, new_code_cell())


@pytest.fixture
def origin(tmp_path):
    (tmp_path / "origin" / "notebooks").mkdir(parents=True)
    for name in (".gitignore", ".gitattributes"):
        shutil.copy(ROOT / name, tmp_path / "origin")
    git(tmp_path / "origin", "init")
    publish(tmp_path / "origin", lesson(1, seal=False))
    return tmp_path / "origin"


@pytest.fixture
def released(origin, tmp_path, monkeypatch):
    """A clone of a release, which had no seals. A newer edition waits to be pulled."""
    git(tmp_path, "clone", "origin", "clone")
    publish(origin, lesson(2))
    monkeypatch.setattr(files, "PACKAGE", tmp_path / "clone" / "helpers" / "perfect_play")
    first = [listing(json.loads(lesson(1, seal=False)))]
    monkeypatch.setattr("perfect_play.delivery.copying.released_cells", lambda: {A: first})
    monkeypatch.setattr("perfect_play.delivery.launching.launch", lambda *_: None)
    return tmp_path / "clone"


@pytest.fixture
def clone(released):
    git(released, "pull")
    return released


def start(clone):
    assert main([str(clone / "my-lessons")]) == 0


def test_every_lesson_is_sealed():
    assert files.lessons_in(ROOT / "notebooks") == LESSONS
    stale = [path.name[:2] for path in LESSONS if not is_sealed(path.read_bytes())]
    assert not stale, f"Run: python course.py refresh {' '.join(stale)}"


def test_answers_stop_no_pull_and_their_owner_gets_a_correction(clone, origin, capsys):
    start(clone)
    mine = answer(clone / "my-lessons" / A)
    only_run = run_and_save(clone / "my-lessons" / B)
    capsys.readouterr()
    start(clone)
    assert capsys.readouterr().out == ""
    assert (clone / "my-lessons" / B).read_bytes() == only_run
    assert git(clone, "status", "--porcelain").stdout == ""

    publish(origin, lesson(3))
    assert git(clone, "pull").returncode == 0
    start(clone)
    assert holds(clone / "my-lessons" / A, "# Edition 3", ANSWER)
    assert kept(clone) == [mine]
    assert (clone / "my-lessons" / B).read_bytes() == lesson(3)
    assert A in capsys.readouterr().out


def test_what_was_saved_under_a_release_comes_along_through_a_pull(released, origin):
    answer(released / "notebooks" / A)
    mine = run_and_save(released / "notebooks" / A)
    (released / "notebooks" / "data").mkdir()
    (released / "notebooks" / "data" / "notes.txt").write_text("notes")
    git(released, "pull", "--autostash")
    assert b"<<<<<<<" in (released / "notebooks" / A).read_bytes()
    for _ in range(2):
        start(released)
        assert holds(released / "my-lessons" / A, "# Edition", "# Edition 2", ANSWER)
        assert kept(released) == [mine]
    found = {path.name for path in (released / "my-lessons").glob("[!.]*")}
    assert found == {A, B, "data", "before-update"}
    for folder in ("notebooks", "my-lessons"):
        assert (released / folder / "data" / "notes.txt").read_text() == "notes"
    assert (released / "notebooks" / A).read_bytes() == lesson(2)
    publish(origin, lesson(3))
    assert git(released, "pull").returncode == 0


def test_answers_that_a_pull_merged_without_a_conflict_come_along(released):
    add_cell(released / "notebooks" / A, new_code_cell(ANSWER))
    git(released, "pull", "--autostash")
    assert b"<<<<<<<" not in (released / "notebooks" / A).read_bytes()
    start(released)
    assert ANSWER.encode() in (released / "my-lessons" / A).read_bytes()
    assert git(released, "status", "--porcelain").stdout == ""


def test_committed_answers_come_along_and_stay_at_home(released, tmp_path):
    mine = answer(released / "notebooks" / A)
    git(released, "commit", "-am", "My answers")
    assert git(released, "pull", "--no-rebase").returncode
    start(released)
    assert holds(released / "my-lessons" / A, ANSWER) and kept(released) == [mine]
    assert main(["copy", str(tmp_path / "out")]) == 0
    assert (tmp_path / "out" / A).read_bytes() == lesson(2)


def test_two_answers_to_one_lesson_are_both_kept(clone):
    start(clone)
    later = answer(clone / "my-lessons" / A, "return 2")
    (clone / "notebooks" / A).write_bytes(lesson(1, seal=False))
    earlier = answer(clone / "notebooks" / A)
    start(clone)
    assert (clone / "my-lessons" / A).read_bytes() == later
    assert (clone / "my-lessons" / "00_a (from notebooks).ipynb").read_bytes() == earlier


def test_without_git_answers_come_along_once_and_nothing_is_handed_out(clone, tmp_path, capsys):
    (clone / ".git").rename(tmp_path / "history")
    (clone / "notebooks" / A).write_bytes(lesson(1, seal=False))
    mine = answer(clone / "notebooks" / A)
    start(clone)
    more = add_cell(clone / "my-lessons" / A, new_code_cell("more"))
    start(clone)
    assert [path.read_bytes() for path in (clone / "my-lessons").glob("00*")] == [more]
    assert (clone / "notebooks" / A).read_bytes() == mine
    assert main(["copy", str(tmp_path / "out")]) == 1
    assert A in capsys.readouterr().err and not (tmp_path / "out").exists()


@pytest.mark.parametrize("folder", ["my-lessons", "notebooks"])
@pytest.mark.parametrize("damage", ["unreadable", "read-only", "brackets"])
def test_one_bad_lesson_stops_no_start(clone, origin, monkeypatch, capsys, folder, damage):
    start(clone)
    publish(origin, lesson(3))
    git(clone, "pull")
    path = clone / folder / A
    if damage == "brackets":
        path.write_text("[" * 200_000)
    before, read = path.read_bytes(), Path.read_bytes

    def refuse(self):  # File modes mean nothing to root.
        if self == path:
            raise PermissionError(13, "Permission denied", str(self))
        return read(self)

    if damage == "read-only":
        path.chmod(0o444)
    if damage == "unreadable":
        monkeypatch.setattr(Path, "read_bytes", refuse)
    capsys.readouterr()
    start(clone)
    assert (clone / "my-lessons" / B).read_bytes() == lesson(3)
    if folder == "my-lessons":
        assert read(path) == before and f"Warning: {A} was not" in capsys.readouterr().out


def test_git_clean_spares_the_work(clone):
    start(clone)
    mine = answer(clone / "my-lessons" / A)
    (clone / ".venv").mkdir()
    assert git(clone, "clean", "-xdf").returncode == 0
    assert not (clone / ".venv").exists() and (clone / "my-lessons" / A).read_bytes() == mine


def test_an_authors_edit_stays_where_it_is(clone):
    assert main([str(clone / "notebooks")]) == 0
    assert not (clone / "my-lessons").exists()
    start(clone)
    edited = add_cell(clone / "notebooks" / A, new_markdown_cell("A new section"))
    start(clone)
    assert (clone / "notebooks" / A).read_bytes() == edited
    assert (clone / "my-lessons" / A).read_bytes() == lesson(2)


@pytest.mark.parametrize("command", ["copy", pytest.param("export", marks=pytest.mark.slow)])
@pytest.mark.parametrize(
    "work", [answer, run_and_save, lambda path: add_cell(path, new_code_cell(ANSWER))]
)
def test_work_in_notebooks_is_put_by_and_does_not_go_out(clone, tmp_path, capsys, command, work):
    mine = work(clone / "notebooks" / A)
    assert main([command, str(tmp_path / "out")]) == 0
    assert A in capsys.readouterr().err
    assert len(list((tmp_path / "out").glob("0*"))) == 2
    assert not [path for path in (tmp_path / "out").iterdir() if b"my_secret" in path.read_bytes()]
    git(clone, "restore", "notebooks")
    assert main([command, str(tmp_path / "out")]) == 0
    assert [path.read_bytes() for path in (clone / "my-lessons").glob("00*")] == [mine]


def test_the_site_is_built_from_clean_lessons(clone, monkeypatch):
    answer(clone / "notebooks" / A)
    given = []
    monkeypatch.setattr("perfect_play.delivery.site.build_site", lambda *a: given.append(a[1]))
    assert main(["site", "out"]) == 0
    assert given == [{A: lesson(2), B: lesson(2)}]


def test_notes_and_duplicates_are_not_handed_out(clone, tmp_path):
    for name in ("00_a-Copy1.ipynb", "Untitled.ipynb"):
        (clone / "notebooks" / name).write_bytes(lesson(2))
    assert main(["copy", str(tmp_path / "out")]) == 0
    assert {path.name for path in (tmp_path / "out").glob("*.ipynb")} == {A, B}


def test_other_line_endings_break_no_seal():
    assert is_sealed(lesson(1).replace(b"\n", b"\r\n"))
    assert is_sealed(json.dumps(json.loads(lesson(1))).encode())


@pytest.mark.slow
def test_refresh_seals_an_edit_but_not_an_answer(clone, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", environment()["PYTHONPATH"])
    path = clone / "notebooks" / A
    stub = f"from perfect_play import check, todo\ndef pool_sum(n):\n    {STUB}\n"
    cell = new_code_cell(stub + 'check("pool_sum", pool_sum)')
    nbformat.write(new_notebook(cells=[cell]), path)
    assert refresh(path) and is_sealed(path.read_bytes())
    answer(path, "return sum(range(n + 1))")
    with pytest.raises(DeliveryError, match="answer to pool_sum"):
        refresh(path)
