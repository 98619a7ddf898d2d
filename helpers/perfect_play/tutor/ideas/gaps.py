"""The first position that the attempt gets wrong, beside the same position in the model's run.

Two runs are only set side by side if they are the same search: each takes its answer from the same
start, and at every position below it, one run's moves are among the other's.
"""

from collections.abc import Callable, Iterator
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
    back: Callable[[Cell], Cell]  # Writes the model's positions as the attempt does.

    @property
    def lacks_a_move(self) -> bool:
        return bool(self.unseen and self.own.consulted) and not self.extra

    @property
    def has_a_move_too_many(self) -> bool:
        return bool(self.extra) and not self.unseen


def gap_between(own: Graph, model: Graph, got: Any, expected: Any) -> Gap | None:
    """`got` and `expected` are the answers of the two runs."""
    fitting = [
        (pairing, shared)
        for pairing in _pairings(own, model)
        for top in _tops(own, expected)
        if pairing.is_start(top, got, expected) and (shared := pairing.shared_below(top))
    ]
    if not fitting:
        return None
    pairing, shared = max(fitting, key=lambda fit: sum(map(fit[0].agrees, own.values())))
    gaps = (pairing.gap_at(position) for position in own.values() if position in shared)
    return min(filter(None, gaps), key=lambda gap: not gap.lacks_a_move, default=None)


@dataclass(frozen=True)
class _Pairing:
    """Which of the attempt's coordinates each of the model's is, and what is added to it."""

    model: Graph
    starts: list[Position]  # The model's.
    order: tuple[int, ...]
    shifts: tuple[int, ...]
    tidy: Callable[[Any], Any]

    def twin(self, position: Position) -> Position | None:
        cell, pairs = position.cell, zip(self.order, self.shifts, strict=True)
        moved = (cell[k] + by if type(cell[k]) is int else self.tidy(cell[k]) for k, by in pairs)
        return self.model.get(tuple(moved))

    def back(self, cell: Cell) -> Cell:
        moved = [v - by if type(v) is int else v for v, by in zip(cell, self.shifts, strict=True)]
        return tuple(moved[self.order.index(k)] for k in range(len(cell)))

    def agrees(self, position: Position) -> bool:
        if twin := self.twin(position):
            return frozen(twin.value) == frozen(position.value)
        return _is_empty(position)

    def is_start(self, position: Position, got: Any, expected: Any) -> bool:
        if (twin := self.twin(position)) is None or self.agrees(position):
            return False
        if isinstance(expected, bool) and not isinstance(twin.value, bool):  # A margin, against 0.
            return twin in self.starts and type(position.value) is type(twin.value)
        return (frozen(position.value), frozen(twin.value)) == (frozen(got), frozen(expected))

    def differences(self, position: Position) -> tuple[list[Position], list[Position]]:
        """What only the model consults here, and what only the attempt does."""
        twin, seen = self.twin(position), {each: self.twin(each) for each in position.consulted}
        assert twin
        unseen = [each for each in twin.consulted if each not in seen.values()]
        extra = [each for each, other in seen.items() if other not in twin.consulted]
        # A search for a win stops at the first, so what follows that tells nothing.
        if twin.value is True:
            return [e for e in unseen if e.value is False], [e for e in extra if not seen[e]]
        return [] if twin.value is False else unseen, extra

    def shared_below(self, top: Position) -> set[Position]:
        """Where both runs get from here by the same moves; nowhere if they are not one search."""
        shared, waiting = {top}, [top]
        for position in waiting:
            twin, (unseen, extra) = self.twin(position), self.differences(position)
            if unseen and not all(map(_is_empty, extra)):
                return set()
            onward = {p for p in position.consulted if twin and self.twin(p) in twin.consulted}
            waiting += onward - shared
            shared |= onward
        return shared if len(shared) > 1 else set()

    def gap_at(self, position: Position) -> Gap | None:
        twin = self.twin(position)
        if twin is None or self.agrees(position) or not all(map(self.agrees, position.consulted)):
            return None
        return Gap(position, twin, *self.differences(position), self.back)


def _is_empty(position: Position) -> bool:
    """Beyond the model's last positions there may be such ones, which are worth nothing."""
    return alike(position.value, 0) and not position.consulted


def _pairings(own: Graph, model: Graph) -> Iterator[_Pairing]:
    """For positions that are written alike, but for the order of coordinates or being one off."""
    widths = {len(cell) for cell in (*own, *model)}
    if len(widths) != 1 or (width := widths.pop()) > 3:
        return
    rows = [part for cell in model for part in cell if isinstance(part, tuple)]
    tidy = _tidy if all(_tidy(row) == tuple(filter(None, row)) for row in rows) else frozen
    model = {tuple(map(tidy, cell)): position for cell, position in model.items()}
    starts = _starts(model)
    for shifts, order in product(product((0, -1, 1), repeat=width), permutations(range(width))):
        yield _Pairing(model, starts, order, shifts, tidy)


def _tidy(value: Any) -> Any:
    """Heaps are the same in any order, and with or without the empty ones."""
    if isinstance(value, tuple) and all(type(item) is int for item in value):
        return tuple(sorted(filter(None, value)))
    return value


def _starts(graph: Graph) -> list[Position]:
    later = {other for position in graph.values() for other in position.consulted}
    return [position for position in graph.values() if position not in later]


def _tops(own: Graph, expected: Any) -> list[Position]:
    """Where the attempt may have taken its answer from."""
    return [*_starts(own), *(list(own.values())[-1:] if isinstance(expected, bool) else ())]
