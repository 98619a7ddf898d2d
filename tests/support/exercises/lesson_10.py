"""Brute forces and attempts for the exercises of lesson 10."""

from collections import deque
from itertools import combinations, count

from support.exercises.kinds import brute_force, slip, slow, small_only, wrong
from support.exercises.tools import subsets
from support.games import brute


@brute_force
def count_subsets(values, target):
    return sum(sum(c) == target for c in subsets(values))


slip("count_subsets", "range(1 <<", "range(1, 1 <<")


@brute_force
def next_items(values, share, mask):
    bits = f"{mask:0{len(values)}b}"[::-1]
    room = share - sum(value for value, bit in zip(values, bits, strict=True) if bit == "1")
    while room <= 0:
        room += share
    return [i for i, bit in enumerate(bits) if bit == "0" and values[i] <= room]


slip("next_items", " % share", "")
slip("next_items", "<= share", "< share")


@brute_force
def fewest_presses(target):
    shown = {1}
    for presses in count():
        if target in shown:
            return presses
        shown = {2 * k for k in shown} | {k - 1 for k in shown}


slip("fewest_presses", "if there not in steps", "if True")


brute_force(brute.equal_subsets)


slip("equal_subsets", "value <= share", "value < share")


brute_force(brute.visit_all)


slip("visit_all", "queue.popleft()", "queue.pop()")


@brute_force
def round_trip(graph):
    walks = [[0]]
    while not any(walk[-1] == 0 and len(set(walk)) == len(graph) for walk in walks):
        walks = [[*walk, there] for walk in walks for there in graph[walk[-1]]]
    return len(walks[0]) - 1


slip("round_trip", "{(0, 1): 0}", "{(i, 1 << i): 0 for i in range(len(graph))}")


@wrong("equal_subsets")
def keeps_the_first_group_found(values, k):
    share, spare = divmod(sum(values), k)
    values.sort(reverse=True)
    while values and not spare:
        groups = (c for size in range(len(values)) for c in combinations(values, size + 1))
        if not (group := next((c for c in groups if sum(c) == share), None)):
            return False
        for value in group:
            values.remove(value)
    return not spare


@slow("equal_subsets")
def sorted_into_buckets(values, k):
    share, spare = divmod(sum(values), k)
    values.sort(reverse=True)
    buckets = [0] * k

    def place(i):
        if i == len(values):
            return True
        for b in range(k):
            if buckets[b] + values[i] <= share:
                buckets[b] += values[i]
                if place(i + 1):
                    return True
                buckets[b] -= values[i]
        return False

    return not spare and place(0)


@wrong("round_trip")
def there_and_back_along_a_tree(graph):
    return 2 * (len(graph) - 1)


@small_only("visit_all")
def a_list_of_states(graph):
    seen = [(node, 1 << node) for node in range(len(graph))]
    queue = deque((*state, 0) for state in seen)
    while True:
        node, mask, steps = queue.popleft()
        if mask == (1 << len(graph)) - 1:
            return steps
        for there in graph[node]:
            if (state := (there, mask | 1 << there)) not in seen:
                seen.append(state)
                queue.append((*state, steps + 1))
