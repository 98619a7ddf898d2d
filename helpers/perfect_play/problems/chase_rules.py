"""A chase through rooms, which can go on for ever."""

from collections.abc import Sequence
from functools import cached_property

import networkx as nx

from perfect_play.drawing.networks import laid_out
from perfect_play.engine.arguments import whole
from perfect_play.engine.boards import Board, Map, Tile
from perfect_play.engine.game import Game
from perfect_play.problems.walks.solver import neighbour_lists

HOLE = 0
MOST_DRAWN = 12

Places = tuple[int, int, str]  # the mouse's room, the cat's room, and who moves


class Chase(Game):
    """A mouse and a cat take turns to step into a neighbouring room. `rooms[k]` lists k's.

    The mouse wins by reaching room 0, its hole, which the cat may not enter. The cat wins by
    stepping onto the mouse. The mouse may not step onto the cat, and whoever cannot move loses.

    >>> game = Chase([[1], [0, 2], [1, 3], [2]], mouse=1, cat=2)
    >>> game.start, game.moves(game.start), game.after(game.start, 0)
    ((1, 2, 'mouse'), [0], (0, 2, 'cat'))
    """

    def __init__(
        self, rooms: Sequence[Sequence[int]], mouse: int, cat: int, first: str = "mouse"
    ) -> None:
        self.rooms = neighbour_lists(rooms)
        mouse = whole("the mouse's room", mouse, 1, len(self.rooms) - 1)
        cat = whole("the cat's room", cat, 1, len(self.rooms) - 1)
        if mouse == cat:
            raise ValueError("The mouse and the cat must start in different rooms.")
        if first not in ("mouse", "cat"):
            raise ValueError(f'first must be "mouse" or "cat", not {first!r}.')
        self.start: Places = mouse, cat, first

    def moves(self, position: Places) -> list[int]:
        mouse, cat, mover = position
        if mouse in (HOLE, cat):
            return []
        if mover == "mouse":
            return [room for room in self.rooms[mouse] if room != cat]
        return [room for room in self.rooms[cat] if room != HOLE]

    def after(self, position: Places, move: int) -> Places:
        mouse, cat, mover = position
        return (move, cat, "cat") if mover == "mouse" else (mouse, move, "mouse")

    def label(self, position: Places) -> str:
        return ", ".join(map(str, position))

    @cached_property
    def _map(self) -> Map:
        whole("the number of rooms on a board", len(self.rooms), 1, MOST_DRAWN)
        graph = nx.Graph(dict(enumerate(self.rooms)))
        places = laid_out(graph, (0, 0, 510, 280))
        return Map([], list(places.values()), [(a, b) for a, b in graph.edges if a != b])

    def widget_board(self, position: Places, played: Sequence[int]) -> Board:
        mouse, cat, _ = position
        tiles = [Tile(str(room), room) for room in range(len(self.rooms))]
        tiles[HOLE] = Tile(f"{HOLE}\nhole", HOLE)
        for animal, room in (("mouse", mouse), ("cat", cat)):
            tiles[room] = Tile(f"{room}\n{animal}", room, owner=int(animal != self.start[2]))
        return Board(map=self._map._replace(tiles=tiles))

    def __str__(self) -> str:
        return "Cat and mouse"
