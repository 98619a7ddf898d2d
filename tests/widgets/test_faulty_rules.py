"""Whatever a rule does, each sentence, quiz answer and line of play fits the values shown."""

import re
from functools import cache

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import perfect_play as pp
from perfect_play.runtime.source import register
from support.games import brute
from support.widgets.drive import click, control

RULES = """
def wins(table, mask, n, total):
    if sum(p for p in range(1, n + 1) if mask >> (p - 1) & 1) >= total:
        return False
    picks = [p for p in range(1, n + 1) if not mask >> (p - 1) & 1]
    return any(not table[mask | 1 << (p - 1)] for p in picks)

def margin(table, row, i, j):
    if i == j:
        return row[i]
    return max(row[i] - table[i + 1][j], row[j] - table[i][j - 1])

def whole(row):
    table = [[0] * len(row) for _ in row]
    for i in reversed(range(len(row))):
        for j in range(i, len(row)):
            table[i][j] = margin(table, row, i, j)
    return table

def search(n, total):
    memo = {}
    def go(pool, remaining):
        key = pool, remaining
        if key not in memo:
            memo[key] = any(p >= remaining or not go(pool - {p}, remaining - p) for p in pool)
        return memo[key]
    return go(frozenset(range(1, n + 1)), total)
"""
RIGHT = [("", "")]
MASK_SLIPS = [
    ("not table", "table"),
    ("any(not table", "all(not table"),
    ("any(not table", "sum(not table"),
    ("1 << (p - 1)", "1 << p"),
    (">= total", "> total"),
    ("return False", "return True"),
    ("return False", "return None"),
    ("for p in picks", "for p in picks[::-1]"),
    ("for p in picks", "for p in picks[:1]"),
]
ROW_SLIPS = [
    ("max(", "min("),
    ("row[i] - table", "row[i] + table"),
    ("row[j] - table", "row[i] - table"),
    ("return row[i]", "return 0"),
    ("[i][j - 1]", "[i + 1][j - 1]"),
    ("[i + 1][j]", "[i][j]"),
]
LOOP_SLIPS = [
    ("reversed(range(len(row)))", "range(len(row))"),
    ("range(i, len", "range(i + 1, len"),
]
KEY_SLIPS = [("= pool, remaining", "= remaining"), ("= pool, remaining", "= len(pool)")]

rows = st.lists(st.integers(-9, 9), min_size=2, max_size=4)
games = st.integers(2, 3).flatmap(lambda n: st.tuples(st.just(n), st.integers(1, n * (n + 1) // 2)))
quick = settings(max_examples=14, deadline=None, derandomize=True)


@cache
def slipped(name, slip):
    assert slip[0] in RULES
    exec(register(RULES.replace(*slip), f"<{slip}>"), cell := {})
    return cell[name]


def number(text):
    words = {"W": True, "L": False, "T": True, "F": False}
    return words[text] if text in words else eval(text.replace("−", "-"))


def shown(widget):
    """What is written in each cell's box, read off the picture."""
    values = {}
    for target in widget.picture.targets:
        inside = [
            label.text
            for label in widget.picture.labels
            if abs(label.left + label.right - 2 * target.x) < target.width
            and abs(label.top + label.bottom - 2 * target.y) < target.height
            and label.bold
        ]
        words = inside[0].split() if inside else []
        lattice = any(label.text == "{}" for label in widget.picture.labels)
        if len(words) > lattice and words[-1] != "?":
            values[tuple(map(int, re.findall(r"\d+", target.name)))] = number(words[-1])
    return values


def steps(widget):
    for step in range(widget.stepper.slider.max + 1):
        widget.stepper.slider.value = step
        assert not widget.problem
        yield widget.picture.caption.replace("−", "-"), shown(widget)


def hold_to_the_values(caption, values):
    """Every "table[…] is …", every sum, and every line with its numbers put in."""
    for name, said in re.findall(r"table((?:\[\d+\])+) is (W|L|-?\d+|True|False|None)\b", caption):
        assert values[tuple(map(int, re.findall(r"\d+", name)))] == number(said), caption
    for name, working in re.findall(r"table((?:\[\d+\])+) = (.+?)\.(?: |$)", caption):
        assert values[tuple(map(int, re.findall(r"\d+", name)))] == eval(working), caption
    for taken, rest, lead in re.findall(r"(-?\d+) - \(([-+]?\d+)\) = ([-+]?\d+)", caption):
        assert int(taken) - int(rest) == int(lead)


def take_the_quiz(widget, values):
    """It accepts just what the picture showed."""
    widget.quiz.value, widget.stepper.slider.value = True, 0
    for _ in values:
        asked = re.search(r"table((?:\[\d+\])+)\?", widget.picture.caption)[1]
        value, step = values[tuple(map(int, re.findall(r"\d+", asked)))], widget.stepper.step
        words = widget.replay.verdicts(widget.replay.recording[step])
        for right in (False, True):
            if words:
                click(widget, words[bool(value) != right])
            else:
                control(widget, "Your answer").value = str(value if right else 777)
            assert widget.stepper.step == step + right
            assert widget.note.startswith("Not quite") is not right
    assert "Right" not in widget.note


@pytest.mark.slow
@given(st.sampled_from(RIGHT * 3 + MASK_SLIPS), games)
@quick
def test_the_mask_table(slip, game):
    n, total = game
    widget = pp.explore_mask_table(slipped("wins", slip), n, total)
    for caption, values in steps(widget):
        hold_to_the_values(caption, values)
        if filling := re.search(r"filling table\[(\d+)\]", caption):
            mask = int(filling[1])
            moves = [mask | 1 << k for k in range(n) if not mask >> k & 1]
            if pick := re.search(r"Picking (\d) leaves a loss", caption):
                assert values[mask,] and not values[mask | 1 << int(pick[1]) - 1,]
            if "No pick leaves a loss" in caption:
                assert not values[mask,] and all(values[after,] for after in moves)
    truth = {(mask,): brute.mask_value(n, total, mask) > 0 for mask in range(1 << n)}
    assert "fails" not in caption, "The first order is safe for every rule that any order suits."
    right = values == truth and "but not in Can I Win (4, 6)" not in widget.note
    assert ("Can I Win" in caption) is right is ("line of play" in caption)
    assert right or slip not in RIGHT
    assert ("disagrees" in widget.note) is any(values[c] != truth[c] for c in values)
    if picks := [int(pick) for pick in re.findall(r"player: (\d)", caption)]:
        assert sum(picks[:-1]) < total <= sum(picks) and len(set(picks)) == len(picks)
        assert len(picks) % 2 == values[0,]
    take_the_quiz(widget, values)


@pytest.mark.slow
@given(st.sampled_from(RIGHT * 2 + ROW_SLIPS), rows)
@quick
def test_the_interval_table(slip, row):
    widget = pp.explore_interval_table(slipped("margin", slip), row)
    for caption, values in steps(widget):
        hold_to_the_values(caption, values)
        ends = r"Left end: .* = (\S+)\. Right end: .*? = (\S+)\. Take the (\w+)"
        if best := re.search(ends, caption):
            assert (int(best[1]) > int(best[2])) is (best[3] == "left")
    right = all(value == brute.margin(row[i : j + 1]) for (i, j), value in values.items())
    assert ("disagrees" in widget.note) is not right
    left = list(row)
    moves = re.findall(r"player: (left|right) (-?\d+)", caption)
    taken = [left.pop(0 if side == "left" else -1) for side, _ in moves]
    assert taken == [int(said) for _, said in moves]
    if moves or (right and "but not in" not in widget.note and (0, len(row) - 1) in values):
        assert not left and sum(taken[::2]) - sum(taken[1::2]) == values[0, len(row) - 1]
    take_the_quiz(widget, values)


@pytest.mark.slow
@given(st.sampled_from(RIGHT + ROW_SLIPS + LOOP_SLIPS), rows)
@quick
def test_any_table(slip, row):
    function = slipped("whole", slip)
    widget, table, later = pp.explore_table(function, row), function(row), []
    for caption, values in steps(widget):
        hold_to_the_values(caption, values)
        for i, j in re.findall(r"It read table\[(\d)\]\[(\d)\]", caption):
            assert (int(i), int(j)) not in values
            later.append((int(i), int(j)))
    assert all(table[i][j] == value for (i, j), value in values.items())
    assert set(later) <= set(values) and bool(later) is (slip == LOOP_SLIPS[0])
    take_the_quiz(widget, values)


@given(st.sampled_from(RIGHT + KEY_SLIPS), st.integers(3, 4), st.integers(5, 10))
@settings(quick, max_examples=8)
def test_the_calls(slip, n, total):
    function = slipped("search", slip)
    widget = pp.explore_calls(function, n, total)
    calls = widget.calls
    assert calls.nodes[0]["result"] == function(n, total) and nx.is_arborescence(calls)
    keys, stored = {"= remaining": lambda a: a["remaining"]}, {}
    keys["= len(pool)"] = lambda arguments: len(arguments["pool"])
    key_of = keys.get(slip[1], lambda arguments: arguments["pool"])
    for moment in widget.moments:
        click(widget, "Next")
        data = calls.nodes[moment.call]
        key = key_of(data["arguments"])
        if said := re.search(r" (finds|returns) (\w+)", widget.note):
            assert said[2] == str(data["result"]) and (said[1] == "finds") is (key in stored)
            writer = stored.setdefault(key, data)
            assert writer["result"] == data["result"]
            assert ("stored that" in widget.note) is (writer["arguments"] != data["arguments"])
            assert f"Memo ({len(stored)})" in [label.text for label in widget.picture.labels]
