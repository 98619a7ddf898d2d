"""Lesson 18's code against a search with a limit on the moves, and the figures in its prose."""

from functools import cache
from random import Random

import networkx as nx
import pytest

from perfect_play import Chase, solve
from perfect_play.course.lesson_18_games_with_cycles import CAT_AND_MOUSE, LONG_CHASES
from support.attempts.verdicts import check
from support.course import lessons
from support.exercises.lesson_18 import chase_within

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def taught():
    return lessons.run(18)[0]


def forced(graph):
    """For each position that is no draw: the mover's result, and the fewest moves that force it."""

    @cache
    def within(position, limit):
        if not graph[position]:
            return -1
        return max(-within(after, limit - 1) for after in graph[position]) if limit else 0

    with lessons.unwatched():
        limits = range(len(graph), -1, -1)
        return {p: (within(p, k), k) for k in limits for p in graph if within(p, k)}


def test_whole_tables_agree_with_the_brute_force(taught):
    random = Random(0)
    for _ in range(400):
        n = random.randint(1, 10)
        graph = nx.empty_graph(n, nx.DiGraph)
        graph.add_edges_from(random.choices(range(n), k=2) for _ in range(random.randint(0, 2 * n)))
        truth = forced(graph)
        assert taught["work_back"](graph) == {p: value > 0 for p, (value, _) in truth.items()}
        left = taught["moves_left"](graph)
        assert left == {p: length for p, (_, length) in truth.items()}
        assert list(left.values()) == sorted(left.values())


def test_the_memo_calls_a_win_a_draw(taught):
    assert taught["with_memo"](taught["tiny"]) == 0
    assert forced(taught["tiny"]) == {"S": (1, 3), "B": (-1, 2), "A": (1, 1), "End": (-1, 0)}


def test_the_house(taught):
    graph = taught["position_graph"](taught["house"])
    truth = forced(graph)
    assert (len(graph), len(truth), solve(taught["house"])) == (16, 12, 0)
    assert [p[0] for p in graph if not graph[p]] == [0] * 4
    draws = graph.subgraph(set(graph) - set(truth))
    assert len(nx.find_cycle(draws)) == 4 and {cat for _, cat, _ in draws} == {3, 4}
    assert truth[2, 1, "mouse"][0] == 1
    assert sorted(truth[after] for after in graph[4, 1, "mouse"]) == [(-1, 0), (-1, 2)]


def test_the_maze_is_won_in_seven_moves_by_the_long_way(taught):
    game = Chase(taught["MAZE"], mouse=6, cat=4)
    graph = taught["position_graph"](game)
    truth, line = forced(graph), taught["best_line"](game)
    assert truth[game.start] == (1, 7) and nx.is_path(graph, line)
    assert [mouse for mouse, _, _ in line] == [6, 1, 1, 7, 7, 3, 3, 0]
    assert [truth[after][0] for after in graph[game.start]] == [-1, 1, 1]


def test_keeping_the_win_never_wins(taught):
    game = Chase(taught["MAZE"], mouse=1, cat=4, first="cat")
    truth, position = forced(taught["position_graph"](game)), game.start
    for cat, mouse in ((2, 7), (4, 1)):
        position = game.after(position, cat)
        assert truth[position][0] == 1 and taught["keeps_the_win"](game, position) == mouse
        position = game.after(position, mouse)
    assert position == game.start


def test_a_win_can_take_more_than_twice_as_many_moves_as_there_are_rooms():
    with lessons.unwatched():
        for rooms, (size, length) in zip(LONG_CHASES, [(10, 30), (14, 54)], strict=True):
            results = chase_within(rooms, length - 1), chase_within(rooms, length)
            assert (len(rooms), *results) == (size, 0, 2)
        report = check("cat_and_mouse", lambda rooms: chase_within(rooms, 2 * len(rooms)))
    assert report.status == "wrong"


def test_the_chase_that_is_played_is_the_chase_of_the_exercise():
    with lessons.unwatched():
        for (rooms,) in (*CAT_AND_MOUSE.inputs.small(), *CAT_AND_MOUSE.inputs.seeded()[:100]):
            value = solve(Chase(rooms, mouse=1, cat=2))
            assert CAT_AND_MOUSE.reference(rooms) == {1: 1, -1: 2, 0: 0}[value], rooms
