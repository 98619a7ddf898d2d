"""The lessons as the site has them: what is different in a browser is said where it matters."""

import json
from typing import TYPE_CHECKING

from perfect_play.delivery.files import lesson_folder, lessons_in, read_notebook
from perfect_play.delivery.site.tools import HERE

if TYPE_CHECKING:
    from nbformat import NotebookNode

# Just what the kernel reports. Otherwise opening a lesson would change it, the browser would save
# its own copy, and a reader who had only looked would miss the next build's corrections.
METADATA = {
    "kernelspec": {"name": "python", "display_name": "Python (Pyodide)", "language": "python"},
    "language_info": {
        "codemirror_mode": {"name": "python", "version": 3},
        "file_extension": ".py",
        "mimetype": "text/x-python",
        "name": "python",
        "nbconvert_exporter": "python",
        "pygments_lexer": "ipython3",
        "version": "3.8",
    },
}
STORED = (
    "*This picture is stored: the code above draws with matplotlib, which this site does not have. "
    "It runs where the course is installed on a computer.*"
)


def for_the_browser() -> dict[str, str]:
    """The text of each lesson, by its file's name."""
    notebooks = {path.name: read_notebook(path) for path in lessons_in(lesson_folder())}
    for notebook in notebooks.values():
        notebook.metadata.update(METADATA)
        notebook.cells = [
            _stored(cell) if "matplotlib" in cell.metadata.get("tags", ()) else cell
            for cell in notebook.cells
        ]
    _say_where_the_work_lives(notebooks[min(notebooks)].cells)
    # Not nbformat.writes: it splits an output into lines, which JupyterLite would join with commas.
    return {name: json.dumps(notebook, indent=1) for name, notebook in notebooks.items()}


def _stored(cell: "NotebookNode") -> "NotebookNode":
    """A cell's code and picture as text, which running the lesson leaves alone."""
    from nbformat.v4 import new_markdown_cell

    pictures = {
        f"picture-{number}.png": {"image/png": output.data["image/png"]}
        for number, output in enumerate(cell.outputs)
        if "image/png" in output.get("data", {})
    }
    shown = [f"![What the code above draws](attachment:{name})" for name in pictures]
    text = "\n\n".join([f"```python\n{cell.source}\n```", *shown, STORED])
    stored: NotebookNode = new_markdown_cell(
        text, id=cell.id, metadata=cell.metadata, attachments=pictures
    )
    return stored


def _say_where_the_work_lives(cells: list["NotebookNode"]) -> None:
    """Add that section before the one in which the reader first writes code."""
    from nbformat.v4 import new_markdown_cell

    exercise = next(
        k for k, cell in enumerate(cells) if "exercise" in cell.metadata.get("tags", ())
    )
    heading = max(k for k in range(exercise) if cells[k].source.startswith("#"))
    text = (HERE / "in_this_browser.md").read_text("utf-8").strip()
    skipped = {"slideshow": {"slide_type": "skip"}}
    cells.insert(heading, new_markdown_cell(text, id="in-this-browser", metadata=skipped))
