"""Brute forces and attempts for the exercises of lesson 01."""

from support.exercises.kinds import brute_force, slip, wrong
from support.exercises.tools import pool
from support.games import brute


@brute_force
def race_move(largest, left):
    return sum(
        step for step in pool(min(largest, left)) if not brute.race_wins(largest, left - step)
    )


slip("race_move", "(largest + 1)", "largest")


@brute_force
def nim(stones):
    return brute.race_wins(3, stones)


slip("nim", "(1, 2, 3)", "(1, 2)")


@brute_force
def misere_nim(stones):
    return stones % 4 != 1


slip("misere_nim", "[True]", "[False]")


@wrong("race_move")
def only_short_races_or_short_steps(largest, left):
    return left % (largest + 1) if left < 13 or largest < 4 else 0


@brute_force
def one_verdict(after):
    return sum(after) < len(after)


slip("one_verdict", "not opponent_wins", "opponent_wins")
