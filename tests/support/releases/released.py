"""The lessons of the releases: each one's title and code cells, with no outputs."""

import json
import subprocess
from pathlib import Path

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

HERE = Path(__file__).parent
COMMITS = {"1.0": "28767a2", "1.1": "257a879"}
RELEASES = {name: json.loads((HERE / f"lessons_{name}.json").read_bytes()) for name in COMMITS}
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
    show = ["git", "show", f"{COMMITS[release]}:notebooks/{name}"]
    try:
        return subprocess.run(show, cwd=HERE, capture_output=True, check=True).stdout
    except (OSError, subprocess.CalledProcessError):
        pytest.skip("needs the clone's history")
