"""The board in a game against the opponent, and a mask's three views."""

import re
from collections.abc import Sequence
from typing import Any

from perfect_play.drawing.canvas import Canvas
from perfect_play.drawing.glyphs import shorten, text_width
from perfect_play.drawing.picture import Picture
from perfect_play.drawing.theme import FOOT, MARGIN, SOFT, TOP, WIDTH
from perfect_play.engine.game import Game, Position
from perfect_play.engine.masks import bit, members
from perfect_play.engine.words import plain
from perfect_play.problems.can_i_win.rules import CanIWin
from perfect_play.problems.race.rules import Race
from perfect_play.problems.row.rules import RowGame

SIDES = "first", "second"
ROOM = WIDTH - 2 * MARGIN


def paint_tiles(
    canvas: Canvas, y: float, tiles: Sequence[tuple[str, str]], widest: float = 70
) -> list[float]:
    """A centred row of (text, look) tiles. Gives their centres."""
    wide = min(widest, ROOM / max(1, len(tiles)))
    roomy = all(text_width(text, 20, True) < wide - 8 for text, _ in tiles)
    centres = [WIDTH / 2 + (k - (len(tiles) - 1) / 2) * wide for k in range(len(tiles))]
    for x, (text, look) in zip(centres, tiles, strict=True):
        canvas.box(x, y, wide - 4, 42, look, [text], 20 if roomy else 14, bold=roomy)
    return centres


def _paint_track(canvas: Canvas, y: float, total: int, moves: Sequence[int]) -> None:
    unit = ROOM / max(total, sum(moves), 1)
    gap = 1.5 if unit > 6 else 0
    for k in range(total) if gap else [0]:  # one grey cell for each unit, where there is room
        length = unit if gap else max(total, 0) * unit
        start = MARGIN + k * unit
        canvas.line([(start + gap / 2, y), (start + length - gap / 2, y)], "#e2e2e2", 30)
    edge = float(MARGIN)
    for turn, move in enumerate(moves):
        wide = move * unit
        fits = text_width(str(move), bold=True) + 3 < wide
        canvas.box(edge + wide / 2, y, wide, 24, SIDES[turn % 2], [str(move)] if fits else [])
        edge += wide
    words = f"The sum is {sum(moves)} of {total}: {max(0, total - sum(moves))} to go"
    canvas.text(WIDTH / 2, y + 32, words, 18)


def _is_board(lines: Sequence[str]) -> bool:
    """Several short lines with no words in them, to be drawn with a column for each character."""
    wordy = any(len(line) > 30 or re.search("[a-z]{2}", line) for line in lines)
    return len(lines) > 1 and not wordy


def _lines(game: Game, position: Position) -> list[str]:
    return str(game.label(position)).splitlines()[:10]


def _numbered_size(game: Game) -> tuple[int, int] | None:
    """The rows and columns of the first board, if the moves are its squares, counted from 0."""
    lines = _lines(game, game.start)
    if not _is_board(lines):
        return None
    squares = [(r, c) for r, line in enumerate(lines) for c in range(len(line))]
    moves = list(game.moves(game.start))
    numbered = moves and all(move in squares for move in moves)
    return (len(lines), max(map(len, lines))) if numbered else None


def _paint_board(canvas: Canvas, lines: Sequence[str], size: tuple[int, int] | None) -> None:
    rows, columns = size or (0, 0)
    left = WIDTH / 2 - 13 * (max(columns, *map(len, lines), 1) - 1)
    top = TOP + (42 if size else 16)
    for row in range(rows):
        canvas.text(left - 30, top + 26 * row, str(row), 16, colour=SOFT)
    for column in range(columns):
        canvas.text(left + 26 * column, top - 26, str(column), 16, colour=SOFT)
    for row, line in enumerate(lines):
        for column, character in enumerate(line):
            canvas.text(left + 26 * column, top + 26 * row, character, 22)


def board_picture(
    game: Game, title: str, position: Position, moves: Sequence[Any], names: Sequence[str]
) -> Picture:
    """The position after these moves. `names` describe the first and second player."""
    lines = _lines(game, position)
    built_in = type(game) in (CanIWin, Race, RowGame)
    size = None if built_in else _numbered_size(game)
    rows = max(size[0], len(lines)) + 1 if size else len(lines)
    body = 125 if type(game) is CanIWin else 70 if built_in else 26 * rows + 12
    canvas = Canvas(title, TOP + body + FOOT)
    if type(game) is CanIWin:
        looks = {move: SIDES[turn % 2] for turn, move in enumerate(moves)}
        tiles = [(str(p), looks.get(p, "plain")) for p in range(1, game.n + 1)]
        paint_tiles(canvas, TOP + 24, tiles)
        _paint_track(canvas, TOP + 74, game.total, moves)
    elif type(game) is Race:
        _paint_track(canvas, TOP + 20, game.total, moves)
    elif type(game) is RowGame:
        taken = [(end.side, SIDES[turn % 2]) for turn, end in enumerate(moves)]
        order = [look for side, look in taken if side == "left"]
        order += ["plain"] * (len(game.row) - len(moves))
        order += [look for side, look in reversed(taken) if side == "right"]
        paint_tiles(canvas, TOP + 30, list(zip(map(plain, game.row), order, strict=True)))
    elif _is_board(lines) or (size and len(lines) == 1 and len(lines[0]) <= size[1]):
        _paint_board(canvas, lines, size)
    else:
        lines = [shorten(line, ROOM, 22) for line in lines]
        left = (WIDTH - max((text_width(line, 22) for line in lines), default=0)) / 2
        for k, line in enumerate(lines):
            canvas.text(left, TOP + 16 + 26 * k, line, 22, align=0)
    canvas.legend(list(zip(SIDES if built_in else ("", ""), names, strict=True)))
    return canvas.picture(f"Position: {', '.join(lines)}.")


def bits_picture(n: int, mask: int) -> Picture:
    """One subset of 1..n as a set, as bits and as an integer."""
    numbers = members(mask)
    as_set = "{" + ", ".join(map(str, numbers)) + "}"
    canvas = Canvas(f"The set {as_set} is the bits {mask:0{n}b}, the integer {mask}", 270)
    order = range(n, 0, -1)
    looks = ["on" if p in numbers else "empty" for p in order]
    centres = paint_tiles(canvas, TOP + 26, list(zip(map(str, order), looks, strict=True)), 62)
    digits = [str(int(p in numbers)) for p in order]
    paint_tiles(canvas, TOP + 106, list(zip(digits, looks, strict=True)), 62)
    for x, p in zip(centres, order, strict=True):
        canvas.text(x, TOP + 68, f"bit {p - 1}", 16, colour=SOFT)
        canvas.text(x, TOP + 148, str(bit(p)), 17, bold=p in numbers)
    for y, word in ((26, "number"), (68, "lives in"), (106, "on or off"), (148, "worth")):
        canvas.text(centres[0] - 42, TOP + y, word, 16, colour=SOFT, align=1)
    terms = " + ".join(str(bit(p)) for p in reversed(numbers)) or "0"
    canvas.text(
        WIDTH / 2, TOP + 196, f"mask = {terms}" + (f" = {mask}" if len(numbers) > 1 else ""), 22
    )
    return canvas.picture()
