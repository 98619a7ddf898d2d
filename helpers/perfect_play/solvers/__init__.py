"""One tuned solver for each problem of the course. `search` solves any other game."""

from .choose import solver_for as solver_for
from .piles import nim
from .pipeline import can_i_win
from .rows import predict_the_winner, row_margin
from .subsets import equal_subsets
from .walks import visit_all

__all__ = ["can_i_win", "equal_subsets", "nim", "predict_the_winner", "row_margin", "visit_all"]
