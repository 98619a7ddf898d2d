"""Round trips, as the reader's function finds them."""

import math
import random
from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate, pairwise, product

from perfect_play.drawing.canvas import Canvas
from perfect_play.drawing.glyphs import text_width
from perfect_play.drawing.networks import spread
from perfect_play.drawing.picture import Picture
from perfect_play.drawing.routes import NODE, Point, Route, boxes_at, fitted, route, state_text
from perfect_play.drawing.theme import FAINT, FOOT, GREEN, INK, LOOKS, MARGIN, SOFT, TOP, WIDTH
from perfect_play.engine.arguments import MAX_NUMBER, listed, whole, wholes
from perfect_play.engine.errors import public
from perfect_play.engine.words import counted, joined
from perfect_play.problems.walks.solver import distances, shortest_tour, tour_length
from perfect_play.runtime.guard import function_of, guarded
from perfect_play.runtime.values import show
from perfect_play.widgets.answers import numbers_in
from perfect_play.widgets.controls import Stepper
from perfect_play.widgets.panel import Panel, row_of

HIGH = 330
AREA = MARGIN, TOP, 556, TOP + HIGH
CENTRES = 34, TOP + 26, 530, TOP + HIGH - 26
ROWS = 14


class Trip:
    """Some stops on a map, ending where they began, and how they compare with a shortest tour."""

    def __init__(self, points: Sequence[tuple[int, int]], stops: Sequence[int]) -> None:
        self.stops, self.distance = list(stops), distances(points)
        self.legs = [self.distance[a][b] for a, b in pairwise(stops)]
        self.best = shortest_tour(self.distance)
        self.least = tour_length(self.distance, self.best)
        self.fault = _fault(self.stops[:-1], len(points))
        self.longer = not self.fault and sum(self.legs) > self.least
        self.places = spread(fitted([(x, -y) for x, y in points], CENTRES), CENTRES)  # y upward
        self._routes: dict[tuple[int, int], Route] = {}

    def route(self, a: int, b: int) -> Route:
        """The road from one city to another."""
        if a > b:
            return self.route(b, a).reversed()
        if (a, b) not in self._routes:
            self._routes[a, b] = route(self.places[a], self.places[b], boxes_at(self.places), AREA)
        return self._routes[a, b]


def _fault(tour: list[int], n: int) -> str:
    """Why these cities are no tour, if they are not."""
    if not tour:
        return f"it is not a list of cities from 0 to {n - 1}"
    if missed := sorted(set(range(n)) - set(tour)):
        return f"it never visits {joined(missed)}"
    if again := sorted({city for city in tour if tour.count(city) > 1}):
        return f"it visits {joined(again)} more than once"
    return f"it starts at {tour[0]}, not at 0" if tour[0] else ""


def tour_picture(trip: Trip, step: int, reveal: bool = True) -> Picture:
    """The first `step` legs of a trip, its states and costs, and if asked a shorter tour."""
    length, done = sum(trip.legs), trip.stops[: step + 1]
    if trip.fault:
        title = f"Not a tour: {trip.fault}"
    else:
        title = f"This tour has length {length}, but the shortest has {trip.least}"
        title = title if trip.longer else f"A shortest tour has length {length}"
        title += f". After {counted(step, 'leg')}: city {done[-1]}"
    canvas = Canvas(title, TOP + HIGH + FOOT)
    legend = [("first", "visited"), ("plain", "not yet"), ("current", "where the trip is")]
    if reveal and trip.longer:
        legend.append(("win", "the wide band is a shortest tour"))
        for a, b in pairwise([*trip.best, 0]):
            canvas.line(trip.route(a, b).points(), LOOKS["win"].fill, 12)
    taken: list[tuple[float, ...]] = [(x, y, NODE + 8, NODE + 8) for x, y in trip.places]
    roads = {k: trip.route(a, b) for k, (a, b) in enumerate(pairwise(trip.stops), 1) if a != b}
    for k, way in roads.items():
        colour = INK if k == step else GREEN if k < step else FAINT
        both_ways = (trip.stops[k], trip.stops[k - 1]) in pairwise(trip.stops)
        canvas.arrow(way.points(25, 7 * both_ways), colour, 2.5 if k <= step else 1.5, over=True)
    for k, way in roads.items():
        others = [
            road.at(share / 20, 0) for j, road in roads.items() if j != k for share in range(21)
        ]
        _label(canvas, way, str(trip.legs[k - 1]), taken, others)
    for city, (x, y) in enumerate(trip.places):
        canvas.box(x, y, NODE, NODE, "first" if city in done else "plain", [str(city)], 18)
    if done:
        canvas.ring(*trip.places[done[-1]], NODE, NODE)
    _table(canvas, done, trip.legs)
    canvas.legend(legend)
    return canvas.picture(f"The trip is {trip.stops}." if trip.stops else "")


def _label(
    canvas: Canvas, way: Route, text: str, taken: list[tuple[float, ...]], others: list[Point]
) -> None:
    """Write a length beside its leg, clear of the `others` if it can. The table has it anyway."""
    wide, high = text_width(text, 15, True) + 4, 17
    (x0, y0), (x1, y1) = way.start, way.end
    reach = 10 + (wide * abs(y1 - y0) + high * abs(x1 - x0)) / 2 / math.dist(way.start, way.end)
    left, top, right, bottom = AREA
    spots = [way.at(t, side * reach) for t, side in product((0.5, 0.35, 0.65, 0.2, 0.8), (1, -1))]
    for x, y in sorted(spots, key=lambda spot: any(math.dist(spot, p) < 40 for p in others)):
        inside = left <= x - wide / 2 and x + wide / 2 <= right and top <= y <= bottom - high / 2
        if inside and all(
            2 * abs(x - u) >= wide + w or 2 * abs(y - v) >= high + h for u, v, w, h in taken
        ):
            taken.append((x, y, wide, high))
            canvas.text(x, y, text, 15, bold=True, backed=True)
            return


def _table(canvas: Canvas, done: Sequence[int], legs: Sequence[int]) -> None:
    costs = list(accumulate(legs, initial=0))
    rows = [
        (state_text(done[: k + 1]), f"+{legs[k - 1]}" if k else "", str(costs[k]))
        for k in range(len(done))
    ]
    shown = [("State: city, visited", "leg", "so far"), *rows[-ROWS:]]
    for k, row in enumerate(shown):
        colour = INK if k in (0, len(shown) - 1) else SOFT
        for text, x, align in zip(row, (572, 796, WIDTH - MARGIN), (0, 1, 1), strict=True):
            canvas.text(x, TOP + 8 + 22 * k, text, bold=not k, colour=colour, align=align)


MAX_CITIES = 10
MAX_STOPS = 40
MAPS = 30

Points = list[tuple[int, int]]
Finder = Callable[[list[list[int]]], Sequence[int]]


def seeded_map(cities: int, seed: int) -> Points:
    """Cities that lie well apart. One more city leaves the others where they were."""
    chance, points = random.Random(seed), Points()
    while len(points) < cities:
        point = chance.randint(0, 70), chance.randint(0, 40)
        if all(math.dist(point, other) >= 13 for other in points):
            points.append(point)
    return points


class TourExplorer(Panel):
    """A stepper along the trip, and sliders that make other maps."""

    def __init__(self, find_tour: Finder, points: Points, reveal: bool) -> None:
        super().__init__(find_tour)
        self.find_tour, self.given, self.reveal = find_tour, points, reveal
        self.stepper = Stepper(self)
        self.cities = self.slider("cities", len(points), 2, MAX_CITIES, self._load)
        self.seed = self.slider("map no.", 0, 0, MAPS, self._load)
        self.lay_out(
            row_of(self.cities, self.seed), row_of(*self.stepper.controls), load=self._load
        )

    def _load(self) -> None:
        settings = self.cities.value, self.seed.value
        points = self.given if settings == (len(self.given), 0) else seeded_map(*settings)
        answer = guarded(self.find_tour, distances(points))
        stops = numbers_in(answer, MAX_STOPS, range(len(points))) or []
        if len(stops) == 1 or stops[:1] != stops[-1:]:
            stops.append(stops[0])
        self.answer, self.trip = show(answer), Trip(points, stops)
        self.stepper.reset(len(self.trip.legs), len(self.trip.legs))

    def render(self) -> tuple[Picture, str]:
        trip, note = self.trip, ""
        if trip.fault or trip.longer:
            wrong = trip.fault or f"it is longer than it need be, by {sum(trip.legs) - trip.least}"
            name = getattr(self.find_tour, "__name__", "")
            who = name if name.isidentifier() else "The function"
            note = f"{who} gave {self.answer}, which is wrong: {wrong}."
            if self.reveal:
                note += f" A shortest tour is {trip.best}, of length {trip.least}."
        return tour_picture(trip, self.stepper.step, self.reveal), note


@public
def explore_tour(
    find_tour: Finder, points: Iterable[Sequence[int]], reveal: bool = True
) -> TourExplorer:
    """Step along the cities that `find_tour(distance)` gives, for 2 to 10 points (x, y).

    `distance[a][b]` is the straight-line distance, rounded. The tour starts with city 0, and
    may name it again at the end. With `reveal=False`, a shorter tour is left for you to find.
    """
    function_of("find_tour", find_tour)
    pairs = listed("points", points)
    whole("the number of points", len(pairs), 2, MAX_CITIES)
    cities = Points()
    for k, pair in enumerate(pairs):
        point = wholes(f"points[{k}]", pair, -MAX_NUMBER, MAX_NUMBER)
        if len(point) != 2:
            raise ValueError(f"points[{k}] must be a pair (x, y), not {show(pair)}.")
        cities.append((point[0], point[1]))
    return TourExplorer(find_tour, cities, reveal)
