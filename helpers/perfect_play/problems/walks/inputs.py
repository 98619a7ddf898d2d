"""Connected graphs, as lists of neighbours."""

from collections.abc import Iterable
from itertools import combinations
from math import comb
from random import Random

from perfect_play.tutor.inputs import Args

Graph = list[list[int]]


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
        for count in range(size - 1, comb(size, 2) + 1)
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


def _without_node(graph: Graph, gone: int) -> Graph:
    """The nodes that stay are numbered again from 0."""
    kept = [node for node in range(len(graph)) if node != gone]
    return [[kept.index(b) for b in graph[a] if b != gone] for a in kept]


def smaller_graphs(graph: Graph) -> list[Args]:
    """The graph less one node or one edge, where that leaves it connected."""
    edges = [(a, b) for a, neighbours in enumerate(graph) for b in neighbours if a < b]
    graphs = [_without_node(graph, gone) for gone in range(len(graph))]
    graphs += [graph_of(len(graph), set(edges) - {gone}) for gone in edges]
    return [(less,) for less in graphs if less and connected(less)]
