"""Brute forces and attempts for the exercises of lesson 02."""

from support.exercises.kinds import brute_force, slip
from support.exercises.tools import first_wins, pool, sequences


@brute_force
def count_games(n, t):
    return sum(sum(s[:-1]) < t and (sum(s) >= t or len(s) == n) for s in sequences(n))


slip("count_games", " or not pool", "")


@brute_force
def winning_picks(n, t):
    return [
        p
        for p in pool(n)
        if t <= sum(pool(n)) and first_wins([q for q in pool(n) if q != p], t - p, turn=1)
    ]


slip("winning_picks", "sum(pool) < total", "False")


@brute_force
def misere_can_i_win(n, t):
    return first_wins(pool(n), t, reaching_wins=False)


slip("misere_can_i_win", "pick < remaining", "pick <= remaining")


@brute_force
def race_wins(largest, remaining):
    return remaining % (largest + 1) > 0


slip("race_wins", "if not race_wins", "if race_wins")
