"""Brute forces and attempts for the exercises of lesson 11."""

from support.exercises.kinds import brute_force, slip
from support.exercises.tools import from_flags, numbers_in, subsets


@brute_force
def paired_losses(n):
    return [total for total in range(1, sum(range(n + 1)) + 1) if total % (n + 1) == 0]


slip("paired_losses", "whole_pool + 1", "whole_pool")


@brute_force
def masks_without(n, p):
    return from_flags(p not in numbers_in(m) for m in range(2**n))


slip("masks_without", "(number - 1)", "number")


@brute_force
def masks_below(n, limit):
    return from_flags(sum(numbers_in(m)) < limit for m in range(2**n))


slip("masks_below", "< limit", "<= limit")


@brute_force
def reachable_sums(values):
    return sum(2**s for s in set(map(sum, subsets(values))))


slip("reachable_sums", "|=", "=")
