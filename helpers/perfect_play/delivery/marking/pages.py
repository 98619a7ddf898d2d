"""The marks as pages with no script: the class at a glance, and one for each student."""

import os
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from html import escape
from pathlib import Path
from urllib.parse import quote

from perfect_play.delivery.marking import marks
from perfect_play.delivery.marking.marks import FAILING, PASSED, Mark
from perfect_play.delivery.marking.notebooks import title_of
from perfect_play.delivery.marking.results import Marked, Result
from perfect_play.delivery.marking.spreadsheets import in_points, number
from perfect_play.engine.words import counted
from perfect_play.tutor.pages import AMBER, BLUE, GREEN, GREY, RED, Page

STUDENTS = "students"
LOOKS = {  # A sign, and the colour of the bar beside the report.
    PASSED: ("✓", GREEN),
    "wrong": ("✗", RED),
    "too slow": ("S", AMBER),
    "crashed": ("!", RED),
    marks.NEEDS_LIBRARY: ("L", BLUE),
    marks.FLAGGED: ("F", BLUE),
    marks.NOT_FOUND: ("?", BLUE),
    marks.NOT_STARTED: ("·", GREY),
}
POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:"
DEVICE = re.compile(r"(?i)con|prn|aux|nul|(com|lpt)\d")  # No file on Windows can be called so.


@dataclass(frozen=True)
class Listed:
    """One student's marks for one lesson, and where their reports are."""

    student: str
    marked: Marked
    address: str  # With an exercise's name added, it leads to the report.

    def link(self, exercise: str, text: str = "") -> str:
        if not (mark := self.marked.marks.get(exercise)):
            return '<span class="sign">&nbsp;</span>'
        says = f"{exercise}: {mark.status}" + (f" ({escape(mark.mistake)})" if mark.mistake else "")
        return (
            f'<a href="{self.address}{exercise}" title="{says}" aria-label="{says}">'
            f"{_sign(mark.status)}{text}</a>"
        )


def file_names(students: Sequence[str]) -> list[str]:
    """A name for each student's page that any system allows, and tells from the others."""
    taken: dict[str, str] = {}
    for student in students:
        letters = unicodedata.normalize("NFC", student)
        stem = name = re.sub(r"[^\w-]+", "_", letters).strip("_-")[:60] or "student"
        copies = 1
        while name.casefold() in taken or DEVICE.fullmatch(name):
            copies += 1
            name = f"{stem}-{copies}"
        taken[name.casefold()] = f"{name}.html"
    return list(taken.values())


def front_page(folder: str, results: Sequence[Result], total: float | None = None) -> bytes:
    """The class's page or, where there is one learner, their progress.

    Points are shown if there is a `total` that they are out of.
    """
    if len(results) == 1:
        return student_page(results[0], "Progress in", total)
    names = file_names([result.student for result in results])
    addresses = [f"{STUDENTS}/{quote(name)}" for name in names]
    listed = [each for pair in zip(results, addresses, strict=True) for each in _listed(*pair)]
    rows = [
        f'<td><a href="{address}"><bdi>{escape(result.student)}</bdi></a></td>'
        f'<td>{status}</td><td class="all"><bdi>{escape(file)}</bdi><br>{escape(note)}</td>'
        for result, address in zip(results, addresses, strict=True)
        for file, status, note in result.problems()
    ]
    summary = f"{counted(len(results), 'student')}. {_passed(listed)}"
    if rows:
        summary += f' <a href="#left-out">{len(rows)} not marked</a>.'
    parts = [f"<p>{summary}</p>", _legend(listed)]
    for lesson, some in _by_lesson(listed).items():
        parts += [f"<h2>{escape(title_of(lesson))}</h2>", _totals(some)]
        parts += [_teach_again(some), _grid(some)]
    late = any(result.is_late for result in results)
    if total or late:
        parts.append(_points(results, addresses, total))
    if rows:
        parts += ['<h2 id="left-out">Not marked</h2>', _table(("Student", "Status", "Found"), rows)]
    return _document(f"Marks for {folder}", parts)


def student_page(result: Result, lead: str = "Marks for", total: float | None = None) -> bytes:
    """One student's marks and reports. It names nobody else, and links to no other page."""
    listed = _listed(result, "")
    parts = [f"<p>{_passed(listed)}</p>", _legend(listed), _progress(listed)] if listed else []
    if total:
        parts.insert(0, f"<p><b>{number(result.points)} of {in_points(total)}.</b></p>")
    if result.is_late:
        parts.insert(bool(total), "<p>This was handed in late.</p>")
    if not result.marked:
        parts.append("<p>No notebook could be marked.</p>")
    if unmarked := [*result.set_aside, *result.left_out]:
        rows = [
            f"<td><bdi>{escape(file.path)}</bdi></td><td>{escape(file.reason)}</td>"
            for file in unmarked
        ]
        shown = " open" if result.problems() else ""
        parts.append(
            f"<details{shown}><summary>{counted(len(rows), 'file')} not marked</summary>"
            f"{_table(('File', 'Why'), rows)}</details>"
        )
    parts += map(_reports, listed)
    return _document(f"{lead} {result.student}", parts)


def _listed(result: Result, page: str) -> list[Listed]:
    numbered = enumerate(result.marked)
    return [Listed(result.student, one, f"{page}#report-{place}-") for place, one in numbered]


def _points(results: Sequence[Result], addresses: Sequence[str], total: float | None) -> str:
    items = "".join(
        f"<li><b>{number(result.points) if total else ''}</b>{'&nbsp;late' * result.is_late}"
        f'<a href="{address}"><bdi>{escape(result.student)}</bdi></a></li>'
        for result, address in zip(results, addresses, strict=True)
        if total or result.is_late
    )
    title = f"Points, out of {number(total)}" if total else "Handed in late"
    return f'<h2>{title}</h2><ul class="grid points">{items}</ul>'


def _exercises(some: Sequence[Listed]) -> list[str]:
    fullest_first = sorted((each.marked.marks for each in some), key=len, reverse=True)
    return list(dict.fromkeys(name for found in fullest_first for name in found))


def _by_lesson(listed: Sequence[Listed]) -> dict[str, list[Listed]]:
    lessons: dict[str, list[Listed]] = defaultdict(list)
    for each in listed:
        lessons[each.marked.lesson].append(each)
    return dict(sorted(lessons.items()))


def _document(title: str, parts: Sequence[str]) -> bytes:
    style = Path(__file__).with_suffix(".css").read_text(encoding="utf-8")
    body = "\n".join(parts)
    return (
        '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f'<meta http-equiv="Content-Security-Policy" content="{POLICY}">\n'
        f"<title>{escape(title)}</title>\n<style>\n{style}</style>\n</head>\n"
        f"<body><h1>{escape(title)}</h1>\n{body}</body>\n</html>\n"
    ).encode(errors="backslashreplace")


def _table(header: Sequence[str], rows: Sequence[str]) -> str:
    head = "".join(f"<th>{name}</th>" for name in header)
    body = "".join(f"<tr>{row}</tr>" for row in rows)
    return f'<div class="wide"><table><tr>{head}</tr>{body}</table></div>'


def _kind(status: str) -> str:
    return status.replace(" ", "-")


def _sign(status: str) -> str:
    return f'<span class="sign {_kind(status)}">{LOOKS[status][0]}</span>'


def _statuses(listed: Sequence[Listed]) -> Counter[str]:
    return Counter(mark.status for each in listed for mark in each.marked.marks.values())


def _passed(listed: Sequence[Listed]) -> str:
    tally, files = _statuses(listed), {each.marked.file for each in listed}
    exercises = counted(tally.total(), "exercise")
    return f"{tally[PASSED]} of {exercises} passed, in {counted(len(files), 'notebook')}."


def _legend(listed: Sequence[Listed]) -> str:
    tally = _statuses(listed)
    keys = "".join(f"<span>{_sign(status)} {status}</span>" for status in LOOKS if tally[status])
    return f'<p class="legend">{keys}</p>'


def _totals(some: Sequence[Listed]) -> str:
    rows = []
    for exercise in _exercises(some):
        tally = Counter(m.status for each in some if (m := each.marked.marks.get(exercise)))
        bar = "".join(
            f'<span class="{_kind(status)}" style="flex-grow:{tally[status]}" '
            f'title="{tally[status]} {status}">{sign} {tally[status]}</span>'
            for status, (sign, _) in LOOKS.items()
            if tally[status]
        )
        rows.append(
            f"<td><code>{exercise}</code></td><td>{tally[PASSED]} of {tally.total()}</td>"
            f'<td class="all"><div class="bar">{bar}</div></td>'
        )
    return _table(("Exercise", "Passed", "All the answers"), rows)


def _teach_again(some: Sequence[Listed]) -> str:
    """The named mistakes by how many students made them, and then the failures with no name."""
    cases: dict[str, list[tuple[Listed, str]]] = defaultdict(list)
    for each in some:
        for exercise, mark in each.marked.marks.items():
            if mark.status in FAILING:
                cases[mark.mistake].append((each, exercise))
    students = {name: len({each.student for each, _ in found}) for name, found in cases.items()}
    named = sorted(filter(None, cases), key=lambda name: (-students[name], name))
    rows = []
    for name in (*named, *cases.keys() & {""}):
        firsts = {exercise: each for each, exercise in reversed(cases[name])}
        examples = ", ".join(
            f'<a href="{firsts[exercise].address}{exercise}"><code>{exercise}</code></a>'
            for exercise in _exercises(some)
            if exercise in firsts
        )
        sections = (each.marked.marks[exercise].section for each, exercise in cases[name])
        where = "<br>".join(
            escape(f"{section.heading} (lesson {section.lesson[:2]})")
            for section in dict.fromkeys(filter(None, sections))
        )
        title = f"<b>{escape(name)}</b>" if name else "failures with no name"
        rows.append(f"<td>{title}</td><td>{students[name]}</td><td>{examples}</td><td>{where}</td>")
    table = _table(("Mistake", "Students", "An example", "Section"), rows)
    return f"<h3>Teach again</h3>{table}" if rows else ""


def _grid(some: Sequence[Listed]) -> str:
    exercises = _exercises(some)
    items = "".join(
        f"<li>{''.join(map(each.link, exercises))}"
        f'<a href="{each.address.partition("#")[0]}" title="{escape(each.marked.file)}">'
        f"<bdi>{escape(name)}</bdi></a></li>"
        for each, name in zip(some, _shortened([each.student for each in some]), strict=True)
    )
    order = ", ".join(f"<code>{name}</code>" for name in exercises)
    return (
        f"<h3>Who has passed what</h3><p>From the left: {order}. Click a mark for its report.</p>"
        f'<ul class="grid" style="column-width:{11 + 1.6 * len(exercises):.0f}em">{items}</ul>'
    )


def _shortened(names: Sequence[str]) -> list[str]:
    """The names, less a long start that they all share."""
    shared = len(re.sub(r"[^\W_]*$", "", os.path.commonprefix(names)))
    is_long = shared > 10 and len(set(names)) > 1
    return [name[shared:] or name for name in names] if is_long else list(names)


def _progress(listed: Sequence[Listed]) -> str:
    rows = []
    for lesson, some in _by_lesson(listed).items():
        for each in some:
            found = each.marked.marks
            links = "".join(each.link(name, f" <code>{name}</code>") for name in found)
            file = f"<br><small>{escape(each.marked.file)}</small>" if len(some) > 1 else ""
            rows.append(
                f"<td>{escape(title_of(lesson))}{file}</td>"
                f"<td>{_statuses([each])[PASSED]} of {len(found)}</td>"
                f'<td class="all"><div class="legend">{links}</div></td>'
            )
    return _table(("Lesson", "Passed", "Exercises"), rows)


def _reports(listed: Listed) -> str:
    reports = "".join(
        f'<section id="{listed.address[1:]}{exercise}">'
        f"{Page(mark.report, LOOKS[mark.status][1])._repr_html_()}{_code(mark)}</section>"
        for exercise, mark in listed.marked.marks.items()
    )
    title, file = escape(title_of(listed.marked.lesson)), escape(listed.marked.file)
    return f'<h2>{title}</h2><p class="file"><bdi>{file}</bdi></p>{reports}'


def _code(mark: Mark) -> str:
    if not mark.code or mark.status == marks.NOT_STARTED:
        return ""
    cells = "".join(f"<pre>{''.join(_numbered(cell))}</pre>" for cell in mark.code)
    shown = "" if mark.status == PASSED else " open"
    return f'<details class="code"{shown}><summary>Your code</summary>{cells}</details>'


def _numbered(cell: str) -> Iterator[str]:
    for place, line in enumerate(cell.rstrip().split("\n"), 1):
        yield f'<span data-line="{place}">{escape(line)}</span>\n'
