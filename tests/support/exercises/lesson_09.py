"""Brute forces and attempts for the exercises of lesson 09."""

from support.exercises.kinds import brute_force, slip, small_only
from support.exercises.tools import lead


@brute_force
def colour_margin(row):
    return abs(sum(x * (-1) ** i for i, x in enumerate(row)))


slip("colour_margin", "abs(", "(")


@brute_force
def fuse_peaks(row):
    for i in range(1, len(row) - 1):
        if row[i] == max(row[i - 1 : i + 2]):
            return fuse_peaks([*row[: i - 1], row[i - 1] - row[i] + row[i + 1], *row[i + 2 :]])
    return row


slip("fuse_peaks", "while", "if")


@brute_force
def winning_ends(row):
    return (row[0] >= lead(row[1:])) + (row[-1] >= lead(row[:-1]))


slip("winning_ends", "end >= 0", "end > 0")


@small_only("fuse_peaks")
def scans_from_the_start(row):
    i = 0
    while i + 2 < len(row):
        if row[i] <= row[i + 1] >= row[i + 2]:
            row[i : i + 3] = [row[i] - row[i + 1] + row[i + 2]]
            i = 0
        else:
            i += 1
    return row
