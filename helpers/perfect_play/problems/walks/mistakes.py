"""Mistakes in finding the shortest walk that visits every node."""

from functools import partial
from math import inf

from perfect_play.problems.walks.inputs import Graph, graphs_up_to
from perfect_play.tutor.inputs import Args
from perfect_play.tutor.mistake import Mistake
from perfect_play.tutor.pages import Section
from perfect_play.tutor.probing import Behaviour
from perfect_play.tutor.watching import callers, position, search_of

SECTION = Section("10_beyond_games", "Visit every node")
SMALL = graphs_up_to(4)

# A memoized depth-first search goes wrong on few graphs. These are some of them.
TANGLES: list[Args] = [
    ([[1, 7], [0], [5, 8], [4, 6], [3], [2], [3, 7], [0, 6, 8], [2, 7]],),
    ([[1, 2, 6], [0], [0, 4, 5], [6], [2], [2], [0, 3, 7], [6]],),
    ([[2, 4, 6], [6], [0], [6], [0, 5, 7], [4], [0, 1, 3], [4]],),
]


def _from_node_zero(graph: Graph) -> int:
    states, steps = {(0, 1)}, 0
    while all(mask != (1 << len(graph)) - 1 for _, mask in states):
        states = {(there, mask | 1 << there) for here, mask in states for there in graph[here]}
        steps += 1
    return steps


def _depth_first(graph: Graph, one_memo: bool) -> float:
    """A search that gives infinity for a state that is still open, and remembers what follows."""

    def steps(node: int, mask: int, known: dict[tuple[int, int], float]) -> float:
        if mask == (1 << len(graph)) - 1:
            return 0
        if (node, mask) not in known:
            known[node, mask] = inf
            onward = [steps(there, mask | 1 << there, known) for there in graph[node]]
            known[node, mask] = 1 + min(onward)
        return known[node, mask]

    shared: dict[tuple[int, int], float] = {}
    return min(steps(start, 1 << start, shared if one_memo else {}) for start in range(len(graph)))


def _remembers_open_cycles(behaviour: Behaviour, args: Args) -> bool:
    got = behaviour.alone(args).value
    too_long = isinstance(got, int | float) and got > behaviour.expected(args)
    if not too_long or not behaviour.right_on(SMALL):
        return False
    search = search_of(behaviour.watch(args))
    models = [partial(_depth_first, one_memo=one_memo) for one_memo in (True, False)]
    # Either see it answer for a state that is still open, or find that it errs as a model does.
    leaves = (call for call, children in search.items() if not children)
    turns_back = any(position(call) in map(position, callers(call)) for call in leaves)
    searched = [position(call) for call, children in search.items() if children]
    seen = turns_back and len(set(searched)) == len(searched)
    return seen or (bool(search) and behaviour.acts_like(models, [*TANGLES, args]))


WALKING = (
    Mistake(
        "fixed-start",
        "Your walk always starts at node 0, but it may start anywhere, and a dead end is often "
        "the best place. Put every node in the queue at the start, each with its own bit set.",
        SECTION,
        lambda behaviour, args: behaviour.acts_like([_from_node_zero], SMALL),
    ),
    Mistake(
        "memo-on-cycles",
        "A walk can come back to the same node with the same mask, so these states form cycles. "
        "Your depth-first search turns back when it meets a state that is still open, and then "
        "remembers answers that were worked out without it, which may be too long. Search "
        "breadth first: the first time it reaches a state is by a shortest way.",
        SECTION,
        _remembers_open_cycles,
    ),
)
