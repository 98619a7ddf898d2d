"""For each exercise of lessons 13 to 16: a brute force, and a slip in its worked solution."""

from functools import cache
from itertools import combinations, count, pairwise, permutations, product
from math import gcd


def subsets(items):
    return [c for size in range(len(items) + 1) for c in combinations(items, size)]


def minimax(position, moves, sign=1):
    """The first player's lead. `moves(position, sign)` gives (points, the next position)."""
    leads = [
        sign * points + minimax(after, moves, -sign) for points, after in moves(position, sign)
    ]
    return (max if sign > 0 else min)(leads, default=0)


def from_the_front(piles, allowed):
    """The first player's lead, if `allowed(takes so far)` gives the sizes of a take."""

    def moves(takes, sign):
        rest = piles[sum(takes) :]
        return [(sum(rest[:k]), (*takes, k)) for k in allowed(takes) if k <= len(rest)]

    return minimax((), moves)


def best_trades(prices, fee):
    days = (chosen for chosen in subsets(prices) if len(chosen) % 2 == 0)
    return max(sum(d[1::2]) - sum(d[::2]) - fee * len(d) // 2 for d in days)


def fewest_insertions(text):
    texts = {text}
    for inserted in count():
        if any(t == t[::-1] for t in texts):
            return inserted
        texts = {t[:k] + c + t[k:] for t in texts for k in range(len(t) + 1) for c in set(text)}


def cutting_cost(length, marks):
    def cost(order):
        cuts, paid = [0, length], 0
        for mark in order:
            paid += min(c for c in cuts if c > mark) - max(c for c in cuts if c < mark)
            cuts.append(mark)
        return paid

    return min(map(cost, permutations(marks)))


def pull_cards(cards):
    inner = range(1, len(cards) - 1)
    costs = (cards[k - 1] * cards[k + 1] + pull_cards(cards[:k] + cards[k + 1 :]) for k in inner)
    return min(costs, default=0)


def most_carried(weights, limit, rides):
    """Each person is given a ride, or ride 0, which is staying behind."""
    return max(
        sum(map(bool, plan))
        for plan in product(range(rides + 1), repeat=len(weights))
        if all(
            sum(w for w, given in zip(weights, plan, strict=True) if given == ride) <= limit
            for ride in range(1, rides + 1)
        )
    )


@cache
def digit_duel(number, first=True):
    if number == 0:
        return not first
    digits = sorted(str(number).replace("0", ""))
    results = [digit_duel(number - int(digits[end]), not first) for end in (0, -1)]
    return any(results) if first else all(results)


def cheese_shop(cheeses):
    def takings(ends):
        shelf = list(cheeses)
        return sum(day * shelf.pop(end) for day, end in enumerate(ends, 1))

    return max(map(takings, product((0, -1), repeat=len(cheeses))))


def keep_or_give(slices, holder=0, scores=(0, 0)):
    if not slices:
        return scores[0] - scores[1]
    to_first = keep_or_give(slices[1:], 1, (scores[0] + slices[0], scores[1]))
    to_second = keep_or_give(slices[1:], 0, (scores[0], scores[1] + slices[0]))
    return (max, min)[holder](to_first, to_second)


def word_chain(words):
    def moves(said, sign):
        free = (word for word in words if word not in said)
        return [(len(w), [*said, w]) for w in free if not said or said[-1][-1] == w[0]]

    return minimax([], moves)


def heirlooms(first, second):
    def moves(left, sign):
        return [((first if sign > 0 else second)[item], left - {item}) for item in left]

    return minimax(set(range(len(first))), moves)


def lighter_half(row):
    cuts = [(row[:k], row[k:]) for k in range(1, len(row))]
    kept = [part for parts in cuts for part in parts if 2 * sum(part) <= sum(row)]
    return max((sum(part) + lighter_half(part) for part in kept), default=0)


def cheapest_kits(n, kits):
    enough = (c for c in subsets(kits) if len({tool for _, tools in c for tool in tools}) == n)
    return min((sum(price for price, _ in chosen) for chosen in enough), default=-1)


def clear_pairs(tiles):
    close = [k for k in range(len(tiles) - 1) if tiles[k] - tiles[k + 1] in (-1, 0, 1)]
    return max((2 + clear_pairs(tiles[:k] + tiles[k + 2 :]) for k in close), default=0)


def fewest_strokes(fence):
    """Paint in every way, keeping only which planks are right."""
    strokes = list(product(combinations(range(len(fence) + 1), 2), set(fence)))
    fences = {(False,) * len(fence)}
    for made in count():
        if any(map(all, fences)):
            return made
        fences = {
            (*right[:i], *(wanted == colour for wanted in fence[i:j]), *right[j:])
            for right in fences
            for (i, j), colour in strokes
        }


BRUTE = {
    "stretch_sums": lambda values, stretches: [sum(values[i : j + 1]) for i, j in stretches],
    "front_margin": lambda piles: from_the_front(piles, lambda takes: (1, 2, 3)),
    "no_copying": lambda piles: from_the_front(piles, lambda takes: {1, 2, 3} - set(takes[-1:])),
    "best_trades": best_trades,
    "fewest_insertions": fewest_insertions,
    "cutting_cost": cutting_cost,
    "pull_cards": pull_cards,
    "divisible_orders": lambda n: sum(
        all(max(pair) % min(pair) == 0 for pair in enumerate(order, 1))
        for order in permutations(range(1, n + 1))
    ),
    "shortest_route": lambda distance: min(
        sum(distance[a][b] for a, b in pairwise(route))
        for route in permutations(range(len(distance)))
    ),
    "count_routes": lambda flights, prime: (
        sum(
            route[0] == 0 and all(b in flights[a] for a, b in pairwise(route))
            for route in permutations(range(len(flights)))
        )
        % prime
    ),
    "most_carried": most_carried,
    "digit_duel": digit_duel,
    "cheese_shop": cheese_shop,
    "count_schedules": lambda n, rules: sum(
        all(when[a] < when[b] for a, b in rules) for when in permutations(range(n))
    ),
    "keep_or_give": keep_or_give,
    "pair_rounds": lambda numbers: max(
        sum((k // 2 + 1) * gcd(*order[k : k + 2]) for k in range(0, len(order), 2))
        for order in permutations(numbers)
    ),
    "leftovers": lambda row: minimax(
        row, lambda row, sign: [(sum(rest), rest) for rest in (row[1:], row[:-1]) if row]
    ),
    "word_chain": word_chain,
    "heirlooms": heirlooms,
    "lighter_half": lighter_half,
    "cheapest_kits": cheapest_kits,
    "clear_pairs": clear_pairs,
    "fewest_strokes": fewest_strokes,
}

SLIPS = {
    "stretch_sums": ("before[j + 1]", "before[j]"),
    "front_margin": ("- margin[i + take]", "+ margin[i + take]"),
    "no_copying": ("margin(0, 0)", "margin(0, 1)"),
    "best_trades": ("- fee ", ""),
    "fewest_insertions": ("min(", "max("),
    "cutting_cost": ("points[j] - points[i]", "j - i"),
    "pull_cards": ("min(options)", "max(options)"),
    "divisible_orders": ("+= ways[mask]", "+= 1"),
    "shortest_route": ("rest(start, 1 << start)", "rest(start, 1)"),
    "count_routes": ("count % prime", "count"),
    "most_carried": ("<= limit", "< limit"),
    "digit_duel": (" or not ", " and not "),
    "cheese_shop": ("(j - i)", "(j - i + 1)"),
    "count_schedules": ("ways[0] = 1", "ways[0] = 0"),
    "keep_or_give": ("give = margin[i + 1]", "give = -margin[i + 1]"),
    "pair_rounds": ("// 2 + 1", "+ 1"),
    "leftovers": ("before[j] - before[i]", "before[j + 1] - before[i]"),
    "word_chain": ("word[-1]", "word[0]"),
    "heirlooms": ("first[item] + second[item]", "first[item] - second[item]"),
    "lighter_half": ("right <= left", "right < left"),
    "cheapest_kits": ("kit |= ", "kit = "),
    "clear_pairs": ("<= 1", "< 1"),
    "fewest_strokes": ("strokes(i, j - 1)", "strokes(i, j - 1) + 1"),
}
