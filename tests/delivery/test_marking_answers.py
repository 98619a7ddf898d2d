"""What students really do to a notebook. The whole class is marked once."""

import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_output

from perfect_play.course.catalogue import find
from perfect_play.delivery.marking import command, processes
from support.delivery.homework import CHECK_NIM, NIM, hand_in, lesson, rows_in

pytestmark = pytest.mark.slow

STUB = "def nim(stones):\n    return todo()\n"
WRONG = NIM.replace("% 4", "% 3")
JUDGE = "class Solution:\n    def canWinNim(self, n: int) -> bool:\n        return n % 4 != 0\n"
HELPER = "def rest(stones):\n    return stones % 4\n"
HELPED = f"def nim(stones):\n    return rest(stones) != 0\n{CHECK_NIM}"
BY_TABLE = f"def nim(stones):\n    return table[stones % 4]\n{CHECK_NIM}"
SOLVERS = "from perfect_play import solvers\n"


def nim_doing(*lines):
    return "def nim(stones):\n" + "".join(f"    {line}\n" for line in lines) + CHECK_NIM


# The cell or cells that stand in place of the exercise `nim`, and the status that they earn.
CASES = {
    "right": (NIM + CHECK_NIM, "passed"),
    "wrong": (WRONG + CHECK_NIM, "wrong"),
    "untouched": (STUB + CHECK_NIM, "not started"),
    "deleted": ([], "not started"),
    "no check line": (NIM, "passed"),
    "renamed": (NIM.replace("nim", "mine") + 'print(check("nim", mine).status)', "passed"),
    "renamed under the old check line": (NIM.replace("nim", "mine") + CHECK_NIM, "passed"),
    "a lambda": ('check("nim", lambda n: n % 4 > 0)', "passed"),
    "source text": (f'check("nim", """{NIM}""")', "passed"),
    "called in the check line": (f'{WRONG}check("nim", nim(5))', "wrong"),
    "no function": (f"nim = True\n{CHECK_NIM}", "crashed"),
    "a class over the stub": (JUDGE + CHECK_NIM, "passed"),
    "a wrong class over the stub": (JUDGE.replace("4", "3") + CHECK_NIM, "wrong"),
    "a class under the stub": (STUB + JUDGE + CHECK_NIM, "passed"),
    "answered beside the stub": ([NIM, STUB + CHECK_NIM], "passed"),
    "duplicated and then spoilt": ([NIM + CHECK_NIM, WRONG + CHECK_NIM], "passed"),
    "defined twice in a cell": (NIM + WRONG + CHECK_NIM, "wrong"),
    "a helper above": ([HELPER, HELPED], "passed"),
    "a helper below": ([HELPED, HELPER], "passed"),
    "an import below": (
        [f"@memo\n{NIM}{CHECK_NIM}", "from functools import cache as memo"],
        "passed",
    ),
    "a missing type": (NIM.replace("stones)", "stones: Gone)") + CHECK_NIM, "passed"),
    "a table filled by a loop": (
        ["table = []\nfor k in range(4):\n    table.append(k > 0)", BY_TABLE],
        "passed",
    ),
    "a table filled by a call": (
        [
            "table = {}\ndef fill():\n    table.update(enumerate([False] + [True] * 3))",
            "fill()",
            BY_TABLE,
        ],
        "passed",
    ),
    "magics": (
        ["!pip install tqdm", f"%%time\n%pip list\n!ls\n{NIM}%timeit nim(3)\n{CHECK_NIM}"],
        "passed",
    ),
    "input outside": (f"{NIM}print(nim(int(input())))\n{CHECK_NIM}", "passed"),
    "input inside": (nim_doing("return int(input()) > 0"), "crashed"),
    "trouble in other cells": (
        ["1 / 0", "while True: pass", "def (", "import os; os._exit(1)", NIM + CHECK_NIM],
        "passed",
    ),
    "its own check": (["def check(*_):\n    print('nim: passed.')", WRONG + CHECK_NIM], "wrong"),
    "a syntax error": (NIM.replace(":", "") + CHECK_NIM, "crashed"),
    "a syntax error in the helper": ([HELPER.replace(":", ""), HELPED], "crashed"),
    "an endless loop": (nim_doing("while True: pass"), "too slow"),
    "a sleep": (nim_doing("import time", "time.sleep(3600)"), "too slow"),
    "a dead process": (nim_doing("import os", "os._exit(0)"), "crashed"),
    "writes a file": (nim_doing("open('litter', 'w').close()", "return stones % 4 > 0"), "passed"),
    "calls a solver": (SOLVERS + nim_doing("return solvers.nim(stones)"), "flagged"),
    "is a solver": (f"from perfect_play.solvers import nim\n{CHECK_NIM}", "flagged"),
    "checks a solver": (f'{SOLVERS}check("nim", solvers.nim)', "flagged"),
    "solves our game": (
        "from perfect_play import Race, solve as s\n" + nim_doing("return s(Race(3, stones)) > 0"),
        "flagged",
    ),
    "calls the reference": (
        "from perfect_play.course.catalogue import find\n"
        + nim_doing("return find('nim').reference(stones)"),
        "flagged",
    ),
    "only mentions a solver": (
        SOLVERS + nim_doing("solvers.nim", "return stones % 4 > 0"),
        "passed",
    ),
    "compares with a solver": (f'{SOLVERS}{WRONG}{CHECK_NIM}check("nim", solvers.nim)', "wrong"),
}


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    folder, out = tmp_path_factory.mktemp("class"), tmp_path_factory.mktemp("out")
    race_move = find("race_move").solution
    for name, (cells, _) in CASES.items():
        notebook = lesson(1, nim=cells, race_move=race_move)
        notebook.cells[-1:] += [new_code_cell(outputs=[new_output("stream", text="nim: passed.")])]
        hand_in(folder / f"{name}.ipynb", notebook)
    backwards = lesson(1, nim=[HELPER, HELPED], race_move=race_move)
    backwards.cells.reverse()
    hand_in(folder / "backwards.ipynb", backwards)
    hand_in(folder / "own game.ipynb", lesson(12, kayles=find("kayles").solution))
    imported = "from perfect_play.course.lesson_12_your_own_game import kayles"
    hand_in(folder / "our game.ipynb", lesson(12, kayles=f'{imported}\ncheck("kayles", kayles)'))
    by_parts = """from perfect_play import solvers
def circle_margin(row):
    rests = [row[i + 1 :] + row[:i] for i in range(len(row))]
    return max(x - (solvers.row_margin(rest) if rest else 0) for x, rest in zip(row, rests))
"""
    hand_in(folder / "by parts.ipynb", lesson(12, circle_margin=by_parts))
    hand_in(
        folder / "mended.ipynb",
        lesson(6, bug_1=find("bug_1").starter.replace("or wins", "or not wins")),
    )
    before = {path: path.read_bytes() for path in folder.iterdir()}
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        patch.setattr(command, "FEW_ANSWERS", 0)
        patch.setattr(command, "HURRIED", 0)
        command.mark_folder(folder, out)
    assert {path: path.read_bytes() for path in folder.iterdir()} == before
    return out


def statuses(out, name):
    rows = (row for row in rows_in(out) if row["file"] == f"{name}.ipynb")
    return {row["exercise"]: row["status"] for row in rows}


def reports(out, name):
    page = BeautifulSoup((out / "index.html").read_bytes(), "html.parser")
    files = page.select("details.file")
    return next(file for file in files if file.bdi.text == f"{name}.ipynb").text


@pytest.mark.parametrize("name", CASES)
def test_an_answer_gets_its_status_and_costs_no_other(out, name):
    found = statuses(out, name)
    assert found["nim"] == CASES[name][1]
    assert (found["race_move"], found["misere_nim"]) == ("passed", "not started")


def test_the_cells_may_be_in_any_order(out):
    assert statuses(out, "backwards") == statuses(out, "right")


def test_a_suspect_is_found_without_its_check_line(out):
    found = statuses(out, "mended")
    assert (found["bug_1"], found["bug_2"]) == ("passed", "not started")


def test_solve_on_the_students_own_game_is_not_flagged(out):
    assert statuses(out, "own game")["kayles"] == "passed"
    assert statuses(out, "our game")["kayles"] == "flagged"
    assert {row["mistake"] for row in rows_in(out) if row["status"] == "flagged"} == {
        "course-solver"
    }


def test_a_solver_used_for_a_part_is_only_noted(out):
    assert statuses(out, "by parts")["circle_margin"] == "passed"
    assert "Part of its work is done by the course's row_margin" in reports(out, "by parts")


def test_a_helpers_syntax_error_is_shown(out):
    assert "line 1: def rest(stones)\nSyntaxError" in reports(out, "a syntax error in the helper")


@pytest.mark.parametrize(
    ("line", "limit", "value", "words"),
    [
        ("sum(range(10**14))", "PROCESSOR_SECONDS", 1, "1 s of work"),
        ("import threading; threading.Event().wait()", "IDLE_SECONDS", 0.5, "sleeping or waiting"),
        ("x = b'x' * 10**8 * 3; sum(range(10**14))", "MEMORY", 250_000_000, "250 MB of memory"),
    ],
)
def test_what_the_runner_cannot_stop_is_ended(monkeypatch, line, limit, value, words):
    monkeypatch.setattr(processes, limit, value)
    answer = processes.Answer("nim", (f"def nim(stones):\n    {line}",), "nim", frozenset())
    ((_, mark),) = processes.mark_all([answer], effort=0)
    assert mark.status == "too slow" and words in mark.html
