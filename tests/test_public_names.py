"""Every released name keeps its signature, and editors and mypy can see it."""

import inspect
import json
import os
import subprocess
import sys
from operator import attrgetter

import pytest

import perfect_play
from perfect_play.course.catalogue import all_exercises, questions
from support.course import lessons

RELEASED = json.loads((lessons.ROOT / "tests/support/releases/released_names.json").read_bytes())


@pytest.mark.parametrize(("name", "released"), RELEASED["signatures"].items())
def test_a_released_name_keeps_its_signature(name, released):
    now = inspect.signature(attrgetter(name)(perfect_play))
    parts = released[1:-1].split(", ")
    bare = [parameter.replace(annotation=now.empty) for parameter in now.parameters.values()]
    # A default for an argument that had none breaks nobody, and nor does a new optional argument.
    bare = [each.replace(default=now.empty) if each.name in parts else each for each in bare]
    while bare and bare[-1].default is not now.empty and f"{bare[-1].name}=" not in released:
        bare.pop()
    assert str(inspect.Signature(bare)) == released


def test_every_public_name_is_held_to_a_signature():
    assert set(perfect_play.__all__) - {"solvers"} <= set(RELEASED["signatures"])


def test_every_released_exercise_and_question_is_still_there():
    assert set(RELEASED["exercises"].split()) <= set(all_exercises())
    assert set(RELEASED["questions"].split()) <= set(questions())


def test_reports_and_pictures_keep_their_attributes():
    report = perfect_play.check("nim", lambda stones: stones != 0)
    assert (report.status, report.example, report.mistake) == ("wrong", (4,), None)
    assert (report.expected, report.got) == (False, True)
    picture = perfect_play.draw_tree(perfect_play.Race(2, 3))
    assert picture.png.startswith(b"\x89PNG") and picture.figure.savefig and "7" in picture.caption


@pytest.mark.slow
def test_mypy_sees_the_real_signatures(tmp_path):
    script = tmp_path / "mine.py"
    script.write_text('from perfect_play import solvers, todo\n\ntodo(1, 2)\nsolvers.nim("4")\n')
    # These save the time that checking the whole package and its libraries would take.
    options = ["--follow-imports=silent", "--no-site-packages", f"--cache-dir={os.devnull}"]
    command = ["-m", "mypy", *options, str(script)]
    done = subprocess.run([sys.executable, *command], cwd=lessons.ROOT, capture_output=True)
    assert b'Too many arguments for "todo"' in done.stdout and b'expected "int"' in done.stdout
