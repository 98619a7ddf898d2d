"""One tuned solver for each problem of the course. `solve` solves any other game."""

from perfect_play.problems.can_i_win.pipeline import can_i_win
from perfect_play.problems.race.solver import nim
from perfect_play.problems.row.solver import predict_the_winner, row_margin
from perfect_play.problems.subsets.solver import equal_subsets
from perfect_play.problems.walks.solver import visit_all

__all__ = ["can_i_win", "equal_subsets", "nim", "predict_the_winner", "row_margin", "visit_all"]
