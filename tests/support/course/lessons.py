"""The notebooks, as data and as the names that they define."""

import ast
import contextlib
import io
import re
import sys
from functools import cache
from pathlib import Path

import nbformat

from perfect_play import program
from perfect_play.runtime.source import register

ROOT = Path(__file__).resolve().parents[3]
PATHS = sorted((ROOT / "notebooks").glob("[0-9][0-9]_*.ipynb"))
NUMBERS = [int(path.name[:2]) for path in PATHS]


def path_of(number):
    return PATHS[NUMBERS.index(number)]


def tested_by(file):
    """The lessons that test_taught_NN.py or test_taught_AA_to_BB.py is for, if it is either."""
    span = re.fullmatch(r"test_taught_(\d\d)(?:_to_(\d\d))?\.py", file.name)
    return range(int(span[1]), int(span[2] or span[1]) + 1) if span else range(0)


@cache
def notebook(number):
    return nbformat.read(path_of(number), as_version=4)


def code_cells(number):
    return [cell for cell in notebook(number).cells if cell.cell_type == "code"]


def is_exercise(cell):
    return "exercise" in cell.metadata.get("tags", ())


def python_of(cell):
    """What a cell runs. One that keeps a whole program runs nothing."""
    return "" if cell.source.startswith("%%program") else cell.source


def file_of(number, cell):
    return f"<lesson {number}, cell {cell.id}>"


@contextlib.contextmanager
def unwatched():
    """Calls made here do not count as tested, and a RecursionError cannot end the watch."""
    profile = sys.getprofile()
    sys.setprofile(None)
    try:
        yield
    finally:
        sys.setprofile(profile)


@cache
def run(number):
    """(the lesson's names, the value of each cell that ends in an expression)."""
    names, values = {"__name__": "__lesson__"}, []
    with contextlib.redirect_stdout(io.StringIO()), unwatched():
        for cell in code_cells(number):
            if "matplotlib" in cell.metadata.get("tags", ()):
                continue  # It needs a notebook to draw in, which nbval gives it.
            if cell.source.startswith("%%program"):
                first, _, rest = cell.source.partition("\n")
                names[first.split()[1]] = script = program(f"\n{rest}")
                script.__name__ = first.split()[1]
                continue
            register(cell.source, file := file_of(number, cell))
            body = ast.parse(cell.source).body
            last = body.pop().value if body and isinstance(body[-1], ast.Expr) else None
            exec(compile(ast.Module(body, []), file, "exec"), names)
            if last:
                values.append(eval(compile(ast.Expression(last), file, "eval"), names))
    for value in names.values():  # A test must run a function, not read what the lesson left.
        if hasattr(value, "cache_clear") and value.__module__ == "__lesson__":
            value.cache_clear()
    return names, values


@contextlib.contextmanager
def not_yet_called(numbers):
    """The functions that these lessons teach. Each is struck off when it is called."""
    waiting = {
        (file_of(number, cell), node.name): f"{number:02}: {node.name}"
        for number in numbers
        for cell in code_cells(number)
        for node in ast.parse(python_of(cell)).body
        if isinstance(node, ast.FunctionDef) and not is_exercise(cell)
    }

    def strike_off(frame, event, arg):
        if event == "call":
            waiting.pop((frame.f_code.co_filename, frame.f_code.co_name), None)
            if not waiting:
                sys.setprofile(None)  # It slows every call.

    sys.setprofile(strike_off)
    try:
        yield waiting
    finally:
        sys.setprofile(None)
