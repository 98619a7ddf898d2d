"""Observers that look on while an attempt runs, for mistakes that its answers cannot tell apart."""

import ast
import inspect
from collections import Counter, defaultdict
from collections.abc import Hashable
from dataclasses import dataclass
from types import CodeType, FrameType
from typing import Any

from perfect_play.runtime.source import tree_of
from perfect_play.runtime.values import same


@dataclass
class Call:
    """One call of one of the learner's functions."""

    code: CodeType
    arguments: Hashable
    reopens: bool  # Was a call with the same arguments still waiting for its answer?
    children: int = 0  # How often it called the same function.
    value: Any = None
    gave_nothing: bool = False


class CallWatch:
    """Records each call of the learner's functions."""

    def __init__(self) -> None:
        self.calls: list[Call] = []
        self._open: list[Call] = []
        self._raising: FrameType | None = None

    def __call__(self, frame: FrameType, event: str, arg: Any) -> None:
        code = frame.f_code
        if code.co_flags & inspect.CO_GENERATOR or code.co_name.endswith(("comp>", "__")):
            return
        if event == "call":
            names = code.co_varnames[: code.co_argcount]
            arguments = tuple(_frozen(frame.f_locals.get(name)) for name in names)
            above = [call for call in self._open if call.code is code]
            if above:
                above[-1].children += 1
            self._open.append(Call(code, arguments, any(c.arguments == arguments for c in above)))
        elif event == "exception":
            self._raising = frame
        elif event == "line":
            self._raising = None
        elif self._open:
            call = self._open.pop()
            call.value = arg
            call.gave_nothing = (
                arg is None and self._raising is not frame and _returns_nothing(frame)
            )
            self.calls.append(call)

    def search(self) -> list[Call]:
        """The finished calls of the function that recursed most; none if nothing recursed."""
        recursions = Counter(call.code for call in self.calls if call.children)
        busiest = recursions.most_common(1)[0][0] if recursions else None
        return [call for call in self.calls if call.code is busiest]


class TableMeddler:
    """Finds a blank table of verdicts as a helper is about to use it, and fills it with wins.

    If that changes the answer, then the answer was read from a cell that nobody had filled.
    """

    def __init__(self, size: int) -> None:
        self._size = size
        self._calls = 0

    def __call__(self, frame: FrameType, event: str, arg: Any) -> None:
        if event != "call" or frame.f_code.co_name.startswith("<"):
            return
        self._calls += 1
        if self._calls != 2:
            return
        for table in values_of(frame):
            if isinstance(table, list | bytearray):
                if len(table) >= self._size and table.count(0) == len(table):
                    table[:] = [True] * len(table)
            elif isinstance(table, defaultdict) and table.default_factory in (bool, int):
                table.default_factory = True.__bool__


class TablePins:
    """Holds some cells of every list of this size at given verdicts, whatever is written there."""

    def __init__(self, size: int, pins: dict[int, bool], wait_for_a_win: bool = False) -> None:
        self._size = size
        self._pins = pins
        self._waits = wait_for_a_win

    def __call__(self, frame: FrameType, event: str, arg: Any) -> None:
        for table in values_of(frame):
            is_table = isinstance(table, list | bytearray) and len(table) == self._size
            if is_table and (not self._waits or any(same(cell, True) for cell in table)):
                for index, verdict in self._pins.items():
                    table[index] = verdict


def _returns_nothing(frame: FrameType) -> bool:
    """Did this call, which gives None, end anywhere but at a `return` of some expression?"""
    tree = tree_of(frame.f_code)
    return isinstance(tree, ast.FunctionDef) and not any(
        node.value and node.lineno <= frame.f_lineno <= (node.end_lineno or 0)
        for node in ast.walk(tree)
        if isinstance(node, ast.Return) and ast.unparse(node) != "return None"
    )


def values_of(frame: FrameType) -> list[Any]:
    """What a function's variables hold, and for a method its object's too."""
    variables = dict(frame.f_locals)
    return [*variables.values(), *getattr(variables.get("self"), "__dict__", {}).values()]


def _frozen(value: Any) -> Hashable:
    """An argument as it is now. A memo that is passed along is no part of the position."""
    if isinstance(value, set | frozenset) and len(value) <= 32:
        return frozenset(value)
    if isinstance(value, list | tuple | bytearray) and len(value) <= 32:
        return tuple(item if isinstance(item, int | str) else None for item in value)
    return value if isinstance(value, int | str) else None
