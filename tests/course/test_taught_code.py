"""Every function that a lesson teaches, against brute forces; and the figures in its prose."""

import ast
import subprocess
import sys
from types import SimpleNamespace

import nbformat
import pytest

import brute
import lessons

GAMES = brute.small_games(6)
REACHABLE = [(n, total) for n, total in GAMES if 0 < total <= n * (n + 1) // 2]
ROWS = brute.small_rows(5)


def lesson(number):
    return SimpleNamespace(**lessons.run(number)[0])


@pytest.mark.parametrize("number", lessons.NUMBERS)
def test_no_taught_function_is_left_out_above(number):
    tested = "".join(p.read_text("utf-8") for p in lessons.ROOT.glob("tests/course/test_taught_*"))
    for cell in lessons.code_cells(number):
        if "exercise" not in cell.metadata.get("tags", ()):
            for node in ast.parse(cell.source).body:
                assert not isinstance(node, ast.FunctionDef) or f".{node.name}" in tested


@pytest.mark.parametrize(("sign", "status"), [("-", 0), ("+", 1)])
def test_nbval_fails_on_a_broken_taught_function(sign, status, tmp_path):
    (tmp_path / "notebooks").mkdir()
    text = lessons.PATHS[8].read_text(encoding="utf-8")
    assert "max(row[i] - margin[i + 1][j]" in text
    text = text.replace("max(row[i] - margin[i + 1][j]", f"max(row[i] {sign} margin[i + 1][j]")
    copy = nbformat.reads(text, as_version=4)
    for cell in copy.cells:
        cell.source = cell.source.replace('"../helpers"', repr(str(lessons.ROOT / "helpers")))
    nbformat.write(copy, path := tmp_path / "notebooks" / "copy.ipynb")
    settings = lessons.ROOT / "pyproject.toml"
    command = [sys.executable, "-m", "pytest", "-c", settings, "-p", "no:cacheprovider", path]
    done = subprocess.run(command, capture_output=True, text=True, encoding="utf-8")
    assert done.returncode == status, done.stdout
    assert ("Cell outputs differ" in done.stdout) is bool(status)
