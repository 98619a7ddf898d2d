"""Brute forces and attempts for the exercises of lesson 16."""

from collections import Counter
from functools import cache
from itertools import accumulate, combinations, count, permutations, product
from math import factorial, gcd, inf

from support.exercises.kinds import brute_force, right, slip, slow, small_only, wrong
from support.exercises.tools import minimax, subsets, unused


@brute_force
@cache
def digit_duel(number, first=True):
    if number == 0:
        return not first
    digits = sorted(str(number).replace("0", ""))
    results = [digit_duel(number - int(digits[end]), not first) for end in (0, -1)]
    return any(results) if first else all(results)


slip("digit_duel", " or not ", " and not ")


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


@brute_force
@slow("cheese_shop")
def cheese_shop(cheeses):
    def takings(ends):
        shelf = list(cheeses)
        return sum(day * shelf.pop(end) for day, end in enumerate(ends, 1))

    return max(map(takings, product((0, -1), repeat=len(cheeses))))


slip("cheese_shop", "(j - i)", "(j - i + 1)")


@wrong("cheese_shop")
def cheaper_end_first(cheeses):
    days = range(1, len(cheeses) + 1)
    return sum(day * cheeses.pop(0 if cheeses[0] <= cheeses[-1] else -1) for day in days)


@right("cheese_shop")
def one_row_of_the_table(cheeses):
    takings = [0] * (len(cheeses) + 1)
    for length in range(1, len(cheeses) + 1):
        day, ends = len(cheeses) - length + 1, enumerate(cheeses[length - 1 :])
        takings = [
            max(day * cheeses[i] + takings[i + 1], day * last + takings[i]) for i, last in ends
        ]
    return takings[0]


@small_only("cheese_shop")
def day_in_the_key(cheeses):
    @cache
    def takings(row, day):
        ends = [(row[0], row[1:]), (row[-1], row[:-1])] if row else []
        return max((day * sold + takings(rest, day + 1) for sold, rest in ends), default=0)

    return takings(tuple(cheeses), 1)


@brute_force
@slow("count_schedules")
def count_schedules(n, rules):
    return sum(all(when[a] < when[b] for a, b in rules) for when in permutations(range(n)))


slip("count_schedules", "ways[0] = 1", "ways[0] = 0")


@wrong("count_schedules")
def each_rule_halves(n, rules):
    return factorial(n) >> len(rules)


@right("count_schedules")
def tries_each_rule(n, rules):
    @cache
    def ways(mask):
        ready = (t for t in unused(mask, n) if all(mask >> a & 1 for a, b in rules if b == t))
        return sum(ways(mask | 1 << t) for t in ready) if mask + 1 < 1 << n else 1

    return ways(0)


@brute_force
def keep_or_give(slices, holder=0, scores=(0, 0)):
    if not slices:
        return scores[0] - scores[1]
    to_first = keep_or_give(slices[1:], 1, (scores[0] + slices[0], scores[1]))
    to_second = keep_or_give(slices[1:], 0, (scores[0], scores[1] + slices[0]))
    return (max, min)[holder](to_first, to_second)


slip("keep_or_give", "give = margin[i + 1]", "give = -margin[i + 1]")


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


@brute_force
@slow("pair_rounds")
def pair_rounds(numbers):
    return max(
        sum((k // 2 + 1) * gcd(*order[k : k + 2]) for k in range(0, len(order), 2))
        for order in permutations(numbers)
    )


slip("pair_rounds", "// 2 + 1", "+ 1")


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


@brute_force
def leftovers(row):
    return minimax(
        row, lambda row, sign: [(sum(rest), rest) for rest in (row[1:], row[:-1]) if row]
    )


slip("leftovers", "before[j] - before[i]", "before[j + 1] - before[i]")


@wrong("leftovers")
def drops_the_smaller_end(row):
    rest = max(row[1:], row[:-1], key=sum)
    return sum(rest) - drops_the_smaller_end(rest) if rest else 0


@right("leftovers")
def sum_in_the_key(row):
    @cache
    def margin(i, j, total):
        if i == j:
            return 0
        left, right = total - row[i], total - row[j]
        return max(left - margin(i + 1, j, left), right - margin(i, j - 1, right))

    return margin(0, len(row) - 1, sum(row))


@small_only("leftovers")
def on_tuples(row):
    @cache
    def margin(left):
        return max(sum(rest) - margin(rest) for rest in (left[1:], left[:-1])) if left else 0

    return margin(tuple(row))


@brute_force
def word_chain(words):
    def moves(said, sign):
        free = (word for word in words if word not in said)
        return [(len(w), [*said, w]) for w in free if not said or said[-1][-1] == w[0]]

    return minimax([], moves)


slip("word_chain", "word[-1]", "word[0]")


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


@brute_force
def heirlooms(first, second):
    def moves(left, sign):
        return [((first if sign > 0 else second)[item], left - {item}) for item in left]

    return minimax(set(range(len(first))), moves)


slip("heirlooms", "first[item] + second[item]", "first[item] - second[item]")


@wrong("heirlooms")
def own_favourite(first, second):
    if not first:
        return 0
    k = first.index(max(first))
    return first[k] - own_favourite(second[:k] + second[k + 1 :], first[:k] + first[k + 1 :])


@small_only("heirlooms")
def searches_for_each_item(first, second):
    left, margin = list(zip(first, second, strict=True)), 0
    for turn in range(len(left)):
        item = max(left, key=lambda worths: worths[0] + worths[1])
        left.remove(item)
        margin += -item[1] if turn % 2 else item[0]
    return margin


@brute_force
def lighter_half(row):
    cuts = [(row[:k], row[k:]) for k in range(1, len(row))]
    kept = [part for parts in cuts for part in parts if 2 * sum(part) <= sum(row)]
    return max((sum(part) + lighter_half(part) for part in kept), default=0)


slip("lighter_half", "right <= left", "right < left")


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


@brute_force
def cheapest_kits(n, kits):
    enough = (c for c in subsets(kits) if len({tool for _, tools in c for tool in tools}) == n)
    return min((sum(price for price, _ in chosen) for chosen in enough), default=-1)


slip("cheapest_kits", "kit |= ", "kit = ")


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


@brute_force
def clear_pairs(tiles):
    close = [k for k in range(len(tiles) - 1) if tiles[k] - tiles[k + 1] in (-1, 0, 1)]
    return max((2 + clear_pairs(tiles[:k] + tiles[k + 2 :]) for k in close), default=0)


slip("clear_pairs", "<= 1", "< 1")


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


@brute_force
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


slip("fewest_strokes", "strokes(i, j - 1)", "strokes(i, j - 1) + 1")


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


def pairing_from_the_last_round(numbers, ranks):
    """Each round, from the last, may take only a pair whose gcd is among the largest few."""

    @cache
    def score(left):
        pairs = {pair: gcd(numbers[pair[0]], numbers[pair[1]]) for pair in combinations(left, 2)}
        allowed = sorted(set(pairs.values()))[-ranks:]
        scores = (
            len(left) // 2 * points + score(left - set(pair))
            for pair, points in pairs.items()
            if points in allowed
        )
        return max(scores, default=0)

    return score(frozenset(range(len(numbers))))


@wrong("pair_rounds")
def every_best_pair_last(numbers):
    return pairing_from_the_last_round(numbers, 1)


@small_only("pair_rounds")
def one_of_the_two_best_last(numbers):
    return pairing_from_the_last_round(numbers, 2)


@wrong("lighter_half")
def a_tie_forgets_the_best(row):
    @cache
    def score(row):
        best = 0
        for k in range(1, len(row)):
            left, right = sum(row[:k]), sum(row[k:])
            if left == right:
                best = left + max(score(row[:k]), score(row[k:]))
            else:
                best = max(best, left + score(row[:k]) if left < right else right + score(row[k:]))
        return best

    return score(tuple(row))


@wrong("lighter_half")
def three_most_even_cuts(row):
    @cache
    def score(row):
        parts = sorted(kept_parts(row), key=lambda part: (sum(part), len(part)))[-3:]
        return max((sum(part) + score(part) for part in parts), default=0)

    return score(tuple(row))


@right("heirlooms")
def every_other_swing(first, second):
    return sum(sorted(map(sum, zip(first, second, strict=True)))[::-2]) - sum(second)


@wrong("cheapest_kits")
def only_kits_that_add_the_most(n, kits):
    @cache
    def cost(missing):
        if not missing:
            return 0
        offers = [(price / len(new), price, new) for price, t in kits if (new := missing & set(t))]
        best_three = sorted(offers, key=lambda offer: offer[0])[:3]
        return min((price + cost(missing - new) for _, price, new in best_three), default=inf)

    return cost(frozenset(range(n))) if cost(frozenset(range(n))) < inf else -1


@wrong("clear_pairs")
def splits_only_near_an_end(tiles):
    @cache
    def most(i, j):
        if i >= j:
            return 0
        if abs(tiles[i] - tiles[j]) <= 1 and most(i + 1, j - 1) == j - i - 1:
            return j - i + 1
        return max(most(i, k) + most(k + 1, j) for k in range(i, j) if k < i + 4 or k >= j - 4)

    return most(0, len(tiles) - 1)


@wrong("fewest_strokes")
def shares_with_the_next_or_the_last(fence):
    @cache
    def strokes(text):
        if not text:
            return 0
        same = [k for k in range(1, len(text)) if text[k] == text[0]]
        shared = (strokes(text[1:k]) + strokes(text[k:]) for k in same[:1] + same[-1:])
        return min([1 + strokes(text[1:]), *shared])

    return strokes(fence)


@wrong("lighter_half")
def cuts_near_the_balance(row, reach=4):
    before = [0, *accumulate(row)]

    @cache
    def best(a, b):
        cuts = sorted(range(a + 1, b), key=lambda c: abs(2 * before[c] - before[a] - before[b]))
        score = 0
        for cut in cuts[:reach]:
            left, right = before[cut] - before[a], before[b] - before[cut]
            if left <= right:
                score = max(score, left + best(a, cut))
            if right <= left:
                score = max(score, right + best(cut, b))
        return score

    return best(0, len(row))


@wrong("pair_rounds")
def three_largest_gcds(numbers):
    @cache
    def best(free):
        pairs = [(gcd(numbers[a], numbers[b]), {a, b}) for a, b in combinations(free, 2)]
        pairs.sort(key=lambda pair: -pair[0])
        return max((len(free) // 2 * g + best(free - pair) for g, pair in pairs[:3]), default=0)

    return best(frozenset(range(len(numbers))))


@wrong("count_schedules")
def adds_a_repeated_rule_twice(n, rules):
    needs = [0] * n
    for earlier, later in rules:
        needs[later] += 1 << earlier

    @cache
    def ways(mask):
        free = [task for task in range(n) if not mask >> task & 1]
        return sum(ways(mask | 1 << t) for t in free if not needs[t] & ~mask) if free else 1

    return ways(0)
