"""Lesson 20: less work in each state, by a running best or by walking the submasks."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations, product
from random import Random

from perfect_play.course.authoring import exercise
from perfect_play.course.full_sizes import long_row
from perfect_play.course.judges import JUDGES
from perfect_play.tutor.evidence import joined, table
from perfect_play.tutor.exercise import FullSize
from perfect_play.tutor.inputs import (
    Args,
    Inputs,
    drawn,
    each_left_out,
    lists,
    lists_up_to,
    shorter,
)
from perfect_play.tutor.pages import Block, Section, Words
from perfect_play.tutor.plans import BY_HAND, Action, alone, if_small
from perfect_play.tutor.question import Question

LESSON = "20_cheaper_moves"

Grid = list[list[int]]

RUNNING_BEST = (
    Words("Carry the best option so far along, in place of a loop over all the options."),
    Section(LESSON, "A running best"),
)


def best_from(options: list[int]) -> list[int]:
    best = list(options)
    for i in reversed(range(len(options) - 1)):
        best[i] = max(options[i], best[i + 1])
    return best


@if_small
def _why_best_from(options: list[int]) -> list[Block]:
    rows = ((i, joined(options[i:]), max(options[i:])) for i in range(len(options)))
    return table(
        "Each place has its own option, and all later ones:", ("Place", "Options", "Best"), rows
    )


BEST_FROM = exercise(
    best_from,
    hints=(
        "Place `i` has all the options of place `i + 1`, and one more. Which of the two must be "
        "filled first?",
        "Count down from the last place but one. Each takes the larger of its own option and "
        "`best[i + 1]`.",
    ),
    explanation="`best[i + 1]` stands for all the old options at once, so each place costs one "
    "comparison, however many options lie beyond it.",
    inputs=replace(lists((5, 20, -7), -99, 99, [-4, -7, 5, -3], drawn(100, -99, 99)), draws=60),
    evidence=_why_best_from,
)


def best_pair(values: list[int]) -> int:
    best_start = values[0]  # the largest values[i] + i so far
    scores = []
    for j in range(1, len(values)):
        scores.append(best_start + values[j] - j)
        best_start = max(best_start, values[j] + j)
    return max(scores)


@if_small
def _why_best_pair(values: list[int]) -> list[Block]:
    scores = {
        (i, j): values[i] + values[j] - (j - i) for i, j in combinations(range(len(values)), 2)
    }
    i, j = max(scores, key=scores.__getitem__)
    working = f"{values[i]} + {values[j]} - {j - i} = {scores[i, j]}"
    return [Words(f"A best pair is i = {i} and j = {j}, which scores {working}.")]


BEST_PAIR = exercise(
    best_pair,
    hints=(
        "The score is `(values[i] + i) + (values[j] - j)`. For one j, which i do you want?",
        "`best_start` is the largest `values[i] + i` among the places before j. Use it first, "
        "and only then let j itself compete for it.",
    ),
    explanation="The distance seems to tie i to j, but it splits into a part for each. The "
    "best i is then the same for every later j, until a better one comes along.",
    inputs=lists(
        (5, 6, 9),
        1,
        1000,
        [1, 1],
        [1000, 1000],
        [1000, *[1] * 98, 1000],
        [20, *[1] * 40, 20, 19],
        drawn(100, 1, 1000),
    ).where(lambda values: len(values) >= 2 and min(values) >= 1),
    full_size=replace(
        long_row(50_000, "values", 1, 1000),
        traps=lambda: [([1000, *[1] * 900, 1000],), ([1] * 50_000,)],
    ),
    better="more",
    evidence=_why_best_pair,
    judges=JUDGES["best_pair"],
    if_slow=RUNNING_BEST,
)


def teams_with(mask: int, person: int) -> list[int]:
    teams, sub = [], mask
    while sub:
        if sub >> person & 1:
            teams.append(sub)
        sub = (sub - 1) & mask
    return teams


TEAMS_WITH = exercise(
    teams_with,
    hints=(
        "Person `i` is bit `i`, so slide that bit of `sub` to the end, and look at it.",
        "To reach the next submask, subtract 1, and then clear the bits that lie outside the mask.",
    ),
    explanation="Half of the submasks hold any one person. In every split of the mask, exactly one "
    "team does, which is worth remembering when you come to count splits.",
    inputs=Inputs(
        "a mask up to 63",
        lambda: [(mask, i) for mask in range(1, 64) for i in range(6) if mask >> i & 1],
    ),
    evidence=lambda mask, person: table(
        f"These lie inside {mask:06b}, and have bit {person}:",
        ("Team", "In binary"),
        ((team, f"{team:06b}") for team in teams_with(mask, person)),
    ),
)


def most_points(grid: list[list[int]]) -> int:
    best = grid[0]  # best[c]: the most points so far, with this row's pick in column c
    for row in grid[1:]:
        arrive = list(best)  # arrive[c]: the same, less the cost of getting to column c
        for c in range(1, len(row)):
            arrive[c] = max(arrive[c], arrive[c - 1] - 1)
        for c in reversed(range(len(row) - 1)):
            arrive[c] = max(arrive[c], arrive[c + 1] - 1)
        best = [arrive[c] + row[c] for c in range(len(row))]
    return max(best)


def _why_most_points(grid: Grid) -> list[Block]:
    def rules(situation: tuple[int, int]) -> Iterator[Action]:
        row, last = situation
        for column, points in enumerate(grid[row] if row < len(grid) else ()):
            cost = abs(column - last) if row else 0
            words = f"row {row}, column {column}: {points} less {cost}"
            yield Action(words, points - cost, (row + 1, column))

    if max(len(grid), len(grid[0])) > BY_HAND:
        return [Words("This input is too large to go through by hand.")]
    return alone((0, 0), rules, max, "Points")


def _grid(random: Random, rows: int, columns: int, most: int) -> Args:
    return ([random.choices(range(most + 1), k=columns) for _ in range(rows)],)


def _small_grids() -> Iterator[Args]:
    for rows, columns in [(1, 1), (1, 2), (2, 1), (2, 2), (2, 3), (3, 2)]:
        lines = list(product((0, 5), repeat=columns))
        yield from ((list(map(list, grid)),) for grid in product(lines, repeat=rows))


def _smaller_grids(grid: Grid) -> Iterator[Args]:
    yield from ((less,) for less in each_left_out(grid) if less)
    if len(grid[0]) > 1:
        yield ([row[1:] for row in grid],)
        yield ([row[:-1] for row in grid],)


def _far_corners(columns: int) -> Args:
    """The best picks cross the whole grid, to the right and then back."""
    row = [100_000, *[0] * (columns - 1)]
    return ([row, row[::-1], list(row)],)


MOST_POINTS = exercise(
    most_points,
    hints=(
        "Let `best[c]` be the most points so far, if the latest pick is in column c. Write the "
        "slow step first: each new cell tries every column of the row above.",
        "Take only the columns k at or to the left of c. Then the option is "
        "`best[k] - (c - k)`, which splits into a part for k and a part for c.",
        "Keep one running best from the left and another from the right. Each loses 1 with "
        "every column that it is carried.",
    ),
    explanation="The distance has two cases, from the left and from the right, and each is a "
    "running best. Two sweeps along a row replace a loop in every cell.",
    inputs=Inputs(
        "up to 3 rows, 3 columns and 6 cells, each 0 or 5",
        _small_grids,
        [_far_corners(4), _far_corners(20), _grid(Random(0), 20, 20, 100_000)],
        lambda random: _grid(
            random, random.randint(2, 5), random.randint(3, 7), random.choice([3, 9, 30])
        ),
        draws=60,
        neighbours=_smaller_grids,
    ),
    full_size=FullSize(
        about="100,000 numbers, as in 10 rows of 10,000",
        size=10_000,
        make=lambda random, columns: _grid(random, 10, columns, 100_000),
        traps=lambda: [_far_corners(30_000), _grid(Random(0), 20_000, 5, 9)],
    ),
    better="more",
    evidence=_why_most_points,
    judges=JUDGES["most_points"],
    if_slow=RUNNING_BEST,
)


def count_splits(weights: list[int], limit: int) -> int:
    load = [0]  # load[team]: its members' total weight
    for weight in weights:
        load += [others + weight for others in load]
    ways = [1] + [0] * (len(load) - 1)
    for mask in range(1, len(load)):
        leader = 1 << (mask.bit_length() - 1)
        team = mask
        while team >= leader:  # counting down, the teams with the leader come first
            if load[team] <= limit:
                ways[mask] += ways[mask ^ team]
            team = (team - 1) & mask
    return ways[-1]


def _splits(people: list[int], weights: list[int], limit: int) -> Iterator[list[list[int]]]:
    """Each way to seat the last person, in each split of the others."""
    if not people:
        yield []
        return
    *others, last = people
    for teams in _splits(others, weights, limit):
        for k, team in enumerate([*teams, []]):
            if sum(weights[person] for person in [*team, last]) <= limit:
                yield [*teams[:k], [*team, last], *teams[k + 1 :]]


@if_small
def _why_count_splits(weights: list[int], limit: int) -> list[Block]:
    splits = _splits(list(range(len(weights))), weights, limit)
    rows = [(" ".join(f"{{{joined(team)}}}" for team in teams),) for teams in splits]
    words = f"With the people numbered from 0, here is every split, {len(rows)} in all:"
    return table(words, ("Teams",), rows) or [Words("Somebody is too heavy even alone.")]


def _draw_people(random: Random) -> Args:
    return random.choices(range(1, 10), k=random.randint(4, 7)), random.randint(8, 25)


def _many_people(random: Random, n: int) -> Args:
    weights = random.choices(range(20, 101), k=n)
    return weights, max(100, sum(weights) // 2)


COUNT_SPLITS = exercise(
    count_splits,
    hints=(
        "Let `ways[mask]` count the splits of the people in the mask. Add where `best_splits` "
        "took a `max`. In how many ways can nobody be split?",
        "If any team may go first, a split into three teams is counted six times, once for "
        "each order. Fix an order.",
        "Choose one person of the mask, such as its highest bit, and let the first team be the "
        "one that holds that person.",
    ),
    explanation="Every split has exactly one team with the mask's leader in it, so each is "
    "counted once. A `max` does not mind repeats, but the same rule halves its work too.",
    inputs=Inputs(
        "up to 4 weights out of 3, 4, 6, and a limit of 5, 7 or 13",
        lambda: list(product(lists_up_to(4, (3, 4, 6)), (5, 7, 13))),
        [([1] * 9, 1000), ([100] * 9, 100), ([100] * 9, 1000), (drawn(9, 20, 100), 250), ([1], 1)],
        _draw_people,
        neighbours=lambda weights, limit: [(less, limit) for less in shorter(weights, 1)],
    ),
    full_size=FullSize(
        about="14 people", size=14, make=_many_people, traps=lambda: [(drawn(13, 1, 70), 1000)]
    ),
    evidence=_why_count_splits,
    if_slow=(
        Words("Fill one cell for each mask, and try only the teams that lie inside it."),
        Section(LESSON, "Walk the submasks"),
    ),
)


QUESTIONS = {
    "recall_forced_move": Question(
        ask="In the row game, only the number −5 is left, and it is your move. What is your "
        "margin?",
        right="−5",
        choices={
            "−5": (
                "You may not pass, so the best of your options can be negative. Keep that in mind "
                "today."
            ),
            "0": "That would be so if you could pass.",
            "5": "That is how far your opponent ends ahead. A margin is for the mover.",
        },
    ),
    "recall_mask_cost": Question(
        ask="A table has a cell for each mask of n things, and each cell tries adding each thing. "
        "What does it cost to fill?",
        right="O(n·2ⁿ)",
        choices={
            "O(2ⁿ)": "That counts the cells, but not the loop inside each.",
            "O(n!)": "That is every order of the things, which the table saves us from trying.",
            "O(n·2ⁿ)": "There are 2ⁿ cells, with n moves in each.",
        },
    ),
    "merged_stone": Question(
        ask="In one game, a single move merges the first four stones. In another, three moves "
        "merge them bit by bit. How do the rows compare afterwards?",
        right="They are the same row",
        choices={
            "The second has a larger left stone": (
                "Some stones were scored more than once, but the scores go to the players. The "
                "left stone holds each of the four just once."
            ),
            "They are the same row": (
                "In both, the left stone is the sum of the first four, and the others have not "
                "been touched."
            ),
            "It depends on who made the moves": (
                "That decides who has the points so far. The row does not remember it."
            ),
        },
    ),
    "many_stones": Question(
        ask="The judge allows 100,000 stones. About how many moves does `slow_margins` try?",
        right="5 billion",
        choices={
            "100,000": "That is the number of cells. Each has a loop of its own.",
            "200,000": (
                "That would be two moves for each cell, as when you take from the ends of a "
                "row. Here a move can stop at any later stone."
            ),
            "5 billion": "There are 100,000 cells, and on average each tries 50,000 moves.",
        },
    ),
    "first_best": Question(
        ask="Does that rule hold for every cell that has a move?",
        right="No, not with two stones left",
        choices={
            "Yes": (
                "Try the stones −10 and −12. You must merge them, for a margin of −22. But the "
                "last cell holds 0, so the rule would give 0, as if you could pass."
            ),
            "No, not with two stones left": (
                "The next cell is then the last. Its 0 means that the game is over, and is not "
                "the best of any options. In the table, `margin[3]` is −3, not 0."
            ),
            "No, not at the start of the game": (
                "Cell 0 is like the others: it has the options of cell 1, and one more."
            ),
        },
    ),
    "next_submask": Question(
        ask="We count down through the submasks of 1011, and have come to 1000. Which is next?",
        right="0011",
        choices={
            "0011": "It is the largest number below 1000 that uses only the mask's bits.",
            "0111": "That is one less, but it has bit 2, which the mask does not have.",
            "0000": "That comes last. It would skip 0011, 0010 and 0001.",
        },
    ),
    "all_submasks": Question(
        ask="Add up the number of submasks, over all the masks of n people. How large is the "
        "total?",
        right="3ⁿ",
        choices={
            "n·2ⁿ": "That allows n for each mask, but the full mask alone has 2ⁿ submasks.",
            "3ⁿ": "For one person it is 1 + 2 = 3, and for two it is 1 + 2 + 2 + 4 = 9.",
            "Half of 4ⁿ": (
                "A typical mask holds half of the people, but far fewer than half of the sets. "
                "Each missing person halves the count."
            ),
        },
    ),
}
