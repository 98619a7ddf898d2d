"""Brute forces and attempts for the exercises of lesson 07."""

from functools import cache

from support.exercises.kinds import brute_force, slip, small_only, wrong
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


@wrong("predict_the_winner")
def looks_two_moves_ahead(row):
    margin, sign = 0, 1
    while len(row) > 4:
        left = row[0] - max(row[1], row[-1]) >= row[-1] - max(row[0], row[-2])
        margin += sign * row.pop(0 if left else -1)
        sign = -sign
    return margin + sign * lead(row) >= 0


@wrong("predict_the_winner")
def even_rows_are_won_by_colour(row):
    def margin(rest):
        return abs(sum(rest[::2]) - sum(rest[1::2]))

    return len(row) % 2 == 0 or max(row[0] - margin(row[1:]), row[-1] - margin(row[:-1])) >= 0


@small_only("predict_the_winner")
def a_million_for_infinity(row):
    @cache
    def margin(i, j):
        if i > j:
            return 0
        best = -(10**6)
        for option in (row[i] - margin(i + 1, j), row[j] - margin(i, j - 1)):
            best = max(best, option)
        return best

    return margin(0, len(row) - 1) >= 0


@brute_force
def greedy_scores(row):
    difference = greedy_margin(row)
    return [(sum(row) + difference) // 2, (sum(row) - difference) // 2]


slip("greedy_scores", "1 - mover", "1")
