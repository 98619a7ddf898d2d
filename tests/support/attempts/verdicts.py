"""`check` without the search for the faulty line, for tests of the verdict alone."""

from perfect_play.course.catalogue import find
from perfect_play.tutor.checker import examine


def check(exercise, attempt):
    return examine(find(exercise), attempt, effort=0)
