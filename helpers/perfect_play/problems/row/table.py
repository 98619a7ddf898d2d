"""Views of this problem."""

from perfect_play.drawing.tables import draw_table as draw_table
from perfect_play.drawing.tables import interval_picture as interval_picture
from perfect_play.widgets.tables import explore_interval_table as explore_interval_table
