"""The tree of a game, as a networkx graph. A node's key is the tuple of move numbers to it."""

from itertools import islice
from typing import Any

import networkx as nx

from perfect_play.engine.folding import Node, Room, fold
from perfect_play.engine.game import Position
from perfect_play.engine.search import Search
from perfect_play.engine.words import mark, verdict


def position_node(search: Search, position: Position, key: Any, move: str = "") -> Node:
    """A position with its verdict or margin."""
    value, game = search.value(position), search.game
    label, size = str(game.label(position)), search.size(position)
    return Node(key, label, mark(game, value), verdict(value), move, size, position=position)


def game_tree(search: Search, top: Position, room: Room, strategy: bool = False) -> nx.DiGraph:
    """The tree below `top`, folded to fit, with the best line marked.

    With `strategy`, the side that does not lose keeps only its best move; the other keeps all.
    """
    path: list[tuple[int, ...]] = [()]
    position = top
    for best in islice(search.line(top), room.levels):
        path.append((*path[-1], search.options(position).index(best)))
        position = best.position
    chooser = int(search.value(top) < 0)  # the parity of the levels on which that side moves

    def children_of(parent: Node) -> list[Node]:
        key: Any = parent.key
        options = list(enumerate(search.options(parent.position)))
        if strategy and len(key) % 2 == chooser:
            best = search.best_option(parent.position)
            options = [(k, option) for k, option in options if option == best]
        return [position_node(search, o.position, (*key, k), str(o.move)) for k, o in options]

    return fold(position_node(search, top, ()), children_of, set(path), room)
