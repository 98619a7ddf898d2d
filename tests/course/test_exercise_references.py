"""The right answers, held to brute forces that share no code or method with them."""

from itertools import combinations, permutations, product

import pytest

from perfect_play.course.catalogue import all_exercises
from perfect_play.engine.search import solve
from perfect_play.problems.can_i_win.rules import CanIWin
from perfect_play.problems.can_i_win.variants import ExactTotal, MisereCanIWin, UseTwice
from perfect_play.problems.race.rules import Race
from perfect_play.problems.race.variants import MisereRace
from perfect_play.problems.row.variants import MisereRow, OneOrTwo
from perfect_play.tutor import evidence
from support.course import part_five
from support.games import brute

EXERCISES = all_exercises()


def pool(n):
    return list(range(1, n + 1))


def subsets(items):
    return [c for size in range(len(items) + 1) for c in combinations(items, size)]


def sequences(n):
    return [p for size in range(n + 1) for p in permutations(pool(n), size)]


def numbers_in(mask):
    return [i + 1 for i, digit in enumerate(reversed(f"{mask:b}")) if digit == "1"]


def from_flags(flags):
    return int("".join("01"[flag] for flag in flags)[::-1], 2)


def first_wins(items, total, reaching_wins=True, may_pass=True, turn=0):
    """Minimax from the first player's side, with no negation."""
    if total <= 0:
        return (turn == 1) == reaching_wins
    results = (
        first_wins(items[:i] + items[i + 1 :], total - item, reaching_wins, may_pass, 1 - turn)
        for i, item in enumerate(items)
        if may_pass or item <= total
    )
    return all(results) if turn else any(results)


def lead(row, choices=(max, min), sizes=(1,), sign=1):
    """The first player's sum less the second's, with a chooser for each player."""
    if not row:
        return 0
    splits = [s for k in sizes for s in ((row[:k], row[k:]), (row[-k:], row[:-k]))]
    return choices[0](sign * sum(a) + lead(b, choices[::-1], sizes, -sign) for a, b in splits)


def greedy(row, sign=1):
    if not row:
        return 0
    return sign * max(row[0], row[-1]) + greedy(row[:-1] if row[-1] > row[0] else row[1:], -sign)


def fused(row):
    for i in range(1, len(row) - 1):
        if row[i] == max(row[i - 1 : i + 2]):
            return fused([*row[: i - 1], row[i - 1] - row[i] + row[i + 1], *row[i + 2 :]])
    return row


def round_trip(graph):
    walks = [[0]]
    while not any(walk[-1] == 0 and len(set(walk)) == len(graph) for walk in walks):
        walks = [[*walk, there] for walk in walks for there in graph[walk[-1]]]
    return len(walks[0]) - 1


def chomp_after(position, move):
    squares = [(r, c) for r, length in enumerate(position) for c in range(length)]
    kept = [r for r, c in squares if r < move[0] or c < move[1]]
    return tuple(kept.count(r) for r in range(len(position)))


def kayles(rows):
    grundy = [0]
    for pins in range(1, 13):
        seen = {grundy[a] ^ grundy[pins - k - a] for k in (1, 2) for a in range(pins - k + 1)}
        grundy.append(min(set(range(20)) - seen))
    return any(sum(grundy[pins] >> bit & 1 for pins in rows) % 2 for bit in range(5))


def count_losing(n, total):
    live = [used for used in subsets(pool(n)) if sum(used) < total]
    return sum(not first_wins([p for p in pool(n) if p not in u], total - sum(u)) for u in live)


BRUTE = {
    **part_five.BRUTE,
    "pool_sum": lambda n: n * (n + 1) // 2,
    "race_move": lambda largest, left: sum(
        step for step in pool(min(largest, left)) if not brute.race_wins(largest, left - step)
    ),
    "nim": lambda stones: brute.race_wins(3, stones),
    "misere_nim": lambda stones: stones % 4 != 1,
    "count_games": lambda n, t: sum(
        sum(s[:-1]) < t and (sum(s) >= t or len(s) == n) for s in sequences(n)
    ),
    "winning_picks": lambda n, t: [
        p
        for p in pool(n)
        if t <= sum(pool(n)) and first_wins([q for q in pool(n) if q != p], t - p, turn=1)
    ],
    "misere_can_i_win": lambda n, t: first_wins(pool(n), t, reaching_wins=False),
    "count_nodes": lambda n, t: sum(sum(s[:-1]) < t for s in sequences(n)),
    "can_i_win": lambda n, t: t == 0 or (t <= sum(pool(n)) and first_wins(pool(n), t)),
    "use_twice": lambda n, t: t == 0 or (t <= 2 * sum(pool(n)) and first_wins(2 * pool(n), t)),
    "mask_of": lambda numbers: from_flags(p in numbers for p in pool(20)),
    "free_numbers": lambda mask, n: sorted(set(pool(n)) - set(numbers_in(mask))),
    "exact_total": lambda n, t: first_wins(pool(n), t, may_pass=False),
    "subset_sums": lambda n: [sum(numbers_in(mask)) for mask in range(2**n)],
    "count_losing": count_losing,
    "count_orders": lambda n, t: sum(sum(s) == t for s in sequences(n)),
    "greedy_margin": greedy,
    "predict_the_winner": lambda row: lead(row) >= 0,
    "misere_margin": lambda row: lead(row, (min, max)),
    "first_score": lambda row: brute.scores(row)[0],
    "row_margin": lead,
    "take_one_or_two": lambda row: lead(row, sizes=(1, 2)),
    "colour_margin": lambda row: abs(sum(x * (-1) ** i for i, x in enumerate(row))),
    "fuse_peaks": fused,
    "winning_ends": lambda row: (row[0] >= lead(row[1:])) + (row[-1] >= lead(row[:-1])),
    "count_subsets": lambda values, target: sum(sum(c) == target for c in subsets(values)),
    "equal_subsets": brute.equal_subsets,
    "visit_all": brute.visit_all,
    "round_trip": round_trip,
    "masks_without": lambda n, p: from_flags(p not in numbers_in(m) for m in range(2**n)),
    "masks_below": lambda n, limit: from_flags(sum(numbers_in(m)) < limit for m in range(2**n)),
    "reachable_sums": lambda values: sum(2**s for s in set(map(sum, subsets(values)))),
    "chomp_after": chomp_after,
    "kayles": kayles,
    "circle_margin": lambda row: max(
        x - lead((row + row)[i + 1 : i + len(row)]) for i, x in enumerate(row)
    ),
}


@pytest.mark.parametrize("name", [name for name in EXERCISES if not name.startswith("bug_")])
def test_the_reference_agrees_with_a_brute_force(name):
    exercise = EXERCISES[name]
    short = [
        a for a in exercise.inputs.seeded() if isinstance(a[0], list | tuple) and len(a[0]) <= 6
    ]
    for args in (*exercise.inputs.small(), *short):
        assert exercise.reference(*args) == BRUTE[name](*args), args


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("misere_nim", lambda stones: solve(MisereRace(3, stones)) > 0),
        ("misere_can_i_win", lambda n, total: solve(MisereCanIWin(n, total)) > 0),
        ("exact_total", lambda n, total: solve(ExactTotal(n, total)) > 0),
        ("use_twice", lambda n, total: solve(UseTwice(n, total)) > 0),
        ("misere_margin", lambda row: -solve(MisereRow(row))),
        ("take_one_or_two", lambda row: solve(OneOrTwo(row))),
    ],
)
def test_the_game_behind_the_evidence_is_the_game_of_the_exercise(name, answer):
    for args in EXERCISES[name].inputs.small():
        assert answer(*args) == EXERCISES[name].reference(*args), args


def test_each_line_of_play_is_won_by_the_player_that_it_names():
    for n, total in product(range(2, 6), range(6, 16)):
        if total <= sum(pool(n)):
            _, table = evidence.verdict(CanIWin(n, total))
            for _, line, winner in table.rows:
                picks = [int(pick) for pick in line.split(", ")]
                assert len(set(picks)) == len(picks) and sum(picks[:-1]) < total <= sum(picks)
                assert winner == ("first" if len(picks) % 2 else "second")
                assert (winner == "first") == BRUTE["can_i_win"](n, total)
    assert [row[0] for row in evidence.verdict(Race(3, 8))[1].rows] == ["1", "2", "3"]
