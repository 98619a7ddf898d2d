"""Turning whatever the learner hands in into one function to call."""

import inspect
import linecache
import textwrap
from collections.abc import Callable, Sequence
from types import CodeType, FunctionType, MethodType
from typing import Any

from perfect_play.runtime.snapshot import Memory
from perfect_play.runtime.source import is_empty, names_in, nested, outline

PASTED = "<your code>"


class Attempt:
    """A function, a `class Solution`, an instance of one, or one of its methods."""

    def __init__(self, given: Any, names: Sequence[str]) -> None:
        if isinstance(given, MethodType) and not inspect.isclass(given.__self__):
            given, names = given.__self__, [given.__name__, *names]
        elif isinstance(given, FunctionType) and given.__code__.co_varnames[:1] == ("self",):
            given, names = _class_of(given), [given.__name__, *names]
        self._owner: Any = None
        if inspect.isclass(given) or not callable(given) or _is_method_of(given, names[0]):
            self._owner = given
            self._method = _method_name(given, names)
            given = getattr(given, self._method)
        self._function: Callable[..., Any] = given
        self.memory = Memory(given if self._owner is None else self._owner)

    def fresh(self) -> Callable[..., Any]:
        """The function to call. Like an online judge, this makes a new instance each time."""
        if self._owner is None:
            return self._function
        is_class = inspect.isclass(self._owner)
        kind = self._owner if is_class else type(self._owner)
        owner = kind() if is_class or _needs_no_arguments(kind) else self._owner
        method: Callable[..., Any] = getattr(owner, self._method)
        return method

    @property
    def name(self) -> str | None:
        """What the learner would type to call it, if it is a plain function."""
        name = getattr(self._function, "__name__", "")
        return name if self._owner is None and name.isidentifier() else None

    def is_empty(self) -> bool:
        return self._code is not None and is_empty(self._code)

    def may_have_gap(self) -> bool:
        names = {name for function in self.memory.functions for name in names_in(function.__code__)}
        return bool(names & {"todo", "NotImplementedError"})

    def is_still(self, starter: str) -> bool:
        """Is this the starter's code, whatever has become of its comments and its name?"""
        functions = nested(compile(starter, "<starter>", "exec", dont_inherit=True))
        return self._code is not None and outline(self._code) in map(outline, functions)

    @property
    def _code(self) -> CodeType | None:
        return getattr(inspect.unwrap(self._function), "__code__", None)


def define(source: str, names: Sequence[str]) -> Any:
    """Run pasted source, and return the class or function in it that is the solution."""
    source = textwrap.dedent(source)
    linecache.cache[PASTED] = (len(source), None, source.splitlines(keepends=True), PASTED)
    namespace: dict[str, Any] = {"__name__": "pasted"}
    exec(compile(source, PASTED, "exec", dont_inherit=True), namespace)
    own = {k: v for k, v in namespace.items() if getattr(v, "__module__", None) == "pasted"}
    for name in (*names, "Solution"):
        if name in own:
            return own[name]
    if len(own) == 1:
        return own.popitem()[1]
    raise NameError(f"the text should define a function called {names[0]}, or a class Solution")


def _class_of(method: FunctionType) -> type:
    """The class that a method was taken from, or a new one if it was pasted without its class."""
    kind = method.__globals__.get(method.__qualname__.partition(".")[0])
    return kind if inspect.isclass(kind) else type("Solution", (), {method.__name__: method})


def _is_method_of(given: Any, name: str) -> bool:
    return not isinstance(given, FunctionType) and hasattr(type(given), name)


def _method_name(owner: Any, names: Sequence[str]) -> str:
    for name in names:
        if callable(getattr(owner, name, None)):
            return name
    kind = owner if inspect.isclass(owner) else type(owner)
    public = [k for k, v in vars(kind).items() if isinstance(v, FunctionType) and k[0] != "_"]
    if len(public) == 1:
        return public[0]
    if public:
        raise TypeError(f"{kind.__name__} has no method called {' or '.join(names)}.")
    raise TypeError(
        f"check needs your function itself, and was given a value of type {kind.__name__}. "
        "Write its name with no brackets after it."
    )


def _needs_no_arguments(kind: type) -> bool:
    try:
        inspect.signature(kind).bind()
    except (TypeError, ValueError):
        return False
    return True
