import os
import signal
import subprocess
import sys
import time

import nbformat
import psutil
import pytest
from nbformat.v4 import new_code_cell, new_output

from perfect_play.delivery.refresh import find_notebooks, main, refresh
from support.delivery.scratch import (
    LESSONS,
    PIXEL,
    WIDGET_VIEW,
    environment,
    foreign_kernel,
    write_notebook,
)

WIDGET = f"""
import ipywidgets
bundle = ipywidgets.IntSlider()._repr_mimebundle_()
display({{**bundle, "image/png": "{PIXEL}", "text/plain": "a caption"}}, raw=True)
"""


def tagged(source, tag, **fields):
    return new_code_cell(source, metadata={"tags": [tag]}, **fields)


@pytest.mark.slow
def test_outputs_are_stored_once_and_then_never_change(tmp_path, monkeypatch):
    monkeypatch.setenv("JUPYTER_PATH", foreign_kernel(tmp_path / "jupyter"))
    (tmp_path / "beside.txt").write_text("é", encoding="utf-8")
    path = write_notebook(
        tmp_path / "00_a.ipynb",
        new_code_cell("print(1, flush=True)\nprint(open('beside.txt', encoding='utf-8').read())"),
        new_code_cell(WIDGET, metadata={"jupyterlab-deck": {"layer": "slide"}}),
        tagged("import uuid\nuuid.uuid4()", "nbval-ignore-output"),
        tagged("import json\njson.loads('')", "raises-exception"),
        metadata={"widgets": {"state": {}}, "language_info": {"name": "python", "version": "3.1"}},
    )
    ids = [cell.id for cell in nbformat.read(path, 4).cells]
    assert refresh(path)
    first = path.read_bytes()
    assert not refresh(path)
    assert path.read_bytes() == first

    notebook = nbformat.read(path, 4)
    prints, widget, random, error = notebook.cells
    assert [cell.id for cell in notebook.cells] == ids
    assert [output.text for output in prints.outputs] == ["1\né\n"]
    assert set(widget.outputs[0].data) == {"image/png", "text/plain"}
    assert random.outputs[0].data["text/plain"].startswith("UUID")
    assert error.outputs[0].ename == "JSONDecodeError"
    assert "widgets" not in notebook.metadata
    for varying in (WIDGET_VIEW, '"version"', "iopub", "decoder.py", "jupyterlab-deck"):
        assert varying.encode() not in first


@pytest.mark.parametrize(
    ("source", "cause"), [("1 / 0", "ZeroDivisionError"), ("import os; os._exit(1)", "died")]
)
@pytest.mark.slow
def test_a_failed_run_writes_nothing_and_the_others_go_on(tmp_path, capsys, source, cause):
    stale = [new_output("stream", text="stale")]
    bad = write_notebook(
        tmp_path / "00_bad.ipynb", new_code_cell("print(1)", outputs=stale), new_code_cell(source)
    )
    good = write_notebook(tmp_path / "01_good.ipynb", new_code_cell("print(1)", outputs=stale))
    before = bad.read_bytes()
    assert main([str(tmp_path)]) == 1
    assert bad.read_bytes() == before
    assert nbformat.read(good, 4).cells[0].outputs[0].text == "1\n"
    message = capsys.readouterr().err
    assert bad.name in message and cause in message


@pytest.mark.slow
@pytest.mark.skipif(os.name == "nt", reason="Windows cannot send Ctrl-C to one process")
def test_ctrl_c_says_interrupted_and_leaves_the_file_and_no_kernel(tmp_path):
    source = "import os, pathlib\npathlib.Path(f'{os.getpid()}.pid').touch()\nwhile True: pass"
    path = write_notebook(tmp_path / "00_a.ipynb", new_code_cell(source))
    before = path.read_bytes()
    process = subprocess.Popen(
        [sys.executable, "-m", "perfect_play.delivery.refresh", path],
        env=environment(),
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    while not (started := list(tmp_path.glob("*.pid"))):
        assert process.poll() is None
        time.sleep(0.05)
    process.send_signal(signal.SIGINT)
    said = process.communicate(timeout=60)[1]
    assert (process.returncode, said) == (
        130,
        "Interrupted. Run the same command again to finish.\n",
    )
    assert path.read_bytes() == before
    assert not psutil.pid_exists(int(started[0].stem))


@pytest.mark.parametrize("text", ["<<<<<<< HEAD", "[]", "{}", '{"nbformat": 99}'])
def test_a_file_that_is_no_notebook_is_named(tmp_path, capsys, text):
    (tmp_path / "torn.ipynb").write_text(text)
    assert main([str(tmp_path / "torn.ipynb")]) == 1
    assert "torn.ipynb is not a readable notebook" in capsys.readouterr().err


def test_a_lesson_can_be_named_by_its_number(capsys):
    assert find_notebooks("00") == LESSONS[:1]
    assert main(["99"]) == 1
    assert "No notebook matches '99'" in capsys.readouterr().err
