"""What lessons 13 to 16 teach, against brute forces; and the figures in their prose."""

import re
from itertools import combinations, pairwise, permutations, product
from math import dist, factorial, prod
from random import Random
from types import SimpleNamespace

import networkx as nx
import pytest

from perfect_play import compare, program, record_calls, record_table
from support.course import lessons, part_five
from support.exercises import lesson_13, lesson_14


def lesson(number):
    return SimpleNamespace(**lessons.run(number)[0])


def rows(longest, low=1, high=30, count=12):
    random = Random(longest)
    sizes = range(1, longest + 1)
    return [random.choices(range(low, high + 1), k=n) for n in sizes for _ in range(count)]


def grids(largest, numbers):
    random = Random(largest)
    sizes = range(1, largest + 1)
    return [[random.choices(numbers, k=n) for _ in range(n)] for n in sizes for _ in range(8)]


def final(function, *args):
    return {write.cell: write.value for write in record_table(function, *args)}


def piles_margin(piles, takes=()):
    """The mover's margin on these piles, after some earlier takes."""
    return part_five.from_the_front(piles, lambda new: range(1, 2 * max((1, *takes, *new)) + 1))


@pytest.mark.slow
def test_13_every_version_of_the_piles():
    it = lesson(13)
    for piles in rows(9):
        margin = piles_margin(piles)
        assert it.brute_force(piles) == it.with_memo(piles) == it.with_table(piles) == margin
        assert it.prefix_sums(piles) == [sum(piles[:k]) for k in range(len(piles) + 1)]
        assert len(piles) > 4 or it.first_guess(piles) == margin
    assert any(it.first_guess(piles) != piles_margin(piles) for piles in rows(5))
    piles = [2, 7, 9, 4, 4]
    for (i, largest), margin in final(it.with_table, piles).items():
        assert margin == piles_margin(piles[i:], (largest,))


@pytest.mark.slow
def test_13_the_stress_test_catches_the_guess_and_passes_the_others():
    it = lesson(13)
    assert [len(it.make_piles(Random(0), size)[0]) for size in (1, 100)] == [1, 100]
    reports = [value for value in lessons.run(13)[1] if hasattr(value, "status")]
    guess, memo = [report for report in reports if report.status != "not started"]
    assert guess.status == "wrong" and len(guess.example[0]) == 5
    assert memo.full_size is True


@pytest.mark.slow
def test_13_the_stepping_stones():
    it = lesson(13)
    for tolls in rows(8):
        assert it.toll_memo(tolls) == lesson_13.toll_table(tolls)
    with lessons.unwatched(), pytest.raises(RecursionError):
        it.toll_memo([1, 5] * 5000)


@pytest.mark.slow
def test_13_figures():
    it = lesson(13)
    assert piles_margin([2, 7, 9, 4, 4]) == 2 - 8 == (2 + 4 + 4) - (7 + 9)
    assert piles_margin([7, 9, 4, 4], (1,)) == 8
    assert [piles_margin([9, 4, 4], (largest,)) for largest in (1, 2, 5)] == [9, 17, 17]
    eleven, twelve = (len(record_calls(it.brute_force, [1] * n)) for n in (11, 12))
    assert 1.8 < twelve / eleven < 2
    assert it.with_memo(list(range(1, 101))) == it.with_table(list(range(1, 101)))
    assert len(str(2**100)) == 31
    for work in (factorial(10), 15**2 * 2**15, 20 * 2**20, 300**3, 3000**2):
        assert 3e6 < work < 3e7


def palindrome(text):
    return max(len(kept) for kept in part_five.subsets(text) if kept == kept[::-1])


def merge_cost(piles):
    """Close the gaps in every order."""

    def cost(order):
        walls, paid = set(range(len(piles) + 1)), 0
        for gap in order:
            walls.remove(gap)
            paid += sum(piles[max(w for w in walls if w < gap) : min(w for w in walls if w > gap)])
        return paid

    return min(map(cost, permutations(range(1, len(piles)))))


def coins(balloons, order):
    standing, paid = dict(enumerate([1, *balloons, 1], -1)), []
    for k in order:
        left, right = max(s for s in standing if s < k), min(s for s in standing if s > k)
        paid.append(standing[left] * standing.pop(k) * standing[right])
    return paid


def test_14_palindromes():
    it = lesson(14)
    for row in rows(8, high=3):
        text = "".join(" abc"[k] for k in row)
        assert it.longest_palindrome(text) == palindrome(text)
    words = ("receiver", "ever", "erever", "ereve")
    assert [palindrome(word) for word in words] == [5, 3, 5, 3]


def test_14_merges():
    it = lesson(14)
    for piles in rows(6, count=5):
        table, tree = it.merge_table(piles), it.merge_tree(piles)
        for i, j in combinations(range(len(piles)), 2):
            assert table[i][j] == merge_cost(piles[i : j + 1])
        merges = [
            int(tree.nodes[node]["label"].split()[1]) for node in tree if tree.out_degree(node)
        ]
        assert it.merge_brute(piles) == sum(merges) == merge_cost(piles)
        assert nx.is_arborescence(tree) and len(merges) == len(piles) - 1
    quoted = ([10, 20, 30, 40], [3, 2, 2, 3], [2, 2, 3], [3, 2, 2], [4, 1, 2, 7, 3, 5])
    assert [merge_cost(piles) for piles in quoted] == [190, 20, 11, 11, 54]
    assert it.merge_tree([4, 1, 2, 7, 3, 50]).has_edge((0, 5), (5, 5))
    assert ((0, 1), (2, 5)) in record_table(it.merge_table, quoted[-1])[-1].groups


def test_14_balloons():
    it = lesson(14)
    for row in rows(5, high=9):
        best = max(sum(coins(row, order)) for order in permutations(range(len(row))))
        assert it.burst_brute(row) == it.burst_last(row) == best
    assert coins([3, 1, 5, 8], (2, 1))[1] == 24 and coins([3, 1, 5, 8], (2, 3, 1))[2] == 3
    assert coins([3, 1, 5, 8], (0, 1, 2, 3)) == [3, 5, 40, 8]
    assert coins([3, 1, 5, 8], (1, 2, 0, 3)) == [15, 120, 24, 8]
    assert it.burst_last([3, 1, 5, 8]) == 167


def test_14_guesses():
    plans = {(max(paid), guess) for guess, paid in lesson_14.strategies(1, 10)}
    assert [plan for plan in plans if plan[0] <= 16] == [(7 + 9, 7)]


def assignments(grid):
    """Every choice of one cell in each row, in different columns."""
    picks = (p for p in product(range(len(grid)), repeat=len(grid)) if len(set(p)) == len(p))
    return [[row[job] for row, job in zip(grid, pick, strict=True)] for pick in picks]


def length(distance, tour):
    return sum(distance[a][b] for a, b in pairwise([*tour, 0]))


def test_15_assignments():
    it = lesson(15)
    for cost in grids(5, range(1, 30)):
        least = min(map(sum, assignments(cost)))
        assert it.assign_brute(cost) == it.cheapest_assignment(cost) == least
    for able in grids(5, (0, 1, 1)):
        assert it.count_assignments(able) == sum(map(prod, assignments(able)))
    rest = final(it.cheapest_assignment, it.charges)
    assert [rest[mask,] for mask in (0, 1, 2, 6)] == [3 + 3 + 6, 15, 9, 5]
    assert final(it.count_assignments, [[1, 1, 0], [1, 1, 1], [0, 1, 1]])[3,] == 2
    assert factorial(20) > 2e18
    assert it.count_assignments([[1, 1, 0], [1, 1, 1], [0, 1, 1]]) == 3
    assert it.count_assignments([[1] * 7] * 7) == factorial(7)


def test_15_tours():
    it = lesson(15)
    drawn = [[round(dist(a, b)) for b in it.cities] for a in it.cities]
    for distance in (*grids(6, range(1, 30)), drawn):
        cities = list(range(len(distance)))
        least = min(length(distance, [0, *rest]) for rest in permutations(cities[1:]))
        tour, greedy = it.shortest_tour(distance), it.greedy_tour(distance)
        assert sorted(tour) == sorted(greedy) == cities and tour[0] == greedy[0] == 0
        assert it.tour_table(distance)[0][1] == length(distance, tour) == least
        for k, (a, b) in enumerate(pairwise(greedy), 1):
            assert distance[a][b] == min(distance[a][there] for there in greedy[k:])
    assert (greedy, tour) == ([0, 3, 1, 4, 2, 5, 6], [0, 3, 1, 4, 6, 2, 5])
    rest = it.tour_table([[0, 2, 9], [1, 0, 6], [4, 3, 0]])
    assert (rest[1][0b011], rest[2][0b101], rest[0][0b001]) == (10, 4, 12)
    assert 16**2 * 2**16 < 17e6 and factorial(15) > 1e12


def test_15_rides():
    it = lesson(15)
    for weights in rows(5, low=2, high=9, count=6):
        enough = (r for r in range(1, 6) if part_five.most_carried(weights, 10, r) == len(weights))
        assert it.fewest_rides(weights, 10) == next(enough)
    assert it.fewest_rides([3, 3, 2, 2, 2, 2], 7) == 2
    assert [it.fewest_rides([5, 3, 6, 4], limit) for limit in (9, 8)] == [2, 3]
    assert final(it.fewest_rides, [5, 3, 6, 4], 9)[7,] == (2, 5)


def test_16_the_cheese_shop_that_starts_with_the_cheaper_end():
    takings = []
    for ends in product((0, -1), repeat=4):
        shelf = [9, 1, 1, 6]
        takings.append(5 + sum(day * shelf.pop(end) for day, end in enumerate(ends, 2)))
    assert max(takings) == 69


def test_16_the_workbench():
    it = lesson(16)
    for row in rows(8):
        apart = (
            c for c in part_five.subsets(range(len(row))) if all(b - a > 1 for a, b in pairwise(c))
        )
        assert it.brute_force(row) == it.attempt(row) == max(sum(row[i] for i in c) for c in apart)
    assert it.attempt([6, 9, 7, 1, 2, 8]) == 6 + 7 + 8
    assert round(factorial(12), -6) == 479e6


@pytest.mark.slow
def test_16_several_right_answers():
    it, random = lesson(16), Random(16)
    inputs = [it.make(random, size) for size in range(1, 7) for _ in range(10)]
    for (row,) in inputs:
        assert it.accept((row,), it.choose(row)) and it.accept((row,), it.choose_brute(row))
    assert not any(it.accept(([4, 4, 0],), taken) for taken in ([1, 2], [2], [0, 3], [-3]))
    assert compare(it.choose, it.choose_brute, it.make).status == "wrong"


@pytest.mark.slow
def test_16_the_market_is_wrong_on_one_stall_alone_until_it_is_mended():
    it, cells = lesson(16), [cell.source for cell in lessons.notebook(16).cells]
    [source] = [cell.split("\n", 1)[1] for cell in cells if cell.startswith("%%program mine")]
    [last_line] = re.findall(r"in place of the last line:\s*```python\n(.*)", "".join(cells))
    mended = program(source.rsplit("\n", 1)[0] + "\n" + last_line)
    for size in range(1, 8):
        text = it.make_market(Random(size), size)
        rents = list(map(int, text.split()[1:]))
        ring = nx.complement(nx.cycle_graph(size))  # It joins the stalls that are no neighbours.
        most = max(sum(rents[i] for i in free) for free in nx.find_cliques(ring))
        assert int(it.every_choice(text)) == int(mended(text)) == most
        assert (int(it.mine(text)) == most) is (size > 1)
    for text, answer in it.samples:
        assert it.every_choice(text).strip() == answer
        assert "| `{}` | `{}` | `{}` |".format(*text.split("\n"), answer) in "".join(cells)
