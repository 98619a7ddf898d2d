"""Nim's heaps in binary, and the Grundy numbers that turn other games into Nim."""

import math
from collections.abc import Callable, Hashable, Mapping, Sequence
from itertools import count

import networkx as nx

from perfect_play.drawing.canvas import Canvas, Point
from perfect_play.drawing.glyphs import shorten
from perfect_play.drawing.picture import Picture
from perfect_play.drawing.theme import FAINT, FOOT, GREEN, INK, MARGIN, SOFT, TOP, WIDTH
from perfect_play.engine.arguments import MAX_NUMBER, wholes
from perfect_play.engine.errors import public
from perfect_play.engine.words import counted, joined
from perfect_play.runtime.guard import function_of, guarded
from perfect_play.runtime.values import show
from perfect_play.widgets import panel
from perfect_play.widgets.controls import Stepper
from perfect_play.widgets.panel import Panel, row_of
from perfect_play.widgets.parsing import parse_number, parse_row

MOST_HEAPS = 10
COLUMN = 58  # the width of one


def ones_by_column(heaps: Sequence[int], columns: int) -> dict[int, int]:
    """For each place value, from the highest, how many heaps have a 1 there.

    >>> ones_by_column([3, 4, 5], 3)
    {4: 2, 2: 1, 1: 2}
    """
    places = (1 << column for column in reversed(range(columns)))
    return {place: sum(1 for heap in heaps if heap & place) for place in places}


def columns_picture(start: Sequence[int], heaps: Sequence[int]) -> Picture:
    """The heaps as they are now. A bit is a target, whose key is its heap and its place value."""
    ones = ones_by_column(heaps, max(3, max(start).bit_length()))
    odd = [place for place, count in ones.items() if count % 2]
    title = "Every column has an even number of 1s"
    if odd:
        title = f"{counted(len(odd), 'column')} with an odd number of 1s"
    pitch = min(48, 330 // len(heaps))
    top, left = TOP + 28, (WIDTH - COLUMN * len(ones)) / 2
    bottom = top + pitch * len(heaps)
    canvas = Canvas(title, bottom + 76)
    canvas.text(left - 12, TOP + 12, "place value", 16, colour=SOFT, align=1)
    canvas.text(left - 12, bottom + 24, "count of 1s", 16, colour=SOFT, align=1)
    canvas.line([(left, bottom + 6), (WIDTH - left, bottom + 6)], INK, 1.5)
    middles = {place: left + (k + 0.5) * COLUMN for k, place in enumerate(ones)}
    for place, x in middles.items():
        canvas.text(x, TOP + 12, str(place), 16, colour=SOFT)
        canvas.text(x, bottom + 24, str(ones[place]), 20, bold=True)
        look, word = ("wrong", "odd") if place in odd else ("empty", "even")
        canvas.box(x, bottom + 54, COLUMN - 6, 26, look, [word], 16, bold=place in odd)
    for row, (was, size) in enumerate(zip(start, heaps, strict=True)):
        y = top + (row + 0.5) * pitch
        canvas.text(left - 12, y, f"heap {row}", 16, colour=SOFT, align=1)
        change = str(size) if size == was else f"{was} → {size}"
        canvas.text(WIDTH - left + 12, y, change, 20, bold=size != was, align=0)
        for place, x in middles.items():
            look, digit = ("on", "1") if size & place else ("plain", "0")
            key, name = f"{row} {place}", f"Flip the {place} of heap {row}"
            canvas.box(x, y, COLUMN - 6, pitch - 6, look, [digit], 20, key=key, name=name)
    return canvas.picture(f"Heaps: {joined(heaps)}. Odd columns: {joined(odd) or 'none'}.")


def judged(start: Sequence[int], heaps: Sequence[int]) -> str:
    """Whether the change from `start` to `heaps` is one move, and what that move leaves."""
    changed = [row for row, size in enumerate(heaps) if size != start[row]]
    if not changed:
        return "Click a bit to flip it. A move makes one heap smaller."
    if len(changed) > 1:
        return f"That is not a move: it changes heaps {joined(changed)}, and a move changes one."
    [row] = changed
    if heaps[row] > start[row]:
        return f"That is not a move: heap {row} has grown from {start[row]} to {heaps[row]}."
    move = f"That is a move: take {start[row] - heaps[row]} from heap {row}."
    if any(count % 2 for count in ones_by_column(heaps, max(start).bit_length()).values()):
        return f"{move} It leaves an odd column."
    return f"{move} It leaves every column even."


def _drawable(heaps: Sequence[int]) -> list[int]:
    sizes = wholes("heaps", heaps, 0, MAX_NUMBER)
    if not 1 <= len(sizes) <= MOST_HEAPS:
        raise ValueError(f"This picture takes 1 to {MOST_HEAPS} heaps, not {len(sizes)}.")
    return sizes


class ColumnsExplorer(Panel):
    """Bits to flip, and a note that says whether the flips so far make a move."""

    def __init__(self, heaps: list[int]) -> None:
        super().__init__()
        self.start = self.heaps = heaps
        self.box = self.row_box("heaps", heaps, self._load)
        self.lay_out(row_of(self.box, self.button("Put back", self._put_back)), note_below=True)

    def _load(self) -> None:
        self.start = self.heaps = _drawable(parse_row(self.box.value))

    def _put_back(self) -> None:
        self.heaps = self.start

    def clicked(self, key: str) -> None:
        row, place = map(int, key.split())
        self.heaps = [*self.heaps[:row], self.heaps[row] ^ place, *self.heaps[row + 1 :]]

    def render(self) -> tuple[Picture, str]:
        return columns_picture(self.start, self.heaps), judged(self.start, self.heaps)


@public
def explore_columns(heaps: Sequence[int]) -> ColumnsExplorer:
    """Up to 10 heaps of Nim in binary, each of 0 to 999 stones."""
    return ColumnsExplorer(_drawable(heaps))


BOX = 42
LEFT = 84  # the width of the words on the left
TALLEST = 150  # the height of the longest arc


def _arc(start: float, end: float, y: float, height: float) -> list[Point]:
    """Half an ellipse."""
    middle, reach = (start + end) / 2, (start - end) / 2
    angles = (math.pi * k / 24 for k in range(25))
    return [(middle + reach * math.cos(angle), y - height * math.sin(angle)) for angle in angles]


def arcs_picture(
    title: str,
    graph: nx.DiGraph,
    order: Sequence[Hashable],
    numbers: Mapping[Hashable, int],
    current: Hashable,
) -> Picture:
    """Every move leads to the left in `order`. A target's key is a position's place in it."""
    place = {position: k for k, position in enumerate(order)}
    pitch = min(90, (WIDTH - LEFT - MARGIN) / len(order))
    middle = {position: LEFT + (k + 0.5) * pitch for position, k in place.items()}
    longest = max((place[start] - place[end] for start, end in graph.edges), default=1)
    y = TOP + TALLEST + BOX / 2 + 6
    canvas = Canvas(title, y + BOX / 2 + 42 + FOOT)
    for start, end in graph.edges:
        share = (place[start] - place[end]) / longest
        inset = (1 - share) * BOX / 3 + 3  # so that the arcs nest, and their heads stay apart
        arc = _arc(middle[start] - inset, middle[end] + inset, y - BOX / 2 - 4, TALLEST * share)
        canvas.arrow(arc, *((GREEN, 2.6) if start == current else (FAINT, 1)))
    canvas.text(LEFT - 8, y, "number", 16, align=1)
    canvas.text(LEFT - 8, y + BOX / 2 + 18, "position", 16, align=1)
    for position, x in middle.items():
        if position in numbers:
            look, text = "win" if numbers[position] else "loss", str(numbers[position])
        else:
            look, text = "empty", "?" if position == current else ""
        key, name = str(place[position]), f"Position {position}"
        canvas.box(x, y, BOX, BOX, look, [text], 20, key=key, name=name)
        canvas.text(x, y + BOX / 2 + 18, shorten(str(position), pitch - 4, 16), 16)
        if position == current:
            canvas.ring(x, y, BOX, BOX)
        elif graph.has_edge(current, position):
            canvas.ring(x, y, BOX, BOX, "read")
    verdicts = [("loss", "0: the mover loses"), ("win", "above 0: the mover wins")]
    canvas.legend([*verdicts, ("current", "this position"), ("read", "one move away")])
    return canvas.picture(f"Numbers, from the left: {', '.join(map(str, numbers.values()))}.")


MOST_POSITIONS = 15

Numbering = Callable[[nx.DiGraph], Mapping[Hashable, int]]


def ends_first(graph: nx.DiGraph) -> list[Hashable]:
    """The positions, each after all that it can move to, and otherwise in the graph's order."""
    if not isinstance(graph, nx.DiGraph):
        raise TypeError(f"graph must be a networkx DiGraph, not a {type(graph).__name__}.")
    if not 1 <= len(graph) <= MOST_POSITIONS:
        raise ValueError(f"This picture takes 1 to {MOST_POSITIONS} positions, not {len(graph)}.")
    if not nx.is_directed_acyclic_graph(graph):
        cycle = [edge[0] for edge in nx.find_cycle(graph)]
        raise ValueError(f"Grundy numbers need a game that ends, but {show(cycle)} is a cycle.")
    return list(nx.lexicographical_topological_sort(graph.reverse(), key=list(graph).index))


def mex(reached: set[int]) -> int:
    """The smallest number from 0 up that is not among these."""
    return next(number for number in count() if number not in reached)


class GrundyExplorer(panel.Panel):
    """One position at a time, with a quiz that asks for each number before it is shown."""

    def __init__(self, numbering: Numbering, graph: nx.DiGraph) -> None:
        super().__init__(numbering)
        self.order = ends_first(graph)
        self.numbering, self.graph = numbering, nx.DiGraph(graph)
        self.numbers: dict[Hashable, int] = {}
        self.given = "no answer"
        self.reply = ""
        self.stepper = Stepper(self, self._forget_reply)
        self.quiz = self.tick("Quiz me", self._start_quiz)
        self.answer = self.answer_box(
            lambda text: self._answered(parse_number(text)), "a number, then Enter"
        )
        controls = panel.row_of(*self.stepper.controls, self.quiz, self.answer)
        panel.set_visible(self.answer, False)
        self.lay_out(controls, load=self._load, note_below=True)

    def _load(self) -> None:
        given = guarded(self.numbering, self.graph.copy())
        if isinstance(given, Mapping) and all(type(given.get(p)) is int for p in self.order):
            self.numbers = {position: given[position] for position in self.order}
        self.stepper.reset(len(self.order) - 1, len(self.order) - 1)
        self.given = show(given)

    def _forget_reply(self) -> None:
        self.reply = ""

    def _start_quiz(self) -> None:
        self.reply = ""
        if self.quiz.value:
            self.stepper.go(0)

    def clicked(self, key: str) -> None:
        self.reply = ""
        self.stepper.go(int(key))

    def _reached(self, position: Hashable) -> set[int]:
        return {self.numbers[after] for after in self.graph[position] if after in self.numbers}

    def _answered(self, number: int) -> None:
        position = self.order[self.stepper.step]
        reached = self._reached(position)
        if number == mex(reached):
            self.reply = f"Right: position {position} has the number {number}."
            if position == self.order[-1]:
                self.quiz.value = False
            self.stepper.go(self.stepper.step + 1)
        elif number in reached:
            self.reply = f"Not {number}: a move reaches a position with that number."
        elif number < 0:
            self.reply = f"Not {number}: the numbers start at 0."
        else:
            self.reply = f"Not {number}: there is a smaller number that no move reaches."

    def _fault(self) -> str:
        """The first thing that is wrong with what the reader's function gave."""
        if not self.numbers:
            return f"Your function gave {self.given}, not a dict with an int for each position."
        for position, number in self.numbers.items():
            if number != (right := mex(self._reached(position))):
                return (
                    f"Your function gave position {position} the number {number}, but the "
                    f"smallest that none of its moves reaches is {right}."
                )
        return ""

    def render(self) -> tuple[Picture, str]:
        step, asking = self.stepper.step, self.quiz.value
        position = self.order[step]
        known = self.order[:step] if asking else self.order
        shown = {p: self.numbers[p] for p in known if p in self.numbers}
        if asking or not shown:
            title = f"What is the number of position {position}?"
        else:
            reached = sorted(self._reached(position))
            moves = f"its moves reach the numbers {joined(reached)}"
            if len(reached) < 2:
                moves = f"its moves reach only {reached[0]}" if reached else "it has no move"
            title = f"Position {position} has the number {shown[position]}: {moves}"
        panel.set_visible(self.answer, asking)
        picture = arcs_picture(title, self.graph, self.order, shown, position)
        return picture, self._fault() or self.reply


@public
def explore_grundy(numbering: Numbering, graph: nx.DiGraph) -> GrundyExplorer:
    """Show `numbering(graph)`, a dict of Grundy numbers, for a DAG of up to 15 positions."""
    function_of("numbering", numbering)
    return GrundyExplorer(numbering, graph)
