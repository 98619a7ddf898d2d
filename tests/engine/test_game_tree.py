"""A game's tree as a networkx graph."""

import networkx as nx
import pytest

from perfect_play import CanIWin, Race, RowGame, game_tree
from support.games import brute
from support.games.readers_games import Chomp, Squares


@pytest.mark.parametrize(
    "game", [CanIWin(4, 6), CanIWin(2, 9), RowGame([1, 5, 2]), Chomp(2, 3)], ids=str
)
def test_every_node_and_edge_follows_the_rules(game):
    tree = game_tree(game)
    assert nx.is_arborescence(tree)
    for moves, data in tree.nodes.items():
        position = game.start
        for move in moves:
            position = game.after(position, move)
        value = brute.game_value(game, position)
        assert data == {"position": position, "label": game.label(position), "value": value}
        assert [edge["move"] for edge in tree[moves].values()] == list(game.moves(position))
    best = [(a, b, edge["points"]) for a, b, edge in tree.edges(data=True) if edge["best"]]
    assert nx.is_path(tree, line := [(), *sorted(b for _, b, _ in best)]) and not tree[line[-1]]
    assert all(tree.nodes[a]["value"] == won - tree.nodes[b]["value"] for a, b, won in best)


def test_moves_may_be_lists_and_may_repeat():
    class Odd(Squares):
        start = 2

        def moves(self, stones):
            return [[1], [1]] if stones else []

        def after(self, stones, move):
            return stones - move[0]

    tree = game_tree(Odd())
    assert len(tree) == 7 and nx.is_arborescence(tree)


@pytest.mark.parametrize(
    ("game", "words"), [(CanIWin(10, 40), "50,000 nodes"), (Race(1, 1_500), "1,000 moves")]
)
def test_a_tree_past_the_limits_is_refused(game, words):
    with pytest.raises(ValueError, match=words):
        game_tree(game)
