"""The inputs that an attempt is tried on, for each shape of problem."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, combinations_with_replacement, product
from random import Random
from typing import Any

from perfect_play.games.can_i_win import pool_total

Args = tuple[Any, ...]
Graph = list[list[int]]


@dataclass(frozen=True)
class Inputs:
    """Every small input, then known traps, then larger ones drawn at random."""

    about: str  # Completes "every input with ...".
    every: Callable[[], Iterable[Args]]  # Smallest first.
    traps: Sequence[Args] = ()  # These include the costliest inputs, to measure growth.
    draw: Callable[[Random], Args] | None = None
    draws: int = 30
    neighbours: Callable[..., Iterable[Args]] = lambda *args: ()  # Slightly smaller inputs.
    allows: Callable[..., bool] = lambda *args: True

    def where(self, allows: Callable[..., bool]) -> "Inputs":
        """The same inputs, less those that an exercise rules out."""
        return replace(self, allows=allows)

    def small(self) -> list[Args]:
        return self._allowed(self.every())

    def known(self) -> list[Args]:
        return self._allowed(self.traps)

    def seeded(self) -> list[Args]:
        """The same draws every time, so that a verdict can be repeated."""
        random = Random(0)
        return self._allowed(self.draw(random) for _ in range(self.draws)) if self.draw else []

    def smaller(self, args: Args) -> list[Args]:
        return self._allowed(self.neighbours(*args))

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


def reachable(n: int, total: int) -> bool:
    """Is this game clear of both edges: a total of 0, and a pool that is too small?"""
    return 1 <= total <= pool_total(n)


def games_up_to(largest: int, copies: int = 1) -> list[Args]:
    """Every (n, total), from a total of 0 to a little more than the pool can reach."""
    return [
        (n, total) for n in range(1, largest + 1) for total in range(copies * pool_total(n) + 3)
    ]


def pools(small: int, large: int = 0, traps: Sequence[Args] = (), copies: int = 1) -> Inputs:
    """A pool 1..n and a total."""

    def draw(random: Random) -> Args:
        n = random.randint(small + 1, large)
        return n, random.randint(1, copies * pool_total(n) + 2)

    def neighbours(n: int, total: int) -> list[Args]:
        nearby = [(n - 1, total - n), (n - 1, total), (n - 1, total - 1), (n, total - 1)]
        return [(n, total) for n, total in nearby if n >= 1 and total >= 0]

    return Inputs(
        f"n up to {small}",
        lambda: games_up_to(small, copies),
        traps,
        draw if large else None,
        neighbours=neighbours,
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


def rows(longest: int = 40) -> Inputs:
    """A row of numbers, none of them negative."""
    famous = [[1, 5, 2], [1, 5, 233, 7], [2, 4, 55, 6, 8], [3, 2, 2, 3, 1, 2], [2, 9, 1, 5, 5, 2]]
    # Both an odd and an even length, since some shortcuts settle one of the two at once.
    long = [random_row(Random(length), length, 999) for length in (longest - 1, longest)]
    # A dead heat, in which a search with the scores in its key cannot stop early.
    half = random_row(Random(0), longest // 2, 99_999)
    long.append(half + half[::-1])
    return Inputs(
        "up to 4 numbers from 0 to 3",
        lambda: [(row,) for row in lists_up_to(4, range(4))],
        [(row,) for row in famous + long],
        lambda random: (random_row(random, random.randint(5, 16), random.choice([3, 9, 99])),),
        draws=150,
        neighbours=lambda row: [(less,) for less in smaller_lists(row)],
    )


def splits_up_to(length: int, top: int) -> list[Args]:
    """Every (values, k) with sorted values from 1 to `top`."""
    return [
        (list(values), k)
        for size in range(1, length + 1)
        for values in sorted(combinations_with_replacement(range(1, top + 1), size), key=sum)
        for k in range(1, min(size, 4) + 1)
    ]


def random_split(random: Random) -> Args:
    """Values whose sum divides by k, so that the answer takes a search."""
    k = random.randint(2, 4)
    values = [random.randint(1, 9) for _ in range(random.randint(5, 11))]
    values.append(k - sum(values) % k + k * random.randint(0, 1))
    random.shuffle(values)
    return values, k


def smaller_splits(values: list[int], k: int) -> Iterator[Args]:
    for less in smaller_lists(values, least=1):
        yield from ((less, groups) for groups in (k - 1, k) if 1 <= groups <= len(less))


def graph_of(size: int, edges: Iterable[tuple[int, int]]) -> Graph:
    """Neighbour lists from edges.

    >>> graph_of(3, [(0, 1), (0, 2)])
    [[1, 2], [0], [0]]
    """
    both_ways = {pair for a, b in edges for pair in ((a, b), (b, a))}
    return [[b for b in range(size) if (a, b) in both_ways] for a in range(size)]


def connected(graph: Graph) -> bool:
    seen = {0}
    for _ in graph:
        seen |= {neighbour for node in seen for neighbour in graph[node]}
    return len(seen) == len(graph)


def graphs_up_to(largest: int) -> list[Args]:
    """Every connected graph, those with fewer nodes and edges first."""
    graphs = (
        graph_of(size, edges)
        for size in range(1, largest + 1)
        for count in range(size - 1, pool_total(size - 1) + 1)
        for edges in combinations(combinations(range(size), 2), count)
    )
    return [(graph,) for graph in graphs if connected(graph)]


def random_graph(random: Random, smallest: int = 5, largest: int = 10) -> Args:
    """A tree, sometimes with an edge or two more: sparse graphs force a walk to turn back."""
    nodes = list(range(random.randint(smallest, largest)))
    random.shuffle(nodes)
    edges = [(nodes[i], random.choice(nodes[:i])) for i in range(1, len(nodes))]
    for _ in range(random.choice([0, 0, 1, 2])):
        a, b = random.sample(nodes, 2)
        edges.append((a, b))
    return (graph_of(len(nodes), edges),)


def smaller_graphs(graph: Graph) -> list[Args]:
    """The graph less one node or one edge, where that leaves it connected."""
    edges = [(a, b) for a, neighbours in enumerate(graph) for b in neighbours if a < b]
    graphs = [
        graph_of(
            len(graph) - 1,
            [(a - (a > gone), b - (b > gone)) for a, b in edges if gone not in (a, b)],
        )
        for gone in range(len(graph))
    ]
    graphs += [graph_of(len(graph), set(edges) - {gone}) for gone in edges]
    return [(less,) for less in graphs if less and connected(less)]
