"""Lesson 15: masks whose cells hold a cost, a count or a pair."""

from functools import cache

from perfect_play.problems.assorted import reasons
from perfect_play.problems.assorted.inputs import FLIGHTS, MAPS, QUEUES
from perfect_play.tutor.exercise import Exercise, source_of
from perfect_play.tutor.inputs import counts
from perfect_play.tutor.pages import Section, Words
from perfect_play.tutor.question import Question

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

QUESTIONS = {
    "next_worker": Question(
        ask="Workers are given jobs in turn: worker 0, then 1, and so on. The mask of jobs taken "
        "is 0b10110. Whose turn is it?",
        right="Worker 3",
        choices={
            "Worker 3": "Three bits are on, so workers 0, 1 and 2 have their jobs.",
            "Worker 5": "The highest bit says that job 4 has gone, not how many jobs have.",
            "The mask cannot tell us": (
                "It cannot tell who took which job. But each worker took exactly one."
            ),
        },
    ),
    "loop_direction": Question(
        ask="Now `ways[mask]` counts the ways of handing out the jobs in the mask to the first "
        "few workers. Which cell do we know before the loop starts?",
        right="Mask 0, which holds 1",
        choices={
            "The full mask, which holds 0": (
                "That was so when a cell meant what is still to pay. Now the full mask holds the "
                "answer, which we know last."
            ),
            "Mask 0, which holds 0": "Each cell is a sum of earlier ones, so all would be 0.",
            "Mask 0, which holds 1": (
                "There is exactly one way to hand out no jobs: do nothing. So the loop starts "
                "there, and counts up."
            ),
        },
    ),
    "roads_with_lengths": Question(
        ask="Breadth-first search meets 0 → 1 → 2 → 3, of length 30, and later 0 → 2 → 1 → 3, of "
        "length 20. What does lesson 10's code do with the second?",
        right="It throws it away",
        choices={
            "It keeps it, because it is shorter": (
                "That code never looks at a length. It asks only whether the state is new."
            ),
            "It keeps it, because it is a different state": (
                "Both walks stand at city 3, and have visited 0, 1, 2 and 3. That is one state."
            ),
            "It throws it away": (
                "The state has been met before. First meant shortest only while every step "
                "had the same length."
            ),
        },
    ),
    "better_pair": Question(
        ask="The limit is 10. The same people can be carried in 2 rides with 9 in the last, or in "
        "3 rides with 1 in the last. More people are waiting. Which is the better start?",
        right="2 rides, with 9 in the last",
        choices={
            "2 rides, with 9 in the last": (
                "You can always send that ride off and begin a third, which is empty. That is at "
                "least as good as a third with 1 in it."
            ),
            "3 rides, with 1 in the last": (
                "It has more room, but it has paid a whole ride for that, and a whole ride has "
                "more room still."
            ),
            "It depends on who is waiting": (
                "If it did, the load would have to be part of the state. But the first can "
                "always begin a third ride, and is then no worse off."
            ),
        },
    ),
}
