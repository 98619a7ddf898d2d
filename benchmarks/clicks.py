"""From a click to the painted picture, in JupyterLab: SVG against a PNG of the same scene.

The PNG goes as an image in an ipywidgets HTML widget, and is asked for by an ordinary button.
"""

import base64
import statistics
import sys
import tempfile
from importlib import import_module
from pathlib import Path

import ipywidgets as w
import nbformat
from playwright.sync_api import Page, sync_playwright

from perfect_play.widgets.panel import Panel

ROUNDS, CLICKS = 3, 9
WIDGETS = [
    "play(Race(3, 400))",
    "explore_bits(6, 13)",
    "explore_tree(CanIWin(4, 6))",
    "explore_positions(CanIWin(4, 6))",
]
HERE = Path(__file__).resolve().parent

# A new picture is on the screen once it is decoded and the frame after it has begun.
TIMER = """output => {
    window.painted = new Promise(done => {
        let start;
        output.addEventListener('click', event => { start = event.timeStamp; }, true);
        const watcher = new MutationObserver(async changes => {
            const added = changes.flatMap(change => [...change.addedNodes]);
            const picture = added.find(node => node.matches?.('svg, g, img'));
            if (!picture) return;
            watcher.disconnect();
            await picture.decode?.();
            requestAnimationFrame(() => setTimeout(() => done(performance.now() - start)));
        });
        watcher.observe(output, {childList: true, subtree: true});
    });
}"""


def as_png(panel: Panel) -> w.VBox:
    """A button that acts as the panel's first target, over the panel's picture as a PNG."""
    button, image = w.Button(description="First"), w.HTML()

    def send() -> None:
        png = base64.b64encode(panel.picture.png).decode()
        image.value = f'<img src="data:image/png;base64,{png}" width="{panel.picture.width}">'

    panel.__dict__["_update_view"] = send
    button.on_click(lambda _: panel.act(lambda: panel.clicked(panel.picture.targets[0].key)))
    send()
    return w.VBox([button, image])


def click_to_paint(page: Page, cell: int) -> list[float]:
    output, waits = page.locator(f'[data-index="{cell}"] .jp-OutputArea'), []
    for _ in range(CLICKS):
        output.evaluate(TIMER)
        output.locator("[data-key], button:text('First')").first.click()
        waits.append(float(page.evaluate("window.painted")))
    return waits


def main() -> None:
    sys.path.append(str(HERE.parent / "tests"))
    driver = import_module("support.browser.lab")
    setup = f"import sys; sys.path.append({str(HERE)!r})\n"
    setup += "from clicks import as_png\nfrom perfect_play import *"
    sources = [setup, *(form for code in WIDGETS for form in (code, f"as_png({code})"))]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)))
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    with (
        tempfile.TemporaryDirectory() as scratch,
        driver.serve(Path(scratch)) as server,
        sync_playwright() as playwright,
    ):
        nbformat.write(notebook, Path(scratch, "notebooks", "clicks.ipynb"))
        found = driver.installed_chromium()
        lab = driver.Lab(playwright.chromium.launch(executable_path=found), *server)
        lab.open("clicks.ipynb")
        lab.run_all()
        for k, code in enumerate(WIDGETS):
            waits: dict[int, list[float]] = {2 * k + 1: [], 2 * k + 2: []}
            for cell in [*waits] * ROUNDS:  # in turns, so that both meet the same machine
                lab.output(cell)
                waits[cell] += click_to_paint(lab.page, cell)
            svg, png = map(statistics.median, waits.values())
            print(f"| Click to paint, `{code}` | SVG {svg:.0f} ms, PNG {png:.0f} ms |")
        lab.close()


if __name__ == "__main__":
    main()
