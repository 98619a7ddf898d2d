"""A build backend for testing course.py offline. It logs each build, and fails when asked to."""

import zipfile
from pathlib import Path


def build_editable(wheel_directory, config_settings=None, metadata_directory=None):
    if Path("offline").exists():
        raise SystemExit("no network")
    with open("builds", "a") as log:
        log.write("x")
    path_file = {"perfect_play.pth": str(Path("helpers").resolve())}
    lines = Path("requirements.txt").read_text().splitlines()
    needs = [f"Requires-Dist: {line}" for line in lines if not line.startswith("#")]
    extras = [f"Provides-Extra: {extra}" for extra in ("dev", "benchmark", "mark", "site")]
    return write_wheel(wheel_directory, "perfect_play", path_file, *needs, *extras)


def write_wheel(folder, package, files, *metadata, version=1):
    info = f"{package}-{version}.dist-info"
    metadata = ("Metadata-Version: 2.1", f"Name: {package}", f"Version: {version}", *metadata)
    files = {
        **files,
        f"{info}/METADATA": "".join(f"{line}\n" for line in metadata),
        f"{info}/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
        f"{info}/RECORD": "",
    }
    name = f"{package}-{version}-py3-none-any.whl"
    with zipfile.ZipFile(Path(folder, name), "w") as wheel:
        for path, text in files.items():
            wheel.writestr(path, text)
    return name
