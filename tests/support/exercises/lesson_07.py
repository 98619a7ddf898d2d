"""Brute forces and attempts for the exercises of lesson 07."""

from support.exercises.kinds import brute_force, slip
from support.exercises.tools import lead


@brute_force
def greedy_margin(row, sign=1):
    if not row:
        return 0
    rest = row[:-1] if row[-1] > row[0] else row[1:]
    return sign * max(row[0], row[-1]) + greedy_margin(rest, -sign)


slip("greedy_margin", "row[i] >= row[j]", "row[i] > row[j]")


@brute_force
def predict_the_winner(row):
    return lead(row) >= 0


slip("predict_the_winner", ">= 0", "> 0")


@brute_force
def misere_margin(row):
    return lead(row, (min, max))


slip("misere_margin", "min(", "max(")
