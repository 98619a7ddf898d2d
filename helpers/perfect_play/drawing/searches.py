"""A game's tree, with what a search has visited and what it has cut off."""

from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import replace
from typing import Any

import networkx as nx

from perfect_play.drawing.canvas import Canvas, titled
from perfect_play.drawing.picture import Picture
from perfect_play.drawing.theme import WIDTH
from perfect_play.drawing.trees import BODY, TALL, paint_tree, room_for, tree_height
from perfect_play.engine.folding import Node, fold
from perfect_play.engine.game import Position
from perfect_play.engine.rules import Rules, label_of
from perfect_play.engine.words import counted, signed
from perfect_play.recording.searches import Event, Line, Recording, Window, is_number
from perfect_play.runtime.values import clip, show

_ANY_WINDOW = "+00..+00"


def value_words(value: Any) -> str:
    """What a call returned."""
    return signed(value) if is_number(value) else clip(show(value), 12)


def place_words(line: Line) -> str:
    """A node, by the moves that lead to it."""
    moves = line if len(line) <= 9 else ("…", *line[-8:])
    return f"the position after {' → '.join(moves)}" if line else "the start"


class Progress:
    """What is known after some of a search's events."""

    def __init__(self, events: Sequence[Event]) -> None:
        self.visited = {event.line for event in events}
        self.marks: dict[Line, str] = {}  # of the nodes whose calls have returned
        self.windows: dict[Line, Window | None] = {}
        self.given: dict[Line, Window | None] = {}  # the windows as their calls began
        for line, returns, value, window, above in events:
            self.windows[line] = window
            if returns:
                self.marks[line] = _bound(value, self.given.get(line)) + value_words(value)
            else:
                self.given[line] = window
                self.marks.pop(line, None)
            if above:
                self.windows[line[:-1]] = above


def _bound(value: Any, window: Window | None) -> str:
    """A value that is not inside the window which its call was given is only a bound."""
    if not window or not is_number(value) or window[0] < value < window[1]:
        return ""
    return "≥" if value >= window[1] else "≤"


def _folded(rules: Rules, recording: Recording, whole: Progress, focus: Line) -> nx.DiGraph:
    """As much of the tree as fits, down to the focus."""
    # Every box has room for any value and count, so that its width gives nothing away.
    widest, most = max(whole.marks.values(), key=len, default=" "), len(whole.visited) + 1
    tag = _ANY_WINDOW if any(whole.windows.values()) else ""

    def node(line: Line, position: Position) -> Node:
        label, move = label_of(rules.game, position), line[-1] if line else ""
        if not rules.moves(position):
            mark = whole.marks.get(line, "").lstrip("≥≤") or signed(rules.ending(position))
            return Node(line, label, mark, move=move, position=position)
        if tag and not label:  # Then the window stands in its place, clear of the edges.
            return Node(line, tag, widest, "plain", move, most, "", position)
        return Node(line, label, widest, "plain", move, most, tag, position)

    def children_of(parent: Node) -> list[Node]:
        line: Any = parent.key
        steps = {str(step.move): step.position for step in rules.steps(parent.position)}
        return [node((*line, move), position) for move, position in steps.items()]

    room = room_for(node((), recording.positions[()]), TALL if tag else BODY)
    top = focus[: max(0, len(focus) + 1 - room.levels)]
    path = {focus[:k] for k in range(len(focus) + 1)}
    return fold(node(top, recording.positions[top]), children_of, path, room)


def _count_folded(tree: nx.DiGraph, visited: set[Line]) -> None:
    """Let each box count the visited nodes that are folded into it."""
    top = next(iter(tree))
    folded: Counter[Hashable] = Counter()
    for line in visited:
        if line[: len(top)] == top and line not in tree:
            shown = next(line[:k] for k in reversed(range(len(line))) if line[:k] in tree)
            folded[("more", shown) if ("more", shown) in tree else shown] += 1
    nx.set_node_attributes(tree, {key: folded[key] for key in tree}, "hidden")


def _hits(recording: Recording, seen: int | None) -> dict[Line, Line]:
    """Each node that returned with no move made, and where its position had been searched."""
    searched: dict[Position, Line] = {}
    opened, hits = set(), {}
    for line, returns, *_ in recording.events[:seen]:
        position = recording.positions[line]
        if not returns:
            opened.add(line[:-1])
        elif line in opened:
            searched[position] = line
        elif position in searched:
            hits[line] = searched[position]
    return hits


def search_picture(
    rules: Rules, recording: Recording, seen: int | None, focus: Line = (), live: bool = True
) -> Picture:
    """The search after `seen` events, with a ring round the focus; or, for None, all of it.

    If it is `live`, each node that the search ever visits is a target, whose key is its `repr`.
    """
    whole = Progress(recording.events)
    now = whole if seen is None else Progress(recording.events[:seen])
    tree = _folded(rules, recording, whole, focus)
    _count_folded(tree, now.visited)
    shown: dict[Hashable, Node] = {}
    hits = {line: first for line, first in _hits(recording, seen).items() if line in tree}
    for line, node in tree.nodes(data="node"):
        is_visited = line in now.visited
        for parent in tree.pred[line]:
            tree.edges[parent, line]["marked"] = is_visited
        if node.look == "more":
            continue
        is_past = seen is None or any(line[:k] in now.marks for k in range(len(line)))
        look = "hit" if line in hits else "first" if is_visited else "ghost" if is_past else "plain"
        windows = now.given if seen is None else now.windows if line == focus[: len(line)] else {}
        window = windows.get(line)
        tag = "..".join(map(signed, window)) if window and node.size > 1 else ""
        mark = node.mark if node.size == 1 else now.marks.get(line, " ")
        label, tag = (tag or " ", "") if node.label == _ANY_WINDOW else (node.label, tag)
        shown[line] = replace(node, label=label, mark=mark, look=look, tag=tag)
    facts = f"the search visits {counted(len(whole.visited), 'position')}"
    facts += f", and returns {value_words(recording.result)}"
    if seen is not None:
        facts = f"{counted(len(now.visited), 'position')} visited so far"
        if window := now.windows.get(focus):
            facts += f"; in the ring, alpha is {signed(window[0])} and beta is {signed(window[1])}"
    canvas = Canvas(titled(rules.game, facts), tree_height(tree) + 22)
    boxes = paint_tree(canvas, tree, WIDTH, shown, None if seen is None else focus)
    twins = [boxes[first] for first in dict.fromkeys(hits.values()) if first in boxes]
    for box in twins:
        canvas.ring(*box, "read")
    for line in filter(whole.visited.__contains__, tree) if live else ():
        x, y, wide, high = boxes[line]
        canvas.target(x, y, wide + 5, high + 5, repr(line), f"Go to {place_words(line)}")
    looks = [("first", "visited"), ("ghost", "never visited"), ("plain", "not reached yet")]
    looks = looks[:2] if seen is None else looks
    looks += [("hit", "answered with no move")] * bool(hits)
    canvas.legend(looks + [("read", "the same position")] * bool(twins), row=1)
    keys = ["A box shows what its call returned."]
    if any(whole.windows.values()):
        keys.append(f"Under that is alpha..beta{', as its call began' * (seen is None)}.")
    if any(hidden for _, hidden in tree.nodes(data="hidden")):
        keys.append("▾ counts the visits folded into it.")
    canvas.legend([("", " ".join(keys))])
    return canvas.picture()
