"""LeetCode's versions of the exercises: their limits, and their forms of answer."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import chain, pairwise

from perfect_play.tutor.exercise import Judge


def _row(shortest: int, longest: int, low: int, high: int) -> Callable[[Sequence[int]], bool]:
    return lambda row: shortest <= len(row) <= longest and low <= min(row) and max(row) <= high


def _has_sorted_moves(moves: list[list[int]]) -> bool:
    is_sorted = all(a < b for targets in moves for a, b in pairwise(targets))
    return is_sorted and len(moves) <= 10_000 and 1 <= sum(map(len, moves)) <= 40_000


def _is_small_grid(grid: list[list[int]]) -> bool:
    return _row(1, 100_000, 0, 100_000)(list(chain(*grid)))


_PREDICT = Judge(
    problem="Predict the Winner",
    number=486,
    method="predictTheWinner",
    within=_row(1, 20, 0, 10**7),
    beyond="This exercise has rows of more than 20 numbers, too long to try every way of playing.",
)
_STONE_GAME = Judge(
    problem="Stone Game",
    number=877,
    method="stoneGame",
    within=lambda row: _row(2, 500, 1, 500)(row) and len(row) % 2 == 0 and sum(row) % 2 == 1,
    beyond="In this exercise a row may have any length, any sum, and numbers of 0 or above 500, "
    "and a tie goes to the first player.",
)
# The method's name once began with a capital, and many published solutions keep that.
_ROW_GAMES = (_PREDICT, replace(_PREDICT, method="PredictTheWinner"), _STONE_GAME)

JUDGES: dict[str, tuple[Judge, ...]] = {
    "nim": (
        Judge(
            problem="Nim Game",
            number=292,
            method="canWinNim",
            within=lambda stones: 1 <= stones < 2**31,
            beyond="This exercise also has a pile of 0 stones, from which the first player loses.",
        ),
    ),
    "can_i_win": (
        Judge(
            problem="Can I Win",
            number=464,
            method="canIWin",
            within=lambda n, total: 1 <= n <= 20 and 0 <= total <= 300,
        ),
    ),
    "predict_the_winner": _ROW_GAMES,
    "row_margin": tuple(
        replace(
            judge,
            beyond="This exercise asks by how much the first player wins, on any row: "
            "return the margin itself, without comparing it with 0.",
            form=lambda margin: margin >= 0,
        )
        for judge in _ROW_GAMES
    ),
    "equal_subsets": (
        Judge(
            problem="Partition to K Equal Sum Subsets",
            number=698,
            method="canPartitionKSubsets",
            within=lambda values, k: (
                _row(k, 16, 1, 10_000)(values) and max(Counter(values).values()) <= 4
            ),
            beyond="In this exercise a value may come more than four times.",
        ),
    ),
    "visit_all": (
        Judge(
            problem="Shortest Path Visiting All Nodes",
            number=847,
            method="shortestPathLength",
            within=lambda graph: len(graph) <= 12,
        ),
    ),
    "front_margin": (
        Judge(
            problem="Stone Game III",
            number=1406,
            method="stoneGameIII",
            within=_row(1, 50_000, -1000, 1000),
            beyond="This exercise asks for the margin that decides who wins: return the number.",
            form=lambda margin: "Alice" if margin > 0 else "Bob" if margin < 0 else "Tie",
        ),
    ),
    "best_trades": (
        Judge(
            problem="Best Time to Buy and Sell Stock with Transaction Fee",
            number=714,
            method="maxProfit",
            within=lambda prices, fee: _row(1, 50_000, 1, 49_999)(prices) and 0 <= fee < 50_000,
        ),
    ),
    "fewest_insertions": (
        Judge(
            problem="Minimum Insertion Steps to Make a String Palindrome",
            number=1312,
            method="minInsertions",
            within=lambda text: 1 <= len(text) <= 500,
        ),
    ),
    "cutting_cost": (
        Judge(
            problem="Minimum Cost to Cut a Stick",
            number=1547,
            method="minCost",
            within=lambda length, marks: length <= 10**6 and 1 <= len(marks) <= 100,
            beyond="In this exercise a plank may have no marks, and then it costs 0.",
        ),
    ),
    "divisible_orders": (
        Judge(
            problem="Beautiful Arrangement",
            number=526,
            method="countArrangement",
            within=lambda n: 1 <= n <= 15,
        ),
    ),
    "pair_rounds": (
        Judge(
            problem="Maximize Score After N Operations",
            number=1799,
            method="maxScore",
            within=_row(2, 14, 1, 10**6),
        ),
    ),
    "leftovers": (
        Judge(
            problem="Stone Game VII",
            number=1690,
            method="stoneGameVII",
            within=_row(2, 1000, 1, 1000),
            beyond="In this exercise a row may be a single number, whose margin is 0.",
        ),
    ),
    "heirlooms": (
        Judge(
            problem="Stone Game VI",
            number=1686,
            method="stoneGameVI",
            within=lambda *worths: all(map(_row(1, 100_000, 1, 100), worths)),
            beyond="This exercise asks by how much the first player wins: return the difference "
            "of the scores.",
            form=lambda margin: (margin > 0) - (margin < 0),
        ),
    ),
    "lighter_half": (
        Judge(
            problem="Stone Game V",
            number=1563,
            method="stoneGameV",
            within=_row(1, 500, 1, 10**6),
            beyond="In this exercise a number may be 0.",
        ),
    ),
    "fewest_strokes": (
        Judge(
            problem="Strange Printer",
            number=664,
            method="strangePrinter",
            within=lambda fence: 1 <= len(fence) <= 100,
        ),
    ),
    "flip_game": (
        Judge(
            problem="Flip Game II",
            number=294,
            method="canWin",
            within=lambda signs: 1 <= len(signs) <= 60 and "+" * 21 not in signs,
            beyond="In this exercise more than 20 plus signs may stand in a row.",
        ),
    ),
    "safe_positions": (
        Judge(
            problem="Find Eventual Safe States",
            number=802,
            method="eventualSafeNodes",
            within=_has_sorted_moves,
            beyond="In this exercise there may be no move at all, and moves may be listed in any"
            " order.",
        ),
    ),
    "cat_and_mouse": (
        Judge(
            problem="Cat and Mouse",
            number=913,
            method="catMouseGame",
            within=lambda rooms: 3 <= len(rooms) <= 50,
        ),
    ),
    "best_pair": (
        Judge(
            problem="Best Sightseeing Pair",
            number=1014,
            method="maxScoreSightseeingPair",
            within=_row(2, 50_000, 1, 1000),
        ),
    ),
    "most_points": (
        Judge(
            problem="Maximum Number of Points with Cost",
            number=1937,
            method="maxPoints",
            within=_is_small_grid,
        ),
    ),
}
