import contextlib
import json
import os
import re
import signal
import socket
import subprocess
import sys
import time
import urllib.error
import urllib.request
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook, new_output

from perfect_play.delivery import DeliveryError
from perfect_play.delivery.launching import NEWS_PLUGIN, lab_arguments, launch, split_arguments
from support.delivery.scratch import LESSONS, PIXEL, WIDGET_VIEW, environment, foreign_kernel


class Lab:
    """A running `perfect-play`, reached through the address that it printed."""

    def __init__(self, process, folder, log):
        self.process, self.folder = process, folder
        address = re.compile(r"(http://127\.0\.0\.1:\d+)(/\S*)\?token=(\w+)")
        for _ in range(1200):
            if found := address.search(log.read_text(errors="replace")):
                self.origin, self.path, self.token = found.groups()
                with contextlib.suppress(OSError):
                    self.request("/api/status")
                    return
            if process.poll() is not None:
                break
            time.sleep(0.1)
        pytest.fail(log.read_text(errors="replace"))

    def request(self, path, method="GET", body=None, token=True):
        request = urllib.request.Request(
            self.origin + path,
            method=method,
            data=None if body is None else json.dumps(body).encode(),
            headers={"Authorization": f"token {self.token}"} if token else {},
        )
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(request, timeout=60) as response:
            return response.read().decode()


@contextlib.contextmanager
def running_lab(home):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    folder, log = home / "my leçons", home / "log"
    with log.open("wb") as output:
        process = subprocess.Popen(
            [sys.executable, "-m", "perfect_play", "--no-browser", folder, "--port", str(port)],
            env=environment(
                JUPYTER_PATH=foreign_kernel(home / "other"),
                JUPYTER_CONFIG_DIR=str(home / "config"),
                JUPYTER_DATA_DIR=str(home / "data"),
            ),
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
        )
    try:
        yield Lab(process, folder, log)
    finally:
        process.terminate()
        process.wait(60)


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    with running_lab(tmp_path_factory.mktemp("lab")) as lab:
        yield lab


@pytest.mark.slow
def test_the_printed_address_opens_the_first_lesson_without_news(lab):
    assert lab.path == f"/lab/tree/{LESSONS[0].name}"
    assert NEWS_PLUGIN in re.search(r'"disabledExtensions": \[.*?\]', lab.request(lab.path))[0]
    assert json.loads(lab.request(f"/api/contents/{LESSONS[0].name}"))["type"] == "notebook"


@pytest.mark.slow
def test_the_token_is_required(lab):
    with pytest.raises(urllib.error.HTTPError, match="403"):
        lab.request("/api/contents", token=False)


@pytest.mark.slow
def test_the_kernel_is_this_environments(lab):
    spec = json.loads(lab.request("/api/kernelspecs"))["kernelspecs"]["python3"]["spec"]
    assert spec["argv"][0] == sys.executable


@pytest.mark.parametrize(("source", "stripped"), [("import perfect_play", True), ("1", False)])
@pytest.mark.slow
def test_saving_turns_the_courses_widgets_into_pictures(lab, source, stripped):
    output = new_output("display_data", {"image/png": PIXEL, WIDGET_VIEW: {"model_id": "a"}})
    notebook = new_notebook(
        cells=[new_code_cell(source, outputs=[output])], metadata={"widgets": {}}
    )
    lab.request("/api/contents/saved.ipynb", "PUT", {"type": "notebook", "content": notebook})
    saved = nbformat.read(lab.folder / "saved.ipynb", 4)
    assert saved.cells[0].outputs[0].data["image/png"] == PIXEL
    assert (WIDGET_VIEW not in saved.cells[0].outputs[0].data) == stripped
    assert ("widgets" not in saved.metadata) == stripped


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot send these signals to one process")
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
@pytest.mark.slow
def test_a_signal_stops_the_server_and_its_kernels(tmp_path, stop):
    with running_lab(tmp_path) as lab:
        lab.request("/api/kernels", "POST", {"name": "python3"})
        runtime = tmp_path / "data" / "runtime"
        assert list(runtime.glob("kernel-*.json"))
        lab.process.send_signal(stop)
        assert lab.process.wait(60) == 0
    assert not list(runtime.glob("*.json"))


def test_an_environment_under_square_brackets_is_named(tmp_path, monkeypatch):
    (tmp_path / "DP [2026]").mkdir()
    monkeypatch.setattr(sys, "prefix", str(tmp_path / "DP [2026]"))
    with pytest.raises(DeliveryError, match=r"square brackets: .*DP \[2026\]"):
        launch(tmp_path, ["--no-browser"])


def test_the_folder_is_told_from_an_options_value():
    assert split_arguments(["--port", "1", "--no-browser", "here", "--ip=::1"]) == (
        ["here"],
        ["--port", "1", "--no-browser", "--ip=::1"],
    )


@pytest.mark.parametrize("options", [["--ip=::1"], ["--ip", "::1"], ["--ServerApp.ip=::1"]])
def test_the_users_option_replaces_ours(options):
    assert "--ServerApp.ip=127.0.0.1" in lab_arguments(Path("x"), [])
    arguments = lab_arguments(Path("x"), options)
    assert "--ServerApp.ip=127.0.0.1" not in arguments
    assert arguments[-len(options) :] == options
