"""Lesson 23: a mask for the boundary of a narrow grid."""

from collections.abc import Iterator
from itertools import pairwise, product
from random import Random

from perfect_play.course.authoring import exercise
from perfect_play.tutor.evidence import table
from perfect_play.tutor.exercise import FullSize, Judge
from perfect_play.tutor.inputs import Args, Inputs
from perfect_play.tutor.pages import Block, Words
from perfect_play.tutor.plans import Action, alone
from perfect_play.tutor.question import Question


def pairs_up(free: int) -> bool:
    return "1" not in f"{free:b}".replace("11", "")


def next_profiles(above: int, width: int) -> list[int]:
    full = (1 << width) - 1
    profiles = []
    for below in range(1 << width):
        free = full & ~(above | below)
        if not above & below and pairs_up(free):
            profiles.append(below)
    return profiles


def _why_next_profiles(above: int, width: int) -> list[Block]:
    rows = (
        (below, f"{below:0{width}b}", f"{(1 << width) - 1 - above - below:0{width}b}")
        for below in next_profiles(above, width)
    )
    words = f"The squares {above:0{width}b} are covered. These are the ways to cover the rest:"
    return table(words, ("Profile", "Upright dominoes", "Flat dominoes"), rows)


NEXT_PROFILES = exercise(
    next_profiles,
    hints=(
        "`above | below` holds the squares that upright dominoes cover. The free squares are "
        "`full` with those bits cleared.",
        "No square may be in both masks, so `above & below` must be 0. And the free squares must "
        "pass `pairs_up`.",
    ),
    explanation="Each square is covered from above, starts an upright domino, or is half of a "
    "flat one. The two masks settle which, so a pair that fits is exactly one way to fill the row.",
    inputs=Inputs(
        "a width of up to 6",
        lambda: [(above, width) for width in range(1, 7) for above in range(1 << width)],
    ),
    evidence=_why_next_profiles,
)


def _plan(random: Random, rows: int, columns: int, blocked: float) -> list[str]:
    weights = 1 - blocked, blocked
    return ["".join(random.choices(".#", weights, k=columns)) for _ in range(rows)]


def _small_plans() -> Iterator[Args]:
    for rows, columns in ((1, 1), (1, 2), (2, 1), (1, 3), (3, 1), (2, 2), (2, 3), (3, 2)):
        lines = ["".join(line) for line in product(".#", repeat=columns)]
        yield from ((list(plan),) for plan in product(lines, repeat=rows))


def _smaller_plans(plan: list[str]) -> Iterator[Args]:
    if len(plan) > 1:
        yield from ((plan[1:],), (plan[:-1],))
    if len(plan[0]) > 1:
        yield from (([row[1:] for row in plan],), ([row[:-1] for row in plan],))


def _plans(*traps: list[str]) -> Inputs:
    """Grids of free and blocked squares."""
    return Inputs(
        "up to 6 squares, in up to 3 rows and 3 columns",
        _small_plans,
        [(plan,) for plan in traps],
        lambda random: (
            _plan(random, random.randint(2, 4), random.randint(2, 5), random.choice((0.1, 0.3))),
        ),
        draws=200,
        neighbours=_smaller_plans,
    )


def tile_floor(floor: list[str]) -> int:
    width = len(floor[0])
    ways = [1] + [0] * ((1 << width) - 1)
    for row in floor:
        for column, square in enumerate(row):
            here, left = 1 << column, 1 << (column + 1)
            after = [0] * (1 << width)
            for mask, count in enumerate(ways):
                if square == "#":
                    if not mask & here:
                        after[mask] += count
                elif mask & here:
                    after[mask & ~here] += count
                else:
                    after[mask | here] += count
                    if column + 1 < width and not mask & left:
                        after[mask | left] += count
            ways = after
    return ways[0]


def _why_tile_floor(floor: list[str]) -> list[Block]:
    squares = [(i, j) for i, row in enumerate(floor) for j, at in enumerate(row) if at == "."]
    if not squares:
        return [Words("There is nothing to cover, and one way to do that: lay no dominoes.")]

    def without(*covered: tuple[int, int]) -> list[str]:
        return [
            "".join("#" if (i, j) in covered else at for j, at in enumerate(row))
            for i, row in enumerate(floor)
        ]

    i, j = first = squares[0]
    rows = (
        (way, tile_floor(without(first, other)) if other in squares else "it does not fit")
        for way, other in (("flat", (i, j + 1)), ("upright", (i + 1, j)))
    )
    words = f"Some domino must cover the first free square, `floor[{i}][{j}]`:"
    return table(words, ("That domino is", "Tilings of the rest"), rows)


TILE_FLOOR = exercise(
    tile_floor,
    hints=(
        "On an ordinary square, the three moves are those of `by_squares`.",
        "On a pillar, `mask & here` means that a domino covers it, so that count goes nowhere. "
        "Otherwise the mask stays as it is, since nothing reaches down from a pillar.",
    ),
    explanation="There is no need to look ahead before laying a domino. One that runs into a "
    "pillar is dropped when the pillar's turn comes, like one that sticks out of the last row.",
    inputs=_plans(["...", ".#.", "..."], ["......"] * 12, ["#....#", *["......"] * 10, "..##.."]),
    full_size=FullSize(
        about="30 rows of 12 squares",
        size=12,
        least=2,
        make=lambda random, n: (["." * n] * 28 + ["#" + "." * (n - 1)] * 2,),
    ),
    evidence=_why_tile_floor,
)


def exam_seats(hall: list[str]) -> int:
    width = len(hall[0])
    allowed = [mask for mask in range(1 << width) if not mask & (mask << 1)]
    most = {0: 0}  # the most students so far, for each last row
    for row in hall:
        broken = sum(1 << column for column in range(width) if row[column] == "#")
        after = {}
        for mask in allowed:
            if not mask & broken:
                seen = (mask << 1) | (mask >> 1)
                before = max(most[front] for front in most if not front & seen)
                after[mask] = before + mask.bit_count()
        most = after
    return max(most.values())


def _why_exam_seats(hall: list[str]) -> list[Block]:
    def rules(situation: tuple[int, str]) -> Iterator[Action]:
        k, front = situation
        if k < len(hall):
            for seats in product(*("S." if seat == "." else "#" for seat in hall[k])):
                row = "".join(seats)
                diagonals = (*zip(row, front[1:], strict=False), *zip(row[1:], front, strict=False))
                if "SS" not in row and ("S", "S") not in diagonals:
                    yield Action(f"row {k}: {row}", row.count("S"), (k + 1, row))

    return alone((0, ""), rules, max, "Students (S)")


EXAM_SEATS = exercise(
    exam_seats,
    hints=(
        "Skip a mask that shares a bit with `broken`. For the others, `after[mask]` is this row's "
        "students, plus the best cell of `most` that may be in front of it.",
        "Shifting a mask by one, either way, gives the seats that are diagonally in front of its "
        "students. The row in front may have nobody in `mask << 1` or in `mask >> 1`.",
    ),
    explanation="Only the last row can be seen from the next, so it is the whole state. The empty "
    "row is always allowed, so `max` always has something to choose from.",
    inputs=_plans(["......."] * 8, _plan(Random(1), 8, 7, 0.25), _plan(Random(2), 8, 7, 0.4)),
    full_size=FullSize(
        about="100 rows of 10 seats",
        size=10,
        make=lambda random, n: (_plan(random, 100, n, 0.05),),
    ),
    better="more",
    evidence=_why_exam_seats,
)


def count_paintings(rows: int, columns: int) -> int:
    width, length = sorted((rows, columns))
    allowed = [row for row in product("RGB", repeat=width) if all(a != b for a, b in pairwise(row))]
    fronts = {}
    for row in allowed:
        fronts[row] = [front for front in allowed if all(front[k] != row[k] for k in range(width))]
    ways = dict.fromkeys(allowed, 1)
    for _ in range(length - 1):
        ways = {row: sum(ways[front] for front in fronts[row]) % 1_000_000_007 for row in allowed}
    return sum(ways.values()) % 1_000_000_007


def _why_count_paintings(rows: int, columns: int) -> list[Block]:
    width, length = sorted((rows, columns))
    counts = ((f"{width} × {k}", count_paintings(width, k)) for k in range(1, length + 1))
    words = (
        f"A first line of {width} has 3 colours for its first square, and 2 for each other. "
        "As the grid grows, the answers are:"
    )
    return table(words, ("Grid", "Answer"), counts)


COUNT_PAINTINGS = exercise(
    count_paintings,
    hints=(
        "Let the width be the smaller side. List the tuples of that width in which no two "
        "neighbours are the same.",
        "One row may follow another if they differ in every column. Keep a dict that gives, for "
        "each row, the list of those that may be in front of it.",
        "After the first row, each allowed row has a count of 1. For each further row, its new "
        "count is the sum of the old counts of its list. At the end, add them all up.",
    ),
    explanation="A width of 5 allows only 48 rows. The same pairs fit at every step, so they are "
    "found once. Turning the grid changes nothing, since the rule is the same both ways.",
    inputs=Inputs(
        "up to 3 rows and 3 columns",
        lambda: sorted(product((1, 2, 3), repeat=2), key=sum),
        [(4, 4), (2, 7), (7, 2), (1, 30), (30, 1), (3, 25), (4, 30), (30, 4)],
        lambda random: tuple(random.sample([random.randint(1, 4), random.randint(4, 12)], 2)),
        draws=30,
    ),
    full_size=FullSize(
        about="one side of 5, and the other of 1,000",
        size=1000,
        make=lambda random, n: (5, n),
        traps=lambda: [(1000, 5)],
    ),
    evidence=_why_count_paintings,
    judges=(
        Judge(
            problem="Painting a Grid With Three Different Colors",
            number=1931,
            method="colorTheGrid",
            within=lambda rows, columns: rows <= 5,
            beyond="In this exercise either side may be the long one.",
        ),
    ),
)


QUESTIONS = {
    "recall_23_push": Question(
        ask="`ways[mask]` counts the ways to get as far as `mask`, and one move leads from there "
        "to `after`. Which line pushes the count on?",
        right="ways[after] += ways[mask]",
        choices={
            "ways[after] += 1": "The move extends every one of the ways to `mask`, not just one.",
            "ways[after] = ways[mask]": "That forgets the ways that reach `after` from elsewhere.",
            "ways[after] += ways[mask]": (
                "Each way to `mask`, followed by this move, is one more way to `after`."
            ),
        },
    ),
    "recall_23_shift": Question(
        ask="`mask` is `0b0110`. What is `mask & ~0b0010`?",
        right="0b0100",
        choices={
            "0b0100": "`~` turns on every bit but that one, so `&` clears it and keeps the rest.",
            "0b0010": "That is `mask & 0b0010`, which keeps the bit. With `~`, it is cleared.",
            "0b1101": "Those are the last four bits of `~0b0010`, before the `&`.",
        },
    ),
    "tell_the_tiler": Question(
        ask="You have covered every square of the first ten rows, and a friend takes over. What "
        "is the least that they must be told?",
        right="Which squares of the next row are covered already",
        choices={
            "How many squares of the next row are covered already": (
                "Of three squares, covering the middle one leaves no room for a flat domino, and "
                "covering an end one does."
            ),
            "Which squares of the next row are covered already": (
                "An upright domino can reach one row down and no further. Nothing else that you "
                "did can get in their way."
            ),
            "Where every domino lies": (
                "That is enough, but it is far too much. The finished rows are full, however "
                "they were filled."
            ),
        },
    ),
    "which_cell": Question(
        ask="Why is the answer `ways[rows][0]`, and not the sum of that last row of the table?",
        right="The other cells have dominoes sticking out of the board",
        choices={
            "The other cells are all 0": "Many are not. They count something that we do not want.",
            "The sum would count each tiling twice": (
                "Each way of laying the dominoes hands on one profile, so it is in one cell."
            ),
            "The other cells have dominoes sticking out of the board": (
                "That row of the table is for the row below the board, and none of its squares "
                "may be covered."
            ),
        },
    ),
    "side_by_side": Question(
        ask="`mask` holds the people in one row. Which of these is 0 just when no two of them sit "
        "side by side?",
        right="mask & (mask << 1)",
        choices={
            "mask & (mask << 1)": (
                "The shift moves everyone one seat to the left. The `&` finds those who land on "
                "somebody, for the whole row at once."
            ),
            "mask & (mask - 1)": "That is 0 only for one person or none. It rules out 101.",
            "mask | (mask << 1)": "That is 0 only when the row is empty.",
        },
    ),
    "wide_board": Question(
        ask="A board has 3 rows and 40 columns. How many masks do you need, to count its tilings?",
        right="8",
        choices={
            "2⁴⁰, about a trillion": (
                "That is what `by_squares(3, 40)` would ask for, so do not run it. Turn the "
                "board first."
            ),
            "120": "That is the number of squares. The masks depend only on one side.",
            "8": "Turned on its side, it has 40 rows of 3, and just as many tilings.",
        },
    ),
}
