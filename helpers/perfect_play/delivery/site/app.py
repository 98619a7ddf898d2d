"""The page: JupyterLite, with the lessons, the extensions and the course's settings."""

import json
import shutil
import sys
from collections.abc import Mapping
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from perfect_play.delivery import DeliveryError
from perfect_play.delivery.site import lessons, python, wheels
from perfect_play.delivery.site.tools import HERE, run

JUPYTERLITE = "jupyterlite-core==0.8.8"
PYTHON = f"static/pyodide-{python.VERSION}"
KERNEL = "@jupyterlite/pyodide-kernel-extension:kernel"

_SETTINGS: dict[str, dict[str, object]] = {
    # In seconds. A tab is easily closed.
    "@jupyterlab/docmanager-extension:plugin": {"autosaveInterval": 2},
    # Each open lesson holds a whole Python in the browser's memory.
    "@jupyterlab/notebook-extension:tracker": {"kernelShutdown": True},
    "@jupyterlab/filebrowser-extension:browser": {"showLastModifiedColumn": False},
}
_BUTTONS = [
    {"name": name, "command": f"perfect-play:{name}", "rank": 46}
    for name in ("save-work", "load-work")
]
_SCRIPTS = ("revalidate.js", "work.js")
# The kernel fetches whichever of these it is not told that it has.
_INSTALLED = ["micropip", "piplite", "ipykernel", "comm", "pyodide-kernel", "jedi", "ipython"]


def require_jupyterlite() -> None:
    """Say what to install, before anything is fetched."""
    if not find_spec("jupyterlite_core"):
        raise DeliveryError(
            "Building the site needs JupyterLite. In a clone, `python course.py site DIR` installs "
            f'it. Otherwise run\n  "{sys.executable}" -m pip install {JUPYTERLITE}'
        )


def build(folder: Path, notebooks: Mapping[str, str], fetched: Mapping[str, Path]) -> Path:
    """Build JupyterLite as it comes, opening at the first notebook, and give the site's folder."""
    (folder / "files").mkdir(parents=True)
    for name, text in notebooks.items():
        (folder / "files" / name).write_bytes(text.encode())
    _write(folder / "workspaces" / "default.jupyterlab-workspace", _workspace(min(notebooks)))
    options = {
        "apps": ["lab"],
        "no_sourcemaps": True,
        "no_unused_shared_packages": True,
        "no_libarchive": True,
        # Whatever else this environment has installed stays out of the site.
        "ignore_sys_prefix": True,
        "federated_extensions": [
            str(HERE.parent / "extension"),
            *(
                str(wheel)
                for pin, wheel in fetched.items()
                if pin in wheels.EXTENSIONS or pin.startswith("anywidget=")
            ),
        ],
        "disable_addons": [
            "report",
            "translation",
            *(f"jupyterlite-pyodide-kernel-{name}" for name in ("lock", "piplite", "pyodide")),
        ],
    }
    _write(folder / "jupyter_lite_config.json", {"LiteBuildConfig": options})
    run(
        *(
            sys.executable,
            "-m",
            "jupyterlite_core",
            "build",
            "--lite-dir=.",
            "--output-dir=_output",
        ),
        folder=folder,
        failure=f"JupyterLite could not build the site. The course is tested with {JUPYTERLITE}.",
    )
    return folder / "_output"


def configure(site: Path, **options: Any) -> None:
    """Set some of the options that the page reads when it loads."""
    path = site / "jupyter-lite.json"
    config = json.loads(path.read_bytes())
    config["jupyter-config-data"].update(options, exposeAppInBrowser=True)
    _write(path, config)


def adapt(site: Path, notebooks: Mapping[str, str]) -> None:
    """Give the page the course's Python, its settings and its way of saving."""
    settings = json.loads((HERE.parent / "settings.json").read_bytes())
    for plugin, values in _SETTINGS.items():
        settings.setdefault(plugin, {}).update(values)
    settings["@jupyterlab/notebook-extension:panel"]["toolbar"] += _BUTTONS
    kernel = {
        "pyodideUrl": f"./{PYTHON}/kernel.js",
        "disablePyPIFallback": True,
        "loadPyodideOptions": {"packages": _INSTALLED},
    }
    configure(
        site,
        appName="Perfect Play",
        settingsOverrides=settings,
        litePluginSettings={KERNEL: kernel},
    )
    _write(site / "static" / "editions.json", lessons.editions(notebooks))
    for name in _SCRIPTS:
        shutil.copyfile(HERE / name, site / "static" / name)
    shutil.copyfile(HERE / "serve.py", site / "serve.py")
    tags = "".join(
        f'\n    <script src="../static/{name}" data-python="../{PYTHON}/"></script>'
        for name in _SCRIPTS
    )
    page = site / "lab" / "index.html"
    title = b"<title>JupyterLite</title>"
    page.write_bytes(
        page.read_bytes().replace(title, f"<title>Perfect Play</title>{tags}".encode())
    )


def _workspace(notebook: str) -> dict[str, Any]:
    """The layout on a first visit. After that, the browser remembers the reader's own."""
    tab = f"notebook:{notebook}"
    dock = {"type": "tab-area", "currentIndex": 0, "widgets": [tab]}
    layout = {"main": {"dock": dock, "current": tab}, "left": {"current": "filebrowser"}}
    return {
        "metadata": {"id": "default"},
        "data": {
            "layout-restorer:data": layout | {"relativeSizes": [0.2, 0.8, 0]},
            tab: {"data": {"path": notebook, "factory": "Notebook"}},
        },
    }


def _write(path: Path, value: object) -> None:
    path.parent.mkdir(exist_ok=True)
    path.write_text(json.dumps(value, indent=1), "utf-8")
