"""What a game tells the widgets, as plain data: how its board looks, and what can be set."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple


class Tile(NamedTuple):
    """One of a board's row of tiles."""

    text: str
    move: Any = None  # what a click plays, whenever that is legal
    owner: int | None = None  # who took it: 0 for the first player, 1 for the second


class Map(NamedTuple):
    """Tiles that stand at places, on any scale, and the pairs of them that are joined."""

    tiles: Sequence[Tile]
    places: Sequence[tuple[float, float]]
    joined: Sequence[tuple[int, int]]


class Discs(NamedTuple):
    """Colour for the squares (row, column) of a game's label."""

    owners: Mapping[tuple[int, int], int]
    marks: Sequence[str]  # what the label has for the first player, and for the second
    ringed: Collection[tuple[int, int]] = ()
    meaning: str = ""  # of the rings


class Board(NamedTuple):
    """A row of tiles; a track of some `length`, which the players' `steps` fill; words; a map."""

    tiles: Sequence[Tile] = ()
    length: int | None = None
    steps: Sequence[int] = ()
    words: str = ""
    map: Map | None = None
    discs: Discs | None = None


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
    largest: int | None = None


Setting = Slider | RowBox
