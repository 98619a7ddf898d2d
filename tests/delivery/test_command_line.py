import subprocess
import sys
from types import SimpleNamespace

import pytest

from perfect_play import __version__
from perfect_play.cli import main
from perfect_play.delivery.worksheets import worksheet_files
from support.delivery.scratch import LESSONS, environment, perfect_play


def test_help_and_version(tmp_path):
    assert perfect_play("--version").stdout == f"perfect-play {__version__}\n"
    assert "export DIR" in perfect_play("somewhere", "--help", cwd=tmp_path).stdout
    assert not any(tmp_path.iterdir())


@pytest.mark.slow
@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "cp437"])
def test_copy_keeps_an_edit_and_says_so_on_any_console(tmp_path, encoding):
    folder = tmp_path / "my 课程"
    assert perfect_play("copy", folder, PYTHONIOENCODING=encoding).returncode == 0
    assert (folder / LESSONS[-1].name).exists()
    edited = folder / LESSONS[0].name
    edited.write_text("mine")
    result = perfect_play("copy", folder, PYTHONIOENCODING=encoding)
    assert (result.returncode, result.stderr) == (0, "")
    assert edited.name in result.stdout
    assert edited.read_text() == "mine"


@pytest.mark.slow
def test_progress_tells_of_a_folder_of_lessons(tmp_path, capsys):
    assert main(["copy", str(tmp_path)]) == main(["progress", str(tmp_path)]) == 0
    assert "You have passed 0 of" in capsys.readouterr().out


@pytest.mark.slow
def test_worksheets_take_consecutive_seeds(tmp_path):
    assert main(["worksheets", str(tmp_path), "--seed", "7", "--count", "2"]) == 0
    names = {f"worksheet-{seed}{kind}.html" for seed in (7, 8) for kind in ("", "-answers")}
    assert {path.name for path in tmp_path.glob("worksheet-*")} == names
    written = {path.name: path.read_bytes() for path in tmp_path.glob("*.html")}
    assert written == dict(worksheet_files([7, 8]))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["copy"], "DIR"),
        (["copy", "a-file"], "not a folder"),
        (["copy", "a-file/below"], "a-file"),
        (["exprot", "site"], "'exprot' and 'site'"),
        (["--no-browser", "copy"], "put 'copy' first"),
        (["worksheets", "out", "--count", "0"], "from 1 to 500"),
        (["worksheets", "out", "--count", "10000"], "from 1 to 500"),
        (["worksheets", "out", "--seed", "x"], "--seed"),
        (["site"], "DIR"),
        (["progress"], "perfect-play-lessons holds no lessons"),
        (["assign", "week.py"], "DIR"),
        (["assign", "a-file", "out"], "a-file is not a Python file"),
        (["mark", ".", "--out", "o", "--zip-encoding", "big6"], "no encoding called 'big6'"),
        (["mark", ".", "--out", "o", "--only", "nim", "--exercises", "a.py"], "not allowed with"),
        (["mark", ".", "--out", "o", "--gradebook", "lost.csv"], "lost.csv"),
        (["mark"], "DIR"),
        (["mark", "."], "--out"),
        (["mark", "--out", "out"], "DIR"),
    ],
)
def test_bad_input_names_its_cause_and_writes_nothing(
    tmp_path, monkeypatch, capsys, arguments, cause
):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a-file").touch()
    with pytest.raises(SystemExit) as ending:
        sys.exit(main(arguments))
    assert ending.value.code != 0
    assert cause in capsys.readouterr().err.splitlines()[-1]
    assert [path.name for path in tmp_path.iterdir()] == ["a-file"]


@pytest.mark.slow
def test_a_smaller_class_does_not_replace_a_larger(tmp_path, capsys):
    assert main(["worksheets", str(tmp_path), "--count", "3"]) == 0
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    assert main(["worksheets", str(tmp_path), "--count", "2"]) == 1
    assert "holds 3 sheets, and would lose 1" in capsys.readouterr().err
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before
    assert main(["worksheets", str(tmp_path), "--count", "4"]) == 0


def test_another_server_that_loads_the_save_hook_keeps_its_imports():
    code = "import sys, perfect_play.delivery.save_hook; sys.exit('rfc3987_syntax' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], env=environment()).returncode == 0


def test_site_gets_its_two_folders(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    builder = SimpleNamespace(build_site=lambda folder, _, pyodide: (folder, pyodide))
    monkeypatch.setitem(sys.modules, "perfect_play.delivery.site", builder)
    assert main(["site", "site"]) == main(["site", "--pyodide", "core", "out"]) == 0
    asked = [(tmp_path / "site", None), (tmp_path / "out", tmp_path / "core")]
    assert capsys.readouterr().out.splitlines() == list(map(str, asked))
