"""Views of this problem."""

from perfect_play.widgets.beyond import explore_walk as explore_walk
