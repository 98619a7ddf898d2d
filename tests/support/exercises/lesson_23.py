"""Brute forces and attempts for the exercises of lesson 23."""

from itertools import product

from support.exercises.kinds import brute_force, slip, wrong


def free_squares(plan):
    return {(i, j) for i, row in enumerate(plan) for j, at in enumerate(row) if at == "."}


def tilings(free):
    if not free:
        return 1
    i, j = min(free)
    return sum(tilings(free - {(i, j), other}) for other in {(i + 1, j), (i, j + 1)} & free)


@brute_force
def next_profiles(above, width):
    def ways(k):
        if k >= width:
            return [0]
        if above >> k & 1:
            return ways(k + 1)
        flat = ways(k + 2) if k + 1 < width and not above >> (k + 1) & 1 else []
        return flat + [rest + 2**k for rest in ways(k + 1)]

    return sorted(ways(0))


slip("next_profiles", "not above & below and ", "")


@brute_force
def tile_floor(floor):
    return tilings(free_squares(floor))


slip("tile_floor", "if not mask & here:", "if True:")
slip("tile_floor", " and not mask & left", "")


@brute_force
def exam_seats(hall):
    def most(free):
        if not free:
            return 0
        i, j = seat = min(free)
        near = {seat, (i, j + 1), (i + 1, j - 1), (i + 1, j + 1)}
        return max(most(free - {seat}), 1 + most(free - near))

    return most(free_squares(hall))


slip("exam_seats", "(mask << 1) | (mask >> 1)", "mask << 1")
slip("exam_seats", "(mask << 1) | (mask >> 1)", "mask")


@wrong("exam_seats")
def every_other_column(hall):
    return max(sum(row[first::2].count(".") for row in hall) for first in (0, 1))


@brute_force
def count_paintings(rows, columns):
    squares = range(rows * columns)
    pairs = [(k, k - 1) for k in squares if k % columns]
    pairs += [(k, k - columns) for k in squares if k >= columns]
    paintings = product(range(3), repeat=len(squares))
    return sum(all(paint[a] != paint[b] for a, b in pairs) for paint in paintings)


slip("count_paintings", "all(front[k]", "any(front[k]")
