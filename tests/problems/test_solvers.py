import subprocess
import sys
from pathlib import Path

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from perfect_play import CanIWin, Game, Race, RowGame, solve, solvers
from perfect_play.engine.search import Search, solver_for
from perfect_play.problems.can_i_win import solver
from perfect_play.problems.subsets.solver import find_groups
from perfect_play.problems.walks.solver import shortest_walk
from support.games import brute


@pytest.mark.parametrize("block", [1, 2, 3, 5, 14])
def test_whole_tables_match_brute_force_wherever_the_block_ends(block, monkeypatch):
    monkeypatch.setattr(solver, "SMALL_NUMBERS", block)
    for n, total in brute.small_games(7):
        assert solvers.can_i_win(n, total) is brute.can_i_win(n, total)
        search = solver_for(CanIWin(n, total))
        for mask in range(total == 0, 2**n):
            assert search.value(mask) == brute.mask_value(n, total, mask)


@given(st.integers(13, 21), st.data())
def test_mid_game_positions_across_the_real_block_boundary(n, data):
    pool = data.draw(st.frozensets(st.integers(1, n), min_size=1, max_size=8)) | {n}
    remaining = data.draw(st.integers(1, sum(pool)))
    mask = sum(2 ** (p - 1) for p in range(1, n + 1) if p not in pool)
    search = solver_for(CanIWin(n, brute.used_sum(mask) + remaining))
    assert search.value(mask) == brute.pick_game(pool, remaining)[0]


@pytest.mark.parametrize("total", range(17, 46, 4))
def test_starts_beyond_one_block(total):
    assert solvers.can_i_win(18, total) is brute.can_i_win(18, total)


@pytest.mark.slow
def test_the_atlas_has_1222_wins():
    assert sum(solvers.can_i_win(n, t) for n in range(1, 21) for t in range(301)) == 1222


def test_known_games():
    assert solvers.can_i_win(15, 100) and solvers.can_i_win(18, 79) and solvers.can_i_win(0, -5)
    for game in [(10, 11), (10, 40), (20, 126), (20, 152), (20, 168), (24, 200), (5, 10**30)]:
        assert solvers.can_i_win(*game) is False


@pytest.mark.parametrize("make", [Search, solver_for])
def test_sizes_and_best_lines_match_brute_force(make):
    for n, total in brute.small_games(6):
        search = make(CanIWin(n, total))
        assert search.size(0) == brute.tree_nodes(brute.pool_of(n), total)
        for mask in range(2**n):
            expected = brute.pick_game(brute.pool_of(n, mask), total - brute.used_sum(mask))
            assert len(list(search.line(mask))) == expected[1]


def test_resistance_is_exact_at_15_100():
    game = CanIWin(15, 100)
    tuned, general = solver_for(game), Search(game)
    assert tuned.size(0) == general.size(0) == 1_028_347_632_076
    for mask in range(0, 2**15, 331):
        assert list(tuned.line(mask)) == list(general.line(mask))


@given(st.lists(st.integers(-20, 20), max_size=10))
@settings(max_examples=300)
def test_row_margin_matches_brute_force(row):
    game = RowGame(row)
    assert solvers.row_margin(row) == Search(game).value(game.start) == brute.margin(row)
    assert solvers.predict_the_winner(row) is (brute.margin(row) >= 0)
    assert solver_for(game).size(game.start) == Search(game).size(game.start)


@given(st.lists(st.integers(-4, 9), min_size=20, max_size=50))
@settings(max_examples=20)
def test_every_interval_of_a_long_row(row):
    tuned, general = solver_for(RowGame(row)), Search(RowGame(row))
    for j in range(len(row)):
        assert all(tuned.value((i, j)) == general.value((i, j)) for i in range(j + 1))


def test_large_inputs():
    assert solvers.row_margin(range(1_000_000)) == 500_000
    assert solvers.nim(2**31 - 1) and not solvers.nim(2**31)
    assert solve(Race(3, 8000)) == -1
    assert not solvers.equal_subsets([9, 6, 1, 8, 4, 3, 4, 1, 7, 3, 7, 4, 5, 3, 2, 3], 10)
    assert solvers.visit_all([[b for b in range(12) if b != a] for a in range(12)]) == 11


def test_nim_and_the_race():
    for stones in range(40):
        assert solvers.nim(stones) is brute.race_wins(3, stones)
        assert (solve(Race(5, stones)) > 0) is brute.race_wins(5, stones)


@given(st.lists(st.integers(1, 5), min_size=1, max_size=7), st.integers(1, 3))
@settings(max_examples=200)
def test_equal_subsets_matches_brute_force(values, k):
    assert solvers.equal_subsets(values, k) is brute.equal_subsets(values, k)
    if groups := find_groups(values, k):
        assert sorted(sum(groups, [])) == sorted(values)
        assert [sum(group) for group in groups] == [sum(values) // k] * k


def test_visit_all_on_every_connected_graph_of_up_to_six_nodes():
    for shape in nx.graph_atlas_g()[1:209]:
        if nx.is_connected(shape):
            graph = [list(shape[node]) for node in shape]
            assert solvers.visit_all(graph) == brute.visit_all(graph)
            walk = shortest_walk(graph)
            assert nx.is_path(shape, walk) and set(walk) == set(shape)


@pytest.mark.parametrize(
    ("solver", "arguments", "message"),
    [
        ("can_i_win", (29, 100), "n can be at most 28"),
        ("can_i_win", (-1, 5), "n must be at least 0"),
        ("can_i_win", (4, 2.5), "total must be a whole number"),
        ("can_i_win", (True, 2), "n must be a whole number"),
        ("row_margin", ("1 5 2",), "row must be a list"),
        ("row_margin", ({1, 2},), "row must be a list"),
        ("predict_the_winner", ([1, "5"],), r"row\[1\] must be a whole number"),
        ("nim", (-1,), "stones must be at least 0"),
        ("equal_subsets", ([1, 1], 0), "k must be at least 1"),
        ("equal_subsets", ([1, 0], 1), r"values\[1\] must be at least 1"),
        ("equal_subsets", ([1] * 21, 3), "at most 20"),
        ("visit_all", ([[1], [0], []],), "not connected.*node 2"),
        ("visit_all", ([[1], []],), "1 does not list 0"),
        ("visit_all", ([[5], [0]],), r"graph\[0\]\[0\] can be at most 1"),
        ("visit_all", ([],), "number of nodes"),
    ],
)
def test_bad_arguments_are_named(solver, arguments, message):
    with pytest.raises((TypeError, ValueError), match=message):
        getattr(solvers, solver)(*arguments)


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ({"after": lambda self, p, m: p % 3 + 1, "points": lambda self, p, m: 1}, "has a cycle"),
        ({"ending": lambda self, p: float("nan")}, "must give a number"),
        ({"moves": lambda self, p: [1, 2], "after": lambda self, p, m: p * m}, "grow without end"),
        ({"after": lambda self, p, m: [p]}, r"after\(3, 1\) gave \[3\], which is unhashable"),
        ({"start": [1]}, r"start is \[1\], which is unhashable"),
        ({"after": lambda self, p, m: None}, "return missing"),
        ({"after": lambda self, p, m: p + 1}, "more than 10,000 moves"),
        ({"moves": lambda self, p: None}, "must give a list"),
        ({"moves": lambda self, p: iter(int, 1)}, "too many positions"),
        ({"ending": lambda self, p: "lost"}, "must give a number"),
        (
            {
                "moves": lambda self, p: [0, 1] * (p < 2**30),
                "after": lambda self, p, m: 2 * p + m,
            },
            "too many positions",
        ),
    ],
)
def test_faulty_rules_are_named(fault, message):
    rules = {"start": 3, "moves": lambda self, p: [1] * (p > 0), "after": lambda self, p, m: p - m}
    assert solve(type("Sound", (Game,), rules)()) == 1
    with pytest.raises(ValueError, match=message):
        solve(type("Faulty", (Game,), rules | fault)())


def test_a_subclass_is_solved_by_its_own_rules():
    class Misere:
        def ending(self, position):
            return 1

    class Evens(CanIWin):
        def pool(self, position):
            return [pick for pick in super().pool(position) if pick % 2 == 0]

    class Late(CanIWin):
        start = 0b100

    class Doubled(RowGame):
        def points(self, position, move):
            return 2 * move.number

    class Halved(RowGame):
        def __init__(self, row):
            super().__init__(row)
            self.row = tuple(number / 2 for number in row)

    patched = CanIWin(4, 6)
    patched.ending = lambda position: 1
    mixed = type("Mixed", (Misere, CanIWin), {})(1, 1)
    for game in [mixed, patched, Evens(5, 5), Late(4, 6), Doubled([1, 5, 2]), Halved([1, 4, 2])]:
        assert game.fast_solver() is None
        assert solve(game) == brute.game_value(game, game.start)


def test_a_subclass_that_keeps_the_rules_keeps_the_fast_solver():
    class Signed(CanIWin):
        author = "me"

        def __init__(self):
            super().__init__(20, 152)

    assert solve(Signed()) == -1


def test_the_solvers_load_no_plotting_library():
    code = "import sys, perfect_play.solvers; print({'matplotlib', 'ipywidgets'} & {*sys.modules})"
    helpers = Path(__file__).parents[2] / "helpers"
    assert subprocess.check_output([sys.executable, "-c", code], cwd=helpers).strip() == b"set()"
