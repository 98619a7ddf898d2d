"""Comparing and showing whatever a learner's code gives back, however odd or large."""

import math
import re
from collections import deque
from collections.abc import Callable, Iterable
from itertools import islice, repeat
from numbers import Real
from typing import Any

MOST_ITEMS = 40
MOST_CHARACTERS = 240
MOST_CELLS = 10**7  # A larger array is no answer to anything here.

_SHOWN = {type(None), float, range, str, list, bytearray, deque, tuple, set, frozenset}
# How to get the value out of an instance of a subclass, without calling any method of that class.
_BARE: dict[type, Callable[[Any], Any]] = {
    int: lambda value: int.__add__(value, 0),
    float: lambda value: float.__add__(value, 0.0),
    str: lambda value: "".join(str.__iter__(value)),
    list: list.copy,
    tuple: lambda value: tuple(tuple.__iter__(value)),
    set: lambda value: set(set.__iter__(value)),
    frozenset: lambda value: frozenset(frozenset.__iter__(value)),
    dict: lambda value: dict(dict.items(value)),
}


def plain(value: Any, depth: int = 0) -> Any:
    """NumPy's numbers and arrays as Python's own, also `depth` levels down in lists and tuples."""
    if type(value).__module__ == "numpy" and hasattr(value, "tolist"):
        return value.tolist() if value.size <= MOST_CELLS else value
    if depth and type(value) in (list, tuple):
        return type(value)(plain(item, depth - 1) for item in value)
    return value


def bare(value: Any) -> Any:
    """An instance of a subclass of `int`, `list` or the like, as the built-in value that it is."""
    if type(value) in _BARE or type(value) is bool:
        return value
    kind = next((kind for kind in type(value).__mro__ if kind in _BARE), None)
    return _BARE[kind](value) if kind else value


def same(got: Any, expected: Any, tolerance: float | None = None) -> bool:
    """Is this the right answer? 1 and 0 pass for True and False, but None never does.

    >>> same(0, False), same(None, False), same((1, 2), [1, 2]), same([1, 2], (1, 2))
    (True, False, True, False)
    """
    if type(got) is type(expected) and type(got) in (bool, int, str):
        return bool(got == expected)
    got, expected = bare(plain(got)), bare(plain(expected))
    if isinstance(expected, list | tuple):
        # A tuple may stand for a list. The reverse will not do, since a list cannot be a key.
        fits = isinstance(got, tuple | type(expected))
        return (
            fits and len(got) == len(expected) and all(map(same, got, expected, repeat(tolerance)))
        )
    if isinstance(expected, dict):
        fits = isinstance(got, dict) and got.keys() == expected.keys()
        return fits and all(same(got[key], expected[key], tolerance) for key in expected)
    if float in (type(got), type(expected)) and {type(got), type(expected)} <= {int, float}:
        return _is_close(got, expected, tolerance)
    if isinstance(expected, Real):
        return isinstance(got, Real) and bool(got == expected)
    if hasattr(expected, "__dict__") and _has_no_equality(type(expected)):
        return type(got) is type(expected) and (got is expected or same(vars(got), vars(expected)))
    kind = set | frozenset if isinstance(expected, set | frozenset) else type(expected)
    return isinstance(got, kind) and bool(got == expected)


def _is_close(got: float, expected: float, tolerance: float | None) -> bool:
    """With no tolerance, only rounding is forgiven, and never a whole number that is another."""
    if got == expected or (got != got and expected != expected):
        return True
    if not all(abs(number) < 1e300 for number in (got, expected)):
        return False
    if tolerance is not None:
        return abs(got - expected) <= tolerance * max(1, abs(expected))
    if type(expected) is int and (got.is_integer() or abs(got - expected) > 1e-3):
        return False
    return math.isclose(got, expected, abs_tol=0 if expected else 1e-12)


def _has_no_equality(kind: type) -> bool:
    return not any("__eq__" in vars(base) for base in kind.__mro__[:-1])


def clip(text: str, most: int = MOST_CHARACTERS) -> str:
    """One short line, without the memory addresses that change from run to run."""
    line = " ".join(re.sub(r" at 0x[0-9a-fA-F]+", "", text[: 4 * most]).split())
    line = "".join(character if character.isprintable() else "?" for character in line)
    return line if len(line) <= most else line[: most - 1] + "…"


def show(value: Any, depth: int = 3) -> str:
    """A short `repr` that runs none of the learner's code.

    >>> show([1, {3, 2}]), show(1 << 999), show(iter([]))
    ('[1, {2, 3}]', 'an integer of 1,000 bits', 'an object of type list_iterator')
    """

    def listed(items: Iterable[Any], pairs: bool = False) -> str:
        parts: list[str] = []
        for item in islice(items, MOST_ITEMS + 1):
            if not depth or len(parts) == MOST_ITEMS or sum(map(len, parts)) > MOST_CHARACTERS:
                return ", ".join([*parts, "…"])
            parts.append(": ".join(show(part, depth - 1) for part in (item if pairs else [item])))
        return ", ".join(parts)

    if not has_text(value):
        return f"an object of type {clip(type(value).__name__, 40)}"
    if is_array(value):
        value = value[(slice(MOST_ITEMS + 1),) * min(value.ndim, 3)]
    value = plain(value)
    if isinstance(value, int):
        value = bare(value)
    if type(value) is int and value.bit_length() > 256:
        return f"an integer of {value.bit_length():,} bits"
    if type(value) is str:
        return clip(repr(value[:MOST_CHARACTERS]), 60)
    if type(value) in (list, bytearray, deque):
        return clip(f"[{listed(value)}]")
    if type(value) is tuple:
        return clip(f"({listed(value)}{',' if len(value) == 1 else ''})")
    if isinstance(value, dict):
        return clip(f"{{{listed(value.items(), pairs=True)}}}")
    if type(value) in (set, frozenset):
        items = list(islice(value, 1000 if depth else 1))
        if depth:
            items.sort(key=None if all(type(item) is int for item in items) else _order)
        return clip(f"{{{listed(items)}}}") if value else "set()"
    return clip(repr(value))


def has_text(value: Any) -> bool:
    """Can `show` give more of this than its type?"""
    kind = type(value)
    if isinstance(value, dict):
        return kind.__module__ in ("builtins", "collections")
    is_numpy = kind.__module__ == "numpy" and hasattr(kind, "tolist")
    return kind in _SHOWN or isinstance(value, int) or is_numpy


def is_array(value: Any) -> bool:
    return (type(value).__module__, type(value).__name__) == ("numpy", "ndarray")


def _order(item: Any) -> list[str]:
    """Where an item goes in a set that is shown. It looks no deeper, since sets can nest."""
    if type(item) not in (tuple, frozenset):
        return [show(item, 0)]
    parts = [show(part, 0) for part in islice(item, 8)]
    return parts if type(item) is tuple else sorted(parts)


def show_call(name: str, args: tuple[Any, ...]) -> str:
    """A call that can be pasted into a cell, unless it is very long."""
    return f"{name}({', '.join(clip(_spelled(arg), 130) for arg in args)})"


def _spelled(arg: Any) -> str:
    try:
        return repr(arg)
    except Exception:  # Python will not spell a huge integer, and a reader's class can fail.
        return show(arg)
