"""Comparing and showing whatever an attempt gives back, however odd or large."""

import re
from collections.abc import Iterable
from itertools import islice
from numbers import Real
from typing import Any

MOST_ITEMS = 40
MOST_CHARACTERS = 240


def plain(value: Any) -> Any:
    """NumPy's numbers and arrays as Python's own; anything else as it is."""
    is_numpy = type(value).__module__ == "numpy" and hasattr(value, "tolist")
    return value.tolist() if is_numpy else value


def same(got: Any, expected: Any) -> bool:
    """Is this the right answer? 1 and 0 pass for True and False, but None never does.

    >>> same(0, False), same(None, False), same((1, 2), [1, 2]), same([1, 2], (1, 2))
    (True, False, True, False)
    """
    got = plain(got)
    if isinstance(expected, list | tuple):
        # A tuple may stand for a list. The reverse will not do, since a list cannot be a key.
        fits = isinstance(got, tuple | type(expected))
        return fits and len(got) == len(expected) and all(map(same, got, expected))
    return isinstance(got, Real) and bool(got == expected)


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

    def listed(items: Iterable[Any]) -> str:
        if depth == 0:
            return "…"
        parts = [show(item, depth - 1) for item in islice(items, MOST_ITEMS + 1)]
        return ", ".join(parts if len(parts) <= MOST_ITEMS else [*parts[:MOST_ITEMS], "…"])

    value = plain(value)
    if type(value) is int and value.bit_length() > 256:
        return f"an integer of {value.bit_length():,} bits"
    if value is None or type(value) in (bool, int, float):
        return repr(value)
    if type(value) is str:
        return clip(repr(value[:MOST_CHARACTERS]), 60)
    if type(value) is list:
        return clip(f"[{listed(value)}]")
    if type(value) is tuple:
        return clip(f"({listed(value)}{',' if len(value) == 1 else ''})")
    if type(value) in (set, frozenset) and all(type(item) is int for item in value):
        return clip(f"{{{listed(sorted(value))}}}") if value else "set()"
    return f"an object of type {clip(type(value).__name__, 40)}"


def show_call(name: str, args: tuple[Any, ...]) -> str:
    """A call that can be pasted into a cell."""
    return f"{name}({', '.join(map(repr, args))})"
