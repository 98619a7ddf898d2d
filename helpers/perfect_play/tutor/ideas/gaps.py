"""The first position that the attempt gets wrong, beside the same position in the model's run."""

from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass
from itertools import permutations, product
from typing import Any

from perfect_play.recording.copies import alike, frozen
from perfect_play.recording.trace import Cell
from perfect_play.tutor.ideas.positions import Position

Graph = dict[Cell, Position]


@dataclass(frozen=True)
class Gap:
    """A position that is wrong, though nothing that it consulted is."""

    own: Position
    model: Position
    unseen: list[Position]  # The model's positions that it does not consult.
    extra: list[Position]  # Its own that the model does not consult.
    back: Callable[[Cell], Cell] | None = None  # Writes the model's positions as the attempt does.

    @property
    def lacks_a_move(self) -> bool:
        return bool(self.unseen and self.own.consulted) and not self.extra

    @property
    def has_a_move_too_many(self) -> bool:
        return bool(self.extra) and not self.unseen


def gap_between(own: Graph, model: Graph, got: Any, expected: Any) -> Gap | None:
    """`got` and `expected` are the answers of the two runs."""
    gaps = list(_by_position(own, model, got, expected)) or list(_by_value(own, model))
    return min(gaps, key=lambda gap: not gap.lacks_a_move, default=None)


def _tidy(value: Any) -> Any:
    """Heaps are the same in any order, and with or without the empty ones."""
    if isinstance(value, tuple) and all(type(item) is int for item in value):
        return tuple(sorted(filter(None, value)))
    return value


@dataclass(frozen=True)
class _Translation:
    """Which of the attempt's coordinates each of the model's is, and what is added to it."""

    order: tuple[int, ...]
    shifts: tuple[int, ...]
    tidy: Callable[[Any], Any]

    def __call__(self, cell: Cell) -> Cell:
        pairs = zip(self.order, self.shifts, strict=True)
        return tuple(
            cell[k] + by if type(cell[k]) is int else self.tidy(cell[k]) for k, by in pairs
        )

    def back(self, cell: Cell) -> Cell:
        moved = [v - by if type(v) is int else v for v, by in zip(cell, self.shifts, strict=True)]
        return tuple(moved[self.order.index(k)] for k in range(len(cell)))


def _starts(graph: Graph) -> list[Position]:
    later = {other for position in graph.values() for other in position.consulted}
    return [position for position in graph.values() if position not in later]


def _by_position(own: Graph, model: Graph, got: Any, expected: Any) -> Iterator[Gap]:
    """For positions that are written alike, but for the order of coordinates or being one off.

    Their values must mean the same too: each run's answer is the value of one and the same start.
    """
    widths = {len(cell) for cell in (*own, *model)}
    if len(widths) != 1 or (width := widths.pop()) > 3:
        return
    rows = [part for cell in model for part in cell if isinstance(part, tuple)]
    tidy = _tidy if all(_tidy(row) == tuple(filter(None, row)) for row in rows) else frozen
    model = {tuple(map(tidy, cell)): position for cell, position in model.items()}
    is_verdict = isinstance(expected, bool)

    def agrees(position: Position, way: _Translation) -> bool:
        twin = model.get(way(position.cell))
        return twin is not None and frozen(twin.value) == frozen(position.value)

    def is_start(position: Position, way: _Translation) -> bool:
        if (twin := model.get(way(position.cell))) is None or agrees(position, way):
            return False
        if is_verdict and not isinstance(twin.value, bool):  # A margin, held against 0.
            return twin in starts and type(position.value) is type(twin.value)
        return (frozen(position.value), frozen(twin.value)) == (frozen(got), frozen(expected))

    starts = _starts(model)
    tops = _starts(own) if len(own) > 1 else []
    tops += list(own.values())[-1:] if is_verdict else []
    shifts = product((0, -1, 1), repeat=width)
    ways = (_Translation(order, by, tidy) for by in shifts for order in permutations(range(width)))
    fitting = [way for way in ways if any(is_start(top, way) for top in tops)]
    if not fitting:
        return
    way = max(fitting, key=lambda way: sum(agrees(position, way) for position in own.values()))
    inner = [position for position in own.values() if position.consulted or position.value]
    if sum(way(position.cell) in model for position in inner) < 0.75 * len(inner):
        return  # A few fit by chance, as when two masks number their bits differently.
    for position in own.values():
        twin = model.get(way(position.cell))
        seen = {each: model.get(way(each.cell)) for each in position.consulted}
        # Beyond the model's last positions there may be empty ones, which are worth nothing.
        sound = (
            agrees(e, way) if t else alike(e.value, 0) and not e.consulted for e, t in seen.items()
        )
        if twin is None or agrees(position, way) or not all(sound):
            continue
        unseen = [each for each in twin.consulted if each not in seen.values()]
        extra = [each for each, other in seen.items() if other not in twin.consulted]
        # A search for a win stops at the first, so what follows that tells nothing.
        if twin.value is True:
            unseen = [each for each in unseen if each.value is False]
            extra = [each for each in extra if not seen[each]]
        elif twin.value is False:
            unseen = []
        yield Gap(position, twin, unseen, extra, way.back)


def _by_value(own: Graph, model: Graph) -> Iterator[Gap]:
    """For positions that are written in any way, where varied numbers tell them apart."""

    def values(position: Position) -> set[Hashable]:
        return {frozen(each.value) for each in position.consulted}

    right = {frozen(position.value) for position in model.values()}
    for position in own.values() if len(right) > 3 else ():
        if position.consulted and frozen(position.value) not in right:
            fits = [other for other in model.values() if values(position) <= values(other)]
            if len(fits) == 1 and len(position.consulted) <= len(fits[0].consulted):
                unseen = [e for e in fits[0].consulted if frozen(e.value) not in values(position)]
                is_fewer = len(position.consulted) < len(fits[0].consulted)
                yield Gap(position, fits[0], unseen if is_fewer else [], [])
