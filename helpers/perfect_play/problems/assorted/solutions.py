"""The worked solutions of the twelve practice problems. Each one stands alone."""

from functools import cache
from math import gcd


def digit_duel(number: int) -> bool:
    wins = [False] * (number + 1)  # wins[k]: does the mover win from k?
    for k in range(1, number + 1):
        digits = [int(digit) for digit in str(k) if digit != "0"]
        wins[k] = not wins[k - min(digits)] or not wins[k - max(digits)]
    return wins[number]


def cheese_shop(cheeses: list[int]) -> int:
    @cache
    def takings(i: int, j: int) -> int:
        """The most that cheeses[i..j] can still bring in."""
        if i > j:
            return 0
        day = len(cheeses) - (j - i)
        return max(day * cheeses[i] + takings(i + 1, j), day * cheeses[j] + takings(i, j - 1))

    return takings(0, len(cheeses) - 1)


def count_schedules(n: int, rules: list[tuple[int, int]]) -> int:
    needs = [0] * n  # needs[task]: the mask of the tasks that must come before it
    for earlier, later in rules:
        needs[later] |= 1 << earlier
    ways = [0] * (1 << n)  # ways[mask]: the orders in which these tasks can be done first
    ways[0] = 1
    for mask in range(1 << n):
        for task in range(n):
            if not mask >> task & 1 and mask & needs[task] == needs[task]:
                ways[mask | 1 << task] += ways[mask]
    return ways[-1]


def keep_or_give(slices: list[int]) -> int:
    n = len(slices)
    margin = [0] * (n + 1)  # margin[i]: the margin on slices[i:] of whoever holds the knife
    for i in reversed(range(n)):
        keep = slices[i] - margin[i + 1]
        give = margin[i + 1] - slices[i]
        margin[i] = max(keep, give)
    return margin[0]


def pair_rounds(numbers: list[int]) -> int:
    n = len(numbers)

    @cache
    def score(mask: int) -> int:
        """The most that can still be scored, once the numbers in the mask have gone."""
        this_round = mask.bit_count() // 2 + 1
        free = [i for i in range(n) if not mask >> i & 1]
        best = 0
        for a in free:
            for b in free:
                if a < b:
                    points = this_round * gcd(numbers[a], numbers[b])
                    best = max(best, points + score(mask | 1 << a | 1 << b))
        return best

    return score(0)


def leftovers(row: list[int]) -> int:
    n = len(row)
    before = [0]
    for number in row:
        before.append(before[-1] + number)
    margin = [[0] * n for _ in range(n)]  # margin[i][j]: the mover's margin on row[i..j]
    for i in reversed(range(n)):
        for j in range(i + 1, n):
            drop_left = before[j + 1] - before[i + 1] - margin[i + 1][j]
            drop_right = before[j] - before[i] - margin[i][j - 1]
            margin[i][j] = max(drop_left, drop_right)
    return margin[0][n - 1]


def word_chain(words: list[str]) -> int:
    @cache
    def margin(letter: str, mask: int) -> int:
        """The mover's margin, if the mask is used up and the next word must start so."""
        options = []
        for i, word in enumerate(words):
            if not mask >> i & 1 and word.startswith(letter):
                options.append(len(word) - margin(word[-1], mask | 1 << i))
        return max(options) if options else 0

    return margin("", 0)  # every word starts with ""


def heirlooms(first: list[int], second: list[int]) -> int:
    items = sorted(range(len(first)), key=lambda item: first[item] + second[item], reverse=True)
    margin = 0
    for turn, item in enumerate(items):
        if turn % 2 == 0:
            margin += first[item]
        else:
            margin -= second[item]
    return margin


def lighter_half(row: list[int]) -> int:
    before = [0]
    for number in row:
        before.append(before[-1] + number)

    @cache
    def score(i: int, j: int) -> int:
        """The most that can still be scored from row[i..j]."""
        best = 0
        for k in range(i, j):
            left = before[k + 1] - before[i]
            right = before[j + 1] - before[k + 1]
            if left <= right:
                best = max(best, left + score(i, k))
            if right <= left:
                best = max(best, right + score(k + 1, j))
        return best

    return score(0, len(row) - 1)


def cheapest_kits(n: int, kits: list[tuple[int, list[int]]]) -> int:
    never = sum(price for price, _ in kits) + 1  # dearer than buying the whole shop
    paid = [never] * (1 << n)  # paid[mask]: the least paid so far to own just these tools
    paid[0] = 0
    for price, tools in kits:
        kit = 0
        for tool in tools:
            kit |= 1 << tool
        for mask in range(1 << n):
            paid[mask | kit] = min(paid[mask | kit], paid[mask] + price)
    return paid[-1] if paid[-1] < never else -1


def clear_pairs(tiles: list[int]) -> int:
    @cache
    def most(i: int, j: int) -> int:
        """The most tiles that can be removed from tiles[i..j] by itself."""
        if i >= j:
            return 0
        inside = j - i - 1
        if abs(tiles[i] - tiles[j]) <= 1 and most(i + 1, j - 1) == inside:
            return inside + 2  # the two ends meet, and go last
        best = 0
        for k in range(i, j):
            best = max(best, most(i, k) + most(k + 1, j))
        return best

    return most(0, len(tiles) - 1)


def fewest_strokes(fence: str) -> int:
    @cache
    def strokes(i: int, j: int) -> int:
        """The fewest strokes that paint fence[i..j] by itself."""
        if i == j:
            return 1
        if fence[i] == fence[j]:
            return strokes(i, j - 1)  # the stroke for plank i goes on first, and reaches j
        options = []
        for k in range(i, j):
            options.append(strokes(i, k) + strokes(k + 1, j))
        return min(options)

    return strokes(0, len(fence) - 1)
