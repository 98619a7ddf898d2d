"""Trees: the common drawing, and the tree of a game."""

from collections.abc import Hashable, Mapping, Set
from dataclasses import replace
from itertools import accumulate

import networkx as nx

from perfect_play.drawing.canvas import Canvas, Legend, legend_width
from perfect_play.drawing.canvas import titled as titled
from perfect_play.drawing.glyphs import text_width
from perfect_play.drawing.graphs import nodes_of, root_of
from perfect_play.drawing.layout import (
    Rectangle,
    box_size,
    compact,
    levels_of,
    move_text,
    node_lines,
    paint_node,
    slot_width,
    tree_columns,
)
from perfect_play.drawing.picture import Picture
from perfect_play.drawing.theme import FOOT, GREY, INK, LINE, MARGIN, PURPLE, SOFT, TOP, WIDTH
from perfect_play.engine.errors import public
from perfect_play.engine.folding import Node, Room, fold
from perfect_play.engine.game import Game, Position
from perfect_play.engine.search import Search, solver_for
from perfect_play.engine.trees import folded_tree, position_node
from perfect_play.engine.words import counted, result

EDGE = 42  # from the foot of one level to the head of the next
RAIL = 10  # more, where edges run sideways
BODY = 350  # the height of a tree in a widget, where the controls need room too
TALL = 430
TALLEST = 720  # for a graph that the reader has built, and so wants to see whole


def room_for(root: Node, height: float, width: float = WIDTH) -> Room:
    """The room for a tree whose boxes are about as tall as its root's."""
    levels = int((height + EDGE) // (box_size(root)[1] + EDGE))
    return Room(max(2, levels), width - 2 * MARGIN, slot_width)


def _railed(tree: nx.DiGraph) -> list[bool]:
    """For each level: is one node open among folded ones? Its edges pass under their counts."""
    return [
        sum(bool(tree[key]) for key in keys) == 1 and any(tree.nodes[key]["hidden"] for key in keys)
        for keys in levels_of(tree)
    ]


def _tops(tree: nx.DiGraph) -> list[float]:
    """Where each level begins, and where one more would."""
    heights = (max(box_size(tree.nodes[key]["node"])[1] for key in row) for row in levels_of(tree))
    steps = (high + EDGE + RAIL * rail for high, rail in zip(heights, _railed(tree), strict=True))
    return list(accumulate(steps, initial=float(TOP)))


def tree_height(tree: nx.DiGraph) -> float:
    """The height of a canvas that holds this tree and a legend."""
    return _tops(tree)[-1] - EDGE + LINE + 2 + FOOT


def paint_tree(
    canvas: Canvas,
    tree: nx.DiGraph,
    width: float,
    shown_as: dict[Hashable, Node] | None = None,
    current: Hashable = None,
) -> dict[Hashable, Rectangle]:
    """Draw a folded tree, and give its boxes. `shown_as` changes what some say, not where."""
    boxes: dict[Hashable, Rectangle] = {}
    x = {key: MARGIN + centre for key, centre in tree_columns(tree, width - 2 * MARGIN).items()}
    tops, railed = _tops(tree), _railed(tree)
    for key, data in tree.nodes.items():
        node, top = (shown_as or {}).get(key, data["node"]), tops[data["level"]]
        wide, high = box_size(data["node"])
        boxes[key] = x[key], top + high / 2, wide, high
        paint_node(canvas, boxes[key], node)
        if key == current:
            canvas.ring(*boxes[key])
        below = f"▾{compact(data['hidden'])}" if data["hidden"] else node.tag
        colour = SOFT if data["hidden"] else PURPLE
        canvas.text(x[key], top + high + 11, below, colour=colour, backed=True)
        for child, edge in tree[key].items():
            y = tops[data["level"] + 1]
            move = move_text(edge["move"])
            rail = [(x[key], y - 26), (x[child], y - 26)] if railed[data["level"]] else []
            end = [(x[child], y - 21), (x[child], y - 17 if move else y)]
            points = [(x[key], top + high), *rail, *end]
            canvas.line(points, *((INK, 3.2) if edge["marked"] else (GREY, 1)))
            canvas.text(x[child], y - 10, move, bold=True, colour=INK if edge["marked"] else SOFT)
    return boxes


def fold_key(tree: nx.DiGraph) -> str:
    """What the mark under a folded node means, if there is one."""
    return (
        "▾ counts those folded into a box." if any(n for _, n in tree.nodes(data="hidden")) else ""
    )


def verdict_legend(margins: bool = False, graph: nx.DiGraph | None = None) -> Legend:
    """What the looks mean, and for whom; draws only if `graph` has any."""
    if margins:
        words = "Margin for the player to move:", "gains", "falls behind", "level"
    else:
        words = "For the player to move:", "W wins", "L loses", "D draws"
    draws = graph is None or any(node.look == "draw" for _, node in graph.nodes(data="node"))
    legend = list(zip(("", "win", "loss", "draw"), words, strict=True))
    return legend if draws else legend[:-1]


def fitted_tree(
    search: Search, top: Position, height: float, strategy: bool = False, first: int = 0
) -> nx.DiGraph:
    """As much of the tree below `top` as a picture of this height holds."""
    room = room_for(position_node(search, top, ()), height)
    return folded_tree(search, top, room, strategy, first)


def tree_picture(
    search: Search,
    tree: nx.DiGraph,
    unlabelled: Set[Hashable] = frozenset(),
    current: Hashable = None,
    width: float = WIDTH,
    blank: str = "?",
    targets: Mapping[Hashable, tuple[str, str]] | None = None,
) -> Picture:
    """A game's tree. While some nodes are `unlabelled`, the result and best line stay secret.

    `targets` gives a key and a name to each node that can be clicked.
    """
    game, root = search.game, tree.nodes[()]["node"]
    hidden = root.size - tree.graph["shown"]
    exact = root.size < 10**19
    facts = counted(root.size, "node") if exact else f"{compact(root.size)} nodes"
    if unlabelled:
        tree = tree.copy()
        nx.set_edge_attributes(tree, False, "marked")
    elif root.position == game.start:
        facts += f"; {result(game, search.value(game.start))}"
    else:
        facts += " from here"
    folded = (
        f"Not shown: {counted(hidden, 'node') if exact else compact(hidden)}." if hidden else ""
    )
    canvas = Canvas(titled(game, facts), tree_height(tree) + (22 if hidden else 0), width)
    blanks = {key: replace(tree.nodes[key]["node"], mark=blank, look="plain") for key in unlabelled}
    boxes = paint_tree(canvas, tree, width, blanks, current)
    for node, (key, name) in (targets or {}).items():
        x, y, wide, high = boxes[node]
        canvas.target(x, y, wide + 5, high + 5, key, name)
    legend = verdict_legend(search.margins, tree)
    canvas.legend(legend if unlabelled else [*legend, ("line", "best play")])
    if hidden:
        canvas.legend([("", folded), ("", fold_key(tree))], row=1)
    return canvas.picture(folded)


def graph_picture(graph: nx.DiGraph) -> Picture:
    """A tree that is held in a graph. Where it must be folded, the best line is kept open."""
    root = root_of(graph)
    nodes = nodes_of(graph, root)
    best = {child for _, child, chosen in graph.edges(data="best") if chosen}
    room = room_for(nodes[root], TALL if "game" in graph.graph else TALLEST)
    tree = fold(nodes[root], lambda node: [nodes[key] for key in graph[node.key]], best, room)
    hidden = len(graph) - tree.graph["shown"]
    folded = f"Not shown: {counted(hidden, 'node')}." if hidden else ""
    legend: list[tuple[str, str]] = []
    if marks := {node.mark for node in nodes.values() if node.look in ("win", "loss", "draw")}:
        legend += verdict_legend(not marks <= set("WLD"), tree)
    legend += [("line", "best play")] if best else []
    rows = [legend] if legend else []
    if hidden:
        rows.append([("", folded), ("", fold_key(tree))])
    title = titled(graph.name or "A tree", counted(len(graph), "node"))
    # No wider than it needs, so that a small tree fits a phone and fills a slide.
    slots = {key: slot_width(node) for key, node in tree.nodes(data="node")}
    groups = [*levels_of(tree), [key for key in tree if not tree[key]]]
    needs = [1.5 * sum(map(slots.__getitem__, keys)) for keys in groups]
    needs += [320, text_width(title, 17, True) + 1, *map(legend_width, rows)]
    width = min(WIDTH, round(max(needs)) + 2 * MARGIN)
    canvas = Canvas(title, tree_height(tree) + 22 * (len(rows) - 1), width)
    paint_tree(canvas, tree, width)
    for k, row in enumerate(rows):
        canvas.legend(row, k)
    top = ", ".join(node_lines(nodes[root]))
    return canvas.picture(f"The root is {top}. {folded}")


@public
def draw_tree(game: Game | nx.DiGraph) -> Picture:
    """The tree of any game, with verdicts or margins and the best line. Big trees are folded.

    It also takes a networkx DiGraph that is a tree, whose `name` is then the title. A node shows
    its `label`, or else itself, and its `value` if it has one: True, False or a margin, for the
    player to move. An edge shows its `move`, and is bold if it is `best`.

    >>> from perfect_play import CanIWin
    >>> draw_tree(CanIWin(4, 6))
    Can I Win (4, 6): 33 nodes; the first player wins.
    >>> draw_tree(nx.DiGraph([("ab", "a"), ("ab", "b")], name="Halves"))
    Halves: 3 nodes. The root is ab.
    """
    if isinstance(game, nx.Graph):
        return graph_picture(game)
    search = solver_for(game)
    return tree_picture(search, fitted_tree(search, game.start, TALL))
