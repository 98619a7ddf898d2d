"""`explore_search` shows what the reader's own search did."""

from functools import cache
from math import inf

import pytest

from perfect_play import FourInARow, Game, Race, TicTacToe, explore_search, game_tree
from support.widgets.drive import assert_legible, click, names, tap


class Numbers(Game):
    start = ((5, 9), (3, 8), (7, 6))

    def moves(self, tree):
        return [] if isinstance(tree, int) else list(range(len(tree)))

    def after(self, tree, move):
        return tree[move]

    def ending(self, tree):
        return tree

    def label(self, tree):
        return ""


def negamax(game, position, alpha=-inf, beta=inf, depth=99):
    best = -inf if game.moves(position) else game.ending(position)
    for move in game.moves(position) if depth else ():
        best = max(best, -negamax(game, game.after(position, move), -beta, -alpha, depth - 1))
        alpha = max(alpha, best)
        if alpha >= beta:
            break
    return best if depth else 0


def alpha_beta(game):
    return negamax(game, game.start)


def texts(widget):
    return [label.text for label in widget.picture.labels]


def test_the_cut_is_shown_with_its_window_and_its_bound():
    widget = explore_search(alpha_beta, Numbers())
    assert repr(widget) == "Numbers: the search visits 9 positions, and returns +6."
    assert "Go to the position after 1 → 1" not in names(widget) and "≥−3" in texts(widget)
    tap(widget, "Go to the position after 1")
    assert widget.note == "The search comes to the position after 1, with alpha −∞ and beta −5."
    assert {"−∞..−5", "+5..+∞"} <= set(texts(widget)) and "≥−3" not in texts(widget)
    tap(widget, "Go to the position after 1")
    assert widget.note.endswith("with alpha −3 and beta −5, and never tries 1.")


def test_the_quiz_marks_each_answer_by_what_the_search_did():
    widget, verdicts = explore_search(alpha_beta, Numbers(), by_hand=True), []
    for _ in range(5):
        click(widget, "Go on")
        verdicts.append(widget.note.split(".")[0])
    assert verdicts == ["Right", "Right", "No", "Right", "Right"]
    click(widget, "Cut off")
    assert "no choice left" in widget.note and not widget.problem
    click(widget, "Restart")
    assert widget.note.startswith("Move 0 from the ringed position has come back with +5.")


def test_the_windows_are_in_the_still_picture_and_in_the_question():
    assert texts(explore_search(alpha_beta, Numbers())).count("−∞..−5") == 2
    quiz = explore_search(alpha_beta, Numbers(), by_hand=True)
    click(quiz, "Go on", "Go on")
    assert "+3. There, alpha is −∞ and beta is −5." in quiz.note and "−5" in quiz.picture.caption


def test_only_a_search_with_a_memo_has_a_hit_marked():
    def with_a_dict(game):
        def wins(position):
            if position not in memo:
                memo[position] = not all(
                    [wins(game.after(position, m)) for m in game.moves(position)]
                )
            return memo[position]

        memo = {}
        return wins(game.start)

    for search, marked in ((with_a_dict, True), (every_move, False)):
        assert ("the same position" in texts(explore_search(search, Race(2, 4)))) is marked


def every_move(game):
    def value(position):
        children = [game.after(position, move) for move in game.moves(position)]
        return max((-value(child) for child in children), default=-1)

    return value(game.start)


def with_a_queue(game):
    queue = [game.start]
    for position in queue:
        queue += [game.after(position, move) for move in game.moves(position)]


def with_a_memo(game):
    @cache
    def wins(position):
        return not all([wins(game.after(position, move)) for move in game.moves(position)])

    return wins(game.start)


def test_a_position_that_comes_up_twice_is_at_two_nodes():
    game = Race(3, 7)
    tree, recording = game_tree(game), explore_search(every_move, game).recording
    returned = {tuple(map(int, e.line)): e.value for e in recording.events if e.returns}
    assert returned == dict(tree.nodes(data="value"))


@pytest.mark.parametrize(
    ("search", "game", "visits"),
    [(with_a_queue, Numbers(), 10), (with_a_memo, Race(2, 4), 8), (lambda game: 3, Numbers(), 1)],
)
def test_other_kinds_of_search_can_be_stepped_through(search, game, visits):
    widget = explore_search(search, game)
    assert f"visits {visits} position" in repr(widget)
    for _ in range(widget.stepper.slider.max):
        click(widget, "Next")
        assert not widget.problem
        assert_legible(widget.picture)


@pytest.mark.slow
@pytest.mark.parametrize(("game", "depth"), [(FourInARow(), 3), (TicTacToe(), 4)])
def test_a_large_tree_is_folded_and_every_visit_is_counted(game, depth):
    widget = explore_search(lambda game: negamax(game, game.start, depth=depth), game)
    folded = sum(int(text[1:]) for text in texts(widget) if text[:1] == "▾")
    assert folded + len(names(widget)) == len(widget.recording.positions) > 50
    for step in range(0, widget.stepper.slider.max, 29):
        widget.stepper.slider.value = step
        assert not widget.problem
        assert_legible(widget.picture)


def never_ends(game):
    while True:
        pass


@pytest.mark.slow
@pytest.mark.parametrize(
    ("search", "words", "by_hand"),
    [
        (every_move, "over 10,000 visits", False),
        (never_ends, "never_ends ran for too long", False),
        (lambda game: 1 / 0, "ZeroDivisionError", True),
    ],
)
def test_a_search_that_fails_gets_a_message(search, words, by_hand):
    widget = explore_search(search, Race(3, 30), by_hand)
    click(widget, "Go on" if by_hand else "Next")
    assert words in widget.problem


def test_bad_arguments_are_named():
    with pytest.raises(TypeError, match="search must be a function"):
        explore_search(6, Numbers())
    with pytest.raises(TypeError, match="is the class"):
        explore_search(alpha_beta, Numbers)
    with pytest.raises(ValueError, match="each of the squares"):
        TicTacToe([1, 2, 3])
