"""A start finds the learner's place, and any answer that was checked but never saved."""

import json
import os
import time
from dataclasses import asdict

import nbformat
import pytest

from perfect_play.course.catalogue import find
from perfect_play.course.journal import JOURNAL, Entry
from perfect_play.delivery.copying import place
from perfect_play.delivery.corrections import mark_of
from perfect_play.delivery.own_copy import prepare
from perfect_play.delivery.resuming import last_worked_in
from support.delivery.scratch import LESSONS, lessons_as_they_are
from support.releases.updating import corrected

NIM, OTHER = f"{find('nim').lesson}.ipynb", LESSONS[5].name


@pytest.fixture
def folder(tmp_path):
    """Its lessons were written an hour ago."""
    prepare(tmp_path)
    for path in tmp_path.glob("*.ipynb"):
        os.utime(path, (time.time() - 3600,) * 2)
    return tmp_path


def exercise(folder):
    cells = nbformat.read(folder / NIM, 4).cells
    return cells[[mark_of(cell).exercise for cell in cells].index("nim") :]


def checked(folder, source, seconds_ago=60, notebook=NIM, cell=None):
    cell = cell or exercise(folder)[0].id
    entry = Entry(time.time() - seconds_ago, "passed", "nim", None, source, notebook, cell)
    with (folder / JOURNAL).open("a") as file:
        file.write("\n" + json.dumps({"format": 1, **asdict(entry)}))


def test_the_last_checks_come_back_once_and_their_lesson_opens(folder, capsys):
    before = (folder / NIM).read_bytes()
    checked(folder, "first try", 90)
    checked(folder, 'check("nim", mine)')
    checked(folder, "in a new cell", cell="new")
    for _ in range(2):
        prepare(folder)
    assert [cell.source for cell in exercise(folder)[:2]] == ['check("nim", mine)', "in a new cell"]
    assert b"first try" not in (folder / NIM).read_bytes()
    assert capsys.readouterr().out.count(f"is back in {NIM}") == 1
    assert [path.read_bytes() for path in (folder / "before-update").iterdir()] == [before]
    assert last_worked_in(folder).name == NIM


def test_a_later_save_and_a_check_elsewhere_leave_the_lesson_alone(folder):
    before = (folder / NIM).read_bytes()
    checked(folder, "since changed", seconds_ago=7200)
    checked(folder, "in a review", notebook="review-2026-03-01.ipynb")
    prepare(folder)
    assert (folder / NIM).read_bytes() == before


def test_an_id_that_now_names_another_cell_costs_that_cell_nothing(folder):
    title = nbformat.read(folder / NIM, 4).cells[0]
    checked(folder, "my answer", cell=title.id)
    prepare(folder)
    assert nbformat.read(folder / NIM, 4).cells[0] == title
    assert exercise(folder)[1].source == "my answer"


def test_a_record_that_cannot_be_read_stops_no_start(folder):
    (folder / JOURNAL).mkdir()
    (folder / NIM).unlink()
    prepare(folder)
    assert (folder / NIM).exists()


def test_the_place_is_the_last_lesson_saved_even_after_an_update(folder):
    assert last_worked_in(folder).name == LESSONS[0].name
    for seconds_ago, name in ((60, NIM), (90, OTHER)):
        (folder / name).write_bytes((folder / name).read_bytes().replace(b"todo()", b"0"))
        os.utime(folder / name, (time.time() - seconds_ago,) * 2)
    (folder / LESSONS[7].name).unlink()
    place(folder, ((name, corrected(text)) for name, text in lessons_as_they_are().items()))
    assert last_worked_in(folder).name == NIM
