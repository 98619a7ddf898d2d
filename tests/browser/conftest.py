import os
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from support.browser.lab import Lab, installed_chromium, serve

expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        path = installed_chromium() or playwright.chromium.executable_path
        if not Path(path).exists():
            give_up = pytest.fail if os.environ.get("PERFECT_PLAY_REQUIRE_BROWSER") else pytest.skip
            give_up("No Chromium: install it, or run `playwright install chromium`.")
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture(scope="session")
def server(browser, tmp_path_factory):
    with serve(tmp_path_factory.mktemp("lab")) as started:
        yield started


@pytest.fixture(scope="session")
def lab(browser, server):
    """One page for all of a worker's tests, since loading it takes longer than most of them."""
    lab = Lab(browser, *server)
    yield lab
    lab.close()
