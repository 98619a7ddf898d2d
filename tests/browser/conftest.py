import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from lab import Lab, serve

expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        found = shutil.which("chromium") or shutil.which("chromium-browser")
        path = found or playwright.chromium.executable_path
        if not Path(path).exists():
            give_up = pytest.fail if os.environ.get("PERFECT_PLAY_REQUIRE_BROWSER") else pytest.skip
            give_up("No Chromium: install it, or run `playwright install chromium`.")
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture(scope="session")
def server(browser, tmp_path_factory):
    with serve(tmp_path_factory.mktemp("lab")) as started:
        yield started


@pytest.fixture
def lab(browser, server):
    lab = Lab(browser, *server)
    yield lab
    lab.close()
