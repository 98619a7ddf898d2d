"""What a game tells the widgets, as plain data: how its board looks, and what can be set."""

from collections.abc import Sequence
from typing import Any, NamedTuple


class Tile(NamedTuple):
    """One of a board's row of tiles."""

    text: str
    move: Any = None  # what a click plays, whenever that is legal
    owner: int | None = None  # who took it: 0 for the first player, 1 for the second


class Board(NamedTuple):
    """A row of tiles; a track of some `length`, which the players' `steps` fill; and words."""

    tiles: Sequence[Tile] = ()
    length: int | None = None
    steps: Sequence[int] = ()
    words: str = ""


class Slider(NamedTuple):
    """A whole number that the game's constructor takes, and keeps under the same name."""

    argument: str
    least: int
    most: int
    text: str = ""  # what the control says, if not the argument's name
    strict: bool = False  # is a value outside pulled in? Otherwise the range makes room for it


class RowBox(NamedTuple):
    """A row of numbers that the game's constructor takes, and keeps under the same name."""

    argument: str
    longest: int


Setting = Slider | RowBox
