"""Finding the `while` loop that a stopped call never got out of."""

import ast
from dataclasses import dataclass
from types import CodeType, FrameType
from typing import Any

from perfect_play.recording.copies import SCALARS
from perfect_play.runtime.runner import Stop
from perfect_play.runtime.source import Place, tree_of, values_in
from perfect_play.tutor.inputs import Args
from perfect_play.tutor.probing import Behaviour
from perfect_play.tutor.result import Pointer

TURNS = 1_000  # No small input needs as many.


@dataclass
class _Loop:
    node: ast.While
    turns: int = 0  # Since it was last entered.
    before: dict[str, Any] | None = None  # What its test reads, a turn before the last.


class _LoopWatch:
    """An observer. It stops the run once one loop has gone round TURNS times without a break."""

    def __init__(self) -> None:
        self.found: Pointer | None = None
        self._loops: dict[CodeType, list[ast.While]] = {}
        self._open: dict[FrameType, list[_Loop]] = {}

    def __call__(self, frame: FrameType, event: str, arg: Any) -> None:
        if frame.f_code not in self._loops:
            tree = tree_of(frame.f_code)
            nodes = ast.walk(tree) if tree else ()
            self._loops[frame.f_code] = [node for node in nodes if isinstance(node, ast.While)]
        if event == "return":
            self._open.pop(frame, None)
        if event != "line" or not (nodes_here := self._loops[frame.f_code]):
            return
        for loop in self._open.setdefault(frame, [_Loop(node) for node in nodes_here]):
            if not loop.node.lineno <= frame.f_lineno <= (loop.node.end_lineno or 0):
                loop.turns = 0
            elif frame.f_lineno == loop.node.body[0].lineno:
                loop.turns += 1
                if loop.turns >= TURNS - 1:
                    self._look(loop, frame)

    def _look(self, loop: _Loop, frame: FrameType) -> None:
        names = {node.id for node in ast.walk(loop.node.test) if isinstance(node, ast.Name)}
        variables = {name: value for name, value in frame.f_locals.items() if name in names}
        if loop.turns < TURNS:
            loop.before = variables
            return
        place = Place.at(frame, loop.node.lineno)
        read = values_in(ast.unparse(loop.node.test), frame)
        values = ", ".join(f"`{name} = {value}`" for name, value in read.items())
        did = f"On this input the loop was still going after {TURNS:,} turns"
        did += f", with {values}." if values else "."
        are_scalars = all(type(value) in SCALARS for value in variables.values())
        if (
            variables
            and are_scalars
            and variables.keys() == read.keys()
            and variables == loop.before
        ):
            did += " The last turn left that as it was."
        self.found = Pointer(place.number, place.source, did=did)
        raise Stop("found")


def endless_loop(behaviour: Behaviour, args: Args) -> Pointer | None:
    """The line of that loop, on a small input."""
    watch = _LoopWatch()
    behaviour.observed(args, watch, 200_000)
    return watch.found
