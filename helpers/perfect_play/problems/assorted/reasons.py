"""Why each right answer is right: the problem's rules as they are stated, with no table."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, pairwise, permutations
from math import gcd

from perfect_play.problems.assorted.plans import Action, alone, best_plan, duel, if_small
from perfect_play.problems.assorted.solutions import digit_duel as wins_digit_duel
from perfect_play.tutor.evidence import joined, table
from perfect_play.tutor.pages import Block, Words

Row = tuple[int, ...]


def _without(row: Sequence[int], *places: int) -> Row:
    return tuple(item for place, item in enumerate(row) if place not in places)


def _listed(what: str, orders: Iterable[Sequence[int]]) -> list[Block]:
    rows = [(joined(order),) for order in orders]
    return table(f"Here is every {what}, {len(rows)} in all:", (what.capitalize(),), rows) or [
        Words(f"No {what} keeps to the rules.")
    ]


@if_small
def stretch_sums(values: list[int], stretches: list[tuple[int, int]]) -> list[Block]:
    rows = ((f"{i}..{j}", joined(values[i : j + 1]), sum(values[i : j + 1])) for i, j in stretches)
    return table("Both ends of a stretch count:", ("Stretch", "Values", "Sum"), rows)


def _from_the_front(piles: list[int], may_copy: bool) -> list[Block]:
    def rules(situation: tuple[Row, int]) -> Iterator[Action]:
        row, last = situation
        for take in (1, 2, 3):
            if take <= len(row) and (may_copy or take != last):
                yield Action(
                    f"takes {joined(row[:take])}", sum(row[:take]), (row[take:], take), True
                )

    return duel((tuple(piles), 0), rules)


@if_small
def front_margin(piles: list[int]) -> list[Block]:
    return _from_the_front(piles, may_copy=True)


@if_small
def no_copying(piles: list[int]) -> list[Block]:
    return _from_the_front(piles, may_copy=False)


@if_small
def best_trades(prices: list[int], fee: int) -> list[Block]:
    def rules(today: int) -> Iterator[Action]:
        for buy, sell in combinations(range(today, len(prices)), 2):
            if (profit := prices[sell] - prices[buy] - fee) > 0:
                yield Action(f"buy at {prices[buy]}, sell at {prices[sell]}", profit, sell + 1)

    return alone(0, rules, max, "Profit after the fee")


@if_small
def fewest_insertions(text: str) -> list[Block]:
    kept = ("".join(c) for size in range(len(text), 0, -1) for c in combinations(text, size))
    core = next(letters for letters in kept if letters == letters[::-1])
    return [
        Words(
            f'The longest palindrome hidden in it is "{core}". Every other letter needs a new '
            f"one to mirror it, and there are {len(text)} - {len(core)} of those."
        )
    ]


def cutting_cost(length: int, marks: list[int]) -> list[Block]:
    def rules(cuts: Row) -> Iterator[Action]:
        for mark in sorted(set(marks) - set(cuts)):
            left, right = max(c for c in cuts if c < mark), min(c for c in cuts if c > mark)
            words = f"cut the piece from {left} to {right} at {mark}"
            yield Action(words, right - left, tuple(sorted((*cuts, mark))))

    return if_small(lambda _: alone((0, length), rules, min, "Cost"))(marks)


@if_small
def pull_cards(cards: list[int]) -> list[Block]:
    def rules(row: Row) -> Iterator[Action]:
        for k in range(1, len(row) - 1):
            words = f"pull {row[k]} from between {row[k - 1]} and {row[k + 1]}"
            yield Action(words, row[k - 1] * row[k + 1], _without(row, k))

    return alone(tuple(cards), rules, min, "Cost")


@if_small
def divisible_orders(n: int) -> list[Block]:
    def fits(order: Row) -> bool:
        return all(a % b == 0 or b % a == 0 for a, b in enumerate(order, 1))

    return _listed("order", (order for order in permutations(range(1, n + 1)) if fits(order)))


@if_small
def shortest_route(distance: list[list[int]]) -> list[Block]:
    def legs(route: Row) -> list[int]:
        return [distance[a][b] for a, b in pairwise(route)]

    route = min(permutations(range(len(distance))), key=lambda route: sum(legs(route)))
    length = joined(legs(route), " + ") or "0"
    return [Words(f"A shortest route is {joined(route, ' → ')}, of length {length}.")]


@if_small
def count_routes(flights: list[list[int]], prime: int) -> list[Block]:
    routes = ((0, *rest) for rest in permutations(range(1, len(flights))))
    return _listed("route", (r for r in routes if all(b in flights[a] for a, b in pairwise(r))))


@if_small
def most_carried(weights: list[int], limit: int, rides: int) -> list[Block]:
    def rules(situation: tuple[Row, int]) -> Iterator[Action]:
        waiting, left = situation
        for size in range(len(waiting) if left else 0, 0, -1):
            for places in combinations(range(len(waiting)), size):
                if sum(load := [waiting[place] for place in places]) <= limit:
                    after = _without(waiting, *places), left - 1
                    yield Action(f"a ride with {joined(load, ' + ')}", size, after)

    return alone((tuple(weights), rides), rules, max, "People")


def digit_duel(number: int) -> list[Block]:
    digits = [int(digit) for digit in str(number) if digit != "0"]
    lefts = [(digit, number - digit) for digit in sorted({min(digits), max(digits)})]
    rows = ((digit, left, "wins" if wins_digit_duel(left) else "loses") for digit, left in lefts)
    return table("Every first move:", ("Subtract", "Leaves", "Then the opponent"), rows)


@if_small
def cheese_shop(cheeses: list[int]) -> list[Block]:
    def rules(row: Row) -> Iterator[Action]:
        day = len(cheeses) - len(row) + 1
        for end, place in (("left", 0), ("right", len(row) - 1)) if row else ():
            words = f"day {day}: sell the {row[place]} on the {end}"
            yield Action(words, day * row[place], _without(row, place))

    return alone(tuple(cheeses), rules, max, "Takings")


@if_small
def count_schedules(n: int, rules: list[tuple[int, int]]) -> list[Block]:
    orders = permutations(range(n))
    return _listed("order", (o for o in orders if all(o.index(a) < o.index(b) for a, b in rules)))


@if_small
def keep_or_give(slices: list[int]) -> list[Block]:
    def rules(row: Row) -> Iterator[Action]:
        if row:
            yield Action(f"keeps {row[0]}, and hands over the knife", row[0], row[1:], True)
            yield Action(f"gives {row[0]} away", -row[0], row[1:])

    return duel(tuple(slices), rules)


@if_small
def pair_rounds(numbers: list[int]) -> list[Block]:
    def rules(row: Row) -> Iterator[Action]:
        this_round = (len(numbers) - len(row)) // 2 + 1
        for a, b in combinations(range(len(row)), 2):
            words = f"round {this_round}: {row[a]} and {row[b]}"
            yield Action(words, this_round * gcd(row[a], row[b]), _without(row, a, b))

    return alone(tuple(numbers), rules, max, "Score")


@if_small
def leftovers(row: list[int]) -> list[Block]:
    def rules(row: Row) -> Iterator[Action]:
        for end, place in (("left", 0), ("right", len(row) - 1)) if row else ():
            rest = _without(row, place)
            yield Action(f"drops the {row[place]} on the {end}", sum(rest), rest, True)

    return duel(tuple(row), rules)


@if_small
def word_chain(words: list[str]) -> list[Block]:
    def rules(said: tuple[str, ...]) -> Iterator[Action]:
        for word in words:
            if word not in said and (not said or said[-1][-1] == word[0]):
                yield Action(f"says {word}", len(word), (*said, word), True)

    return duel((), rules)


@if_small
def heirlooms(first: list[int], second: list[int]) -> list[Block]:
    def rules(left: Row) -> Iterator[Action]:
        worth = (first, second)[(len(first) - len(left)) % 2]
        for place, item in enumerate(left):
            yield Action(f"takes item {item}", worth[item], _without(left, place), True)

    return duel(tuple(range(len(first))), rules)


@if_small
def lighter_half(row: list[int]) -> list[Block]:
    def rules(row: Row) -> Iterator[Action]:
        for k in range(1, len(row)):
            for kept, lost in permutations((row[:k], row[k:])):
                if sum(kept) <= sum(lost):
                    words = f"cut {joined(row[:k])} | {joined(row[k:])}, and keep {joined(kept)}"
                    yield Action(words, sum(kept), kept)

    return alone(tuple(row), rules, max, "Score")


@if_small
def cheapest_kits(n: int, kits: list[tuple[int, list[int]]]) -> list[Block]:
    if absent := set(range(n)).difference(*(tools for _, tools in kits)):
        return [Words(f"No kit holds tool {min(absent)}.")]

    def rules(missing: frozenset[int]) -> Iterator[Action]:
        for price, tools in kits:
            if missing & set(tools):
                yield Action(f"buy the kit {tools}", price, missing - set(tools))

    return alone(frozenset(range(n)), rules, min, "Price")


@if_small
def clear_pairs(tiles: list[int]) -> list[Block]:
    def rules(row: Row) -> Iterator[Action]:
        for k, (a, b) in enumerate(pairwise(row)):
            if abs(a - b) <= 1:
                yield Action(f"from {joined(row)} remove {a}, {b}", 2, _without(row, k, k + 1))

    return alone(tuple(tiles), rules, max, "Tiles")


@if_small
def fewest_strokes(fence: str) -> list[Block]:
    # Played backwards: a stroke is lifted off, and "?" marks planks that it will cover anyway.
    def rules(shown: str) -> Iterator[Action]:
        for i, j in combinations(range(len(shown) + 1), 2):
            if len(colours := set(shown[i:j]) - {"?"}) == 1:
                words = f"paint {i}..{j - 1} with {colours.pop()}"
                yield Action(words, 1, shown[:i] + "?" * (j - i) + shown[j:])

    strokes = [(action.words,) for action in reversed(best_plan(fence, rules, min)[1])]
    return table("A best plan, with the planks counted from 0:", ("Stroke",), strokes)
