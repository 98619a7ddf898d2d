"""Which files are marked, and what is written about them."""

import json
import os
import signal
import subprocess
import sys
import time

import nbformat
import psutil
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_notebook

from perfect_play.cli import main
from perfect_play.course.catalogue import all_exercises, find
from perfect_play.delivery.marking import handed_in
from perfect_play.delivery.marking.answers import Script
from support.delivery.homework import CHECK_NIM, NAMES, NIM, RIGHT, hand_in, lesson, rows_in
from support.delivery.scratch import LESSONS, environment

HOSTILE = "=1+1;@<img src=x onerror=alert(1)> 李雷" if os.name != "nt" else "=1+1;@ 李雷"
NO_NOT = RIGHT.replace("not wins", "wins") + "# </pre><script>alert(1)</script>\n"


def mark(folder, out):
    return main(["mark", str(folder), "--out", str(out)])


def page_in(out):
    return BeautifulSoup((out / "index.html").read_bytes(), "html.parser")


def read(tmp_path, notebook):
    hand_in(tmp_path / "x", notebook)
    return handed_in.read(tmp_path / "x")


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    folder = tmp_path_factory.mktemp("week 3")
    right = lesson(3, can_i_win=RIGHT)
    for name in (
        "a/b/10.IPYNB",
        "a/b/9.ipynb.txt",
        ".ipynb_checkpoints/x.ipynb",
        "__MACOSX/x.ipynb",
    ):
        hand_in(folder / name, right)
    (folder / "utf-16.ipynb").write_bytes(nbformat.writes(right).encode("utf-16"))
    hand_in(folder / f"{HOSTILE}.ipynb", lesson(3, can_i_win=NO_NOT.replace("\n#", "  #")))
    hand_in(folder / "also wrong.ipynb", lesson(3, can_i_win=NO_NOT))
    hand_in(folder / "other.ipynb", new_notebook(cells=[new_code_cell("print(1)")]))
    junk = {
        "empty.ipynb": b"",
        "torn.ipynb": nbformat.writes(right).encode()[:500],
        "list.ipynb": b"[1]",
        "cells.ipynb": b'{"cells": [{"cell_type": "code", "source": 3}]}',
        "._fork.ipynb": b"\0\5\x16\7",
        "work.zip": b"PK\3\4",
    }
    for name, content in junk.items():
        (folder / name).write_bytes(content)
    assert mark(folder, folder / "out") == 0
    return folder / "out"


@pytest.mark.slow
def test_the_spreadsheet_has_every_notebook_and_its_names_stay_text(out):
    assert (
        (out / "marks.csv")
        .read_bytes()
        .startswith(b"\xef\xbb\xbffile,lesson,exercise,status,mistake\r\n")
    )
    rows = [tuple(row.values()) for row in rows_in(out) if row["exercise"] in ("can_i_win", "")]
    passed = ("03_memoization", "can_i_win", "passed", "")
    wrong = ("03_memoization", "can_i_win", "wrong", "no-negation")
    assert rows == [
        (f"'{HOSTILE}.ipynb", *wrong),
        ("a/b/9.ipynb.txt", *passed),
        ("a/b/10.IPYNB", *passed),
        ("also wrong.ipynb", *wrong),
        ("utf-16.ipynb", *passed),
        *(
            (f"{n}.ipynb", "", "", "unreadable", "")
            for n in ("cells", "empty", "list", "other", "torn")
        ),
    ]


@pytest.mark.slow
def test_the_page_shows_the_class_and_runs_nothing(out):
    page = page_in(out)
    rows = [[cell.text for cell in row.select("td")] for row in page.select(".wide tr")]
    assert ["can_i_win", "3 of 5"] in [row[1:3] for row in rows]
    (mistake,) = [row for row in rows if row[:1] == ["no-negation"]]
    section = next(m.section for m in find("can_i_win").mistakes if m.name == "no-negation")
    assert mistake[1] == "2" and section.heading in mistake[3]
    assert ["work.zip", "It is a zip file. Unpack it, and mark again."] in rows
    assert HOSTILE in page.text and "</pre><script>alert(1)</script>" in page.text
    assert not page.select("script, [onerror]")
    assert len(page.select(".grid li")) == 5
    assert all(page.find(id=link["href"].removeprefix("#")) for link in page.select("a"))


@pytest.mark.slow
def test_a_report_points_at_the_line_as_the_cell_numbers_it(tmp_path):
    cell = f"\n!ls\nprint('skipped')\n{NIM.replace('!=', '==')}{CHECK_NIM}"
    hand_in(tmp_path / "mine" / "a.ipynb", lesson(1, nim=cell))
    assert mark(tmp_path / "mine", tmp_path) == 0
    report = page_in(tmp_path).find(id="report-0-nim")
    assert report.select_one('[data-line="5"]').text.strip() == "return stones % 4 == 0"
    assert "Look at line 5" in report.text


@pytest.mark.slow
def test_the_untouched_lessons_are_a_learners_progress(tmp_path):
    assert mark(LESSONS[0].parent, tmp_path) == 0
    rows = [(row["lesson"], row["exercise"], row["status"]) for row in rows_in(tmp_path)]
    assert rows == [(each.lesson, each.name, "not started") for each in all_exercises().values()]
    assert page_in(tmp_path).h1.text == "Progress in notebooks"


@pytest.mark.slow
@pytest.mark.parametrize("number", range(len(LESSONS)))
def test_a_lesson_is_known_by_content_and_its_own_code_is_no_answer(tmp_path, number):
    editions = [nbformat.read(LESSONS[number], 4)] + [lesson(number) for _ in NAMES[number:][:1]]
    name = LESSONS[number].stem
    for notebook in editions:
        code = [new_code_cell(cell.source) for cell in notebook.cells if cell.cell_type == "code"]
        assert handed_in.lessons_of(read(tmp_path, new_notebook(cells=code))) == [name]
        notebook.cells = [c for c in notebook.cells if "exercise" not in c.metadata.get("tags", ())]
        emptied = read(tmp_path, notebook)
        assert handed_in.lessons_of(emptied) == [name]
        for exercise in handed_in.exercises_by_lesson()[name]:
            assert Script(emptied).answers(find(exercise)) == []


def test_two_lessons_in_one_notebook_are_both_found(tmp_path):
    both = lesson(1)
    both.cells += lesson(3).cells[1:]
    assert [name[:2] for name in handed_in.lessons_of(read(tmp_path, both))] == ["01", "03"]


def test_an_answer_takes_only_what_it_needs_so_equal_ones_are_marked_once(tmp_path):
    noisy = lesson(3, can_i_win=["name = 'Li'", "explore_calls(wins, full_pool(9), 30)", RIGHT])
    answers = [
        Script(read(tmp_path, notebook)).answers(find("can_i_win"))
        for notebook in (lesson(3, can_i_win=RIGHT), noisy)
    ]
    assert answers[0] == answers[1]
    assert [cell.strip() for cell in answers[0][0].cells] == [
        "from functools import cache",
        RIGHT.strip(),
    ]


@pytest.mark.slow
def test_marks_are_renewed_unless_the_lecturer_has_edited_them(tmp_path, capsys):
    hand_in(tmp_path / "a.ipynb", lesson(0))
    assert mark(tmp_path, tmp_path) == 0
    hand_in(tmp_path / "a.ipynb", lesson(0, pool_sum=find("pool_sum").solution))
    assert mark(tmp_path, tmp_path) == 0
    assert [row["status"] for row in rows_in(tmp_path)] == ["passed"]
    assert "Marking" in capsys.readouterr().err and not page_in(tmp_path).find(id="left-out")
    (tmp_path / "marks.csv").write_text("mine")
    assert mark(tmp_path, tmp_path) == 1
    assert "would be lost" in capsys.readouterr().err
    assert (tmp_path / "marks.csv").read_text() == "mine"


@pytest.mark.parametrize(("name", "cause"), [("nowhere", "not a folder"), (".", "Unpack it")])
def test_a_folder_with_nothing_to_mark_says_why(tmp_path, capsys, name, cause):
    (tmp_path / "class.zip").write_bytes(b"PK\3\4")
    assert mark(tmp_path / name, tmp_path / "out") == 1
    assert cause in capsys.readouterr().err and not (tmp_path / "out").exists()


@pytest.mark.slow
@pytest.mark.skipif(os.name == "nt", reason="Windows cannot send this signal to one process")
def test_stopping_the_command_stops_its_workers(tmp_path):
    note = f"open({json.dumps(str(tmp_path))} + f'/{{os.getpid()}}.pid', 'w')"
    hand_in(
        tmp_path / "a.ipynb",
        lesson(0, pool_sum=f"import os\ndef pool_sum(n):\n    {note}\n    sum(range(10**14))"),
    )
    command = [sys.executable, "-m", "perfect_play", "mark", tmp_path, "--out", tmp_path / "out"]
    process = subprocess.Popen(command, env=environment(), stderr=subprocess.PIPE, text=True)
    while not (started := list(tmp_path.glob("*.pid"))):
        assert process.poll() is None
        time.sleep(0.05)
    process.send_signal(signal.SIGTERM)
    said = process.communicate(timeout=60)[1]
    assert process.returncode == 130 and "Interrupted" in said and "Traceback" not in said
    assert not psutil.pid_exists(int(started[0].stem))
