"""`missing-option`, from the positions that the attempt consulted, beside the model's."""

from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass
from itertools import permutations, product
from typing import Any

from perfect_play.engine.words import joined
from perfect_play.recording.copies import frozen
from perfect_play.recording.trace import Cell
from perfect_play.tutor.ideas.choices import Answers, choice_in
from perfect_play.tutor.ideas.lab import Finding, Lab, code
from perfect_play.tutor.ideas.positions import Position, positions_of
from perfect_play.tutor.inputs import Args
from perfect_play.tutor.watching import line_words, place_at

Graph = dict[Cell, Position]


@dataclass(frozen=True)
class Gap:
    """A position that is wrong, though all that it consulted is right and the model consults it."""

    own: Position
    model: Position
    unseen: list[Position]  # The model's. With none, it is the sums that are wrong.
    back: Callable[[Cell], Cell] | None = None  # Writes the model's positions as the attempt does.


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

    def __call__(self, cell: Cell) -> Cell:
        pairs = zip(self.order, self.shifts, strict=True)
        return tuple(cell[k] + by if type(cell[k]) is int else _tidy(cell[k]) for k, by in pairs)

    def back(self, cell: Cell) -> Cell:
        moved = [v - by if type(v) is int else v for v, by in zip(cell, self.shifts, strict=True)]
        return tuple(moved[self.order.index(k)] for k in range(len(cell)))


def _by_position(own: Graph, model: Graph) -> Iterator[Gap]:
    """For positions that are written alike, but for the order of coordinates or being one off."""
    widths = {len(cell) for cell in (*own, *model)}
    if len(widths) != 1 or (width := widths.pop()) > 3:
        return
    model = {tuple(map(_tidy, cell)): position for cell, position in model.items()}

    def twin(position: Position, way: _Translation) -> Position | None:
        return model.get(way(position.cell))

    def agrees(position: Position, way: _Translation) -> bool:
        other = twin(position, way)
        return other is not None and frozen(other.value) == frozen(position.value)

    ways = [
        _Translation(order, shifts)
        for shifts in product((0, -1, 1), repeat=width)
        for order in permutations(range(width))
    ]
    way = max(ways, key=lambda way: sum(agrees(position, way) for position in own.values()))
    for position in own.values():
        other = twin(position, way)
        if other and position.consulted and not agrees(position, way):
            seen = [twin(each, way) for each in position.consulted]
            # A search for a win stops at the first, so it need not have come to the same ones.
            legal = other.value is True or all(each in other.consulted for each in seen)
            if legal and all(agrees(each, way) for each in position.consulted):
                unseen = [each for each in other.consulted if each not in seen]
                if other.value is True:
                    unseen = [each for each in unseen if each.value is False] or unseen[-1:]
                yield Gap(position, other, unseen if other.value is not False else [], way.back)


def _by_value(own: Graph, model: Graph) -> Iterator[Gap]:
    """For positions that are written in any way, where varied numbers tell them apart."""

    def values(position: Position) -> set[Hashable]:
        return {frozen(each.value) for each in position.consulted}

    right = {frozen(position.value) for position in model.values()}
    if len(right) < 4:
        return
    for position in own.values():
        if position.consulted and frozen(position.value) not in right:
            fits = [other for other in model.values() if values(position) <= values(other)]
            if len(fits) == 1 or (fits and values(position) in map(values, fits)):
                other = min(fits, key=lambda other: len(other.consulted))
                unseen = [e for e in other.consulted if frozen(e.value) not in values(position)]
                is_fewer = len(position.consulted) < len(other.consulted)
                yield Gap(position, other, unseen if is_fewer else [])


def missing_option(lab: Lab) -> Finding | None:
    """Several inputs must show a gap, and none a position that has all it needs and is wrong."""
    if not lab.model:
        return None
    shown: list[tuple[Args, Gap]] = []
    examples = [args for args in lab.examples(8) if lab.behaviour.alone(args).returned]
    for args in examples:
        own = positions_of(lab.trace_of_search(args))
        model = positions_of(lab.trace_of_search(args, lab.model)) if own else {}
        if not model:
            continue
        gaps = list(_by_position(own, model)) or list(_by_value(own, model))
        if any(not gap.unseen for gap in gaps):
            return None
        shown += [(args, gap) for gap in gaps[:1]]
    if not shown or len(shown) < min(2, len(examples)):
        return None
    return _finding(lab, *shown[0], is_single=all(len(gap.own.consulted) == 1 for _, gap in shown))


def _finding(lab: Lab, args: Args, gap: Gap, is_single: bool) -> Finding:
    own, plan = gap.own, Answers(lab).best_plan(args)
    words = (
        f"For {own.words()} it consults only {joined([p.words() for p in own.consulted], 4)}, and "
        f"gets {code(own.value)}. The right value there is {code(gap.model.value)}"
    )
    if gap.back:
        missed = joined([own.words(gap.back(position.cell)) for position in gap.unseen], 4)
        words += f", and to find that, it has to consult {missed} too."
    else:
        words += f", and comes from weighing {len(gap.model.consulted)} positions."
    facts = {"cell": own.cell, "value": own.value, "right": gap.model.value}
    facts["consulted"] = [position.cell for position in own.consulted]
    lines = choice_in(lab.trace(args)) if is_single else []
    if lines and lines[0].compared() and "[" in lines[0].source:
        place = place_at(lines[0].site)
        words += f" It decides without looking ahead, at {line_words(place)}."
        return Finding("greedy", args, "Your code is greedy.", words, place, plan, facts)
    words += " Which move is left out?"
    return Finding(
        "missing-option", args, "Your code never tries a move.", words, None, plan, facts
    )
