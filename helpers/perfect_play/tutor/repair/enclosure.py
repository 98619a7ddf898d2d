"""All that a changed copy of an attempt can reach: its own copy of the data, and what computes.

Nobody wrote these programs, so none of them is given a file, a module or a variable of the
learner's.
"""

import builtins
import pickle
import sys
from collections.abc import Mapping
from functools import cache
from importlib import import_module
from types import ModuleType
from typing import Any

from perfect_play.runtime import purity
from perfect_play.runtime.counting import IDLE, TICKS, Counted
from perfect_play.runtime.judge_names import judge_names
from perfect_play.tutor.repair import restraints


class Enclosure:
    """Fresh namespaces, with those of the learner's names that can do no harm."""

    def __init__(self, names: Mapping[str, Any]) -> None:
        data = {name: value for name, value in names.items() if purity.is_plain(value)}
        self._data = pickle.dumps(data)
        self._tools = {
            name: _lent(value) for name, value in names.items() if purity.is_listed(value)
        }
        self._builtins = {name: _lent(getattr(builtins, name)) for name in purity.BUILTINS}
        self._builtins |= {
            name: _lent(value)
            for name, value in judge_names().items()
            if purity.is_listed(value) or purity.is_plain(value)
        }
        self._builtins |= restraints.BOUNDS | {"__import__": _import, TICKS: IDLE}
        self.counted = Counted(self._builtins)
        self.names = {*data, *self._tools, *self._builtins}
        self.size = len(self._data)  # In bytes.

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
    if isinstance(value, ModuleType):
        return _module(value.__name__)
    return restraints.BOUNDED.get(id(value), value)


@cache
def _module(name: str) -> _ReadOnly:
    if name == "sys":  # The runner has a limit of its own on recursion.
        limit = {"getrecursionlimit": sys.getrecursionlimit, "setrecursionlimit": lambda n: None}
        return _ReadOnly({"maxsize": sys.maxsize, **limit})
    if name != "perfect_play" and name not in purity.MODULES:
        raise ImportError(name)
    module = import_module(name)
    wanted = purity.COURSE_NAMES if name == "perfect_play" else dir(module)
    members = {member: getattr(module, member) for member in wanted if member[0] != "_"}
    return _ReadOnly({k: _lent(v) for k, v in members.items() if not isinstance(v, ModuleType)})


def _import(name: str, *details: Any) -> _ReadOnly:
    return _module(name)
