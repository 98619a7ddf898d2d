"""The course's exercises by name: checking one, and asking for help with it."""

import sys
from collections import Counter
from typing import Any

from perfect_play.course import journal
from perfect_play.course.catalogue import find
from perfect_play.runtime.source import text_of
from perfect_play.tutor.cells import NOT_GIVEN, meant
from perfect_play.tutor.checker import examine
from perfect_play.tutor.pages import BLUE, Block, Code, Page, Words
from perfect_play.tutor.reports import Report
from perfect_play.tutor.shuffling import shuffled

_asked: Counter[str] = Counter()


def check(exercise: str, attempt: Any = NOT_GIVEN) -> Report:
    """Try an attempt at an exercise, and report what is wrong with it, if anything.

    The attempt is what the calling cell defines: a function of the exercise's name, or a
    `class Solution`. Or give a function, such a class, an instance of one, or source text.

    >>> check("nim", lambda stones: stones % 4 != 0).status
    'passed'
    >>> report = check("nim", lambda stones: stones % 2 == 1)
    >>> report.status, report.example, report.expected, report.got
    ('wrong', (2,), True, False)
    """
    task, caller = find(exercise), sys._getframe(1)
    report = examine(task, meant(attempt, (task.name, *task.methods), caller), full_size=True)
    if task.lesson and report.status != "not started":
        cell = text_of(caller.f_code.co_filename)
        journal.note_check(task.name, report.status, report.full_size, cell)
    return report


def hint(exercise: str) -> Page:
    """The next hint for an exercise, and after the last its solution's lines, shuffled.

    Then the hints start again.
    """
    task = find(exercise)
    steps: list[tuple[Block, ...]] = [
        (Words(words, f"Hint {number} of {len(task.hints)}."),)
        for number, words in enumerate(task.hints, 1)
    ]
    if not steps:
        return Page((Words("This exercise has no hints."),), BLUE)
    if lines := shuffled(task):
        steps.append(lines)
    number = _asked[exercise] % len(steps) + 1
    _asked[exercise] += 1
    if number < len(task.hints):
        more = "Run this again for the next hint."
    elif number < len(steps):
        more = "Run this again for the lines of a solution, to put in order."
    else:
        more = "That was the last hint."
        if task.solution:
            more += f' `solution("{exercise}")` shows a worked solution.'
    return Page((*steps[number - 1], Words(more)), BLUE)


def solution(exercise: str) -> Page:
    """A worked solution, and why it works."""
    task = find(exercise)
    if not task.solution:
        return Page((Words("Homework comes with no worked solution."),), BLUE)
    journal.note("solution", task.name)
    return Page((Words(task.explanation, "One solution."), Code(task.solution)), BLUE)
