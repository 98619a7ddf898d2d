"""A build backend for testing course.py offline. It logs each build, and fails when asked to."""

import zipfile
from pathlib import Path


def build_editable(wheel_directory, config_settings=None, metadata_directory=None):
    if Path("offline").exists():
        raise SystemExit("no network")
    with open("builds", "a") as log:
        log.write("x")
    info = "perfect_play-1.dist-info"
    files = {
        "perfect_play.pth": str(Path("helpers").resolve()),
        f"{info}/METADATA": "Metadata-Version: 2.1\nName: perfect-play\nVersion: 1\n"
        "Provides-Extra: dev\nProvides-Extra: benchmark\n",
        f"{info}/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
        f"{info}/RECORD": "",
    }
    name = "perfect_play-1-py3-none-any.whl"
    with zipfile.ZipFile(Path(wheel_directory, name), "w") as wheel:
        for path, text in files.items():
            wheel.writestr(path, text)
    return name
