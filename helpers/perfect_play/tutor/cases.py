"""Inputs that a reader supplies, which may be of any kind, and copies of an input for each call."""

from collections.abc import Hashable, Iterator
from copy import deepcopy
from itertools import islice
from typing import Any

from perfect_play.runtime.values import show
from perfect_play.tutor.inputs import Args

MOST_UNROLLED = 10**6  # Items, of an iterator that may have no end.


class Case(tuple[Any, ...]):
    """Arguments, with the reference's answer. Neither `==` nor `repr` can tell all such apart."""

    answer: Any = None
    steps = 0  # That the reference took.

    def __eq__(self, other: object) -> bool:
        return self is other

    def __ne__(self, other: object) -> bool:
        return self is not other

    def __hash__(self) -> int:
        return id(self)


class _Replay:
    """An argument that was an iterator. Each copy is a new iterator over the same items."""

    def __init__(self, items: Iterator[Any]) -> None:
        self._items: list[Any] = unrolled(items)

    def __deepcopy__(self, memo: dict[int, Any]) -> Iterator[Any]:
        return iter(deepcopy(self._items, memo))

    def __repr__(self) -> str:
        return f"iter({show(self._items)})"


def as_case(args: Args) -> Case:
    return Case(_Replay(arg) if isinstance(arg, Iterator) else arg for arg in args)


def variants(args: Args) -> Iterator[Args]:
    """The same, but for one argument that is cut short, turned round, or a little smaller.

    >>> list(variants(("ab", 1)))[:3]
    [('ba', 1), ('abab', 1), ('a', 1)]
    """
    for place, arg in enumerate(args):
        others: list[Any] = []
        if type(arg) is int:
            others = [less for less in (arg - 1, arg - 2, arg // 2) if less >= 0]
        elif type(arg) in (list, tuple, str) and len(arg) <= 50:
            others = [arg[::-1], arg + arg] if len(args) == 1 or type(arg) is str else [arg[::-1]]
            for cut in range(1, min(len(arg), 8)):
                others += [arg[:cut], arg[cut:], arg[: cut - 1] + arg[cut:], arg[cut:] + arg[:cut]]
        yield from ((*args[:place], other, *args[place + 1 :]) for other in others)


def key_of(args: Args) -> Hashable:
    return args if isinstance(args, Case) else repr(args)


def unrolled(value: Any) -> Any:
    """The items of an iterator, as a list; anything else as it is."""
    return list(islice(value, MOST_UNROLLED)) if isinstance(value, Iterator) else value


def copy_of(args: Args) -> Args:
    """Arguments that a call may change as it likes."""
    if all(type(arg) in (int, str) or _is_numbers(arg) for arg in args):  # Most are, so be quick.
        return tuple(arg.copy() if type(arg) is list else arg for arg in args)
    try:
        return deepcopy(tuple(args))
    except TypeError as error:
        raise TypeError(
            f"Each call needs its own copy of {show(tuple(args))}, and none can be made: {error}."
        ) from None


def _is_numbers(value: Any) -> bool:
    return type(value) is list and set(map(type, value)) <= {int}
