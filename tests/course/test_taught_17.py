"""Lesson 17's code against searches of whole positions, and the figures in its prose."""

import re
from functools import cache
from itertools import count, product
from random import Random

import networkx as nx
import pytest

from perfect_play import Nim, solve
from perfect_play.course.catalogue import find
from support.course import lessons
from support.exercises.kinds import offered
from support.exercises.lesson_17 import mover_wins, one_pile_less

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def taught():
    return lessons.run(17)[0]


def heap_that_cancels(start, moves):
    """The size of the Nim heap that makes a loss beside this position: its number, without mex."""

    def either(position):
        game, heap = position
        return [*((after, heap) for after in moves(game)), *((game, less) for less in range(heap))]

    with lessons.unwatched():
        return next(heap for heap in count() if not mover_wins((start, heap), either))


def knocks(pins):
    """Kayles on a mask of the pins that stand, with no idea of rows."""
    balls = (ball << place for ball in (0b1, 0b11) for place in range(pins.bit_length()))
    return [pins - ball for ball in balls if pins & ball == ball]


def test_the_search_and_the_nim_sum_agree_with_the_game(taught):
    sizes = range(6)
    assert all((solve(Nim([a, b])) < 0) is (a == b) for a in sizes for b in sizes)
    for heaps in product(range(5), repeat=3):
        number = heap_that_cancels(heaps, lambda now: one_pile_less(now, range(1, 6)))
        assert taught["nim_sum"](heaps) == number
        assert taught["search_wins"](heaps) == (number > 0)


def test_what_is_said_of_nim(taught):
    game = Nim([3, 4, 5])
    afters = [game.after(game.start, move) for move in game.moves(game.start)]
    assert len(afters) == 12 and [a for a in afters if solve(Nim(a)) < 0] == [(1, 4, 5)]
    lost = taught["lost"]
    assert (3, 5, 6) in lost and (1, 3, 4) not in lost
    assert sum(a + b == c for a, b, c in lost) > len(lost) / 2
    odd = taught["nim_sum"]([9, 12, 14])
    assert odd.bit_count() == 3 and 9 ^ odd == 2
    assert [solve(Nim(heaps)) for heaps in ([3, 3], [3, 0], [1, 5])] == [-1, 1, 1]
    assert all(taught["nim_wins"](*p) == taught["search_wins"](*p) for p in taught["positions"])


@pytest.mark.parametrize("seed", range(10))
def test_a_grundy_number_is_the_heap_that_cancels_the_position(taught, seed):
    graph = nx.gnp_random_graph(9, 0.6, seed, directed=True)
    graph.remove_edges_from([(a, b) for a, b in graph.edges if a < b])
    expected = {position: heap_that_cancels(position, graph.successors) for position in graph}
    assert taught["grundy_numbers"](graph) == expected


def test_what_is_said_of_the_piles(taught):
    assert [taught["pile_number"][pile] for pile in (2, 3, 5, 6)] == [0, 1, 3, 2]
    assert not mover_wins((2, 6, 11), lambda now: one_pile_less(now, (1, 3, 4)))
    for piles in product((3, 5), (5, 6), (10, 11)):
        numbers = [taught["pile_number"][pile] for pile in piles]
        wins = mover_wins(piles, lambda now: one_pile_less(now, (1, 3, 4)))
        assert (taught["nim_sum"](numbers) != 0) == wins


def test_kayles_agrees_with_a_search_of_the_pins(taught):
    moves = cache(knocks)
    expected = [heap_that_cancels((1 << pins) - 1, moves) for pins in range(13)]
    assert taught["kayles_numbers"](12) == expected == [0, 1, 2, 3, 1, 4, 3, 2, 1, 4, 2, 6, 4]
    for rows in product(range(4), repeat=3):
        pins = int("0".join("1" * row for row in rows), 2)
        assert taught["kayles_wins"](rows) == mover_wins(pins, moves)


def test_kayles_has_the_period_12_from_71_pins_on(taught):
    with lessons.unwatched():
        number = taught["kayles_numbers"](400)
    assert max(pins for pins in range(389) if number[pins] != number[pins + 12]) == 70


def test_the_worked_solutions_agree_with_a_search_beyond_the_smallest_inputs():
    random, brute = Random(0), offered()
    with lessons.unwatched():
        for _ in range(40):
            cases = {
                "nim_moves": (random.choices(range(7), k=3),),
                "take_away": (random.choices(range(11), k=3), random.sample(range(1, 8), 3)),
                "flip_game": ("".join(random.choices("+++++-", k=17)),),
                "staircase": (random.choices([0, 0, 1, 2], k=6),),
            }
            for name, args in cases.items():
                assert find(name).reference(*args) == brute[name].brute_force(*args), args


def test_the_move_that_a_report_shows_on_the_staircase_is_legal_and_wins():
    exercise, search = find("staircase"), offered()["staircase"].brute_force
    for (coins,) in exercise.inputs.small():
        [block] = exercise.evidence(coins)
        numbers = [int(number) for number in re.findall(r"\d+", block.words)]
        if search(coins):
            moved, stair, *after = numbers
            assert moved > 0 and not search(after)
            assert after == [
                *coins[: stair - 1],
                coins[stair - 1] + moved,
                coins[stair] - moved,
                *coins[stair + 1 :],
            ]
