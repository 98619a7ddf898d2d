"""The site's Python: the Pyodide core, and one archive of the packages that it unpacks."""

import json
import shutil
import tarfile
import zipfile
from collections.abc import Mapping
from pathlib import Path

from perfect_play.delivery import DeliveryError
from perfect_play.delivery.site.bytecode import add_files
from perfect_play.delivery.site.tools import HERE, run

VERSION = "314.0.8"
# Each file of the core, and its name on the site. Not every web server knows `.mjs`.
CORE = {
    "pyodide.mjs": "pyodide.js",
    "pyodide.asm.mjs": "pyodide.asm.js",
    "pyodide.asm.wasm": "pyodide.asm.wasm",
    "python_stdlib.zip": "python_stdlib.zip",
    "pyodide-lock.json": "pyodide-lock.json",
}
_BY_HAND = (
    f"unpack Pyodide {VERSION} (npm's package `pyodide`, or the `pyodide-core` archive of that "
    "release) and name its folder with --pyodide FOLDER."
)


def fetch_core(folder: Path) -> Path:
    """Fetch the core through npm, which runs none of it."""
    npm = shutil.which("npm")
    if not npm:
        raise DeliveryError(
            "The site's Python comes through npm, which is not installed. "
            f"Install Node.js, which includes it, or {_BY_HAND}"
        )
    run(
        *(npm, "pack", f"pyodide@{VERSION}", "--ignore-scripts", "--fetch-retries=0"),
        folder=folder,
        failure="npm could not fetch Pyodide. Check the network connection, and npm's proxy and "
        f"registry settings, then run this command again. Or {_BY_HAND}",
    )
    with tarfile.open(folder / f"pyodide-{VERSION}.tgz") as archive:
        for entry in archive:
            name = entry.name.removeprefix("package/")
            if name in CORE and (file := archive.extractfile(entry)):
                (folder / name).write_bytes(file.read())
    return find_core(folder)


def find_core(folder: Path) -> Path:
    """The right core, in this folder or in the one that unpacking an archive made there."""
    places = (folder, folder / "package", folder / "pyodide")
    core = next((place for place in places if (place / "pyodide.mjs").is_file()), folder)
    if missing := [name for name in CORE if not (core / name).is_file()]:
        fault = f"it lacks {', '.join(missing)}" if core.is_dir() else "it is not a folder"
    elif f'"{VERSION}"'.encode() not in (core / "pyodide.mjs").read_bytes():
        fault = "it holds another version"
    elif not zipfile.is_zipfile(core / "python_stdlib.zip"):
        fault = "its python_stdlib.zip is damaged"
    else:
        return core.absolute()
    raise DeliveryError(f"Cannot take Pyodide from {core}: {fault}. To get it, {_BY_HAND}")


def install(folder: Path, core: Path, packages: Mapping[str, bytes], node: str | None) -> None:
    """Put the core and the packages in a folder. Node.js, if there is one, compiles them."""
    folder.mkdir(parents=True)
    for name, published in CORE.items():
        shutil.copyfile(core / name, folder / published)
    for name in ("kernel.js", "correct.js"):
        shutil.copyfile(HERE / name, folder / name)
    # Some web servers would run a .py file, or refuse it.
    shutil.copyfile(HERE.parent / "corrections.py", folder / "corrections.txt")
    # The core's own list names packages that the site does not carry.
    lock = folder / "pyodide-lock.json"
    lock.write_text(json.dumps(json.loads(lock.read_bytes()) | {"packages": {}}), "utf-8")
    add_files(folder / "packages.zip", packages)
    if node:
        run(
            *(node, HERE / "bytecode.mjs", core),
            folder=folder,
            failure=f"Node.js could not run Pyodide from {core}. It needs Node.js 20 or later, "
            "and a core that is not damaged.",
        )
