"""Every lesson, of today and of each release, in the sandbox."""

import json

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook

from perfect_play.course.catalogue import find
from perfect_play.delivery.marking import processes
from perfect_play.delivery.marking.notebooks import read_notebook
from perfect_play.delivery.marking.sandbox import prepare
from support.delivery.homework import RIGHT, answered, lesson, nim_doing, saved
from support.delivery.scratch import LESSONS
from support.releases.released import RELEASES, released_notebook

EDITIONS = [("today", path.name) for path in LESSONS]
EDITIONS += [(release, name) for release, names in RELEASES.items() for name in names]


def as_given(release, name):
    if release == "today":
        return nbformat.read(LESSONS[0].with_name(name), 4)
    return released_notebook(name, release)


def stubs_in(notebook):
    return [cell for cell in notebook.cells if "exercise" in cell.metadata.get("tags", ())]


def solved(notebook):
    """With a cell below each stub that holds the worked solution, and the stub's check line."""
    stubs = {cell.source: cell.source.rstrip().rpartition("\n")[2] for cell in stubs_in(notebook)}
    checks = {stub: line for stub, line in stubs.items() if line.startswith("check(")}
    names = {stub: line.split('"')[1] for stub, line in checks.items()}
    texts = {name: [stub, f"{find(name).solution}\n{checks[stub]}"] for stub, name in names.items()}
    return answered(notebook, texts), set(texts)


@pytest.fixture(scope="module")
def sandbox(tmp_path_factory):
    return prepare(tmp_path_factory.mktemp("sandbox"))


@pytest.fixture(scope="module")
def finished(sandbox, request):
    """The editions that this run's tests ask for are marked together, on all the cores.

    Each runs once. It comes with the first status that each exercise had, which is its stub's.
    """
    items = [
        item for item in request.session.items if "finished" in getattr(item, "fixturenames", ())
    ]
    editions = [item.callspec.params["edition"] for item in items]
    homework = {
        each: read_notebook(saved(solved(as_given(*each))[0])).homework for each in editions
    }
    firsts, take = {one: {} for one in homework.values()}, processes._Job._take

    def noting(job, message):
        match json.loads(message):
            case ["mark", name, mark]:
                firsts[job._homework].setdefault(name, mark["status"])
        return take(job, message)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(processes._Job, "_take", noting)
        done = {one.homework: one for one in processes.mark_all(firsts, 0, sandbox)}
    return {edition: (done[one], firsts[one]) for edition, one in homework.items()}


@pytest.mark.slow
@pytest.mark.parametrize("edition", EDITIONS, ids="-".join)
def test_stubs_are_not_started_and_worked_solutions_pass_and_every_cell_runs(finished, edition):
    _, names = solved(as_given(*edition))
    one, stubs = finished[edition]
    statuses = {name: one.marks[name].status for name in names}
    assert names and statuses == dict.fromkeys(names, "passed")
    assert one.failed_cells == []
    if edition[0] == "today":
        assert names == one.marks.keys() and stubs == dict.fromkeys(names, "not started")


@pytest.mark.parametrize("edition", EDITIONS, ids="-".join)
def test_a_lesson_is_known_by_content_and_only_its_exercises_are_the_students(edition):
    notebook, name = as_given(*edition), edition[1].removesuffix(".ipynb")
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    bare = new_notebook(cells=[new_code_cell(cell.source) for cell in code])
    assert read_notebook(saved(bare)).lessons == (name,)
    read = read_notebook(saved(notebook))
    own = [cell.source for cell in read.homework.cells if not cell.is_given]
    assert own == [cell.source for cell in stubs_in(notebook)]
    assert read.lessons == (name,) and not read.in_text


@pytest.mark.parametrize("line", ['check("can_i_win")', ""])
def test_one_exercise_of_another_lesson_is_found(line):
    notebook = lesson(1)
    notebook.cells.append(new_code_cell(RIGHT + line))
    assert read_notebook(saved(notebook)).exercises[1:] == (("03_memoization", ("can_i_win",)),)


def test_a_helper_is_no_exercise_of_another_lesson():
    notebook = lesson(1, nim=[RIGHT, nim_doing("return can_i_win(3, stones)")])
    assert len(read_notebook(saved(notebook)).lessons) == 1


def test_two_lessons_in_one_notebook_are_both_found():
    both = lesson(1)
    both.cells += lesson(3).cells[1:]
    assert [name[:2] for name in read_notebook(saved(both)).lessons] == ["01", "03"]
