"""What lessons 09 to 12 teach, against brute forces; and the figures in their prose."""

import ast
import random
import re
from itertools import pairwise, permutations, product

import networkx as nx
import pytest

from perfect_play import CanIWin, Game, RowGame, check, solve
from perfect_play.course.catalogue import all_exercises
from support.course.taught import lesson, prose, says, table_under
from support.games import brute

GAMES = brute.small_games(6)
REACHABLE = [(n, total) for n, total in GAMES if 0 < total <= n * (n + 1) // 2]
ROWS = brute.small_rows(5)
ROW = [1, 5, 233, 7]
SHAPES = [shape for shape in nx.graph_atlas_g()[1:209] if nx.is_connected(shape)]
MINE = {name: e for name, e in all_exercises().items() if 9 <= int(e.lesson[:2]) <= 12}

pytestmark = pytest.mark.slow


def test_09():
    taught = lesson(9)
    for row in brute.small_rows(6):
        margin = brute.margin(row)
        assert taught.table_margin(row) == taught.linear_margin(row) == margin
        if (fused := taught.fuse_once(row)) == row:
            assert taught.valley_margin(row) == margin
        else:
            assert len(fused) == len(row) - 2 and brute.margin(fused) == margin
        if len(row) % 2 == 0:
            signed_sum = sum(number * (-1) ** k for k, number in enumerate(row))
            assert taught.colour_gain(row) == abs(signed_sum) <= margin


def test_09_figures():
    taught, row = lesson(9), [3, 2, 2, 3, 1, 2]
    assert brute.margin([1, 3, 1]) < 0 and not taught.losses
    says(9, f"gains {taught.colour_gain(row)}. Best play gains {brute.margin(row)}.")
    says(9, f"wrong on {len(taught.games) - len(taught.same_margin)} of them")
    says(9, f"still {brute.margin([1, -221])}", f"9 − 6 + 4 − 1 = {brute.margin([9, 4, 1, 6])}")
    says(9, f"{len(taught.trials):,} random rows")
    assert round(len(taught.long_row) ** 2 / 2, -9) == 5e9


def steps_from(shape, node, seen):
    """The fewest steps that visit the nodes not yet seen, by trying every order of them."""
    far = dict(nx.shortest_path_length(shape))
    orders = permutations(set(shape) - set(seen))
    return min(sum(far[a][b] for a, b in pairwise((node, *order))) for order in orders)


def test_10_subsets():
    taught = lesson(10)
    for values, k in product(brute.small_rows(5, (1, 2, 4)), (1, 2, 3)):
        groups = taught.split(values, k)
        assert (groups is not None) is brute.equal_subsets(values, k)
        if groups:
            assert [sum(group) * k for group in groups] == [sum(values)] * k
            assert sorted(taught.packing_order(values, sum(values) // k)) == sorted(values)
    assert [bool(taught.split([4, 3, 2, 3, 5, 2, 1], k)) for k in (2, 3, 5)] == [True, False, False]
    assert taught.split([1, 2, 2, 3, 3, 5, 5, 5, 7], 3)
    assert not brute.equal_subsets([2, 2, 3, 5, 5, 5], 2)


def test_10_walks():
    taught = lesson(10)
    for shape in SHAPES:
        graph = [list(shape[node]) for node in shape]
        walk, fewest = taught.shortest_walk(graph), brute.visit_all(graph)
        assert len(walk) - 1 == fewest
        assert taught.steps_from(graph, 0) == nx.shortest_path_length(shape, 0)
        assert set(walk) == set(shape) and nx.is_path(shape, walk)
        if len(graph) > 4:
            continue
        nearest, walks = {}, [[node] for node in shape]
        for steps in range(7):
            for walk in walks:
                nearest.setdefault((walk[-1], sum(2**node for node in set(walk))), steps)
            walks = [[*walk, there] for walk in walks for there in graph[walk[-1]]]
        assert [nearest[state] for state in taught.nearest_first(graph)] == sorted(nearest.values())
        levels = nx.shortest_path_length(taught.search_tree(graph), "start")
        assert levels == {"start": 0} | {state: steps + 1 for state, steps in nearest.items()}


def test_10_figures():
    taught = lesson(10)
    roads = nx.Graph(dict(enumerate(taught.roads)))
    queue, steps = [0], taught.steps_from(taught.ring, 0)
    for explored, new, far, waiting in table_under(10, "The queue, turn by turn"):
        assert explored == queue[:1] and waiting == queue[1:] + new
        assert set(new) <= set(taught.ring[queue[0]]) and {steps[k] for k in new} == set(far)
        queue = waiting
    assert [steps_from(roads, node, {0, 1, 3}) for node in (1, 3)] == [5, 4]
    assert steps_from(roads, 0, {0}) == brute.visit_all(taught.roads) + 1
    tree = taught.search_tree(taught.line)
    assert [len(level) for level in nx.bfs_layers(tree, "start")][1:3] == [3, 4]
    assert not tree[0, 0b101]


STARTS = {
    "lowest degree": "[a for a in nodes if degree[a] == min(degree)]",
    "highest degree": "[a for a in nodes if degree[a] == max(degree)]",
    "dead ends, if any": "[a for a in nodes if degree[a] == 1] or nodes",
    "degree up to 2, if any": "[a for a in nodes if degree[a] <= 2] or nodes",
    "odd degree, if any": "[a for a in nodes if degree[a] % 2] or nodes",
    "farthest apart": "nx.periphery(nx.Graph(dict(enumerate(graph))))",
    "first and last": "{0, len(graph) - 1}",
    "first half": "nodes[: (len(graph) + 1) // 2]",
}


def search_from(starts):
    source = MINE["visit_all"].solution.replace("for node in range(len(graph))", "for node in at")
    choose = f"nodes, degree = range(len(graph)), list(map(len, graph)); at = {starts}\n    "
    names = {"nx": nx}
    exec(source.replace("steps = {", choose + "steps = {"), names)
    return names["visit_all"]


def cases(exercise):
    return [*exercise.inputs.small(), *exercise.inputs.known(), *exercise.inputs.seeded()[:150]]


@pytest.mark.parametrize("starts", STARTS)
def test_visit_all_has_an_input_against_each_restricted_start(starts):
    attempt, reference = search_from(STARTS[starts]), MINE["visit_all"].reference
    assert any(attempt(*case) > reference(*case) for case in cases(MINE["visit_all"]))


def test_visit_all_from_the_nodes_of_lowest_degree_fails():
    attempt = search_from(STARTS["lowest degree"])
    graph = [[1, 4], [0, 4], [3, 5], [2, 5, 6], [0, 1, 6], [2, 3], [3, 4, 7], [6]]
    assert (attempt(graph), brute.visit_all(graph)) == (9, 8)
    assert check("visit_all", attempt).status == "wrong"
    assert check("visit_all", search_from("nodes")).status == "passed"


def cells_where(n, condition):
    return sum(2**mask for mask in range(2**n) if condition(mask))


def test_11():
    taught = lesson(11)
    for n, total in GAMES:
        assert taught.below(n, total) == cells_where(n, lambda m, t=total: brute.used_sum(m) < t)
        for small in (1, 3, 16):
            assert taught.with_blocks(n, total, small) is brute.can_i_win(n, total)
    for n, total in REACHABLE:
        losing = cells_where(n, lambda m, n=n, t=total: brute.mask_value(n, t, m) < 0)
        rounds = taught.rounds(n, total)
        assert rounds[-1] == losing and len(rounds) <= n + 1
        used = taught.settle(n - 1, total - n, 0)
        assert (used, taught.settle(n - 1, total, used)) == divmod(losing, 2**2 ** (n - 1))
    for pick in range(1, 6):
        lacking = cells_where(5, lambda m, p=pick: p in brute.pool_of(5, m))
        assert taught.without(5, pick) == lacking
        assert taught.bit(pick) == 2 ** (pick - 1)
    for table in range(256):
        goals = [brute.pool_of(3, mask) for mask in range(8) if table & 2**mask]
        before = {goal | {pick} for goal in goals for pick in {1, 2, 3} - goal}
        expected = cells_where(3, lambda m, before=before: brute.pool_of(3, m) in before)
        assert taught.leads_to(3, table) == expected
    assert taught.atlas == {game: solve(CanIWin(*game)) > 0 for game in taught.atlas}


def test_11_figures():
    taught = lesson(11)
    sets, cells = (line[1:] for line in table_under(11, "A whole table in one integer"))
    assert [set(used) for used in sets] == [{1, 2, 3} - brute.pool_of(3, m) for m in range(8)]
    assert cells == [[2 not in used] for used in sets]
    says(11, f"**{taught.without(3, 2)}**", f"{len(taught.atlas):,} games")
    assert (taught.finished >> 2) & taught.without(3, 2) == 2**4 + 2**5
    assert [table & 1 for table in taught.rounds(4, 6)] == [0, 1, 0]
    assert taught.three_used.bit_count() == 3 and not taught.three_used & taught.three_free
    assert [total for total in range(29) if not taught.atlas[7, total]] == [8, 15, 22]
    assert not any(taught.theorem + taught.conjecture)


@pytest.mark.parametrize("n", [3, 5, 7, 9, 11])
def test_11_the_strategy_for_odd_n_beats_all_play(n):
    def holds(pool, remaining, lone):
        assert lone == max(pool) < remaining and (remaining - lone - 1) % n == 0
        for pick in pool:
            rest, left = pool - {pick}, remaining - pick
            if max(rest) < left:
                answer = min(rest) if pick == lone else n - pick
                assert answer in rest
                holds(rest - {answer}, left - answer, n - answer if pick == lone else lone)

    for k in range(1, n // 2 + 1):
        holds(brute.pool_of(n), k * n + 1, n)


def test_12():
    taught, chance = lesson(12), random.Random(0)

    def bite_wins(squares):
        rests = ({(r, c) for r, c in squares if r < a or c < b} for a, b in squares - {(0, 0)})
        return any(not bite_wins(rest) for rest in rests)

    for bar in product(range(4), repeat=3):
        if bar[0] and list(bar) == sorted(bar, reverse=True):
            game = taught.Chomp(3, 3)
            game.start = bar
            squares = {(r, c) for r, length in enumerate(bar) for c in range(length)}
            assert (taught.game_value(game) > 0) is bite_wins(squares) is (solve(game) > 0)
    for row in chance.sample(ROWS, 200):
        assert taught.game_value(RowGame(row)) == brute.margin(row)
    squares = taught.MyGame()
    assert squares.moves(20) == [1, 4, 9, 16]
    assert taught.game_value(squares) == brute.game_value(squares, squares.start)


def test_12_figures():
    taught = lesson(12)
    game = taught.Chomp(2, 3)
    winning = [m for m in game.moves((3, 3)) if brute.game_value(game, game.after((3, 3), m)) < 0]
    assert winning == [(1, 2)] and game.after(game.start, (1, 2)) == (3, 2)
    assert brute.game_value(game, (3, 0)) > 0 > brute.game_value(game, (2, 1))

    game, lost, won = taught.UpOrDown(), set(), set()
    for stones in [*range(6)] * 6:
        onward = {game.after(stones, change) for change in game.moves(stones)}
        if onward & lost:
            won.add(stones)
        elif onward <= won:
            lost.add(stones)
    assert (lost, won) == ({0, 5}, {1, 4}) and solve(game) == 0


def test_12_a_game_with_points_ends_level():
    class Circle(Game):
        start = (1, 5, 2)

        def moves(self, left):
            return range(len(left))

        def after(self, left, k):
            return left[:k] + left[k + 1 :]

        def points(self, left, k):
            return left[k]

    assert lesson(12).game_value(Circle()) == solve(Circle()) == 5 - 2 + 1


def sized(values, lengths, least, most):
    return len(values) in lengths and least <= min(values) and max(values) <= most


def within_limits(name, first, second=None, *_):
    """What each exercise's "Limits" paragraph promises."""
    match name:
        case "colour_margin":
            return sized(first, range(2, 41, 2), 0, 99_999)
        case "winning_ends":
            return sized(first, range(2, 41), 0, 99_999)
        case "circle_margin":
            return sized(first, range(1, 21), 0, 99_999)
        case "count_subsets":
            return sized(first, range(1, 11), 1, 9) and second >= 0
        case "next_items":
            return sized(first, range(1, 7), 1, 9) and 1 <= second <= 9
        case "fewest_presses":
            return 1 <= first <= 40
        case "equal_subsets":
            return sized(first, range(1, 17), 1, 20) and 1 <= second <= len(first)
        case "visit_all" | "round_trip":
            return len(first) <= 10 and nx.is_connected(nx.Graph(dict(enumerate(first))))
        case "paired_losses":
            return first in range(2, 21, 2)
        case "halving":
            return 1 <= first <= 60
        case "masks_without":
            return 1 <= second <= first <= 8
        case "masks_below":
            return 1 <= first <= 8 and 0 <= second <= 38
        case "reachable_sums":
            return sized(first, range(1, 41), 1, 60)
        case "chomp_after":
            return sized(first, range(1, 6), 0, 7) and second[1] < first[second[0]]
        case "kayles":
            return sized(first, range(1, 5), 0, 11) and sum(first) <= 11
    return sized(first, range(1, 41), 0, 99_999)


@pytest.mark.parametrize("name", MINE)
def test_the_checker_tries_the_examples_and_keeps_to_the_limits(name):
    tried = cases(MINE[name])
    examples = re.findall(rf"`{name}\((.+?)\)` is `", prose(int(MINE[name].lesson[:2])))
    assert examples and all(ast.literal_eval(f"({text},)") in tried for text in examples)
    assert [case for case in tried if not within_limits(name, *case)] == []
