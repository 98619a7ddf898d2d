"""What the command writes, what it keeps, and how it stops."""

import contextlib
import hashlib
import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path
from urllib.parse import unquote

import psutil
import pytest
from bs4 import BeautifulSoup

from perfect_play.cli import main
from perfect_play.course.catalogue import find
from perfect_play.delivery.marking import command, journal, pages, sandbox
from perfect_play.delivery.marking.marks import Mark
from perfect_play.delivery.marking.notebooks import exercises_by_lesson
from perfect_play.delivery.marking.results import Marked, Result
from perfect_play.tutor.pages import Section
from support.delivery.homework import CHECK_NIM, NIM, RIGHT, hand_in, lesson, page_in, rows_in
from support.delivery.scratch import environment

HOSTILE = "=1+1;@<img src=x onerror=alert(1)> 李雷" if os.name != "nt" else "=1+1;@ 李雷"
NO_NOT = RIGHT.replace("not wins", "wins") + "# </pre><script>alert(1)</script>\n"
POOL_SUM = find("pool_sum").solution


def mark(folder, out, *options):
    return main(["mark", str(folder), "--out", str(out), *options])


def table_rows(page):
    return [[cell.text for cell in row.select("td")] for row in page.select(".wide tr")]


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    folder = tmp_path_factory.mktemp("week 3")
    slip = f"\n%pwd\nprint('hello')\n{NIM.replace('!=', '==')}{CHECK_NIM}"
    hand_in(folder / "student 10" / "a.ipynb", lesson(1, nim=slip))
    hand_in(folder / "student 9.ipynb", lesson(3, can_i_win=RIGHT))
    for name in (HOSTILE, "also wrong"):
        hand_in(folder / f"{name}.ipynb", lesson(3, can_i_win=NO_NOT))
    (folder / "torn.ipynb").write_bytes(b"{")
    (folder / "absent").mkdir()
    assert mark(folder, folder / "out") == 0
    return folder / "out"


@pytest.mark.slow
def test_the_spreadsheet_has_every_student_and_their_names_stay_text(out):
    header = b"\xef\xbb\xbffile,lesson,exercise,status,mistake,student,note\r\n"
    assert (out / "marks.csv").read_bytes().startswith(header)
    rows = [row for row in rows_in(out) if row["exercise"] in ("can_i_win", "nim", "")]
    assert [(row["student"], row["file"], row["status"]) for row in rows] == [
        (f"'{HOSTILE}", f"'{HOSTILE}.ipynb", "wrong"),
        ("absent", "absent", "no notebook"),
        ("also wrong", "also wrong.ipynb", "wrong"),
        ("student 9", "student 9.ipynb", "passed"),
        ("student 10", "student 10/a.ipynb", "wrong"),
        ("torn", "torn.ipynb", "unreadable"),
    ]
    assert not (out / journal.NAME).exists()


@pytest.mark.slow
def test_the_front_page_shows_the_class_and_every_link_leads_to_a_report(out):
    page = page_in(out)
    assert ["can_i_win", "1 of 3"] in [row[:2] for row in table_rows(page)]
    (mistake,) = [row for row in table_rows(page) if row[:1] == ["no-negation"]]
    section = next(m.section for m in find("can_i_win").mistakes if m.name == "no-negation")
    assert mistake[1] == "2" and section.heading in mistake[3]
    assert HOSTILE in page.text and not page.select("script, [onerror]")
    assert len(page.select(".grid li")) == 4
    for link in page.select("a"):
        file, _, place = link["href"].partition("#")
        target = BeautifulSoup((out / (unquote(file) or "index.html")).read_bytes(), "html.parser")
        assert not place or target.find(id=place)


@pytest.mark.slow
def test_a_students_page_holds_their_own_work_alone_and_runs_nothing(out):
    assert len(list((out / "students").glob("*.html"))) == 6
    page = page_in(out, "also wrong")
    assert "</pre><script>alert(1)</script>" in page.text and not page.select("script")
    assert not any(other in str(page) for other in ("student 9", "student 10", "李雷", "torn"))
    assert all(page.find(id=link["href"].removeprefix("#")) for link in page.select("a"))
    assert "It is damaged" in page_in(out, "torn").text


@pytest.mark.slow
def test_a_report_points_at_the_line_as_the_cell_numbers_it(out):
    report = page_in(out, "student 10").find(id="report-0-nim")
    assert report.select_one('[data-line="5"]').text.strip() == "return stones % 4 == 0"
    assert "Look at line 5" in report.text


def result(student, lesson, *mistakes):
    marks = dict.fromkeys(exercises_by_lesson()[lesson], Mark("passed", ()))
    for name, mistake in zip(list(marks), mistakes, strict=False):
        marks[name] = Mark("wrong", (), mistake=mistake, section=Section(lesson, "<A part>"))
    return Result(student, [Marked(f"{student}.ipynb", lesson, marks)], [])


@pytest.mark.parametrize("name", [k for k, v in exercises_by_lesson().items() if len(v) > 1])
def test_each_lesson_lists_its_mistakes_by_how_many_students_made_them(name):
    made = [("greedy", "greedy"), ("fill-order", ""), ("fill-order",), ()]
    results = [result(str(number), name, *each) for number, each in enumerate(made)]
    rows = table_rows(BeautifulSoup(pages.front_page("x", results), "html.parser"))
    assert [row[:2] for row in rows if len(row) == 4] == [
        ["fill-order", "2"],
        ["greedy", "1"],
        ["failures with no name", "1"],
    ]
    assert rows[-2][3] == f"<A part> (lesson {name[:2]})"


def test_students_of_different_lessons_are_a_class_and_one_alone_sees_their_progress():
    results = [result(*pair) for pair in zip("abc", exercises_by_lesson(), strict=False)]
    assert b"<h1>Marks for week 3</h1>" in pages.front_page("week 3", results)
    assert b"<h1>Progress in a</h1>" in pages.front_page("week 3", results[:1])


@pytest.mark.slow
def test_marks_of_format_1_are_renewed_unless_the_lecturer_has_edited_them(tmp_path, capsys):
    old = {
        "marks.csv": b"\xef\xbb\xbffile,lesson,exercise,status,mistake\r\n",
        "index.html": b"<p>",
    }
    hashes = {name: hashlib.sha256(content).hexdigest() for name, content in old.items()}
    old[".perfect-play.json"] = json.dumps({"format": 1, "files": hashes}).encode()
    for name, content in old.items():
        (tmp_path / name).write_bytes(content)
    for answer, status in (("", "not started"), (POOL_SUM, "passed")):
        hand_in(tmp_path / "students" / "a.ipynb", lesson(0, pool_sum=answer))
        assert mark(tmp_path, tmp_path, "--no-sandbox") == 0
        assert [row["status"] for row in rows_in(tmp_path)] == [status]
    for path in (tmp_path / "students" / "students.html", tmp_path / "marks.csv"):
        path.write_text("mine")
        assert mark(tmp_path, tmp_path) == 1
        assert f"{path} is not as" in capsys.readouterr().err and path.read_text() == "mine"


@pytest.mark.slow
def test_an_interrupted_run_goes_on_from_where_it_was(tmp_path, monkeypatch):
    real, asked = command.mark_all, []

    def interrupted(notebooks, *rest):
        asked.append(len(notebooks))
        yield from real(notebooks[:2], *rest)
        if notebooks[2:]:
            raise KeyboardInterrupt

    monkeypatch.setattr(command, "mark_all", interrupted)
    for name in "abc":
        hand_in(tmp_path / "in" / f"{name}.ipynb", lesson(0, pool_sum=f"{POOL_SUM}\n# {name}"))
    assert mark(tmp_path / "in", tmp_path, "--no-sandbox") == 130
    with (tmp_path / journal.NAME).open("a") as file:
        file.write('\n["cut sh')
    hand_in(tmp_path / "in" / "a.ipynb", lesson(0))
    assert mark(tmp_path / "in", tmp_path, "--no-sandbox") == 0
    assert asked == [3, 2]
    assert [row["status"] for row in rows_in(tmp_path)] == ["not started", "passed", "passed"]


@pytest.mark.parametrize(("name", "cause"), [("nowhere", "not a folder"), (".", "a damaged zip")])
def test_a_folder_with_nothing_to_mark_says_why(tmp_path, capsys, name, cause):
    (tmp_path / "class.zip").write_bytes(b"PK\3\4")
    assert mark(tmp_path / name, tmp_path / "out") == 1
    assert cause in capsys.readouterr().err and not (tmp_path / "out").exists()


def test_a_sandbox_that_cannot_start_stops_the_command(tmp_path, monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "wasmtime", None)
    monkeypatch.delitem(sys.modules, sandbox.__name__)
    hand_in(tmp_path / "a.ipynb", lesson(0, pool_sum=f"open({str(tmp_path / 'ran')!r}, 'w')"))
    assert mark(tmp_path, tmp_path / "out") == 1
    said = capsys.readouterr().err
    assert "cannot start" in said and "wasmtime" in said and "--no-sandbox" in said
    assert not (tmp_path / "ran").exists() and not (tmp_path / "out" / "marks.csv").exists()


def test_a_spreadsheet_that_is_open_in_excel_is_named_at_the_start(tmp_path, monkeypatch, capsys):
    def opening(path, mode="r", *rest, **options):
        if path.name == "marks.csv" and mode != "rb":
            raise PermissionError
        return real(path, mode, *rest, **options)

    hand_in(tmp_path / "in" / "a.ipynb", lesson(0))
    (tmp_path / "marks.csv").touch()
    real = Path.open
    monkeypatch.setattr(Path, "open", opening)
    monkeypatch.delattr(command, "mark_all")
    assert mark(tmp_path / "in", tmp_path) == 1
    assert "marks.csv cannot be replaced. Close it in Excel" in capsys.readouterr().err


@pytest.mark.slow
def test_only_what_was_set_counts_and_no_sandbox_needs_none_of_its_tools(tmp_path):
    both = lesson(1, nim=NIM + CHECK_NIM, race_move=find("race_move").solution)
    hand_in(tmp_path / "in" / "ann.ipynb", both)
    hand_in(tmp_path / "in" / "bo.ipynb", lesson(0, pool_sum=POOL_SUM))
    for tool in ("wasmtime", "componentize_py", "platformdirs"):
        (tmp_path / f"{tool}.py").write_text("raise ImportError")
    words = ["mark", "in", "--out", "out", "--no-sandbox", "--only", "nim,misere_nim"]
    missing = environment()
    missing["PYTHONPATH"] = os.pathsep.join([str(tmp_path), missing.get("PYTHONPATH", "")])
    run = [sys.executable, "-m", "perfect_play", *words]
    subprocess.run(run, cwd=tmp_path, env=missing, check=True, capture_output=True)
    out = tmp_path / "out"
    assert [(row["student"], row["exercise"], row["status"]) for row in rows_in(out)] == [
        ("ann", "nim", "passed"),
        ("ann", "misere_nim", "not started"),
        ("bo", "", "no notebook"),
    ]
    assert [row["points"] for row in rows_in(out, "gradebook.csv")] == ["1", "0"]
    assert "1 of 2 points" in page_in(out, "ann").text


def test_an_exercise_that_was_set_must_exist(tmp_path, capsys):
    assert mark(tmp_path, tmp_path / "out", "--only", "01", "nimm") == 1
    assert "no exercise called 'nimm'" in capsys.readouterr().err


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="Only there does a signal end a loop in C")
@pytest.mark.parametrize(("how", "status"), [("SIGTERM", 130), ("SIGKILL", -9)])
def test_stopping_the_command_stops_its_workers(tmp_path, how, status):
    note = f"open({json.dumps(str(tmp_path))} + f'/{{os.getpid()}}.pid', 'w')"
    hand_in(tmp_path / "a.ipynb", lesson(0, pool_sum=f"import os\n{note}\nsum(range(10**11))"))
    words = ["mark", tmp_path, "--out", tmp_path / "out", "--no-sandbox"]
    process = subprocess.Popen(
        [sys.executable, "-m", "perfect_play", *words],
        env=environment(),
        stderr=subprocess.PIPE,
        text=True,
    )
    while not (started := list(tmp_path.glob("*.pid"))):
        assert process.poll() is None
        time.sleep(0.05)
    worker = psutil.Process(int(started[0].stem))
    time.sleep(0.2)
    process.send_signal(getattr(signal, how))
    try:
        # The server that the worker came from holds this pipe for as long as the worker lives.
        said = process.communicate(timeout=30)[1]
        assert process.returncode == status and "Traceback" not in said
        assert not worker.is_running() or worker.status() == psutil.STATUS_ZOMBIE
    finally:
        with contextlib.suppress(psutil.Error):
            worker.kill()
