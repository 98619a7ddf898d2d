import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from perfect_play import CanIWin, FourInARow, Game, Race, RowGame, play
from perfect_play.drawing.theme import RINGS
from perfect_play.widgets.match import Match
from support.games import brute
from support.games.readers_games import Chomp, Squares, TicTacToe
from support.widgets.drive import assert_legible, click, control, names, tap


class Ladder(Game):
    """A reader's game that can be won, lost or drawn: it ends on one of three rungs."""

    def __init__(self, start):
        self.start = start

    def moves(self, position):
        return [1, 3] if position > 0 else []

    def after(self, position, move):
        return position - move

    def ending(self, position):
        return {0: 0, -1: -1, -2: 1}[position]


games = st.one_of(
    st.builds(CanIWin, st.integers(1, 6), st.integers(0, 23)),
    st.builds(Race, st.integers(1, 4), st.integers(1, 12)),
    st.builds(RowGame, st.lists(st.integers(-2, 4), min_size=1, max_size=7)),
    st.builds(Ladder, st.integers(1, 12)),
)


def first_lead(game, moves):
    """The first player's final lead, if these moves are followed by best play."""
    position, lead, sign = game.start, 0, 1
    for move in moves:
        lead += sign * game.points(position, move)
        position, sign = game.after(position, move), -sign
    return lead + sign * brute.game_value(game, position)


def outcome(game, moves, seat):
    lead = first_lead(game, moves)
    first = 1 if lead > 0 or (lead == 0 and isinstance(game, RowGame)) else -(lead < 0)
    return -first if seat else first


@pytest.mark.slow
@given(games, st.sampled_from([0, 1]), st.randoms())
@settings(max_examples=120)
def test_the_computer_gives_nothing_away_and_explains_truly(game, computer, chance):
    match = Match(game, computer)
    me = 1 - match.computer
    while True:
        played = [state.move for state in match.states[1:]]
        for turn in range(match.computer, len(played), 2):
            assert first_lead(game, played[: turn + 1]) == first_lead(game, played[:turn])
        worse = [
            turn
            for turn in range(len(played))
            if outcome(game, played[: turn + 1], turn % 2) < outcome(game, played[:turn], turn % 2)
        ]
        assert match.blunder() == (worse[-1] if worse else None)
        assert not worse or f"Your {played[worse[-1]]} (move {worse[-1] + 1})" in match.review()
        if not match.moves():
            break
        why, mine = match.why(), outcome(game, played, me)
        assert why.startswith(
            {1: "You can force", 0: "Best play gives a draw", -1: "You cannot"}[mine]
        )
        for move in match.moves():
            if isinstance(game, RowGame):
                said = re.search(rf"{move} ends at ([+−]?\d+)", why)[1].replace("−", "-")
                assert int(said) == first_lead(game, [*played, move]) * (-1 if me else 1)
            else:
                word = {1: "Winning", 0: "Drawing", -1: "Losing"}[
                    outcome(game, [*played, move], me)
                ]
                assert str(move) in re.findall(r"\d+", re.search(rf"{word} moves: [^.]*", why)[0])
        match.play(chance.choice(match.moves()))
    ending = {1: "You win", 0: "draw", -1: "The computer wins"}[outcome(game, played, me)]
    assert ending in match.status()


def test_from_a_lost_position_the_computer_holds_out_longest():
    for n, total in brute.small_games(8):
        value, length = brute.pick_game(brute.pool_of(n), total)
        if value < 0 < total:
            pick = Match(CanIWin(n, total), computer=0).states[1].move
            assert brute.pick_game(brute.pool_of(n) - {pick}, total - pick)[1] == length - 1


def test_a_blunder_is_named_and_can_be_undone():
    widget = play(CanIWin(4, 6))
    tap(widget, "2")
    assert widget.note.startswith("Your 2 (move 1) threw the win away. Press Why?")
    click(widget, "Why?")
    assert "Your 2 (move 1) threw the win away; 1 would have kept it" in widget.note
    assert (
        widget.note.endswith("The answer to it is 4.")
        and "The computer wins" in widget.picture.caption
    )
    click(widget, "Undo", "Undo", "Why?")
    assert "Winning moves: 1. Losing moves: 2, 3 and 4." in widget.note


def test_undo_leaves_the_computers_opening_and_restart_keeps_the_seats():
    widget = play(CanIWin(4, 6))
    widget.seating.value = "Computer starts"
    for button in ("Undo", "Restart"):
        tap(widget, "2")
        click(widget, button, button)
        assert [state.move for state in widget.match.states[1:]] == [1]


def test_two_people_are_told_nothing_until_they_ask():
    widget = play(RowGame([1, 5, 233, 7]))
    widget.seating.value = "Two people"
    tap(widget, "right 7")
    assert widget.note == "" and "Player 2 to move" in widget.picture.caption
    click(widget, "Why?")
    assert "Player 1's right 7 (move 1) threw the win away" in widget.note


def test_the_strategy_is_not_given_away_unasked():
    widget = play(Race(10, 100))
    tap(widget, "5")
    assert widget.note == ""
    click(widget, "Why?")
    assert "1 would have kept it" in widget.note


boards = st.sampled_from([Chomp(3, 4), TicTacToe(), TicTacToe(between=" | "), Squares()])


@pytest.mark.slow
@given(games | boards | st.just(CanIWin(20, 30)), st.sampled_from([280, 500, 900]), st.randoms())
@settings(max_examples=40)
def test_every_legal_move_has_one_place_to_click_and_nothing_else_has(game, room, chance):
    widget = play(game)
    widget.seating.value, widget.view.room = "Two people", room
    places = {}
    while moves := widget.match.moves():
        assert_legible(widget.picture)
        assert sorted(names(widget)) == sorted(map(str, moves))
        for target in widget.picture.targets if not isinstance(game, RowGame) else ():
            assert places.setdefault(target.name, target[:2]) == target[:2], "it stays put"
        tap(widget, str(move := chance.choice(moves)))
        assert widget.match.states[-1].move == move
    assert not names(widget) and widget.picture.width == (860 if room == 900 else room)


@pytest.mark.parametrize(
    ("game", "moves"),
    [
        (TicTacToe(between="|"), ["2", "3", "4", "6", "7", "8", "9"]),
        (Chomp(2, 2), ["(0, 1)", "(1, 0)", "(1, 1)"]),
        (RowGame([4, 1, 4]), ["left 4", "right 4"]),
    ],
    ids=str,
)
def test_a_move_is_played_on_its_own_square(game, moves):
    picture = play(game).picture
    assert [t.name for t in sorted(picture.targets, key=lambda t: (t.y, t.x))] == moves
    for target in picture.targets:
        [under] = [
            label.text
            for label in picture.labels
            if label.left < target.x < label.right and label.top < target.y < label.bottom
        ]
        assert under in (".", "■", "4")


def test_many_moves_get_a_menu():
    widget = play(Race(70, 70))
    control(widget, "Move").index = 69
    click(widget, "Go")
    assert "You win" in widget.picture.caption


def test_two_copies_are_independent():
    one, other = play(game := CanIWin(20, 152)), play(game)
    tap(one, "20")
    control(one, "total").value = 30
    assert other.match.turn == 0 and other.match.game.total == game.total == 152


@pytest.mark.parametrize("first", [0, 1])
def test_a_board_is_numbered_only_if_moves_count_its_squares_from_0(first):
    class Crosses(Game):
        start = ("...", "...")

        def moves(self, rows):
            squares = [(r, c) for r in range(2) for c in range(3) if rows[r][c] == "."]
            return [(r + first, c + first) for r, c in squares]

        def after(self, rows, move):
            r, c = move[0] - first, move[1] - first
            return (*rows[:r], rows[r][:c] + "x" + rows[r][c + 1 :], *rows[r + 1 :])

        def label(self, rows):
            return "\n".join(rows)

    picture = play(Crosses()).picture
    assert_legible(picture)
    numbers = [label.text for label in picture.labels if label.text.isdigit()]
    assert numbers == ([] if first else ["0", "1", "0", "1", "2"])


def test_four_in_a_row_says_who_is_x_and_rings_the_last_disc_and_then_the_line():
    def rings():
        return sum(box.look is RINGS["current"] for box in widget.picture.scene.boxes) - 1  # legend

    widget = play(FourInARow(), opponent=lambda game, position: game.moves(position)[-1])
    tap(widget, "(5, 3)")
    assert "X: You (first)" in [label.text for label in widget.picture.labels] and rings() == 1
    tap(widget, "(4, 3)", "(3, 3)", "(2, 3)")
    assert rings() == 4


@pytest.mark.slow
def test_a_search_that_is_too_deep_is_told_so_and_ones_own_move_stays():
    def my_player(game, position, depth=9):
        return [my_player(game, position, depth - 1) for _ in range(7 if depth else 0)]

    widget = play(FourInARow(), opponent=my_player)
    tap(widget, "(5, 3)")
    assert "my_player was stopped: its work is too large for one move" in widget.view.problem
    assert widget.match.turn == 1 and not names(widget)
    click(widget, "Undo")
    assert widget.match.turn == 0 and names(widget) and not widget.view.problem
