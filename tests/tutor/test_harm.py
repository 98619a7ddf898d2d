"""The search for the faulty line touches nothing, and every check ends.

Whatever could remove a file, start a process or open a socket is a stand-in that notes its calls.
"""

import ast
import os
import random
import shutil
import socket
import subprocess
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from perfect_play import check, compare
from perfect_play.course.catalogue import all_exercises, find
from perfect_play.runtime.purity import is_pure
from perfect_play.runtime.source import register
from perfect_play.runtime.values import show
from perfect_play.tutor.attempts import define
from perfect_play.tutor.checker import examine
from perfect_play.tutor.repair.enclosure import Enclosure

WRONG = "    return stones % 4 == 0\n"


def cell(source, **names):
    names["__name__"] = "__main__"
    exec(register(source, f"<cell {hash(source)}>"), names)
    return names


def by_check(attempt):
    return check("nim", attempt)


def by_compare(attempt):
    return compare(attempt, lambda stones: stones % 4 != 0, [(n,) for n in range(1, 20)])


@pytest.fixture
def calls(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    made = set()
    for module, name in [
        (shutil, "rmtree"),
        (os, "remove"),
        (os, "rename"),
        (os, "system"),
        (subprocess, "run"),
        (socket, "create_connection"),
    ]:
        monkeypatch.setattr(module, name, lambda *args, name=name: made.add((name, repr(args))))
    yield made
    monkeypatch.undo()


@pytest.mark.parametrize("tutor", [by_check, by_compare])
@pytest.mark.parametrize(
    "source",
    [
        "import shutil\ndef nim(stones):\n    folder = 'scratch'\n    shutil.rmtree(folder)\n",
        "def nim(stones):\n    from shutil import rmtree\n    at = 'scratch'\n    rmtree(at)\n",
        "import os\ndef nim(stones):\n    a, b = 'results', 'scratch'\n    os.remove(b)\n",
        "import os\ndef tidy(a, b):\n    os.rename(a, b)\ndef nim(stones):\n    tidy('a', 'b')\n",
        "from os import system as go\ndef nim(stones, run=go):\n    word = 'true'\n    run(word)\n",
        "import subprocess\ndef nim(stones):\n    words = ['true']\n    subprocess.run(words)\n",
        "import socket\ndef nim(stones):\n    to = 'stand-in'\n    socket.create_connection(to)\n",
        "import sys\ndef nim(stones):\n    name = 'scratch'\n    sys.modules['os'].remove(name)\n",
    ],
)
def test_only_the_attempt_itself_reaches_out(calls, tutor, source):
    attempt = cell(source + WRONG)["nim"]
    attempt(1)
    own = set(calls)
    report = tutor(attempt)
    assert (report.status, report.line) == ("wrong", None)
    assert calls == own and len(own) == 1


@pytest.mark.parametrize("tutor", [by_check, by_compare])
def test_files_hold_only_what_the_attempt_wrote(calls, tmp_path, tutor):
    source = "def nim(stones):\n    name = 'log.txt'\n    with open(name, 'a') as log:\n"
    assert tutor(cell(f"{source}        log.write('x')\n{WRONG}")["nim"]).status == "wrong"
    names = cell(f"out = open('results.txt', 'w')\ndef nim(stones):\n    out.flush()\n{WRONG}")
    with names["out"] as out:
        out.write("kept")
        assert tutor(names["nim"]).status == "wrong"
    assert sorted(path.name for path in tmp_path.iterdir()) == ["log.txt", "results.txt"]
    assert set((tmp_path / "log.txt").read_text()) == {"x"}
    assert (tmp_path / "results.txt").read_text() == "kept"


def test_a_statement_that_reaches_out_is_not_run_again_for_its_value():
    asked = []
    source = "PERIOD = ask()\ndef nim(stones):\n    return stones % PERIOD == 0\n"
    report = by_check(cell(source, ask=lambda: asked.append(1) or 4)["nim"])
    assert report.line == 3 and asked == [1]


def test_no_copy_leaves_a_trace_in_the_learners_variables():
    source = (
        "class Tally:\n    calls = 5\n"
        "def nim(stones):\n    stats.calls += 1\n    seen.append(stones)\n"
    )
    names = cell(source + WRONG, stats=SimpleNamespace(calls=5), seen=[])
    assert by_check(names["nim"]).line == 6
    assert (names["stats"].calls, names["seen"]) == (5, [])
    names = cell(source.replace("stats.", "Tally.") + WRONG, seen=[])
    assert by_check(names["nim"]).status == "wrong" and names["Tally"].calls == 5


def test_a_check_leaves_the_random_numbers_as_they_were():
    state = random.getstate()
    assert by_check(cell(f"def nim(stones):\n    random.random()\n{WRONG}")["nim"]).line is None
    assert random.getstate() == state


def test_an_input_that_is_not_plain_data_gets_no_search(tmp_path):
    report = compare(lambda path: path.name == "a", lambda path: path.name != "a", [(tmp_path,)])
    assert (report.status, report.line) == ("wrong", None)


@pytest.mark.parametrize(
    "source",
    ["open", "eval", "getattr", "import os", "from shutil import copy", "sys.modules", "random"],
)
def test_an_enclosure_holds_nothing_that_reaches_out(source):
    names = Enclosure({"os": os, "open": open, "random": random}).namespace()
    with pytest.raises((NameError, ImportError, AttributeError)):
        exec(source, names)


def test_a_module_cannot_be_changed_from_an_enclosure():
    with pytest.raises(AttributeError):
        exec("import math\nmath.pi = 3", Enclosure({}).namespace())


@pytest.mark.parametrize("exercise", all_exercises().values(), ids=lambda e: e.name)
def test_every_worked_solution_only_computes(exercise):
    assert is_pure(define(exercise.solution, [exercise.name]))


@pytest.mark.parametrize(
    "start, grow, end",
    [
        ("frozenset()", "seen | {seen}", "return seen + 1"),
        ("frozenset()", "seen | {seen}", "return seen"),
        ("frozenset()", "seen | {seen}", "return {}[seen]"),
        ("()", "(seen, seen)", "raise ValueError(seen)"),
        ("[]", "[seen, seen]", "return seen"),
    ],
)
def test_values_that_nest_themselves_get_a_report(start, grow, end):
    source = f"def nim(stones):\n    seen = {start}\n    for _ in range(40):\n"
    report = examine(find("nim"), f"{source}        seen = {grow}\n    {end}\n", effort=0.1)
    assert report.status in ("wrong", "crashed") and len(repr(report)) < 5_000


def test_a_value_cannot_answer_for_itself():
    source = "class Yes(int):\n    def __eq__(self, other):\n        return True\n"
    report = examine(find("nim"), f"{source}def nim(stones):\n    return Yes(7)\n", effort=0)
    assert report.status == "wrong" and show(report.got) == "7"


def test_an_error_whose_text_never_comes_gets_a_report():
    source = (
        "class Odd(Exception):\n    def __str__(self):\n        while True:\n            pass\n"
    )
    report = examine(find("nim"), f"{source}def nim(stones):\n    raise Odd\n", effort=0)
    assert report.status == "crashed" and "Odd" in repr(report)


OPERATORS = [ast.Add, ast.Sub, ast.Mult, ast.Pow, ast.LShift, ast.BitOr, ast.FloorDiv]


def mutated(source, random):
    """The source with one name, number or operator changed."""
    tree = ast.parse(source)
    nodes = [n for n in ast.walk(tree) if isinstance(n, ast.Name | ast.BinOp | ast.AugAssign)]
    node = random.choice(nodes)
    if isinstance(node, ast.Name):
        node.id = random.choice([n.id for n in nodes if isinstance(n, ast.Name)])
    else:
        node.op = random.choice(OPERATORS)()
    return ast.unparse(tree)


@pytest.mark.slow
@settings(max_examples=60)
@given(st.sampled_from(list(all_exercises())), st.integers(0, 10**6))
def test_every_mutated_solution_gets_a_report(name, seed):
    exercise = find(name)
    report = examine(exercise, mutated(exercise.solution, random.Random(seed)), effort=0.05)
    assert repr(report).startswith(f"{name}: {report.status}.") and report._repr_html_()
