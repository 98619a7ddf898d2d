"""Recording how a function fills its table."""

import ast
import tracemalloc
from functools import cache
from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from perfect_play import record_table
from perfect_play.drawing.recordings import Replay
from perfect_play.recording.tables import watch_table
from perfect_play.runtime.guard import CodeError
from perfect_play.runtime.runner import run
from perfect_play.runtime.source import register
from support.attempts import bottom_up as code
from support.games import brute

ROW = [1, 5, 233, 7]
MARGINS = [
    code.margin_table,
    code.margin_in_numpy,
    code.margin_in_a_dict,
    code.margin_by_rows,
    code.Solution().margin,
]


def by_cell(recording):
    return {write.cell: write for write in recording}


def cell(text):
    exec(register(text, f"<cell {hash(text)}>"), names := {})
    return names["f"]


@pytest.mark.parametrize(("function", "args"), code.RIGHT, ids=lambda f: getattr(f, "__name__", ""))
def test_a_right_function_runs_unchanged_and_nothing_is_flagged(function, args):
    before = getattr(function, "__func__", function).__code__
    recording = record_table(function, *args)
    assert recording.result == function(*args)
    assert getattr(function, "__func__", function).__code__ is before
    assert not recording.aliased and (recording.layered or not recording.notes)
    for k, write in enumerate(recording):
        held = recording.after(k)
        assert not write.early and all(held[c] == value for c, value in write.found.items())


@pytest.mark.parametrize("function", MARGINS, ids=lambda f: f.__name__)
@given(row=st.lists(st.integers(-50, 50), min_size=1, max_size=5))
@settings(max_examples=15, deadline=None)
def test_every_style_gives_the_same_cells_reads_and_arithmetic(function, row):
    recording = record_table(function, row)
    assert len(recording) == len(row) * (len(row) + 1) // 2
    for write in recording:
        i, j = write.cell
        assert write.value == brute.margin(row[i : j + 1]) and type(write.value) is int
        assert set(write.reads) == ({(i + 1, j), (i, j - 1)} if i < j else set())
        assert eval(write.working.partition(" = ")[2]) == write.value


def test_the_line_and_its_working():
    write = by_cell(record_table(code.margin_table, ROW))[0, 3]
    assert write.working == "margin[0][3] = max(1 - (-221), 7 - 229)"
    assert write.line == code.margin_table.__code__.co_firstlineno + 5
    assert write.lines[-1].source == "margin[i][j] = cell_margin(margin, row, i, j)"
    assert record_table(code.colour_line, 2, 3)[3].working == (
        "wins.append(any([not True, not True]))"
    )
    assert record_table(code.orders, 2)[-1].working == "ways[3] += 1"


def test_a_list_that_grows():
    recording = record_table(code.colour_line, 3, 5)
    assert [write.cell for write in recording] == [(k,) for k in range(6)]
    assert [write.value for write in recording] == [k % 4 != 0 for k in range(6)]
    assert recording[4].reads == ((3,), (2,), (1,)) and recording[5].reads == ((4,),)


@pytest.mark.parametrize("function", [code.merge_cost, code.merge_in_one_line])
@pytest.mark.parametrize("n", [2, 5])
def test_split_points_come_in_pairs_and_running_sums_are_not_the_table(function, n):
    recording = record_table(function, list(range(1, n + 1)))
    assert recording.name == "cost" and len(recording) == n * (n - 1) // 2
    for write in recording:
        i, j = write.cell
        assert write.groups == tuple(((i, k), (k + 1, j)) for k in range(i, j))


def test_the_table_is_told_from_the_sums_even_on_one_pile_and_can_be_named():
    assert record_table(code.piles_game, [3]).name == "best"
    assert [w.value for w in record_table(code.piles_game, [3, 4], table="rest")] == [4, 7]
    with pytest.raises(ValueError, match="writes to best, rest, but not to 'dp'"):
        record_table(code.piles_game, [3, 4], table="dp")


def test_a_push_reads_its_source_however_long_ago_and_no_skipped_cell():
    for write in record_table(code.assignment, code.DISTANCES)[1:]:
        [(source,)] = set(write.reads) - {write.cell}
        assert (write.cell[0] ^ source).bit_count() == 1 and source < write.cell[0]
    for write in record_table(code.tour, code.DISTANCES)[1:]:
        [(mask, _)] = set(write.reads) - {write.cell}
        assert mask | 1 << write.cell[1] == write.cell[0] != mask


def test_what_decides_a_write_is_read_for_it_and_what_decided_none_is_not():
    writes = by_cell(record_table(code.nim_by_breaks, 6))
    assert (4,) not in writes and writes[5,].reads == ((4,),) and writes[6,].reads == ((5,), (4,))


def test_pairs_slices_and_masks():
    lift = record_table(code.lift, [4, 8, 6], 10)
    assert lift[-1].value == (2, 8) and set(lift[-1].reads) == {(3,), (5,), (6,)}
    assert record_table(code.stairs, 3)[-1].reads == ((1,), (2,))
    assert lift.masks == record_table(code.tour, code.DISTANCES).masks == (0,)
    assert record_table(code.margin_table, ROW).masks == record_table(code.stairs, 7).masks == ()


def test_a_row_that_is_overwritten_reads_its_old_value():
    write = record_table(code.one_row_margin, ROW)[-2]
    assert (write.cell, write.found, write.value) == ((2,), {(2,): 228, (1,): 4}, 229)


def test_whole_rows_of_an_array():
    def f(n):
        ways = np.zeros((n, 2), dtype=int)
        ways[0] = 1
        for i in range(1, n):
            ways[i, :] = ways[i - 1].sum()
        return int(ways[-1, -1])

    recording = record_table(f, 3)
    assert [write.cell for write in recording] == list(product(range(3), range(2)))
    assert recording[-1].value == 4 and not recording.notes


def test_a_read_of_a_cell_that_is_only_written_later():
    early = {write.cell: write.early for write in record_table(code.margin_upward, [1, 5, 2])}
    assert {c: e for c, e in early.items() if e} == {
        (0, 1): ((1, 1),),
        (0, 2): ((1, 2),),
        (1, 2): ((2, 2),),
    }
    late = cell(
        "def f(n):\n t = {}\n for i in range(n):\n  t[i] = t.get(i + 1, 0) + 1\n return t[0]"
    )
    assert [write.early for write in record_table(late, 2)] == [((1,),), ()]
    assert not any(write.early for write in record_table(code.subsets_that_make, [1], 3))


def test_rows_that_are_one_list():
    recording = record_table(code.margin_aliased, [1, 5, 2])
    assert recording.aliased == (((0,), (1,), (2,)),) and "the same list" in recording.notes[0]
    assert recording.after(1)[0, 2] == 2


def test_a_change_that_is_not_followed_is_mentioned():
    f = cell("def f():\n t = [1]\n t.append(t[0] + 1)\n t.reverse()\n return t")
    assert "some other way" in record_table(f).notes[0]


def test_nothing_of_the_learner_s_is_left_changed():
    f = cell("t = {0: 1}\ndef f(row):\n row[0] = 9\n t[1] = t[0] + row[1]\n return t[1]")
    mine = [1, 2]
    assert record_table(f, mine).result == 3
    assert mine == [1, 2] and f.__globals__["t"] == {0: 1}


def test_refusals_give_the_reason():
    exec("def f(n):\n t = [0] * n\n t[0] = 1", names := {})
    with pytest.raises(ValueError, match="not kept the source of f"):
        record_table(names["f"], 3)
    with pytest.raises(ValueError, match="filled no list"):
        record_table(lambda n: n + 1, 3)
    with pytest.raises(TypeError, match="no brackets"):
        record_table(code.stairs(3))
    with pytest.raises(ValueError, match="missing 1 required"):
        record_table(code.stairs)


def memoized(n, memo=None):
    memo = {} if memo is None else memo
    if n not in memo:
        memo[n] = n if n < 2 else memoized(n - 1, memo) + memoized(n - 2, memo)
    return memo[n]


def test_a_recursion_has_no_table():
    with pytest.raises(ValueError, match="explore_calls"):
        record_table(memoized, 5)
    assert watch_table(memoized, (1,)) is None
    listed = cell("def f(n):\n out = []\n for k in range(n):\n  out.append(k)\n return out")
    assert all(watch_table(f, (5,)) is None for f in (memoized, listed, cache(abs), len))


def test_a_crash_keeps_the_writes_before_it():
    f = cell("def f(n):\n t = [1] * n\n for i in range(n):\n  t[i] = t[i + 1] * 2")
    recording = watch_table(f, (3,))
    assert len(recording) == 2 and "IndexError" in recording.error and "line 4" in recording.error
    with pytest.raises(CodeError, match="i = 2"):
        record_table(f, 3)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("body", "words"), [("t.append(t[-1])", "10,000 writes"), ("n += 1", "line 4|line 5")]
)
def test_an_endless_loop_is_stopped(body, words):
    f = cell(f"def f(n):\n t = [1, 1]\n t[1] = t[0]\n while True:\n  {body}")
    recording = watch_table(f, (3,))
    assert recording[0].cell == (1,) and any(w in recording.error for w in words.split("|"))


def test_unusual_syntax_means_what_it_meant():
    f = cell(
        '''
def f(n):
    """A docstring."""
    t: list[int] = [0] * (n + 1)  # é
    a, b = (lambda: 1), (lambda: 2)
    t[0], t[1] = a(), b()
    for i in range(2, n + 1):
        match i % 2:
            case 0 if (last := t[i - 1]):
                t[i] = max(*[last, t[i - 2]], 0) + 1
            case _:
                try:
                    t[i] = t[i + 99]
                except IndexError:
                    t[i] = -t[i - 1] ** 2
    else:
        assert f"{t[0]}" == "1"
    return t
'''
    )
    recording = record_table(f, 5)
    assert recording.result == f(5) == [write.value for write in recording]
    assert [set(write.reads) for write in recording[2:4]] == [{(0,), (1,)}, {(2,)}]
    assert all(ast.parse(write.working) for write in recording)


def test_choosing_among_many_small_lists_takes_work_in_proportion():
    def pairs(n):
        best = [0] * (n + 1)
        for k in range(1, n + 1):
            options = []
            options.append(best[k - 1] + 1)
            best[k] = min(options)

    few, many = (run(record_table, (pairs, n), seconds=60) for n in (100, 1000))
    assert many.value.name == "best" and many.steps < 11 * few.steps


RIGHT_IN_ANY_ORDER = {
    "two rows": "t = [[0] * n, [0] * n]\n for i in range(1, n):\n  for j in range(n):\n"
    "   t[i % 2][j] = t[(i - 1) % 2][j] + 1",
    "two rows, by a name": "t = [[0] * n, [0] * n]\n for i in range(1, n):\n  k = i & 1\n"
    "  for j in range(n):\n   t[k][j] = t[1 - k][j] + 1",
    "cells named by the input": "t = defaultdict(int)\n for x in [3, 2, 1, 2]:\n"
    "  t[x] = t[x - 1] + 1",
    "the same, by index": "t, row = defaultdict(int), [3, 2, 1]\n for i in range(3):\n"
    "  t[row[i]] = t[row[i] - 1] + 1",
    "a Counter": "t = Counter()\n for i in range(n):\n  t[i] += t[i - 1] + 1",
    "the last cell as a zero": "t = [0] * n\n for i in range(n):\n  t[i] = t[i - 1] + 1",
}


@pytest.mark.parametrize("style", RIGHT_IN_ANY_ORDER)
def test_a_right_table_raises_no_alarm(style):
    f = cell(f"from collections import *\ndef f(n):\n {RIGHT_IN_ANY_ORDER[style]}")
    recording = record_table(f, 4)
    assert len(recording) > 2 and not recording.notes and not any(w.early for w in recording)


RISING = """
def f(row):
    t = [1] * len(row)
    for i in range(1, len(row)):
        if row[i] > row[i - 1]:
            t[i] = t[i - 1] + 1
    return max(t)
"""


def test_no_write_has_its_true_reason():
    assert "Line 6, which writes to t, never runs" in repr(record_table(cell(RISING), [3, 2, 1]))
    with pytest.raises(ValueError, match="filled no list"):
        record_table(cell("def f(row):\n return row[0] + row[1]"), [1, 2])


def test_untouched_cells_show_their_values():
    replay = Replay(record_table(cell(RISING), [5, 4, 6, 1]), "f")
    scene = replay.scene(replay.last)
    assert scene.given | scene.values == {(0,): 1, (1,): 1, (2,): 2, (3,): 1}


def test_each_of_three_indices_has_a_label():
    f = cell(
        "def f():\n t = [[[1], [1]], [[1], [1]]]\n for i in range(2):\n  for j in range(2):\n"
        "   t[i][j][0] += 1"
    )
    assert record_table(f).indices == ("i", "j", "index 3")


@pytest.mark.slow
def test_a_huge_table_is_refused_without_a_copy():
    tracemalloc.start()
    with pytest.raises(ValueError, match="100,000 cells"):
        record_table(cell("def f(n):\n t = [0] * n\n t[1] = t[0] + 1"), 10**7)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 1.1 * 8 * 10**7  # The list itself.


def test_the_table_that_gives_the_answer_is_chosen_over_its_helper():
    f = cell(
        "def f(n):\n t, rest = [0] * (n + 1), [0] * (n + 2)\n for i in reversed(range(n)):\n"
        "  rest[i] = rest[i + 1] + rest[i + 2] + 1\n  t[i] = t[i + 1] + 1\n return t[0]"
    )
    assert record_table(f, 3).name == "t"


def test_a_table_that_is_read_too_early_shows_what_every_cell_holds():
    f = cell("def f():\n t = [7] * 4\n for i in range(4):\n  t[i] = t[1] + 1 if i == 0 else 0")
    assert Replay(record_table(f), "f").scene(0).given == {(k,): 7 for k in range(4)}
