"""Brute forces and attempts for the exercises of lesson 05."""

from support.exercises.kinds import brute_force, slip
from support.exercises.tools import first_wins, numbers_in, pool, sequences, subsets


@brute_force
def subset_sums(n):
    return [sum(numbers_in(mask)) for mask in range(2**n)]


slip("subset_sums", "+ largest", "+ largest - 1")


@brute_force
def count_losing(n, total):
    live = [used for used in subsets(pool(n)) if sum(used) < total]
    return sum(not first_wins([p for p in pool(n) if p not in u], total - sum(u)) for u in live)


slip("count_losing", "< total", "<= total")


@brute_force
def count_orders(n, t):
    return sum(sum(s) == t for s in sequences(n))


slip("count_orders", "+= orders[mask]", "+= 1")


@brute_force
def next_masks(mask, n):
    used = set(numbers_in(mask))
    sets = enumerate(set(numbers_in(later)) for later in range(2**n))
    return [later for later, more in sets if used < more and len(more - used) == 1]


slip("next_masks", "if not mask & bit", "if True")
