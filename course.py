"""Install Perfect Play into .venv, beside this file, and start it.

python course.py [options]           open your lessons, in my-lessons; options go to JupyterLab
python course.py author [options]    open notebooks/ itself, to edit the course
python course.py setup               install and make my-lessons, as for VS Code
python course.py progress [DIR]      say what you have passed, and what comes next
python course.py copy DIR            copy the lessons to another folder
python course.py export DIR          write the course as HTML pages
python course.py worksheets DIR      write worksheets and their answer keys
python course.py site DIR            build a site that runs the course in a browser
python course.py assign FILE DIR     write a homework notebook from your own exercises
python course.py mark DIR --out OUT  mark the lesson notebooks in a folder
python course.py test [arguments]    run the linters, mypy and pytest; arguments go to pytest
python course.py test --quick        the same, without mypy and the long tests
python course.py refresh [lessons]   run the lessons and store their outputs
python course.py benchmark           time the course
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
import shutil
import signal
import subprocess
import tempfile
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NoReturn

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
OLD_VENV = ROOT / ".venv.old"  # One that works, while its successor is being made
PYTHON = str(VENV / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python"))
STAMP = VENV / "perfect-play.json"
STAMP_FORMAT = 1
# A change to any of these needs a new install. Those under delivery/ are copied into .venv.
INSTALLED_FROM = (
    "requirements.txt",
    "pyproject.toml",
    "helpers/perfect_play/delivery/save_hook.json",
    "helpers/perfect_play/delivery/settings.json",
    "helpers/perfect_play/delivery/extension/**/*.*",
)
# Earlier releases installed these. Left in place, they would add a second kind of slides.
RETIRED = {"jupyterlab-deck", "jupyterlab-fonts"}
EXTRAS_FOR = {
    "site": {"site"},
    "mark": {"mark"},
    "test": {"dev", "mark", "site"},
    "benchmark": {"benchmark", "mark", "site"},
}
PASSED_ON = ("copy", "export", "worksheets", "site", "assign", "mark")
COMMANDS = ("author", "setup", "progress", *PASSED_ON, "test", "refresh", "benchmark")
# Windows ends a path at 259 characters, and the deepest file in .venv takes the rest.
LONGEST_WINDOWS_ROOT = 97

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
    contents = [path.read_bytes() for name in INSTALLED_FROM for path in sorted(ROOT.glob(name))]
    return hashlib.sha256(b"\0".join(contents)).hexdigest()


def read_stamp() -> tuple[str, str, set[str]]:
    """The folder, fingerprint and extras of the last install that finished."""
    try:
        stamp = json.loads(STAMP.read_bytes())
        if stamp["format"] == STAMP_FORMAT:
            return stamp["root"], stamp["fingerprint"], set(stamp["extras"])
    except (OSError, ValueError, KeyError, TypeError):
        pass
    return str(ROOT), "", set()


def is_ready(extras: set[str], even_if_moved: bool = False) -> bool:
    root, installed_from, installed_extras = read_stamp()
    return (
        (even_if_moved or root == str(ROOT))
        and installed_from == fingerprint()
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


def make_venv(keep_old: bool = False) -> None:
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
    if keep_old:
        VENV.rename(OLD_VENV)
    print("Making a Python environment in .venv", flush=True)
    if subprocess.run([sys.executable, "-m", "venv", "--clear", str(VENV)]).returncode:
        sys.exit(f"Could not make {VENV}; the reason is above. Mend that and start again.")


def likely_cause() -> str:
    """What to do about an install that failed."""
    if sys.platform == "win32" and len(str(ROOT)) > LONGEST_WINDOWS_ROOT:
        return (
            f"This folder's path has {len(str(ROOT))} characters,\nand Windows has room for "
            f"{LONGEST_WINDOWS_ROOT} unless long paths are switched on.\n"
            "Move the folder to a shorter path, such as C:\\perfect-play, and start again."
        )
    return (
        "It needs the network.\nRun the same command again to carry on. If pip could not build a "
        "package, use a 64-bit\nPython from 3.12 to 3.14, for which all of them come ready-made."
    )


def escape_path_file() -> None:
    """Spell helpers/ in ASCII, since Python before 3.12.4 reads a .pth in the local code page."""
    if not str(ROOT).isascii():
        for path in VENV.glob("**/site-packages/*perfect_play*.pth"):
            line = f"import sys; sys.path.append({str(ROOT / 'helpers')!a})\n"
            path.write_text(line, encoding="ascii")


def install(extras: set[str]) -> None:
    root, installed_from, installed_extras = read_stamp()
    packages = installed_packages()
    # An environment's scripts hold its absolute path, so one that has moved is broken.
    if packages is None or root != str(ROOT):
        make_venv(keep_old=packages is not None)
    elif "pip" not in packages and subprocess.run([PYTHON, "-m", "ensurepip"]).returncode:
        make_venv()
    elif installed_from == fingerprint():
        extras = extras | installed_extras
    print("Installing the course's packages. The first time takes a few minutes.", flush=True)
    target = f".[{','.join(sorted(extras))}]" if extras else "."
    pip = [PYTHON, "-m", "pip", "install", "--disable-pip-version-check", "--quiet", "-e", target]
    # Left to itself, pip takes the newest release even where that needs a compiler.
    if subprocess.run([*pip, "--only-binary=:all:"], cwd=ROOT).returncode:
        print("Trying again, and building any package that has no wheel here.", flush=True)
        if subprocess.run([*pip, "--prefer-binary"], cwd=ROOT).returncode:
            sys.exit(f"The install did not finish; pip's reason is above. {likely_cause()}")
    retired = RETIRED & (packages or set())
    if retired:
        subprocess.run([PYTHON, "-m", "pip", "uninstall", "--quiet", "--yes", *sorted(retired)])
    escape_path_file()
    stamp = {
        "format": STAMP_FORMAT,
        "root": str(ROOT),
        "fingerprint": fingerprint(),
        "extras": sorted(extras),
    }
    STAMP.write_text(json.dumps(stamp), encoding="utf-8")


def settle_old_venv() -> None:
    """Drop the old environment if the new one was finished, and otherwise go back to it."""
    if OLD_VENV.exists():
        if STAMP.exists():
            shutil.rmtree(OLD_VENV, ignore_errors=True)
        else:
            shutil.rmtree(VENV, ignore_errors=True)
            OLD_VENV.rename(VENV)


def ensure_installed(extras: set[str]) -> None:
    if is_ready(extras):
        return
    with install_lock():
        settle_old_venv()  # After a kill
        try:
            if not is_ready(extras):
                install(extras)
        except SystemExit as failure:
            settle_old_venv()
            # Its scripts are broken by a move, but the course needs only its Python.
            if not is_ready(extras, even_if_moved=True):
                raise
            print(f"{failure}\nFor now, the course uses the environment from before the move.")
        finally:
            settle_old_venv()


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
    """Run every check, even if one fails. The linters work while pytest does, and report after."""
    linters = {
        "ruff check": ["-m", "ruff", "check", "."],
        "ruff format": ["-m", "ruff", "format", "--check", "."],
        "lint-imports": ["-c", "from importlinter.cli import lint_imports_command as run; run()"],
        "mypy": ["-m", "mypy"],
    }
    if "--quick" in pytest_arguments:
        del linters["mypy"]  # Its first run alone can take a minute.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # Each of a hundred processes would compile.
    with contextlib.ExitStack() as stack:
        started = []
        for name, command in linters.items():
            log = stack.enter_context(tempfile.TemporaryFile())
            linter = subprocess.Popen([PYTHON, *command], cwd=ROOT, stdout=log, stderr=log)
            stack.callback(linter.kill)
            started.append((name, linter, log))
        print("== pytest", flush=True)
        pytest = [PYTHON, "-m", "pytest", "-n", "logical", "--maxprocesses=8", *pytest_arguments]
        failed = ["pytest"] if subprocess.run(pytest, cwd=ROOT).returncode else []
        for name, linter, log in started:
            print(f"== {name}", flush=True)
            if linter.wait():
                failed.append(name)
            log.seek(0)
            sys.stdout.buffer.write(log.read())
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
    opens_lab = command == "author" or command not in COMMANDS
    if opens_lab and re.search(r"\[.+\]", str(ROOT)):
        sys.exit(
            f"JupyterLab cannot find its widgets under a path with square brackets: {ROOT}\n"
            "Rename that folder without the [ and ], and start again."
        )

    # These would send the environment's pip or Python to another installation.
    for name in ("PYTHONHOME", "PIP_PREFIX", "PIP_TARGET"):
        os.environ.pop(name, None)
    os.environ["PIP_USER"] = "no"
    # pip would take a package on this path as installed, and leave it out of .venv.
    users_path = os.environ.pop("PYTHONPATH", "")
    needs_no_sandbox = command == "mark" and "--no-sandbox" in rest
    ensure_installed(set() if needs_no_sandbox else EXTRAS_FOR.get(command, set()))
    # The install's .pth file is not enough: Python skips one that macOS has flagged as hidden.
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [str(ROOT / "helpers"), users_path]))

    if command == "setup":
        hand_over("-m", "perfect_play.delivery.setting_up", str(ROOT / "my-lessons"))
    if command == "test":
        return run_checks(rest)
    if command == "refresh":
        hand_over("-m", "perfect_play.delivery.refresh", *rest)
    if command == "benchmark":
        hand_over(str(ROOT / "benchmarks" / "run.py"), *rest)
    if command == "progress":
        hand_over("-m", "perfect_play", command, *(rest or [str(ROOT / "my-lessons")]))
    if command in PASSED_ON:
        hand_over("-m", "perfect_play", *arguments)
    if command == "author":
        hand_over("-m", "perfect_play", str(ROOT / "notebooks"), *rest)
    hand_over("-m", "perfect_play", str(ROOT / "my-lessons"), *arguments)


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
