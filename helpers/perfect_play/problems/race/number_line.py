"""The number line of a race, wrapped into rows."""

from collections.abc import Sequence

from perfect_play.drawing.canvas import Canvas
from perfect_play.drawing.picture import Picture
from perfect_play.drawing.theme import FOOT, MARGIN, TOP, WIDTH
from perfect_play.drawing.trees import verdict_legend
from perfect_play.engine.words import joined
from perfect_play.problems.race.rules import Race


def line_picture(game: Race, wins: Sequence[bool], newest: int, per_row: int) -> Picture:
    """Positions 0..`newest` coloured by `wins`, with the moves from the newest one marked."""
    rows = game.total // per_row + 1
    wide, high = min(64, (WIDTH - 2 * MARGIN) / per_row), min(48, 320 // rows)
    reachable = [game.after(newest, move) for move in game.moves(newest)]
    escapes = [position for position in reachable if not wins[position]]
    if wins[newest]:
        reason = f"wins: add {newest - escapes[0]} and leave {escapes[0]}" if escapes else "wins"
    else:
        reason = "loses: the race is over" if not reachable else "loses"
        reason += ": every move leaves a win" if reachable and not escapes else ""
    title = f"Steps of 1 to {game.largest}. With {newest} to go, the mover {reason}"
    canvas = Canvas(title, TOP + rows * high + 6 + FOOT)
    for position in range(game.total + 1):
        row, column = divmod(position, per_row)
        box = MARGIN + (column + 0.5) * wide, TOP + (row + 0.5) * high, wide - 6, high - 6
        letter = "" if position > newest else "W" if wins[position] else "L"
        lines = [str(position), letter] if high >= 42 else [f"{position} {letter}".strip()]
        canvas.box(*box, {"": "empty", "W": "win", "L": "loss"}[letter], lines, bold=high >= 42)
        if position == newest or position in reachable:
            canvas.ring(*box, "current" if position == newest else "read")
    canvas.legend([*verdict_legend(game)[:3], ("current", "newest"), ("read", "one move away")])
    losing = [position for position in range(newest + 1) if not wins[position]]
    return canvas.picture(f"Losing so far: {joined(losing) or 'none'}.")
