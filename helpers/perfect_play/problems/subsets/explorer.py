"""Views of this problem."""

from perfect_play.widgets.beyond import explore_groups as explore_groups
