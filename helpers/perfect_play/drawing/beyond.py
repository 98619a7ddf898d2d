"""Equal groups, and a walk through a graph."""

import math
from collections.abc import Sequence
from itertools import chain, combinations

import networkx as nx

from perfect_play.drawing.canvas import Canvas
from perfect_play.drawing.glyphs import text_width
from perfect_play.drawing.picture import Picture
from perfect_play.drawing.theme import FAINT, FOOT, GREEN, INK, MARGIN, SOFT, TOP, WIDTH
from perfect_play.engine.words import counted


def groups_picture(
    values: Sequence[int], k: int, groups: Sequence[Sequence[int]] | None
) -> Picture:
    """Each group as a bar, so that equal sums are equal lengths."""
    total = sum(values)
    if groups:
        title = f"{counted(len(groups), 'group')} of {sum(groups[0])}"
    elif total % k:
        title = f"No split: {total} does not divide by {k}"
    else:
        title = f"No split: {total} divides by {k}, but no {k} groups each make {total // k}"
    bars = groups or [values]
    canvas = Canvas(title, TOP + 42 * len(bars) + 10)
    # Every piece gets room for its number first, so tiny ones stay readable beside huge ones.
    room = WIDTH - 2 * MARGIN - 70
    for row, group in enumerate(bars):
        widths = [room * value / max(map(sum, bars)) for value in group]
        least = [text_width(str(value), 16, True) + 8 for value in group]
        if any(wide < need for wide, need in zip(widths, least, strict=True)):
            spare = 1 - sum(least) / room
            widths = [need + wide * spare for wide, need in zip(widths, least, strict=True)]
        edge, y = float(MARGIN), TOP + 20 + 42 * row
        for value, wide in zip(group, widths, strict=True):
            look = ("first", "second")[row % 2] if groups else "plain"
            canvas.box(edge + wide / 2, y, wide - 3, 34, look, [str(value)], 16)
            edge += wide
        canvas.text(edge + 4, y, f"= {sum(group)}", 15, align=0)
    return canvas.picture(f"{[list(group) for group in bars]}")


def laid_out(graph: Sequence[Sequence[int]]) -> nx.Graph:
    """The graph with each node's `place`: a spring layout that keeps them apart, or a circle."""
    shape = nx.Graph(dict(enumerate(map(list, graph))))
    springs = (nx.spring_layout(shape, iterations=200, seed=seed) for seed in range(8))
    for layout in chain(springs, [nx.circular_layout(shape)]):
        place = {node: (290 + 240 * x, TOP + 165 + 138 * y) for node, (x, y) in layout.items()}
        if all(math.dist(a, b) > 66 for a, b in combinations(place.values(), 2)):
            break
    nx.set_node_attributes(shape, place, "place")
    return shape


def walk_picture(shape: nx.Graph, walk: Sequence[int], step: int) -> Picture:
    """The first `step` steps of a walk on a `laid_out` graph, and the states passed through."""
    place: dict[int, tuple[float, float]] = nx.get_node_attributes(shape, "place")
    done = walk[: step + 1]
    title = f"A shortest walk takes {counted(len(walk) - 1, 'step')}. After {step}: node {done[-1]}"
    canvas = Canvas(title, TOP + 330 + FOOT)
    for a, b in shape.edges:
        canvas.line([place[a], place[b]], FAINT, 2)
    for k, (a, b) in enumerate(zip(done, done[1:], strict=False), 1):
        (x0, y0), (x1, y1) = place[a], place[b]
        length = math.hypot(x1 - x0, y1 - y0)
        dx, dy = (x1 - x0) / length, (y1 - y0) / length
        # Each direction keeps to its own side of the edge.
        start, end = (
            (x0 + 26 * dx - 7 * dy, y0 + 26 * dy + 7 * dx),
            (
                x1 - 26 * dx - 7 * dy,
                y1 - 26 * dy + 7 * dx,
            ),
        )
        canvas.arrow([start, end], INK if k == step else GREEN, 2.5)
    for node, (x, y) in place.items():
        canvas.box(x, y, 36, 36, "first" if node in done else "plain", [str(node)], 18)
    canvas.ring(*place[done[-1]], 36, 36)
    canvas.text(600, TOP + 8, "State: node, nodes visited", bold=True, align=0)
    for row, k in enumerate(range(max(0, step - 14), step + 1), 1):
        state = f"{walk[k]}, {{{','.join(map(str, sorted(set(walk[: k + 1]))))}}}"
        canvas.text(600, TOP + 10 + 20 * row, state, colour=INK if k == step else SOFT, align=0)
    canvas.legend([("first", "visited"), ("plain", "not yet"), ("current", "where the walk is")])
    return canvas.picture(f"The walk is {list(walk)}.")
