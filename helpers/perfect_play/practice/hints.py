"""Help with an exercise, given only when it is asked for."""

from collections import Counter

from perfect_play.practice.exercises import find
from perfect_play.practice.pages import BLUE, Code, Page, Words

_asked: Counter[str] = Counter()


def hint(exercise: str) -> Page:
    """The next hint for an exercise. After the last one, the hints start again."""
    hints = find(exercise).hints
    number = _asked[exercise] % len(hints) + 1
    _asked[exercise] += 1
    if number < len(hints):
        more = "Run this again for the next hint."
    else:
        more = f'That was the last hint. `solution("{exercise}")` shows a worked solution.'
    return Page((Words(hints[number - 1], f"Hint {number} of {len(hints)}."), Words(more)), BLUE)


def solution(exercise: str) -> Page:
    """A worked solution, and why it works."""
    found = find(exercise)
    return Page((Words(found.explanation, "One solution."), Code(found.solution)), BLUE)
