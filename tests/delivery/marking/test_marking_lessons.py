"""Every lesson, of today and of each release, in the sandbox."""

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook

from perfect_play.course.catalogue import all_exercises, find
from perfect_play.delivery.marking.notebooks import read_notebook
from perfect_play.delivery.marking.processes import mark_all
from perfect_play.delivery.marking.sandbox import prepare
from support.delivery.homework import answered, lesson, saved
from support.delivery.scratch import LESSONS
from support.releases.released import RELEASES, released_notebook

EDITIONS = [("today", path.name) for path in LESSONS]
EDITIONS += [(release, name) for release, names in RELEASES.items() for name in names]


def as_given(release, name):
    if release == "today":
        return nbformat.read(LESSONS[0].with_name(name), 4)
    return released_notebook(name, release)


def exercise_cells(notebook):
    return [cell for cell in notebook.cells if "exercise" in cell.metadata.get("tags", ())]


def solved(notebook):
    """With each worked solution in place of its stub, above the stub's own check line."""
    lines = [cell.source.rstrip().rpartition("\n")[2] for cell in exercise_cells(notebook)]
    checks = {line.split('"')[1]: line for line in lines if line.startswith("check(")}
    texts = {name: f"{find(name).solution}\n\n{line}" for name, line in checks.items()}
    return answered(notebook, texts), set(checks)


@pytest.fixture(scope="module")
def sandbox(tmp_path_factory):
    return prepare(tmp_path_factory.mktemp("sandbox"))


@pytest.fixture(scope="module")
def finished(sandbox, request):
    """The editions that this run's tests ask for are marked together, on all the cores."""
    items = [
        item for item in request.session.items if "finished" in getattr(item, "fixturenames", ())
    ]
    editions = [item.callspec.params["edition"] for item in items]
    homework = {
        each: read_notebook(saved(solved(as_given(*each))[0])).homework for each in editions
    }
    done = {one.homework: one for one in mark_all(set(homework.values()), 0, sandbox)}
    return {edition: done[homework[edition]] for edition in editions}


@pytest.mark.slow
@pytest.mark.parametrize("edition", EDITIONS, ids="-".join)
def test_the_worked_solutions_pass_and_every_cell_runs(finished, edition):
    _, names = solved(as_given(*edition))
    marks = finished[edition].marks
    assert names and {name: marks[name].status for name in names} == dict.fromkeys(names, "passed")
    assert finished[edition].failed_cells == []
    if edition[0] == "today":
        assert names == marks.keys()


@pytest.mark.parametrize("edition", EDITIONS, ids="-".join)
def test_a_lesson_is_known_by_content_and_only_its_exercises_are_the_students(edition):
    notebook, name = as_given(*edition), edition[1].removesuffix(".ipynb")
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    bare = new_notebook(cells=[new_code_cell(cell.source) for cell in code])
    assert read_notebook(saved(bare)).lessons == (name,)
    read = read_notebook(saved(notebook))
    own = [cell.source for cell in read.homework.cells if not cell.is_given]
    assert own == [cell.source for cell in exercise_cells(notebook)]
    assert read.lessons == (name,) and not read.in_text


@pytest.mark.slow
def test_the_untouched_stubs_are_not_started(sandbox):
    notebooks = [read_notebook(path.read_bytes()).homework for path in LESSONS]
    marks = {name: m for one in mark_all(notebooks, 0, sandbox) for name, m in one.marks.items()}
    assert {name: m.status for name, m in marks.items()} == dict.fromkeys(
        all_exercises(), "not started"
    )


def test_two_lessons_in_one_notebook_are_both_found():
    both = lesson(1)
    both.cells += lesson(3).cells[1:]
    assert [name[:2] for name in read_notebook(saved(both)).lessons] == ["01", "03"]
