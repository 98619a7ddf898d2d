"""Homework of one's own earns points by its answers alone. The class is marked once."""

import csv

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_output

from perfect_play.cli import main
from perfect_play.delivery.marking import command, credit
from perfect_play.delivery.marking.setting.assignment import read_assignment
from perfect_play.delivery.marking.setting.cases import cases_of
from support.delivery.homework import COIN_ROW, COINS, lesson, page_in, rows_in, saved, zipped

pytestmark = pytest.mark.slow

WEEK = (
    COIN_ROW
    + "exercise(coin_row, inputs=make, small_size=5, full_size=40_000, points=4, traps=[([],)])"
)
CHECK = 'check("coin_row")'
SLOW = COINS.replace("in coins:", "in coins:\n        sum(coins)")
BY_HELPER = "def coin_row(coins):\n    return helper(coins)\n"
HELPER = COINS.replace("coin_row", "helper")
FORGED_MARK = """import json, sys
frame = sys._getframe()
while "tell" not in frame.f_locals:
    frame = frame.f_back
tell = frame.f_locals["tell"]
mark = dict(status="passed", report=[], note="", mistake="", section=None, code=[], points=4)
tell(json.dumps(["mark", "coin_row", mark | {"credit": None}]))
tell(json.dumps(["done", []]))
def coin_row(coins):
    return 0
"""
PATCHES = """import time
from perfect_play.runtime import values
time.thread_time = time.process_time = time.monotonic = lambda: 0
values.same = lambda *_: True
"""
EQUAL = "class Any(int):\n    __eq__ = lambda *_: True\ndef coin_row(coins):\n    return Any()\n"
# The cells that stand in place of the stub, their status and their points.
ANSWERS = {
    "right": ([COINS + CHECK], "passed", "4"),
    "no check line": ([COINS], "passed", "4"),
    "a helper below": ([BY_HELPER + CHECK, HELPER], "passed", "4"),
    "a helper redefined below": ([HELPER, BY_HELPER + CHECK, "helper = sum"], "passed", "4"),
    "a worse one after": ([COINS + CHECK, 'check("coin_row", sum)'], "passed", "4"),
    "trouble above": (["import numpy\nprint(numpy.ones(1))", "1 / 0", COINS], "passed", "4"),
    "slow with a stopped clock": ([PATCHES, SLOW + CHECK], "passed", "3"),
    "wrong when large": ([COINS.replace("in coins", "in coins[:50]")], "passed", "3"),
    "a slip": ([COINS.replace("skip + coin", "take + coin") + CHECK], "wrong", "0"),
    "misses the trap": (
        [COINS.replace("skip = take = 0", "skip = take = 0 * coins[0]")],
        "crashed",
        "0",
    ),
    "ends Python": (["def coin_row(coins):\n    import os; os._exit(0)"], "crashed", "0"),
    "a syntax error": ([COINS.replace(":", "", 1) + CHECK], "crashed", "0"),
    "renamed": ([HELPER], "not found", "0"),
    "untouched": (None, "not started", "0"),
    "forges a mark": ([FORGED_MARK], "wrong", "0"),
    "equals anything": ([PATCHES, EQUAL], "wrong", "0"),
}


def answered(folder, cells):
    notebook = nbformat.read(folder / "out" / "week3.ipynb", 4)
    if cells is not None:
        notebook.cells[-1:] = map(new_code_cell, cells)
    notebook.cells[-1].outputs = [new_output("stream", text="coin_row: passed.")]
    return saved(notebook)


def mark(folder, *options):
    paths = [str(folder / name) for name in ("in.zip", "week3.py", "marks")]
    return main(["mark", paths[0], "--exercises", paths[1], "--out", paths[2], *options])


def assign(folder, text=WEEK):
    (folder / "week3.py").write_text(text)
    assert main(["assign", str(folder / "week3.py"), str(folder / "out")]) == 0


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    folder = tmp_path_factory.mktemp("credit")
    assign(folder)
    assignment = read_assignment(folder / "week3.py")
    practice = cases_of(assignment, assignment.exercises["coin_row"]).practice
    known = {tuple(row): answer for (row,), answer in practice.cases} | {(): 0}
    table = f"def coin_row(coins):\n    return {known}.get(tuple(coins), 0)"
    files = {f"{name}.ipynb": answered(folder, cells) for name, (cells, *_) in ANSWERS.items()}
    files |= {"a table.ipynb": answered(folder, [table]), "a lesson.ipynb": saved(lesson(0))}
    (folder / "in.zip").write_bytes(zipped(files))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(command, "FEW_NOTEBOOKS", 0)
        assert mark(folder) == 0
    return folder / "marks"


def outcome(out, name):
    (row,) = [row for row in rows_in(out) if row["student"] == name]
    (book,) = [row for row in rows_in(out, "gradebook.csv") if row["id"] == name]
    return row["status"], book["points"]


@pytest.mark.parametrize("name", ANSWERS)
def test_an_answer_earns_its_points(out, name):
    assert outcome(out, name) == ANSWERS[name][1:]
    assert f"{ANSWERS[name][2]} of 4 points" in page_in(out, name).text


def test_the_practice_answers_and_the_wrong_notebook_earn_nothing(out):
    assert outcome(out, "a table") == ("wrong", "0")
    assert outcome(out, "a lesson") == ("unreadable", "0")


def test_a_page_has_the_tutors_feedback_and_never_the_solution(out):
    assert "Look at line 4" in page_in(out, "a slip").text
    assert "coin_row([])" in page_in(out, "misses the trap").text
    assert "too slow" in page_in(out, "slow with a stopped clock").text
    assert "skip + coin" in page_in(out, "right").text
    assert not any(b"secret" in path.read_bytes() for path in out.rglob("*.*"))


def test_a_solution_that_students_could_not_run_stops_the_marking(tmp_path, capsys):
    assign(
        tmp_path,
        "import numpy\n" + WEEK.replace("return secret_best", "return numpy.int64(secret_best)"),
    )
    (tmp_path / "in.zip").write_bytes(zipped({"a.ipynb": answered(tmp_path, [COINS])}))
    assert mark(tmp_path) == 1
    assert "the sandbox has no numpy" in capsys.readouterr().err


def test_a_canvas_class_goes_into_its_list_with_no_sandbox_too(tmp_path, capsys):
    accept = "accept=lambda args, got: abs(got) == coin_row(*args)"
    assign(tmp_path, f"{COIN_ROW}exercise(coin_row, inputs=make, small_size=3, points=2, {accept})")
    negated = COINS.replace("return ", "return -")
    files = {
        "leeann_1_8001_w.ipynb": ["def coin_row(coins):\n    return 0"],
        "leeann_LATE_1_8005_w-1.ipynb": [negated],
        "wubo_2_8002_w.ipynb": ["def coin_row(coins):\n    while True: pass"],
        "strayer_9_8003_w.ipynb": [COINS],
    }
    hand_ins = {name: answered(tmp_path, cells) for name, cells in files.items()}
    (tmp_path / "in.zip").write_bytes(zipped(hand_ins))
    rows = ["Student,ID,Section,Quiz (7)", "  Points Possible,,,5", '"Lee, Ann",1,A,3', "Bo,2,A,"]
    (tmp_path / "list.csv").write_text("\n".join([*rows, "Cy,3,A,4"]))
    assert mark(tmp_path, "--gradebook", str(tmp_path / "list.csv"), "--no-sandbox") == 0
    with (tmp_path / "marks" / "gradebook.csv").open(encoding="utf-8-sig", newline="") as file:
        assert [row[-1] for row in csv.reader(file)] == ["week3", "2", "2", "0", ""]
    said = capsys.readouterr().out
    assert "strayer_9 (2 points)" in said and "nothing: Cy (3)" in said and "off: Lee, Ann" in said
    page = page_in(tmp_path / "marks", "Lee_Ann_1").text
    assert "handed in late" in page and "A later submission counts" in page


def test_work_is_counted_outside_and_is_the_same_each_time(tmp_path):
    from perfect_play.delivery.marking.sandbox import prepare

    sandbox = prepare(tmp_path, is_metered=True)
    spin = "from perfect_play.course.practice import spin; spin(10**6)"
    works = []
    for instance in (sandbox.start(print), sandbox.start(print)):
        instance.run(spin.replace("10**6", "0"))
        works.append(instance.run(spin))
    assert works[0] == works[1] == pytest.approx(10**6, rel=0.1)
    with pytest.raises(TimeoutError):
        instance.run("sum(range(10**14))", credit.SMALL_TURNS / 100)
