"""The marks as one page with no script: a class at a glance, or one learner's progress."""

import os
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from html import escape
from pathlib import Path

from perfect_play.delivery.marking.handed_in import as_given, exercises_by_lesson
from perfect_play.delivery.marking.marks import FAILING, FLAGGED, LeftOut, Mark, Marked
from perfect_play.engine.words import counted

SIGNS = {
    "passed": "✓",
    "wrong": "✗",
    "too slow": "S",
    "crashed": "!",
    FLAGGED: "F",
    "not started": "·",
}
MOST_MISTAKES = 15
POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:"

Numbered = Sequence[tuple[int, Marked]]  # The number names the place of a file's reports.


def page(folder: str, marked: Sequence[Marked], left_out: Sequence[LeftOut]) -> bytes:
    """The whole page, for a folder of this name."""
    numbered = list(enumerate(marked))
    lessons = {
        lesson: some
        for lesson in exercises_by_lesson()
        if (some := [(number, one) for number, one in numbered if one.lesson == lesson])
    }
    is_class = len(marked) >= 2 * len(lessons) > 0
    title = escape(f"{'Marks for' if is_class else 'Progress in'} {folder}")
    marks = [mark for one in marked for mark in one.marks.values()]
    passed = sum(mark.status == "passed" for mark in marks)
    summary = f"{passed} of {counted(len(marks), 'exercise')} passed"
    summary += f", in {counted(len({one.file for one in marked}), 'notebook')}."
    if left_out:
        summary += f' <a href="#left-out">{counted(len(left_out), "file")} not marked</a>.'
    legend = "".join(f"<span>{_sign(status)} {status}</span>" for status in SIGNS)
    parts = [f'<h1>{title}</h1><p>{summary}</p><p class="legend">{legend}</p>']
    if is_class:
        parts += [
            _totals(lessons),
            _mistakes(marked, "Teach again"),
            "<h2>Who has passed what</h2>",
        ]
        parts += [_grid(lesson, some) for lesson, some in lessons.items()]
    elif marked:
        parts += [_progress(lessons), _mistakes(marked, "Read again")]
    if left_out:
        rows = [f"<td>{escape(one.file)}</td><td>{escape(one.reason)}</td>" for one in left_out]
        parts += ['<h2 id="left-out">Not marked</h2>', _table(("File", "Why"), rows)]
    if marked:
        parts += ["<h2>Reports</h2>", *(_reports(number, one) for number, one in numbered)]
    style = Path(__file__).with_suffix(".css").read_text(encoding="utf-8")
    body = "\n".join(parts)
    return (
        '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f'<meta http-equiv="Content-Security-Policy" content="{POLICY}">\n'
        f"<title>{title}</title>\n<style>\n{style}</style>\n</head>\n"
        f"<body>{body}</body>\n</html>\n"
    ).encode(errors="backslashreplace")


def _title(lesson: str) -> str:
    own = (heading for heading in as_given(lesson).headings if heading.startswith(lesson[:2]))
    return escape(min(own, default=lesson))


def _table(header: Sequence[str], rows: Sequence[str]) -> str:
    head = "".join(f"<th>{name}</th>" for name in header)
    body = "".join(f"<tr>{row}</tr>" for row in rows)
    return f'<div class="wide"><table><tr>{head}</tr>{body}</table></div>'


def _kind(status: str) -> str:
    return status.replace(" ", "-")


def _sign(status: str) -> str:
    return f'<span class="sign {_kind(status)}">{SIGNS[status]}</span>'


def _link(number: int, exercise: str, mark: Mark, text: str = "") -> str:
    says = f"{exercise}: {mark.status}" + (f" ({mark.mistake})" if mark.mistake else "")
    return (
        f'<a href="#report-{number}-{exercise}" title="{says}" aria-label="{says}">'
        f"{_sign(mark.status)}{text}</a>"
    )


def _totals(lessons: Mapping[str, Numbered]) -> str:
    rows = []
    for lesson, some in lessons.items():
        for index, exercise in enumerate(exercises_by_lesson()[lesson]):
            tally = Counter(one.marks[exercise].status for _, one in some)
            bar = "".join(
                f'<span class="{_kind(status)}" style="flex-grow:{tally[status]}" '
                f'title="{tally[status]} {status}">{sign} {tally[status]}</span>'
                for status, sign in SIGNS.items()
                if tally[status]
            )
            rows.append(
                f"<td>{'' if index else _title(lesson)}</td><td><code>{exercise}</code></td>"
                f"<td>{tally['passed']} of {len(some)}</td>"
                f'<td class="all"><div class="bar">{bar}</div></td>'
            )
    return _table(("Lesson", "Exercise", "Passed", "All the answers"), rows)


def _mistakes(marked: Sequence[Marked], advice: str) -> str:
    """Named mistakes by how many notebooks have them, and then the failures with no name."""
    groups: dict[tuple[bool, str, str], list[tuple[int, str]]] = {}
    for number, one in enumerate(marked):
        for exercise, mark in one.marks.items():
            if mark.status in FAILING:
                name = f"<b>{mark.mistake}</b>" if mark.mistake else f"{exercise}: {mark.status}"
                where = _title(mark.section.lesson if mark.section else one.lesson)
                where += f": <b>{escape(mark.section.heading)}</b>" if mark.section else ""
                groups.setdefault((not mark.mistake, name, where), []).append((number, exercise))
    rows = []
    for (is_unnamed, name, where), cases in groups.items():
        notebooks = len({number for number, _ in cases})
        firsts = {exercise: number for number, exercise in reversed(cases)}
        examples = ", ".join(
            f'<a href="#report-{number}-{exercise}"><code>{exercise}</code></a>'
            for exercise, number in sorted(firsts.items())
        )
        row = f"<td>{name}</td><td>{notebooks}</td><td>{examples}</td><td>{where}</td>"
        rows.append((is_unnamed, -notebooks, row))
    commonest = [row for *_, row in sorted(rows)[:MOST_MISTAKES]]
    table = _table(("Mistake", "Notebooks", "An example", advice), commonest)
    return f"<h2>The most common mistakes</h2>{table}" if rows else ""


def _grid(lesson: str, some: Numbered) -> str:
    exercises = exercises_by_lesson()[lesson]
    files = _shortened([one.file for _, one in some])
    items = "".join(
        f"<li>{''.join(_link(number, *each) for each in one.marks.items())}"
        f'<bdi title="{escape(one.file)}">{escape(file)}</bdi></li>'
        for (number, one), file in zip(some, files, strict=True)
    )
    order = ", ".join(f"<code>{name}</code>" for name in exercises)
    return (
        f"<h3>{_title(lesson)}</h3><p>From the left: {order}. Click a mark for its report.</p>"
        f'<ul class="grid" style="column-width:{9 + 1.6 * len(exercises):.0f}em">{items}</ul>'
    )


def _shortened(files: Sequence[str]) -> list[str]:
    """What tells the files apart: their folders if those do, and no long start that all share."""
    names = [file.rpartition("/")[0] for file in files]
    if not all(names) or len(set(names)) < len(files):
        names = [file.removesuffix(".ipynb") for file in files]
    shared = len(re.sub(r"[^\W_]*$", "", os.path.commonprefix(names)))
    return [name[shared:] or name for name in names] if shared > 10 else names


def _progress(lessons: Mapping[str, Numbered]) -> str:
    rows = []
    for lesson, some in lessons.items():
        for number, one in some:
            passed = sum(mark.status == "passed" for mark in one.marks.values())
            links = (_link(number, *each, f" <code>{each[0]}</code>") for each in one.marks.items())
            file = f"<br><small>{escape(one.file)}</small>" if len(some) > 1 else ""
            rows.append(
                f"<td>{_title(lesson)}{file}</td><td>{passed} of {len(one.marks)}</td>"
                f'<td class="all"><div class="legend">{"".join(links)}</div></td>'
            )
    return _table(("Lesson", "Passed", "Exercises"), rows)


def _reports(number: int, one: Marked) -> str:
    signs = "".join(_sign(mark.status) for mark in one.marks.values())
    file = f"<bdi>{escape(one.file)}</bdi>"
    reports = "".join(
        f'<section id="report-{number}-{exercise}"><h4>{file}</h4>'
        f"{_without_links(mark.html)}{_code(mark)}</section>"
        for exercise, mark in one.marks.items()
    )
    return f'<details class="file"><summary>{file} {signs}</summary>{reports}</details>'


def _without_links(report: str) -> str:
    """A report's links lead to the lessons, which are not beside this page."""
    return re.sub(r"<(/?)a\b[^>]*>", r"<\1i>", report)


def _code(mark: Mark) -> str:
    if not mark.cells or mark.status == "not started":
        return ""
    cells = "".join(f"<pre>{''.join(_numbered(cell))}</pre>" for cell in mark.cells)
    shown = "" if mark.status == "passed" else " open"
    return f'<details class="code"{shown}><summary>The code that ran</summary>{cells}</details>'


def _numbered(cell: str) -> Iterator[str]:
    for number, line in enumerate(cell.split("\n"), 1):
        if line.strip():
            yield f'<span data-line="{number}">{escape(line)}</span>\n'
