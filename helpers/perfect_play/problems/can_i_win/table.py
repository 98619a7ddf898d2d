"""Can I Win's table, with one cell for each mask, on the lattice of subsets."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise
from typing import Any

from perfect_play.drawing.canvas import Canvas, Point
from perfect_play.drawing.game_tables import GameTable
from perfect_play.drawing.grid import Cell
from perfect_play.drawing.picture import Picture
from perfect_play.drawing.tables import Snapshot, paint_working, working_rows
from perfect_play.drawing.theme import FAINT, FOOT, GREEN, INK, MARGIN, SOFT, TOP, WIDTH
from perfect_play.drawing.trees import verdict_legend
from perfect_play.engine.arguments import listed, whole
from perfect_play.engine.errors import public
from perfect_play.engine.masks import bit, members, set_text
from perfect_play.engine.words import number_text
from perfect_play.problems.can_i_win.rules import CanIWin, winnable_game, winnable_settings
from perfect_play.recording.writes import Recording, Write
from perfect_play.widgets.tables import TableExplorer, explore_rule

MAX_LATTICE_N = 5
ORDERS: dict[str, Callable[..., Any]] = {
    "full mask down": lambda mask: -mask,
    "largest sets first": lambda mask: (-mask.bit_count(), mask),
    "largest sums first": lambda mask: (-sum(members(mask)), -mask),
    "0 upward": lambda mask: mask,
    "odd masks last": lambda mask: (mask % 2, -mask),
}

_VERDICTS = {True: ("win", "W"), False: ("loss", "L"), None: ("empty", "")}
_TRUTHS = {True: ("value", "T"), False: ("plain", "F"), None: ("empty", "")}


def lattice_picture(game: CanIWin, scene: Snapshot, verdicts: bool = True) -> Picture:
    """The lattice of subsets, above the same cells as the list that the code fills.

    Without `verdicts`, the values are only true and false, and not anyone's wins and losses.
    """
    n = whole("n, for a picture of the lattice,", game.n, 0, MAX_LATTICE_N)
    masks = range(1 << n)
    room = WIDTH - 290 if scene.working else WIDTH - MARGIN
    pitch = min(80, 275 // max(n, 1))
    place: dict[Any, Point] = {}
    for size in range(n + 1):
        level = [mask for mask in masks if mask.bit_count() == size]
        spacing = min(120, room / len(level))
        for k, mask in enumerate(level):
            x = 4 + room / 2 + (k - (len(level) - 1) / 2) * spacing
            place[mask] = x, TOP + 20 + size * pitch
    rows = working_rows(scene.working, WIDTH - 280)
    strip = TOP + max(66 + n * pitch, rows[-1][0] + 34 if rows else 0)
    canvas = Canvas(scene.title, strip + 34 + FOOT)
    played = {*pairwise(scene.path), (scene.current, scene.chosen)}
    for a, b in ((mask, mask | bit(pick)) for mask in masks for pick in game.pool(mask)):
        read = (a,) == scene.current and (b,) in (*scene.reads, *scene.missing)
        style = (INK, 3.2) if ((a,), (b,)) in played else (GREEN, 2) if read else (FAINT, 1)
        canvas.line([(place[a][0], place[a][1] + 18), (place[b][0], place[b][1] - 18)], *style)
    cell = min(44, (WIDTH - 2 * MARGIN) / len(masks))
    for mask in masks:
        value = bool(scene.values[mask,]) if (mask,) in scene.values else None
        look, letter = (_VERDICTS if verdicts else _TRUTHS)[value]
        if value is None and (mask,) == scene.current:
            letter = "?"
        wide = max(50, 13 + 13 * mask.bit_count())
        lines = [f"{mask} {letter}".strip(), "{" + ",".join(map(str, members(mask))) + "}"]
        canvas.box(*place[mask], wide, 36, look, lines, **scene.target((mask,)))
        x = WIDTH / 2 + (mask - (len(masks) - 1) / 2) * cell
        canvas.box(x, strip, cell - 4, 22, look, [letter])
        canvas.text(x, strip + 23, str(mask), colour=SOFT)
        if ring := scene.ring((mask,)):
            canvas.ring(*place[mask], wide, 36, ring)
            canvas.ring(x, strip, cell - 6, 22, ring)
    paint_working(canvas, rows, WIDTH - 280, TOP)
    looks = verdict_legend()[:3] if verdicts else [("value", "T True"), ("plain", "F False")]
    canvas.legend([*looks, *(scene.legend() or [("", "Sets: numbers used")])])
    return canvas.picture(scene.caption())


def _wins(game: CanIWin) -> dict[int, bool]:
    wins: dict[int, bool] = {}
    for mask in reversed(range(1 << game.n)):
        wins[mask] = any(not wins[mask | bit(pick)] for pick in game.moves(mask))
    return wins


@public
def draw_lattice(table: Sequence[bool], total: int) -> Picture:
    """A finished Can I Win table (n up to 5), on the lattice of subsets."""
    values = {(mask,): value for mask, value in enumerate(listed("table", table))}
    if len(values).bit_count() != 1:
        raise ValueError(f"A table has 2**n cells, one for each mask. This has {len(values)}.")
    n = whole("n, for a picture of the lattice,", len(values).bit_length() - 1, 0, MAX_LATTICE_N)
    game = CanIWin(n, total)
    for mask, wins in _wins(game).items():
        if bool(values[mask,]) != wins:
            title = f"This table disagrees with {game}: for mask {mask} the game has {wins}"
            return lattice_picture(game, Snapshot(title, values), verdicts=False)
    count = sum(map(bool, values.values()))
    title = f"{game}: {count} of the {len(values)} masks win, and {set_text([])} "
    return lattice_picture(game, Snapshot(title + ("wins" if values[0,] else "loses"), values))


def _facts(game: CanIWin, cell: Cell) -> list[str]:
    used, remaining = members(cell[0]), number_text(game.remaining(cell[0]))
    return [f"Used {set_text(used)}: {game.total} − {sum(used)} = {remaining} to go."]


def _meaning(game: CanIWin, write: Write, table: Recording) -> tuple[list[str], Cell | None]:
    lines, (mask,) = _facts(game, write.cell), write.cell
    picks: dict[Cell, int] = {(mask | bit(pick),): pick for pick in game.moves(mask)}
    for other, wins in write.found.items():
        pick = f"Pick {picks[other]}: " if other in picks else ""
        lines.append(f"{pick}{table.cell_name(other)} is {'W' if wins else 'L'}.")
    if not write.value:
        return [*lines, "No pick leaves a loss: L." if picks else "The total is reached: L."], None
    best = next((c for c in write.reads if c in picks and not write.found[c]), None)
    return [*lines, f"Picking {picks[best]} leaves a loss: W." if best else "So: W."], best


def _table_of(game: CanIWin) -> GameTable:
    return GameTable(
        game,
        {(mask,): wins for mask, wins in _wins(game).items()},
        [False] * (1 << game.n),
        lambda cell: (*cell, game.n, game.total),
        ORDERS,
        partial(_meaning, game),
        partial(lattice_picture, game),
        partial(_facts, game),
    )


@public
def explore_mask_table(rule: Callable[..., bool], n: int, total: int) -> TableExplorer:
    """Fill Can I Win's table (n up to 5) with `rule(table, mask, n, total)`."""
    limits = partial(winnable_settings, most_n=MAX_LATTICE_N)
    game = winnable_game(n, total, MAX_LATTICE_N)
    return explore_rule(rule, "table, mask, n, total", _table_of, game, CanIWin(4, 6), limits)
