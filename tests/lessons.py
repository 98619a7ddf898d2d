"""The notebooks, as data and as the names that they define."""

import ast
import contextlib
import io
from functools import cache
from pathlib import Path

import nbformat

ROOT = Path(__file__).resolve().parents[1]
PATHS = sorted((ROOT / "notebooks").glob("[0-9][0-9]_*.ipynb"))
NUMBERS = range(len(PATHS))


@cache
def notebook(number):
    return nbformat.read(PATHS[number], as_version=4)


def code_cells(number):
    return [cell for cell in notebook(number).cells if cell.cell_type == "code"]


@cache
def run(number):
    """(the lesson's names, the value of each cell that ends in an expression)."""
    names, values = {"__name__": "__lesson__"}, []
    with contextlib.redirect_stdout(io.StringIO()):
        for cell in code_cells(number):
            body = ast.parse(cell.source).body
            last = body.pop().value if body and isinstance(body[-1], ast.Expr) else None
            exec(compile(ast.Module(body, []), cell.id, "exec"), names)
            if last:
                values.append(eval(compile(ast.Expression(last), cell.id, "eval"), names))
    return names, values
