"""Try this site on your own machine: python serve.py [PORT]

`python -m http.server` takes its file types from Windows' registry, which may call a script plain
text. A browser then refuses it, and the page stays blank.
"""

import argparse
import contextlib
import sys
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path


class Handler(SimpleHTTPRequestHandler):
    extensions_map = {
        ".css": "text/css",
        ".html": "text/html",
        ".js": "text/javascript",
        ".json": "application/json",
        ".mjs": "text/javascript",
        ".svg": "image/svg+xml",
        ".wasm": "application/wasm",
    }


def main() -> None:
    parser = argparse.ArgumentParser(description="Try this site on your own machine.")
    parser.add_argument("port", type=int, nargs="?", default=8000)
    port = parser.parse_args().port
    handler = partial(Handler, directory=str(Path(__file__).parent))
    try:
        server = ThreadingHTTPServer(("127.0.0.1", port), handler)
    except (OSError, OverflowError) as error:
        sys.exit(f"Cannot use port {port}: {error}. Name another, as in: python serve.py 8001")
    print(f"Open http://127.0.0.1:{server.server_port}/ in a browser. Ctrl-C stops.", flush=True)
    with server, contextlib.suppress(KeyboardInterrupt):
        server.serve_forever()


if __name__ == "__main__":
    main()
