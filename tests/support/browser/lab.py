"""Drive real JupyterLab, started by the course's own command, in headless Chromium."""

import contextlib
import json
import os
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request

from nbformat.v4 import new_notebook

from support.course.lessons import PATHS, ROOT
from support.delivery.scratch import environment

LESSONS = [path.name for path in PATHS]
PANEL = "jupyterapp.shell.currentWidget"
WIDE = {"width": 1280, "height": 720}
DELIVERY = ROOT / "helpers" / "perfect_play" / "delivery"
CHROMIUMS = ("chromium-headless-shell", "chromium", "chromium-browser")  # The lightest first


def installed_chromium():
    return next(filter(None, map(shutil.which, CHROMIUMS)), None)


@contextlib.contextmanager
def serve(scratch, as_a_learner=False):
    """Yields (address, token). Lab works on copies of the lessons, since it saves by itself.

    Tests that share a server expect fresh lessons, so only a learner's checks are saved. A
    learner's server may be started again, and is stopped with Ctrl-C.
    """
    command = (sys.executable, "-m", "perfect_play", scratch / "notebooks")
    if not (scratch / "settings").exists():
        _furnish(scratch, as_a_learner)
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    address, token = f"http://127.0.0.1:{port}", secrets.token_hex(16)
    options = [
        "--no-browser",
        f"--port={port}",
        f"--IdentityProvider.token={token}",
        f"--LabApp.app_settings_dir={scratch / 'settings'}",
        "--LabApp.expose_app_in_browser=True",
    ]
    homes = {f"JUPYTER_{kind}_DIR": str(scratch / kind) for kind in ("CONFIG", "DATA", "RUNTIME")}
    homes["JUPYTER_PATH"] = homes["JUPYTER_DATA_DIR"]
    if sys.platform == "linux":  # The top conftest.py says why.
        homes["JUPYTER_RUNTIME_DIR"] = tempfile.mkdtemp(dir="/tmp")
        options.append("--KernelManager.transport=ipc")
    log = scratch / "lab.log"
    with log.open("w") as file:
        server = subprocess.Popen(
            [*command, *options], env=environment(**homes), stdout=file, stderr=subprocess.STDOUT
        )
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    try:
        for _ in range(6000):  # a first start installs
            assert server.poll() is None, log.read_text()
            with contextlib.suppress(OSError):
                direct.open(f"{address}/api/status?token={token}", timeout=5).close()
                break
            time.sleep(0.1)
        yield address, token
    finally:
        server.send_signal(signal.SIGINT if as_a_learner and os.name != "nt" else signal.SIGTERM)
        server.wait(60)
        shutil.rmtree(homes["JUPYTER_RUNTIME_DIR"], ignore_errors=True)


def _furnish(scratch, as_a_learner):
    if not (scratch / "notebooks").exists():
        shutil.copytree(ROOT / "notebooks", scratch / "notebooks")  # With edits not yet refreshed
    # The settings are this checkout's, whichever ones the environment was installed with.
    (scratch / "settings" / "overrides.d").mkdir(parents=True)
    shutil.copy(DELIVERY / "settings.json", scratch / "settings" / "overrides.d")
    shutil.copytree(DELIVERY / "extension", scratch / "DATA" / "labextensions" / "perfect-play")
    if not as_a_learner:
        page = {"disabledExtensions": {"perfect-play:keeping": True}}
        (scratch / "settings" / "page_config.json").write_text(json.dumps(page))


class Lab:
    def __init__(self, browser, address, token):
        self.address, self.token = address, token
        self.context = browser.new_context(
            viewport=WIDE,
            proxy={"server": address, "bypass": "127.0.0.1"},  # No other host is reached.
        )
        self.page = self.context.new_page()
        self.page.set_default_timeout(60_000)

    def open(self, lesson, kernel=True):
        """Close what is open, unsaved, and open a lesson. The page loads only the first time."""
        if not self.page.url.startswith(self.address):
            self.page.goto(f"{self.address}/lab/tree/{lesson}?token={self.token}")
            self._wait_for(lesson)
            self.page.locator("#jupyterlab-splash").wait_for(state="detached")
            return
        self.command("perfect-play:leave")
        self.page.set_viewport_size(WIDE)
        self.page.evaluate(
            """async () => {
                for (const widget of [...jupyterapp.shell.widgets('main')]) widget.dispose();
                await jupyterapp.serviceManager.sessions.shutdownAll();
            }"""
        )
        preference = {"shouldStart": kernel, "canStart": kernel}
        self.command("docmanager:open", path=lesson, kernelPreference=preference)
        if kernel:
            self._wait_for(lesson)
        else:
            self.page.wait_for_function(f"{PANEL}?.isRevealed", polling=50)

    def open_new(self, name, cells):
        """Write a notebook of these cells, and open it."""
        kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
        notebook = {"type": "notebook", "content": new_notebook(cells=cells, metadata=kernel)}
        address = f"{self.address}/api/contents/{name}?token={self.token}"
        assert self.context.request.put(address, data=notebook).ok
        self.open(name)

    def _wait_for(self, lesson):
        self.page.wait_for_function(
            f"""name => window.jupyterapp && {PANEL}?.context?.path == name
                && {PANEL}.sessionContext.session?.kernel?.status == 'idle'""",
            arg=lesson,
            polling=50,
        )

    def command(self, name, **arguments):
        self.page.evaluate(
            "async ([name, args]) => { await jupyterapp.commands.execute(name, args); }",
            [name, arguments],
        )

    def cells(self):
        return json.loads(self.page.evaluate(f"JSON.stringify({PANEL}.model.toJSON().cells)"))

    def run_all(self):
        self.command("notebook:run-all-cells")

    def rewrite(self, index, source):
        edit = f"([k, text]) => {PANEL}.content.model.cells.get(k).sharedModel.setSource(text)"
        self.page.evaluate(edit, [index, source])

    def cell(self, text):
        """Scroll to the first code cell that holds this text, and give its output area."""
        return self.output(self.index_of(text))

    def index_of(self, text):
        """The index of the first code cell that holds this text."""
        return next(
            index
            for index, cell in enumerate(self.cells())
            if cell["cell_type"] == "code" and text in "".join(cell["source"])
        )

    def output(self, index):
        """Scroll to a code cell, and give its output area."""
        self.page.evaluate(
            f"""async index => {{
                const notebook = {PANEL}.content;
                notebook.activeCellIndex = index;
                await notebook.scrollToItem(index, 'start');
                notebook.widgets[index].node.dataset.index = index;
            }}""",
            index,
        )
        return self.page.locator(f'[data-index="{index}"] .jp-OutputArea')

    def close(self):
        with contextlib.suppress(Exception):
            self.page.evaluate("jupyterapp.serviceManager.sessions.shutdownAll()")
        self.context.close()
