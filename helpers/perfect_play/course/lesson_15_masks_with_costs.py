"""Lesson 15: masks whose cells hold a cost, a count or a pair."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import combinations, pairwise, permutations, product
from random import Random

from perfect_play.course.authoring import exercise
from perfect_play.course.judges import JUDGES
from perfect_play.tutor.evidence import joined
from perfect_play.tutor.exercise import FullSize
from perfect_play.tutor.inputs import (
    Args,
    Inputs,
    counts,
    drawn,
    lists_up_to,
    sets_of_pairs,
    shorter,
    varied_row,
)
from perfect_play.tutor.pages import Block, Section, Words
from perfect_play.tutor.plans import Action, Row, alone, every, if_small, without
from perfect_play.tutor.question import Question

LESSON = "15_masks_with_costs"


def least_lateness(hours: list[int], due: list[int]) -> int:
    n = len(hours)
    rest = [0] * (1 << n)
    for mask in reversed(range((1 << n) - 1)):
        now = sum(hours[task] for task in range(n) if mask >> task & 1)
        options = []
        for task in range(n):
            if not mask >> task & 1:
                late = max(0, now + hours[task] - due[task])
                options.append(late + rest[mask | 1 << task])
        rest[mask] = min(options)
    return rest[0]


def _why_least_lateness(hours: list[int], due: list[int]) -> list[Block]:
    def rules(waiting: Row) -> Iterator[Action]:
        now = sum(hours) - sum(hours[task] for task in waiting)
        for place, task in enumerate(waiting):
            end = now + hours[task]
            words = f"task {task}, due at {due[task]}, ends at {end}"
            yield Action(words, max(0, end - due[task]), without(waiting, place))

    return alone(tuple(range(len(hours))), rules, min, "Hours late")


def _draw_homework(random: Random) -> Args:
    n = random.randint(4, 7)
    return random.choices(range(1, 10), k=n), random.choices(range(1, 31), k=n)


LEAST_LATENESS = exercise(
    least_lateness,
    hints=(
        "Whatever order the tasks in the mask were done in, they took the same time in all. That "
        "is `now`.",
        "Add up `hours[task]` over the tasks whose bits are on. An option is this task's lateness, "
        "plus what is still to pay once its bit is on too.",
    ),
    explanation="The time looks like a second part of the state, but the mask fixes it, just as it "
    "fixed the next worker. So there are only 2^n cells.",
    inputs=Inputs(
        "up to 3 tasks of 2 or 4 hours, due at 3 or 4",
        lambda: [
            (hours, list(due))
            for hours in lists_up_to(3, (2, 4))
            for due in product((3, 4), repeat=len(hours))
        ],
        traps=[([9] * 7, [1] * 7)],  # As late as can be.
        draw=_draw_homework,
        draws=60,
    ),
    better="less",
    evidence=_why_least_lateness,
)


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


@if_small
def _why_divisible_orders(n: int) -> list[Block]:
    def fits(order: Row) -> bool:
        return all(a % b == 0 or b % a == 0 for a, b in enumerate(order, 1))

    return every("order", (order for order in permutations(range(1, n + 1)) if fits(order)))


DIVISIBLE_ORDERS = exercise(
    divisible_orders,
    hints=(
        "The places are filled from the left. If the mask holds three numbers, which place "
        "is next? Places count from 1.",
        "`ways[mask]` counts the ways to fill the places so far. Each of them, followed by "
        "this number, is a way to reach the larger mask.",
    ),
    explanation="The count of bits gives the next place, so the mask is the whole state. "
    "The cells mean 'so far', so the loop counts up and the answer is in the last cell.",
    inputs=counts(1, 8, 9, 10, 11, 12, 13),
    full_size=FullSize(about="n = 15", size=15, make=lambda random, n: (n,)),
    evidence=_why_divisible_orders,
    judges=JUDGES["divisible_orders"],
)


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


def _map(n: int, lengths: Iterable[int]) -> list[list[int]]:
    roads = dict(zip(permutations(range(n), 2), lengths, strict=True))
    return [[roads.get((a, b), 0) for b in range(n)] for a in range(n)]


def _draw_map(random: Random) -> Args:
    n = random.randint(4, 7)
    return (_map(n, varied_row(random, n * (n - 1), 1, 99)),)


def _maps_less_a_city(distance: list[list[int]]) -> Iterator[Args]:
    for k in range(len(distance) if len(distance) > 1 else 0):
        yield ([row[:k] + row[k + 1 :] for row in distance[:k] + distance[k + 1 :]],)


@if_small
def _why_shortest_route(distance: list[list[int]]) -> list[Block]:
    def legs(route: Row) -> list[int]:
        return [distance[a][b] for a, b in pairwise(route)]

    route = min(permutations(range(len(distance))), key=lambda route: sum(legs(route)))
    length = joined(legs(route), " + ") or "0"
    return [Words(f"A shortest route is {joined(route, ' → ')}, of length {length}.")]


def _far_cities(random: Random, n: int) -> Args:
    """The distances are alike, so a search can seldom rule a route out early."""
    return (_map(n, random.choices(range(900_000, 10**6), k=n * (n - 1))),)


SHORTEST_ROUTE = exercise(
    shortest_route,
    hints=(
        "The state is the tour's: the city where you are, and the mask of those visited. "
        "What changes is the base case, and where the answer is found.",
        "With every city visited, nothing is left to pay. Any city may be the first, with "
        "only its own bit in the mask, and one memo serves for all the starts.",
    ),
    explanation="A tour can start anywhere at the same cost, but a route cannot, so we try "
    "each start. Dropping the longest leg of the shortest tour does not always give the "
    "shortest route. The recurrence is that of Held and Karp.",
    inputs=Inputs(
        "up to 3 cities, and distances of 5 or 20",
        lambda: [(_map(n, d),) for n in (1, 2, 3) for d in product((5, 20), repeat=n * (n - 1))],
        [(_map(10, drawn(90, 1, 99)),)],
        _draw_map,
        draws=300,
        neighbours=_maps_less_a_city,
    ),
    full_size=FullSize(
        about="14 cities, and distances of up to 1,000,000",
        size=14,
        make=_far_cities,
        traps=lambda: [(_map(8, [10**6] * 56),)],
    ),
    better="less",
    evidence=_why_shortest_route,
)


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


def _flights(n: int, pairs: Iterable[tuple[int, int]]) -> list[list[int]]:
    chosen = set(pairs)
    return [[b for b in range(n) if (a, b) in chosen] for a in range(n)]


def _draw_flights(random: Random) -> Args:
    n = random.randint(4, 7)
    pairs = [pair for pair in permutations(range(n), 2) if random.random() < 0.7]
    return _flights(n, pairs), random.choice([5, 7, 101])


@if_small
def _why_count_routes(flights: list[list[int]], prime: int) -> list[Block]:
    routes = ((0, *rest) for rest in permutations(range(1, len(flights))))
    flown = [route for route in routes if all(b in flights[a] for a, b in pairwise(route))]
    if len(flown) < prime:
        return every("route", flown)
    rest = f"The answer is the remainder: `{len(flown)} % {prime}` is {len(flown) % prime}."
    return [*every("route", flown), Words(rest)]


COUNT_ROUTES = exercise(
    count_routes,
    hints=(
        "Which flights you may take next depends on where you are, and on where you have been.",
        "Let `ways(city, mask)` count the ways to finish. Add where the tour took a `min`. "
        "With every city visited there is one way to finish: stop.",
        "Take `% prime` of each sum before you store it.",
    ),
    explanation="Routes that differ in their next city are different routes, so the sum "
    "counts each once. A state with no flight onward gives 0 with no special case.",
    inputs=Inputs(
        "up to 3 cities, and the prime 101",
        lambda: [(_flights(n, pairs), 101) for n in (1, 2, 3) for pairs in sets_of_pairs(n)],
        [
            ([[1, 2], [2, 3], [1], []], 101),
            (_flights(3, permutations(range(3), 2)), 2),
            (_flights(4, permutations(range(4), 2)), 5),
            (_flights(11, list(permutations(range(11), 2))[:-1]), 1_000_003),
        ],
        _draw_flights,
        draws=300,
    ),
    full_size=FullSize(
        about="15 cities, and a prime of up to 1,000,000,007",
        size=15,
        least=2,
        make=lambda random, n: (_flights(n, list(permutations(range(n), 2))[:-1]), 10**9 + 7),
    ),
    evidence=_why_count_routes,
)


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


def _draw_queue(random: Random) -> Args:
    """The rides have about as much room as the people need, so the packing matters."""
    rides = random.randint(2, 4)
    weights = random.choices(range(2, random.choice((6, 10, 20))), k=random.randint(5, 8))
    return weights, max(*weights, sum(weights) // rides + random.randint(-1, 1)), rides


@if_small
def _why_most_carried(weights: list[int], limit: int, rides: int) -> list[Block]:
    def rules(situation: tuple[Row, int]) -> Iterator[Action]:
        waiting, left = situation
        for size in range(len(waiting) if left else 0, 0, -1):
            for places in combinations(range(len(waiting)), size):
                if sum(load := [waiting[place] for place in places]) <= limit:
                    after = without(waiting, *places), left - 1
                    yield Action(f"a ride with {joined(load, ' + ')}", size, after)

    return alone((tuple(weights), rides), rules, max, "People")


MOST_CARRIED = exercise(
    most_carried,
    hints=(
        "The table of `fewest_rides` answers more than it was asked. What does the cell of "
        "a mask that is not full tell you?",
        "Fill that table. Then, of the masks that need no more rides than you have, find "
        "the one with the most bits.",
    ),
    explanation="A table of 'so far' holds the answer for every subset of the people, so "
    "one table serves for every choice of whom to leave behind.",
    inputs=Inputs(
        "up to 4 weights out of 3, 4, 6, a limit of 7 or 9, and 1 or 2 rides",
        lambda: list(product(lists_up_to(4, (3, 4, 6)), (7, 9), (1, 2))),
        [
            ([3, 3, 2, 2, 2, 2], 7, 2),
            ([4, 4, 4], 6, 2),
            (drawn(12, 20, 60), 100, 4),
            (drawn(12, 26, 40), 99, 4),
            ([100] * 12, 100, 12),
        ],
        _draw_queue,
        draws=300,
        neighbours=lambda weights, *rest: [(less, *rest) for less in shorter(weights, 1)],
    ),
    full_size=FullSize(
        about="16 people, and a limit of up to 1,000,000,000",
        size=16,
        least=3,
        make=lambda random, n: (random.choices(range(26 * 10**7, 4 * 10**8), k=n), 10**9, n // 3),
    ),
    better="more",
    evidence=_why_most_carried,
    if_slow=(
        Words(
            "Keep one cell for each mask. If the load or the count of rides is in your key, "
            "move it into the cell's value."
        ),
        Section(LESSON, "Extra: a pair in each cell"),
    ),
)


QUESTIONS = {
    "recall_last_balloon": Question(
        ask="Why did we split a row of balloons at the one that bursts last?",
        right="Until then it keeps the two sides independent",
        choices={
            "It pays the most": "It may pay very little. We tried every balloon as the last.",
            "That leaves fewer intervals to solve": "There are about n²/2 intervals either way.",
            "Until then it keeps the two sides independent": (
                "It stands between them like a wall, so each side is a smaller problem of the same "
                "kind."
            ),
        },
    ),
    "recall_item_bits": Question(
        ask="Items are numbered from 0, and the mask is `0b1010`. Which items does it hold?",
        right="1 and 3",
        choices={
            "0 and 2": "That reads the bits from the left. Bit 0 is the one on the right.",
            "1 and 3": "The item at index i is bit i, counted from 0 on the right.",
            "2 and 4": "That counts from 1, as the numbers of Can I Win did.",
        },
    ),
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
    "state_of_guests": Question(
        ask="Seat 14 guests along a bench. For each two of them, you know how much they would "
        "enjoy sitting side by side. To make the sum largest, what is the state?",
        right="That mask, and the guest seated last: O(n²·2ⁿ)",
        choices={
            "A mask of those seated: O(n·2ⁿ)": (
                "What the next guest adds depends on who is at the end of the row so far."
            ),
            "An interval of the guests: O(n³)": (
                "The guests can sit in any order, so those who are left need not form a stretch of "
                "the list."
            ),
            "That mask, and the guest seated last: O(n²·2ⁿ)": (
                "It is a route, with guests for cities. A mask alone would not say whom the next "
                "guest sits beside."
            ),
        },
    ),
    "state_of_partners": Question(
        ask="Split 20 players into pairs. For each two of them, you know how well they play "
        "together. To make the sum largest, what is the least that the state can hold?",
        right="A mask of those paired",
        choices={
            "A mask of those paired, and the last pair": (
                "A finished pair has no effect on the next one, so there is no need to remember it."
            ),
            "A mask of those paired": (
                "That is 2ⁿ states. The first unpaired player must have some partner, so try only "
                "those pairs, and the cost is O(n·2ⁿ). We fixed the next worker in the same way."
            ),
            "How many have been paired": (
                "Your friend must know which players are left, and not only how many."
            ),
        },
    ),
}
