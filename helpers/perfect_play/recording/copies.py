"""Keeping a learner's value as it is now, and comparing it later.

Both stop after so many items, since a value can be huge, or hold itself twice at every level.
Neither runs any of the learner's code.
"""

from collections import deque
from collections.abc import Hashable
from dataclasses import dataclass
from itertools import islice
from typing import Any

from perfect_play.runtime.values import plain

SCALARS = frozenset({int, bool, float, str, type(None)})
MOST_ITEMS = 1_000
DEEPEST = 6
_ROWS = (list, tuple, deque)
_BY_ID: Any = (None, object.__hash__)  # Such an object may change, and still be the same object.


@dataclass(eq=False)
class Fields:
    """An object, with what its attributes were at one time."""

    thing: Any
    values: dict[str, Any]


def copied(value: Any, most: int = MOST_ITEMS) -> Any:
    """A value as it is now, in Python's own types. What lies past `most` items is not copied.

    >>> row = [1, [2]]
    >>> copy = copied(row)
    >>> row[1].append(3)
    >>> copy
    [1, [2]]
    """
    if type(value) in SCALARS:
        return value

    def walk(value: Any, depth: int) -> Any:
        nonlocal most
        if type(value) in SCALARS or not depth:
            return value
        if type(value).__module__ == "numpy" and getattr(value, "size", 1) <= most:
            value = plain(value)
        if type(value) not in _ROWS and not isinstance(value, dict | set | bytearray):
            changes = type(value).__hash__ in _BY_ID and not callable(value)
            if changes and type(fields := getattr(value, "__dict__", None)) is dict and fields:
                return Fields(value, walk(fields, depth - 1))
            return value
        if len(value) > most:
            return value
        most -= len(value)
        if isinstance(value, dict):
            return {key: walk(item, depth - 1) for key, item in dict.items(value)}
        if isinstance(value, set | bytearray):
            return value.copy()
        if SCALARS.issuperset(map(type, value)):
            return type(value)(value)
        return type(value)([walk(item, depth - 1) for item in value])

    return walk(value, DEEPEST)


def original(value: Any) -> Any:
    """A copied value, or a dict of them, with each object in place of its fields."""
    if type(value) is dict:
        return {key: v.thing if isinstance(v, Fields) else v for key, v in value.items()}
    if type(value) in (list, tuple) and any(isinstance(item, Fields) for item in value):
        return type(value)(v.thing if isinstance(v, Fields) else v for v in value)
    return value.thing if isinstance(value, Fields) else value


def frozen(value: Any) -> Hashable:
    """Something that is equal for equal values. What lies too deep is equal only to itself.

    >>> frozen([1, {2}]) == frozen((1, frozenset({2})))
    True
    """
    if type(value) in SCALARS:
        return value  # type: ignore[no-any-return]
    most = 5 * MOST_ITEMS

    def walk(value: Any, depth: int) -> Any:
        nonlocal most
        if isinstance(value, Fields):
            return type(value.thing), walk(value.values, depth)
        if not isinstance(value, list | tuple | deque | bytearray | dict | set | frozenset):
            return value if isinstance(value, Hashable) else id(value)
        if not depth or len(value) > most:
            return id(value)
        most -= len(value)
        items = value.items() if isinstance(value, dict) else value
        kind = frozenset if isinstance(value, dict | set | frozenset) else tuple
        if SCALARS.issuperset(map(type, items)):
            return kind(items)
        return kind([walk(item, depth - 1) for item in items])

    found: Hashable = walk(value, 2 * DEEPEST)
    return found


def alike(a: Any, b: Any) -> bool:
    """Equal, and not merely as 0 is to False."""
    return type(a) is type(b) and frozen(a) == frozen(b)


def is_readable(value: Any, depth: int = 2) -> bool:
    """Can it be written out as numbers, text and brackets? Only its first items are asked."""
    if type(value) in SCALARS or type(value) is range:
        return True
    if type(value) not in (*_ROWS, set, frozenset, bytearray) and not isinstance(value, dict):
        return False
    items = islice(value.values() if isinstance(value, dict) else value, 8 if depth else 0)
    return all(is_readable(item, depth - 1) for item in items)
