"""Any tree that is held in a networkx graph."""

import reprlib
from collections.abc import Hashable
from numbers import Real
from typing import Any

import networkx as nx

from perfect_play.engine.folding import Node
from perfect_play.engine.words import verdict, verdict_text


def root_of(graph: nx.Graph) -> Hashable:
    """The root, if the graph is a tree whose edges lead away from it."""
    if not graph.is_directed() or graph.is_multigraph():
        raise TypeError(
            f"draw_tree needs a networkx DiGraph, with an edge from each parent to each child, "
            f"not a {type(graph).__name__}. nx.bfs_tree(graph, root) makes one."
        )
    if not graph:
        raise ValueError("The graph is empty, so there is no tree to draw.")
    for node, parents in graph.pred.items():
        if len(parents) > 1:
            one, other = map(reprlib.repr, list(parents)[:2])
            raise ValueError(
                f"This graph is not a tree: {reprlib.repr(node)} has two parents, {one} and "
                f"{other}. Give each node a name of its own, such as the moves that lead to it."
            )
    roots = [node for node, parents in graph.pred.items() if not parents]
    if len(roots) > 1:
        one, other = map(reprlib.repr, roots[:2])
        raise ValueError(f"This graph is not one tree: neither {one} nor {other} has a parent.")
    if not roots or len(nx.descendants(graph, roots[0])) + 1 < len(graph):
        cycle = [start for start, _ in nx.find_cycle(graph)]
        raise ValueError(f"This graph is not a tree: it has a cycle, {reprlib.repr(cycle)}.")
    root: Hashable = roots[0]
    return root


def _marked(graph: nx.DiGraph, value: Any) -> tuple[str, str]:
    """The first line and the look of a node that has this value."""
    value = value.item() if hasattr(value, "item") else value  # NumPy's values as Python's
    if isinstance(value, bool):
        return ("W", "win") if value else ("L", "loss")
    if not isinstance(value, Real):
        return ("", "plain") if value is None else (reprlib.repr(value), "value")
    number: Any = value
    return verdict_text(number, graph.graph.get("margins", True)), verdict(number)


def nodes_of(graph: nx.DiGraph, root: Hashable) -> dict[Hashable, Node]:
    """The box for each node of a tree."""
    nodes: dict[Hashable, Node] = {}
    for key in nx.dfs_postorder_nodes(graph, root):
        data = graph.nodes[key]
        move = next((str(edge.get("move", "")) for edge in graph.pred[key].values()), "")
        size = 1 + sum(nodes[child].size for child in graph[key])
        label = str(data.get("label", key))
        nodes[key] = Node(key, label, *_marked(graph, data.get("value")), move, size)
    return nodes
