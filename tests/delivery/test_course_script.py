"""course.py with a real venv and a real pip, on a stand-in project that needs no network."""

import ast
import json
import os
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from support.delivery.scratch import ROOT

PYPROJECT = '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]\n'
pytestmark = pytest.mark.slow

ECHO = "import json, sys\nprint(json.dumps([sys.prefix, *sys.argv[1:]]))\n"


class Clone:
    def __init__(self, root):
        self.root, self.python_path = root, ""
        delivery = root / "helpers" / "perfect_play" / "delivery"
        (delivery / "extension").mkdir(parents=True)
        for name in ("save_hook.json", "extension/slides.css"):
            (delivery / name).write_text("{}")
        (root / "helpers" / "perfect_play" / "__init__.py").touch()
        (root / "helpers" / "perfect_play" / "__main__.py").write_text(ECHO)
        (delivery / "setting_up.py").write_text(ECHO)
        (root / "pyproject.toml").write_text(PYPROJECT)
        (root / "requirements.txt").write_text("# nothing\n")
        shutil.copy(ROOT / "course.py", root)
        shutil.copy(Path(__file__).with_name("stand_in_backend.py"), root / "backend.py")

    def start(self, *arguments):
        return subprocess.Popen(
            [sys.executable, self.root / "course.py", *arguments],
            cwd=self.root.parent,
            env={**os.environ, "PIP_NO_INDEX": "1", "PYTHONPATH": self.python_path},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )

    def run(self, *arguments, status=0):
        process = self.start(*arguments)
        output = process.communicate(timeout=300)[0]
        assert process.returncode == status, output
        assert "Traceback" not in output
        return output

    def installs(self, *arguments, status=0):
        """Run course.py and say whether it installed."""
        before = (self.root / "builds").read_text()
        self.run(*arguments, status=status)
        return (self.root / "builds").read_text() != before


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    return Clone(tmp_path_factory.mktemp("course").resolve() / "José's course")


@pytest.fixture
def clone(installed):
    """One clone serves the tests in turn, since making an environment takes seconds."""
    installed.run("setup")
    return installed


def test_a_start_opens_the_learners_copy_in_its_own_environment(clone):
    echoed = json.loads(clone.run("--no-browser", "--port=1").splitlines()[-1])
    root = clone.root
    assert echoed == [str(root / ".venv"), str(root / "my-lessons"), "--no-browser", "--port=1"]
    assert json.loads(clone.run("author", "--port=1"))[1:] == [str(root / "notebooks"), "--port=1"]
    assert json.loads(clone.run("setup"))[1:] == [str(root / "my-lessons")]
    assert json.loads(clone.run("progress"))[1:] == ["progress", str(root / "my-lessons")]
    for arguments in (["export", "a b"], ["assign", "a", "b"], ["mark", "a", "--no-sandbox"]):
        assert json.loads(clone.run(*arguments).splitlines()[-1])[1:] == arguments


def test_the_path_file_reads_the_same_in_every_code_page(clone):
    (path_file,) = (clone.root / ".venv").glob("**/perfect_play.pth")
    assert not str(clone.root).isascii() and path_file.read_bytes().isascii()
    python = runpy.run_path(clone.root / "course.py")["PYTHON"]
    subprocess.run([python, "-I", "-c", "import perfect_play"], check=True)


def test_it_starts_when_python_skips_the_path_file(clone):
    (path_file,) = (clone.root / ".venv").glob("**/perfect_play.pth")
    skipped = path_file.rename(path_file.with_suffix(".skipped"))
    try:
        assert json.loads(clone.run("copy", "a"))[1:] == ["copy", "a"]
    finally:
        skipped.rename(path_file)


def test_a_package_on_pythonpath_is_still_installed_once(clone, tmp_path, monkeypatch):
    wheel = runpy.run_path(clone.root / "backend.py")["write_wheel"](tmp_path, "networkx", {})
    shutil.unpack_archive(tmp_path / wheel, tmp_path / "elsewhere", "zip")
    monkeypatch.setenv("PIP_FIND_LINKS", str(tmp_path))
    monkeypatch.setattr(clone, "python_path", str(tmp_path / "elsewhere"))
    (clone.root / "requirements.txt").write_text("networkx\n")
    assert clone.installs()
    assert not clone.installs()


def test_a_wheel_is_taken_before_a_newer_release_that_needs_building(clone, tmp_path, monkeypatch):
    """As on an Intel Mac, where the newest nbconvert needs a package that has no wheel."""
    write_wheel = runpy.run_path(clone.root / "backend.py")["write_wheel"]
    write_wheel(tmp_path, "converter", {})
    write_wheel(tmp_path, "converter", {}, "Requires-Dist: compiled", version=2)
    (tmp_path / "compiled-1.tar.gz").touch()
    monkeypatch.setenv("PIP_FIND_LINKS", str(tmp_path))
    (clone.root / "requirements.txt").write_text("converter\n")
    assert "Trying again" not in clone.run("setup")
    assert list(clone.root.glob(".venv/**/converter-1.dist-info"))


def test_an_earlier_releases_slides_are_removed(clone, tmp_path):
    runpy.run_path(clone.root / "backend.py")["write_wheel"](tmp_path, "jupyterlab_deck", {})
    python = runpy.run_path(clone.root / "course.py")["PYTHON"]
    subprocess.run([python, "-m", "pip", "install", "--no-index", *tmp_path.iterdir()], check=True)
    (clone.root / "requirements.txt").write_text("# without it\n")
    assert clone.installs()
    assert not list(clone.root.glob(".venv/**/jupyterlab_deck*"))


def test_the_releases_stamp_opens_and_its_environment_is_kept(clone):
    stamp = {"format": 1, "root": str(clone.root), "fingerprint": "0" * 64, "extras": ["dev"]}
    (clone.root / ".venv" / "perfect-play.json").write_text(json.dumps(stamp))
    (clone.root / ".venv" / "from the release").touch()
    script = runpy.run_path(clone.root / "course.py")
    assert script["read_stamp"]() == (str(clone.root), "0" * 64, {"dev"})
    assert clone.installs()
    assert (clone.root / ".venv" / "from the release").exists()


def test_new_slide_styles_need_an_install(tmp_path):
    fingerprint = runpy.run_path(Clone(tmp_path).root / "course.py")["fingerprint"]
    before = fingerprint()
    (tmp_path / "helpers/perfect_play/delivery/extension/slides.css").write_text("[]")
    assert fingerprint() != before


def test_only_a_change_of_requirements_installs_again(clone):
    assert not clone.installs()
    (clone.root / ".venv" / "mine").touch()
    (clone.root / "requirements.txt").write_text("# changed\n")
    assert clone.installs()
    assert (clone.root / ".venv" / "mine").exists()


def test_a_failed_install_is_finished_by_the_next_start(clone):
    (clone.root / "requirements.txt").write_text("# changed while offline\n")
    (clone.root / "offline").touch()
    output = clone.run(status=1)
    (clone.root / "offline").unlink()
    assert "did not finish" in output
    assert clone.installs()


@pytest.mark.parametrize("lost", ["**/perfect_play-1.dist-info/INSTALLER", "pyvenv.cfg"])
def test_a_torn_environment_is_rebuilt(clone, lost):
    next((clone.root / ".venv").glob(lost)).unlink()
    assert clone.installs()
    assert not clone.installs()


def test_a_moved_clone_keeps_its_environment_until_there_is_a_new_one(clone):
    clone.root = clone.root.rename(clone.root.with_name("moved course"))
    for name in (".venv/the old one", "offline"):
        (clone.root / name).touch()
    assert json.loads(clone.run("copy", "a").splitlines()[-1])[1:] == ["copy", "a"]
    assert (clone.root / ".venv" / "the old one").exists()
    (clone.root / "offline").unlink()
    (clone.root / ".venv").rename(clone.root / ".venv.old")  # As a kill would leave it
    assert clone.installs()
    assert not list(clone.root.glob(".venv*/the old one"))


def test_two_starts_at_once_install_once(clone):
    (clone.root / "requirements.txt").write_text("# changed for two\n")
    (clone.root / "builds").write_text("")
    starts = [clone.start(), clone.start()]
    outputs = [start.communicate(timeout=300)[0] for start in starts]
    assert [start.returncode for start in starts] == [0, 0], outputs
    assert (clone.root / "builds").read_text() == "x"


def test_test_adds_the_tools_and_fails_if_any_check_does(clone):
    for tool in ("ruff", "mypy", "pytest"):
        (clone.root / "helpers" / f"{tool}.py").write_text(f"{ECHO}sys.exit({tool == 'mypy'})")
    (clone.root / "helpers" / "importlinter").mkdir()
    (clone.root / "helpers/importlinter/cli.py").write_text(
        "def lint_imports_command(): print('layers kept')"
    )
    assert clone.installs("test", status=1)
    output = clone.run("test", "-k", "nim", status=1)
    assert '"-k", "nim"]' in output and output.endswith("Failed: mypy\n")
    assert not clone.installs()  # The browser tests start the course while `test` runs.
    assert not clone.installs("site", "a") and not clone.installs("mark", "a")
    assert '"-n", "logical"' in output and "== lint-imports\nlayers kept" in output
    assert '"--quick"]' in clone.run("test", "--quick")


def test_square_brackets_are_named_before_anything_is_installed(tmp_path):
    clone = Clone(tmp_path / "DP [2026]" / "course")
    assert "square brackets" in clone.run("--no-browser", status=1)
    assert not (clone.root / ".venv").exists()


@pytest.mark.parametrize(
    ("platform", "length", "blamed"),
    [("win32", 98, "shorter path"), ("win32", 97, "network"), ("linux", 98, "network")],
)
def test_a_long_windows_path_is_blamed_for_a_failed_install(monkeypatch, platform, length, blamed):
    likely_cause = runpy.run_path(ROOT / "course.py")["likely_cause"]
    likely_cause.__globals__["ROOT"] = Path("x" * length)
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", platform)
        cause = likely_cause()
    assert [word for word in ("shorter path", "network") if word in cause] == [blamed]


def test_help_and_typing_errors_install_nothing(tmp_path):
    clone = Clone(tmp_path / "course")
    assert "refresh" in clone.run("--help")
    assert "no command 'tset'" in clone.run("tset", status=1)
    assert not (clone.root / ".venv").exists()


@pytest.mark.parametrize(
    ("pretence", "advice"),
    [
        ("sys.version_info = (3, 8, 0)", "needs Python 3.11"),
        ("sys.modules['ensurepip'] = None", "apt install python3."),
    ],
)
def test_an_unfit_python_is_told_what_to_do(tmp_path, pretence, advice):
    root = Clone(tmp_path / "course").root
    script = f"import runpy, sys; {pretence}; runpy.run_path('course.py', run_name='__main__')"
    result = subprocess.run([sys.executable, "-c", script], cwd=root, capture_output=True)
    assert result.returncode == 1
    assert advice.encode() in result.stderr and b"Traceback" not in result.stderr


def test_old_pythons_can_parse_it():
    ast.parse((ROOT / "course.py").read_bytes(), feature_version=(3, 7))
