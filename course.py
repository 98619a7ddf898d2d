"""Install Perfect Play into .venv, beside this file, and start it.

python course.py [options]          open lesson 00; options go to JupyterLab
python course.py setup              only install
python course.py export DIR         write the course as HTML pages
python course.py worksheets DIR     write worksheets and their answer keys
python course.py copy DIR           copy the lessons to another folder
python course.py test [arguments]   run ruff, mypy and pytest; arguments go to pytest
python course.py refresh [lessons]  run the lessons and store their outputs
python course.py benchmark          time the solvers
"""

# Standard library only, and no syntax newer than Python 3.6, which must get as far as this check.
import sys

if sys.version_info < (3, 11):
    sys.exit(
        f"Perfect Play needs Python 3.11 or later, and this is {sys.version.split()[0]}.\n"
        "Install a newer one from https://www.python.org/downloads/ and run this file with it,\n"
        "for example: python3.12 course.py (on Windows: py -3.12 course.py)"
    )

import contextlib
import hashlib
import importlib.util
import json
import os
import re
import signal
import subprocess
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NoReturn

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = str(VENV / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python"))
STAMP = VENV / "perfect-play.json"
STAMP_FORMAT = 1
EXTRA_FOR = {"test": "dev", "benchmark": "benchmark"}
COMMANDS = ("setup", "export", "worksheets", "copy", "test", "refresh", "benchmark")

# Run by the environment's Python. A pip that was killed leaves a package without its INSTALLER
# file, which is written after the others, or an old version set aside under a name with a tilde.
LIST_PACKAGES = """
import importlib.metadata, pathlib, sys, sysconfig
if sys.version_info < (3, 11) or sys.prefix == sys.base_prefix:
    sys.exit(1)
for info in pathlib.Path(sysconfig.get_path("purelib")).glob("*.dist-info"):
    if info.name.startswith("~") or not (info / "INSTALLER").exists():
        sys.exit(1)
    print(importlib.metadata.Distribution.at(info).name)
"""


def canonical(name: str) -> str:
    return re.sub(r"[-_.]+", "-", name).lower()


def installed_packages() -> set[str] | None:
    """The names of the packages in .venv, or None if it is missing or broken."""
    try:
        listing = subprocess.run([PYTHON, "-I", "-c", LIST_PACKAGES], capture_output=True)
    except OSError:
        return None
    names = listing.stdout.decode(errors="replace").split()
    return {canonical(name) for name in names} if listing.returncode == 0 else None


def required_packages() -> set[str]:
    text = (ROOT / "requirements.txt").read_text(encoding="utf-8")
    return {"perfect-play", *map(canonical, re.findall(r"(?m)^(\w[\w.-]*)[^;\n]*$", text))}


def fingerprint() -> str:
    lists = [(ROOT / name).read_bytes() for name in ("requirements.txt", "pyproject.toml")]
    return hashlib.sha256(b"\0".join(lists)).hexdigest()


def read_stamp() -> tuple[str, str, set[str]]:
    """The folder, fingerprint and extras of the last install that finished."""
    try:
        stamp = json.loads(STAMP.read_bytes())
        if stamp["format"] == STAMP_FORMAT:
            return stamp["root"], stamp["fingerprint"], set(stamp["extras"])
    except (OSError, ValueError, KeyError, TypeError):
        pass
    return str(ROOT), "", set()


def is_ready(extras: set[str]) -> bool:
    root, installed_from, installed_extras = read_stamp()
    return (
        (root, installed_from) == (str(ROOT), fingerprint())
        and extras <= installed_extras
        and required_packages() <= (installed_packages() or set())
    )


@contextlib.contextmanager
def install_lock() -> Iterator[None]:
    """Let one start install at a time. The system frees the lock if its holder is killed."""
    with (ROOT / ".venv.lock").open("ab") as file:
        announced = False
        while True:
            try:
                if sys.platform == "win32":
                    import msvcrt

                    msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
                else:
                    import fcntl

                    fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
                break
            except (BlockingIOError, PermissionError):
                if not announced:
                    print("Waiting for another course.py to finish installing.", flush=True)
                announced = True
                time.sleep(0.5)
            except OSError:  # Some network drives have no locks.
                break
        yield


def make_venv() -> None:
    if not all(importlib.util.find_spec(module) for module in ("venv", "ensurepip")):
        sys.exit(
            "This Python lacks its venv module. On Debian or Ubuntu, run\n"
            f"  sudo apt install python3.{sys.version_info.minor}-venv\n"
            "Elsewhere, install Python from https://www.python.org/downloads/. Then start again."
        )
    if VENV.is_symlink():
        sys.exit(f"{VENV} links to an environment that does not fit. Remove the link; start again.")
    if Path(sys.prefix).resolve() == VENV:
        sys.exit(f"{VENV} must be rebuilt, but is in use. Run `deactivate`, then start again.")
    print("Making a Python environment in .venv", flush=True)
    if subprocess.run([sys.executable, "-m", "venv", "--clear", str(VENV)]).returncode:
        sys.exit(f"Could not make {VENV}; the reason is above. Mend that and start again.")


def install(extras: set[str]) -> None:
    root, installed_from, installed_extras = read_stamp()
    packages = installed_packages()
    # An environment's scripts hold its absolute path, so one that has moved is broken.
    if packages is None or root != str(ROOT):
        make_venv()
    elif "pip" not in packages and subprocess.run([PYTHON, "-m", "ensurepip"]).returncode:
        make_venv()
    elif installed_from == fingerprint():
        extras = extras | installed_extras
    print("Installing the course's packages. The first time takes a few minutes.", flush=True)
    target = f".[{','.join(sorted(extras))}]" if extras else "."
    pip = [PYTHON, "-m", "pip", "install", "--disable-pip-version-check", "--quiet", "-e", target]
    if subprocess.run(pip, cwd=ROOT).returncode:
        sys.exit(
            "The install did not finish; pip's reason is above. It needs the network.\n"
            "Run the same command again to carry on."
        )
    stamp = {
        "format": STAMP_FORMAT,
        "root": str(ROOT),
        "fingerprint": fingerprint(),
        "extras": sorted(extras),
    }
    STAMP.write_text(json.dumps(stamp), encoding="utf-8")


def ensure_installed(extras: set[str]) -> None:
    if not is_ready(extras):
        with install_lock():
            if not is_ready(extras):
                install(extras)


def hand_over(*arguments: str) -> NoReturn:
    """Become the environment's Python, so that signals and the exit status are its own."""
    command = [PYTHON, "-P", *arguments] if arguments[0] == "-m" else [PYTHON, *arguments]
    sys.stdout.flush()
    if sys.platform == "win32":
        # There is no real exec. Ctrl-C reaches the child too; wait while it shuts down.
        signal.signal(signal.SIGINT, lambda *_: None)
        sys.exit(subprocess.run(command).returncode)
    os.execv(PYTHON, command)


def run_checks(pytest_arguments: Sequence[str]) -> int:
    """Run every check, even after one fails, so that one run shows all there is to mend."""
    checks = {
        "ruff check": ["ruff", "check", "."],
        "ruff format": ["ruff", "format", "--check", "."],
        "mypy": ["mypy"],
        "pytest": ["pytest", *pytest_arguments],
    }
    failed = []
    for name, command in checks.items():
        print(f"== {name}", flush=True)
        if subprocess.run([PYTHON, "-m", *command], cwd=ROOT).returncode:
            failed.append(name)
    print(f"Failed: {', '.join(failed)}" if failed else "All checks passed.")
    return 1 if failed else 0


def main(arguments: Sequence[str]) -> int:
    command, rest = (arguments[0], arguments[1:]) if arguments else ("", [])
    if command in ("-h", "--help"):
        print(__doc__)
        return 0
    if command and command not in COMMANDS and not command.startswith("-"):
        sys.exit(f"There is no command '{command}'.\n\n{__doc__}")
    if command == "setup" and rest:
        sys.exit(f"setup takes no arguments, but got: {' '.join(rest)}")

    # These would send the environment's pip or Python to another installation.
    for name in ("PYTHONHOME", "PIP_PREFIX", "PIP_TARGET"):
        os.environ.pop(name, None)
    os.environ["PIP_USER"] = "no"
    ensure_installed({EXTRA_FOR[command]} if command in EXTRA_FOR else set())

    if command == "setup":
        print("Installed. Start the course with: python course.py")
        return 0
    if command == "test":
        return run_checks(rest)
    if command == "refresh":
        hand_over("-m", "perfect_play.delivery.refresh", *rest)
    if command == "benchmark":
        hand_over(str(ROOT / "benchmarks" / "run.py"), *rest)
    if command in COMMANDS:
        hand_over("-m", "perfect_play", *arguments)
    hand_over("-m", "perfect_play", str(ROOT / "notebooks"), *arguments)


if __name__ == "__main__":
    # As an exception, SIGTERM makes subprocess.run end its child rather than leave it running.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        print("\nInterrupted. Run the same command again to carry on.", file=sys.stderr)
        sys.exit(130)
    except OSError as error:
        sys.exit(f"Cannot use {error.filename or ROOT}: {error.strerror}.")
