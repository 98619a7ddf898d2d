"""The packages that the site carries. Every version is fixed, so every build is the tested one."""

import io
import sys
import zipfile
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path, PurePosixPath

from perfect_play.delivery.files import PACKAGE
from perfect_play.delivery.site.tools import run

PYTHON_VERSION = "3.14.2"
# What the kernel imports. Jedi is left out: IPython completes names without it.
LIBRARIES = [
    "anywidget==0.11.0",
    "asttokens==3.0.2",
    "comm==0.2.3",
    "decorator==5.3.2",
    "executing==2.3.0",
    "ipython==9.12.0",
    "ipython_pygments_lexers==1.2.0",
    "ipywidgets==8.1.9",
    "matplotlib_inline==0.2.2",
    "micropip==0.11.1",
    "networkx==3.6.1",
    "prompt_toolkit==3.0.53",
    "psygnal==0.17.0",
    "pure_eval==0.2.4",
    "pygments==2.21.1",
    "sortedcontainers==2.4.0",
    "stack_data==0.6.3",
    "traitlets==5.16.1",
    "typing_extensions==4.16.0",
    "wcwidth==0.9.6",
]
KERNEL = "jupyterlite_pyodide_kernel==0.8.8"
# What the page loads, together with the extension in anywidget's wheel.
EXTENSIONS = ["jupyterlab_widgets==3.0.17", KERNEL]


def download(pins: list[str], folder: Path) -> dict[str, Path]:
    """Fetch wheels through pip, and give each pin's file."""
    run(
        *(sys.executable, "-m", "pip", "download", "--quiet", "--disable-pip-version-check"),
        *("--no-deps", "--only-binary=:all:", "--platform=any", "--retries=2"),
        f"--python-version={PYTHON_VERSION}",
        *pins,
        folder=folder,
        failure="pip could not fetch the site's packages. Check the network connection, and pip's "
        "proxy and index settings, then run this command again.",
    )
    return {"==".join(wheel.name.lower().split("-")[:2]): wheel for wheel in folder.glob("*.whl")}


def files_in(wheel: Path | io.BytesIO) -> Iterator[tuple[PurePosixPath, bytes]]:
    """Each file of a wheel, with its content."""
    with zipfile.ZipFile(wheel) as archive:
        for entry in archive.infolist():
            if not entry.is_dir():
                yield PurePosixPath(entry.filename), archive.read(entry)


def kernel_wheels(fetched: Mapping[str, Path]) -> dict[str, bytes]:
    """The kernel's own Python packages, which are wheels within its wheel."""
    return {
        path.name: content
        for path, content in files_in(fetched[KERNEL])
        if path.suffix == ".whl" and not path.name.startswith("widgetsnbextension")
    }


def site_packages(fetched: Mapping[str, Path]) -> dict[str, bytes]:
    """Everything that the kernel has installed: the libraries, without tests, and the course."""
    sources: Iterable[Path | io.BytesIO] = [
        *(fetched[pin] for pin in LIBRARIES),
        *map(io.BytesIO, kernel_wheels(fetched).values()),
    ]
    files = {
        str(path): content
        for wheel in sources
        for path, content in files_in(wheel)
        if not path.parts[0].endswith(".data")
        and not {"tests", "labextension", "nbextension"}.intersection(path.parts)
    }
    for file in PACKAGE.rglob("*"):
        name = file.relative_to(PACKAGE.parent)
        left_out = name.parts[1] in ("delivery", "lessons") or "__pycache__" in name.parts
        if file.is_file() and not left_out and not any(part[0] == "." for part in name.parts):
            files[name.as_posix()] = file.read_bytes()
    return files
