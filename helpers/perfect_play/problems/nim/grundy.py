"""Step through the Grundy numbers that the reader's function gives to a game's graph."""

from collections.abc import Callable, Hashable, Mapping
from itertools import count

import networkx as nx

from perfect_play.drawing.picture import Picture
from perfect_play.engine.errors import public
from perfect_play.engine.words import joined
from perfect_play.problems.nim.arcs import arcs_picture
from perfect_play.runtime.guard import function_of, guarded
from perfect_play.runtime.values import show
from perfect_play.widgets import panel
from perfect_play.widgets.controls import Stepper
from perfect_play.widgets.parsing import parse_number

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
