"""The lessons of release 1.0: each one's title and code cells, with no outputs."""

import json
from pathlib import Path

from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

LESSONS = json.loads(Path(__file__).with_name("released_lessons.json").read_bytes())


def released_notebook(name):
    cells = [
        new_code_cell(source, id=identifier, metadata={"tags": tags})
        for identifier, tags, source in LESSONS[name]["code"]
    ]
    return new_notebook(cells=[new_markdown_cell(LESSONS[name]["title"], id="title"), *cells])
