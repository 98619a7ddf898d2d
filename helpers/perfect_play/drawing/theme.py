"""One visual language. Verdicts differ in shape and letter as well as in colour."""

from typing import NamedTuple

WIDTH = 860  # a notebook's output area in a window 1280 pixels wide
SCALE = 1.5  # image pixels to each of those, to stay sharp on a projector
TEXT = 14
LINE = 16
MARGIN = 8
TOP = 40  # where a picture's body starts, below its title
TITLE = 21  # the height of each further line of a title
FOOT = 30  # the height of the legend
SMALLEST = 0.65  # a picture shrinks to this share of its size, and then scrolls
DASHES = 2.5, 1.2  # on and off, in line widths

# The dark theme swaps light for dark and keeps each hue. White becomes JupyterLab's own #111.
DARKEN = "invert(0.933) hue-rotate(180deg)"

# Colour-blind-safe hues.
PAPER = "#ffffff"
INK = "#1a1a1a"
SOFT = "#5c5c5c"
GREY = "#8c8c8c"
FAINT = "#b4b4b4"
PALE = "#e2e2e2"
BLUE = "#0072b2"
ORANGE = "#b85400"
GREEN = "#007a59"
PURPLE = "#9b3d86"
RED = "#c1121f"


class Look(NamedTuple):
    """How a box is drawn."""

    fill: str
    border: str
    shape: str  # "round", "square" or "cut"
    text: str = INK
    dashed: bool = False


LOOKS = {
    "win": Look("#cfe6f7", BLUE, "round"),
    "loss": Look("#ffdfb8", ORANGE, "square"),
    "draw": Look("#e8e8e8", SOFT, "cut"),
    "plain": Look("#ffffff", SOFT, "cut"),
    "button": Look("#f4f4f4", INK, "cut"),
    "empty": Look("#ffffff", FAINT, "cut", SOFT),
    "ghost": Look("#ffffff", "#dddddd", "cut", "#a0a0a0"),
    "more": Look("#ffffff", SOFT, "cut", SOFT, dashed=True),
    "value": Look("#eef0f2", SOFT, "round"),
    "hit": Look("#fff59d", INK, "cut", dashed=True),
    "wrong": Look(RED, RED, "square", "#ffffff"),
    "mark": Look(ORANGE, ORANGE, "square"),
    "on": Look("#333333", "#333333", "round", "#ffffff"),
    "first": Look("#cdeee1", GREEN, "round"),
    "second": Look("#f3dcee", PURPLE, "square"),
}

# Rings go around a box, and leave its look alone.
RINGS = {
    "current": Look("none", INK, "square"),
    "read": Look("none", GREEN, "square", dashed=True),
    "missing": Look("none", RED, "square"),
}
