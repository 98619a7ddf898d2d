"""A shortest round trip, by a table over (city, mask) as in lesson 15."""

import math
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import pairwise

from perfect_play.engine.arguments import listed, whole, wholes

MAX_CITIES = 16


def distances(points: Sequence[Sequence[int]]) -> list[list[int]]:
    """The straight-line distance between each two points, rounded to a whole number.

    >>> distances([(0, 0), (3, 4)])
    [[0, 5], [5, 0]]
    """
    return [[round(math.dist(a, b)) for b in points] for a in points]


def tour_length(distance: Sequence[Sequence[int]], tour: Sequence[int]) -> int:
    """The length of a trip through these cities, and back to the first."""
    return sum(distance[a][b] for a, b in pairwise([*tour, tour[0]]))


def shortest_tour(distance: Iterable[Iterable[int]]) -> list[int]:
    """The cities of a shortest round trip, from city 0. The way back may differ from the way there.

    >>> shortest_tour([[0, 9, 1], [1, 0, 9], [9, 1, 0]])
    [0, 2, 1]
    """
    rows = [wholes(f"distance[{a}]", row) for a, row in enumerate(listed("distance", distance))]
    n = whole("the number of cities", len(rows), least=1, most=MAX_CITIES)
    if any(len(row) != n for row in rows):
        raise ValueError(f"Each row of distance needs {n} numbers, one for each city.")

    @cache
    def onward(city: int, mask: int) -> tuple[int, int]:
        """The least cost from here on, and the city to go to next."""
        choices = (
            (rows[city][to] + onward(to, mask | 1 << to)[0], to)
            for to in range(n)
            if not mask >> to & 1
        )
        return min(choices, default=(rows[city][0], 0))

    tour, mask = [0], 1
    while city := onward(tour[-1], mask)[1]:
        tour.append(city)
        mask |= 1 << city
    return tour
