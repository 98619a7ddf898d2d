"""Round trips, as the reader's function finds them."""

import math
import random
from collections.abc import Callable, Iterable, Sequence

from perfect_play.drawing.picture import Picture
from perfect_play.engine.arguments import MAX_NUMBER, listed, whole, wholes
from perfect_play.engine.errors import public
from perfect_play.problems.tours.picture import Trip, tour_picture
from perfect_play.problems.tours.solver import distances
from perfect_play.runtime.guard import function_of, guarded
from perfect_play.runtime.values import show
from perfect_play.widgets.answers import numbers_in
from perfect_play.widgets.controls import Stepper
from perfect_play.widgets.panel import Panel, row_of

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
            note = f"Your function gave {self.answer}, which is wrong: {wrong}."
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
