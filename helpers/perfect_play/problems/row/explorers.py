"""Views of this problem."""

from perfect_play.widgets.rows import explore_colours as explore_colours
from perfect_play.widgets.rows import explore_fusing as explore_fusing
