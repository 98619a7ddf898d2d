"""The cells and the global names that an answer's functions lead to."""

import dis
import inspect
from dataclasses import dataclass, field
from types import FunctionType, ModuleType
from typing import Any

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
    reach, waiting = Reach(), [attempt]
    while waiting:
        for function in _functions_in(waiting.pop()):
            if function.__globals__ is not notebook:
                continue
            reach.files.add(function.__code__.co_filename)
            for name in _globals_of(function) - reach.code.keys():
                value = notebook.get(name)
                if callable(value) or isinstance(value, ModuleType):
                    reach.code[name] = value
                    waiting.append(value)
                else:
                    reach.data.add(name)
    return reach


def _functions_in(value: Any) -> list[FunctionType]:
    """A function with its decorators taken off, or the methods of a class or of an instance."""
    value = getattr(value, "__self__", value) if inspect.ismethod(value) else value
    kind = value if inspect.isclass(value) else type(value)
    members = [value, *(member for base in kind.__mro__ for member in vars(base).values())]
    unwrapped = (inspect.unwrap(member) for member in members if callable(member))
    return [function for function in unwrapped if isinstance(function, FunctionType)]


def _globals_of(function: FunctionType) -> set[str]:
    steps = (step for code in nested(function.__code__) for step in dis.get_instructions(code))
    return {step.argval for step in steps if step.opname == "LOAD_GLOBAL"}
