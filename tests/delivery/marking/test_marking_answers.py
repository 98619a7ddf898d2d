"""What students really do to a notebook. The whole class is marked once, in the sandbox."""

import re

import pytest
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from perfect_play.course.catalogue import find
from perfect_play.delivery.marking import command
from support.delivery.homework import (
    CHECK_NIM,
    NIM,
    hand_in,
    lesson,
    nim_doing,
    page_in,
    rows_in,
    statuses,
)
from support.delivery.scratch import environment

pytestmark = pytest.mark.slow

STUB = "def nim(stones):\n    return todo()\n"
WRONG = NIM.replace("% 4", "% 3")
JUDGE = "class Solution:\n    def canWinNim(self, n: int) -> bool:\n        return n % 4 != 0\n"
HELPER = "def rest(stones):\n    return stones % 4\n"
HELPED = nim_doing("return rest(stones) != 0")
BY_TABLE = nim_doing("return table[stones % 4]")
SOLVERS = "from perfect_play import solvers\n"
DEEP = "@cache\ndef down(k):\n    return k and max(down(k - 1) for _ in [0])\n"

# The cell or cells that stand in place of the exercise `nim`, and the status that they earn.
AS_IN_A_KERNEL = {
    "right": (NIM + CHECK_NIM, "passed"),
    "wrong": (WRONG + CHECK_NIM, "wrong"),
    "untouched": (STUB + CHECK_NIM, "not started"),
    "renamed": (NIM.replace("nim", "mine") + 'check("nim", mine)', "passed"),
    "the short check line": (NIM + 'check("nim")', "passed"),
    "a class and the short check line": (STUB + JUDGE + 'check("nim")', "passed"),
    "a lambda": ('check("nim", lambda n: n % 4 > 0)', "passed"),
    "source text": (f'check("nim", """{NIM}""")', "passed"),
    "spoilt further down": ([NIM + CHECK_NIM, WRONG], "passed"),
    "defined twice in a cell": (NIM + WRONG + CHECK_NIM, "wrong"),
    "a helper redefined below": ([HELPER, HELPED, HELPER.replace("4", "5")], "passed"),
    "a builtin shadowed below": ([nim_doing("return sum([stones]) % 4 > 0"), "sum = 0"], "passed"),
    "a builtin shadowed above": (["abs = 0", nim_doing("return abs(stones) % 4 > 0")], "crashed"),
    "a table called solution": (
        "solution, num_calls = [], 0\nfor k in range(4):\n    solution.append(k > 0)\n"
        + nim_doing("return solution[stones % 4 + num_calls]"),
        "passed",
    ),
    "a table filled by a call": (
        ["table = {}\ndef fill():\n    table.update(enumerate([False] + [True] * 3))", "fill()"]
        + [BY_TABLE],
        "passed",
    ),
    "magics": (
        ["%pwd", f"%%time\n%time four = 4\n{NIM.replace('4', 'four')}", CHECK_NIM],
        "passed",
    ),
    "trouble in other cells": (["1 / 0", "def (", "raise SystemExit", NIM + CHECK_NIM], "passed"),
    "a syntax error in the helper": ([HELPER.replace(":", ""), HELPED], "crashed"),
    "input inside": (nim_doing("return int(input()) > 0"), "crashed"),
    "an endless loop": (nim_doing("while True: pass"), "too slow"),
    "a huge table": (nim_doing("x = [0]", "while True: x += x"), "too slow"),
    "a sleep": (nim_doing("import time", "time.sleep(3600)"), "too slow"),
    "a deep recursion": (DEEP + nim_doing("return stones % 4 > down(600)"), "passed"),
    "an endless recursion": (DEEP + nim_doing("return stones % 4 > down(-1)"), "crashed"),
    "a library that it does not use": (f"import numpy as np\n{NIM}{CHECK_NIM}", "passed"),
    "a library above it in its cell": (
        f'import numpy as np\nprint(np.arange(3))\n{NIM}check("nim")',
        "passed",
    ),
    "wrong beside a library": (["import numpy as np\nnp.ones(3)", WRONG + CHECK_NIM], "wrong"),
}
BEYOND_A_KERNEL = {
    "deleted": ([], "not started"),
    "no check line": (NIM, "passed"),
    "no check line and wrong": (WRONG, "wrong"),
    "a helper below": ([HELPED, HELPER], "passed"),
    "a table filled below": (
        ["table = {}", BY_TABLE, "table |= dict(enumerate(map(bool, range(4))))"],
        "passed",
    ),
    "answered below the stub": ([STUB + CHECK_NIM, NIM], "passed"),
    "answered above the stub": ([NIM, STUB + CHECK_NIM], "not found"),
    "renamed with no check line": (NIM.replace("nim", "mine"), "not found"),
    "renamed under the old check line": (NIM.replace("nim", "mine") + CHECK_NIM, "crashed"),
    "renamed over the short check line": (NIM.replace("nim", "mine") + 'check("nim")', "not found"),
    "turned into Markdown": ([new_markdown_cell(NIM + CHECK_NIM)], "not found"),
    "called in the check line": (f'{WRONG}check("nim", nim(5))', "wrong"),
    "no function": (f"nim = True\n{CHECK_NIM}", "crashed"),
    "a class over the stub": (JUDGE + CHECK_NIM, "passed"),
    "input outside": (f"{NIM}print(nim(int(input())))\n{CHECK_NIM}", "passed"),
    "its own check": (["def check(*_):\n    print('nim: passed.')", WRONG + CHECK_NIM], "wrong"),
    "a syntax error": (NIM.replace(":", "") + CHECK_NIM, "crashed"),
    "a newer Python": (
        "from itertools import batched\nseen = {'left': 4}\n"
        + nim_doing('return stones % int(f"{seen["left"]}") > 0'),
        "passed",
    ),
    "a dead process": (nim_doing("import os", "os._exit(0)"), "crashed"),
    "a dead process above": (["import os; os._exit(1)", NIM + CHECK_NIM], "passed"),
    "uses a library": (
        "import numpy as np\n" + nim_doing("return bool(np.mod(stones, 4))"),
        "needs library",
    ),
    "a table from a library": (
        ["from numpy import arange\ntable = arange(4) > 0", BY_TABLE],
        "needs library",
    ),
    "a decorator from a library": (f"import numba\n@numba.jit\n{NIM}{CHECK_NIM}", "needs library"),
    "a decorator from a library and the short check line": (
        f'import numba\n@numba.jit\n{NIM}check("nim")',
        "needs library",
    ),
    "calls a solver": (SOLVERS + nim_doing("return solvers.nim(stones)"), "flagged"),
    "is a solver": (f"from perfect_play.solvers import nim\n{CHECK_NIM}", "flagged"),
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
CASES = AS_IN_A_KERNEL | BEYOND_A_KERNEL
TWO = ("fewest_insertions", "pull_cards")
GREEDY = """def shortest_route(distance):
    city, left, length = 0, set(range(1, len(distance))), 0
    while left:
        nearest = min(left, key=lambda there: distance[city][there])
        length += distance[city][nearest]
        left.remove(nearest)
        city = nearest
    return length
"""
FIRST_CELL = "from perfect_play import allow_pasted_code, check, todo\nallow_pasted_code()"
RACE_MOVE = find("race_move").solution + '\ncheck("race_move", race_move)'


def homework(cells):
    """Lesson 01, down to its title and two exercises."""
    cells = [cells] if isinstance(cells, str) else cells
    made = [new_code_cell(cell) if isinstance(cell, str) else cell for cell in cells]
    forged = new_code_cell(outputs=[new_output("stream", text="nim: passed.")])
    title, first, last = lesson(1).cells[0], new_code_cell(FIRST_CELL), new_code_cell(RACE_MOVE)
    return new_notebook(cells=[title, first, *made, last, forged])


def with_own_helper(name):
    solution = find(name).solution.replace(f"def {name}(", "def helper(")
    return f'{solution}\ndef {name}(given):\n    return helper(given)\ncheck("{name}", {name})'


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    folder, out = tmp_path_factory.mktemp("class"), tmp_path_factory.mktemp("out")
    for name, (cells, _) in CASES.items():
        hand_in(folder / f"{name}.ipynb", homework(cells))
    imported = "from perfect_play.course.lesson_12_your_own_game import kayles"
    by_parts = """from perfect_play import solvers
def circle_margin(row):
    rests = [row[i + 1 :] + row[:i] for i in range(len(row))]
    return max(x - (solvers.row_margin(rest) if rest else 0) for x, rest in zip(row, rests))
"""
    others = {
        "borrows": lesson(
            12, kayles=f'{imported}\ncheck("kayles", kayles)', circle_margin=by_parts
        ),
        "mended": lesson(6, bug_1=find("bug_1").starter.replace("or wins", "or not wins")),
        "hands on": lesson(3, can_i_win="def can_i_win(n, t):\n    return with_cache(n, t)"),
        "greedy": lesson(15, shortest_route=GREEDY),
        "two helpers": lesson(14, **{name: with_own_helper(name) for name in TWO}),
    }
    for name, notebook in others.items():
        hand_in(folder / f"{name}.ipynb", notebook)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(command, "FEW_NOTEBOOKS", 0)
        patch.setattr(command, "HURRIED", 0)
        command.mark_folder(folder, out)
    return out


def note(out, student, exercise="nim"):
    rows = rows_in(out)
    return next(r["note"] for r in rows if (r["student"], r["exercise"]) == (student, exercise))


@pytest.mark.parametrize("name", CASES)
def test_an_answer_gets_its_status_and_costs_no_other(out, name):
    found = statuses(out, name)
    assert (found["nim"], found["race_move"]) == (CASES[name][1], "passed")


def test_the_marks_are_what_a_real_kernel_shows(out, tmp_path):
    cells, places = [], {}
    for name, (answer, _) in AS_IN_A_KERNEL.items():
        own = homework(answer).cells[1:-2]
        places[name] = slice(len(cells), len(cells) + len(own))
        cells += [*own, new_code_cell("%reset -f")]
    notebook = new_notebook(cells=cells)
    NotebookClient(notebook, allow_errors=True, timeout=300).execute(
        cwd=tmp_path, env=environment()
    )
    for name, place in places.items():
        outputs = [output for cell in notebook.cells[place] for output in cell.outputs]
        (shown,) = set(re.findall(r"'text/plain': .nim: ([a-z ]+)\.", str(outputs)))
        assert (name, statuses(out, name)["nim"]) == (name, shown)


def test_a_row_says_what_was_found(out):
    assert "Markdown" in note(out, "turned into Markdown")
    assert "define mine" in note(out, "renamed with no check line")
    assert "stub further down" in note(out, "answered above the stub")
    assert "numpy" in note(out, "uses a library") and "numpy" in note(out, "a table from a library")


def test_two_answers_may_each_have_a_helper_of_one_name(out):
    assert [statuses(out, "two helpers")[name] for name in TWO] == ["passed", "passed"]


def test_a_suspect_is_found_without_its_check_line(out):
    found = statuses(out, "mended")
    assert (found["bug_1"], found["bug_2"]) == ("passed", "not started")


def test_code_that_came_with_the_course_is_flagged_unless_it_does_only_a_part(out):
    assert statuses(out, "hands on")["can_i_win"] == "flagged"
    assert "with_cache" in note(out, "hands on", "can_i_win")
    found = statuses(out, "borrows")
    assert (found["kayles"], found["circle_margin"]) == ("flagged", "passed")
    assert "done by the course's row_margin" in note(out, "borrows", "circle_margin")
    flagged = [row for row in rows_in(out) if row["status"] == "flagged"]
    assert {row["mistake"] for row in flagged} == {"course-solver"}


def test_a_wrong_idea_is_on_its_lessons_list_to_teach_again(out):
    (row,) = [row for row in page_in(out).select("tr") if row.b and row.b.text == "greedy"]
    assert row.find_previous("h2").text.startswith("15") and row.select("td")[3].text


def test_a_helpers_syntax_error_is_shown(out):
    page = page_in(out, "a syntax error in the helper")
    assert "line 1: def rest(stones)\nSyntaxError" in page.text
