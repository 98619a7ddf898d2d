"""Checks on arguments, with messages that name the one at fault."""

import inspect
import operator
import reprlib
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from typing import Any

MAX_NUMBER = 999  # in a cell of a table
MAX_TILE = 10**9  # on a tile, which grows to hold it


def whole(name: str, value: Any, least: int | None = None, most: int | None = None) -> int:
    """`value` as an int, if it is a whole number within the limits."""
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise TypeError(f"{name} must be a whole number, not {reprlib.repr(value)}.")
    number = operator.index(value)
    if least is not None and number < least:
        raise ValueError(f"{name} must be at least {least:,}, not {number:,}.")
    if most is not None and number > most:
        raise ValueError(f"{name} can be at most {most:,}, not {number:,}.")
    return number


def listed(name: str, values: Any) -> list[Any]:
    """`values` as a new list, if it is something with an order."""
    if isinstance(values, str | bytes | Set | Mapping) or not isinstance(values, Iterable):
        raise TypeError(f"{name} must be a list, not {reprlib.repr(values)}.")
    return list(values)


def wholes(name: str, values: Any, least: int | None = None, most: int | None = None) -> list[int]:
    """`values` as a new list of ints, each within the limits."""
    numbers = listed(name, values)
    if least is None and most is None and set(map(type, numbers)) <= {int}:
        return numbers  # the usual case, without a Python call for each of a million numbers
    return [whole(f"{name}[{i}]", value, least, most) for i, value in enumerate(numbers)]


def drawable_row(row: Sequence[int], longest: int, largest: int = MAX_NUMBER) -> list[int]:
    """The row, if a picture has room for it."""
    numbers = wholes("row", row)
    if not 1 <= len(numbers) <= longest:
        raise ValueError(f"This picture takes 1 to {longest} numbers; the row has {len(numbers)}.")
    if abs(extreme := max(numbers, key=abs)) > largest:
        raise ValueError(
            f"This picture takes numbers from -{largest:,} to {largest:,}, "
            f"and {extreme} is outside."
        )
    return numbers


def signature_of(function: Callable[..., Any], **options: Any) -> inspect.Signature:
    """`inspect.signature`, which from Python 3.14 would raise for an undefined annotation."""
    if sys.version_info >= (3, 14):
        from annotationlib import Format

        options["annotation_format"] = Format.FORWARDREF
    return inspect.signature(function, **options)
