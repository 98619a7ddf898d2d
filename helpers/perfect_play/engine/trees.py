"""The tree of a game, as a networkx graph: whole, or folded to fit a picture."""

from collections.abc import Hashable
from itertools import islice
from typing import Any

import networkx as nx

from perfect_play.engine.errors import public
from perfect_play.engine.folding import Node, Room, fold
from perfect_play.engine.game import Game, Move, Position
from perfect_play.engine.rules import label_of
from perfect_play.engine.search import Search, solver_for
from perfect_play.engine.words import verdict, verdict_text

MAX_NODES = 50_000
MAX_LEVELS = 1_000  # a node's name is as long as its line of play


@public
def game_tree(game: Game) -> nx.DiGraph:
    """The whole tree of a game, if it has at most 50,000 nodes.

    A node is the tuple of the moves that lead to it, so the root is `()`. It has a `position`, a
    `label`, and a `value` to the player who moves there. An edge has its `move`, the `points` that
    it scores, and `best`, which is True along the line of best play.

    >>> from perfect_play import Race
    >>> tree = game_tree(Race(2, 3))
    >>> len(tree), list(tree[()]), tree.nodes[(1,)]
    (7, [(1,), (2,)], {'position': 2, 'label': '2 to go', 'value': 1})
    """
    search = solver_for(game)
    if search.size(game.start) > MAX_NODES:
        raise ValueError(
            f"The tree of {game} has more than {MAX_NODES:,} nodes, which is the most that "
            "game_tree builds. draw_tree(game) shows the top of any tree."
        )
    tree = nx.DiGraph(name=str(game), game=game, margins=search.margins)
    tree.add_node((), position=game.start)
    waiting: list[tuple[tuple[Hashable, ...], bool]] = [((), True)]
    while waiting:
        node, on_best_line = waiting.pop()
        if len(node) > MAX_LEVELS:
            raise ValueError(f"{game} can last over {MAX_LEVELS:,} moves: too deep for game_tree.")
        position = tree.nodes[node]["position"]
        tree.add_node(node, label=label_of(game, position), value=search.value(position))
        options = search.options(position)
        best = options.index(search.best_option(position)) if on_best_line and options else None
        for k, (move, after, _) in enumerate(options):
            child = (*node, _name(move))
            if child in tree:  # the same move, listed twice
                child = (*node, f"{move} #{k}")
            tree.add_node(child, position=after)
            tree.add_edge(
                node, child, move=move, points=game.points(position, move), best=k == best
            )
            waiting.append((child, k == best))
    return tree


def _name(move: Move) -> Hashable:
    try:
        hash(move)
    except TypeError:
        return str(move)
    name: Hashable = move
    return name


def position_node(search: Search, position: Position, key: Any, move: str = "") -> Node:
    """A position with its verdict or margin."""
    value, label = search.value(position), label_of(search.game, position)
    size = 1 if search.has_cycle else search.size(position)
    text = verdict_text(value, search.margins)
    return Node(key, label, text, verdict(value), move, size, position=position)


def folded_tree(
    search: Search, top: Position, room: Room, strategy: bool = False, first: int = 0
) -> nx.DiGraph:
    """The tree below `top`, folded to fit, with the best line marked.

    A node's key is the tuple of move numbers to it. The top's moves begin with number `first`.
    With `strategy`, the side that does not lose keeps only its best move; the other keeps all.
    """
    search.size(top)  # which refuses a tree that never ends
    path: list[tuple[int, ...]] = [()]
    position = top
    for best in islice(search.line(top), room.levels):
        path.append((*path[-1], search.options(position).index(best)))
        position = best.position
    chooser = int(search.value(top) < 0)  # the parity of the levels on which that side moves

    def children_of(parent: Node) -> list[Node]:
        key: Any = parent.key
        options = list(enumerate(search.options(parent.position)))
        if not key:
            options = options[first:] + options[:first]
        if strategy and len(key) % 2 == chooser:
            best = search.best_option(parent.position)
            options = [(k, option) for k, option in options if option == best]
        return [position_node(search, o.position, (*key, k), str(o.move)) for k, o in options]

    return fold(position_node(search, top, ()), children_of, set(path), room)
