"""The two kinds of table: one cell for each mask, and one for each interval."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import networkx as nx

from perfect_play.drawing.canvas import Canvas, Legend, Point
from perfect_play.drawing.glyphs import shorten
from perfect_play.drawing.layout import levels_of
from perfect_play.drawing.picture import Picture
from perfect_play.drawing.theme import FAINT, FOOT, GREEN, INK, MARGIN, RED, SOFT, TOP, WIDTH
from perfect_play.drawing.trees import verdict_legend
from perfect_play.engine.arguments import drawable_row, listed, whole
from perfect_play.engine.masks import bit, members, set_text
from perfect_play.engine.words import plain, signed, verdict
from perfect_play.problems.can_i_win.rules import CanIWin
from perfect_play.problems.row.rules import RowGame

MAX_LATTICE_N = 5
MAX_TABLE_ROW = 10


@dataclass(frozen=True)
class Scene:
    """A table at one moment."""

    title: str
    values: dict[Any, Any]
    current: Any = None
    reads: Sequence[Any] = ()
    missing: Any = None
    chosen: Any = None  # the read cell that the best move leads to
    path: Sequence[Any] = ()
    working: Sequence[str] = field(default=())

    def ring(self, cell: Any) -> str | None:
        """The emphasis that a cell gets."""
        if cell == self.missing:
            return "missing"
        if cell == self.current or cell in self.path:
            return "current"
        return "read" if cell in self.reads else None

    def legend(self) -> Legend:
        """What its rings mean."""
        if self.path:
            return [("current", "line of play")]
        rings = [("current", "written"), ("read", "read")] if self.current is not None else []
        return rings + ([("missing", "empty")] if self.missing is not None else [])


def _paint_working(canvas: Canvas, scene: Scene, x: float, size: int) -> None:
    for k, line in enumerate(scene.working):
        last = k == len(scene.working) - 1
        text = shorten(line, WIDTH - x - 2, size, last)
        colour = RED if last and scene.missing is not None else INK
        canvas.text(x, TOP + 14 + k * (size + 9), text, size, last, colour, align=0)


def subset_lattice(n: int) -> nx.DiGraph:
    """Every mask, with an edge for adding each absent number."""
    lattice = nx.DiGraph()
    lattice.add_nodes_from((mask, {"level": mask.bit_count()}) for mask in range(1 << n))
    for mask in range(1 << n):
        lattice.add_edges_from((mask, mask | bit(p)) for p in range(1, n + 1) if not mask & bit(p))
    return lattice


def lattice_picture(game: CanIWin, scene: Scene) -> Picture:
    """The lattice of subsets, above the same cells as the list that the code fills."""
    n = whole("n, for a picture of the lattice,", game.n, 0, MAX_LATTICE_N)
    lattice = subset_lattice(n)
    room = WIDTH - 290 if scene.working else WIDTH - MARGIN
    pitch = min(80, 275 // max(n, 1))
    place: dict[Any, Point] = {}
    for level, masks in enumerate(levels_of(lattice)):
        spacing = min(120, room / len(masks))
        for k, mask in enumerate(masks):
            x = 4 + room / 2 + (k - (len(masks) - 1) / 2) * spacing
            place[mask] = x, TOP + 20 + level * pitch
    strip = TOP + 66 + n * pitch
    canvas = Canvas(scene.title, strip + 34 + FOOT)
    played = set(zip(scene.path, scene.path[1:], strict=False)) | {(scene.current, scene.chosen)}
    for a, b in lattice.edges:
        read = a == scene.current and (b in scene.reads or b == scene.missing)
        style = (INK, 3.2) if (a, b) in played else (GREEN, 2) if read else (FAINT, 1)
        canvas.line([(place[a][0], place[a][1] + 18), (place[b][0], place[b][1] - 18)], *style)
    cell = min(44, (WIDTH - 2 * MARGIN) / (1 << n))
    for mask in lattice:
        letter = "" if mask not in scene.values else "W" if scene.values[mask] else "L"
        look = {"": "empty", "W": "win", "L": "loss"}[letter]
        wide = max(50, 13 + 13 * mask.bit_count())
        label = "{" + ",".join(map(str, members(mask))) + "}"
        canvas.box(*place[mask], wide, 36, look, [f"{mask} {letter}".strip(), label])
        x = WIDTH / 2 + (mask - ((1 << n) - 1) / 2) * cell
        canvas.box(x, strip, cell - 4, 22, look, [letter])
        canvas.text(x, strip + 23, str(mask), colour=SOFT)
        if ring := scene.ring(mask):
            canvas.ring(*place[mask], wide, 36, ring)
            canvas.ring(x, strip, cell - 6, 22, ring)
    _paint_working(canvas, scene, WIDTH - 280, 14)
    canvas.legend([*verdict_legend(game)[:3], *(scene.legend() or [("", "Sets: numbers used")])])
    return canvas.picture(" ".join(scene.working))


def draw_lattice(table: Sequence[bool], total: int) -> Picture:
    """A finished Can I Win table (n up to 5), on the lattice of subsets."""
    values = dict(enumerate(listed("table", table)))
    if len(values).bit_count() != 1:
        raise ValueError(f"A table has 2**n cells, one for each mask. This has {len(values)}.")
    game = CanIWin(len(values).bit_length() - 1, total)
    wins = sum(map(bool, values.values()))
    title = f"{game}: {wins} of the {len(values)} masks win, and {set_text([])} "
    return lattice_picture(game, Scene(title + ("wins" if values[0] else "loses"), values))


def interval_picture(game: RowGame, scene: Scene) -> Picture:
    """The table with row 0 on top, under the row's numbers."""
    row = drawable_row(game.row, MAX_TABLE_ROW)
    n = len(row)
    wide, high = min(84, 530 // n), min(52, 300 // n)
    size = 17 if n <= 7 else 14
    left = 56 if scene.working else (WIDTH - n * wide) / 2
    top = TOP + 58

    def centre(cell: Any) -> Point:
        return left + (cell[1] + 0.5) * wide, top + (cell[0] + 0.5) * high

    canvas = Canvas(scene.title, max(top + n * high + 6, TOP + 26 * len(scene.working)) + FOOT)
    canvas.text(left - 8, TOP + 14, "row", colour=SOFT, align=1)
    first, last = scene.current or (0, -1)
    for k, number in enumerate(row):
        x, y = centre((k, k))
        look = "on" if first <= k <= last else "plain"
        canvas.box(x, TOP + 14, wide - 6, 28, look, [plain(number)], size)
        canvas.text(x, top - 12, f"j = {k}", colour=SOFT)
        canvas.text(left - 8, y, f"i = {k}", colour=SOFT, align=1)
    for cell in ((i, j) for i in range(n) for j in range(i, n)):
        value = scene.values.get(cell)
        look, text = ("empty", "") if value is None else (verdict(value), signed(value))
        text = text or ("?" if cell == scene.current else "")
        canvas.box(*centre(cell), wide - 6, high - 6, look, [text], size, bold=n <= 8)
        if ring := scene.ring(cell):
            canvas.ring(*centre(cell), wide - 7, high - 7, ring)
    moves = [*zip(scene.path, scene.path[1:], strict=False), (scene.current, scene.chosen)]
    for a, b in moves if n <= 7 else []:  # in smaller cells, an arrow would cover the digits
        if a in scene.values and b in scene.values:
            (x0, y0), (x1, y1) = centre(a), centre(b)
            dx, dy = (x1 - x0) / wide * 9, (y1 - y0) / high * 7
            x, y = (x0 + x1) / 2, (y0 + y1) / 2
            canvas.arrow([(x - dx, y - dy), (x + dx, y + dy)], INK, 2.5, over=True)
    _paint_working(canvas, scene, min(left + n * wide + 40, WIDTH - 262), 15)
    canvas.legend([*verdict_legend(game), *scene.legend()])
    return canvas.picture(" ".join(scene.working))


def draw_table(margin: Sequence[Sequence[int]], row: Sequence[int]) -> Picture:
    """A finished margin table for a row of up to 10 numbers."""
    game = RowGame(drawable_row(row, MAX_TABLE_ROW))
    n = len(game.row)
    if len(margin) < n or any(len(line) < n for line in margin[:n]):
        raise ValueError(f"A row of {n} numbers needs a table of {n} lists of {n} cells.")
    values = {(i, j): margin[i][j] for i in range(n) for j in range(i, n)}
    title = f"{game}: the whole row's margin, top right, is {signed(values[game.start])}"
    return interval_picture(game, Scene(title, values))
