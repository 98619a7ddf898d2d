import pytest

from delivery_support import LESSONS, perfect_play
from perfect_play import __version__


def test_help_and_version(tmp_path):
    assert perfect_play("--version").stdout == f"perfect-play {__version__}\n"
    assert "export DIR" in perfect_play("somewhere", "--help", cwd=tmp_path).stdout
    assert not any(tmp_path.iterdir())


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "cp437"])
def test_copy_keeps_an_edit_and_says_so_on_any_console(tmp_path, encoding):
    folder = tmp_path / "my 课程"
    assert perfect_play("copy", folder, PYTHONIOENCODING=encoding).returncode == 0
    assert (folder / LESSONS[-1].name).read_bytes() == LESSONS[-1].read_bytes()
    edited = folder / LESSONS[0].name
    edited.write_text("mine")
    result = perfect_play("copy", folder, PYTHONIOENCODING=encoding)
    assert (result.returncode, result.stderr) == (0, "")
    assert edited.name in result.stdout
    assert edited.read_text() == "mine"


def test_worksheets_take_consecutive_seeds(tmp_path):
    from perfect_play.course.worksheets import worksheet

    assert perfect_play("worksheets", tmp_path, "--seed", 7, "--count", 2).returncode == 0
    assert len(list(tmp_path.glob("*.html"))) == 4
    for seed in (7, 8):
        names = (f"worksheet-{seed}.html", f"worksheet-{seed}-answers.html")
        assert tuple((tmp_path / name).read_bytes().decode() for name in names) == worksheet(seed)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["copy"], "DIR"),
        (["copy", "a-file"], "not a folder"),
        (["copy", "a-file/below"], "a-file"),
        (["exprot", "site"], "'exprot' and 'site'"),
        (["--no-browser", "copy"], "put 'copy' first"),
        (["worksheets", "out", "--count", "0"], "1 or more"),
        (["worksheets", "out", "--seed", "x"], "--seed"),
    ],
)
def test_bad_input_names_its_cause_and_writes_nothing(tmp_path, arguments, cause):
    (tmp_path / "a-file").touch()
    result = perfect_play(*arguments, cwd=tmp_path)
    assert result.returncode != 0
    assert cause in result.stderr.splitlines()[-1]
    assert "Traceback" not in result.stderr
    assert [path.name for path in tmp_path.iterdir()] == ["a-file"]
