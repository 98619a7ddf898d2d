"""What lessons 00 to 06 teach, against brute forces; and the figures in their prose."""

from types import SimpleNamespace

import brute
import lessons
from perfect_play import CanIWin, Race, count_calls, solve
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
