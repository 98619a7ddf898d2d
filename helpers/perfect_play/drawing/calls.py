"""Recorded calls: as a tree or as distinct positions, whole or at one moment of the run."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import networkx as nx

from perfect_play.drawing.canvas import Canvas, titled
from perfect_play.drawing.glyphs import shorten, text_width
from perfect_play.drawing.picture import Picture
from perfect_play.drawing.positions import fit_graph, graph_height, paint_graph
from perfect_play.drawing.theme import FAINT, FOOT, LINE, MARGIN, TOP, WIDTH
from perfect_play.drawing.trees import BODY, TALL, fold_key, paint_tree, room_for, tree_height
from perfect_play.engine.errors import public
from perfect_play.engine.folding import Node, fold
from perfect_play.engine.words import counted
from perfect_play.recording.calls import call_text
from perfect_play.recording.notation import value_text

SIDE = 190  # the width of the stack and the memo


@dataclass(frozen=True)
class Moment:
    """A point in a run: the call in hand, how many have begun, and those that have returned."""

    call: int
    begun: int
    returned: tuple[int, ...]


def _named(calls: nx.DiGraph, number: int) -> bool:
    """Does this call need its function's name, to be told from the others?"""
    return bool(
        calls.nodes[number]["name"] != calls.graph["name"] or not calls.nodes[number]["texts"]
    )


def _gives_verdicts(calls: nx.DiGraph) -> bool:
    """Can True and False be for the player to move? Then no call that loses made one that lost."""
    if "verdicts" not in calls.graph:
        lost = {number for number, result in calls.nodes(data="result") if result is False}
        calls.graph["verdicts"] = not any(a in lost and b in lost for a, b in calls.edges)
    return bool(calls.graph["verdicts"])


def name_the_ends(calls: nx.DiGraph, args: Sequence[Any]) -> None:
    """If the calls narrow the one row in `args` an end at a time, put that end on each edge."""
    rows = [arg for arg in args if isinstance(arg, str | list | tuple)]
    spans = {number: tuple(given.values()) for number, given in calls.nodes(data="arguments")}
    if len(rows) != 1 or any(list(map(type, span)) != [int, int] for span in spans.values()):
        return
    ends = {}
    for a, b in calls.edges if spans[0] == (0, len(rows[0]) - 1) else ():
        i, j = spans[a]
        if i > j or spans[b] not in ((i + 1, j), (i, j - 1)):
            return
        ends[a, b] = value_text(rows[0][i if spans[b][0] > i else j])
    nx.set_edge_attributes(calls, ends, "move")
    calls.graph["edges"] = "On each edge is the end that the call takes off." if ends else ""


def _mask_keys(calls: nx.DiGraph) -> list[str]:
    """How to read each mask."""
    binary = any(text.startswith("0b") for _, texts in calls.nodes(data="texts") for text in texts)
    return [
        f"{name} is in binary, after “0b”: its last digit is bit 0."
        if binary
        else f"{name} is shown as a set, with {first} for bit 0, {first + 1} for bit 1, and so on."
        for name, first in calls.graph["masks"].items()
        if binary or first is not None
    ]


def call_node(calls: nx.DiGraph, number: int) -> Node:
    """A call as it looks once the run is over."""
    data = calls.nodes[number]
    texts, result = data["texts"], data["result"]
    short = len(texts) <= 2 and all(text.lstrip("-").isdigit() for text in texts)
    half = len(texts) if short else (len(texts) + 1) // 2
    label = "\n".join(filter(None, (", ".join(texts[:half]), ", ".join(texts[half:]))))
    if _named(calls, number):
        whole = call_text(calls, number)
        label = whole if len(whole) <= 14 else whole.replace("(", "\n(", 1)
    look = "plain" if result is False else "value"
    if isinstance(result, bool) and _gives_verdicts(calls):
        look = "win" if result else "loss"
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
    collided = {first[k]: k for k, other in calls.nodes(data="borrowed") if other is not None}
    for number, level in nx.shortest_path_length(graph, 0).items():
        node = call_node(calls, collided.get(number, number))
        graph.nodes[number].update(level=level, node=node)
    return graph


def _paint_side(canvas: Canvas, calls: nx.DiGraph, moment: Moment) -> None:
    def arguments(number: int) -> str:
        bare = ", ".join(calls.nodes[number]["texts"])
        return call_text(calls, number) if _named(calls, number) else bare

    def entry(data: dict[str, Any], number: int) -> str:
        value = shorten(value_text(data["result"]), 60)
        return f"{shorten(data['key'] or arguments(number), SIDE - 70)} → {value}"

    stack = [arguments(number) for number in stack_at(calls, moment.call)]
    writers = (number for number in moment.returned if calls.nodes[number]["stored"])
    stored = list({calls.nodes[number]["entry"]: number for number in writers}.values())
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


def _lines(sentences: list[str]) -> list[str]:
    lines: list[str] = []
    for sentence in filter(None, sentences):
        if lines and text_width(f"{lines[-1]} {sentence}") < WIDTH - 2 * MARGIN:
            sentence = f"{lines.pop()} {sentence}"
        lines.append(sentence)
    return lines


def calls_picture(
    calls: nx.DiGraph,
    moment: Moment | None = None,
    merge: bool = False,
    body: float = BODY,
    live: bool = False,
) -> Picture:
    """A recording. At a `moment`, the stack and the memo stand beside it.

    If it is `live`, each call can be clicked, and its key is its number.
    """
    nodes = calls.nodes.values()
    distinct = sum(not data["repeat"] for data in nodes)
    hits = sum(data["hit"] for data in nodes)
    collisions = [number for number, other in calls.nodes(data="borrowed") if other is not None]
    # Where the code has a `position` and something else besides, the two together need a word.
    word = "state" if {"position"} < set(calls.graph["parameters"]) else "position"
    facts = f"{counted(len(calls), 'call')}, {counted(distinct, f'distinct {word}')}"
    facts += f", {counted(hits, 'cache hit')}" if hits else ""
    parameters = f"({', '.join(calls.graph['parameters'])})"
    signature = " and ".join(name + parameters for name in calls.graph["name"].split(" and "))
    width = WIDTH - SIDE - 8 if moment else WIDTH
    focus = moment.call if moment else next(iter(collisions), 0)
    if merge:
        graph = fit_graph(_merged(calls), width)
        hidden, height = distinct - len(graph), graph_height(graph)
    else:
        graph = _tree(calls, focus, body, width)
        hidden, height = len(calls) - graph.graph["shown"], tree_height(graph)
    notes = [*calls.graph["notes"], *([f"Not shown: {hidden:,}."] if hidden else [])]
    keys = [fold_key(graph), calls.graph.get("edges", ""), *_mask_keys(calls)]
    footnotes = _lines(notes + keys)
    if moment:
        height = max(height, TOP + BODY - 10 + FOOT)
    canvas = Canvas(titled(signature, facts), height + 22 * len(footnotes))
    returned = set(moment.returned if moment else ())
    shown: dict[Hashable, Node] = {
        key: _at_moment(node, moment, returned) for key, node in graph.nodes(data="node")
    }
    if merge:
        nx.set_node_attributes(graph, shown, "node")
        boxes = paint_graph(canvas, graph, width, calls.nodes[focus]["first"] if moment else None)
    else:
        boxes = paint_tree(canvas, graph, width, shown, focus if moment else None)
    for key, box in boxes.items() if live else ():
        if isinstance(key, int):
            canvas.target(*box, str(key), f"call {key + 1}, {call_text(calls, key)}")
    if moment:
        _paint_side(canvas, calls, moment)
    legend = [("", "A box shows what a call returned, then its arguments.")]
    if hits > len(collisions) and not merge:
        legend.append(("hit", "cache hit"))
    if collisions:
        legend.append(("wrong", f"hit on another {word}'s entry"))
    elif not merge and any(data["repeat"] and not data["hit"] for data in nodes):
        legend.append(("", f"“again”: a {word} seen before"))
    canvas.legend(legend)
    for row, footnote in enumerate(reversed(footnotes), 1):
        canvas.legend([("", footnote)], row=row)
    if calls.graph["complete"]:
        notes.insert(0, f"The answer is {value_text(calls.graph['answer'])}.")
    return canvas.picture(" ".join(notes))


@public
def draw_calls(calls: nx.DiGraph) -> Picture:
    """The tree that `record_calls` gave, with repeats and cache hits marked."""
    if not isinstance(calls, nx.DiGraph) or "parameters" not in calls.graph:
        raise TypeError("draw_calls needs a recording: draw_calls(record_calls(function, …)).")
    return calls_picture(calls, body=TALL)
