"""Moving a finished site into its folder, without ever replacing someone else's file.

A manifest holds the hashes of each file as we wrote it: two while a build replaces the last one,
so that an interrupted build can be finished by the next.
"""

import contextlib
import shutil
from pathlib import Path

from perfect_play.delivery import DeliveryError
from perfect_play.delivery.manifests import digest, read_manifest, update_manifest

MANIFEST = ".perfect-play-site.json"
DRAFT = ".perfect-play-draft"

Hashes = dict[str, list[str]]


def check(folder: Path) -> Hashes:
    """Refuse a folder that is neither empty nor an earlier site. Give that site's hashes."""
    nearest = next(path for path in (folder, *folder.parents) if path.exists() or path.is_symlink())
    if not nearest.is_dir():
        raise DeliveryError(f"{nearest} exists and is not a folder. Choose another name.")
    if manifest := read_manifest(folder / MANIFEST):
        return manifest["files"]
    # A repository that is about to be published has hidden files and no others.
    if others := sorted(path.name for path in folder.glob("[!.]*")):
        raise DeliveryError(
            f"{folder} holds other files, such as {others[0]}, and is not a site that this "
            "version built. Choose a new or empty folder."
        )
    return {}


def publish(site: Path, folder: Path) -> int:
    """Make the folder hold this site in place of any earlier one. Give its size in bytes."""
    old, built = check(folder), _files(site)
    new = {name: [digest(path.read_bytes())] for name, path in built.items()}
    found = {
        name: digest(path.read_bytes())
        for name, path in _files(folder).items()
        if name in old or name in new
    }
    ours = {name for name, there in found.items() if there in old.get(name, ())}
    wanted = [name for name in new if [found.get(name)] != new[name]]
    if taken := [name for name in wanted if name not in ours and _in_the_way(folder, name)]:
        raise DeliveryError(
            f"Nothing was changed, because the site would replace files in {folder} that you "
            f"added or edited: {', '.join(taken[:5])}{', ...' if taken[5:] else ''}. "
            "Move them away, or choose another folder."
        )
    draft = folder / DRAFT
    try:
        # Copying can fill the disk, so all of it comes before the first file is replaced.
        draft.mkdir(parents=True, exist_ok=True)
        for number, name in enumerate(wanted):
            shutil.copyfile(built[name], draft / str(number))
        either = {name: [found[name], *new.get(name, ())] for name in ours}
        update_manifest(folder / MANIFEST, files=new | either)
        for number, name in enumerate(wanted):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (draft / str(number)).replace(folder / name)
    finally:
        shutil.rmtree(draft, ignore_errors=True)
    for name in ours - new.keys():
        (folder / name).unlink()
        with contextlib.suppress(OSError):  # It stops at the first folder that is not empty.
            for parent in Path(name).parents:
                (folder / parent).rmdir()
    update_manifest(folder / MANIFEST, files=new)
    return sum(path.stat().st_size for path in built.values())


def _files(folder: Path) -> dict[str, Path]:
    paths = (path for path in sorted(folder.rglob("*")) if path.is_file() and not path.is_symlink())
    return {path.relative_to(folder).as_posix(): path for path in paths}


def _in_the_way(folder: Path, name: str) -> bool:
    """Is there something at this name, or a file or a link where a folder above it should be?"""
    path, above = folder / name, [folder / parent for parent in Path(name).parents[:-1]]
    linked = any(step.is_symlink() for step in (path, *above))
    return linked or path.exists() or any(step.is_file() for step in above)
