"""Whatever a learner's code can remember from one call to the next.

It is found for two reasons: to put it back after a run, and to ask what the code would have
answered had it remembered nothing.
"""

import builtins
import inspect
from collections import deque
from contextlib import suppress
from functools import partial
from types import CellType, FunctionType, MethodType, SimpleNamespace
from typing import Any

from perfect_play.runtime.scripts import Script
from perfect_play.runtime.source import is_learners_code, is_notebooks_class, names_in
from perfect_play.runtime.values import is_array

_ABSENT = object()
_CONTAINERS = (dict, set, list, bytearray, deque)
_LOOK_INSIDE = 32  # A container longer than this is a table, not a holder of further things.


class Snapshot:
    """The functions, variables and containers that an attempt can reach, as they are now."""

    def __init__(self, attempt: object) -> None:
        self.functions: list[FunctionType] = []
        self._caches: list[Any] = []
        self._containers: list[tuple[Any, Any]] = []
        self._variables: list[tuple[dict[str, Any], str, object]] = []
        self._attributes: list[tuple[object, str, object]] = []
        seen: dict[int, object] = {}
        waiting = [attempt]
        while waiting:
            thing = waiting.pop()
            if id(thing) not in seen:
                seen[id(thing)] = thing
                waiting += self._note(thing)

    def restore(self) -> None:
        """Put everything back as it was found. A `functools` cache can only be emptied."""
        for cache in self._caches:
            cache.cache_clear()
        for container, contents in self._containers:
            _fill(container, contents)
        for namespace, name, value in self._variables:
            if value is _ABSENT:
                namespace.pop(name, None)
            else:
                namespace[name] = value
        for owner, name, value in self._attributes:
            with suppress(AttributeError):  # A member of an Enum, say, which cannot have changed.
                setattr(owner, name, value)

    def wipe(self) -> None:
        """Also forget what was remembered before the check began, as far as can be guessed."""
        self.restore()
        for container, contents in self._containers:
            if isinstance(container, dict | set):
                container.clear()
            elif is_array(container):
                continue
            elif len(contents) > _LOOK_INSIDE:  # Most cells of a large table are still blank.
                last = [c for c in contents[-_LOOK_INSIDE:] if c is None or type(c) in (bool, int)]
                blanks = [cell for cell in last if cell in (None, 0, -1)]
                if blanks:
                    _fill(container, [max(blanks, key=blanks.count)] * len(contents))

    def _note(self, thing: Any) -> list[object]:
        """Record one thing, and return the things that it leads to."""
        if thing is vars(builtins) or (isinstance(thing, dict) and "__builtins__" in thing):
            return []  # A namespace is no memo, and emptying one for a moment can kill Python.
        if isinstance(thing, _CONTAINERS):
            contents = dict(thing) if isinstance(thing, dict) else list(thing)
            self._containers.append((thing, contents))
            items = list(contents.values()) if isinstance(contents, dict) else contents
            is_grid = items and isinstance(items[0], list)
            return items if len(items) <= _LOOK_INSIDE or is_grid else []
        if isinstance(thing, tuple):
            return list(thing) if len(thing) <= _LOOK_INSIDE else []
        if is_array(thing) and thing.flags.writeable:
            self._containers.append((thing, thing.copy()))
            return []
        if isinstance(thing, FunctionType):
            return self._note_function(thing)
        if isinstance(thing, Script):  # It remembers nothing.
            self.functions.append(thing.__wrapped__)
            return []
        if isinstance(thing, CellType):
            with suppress(ValueError):  # The variable has no value yet.
                self._attributes.append((thing, "cell_contents", thing.cell_contents))
                return [thing.cell_contents]
            return []
        if isinstance(thing, MethodType):
            return [thing.__func__, thing.__self__]
        if isinstance(thing, staticmethod | classmethod):
            return [thing.__func__]
        if isinstance(thing, partial):
            return [thing.func, *thing.args, *thing.keywords.values()]
        if hasattr(type(thing), "cache_clear") and hasattr(thing, "__wrapped__"):
            self._caches.append(thing)
            return [thing.__wrapped__]
        if inspect.isclass(thing) and is_notebooks_class(thing):
            members = {name: value for name, value in vars(thing).items() if name[:2] != "__"}
            self._attributes += [(thing, name, value) for name, value in members.items()]
            return [*members.values(), *_methods(thing), *thing.__bases__]
        if is_notebooks_class(type(thing)) or type(thing) is SimpleNamespace:
            return [type(thing), getattr(thing, "__dict__", None)]
        return []

    def _note_function(self, function: FunctionType) -> list[object]:
        if not is_learners_code(function.__code__):
            return [getattr(function, "__wrapped__", None)]
        self.functions.append(function)
        namespace = function.__globals__
        values = {name: namespace.get(name, _ABSENT) for name in names_in(function.__code__)}
        self._variables += [(namespace, name, value) for name, value in values.items()]
        return [
            *(value for name, value in values.items() if name[:2] != "__"),
            *(function.__closure__ or ()),
            *(function.__defaults__ or ()),
            *(function.__kwdefaults__ or {}).values(),
            vars(function),
        ]


def _wraps(member: object) -> bool:
    return isinstance(member, staticmethod | classmethod | FunctionType) or hasattr(
        type(member), "cache_clear"
    )


def _methods(kind: type) -> list[FunctionType]:
    members = [inspect.unwrap(member) for member in vars(kind).values() if _wraps(member)]
    return [m for m in (*members, *vars(kind).values()) if isinstance(m, FunctionType)]


def _fill(container: Any, contents: Any) -> None:
    if isinstance(container, list | bytearray):
        container[:] = contents
    elif is_array(container):
        container[...] = contents
    else:
        container.clear()
        (container.extend if isinstance(container, deque) else container.update)(contents)
