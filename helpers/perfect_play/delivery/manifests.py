"""A manifest is a file in a folder that holds the hashes of what a command wrote there."""

import hashlib
import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from perfect_play.delivery import DeliveryError
from perfect_play.delivery.files import write_whole

FORMAT = 1


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def read_manifest(path: Path) -> dict[str, dict[str, Any]]:
    """The manifest's tables, by name. One that is missing or damaged has none."""
    try:
        manifest = json.loads(path.read_bytes())
    except (FileNotFoundError, PermissionError, ValueError, RecursionError):
        return {}
    match manifest:
        case {"format": int(version)} if version > FORMAT:
            raise DeliveryError(
                f"{path} was written by a newer Perfect Play. Upgrade, or choose another folder."
            )
        case {"format": version, "files": dict()} if version == FORMAT:
            return {name: table for name, table in manifest.items() if isinstance(table, dict)}
    return {}


def update_manifest(path: Path, **tables: Mapping[str, object]) -> None:
    """Replace these tables, and leave the others. Nothing is written if nothing changes."""
    before = read_manifest(path)
    after = {"files": {}, **before, **tables}
    if after != before:
        text = json.dumps({"format": FORMAT, **after}, indent=1, sort_keys=True)
        write_whole(path, f"{text}\n".encode())
