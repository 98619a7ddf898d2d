"""The course as a static JupyterLite site, whose Python runs in the reader's browser."""

import shutil
import tempfile
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from perfect_play.delivery.site import app, lessons, publishing, python, wheels


@dataclass(frozen=True)
class Site:
    """A finished site."""

    folder: Path
    size: int
    compiled: bool

    def __str__(self) -> str:
        lines = [
            f"The site is in {self.folder} ({self.size / 1e6:.0f} MB).",
            "Put that folder on any web server, and give the class its address. To try it here:",
            f'  python "{self.folder / "serve.py"}"',
        ]
        if not self.compiled:
            lines.append("It would start some seconds sooner if built with Node.js installed.")
        return "\n".join(lines)


def build_site(folder: Path, files: Mapping[str, bytes], pyodide: Path | None = None) -> Site:
    """Build the site, and only then touch the folder. `pyodide` holds a core to use, if any."""
    app.require_jupyterlite()
    publishing.check(folder)
    with tempfile.TemporaryDirectory(prefix="perfect-play-") as name:
        scratch = Path(name)
        print("Fetching Python for the browser, and its packages ...")
        core = python.find_core(pyodide) if pyodide else python.fetch_core(scratch / "core")
        fetched = wheels.download(wheels.LIBRARIES + wheels.EXTENSIONS, scratch / "wheels")
        print("Building the site ...")
        notebooks = {name: text for name, text in files.items() if name.endswith(".ipynb")}
        adapted = lessons.for_the_browser(notebooks)
        texts = {name: text.decode() for name, text in files.items()}
        site = app.build(scratch / "app", texts | adapted, fetched)
        app.adapt(site, adapted)
        node = shutil.which("node")
        packages = wheels.site_packages(fetched) | lessons.to_review_from(adapted)
        python.install(site / app.PYTHON, core, packages, node)
        return Site(folder, publishing.publish(site, folder), compiled=bool(node))
