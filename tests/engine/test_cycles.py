"""Games that can go round, endings that are numbers, and an opponent of the reader's own."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import perfect_play as pp
from perfect_play.engine.search import solver_for
from perfect_play.runtime.source import register
from perfect_play.widgets.match import Match
from support.widgets.drive import assert_legible, click, control, controls, names, tap


class OnGraph(pp.Game):
    """A move goes to a neighbour. A node with none has the ending given for it."""

    start = 0

    def __init__(self, edges, endings):
        self.edges, self.endings = edges, endings

    def moves(self, node):
        return self.edges[node]

    def after(self, node, move):
        return move

    def ending(self, node):
        return self.endings[node]


@st.composite
def graph_games(draw, endings=(-1, -1, 0, 1)):
    n = draw(st.integers(1, 9))
    edges = [draw(st.lists(st.integers(0, n - 1), max_size=3)) for _ in range(n)]
    return OnGraph(edges, [draw(st.sampled_from(endings)) for _ in range(n)])


any_games = graph_games() | graph_games((-8, -3, -1, 0, 2.5, 3, 12))


def cut_off(game):
    """For each limit on the moves, every node's value if a game that runs over is a draw."""
    tables = [[0] * len(game.edges)]
    for _ in range(2 * len(game.edges) + 2):
        tables.append(
            [
                max(-tables[-1][other] for other in others) if others else game.endings[node]
                for node, others in enumerate(game.edges)
            ]
        )
    return tables[1:]


@given(any_games, st.randoms())
@settings(max_examples=200, derandomize=True)
def test_values_and_lengths_match_a_search_with_a_limit_on_the_moves(game, chance):
    tables, search = cut_off(game), solver_for(game)
    for node in chance.sample(range(len(game.edges)), len(game.edges)):
        value = tables[-1][node]
        assert search.value(node) == value
        line = list(search.line(node))
        if value:
            assert game.endings[line[-1].position if line else node] * (-1) ** len(line) == value
            assert search.length(node) == len(line)
        if value and set(game.endings) <= {-1, 0, 1}:
            assert len(line) == [table[node] for table in tables].index(value)


@given(any_games, st.randoms())
@settings(max_examples=150, derandomize=True)
def test_the_computer_finishes_a_won_game_and_never_loses_a_drawn_one(game, chance):
    value = cut_off(game)[-1][0]
    match = Match(game, computer=0 if value >= 0 else 1)
    while match.moves() and match.turn < 100:
        assert match.why()
        match.play(chance.choice(match.moves()))
    assert "The computer wins" in match.status() if value else "You win" not in match.status()


@given(any_games)
@settings(max_examples=25, derandomize=True, deadline=None)
def test_the_positions_are_drawn_with_their_values(game):
    widget = pp.explore_positions(game)
    assert_legible(widget.picture)
    for name in names(widget):
        shown, node = name.replace("−", "-").split(", ")
        value = {"W": 1, "D": 0, "L": -1}[shown] if shown in "WDL" else float(shown)
        assert value == cut_off(game)[-1][int(node)]


def test_a_tree_that_never_ends_is_refused():
    for function in (pp.draw_tree, pp.game_tree, pp.explore_tree):
        with pytest.raises(ValueError, match="never ends. explore_positions"):
            function(OnGraph([[1], [0]], []))


@pytest.mark.slow
def test_the_limit_is_100_000_positions():
    def corridor(n):
        return OnGraph([[1], *([k + 1, k - 1] for k in range(1, n - 1)), []], [-1] * n)

    assert pp.solve(corridor(100_000)) == 0
    with pytest.raises(ValueError, match="too many positions"):
        pp.solve(corridor(100_001))


def test_an_ending_that_is_a_number_is_drawn_as_one():
    game = OnGraph([[1, 2, 3], [], [], []], [0, 3, 12, 1])
    for picture in (pp.draw_tree(game), pp.draw_tree(pp.game_tree(game))):
        texts = {label.text for label in picture.labels}
        assert {"+3", "+12", "+1", "−1"} <= texts and not texts & {"W", "L"}
    widget = pp.explore_tree(game, by_hand=True)
    control(widget, "Your answer").value = "3"
    assert widget.note.startswith("Right")
    widget = pp.play(game)
    tap(widget, "2")
    assert "The computer wins by 12" in widget.picture.caption


def written(body):
    exec(register(f"def mine(game, position):\n    {body}\n", f"<{body}>"), cell := {})
    return cell["mine"]


def test_an_opponent_of_ones_own_plays_a_game_too_large_to_solve():
    widget = pp.play(pp.Race(3, 10**9), opponent=written("return game.moves(position)[-1]"))
    tap(widget, "1")
    assert widget.match.position == 10**9 - 4
    assert "Why?" not in [getattr(c, "description", "") for c in controls(widget)]
    click(widget, "Undo")
    assert widget.match.turn == 0
    widget = pp.play(pp.Race(3, 5), opponent=written("return 1"))
    tap(widget, "1", "3")
    assert "You win" in widget.picture.caption


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("return 7", "mine gave 7 at position 9, which is not a legal move. It must give one of"),
        ("pass", "Is a return missing?"),
        ("return 1 // 0", "ZeroDivisionError"),
    ],
)
def test_a_faulty_opponent_gets_a_message_and_the_board_stays(body, message):
    widget = pp.play(pp.Race(3, 10), opponent=written(body))
    tap(widget, "1")
    assert message in widget.problem and widget.match.turn == 0


@pytest.mark.slow
def test_an_endless_opponent_is_stopped_and_ones_own_move_stays():
    widget = pp.play(pp.Race(3, 10), opponent=written("while True: position += 1"))
    tap(widget, "1")
    assert "mine was stopped" in widget.view.problem and widget.match.turn == 1
