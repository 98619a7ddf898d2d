"""What lessons 07 to 12 teach, against brute forces; and the figures in their prose."""

import random
from itertools import permutations, product
from types import SimpleNamespace

import networkx as nx

import brute
import lessons
from perfect_play import CanIWin, RowGame, solve

GAMES = brute.small_games(6)
REACHABLE = [(n, total) for n, total in GAMES if 0 < total <= n * (n + 1) // 2]
ROWS = brute.small_rows(5)


def lesson(number):
    return SimpleNamespace(**lessons.run(number)[0])


def test_07():
    taught = lesson(7)
    for row in map(tuple, ROWS):
        margin = brute.margin(row)
        assert taught.best_margin(row) == margin
        assert taught.first_wins(row, 1, 0, 0) is (margin >= 0)
        loses_the_tie = margin == 0 and len(row) % 2
        assert taught.mover_wins(row, 0) is (margin >= 0 and not loses_the_tie)
    row, expected = (1, 10, 100, 1000), set()
    for ends in (e for length in range(5) for e in product((0, -1), repeat=length)):
        rest = list(row)
        taken = [rest.pop(end) for end in ends][::-1]
        expected.add((tuple(rest), sum(taken[1::2]), sum(taken[::2])))
    assert taught.positions(row) == expected


def test_08():
    taught = lesson(8)
    for row in ROWS:
        table = taught.margin_table(row)
        first, second = taught.two_tables([row, row], taught.follow_the_move)
        assert taught.two_tables([row, row], taught.shortcut) == (first, second)
        for i, j, turn in first:
            mine, theirs = brute.scores(row[i : j + 1])
            assert (first[i, j, turn], second[i, j, turn]) == ((mine, theirs), (theirs, mine))[turn]
            assert table[i][j] == taught.cell_margin(table, row, i, j) == mine - theirs
        line = taught.line_of_play(row)
        assert sorted(line) == sorted(row) and taught.all_agree(row)
        assert sum(line[::2]) - sum(line[1::2]) == taught.one_row_margin(row) == brute.margin(row)
    assert taught.smallest_failure() == [[0, 1], [1, 0]]


def test_09():
    taught = lesson(9)
    for row in brute.small_rows(6):
        margin = brute.margin(row)
        assert taught.table_margin(row) == taught.linear_margin(row) == margin
        assert brute.margin(taught.fuse_once(row)) == margin
        if len(row) % 2 == 0:
            signed_sum = sum(number * (-1) ** k for k, number in enumerate(row))
            assert taught.colour_gain(row) == abs(signed_sum) <= margin
    assert brute.margin([1, 3, 1]) < 0


def test_10():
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
    for shape in filter(nx.is_connected, nx.graph_atlas_g()[1:209]):
        graph = [list(shape[node]) for node in shape]
        walk = taught.shortest_walk(graph)
        assert len(walk) - 1 == brute.visit_all(graph)
        assert set(walk) == set(shape) and nx.is_path(shape, walk)
    far = dict(nx.shortest_path_length(nx.Graph(dict(enumerate(taught.star)))))
    rest = {at: min(far[at][a] + far[a][b] for a, b in permutations((2, 4))) for at in (1, 3)}
    assert rest == {1: 5, 3: 4}


def test_11():
    taught = lesson(11)

    def table(n, condition):
        return sum(2**mask for mask in range(2**n) if condition(mask))

    for n, total in GAMES:
        assert taught.below(n, total) == table(n, lambda m, t=total: brute.used_sum(m) < t)
        for small in (1, 3, 16):
            assert taught.with_blocks(n, total, small) is brute.can_i_win(n, total)
    for n, total in REACHABLE:
        rounds = taught.rounds(n, total)
        assert rounds[-1] == table(n, lambda m, n=n, t=total: brute.mask_value(n, t, m) < 0)
        assert len(rounds) <= n + 1
    for pick in range(1, 6):
        assert taught.without(5, pick) == table(5, lambda m, p=pick: p in brute.pool_of(5, m))
        assert taught.bit(pick) == 2 ** (pick - 1)
    assert taught.atlas == {game: solve(CanIWin(*game)) > 0 for game in taught.atlas}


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
