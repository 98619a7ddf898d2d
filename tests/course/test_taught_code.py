"""Every function that a lesson teaches, against brute forces; and the figures in its prose."""

import ast
import random
import subprocess
import sys
from itertools import permutations, product
from types import SimpleNamespace

import nbformat
import networkx as nx
import pytest

import brute
import lessons
from perfect_play import CanIWin, Race, RowGame, count_calls, solve
from perfect_play.problems.can_i_win.keys import try_key

GAMES = brute.small_games(6)
REACHABLE = [(n, total) for n, total in GAMES if 0 < total <= n * (n + 1) // 2]
ROWS = brute.small_rows(5)


def lesson(number):
    return SimpleNamespace(**lessons.run(number)[0])


def test_01():
    for largest in range(1, 12):
        expected = [brute.race_wins(largest, remaining) for remaining in range(41)]
        assert lesson(1).colour_line(largest, 40) == expected
    assert solve(Race(10, 40)) == 1 and solve(CanIWin(10, 40)) == -1
    assert brute.can_i_win(10, 12) and not brute.can_i_win(10, 11)


def test_02():
    taught = lesson(2)
    for n, total in GAMES:
        assert taught.first_player_wins(n, total) is brute.can_i_win(n, total)
        assert taught.tree_size(taught.full_pool(n), total) == brute.tree_nodes(
            brute.pool_of(n), total
        )
    for n, total in REACHABLE:
        pool = brute.pool_of(n)
        assert taught.wins(pool, total) is brute.can_i_win(n, total)
        assert taught.wins_by_base_case(pool, total) is brute.can_i_win(n, total)
        picks = [p for p in pool if brute.pick_game(pool - {p}, total - p)[0] < 0]
        assert taught.winning_pick(pool, total) == min(picks, default=None)


def test_02_the_count_too_slow_for_the_lesson():
    assert round(count_calls(lesson(2).wins, brute.pool_of(15), 100), -5) == 3_400_000


def test_03():
    taught = lesson(3)
    for n, total in GAMES:
        for solver in (taught.with_dict, taught.with_cache, taught.forgets_losses):
            assert solver(n, total) is brute.can_i_win(n, total)
    for n, total in REACHABLE:
        taught.shared_memo.clear()
        for solver in (taught.wins, taught.leaky_wins):
            assert solver(taught.full_pool(n), total) is brute.can_i_win(n, total)


def test_03_what_the_text_says_about_keys():
    for game in [(10, 11), (4, 6), (6, 16), (4, 9)]:
        right = try_key(CanIWin(*game), "remaining").answer is brute.can_i_win(*game)
        assert right is (game != (4, 9))
    assert try_key(CanIWin(4, 9), "remaining").collision == (0b011, 0b100, 6)
    assert try_key(CanIWin(4, 9), "len(pool), remaining").collision is None
    assert try_key(CanIWin(7, 18), "len(pool), remaining").collision
    assert not any(try_key(CanIWin(*game), "pool").collision for game in GAMES)


def test_04_and_05():
    four, five = lesson(4), lesson(5)
    for n, total in GAMES:
        for solver in (four.with_masks, four.with_sets, five.with_table):
            assert solver(n, total) is brute.can_i_win(n, total)
    for mask in range(64):
        used = sorted(brute.pool_of(6) - brute.pool_of(6, mask))
        assert four.members(mask, 6) == five.members(mask, 6) == used
        assert sum(map(four.bit, used)) == sum(map(five.bit, used)) == mask
    for n, total in REACHABLE:
        expected = [brute.mask_value(n, total, mask) > 0 for mask in range(2**n)]
        assert five.fill_table(n, total) == expected
        assert [five.cell_wins(expected, mask, n, total) for mask in range(2**n)] == expected
        seen, waiting = set(), [brute.pool_of(n)]
        while waiting:
            seen.add(pool := waiting.pop())
            remaining = total - sum(brute.pool_of(n) - pool)
            for pick in sorted(pool):
                waiting += [pool - {pick}] * (pick < remaining)
                if brute.pick_game(pool - {pick}, remaining - pick)[0] < 0:
                    break
        assert five.memo_size(n, total) == len(seen)


def test_06():
    taught = lesson(6)
    assert taught.witness(brute.can_i_win) is None
    assert taught.expose(brute.can_i_win).startswith("No witness")
    assert all(taught.obvious(*game) is brute.can_i_win(*game) for game in GAMES)
    taught.known.clear()
    found = [taught.witness(suspect) for suspect in taught.suspects]
    assert found[:5] + found[6:] == [(2, 3), (2, 2), (4, 9), (2, 3), (3, 5), (1, 0), (1, 2)]
    assert found[5] is not None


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


@pytest.mark.parametrize("number", lessons.NUMBERS)
def test_no_taught_function_is_left_out_above(number):
    tested = (lessons.ROOT / "tests" / "course" / "test_taught_code.py").read_text(encoding="utf-8")
    for cell in lessons.code_cells(number):
        if "exercise" not in cell.metadata.get("tags", ()):
            for node in ast.parse(cell.source).body:
                assert not isinstance(node, ast.FunctionDef) or f".{node.name}" in tested


@pytest.mark.parametrize(("sign", "status"), [("-", 0), ("+", 1)])
def test_nbval_fails_on_a_broken_taught_function(sign, status, tmp_path):
    (tmp_path / "notebooks").mkdir()
    text = lessons.PATHS[8].read_text(encoding="utf-8")
    assert "max(row[i] - margin[i + 1][j]" in text
    text = text.replace("max(row[i] - margin[i + 1][j]", f"max(row[i] {sign} margin[i + 1][j]")
    copy = nbformat.reads(text, as_version=4)
    for cell in copy.cells:
        cell.source = cell.source.replace('"../helpers"', repr(str(lessons.ROOT / "helpers")))
    nbformat.write(copy, path := tmp_path / "notebooks" / "copy.ipynb")
    settings = lessons.ROOT / "pyproject.toml"
    command = [sys.executable, "-m", "pytest", "-c", settings, "-p", "no:cacheprovider", path]
    done = subprocess.run(command, capture_output=True, text=True, encoding="utf-8")
    assert done.returncode == status, done.stdout
    assert ("Cell outputs differ" in done.stdout) is bool(status)
