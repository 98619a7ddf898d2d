"""Visit every node, by breadth-first search over (node, mask) as in lesson 10."""

from collections import deque
from collections.abc import Iterable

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
