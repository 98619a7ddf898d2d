"""Whose is each file? Two are one student's only if something says so.

That is a platform's id, the class's list, or a folder in which no name could be a second person's.
A student with two pages loses nothing, but a page that two students share is a leak.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from os.path import commonprefix
from posixpath import basename, dirname

from perfect_play.delivery.marking.class_list import ClassList, Member
from perfect_play.delivery.marking.handed_in import CHECKPOINTS, Entry
from perfect_play.delivery.marking.platforms import BLACKBOARD, CANVAS, Label, label_of

LATE_BATCH = re.compile(r"(?i)late(?![^\W\d_]).*|.*[-_]late")
NOBODYS_WORDS = {"lesson", "homework", "hw"}
INDEX = "index.html"


@dataclass(frozen=True)
class Part:
    """Some files of one student's, from one place."""

    files: list[Entry]
    title: str  # What it is called, if nothing better is known.
    batch: str  # The folder or zip that it lies in.
    is_in_late_batch: bool
    label: Label | None = None

    @property
    def is_late(self) -> bool:
        return self.is_in_late_batch or bool(self.label and self.label.is_late)

    @property
    def contents(self) -> set[object]:
        return {(file.name, file.saved, file.notebook) for file in self.files if file.notebook}


@dataclass
class Student:
    name: str  # No other student has the same.
    id: str
    full_name: str
    member: Member | None = None  # Their row of the class's list.
    parts: list[Part] = field(default_factory=list)

    @property
    def is_known_by_path(self) -> bool:
        return not self.member and not any(part.label or part.is_late for part in self.parts)

    @property
    def files(self) -> list[Entry]:
        return [file for part in self.parts for file in part.files]

    @property
    def notebooks(self) -> list[Entry]:
        return [file for file in self.files if file.notebook]

    @property
    def left_out(self) -> list[Entry]:
        """The files that were not read. Checkpoints are worth a word only if they are all."""
        others = [file for file in self.files if not file.notebook]
        return [file for file in others if file.name != CHECKPOINTS or not self.notebooks]

    def submissions(self) -> list[list[Part]]:
        """The last one first: by the platform's own order, or else by the batch."""
        parts = [part for part in self.parts if any(file.notebook for file in part.files)]
        # A second download of the whole class holds the punctual work again.
        punctual = [part.contents for part in parts if not part.is_in_late_batch]
        parts = [p for p in parts if not p.is_in_late_batch or p.contents not in punctual]
        is_ordered = all(part.label and part.label.order for part in parts)
        saved: dict[str, float] = defaultdict(float)
        for part in parts:
            saved[part.batch] = max(saved[part.batch], *(file.saved for file in part.files))
        ranked: dict[tuple[float, float, str], list[Part]] = defaultdict(list)
        for part in parts:
            order = part.label.order if part.label and is_ordered else part.is_in_late_batch
            ranked[order, saved[part.batch], part.batch].append(part)
        return [ranked[rank] for rank in sorted(ranked, reverse=True)]


def students_in(
    top: Entry, title: str, listed: ClassList | None = None, by_folder: bool = False
) -> list[Student]:
    """The students in order. A learner's own folder of lessons is one, who is called `title`."""
    parts = list(_Sorting(top, listed, by_folder).parts(title))
    blackboard = {p.label.id for p in parts if p.label and p.label.platform == BLACKBOARD}
    assignment = re.sub(r"[^_]*$", "", commonprefix(list(blackboard)))
    students: dict[object, Student] = {}
    for part in parts:
        key, student = _whose(part, listed, assignment)
        students.setdefault(key, student).parts.append(part)
    taken = set[str]()
    for student in students.values():
        while student.name in taken:
            student.name += "+"
        taken.add(student.name)
    return list(students.values())


def _whose(part: Part, listed: ClassList | None, assignment: str) -> tuple[object, Student]:
    label, title = part.label, part.title
    if listed:
        member = listed.with_id(label) if label else listed.called(title.rpartition("/")[2])
        if member:
            return member, Student(f"{member.name}_{member.id}", member.id, member.name, member)
    if not label:
        return title, Student(title, title, title)
    key = label.platform, label.id, label.name if label.platform == CANVAS else ""
    if label.platform == BLACKBOARD:  # Its names begin with the assignment's.
        username = label.id.removeprefix(assignment)
        return key, Student(label.id, username, username)
    return key, Student(f"{label.name}_{label.id}".lstrip("_"), label.id, label.name)


class _Sorting:
    def __init__(self, top: Entry, listed: ClassList | None, by_folder: bool) -> None:
        self._top, self._listed, self._by_folder = top, listed, by_folder
        self._labels = _believed(dict(_labels_in(top)), listed)

    def parts(self, title: str) -> Iterator[Part]:
        top, is_late = self._top, bool(LATE_BATCH.fullmatch(_stem(title)))
        while len(members := _members(top)) == 1 and self._is_wrapper(members[0]):
            top, is_late = members[0], is_late or _is_late_batch(members[0])
        if top.entries is None:
            members = [top]
        elif not self._has_labels(top) and (own := _one_learners(top)):
            yield Part(_files(own), _stem(top.name) or title, "", is_late)
            members = [each for each in members if each not in own]
        yield from self._group(members, top.path, "", is_late)

    def _is_wrapper(self, entry: Entry) -> bool:
        """A folder or a zip that is all that there is, and may hold more than one student."""
        inside = _members(entry)
        is_full = len(inside) > 1 or any(each.entries for each in inside)
        return is_full and not entry.is_one_learners and entry not in self._labels

    def _has_labels(self, folder: Entry) -> bool:
        return any(entry in self._labels for entry in folder.descendants())

    def _group(self, members: list[Entry], path: str, prefix: str, late: bool) -> Iterator[Part]:
        for entry in members:
            label, title = self._labels.get(entry), prefix + _stem(entry.name)
            if entry.name.lower() == INDEX or label and label.is_receipt:
                continue
            if label or entry.entries is None or self._is_known_as_one(entry):
                yield Part(list(entry.files()), title, path, late, label)
                continue
            is_batch = _is_late_batch(entry) or self._has_labels(entry)
            own = [] if is_batch else _one_students(entry)
            others = [each for each in _members(entry) if each not in own]
            if own or not (others or is_batch):
                yield Part(_files(own), title, path, late)
            yield from self._group(others, entry.path, f"{title}/", late or _is_late_batch(entry))

    def _is_known_as_one(self, folder: Entry) -> bool:
        name = _stem(folder.name)
        # A number may be a section's, as well as a student's.
        is_listed = self._listed and self._listed.called(name) and not name.isdigit()
        if self._has_labels(folder):
            return False
        return bool(
            is_listed or folder.is_one_learners or self._by_folder and not _is_late_batch(folder)
        )


def _labels_in(folder: Entry) -> Iterator[tuple[Entry, Label]]:
    """The outermost names that are a platform's. What lies inside, the student named."""
    for entry in folder.inside():
        label = label_of(entry.name)
        # Canvas makes no folders, and a class's own zip may happen to be named as its files are.
        if label and label.platform == CANVAS and entry.entries is not None:
            is_zip = entry.name.lower().endswith(".zip")
            is_alone = is_zip and not any(_labels_in(entry))
            label = label if is_alone or entry.is_one_learners else None
        yield from [(entry, label)] if label else _labels_in(entry)


def _believed(labels: dict[Entry, Label], listed: ClassList | None) -> dict[Entry, Label]:
    """Less those that are only like Canvas's, as `cs_101_40021_ann` and `cs_101_40022_bo` are.

    An id is believed if it is on the list, or if it lies among other students' as in a download.
    Any other joins only copies of one file.
    """
    alike: dict[tuple[str, str], list[Entry]] = defaultdict(list)
    names_in: dict[str, set[str]] = defaultdict(set)
    for entry, label in labels.items():
        if label.platform == CANVAS and not (listed and listed.with_id(label)):
            alike[label.name, label.id].append(entry)
            names_in[dirname(entry.path)].add(label.name or label.id)
    doubted = set[Entry]()
    for entries in alike.values():
        work = {entry: labels[entry] for entry in entries if _is_work(entry)}
        uploads = {label.order for label in work.values()}  # Canvas numbers each.
        if not listed and any(len(names_in[dirname(entry.path)]) > 1 for entry in entries):
            files = {(label.order, label.rest, entry.notebook) for entry, label in work.items()}
            is_sound = len(files) == len(uploads)
        else:
            is_sound = len(work) == len(uploads) and _are_copies(work)
        doubted.update([] if is_sound else entries)
    return {entry: label for entry, label in labels.items() if entry not in doubted}


def _are_copies(work: dict[Entry, Label]) -> bool:
    """Canvas adds "-1" to a name that it has had before."""
    names = {re.sub(r"-\d$", "", _stem(label.rest)) for label in work.values()}
    folders = {dirname(entry.path) for entry in work}
    on_time = [path for path in folders if not LATE_BATCH.fullmatch(_stem(basename(path)))]
    return len(names) <= 1 and len(on_time) <= 1 and all(map(_holds_one_student, work))


def _holds_one_student(entry: Entry) -> bool:
    is_whole = entry.entries is None or entry.is_one_learners
    return is_whole or set(_members(entry)) <= set(_one_students(entry))


def _one_students(folder: Entry) -> list[Entry]:
    """The entries of a folder that cannot be a second student's."""
    work = [entry for entry in _members(folder) if _is_work(entry)]
    folders = [each for each in _members(folder) if each.entries and not each.is_one_learners]
    if set(work).isdisjoint(folders):
        is_one = len({_stem(entry.name) for entry in work}) <= 1
    else:
        is_one = work == folders == work[:1] and _holds_one_student(work[0])
        is_one = is_one and not _is_late_batch(work[0])
    return folder.inside() if is_one else _one_learners(folder)


def _one_learners(folder: Entry) -> list[Entry]:
    """If most of its work is named after its lesson alone: that, and whatever has no marks."""
    work = [entry for entry in _members(folder) if _is_work(entry)]
    named = [entry for entry in work if _names_nobody(entry, folder)]
    names = {(_stem(each.name), each.notebook.lessons[0]) for each in named if each.notebook}
    if len(named) <= len(work) / 2 or len(names) > len({lesson for _, lesson in names}):
        return []
    inside = folder.inside()
    return [each for each in inside if each in named or not any(f.notebook for f in each.files())]


def _names_nobody(file: Entry, folder: Entry) -> bool:
    if not file.notebook:
        return False
    fitting = _words(" ".join([*file.notebook.lessons, _stem(folder.name)])) | NOBODYS_WORDS
    return _words(_stem(file.name)) <= fitting


def _words(name: str) -> set[str]:
    return {word.lstrip("0") or "0" for word in re.findall(r"\d+|[^\W\d_]+", name.casefold())}


def _is_work(entry: Entry) -> bool:
    return any(file.notebook or file.is_named_as_work for file in entry.files())


def _is_late_batch(entry: Entry) -> bool:
    return entry.entries is not None and bool(LATE_BATCH.fullmatch(_stem(entry.name)))


def _members(folder: Entry) -> list[Entry]:
    return [entry for entry in folder.inside() if entry.name != CHECKPOINTS]


def _files(entries: list[Entry]) -> list[Entry]:
    return [file for entry in entries for file in entry.files()]


def _stem(name: str) -> str:
    """Less its endings, and what Jupyter adds to a duplicate."""
    return re.sub(r"(?i)(?<=.)(-Copy\d+)*(\.(ipynb|zip|py|txt|pdf|html|json))+$", "", name)
