"""The shortest round trip, and its explorer."""

import math
import re
from itertools import pairwise, permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import perfect_play as pp
from perfect_play.drawing.routes import boxes_at
from perfect_play.problems.walks.solver import distances, shortest_tour
from perfect_play.problems.walks.tour_views import MAPS, Trip, seeded_map
from support.widgets.drive import assert_legible, click

POINTS = [(0, 0), (10, 3), (4, 9), (20, 10), (13, 14), (25, 0)]


def length(distance, tour):
    return sum(distance[tour[k - 1]][tour[k]] for k in range(len(tour)))


def least(distance):
    return min(length(distance, (0, *rest)) for rest in permutations(range(1, len(distance))))


def greedy(distance):
    tour = [0]
    while left := set(range(len(distance))) - set(tour):
        tour.append(min(sorted(left), key=distance[tour[-1]].__getitem__))
    return tour


def squares(n):
    return st.lists(st.lists(st.integers(0, 30), min_size=n, max_size=n), min_size=n, max_size=n)


def maps(most, far):
    point = st.tuples(st.integers(-far, far), st.integers(-far, far))
    return st.lists(point, min_size=2, max_size=most)


@given(st.integers(1, 6).flatmap(squares))
@settings(max_examples=25)
def test_the_solver_matches_trying_every_order(distance):
    tour = shortest_tour(distance)
    assert tour[0] == 0 and sorted(tour) == list(range(len(distance)))
    assert length(distance, tour) == least(distance)


def test_stepping_shows_each_state_and_the_cost_so_far():
    widget = pp.explore_tour(lambda distance: [0, 1, 2, 0], [(0, 0), (3, 0), (3, 4)])
    assert widget.picture.caption.startswith("A shortest tour has length 12. After 3 legs: city 0")
    click(widget, "Back")
    texts = [label.text for label in widget.picture.labels]
    table = texts[texts.index("so far") + 1 : texts.index("visited")]
    assert [*filter(None, table)] == ["0, {0}", "0", "1, {0,1}", "+3", "3", "2, {0,1,2}", "+4", "7"]


def test_a_greedy_tour_is_shown_failing_on_other_maps():
    widget, failures = pp.explore_tour(greedy, POINTS), 0
    for seed in range(1, 9):
        widget.seed.value = seed
        distance = distances(seeded_map(6, seed))
        got, best = length(distance, greedy(distance)), least(distance)
        said = f"This tour has length {got}, but the shortest has {best}"
        assert widget.picture.caption.startswith(said) == (got > best) == bool(widget.note)
        failures += got > best
    assert 0 < failures < 8


@pytest.mark.slow
@given(maps(5, 20), st.data())
@settings(max_examples=25)
def test_every_sentence_about_any_list_of_cities_is_true(points, data):
    cities = list(range(len(points)))
    tours = st.permutations(cities[1:]).map(lambda rest: [0, *rest])
    tour = data.draw(
        tours | st.permutations(cities) | st.lists(st.sampled_from(cities), min_size=1)
    )
    widget = pp.explore_tour(lambda distance: tour, points)
    distance = [[round(math.hypot(x - u, y - v)) for u, v in points] for x, y in points]
    said, stops = widget.picture.caption, tour[:-1] if tour[1:] and tour[0] == tour[-1] else tour
    assert f"The trip is {[*stops, stops[0]]}" in said
    if sorted(stops) == cities and stops[0] == 0:
        got, best = length(distance, stops), least(distance)
        assert f"has length {got}" in said and said.startswith("A shortest") == (got == best)
        assert got == best or f"by {got - best}. " in widget.note
    else:
        assert said.startswith("Not a tour") and f"of length {least(distance)}." in widget.note
        named = [int(city) for city in re.findall(r"\d+", said.partition(".")[0])]
        if "never" in said:
            assert named == [city for city in cities if city not in stops]
        elif "more than once" in said:
            assert named == [city for city in cities if stops.count(city) > 1]
        else:
            assert named == [stops[0], 0]
    assert_legible(widget.picture)


@pytest.mark.slow
@given(maps(10, 2) | maps(10, 999))
@settings(max_examples=10)
def test_any_map_is_legible_even_with_cities_on_one_spot(points):
    assert_legible(pp.explore_tour(greedy, points).picture)


@pytest.mark.slow
def test_no_leg_runs_through_a_city_on_the_sliders_maps():
    for seed in range(MAPS + 1):
        points = seeded_map(2 + seed % 9, seed)
        trip = Trip(points, [*greedy(distances(points)), 0])
        for a, b in pairwise(trip.stops):
            assert trip.route(a, b).clearance(boxes_at(trip.places)) > 0.8


@pytest.mark.parametrize(
    ("points", "message"),
    [
        ([(0, 0)], "at least 2"),
        ([(k, 0) for k in range(11)], "at most 10"),
        ([(0, 0), (1, 2, 3)], r"points\[1\] must be a pair"),
        ([(0, 0), (1.5, 2)], "whole number"),
        ([(0, 0), (1000, 2)], "at most 999"),
        ([1, 2], r"points\[0\] must be a list"),
    ],
)
def test_bad_points_are_named(points, message):
    with pytest.raises((TypeError, ValueError), match=message):
        pp.explore_tour(greedy, points)


def test_a_shorter_tour_can_be_left_for_the_reader_to_find():
    square = [(0, 0), (9, 9), (9, 0), (0, 9)]
    for reveal in (True, False):
        widget = pp.explore_tour(lambda _: [0, 1, 2, 3], square, reveal=reveal)
        assert ("A shortest tour is" in widget.note) is reveal
        assert any(line.width == 12 for line in widget.picture.scene.lines) is reveal
