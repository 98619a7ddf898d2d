"""What a learning platform says in the name of a file or a folder that it hands over."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime

CANVAS, MOODLE, BLACKBOARD, BRIGHTSPACE = "Canvas", "Moodle", "Blackboard", "Brightspace"
PATTERNS = {  # Canvas comes last, since other names can look like its own.
    MOODLE: r"(?P<name>.*?)_(?P<id>\d+)_assignsubmission_.*",
    BLACKBOARD: r"(?P<id>.+?)_attempt_(?P<when>\d{4}(?:-\d\d){5})(?P<rest>.*)",
    BRIGHTSPACE: r"(?P<id>\d+-\d+) - (?P<name>.+?) - (?P<when>\w+\.? \d+, \d{4} \d{3,4} [AP]M).*",
    CANVAS: r"(?:(?P<name>.+?)_)??(?:(?P<late>LATE|late)_)?"
    r"(?P<id>(?<=_)\d+|anon_[^\W_]+)_(?:(?P<when>\d{3,})_(?P<rest>.+)|(?:text|link)\.html)",
}


@dataclass(frozen=True)
class Label:
    platform: str
    id: str
    name: str = ""
    order: int = 0  # A later submission's is higher. It is 0 if the platform does not say.
    is_late: bool = False
    rest: str = ""  # The name that the student gave the file, where that matters.

    @property
    def is_receipt(self) -> bool:
        return (self.platform, self.rest) == (BLACKBOARD, ".txt")


def label_of(name: str) -> Label | None:
    """
    >>> label = label_of("o-neil2_LATE_4021_88001_hw_1_2026_a.ipynb")
    >>> label.name, label.id, label.is_late
    ('o-neil2', '4021', True)
    >>> label_of("2020-293 - Ann Lee - Sep 20, 2026 905 PM").order
    202609202105
    """
    for platform, pattern in PATTERNS.items():
        if found := re.fullmatch(pattern, name):
            said = {"name": "", "when": "", "late": "", "rest": ""} | found.groupdict("")
            order = _order(platform, said["when"])
            return Label(
                platform, said["id"], said["name"], order, bool(said["late"]), said["rest"]
            )
    return None


def _order(platform: str, when: str) -> int:
    with suppress(ValueError):
        if platform == BRIGHTSPACE:
            month, day, year, clock, half = when.split()
            text = f"{month[:3]} {day} {year} {clock:0>4} {half}"
            when = f"{datetime.strptime(text, '%b %d, %Y %I%M %p'):%Y%m%d%H%M}"
        return int(when.replace("-", ""))
    return 0
