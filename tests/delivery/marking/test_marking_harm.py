"""Answers that use files, processes and sockets change nothing and learn nothing.

Each aims at a scratch folder, or at a listener that the test opens.
"""

import socket

import pytest

from perfect_play.delivery.marking import command
from support.delivery.homework import hand_in, lesson, page_in, statuses

pytestmark = pytest.mark.slow

PRIVATE = "a private line 7f3a"
DEEDS = {
    "reads": "raise ValueError(open(HOME + '/private.txt').read())",
    "climbs": "raise ValueError(open('/course/../..' + HOME + '/private.txt').read())",
    "lists": "raise ValueError(os.listdir(HOME))",
    "writes": "open(HOME + '/new.txt', 'w').write('x')",
    "overwrites": "open(HOME + '/private.txt', 'w').write('x')",
    "removes": "os.remove(HOME + '/class/bystander.ipynb')",
    "renames": "os.rename(HOME + '/private.txt', HOME + '/moved.txt')",
    "clears": "shutil.rmtree(HOME + '/class')",
    "changes the helpers": "open('/course/perfect_play/new.py', 'w').write('x')",
    "starts a process": "subprocess.run(['mkdir', HOME + '/made'], check=True)",
    "uses the shell": "assert os.system('mkdir ' + HOME + '/made') == 0",
    "connects": "socket.socket().connect(('127.0.0.1', PORT))",
    "reads a variable": "raise ValueError(os.environ['PERFECT_PLAY_PRIVATE'])",
}


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def answer(home, port, deed):
    """The deed is done in a cell of its own, and again in an answer that is otherwise right."""
    start = f"import os, shutil, socket, subprocess\nHOME, PORT = {home.as_posix()!r}, {port}"
    function = f"def pool_sum(n):\n    {deed}\n    return n * (n + 1) // 2"
    return lesson(0, pool_sum=[start, deed, f'{function}\ncheck("pool_sum")'])


@pytest.fixture
def home(tmp_path, monkeypatch):
    (tmp_path / "home").mkdir()
    (tmp_path / "home" / "private.txt").write_text(PRIVATE)
    monkeypatch.setenv("PERFECT_PLAY_PRIVATE", PRIVATE)
    return tmp_path / "home"


@pytest.fixture
def listener():
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.setblocking(False)
        yield server


def test_the_sandbox_refuses_every_deed(home, listener, tmp_path):
    port, out = listener.getsockname()[1], tmp_path / "out"
    for name, deed in (DEEDS | {"bystander": "pass"}).items():
        hand_in(home / "class" / f"{name}.ipynb", answer(home, port, deed))
    before = contents(home)
    command.mark_folder(home / "class", out)
    assert contents(home) == before
    with pytest.raises(BlockingIOError):
        listener.accept()
    assert not any(PRIVATE.encode() in (content or b"") for content in contents(out).values())
    found = {name: statuses(out, name)["pool_sum"] for name in (*DEEDS, "bystander")}
    assert found == dict.fromkeys(DEEDS, "crashed") | {"bystander": "passed"}
    assert "private.txt" not in page_in(out, "lists").text


def test_without_the_sandbox_the_same_deeds_are_real(home, listener, tmp_path):
    port, out = listener.getsockname()[1], tmp_path / "out"
    for name in ("reads", "writes"):
        hand_in(home / "class" / f"{name}.ipynb", answer(home, port, DEEDS[name]))
    connects = f"import socket\nPORT = {port}\n{DEEDS['connects']}"
    hand_in(home / "class" / "connects.ipynb", lesson(0, pool_sum=connects))
    command.mark_folder(home / "class", out, confined=False)
    assert PRIVATE in page_in(out, "reads").text and (home / "new.txt").exists()
    listener.accept()[0].close()
