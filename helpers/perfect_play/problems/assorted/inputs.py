"""The inputs of these problems: rows, texts, maps and the like."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, permutations, product
from random import Random

from perfect_play.tutor.inputs import Args, Inputs, lists_up_to, smaller_lists

SHRINKS_FROM = 16  # A longer input is there to measure growth, and shrinking it would be slow.


def drawn(length: int, low: int, high: int) -> list[int]:
    """The same list every time."""
    return Random(length).choices(range(low, high + 1), k=length)


def _shorter(row: Sequence[int], least: int) -> Iterable[list[int]]:
    return smaller_lists(row, least) if len(row) <= SHRINKS_FROM else ()


def _each_left_out(items: Sequence[object]) -> Iterator[list[object]]:
    for k in range(len(items) if len(items) <= SHRINKS_FROM else 0):
        yield [*items[:k], *items[k + 1 :]]


def rows(small: Sequence[int], low: int, high: int, *traps: list[int], longest: int = 12) -> Inputs:
    """One list of numbers from low to high. Those in `small` cannot be taken for indices."""

    def draw(random: Random) -> Args:
        top = random.choice([min(high, 9), min(high, 40)])
        return ([random.randint(max(low, -top), top) for _ in range(random.randint(5, longest))],)

    return Inputs(
        f"up to 4 numbers out of {', '.join(map(str, small))}",
        lambda: [(row,) for row in lists_up_to(4, small)],
        [(row,) for row in traps],
        draw,
        draws=60,
        neighbours=lambda row: [(less,) for less in _shorter(row, max(low, 0))],
    )


def texts(*traps: str) -> Inputs:
    """One string of small letters."""
    return Inputs(
        "up to 4 letters out of a, b, c",
        lambda: [("".join(t),) for size in range(1, 5) for t in product("abc", repeat=size)],
        [(text,) for text in traps],
        lambda random: ("".join(random.choices("abcd", k=random.randint(5, 12))),),
        draws=60,
        neighbours=lambda text: [("".join(map(str, t)),) for t in _each_left_out(text) if t],
    )


def letters(length: int, alphabet: str) -> str:
    return "".join(Random(length).choices(alphabet, k=length))


def _stretches(length: int) -> list[tuple[int, int]]:
    return [(i, j) for i in range(length) for j in range(i, length)]


def _draw_stretches(random: Random, length: int) -> Args:
    values = random.choices(range(-99, 100), k=length)
    return values, random.choices(_stretches(length), k=length)


STRETCHES = Inputs(
    "up to 3 numbers out of 5, 20, -7, and one stretch",
    lambda: [(v, [s]) for v in lists_up_to(3, (5, 20, -7)) for s in _stretches(len(v))],
    [([5, 20, 7, 10], [(1, 2), (0, 3)]), (drawn(1000, -99, 99), [(i, 999) for i in range(1000)])],
    lambda random: _draw_stretches(random, random.randint(4, 8)),
)

PRICES = Inputs(
    "up to 4 prices out of 10, 13, 18, and a fee of 0, 2 or 4",
    lambda: [(prices, fee) for prices in lists_up_to(4, (10, 13, 18)) for fee in (0, 2, 4)],
    [([10, 15, 14, 20], 2), ([10, 15, 11, 20], 2), (drawn(150, 1, 99), 7), ([1, 99] * 75, 20)],
    lambda random: (random.choices(range(1, 30), k=random.randint(5, 12)), random.randint(0, 9)),
    neighbours=lambda prices, fee: [(less, fee) for less in _shorter(prices, 1)],
)


def _draw_plank(random: Random) -> Args:
    length = random.randint(10, 60)
    return length, sorted(random.sample(range(1, length), random.randint(3, 9)))


PLANKS = Inputs(
    "a length up to 7",
    lambda: [
        (length, list(marks))
        for length in range(1, 8)
        for count in range(length)
        for marks in combinations(range(1, length), count)
    ],
    [(10, [2, 4, 7]), (10, [4, 5, 6]), (1000, sorted(Random(0).sample(range(1, 1000), 50)))],
    _draw_plank,
    neighbours=lambda length, marks: [(length, fewer) for fewer in _each_left_out(marks)],
)


def _map(n: int, lengths: Iterable[int]) -> list[list[int]]:
    roads = dict(zip(permutations(range(n), 2), lengths, strict=True))
    return [[roads.get((a, b), 0) for b in range(n)] for a in range(n)]


def _draw_map(random: Random) -> Args:
    n = random.randint(4, 6)
    return (_map(n, random.choices(range(1, 30), k=n * (n - 1))),)


def _maps_less_a_city(distance: list[list[int]]) -> Iterator[Args]:
    for k in range(len(distance) if len(distance) > 1 else 0):
        yield ([row[:k] + row[k + 1 :] for row in distance[:k] + distance[k + 1 :]],)


MAPS = Inputs(
    "up to 3 cities, and distances of 5 or 20",
    lambda: [(_map(n, d),) for n in (1, 2, 3) for d in product((5, 20), repeat=n * (n - 1))],
    [(_map(10, drawn(90, 1, 99)),)],
    _draw_map,
    neighbours=_maps_less_a_city,
)


def _flights(n: int, pairs: Iterable[tuple[int, int]]) -> list[list[int]]:
    chosen = set(pairs)
    return [[b for b in range(n) if (a, b) in chosen] for a in range(n)]


def _sets_of_pairs(n: int) -> Iterator[list[tuple[int, int]]]:
    pairs = list(permutations(range(n), 2))
    return (list(some) for size in range(len(pairs) + 1) for some in combinations(pairs, size))


def _draw_flights(random: Random) -> Args:
    n = random.randint(4, 7)
    pairs = [pair for pair in permutations(range(n), 2) if random.random() < 0.7]
    return _flights(n, pairs), random.choice([5, 7, 101])


FLIGHTS = Inputs(
    "up to 3 cities, and the prime 101",
    lambda: [(_flights(n, pairs), 101) for n in (1, 2, 3) for pairs in _sets_of_pairs(n)],
    [
        ([[1, 2], [2, 3], [1], []], 101),
        (_flights(3, permutations(range(3), 2)), 2),
        (_flights(4, permutations(range(4), 2)), 5),
        (_flights(11, list(permutations(range(11), 2))[:-1]), 1_000_003),
    ],
    _draw_flights,
)

QUEUES = Inputs(
    "up to 4 weights out of 3, 4, 6, a limit of 7 or 9, and 1 or 2 rides",
    lambda: list(product(lists_up_to(4, (3, 4, 6)), (7, 9), (1, 2))),
    [
        ([3, 3, 2, 2, 2, 2], 7, 2),
        ([4, 4, 4], 6, 2),
        (drawn(12, 20, 60), 100, 4),
        (drawn(12, 26, 40), 99, 4),
        ([100] * 12, 100, 12),
    ],
    lambda random: (
        random.choices(range(2, 10), k=random.randint(5, 8)),
        random.randint(9, 14),
        random.randint(2, 4),
    ),
    neighbours=lambda weights, *rest: [(less, *rest) for less in _shorter(weights, 1)],
)


def _draw_rules(random: Random) -> Args:
    n = random.randint(4, 7)
    order = random.sample(range(n), n)
    return n, random.sample(list(combinations(order, 2)), random.randint(1, n))


SCHEDULES = Inputs(
    "up to 3 tasks",
    lambda: [(n, rules) for n in (1, 2, 3) for rules in _sets_of_pairs(n)],
    [(12, [(3, 1), (7, 1), (9, 4)]), (12, [(k, (k + 1) % 12) for k in range(12)])],
    _draw_rules,
    neighbours=lambda n, rules: [(n, fewer) for fewer in _each_left_out(rules)],
)


def _draw_words(random: Random) -> Args:
    made = (
        random.choice("abc") + "o" * random.randint(0, 6) + random.choice("abc")
        for _ in range(random.randint(4, 8))
    )
    return (list(dict.fromkeys(made)),)


_WORDS = ("at", "tea", "toast", "acorn", "nest", "no")
WORDS = Inputs(
    f"up to 4 words out of {', '.join(_WORDS)}",
    lambda: [(list(words),) for size in range(1, 5) for words in combinations(_WORDS, size)],
    [("tot tent test tart toast trout ticket target tempest tourist treatment".split(),)],
    _draw_words,
    draws=60,
    neighbours=lambda words: [(fewer,) for fewer in _each_left_out(words) if fewer],
)


def _draw_worths(random: Random) -> Args:
    n = random.randint(4, 8)
    return random.choices(range(1, 20), k=n), random.choices(range(1, 20), k=n)


WORTHS = Inputs(
    "up to 3 items, worth 2, 5 or 9 to the first player and 3 or 8 to the second",
    lambda: [
        (first, list(second))
        for first in lists_up_to(3, (2, 5, 9))
        for second in product((3, 8), repeat=len(first))
    ],
    [(drawn(500, 1, 99), drawn(501, 1, 99)[1:])],
    _draw_worths,
    neighbours=lambda first, second: [
        less for less in zip(_each_left_out(first), _each_left_out(second), strict=True) if less[0]
    ],
)


def _shop(random: Random, n: int, count: int) -> Args:
    kits = (sorted(random.sample(range(n), random.randint(1, 3))) for _ in range(count))
    return n, [(random.randint(5, 12) * len(tools), tools) for tools in kits]


def _small_shops() -> Iterator[Args]:
    kits = [(10, [0]), (20, [1]), (25, [0, 1]), (15, [2]), (30, [1, 2]), (50, [0, 1, 2])]
    for n, count in product((1, 2, 3), (1, 2, 3, 4)):
        yield from ((n, list(c)) for c in combinations([k for k in kits if k[1][-1] < n], count))


SHOPS = Inputs(
    "up to 3 tools, and up to 4 kits out of a list of 6",
    _small_shops,
    [_shop(Random(0), 10, 40)],
    lambda random: _shop(random, random.randint(4, 6), random.randint(4, 8)),
    draws=60,
    neighbours=lambda n, kits: [(n, fewer) for fewer in _each_left_out(kits) if fewer],
)
