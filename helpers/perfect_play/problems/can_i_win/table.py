"""Views of this problem."""

from perfect_play.drawing.tables import draw_lattice as draw_lattice
from perfect_play.drawing.tables import lattice_picture as lattice_picture
from perfect_play.widgets.tables import explore_mask_table as explore_mask_table
