"""Views of this problem."""

from perfect_play.widgets.atlas import explore_atlas as explore_atlas
from perfect_play.widgets.atlas import explore_rounds as explore_rounds
from perfect_play.widgets.atlas import explore_suspects as explore_suspects
from perfect_play.widgets.atlas import solve_all as solve_all
