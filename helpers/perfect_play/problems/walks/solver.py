"""Visit every node: by the shortest walk, as in lesson 10, or round trip, as in lesson 15."""

import math
from collections import deque
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import pairwise

from perfect_play.engine.arguments import listed, whole, wholes

MAX_NODES = 16


def neighbour_lists(graph: Iterable[Iterable[int]]) -> list[list[int]]:
    """The graph as lists, if it is connected and each edge is listed from both ends."""
    rows = listed("graph", graph)
    n = whole("the number of nodes", len(rows), least=1, most=MAX_NODES)
    lists = [sorted(set(wholes(f"graph[{a}]", row, 0, n - 1))) for a, row in enumerate(rows)]
    for a, neighbours in enumerate(lists):
        for b in neighbours:
            if a not in lists[b]:
                raise ValueError(f"Node {a} lists {b} as a neighbour, but {b} does not list {a}.")
    reached = {0}
    for _ in lists:
        reached |= {b for a in reached for b in lists[a]}
    if len(reached) < n:
        apart = min(set(range(n)) - reached)
        raise ValueError(f"The graph is not connected: no path leads from node 0 to node {apart}.")
    return lists


def shortest_walk(graph: Iterable[Iterable[int]]) -> list[int]:
    """The nodes, in order, of a shortest walk that visits every node.

    >>> shortest_walk([[1, 2], [0], [0]])
    [2, 0, 1]
    """
    neighbours = neighbour_lists(graph)
    everything = (1 << len(neighbours)) - 1
    queue = deque((node, 1 << node) for node in range(len(neighbours)))
    came_from: dict[tuple[int, int], tuple[int, int] | None] = dict.fromkeys(queue)
    while (state := queue.popleft())[1] != everything:
        node, mask = state
        for neighbour in neighbours[node]:
            following = (neighbour, mask | 1 << neighbour)
            if following not in came_from:
                came_from[following] = state
                queue.append(following)
    walk = [state]  # found backwards, which is as good a walk as forwards
    while (before := came_from[walk[-1]]) is not None:
        walk.append(before)
    return [node for node, _ in walk]


def visit_all(graph: Iterable[Iterable[int]]) -> int:
    """The fewest steps of a walk that visits every node; it may start anywhere and revisit.

    >>> visit_all([[1, 2, 3], [0], [0], [0]])
    4
    """
    return len(shortest_walk(graph)) - 1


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
