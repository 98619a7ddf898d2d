"""The inputs that an attempt is tried on, for each shape of problem."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations, permutations, product
from random import Random
from typing import Any

Args = tuple[Any, ...]

SHRINKS_FROM = 16  # A longer input is there to measure growth, and shrinking it would be slow.


@dataclass(frozen=True)
class Inputs:
    """Every small input, then known traps, then larger ones drawn at random."""

    about: str  # Completes "every input with ...".
    every: Callable[[], Iterable[Args]]  # Smallest first.
    traps: Sequence[Args] = ()  # These include the costliest inputs, to measure growth.
    draw: Callable[[Random], Args] | None = None
    draws: int = 600  # The most that a check tries. A costly attempt is given fewer.
    neighbours: Callable[..., Iterable[Args]] = lambda *args: ()  # Slightly smaller inputs.
    vivid: Callable[..., Iterable[Args]] = lambda *args: ()  # As large, with clearer values.
    allows: Callable[..., bool] = lambda *args: True

    def where(self, allows: Callable[..., bool]) -> "Inputs":
        """The same inputs, less those that an exercise rules out."""
        return replace(self, allows=allows)

    def small(self) -> list[Args]:
        return self._small

    @cached_property
    def _small(self) -> list[Args]:
        return self._allowed(self.every())

    def known(self) -> list[Args]:
        return self._allowed(self.traps)

    def seeded(self) -> list[Args]:
        """The same draws every time, so that a verdict can be repeated."""
        return self._seeded

    @cached_property
    def _seeded(self) -> list[Args]:
        random = Random(0)
        drawn = [self.draw(random) for _ in range(self.draws)] if self.draw else []
        return self._allowed({repr(args): args for args in drawn}.values())

    def smaller(self, args: Args) -> list[Args]:
        return self._allowed(self.neighbours(*args))

    def clearer(self, args: Args) -> list[Args]:
        return self._allowed(self.vivid(*args))

    def _allowed(self, cases: Iterable[Args]) -> list[Args]:
        return [args for args in cases if self.allows(*args)]


def counts(first: int, last: int, *traps: int, middling: int = 0) -> Inputs:
    """One whole number. Those past `last` and up to `middling` are drawn at random."""
    return Inputs(
        f"a number from {first} to {last}",
        lambda: [(number,) for number in range(first, last + 1)],
        [(number,) for number in traps],
        (lambda random: (random.randint(last + 1, middling),)) if middling else None,
        draws=100,
        neighbours=lambda number: [(less,) for less in range(last + 1, min(number, last + 30))],
    )


def lists_up_to(length: int, numbers: Sequence[int]) -> list[list[int]]:
    """Every non-empty list of these numbers: shorter ones first, then smaller sums."""
    lists = (list(row) for size in range(1, length + 1) for row in product(numbers, repeat=size))
    return sorted(lists, key=lambda row: (len(row), sum(row)))


def smaller_lists(numbers: Sequence[int], least: int = 0) -> Iterator[list[int]]:
    """The list with a number or two left out, or with one made smaller."""
    for gap in (2, 1):
        if len(numbers) > gap:
            yield from ([*numbers[:i], *numbers[i + gap :]] for i in range(len(numbers) - gap + 1))
    for i, number in enumerate(numbers):
        for less in sorted({least, number // 2, number - 1}):
            if least <= less < number:
                yield [*numbers[:i], less, *numbers[i + 1 :]]


def random_row(random: Random, length: int, top: int) -> list[int]:
    return [random.randint(0, top) for _ in range(length)]


def varied_row(random: Random, length: int, low: int, high: int) -> list[int]:
    """Numbers from low to high. Many wrong ideas fail only on ties, so most rows have some."""
    every = range(low, high + 1)
    smallest = sorted(every, key=abs)
    kinds = (
        smallest[:3],
        smallest[:6],
        smallest[:12],
        random.choices(every, k=3),
        [*smallest[:6], *random.choices(every, k=2)],
        every,
    )
    return random.choices(random.choice(kinds), k=length)


def drawn(length: int, low: int, high: int) -> list[int]:
    """The same list every time."""
    return Random(length).choices(range(low, high + 1), k=length)


def letters(length: int, alphabet: str) -> str:
    return "".join(Random(length).choices(alphabet, k=length))


def shorter(row: Sequence[int], least: int) -> Iterable[list[int]]:
    return smaller_lists(row, least) if len(row) <= SHRINKS_FROM else ()


def each_left_out(items: Sequence[object]) -> Iterator[list[object]]:
    for k in range(len(items) if len(items) <= SHRINKS_FROM else 0):
        yield [*items[:k], *items[k + 1 :]]


def sets_of_pairs(n: int) -> Iterator[list[tuple[int, int]]]:
    pairs = list(permutations(range(n), 2))
    return (list(some) for size in range(len(pairs) + 1) for some in combinations(pairs, size))


def lists(
    small: Sequence[int], low: int, high: int, *traps: list[int], longest: int = 12
) -> Inputs:
    """One list of numbers from low to high. Those in `small` cannot be taken for indices."""
    return Inputs(
        f"up to 4 numbers out of {', '.join(map(str, small))}",
        lambda: [(row,) for row in lists_up_to(4, small)],
        [(row,) for row in traps],
        lambda random: (varied_row(random, random.randint(5, longest), low, high),),
        neighbours=lambda row: [(less,) for less in shorter(row, max(low, 0))],
    )


def texts(*traps: str) -> Inputs:
    """One string of small letters."""
    return Inputs(
        "up to 4 letters out of a, b, c",
        lambda: [("".join(t),) for size in range(1, 5) for t in product("abc", repeat=size)],
        [(text,) for text in traps],
        lambda random: (
            "".join(random.choices("abcde"[: random.randint(2, 5)], k=random.randint(5, 14))),
        ),
        neighbours=lambda text: [("".join(map(str, t)),) for t in each_left_out(text) if t],
    )
