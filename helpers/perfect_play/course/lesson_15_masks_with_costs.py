"""Lesson 15: masks whose cells hold a cost, a count or a pair."""

from functools import cache

from perfect_play.problems.assorted import reasons
from perfect_play.problems.assorted.inputs import FLIGHTS, MAPS, QUEUES
from perfect_play.tutor.exercise import Exercise, source_of
from perfect_play.tutor.inputs import counts
from perfect_play.tutor.pages import Section, Words

LESSON = "15_masks_with_costs"


def divisible_orders(n: int) -> int:
    ways = [0] * (1 << n)
    ways[0] = 1
    for mask in range(1 << n):
        place = mask.bit_count() + 1
        for i in range(n):
            number = i + 1
            if not mask >> i & 1 and (number % place == 0 or place % number == 0):
                ways[mask | 1 << i] += ways[mask]
    return ways[-1]


def shortest_route(distance: list[list[int]]) -> int:
    n = len(distance)

    @cache
    def rest(city: int, mask: int) -> int:
        """The shortest way on from this city, through all the cities outside the mask."""
        if mask == (1 << n) - 1:
            return 0
        options = []
        for there in range(n):
            if not mask >> there & 1:
                options.append(distance[city][there] + rest(there, mask | 1 << there))
        return min(options)

    return min(rest(start, 1 << start) for start in range(n))


def count_routes(flights: list[list[int]], prime: int) -> int:
    @cache
    def ways(city: int, mask: int) -> int:
        """The ways to go on from this city, through all the cities outside the mask."""
        if mask == (1 << len(flights)) - 1:
            return 1
        count = 0
        for there in flights[city]:
            if not mask >> there & 1:
                count += ways(there, mask | 1 << there)
        return count % prime

    return ways(0, 1)


def most_carried(weights: list[int], limit: int, rides: int) -> int:
    n = len(weights)
    best = [(1, 0)] * (1 << n)  # best[mask]: (rides begun, load of the last), so far
    most = 0
    for mask in range(1, 1 << n):
        options = []
        for i in range(n):
            if mask >> i & 1:
                begun, load = best[mask - (1 << i)]
                if load + weights[i] <= limit:
                    options.append((begun, load + weights[i]))
                else:
                    options.append((begun + 1, weights[i]))
        best[mask] = min(options)
        if best[mask][0] <= rides:
            most = max(most, mask.bit_count())
    return most


EXERCISES = (
    Exercise(
        name="divisible_orders",
        lesson=LESSON,
        hints=(
            "The places are filled from the left. If the mask holds three numbers, which place "
            "is next? Places count from 1.",
            "`ways[mask]` counts the ways to fill the places so far. Each of them, followed by "
            "this number, is a way to reach the larger mask.",
        ),
        solution=source_of(divisible_orders),
        explanation="The count of bits gives the next place, so the mask is the whole state. "
        "The cells mean 'so far', so the loop counts up and the answer is in the last cell.",
        reference=divisible_orders,
        inputs=counts(1, 8, 13),
        evidence=reasons.divisible_orders,
        methods=("countArrangement",),
    ),
    Exercise(
        name="shortest_route",
        lesson=LESSON,
        hints=(
            "The state is the tour's: the city where you are, and the mask of those visited. "
            "What changes is the base case, and where the answer is found.",
            "With every city visited, nothing is left to pay. Any city may be the first, with "
            "only its own bit in the mask, and one memo serves for all the starts.",
        ),
        solution=source_of(shortest_route),
        explanation="A tour can start anywhere at the same cost, but a route cannot, so we try "
        "each start. Dropping the longest leg of the shortest tour does not always give the "
        "shortest route.",
        reference=shortest_route,
        inputs=MAPS,
        evidence=reasons.shortest_route,
    ),
    Exercise(
        name="count_routes",
        lesson=LESSON,
        hints=(
            "Which flights you may take next depends on where you are, and on where you have been.",
            "Let `ways(city, mask)` count the ways to finish. Add where the tour took a `min`. "
            "With every city visited there is one way to finish: stop.",
            "Take `% prime` of each sum before you store it.",
        ),
        solution=source_of(count_routes),
        explanation="Routes that differ in their next city are different routes, so the sum "
        "counts each once. A state with no flight onward gives 0 with no special case.",
        reference=count_routes,
        inputs=FLIGHTS,
        evidence=reasons.count_routes,
    ),
    Exercise(
        name="most_carried",
        lesson=LESSON,
        hints=(
            "The table of `fewest_rides` answers more than it was asked. What does the cell of "
            "a mask that is not full tell you?",
            "Fill that table. Then, of the masks that need no more rides than you have, find "
            "the one with the most bits.",
        ),
        solution=source_of(most_carried),
        explanation="A table of 'so far' holds the answer for every subset of the people, so "
        "one table serves for every choice of whom to leave behind.",
        reference=most_carried,
        inputs=QUEUES,
        evidence=reasons.most_carried,
        if_slow=(
            Words(
                "Keep one cell for each mask. If the load or the count of rides is in your key, "
                "move it into the cell's value."
            ),
            Section(LESSON, "A pair in each cell"),
        ),
    ),
)
