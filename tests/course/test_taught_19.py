"""Lesson 19's code against plain minimax, and the figures in its prose."""

import re
from functools import cache
from math import inf
from random import Random

import pytest

from perfect_play import FourInARow, TicTacToe, solve
from perfect_play.course.catalogue import find
from perfect_play.recording.searches import record_search
from perfect_play.runtime.runner import STEPS, run
from perfect_play.runtime.source import register
from support.attempts.verdicts import check
from support.course import lessons
from support.exercises.lesson_19 import score

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def taught():
    return lessons.run(19)[0]


@pytest.fixture(scope="module")
def suggested():
    """`my_guess`, with the lines that the lesson offers in place of its `pass`."""
    cells = [cell.source for cell in lessons.notebook(19).cells]
    [lines] = re.findall(r"(?s)in place of `pass`:\s*```python\n(.*?)\n```", "".join(cells))
    stub = next(source for source in cells if source.startswith("def my_guess"))
    names = {"FourInARow": FourInARow}
    exec(register(re.sub("pass .*", lines.replace("\n", "\n" + " " * 8), stub), "<guess>"), names)
    return names["my_guess"]


def random_tree(random, depth):
    if depth == 0 or random.random() < 0.15:
        return random.randint(-5, 5)
    return tuple(random_tree(random, depth - 1) for _ in range(random.randint(1, 3)))


def test_both_searches_give_the_value(taught):
    random = Random(0)
    for _ in range(300):
        game = taught["Numbers"](random_tree(random, 5))
        assert taught["minimax"](game) == taught["alpha_beta"](game) == score(game.start, True)


def test_points_shift_the_window():
    formula = "points - value(after, points - beta, points - alpha)"
    assert any(f"`{formula}`" in cell.source for cell in lessons.notebook(19).cells)

    def value(row, alpha, beta):
        best = -inf if row else 0
        for points, after in [(row[0], row[1:]), (row[-1], row[:-1])] if row else []:
            best = max(best, points - value(after, points - beta, points - alpha))
            alpha = max(alpha, best)
            if alpha >= beta:
                break
        return best

    def margin(row):
        return max(row[0] - margin(row[1:]), row[-1] - margin(row[:-1])) if row else 0

    random = Random(0)
    for _ in range(200):
        row = random.choices(range(10), k=random.randint(1, 7))
        assert value(row, -inf, inf) == margin(row)


def ends_seen(taught, game):
    positions = record_search(taught["alpha_beta"], game).positions
    return {"".join(line): end for line, end in positions.items() if isinstance(end, int)}


def test_the_cuts_that_the_prose_describes(taught):
    assert list(ends_seen(taught, taught["rows"]).values()) == [5, 9, 6, 3, 8, 7, 6]
    deep = ends_seen(taught, taught["deep"])
    assert len(deep) == 7 and deep["BAAA"] == 3 and "BAAB" not in deep


def test_the_best_order_sees_about_the_square_root_of_the_ends(taught):
    tree = 0  # With every end level, the first move is always a best one.
    for _ in range(6):
        tree = (tree,) * 4
    assert len(ends_seen(taught, taught["Numbers"](tree))) == 2 * 4**3 - 1


def test_the_counts_for_tic_tac_toe(taught):
    @cache
    def tree_size(position):
        return 1 + sum(tree_size(game.after(position, m)) for m in game.moves(position))

    game = TicTacToe()
    counts = [taught[name].visits for name in ("game", "strong_first", "weak_first")]
    with lessons.unwatched():
        size = tree_size(game.start)
        assert solve(game) == taught["alpha_beta"](game) == 0
    assert (size, counts) == (549_946, [18_297, 7_275, 42_094])
    assert [round(size / count) for count in counts] == [30, 76, 13]


def test_the_memo_keeps_a_bound(taught):
    assert score(taught["shared"], True) == score(taught["twice"].start, True) == 7
    assert taught["with_memo"](taught["twice"]) == 4


def played(game, random, length):
    position = game.start
    for _ in range(length):
        if moves := game.moves(position):
            position = game.after(position, random.choice(moves))
    return position


def test_looking_ahead_chooses_as_plain_minimax_does(taught, suggested):
    game, random = FourInARow(), Random(0)

    def value(position, depth):
        if not game.moves(position):
            return game.ending(position) * (10**9 + depth)
        if depth == 0:
            return suggested(game, position)
        return max(-value(game.after(position, m), depth - 1) for m in game.moves(position))

    for length in range(0, 24, 2):
        if moves := game.moves(position := played(game, random, length)):
            with lessons.unwatched():
                best = min(moves, key=lambda move, p=position: value(game.after(p, move), 2))
            assert taught["look_ahead"](game, position, 3, suggested) == best


def counting_discs(game, position):
    mine, theirs = position
    return sum(len(line & mine) - len(line & theirs) for line in game.lines)


def test_the_suggested_guess_wins_and_fits_the_runners_limits(taught, suggested):
    level = taught["duel"](taught["my_guess"])
    assert level["won"] == level["lost"] and sum(level.values()) == 14
    game = FourInARow()
    assert taught["my_player"](game, game.start) in game.moves(game.start)
    with lessons.unwatched():
        assert taught["duel"](suggested)["won"] == 9
        assert taught["duel"](counting_discs)["won"] < 7
        for length in (1, 4, 6):
            args = game, played(game, Random(length), length), 4, suggested
            assert run(taught["look_ahead"], args, steps=STEPS // 2).returned


@pytest.mark.parametrize("name", ["tree_value", "can_reach", "best_first_move"])
def test_the_limit_on_visits_is_the_one_stated(name):
    cells = lessons.notebook(19).cells
    stub = next(k for k, cell in enumerate(cells) if cell.source.startswith(f"def {name}("))
    assert f"visit {find(name).visits.most:,} positions" in cells[stub - 1].source


def test_the_checker_counts_what_the_lesson_counts(taught):
    def minimax(tree):
        return tree if isinstance(tree, int) else max(-minimax(child) for child in tree)

    class Counted(taught["Numbers"]):
        visits = 1

        def after(self, tree, move):
            self.visits += 1
            return super().after(tree, move)

    exercise = find("tree_value")
    with lessons.unwatched():
        taught["alpha_beta"](game := Counted(*exercise.visits.args))
        slow, good = check("tree_value", minimax), check("tree_value", exercise.solution)
    assert (
        slow.status == "too slow" and "9,841 positions yours visited 9,841" in slow.advice[0].words
    )
    assert good.status == "passed" and good.tried.endswith(f"it visited {game.visits:,}")
