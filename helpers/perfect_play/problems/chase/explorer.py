"""Work back from the ends of a game: by hand, or in the order of the reader's function."""

from collections.abc import Callable, Hashable, Mapping
from typing import Any

import networkx as nx

from perfect_play.drawing.picture import Picture
from perfect_play.engine.arguments import whole
from perfect_play.engine.errors import public
from perfect_play.engine.words import counted, joined
from perfect_play.problems.chase.layout import laid_out
from perfect_play.problems.chase.picture import Known, Verdict, open_moves, verdicts_picture
from perfect_play.runtime.guard import CodeError, function_of, guarded
from perfect_play.runtime.values import show
from perfect_play.widgets.controls import Stepper
from perfect_play.widgets.panel import Panel, row_of

MAX_POSITIONS = 30

WorkBack = Callable[[nx.DiGraph], Mapping[Any, int]]


def judged(shape: nx.DiGraph, known: Known, position: Hashable) -> tuple[bool | None, str]:
    """What follows for a position from the verdicts known so far, if anything, and why."""
    name, still_open = f"({shape.nodes[position]['label']})", open_moves(shape, known, position)
    targets = [f"({shape.nodes[after]['label']})" for after in still_open]
    if not shape[position]:
        return False, f"{name} loses, because it has no move."
    for after, target in zip(still_open, targets, strict=True):
        if after in known:
            return True, f"{name} wins, by moving to {target}, which loses."
    if not still_open:
        return False, f"{name} loses, because every move leads to a position that wins."
    return None, f"{name} has {counted(len(targets), 'open move')}, to {joined(targets, 4)}."


def is_done(shape: nx.DiGraph, known: Known) -> bool:
    """Does no further verdict follow from these?"""
    return all(judged(shape, known, position)[0] is None for position in set(shape) - set(known))


class ByHand(Panel):
    """A click gives a position its verdict, if that follows from those around it."""

    def __init__(self, shape: nx.DiGraph) -> None:
        super().__init__()
        self.shape = shape
        self.lay_out(row_of(self.button("Restart", self._restart)), load=self._restart)

    def _restart(self) -> None:
        self.known: Known = {}
        self.current: Hashable = None
        self.said = "Click a position whose verdict is certain."

    def clicked(self, key: str) -> None:
        self.current = list(self.shape)[int(key)]
        wins, self.said = judged(self.shape, self.known, self.current)
        if wins is not None:
            self.known = {**self.known, self.current: Verdict(wins)}
        elif not is_done(self.shape, self.known):
            self.said = f"Not yet: {self.said}"

    def render(self) -> tuple[Picture, str]:
        done = is_done(self.shape, self.known)
        note = f"{self.said} Nothing more can be settled." if done else self.said
        return verdicts_picture(self.shape, self.known, self.current, done), note


class Replay(Panel):
    """The entries of the function's dict, in the order in which it made them."""

    def __init__(self, shape: nx.DiGraph, graph: nx.DiGraph, work_back: WorkBack) -> None:
        super().__init__(work_back)
        self.shape = shape
        self.stepper = Stepper(self)
        self.lay_out(row_of(*self.stepper.controls), load=lambda: self._load(graph, work_back))

    def _load(self, graph: nx.DiGraph, work_back: WorkBack) -> None:
        given = guarded(work_back, graph.copy())
        if not isinstance(given, Mapping) or not all(
            position in graph and isinstance(value, int) for position, value in given.items()
        ):
            raise CodeError(
                f"Your function gave {show(given)}. It must give a dict from positions to True "
                "or False, or to the number of moves left."
            )
        self.entries = [
            (
                position,
                Verdict(value) if isinstance(value, bool) else Verdict(value % 2 == 1, value),
            )
            for position, value in given.items()
        ]
        self.stepper.reset(len(self.entries), len(self.entries))

    def clicked(self, key: str) -> None:
        """Go to the step that settles this position, or to the end if none does."""
        order, chosen = [position for position, _ in self.entries], list(self.shape)[int(key)]
        self.stepper.go(order.index(chosen) + 1 if chosen in order else len(order))

    def render(self) -> tuple[Picture, str]:
        step = self.stepper.step
        known, current, note = dict(self.entries[:step]), None, "Nothing is known yet."
        if step:
            current, verdict = self.entries[step - 1]
            wins, note = judged(self.shape, dict(self.entries[: step - 1]), current)
            if wins != verdict.wins:
                note = f"Your function says {verdict} here, which does not follow: {note}"
        done = step == len(self.entries) and is_done(self.shape, known)
        if done:
            note += " Nothing more can be settled. Click a position to go back to its step."
        elif step == len(self.entries):
            note += " Your function stops here, although more can be settled."
        return verdicts_picture(self.shape, known, current, done), note


@public
def explore_backwards(graph: nx.DiGraph, work_back: WorkBack | None = None) -> ByHand | Replay:
    """Settle a graph of up to 30 positions by clicking. A position with no move loses.

    With `work_back`, step through the dict that `work_back(graph)` gives. Its values are True or
    False for the player to move, or else the number of moves left, which is odd for a win.
    """
    if not isinstance(graph, nx.DiGraph):
        raise TypeError(f"Expected a networkx DiGraph of positions, not {show(graph)}.")
    whole("the number of positions", len(graph), 1, MAX_POSITIONS)
    for position in nx.nodes_with_selfloops(graph):
        raise ValueError(f"The move from {show(position)} to itself cannot be drawn.")
    if work_back is None:
        return ByHand(laid_out(graph))
    return Replay(laid_out(graph), graph, function_of("work_back", work_back))
