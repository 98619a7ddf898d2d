"""Drive real JupyterLab, started by the README's command, in headless Chromium."""

import contextlib
import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
import urllib.request

from lessons import PATHS, ROOT

LESSONS = [path.name for path in PATHS]
PANEL = "jupyterapp.shell.currentWidget"
MEASURE_SLIDE = """() => {
    const cells = [...document.querySelectorAll('.jp-Cell.jp-deck-mod-visible')];
    const within = selector => cells.flatMap(cell => [...cell.querySelectorAll(selector)])
        .filter(node => node.offsetHeight > 0);
    cells.forEach(cell => cell.querySelectorAll('details').forEach(d => { d.open = true; }));
    const boxes = [...cells, ...within('img, table, button')].map(n => n.getBoundingClientRect());
    const frame = cells[0].closest('.jp-WindowedPanel-outer');
    const scrollers = within('.cm-scroller, .jp-OutputArea-output, .jp-RenderedMarkdown');
    const texts = within('p, td, summary, .cm-line, pre, button.jupyter-button');
    return {
        cells: cells.length,
        top: Math.min(...boxes.map(box => box.top)),
        bottom: Math.max(...boxes.map(box => box.bottom)),
        right: Math.max(...boxes.map(box => box.right)),
        clipped: Math.max(frame.scrollHeight - frame.clientHeight,
                          ...scrollers.map(node => node.scrollWidth - node.clientWidth)),
        smallest: Math.min(99, ...texts.map(node => parseFloat(getComputedStyle(node).fontSize))),
    };
}"""


@contextlib.contextmanager
def serve(scratch, command=None):
    """Yields (address, token). Lab works on copies of the lessons, since it saves by itself."""
    lessons = shutil.copytree(ROOT / "notebooks", scratch / "notebooks")
    command = command or (sys.executable, "-m", "perfect_play", str(lessons))
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    address, token = f"http://127.0.0.1:{port}", secrets.token_hex(16)
    options = [
        "--no-browser",
        f"--port={port}",
        f"--IdentityProvider.token={token}",
        f"--ServerApp.root_dir={lessons}",
        "--LabApp.expose_app_in_browser=True",
    ]
    homes = {f"JUPYTER_{kind}_DIR": str(scratch / kind) for kind in ("CONFIG", "DATA", "RUNTIME")}
    log = scratch / "lab.log"
    with log.open("w") as file:
        server = subprocess.Popen(
            [*command, *options], env=os.environ | homes, stdout=file, stderr=subprocess.STDOUT
        )
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    try:
        for _ in range(1200):  # a first start installs
            assert server.poll() is None, log.read_text()
            with contextlib.suppress(OSError):
                direct.open(f"{address}/api/status?token={token}", timeout=5).close()
                break
            time.sleep(0.5)
        yield address, token
    finally:
        server.terminate()
        server.wait(60)


class Lab:
    def __init__(self, browser, address, token):
        self.address, self.token = address, token
        self.context = browser.new_context(viewport={"width": 1280, "height": 720})
        self.context.route(lambda url: not url.startswith(address), lambda route: route.abort())
        # JupyterLab remembers that a deck was open, which must not reach the next test.
        reset = self.context.request.put(
            f"{address}/lab/api/settings/@deathbeds/jupyterlab-deck:plugin?token={token}",
            data={"raw": "{}"},
        )
        assert reset.ok, reset.text()
        self.page = self.context.new_page()
        self.page.set_default_timeout(60_000)

    def open(self, lesson):
        workspace = secrets.token_hex(4)
        self.page.goto(
            f"{self.address}/lab/workspaces/{workspace}/tree/{lesson}?token={self.token}"
        )
        self.page.wait_for_function(
            f"window.jupyterapp && {PANEL}?.sessionContext?.session?.kernel?.status == 'idle'"
        )
        self.page.locator("#jupyterlab-splash").wait_for(state="detached")

    def command(self, name, **arguments):
        self.page.evaluate(
            "async ([name, args]) => { await jupyterapp.commands.execute(name, args); }",
            [name, arguments],
        )

    def cells(self):
        return self.page.evaluate(f"{PANEL}.content.model.toJSON().cells")

    def run_all(self):
        self.command("notebook:run-all-cells")

    def rewrite(self, index, source):
        edit = f"([k, text]) => {PANEL}.content.model.cells.get(k).sharedModel.setSource(text)"
        self.page.evaluate(edit, [index, source])

    def cell(self, text):
        """Scroll to the first code cell that holds this text, and give its output area."""
        index, cell = next(
            (index, cell)
            for index, cell in enumerate(self.cells())
            if cell["cell_type"] == "code" and text in "".join(cell["source"])
        )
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

    def slides(self):
        """Start the deck, and stop at each slide with what is measured there."""
        starts = [
            index
            for index, cell in enumerate(self.cells())
            if cell["metadata"].get("slideshow") == {"slide_type": "slide"}
        ]
        self.page.evaluate(f"{PANEL}.content.activeCellIndex = 0")
        self.command("deck:start")
        for index in starts:
            for _ in range(4):  # a slide of several cells may take a step for each
                if self.page.evaluate(f"{PANEL}.content.activeCellIndex") >= index:
                    break
                self.command("deck:forward")
            self.page.wait_for_function(
                f"{PANEL}.content.widgets[{index}].node.matches('.jp-deck-mod-visible')"
            )
            self.page.wait_for_timeout(250)
            yield index, self.page.evaluate(MEASURE_SLIDE)
        self.command("deck:stop")
