"""The inputs that an attempt is tried on, for each shape of problem."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product
from random import Random
from typing import Any

Args = tuple[Any, ...]


@dataclass(frozen=True)
class Inputs:
    """Every small input, then known traps, then larger ones drawn at random."""

    about: str  # Completes "every input with ...".
    every: Callable[[], Iterable[Args]]  # Smallest first.
    traps: Sequence[Args] = ()  # These include the costliest inputs, to measure growth.
    draw: Callable[[Random], Args] | None = None
    draws: int = 30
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
        random = Random(0)
        return self._allowed(self.draw(random) for _ in range(self.draws)) if self.draw else []

    def smaller(self, args: Args) -> list[Args]:
        return self._allowed(self.neighbours(*args))

    def clearer(self, args: Args) -> list[Args]:
        return self._allowed(self.vivid(*args))

    def _allowed(self, cases: Iterable[Args]) -> list[Args]:
        return [args for args in cases if self.allows(*args)]


def counts(first: int, last: int, *traps: int) -> Inputs:
    """One whole number."""
    return Inputs(
        f"a number from {first} to {last}",
        lambda: [(number,) for number in range(first, last + 1)],
        [(number,) for number in traps],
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
