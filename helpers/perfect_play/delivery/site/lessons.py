"""The lessons as the site has them: what is different in a browser is said where it matters."""

import json
from collections.abc import Mapping

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell

from perfect_play.delivery.corrections import GIVEN, listing, source_of
from perfect_play.delivery.editions import released_cells
from perfect_play.delivery.manifests import digest
from perfect_play.delivery.site.tools import HERE

# Just what the kernel reports. Otherwise opening a lesson would change it.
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
EDITION = "perfect_play_site"
OFF_THE_SLIDES = {"slideshow": {"slide_type": "skip"}}
STORED = (
    "*This picture is stored: its code draws with matplotlib, which this site does not have. "
    "It runs where the course is installed on a computer.*"
)


def for_the_browser(lessons: Mapping[str, bytes]) -> dict[str, str]:
    """The text of each lesson, by its file's name."""
    notebooks = {name: nbformat.reads(text.decode(), 4) for name, text in lessons.items()}
    for notebook in notebooks.values():
        notebook.metadata.update(METADATA)
        notebook.cells = [part for cell in notebook.cells for part in _runnable(cell)]
    _say_where_the_work_lives(notebooks[min(notebooks)].cells)
    for name, notebook in notebooks.items():
        text = text_hash(notebook)
        notebook.metadata[GIVEN] = listing(notebook)
        notebook.metadata[EDITION] = {"edition": digest(lessons[name]) + text, "text": text}
    # Not nbformat.writes: it splits an output into lines, which JupyterLite would join with commas.
    return {name: json.dumps(notebook, indent=1) for name, notebook in notebooks.items()}


def to_review_from(notebooks: Mapping[str, str]) -> dict[str, bytes]:
    """The package's own copies, from which `review` takes blank exercises. They need no outputs."""
    files = {}
    for name, text in notebooks.items():
        notebook = json.loads(text)
        notebook["cells"] = [
            cell | {"outputs": [], "attachments": {}} for cell in notebook["cells"]
        ]
        files[f"perfect_play/lessons/{name}"] = json.dumps(notebook).encode()
    return files


def editions(notebooks: Mapping[str, str]) -> dict[str, dict[str, object]]:
    """What work.js needs to tell a browser's copy of each lesson from the site's own."""
    released = released_cells()
    return {
        name: json.loads(text)["metadata"][EDITION] | {"released": released.get(name, [])}
        for name, text in notebooks.items()
    }


def text_hash(notebook: NotebookNode) -> str:
    """The 64-bit FNV-1a hash of what people wrote. A page served by plain HTTP has no SHA-256."""
    parts = []
    for cell in notebook.cells:
        slide = cell.metadata.get("slideshow", {}).get("slide_type", "")
        if source := source_of(cell):
            parts += [cell.cell_type, slide, ",".join(cell.metadata.get("tags", ())), source]
    value = 0xCBF29CE484222325
    for byte in "\0".join(parts).encode():
        value = (value ^ byte) * 0x100000001B3 % 2**64
    return f"{value:x}"


def _runnable(cell: NotebookNode) -> list[NotebookNode]:
    """The cell; or, if it needs matplotlib, its code and its picture as two cells of text."""
    if "matplotlib" not in cell.metadata.get("tags", ()):
        return [cell]
    pictures = {
        f"picture-{number}.png": {"image/png": output.data["image/png"]}
        for number, output in enumerate(cell.outputs)
        if "image/png" in output.get("data", {})
    }
    shown = [f"![What the code above draws](attachment:{name})" for name in pictures]
    code, text = f"```python\n{cell.source}\n```", "\n\n".join([*shown, STORED])
    return [
        new_markdown_cell(code, id=f"{cell.id}-code", metadata=OFF_THE_SLIDES),
        new_markdown_cell(text, id=cell.id, metadata=cell.metadata, attachments=pictures),
    ]


def _say_where_the_work_lives(cells: list[NotebookNode]) -> None:
    """Add that section before the one in which the reader first writes code."""
    exercise = next(
        k for k, cell in enumerate(cells) if "exercise" in cell.metadata.get("tags", ())
    )
    heading = max(k for k in range(exercise) if cells[k].source.startswith("#"))
    text = (HERE / "in_this_browser.md").read_text("utf-8").strip()
    cells.insert(heading, new_markdown_cell(text, id="in-this-browser", metadata=OFF_THE_SLIDES))
