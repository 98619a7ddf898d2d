"""Whose is each file? A file, folder or zip that is handed in is one student's, or a group's."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from perfect_play.delivery.marking.handed_in import CHECKPOINTS, Entry
from perfect_play.delivery.marking.notebooks import exercises_by_lesson

CROWD = 4  # So many copies of one lesson, side by side, are a group's and not one student's drafts.
# Platforms that put all their students' files in one folder begin each name with the student's.
PLATFORMS = (
    re.compile(r"([^\W\d_]+)(?:_(?:LATE|late))?(_\d+)_\d{4,}_.*"),  # Canvas
    re.compile(r"(.+)_attempt_\d{4}(?:-\d\d){5}.*"),  # Blackboard
)


@dataclass(frozen=True)
class Student:
    name: str
    files: list[Entry]

    @property
    def notebooks(self) -> list[Entry]:
        return [file for file in self.files if file.notebook]

    @property
    def left_out(self) -> list[Entry]:
        """The files that were not marked. Checkpoints are worth a word only if they are all."""
        others = [file for file in self.files if not file.notebook]
        return [file for file in others if file.name != CHECKPOINTS or not self.notebooks]


def students_in(top: Entry, title: str) -> list[Student]:
    """The students in order. A learner's own folder of lessons is one, who is called `title`."""
    top = _unwrapped(top)
    if top.entries is None or _is_one_learners(top):
        return [Student(top.name or title, list(top.files()))]
    by_name: dict[str, list[Entry]] = {}
    for name, entry in _named(top, ""):
        by_name.setdefault(name, []).extend(entry.files())
    return [Student(name, files) for name, files in by_name.items()]


def _members(folder: Entry) -> list[Entry]:
    return [entry for entry in folder.inside() if entry.name != CHECKPOINTS]


def _unwrapped(folder: Entry) -> Entry:
    """Go into a folder or a zip that is all that there is, unless it holds just one file."""
    match _members(folder):
        case [only] if len(_members(only)) > 1 or any(each.entries for each in _members(only)):
            return _unwrapped(only)
    return folder


def _is_one_learners(folder: Entry) -> bool:
    """Do most of its notebooks lie side by side, under the names that the course gave them?"""
    names = {f"{lesson}.ipynb" for lesson in exercises_by_lesson()}
    own = [entry for entry in folder.inside() if re.sub(r"-Copy\d+", "", entry.name) in names]
    return len(own) > sum(file.notebook is not None for file in folder.files()) / 2


def _named(folder: Entry, prefix: str) -> Iterator[tuple[str, Entry]]:
    members = _members(folder)
    with_work = sum(bool(_lessons_in(entry)) for entry in members)
    # Names like a platform's may be another scheme's, so they never join two copies of a lesson.
    alike = Counter((_on_platform(each), one) for each in members for one in _lessons_in(each))
    shared = {student for (student, _), copies in alike.items() if copies > 1}
    for entry in members:
        student, inner = _on_platform(entry), _unwrapped(entry)
        name = prefix + (student if student and student not in shared else _stem(entry))
        copies = Counter(lesson for each in _members(inner) for lesson in _lessons_in(each))
        # A class's zip may have a stray file beside it.
        crowd = 2 if with_work == 1 else CROWD
        if max(copies.values(), default=0) >= crowd and not _is_one_learners(inner):
            yield from _named(inner, f"{name}/")
        else:
            yield name, entry


def _lessons_in(entry: Entry) -> set[str]:
    return {lesson for file in entry.files() if file.notebook for lesson in file.notebook.lessons}


def _on_platform(entry: Entry) -> str:
    """The student that a learning platform has named in a file's name, if any."""
    for pattern in PLATFORMS:
        if named := pattern.fullmatch(entry.name):
            return "".join(named.groups())
    return ""


def _stem(entry: Entry) -> str:
    return re.sub(r"(?i)(?<=.)(\.(ipynb|zip|py|txt|pdf|html|json))+$", "", entry.name)
