"""One tuned solver for each problem of the course. `solve` solves any other game."""

from perfect_play.engine.arguments import whole
from perfect_play.problems.can_i_win.solver import can_i_win
from perfect_play.problems.row.solver import predict_the_winner, row_margin
from perfect_play.problems.subsets.solver import equal_subsets
from perfect_play.problems.walks.solver import visit_all

__all__ = ["can_i_win", "equal_subsets", "nim", "predict_the_winner", "row_margin", "visit_all"]


def nim(stones: int) -> bool:
    """Does the first player win, when a move takes 1 to 3 stones and taking the last one wins?

    >>> nim(4), nim(5)
    (False, True)
    """
    return whole("stones", stones, least=0) % 4 != 0
