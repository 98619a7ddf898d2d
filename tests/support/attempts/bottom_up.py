"""Bottom-up functions in many styles, as learners write them."""

from collections import defaultdict
from math import inf

import numpy as np


def colour_line(largest, total):
    wins = []
    for remaining in range(total + 1):
        moves = range(1, min(largest, remaining) + 1)
        wins.append(any(not wins[remaining - move] for move in moves))
    return wins


def nim_by_breaks(stones):
    wins = bytearray(stones + 1)
    for left in range(1, stones + 1):
        for take in (1, 2, 3):
            if take <= left and not wins[left - take]:
                wins[left] = 1
                break
    return wins[stones]


def cell_margin(margin, row, i, j):
    if i == j:
        return row[i]
    return max(row[i] - margin[i + 1][j], row[j] - margin[i][j - 1])


def margin_table(row):
    n = len(row)
    margin = [[0] * n for _ in range(n)]
    for i in reversed(range(n)):
        for j in range(i, n):
            margin[i][j] = cell_margin(margin, row, i, j)
    return margin


def margin_upward(row):
    n = len(row)
    margin = [[0] * n for _ in range(n)]
    for i in range(n):
        for j in range(i, n):
            margin[i][j] = cell_margin(margin, row, i, j)
    return margin[0][-1]


def margin_aliased(row):
    n = len(row)
    margin = [[0] * n] * n
    for i in reversed(range(n)):
        for j in range(i, n):
            margin[i][j] = cell_margin(margin, row, i, j)
    return margin[0][-1]


def margin_in_numpy(row):
    n = len(row)
    margin = np.zeros((n, n), dtype=int)
    for i in reversed(range(n)):
        margin[i, i] = row[i]
        for j in range(i + 1, n):
            margin[i][j] = max(row[i] - margin[i + 1, j], row[j] - margin[i][j - 1])
    return margin[0, -1]


def margin_in_a_dict(row):
    margin = {}
    for i in reversed(range(len(row))):
        for j in range(i, len(row)):
            left = row[i] - margin.get((i + 1, j), 0)
            right = row[j] - margin.get((i, j - 1), 0)
            margin[i, j] = max(left, right)
    return margin[0, len(row) - 1]


def margin_by_rows(row):
    n = len(row)
    margin = [[None] * n for _ in range(n)]
    for i in reversed(range(n)):
        here = margin[i]
        here[i] = row[i]
        j = i + 1
        while j < n:
            here[j] = max(row[i] - margin[i + 1][j], row[j] - here[j - 1])
            j += 1
    return margin[0][-1]


class Solution:
    def margin(self, row):
        self.row, self.table = row, defaultdict(dict)
        for length in range(len(row)):
            for i in range(len(row) - length):
                self.fill(i, i + length)
        return self.table[0][len(row) - 1]

    def fill(self, i, j):
        self.table[i][j] = cell_margin(self.table, self.row, i, j)


def one_row_margin(row):
    margin = list(row)
    for i in reversed(range(len(row))):
        for j in range(i + 1, len(row)):
            margin[j] = max(row[i] - margin[j], row[j] - margin[j - 1])
    return margin[-1]


def merge_cost(piles):
    n = len(piles)
    before = [0]
    for pile in piles:
        before.append(before[-1] + pile)
    cost = [[0] * n for _ in range(n)]
    for length in range(2, n + 1):
        for i in range(n - length + 1):
            j = i + length - 1
            best = inf
            for k in range(i, j):
                best = min(best, cost[i][k] + cost[k + 1][j])
            cost[i][j] = best + before[j + 1] - before[i]
    return cost[0][n - 1]


def merge_in_one_line(piles):
    n = len(piles)
    cost = [[0] * n for _ in range(n)]
    for i in reversed(range(n)):
        for j in range(i + 1, n):
            cost[i][j] = sum(piles[i : j + 1]) + min(
                cost[i][k] + cost[k + 1][j] for k in range(i, j)
            )
    return cost[0][n - 1]


def palindrome(text):
    n = len(text)
    longest = [[0] * n for _ in range(n)]
    for i in reversed(range(n)):
        longest[i][i] = 1
        for j in range(i + 1, n):
            if text[i] == text[j]:
                longest[i][j] = longest[i + 1][j - 1] + 2
            else:
                longest[i][j] = max(longest[i + 1][j], longest[i][j - 1])
    return longest[0][n - 1]


def piles_game(piles):
    n = len(piles)
    rest = [0] * (n + 1)
    for i in reversed(range(n)):
        rest[i] = rest[i + 1] + piles[i]
    best = [[0] * (n + 1) for _ in range(n + 1)]
    for i in reversed(range(n)):
        for m in range(1, n + 1):
            takes = range(1, min(2 * m, n - i) + 1)
            best[i][m] = max(rest[i] - best[i + x][max(m, x)] for x in takes)
    return best[0][1]


def assignment(cost):
    n = len(cost)
    best = [inf] * (1 << n)
    best[0] = 0
    for mask in range((1 << n) - 1):
        here, worker = best[mask], mask.bit_count()
        for job in range(n):
            if not mask >> job & 1:
                best[mask | 1 << job] = min(best[mask | 1 << job], here + cost[worker][job])
    return best[-1]


def orders(n):
    ways = defaultdict(int, {0: 1})
    for mask in range(1 << n):
        if not ways[mask]:
            continue
        for k in range(n):
            if not mask & 1 << k:
                ways[mask | 1 << k] += ways[mask]
    return ways[(1 << n) - 1]


def tour(distance):
    n = len(distance)
    best = [[inf] * n for _ in range(1 << n)]
    best[1][0] = 0
    for mask in range(1 << n):
        for city in range(n):
            if best[mask][city] == inf:
                continue
            for to in range(n):
                length = best[mask][city] + distance[city][to]
                if not mask >> to & 1 and length < best[mask | 1 << to][to]:
                    best[mask | 1 << to][to] = length
    return min(best[-1][city] + distance[city][0] for city in range(n))


def lift(weights, limit):
    best = [None] * (1 << len(weights))
    best[0] = (1, 0)
    for mask in range(1, len(best)):
        options = []
        for k, weight in enumerate(weights):
            if mask >> k & 1:
                rides, load = best[mask ^ 1 << k]
                fits = load + weight <= limit
                options.append((rides, load + weight) if fits else (rides + 1, weight))
        best[mask] = min(options)
    return best[-1][0]


def subsets_that_make(numbers, total):
    ways = [1] + [0] * total
    for number in numbers:
        for amount in range(total, number - 1, -1):
            ways[amount] += ways[amount - number]
    return ways[total]


def common(a, b):
    previous = [0] * (len(b) + 1)
    for x in a:
        current = [0] * (len(b) + 1)
        for j, y in enumerate(b, 1):
            current[j] = previous[j - 1] + 1 if x == y else max(previous[j], current[j - 1])
        previous = current
    return previous[-1]


def pascal(n):
    rows = [[1]]
    for i in range(1, n):
        row = [1]
        for j in range(1, i):
            row.append(rows[i - 1][j - 1] + rows[i - 1][j])
        row.append(1)
        rows.append(row)
    return rows


def stairs(n):
    ways = [1] * (n + 1)
    for step in range(2, n + 1):
        ways[step] = sum(ways[step - 2 : step])
    return ways[n]


DISTANCES = [[0, 10, 15, 20], [10, 0, 35, 25], [15, 35, 0, 30], [20, 25, 30, 0]]
RIGHT = [
    (colour_line, (3, 9)),
    (nim_by_breaks, (9,)),
    (margin_table, ([1, 5, 233, 7],)),
    (margin_in_numpy, ([1, 5, 233, 7],)),
    (margin_in_a_dict, ([1, 5, 233, 7],)),
    (margin_by_rows, ([1, 5, 233, 7],)),
    (Solution().margin, ([1, 5, 233, 7],)),
    (one_row_margin, ([1, 5, 233, 7],)),
    (merge_cost, ([10, 20, 30, 40, 5, 25, 15, 35],)),
    (merge_in_one_line, ([10, 20, 30, 40],)),
    (palindrome, ("character",)),
    (piles_game, ([2, 7, 9, 4, 4, 1, 8, 3],)),
    (assignment, ([[9, 2, 7, 8], [6, 4, 3, 7], [5, 8, 1, 8], [7, 6, 9, 4]],)),
    (orders, (3,)),
    (tour, (DISTANCES,)),
    (lift, ([4, 8, 6, 1], 10)),
    (subsets_that_make, ([2, 3, 2], 7)),
    (common, ("stone", "note")),
    (pascal, (5,)),
    (stairs, (6,)),
]
