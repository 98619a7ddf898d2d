"""Serve a built site as a plain file server would, and use it with every other host blocked."""

import contextlib
import functools
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

PANEL = "window.jupyterapp?.shell.currentWidget"


class Quiet(SimpleHTTPRequestHandler):
    extensions_map = {".wasm": "application/octet-stream"}  # As an old server has it

    def log_message(self, *_):
        pass


@contextlib.contextmanager
def host(folder):
    """Yields the address at which the folder is served."""
    handler = functools.partial(Quiet, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


class Visitor:
    """One reader's browser, which remembers what it asked for."""

    def __init__(self, browser, address, size=(1280, 720)):
        # A request to another host comes to our file server, which has nothing for it. Unlike a
        # route, that holds for workers too, and leaves the browser's cache on.
        self.context = browser.new_context(
            viewport={"width": size[0], "height": size[1]},
            proxy={"server": address, "bypass": "127.0.0.1"},
        )
        self.context.set_default_timeout(180_000)
        self.asked = []
        self.context.on("request", lambda request: self.asked.append(request.url))
        self.page = self.context.new_page()

    def wait_for(self, lesson):
        self.page.wait_for_function(
            f"name => {PANEL}?.context?.path == name && {PANEL}.context.isReady "
            f"&& {PANEL}.sessionContext.session?.kernel",
            arg=lesson,
        )
        self.page.locator("#jupyterlab-splash").wait_for(state="detached")

    def cells(self):
        return self.page.evaluate(f"{PANEL}.content.model.toJSON().cells")

    def cell(self, text):
        """Scroll to the first code cell that holds this text."""
        index, _ = next(
            (index, cell)
            for index, cell in enumerate(self.cells())
            if cell["cell_type"] == "code" and text in "".join(cell["source"])
        )
        self.page.evaluate(
            f"""async index => {{
                const notebook = {PANEL}.content;
                await notebook.scrollToItem(index, 'start');
                notebook.widgets[index].node.dataset.index = index;
            }}""",
            index,
        )
        return self.page.locator(f'[data-index="{index}"]:visible')

    def run(self, text, source=None):
        """Click that cell, type over it if there is a source, and run it with the keys."""
        cell = self.cell(text)
        cell.locator(".cm-line").first.click()
        if source:
            self.page.keyboard.press("ControlOrMeta+a")
            self.page.keyboard.insert_text(source)
        self.page.keyboard.press("ControlOrMeta+Enter")
        return cell.locator(".jp-OutputArea")

    def complaints_about(self, code):
        """Run code in the open lesson's kernel, and give its errors and what it wrote to stderr."""
        return self.page.evaluate(
            f"""async code => {{
                const complaints = [];
                const run = {PANEL}.sessionContext.session.kernel.requestExecute({{code}});
                run.onIOPub = ({{content}}) => {{
                    if (content.ename) complaints.push(`${{content.ename}}: ${{content.evalue}}`);
                    if (content.name == 'stderr') complaints.push(content.text);
                }};
                await run.done;
                return complaints;
            }}""",
            code,
        )

    def wait_until_saved(self):
        self.page.wait_for_function(f"!{PANEL}.context.model.dirty")

    def stored(self, lesson):
        """The text of a lesson as it would be opened now."""
        get = "jupyterapp.serviceManager.contents.get(name, {content: true, format: 'json'})"
        return self.page.evaluate(f"async name => JSON.stringify((await {get}).content)", lesson)
