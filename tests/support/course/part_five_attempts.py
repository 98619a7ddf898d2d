"""For each exercise of lessons 13 to 16: plausible wrong ideas, and a second right style."""

from collections import Counter
from functools import cache
from itertools import accumulate, combinations, pairwise
from math import gcd, inf

from perfect_play.problems.assorted import solutions

WRONG, RIGHT = [], {}


def wrong(name):
    return lambda attempt: WRONG.append((name, attempt)) or attempt


def right(name):
    return lambda attempt: RIGHT.setdefault(name, attempt)


def unused(mask, n):
    return [i for i in range(n) if not mask & 1 << i]


@wrong("stretch_sums")
def prefix_too_many(values, stretches):
    return [sum(values[: j + 1]) - sum(values[: i + 1]) for i, j in stretches]


@right("stretch_sums")
def by_accumulate(values, stretches):
    upto = list(accumulate(values))
    return [upto[j] - upto[i] + values[i] for i, j in stretches]


@wrong("front_margin")
def grabs_the_most(piles):
    take = max((1, 2, 3), key=lambda k: sum(piles[:k]))
    return sum(piles[:take]) - grabs_the_most(piles[take:]) if piles else 0


@wrong("front_margin")
def may_pass(piles):
    return max([0] + [sum(piles[:k]) - may_pass(piles[k:]) for k in (1, 2, 3) if piles])


@right("front_margin")
def scores_not_margins(piles):
    scores, total = [0, 0, 0], 0
    for pile in piles[::-1]:
        total += pile
        scores = [total - min(scores), *scores[:2]]
    return 2 * scores[0] - total


@wrong("no_copying")
def key_without_the_last_take(piles):
    memo = {}

    def margin(i, last):
        if i not in memo:
            takes = [k for k in (1, 2, 3) if k != last and i + k <= len(piles)]
            memo[i] = max((sum(piles[i : i + k]) - margin(i + k, k) for k in takes), default=0)
        return memo[i]

    return margin(0, 0)


@right("no_copying")
def table_of_last_takes(piles):
    margin = {}
    for i in range(len(piles), -1, -1):
        for last in range(4):
            takes = [k for k in (1, 2, 3) if k != last and i + k <= len(piles)]
            margin[i, last] = max(
                (sum(piles[i : i + k]) - margin[i + k, k] for k in takes), default=0
            )
    return margin[0, 0]


@wrong("best_trades")
def every_rise(prices, fee):
    return sum(max(0, b - a - fee) for a, b in pairwise(prices))


@wrong("best_trades")
def one_trade(prices, fee):
    return max([0] + [b - a - fee for a, b in combinations(prices, 2)])


@right("best_trades")
def price_paid_in_the_state(prices, fee):
    @cache
    def profit(day, paid):
        if day == len(prices):
            return 0
        act = (
            prices[day] - paid - fee + profit(day + 1, 0) if paid else profit(day + 1, prices[day])
        )
        return max(act, profit(day + 1, paid))

    return profit(0, 0)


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


@wrong("divisible_orders")
def state_is_only_the_place(n):
    ways = 1
    for place in range(1, n + 1):
        ways *= sum(k % place == 0 or place % k == 0 for k in range(1, n + 1))
    return ways


@right("divisible_orders")
def on_sets(n):
    @cache
    def ways(left):
        fits = (k for k in left if k % len(left) == 0 or len(left) % k == 0)
        return sum(ways(left - {k}) for k in fits) if left else 1

    return ways(frozenset(range(1, n + 1)))


@wrong("shortest_route")
def nearest_from_every_start(distance):
    def length(city, mask):
        steps = [(distance[city][there], there) for there in unused(mask, len(distance))]
        return min(steps)[0] + length(min(steps)[1], mask | 1 << min(steps)[1]) if steps else 0

    return min(length(city, 1 << city) for city in range(len(distance)))


@wrong("shortest_route")
def key_without_the_city(distance):
    memo = {}

    def rest(city, mask):
        if mask not in memo:
            onward = unused(mask, len(distance))
            memo[mask] = min(
                (distance[city][c] + rest(c, mask | 1 << c) for c in onward), default=0
            )
        return memo[mask]

    return min(rest(city, 1 << city) for city in range(len(distance)))


@right("shortest_route")
def length_so_far(distance):
    n = len(distance)
    best = [[0 if mask == 1 << city else inf for city in range(n)] for mask in range(1 << n)]
    for mask in range(1 << n):
        for city in range(n):
            for there in range(n):
                if not mask >> there & 1:
                    after = best[mask | 1 << there]
                    after[there] = min(after[there], best[mask][city] + distance[city][there])
    return min(best[-1])


@wrong("count_routes")
def counts_by_mask_alone(flights, prime):
    memo = {(1 << len(flights)) - 1: 1}

    def ways(city, mask):
        if mask not in memo:
            memo[mask] = sum(ways(c, mask | 1 << c) for c in flights[city] if not mask >> c & 1)
        return memo[mask]

    return ways(0, 1) % prime


@right("count_routes")
def ways_so_far(flights, prime):
    ways = [[0] * len(flights) for _ in range(1 << len(flights))]
    ways[1][0] = 1
    for mask, row in enumerate(ways):
        for city, count in enumerate(row):
            for there in flights[city]:
                if not mask >> there & 1:
                    ways[mask | 1 << there][there] += count
    return sum(ways[-1]) % prime


@wrong("most_carried")
def lightest_first(weights, limit, rides):
    loads, carried = [0] * rides, 0
    for weight in sorted(weights):
        if room := [k for k in range(rides) if loads[k] + weight <= limit]:
            loads[room[0]] += weight
            carried += 1
    return carried


@wrong("most_carried")
def one_big_ride(weights, limit, rides):
    return sum(total <= limit * rides for total in accumulate(sorted(weights)))


@right("most_carried")
def pairs_by_memo(weights, limit, rides):
    @cache
    def best(mask):
        starts = ((*best(mask ^ 1 << i), w) for i, w in enumerate(weights) if mask >> i & 1)
        ends = ((r, load + w) if load + w <= limit else (r + 1, w) for r, load, w in starts)
        return min(ends, default=(1, 0))

    return max(mask.bit_count() for mask in range(1 << len(weights)) if best(mask)[0] <= rides)


@wrong("digit_duel")
def any_digit(number):
    return number % 10 != 0


@right("digit_duel")
def set_of_losses(number):
    losses = {0}
    for k in range(1, number + 1):
        digits = sorted(int(digit) for digit in str(k) if digit != "0")
        if all(k - digit not in losses for digit in (digits[0], digits[-1])):
            losses.add(k)
    return number not in losses


@wrong("cheese_shop")
def cheaper_end_first(cheeses):
    days = range(1, len(cheeses) + 1)
    return sum(day * cheeses.pop(0 if cheeses[0] <= cheeses[-1] else -1) for day in days)


@right("cheese_shop")
def day_in_the_key(cheeses):
    @cache
    def takings(row, day):
        ends = [(row[0], row[1:]), (row[-1], row[:-1])] if row else []
        return max((day * sold + takings(rest, day + 1) for sold, rest in ends), default=0)

    return takings(tuple(cheeses), 1)


@wrong("count_schedules")
def each_rule_halves(n, rules):
    return solutions.count_schedules(n, []) >> len(rules)


@right("count_schedules")
def tries_each_rule(n, rules):
    @cache
    def ways(mask):
        ready = (t for t in unused(mask, n) if all(mask >> a & 1 for a, b in rules if b == t))
        return sum(ways(mask | 1 << t) for t in ready) if mask + 1 < 1 << n else 1

    return ways(0)


@wrong("keep_or_give")
def looks_one_ahead(slices):
    if len(slices) > 1 and slices[1] > slices[0]:
        return looks_one_ahead(slices[1:]) - slices[0]
    return slices[0] - looks_one_ahead(slices[1:]) if slices else 0


@right("keep_or_give")
def both_scores(slices):
    holder = other = 0
    for size in reversed(slices):
        holder, other = max((size + other, holder), (holder, size + other))
    return holder - other


@wrong("pair_rounds")
def best_pair_last(numbers):
    score = 0
    while numbers:
        a, b = max(combinations(numbers, 2), key=lambda pair: gcd(*pair))
        score += len(numbers) // 2 * gcd(a, b)
        numbers.remove(a)
        numbers.remove(b)
    return score


@right("pair_rounds")
def score_so_far(numbers):
    best = [0] * (1 << len(numbers))
    for mask in range(len(best)):
        for a in range(len(numbers)):
            for b in range(a):
                if not mask >> a & 1 and not mask >> b & 1:
                    score = best[mask] + (mask.bit_count() // 2 + 1) * gcd(numbers[a], numbers[b])
                    best[mask | 1 << a | 1 << b] = max(best[mask | 1 << a | 1 << b], score)
    return best[-1]


@wrong("leftovers")
def drops_the_smaller_end(row):
    rest = max(row[1:], row[:-1], key=sum)
    return sum(rest) - drops_the_smaller_end(rest) if rest else 0


@right("leftovers")
def on_tuples(row):
    @cache
    def margin(left):
        return max(sum(rest) - margin(rest) for rest in (left[1:], left[:-1])) if left else 0

    return margin(tuple(row))


@wrong("word_chain")
def key_without_the_letter(words):
    memo = {}

    def margin(letter, left):
        if left not in memo:
            legal = (word for word in words if word in left and word.startswith(letter))
            memo[left] = max((len(w) - margin(w[-1], left - {w}) for w in legal), default=0)
        return memo[left]

    return margin("", frozenset(words))


@wrong("word_chain")
def may_stay_silent(words, letter=""):
    legal = (word for word in words if word.startswith(letter))
    return max([0] + [len(w) - may_stay_silent(set(words) - {w}, w[-1]) for w in legal])


@right("word_chain")
def table_of_last_words(words):
    n = len(words)
    margin = [[0] * n for _ in range(1 << n)]
    for mask in reversed(range(1 << n)):
        for last in range(n):
            legal = [i for i in unused(mask, n) if not mask or words[i][0] == words[last][-1]]
            options = (len(words[i]) - margin[mask | 1 << i][i] for i in legal)
            margin[mask][last] = max(options, default=0)
    return margin[0][0]


@wrong("heirlooms")
def own_favourite(first, second):
    if not first:
        return 0
    k = first.index(max(first))
    return first[k] - own_favourite(second[:k] + second[k + 1 :], first[:k] + first[k + 1 :])


@right("heirlooms")
def searches_for_each_item(first, second):
    left, margin = list(zip(first, second, strict=True)), 0
    for turn in range(len(left)):
        item = max(left, key=lambda worths: worths[0] + worths[1])
        left.remove(item)
        margin += -item[1] if turn % 2 else item[0]
    return margin


def kept_parts(row):
    cuts = ((row[:k], row[k:]) for k in range(1, len(row)))
    return [part for parts in cuts for part in parts if 2 * sum(part) <= sum(row)]


@wrong("lighter_half")
def most_even_cut(row):
    if len(row) == 1:
        return 0
    part = max(kept_parts(row), key=lambda part: (sum(part), len(part)))
    return sum(part) + most_even_cut(part)


@right("lighter_half")
def on_parts(row):
    @cache
    def score(row):
        return max((sum(part) + score(part) for part in kept_parts(row)), default=0)

    return score(tuple(row))


@wrong("cheapest_kits")
def best_value_first(n, kits):
    missing, paid = set(range(n)), 0
    while useful := [
        (price, missing & set(tools)) for price, tools in kits if missing & set(tools)
    ]:
        price, new = min(useful, key=lambda kit: kit[0] / len(kit[1]))
        missing, paid = missing - new, paid + price
    return -1 if missing else paid


@right("cheapest_kits")
def takes_or_leaves_each_kit(n, kits):
    @cache
    def cost(k, owned):
        if k == len(kits):
            return 0 if len(owned) == n else inf
        return min(cost(k + 1, owned), kits[k][0] + cost(k + 1, owned.union(kits[k][1])))

    return cost(0, frozenset()) if cost(0, frozenset()) < inf else -1


@wrong("clear_pairs")
def leftmost_pair_first(tiles):
    kept = []
    for tile in tiles:
        kept = kept[:-1] if kept and abs(kept[-1] - tile) <= 1 else [*kept, tile]
    return len(tiles) - len(kept)


@wrong("clear_pairs")
def splits_at_the_first_pair(tiles):
    close = (k for k in range(len(tiles) - 1) if abs(tiles[k] - tiles[k + 1]) <= 1)
    sides = (
        splits_at_the_first_pair(tiles[:k]) + splits_at_the_first_pair(tiles[k + 2 :])
        for k in close
    )
    return max((2 + both for both in sides), default=0)


@right("clear_pairs")
def partner_of_the_first(tiles):
    most = Counter()
    for i in reversed(range(len(tiles))):
        for j in range(i + 1, len(tiles)):
            most[i, j] = most[i + 1, j]
            for k in range(i + 1, j + 1):
                if abs(tiles[i] - tiles[k]) <= 1 and most[i + 1, k - 1] == k - i - 1:
                    most[i, j] = max(most[i, j], k - i + 1 + most[k + 1, j])
    return most[0, len(tiles) - 1]


@wrong("fewest_strokes")
def one_for_each_colour(fence):
    return len(set(fence))


@wrong("fewest_strokes")
def never_splits(fence):
    if len(fence) == 1:
        return 1
    return (fence[0] != fence[-1]) + min(never_splits(fence[1:]), never_splits(fence[:-1]))


@right("fewest_strokes")
def shares_a_stroke(fence):
    @cache
    def strokes(text):
        if not text:
            return 0
        same = (k for k in range(1, len(text)) if text[k] == text[0])
        return min([1 + strokes(text[1:]), *(strokes(text[1:k]) + strokes(text[k:]) for k in same)])

    return strokes(fence)
