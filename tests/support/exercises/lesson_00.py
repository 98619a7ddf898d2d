"""Brute forces and attempts for the exercises of lesson 00."""

from support.exercises.kinds import brute_force, slip


@brute_force
def pool_sum(n):
    return n * (n + 1) // 2


slip("pool_sum", "n + 1", "n")
