"""Makers of valid inputs for tasks of two public sets, for `real.py`.

The tasks are AtCoder's, as collected in ConDefects, and the five exercises of Refactory. Each maker
keeps to its task's limits. None of these tasks has more than one right answer.
"""

from collections.abc import Callable, Iterable
from itertools import combinations, permutations
from math import prod
from random import Random
from typing import Any

Make = Callable[[Random, int], Any]

ATCODER: dict[str, Make] = {}
TOLERANCES = {"abc327_e": 1e-6, "abc334_f": 1e-6, "abc342_f": 1e-6}
BILLION = 10**9


def task(lines: Callable[[Random, int], Iterable[Any]]) -> Make:
    """Make the text of an input out of its lines, each of them a value or a list of values."""

    def make(random: Random, size: int) -> str:
        rows = (row if isinstance(row, list | tuple) else [row] for row in lines(random, size))
        return "".join(" ".join(map(str, row)) + "\n" for row in rows)

    ATCODER[lines.__name__] = make
    return make


def row(random: Random, length: int, low: int, high: int) -> list[int]:
    """Numbers from low to high: mostly small ones, which tie, and at times extremes."""
    reach = random.choice((2, 5, 9, 9, 30, high, 0))
    if not reach:
        return random.choices((low, high), k=length)
    return [random.randint(max(low, -reach), min(high, max(low, reach))) for _ in range(length)]


def one(random: Random, low: int, high: int) -> int:
    return row(random, 1, low, high)[0]


def growing(size: int) -> int:
    """A length at which a count soon passes its modulus."""
    return max(size, 4 * size - 24)


def shuffled(random: Random, n: int) -> list[int]:
    return random.sample(range(1, n + 1), n)


def some(random: Random, items: Iterable[Any], least: int, most: int) -> list[Any]:
    listed = list(items)
    return random.sample(listed, random.randint(least, min(most, len(listed))))


def word(random: Random, alphabet: str, length: int) -> str:
    return "".join(random.choices(alphabet, k=length))


def parents(random: Random, n: int) -> list[int]:
    """Of the nodes 2 to n, in a tree whose root is 1."""
    return [random.randint(1, node) for node in range(1, n)]


@task
def abc221_h(random: Random, size: int) -> list[Any]:
    n = growing(size) + 1
    return [(n, random.randint(1, n))]


@task
def abc225_f(random: Random, size: int) -> list[Any]:
    cards = [word(random, "ab", random.randint(1, 4)) for _ in range(size)]
    return [(size, random.randint(1, size)), *cards]


@task
def abc232_d(random: Random, size: int) -> list[Any]:
    h, w = (random.randint(1, size) for _ in range(2))
    grid = [word(random, "...#", w) for _ in range(h)]
    return [(h, w), "." + grid[0][1:], *grid[1:]]


@task
def abc232_e(random: Random, size: int) -> list[Any]:
    h, w = (random.randint(2, size + 2) for _ in range(2))
    return [(h, w, random.randint(1, size)), [random.randint(1, side) for side in (h, w, h, w)]]


@task
def abc238_f(random: Random, size: int) -> list[Any]:
    return [(size, random.randint(1, size)), shuffled(random, size), shuffled(random, size)]


@task
def abc239_d(random: Random, size: int) -> list[Any]:
    return [
        [k for _ in range(2) for k in sorted(random.choices(range(1, min(100, 5 * size) + 1), k=2))]
    ]


@task
def abc242_c(random: Random, size: int) -> list[Any]:
    return [random.randint(2, 2 * size)]


@task
def abc246_g(random: Random, size: int) -> list[Any]:
    n = size + 1
    return [
        n,
        row(random, n - 1, 1, BILLION),
        *zip(parents(random, n), range(2, n + 1), strict=True),
    ]


@task
def abc251_e(random: Random, size: int) -> list[Any]:
    return [size + 1, row(random, size + 1, 1, BILLION)]


@task
def abc253_e(random: Random, size: int) -> list[Any]:
    m = random.randint(1, size + 2)
    return [(random.randint(2, size + 1), m, random.randrange(m))]


@task
def abc258_e(random: Random, size: int) -> list[Any]:
    boxes = row(random, random.randint(1, 3), 1, 10**12)
    return [(size, len(boxes), one(random, 1, BILLION)), row(random, size, 1, BILLION), *boxes]


@task
def abc261_d(random: Random, size: int) -> list[Any]:
    bonuses = [
        (streak, one(random, 1, BILLION)) for streak in some(random, range(1, size + 1), 1, size)
    ]
    return [(size, len(bonuses)), row(random, size, 1, BILLION), *bonuses]


@task
def abc263_d(random: Random, size: int) -> list[Any]:
    return [(size, *row(random, 2, -BILLION, BILLION)), row(random, size, -BILLION, BILLION)]


@task
def abc267_d(random: Random, size: int) -> list[Any]:
    return [(size, random.randint(1, size)), row(random, size, -200_000, 200_000)]


@task
def abc270_d(random: Random, size: int) -> list[Any]:
    takes = sorted([1, *some(random, range(2, 3 * size + 1), 0, 4)])
    return [(random.randint(takes[-1], 4 * size), len(takes)), takes]


@task
def abc275_d(random: Random, size: int) -> list[Any]:
    return [random.randint(0, min(4**size, 10**18))]


@task
def abc281_d(random: Random, size: int) -> list[Any]:
    return [
        (size, random.randint(1, size), random.randint(1, size + 3)),
        row(random, size, 0, BILLION),
    ]


@task
def abc285_e(random: Random, size: int) -> list[Any]:
    return [size, row(random, size, 1, BILLION)]


@task
def abc286_d(random: Random, size: int) -> list[Any]:
    coins = [(worth, random.randint(1, 4)) for worth in random.sample(range(1, size + 8), size)]
    return [(size, random.randint(1, 12 * size)), *coins]


@task
def abc289_d(random: Random, size: int) -> list[Any]:
    top = random.randint(2, 3 * size)
    steps = sorted(some(random, range(1, size + 3), 1, 3))
    traps = sorted(some(random, range(1, top), 1, size))
    return [len(steps), steps, len(traps), traps, top]


@task
def abc291_d(random: Random, size: int) -> list[Any]:
    n, top = growing(size), random.choice((4, 10 * size))
    return [n, *(random.choices(range(1, top + 1), k=2) for _ in range(n))]


@task
def abc297_g(random: Random, size: int) -> list[Any]:
    return [(size, *sorted(row(random, 2, 1, BILLION))), row(random, size, 1, BILLION)]


@task
def abc300_e(random: Random, size: int) -> list[Any]:
    return [max(2, prod(random.choices((1, 2, 2, 3, 3, 4, 5, 6, 7), k=min(size, 20))))]


@task
def abc307_g(random: Random, size: int) -> list[Any]:
    return [size + 1, row(random, size + 1, -BILLION, BILLION)]


@task
def abc309_e(random: Random, size: int) -> list[Any]:
    n, m = size + 1, random.randint(1, size)
    return [
        (n, m),
        parents(random, n),
        *((random.randint(1, n), one(random, 1, 300_000)) for _ in range(m)),
    ]


@task
def abc317_d(random: Random, size: int) -> list[Any]:
    pairs = (row(random, 2, 0, BILLION // 2 - 1) for _ in range(size))
    seats = [random.randint(1, 6) for _ in range(size)]
    seats[0] += 1 - sum(seats) % 2
    return [size, *((x, y + (x + y + 1) % 2, z) for (x, y), z in zip(pairs, seats, strict=True))]


@task
def abc320_f(random: Random, size: int) -> list[Any]:
    tank = random.randint(1, min(size + 5, 12))
    places = sorted(random.sample(range(1, 2 * size + 2), size))
    stations = ((one(random, 1, 10**5), random.randint(1, tank)) for _ in range(size - 1))
    return [(size, tank), places, *stations]


@task
def abc322_e(random: Random, size: int) -> list[Any]:
    k, p = (random.randint(1, min(size, most)) for most in (3, 5))
    plans = ([one(random, 1, BILLION), *row(random, k, 0, p)] for _ in range(size))
    return [(size, k, p), *plans]


@task
def abc325_f(random: Random, size: int) -> list[Any]:
    sensors = (
        (one(random, 1, 10**5), one(random, 1, BILLION), random.randint(1, 2 * size))
        for _ in range(2)
    )
    return [size, row(random, size, 1, 10**5), *sensors]


@task
def abc325_g(random: Random, size: int) -> list[Any]:
    return [word(random, "ooffx", random.randint(size, 2 * size)), random.randint(0, min(size, 3))]


@task
def abc327_e(random: Random, size: int) -> list[Any]:
    return [size, row(random, size, 1, 5000)]


@task
def abc329_e(random: Random, size: int) -> list[Any]:
    stamp = word(random, "ABC", random.randint(1, min(size, 5)))
    text = list(word(random, stamp, size))
    for _ in range(random.randint(0, 2 * size)):
        place = random.randint(0, size - len(stamp))
        text[place : place + len(stamp)] = stamp
    return [(size, len(stamp)), "".join(text), stamp]


@task
def abc334_f(random: Random, size: int) -> list[Any]:
    side = random.choice((size + 2, BILLION))
    places = (divmod(place, side) for place in random.sample(range(side * side), size + 1))
    return [(size, random.randint(1, size)), *places]


@task
def abc335_f(random: Random, size: int) -> list[Any]:
    n = growing(size)
    return [n, row(random, n, 1, 200_000)]


@task
def abc338_f(random: Random, size: int) -> list[Any]:
    n = min(size + 1, 9)
    heights = row(random, n + 1, 0, 400_000)  # Lengths that follow these make no negative cycle.
    pairs = some(random, permutations(range(1, n + 1), 2), 1, 3 * n)
    return [
        (n, len(pairs)),
        *((a, b, heights[b] - heights[a] + one(random, 0, 600_000)) for a, b in pairs),
    ]


@task
def abc342_f(random: Random, size: int) -> list[Any]:
    n = random.randint(size, 2 * size)
    return [(n, random.randint(1, n), random.randint(1, n))]


@task
def abc344_d(random: Random, size: int) -> list[Any]:
    def piece() -> str:
        return word(random, "ab", random.randint(1, 3))

    bags = [[piece() for _ in range(random.randint(1, 3))] for _ in range(size)]
    target = "".join(random.choice([*bag, "", piece()]) for bag in bags)[:100]
    return [target or "a", size, *([len(bag), *bag] for bag in bags)]


@task
def abc346_d(random: Random, size: int) -> list[Any]:
    n = size + 1
    return [n, word(random, "01", n), row(random, n, 1, BILLION)]


@task
def abc358_g(random: Random, size: int) -> list[Any]:
    h, w = (random.randint(1, size // 2 + 1) for _ in range(2))
    start = random.randint(1, h), random.randint(1, w)
    return [(h, w, one(random, 1, BILLION)), start, *(row(random, w, 1, BILLION) for _ in range(h))]


@task
def agc058_b(random: Random, size: int) -> list[Any]:
    return [size + 1, shuffled(random, size + 1)]


@task
def arc128_d(random: Random, size: int) -> list[Any]:
    return [size + 1, [random.randint(1, min(size + 1, 4)) for _ in range(size + 1)]]


@task
def arc132_c(random: Random, size: int) -> list[Any]:
    d = random.randint(1, min(size, 5))
    order = sorted(range(1, size + 1), key=lambda k: k + d * random.random())
    return [(size, d), [k if random.random() < 0.3 else -1 for k in order]]


@task
def arc137_c(random: Random, size: int) -> list[Any]:
    n = size + 1
    return [n, sorted(random.sample(range(n + random.randint(0, n + 2)), n))]


@task
def arc140_d(random: Random, size: int) -> list[Any]:
    return [size, [random.choice((-1, random.randint(1, size))) for _ in range(size)]]


@task
def arc141_b(random: Random, size: int) -> list[Any]:
    return [
        (random.randint(1, size + 1), random.randint(1, 2 ** min(60, random.randint(1, 2 * size))))
    ]


@task
def arc148_d(random: Random, size: int) -> list[Any]:
    m = random.randint(2, size + 5)
    numbers = [random.randrange(m) for _ in range(size)]
    twins = [(k + random.choice((0, 0, m // 2, m // 2, 1))) % m for k in numbers]
    return [(size, m), random.sample(numbers + twins, 2 * size)]


@task
def arc151_c(random: Random, size: int) -> list[Any]:
    n = random.randint(size, 3 * size)
    marks: list[tuple[int, int]] = []
    for place in sorted(some(random, range(1, n + 1), 0, size)):
        is_next = marks and marks[-1][0] == place - 1
        marks.append((place, 1 - marks[-1][1] if is_next else random.randint(0, 1)))
    return [(n, len(marks)), *marks]


@task
def arc160_c(random: Random, size: int) -> list[Any]:
    return [size, [random.randint(1, random.choice((2, size + 1))) for _ in range(size)]]


@task
def arc162_c(random: Random, size: int) -> list[Any]:
    n = size + 1
    marks = [random.choice((-1, random.randint(0, 2), random.randint(0, n))) for _ in range(n)]
    marks[random.randrange(n)] = -1
    return [1, (n, random.randint(0, min(n, 3))), parents(random, n), marks]


@task
def arc170_c(random: Random, size: int) -> list[Any]:
    return [
        (size, random.choice((random.randint(0, size + 1), one(random, 0, BILLION)))),
        row(random, size, 0, 1),
    ]


@task
def arc171_d(random: Random, size: int) -> list[Any]:
    n, prime = min(size, 8), random.choice((2, 2, 3, 5))
    stretches = some(random, ((a, b - 1) for a, b in combinations(range(1, n + 2), 2)), 1, 3 * n)
    return [(prime, random.randint(1, prime - 1), n, len(stretches)), *stretches]


@task
def arc179_b(random: Random, size: int) -> list[Any]:
    m = random.randint(1, min(size, 6))
    return [(m, random.randint(1, size)), [random.randint(1, m) for _ in range(m)]]


def _search(random: Random, size: int) -> tuple[Any, ...]:
    return random.randint(-10, 10), sorted(
        random.choices(range(-9, 10), k=random.randint(size - 1, size))
    )


def _birthdays(random: Random, size: int) -> tuple[Any, ...]:
    months = ("May", "June", "July")
    dates = [(month, str(day)) for month in months for day in range(10, 12 + size)]
    return random.choice(months), tuple(random.sample(dates, size))


def _repeats(random: Random, size: int) -> tuple[Any, ...]:
    return (random.choices(range(1, size + 2), k=random.randint(size - 1, size)),)


def _people(random: Random, size: int) -> tuple[Any, ...]:
    ages = random.sample(range(1, 99), random.randint(size - 1, size))
    return ([(random.choice("MF"), age) for age in ages],)


def _top(random: Random, size: int) -> tuple[Any, ...]:
    return random.choices(range(1, 2 * size + 2), k=size), random.randint(0, size)


# The function that is checked, and its inputs.
REFACTORY: dict[str, tuple[str, Make]] = {
    "question_1": ("search", _search),
    "question_2": ("contains_unique_day", _birthdays),
    "question_3": ("remove_extras", _repeats),
    "question_4": ("sort_age", _people),
    "question_5": ("top_k", _top),
}
