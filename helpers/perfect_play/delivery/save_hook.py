"""A Jupyter Server extension that saves each widget as its picture.

A widget lives in the kernel. A saved reference to one shows "model not found" once that kernel has
gone, and hides the picture stored beside it.
"""

from typing import Any

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


def strip_widgets(notebook: dict[str, Any]) -> None:
    """Remove widget state and every reference to a live widget, in place."""
    notebook.get("metadata", {}).pop("widgets", None)
    for cell in notebook.get("cells", []):
        for output in cell.get("outputs", []):
            output.get("data", {}).pop(WIDGET_VIEW, None)


def before_save(model: dict[str, Any], **_: object) -> None:
    """Strip a notebook that uses the course. The server's other notebooks are not ours to edit."""
    notebook = model.get("content")
    if model.get("type") != "notebook" or not isinstance(notebook, dict):
        return
    code = (cell for cell in notebook.get("cells", []) if cell.get("cell_type") == "code")
    if any("perfect_play" in "".join(cell.get("source", "")) for cell in code):
        strip_widgets(notebook)


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    server.contents_manager.register_pre_save_hook(before_save)
