"""Build the sdist, then the wheel from it, and use the wheel as a learner would."""

import json
import os
import subprocess
import sys
import tarfile
import zipfile

import nbformat
import pytest

from perfect_play import __version__
from support.delivery.scratch import LESSONS, ROOT

pytestmark = pytest.mark.install

UV = (sys.executable, "-m", "uv")  # pip takes ten times as long over the same packages.


def run(*command, cwd):
    variables = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    result = subprocess.run(command, cwd=cwd, env=variables, capture_output=True, timeout=1200)
    assert result.returncode == 0, (result.stdout + result.stderr).decode(errors="replace")
    return result.stdout.decode(errors="replace")


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    if os.environ.get("PERFECT_PLAY_REQUIRE_INSTALL") != "1":
        probe = ["pip", "install", "--target", "probe", "--no-deps", "--no-cache", "hatchling"]
        if subprocess.run([*UV, *probe], cwd=folder, capture_output=True).returncode:
            pytest.skip("uv cannot download packages")
    run(*UV, "build", "--python", sys.executable, "--out-dir", folder, ROOT, cwd=folder)
    return next(folder.glob("perfect_play-*.whl"))


def test_the_wheel_carries_the_lessons_and_every_source_file(wheel):
    with zipfile.ZipFile(wheel) as archive:
        names = set(archive.namelist())
        lessons = {name: archive.read(name) for name in names if name.endswith(".ipynb")}
    assert lessons
    assert lessons == {f"perfect_play/lessons/{path.name}": path.read_bytes() for path in LESSONS}
    helpers = ROOT / "helpers"
    kinds = (".py", ".pyi", ".js", ".json", ".css", ".html", ".md", ".txt")
    paths = (path for path in (helpers / "perfect_play").rglob("*") if path.suffix in kinds)
    sources = {path.relative_to(helpers).as_posix() for path in paths}
    assert sources | {"perfect_play/py.typed", "perfect_play/__init__.pyi"} <= names


def test_the_sdist_carries_what_the_test_command_reads(wheel):
    with tarfile.open(next(wheel.parent.glob("*.tar.gz"))) as archive:
        names = {name.partition("/")[2] for name in archive.getnames()}
    assert {".importlinter", "conftest.py", "course.py", "tests/conftest.py"} <= names


def test_a_copied_lesson_runs_in_a_new_environment(wheel, tmp_path):
    run(sys.executable, "-m", "venv", "--without-pip", "env", cwd=tmp_path)
    scripts = tmp_path / "env" / ("Scripts" if os.name == "nt" else "bin")
    python, command = scripts / "python", scripts / "perfect-play"
    run(*UV, "pip", "install", "--python", python, wheel, cwd=tmp_path)
    assert __version__ in run(command, "--version", cwd=tmp_path)

    run(command, "copy", "my leçons", cwd=tmp_path)
    assert (tmp_path / "my leçons" / "glossary.md").exists()
    lesson = tmp_path / "my leçons" / LESSONS[0].name
    notebook = nbformat.read(lesson, 4)
    for cell in notebook.cells:
        cell.get("outputs", []).clear()
    nbformat.write(notebook, lesson)
    run(python, "-m", "perfect_play.delivery.refresh", lesson, cwd=tmp_path)
    assert b'"image/png"' in lesson.read_bytes()

    run(command, "mark", "my leçons", "--out", "marks", "--no-sandbox", cwd=tmp_path)
    assert "pool_sum" in (tmp_path / "marks" / "marks.csv").read_text(encoding="utf-8-sig")

    run(command, "export", "site", cwd=tmp_path)
    assert (tmp_path / "site" / "index.html").exists()
    settings = tmp_path / "env" / "etc/jupyter/jupyter_server_config.d/perfect_play.json"
    (hook,) = json.loads(settings.read_bytes())["ServerApp"]["jpserver_extensions"]
    run(python, "-c", f"from {hook} import _load_jupyter_server_extension", cwd=tmp_path)
