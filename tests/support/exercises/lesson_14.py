"""Brute forces and attempts for the exercises of lesson 14."""

from collections import Counter
from functools import cache
from itertools import count, pairwise, permutations, product

from support.exercises.kinds import brute_force, right, slip, small_only, wrong


@brute_force
def fewest_insertions(text):
    texts = {text}
    for inserted in count():
        if any(t == t[::-1] for t in texts):
            return inserted
        texts = {t[:k] + c + t[k:] for t in texts for k in range(len(t) + 1) for c in set(text)}


slip("fewest_insertions", "min(", "max(")


@wrong("fewest_insertions")
def mismatched_pairs(text):
    return sum(a != b for a, b in zip(text, text[::-1], strict=True)) // 2


@right("fewest_insertions")
def on_slices(text):
    @cache
    def needed(t):
        if len(t) < 2:
            return 0
        return needed(t[1:-1]) if t[0] == t[-1] else 1 + min(needed(t[1:]), needed(t[:-1]))

    return needed(text)


@brute_force
def tipping_cost(piles):
    costs = [
        min(a, b) + tipping_cost([*piles[:k], a + b, *piles[k + 2 :]])
        for k, (a, b) in enumerate(pairwise(piles))
    ]
    return min(costs, default=0)


slip("tipping_cost", "piles[k + 1 : j + 1]", "piles[k + 1 : j]")


def strategies(low, high):
    """For every way of guessing: its first guess, and what each secret then costs."""
    if low > high:
        return [(None, [])]
    return [
        (guess, [0, *(guess + paid for paid in below + above)])
        for guess in range(low, high + 1)
        for (_, below), (_, above) in product(
            strategies(low, guess - 1), strategies(guess + 1, high)
        )
    ]


@brute_force
def guess_money(n):
    return min(max(paid) for _, paid in strategies(1, n))


slip("guess_money", "guess + max(", "guess + min(")


@brute_force
def cutting_cost(length, marks):
    def cost(order):
        cuts, paid = [0, length], 0
        for mark in order:
            paid += min(c for c in cuts if c > mark) - max(c for c in cuts if c < mark)
            cuts.append(mark)
        return paid

    return min(map(cost, permutations(marks)))


slip("cutting_cost", "points[j] - points[i]", "j - i")


@wrong("cutting_cost")
def nearest_the_middle(length, marks):
    if not marks:
        return 0
    cut = min(marks, key=lambda mark: abs(2 * mark - length))
    left = nearest_the_middle(cut, [m for m in marks if m < cut])
    return length + left + nearest_the_middle(length - cut, [m - cut for m in marks if m > cut])


@right("cutting_cost")
def by_distances(length, marks):
    @cache
    def cost(a, b):
        return min((b - a + cost(a, m) + cost(m, b) for m in marks if a < m < b), default=0)

    return cost(0, length)


@brute_force
def pull_cards(cards):
    inner = range(1, len(cards) - 1)
    costs = (cards[k - 1] * cards[k + 1] + pull_cards(cards[:k] + cards[k + 1 :]) for k in inner)
    return min(costs, default=0)


slip("pull_cards", "min(options)", "max(options)")


@wrong("pull_cards")
def splits_at_the_first(cards):
    @cache
    def cost(i, j):
        options = (
            cards[k - 1] * cards[k + 1] + cost(i, k - 1) + cost(k + 1, j) for k in range(i, j + 1)
        )
        return min(options, default=0)

    return cost(1, len(cards) - 2)


@wrong("pull_cards")
def cheapest_card_first(cards):
    if len(cards) == 2:
        return 0
    cost, k = min((cards[k - 1] * cards[k + 1], k) for k in range(1, len(cards) - 1))
    return cost + cheapest_card_first(cards[:k] + cards[k + 1 :])


@right("pull_cards")
def between_walls(cards):
    cost = Counter()
    for gap in range(2, len(cards)):
        for i in range(len(cards) - gap):
            j = i + gap
            cost[i, j] = cards[i] * cards[j] + min(cost[i, k] + cost[k, j] for k in range(i + 1, j))
    return cost[0, len(cards) - 1]


def cutting_only_at(chosen, length, marks):
    @cache
    def cost(a, b):
        inside = sorted((m for m in marks if a < m < b), key=lambda m: abs(2 * m - a - b))
        return min((b - a + cost(a, m) + cost(m, b) for m in chosen(inside, a + b)), default=0)

    return cost(0, length)


@wrong("cutting_cost")
def two_nearest_the_middle(length, marks):
    return cutting_only_at(lambda inside, ends: inside[:2], length, marks)


@wrong("cutting_cost")
def nearest_on_each_side(length, marks):
    def chosen(inside, ends):
        return [m for m in inside if 2 * m <= ends][:1] + [m for m in inside if 2 * m >= ends][:1]

    return cutting_only_at(chosen, length, marks)


@small_only("cutting_cost")
def over_every_position(length, marks):
    marked = set(marks)

    @cache
    def cost(a, b):
        cuts = filter(marked.__contains__, range(a + 1, b))
        return min((b - a + cost(a, m) + cost(m, b) for m in cuts), default=0)

    return cost(0, length)


@wrong("pull_cards")
def the_smallest_or_an_end_goes_last(cards):
    @cache
    def cost(i, j):
        if i > j:
            return 0
        lasts = (i, j, min(range(i, j + 1), key=cards.__getitem__))
        return cards[i - 1] * cards[j + 1] + min(cost(i, k - 1) + cost(k + 1, j) for k in lasts)

    return cost(1, len(cards) - 2)
