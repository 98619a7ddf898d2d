"""Adds bytecode to the site's archives. It runs in Pyodide, whose bytecode the browser needs.

A browser keeps no `__pycache__`, so without this every kernel would spend most of its start on
compiling. Only the modules that the kernel and the course import are worth their download.
"""

import contextlib
import importlib
import pkgutil
import py_compile
import shutil
import sys
import sysconfig
import tempfile
import zipfile
from collections.abc import Mapping
from pathlib import Path


def add_files(archive: Path, files: Mapping[str, bytes]) -> None:
    """Add to a zip file, or make it. The same files always give the same bytes."""
    with zipfile.ZipFile(archive, "a") as zipped:
        for name in sorted(files):
            zipped.writestr(zipfile.ZipInfo(name), files[name], zipfile.ZIP_DEFLATED)


def add_bytecode(stdlib: Path, packages: Path) -> None:
    """Add to both archives, which are copies of those that this interpreter runs on."""
    installed = Path(sysconfig.get_path("purelib")).resolve()  # It begins with two slashes.
    shutil.unpack_archive(packages, installed)
    sys.dont_write_bytecode = False  # What the imports compile need not be compiled again.
    specs = _import_everything()
    with zipfile.ZipFile(stdlib) as zipped:
        compiled = {
            f"{name}c": _compile(zipped.read(name), origin)
            for origin in specs
            if (name := origin.partition(".zip/")[2]).endswith(".py")
        }
    add_files(stdlib, compiled)
    compiled = {
        Path(cached).relative_to(installed).as_posix(): _unchecked(Path(cached))
        for origin, cached in specs.items()
        if cached and Path(origin).is_relative_to(installed)
    }
    add_files(packages, compiled)


def _import_everything() -> dict[str, str | None]:
    """The source file of every module that gets loaded, and where its bytecode belongs."""
    own = sys.stdout, sys.stderr, sys.excepthook  # The kernel takes these over.
    for name in ("piplite", "pyodide_kernel", "anywidget", "networkx", "perfect_play"):
        importlib.import_module(name)
    sys.stdout, sys.stderr, sys.excepthook = own
    for module in pkgutil.walk_packages(sys.modules["perfect_play"].__path__, "perfect_play."):
        with contextlib.suppress(ModuleNotFoundError):  # It needs matplotlib, or a terminal.
            importlib.import_module(module.name)
    specs = [getattr(loaded, "__spec__", None) for loaded in list(sys.modules.values())]
    return {spec.origin: spec.cached for spec in specs if spec and spec.has_location}


def _compile(source: bytes, filename: str) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        text, code = Path(folder, "text"), Path(folder, "code")
        text.write_bytes(source)
        py_compile.compile(str(text), str(code), filename, doraise=True)
        return _unchecked(code)


def _unchecked(path: Path) -> bytes:
    """Bytecode that is used whatever its source's date, which unpacking changes (PEP 552)."""
    content = path.read_bytes()
    return content[:4] + (1).to_bytes(12, "little") + content[16:]
