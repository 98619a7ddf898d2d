"""Equal groups and shortest walks, as the reader's functions find them."""

import random
from collections.abc import Callable, Sequence

from perfect_play.drawing.beyond import groups_picture, laid_out, walk_picture
from perfect_play.drawing.picture import Picture
from perfect_play.engine.arguments import drawable_row, whole, wholes
from perfect_play.problems.walks.solver import neighbour_lists
from perfect_play.widgets.controls import Stepper
from perfect_play.widgets.panel import Panel, row_of
from perfect_play.widgets.parsing import parse_row

MAX_VALUES = 16
MAX_GROUPS = 8
MAX_NODES = 12

Graph = list[list[int]]
Splitter = Callable[[list[int], int], list[list[int]] | None]


class GroupsExplorer(Panel):
    """A box for the values and a slider for k."""

    def __init__(self, split: Splitter, values: Sequence[int], k: int) -> None:
        super().__init__()
        self.split = split
        self._load(values)
        self.box = self.row_box("values", values, lambda: self._load(parse_row(self.box.value)))
        self.k = self.slider("k", k, 1, MAX_GROUPS)
        self.lay_out(row_of(self.box, self.k))

    def _load(self, values: Sequence[int]) -> None:
        self.values = wholes("values", drawable_row(values, MAX_VALUES), least=1)

    def render(self) -> tuple[Picture, str]:
        groups = self.split(self.values[:], self.k.value)
        return groups_picture(self.values, self.k.value, groups), ""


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


def explore_groups(split: Splitter, values: Sequence[int], k: int) -> GroupsExplorer:
    """Draw the groups that `split(values, k)` gives, for up to 16 values and 8 groups."""
    return GroupsExplorer(split, values, whole("k", k, 1, MAX_GROUPS))


def explore_walk(find_walk: Callable[[Graph], list[int]], graph: Graph) -> WalkExplorer:
    """Step along the nodes that `find_walk(graph)` gives, for up to 12 nodes."""
    graph = neighbour_lists(graph)
    whole("the number of nodes", len(graph), 1, MAX_NODES)
    return WalkExplorer(find_walk, graph)
