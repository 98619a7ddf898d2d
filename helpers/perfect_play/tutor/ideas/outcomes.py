"""What the legal plans come to: the model, run with a `max` and `min` that keep every option."""

import operator
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from perfect_play.runtime.runner import Stop, run
from perfect_play.runtime.snapshot import Snapshot
from perfect_play.runtime.stand_ins import replaced
from perfect_play.tutor.cases import copy_of
from perfect_play.tutor.inputs import Args

MOST_PAIRS = 2_000
STEPS = 30_000


class _Best(int):
    """The number that the model chose, which also carries all that other choices would give."""

    others: frozenset[Any]

    def __add__(self, other: Any) -> Any:
        return _combined(operator.add, self, other)

    def __sub__(self, other: Any) -> Any:
        return _combined(operator.sub, self, other)

    def __rsub__(self, other: Any) -> Any:
        return _combined(operator.sub, other, self)

    def __neg__(self) -> Any:
        return _combined(operator.sub, 0, self)

    __radd__ = __add__


def _all_of(value: Any) -> frozenset[Any]:
    return value.others if isinstance(value, _Best) else frozenset([value])


def _best(value: Any, others: Iterable[Any]) -> Any:
    if type(value) not in (int, _Best):
        return value
    best = _Best(value)
    best.others = frozenset(others)
    return best


def _combined(how: Callable[[Any, Any], Any], a: Any, b: Any) -> Any:
    if len(_all_of(a)) * len(_all_of(b)) > MOST_PAIRS:
        raise Stop("There are too many plans.")
    value = how(*(int(part) if isinstance(part, _Best) else part for part in (a, b)))
    return _best(value, (how(x, y) for x in _all_of(a) for y in _all_of(b)))


def _keeping(choose: Callable[..., Any], *given: Any, **keywords: Any) -> Any:
    options = list(given[0] if len(given) == 1 else given)
    numbers = (option for option in options if isinstance(option, int) and "key" not in keywords)
    chosen = choose(options, **keywords)
    return _best(
        chosen, (each for option in numbers for each in _all_of(option)) if options else [chosen]
    )


def outcomes(model: Any, args: Args) -> frozenset[Any] | None:
    """None if the model does not come to its answer by `max` or `min`."""
    snapshot, lent = Snapshot(model), {f.__name__: partial(_keeping, f) for f in (max, min)}
    snapshot.restore()
    with replaced(getattr(model, "__globals__", {}), lent):
        answer = run(model, copy_of(args), steps=STEPS).value
    snapshot.restore()
    return answer.others if isinstance(answer, _Best) and len(answer.others) > 1 else None
