"""What can be known here of the systems that learners have."""

import itertools
import os
import shutil
import subprocess
import sys
import tomllib
import urllib.request

import pytest
from packaging.requirements import Requirement

from perfect_play.delivery.setting_up import set_up
from perfect_play.delivery.site import serve
from support.delivery.scratch import LESSONS, ROOT

WINDOWS_ON_ARM = "aarch64-pc-windows-msvc"
SYSTEMS = [
    "x86_64-pc-windows-msvc",
    WINDOWS_ON_ARM,
    "x86_64-apple-darwin",
    "aarch64-apple-darwin",
    "x86_64-manylinux_2_28",
    "aarch64-manylinux_2_28",
]
PYTHONS = ["3.11", "3.12", "3.13", "3.14"]
# PyYAML, which Jupyter needs, has no wheel for this one. docs/installing.md says so.
PAIRS = [pair for pair in itertools.product(SYSTEMS, PYTHONS) if pair != (WINDOWS_ON_ARM, "3.11")]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
EXTRAS = list(itertools.chain(*PROJECT["project"]["optional-dependencies"].values()))


def resolve(requirements, system, python):
    command = [sys.executable, "-m", "uv", "pip", "compile", "-", "--only-binary=:all:"]
    command += [f"--python-platform={system}", f"--python-version={python}"]
    command += [f"--python={sys.executable}", "--no-python-downloads"]
    return subprocess.run(command, input="\n".join(requirements), capture_output=True, text=True)


@pytest.fixture(scope="module")
def index():
    is_required = os.environ.get("PERFECT_PLAY_REQUIRE_INSTALL") == "1"
    if not is_required and resolve(["tqdm"], SYSTEMS[0], PYTHONS[0]).returncode:
        pytest.skip("uv cannot reach a package index")


@pytest.mark.install
@pytest.mark.parametrize(("system", "python"), PAIRS)
def test_the_course_and_its_extras_install_from_wheels(index, system, python):
    needed = (ROOT / "requirements.txt").read_text(encoding="utf-8").splitlines()
    result = resolve([*needed, *PROJECT["build-system"]["requires"], *EXTRAS], system, python)
    assert result.returncode == 0, result.stderr
    assert ("componentize-py==" in result.stdout) == (system != WINDOWS_ON_ARM)


@pytest.mark.install
def test_the_sandboxs_builder_still_has_no_wheel_for_windows_on_arm(index):
    (builder,) = (Requirement(line) for line in EXTRAS if line.startswith("componentize-py"))
    result = resolve([f"{builder.name}{builder.specifier}"], WINDOWS_ON_ARM, PYTHONS[-1])
    assert result.returncode and "wheel" in result.stderr


@pytest.mark.slow
def test_setup_makes_the_lessons_for_an_editor(tmp_path, capsys):
    set_up(tmp_path / "my-lessons")
    assert (tmp_path / "my-lessons" / LESSONS[0].name).exists()
    assert "VS Code" in capsys.readouterr().out


@pytest.mark.slow
def test_a_site_is_served_although_the_system_calls_a_script_plain_text(tmp_path):
    shutil.copy(serve.__file__, tmp_path)
    (tmp_path / "a.js").touch()
    script = (
        "import mimetypes, runpy; mimetypes.add_type('text/plain', '.js');"
        "runpy.run_path('serve.py', run_name='__main__')"
    )
    command = [sys.executable, "-c", script, "0"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = server.stdout.readline().split()[1]
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            with direct.open(f"{address}a.js") as reply:
                assert reply.headers["Content-Type"] == "text/javascript"
        finally:
            server.terminate()
