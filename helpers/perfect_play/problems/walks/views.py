"""Shortest walks, as the reader's function finds them."""

import random
from collections.abc import Callable, Sequence
from itertools import pairwise

import networkx as nx

from perfect_play.drawing.canvas import Canvas
from perfect_play.drawing.networks import laid_out
from perfect_play.drawing.picture import Picture
from perfect_play.drawing.routes import NODE, Point, boxes_at, route, state_text
from perfect_play.drawing.theme import FAINT, FOOT, GREEN, INK, MARGIN, RED, SOFT, TOP
from perfect_play.engine.arguments import whole
from perfect_play.engine.errors import public
from perfect_play.engine.words import counted, joined
from perfect_play.problems.walks.solver import neighbour_lists, shortest_walk
from perfect_play.runtime.guard import function_of, guarded
from perfect_play.runtime.values import show
from perfect_play.widgets.answers import numbers_in
from perfect_play.widgets.controls import Stepper
from perfect_play.widgets.panel import Panel, row_of

ROWS = 15
HIGH = 330
AREA = MARGIN, TOP, 580, TOP + HIGH
CENTRES = 40, TOP + 24, 550, TOP + HIGH - 24


def shape_of(graph: Sequence[Sequence[int]]) -> nx.Graph:
    """The graph with each node's `place`, and each edge's `route` from its lower node."""
    shape = nx.Graph({a: set(row) - {a} for a, row in enumerate(graph)})
    places = laid_out(shape, CENTRES)
    nx.set_node_attributes(shape, places, "place")
    for a, b in map(sorted, shape.edges):
        shape.edges[a, b]["route"] = route(places[a], places[b], boxes_at(places.values()), AREA)
    return shape


def walk_picture(shape: nx.Graph, walk: Sequence[int], step: int, fault: str = "") -> Picture:
    """The first `step` steps of a walk on a graph's shape, and the states passed through."""
    places: list[Point] = [shape.nodes[node]["place"] for node in sorted(shape)]
    done = walk[: step + 1]
    if fault:
        title = f"Your function is wrong: {fault}"
    else:
        title = f"A shortest walk takes {counted(len(walk) - 1, 'step')}. "
        title += f"After {step}: node {done[-1]}"
    canvas = Canvas(title, TOP + HIGH + FOOT)
    for *_, edge in shape.edges(data="route"):
        canvas.line(edge.points(), FAINT, 2)
    for (a, b), k in {pair: k for k, pair in enumerate(pairwise(done), 1)}.items():
        # Each direction keeps to its own side of the edge.
        if shape.has_edge(a, b):
            edge = shape.edges[a, b]["route"]
            way = edge if a < b else edge.reversed()
            canvas.arrow(way.points(26, 7), INK if k == step else GREEN, 2.5)
        elif a != b:
            canvas.arrow(
                route(places[a], places[b], boxes_at(places), AREA).points(26, 7), RED, 2.5
            )
    for node, (x, y) in enumerate(places):
        canvas.box(x, y, NODE, NODE, "first" if node in done else "plain", [str(node)], 18)
    if done:
        canvas.ring(*places[done[-1]], NODE, NODE)
    canvas.text(600, TOP + 8, "State: node, nodes visited", bold=True, align=0)
    for row, k in enumerate(range(len(done))[-ROWS:], 1):
        state = state_text(walk[: k + 1])
        canvas.text(600, TOP + 10 + 20 * row, state, colour=INK if k == step else SOFT, align=0)
    canvas.legend([("first", "visited"), ("plain", "not yet"), ("current", "where the walk is")])
    return canvas.picture(f"The walk is {list(walk)}." if walk else "")


MAX_NODES = 12
MAX_WALK = 1000
GRAPHS = 30

Graph = list[list[int]]


def seeded_graph(nodes: int, seed: int) -> Graph:
    """A random tree, with one more edge for odd seeds."""
    chance = random.Random(seed)
    edges = {(chance.randrange(node), node) for node in range(1, nodes)}
    if seed % 2 and nodes > 2:
        edges.add((chance.randrange(nodes - 1), nodes - 1))
    return [sorted(a + b - node for a, b in edges if node in (a, b)) for node in range(nodes)]


def _fault(graph: Graph, walk: list[int], best: list[int]) -> str:
    """Why this is no shortest walk through every node, if it is not."""
    if not walk:
        return f"its answer is not a short list of nodes from 0 to {len(graph) - 1}"
    for a, b in pairwise(walk):
        if b not in graph[a]:
            return f"it steps from {a} to {b}, where there is no edge"
    if missed := sorted(set(range(len(graph))) - set(walk)):
        return f"it never visits {joined(missed)}"
    if len(walk) > len(best):
        return f"it takes {counted(len(walk) - 1, 'step')}, where the fewest is {len(best) - 1}"
    return ""


class WalkExplorer(Panel):
    """A stepper along the walk, and sliders that make other graphs."""

    def __init__(self, find_walk: Callable[[Graph], list[int]], graph: Graph) -> None:
        super().__init__(find_walk)
        self.find_walk, self.given = find_walk, graph
        self.stepper = Stepper(self)
        self.nodes = self.slider("nodes", len(graph), 1, MAX_NODES, self._load)
        self.seed = self.slider("graph no.", 0, 0, GRAPHS, self._load)
        self.lay_out(row_of(self.nodes, self.seed), row_of(*self.stepper.controls), load=self._load)

    def _load(self) -> None:
        settings = self.nodes.value, self.seed.value
        graph = self.given if settings == (len(self.given), 0) else seeded_graph(*settings)
        answer, best = guarded(self.find_walk, [row[:] for row in graph]), shortest_walk(graph)
        self.walk = numbers_in(answer, MAX_WALK, range(len(graph))) or []
        self.shape, self.fault = shape_of(graph), _fault(graph, self.walk, best)
        self.notice = self.fault and (
            f"Your function gave {show(answer)}, which is wrong: {self.fault}. "
            f"A shortest walk is {best}."
        )
        last = max(0, len(self.walk) - 1)
        self.stepper.reset(last, last)

    def render(self) -> tuple[Picture, str]:
        return walk_picture(self.shape, self.walk, self.stepper.step, self.fault), self.notice


@public
def explore_walk(find_walk: Callable[[Graph], list[int]], graph: Graph) -> WalkExplorer:
    """Step along the nodes that `find_walk(graph)` gives, for up to 12 nodes."""
    function_of("find_walk", find_walk)
    graph = neighbour_lists(graph)
    whole("the number of nodes", len(graph), 1, MAX_NODES)
    return WalkExplorer(find_walk, graph)
