"""Brute forces and attempts for the exercises of lesson 10."""

from support.exercises.kinds import brute_force, slip
from support.exercises.tools import subsets
from support.games import brute


@brute_force
def count_subsets(values, target):
    return sum(sum(c) == target for c in subsets(values))


slip("count_subsets", "range(1 <<", "range(1, 1 <<")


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
