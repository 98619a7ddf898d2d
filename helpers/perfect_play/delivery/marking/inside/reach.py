"""The cells and the global names that an answer's functions lead to."""

import dis
import inspect
from dataclasses import dataclass, field
from types import FunctionType
from typing import Any

from perfect_play.runtime.snapshot import Snapshot
from perfect_play.runtime.source import nested


@dataclass
class Reach:
    files: set[str] = field(default_factory=set)
    code: dict[str, Any] = field(default_factory=dict)  # Functions, classes and modules, by name.
    data: set[str] = field(default_factory=set)  # The other names, with those that are undefined.

    def may_have_changed(self, notebook: dict[str, Any]) -> bool:
        """Could the answer now do anything else than when this was taken?"""
        is_rebound = any(notebook.get(name) is not value for name, value in self.code.items())
        return is_rebound or any(name in notebook for name in self.data)


def reach_of(attempt: Any, notebook: dict[str, Any]) -> Reach:
    reach = Reach()
    for function in Snapshot(attempt).functions:
        reach.files.add(function.__code__.co_filename)
        for name in _globals_of(function):
            value = notebook.get(name)
            if inspect.isroutine(value) or inspect.isclass(value) or inspect.ismodule(value):
                reach.code[name] = value
            else:
                reach.data.add(name)
    return reach


def _globals_of(function: FunctionType) -> set[str]:
    steps = (step for code in nested(function.__code__) for step in dis.get_instructions(code))
    return {step.argval for step in steps if step.opname == "LOAD_GLOBAL"}
