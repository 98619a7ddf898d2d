"""One rule for what a single step can do inside Python itself, where no line runs to be counted.

Whatever can make far more than it is given asks the run's budget first, with the real values: a
repeated sequence, a power, a shift, a padded string. An iterator that can run on for ever is
charged a step for each item. `bounding.py` sends the learner's code through here.
"""

import builtins
import itertools
import math
import operator
import sys
from array import array
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial, reduce
from itertools import chain, islice
from numbers import Rational
from types import BuiltinMethodType, MethodType
from typing import Any

from perfect_play.runtime.budget import TOO_LARGE, TOO_LONG, Budget, Stop, running

STRETCH = 4096  # Items of an iterator between two looks at the budget.
LONG_RANGE = 1 << 17  # A shorter one is soon gone through.
_SEQUENCES = list, tuple, deque, array, str, bytes, bytearray
_ITEM_BYTES = 16  # Its place in a list, and in one copy of that.
_SECOND_BITS = 6_000_000  # Multiplying out a number this long takes about a second.


def _end(budget: Budget, reason: str) -> None:
    budget.stop(reason)
    budget.note_place(sys._getframe(1))
    raise Stop(budget.stopped)


def _room_for(items: int) -> None:
    if items > LONG_RANGE and (budget := running.budget):
        budget.weigh()
        if _ITEM_BYTES * items > budget.bytes:
            _end(budget, TOO_LARGE)


def _number_of(bits: float, is_multiplied: bool = True) -> None:
    if (budget := running.budget) and bits > budget.bits:
        _end(budget, TOO_LARGE)
    # Python's multiplication takes time as the length to the power 1.585.
    if budget and is_multiplied and (bits / _SECOND_BITS) ** 1.585 > budget.seconds:
        _end(budget, TOO_LONG)


def _spend(steps: int) -> None:
    if budget := running.budget:
        budget.steps += steps
        budget.look()
        if budget.stopped or budget.steps > budget.last_step:
            _end(budget, TOO_LONG)


def _capped(number: int) -> int:
    """Small enough to be a float, and still past every limit."""
    return min(number, 1 << 80)


def _before_times(a: Any, b: Any) -> None:
    if isinstance(a, int) and isinstance(b, int):
        shorter, longer = sorted((a.bit_length(), b.bit_length()))
        _number_of(shorter + longer, is_multiplied=shorter > 10_000)
    elif isinstance(a, _SEQUENCES) and isinstance(b, int):
        _room_for(len(a) * b)
    elif isinstance(b, _SEQUENCES) and isinstance(a, int):
        _before_times(b, a)


def _before_power(a: Any, b: Any) -> None:
    if isinstance(a, Rational) and isinstance(b, int) and (b > 0 or not isinstance(a, int)):
        base = max(abs(int(a.numerator)), int(a.denominator))
        _number_of(math.log2(base) * _capped(abs(b)), is_multiplied=base != 2)


def _before_shift(a: Any, b: Any) -> None:
    if isinstance(a, int) and isinstance(b, int) and a:
        _number_of(a.bit_length() + _capped(b), is_multiplied=False)


def times(a: Any, b: Any) -> Any:
    if type(a) is not int or type(b) is not int or b.bit_length() > 64:
        _before_times(a, b)
    return a * b


def power(a: Any, b: Any) -> Any:
    _before_power(a, b)
    return a**b


def shift(a: Any, b: Any) -> Any:
    if type(b) is not int or b > 4096:
        _before_shift(a, b)
    return a << b


_BEFORE = {"times": _before_times, "power": _before_power, "shift": _before_shift}


def operand(operation: str, a: Any, b: Any) -> Any:
    """The `b` of `a *= b` and the like."""
    _BEFORE[operation](a, b)
    return b


def _metered(items: Iterable[Any]) -> Iterator[Any]:
    """The same items. The first stretch of them is free, and a tuple costs by its length."""

    def stretches(items: Iterator[Any]) -> Iterator[Iterable[Any]]:
        owed = 0
        for item in items:
            if owed:
                _spend(owed)
            weight = 1 + len(item) // 4 if isinstance(item, _SEQUENCES) else 1
            more = STRETCH // weight
            owed = (1 + more) * (weight if type(item) is tuple else 1)
            yield (item,)
            yield islice(items, more)

    return chain.from_iterable(stretches(iter(items)))


def _endless(make: Callable[..., Iterable[Any]], *args: Any, **options: Any) -> Iterator[Any]:
    return _metered(make(*args, **options))


def _arranged(make: Callable[..., Iterable[Any]], *args: Any, **options: Any) -> Iterator[Any]:
    """A whole number among the arguments is the length of each tuple."""
    _room_for(sum(n for n in (*args, *options.values()) if type(n) is int))
    return _metered(make(*args, **options))


class _LongRange(Sequence[int]):
    """A range that is charged for when it is gone through, and is otherwise as quick as any."""

    def __init__(self, numbers: range) -> None:
        self._numbers = numbers
        self.start, self.stop, self.step = numbers.start, numbers.stop, numbers.step
        vars(self).update(index=numbers.index, count=numbers.count)

    def __len__(self) -> int:
        return len(self._numbers)

    def __bool__(self) -> bool:
        return True

    def __getitem__(self, index: Any) -> Any:
        return _held(self._numbers[index]) if type(index) is slice else self._numbers[index]

    def __contains__(self, value: object) -> bool:
        return value in self._numbers if isinstance(value, int) else super().__contains__(value)

    def __iter__(self) -> Iterator[int]:
        return _metered(self._numbers)

    def __reversed__(self) -> Iterator[int]:
        return _metered(reversed(self._numbers))

    def __eq__(self, other: object) -> bool:
        return other == self._numbers

    def __hash__(self) -> int:
        return hash(self._numbers)

    def __repr__(self) -> str:
        return repr(self._numbers)


def _held(numbers: range) -> Sequence[int]:
    return _LongRange(numbers) if numbers[LONG_RANGE:] else numbers


def _sized(make: Callable[..., Any], *args: Any, **options: Any) -> Any:
    """A whole number that comes first is the length of what is made."""
    if args and type(args[0]) is int:
        _room_for(args[0])
    return make(*args, **options)


def _counting(count: Callable[..., int], *args: Any) -> int:
    """A factorial, or a number of ways to choose: the product of so many numbers."""
    if args and all(type(n) is int and n > 0 for n in args):
        n, k = args[0], args[-1]
        _number_of(_capped(min(k, n - k) if count is math.comb else min(k, n)) * math.log2(n))
    return count(*args)


def _pow(base: Any, exp: Any, mod: Any = None) -> Any:
    return power(base, exp) if mod is None else pow(base, exp, mod)


def _join(join: Any, parts: Any) -> Any:
    parts = parts if type(parts) is list else list(parts)
    if len(parts) > 8:
        _room_for(len(join.__self__) * len(parts) + sum(map(operator.length_hint, parts)))
    return join(parts)


def _replace(replace: Any, *args: Any, **options: Any) -> Any:
    if len(args) == 2 and type(args[0]) is type(args[1]) is type(replace.__self__):
        _room_for(replace.__self__.count(args[0]) * len(args[1]))
    return replace(*args, **options)


_ARRANGING = "combinations combinations_with_replacement permutations product".split()
FUNCTIONS: dict[Any, Callable[..., Any]] = {
    range: lambda *args: _held(range(*args)),
    iter: lambda *args: _metered(iter(*args)) if len(args) == 2 else iter(*args),
    pow: _pow,
    operator.mul: times,
    operator.pow: power,
    operator.lshift: shift,
    math.prod: lambda numbers, *, start=1: reduce(times, numbers, start),
    **{f: partial(_sized, f) for f in (bytes, bytearray)},
    **{f: partial(_counting, f) for f in (math.comb, math.factorial, math.perm)},
    **{f: partial(_endless, f) for f in (itertools.count, itertools.cycle, itertools.repeat)},
    **{f: partial(_arranged, f) for f in map(vars(itertools).get, _ARRANGING) if f},
}
METHODS: dict[str, Callable[..., Any]] = {
    **dict.fromkeys(("center", "ljust", "rjust", "zfill", "to_bytes"), _sized),
    "join": _join,
    "replace": _replace,
    "elements": _endless,
}
_BY_ID = {id(function): stand_in for function, stand_in in FUNCTIONS.items()}


def callee(function: Any) -> Any:
    """What to call in place of this."""
    if type(function) in (BuiltinMethodType, MethodType):
        is_ours = type(function.__self__) in (str, bytes, bytearray, int, Counter)
        if is_ours and function.__name__ in METHODS:
            return partial(METHODS[function.__name__], function)
    return _BY_ID.get(id(function), function)


# Under these names, code with bounds finds them. An inner function may outlive its run.
HOOKS = {f"__{hook.__name__}__": hook for hook in (times, power, shift, operand, callee)}
vars(builtins).update(HOOKS)
