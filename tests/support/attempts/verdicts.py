"""`check` without the search for the faulty line, for tests of the verdict alone."""

from unittest.mock import patch

from perfect_play.course.catalogue import find
from perfect_play.tutor import checker
from perfect_play.tutor.checker import examine


def check(exercise, attempt):
    return examine(find(exercise), attempt, effort=0)


def is_too_slow(exercise, attempt):
    """Without asking why, which takes longer than the verdict."""
    with patch.multiple(checker, diagnose=lambda lab: None, their_run=lambda *args: None):
        return check(exercise, attempt).status == "too slow"
