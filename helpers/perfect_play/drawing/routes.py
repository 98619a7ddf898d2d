"""Edges between nodes that lie anywhere: straight if they can be, or bowed round other nodes."""

import math
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

Point = tuple[float, float]
Area = tuple[float, float, float, float]  # left, top, right, bottom
Rectangle = tuple[float, float, float, float]  # centre x, centre y, width, height

NODE = 36  # the side of a node's box


class Route(NamedTuple):
    """A parabola whose middle lies `bow` to the right of the straight way."""

    start: Point
    end: Point
    bow: float = 0

    def at(self, share: float, aside: float = 0) -> Point:
        """The point that is this share of the way along, and `aside` to the right."""
        (x0, y0), (x1, y1) = self.start, self.end
        out = (4 * self.bow * share * (1 - share) + aside) / math.dist(self.start, self.end)
        return x0 + share * (x1 - x0) - out * (y1 - y0), y0 + share * (y1 - y0) + out * (x1 - x0)

    def points(self, trim: float = 0, aside: float = 0) -> list[Point]:
        """The line to draw, stopping about `trim` short of each end."""
        first = trim / math.hypot(math.dist(self.start, self.end), 4 * self.bow)
        pieces = 12 if self.bow else 1
        return [self.at(first + (1 - 2 * first) * k / pieces, aside) for k in range(pieces + 1)]

    def between(self, first: Rectangle, last: Rectangle, aside: float = 0) -> list[Point]:
        """The part of the line that lies outside the boxes at its two ends."""
        points = [self.at(k / 90, aside) for k in range(91)]
        points = [p for p in points if not _inside(p, first) and not _inside(p, last)]
        return [*points[:-1:4], points[-1]]

    def reversed(self) -> "Route":
        """The same curve, from its other end."""
        return Route(self.end, self.start, -self.bow)

    def clearance(self, boxes: Sequence[Rectangle]) -> float:
        """How near it comes to any box but its own two. At 1 there is just room for an arrow."""
        others = [box for box in boxes if box[:2] not in (self.start, self.end)]
        gaps = (_gap(box, a, b) for a, b in pairwise(self.points()) for box in others)
        return min(gaps, default=math.inf)


def _inside(point: Point, box: Rectangle) -> bool:
    (x, y), (middle, level, wide, high) = point, box
    return abs(x - middle) < wide / 2 + 3 and abs(y - level) < high / 2 + 3


def _gap(box: Rectangle, a: Point, b: Point) -> float:
    """From a box's centre to a straight piece, in radii of an oval that lies round the box."""
    x, y, wide, high = box
    start, end = (
        complex((u - x) / (0.7 * wide + 9), (v - y) / (0.7 * high + 9)) for u, v in (a, b)
    )
    return abs(start + (end - start) * min(1, max(0, (start / (start - end)).real)))


def boxes_at(places: Iterable[Point], size: tuple[float, float] = (NODE, NODE)) -> list[Rectangle]:
    """A box of one size at each place."""
    return [(*place, *size) for place in places]


def route(start: Point, end: Point, boxes: Sequence[Rectangle], area: Area) -> Route:
    """The straightest route within the area that keeps clear of the boxes, or else the clearest.

    >>> route((0, 0), (200, 0), boxes_at([(100, 10)]), (0, -99, 200, 99)).bow
    -30
    """
    left, top, right, bottom = area
    away = {box: _gap(box, start, end) * (0.7 * min(box[2:]) + 9) - max(box[2:]) for box in boxes}
    tried = []
    for bow in sorted(range(-150, 151, 10), key=abs):
        way = Route(start, end, bow)
        if not bow or all(left <= x <= right and top <= y <= bottom for x, y in way.points()):
            clearance = way.clearance([box for box in boxes if away[box] <= abs(bow)])
            if clearance >= 1:
                return way
            tried.append((clearance, way))
    return max(tried)[1]


def arrow_between(
    first: Rectangle, last: Rectangle, boxes: Sequence[Rectangle], area: Area, both_ways: bool
) -> list[Point]:
    """From one box's border to another's, or its own. Of `both_ways`, each keeps to its side."""
    if first != last:
        return route(first[:2], last[:2], boxes, area).between(first, last, 6 * both_ways)
    x, y, wide, high = first
    turns = (math.pi * (0.5 - 0.15 * k) for k in range(11))  # round its top right corner
    return [(x + wide / 2 + 11 * math.cos(t), y - high / 2 + 11 * math.sin(t)) for t in turns]


def fitted(points: Sequence[Point], area: Area, stretch: float = 1) -> list[Point]:
    """The points centred in the area, as large as they fit. One axis may grow `stretch` more."""
    left, top, right, bottom = area
    xs, ys = zip(*points, strict=True)
    across = (right - left) / (max(xs) - min(xs) or 1e-9)
    down = (bottom - top) / (max(ys) - min(ys) or 1e-9)
    across, down = min(across, stretch * down), min(down, stretch * across)
    x0, y0 = (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2
    return [
        ((left + right) / 2 + (x - x0) * across, (top + bottom) / 2 + (y - y0) * down)
        for x, y in points
    ]


def state_text(stops: Sequence[int]) -> str:
    """Where a journey has got to, and where it has been.

    >>> state_text([2, 0, 1, 0])
    '0, {0,1,2}'
    """
    return f"{stops[-1]}, {{{','.join(map(str, sorted(set(stops))))}}}"
