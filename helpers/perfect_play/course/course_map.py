"""The course as a picture: each lesson below those that it needs."""

from collections.abc import Collection, Iterable, Mapping
from statistics import mean
from typing import NamedTuple

import networkx as nx

from perfect_play.course.routes import LESSONS
from perfect_play.drawing.canvas import Canvas
from perfect_play.drawing.glyphs import text_width
from perfect_play.drawing.layout import pack
from perfect_play.drawing.picture import Picture
from perfect_play.drawing.routes import Rectangle
from perfect_play.drawing.theme import FAINT, FOOT, INK, TOP, WIDTH

HIGH, STEP, GAP = 38, 66, 10
LANE = 8  # The room for a line that passes through a level
LEGEND = [
    ("first", "all passed"),
    ("hit", "begun"),
    ("plain", "on your route"),
    ("empty", "off it"),
    ("current", "next"),
    ("", "An arrow leads to a lesson that builds on this one."),
]


class Stop(NamedTuple):
    """How far one lesson has got."""

    passed: int
    exercises: int
    due: int
    is_begun: bool

    def __str__(self) -> str:
        due = f", {self.due} due" if self.due else ""
        return f"{self.passed} of {self.exercises} passed{due}"


def draw_map(
    title: str, stops: Mapping[int, Stop], route: Collection[int], after: int | None
) -> Picture:
    """The map of these lessons, with a ring round the one that comes next."""
    needs = nx.DiGraph((need, number) for number in stops for need in LESSONS[number].needs)
    texts = {n: (f"{n:02} {LESSONS[n].title}", str(stop)) for n, stop in stops.items()}
    widths = {n: max(text_width(a, bold=True), text_width(b)) + 14 for n, (a, b) in texts.items()}
    graph = nx.transitive_reduction(needs)
    boxes = _laid_out(graph, widths)
    canvas = Canvas(title, max(box[1] for box in boxes.values()) + HIGH / 2 + FOOT + 8)
    for need, number in sorted(graph.edges):
        passes = [key for key in boxes if isinstance(key, tuple) and key[1:] == (need, number)]
        points = [(boxes[need][0], boxes[need][1] + HIGH / 2)]
        points += [(boxes[k][0], boxes[k][1] + end * HIGH / 2) for k in passes for end in (-1, 1)]
        # Arrows into one box land apart, each on the side that it comes from.
        x, y, wide, _ = boxes[number]
        aside = max(-wide / 3, min(wide / 3, (points[-1][0] - x) / 4))
        points.append((x + aside, y - HIGH / 2 - 2))
        is_on_route = need in route and number in route
        canvas.arrow(points, INK if is_on_route else FAINT, 1.6 if is_on_route else 1.2)
    for number, stop in stops.items():
        look = "plain" if number in route else "empty"
        if stop.is_begun:
            look = "first" if stop.passed == stop.exercises else "hit"
        canvas.box(*boxes[number], look, texts[number], bold=number in route)
        if number == after:
            canvas.ring(*boxes[number])
    canvas.legend(LEGEND)
    return canvas.picture("A map of the lessons, each below those that it needs.")


def _laid_out(needs: nx.DiGraph, widths: Mapping[int, float]) -> dict[object, Rectangle]:
    """A box for each lesson, and under (level, need, lesson) a lane for each arrow that passes."""
    boxes: dict[object, Rectangle] = {}
    above: dict[tuple[int, int], float] = {}  # For each arrow under way, its x on the last level
    waiting, level = needs.copy(), 0
    while waiting:
        ready = sorted(number for number, count in waiting.in_degree if not count)
        # A level that would be too wide leaves its later lessons to the next.
        while ready[1:] and _width(ready, widths, above) > WIDTH:
            ready.pop()
        wishes: dict[object, float] = {
            (level, *arrow): x for arrow, x in above.items() if arrow[1] not in ready
        }
        for number in ready:
            wishes[number] = mean(
                [above[need, number] for need in needs.pred[number]] or [WIDTH / 2]
            )
        keys = sorted(wishes, key=wishes.__getitem__)
        wides = [widths[key] if isinstance(key, int) else LANE for key in keys]
        xs = pack([wishes[key] for key in keys], [wide + GAP for wide in wides], WIDTH)
        above = {}
        for key, x, wide in zip(keys, xs, wides, strict=True):
            boxes[key] = x, TOP + HIGH / 2 + level * STEP, wide, HIGH
            arrows = [key[1:]] if isinstance(key, tuple) else needs.out_edges(key)
            above |= dict.fromkeys(arrows, x)
        waiting.remove_nodes_from(ready)
        level += 1
    return boxes


def _width(
    level: list[int], widths: Mapping[int, float], arrows: Iterable[tuple[int, int]]
) -> float:
    lanes = sum(end not in level for _, end in arrows)
    return sum(widths[number] + GAP for number in level) + lanes * (LANE + GAP)
