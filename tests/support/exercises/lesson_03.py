"""Brute forces and attempts for the exercises of lesson 03."""

from support.exercises.kinds import brute_force, slip
from support.exercises.tools import first_wins, pool, sequences


@brute_force
def count_nodes(n, t):
    return sum(sum(s[:-1]) < t for s in sequences(n))


slip("count_nodes", "1 + sum", "sum")


@brute_force
def can_i_win(n, t):
    return t == 0 or (t <= sum(pool(n)) and first_wins(pool(n), t))


slip("can_i_win", "range(1, n + 1)", "range(n + 1)")


@brute_force
def use_twice(n, t):
    return t == 0 or (t <= 2 * sum(pool(n)) and first_wins(2 * pool(n), t))


slip("use_twice", "n * (n + 1) <", "n * (n + 1) // 2 <")
