"""A widget holds the code that it was given, even after that code's cell is edited and run."""

import inspect
from typing import Any

from perfect_play.engine.game import Game


def newest(function: Any) -> Any:
    """What the function's name means now, where it was defined, if that is other code."""
    old = inspect.unwrap(function)
    if not inspect.isfunction(old):
        return function
    name, *members = old.__qualname__.split(".")
    found = old.__globals__.get(name)
    for member in members:
        found = getattr(found, member, None)
    new = inspect.unwrap(found) if callable(found) else None
    return found if inspect.isfunction(new) and new.__code__ != old.__code__ else function


def outdated(given: Any) -> str:
    """A notice, if this function, or a method of this game, has since been defined anew."""
    functions = vars(type(given)).values() if isinstance(given, Game) else [given]
    for function in filter(inspect.isroutine, functions):
        if newest(function) is not function:
            name = function.__qualname__
            return f"{name} has changed, and this still uses the old one. Run this cell again."
    return ""
