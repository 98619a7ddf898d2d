"""Small notebooks and child processes for the delivery tests."""

import os
import subprocess
import sys

import nbformat
from nbformat.v4 import new_notebook

from support.course.lessons import PATHS, ROOT

LESSONS = PATHS
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
PIXEL = (
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk"
    "+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=="
)


def write_notebook(path, *cells, **fields):
    path.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(new_notebook(cells=list(cells), **fields), path)
    return path


def lessons_as_they_are():
    return {path.name: path.read_bytes() for path in LESSONS}


def environment(**extra):
    return {**os.environ, "PYTHONPATH": str(ROOT / "helpers"), **extra}


def perfect_play(*arguments, cwd=None, **variables):
    return subprocess.run(
        [sys.executable, "-m", "perfect_play", *map(str, arguments)],
        cwd=cwd,
        env=environment(**variables),
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        timeout=300,
    )


def foreign_kernel(folder):
    """Register a python3 kernel that cannot start. The result is a value for JUPYTER_PATH."""
    spec = folder / "kernels" / "python3" / "kernel.json"
    spec.parent.mkdir(parents=True)
    spec.write_text('{"argv": ["no-such-python"], "display_name": "Other", "language": "python"}')
    return str(folder)
