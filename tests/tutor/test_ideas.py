"""Each wrong idea is named with evidence that a plain rerun bears out, and only then."""

import json
from pathlib import Path
from random import Random
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from perfect_play import compare
from perfect_play.course.catalogue import find
from perfect_play.runtime.source import register
from perfect_play.tutor import comparing, diagnosis
from perfect_play.tutor.checker import examine
from perfect_play.tutor.ideas.repeats import never_repeats
from support.attempts.verdicts import check

TUNED = json.loads((Path(__file__).parents[2] / "benchmarks/ideas_tuned.json").read_bytes())
few = settings(max_examples=6, deadline=None, derandomize=True)
seeds = st.integers(0, 10**6)


def cell(text):
    exec(register(text, f"<cell {hash(text)}>"), names := {})
    return names["f"]


def diagnosed(attempt, reference, seed, longest=6):
    """The report of `compare` on some rows, and the finding behind it."""
    random = Random(seed)
    rows = [([random.randint(-9, 30) for _ in range(1 + k % longest)],) for k in range(60)]
    with (
        patch.object(
            comparing, "examine", lambda exercise, attempt, **_: examine(exercise, attempt, 0)
        ),
    ):
        report = compare(attempt, reference, rows)
    return report, report.finding


def margin(row, i=0, last=0, takes=(1, 2, 3)):
    """Take 1 to 3 from the front, but not as many as `last`. With -1 for that, any."""
    legal = [t for t in takes if t != last and i + t <= len(row)]
    scores = [sum(row[i : i + t]) - margin(row, i + t, t if last >= 0 else -1) for t in legal]
    return max(scores, default=0)


FRONT = """
def f(row):
    def best(i):
        scores = [sum(row[i : i + t]) - best(i + t) for t in (1, 2, 3) if i + t <= len(row)]
        return max(scores, default=0)
    return best(0)
"""
KEYED = """
def f(row):
    memo = {}
    def go(i, last):
        key = KEY
        if key not in memo:
            legal = [t for t in (1, 2, 3) if t != last and i + t <= len(row)]
            memo[key] = max([sum(row[i : i + t]) - go(i + t, t) for t in legal], default=0)
        return memo[key]
    return go(0, 0)
"""
TABLE = """
def f(row, log=None):
    t = [0] * (len(row) + 1)
    for i in ORDER:
        t[i] = max(sum(row[i : i + k]) - t[i + k] for k in TAKES if i + k <= len(row))
    return t if log else t[0]
"""


def table(order="reversed(range(len(row)))", takes=(1, 2, 3)):
    return cell(TABLE.replace("ORDER", order).replace("TAKES", repr(takes)))


@pytest.mark.slow
@given(st.sampled_from(["i", "i + last", "(i, last % 2)", "(i // 2, last)"]), seeds)
@few
def test_two_positions_said_to_collide_have_one_key_and_those_values(key, seed):
    report, found = diagnosed(cell(KEYED.replace("KEY", key)), lambda row: margin(row), seed, 7)
    assert (report.mistake, report.line) == ("key-collision", 5)
    (_, a, first), (_, b, second) = found.facts["positions"]
    assert eval(key, dict(a)) == eval(key, dict(b))
    assert margin(*report.example, **a) == first != second == margin(*report.example, **b)


@pytest.mark.slow
@given(st.sampled_from([(1,), (1, 2), (1, 3)]), seeds)
@few
def test_a_position_said_to_lack_a_move_consults_just_those_cells(takes, seed):
    attempt = table(takes=takes)
    report, found = diagnosed(attempt, cell(FRONT), seed)
    (row,), (i,) = report.example, found.facts["cell"]
    assert report.mistake == "missing-option"
    assert found.facts["consulted"] == [(i + k,) for k in takes if i + k <= len(row)]
    assert attempt(row, log=True)[i] == found.facts["value"] < found.facts["right"]
    assert found.facts["right"] == margin(row, i, last=-1)


@pytest.mark.slow
@given(
    st.sampled_from(["range(len(row))", "[*range(1, len(row), 2), *range(0, len(row), 2)]"]), seeds
)
@few
def test_a_cell_said_to_be_read_early_is_filled_after_one_that_needs_it(order, seed):
    report, found = diagnosed(table(order), cell(FRONT), seed)
    (row,), (late,) = report.example, found.facts["cell"]
    filled = list(eval(order, {"row": row}))
    assert (report.mistake, report.line, found.facts["found"]) == ("fill-order", 4, 0)
    assert any(0 < late - i <= 3 for i in filled[: filled.index(late)])


def apart(row):
    """The largest sum with no two neighbours."""
    return max(apart(row[1:]), row[0] + apart(row[2:])) if row else 0


LARGEST_FIRST = """
def f(row):
    free, total = list(range(len(row))), 0
    while free:
        k = max(free, key=lambda k: row[k])
        total += row[k] if row[k] > 0 else 0
        free = [i for i in free if abs(i - k) > REACH]
    return total
"""


@pytest.mark.slow
@given(seeds)
@few
def test_greed_falls_short_and_a_broken_rule_beats_the_best(seed):
    attempt = cell(LARGEST_FIRST.replace("REACH", "1"))
    report, _ = diagnosed(attempt, apart, seed)
    (row,) = report.example
    assert (report.mistake, report.line) == ("greedy", 5) and attempt(row) < apart(row)
    assert f"it picks `{row.index(max(row))}`" in " ".join(repr(report).split())

    attempt = cell(LARGEST_FIRST.replace("REACH", "0"))
    report, _ = diagnosed(attempt, apart, seed)
    assert report.mistake == "better-than-possible"
    assert attempt(*report.example) > apart(*report.example)


@pytest.mark.slow
def test_the_keys_said_to_be_needless_are_counted_rightly():
    source = """
from functools import cache
def f(row, seen=None):
    @cache
    def go(i, got):
        if seen is not None:
            seen.add((i, got))
        return got if i >= len(row) else max(go(i + 1, got), go(i + 2, got + row[i]))
    return go(0, 0)
"""

    found = []

    def instead(lab):
        found.append(never_repeats(lab))

    row = [2**k for k in range(10)]
    with patch.object(diagnosis, "TABLE", [diagnosis.Row("", instead, diagnosis.WRONG)]):
        compare(cell(source), lambda row: -1, [(row,)])
    cell(source)(row, seen := set())
    positions = len({i for i, _ in seen})
    assert found[0].facts == {"arguments": ["got"], "keys": len(seen), "left": positions}


@pytest.mark.slow
@pytest.mark.parametrize(
    "name",
    "can_i_win count_orders row_margin equal_subsets visit_all no_copying cutting_cost "
    "shortest_route most_carried cheapest_kits count_schedules".split(),
)
def test_a_sound_search_is_not_blamed_for_a_fault_outside_it(name):
    source = find(name).solution.replace(f"def {name}(", "def sound(")
    source += f"\n\ndef {name}(*args):\n    return [sound(*args)]\n"
    report = check(name, source)
    assert (report.status, report.mistake) == ("wrong", None)


def tuned(exercise, words):
    found = (a for a in TUNED["attempts"] if a["exercise"] == exercise and words in a["idea"])
    return next(found)


@pytest.mark.parametrize(
    ("exercise", "idea", "name", "words"),
    [
        ("word_chain", "Key omits", "key-collision", "They differ in `letter`."),
        ("count_routes", "shared", "key-collision", "`ways(city=2)` with `seen` = `{0, 2}` is `0`"),
        ("visit_all", "BFS marks", "key-collision", "key `3` with `nb` = `1`, and again with"),
        ("no_copying", "Table is", "key-collision", "one makes `took[1]` `1`, and the other `3`"),
        ("front_margin", "three", "missing-option", "it has to consult `dp[3]` too"),
        ("cutting_cost", "A dict", "fill-order", "`cost[1, 2]` has no value yet"),
        ("count_schedules", "Pushes", "fill-order", "`ways[2]` still holds `0`"),
        ("fewest_strokes", "colours", "better-than-possible", "nothing within the rules"),
        ("leftovers", "dropped", None, "`m(i=0, j=2)` your code gets `0`"),
        ("row_margin", "one shared list", None, "`dp[0]` and `dp[1]` are one and the same"),
        ("best_trades", "and on selling", None, "yours gave"),
        *(
            pytest.param(*case, marks=pytest.mark.slow)
            for case in [
                ("kayles", "A Game", "missing-option", "Which move is left out?"),
                ("shortest_route", "so far", "key-never-repeats", "Without `so_far`"),
                ("can_i_win", "in order", "key-never-repeats", "Without the order of `picks`"),
            ]
        ),
    ],
)
def test_the_evidence_comes_first_in_their_names(exercise, idea, name, words):
    attempt = tuned(exercise, idea)
    report = check(exercise, attempt["source"])
    assert report.mistake == name and report.line in (*attempt["lines"], None)
    assert words in " ".join(repr(report).partition("▸")[0].split())


def test_a_greedy_cut_is_shown_where_no_two_cuts_tie():
    report = check("cutting_cost", tuned("cutting_cost", "nearest the middle")["source"])
    length, marks = report.example
    nearest, second = sorted(abs(mark - length / 2) for mark in marks)[:2]
    assert report.mistake == "greedy" and nearest < second


def test_code_that_can_touch_the_world_is_never_meddled_with():
    source = KEYED.replace("KEY", "i").replace("f(row):", "f(row):\n    import os; os.getpid()")
    report, _ = diagnosed(cell(source), lambda row: margin(row), seed=0)
    assert report.status == "wrong" and report.mistake != "key-collision"


def test_a_search_loop_with_no_return_after_it():
    source = (
        "def f(row):\n    for k, x in enumerate(row):\n        if x < 0:\n            return k\n"
    )
    report, _ = diagnosed(
        cell(source), lambda r: next((k for k, x in enumerate(r) if x < 0), -1), 0
    )
    assert (report.mistake, report.line) == ("no-return", 2)


@pytest.mark.slow
def test_a_stored_zero_that_is_taken_for_not_known():
    source = """
def clear_pairs(tiles):
    memo = {}
    def most(i, j):
        if i >= j:
            return 0
        if memo.get((i, j)):
            return memo[i, j]
        best = max(most(i, k) + most(k + 1, j) for k in range(i, j))
        if abs(tiles[i] - tiles[j]) <= 1 and most(i + 1, j - 1) == j - i - 1:
            best = j - i + 1
        memo[i, j] = best
        return best
    return most(0, len(tiles) - 1)
"""
    report = check("clear_pairs", source)
    assert (report.status, report.mistake, report.line) == ("too slow", "unknown-as-loss", 7)
    assert "A stored 0 is taken" in repr(report) and "Store each" not in repr(report)


def test_the_table_is_shown_and_not_its_helper_list():
    source = """
def no_copying(piles):
    n = len(piles)
    rest = [0] * (n + 1)
    for i in reversed(range(n)):
        rest[i] = rest[i + 1] + piles[i]
    best = [[0] * 4 for _ in range(n + 1)]
    for i in reversed(range(n)):
        for last in range(4):
            options = []
            for take in (1, 2, 3):
                if take != last and i + take <= n:
                    options.append(rest[i] - rest[i + take] + best[i + take][take])
            best[i][last] = max(options, default=0)
    return best[0][0]
"""
    assert "Each write to <code>best</code>" in check("no_copying", source)._repr_html_()
