"""What each lesson needs, and the routes through the course. `progress` draws its map from this."""

from typing import NamedTuple


class Lesson(NamedTuple):
    title: str
    needs: tuple[int, ...]


# A lesson is on the map once it has exercises.
LESSONS = {
    0: Lesson("Start here", ()),
    1: Lesson("Winning and losing", (0,)),
    2: Lesson("Naive recursion", (1,)),
    3: Lesson("Memoization", (2,)),
    4: Lesson("Bitmasks", (3,)),
    5: Lesson("Bitmask DP", (4,)),
    6: Lesson("The bug hunt", (4,)),
    7: Lesson("Predict the Winner", (3,)),
    8: Lesson("Interval DP", (5, 7)),
    9: Lesson("Stone Game", (8,)),
    10: Lesson("Beyond games", (5,)),
    11: Lesson("The atlas", (5,)),
    12: Lesson("Your own game", (7,)),
    13: Lesson("Finding the state", (8,)),
    14: Lesson("Split points", (13,)),
    15: Lesson("Masks with costs", (10, 13)),
    16: Lesson("Practice", (14, 15)),
    17: Lesson("Sums of games", (5, 6)),
    18: Lesson("Games with cycles", (10, 12)),
    19: Lesson("Alpha–beta", (7, 12)),
    20: Lesson("Cheaper moves", (5, 7)),
    21: Lesson("The classic tables", (13,)),
    22: Lesson("Games of chance", (5, 7)),
    23: Lesson("Masks row by row", (15,)),
}

_MAIN = (0, 1, 2, 3, 4, 5, 6, 7, 8, 10, 13, 14, 15, 16)
# Each route's lessons, in the order in which to take them. The first route is the default.
ROUTES = {
    "main": _MAIN,
    "interview": (1, 2, 3, 4, 5, 7, 8, 10, 13, 21, 14, 15, 16),
    "contests": (*_MAIN, 17, 20, 21, 22, 23),
    "everything": tuple(LESSONS),
}
