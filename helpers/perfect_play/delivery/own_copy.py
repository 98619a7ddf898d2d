"""Keeping a learner's work apart from the course: in a clone, in my-lessons/, not notebooks/."""

import contextlib
import itertools
import os
import sys
from collections.abc import Collection, Iterator
from pathlib import Path

from perfect_play.delivery import DeliveryError
from perfect_play.delivery.copying import MANIFEST, make_folder, place, would_keep
from perfect_play.delivery.editions import SEAL, clean_edition, clean_lessons, git, is_sealed
from perfect_play.delivery.files import (
    GLOSSARY,
    glossary_in,
    lesson_folder,
    lessons_in,
    write_whole,
)
from perfect_play.delivery.manifests import digest, read_manifest, update_manifest
from perfect_play.delivery.resuming import put_back, unsaved_checks

OWN_FOLDER = "my-lessons"


def prepare(folder: Path) -> None:
    """Add and upgrade the lessons in a folder that is about to be opened, and say what changed."""
    source = lesson_folder()
    if folder.exists() and folder.samefile(source):
        return
    if folder.resolve() == source.with_name(OWN_FOLDER).resolve():
        with _as_a_warning():
            answers = _answers_in(source)
            for line in [*_bring_along(source, answers), *_restore(answers)]:
                print(line)
    make_folder(folder)
    read_manifest(folder / MANIFEST)  # One from a later release does stop a start.
    _spare_from_git_clean(folder)
    for path, checks in unsaved_checks(folder):
        with _as_a_warning():
            if put_back(path, checks):
                print(f"An answer that was checked but not saved is back in {path.name}.")
    # A start never fails for want of a clean edition: the owner may see their own answers.
    editions = {lesson: clean_edition(lesson) for lesson in lessons_in(source)}
    with _as_a_warning():
        lessons = {path.name: clean for path, clean in editions.items() if clean}
        outcome = place(folder, (lessons | glossary_in(source)).items())
        if outcome.added or outcome.updated or outcome.troubles:
            print(outcome)
    for path, clean in editions.items():
        if not clean and not os.path.lexists(folder / path.name):
            with _as_a_warning():
                write_whole(folder / path.name, path.read_bytes())


def _spare_from_git_clean(folder: Path) -> None:
    """`git clean -xdf` removes every folder that a clone ignores, unless it is a repository too."""
    if not (folder / ".git").exists() and git(folder.parent, "check-ignore", "--", folder.name):
        git(folder, "init")


@contextlib.contextmanager
def _as_a_warning() -> Iterator[None]:
    """One file that cannot be read or written is no reason to keep a learner from the rest."""
    try:
        yield
    except (OSError, DeliveryError) as error:
        print(f"Warning: {error}", file=sys.stderr)


def lessons_to_hand_out() -> dict[str, bytes]:
    """The glossary, and the lessons with nobody's work in them, which is first put by."""
    source = lesson_folder()
    lessons = clean_lessons(source)
    if changed := [name for name, text in lessons.items() if text != (source / name).read_bytes()]:
        print(
            *_bring_along(source, _answers_in(source)),
            f"The changes to these lessons in {source} may be answers, and are left out:",
            *(f"  {name}" for name in changed),
            "If you are editing the lessons, run `python course.py refresh` first.",
            sep="\n",
            file=sys.stderr,
        )
    return lessons | glossary_in(source)


def _answers_in(notebooks: Path) -> list[Path]:
    """The changed lessons that are a learner's, and not an author's.

    What a release saved has no seal, unless a pull has merged one in. So every change that the
    first start finds is taken for a learner's too.
    """
    is_first = not read_manifest(notebooks.with_name(OWN_FOLDER) / MANIFEST).get("files")
    changed = {lesson: _their_version(lesson) for lesson in lessons_in(notebooks)}
    return [
        lesson
        for lesson, content in changed.items()
        if not is_sealed(content) and (is_first or SEAL.encode() not in content)
    ]


def _bring_along(notebooks: Path, answers: Collection[Path]) -> list[str]:
    """Copy whatever in notebooks/ is not the course's to my-lessons/, and say what was done.

    Nothing there that somebody wrote is replaced, and no content is brought twice. Only
    the lessons in `answers` may take the place of a fresh one.
    """
    folder = notebooks.with_name(OWN_FOLDER)
    news = []
    for name, content, keeps_name in _work_in(notebooks, answers):
        manifest = read_manifest(folder / MANIFEST)
        brought = manifest.setdefault("brought", {})
        if digest(content) in brought.get(name, ()):
            continue
        path = folder / name
        if not (path.is_file() and path.read_bytes() == content):
            if not keeps_name or would_keep(folder, name):
                path = _beside(path)
            path.parent.mkdir(parents=True, exist_ok=True)
            write_whole(path, content)
            news.append(f"Copied {notebooks.name}/{name} to {path.relative_to(folder.parent)}.")
        brought[name] = [*brought.get(name, ()), digest(content)]
        update_manifest(folder / MANIFEST, **manifest)
    return news


def _restore(answers: Collection[Path]) -> list[str]:
    """Put the course's version back, for `git pull` and the tests, once these have come along."""
    news = []
    for lesson in answers:
        notebooks = lesson.parent
        if is_sealed(git(notebooks, "show", f"HEAD:./{lesson.name}")):
            # A second copy, out of sight, has conflict markers and anything typed between them.
            content = lesson.read_bytes()
            spare = notebooks.with_name(OWN_FOLDER) / ".replaced" / digest(content)[:8]
            spare.mkdir(parents=True, exist_ok=True)
            write_whole(spare / lesson.name, content)
            git(notebooks, "checkout", "HEAD", "--", lesson.name)
            if is_sealed(lesson.read_bytes()):
                news.append(f"{notebooks.name}/{lesson.name} is the course's version again.")
    return news


def _work_in(notebooks: Path, answers: Collection[Path]) -> Iterator[tuple[str, bytes, bool]]:
    """Each file's name and content, and whether it may take that name in my-lessons/."""
    lessons = lessons_in(notebooks)
    for path in sorted(notebooks.rglob("*")):
        name = path.relative_to(notebooks)
        if path in lessons:
            if not is_sealed(content := _their_version(path)):
                yield path.name, content, path in answers
        elif name == Path(GLOSSARY):
            continue
        elif path.is_file() and not any(part.startswith((".", "__")) for part in name.parts):
            yield name.as_posix(), path.read_bytes(), True


def _their_version(lesson: Path) -> bytes:
    """The file or, if a pull left it with conflict markers, the side that is not the course's."""
    content = lesson.read_bytes()
    if b"\n<<<<<<< " not in content:
        return content
    sides = (git(lesson.parent, "show", f":{stage}:./{lesson.name}") for stage in (2, 3))
    return next((side for side in sides if side and not is_sealed(side)), content)


def _beside(path: Path) -> Path:
    endings = itertools.chain([""], (f" {number}" for number in itertools.count(2)))
    names = (path.with_stem(f"{path.stem} (from notebooks{ending})") for ending in endings)
    return next(name for name in names if not os.path.lexists(name))
