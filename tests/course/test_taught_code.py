"""The checks on the lessons' own code can themselves fail."""

import subprocess
import sys

import nbformat
import pytest

from support.course import lessons


@pytest.mark.slow
def test_a_taught_function_counts_as_tested_only_when_a_test_runs_it():
    with lessons.not_yet_called([4]) as waiting:
        taught = lessons.run.__wrapped__(4)[0]
        assert {"04: bit", "04: with_masks"} <= set(waiting.values())
        taught["bit"](3)
    assert "04: bit" not in waiting.values() and "04: with_masks" in waiting.values()


def test_every_lesson_has_its_file_of_tests():
    files = (lessons.ROOT / "tests" / "course").glob("*.py")
    assert sorted(number for file in files for number in lessons.tested_by(file)) == lessons.NUMBERS


@pytest.mark.slow
@pytest.mark.parametrize(("sign", "status"), [("-", 0), ("+", 1)])
def test_nbval_fails_on_a_broken_taught_function(sign, status, tmp_path):
    (tmp_path / "notebooks").mkdir()
    text = lessons.path_of(8).read_text(encoding="utf-8")
    assert "max(row[i] - margin[i + 1][j]" in text
    text = text.replace("max(row[i] - margin[i + 1][j]", f"max(row[i] {sign} margin[i + 1][j]")
    copy = nbformat.reads(text, as_version=4)
    last = next(k for k, cell in enumerate(copy.cells) if "explore_interval_table(" in cell.source)
    del copy.cells[last + 1 :]  # That is the first cell to use the function.
    for cell in copy.cells:
        cell.source = cell.source.replace('"../helpers"', repr(str(lessons.ROOT / "helpers")))
    nbformat.write(copy, path := tmp_path / "notebooks" / "copy.ipynb")
    settings = lessons.ROOT / "pyproject.toml"
    command = [sys.executable, "-m", "pytest", "-c", settings, "-p", "no:cacheprovider", path]
    done = subprocess.run(command, capture_output=True, text=True, encoding="utf-8")
    assert done.returncode == status, done.stdout
    assert ("Cell outputs differ" in done.stdout) is bool(status)
