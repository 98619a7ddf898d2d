"""Choose the part of a tree that fits in a picture, without ever building the whole of it."""

from collections.abc import Callable, Hashable, Set
from dataclasses import dataclass
from typing import Any

import networkx as nx

from perfect_play.engine.words import counted


@dataclass(frozen=True)
class Node:
    """One box of a picture."""

    key: Hashable
    label: str
    mark: str = ""  # its first line: a verdict, a margin or a returned value
    look: str = "plain"
    move: str = ""  # the text on the edge from its parent
    size: int = 1  # the nodes of its whole subtree
    tag: str = ""  # a word under the box
    position: Any = None  # for a stand-in, the key of the first node that it stands for


@dataclass(frozen=True)
class Room:
    """The space there is: so many levels, each so wide."""

    levels: int
    width: float
    width_of: Callable[[Node], float]


def _stand_in(parent: Node, left_out: list[Node]) -> Node:
    label = counted(len(left_out), "more\nmove") if left_out[0].move else f"{len(left_out):,} more"
    size = sum(node.size for node in left_out)
    return Node(("more", parent.key), label, look="more", size=size, position=left_out[0].key)


def _some_of(parent: Node, children: list[Node], path: Set[Hashable], room: Room) -> list[Node]:
    """As many children as fit, the one on the path among them, and a stand-in for the rest."""
    free = room.width - room.width_of(_stand_in(parent, children))
    kept = set()
    for child in sorted(children, key=lambda child: child.key not in path):
        free -= room.width_of(child)
        if free < 0:
            break
        kept.add(child.key)
    rest = _stand_in(parent, [child for child in children if child.key not in kept])
    return [*(child for child in children if child.key in kept), rest]


def _whole_level(
    parents: list[Node], children_of: Callable[[Node], list[Node]], room: Room
) -> dict[Hashable, list[Node]]:
    """The children of all these parents if they fit on one level, or else of none."""
    opened, free = {}, room.width
    for parent in parents:
        opened[parent.key] = children_of(parent)
        free -= sum(map(room.width_of, opened[parent.key]))
        if free < 0:
            return {}
    return opened


def fold(
    root: Node, children_of: Callable[[Node], list[Node]], path: Set[Hashable], room: Room
) -> nx.DiGraph:
    """The top of a tree. Nodes whose keys are in `path` are opened first.

    Each graph node has its `node`, its `level` and the number of nodes `hidden` in it;
    `graph.graph["shown"]` counts the real nodes.
    """
    tree = nx.DiGraph()
    tree.add_node(root.key, node=root, level=0)
    row = [root]
    whole = True  # has every level so far been shown in full?
    spread = room.width_of(root)  # what the leaves so far would need, side by side
    for level in range(1, room.levels):
        parents = [node for node in row if node.look != "more" and node.size > 1]
        parents.sort(key=lambda node: node.key not in path)
        opened = _whole_level(parents, children_of, room) if whole else {}
        whole = bool(opened)
        for k, parent in enumerate(parents):
            children = opened.get(parent.key) or children_of(parent)
            needed = sum(map(room.width_of, children))
            wider = spread + max(0, needed - room.width_of(parent))
            # Beside the first parent, open only what leaves every edge a clear way down.
            if k == 0 or parent.key in opened or wider <= room.width:
                fits = needed <= room.width
                opened[parent.key] = children if fits else _some_of(parent, children, path, room)
                spread = wider
            elif spread > room.width:
                break
        for parent in row:
            for child in opened.get(parent.key, []):
                tree.add_node(child.key, node=child, level=level)
                tree.add_edge(parent.key, child.key, move=child.move, marked=child.key in path)
        row = [child for parent in row for child in opened.get(parent.key, [])]
    for key, data in tree.nodes.items():
        node = data["node"]
        itself = 0 if node.look == "more" else 1  # a box for more moves is no node of the tree
        data["hidden"] = 0 if tree.out_degree(key) else node.size - itself
    tree.graph["shown"] = sum(node.look != "more" for _, node in tree.nodes(data="node"))
    return tree
