"""Run notebooks and store their outputs, so that an unchanged lesson keeps every byte."""

import argparse
import copy
import hashlib
import re
import sys
from collections.abc import Sequence
from pathlib import Path

import perfect_play.delivery.quick_start  # noqa: F401

# isort: split
import nbformat
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from nbformat import NotebookNode

from perfect_play.delivery import DeliveryError
from perfect_play.delivery.answered import answered
from perfect_play.delivery.console import run_command
from perfect_play.delivery.editions import sealed
from perfect_play.delivery.files import (
    lesson_folder,
    lessons_in,
    numbered_in,
    read_notebook,
    write_whole,
)
from perfect_play.delivery.kernel import OwnKernelSpecs
from perfect_play.delivery.save_hook import strip_widgets
from perfect_play.tutor.repair.given import RECORD, record_of

CELL_SECONDS = 300
KERNELSPEC = {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"}
COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")


def refresh(path: Path) -> bool:
    """Run one notebook and say whether its file changed. A failed run writes nothing.

    One of the course's own lessons is also sealed, as fit to hand out.
    """
    saved = read_notebook(path)
    notebook = copy.deepcopy(saved)
    _run(notebook, path)
    notebook.metadata.kernelspec = KERNELSPEC
    notebook.metadata.language_info = {"name": "python", "pygments_lexer": "ipython3"}
    for cell, saved_cell in zip(notebook.cells, saved.cells, strict=True):
        cell.metadata.pop("jupyterlab-deck", None)  # It comes along with a cell of an old lesson.
        if cell.cell_type == "code":
            _settle_outputs(cell, saved_cell)
    strip_widgets(notebook)
    _give_ids(notebook)
    content = (nbformat.writes(nbformat.from_dict(notebook)) + "\n").encode()
    if path.resolve() in lessons_in(lesson_folder()):
        if names := answered(notebook):
            raise DeliveryError(
                f"{path.name} was left as it was, because it holds an answer to {', '.join(names)}."
            )
        content = sealed(content)
    if content == path.read_bytes():
        return False
    write_whole(path.resolve(), content)
    return True


def _run(notebook: NotebookNode, path: Path) -> None:
    client = NotebookClient(
        notebook,
        km=AsyncKernelManager(kernel_name="python3", kernel_spec_manager=OwnKernelSpecs()),
        resources={"metadata": {"path": str(path.parent)}},
        timeout=CELL_SECONDS,
        extra_arguments=["--IPKernelApp.log_level=ERROR"],
        record_timing=False,
        store_widget_state=False,
        shutdown_kernel="immediate",
    )
    try:
        # Not client.execute(), whose own handler turns Ctrl-C into a dead kernel.
        with client.setup_kernel(cleanup_kc=True):
            for index, cell in enumerate(notebook.cells):
                client.execute_cell(cell, index, execution_count=client.code_cells_executed + 1)
    except (CellExecutionError, CellTimeoutError, DeadKernelError) as error:
        reason = COLOUR_CODE.sub("", str(error)).strip()
        raise DeliveryError(f"{path.name} failed, and was left as it was.\n{reason}") from error


def _settle_outputs(cell: NotebookNode, saved: NotebookNode) -> None:
    """Take out of a cell whatever differs between two runs of the same code."""
    cell.metadata.pop("execution", None)
    if "nbval-ignore-output" in cell.metadata.get("tags", []) and saved.outputs:
        cell.outputs = saved.outputs
    outputs: list[NotebookNode] = []
    for output in cell.outputs:
        if output.output_type == "execute_result":
            output.execution_count = cell.execution_count
        elif output.output_type == "error":
            # The frames name folders on this machine, and vary with IPython's version.
            output.traceback = [f"{output.ename}: {output.evalue}"]
        elif output.output_type == "stream" and outputs and outputs[-1].get("name") == output.name:
            outputs[-1].text += output.text
            continue
        outputs.append(output)
    cell.outputs = outputs


def _give_ids(notebook: NotebookNode) -> None:
    """Bring a notebook from before cell ids up to the format that has them."""
    notebook.nbformat_minor = max(notebook.nbformat_minor, 5)
    for index, cell in enumerate(notebook.cells):
        cell.setdefault("id", hashlib.sha256(f"{index} {cell.source}".encode()).hexdigest()[:8])


def find_notebooks(name: str) -> list[Path]:
    """The notebooks meant by a path, a folder, or the start of a lesson's name such as 03."""
    path = Path(name)
    if path.is_file():
        return [path]
    if path.is_dir():
        found = numbered_in(path)
    else:
        found = [lesson for lesson in lessons_in(lesson_folder()) if lesson.name.startswith(name)]
    if not found:
        raise DeliveryError(f"No notebook matches '{name}'. Give a path, or a number such as 03.")
    return found


def refresh_all(names: Sequence[str]) -> None:
    """Refresh the named notebooks, or every lesson. One failure does not stop the rest."""
    paths = [path for name in names for path in find_notebooks(name)] or lessons_in(lesson_folder())
    failed = []
    for path in paths:
        try:
            print(f"{path.name}: {'updated' if refresh(path) else 'unchanged'}")
        except DeliveryError as error:
            print(error, file=sys.stderr)
            failed.append(path.name)
    RECORD.write_text(given_code(), encoding="utf-8", newline="\n")
    if failed:
        raise DeliveryError(f"Not refreshed: {', '.join(failed)}")


def given_code() -> str:
    """The tutor's record of the code that the lessons give."""
    notebooks = (nbformat.read(path, 4) for path in lessons_in(lesson_folder()))
    return record_of(c.source for one in notebooks for c in one.cells if c.cell_type == "code")


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python course.py refresh", description=__doc__)
    parser.add_argument(
        "notebooks", nargs="*", help="paths, or lesson numbers such as 03 (default: every lesson)"
    )
    names = parser.parse_args(arguments).notebooks
    return run_command(lambda: refresh_all(names))


if __name__ == "__main__":
    sys.exit(main())
