"""How soon the first move can be played on the site, against an empty JupyterLite notebook.

Each visit is a first one, in a new browser, served from this machine. The clock starts at the
request for the page; the notebook's first cell is run as soon as it is there.
"""

import argparse
import functools
import hashlib
import json
import shutil
import statistics
import tempfile
import threading
import time
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from nbformat.v4 import new_code_cell, new_notebook, writes
from playwright.sync_api import BrowserType, sync_playwright

from perfect_play.delivery.own_copy import lessons_to_hand_out
from perfect_play.delivery.site import app, build_site, lessons, python, wheels

EMPTY = writes(new_notebook(cells=[new_code_cell("6 * 7")], metadata=lessons.METADATA))
ANSWER, TILE = ".jp-OutputArea-executeResult", ".jp-OutputArea [data-key]"
STOCK, PLAIN, MOVE = (
    "an empty notebook in JupyterLite as it comes",
    "an empty notebook on the course's site",
    "the first move on the course's site",
)


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_: object) -> None:
        pass


def stock_site(folder: Path, core: Path) -> Path:
    """JupyterLite with its kernel and nothing else. The kernel's packages are served beside it."""
    course_only = ("anywidget", "ipywidgets", "networkx", "psygnal")
    pins = [pin for pin in wheels.LIBRARIES if not pin.startswith(course_only)]
    pins += ["jedi==0.19.2", "parso==0.8.8"]
    fetched = wheels.download([*pins, wheels.KERNEL], folder / "wheels")
    site = app.build(folder, {"empty.ipynb": EMPTY}, fetched)
    home = shutil.copytree(core, site / "pyodide")
    packages = {}
    for pin in pins:
        name, version = pin.replace("_", "-").split("==")
        shutil.copy(fetched[pin], home)
        packages[name] = {
            "name": name,
            "version": version,
            "file_name": fetched[pin].name,
            "sha256": hashlib.sha256(fetched[pin].read_bytes()).hexdigest(),
            "install_dir": "site",
            "package_type": "package",
            "imports": [],
            "depends": ["parso"] if name == "jedi" else [],
        }
    packages["ipython"]["depends"] = sorted(packages.keys() - {"ipython", "micropip", "comm"})
    lock = home / "pyodide-lock.json"
    lock.write_text(json.dumps(json.loads(lock.read_bytes()) | {"packages": packages}))
    kernel = {"pyodideUrl": "./pyodide/pyodide.mjs", "disablePyPIFallback": True}
    app.configure(site, litePluginSettings={app.KERNEL: kernel})
    return site


def with_empty_notebook(site: Path, stock: Path, folder: Path) -> None:
    """A copy of the course's site that opens at the empty notebook."""
    shutil.copytree(site, folder)
    for part in ("api", "files"):
        shutil.copytree(stock / part, folder / part, dirs_exist_ok=True)


def seconds_until(chromium: BrowserType, address: str, selector: str) -> float:
    """Visit a site, run its first code cell, and wait for this to show."""
    found = shutil.which("chromium") or shutil.which("chromium-headless-shell")
    with chromium.launch(executable_path=found) as browser:
        page = browser.new_page(viewport={"width": 1280, "height": 720})
        page.set_default_timeout(300_000)
        start = time.perf_counter()
        page.goto(f"{address}/lab/index.html")
        page.wait_for_function(
            "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"
        )
        page.locator(".jp-CodeCell .cm-line").first.click()
        page.keyboard.press("Shift+Enter")
        page.wait_for_function(
            "selector => document.querySelector(selector)", arg=selector, polling=20
        )
        return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--visits", type=int, default=5, help="to each page (default: 5)")
    visits = parser.parse_args().visits
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright:
        root = Path(name)
        core = python.fetch_core(root / "core")
        site = build_site(root / "course", lessons_to_hand_out(), core).folder
        stock = stock_site(root / "stock", core)
        with_empty_notebook(site, stock, root / "empty")
        pages = {
            STOCK: (stock.relative_to(root).as_posix(), ANSWER),
            PLAIN: ("empty", ANSWER),
            MOVE: ("course", TILE),
        }
        times: dict[str, list[float]] = {what: [] for what in pages}
        handler = functools.partial(Quiet, directory=name)
        with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
            threading.Thread(target=server.serve_forever, daemon=True).start()
            for _ in range(visits):  # in turn, so that a busy spell slows all three alike
                for what, (path, selector) in pages.items():
                    address = f"http://127.0.0.1:{server.server_port}/{path}"
                    times[what].append(seconds_until(playwright.chromium, address, selector))
            server.shutdown()
    medians = {what: statistics.median(seconds) for what, seconds in times.items()}
    print(f"\n| Seconds until | Median of {visits} | Range | First move, as a ratio to it |")
    print("|---|---|---|---|")
    for what, seconds in times.items():
        spread, ratio = f"{min(seconds):.1f}-{max(seconds):.1f}", medians[MOVE] / medians[what]
        print(f"| {what} | {medians[what]:.1f} | {spread} | {ratio:.2f} |")


if __name__ == "__main__":
    main()
