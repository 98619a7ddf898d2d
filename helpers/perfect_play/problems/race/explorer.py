"""Views of this problem."""

from perfect_play.widgets.line import explore_number_line as explore_number_line
