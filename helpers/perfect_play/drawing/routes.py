"""Edges between nodes that lie anywhere: straight if they can be, or bowed round other nodes."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

Point = tuple[float, float]
Area = tuple[float, float, float, float]  # left, top, right, bottom

NODE = 36  # the side of a node's box
APART = 66  # between two nodes' centres: room for their boxes and an arrow
CLEAR = 34  # from a node's centre: past its corners, with room for an arrow beside the edge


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

    def reversed(self) -> "Route":
        """The same curve, from its other end."""
        return Route(self.end, self.start, -self.bow)

    def clearance(self, places: Sequence[Point]) -> float:
        """How near it comes to any of these places, apart from its own ends."""
        others = [place for place in places if place not in (self.start, self.end)]
        gaps = (_gap(place, a, b) for a, b in pairwise(self.points()) for place in others)
        return min(gaps, default=math.inf)


def _gap(place: Point, a: Point, b: Point) -> float:
    """From a place to the nearest point of a straight piece."""
    along, towards = complex(*b) - complex(*a), complex(*place) - complex(*a)
    return abs(towards - along * min(1, max(0, (towards / along).real)))


def route(start: Point, end: Point, places: Sequence[Point], area: Area) -> Route:
    """The straightest route within the area that keeps clear of the places, or else the clearest.

    >>> route((0, 0), (200, 0), [(100, 10)], (0, -99, 200, 99)).bow
    -30
    """
    left, top, right, bottom = area
    tried = []
    for bow in sorted(range(-150, 151, 10), key=abs):
        way = Route(start, end, bow)
        if not bow or all(left <= x <= right and top <= y <= bottom for x, y in way.points()):
            if (clearance := way.clearance(places)) >= CLEAR:
                return way
            tried.append((clearance, way))
    return max(tried)[1]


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
