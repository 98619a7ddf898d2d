"""The record of a learner's checks, where they stand, and their reviews."""

import json
import os
import time
from datetime import date, datetime, timedelta
from itertools import combinations

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook, new_output

from perfect_play import check, progress, review, solution
from perfect_play.course import journal
from perfect_play.course.catalogue import all_exercises, find
from perfect_play.course.course_map import Stop, draw_map
from perfect_play.course.journal import JOURNAL, Entry
from perfect_play.course.review import review_notebook
from perfect_play.course.routes import LESSONS, ROUTES
from perfect_play.course.standing import REVIEW_MARK, Standing
from perfect_play.runtime.source import register
from support.course.lessons import NUMBERS, ROOT

NIM = f"{find('nim').lesson}.ipynb"
DAY = 86_400


@pytest.fixture
def folder(tmp_path, monkeypatch):
    nbformat.write(new_notebook(), tmp_path / NIM)
    monkeypatch.chdir(tmp_path)
    return tmp_path


def passed(name, days_ago):
    journal._add(Entry(time.time() - days_ago * DAY, "passed", name, source=name))


def test_checks_and_solutions_are_recorded(folder):
    assert progress().passed == set()
    check("nim", "def nim(stones): return todo()")
    solution("nim")
    check("nim", lambda stones: stones % 4 != 0)
    assert [entry.event for entry in journal.entries(folder)][-2:] == ["solution", "passed"]
    assert json.loads((folder / JOURNAL).read_text().splitlines()[-1])["format"] == 1
    assert progress().passed == {"nim"} and "after seeing the solution" in repr(progress())


@pytest.mark.parametrize("place", [ROOT, ROOT / "notebooks", None])
def test_nothing_is_recorded_outside_a_learners_folder(place, tmp_path, monkeypatch):
    monkeypatch.chdir(place or tmp_path)
    solution("nim")
    assert not os.path.exists(JOURNAL) and "only in your own folder" in repr(progress())


@pytest.mark.parametrize(
    "damage",
    [
        b'\n{"format": 1, "time": 17',
        b"\xff\xfe\0" * 9,
        b"[" * 200_000,
        b'[]\n3\n{"format": 1}\n{"format": 1, "time": "x", "event": "passed", "name": "race_move"}',
        b'{"format": 1, "time": 1e99, "event": "passed", "name": "race_move"}',
        b'{"format": 1, "time": 1e9, "event": "passed", "name": ["race_move"]}',
        b'{"format": 2, "time": 1e9, "event": "passed", "name": "race_move"}',
    ],
    ids=range(7),
)
def test_a_damaged_record_costs_only_its_damaged_lines(folder, damage):
    (folder / JOURNAL).write_bytes(damage)
    assert check("nim", lambda stones: stones % 4 != 0).status == "passed"
    assert progress().passed == {"nim"}


def test_a_record_that_cannot_be_written_fails_no_check(folder):
    (folder / JOURNAL).mkdir()
    assert check("nim", lambda stones: stones % 4 != 0).status == "passed"
    assert progress().passed == set()


def test_reports_that_a_release_saved_count(folder):
    reports = {
        "nim": "passed. It was right.",
        "can_i_win": "passed. It was right.\n\nFull size too. It took 1 s.",
        "use_twice": "passed. It was right.\n\nNot yet at full\nsize. It is slow.",
        "race_move": "wrong. It gave 3.",
        "misere_nim": "not started. Put your own code",
    }
    cells = [
        new_code_cell(
            name, outputs=[new_output("execute_result", {"text/plain": f"{name}: {text}"})]
        )
        for name, text in reports.items()
    ]
    cells.append(
        new_code_cell('# solution("can_i_win")\nsolution("nim")', outputs=cells[4].outputs)
    )
    nbformat.write(new_notebook(cells=cells), folder / NIM)
    os.utime(folder / NIM, (time.time() - 2 * DAY,) * 2)
    found = progress()
    assert found.passed == set(found.due) == {"nim", "can_i_win", "use_twice"}
    states = [found.exercises[name] for name in reports]
    assert [one.full_size for one in states[:3]] == [None, True, False]
    assert [one.with_solution for one in states[:3]] == [True, False, False]
    assert [one.begun for one in states[3:]] == [True, False]


def after(*steps):
    """The standing after some (day, event, source), and the day on which it is next due."""
    standing, start = Standing("01_a"), datetime(2026, 3, 1, 12)
    for day, event, source in steps:
        standing.take(Entry((start + timedelta(day)).timestamp(), event, "a", source=source))
    return standing, standing.due and (standing.due - start.date()).days


def test_reviews_come_after_1_3_7_and_21_days():
    steps = [(0, "passed", "a")] + [(d, "passed", f"{REVIEW_MARK}{d}") for d in (1, 4, 11, 32)]
    assert [after(*steps[:count])[1] for count in range(6)] == [None, 1, 4, 11, 32, None]


@pytest.mark.parametrize(
    ("step", "due"),
    [
        ((9, "passed", "a"), 4),  # Run All
        ((9, "wrong", "slip"), 4),
        ((9, "passed", "tidied"), 4),
        ((2, "passed", f"{REVIEW_MARK}early"), 4),
        ((9, "wrong", f"{REVIEW_MARK}9"), 10),
        ((9, "solution", ""), 10),
    ],
)
def test_only_a_review_that_is_due_moves_on_and_a_new_failure_starts_again(step, due):
    steps = (0, "wrong", "slip"), (0, "passed", "a"), (1, "passed", f"{REVIEW_MARK}1")
    assert after(*steps, step)[1] == due


def test_the_same_answer_counts_again_in_another_review():
    standing = Standing("01_a")
    for day, notebook in ((1, "01_a.ipynb"), (2, "review-a.ipynb"), (9, "review-b.ipynb")):
        standing.take(Entry(1e9 + day * DAY, "passed", "a", source="same", notebook=notebook))
    assert standing.reviews == 2


def test_a_review_without_the_solution_makes_up_for_a_pass_with_it():
    steps = [(0, "solution", ""), (0, "passed", "a"), (1, "solution", "")]
    assert after(*steps[1:])[0].with_solution is False
    steps += [(1, "passed", f"{REVIEW_MARK}1"), (2, "passed", f"{REVIEW_MARK}2")]
    assert [after(*steps[:count])[0].with_solution for count in (2, 4, 5)] == [True, True, False]


def test_the_next_lesson_is_on_the_route_that_was_chosen(folder):
    assert progress().next[:2] == "00" and progress(" Interview").next[:2] == "01"
    for name, task in all_exercises().items():
        if task.lesson.startswith("05"):
            passed(name, 0)
    assert progress().next[:2] == "07" and progress("main").next[:2] == "06"
    assert f'href="{progress().next}.ipynb"' in progress()._repr_mimebundle_()["text/html"]
    with pytest.raises(ValueError, match="Choose from main, interview"):
        progress("scenic")


def test_every_lesson_is_on_the_map_and_every_route_takes_what_is_needed_first():
    assert set(NUMBERS) <= LESSONS.keys()
    for route in ROUTES.values():
        for k, number in enumerate(route):
            assert set(LESSONS[number].needs) <= {0, *route[:k]}, number


@pytest.mark.parametrize("stop", [Stop(0, 3, 0, False), Stop(12, 12, 12, True)])
def test_no_label_of_the_map_is_cut_or_covered(stop):
    picture = draw_map("A title", dict.fromkeys(LESSONS, stop), ROUTES["main"], 3)
    assert all(0 <= a.left and a.right <= picture.width for a in picture.labels)
    assert not [label for label in picture.labels if "…" in label.text]
    for a, b in combinations(picture.labels, 2):
        assert a.right <= b.left or b.right <= a.left or a.bottom <= b.top or b.bottom <= a.top


def test_a_review_mixes_the_lessons_and_replaces_no_work(folder):
    assert review().path is None
    passed("count_orders", 0)
    assert str(date.today() + timedelta(1)) in repr(review())
    for days_ago, name in enumerate(["mask_of", "can_i_win", "race_move", "misere_nim", "nim"], 2):
        passed(name, days_ago)
    first = review()
    assert first.exercises == ["nim", "can_i_win", "mask_of"]
    nbformat.validate(nbformat.read(first.path, 4))
    assert review().path == first.path
    first.path.write_text(mine := first.path.read_text().replace("todo()", "my_answer"))
    assert review().path != first.path and first.path.read_text() == mine
    assert review("kayles").exercises == ["kayles"]


@pytest.mark.slow
def test_each_exercise_runs_alone_in_a_review_and_is_blank():
    for name, task in all_exercises().items():
        _, statement, given, stub = review_notebook([name], "today")["cells"]
        assert len(statement["source"].split("\n\n")) > 2, f"No statement is above {name}."
        names = {"__name__": "__review__"}
        code = f"{given['source'].replace('allow_pasted_code()', '')}\n{stub['source']}"
        code, _, last = code.rstrip().rpartition("\n")
        register(code, file := f"<review of {name}>")
        exec(compile(code, file, "exec"), names)
        assert last.startswith(f'check("{name}"')
        if not task.starter:
            assert eval(last, names).status == "not started", name
