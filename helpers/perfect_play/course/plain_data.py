"""Arguments and answers as JSON that keeps their types. Reading it runs no code."""

import json
from collections.abc import Callable
from fractions import Fraction
from typing import Any

from perfect_play.runtime.values import bare, plain

KINDS = "numbers, text, True, False, None, and lists, tuples, sets and dicts of those"
_READERS: dict[str, Callable[[Any], Any]] = {
    "tuple": tuple,
    "set": set,
    "frozenset": frozenset,
    "dict": dict,
    "int": lambda digits: int(digits, 16),
    "fraction": lambda parts: Fraction(*map(int, parts)),
}


class NotPlain(Exception):
    """A value holds an object of the type that this names."""


def dumps(value: Any) -> str:
    """
    >>> dumps([(1, {2}), "a"])
    '[{"tuple":[1,{"set":[2]}]},"a"]'
    """
    return json.dumps(_tagged(value), separators=(",", ":"))


def loads(text: str) -> Any:
    """Raises ValueError if the text is not such data.

    >>> loads(dumps({(1, 2): [1 << 70, None]}))
    {(1, 2): [1180591620717411303424, None]}
    """
    try:
        return json.loads(text, object_hook=_untagged)
    except (TypeError, KeyError, ArithmeticError, RecursionError) as error:
        raise ValueError("This is not plain data.") from error


def _tagged(value: Any) -> Any:
    if type(value) is int:  # Python refuses to write a long one in decimal.
        return value if value.bit_length() < 64 else {"int": hex(value)}
    match value := bare(plain(value)):
        case None | bool() | float() | str():
            return value
        case int():
            return _tagged(value)
        case list():
            return [_tagged(item) for item in value]
        case tuple():
            return {"tuple": [_tagged(item) for item in value]}
        case set() | frozenset():
            return {type(value).__name__: sorted(map(_tagged, value), key=repr)}
        case dict():
            return {"dict": [_tagged(list(pair)) for pair in value.items()]}
        case Fraction():
            return {"fraction": _tagged([value.numerator, value.denominator])}
    raise NotPlain(type(value).__name__)


def _untagged(tagged: dict[str, Any]) -> Any:
    ((kind, content),) = tagged.items()
    return _READERS[kind](content)
