"""Brute forces and attempts for the exercises of lesson 15."""

from functools import cache
from itertools import accumulate, pairwise, permutations, product
from math import inf

from support.exercises.kinds import brute_force, right, slip, wrong
from support.exercises.tools import unused


@brute_force
def least_lateness(hours, due):
    def lateness(order):
        ends = accumulate(hours[task] for task in order)
        return sum(max(0, end - due[task]) for end, task in zip(ends, order, strict=True))

    return min(map(lateness, permutations(range(len(hours)))))


slip("least_lateness", "sum(hours[task] for", "sum(1 for")


@brute_force
def divisible_orders(n):
    return sum(
        all(max(pair) % min(pair) == 0 for pair in enumerate(order, 1))
        for order in permutations(range(1, n + 1))
    )


slip("divisible_orders", "+= ways[mask]", "+= 1")


@wrong("divisible_orders")
def state_is_only_the_place(n):
    ways = 1
    for place in range(1, n + 1):
        ways *= sum(k % place == 0 or place % k == 0 for k in range(1, n + 1))
    return ways


@right("divisible_orders")
def on_sets(n):
    @cache
    def ways(left):
        fits = (k for k in left if k % len(left) == 0 or len(left) % k == 0)
        return sum(ways(left - {k}) for k in fits) if left else 1

    return ways(frozenset(range(1, n + 1)))


@brute_force
def shortest_route(distance):
    return min(
        sum(distance[a][b] for a, b in pairwise(route))
        for route in permutations(range(len(distance)))
    )


slip("shortest_route", "rest(start, 1 << start)", "rest(start, 1)")


@wrong("shortest_route")
def nearest_from_every_start(distance):
    def length(city, mask):
        steps = [(distance[city][there], there) for there in unused(mask, len(distance))]
        return min(steps)[0] + length(min(steps)[1], mask | 1 << min(steps)[1]) if steps else 0

    return min(length(city, 1 << city) for city in range(len(distance)))


@wrong("shortest_route")
def key_without_the_city(distance):
    memo = {}

    def rest(city, mask):
        if mask not in memo:
            onward = unused(mask, len(distance))
            memo[mask] = min(
                (distance[city][c] + rest(c, mask | 1 << c) for c in onward), default=0
            )
        return memo[mask]

    return min(rest(city, 1 << city) for city in range(len(distance)))


@right("shortest_route")
def length_so_far(distance):
    n = len(distance)
    best = [[0 if mask == 1 << city else inf for city in range(n)] for mask in range(1 << n)]
    for mask in range(1 << n):
        for city in range(n):
            for there in range(n):
                if not mask >> there & 1:
                    after = best[mask | 1 << there]
                    after[there] = min(after[there], best[mask][city] + distance[city][there])
    return min(best[-1])


@brute_force
def count_routes(flights, prime):
    return (
        sum(
            route[0] == 0 and all(b in flights[a] for a, b in pairwise(route))
            for route in permutations(range(len(flights)))
        )
        % prime
    )


slip("count_routes", "count % prime", "count")


@wrong("count_routes")
def counts_by_mask_alone(flights, prime):
    memo = {(1 << len(flights)) - 1: 1}

    def ways(city, mask):
        if mask not in memo:
            memo[mask] = sum(ways(c, mask | 1 << c) for c in flights[city] if not mask >> c & 1)
        return memo[mask]

    return ways(0, 1) % prime


@right("count_routes")
def ways_so_far(flights, prime):
    ways = [[0] * len(flights) for _ in range(1 << len(flights))]
    ways[1][0] = 1
    for mask, row in enumerate(ways):
        for city, count in enumerate(row):
            for there in flights[city]:
                if not mask >> there & 1:
                    ways[mask | 1 << there][there] += count
    return sum(ways[-1]) % prime


@brute_force
def most_carried(weights, limit, rides):
    """Each person is given a ride, or ride 0, which is staying behind."""
    return max(
        sum(map(bool, plan))
        for plan in product(range(rides + 1), repeat=len(weights))
        if all(
            sum(w for w, given in zip(weights, plan, strict=True) if given == ride) <= limit
            for ride in range(1, rides + 1)
        )
    )


slip("most_carried", "<= limit", "< limit")


@wrong("most_carried")
def lightest_first(weights, limit, rides):
    loads, carried = [0] * rides, 0
    for weight in sorted(weights):
        if room := [k for k in range(rides) if loads[k] + weight <= limit]:
            loads[room[0]] += weight
            carried += 1
    return carried


@wrong("most_carried")
def one_big_ride(weights, limit, rides):
    return sum(total <= limit * rides for total in accumulate(sorted(weights)))


@right("most_carried")
def pairs_by_memo(weights, limit, rides):
    @cache
    def best(mask):
        starts = ((*best(mask ^ 1 << i), w) for i, w in enumerate(weights) if mask >> i & 1)
        ends = ((r, load + w) if load + w <= limit else (r + 1, w) for r, load, w in starts)
        return min(ends, default=(1, 0))

    return max(mask.bit_count() for mask in range(1 << len(weights)) if best(mask)[0] <= rides)


@wrong("shortest_route")
def one_of_the_three_nearest(distance):
    @cache
    def rest(city, mask):
        near = sorted(unused(mask, len(distance)), key=distance[city].__getitem__)[:3]
        return min((distance[city][c] + rest(c, mask | 1 << c) for c in near), default=0)

    return min(rest(city, 1 << city) for city in range(len(distance)))


def most_by_packing(weights, rides_needed, rides):
    lightest = sorted(weights)
    return max(k for k in range(len(weights) + 1) if rides_needed(lightest[:k]) <= rides)


@wrong("most_carried")
def heaviest_into_the_fullest_ride(weights, limit, rides):
    def rides_needed(people):
        loads = []
        for weight in reversed(people):
            if load := max((load for load in loads if load + weight <= limit), default=0):
                loads.remove(load)
            loads.append(load + weight)
        return len(loads)

    return most_by_packing(weights, rides_needed, rides)


@wrong("most_carried")
def fullest_ride_first(weights, limit, rides):
    def rides_needed(people):
        if not people:
            return 0
        loads = {0: []}
        for w in reversed(people):
            loads = {s + w: [*ride, w] for s, ride in loads.items() if s + w <= limit} | loads
        for weight in loads[max(loads)]:
            people.remove(weight)
        return 1 + rides_needed(people)

    return most_by_packing(weights, rides_needed, rides)


@wrong("divisible_orders")
def answers_with_holes(n):
    return {1: 1, 2: 2, 3: 3, 4: 8, 5: 10, 6: 36, 7: 41, 8: 132, 13: 4237}.get(n, 0)
