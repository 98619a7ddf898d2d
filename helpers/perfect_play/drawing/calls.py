"""Recorded calls: as a tree or as distinct positions, whole or at one moment of the run."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from typing import Any

import networkx as nx

from perfect_play.drawing.canvas import Canvas
from perfect_play.drawing.glyphs import shorten
from perfect_play.drawing.picture import Picture
from perfect_play.drawing.positions import fit_graph, graph_height, paint_graph
from perfect_play.drawing.theme import FAINT, FOOT, INK, LINE, MARGIN, RED, SOFT, TOP, WIDTH
from perfect_play.drawing.trees import (
    BODY,
    TALL,
    fold_key,
    paint_tree,
    room_for,
    titled,
    tree_height,
    verdict_legend,
)
from perfect_play.engine.folding import Node, fold
from perfect_play.engine.masks import members, set_text
from perfect_play.engine.search import solver_for
from perfect_play.engine.trees import position_node
from perfect_play.engine.words import counted, joined
from perfect_play.problems.can_i_win.keys import KeyTrial
from perfect_play.problems.can_i_win.rules import CanIWin
from perfect_play.runtime.calls import value_text

SIDE = 190  # the width of the stack and the memo


@dataclass(frozen=True)
class Moment:
    """A point in a run: the call in hand, how many have begun, and those that have returned."""

    call: int
    begun: int
    returned: tuple[int, ...]


def call_node(calls: nx.DiGraph, number: int) -> Node:
    """A call as it looks once the run is over."""
    data = calls.nodes[number]
    texts, result = data["texts"], data["result"]
    short = len(texts) <= 2 and all(text.lstrip("-").isdigit() for text in texts)
    half = len(texts) if short else (len(texts) + 1) // 2
    label = "\n".join(filter(None, (", ".join(texts[:half]), ", ".join(texts[half:]))))
    look = "win" if result is True else "loss" if result is False else "value"
    tag = "again" if data["repeat"] else ""
    if data["hit"]:
        look, tag = ("hit", "hit") if data["borrowed"] is None else ("wrong", "collision")
    mark = shorten(
        ("→ " if not isinstance(result, bool) else "") + value_text(result).replace("-", "−"),
        110,
        bold=True,
    )
    if not data["finished"]:
        look, mark = "plain", "…"
    move = next((edge["move"] for edge in calls.pred[number].values()), "")
    return Node(number, label, mark, look, move, data["size"], tag)


def stack_at(calls: nx.DiGraph, number: int) -> list[int]:
    """The calls that are under way during this one, outermost first."""
    stack = [number]
    while callers := list(calls.pred[stack[-1]]):
        stack.append(callers[0])
    return stack[::-1]


def _at_moment(node: Node, moment: Moment | None, returned: set[int]) -> Node:
    if moment is None or not isinstance(node.key, int) or node.key in returned:
        return node
    if node.key < moment.begun:
        return replace(node, look="plain", mark="…", tag=node.tag if node.tag == "again" else "")
    return replace(node, look="ghost", mark=" ", tag="")


def _tree(calls: nx.DiGraph, focus: int, height: float, width: float) -> nx.DiGraph:
    room = room_for(call_node(calls, 0), height, width)
    stack = stack_at(calls, focus)[-room.levels :]  # a deep stack scrolls off the top

    def children_of(parent: Node) -> list[Node]:
        return [call_node(calls, child) for child in calls[parent.key]]

    return fold(call_node(calls, stack[0]), children_of, set(stack), room)


def _merged(calls: nx.DiGraph) -> nx.DiGraph:
    first = dict(calls.nodes(data="first"))
    graph = nx.DiGraph()
    graph.add_nodes_from(sorted(set(first.values())))
    graph.add_edges_from((first[a], first[b], data) for a, b, data in calls.edges(data=True))
    for number, level in nx.shortest_path_length(graph, 0).items():
        graph.nodes[number].update(level=level, node=call_node(calls, number))
    return graph


def _paint_side(canvas: Canvas, calls: nx.DiGraph, moment: Moment) -> None:
    def arguments(number: int) -> str:
        return ", ".join(calls.nodes[number]["texts"])

    def entry(data: dict[str, Any], number: int) -> str:
        value = shorten(value_text(data["result"]), 60)
        return f"{shorten(data['key'] or arguments(number), SIDE - 70)} → {value}"

    stack = [arguments(number) for number in stack_at(calls, moment.call)]
    stored = [number for number in moment.returned if calls.nodes[number]["stored"]]
    memo = [entry(calls.nodes[number], number) for number in stored[-9:]]
    x = WIDTH - SIDE
    canvas.line([(x - 8, TOP), (x - 8, TOP + 20 * LINE)], FAINT)
    for row, heading, count, lines in (
        (0, "Stack", len(stack), stack[-6:]),
        (9, "Memo", len(stored), memo),
    ):
        y = TOP + 8 + row * LINE
        canvas.text(x, y, f"{heading} ({count:,})", bold=True, align=0)
        earlier = [f"… {count - len(lines):,} earlier"] if count > len(lines) else []
        for k, line in enumerate(earlier + lines or ["empty"], 1):
            canvas.text(x, y + k * LINE + 2, shorten(line, SIDE - 2), align=0)


def calls_picture(
    calls: nx.DiGraph, moment: Moment | None = None, merge: bool = False, body: float = BODY
) -> Picture:
    """A recording. At a `moment`, the stack and the memo stand beside it."""
    nodes = calls.nodes.values()
    distinct = sum(not data["repeat"] for data in nodes)
    hits = sum(data["hit"] for data in nodes)
    collisions = [number for number, other in calls.nodes(data="borrowed") if other is not None]
    facts = f"{counted(len(calls), 'call')}, {counted(distinct, 'distinct position')}"
    facts += f", {counted(hits, 'cache hit')}" if hits else ""
    signature = f"{calls.graph['name']}({', '.join(calls.graph['parameters'])})"
    width = WIDTH - SIDE - 8 if moment else WIDTH
    focus = moment.call if moment else next(iter(collisions), 0)
    if merge:
        graph = fit_graph(_merged(calls), width)
        hidden, height = distinct - len(graph), graph_height(graph)
    else:
        graph = _tree(calls, focus, body, width)
        hidden, height = len(calls) - graph.graph["shown"], tree_height(graph)
    notes = [*calls.graph["notes"], *([f"Not shown: {hidden:,}."] if hidden else [])]
    keys = [fold_key(graph), "In a mask, bit 0 is shown as 1." if calls.graph["masks"] else ""]
    footnote = " ".join(filter(None, notes + keys))
    if moment:
        height = max(height, TOP + BODY - 10 + FOOT)
    canvas = Canvas(titled(signature, facts), height + 22 * bool(footnote))
    returned = set(moment.returned if moment else ())
    shown: dict[Hashable, Node] = {
        key: _at_moment(node, moment, returned) for key, node in graph.nodes(data="node")
    }
    if merge:
        nx.set_node_attributes(graph, shown, "node")
        paint_graph(canvas, graph, width, calls.nodes[focus]["first"] if moment else None)
    else:
        paint_tree(canvas, graph, width, shown, focus if moment else None)
    if moment:
        _paint_side(canvas, calls, moment)
    legend = [("", "A box shows what a call returned, then its arguments.")]
    if not merge:
        if hits > len(collisions):
            legend.append(("hit", "cache hit"))
        if collisions:
            legend.append(("wrong", "hit on another position's entry"))
        elif any(data["repeat"] and not data["hit"] for data in nodes):
            legend.append(("", "“again”: a position seen before"))
    canvas.legend(legend)
    canvas.legend([("", footnote)], row=1)
    if calls.graph["complete"]:
        notes.insert(0, f"The answer is {value_text(calls.graph['answer'])}.")
    return canvas.picture(" ".join(notes))


def draw_calls(calls: nx.DiGraph) -> Picture:
    """The tree that `record_calls` gave, with repeats and cache hits marked."""
    if not isinstance(calls, nx.DiGraph) or "parameters" not in calls.graph:
        raise TypeError("draw_calls needs a recording: draw_calls(record_calls(function, …)).")
    return calls_picture(calls, body=TALL)


def key_picture(game: CanIWin, key_name: str, trial: KeyTrial) -> Picture:
    """The first two positions that wrongly share a cache entry, or word that there are none."""
    search = solver_for(game)
    truth = search.value(0) > 0
    outcome = "right" if trial.answer == truth else "wrong"
    outcome += ", by luck" if trial.answer == truth and trial.collision is not None else ""
    canvas = Canvas(f"{game} keyed on ({key_name}) answers {trial.answer}: {outcome}", 300)
    work = f"The memo ends with {trial.entries} entries and was hit {trial.hits} times."
    canvas.text(MARGIN, TOP + 8, work, colour=SOFT, align=0)
    if trial.collision is None:
        words = "In this game, no position was handed an entry that has the other verdict."
        canvas.text(WIDTH / 2, 160, words, 17)
        return canvas.picture(words)
    *masks, key = trial.collision
    canvas.box(WIDTH / 2, 155, 170, 56, "hit", ["one entry", f"key {value_text(key)}"], 17)
    pools = []
    for mask, x, role in zip(masks, (140, WIDTH - 140), ("writes", "reads"), strict=True):
        node = position_node(search, mask, mask)
        pools.append(f"pool {set_text(game.pool(mask))}")
        canvas.text(x, 96, f"after picking {joined(members(mask))}", colour=SOFT)
        lines = [node.mark, pools[-1], f"{game.remaining(mask)} to go"]
        canvas.box(x, 155, 220, 84, node.look, lines, 18)
        winning = [option.move for option in search.options(mask) if option.value > 0]
        canvas.text(x, 215, f"picking {winning[0]} wins" if winning else "every pick loses", 16)
        left, colour = (256, INK) if role == "writes" else (521, RED)
        canvas.arrow([(left, 155), (left + 83, 155)], colour, 2.5)
        canvas.text(left + 41, 138, role, bold=True, colour=colour)
    canvas.legend(verdict_legend(game)[:3])
    return canvas.picture(f"The {pools[0]} and the {pools[1]} share the key {value_text(key)}.")
