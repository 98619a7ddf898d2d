"""The graph of a game's distinct positions."""

import networkx as nx

from perfect_play.engine.search import Search


def position_graph(search: Search, levels: int, widest: int) -> nx.DiGraph:
    """The positions nearest the start: at most `widest` on each of `levels` levels."""
    game = search.game
    graph = nx.DiGraph()
    graph.add_node(game.start, level=0)
    row = [game.start]
    for level in range(1, levels + 1):
        parents, row = row, []
        for parent in parents:
            for move, _, after in search.rules.steps(parent):
                if after not in graph and level < levels and len(row) < widest:
                    graph.add_node(after, level=level)
                    row.append(after)
                if graph.has_edge(parent, after):
                    graph.edges[parent, after]["move"] += f", {move}"
                elif after in graph:
                    graph.add_edge(parent, after, move=str(move))
    return graph
