"""Brute forces and attempts for the exercises of lesson 21."""

from functools import cache
from itertools import combinations, product

from support.exercises.kinds import brute_force, right, slip, slow, wrong
from support.exercises.tools import subsets


@brute_force
def next_row(above, weight, value):
    bags = [(used + k * weight, old + k * value) for used, old in enumerate(above) for k in (0, 1)]
    return [max(worth for used, worth in bags if used <= room) for room in range(len(above))]


slip("next_row", "weight <= room", "weight < room")
slip("next_row", "value + above[", "value + row[")


@brute_force
def equal_halves(numbers):
    return any(2 * sum(group) == sum(numbers) for group in subsets(numbers))


slip("equal_halves", "reversed(range(number, half + 1))", "range(number, half + 1)")
slip("equal_halves", "not odd and ", "")


@right("equal_halves")
def set_of_sums(numbers):
    sums = {0}
    for number in numbers:
        sums |= {amount + number for amount in sums}
    return sum(numbers) / 2 in sums


@brute_force
def fewest_coins(coins, total):
    handfuls = product(*(range(0, total + 1, coin) for coin in coins))
    exact = (zip(parts, coins, strict=True) for parts in handfuls if sum(parts) == total)
    return min((sum(part // coin for part, coin in parts) for parts in exact), default=-1)


slip("fewest_coins", "range(coin, total + 1)", "reversed(range(coin, total + 1))")


@wrong("fewest_coins")
def largest_coin_first(coins, total):
    count = 0
    for coin in sorted(coins, reverse=True):
        count, total = count + total // coin, total % coin
    return -1 if total else count


@brute_force
def cheapest_path(grid):
    rest = [grid[1:]] * (len(grid) > 1) + [[row[1:] for row in grid]] * (len(grid[0]) > 1)
    return grid[0][0] + min(map(cheapest_path, rest), default=0)


slip("cheapest_path", "if i > 0", "if i >= 0")


@brute_force
def edit_distance(a, b):
    """Pair off some letters in order. The others are deleted or inserted."""
    return min(
        len(a) + len(b) - 2 * size + sum(x != y for x, y in zip(ours, theirs, strict=True))
        for size in range(min(len(a), len(b)) + 1)
        for ours, theirs in product(combinations(a, size), combinations(b, size))
    )


slip("edit_distance", "= i + j", "= 0")
slip("edit_distance", "(a[i - 1] != b[j - 1])", "2 * (a[i - 1] != b[j - 1])")


@slow("edit_distance")
def edits_with_no_memo(a, b):
    def edits(i, j):
        if not (i and j):
            return i + j
        if a[i - 1] == b[j - 1]:
            return edits(i - 1, j - 1)
        return 1 + min(edits(i - 1, j), edits(i, j - 1), edits(i - 1, j - 1))

    return edits(len(a), len(b))


@brute_force
def count_copies(text, word):
    return list(combinations(text, len(word))).count(tuple(word))


slip("count_copies", "reversed(range(1, len(word) + 1))", "range(1, len(word) + 1)")


@right("count_copies")
def copies_by_memo(text, word):
    @cache
    def ways(i, j):
        if j == 0 or i == 0:
            return int(j == 0)
        return ways(i - 1, j) + (ways(i - 1, j - 1) if text[i - 1] == word[j - 1] else 0)

    return ways(len(text), len(word)) % (10**9 + 7)
