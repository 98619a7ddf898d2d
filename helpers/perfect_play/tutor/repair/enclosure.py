"""All that a changed copy of an attempt can reach: its own copy of the data, and what computes.

Nobody wrote these programs, so none of them is given a file, a module or a variable of the
learner's.
"""

import ast
import builtins
import io
import pickle
import sys
from collections.abc import Mapping
from functools import cache
from importlib import import_module
from types import CodeType, ModuleType
from typing import Any

from perfect_play.runtime import purity
from perfect_play.runtime.bounding import add_bounds
from perfect_play.runtime.bounds import HOOKS
from perfect_play.runtime.counting import IDLE, TICKS, Counted, add_tick
from perfect_play.runtime.judge_names import judge_names
from perfect_play.runtime.scripts import Script

_FOR_PROGRAMS = ("decimal", "random", "types")
SHALLOW = "__shallow__"


def restrain(tree: ast.Module) -> ast.Module:
    """Give a changed copy its ticks and its bounds, in place."""
    return add_bounds(tree, _restrain)


def _restrain(node: ast.AST) -> None:
    add_tick(node)
    if type(node) is ast.Tuple and type(node.ctx) is ast.Load:
        names = [item.id for item in node.elts if type(item) is ast.Name]
        if len(set(names)) < len(names):
            hook = ast.copy_location(ast.Name(SHALLOW, ast.Load()), node)
            for k, item in enumerate(node.elts):
                if type(item) is ast.Name:
                    node.elts[k] = ast.copy_location(ast.Call(hook, [item], []), item)


def _shallow(value: Any) -> Any:
    """Stops `key = (key, key)` in a loop, which takes no memory, but soon takes years to hash."""
    if type(value) is tuple and any(type(item) is tuple for item in value):
        raise MemoryError
    return value


class Enclosure:
    """Fresh namespaces, with those of the learner's names that can do no harm."""

    def __init__(self, names: Mapping[str, Any]) -> None:
        data = {name: value for name, value in names.items() if purity.is_plain(value)}
        self._data = pickle.dumps(data)
        self._tools = {
            name: _lent(value) for name, value in names.items() if purity.is_listed(value)
        }
        self._builtins = {name: getattr(builtins, name) for name in purity.BUILTINS}
        self._builtins |= {
            name: _lent(value)
            for name, value in judge_names().items()
            if purity.is_listed(value) or purity.is_plain(value)
        }
        self._builtins |= HOOKS | {"__import__": _import, SHALLOW: _shallow, TICKS: IDLE}
        self.counted = Counted(self._builtins)
        self.names = {*data, *self._tools, *self._builtins}
        self.size = len(self._data)  # In bytes.

    def script(self, code: CodeType) -> Script:
        """A whole program. It may import anything, but can use only what computes."""
        self._builtins["__import__"] = lambda name, *details: _or_nothing(name)
        return Script(code, given=self._builtins)

    def namespace(self) -> dict[str, Any]:
        fixed = {"__name__": "__main__", "__builtins__": self._builtins}
        return {**self._tools, **pickle.loads(self._data), **fixed}


class _ReadOnly:
    """Stands in for a module."""

    def __init__(self, members: Mapping[str, Any]) -> None:
        vars(self).update(members, __all__=list(members))

    def __setattr__(self, name: str, value: Any) -> None:
        raise AttributeError(name)


def _lent(value: Any) -> Any:
    return _module(value.__name__) if isinstance(value, ModuleType) else value


@cache
def _module(name: str) -> _ReadOnly:
    if name == "sys":  # The runner has a limit of its own on recursion.
        limit = {"getrecursionlimit": sys.getrecursionlimit, "setrecursionlimit": lambda n: None}
        return _ReadOnly({"maxsize": sys.maxsize, **limit})
    if name == "io":
        return _ReadOnly({kind.__name__: kind for kind in (io.BytesIO, io.IOBase, io.StringIO)})
    if name not in ("perfect_play", *purity.MODULES, *_FOR_PROGRAMS):
        raise ImportError(name)
    module = import_module(name)
    wanted = purity.COURSE_NAMES if name == "perfect_play" else dir(module)
    members = {member: getattr(module, member) for member in wanted if member[0] != "_"}
    return _ReadOnly({k: v for k, v in members.items() if not isinstance(v, ModuleType)})


def _import(name: str, *details: Any) -> _ReadOnly:
    if name in _FOR_PROGRAMS:
        raise ImportError(name)
    return _module(name)


class _OrNothing(_ReadOnly):
    """A contest program imports all that its author ever needed, and calls little of it."""

    def __getattr__(self, name: str) -> "_OrNothing":
        return _OrNothing({})

    def __call__(self, *args: Any, **options: Any) -> None:
        raise ImportError


@cache
def _or_nothing(name: str) -> _OrNothing:
    try:
        return _OrNothing({k: v for k, v in vars(_module(name)).items() if k != "__all__"})
    except ImportError:
        return _OrNothing({})
