"""The lessons of the releases: each one's title and code cells, with no outputs."""

import json
import subprocess
from functools import cache
from pathlib import Path

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

HERE = Path(__file__).parent
COMMITS = {"1.0": "28767a2", "1.1": "257a879", "1.2": "fcb7336"}
RELEASES = {n: json.loads((HERE / f"lessons_{n}.json").read_bytes()) for n in ("1.0", "1.1")}
LESSONS = RELEASES["1.0"]


def released_notebook(name, release="1.0"):
    lesson = RELEASES[release][name]
    cells = [
        new_code_cell(source, id=identifier, metadata={"tags": tags})
        for identifier, tags, source in lesson["code"]
    ]
    return new_notebook(cells=[new_markdown_cell(lesson["title"], id="title"), *cells])


def released_bytes(name, release):
    """The whole file, prose and pictures too, which only a clone with its history has."""
    return _git("show", f"{COMMITS[release]}:notebooks/{name}")


def released_lessons(release):
    """Every lesson of a release, whole, by name."""
    names = _git("ls-tree", "--full-tree", "--name-only", f"{COMMITS[release]}:notebooks").decode()
    return {name: released_bytes(name, release) for name in names.split()}


@cache
def _git(*arguments):
    try:
        return subprocess.run(["git", *arguments], cwd=HERE, capture_output=True, check=True).stdout
    except (OSError, subprocess.CalledProcessError):
        pytest.skip("needs the clone's history")
