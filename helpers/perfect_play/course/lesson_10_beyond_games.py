"""Lesson 10: masks without an opponent."""

from collections import deque
from dataclasses import replace
from functools import cache
from itertools import combinations, pairwise
from random import Random

from perfect_play import solvers
from perfect_play.course.authoring import exercise
from perfect_play.course.judges import JUDGES
from perfect_play.problems.subsets.inputs import random_split, smaller_splits, splits_up_to
from perfect_play.problems.subsets.mistakes import REGRETS, SPLITTING
from perfect_play.problems.subsets.solver import find_groups
from perfect_play.problems.walks.inputs import (
    Graph,
    graph_of,
    graphs_up_to,
    random_graph,
    smaller_graphs,
)
from perfect_play.problems.walks.mistakes import TANGLES, WALKING
from perfect_play.problems.walks.solver import shortest_walk
from perfect_play.tutor import evidence, inputs
from perfect_play.tutor.exercise import FullSize
from perfect_play.tutor.inputs import Args, Inputs
from perfect_play.tutor.pages import Block, Section, Words
from perfect_play.tutor.question import Question

LESSON = "10_beyond_games"
SEARCH_STATES = (
    Words(
        "There are endless walks, but only n × 2^n pairs of a node and a mask. Keep a set of the "
        "pairs you have seen, and add each one to the queue only once."
    ),
    Section(LESSON, "Visit every node"),
)


def count_subsets(values: list[int], target: int) -> int:
    count = 0
    for mask in range(1 << len(values)):
        if sum(value for i, value in enumerate(values) if mask & (1 << i)) == target:
            count += 1
    return count


def _random_target(random: Random) -> Args:
    values = [random.randint(1, 9) for _ in range(random.randint(4, 10))]
    return values, random.randint(0, sum(values))


def _subsets(values: list[int], target: int) -> list[Block]:
    indices = range(len(values))
    subsets = (c for size in range(len(values) + 1) for c in combinations(indices, size))
    rows = ((list(c), [values[i] for i in c]) for c in subsets)
    found = (row for row in rows if sum(row[1]) == target)
    return evidence.table("The subsets with that sum:", ("Indices", "Values"), found) or [
        Words("No subset has that sum.")
    ]


COUNT_SUBSETS = exercise(
    count_subsets,
    hints=(
        "The gap asks whether the item at index i belongs to this mask. Which bit is that?",
        "`values[i]` is in the subset when `mask & (1 << i)` is not 0.",
    ),
    explanation="A bit stands for an index, not a value, so equal values are told apart and "
    "each subset is counted once.",
    inputs=Inputs(
        "up to 3 values from 1 to 3",
        lambda: [(v, t) for v in inputs.lists_up_to(3, (1, 2, 3)) for t in range(sum(v) + 2)],
        [([1] * 10, 5)],
        _random_target,
        draws=100,
        neighbours=lambda values, target: [
            *((less, target) for less in inputs.smaller_lists(values, least=1)),
            *((values, less) for less in range(target)),
        ],
    ),
    evidence=_subsets,
    if_slow=(),
)


def next_items(values: list[int], share: int, mask: int) -> list[int]:
    used = [value for i, value in enumerate(values) if mask & (1 << i)]
    filled = sum(used) % share
    return [i for i, value in enumerate(values) if not mask & (1 << i) and filled + value <= share]


def _why_next_items(values: list[int], share: int, mask: int) -> list[Block]:
    used = sum(value for i, value in enumerate(values) if mask & (1 << i))
    rows = ((i, value, "used" if mask & (1 << i) else "unused") for i, value in enumerate(values))
    words = f"The used items add up to {used}, so the current group holds {used % share}, "
    words += f"and has room for {share - used % share}."
    return evidence.table(words, ("Index", "Value", "In the mask"), rows)


def _draw_halfway(random: Random) -> Args:
    values = random.choices(range(1, 10), k=random.randint(4, 6))
    return values, random.randint(1, 9), random.randrange(1 << len(values))


NEXT_ITEMS = exercise(
    next_items,
    hints=(
        "Every earlier group holds exactly the share. What is left of `sum(used)` when those are "
        "taken away?",
        "`filled` is `sum(used) % share`. An item belongs in the list if its bit is off, and "
        "`filled + value` is at most the share.",
    ),
    explanation="The mask alone tells us how full the current group is, and which items are left. "
    "That is what makes it the whole state.",
    inputs=Inputs(
        "up to 3 values out of 2, 3, 4, and a share of 5",
        lambda: [(v, 5, m) for v in inputs.lists_up_to(3, (2, 3, 4)) for m in range(1 << len(v))],
        [([4, 3, 2, 3, 1], 5, 0b00111)],
        _draw_halfway,
        draws=100,
    ),
    evidence=_why_next_items,
)


def fewest_presses(target: int) -> int:
    steps = {1: 0}
    queue = deque([1])
    while target not in steps:
        here = queue.popleft()
        for there in (2 * here, here - 1):
            if there not in steps:
                steps[there] = steps[here] + 1
                queue.append(there)
    return steps[target]


def _why_fewest_presses(target: int) -> list[Block]:
    shown = [target]
    while shown[0] > 1:  # Backwards there is no choice: halve whenever that can be done.
        shown.insert(0, shown[0] + 1 if shown[0] % 2 else shown[0] // 2)
    return [Words(f"A shortest way is {evidence.joined(shown, ' → ')}. The 1 takes no press.")]


FEWEST_PRESSES = exercise(
    fewest_presses,
    hints=(
        "`there` is a neighbour of `here`. What does `steps_from` do with a neighbour, and when "
        "does it leave one alone?",
        "If `there` is not yet in `steps`, it takes one press more than `here` did. Store that, "
        "and put it at the back of the queue.",
    ),
    explanation="The search is the same as on the map. It needs only a way to list a node's "
    "neighbours, so it works even though there is no end to the numbers.",
    inputs=inputs.counts(1, 40),
    better="less",
    evidence=_why_fewest_presses,
    if_slow=(Section(LESSON, "Nearest first"),),
)


def equal_subsets(values: list[int], k: int) -> bool:
    share, spare = divmod(sum(values), k)
    if spare or max(values) > share:
        return False

    @cache
    def can_finish(mask: int, filled: int) -> bool:
        if mask == (1 << len(values)) - 1:
            return True
        return any(
            can_finish(mask | (1 << i), (filled + value) % share)
            for i, value in enumerate(values)
            if not mask & (1 << i) and filled + value <= share
        )

    return can_finish(0, 0)


def _groups(values: list[int], k: int) -> list[Block]:
    share, spare = divmod(sum(values), k)
    if groups := find_groups(values, k):
        rows = ((evidence.joined(group, " + "), share) for group in groups)
        return evidence.table("Here is a split:", ("Group", "Sum"), rows)
    if spare:
        return [Words(f"The values add up to {sum(values)}, which does not divide by {k}.")]
    if max(values) > share:
        return [Words(f"Each group must add up to {share}, and {max(values)} fits in none.")]
    subsets = (c for size in range(len(values)) for c in combinations(sorted(values), size + 1))
    full = [(evidence.joined(c, " + "),) for c in dict.fromkeys(subsets) if sum(c) == share]
    words = f"No {k} of the groups that add up to {share} use each value exactly once:"
    return evidence.table(words, ("Group",), full) or [Words(f"No group adds up to {share}.")]


def _close_values(random: Random, length: int) -> Args:
    """Even values and an odd share. There is no split, and a search is slow to find that out."""
    k = 4 if length >= 12 else 2
    values = random.choices(range(4000, 9000, 2), k=length)
    values[0] += (k - sum(values)) % (2 * k)
    return values, k


def _fair_split(random: Random, k: int) -> Args:
    """16 values, made by cutting k groups of 10,000 into pieces."""
    ends = range(0, 10_000 * k + 1, 10_000)
    cuts = sorted({*ends, *random.sample(range(1, ends[-1]), 16 - k)})
    values = [b - a for a, b in pairwise(cuts)]
    return random.sample(values, len(values)), k


EQUAL_SUBSETS = exercise(
    equal_subsets,
    hints=(
        "Work out what each group must add up to. If that is not a whole number, or some "
        "value is larger, you are done.",
        "Fill one group at a time. The mask of the used values fixes how full the current "
        "group is: their sum, modulo the share.",
        "From a mask, try each unused value that fits in the current group, and cache the "
        "answer. The full mask is success.",
    ),
    explanation="One recursion runs through all the groups, so any earlier choice can be "
    "taken back. `filled` follows from the mask, so there are at most 2^n states.",
    reference=solvers.equal_subsets,
    better="more",
    inputs=Inputs(
        "up to 5 sorted values from 1 to 4",
        lambda: splits_up_to(5, 4),
        [
            *REGRETS,
            ([4, 3, 2, 3, 5, 2, 1], 4),
            ([2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 3, 5], 4),
            ([9, 6, 1, 8, 4, 3, 4, 1, 7, 3, 7, 4, 5, 3, 2, 3], 10),
            ([6, 5, 3, 6, 3, 2, 6, 8, 9, 6, 8, 5, 8, 8, 5, 2], 10),
            ([7, 3, 2, 5, 10, 8, 9, 9, 7, 7, 8, 9, 9, 2, 5, 10], 10),
        ],
        random_split,
        draws=300,
        neighbours=smaller_splits,
    ),
    full_size=FullSize(
        about="16 values, each from 1 to 10,000",
        size=16,
        least=4,
        make=_close_values,
        traps=lambda: [
            *(_fair_split(Random(k), k) for k in (2, 3, 4, 5, 8, 16)),
            ([3, 9, 4, 5, 8, 8, 7, 9, 3, 6, 2, 10, 10, 4, 10, 2], 10),
        ],
        good=equal_subsets,
    ),
    evidence=_groups,
    mistakes=SPLITTING,
    judges=JUDGES["equal_subsets"],
    steps=6_000_000,
    if_slow=(
        Words(
            "The same values are being tried in many orders. Remember the masks that lead "
            "nowhere, or prune: place large values first, and give up if one fits no group."
        ),
        Section(LESSON, "Equal subsets"),
    ),
)


def visit_all(graph: list[list[int]]) -> int:
    steps = {(node, 1 << node): 0 for node in range(len(graph))}
    queue = deque(steps)
    while True:
        node, mask = queue.popleft()
        if mask == (1 << len(graph)) - 1:
            return steps[node, mask]
        for neighbour in graph[node]:
            state = (neighbour, mask | (1 << neighbour))
            if state not in steps:
                steps[state] = steps[node, mask] + 1
                queue.append(state)


GRAPHS = Inputs(
    "up to 4 nodes",
    lambda: graphs_up_to(4),
    [
        ([[1, 2, 3], [0], [0], [0, 4], [3]],),  # The lesson's five villages.
        *TANGLES,
        (graph_of(10, [(0, leaf) for leaf in range(1, 10)]),),
        (graph_of(10, [(node, (node - 1) // 2) for node in range(1, 10)]),),
    ],
    random_graph,
    draws=200,
    neighbours=smaller_graphs,
)


def _clique_with_dead_ends(random: Random, size: int) -> Args:
    """Three dead ends make the walk long, so a search meets nearly every state."""
    dead_ends = [(0, node) for node in range(size - 3, size)]
    return (graph_of(size, [*combinations(range(size - 3), 2), *dead_ends]),)


TWELVE_NODES = FullSize(
    about="12 nodes",
    size=12,
    least=4,
    make=_clique_with_dead_ends,
    traps=lambda: [
        (graph_of(12, combinations(range(12), 2)),),
        (graph_of(12, [(0, leaf) for leaf in range(1, 12)]),),
        *(random_graph(Random(seed), 12, 12) for seed in range(3)),
    ],
)


# A shortest walk often starts at a dead end or far from the middle. On these graphs it cannot.
UNLIKELY_STARTS: list[Args] = [
    # Not at a node of the lowest degree.
    ([[1, 4], [0, 4], [3, 5], [2, 5, 6], [0, 1, 6], [2, 3], [3, 4, 7], [6]],),
    # Not at any node with fewer than three neighbours: two cliques, with node 4 between them.
    (graph_of(9, [*combinations(range(4), 2), (3, 4), (4, 5), *combinations(range(5, 9), 2)]),),
    # Only at one of the last two nodes.
    ([[3, 6], [4], [3, 5], [0, 2, 4], [1, 3, 7], [2], [0, 9], [4, 8], [7], [6]],),
    # Not at either of two nodes that are farthest apart.
    ([[3, 4], [5, 9], [7], [0, 5, 7], [0, 7, 8], [1, 3, 6], [5, 9], [2, 3, 4], [4], [1, 6]],),
]


def _walk(nodes: list[int]) -> list[Block]:
    path = evidence.joined(nodes, " → ")
    return [Words(f"A shortest walk is {path}. Its first node is visited without a step.")]


VISIT_ALL = exercise(
    visit_all,
    hints=(
        "A state is the node you are at, together with the mask of the nodes visited.",
        "Search breadth first. The walk may start anywhere, so every `(node, 1 << node)` is "
        "in the queue at the start.",
        "Skip a state that you have seen before, but not a node: walks may have to turn back.",
    ),
    explanation="Breadth-first search meets the states in order of distance, so the first "
    "one with a full mask ends a shortest walk. Cycles do no harm: no state is queued twice.",
    reference=solvers.visit_all,
    inputs=replace(GRAPHS, traps=[*GRAPHS.traps, *UNLIKELY_STARTS]),
    full_size=replace(TWELVE_NODES, good=visit_all),
    better="less",
    evidence=lambda graph: _walk(shortest_walk(graph)),
    mistakes=WALKING,
    judges=JUDGES["visit_all"],
    if_slow=SEARCH_STATES,
)


def round_trip(graph: list[list[int]]) -> int:
    home = (0, (1 << len(graph)) - 1)
    steps = {(0, 1): 0}
    queue = deque(steps)
    while home not in steps:
        node, mask = queue.popleft()
        for neighbour in graph[node]:
            state = (neighbour, mask | (1 << neighbour))
            if state not in steps:
                steps[state] = steps[node, mask] + 1
                queue.append(state)
    return steps[home]


def _round_walk(graph: Graph) -> list[Block]:
    walks, home = {(0, 1): [0]}, (0, (1 << len(graph)) - 1)
    while home not in walks:
        walks = {
            (there, mask | 1 << there): [*walk, there]
            for (here, mask), walk in walks.items()
            for there in graph[here]
        }
    return _walk(walks[home])


ROUND_TRIP = exercise(
    round_trip,
    hints=(
        "The states and the steps between them are those of `visit_all`. What changes is "
        "where the search starts, and where it may stop.",
        "Start from `(0, 1)` alone. A full mask is not enough: go on until you are at node 0 "
        "with it.",
    ),
    explanation="There is one start and one goal. Adding the way home to the shortest open "
    "walk would not do, since a longer walk may end nearer home.",
    inputs=GRAPHS,
    full_size=TWELVE_NODES,
    better="less",
    evidence=_round_walk,
    if_slow=SEARCH_STATES,
)


QUESTIONS = {
    "recall_interval_order": Question(
        ask="In the row game, the cell for the interval `i..j` reads those for `i+1..j` and "
        "`i..j-1`. What must be true of the order in which we fill the table?",
        right="Each cell comes after the two that it reads",
        choices={
            "It goes row by row, from the top": (
                "Then row `i + 1` would still be empty when row `i` read it."
            ),
            "Each cell comes after the two that it reads": (
                "Shortest intervals first is one such order. Today we meet states for which it is "
                "harder to find one."
            ),
            "Any order will do": (
                "A cell that is read too early still holds the 0 that it started with."
            ),
        },
    ),
    "recall_adding_a_bit": Question(
        ask="`mask` is `0b0101`. What is `mask | 0b0100`?",
        right="0b0101",
        choices={
            "0b0101": (
                "That bit was on already, and `|` leaves it on. Adding a thing to a set twice "
                "changes nothing."
            ),
            "0b1001": (
                "That is `mask + 0b0100`. Addition carries into the next bit, and `|` does not."
            ),
            "0b0100": "That is `mask & 0b0100`, which tests for the bit.",
        },
    ),
    "group_state": Question(
        ask="The share is 5, and the items used so far add up to 12. How full is the current "
        "group?",
        right="It holds 2",
        choices={
            "It holds 2": (
                "Groups are filled one at a time, so two are full and 12 % 5 is left. The "
                "mask fixes it."
            ),
            "It needs 2 more": (
                "Two full groups account for 10. The current one holds the other 2, and needs "
                "3 more."
            ),
            "That depends on the order of the items": (
                "Whatever the order, every earlier group holds exactly 5."
            ),
        },
    ),
    "walk_state": Question(
        ask="Two walks in this graph have both visited exactly 0, 1 and 3. Do they need the "
        "same number of further steps?",
        right="Not always: it matters where they stand",
        choices={
            "Yes: the same nodes are left": (
                "Nodes 2 and 4 are left for both. But from node 1 that takes 5 steps, and "
                "from node 3 only 4."
            ),
            "Not always: it matters how long they took": (
                "Steps already taken add to the total, but do not change what is still to do."
            ),
            "Not always: it matters where they stand": (
                "From node 1 it takes 5 more steps, and from node 3 only 4."
            ),
        },
    ),
}
