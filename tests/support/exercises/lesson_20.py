"""Brute forces and attempts for the exercises of lesson 20."""

from functools import cache
from itertools import accumulate, combinations, pairwise, product
from operator import add

from support.exercises.kinds import brute_force, right, slip, small_only, wrong


def partitions(people):
    """Every split into teams: each person joins a team that exists, or begins one."""
    splits = [[]]
    for person in people:
        splits = [
            [*teams[:k], [*team, person], *teams[k + 1 :]]
            for teams in splits
            for k, team in enumerate([*teams, []])
        ]
    return splits


@brute_force
def best_from(options):
    return [max(options[i:]) for i in range(len(options))]


slip("best_from", "best[i + 1]", "options[i + 1]")


@brute_force
def teams_with(mask, person):
    return [team for team in range(mask, 0, -1) if team | mask == mask and team & 2**person]


slip("teams_with", "(sub - 1) & mask", "(sub - 1) & sub")


@small_only("best_pair")
@brute_force
def best_pair(values):
    return max(a + b - (j - i) for (i, a), (j, b) in combinations(enumerate(values), 2))


slip("best_pair", "values[j] + j", "values[j]")
slip("best_pair", "range(1, len(values))", "range(len(values))")


@wrong("best_pair")
def the_two_largest(values):
    i, j = sorted(range(len(values)), key=values.__getitem__)[-2:]
    return values[i] + values[j] - abs(j - i)


@right("best_pair")
def the_best_fades_by_one(values):
    faded = accumulate(values, lambda best, value: max(best - 1, value))
    return max(best - 1 + value for best, value in zip(faded, values[1:], strict=False))


@brute_force
def most_points(grid):
    return max(
        sum(row[c] for row, c in zip(grid, picks, strict=True))
        - sum(abs(a - b) for a, b in pairwise(picks))
        for picks in product(range(len(grid[0])), repeat=len(grid))
    )


slip("most_points", "arrive[c + 1] - 1", "arrive[c]")
slip("most_points", "arrive[c - 1] - 1", "best[c - 1] - 1")


@wrong("most_points")
def the_largest_of_each_row(grid):
    picks = [row.index(max(row)) for row in grid]
    return sum(map(max, grid)) - sum(abs(a - b) for a, b in pairwise(picks))


@right("most_points")
def the_distance_split_in_two(grid):
    best = [0] * len(grid[0])
    for row in grid:
        left = accumulate((points + k for k, points in enumerate(best)), max)
        right = list(accumulate([points - k for k, points in enumerate(best)][::-1], max))
        arrive = [max(from_left - c, right[-1 - c] + c) for c, from_left in enumerate(left)]
        best = list(map(add, arrive, row))
    return max(best)


@small_only("most_points")
def every_column_above(grid):
    best = grid[0]
    for row in grid[1:]:
        best = [p + max(b - abs(c - k) for k, b in enumerate(best)) for c, p in enumerate(row)]
    return max(best)


@brute_force
def count_splits(weights, limit):
    return sum(max(map(sum, teams)) <= limit for teams in partitions(weights))


slip("count_splits", "team >= leader", "team")
slip("count_splits", "<= limit", "< limit")


@wrong("count_splits")
def only_neighbours_share_a_team(weights, limit):
    ways = [1]
    for end in range(1, len(weights) + 1):
        ways.append(sum(ways[k] for k in range(end) if sum(weights[k:end]) <= limit))
    return ways[-1]


@right("count_splits")
def a_memo_and_the_lowest_bit(weights, limit):
    masks = range(1 << len(weights))
    fits = [sum(w for i, w in enumerate(weights) if team >> i & 1) <= limit for team in masks]

    @cache
    def ways(mask):
        if not mask:
            return 1
        lowest, team, total = mask & -mask, mask, 0
        while team:
            if team & lowest and fits[team]:
                total += ways(mask - team)
            team = (team - 1) & mask
        return total

    return ways(masks[-1])


@small_only("count_splits")
def every_team_for_every_mask(weights, limit):
    masks = range(1 << len(weights))
    fits = [sum(w for i, w in enumerate(weights) if team >> i & 1) <= limit for team in masks]
    ways = [1]
    for mask in masks[1:]:
        teams = (team for team in masks if team & mask == team and team & mask & -mask)
        ways.append(sum(ways[mask - team] for team in teams if fits[team]))
    return ways[-1]
