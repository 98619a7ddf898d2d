"""Turning whatever the learner hands in into one function to call."""

import ast
import inspect
import textwrap
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from types import CodeType, FunctionType, MethodType
from typing import Any

from perfect_play.engine.arguments import signature_of
from perfect_play.runtime.counting import Counted, counted, twins_of
from perfect_play.runtime.runner import run
from perfect_play.runtime.snapshot import Snapshot
from perfect_play.runtime.source import names_in, register, tree_of

PASTED = "<your code>"


@dataclass(frozen=True)
class Missing:
    """Stands where there is no attempt."""

    what_to_do: str


class Attempt:
    """A function, a `class Solution`, an instance of one, or one of its methods."""

    def __init__(self, given: Any, names: Sequence[str], ticks: Counted | None = None) -> None:
        given, self.method = resolve(given, names)
        self.given = given
        self.function: Callable[..., Any] = getattr(given, self.method) if self.method else given
        self.memory = Snapshot(given)
        self.is_copy = ticks is not None  # A changed copy is built with its ticks and bounds.
        self.counted = ticks or counted(given)
        self.bounded = () if ticks else twins_of(self.memory.functions)

    def __call__(self, *args: Any) -> Any:
        return call(self.given, self.method, args)

    def fresh(self) -> Callable[..., Any]:
        """The function itself, or the method of a new instance if one can be made."""
        made = run(_bound, (self.given, self.method), seconds=0.2)
        function: Callable[..., Any] = made.value if made.returned else self
        return function

    @property
    def name(self) -> str | None:
        """What the learner would type to call it, if that is known."""
        if self.method:
            owner = self.given if inspect.isclass(self.given) else type(self.given)
            return f"{owner.__name__}().{self.method}" if _needs_no_arguments(owner) else None
        for function in self.memory.functions:  # A decorator's wrapper has a name of its own.
            if function.__globals__.get(function.__name__) is self.given:
                return function.__name__
        name = getattr(self.function, "__name__", "")
        return name if name.isidentifier() else None

    @property
    def code(self) -> CodeType | None:
        return getattr(inspect.unwrap(self.function), "__code__", None)

    def is_empty(self) -> bool:
        """Is the body nothing but a docstring, `pass` or `...`?"""
        if self.code is None:
            return False
        if tree := tree_of(self.code):
            return not isinstance(tree, ast.Lambda) and not _statements(tree.body)
        # With no source: it mentions nothing, and has room for no more than a `return None`.
        constants = set(self.code.co_consts) - {None, self.function.__doc__}
        return not constants and None in self.code.co_consts and len(self.code.co_code) <= 8

    def may_have_gap(self) -> bool:
        names = {name for function in self.memory.functions for name in names_in(function.__code__)}
        return bool(names & {"todo", "NotImplementedError"})

    def is_still(self, starter: str) -> bool:
        """Is this the starter's code, whatever has become of its layout, comments and name?"""
        mine, given = self.code and tree_of(self.code), ast.parse(starter).body[-1]
        if isinstance(mine, ast.FunctionDef) and isinstance(given, ast.FunctionDef):
            return _statements(mine.body) == _statements(given.body)
        return False


def resolve(given: Any, names: Sequence[str]) -> tuple[Any, str]:
    """A function and "", or a class or an instance and the name of its method."""
    if isinstance(given, MethodType) and not inspect.isclass(given.__self__):
        given, names = given.__self__, [given.__name__, *names]
    elif isinstance(given, FunctionType) and given.__code__.co_varnames[:1] == ("self",):
        given, names = _class_of(given), [given.__name__, *names]
    has_methods = inspect.isclass(given) or not callable(given) or _is_method_of(given, names[0])
    return given, _method_name(given, names) if has_methods else ""


def call(given: Any, method: str, args: tuple[Any, ...]) -> Any:
    """Like an online judge, this makes a new instance of a class for each call."""
    return _bound(given, method)(*args)


def _bound(given: Any, method: str) -> Any:
    if not method:
        return given
    kind = given if inspect.isclass(given) else type(given)
    owner = kind() if kind is given or _needs_no_arguments(kind) else given
    return getattr(owner, method)


def define(source: str, names: Sequence[str]) -> Any:
    """Run pasted source, and return the class or function in it that is the solution."""
    namespace: dict[str, Any] = {"__name__": "pasted"}
    exec(register(textwrap.dedent(source), PASTED), namespace)
    own = {k: v for k, v in namespace.items() if getattr(v, "__module__", None) == "pasted"}
    if "Solution" in own and names[0] not in own:
        return own["Solution"]
    for name in names:
        if name in own:
            return own[name]
    if len(own) == 1:
        return own.popitem()[1]
    raise NameError(f"the text should define a function called {names[0]}, or a class Solution")


def _statements(body: list[ast.stmt]) -> list[str]:
    """A body's syntax, less what does nothing."""
    return [
        ast.dump(node)
        for node in body
        if not isinstance(node, ast.Pass)
        and not (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant))
    ]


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
    public = [name for name in vars(kind) if name[0] != "_" and _is_python(getattr(kind, name))]
    codes = {name: inspect.unwrap(getattr(kind, name)).__code__ for name in public}
    helpers = {used for name in public for used in names_in(codes[name]) if used != name}
    if len(entries := [name for name in public if name not in helpers]) == 1:
        return entries[0]
    if public:
        raise TypeError(
            f"{kind.__name__} has no method called {' or '.join(names)}, and it is not clear "
            f"which of {', '.join(public)} to check. Give the right one that name."
        )
    raise TypeError(
        f"check needs your function itself, and was given a value of type {kind.__name__}. "
        "Write its name with no brackets after it."
    )


def _is_python(member: Any) -> bool:
    return hasattr(inspect.unwrap(member), "__code__")


def _needs_no_arguments(kind: type) -> bool:
    try:
        signature_of(kind).bind()
    except (TypeError, ValueError):
        return False
    return True
