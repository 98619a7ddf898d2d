"""The board of a game in progress. Every legal move is a tile or a square to click."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from perfect_play.drawing.canvas import Canvas, titled
from perfect_play.drawing.glyphs import is_board, shorten, text_width, wrapped
from perfect_play.drawing.picture import Picture
from perfect_play.drawing.routes import boxes_at, fitted, route
from perfect_play.drawing.squares import characters, first_squares, label_rows, squares_of
from perfect_play.drawing.theme import FOOT, MARGIN, PALE, SOFT, TITLE, TOP, WIDTH
from perfect_play.engine.boards import Board, Discs, Map, Tile
from perfect_play.engine.game import Game, Move, Position, still_holds

SIDES = "first", "second"
MOST_TILES = 60
TILE = 50  # the height of a row of tiles
MAP = 290  # the height of a map


def paint_tiles(
    canvas: Canvas, y: float, tiles: Sequence[tuple[str, str]], widest: float = 70
) -> list[float]:
    """A centred row of (text, look) tiles. Gives their centres."""
    wide = min(widest, (canvas.width - 2 * MARGIN) / max(1, len(tiles)))
    roomy = all(text_width(text, 20, True) < wide - 8 for text, _ in tiles)
    centres = [canvas.width / 2 + (k - (len(tiles) - 1) / 2) * wide for k in range(len(tiles))]
    for x, (text, look) in zip(centres, tiles, strict=True):
        canvas.box(x, y, wide - 4, 42, look, [text], 20 if roomy else 14, bold=roomy)
    return centres


class Turn(NamedTuple):
    """A game so far: every position, the moves between them, and the legal moves at the last."""

    game: Game
    positions: Sequence[Position]
    played: Sequence[Move]
    legal: Sequence[Move]


class _Painter:
    """Draws the parts of a board one under another. Its canvas grows to hold them."""

    def __init__(self, canvas: Canvas, y: float, turn: Turn) -> None:
        self.canvas, self.y, self.turn = canvas, y, turn
        self.room, self.middle = canvas.width - 2 * MARGIN, canvas.width / 2
        self.waiting = dict(enumerate(turn.legal))  # the moves that have no target yet

    def _offer(self, number: int, x: float, y: float, wide: float, high: float) -> None:
        move = self.waiting.pop(number)
        self.canvas.target(x, y, wide, high, move_key(self.turn.legal, number), str(move))

    def tiles(self, tiles: Sequence[Tile]) -> None:
        needed = min(self.room, 11 + max((text_width(t.text) for t in tiles), default=0))
        rows = math.ceil(len(tiles) / (self.room // max(40, needed)))
        across = math.ceil(len(tiles) / max(1, rows))
        for first in range(0, len(tiles), max(1, across)):
            row = tiles[first : first + across]
            wide = min(self.room / across, max(70, 1.6 * needed))
            big = all(text_width(tile.text, 20, True) < wide - 8 for tile in tiles)
            for k, tile in enumerate(row):
                x, y = self.middle + (k - (across - 1) / 2) * wide, self.y + TILE / 2
                number = next((n for n, move in self.waiting.items() if move == tile.move), None)
                free = "empty" if number is None else "button"
                look = free if tile.owner is None else SIDES[tile.owner]
                self.canvas.box(x, y, wide - 4, 42, look, [tile.text], 20 if big else 14, big)
                if number is not None:
                    self._offer(number, x, y, wide, 46)
            self.y += TILE

    def map(self, board: Map) -> None:
        area = MARGIN + 32, self.y + 26, MARGIN + self.room - 32, self.y + MAP - 26
        places = fitted(board.places, area, stretch=1.3)
        boxes = boxes_at(places, (60, 42))
        for a, b in board.joined:
            self.canvas.line(route(places[a], places[b], boxes, area).points(), SOFT, 2)
        for tile, (x, y) in zip(board.tiles, places, strict=True):
            number = next((n for n, move in self.waiting.items() if move == tile.move), None)
            free = "empty" if number is None else "button"
            look = free if tile.owner is None else SIDES[tile.owner]
            self.canvas.box(x, y, 60, 42, look, tile.text.splitlines(), 16)
            if number is not None:
                self.canvas.ring(x, y, 60, 42, "read")
                self._offer(number, x, y, 64, 46)
        self.y += MAP

    def track(self, length: int, steps: Sequence[int]) -> None:
        y, unit = self.y + 22, self.room / max(length, sum(steps), 1)
        gap = 1.5 if unit > 6 else 0
        for k in range(length) if gap else [0]:  # one grey cell for each unit, where there is room
            start = MARGIN + k * unit
            end = start + (unit if gap else max(length, 0) * unit)
            self.canvas.line([(start + gap / 2, y), (end - gap / 2, y)], PALE, 30)
        edge = float(MARGIN)
        for turn, step in enumerate(steps):
            wide = max(0, step * unit)
            text = [str(step)] if text_width(str(step), bold=True) + 3 < wide else []
            self.canvas.box(edge + wide / 2, y, wide, 24, SIDES[turn % 2], text)
            edge += wide
        self.y += 40

    def words(self, lines: Sequence[str], rows: int, size: int) -> None:
        size = size if all(text_width(line, size) <= self.room for line in lines) else 15
        lines = [part for line in lines for part in wrapped(line, self.room, 3, size)]
        left = self.middle - max((text_width(line, size) for line in lines), default=0) / 2
        for k, line in enumerate(lines):
            self.canvas.text(left, self.y + 15 + 26 * k, line, size, align=0)
        self.y += 26 * max(rows, len(lines)) + 6

    def label(self, discs: Discs | None) -> None:
        """A game's own label: as squares if it is a board, or else as words."""
        game, positions, _, legal = self.turn
        labels = [label_rows(game, position) for position in positions]
        rows = max(map(len, labels))  # of the whole game so far, so that nothing moves
        first, at_start = list(game.moves(game.start)), first_squares(game)
        columns = max([1, *(len(line) for lines in labels for line in lines)])
        numbered = bool(at_start) and all(first[k] == square for square, k in at_start.items())
        across = columns + 1 if numbered else columns
        pitch = min(46 if at_start else 26, self.room / across, 300 / max(1, rows))
        if pitch < 16 or not (at_start or (rows > 1 and is_board(labels[-1]))):
            self.words(labels[-1], rows, 22)
            return
        left, top = self.middle - pitch * (across - 1) / 2, self.y + pitch / 2
        if numbered:
            left, top = left + pitch, top + 22
            for row in range(rows):
                self.canvas.text(left - pitch, top + pitch * row, str(row), colour=SOFT)
            for column in range(columns):
                self.canvas.text(left + pitch * column, self.y + 10, str(column), colour=SOFT)
        squares = squares_of(game, positions[-1], legal) if at_start else {}
        for square, character in characters(game, positions[-1]).items():
            x, y = left + pitch * square[1], top + pitch * square[0]
            owner = discs.owners.get(square) if discs else None
            if discs or square in squares or square in at_start:
                free = "button" if square in squares else "empty"
                self.canvas.box(x, y, pitch - 4, pitch - 4, free if owner is None else SIDES[owner])
            if discs and square in discs.ringed:
                self.canvas.ring(x, y, pitch - 7, pitch - 7)
            if square in squares:
                self._offer(squares[square], x, y, pitch, pitch)
            self.canvas.text(x, y, character, int(min(22, pitch - 2)), owner is not None)
        self.y = top + pitch * (rows - 0.5) + 6

    def other_moves(self) -> None:
        """A tile for each move that the board has no place for, always where it was before."""
        game, positions, _, legal = self.turn
        if not 0 < len(self.waiting) <= MOST_TILES:
            return
        moves = list(self.waiting.values())
        if len(moves) == len(legal):
            seen: list[Move] = []
            for position in positions:
                offered = list(game.moves(position))[: MOST_TILES + 1]
                seen += [move for move in offered if move not in seen]
            if len(seen) <= MOST_TILES and all(move in seen for move in moves):
                moves = seen
        self.tiles([Tile(shorten(str(move), 200), move) for move in moves])

    def history(self) -> None:
        """The latest moves, each in its player's colour."""
        y, texts = self.y + 18, [shorten(str(move), 120) for move in self.turn.played]
        x = self.canvas.text(MARGIN, y, "Played:", colour=SOFT, align=0) + 8 if texts else 0
        wide = max([0, *map(text_width, texts)]) + 16
        fits = int((self.room - x) // wide)
        for turn, text in list(enumerate(texts))[-fits:]:
            self.canvas.box(x + wide / 2, y, wide - 4, 22, SIDES[turn % 2], [text], bold=False)
            x += wide
        self.y += 32


def move_key(legal: Sequence[Move], number: int) -> str:
    """A move's key. It is its text, so that a late click cannot play whatever took its place."""
    texts = [str(move) for move in legal[: number + 1]]
    return f"{texts.count(texts[-1])} {ascii(texts[-1])}"


def board_picture(turn: Turn, status: str, names: Sequence[str], width: float = WIDTH) -> Picture:
    """The game as it stands. `names` describe the first and the second player."""
    game, position = turn.game, turn.positions[-1]
    board: Board | None = None
    if still_holds(game, "widget_board", "after"):
        board = game.widget_board(position, turn.played)
    discs = board.discs if board else None
    if discs:
        names = [f"{mark}: {name}" for mark, name in zip(discs.marks, names, strict=True)]
    players = list(zip(SIDES, names, strict=True))
    title_lines, legends = (3, [players[1:], players[:1]]) if width < WIDTH else (1, [players])
    if discs and discs.ringed:
        legends[-1] = [*legends[-1], ("current", discs.meaning)]
    canvas = Canvas(titled(game, status, width), TOP, width, title_lines)
    painter = _Painter(canvas, TOP + TITLE * (title_lines - 1), turn)
    if board:
        painter.tiles(board.tiles)
        if board.length is not None:
            painter.track(board.length, board.steps)
        if board.map:
            painter.map(board.map)
        if board.words:
            painter.words([board.words], 1, 18)
    if not board or discs or not still_holds(game, "widget_board", "label"):
        painter.label(discs)
    painter.other_moves()
    if not board:
        painter.history()
    canvas.grow(painter.y + FOOT + 22 * (len(legends) - 1))
    for row, items in enumerate(legends):
        canvas.legend(items, row)
    return canvas.picture(f"Position: {', '.join(label_rows(game, position))}.")
