"""Brute forces and attempts for the exercises of lesson 04."""

from support.exercises.kinds import brute_force, slip
from support.exercises.tools import first_wins, from_flags, numbers_in, pool


@brute_force
def mask_of(numbers):
    return from_flags(p in numbers for p in pool(20))


slip("mask_of", "|=", "=")


@brute_force
def free_numbers(mask, n):
    return sorted(set(pool(n)) - set(numbers_in(mask)))


slip("free_numbers", "not mask", "mask")


@brute_force
def exact_total(n, t):
    return first_wins(pool(n), t, may_pass=False)


slip("exact_total", "min(n, remaining)", "n")


@brute_force
def single_bits(mask):
    return [2 ** (number - 1) for number in numbers_in(mask)]


slip("single_bits", "mask & -mask", "mask")
