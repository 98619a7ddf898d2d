"""The graph of a game's distinct positions."""

from math import comb

import networkx as nx

from ..games import CanIWin, Game, RowGame
from ..solvers.search import Search


def position_graph(search: Search, levels: int, widest: int) -> nx.DiGraph:
    """The positions nearest the start: at most `widest` on each of `levels` levels."""
    game = search.game
    graph = nx.DiGraph()
    graph.add_node(game.start, level=0)
    row = [game.start]
    for level in range(1, levels + 1):
        parents, row = row, []
        for parent in parents:
            for move in game.moves(parent):
                after = game.after(parent, move)
                if after not in graph and level < levels and len(row) < widest:
                    graph.add_node(after, level=level)
                    row.append(after)
                if after in graph:
                    graph.add_edge(parent, after, move=str(move))
    return graph


def count_positions(game: Game) -> int:
    """How many distinct positions can come up in play. The rules must be sound."""
    if type(game) is CanIWin:
        return _count_masks(game)
    if type(game) is RowGame:  # the intervals, and the empty one that follows each number
        return max(1, comb(len(game.row) + 1, 2) + len(game.row))
    seen = row = {game.start}
    while row:
        row = {game.after(p, move) for p in row for move in game.moves(p)} - seen
        seen |= row
    return len(seen)


def _count_masks(game: CanIWin) -> int:
    # A set comes up if the game was still going before its largest number was added.
    count, ways = 1, [1]  # ways[s]: the subsets of the smaller numbers that add up to s
    for largest in range(1, game.n + 1):
        count += sum(ways[: max(0, game.total)])
        ways = [a + b for a, b in zip(ways + [0] * largest, [0] * largest + ways, strict=True)]
    return count
