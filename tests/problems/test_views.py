"""The problems' own explorers, with right functions and with faulty ones."""

import math
import re
import subprocess
import sys
from functools import cache, partial
from itertools import combinations, pairwise, product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import perfect_play as pp
from perfect_play.drawing.routes import NODE
from perfect_play.problems.subsets.solver import find_groups
from perfect_play.problems.walks.solver import shortest_tour, shortest_walk
from perfect_play.problems.walks.views import GRAPHS, MAX_NODES, seeded_graph, shape_of
from perfect_play.runtime import budget, runner
from perfect_play.solvers import can_i_win, row_margin
from support.games import brute
from support.widgets.drive import assert_legible, click, control, tap

STAR = [[1, 2, 3, 4], [0], [0], [0], [0]]
VALUES = [4, 3, 2, 3, 5, 2, 1]
ROW = [2, 9, 1, 5, 5, 2, 8, 3]
few = settings(max_examples=40)
rows = st.lists(st.integers(-9, 9) | st.integers(-999, 999), min_size=1, max_size=7)


def colour(largest, total):
    return [brute.race_wins(largest, left) for left in range(total + 1)]


def fuse(row):
    for k in range(len(row) - 2):
        if row[k] <= row[k + 1] >= row[k + 2]:
            return [*row[:k], row[k] - row[k + 1] + row[k + 2], *row[k + 3 :]]
    return row


def rounds(n, total):
    return [0, sum((brute.mask_value(n, total, mask) < 0) << mask for mask in range(1 << n))]


# Each explorer, waiting for the function under test, and a function that is right for it.
EXPLORERS = {
    "line": (lambda f: pp.explore_number_line(f, 3, 9), colour),
    "colours": (lambda f: pp.explore_colours(f, ROW), row_margin),
    "fuse": (lambda f: pp.explore_fusing(f, row_margin, ROW), fuse),
    "fused margins": (lambda f: pp.explore_fusing(fuse, f, ROW), row_margin),
    "groups": (lambda f: pp.explore_groups(f, [1, 2, 3, 4], 2), find_groups),
    "walk": (lambda f: pp.explore_walk(f, STAR), shortest_walk),
    "rounds": (lambda f: pp.explore_rounds(f, 3, 4), rounds),
    "suspects": (pp.explore_suspects, can_i_win),
    "tour": (lambda f: pp.explore_tour(f, [(0, 0), (5, 0), (0, 5), (5, 5)]), shortest_tour),
}
each_explorer = pytest.mark.parametrize(("explore", "right"), EXPLORERS.values(), ids=EXPLORERS)


def texts(widget):
    return [label.text for label in widget.picture.labels]


def numbers(text):
    return [int(number) for number in re.findall(r"-?\d+", text.replace("−", "-"))]


@each_explorer
def test_a_right_function_gets_no_notice_even_with_numpy_values(explore, right):
    widget, arrays = explore(right), explore(lambda *args: np.array(right(*args))[()])
    assert widget.note == widget.problem == arrays.note == arrays.problem == ""
    assert texts(widget)[1:] == texts(arrays)[1:]
    assert_legible(widget.picture)


@each_explorer
def test_a_number_is_no_function(explore, right):
    with pytest.raises(TypeError, match="must be a function, not 7"):
        explore(7)


@each_explorer
def test_an_answer_of_the_wrong_kind_gets_a_notice(explore, right):
    for junk in None, "<i>" * 99, 2.5, math.nan, 10**5000, {0: 1}, [[None]], [None] * 10, object():
        widget = explore(lambda *_, junk=junk: junk)
        assert re.search("wrong|disagrees", f"{widget!r} {widget.note}"), junk
        assert_legible(widget.picture)


@each_explorer
def test_a_crash_or_an_endless_function_leaves_a_live_widget(explore, right, monkeypatch):
    def endless(*_):
        while True:
            pass

    widget = explore(lambda *_: [][0])
    assert "IndexError" in widget.problem + widget.note
    monkeypatch.setattr(runner, "SECONDS", 0.02)
    monkeypatch.setattr(budget, "STEP_SECONDS", 0)
    widget = explore(endless)
    assert "endless ran for too long" in widget.problem + widget.note


def test_a_widget_that_opened_on_a_crash_recovers_on_another_input():
    widget = pp.explore_walk(lambda graph: shortest_walk(graph)[: 99 // (len(graph) - 5)], STAR)
    click(widget, "Next")
    assert "ZeroDivisionError" in widget.problem
    widget.nodes.value = 6
    assert widget.picture.caption.startswith("A shortest walk") and not widget.problem


@given(st.integers(1, 5), st.integers(1, 14), st.data())
@few
def test_the_number_line_marks_exactly_the_wrong_verdicts(largest, total, data):
    right, place = colour(largest, total), st.integers(0, total)
    changes = data.draw(st.dictionaries(place, st.sampled_from([True, False, None]), max_size=3))
    gave = [changes.get(left, wins) for left, wins in enumerate(right)]
    wrong = [left for left in range(total + 1) if gave[left] is not right[left]]
    widget = pp.explore_number_line(lambda *_: gave, largest, total)
    letters = ["?" if v is None else "LW"[v] for v in gave]
    assert texts(widget)[2::2][: total + 1] == [
        x + "!" * (k in wrong) for k, x in enumerate(letters)
    ]
    if wrong:
        assert numbers(widget.note) == [len(wrong), wrong[0]]
        assert (
            f"gave {gave[wrong[0]]}, but the mover {'wins' if right[wrong[0]] else 'loses'}"
            in widget.note
        )
    assert bool(widget.note) == bool(wrong)
    widget.stepper.slider.value = step = data.draw(place)
    title = widget.picture.caption
    assert ("which is wrong" in title) == (step in wrong)
    assert ("mover wins" in title, "mover loses" in title) == (
        gave[step] is True,
        gave[step] is False,
    )
    if move := re.search(r"add (\d+) and leave (\d+)", title):
        add, left = map(int, move.groups())
        assert 1 <= add <= largest and add + left == step and not right[left]
    assert_legible(widget.picture)


def test_a_click_on_the_number_line_steps_to_that_position():
    widget = pp.explore_number_line(colour, 3, 9)
    tap(widget, "5 to go: win")
    assert "With 5 to go, the mover wins: add 1 and leave 4" in widget.picture.caption


@given(rows, st.sampled_from([row_margin, sum, max, lambda row: sum(row[::2]) - sum(row[1::2])]))
@few
def test_colouring_names_a_margin_as_best_only_if_it_is(row, margin):
    widget, best = pp.explore_colours(margin, row), brute.margin(row)
    title = widget.picture.caption.partition(" Even")[0]
    assert numbers(title)[-1] == best and ("Your function" in title) == (margin(row) != best)
    assert numbers(widget.note) == ([*row, margin(row), best] if margin(row) != best else [])
    assert_legible(widget.picture)


FUSERS = [
    fuse,
    lambda row: fuse(row[::-1])[::-1],
    lambda row: fuse(fuse(row)),
    lambda row: row,
    lambda row: row[1:],
    lambda row: [-x for x in fuse([-x for x in row])],
]


@given(rows, st.sampled_from(FUSERS), st.sampled_from([row_margin, sum]))
@settings(max_examples=40)
def test_fusing_says_what_happened_to_the_true_margin(row, fuser, margin):
    stages = [row]
    while 0 < len(fuser(stages[-1])) < len(stages[-1]):
        stages.append(fuser(stages[-1]))
    margins = [brute.margin(stage) for stage in stages]
    widget = pp.explore_fusing(fuser, margin, row)
    said, honest = widget.picture.caption, margins == [*map(margin, stages)]
    assert said.endswith(f"left is {stages[-1]}.") and "1 numbers" not in said
    assert ("disagrees" in said) == ("disagrees" in widget.note) == (not honest)
    assert ("margin changes" in said) == (honest and len(set(margins)) > 1)
    assert ("Wrong fusing" in said) == ("fuse function is wrong" in widget.note)
    if fuser in FUSERS[:3]:
        assert "Wrong fusing" not in said
    elif len(set(margins)) > 1 or fuse(stages[-1]) != stages[-1]:
        assert "Wrong fusing" in said
    assert_legible(widget.picture)


@given(st.lists(st.integers(1, 4), min_size=1, max_size=6), st.integers(1, 3), st.data())
@settings(max_examples=40)
def test_groups_are_called_equal_only_if_they_are(values, k, data):
    def dealt(places):
        return [[v for v, p in zip(values, places, strict=True) if p == g] for g in range(k)]

    def fits(groups):
        whole = sorted(sum(groups, [])) == sorted(values)
        return whole and [sum(group) * k for group in groups] == [sum(values)] * k

    deals = [*map(dealt, product(range(k), repeat=len(values)))]
    anything = st.lists(st.lists(st.integers(0, 5), max_size=4), min_size=1, max_size=4)
    good = [*filter(fits, deals)]
    groups = data.draw(
        st.sampled_from(good or [None]) | st.sampled_from(deals) | st.none() | anything
    )
    widget = pp.explore_groups(lambda *_: groups, values, k)
    title, right = texts(widget)[0], fits(groups) if groups else not good
    assert ("is wrong" in title) == bool(widget.note) == (not right)
    assert widget.picture.caption.endswith(str(groups or [values]))
    assert ("no such split" in widget.note) == (not right and not good)
    if "add up to" in title:
        assert numbers(title) == [*map(sum, groups)]
    for value in numbers(title) if "leave out" in title and "more" not in title else []:
        assert sum(groups, []).count(value) < values.count(value)
    for value in numbers(title) if "supply" in title and "more" not in title else []:
        assert sum(groups, []).count(value) > values.count(value)
    assert_legible(widget.picture)


@given(st.integers(1, 5), st.integers(0, GRAPHS), st.data())
@few
def test_a_walk_is_called_shortest_only_if_it_is(nodes, seed, data):
    graph = seeded_graph(nodes, seed)
    best = shortest_walk(graph)
    near = st.sampled_from([best, best[::-1], best + best[-2::-1], best[:2]])
    walk = data.draw(near | st.lists(st.integers(0, nodes - 1), min_size=1))
    widget = pp.explore_walk(lambda _: walk, graph)
    title, fewest = texts(widget)[0], brute.visit_all(graph)
    if jumps := [[a, b] for a, b in pairwise(walk) if b not in graph[a]]:
        assert "no edge" in title and numbers(title) == jumps[0]
    elif missed := [node for node in range(nodes) if node not in walk]:
        assert "never visits" in title and numbers(title) == missed
    elif len(walk) - 1 > fewest:
        assert "is wrong" in title and numbers(title) == [len(walk) - 1, fewest]
    else:
        assert title.startswith(f"A shortest walk takes {fewest} step") and not widget.note
    assert widget.picture.caption.endswith(f"The walk is {walk}.")
    assert_legible(widget.picture)


@pytest.mark.slow
def test_no_edge_runs_through_a_node():
    sliders = [
        seeded_graph(n, seed) for n in range(1, MAX_NODES + 1) for seed in range(0, GRAPHS + 1, 3)
    ]
    complete = [[[b for b in range(n) if b != a] for a in range(n)] for n in (4, 7, MAX_NODES)]
    for graph in {str(graph): graph for graph in sliders + complete}.values():
        shape = shape_of(graph)
        place = dict(shape.nodes(data="place"))
        assert all(math.dist(a, b) > 1.5 * NODE for a, b in combinations(place.values(), 2))
        for a, b, edge in shape.edges(data="route"):
            others = np.array([place[node] for node in place if node not in (a, b)]).reshape(
                -1, 1, 2
            )
            along = np.array([edge.at(k / 30) for k in range(31)])
            assert (abs(others - along).max(axis=2) > NODE / 2 + 3).all(), (graph, a, b)


@given(st.integers(1, 4), st.integers(1, 10), st.just(0) | st.integers(0, 2**16 - 1))
@few
def test_rounds_name_the_masks_that_end_up_wrong(n, total, flips):
    total, flips = min(total, n * (n + 1) // 2), flips % (1 << (1 << n))
    widget = pp.explore_rounds(lambda *game: [0, rounds(*game)[-1] ^ flips], n, total)
    assert numbers(widget.note) == [mask for mask in range(1 << n) if flips >> mask & 1]
    assert ("wrong" in widget.picture.caption) == bool(flips)
    assert_legible(widget.picture)


def test_a_smaller_pool_brings_the_rounds_total_within_reach():
    widget = pp.explore_rounds(rounds, 4, 10)
    control(widget, "n").value = 2
    assert widget.picture.caption.startswith("Can I Win (2, 3)") and not widget.note


def test_rounds_that_never_end_are_cut_short_and_not_judged():
    widget = pp.explore_rounds(lambda *_: iter(int, 1), 3, 4)
    assert "first 8 rounds" in widget.note and "wrong" not in widget.picture.caption


@given(
    st.dictionaries(
        st.sampled_from([*product((1, 2), range(3))]), st.sampled_from([0, 1, None, "crash"])
    )
)
@settings(max_examples=15)
def test_a_suspects_map_shows_what_it_gave(changes):
    def suspect(*game):
        assert changes.get(game) != "crash"
        return changes.get(game, can_i_win(*game))

    widget = pp.explore_suspects(suspect)
    widget.n.value = 2
    games = [(1, total) for total in range(3)] + [(2, total) for total in range(5)]
    right = {game: brute.can_i_win(*game) for game in games}
    wrong = [game for game in games if changes.get(game, right[game]) != right[game]]
    letter = {0: "F", 1: "T", None: "?", "crash": "E"}
    cells = [letter[changes.get(game, right[game])] + "!" * (game in wrong) for game in games]
    assert [text for text in texts(widget) if re.fullmatch("[TF?E]!?", text)] == cells
    assert f"wrong on {len(wrong)} of 8" in widget.picture.caption
    assert widget.note.startswith(f"On {wrong[0]} it gave") if wrong else not widget.note


@pytest.mark.parametrize("decorator", ["", "@cache\n"])
def test_a_mended_suspect_is_shown_as_mended(decorator):
    cells = {"cache": cache, "can_i_win": can_i_win}
    exec(f"{decorator}def suspect_1(n, total): return True\nsuspects = [suspect_1]", cells)
    exec(f"{decorator}def suspect_1(n, total): return can_i_win(n, total)", cells)
    widget = pp.explore_suspects(*cells["suspects"])
    assert "wrong on 0 of" in widget.picture.caption and "newest" in widget.note
    both = pp.explore_suspects(*cells["suspects"], cells["suspect_1"], partial(can_i_win))
    assert "wrong on 0 of" not in both.picture.caption
    both.which.value = 3
    assert "wrong on 0 of" in both.picture.caption


@pytest.fixture(scope="module")
def atlas():
    return pp.solve_all(can_i_win)


@pytest.mark.slow
def test_the_atlas_names_winning_first_moves(atlas):
    widget = pp.explore_atlas(atlas)
    widget.n.value, widget.total.value = 6, 16
    pool = brute.pool_of(6)
    winning = [str(p) for p in sorted(pool) if brute.pick_game(pool - {p}, 16 - p)[0] < 0]
    assert re.findall(r"\d+", widget.note.partition("moves:")[2]) == winning
    assert "wins 1,222" in widget.picture.caption


@pytest.mark.slow
def test_a_click_picks_a_cell_of_the_atlas(atlas):
    widget = pp.explore_atlas(atlas)
    tap(widget, "n = 15, total 100: win", cell=(11, 9))
    assert widget.note == "Can I Win (10, 11): every first move loses."
    assert len(widget.view.svg) < 30_000
    widget.total.value = 100
    control(widget, "Zoom in").value = True  # totals 80 to 120
    tap(widget, "n = 10, total 100: draw", cell=(1, 14))
    tap(widget, "n = 15, total 81: win", cell=(0, 14))  # the map had stayed still, but now moves on
    tap(widget, "n = 15, total 80: win", cell=(0, 14))
    assert (widget.n.value, widget.total.value) == (15, 79)


@pytest.mark.slow
@pytest.mark.parametrize("zoom", [False, True])
@pytest.mark.parametrize("wrong", [{(1, 0)}, {(4, 5), (4, 6), (2, 300)}, {(9, 46), (3, 4)}])
def test_a_wrong_atlas_says_where_it_is_wrong(atlas, wrong, zoom):
    widget = pp.explore_atlas({game: wins != (game in wrong) for game, wins in atlas.items()})
    assert f"disagrees with the game on {len(wrong)} of" in widget.picture.caption
    assert widget.note.endswith(f"wrong at {min(wrong)}.")
    control(widget, "Zoom in").value = zoom
    widget.n.value, widget.total.value = game = max(wrong)
    assert widget.note.endswith(f"has {not atlas[game]} there, which is wrong.")
    assert_legible(widget.picture)


@pytest.mark.slow
def test_live_widgets_need_neither_numpy_nor_matplotlib():
    program = """if True:
        import sys
        sys.modules.update(numpy=None, matplotlib=None, PIL=None)
        import perfect_play as pp
        from perfect_play.solvers import can_i_win, row_margin
        for shown in (
            pp.explore_number_line(lambda *_: [False, True], 1, 1),
            pp.explore_colours(row_margin, [1, 2]),
            pp.explore_fusing(list, row_margin, [1, 2]),
            pp.explore_groups(lambda *_: None, [1, 2], 2),
            pp.explore_walk(lambda _: [1, 0, 2], [[1, 2], [0], [0]]),
            pp.explore_rounds(lambda *_: [2], 1, 1),
            pp.explore_suspects(can_i_win),
            pp.explore_atlas(pp.solve_all(max)),
            pp.explore_tour(lambda _: [0, 1], [(0, 0), (1, 1)]),
            pp.draw_growth("t", [1], {"a": [1]}),
        ):
            assert "<img" in shown._repr_mimebundle_()[0]["text/html"]
            assert not getattr(shown, "problem", "")
    """
    subprocess.run([sys.executable, "-c", program], check=True)
