"""Views of this problem."""

from perfect_play.drawing.atlas import draw_bit_rows as draw_bit_rows
