"""Brute forces and attempts for the exercises of lesson 08."""

from support.exercises.kinds import brute_force, slip
from support.exercises.tools import lead
from support.games import brute


@brute_force
def first_score(row):
    return brute.scores(row)[0]


slip("first_score", "min(", "max(")


@brute_force
def row_margin(row):
    return lead(row)


slip("row_margin", "range(2, n + 1)", "range(2, n)")


@brute_force
def take_one_or_two(row):
    return lead(row, sizes=(1, 2))


slip("take_one_or_two", "if i < j", "if i + 1 < j")


@brute_force
def longer_margins(row, shorter):
    count = len(shorter) - 1
    return [lead(row[i : len(row) - count + 1 + i]) for i in range(count)]


slip("longer_margins", "shorter[i + 1]", "shorter[i]")
