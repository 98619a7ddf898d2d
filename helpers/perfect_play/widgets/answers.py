"""Reading what a learner's function gave, when it may be anything at all."""

from collections.abc import Iterable, Mapping
from itertools import islice
from typing import Any

from perfect_play.runtime.values import plain, same


def verdict_in(given: Any) -> bool | None:
    """True or False, if that is what was given.

    >>> verdict_in(1), verdict_in(False), verdict_in("no")
    (True, False, None)
    """
    return next((verdict for verdict in (True, False) if same(given, verdict)), None)


def items_in(given: Any, most: int) -> list[Any] | None:
    """The items of a list or the like, if it has no more than `most`."""
    if isinstance(given, str | Mapping) or not isinstance(given, Iterable):
        return None
    items = [plain(item) for item in islice(given, most + 1)]
    return items if len(items) <= most else None


def numbers_in(given: Any, most: int, allowed: range) -> list[int] | None:
    """The items, if there are no more than `most`, and each is an allowed whole number.

    >>> numbers_in((0, 2), 5, range(3)), numbers_in([0, 3], 5, range(3))
    ([0, 2], None)
    """
    items = items_in(given, most)
    return items if all(type(item) is int and item in allowed for item in items or ()) else None
