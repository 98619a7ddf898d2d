"""Finding the `check` lines in a cell, and the exercises that a notebook has answered."""

from typing import TYPE_CHECKING

from perfect_play.delivery.corrections import CHECK as CHECK

if TYPE_CHECKING:
    from nbformat import NotebookNode


def answered(notebook: "NotebookNode") -> list[str]:
    """The exercises that a check found to be started, in a notebook that has just been run."""
    names = []
    for cell in notebook.cells:
        shown = [out.get("data", {}).get("text/plain", "") for out in cell.get("outputs", ())]
        for name, _ in CHECK.findall(cell.source):
            reports = [text for text in shown if text.startswith(f"{name}: ")]
            if any(not text.startswith(f"{name}: not started") for text in reports):
                names.append(name)
    return names
