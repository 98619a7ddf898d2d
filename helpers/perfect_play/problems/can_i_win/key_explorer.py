"""Views of this problem."""

from perfect_play.widgets.calls import explore_keys as explore_keys
