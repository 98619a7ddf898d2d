"""Shortest walks, as the reader's function finds them."""

import random
from collections.abc import Callable

from perfect_play.drawing.picture import Picture
from perfect_play.engine.arguments import whole, wholes
from perfect_play.problems.walks.picture import laid_out, walk_picture
from perfect_play.problems.walks.solver import neighbour_lists
from perfect_play.widgets.controls import Stepper
from perfect_play.widgets.panel import Panel, row_of

MAX_NODES = 12

Graph = list[list[int]]


def seeded_graph(nodes: int, seed: int) -> Graph:
    """A random tree, with one more edge for odd seeds."""
    chance = random.Random(seed)
    edges = {(chance.randrange(node), node) for node in range(1, nodes)}
    if seed % 2 and nodes > 2:
        edges.add((chance.randrange(nodes - 1), nodes - 1))
    return [sorted(a + b - node for a, b in edges if node in (a, b)) for node in range(nodes)]


class WalkExplorer(Panel):
    """A stepper along the walk, and sliders that make other graphs."""

    def __init__(self, find_walk: Callable[[Graph], list[int]], graph: Graph) -> None:
        super().__init__()
        self.find_walk, self.given = find_walk, graph
        self.stepper = Stepper(self)
        self.nodes = self.slider("nodes", len(graph), 1, MAX_NODES, self._load)
        self.seed = self.slider("graph no.", 0, 0, 30, self._load)
        self._load()
        self.lay_out(row_of(self.nodes, self.seed), row_of(*self.stepper.controls))

    def _load(self) -> None:
        settings = self.nodes.value, self.seed.value
        graph = self.given if settings == (len(self.given), 0) else seeded_graph(*settings)
        walk = wholes("the walk", self.find_walk([row[:] for row in graph]), 0, len(graph) - 1)
        if not walk or any(
            b not in graph[a] or a == b for a, b in zip(walk, walk[1:], strict=False)
        ):
            raise ValueError(f"{walk} is not a walk along the edges of {graph}.")
        self.shape, self.walk = laid_out(graph), walk
        self.stepper.reset(len(walk) - 1, len(walk) - 1)

    def render(self) -> tuple[Picture, str]:
        return walk_picture(self.shape, self.walk, self.stepper.step), ""


def explore_walk(find_walk: Callable[[Graph], list[int]], graph: Graph) -> WalkExplorer:
    """Step along the nodes that `find_walk(graph)` gives, for up to 12 nodes."""
    graph = neighbour_lists(graph)
    whole("the number of nodes", len(graph), 1, MAX_NODES)
    return WalkExplorer(find_walk, graph)
