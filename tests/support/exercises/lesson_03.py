"""Brute forces and attempts for the exercises of lesson 03."""

from functools import cache
from itertools import pairwise

from support.exercises.kinds import brute_force, slip, small_only, wrong
from support.exercises.tools import first_wins, pool, sequences, subsets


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


@wrong("can_i_win")
def key_of_the_extremes(n, total):
    memo = {}

    def wins(left, remaining):
        key = remaining, min(left), max(left)
        if key not in memo:
            memo[key] = any(p >= remaining or not wins(left - {p}, remaining - p) for p in left)
        return memo[key]

    return total <= sum(pool(n)) and wins(frozenset(pool(n)), total)


@wrong("can_i_win")
def key_of_the_count(n, total):
    memo = {}

    def wins(left, remaining):
        key = remaining, len(left), max(left)
        if key not in memo:
            memo[key] = any(p >= remaining or not wins(left - {p}, remaining - p) for p in left)
        return memo[key]

    return total <= sum(pool(n)) and wins(frozenset(pool(n)), total)


@small_only("can_i_win")
def memo_of_fixed_size(n, total):
    memo = [None] * (1 << 14)

    def wins(mask, remaining):
        if memo[mask] is None:
            memo[mask] = any(
                i + 1 >= remaining or not wins(mask | 1 << i, remaining - i - 1)
                for i in range(n)
                if not mask >> i & 1
            )
        return memo[mask]

    return total <= sum(pool(n)) and wins(0, total)


@small_only("can_i_win")
def no_early_exit(n, total):
    @cache
    def wins(mask, remaining):
        verdict = False
        for i in range(n):
            if not mask >> i & 1 and (
                i + 1 >= remaining or not wins(mask | 1 << i, remaining - i - 1)
            ):
                verdict = True
        return verdict

    return total <= sum(pool(n)) and wins(0, total)


@brute_force
def count_races(largest, total):
    stops = ((0, *between, total) for between in subsets(range(1, total)))
    return sum(all(b - a <= largest for a, b in pairwise(race)) for race in stops)


slip("count_races", "memo[remaining] = count", "memo[remaining] = 1")


@brute_force
def any_pool(numbers, t):
    return t == 0 or (t <= sum(numbers) and first_wins(numbers, t))


slip("any_pool", "pick >= remaining", "pick > remaining")
