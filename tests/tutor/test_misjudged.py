"""Kinds of code that real people write, and that once got a wrong verdict or false words."""

import io
import json
import subprocess
import sys
from contextlib import redirect_stdout
from pathlib import Path

import pytest

from perfect_play import check, compare
from perfect_play.runtime.guard import CodeError
from perfect_play.runtime.source import register
from perfect_play.runtime.values import same
from perfect_play.tutor.repair.listing import Listing
from support.attempts import verdicts

# Each is a cell that sets `ok`.
CELLS = json.loads(Path(__file__).with_name("misjudged.json").read_bytes())
MEMORY = "\n".join(CELLS.pop("search_eats_memory"))


def words(report):
    return " ".join(repr(report).split())


def defined(source):
    exec(register(source, f"<cell {hash(source)}>"), names := {"__name__": "__main__"})
    return names


@pytest.mark.slow
@pytest.mark.parametrize("name", CELLS)
def test_the_cell_comes_out_right(name):
    assert defined("\n".join(CELLS[name]))["ok"]


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has a cap on memory")
def test_a_changed_copy_that_multiplies_a_list_by_the_modulus_takes_no_memory(tmp_path):
    (tmp_path / "cell.py").write_text(f"{MEMORY.replace('5 << 30', '3 << 30')}\nassert ok, grew")
    subprocess.run([sys.executable, tmp_path / "cell.py"], check=True)


@pytest.mark.slow
def test_a_list_of_all_the_orders_is_too_slow():
    source = (
        "def count_schedules(n, rules):\n    orders = list(permutations(range(n)))\n"
        "    return sum(all(o.index(a) < o.index(b) for a, b in rules) for o in orders)\n"
    )
    assert verdicts.is_too_slow("count_schedules", source)


@pytest.mark.slow
def test_a_reference_that_lists_all_the_orders_ends_the_sizes():
    names = defined("from itertools import *\ndef f(row):\n    return len(set(permutations(row)))")
    report = compare(names["f"], names["f"], lambda random, size: (list(range(size)),))
    assert report.status == "passed" and "of sizes 1 to 9" in words(report)


SHARING = """
memo = {}
def brute(n):
    if n not in memo:
        memo[n] = n * n
    return memo[n]
def mine(n):
    if n not in memo:
        memo[n] = n + n
    return memo[n]
"""


def test_the_attempt_and_the_reference_share_no_memo():
    names, inputs = defined(SHARING), [(n,) for n in range(5)]
    assert compare(names["mine"], names["brute"], inputs).status == "wrong" and not names["memo"]
    names["brute"](3)
    with pytest.raises(CodeError, match="both store into `memo`"):
        compare(names["mine"], names["brute"], inputs)


def test_a_function_may_collect_what_it_prints():
    def collects(n):
        with redirect_stdout(io.StringIO()) as out:
            print(n, end="")
        return out.getvalue()

    assert compare(collects, lambda n: str(n), [(1,), (20,)]).status == "passed"


@pytest.mark.parametrize(
    ("got", "expected", "tolerance", "is_right"),
    [
        (12.999999999999998, 13, None, True),
        (0.0, 1e-13, None, False),
        (1e-17, 0.0, None, True),
        (1e18, 10**18 + 1, None, False),
        (1.5, 10**400, None, False),
        ([0.3333], [1 / 3], None, False),
        ([0.3333], [1 / 3], 1e-4, True),
        (1000.5, 1000, 1e-3, True),
        (1002.0, 1000, 1e-3, False),
    ],
)
def test_floats(got, expected, tolerance, is_right):
    assert same(got, expected, tolerance) is is_right


def test_a_main_with_no_argument_is_sent_to_program():
    with pytest.raises(TypeError, match=r"takes no argument.*program\(source\)"):
        compare(lambda: 1, lambda: 1, [("2 4",)])


WRAPS = """
def nim(stones):
    wins = [False] * (stones + 3)
    for k in range(1, stones + 1):
        for x in (1, 2, 3):
            if not wins[k - x]:
                wins[k] = True
    return wins[stones]
"""


def test_a_read_that_wraps_round_is_named():
    def brute(n):
        return any(not brute(n - x) for x in (2, 5) if x <= n)

    source = WRAPS.replace("(1, 2, 3)", "(2, 5)").replace("+ 3", "+ 5")
    report = compare(source, brute, [(n,) for n in range(20)])
    assert (report.mistake, report.line) == ("negative-index", 6)
    assert "comes to -1" in words(report)


def test_a_wrap_that_does_no_harm_is_not_named():
    assert verdicts.check("nim", WRAPS.replace("(1, 2, 3)", "(1, 2)")).mistake != "negative-index"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("exercise", "source", "lines"),
    [
        (
            "nim",
            "def nim(stones):\n    mine = False\n    while stones:\n"
            "        stones -= min(3, stones)\n        mine = not mine\n    return mine\n",
            [4],
        ),
        ("nim", "def nim(s):\n    return s > 0 and not nim(s - min(3, s))\n", [2]),
        (
            "can_i_win",
            "def can_i_win(n, total):\n    if total <= 0:\n        return True\n"
            "    pool, first = list(range(1, n + 1)), True\n    while pool:\n"
            "        total -= pool.pop()\n        if total <= 0:\n            return first\n"
            "        first = not first\n    return False\n",
            [None, 6],
        ),
    ],
)
def test_greed_is_shown_at_its_step_or_nowhere_and_sends_nobody_ahead(exercise, source, lines):
    report = verdicts.check(exercise, source)
    assert report.mistake == "greedy" and report.line in lines and "Reread" not in repr(report)


@pytest.mark.slow
def test_two_spellings_of_a_bit_are_a_slip_and_no_bad_key():
    source = """
def can_i_win(n, total):
    if n * (n + 1) // 2 < total:
        return False
    memo = {}
    def wins(used, need):
        if used not in memo:
            memo[used] = False
            for i in range(n, 0, -1):
                if not used & 1 << i:
                    if i >= need or not wins(used | 1 << i - 1, need - i):
                        memo[used] = True
                        break
        return memo[used]
    return total <= 0 or wins(0, total)
"""
    report = check("can_i_win", source)
    assert report.mistake == "mixed-bits" and report.line in (10, 11), report.repair


def test_a_crash_in_a_helper_shows_the_learners_line_and_names_the_helper(cell):
    cell("def full_pool(n):\n    return frozenset(range(1, n + 1))")
    report = cell('def nim(stones):\n    return bool(full_pool({stones}))\ncheck("nim")')
    assert "line 2: return bool(full_pool({stones}))" in repr(report)
    assert "line 2 of the code that holds full_pool: return frozenset" in repr(report)


@pytest.mark.slow
def test_time_that_goes_to_a_helper_is_laid_at_that_helper(cell):
    cell(
        "def line(n):\n    t = [0]\n    for k in range(n):\n        t += [k % 4 < 3]\n    return t"
    )
    report = cell('def nim(stones):\n    return line(stones)[stones]\ncheck("nim")')
    assert report.full_size is False and "of the code that holds line" in words(report)


def test_a_loop_that_returns_on_a_match_and_has_no_return_after_it():
    source = "def f(x, row):\n for k, y in enumerate(row):\n  if x <= y:\n   return k"
    rows = [(x, [2, 4, 6][:n]) for x in range(9) for n in (1, 2, 3)]
    report = compare(source, lambda x, row: sum(y < x for y in row), rows)
    assert report.mistake == "no-return" and report.line in (2, 3, 4)


@pytest.mark.slow
@pytest.mark.parametrize("blank", [0, -1])
def test_a_zero_in_a_grid_that_is_taken_for_unknown(blank):
    source = f"""
def clear_pairs(tiles):
    known = [[{blank}] * len(tiles) for _ in tiles]
    def most(i, j):
        if i >= j:
            return 0
        if known[i][j] > 0:
            return known[i][j]
        best = max(most(i, k) + most(k + 1, j) for k in range(i, j))
        if abs(tiles[i] - tiles[j]) <= 1 and most(i + 1, j - 1) == j - i - 1:
            best = j - i + 1
        known[i][j] = best
        return best
    return most(0, len(tiles) - 1)
"""
    report = check("clear_pairs", source)
    assert (report.status, report.mistake, report.line) == ("too slow", "unknown-as-loss", 7)


def test_plain_text_has_no_heading_without_its_content():
    text = str(check("nim", "def nim(stones):\n    return stones % 4 == 0\n"))
    assert "Look at line 2" in text and "Show the change" not in text and "hint" not in text


def spread(random, size):
    return random.randint(1, size + 3), random.randint(0, 5)


@pytest.mark.parametrize(
    ("source", "said"),
    [
        ("lambda n, k: n * 10**9 + k", "differs from the right one by a multiple of 1000000007"),
        ("lambda n, k: right(n, k) + 3", "is 3 too large on all"),
        ("lambda n, k: right(n, k or 7)", "compared, `k` is 0. It was right on all"),
        ("lambda n, k: right(n, k + (n == k))", "`n` equals `k`"),
    ],
)
def test_what_the_failing_inputs_share_is_said(source, said, monkeypatch):
    monkeypatch.setattr("perfect_play.tutor.checker.find_line", lambda *args: None)
    names = defined(f"right = lambda n, k: (n * 10**9 + k) % 1_000_000_007\nmine = {source}")
    report = compare(names["mine"], names["right"], spread)
    assert said in words(report) and report.mistake is None


def test_a_line_that_runs_only_on_the_failing_inputs(monkeypatch):
    monkeypatch.setattr("perfect_play.tutor.checker.find_line", lambda *args: None)
    source = "def f(n, k):\n    if (n + k) % 7 == 0:\n        return -n\n    return n * k"
    report = compare(source, lambda n, k: n * k, spread)
    assert report.line == 3 and "it never did" in words(report)


def test_a_long_table_of_answers_is_not_searched_entry_by_entry():
    listing = Listing("", f"def nim(n):\n    return {dict.fromkeys(range(200), 1)}.get(n, 0)")
    listing.units = listing.tree.body
    assert len(list(listing.nodes())) < 20
