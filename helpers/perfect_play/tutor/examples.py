"""From a first failing input to the most telling one."""

from collections.abc import Callable

from perfect_play.tutor.inputs import Args
from perfect_play.tutor.probing import Behaviour

MOST_SHRINKS = 400
MOST_EXAMPLES = 80


def smallest(behaviour: Behaviour, args: Args) -> Args:
    """A wrong value shows more than None does, and shows that a `return` is not all it lacks."""
    args = _shrunk(behaviour, args)
    if not behaviour.says_none(args):
        return args
    small = behaviour.exercise.inputs.small()[:MOST_EXAMPLES]
    valued = (a for a in small if behaviour.alone(a).value is not None and behaviour.fails(a))
    return next(valued, args)


def _shrunk(behaviour: Behaviour, args: Args) -> Args:
    """Keep moving to a slightly smaller input for as long as one still fails."""
    inputs = behaviour.exercise.inputs
    if args in inputs.small():
        return args  # These are tried in order, so the first to fail is the smallest.
    enough = behaviour.steps + 3_000_000
    others = inputs.small() if args in behaviour.exercise.samples else inputs.seeded()
    shorter = sorted(
        (a for a in others if len(repr(a)) < len(repr(args))), key=lambda a: len(repr(a))
    )
    waiting = [*shorter, *inputs.smaller(args)]  # A trap may be far longer than it need be.
    for _ in range(len(shorter) + MOST_SHRINKS):
        if not waiting or behaviour.steps > enough:
            break
        if behaviour.fails(candidate := waiting.pop(0)):
            args, waiting = candidate, inputs.smaller(candidate)
    return args


def _rows(args: Args) -> list[list[int]]:
    return [arg for arg in args if type(arg) is list and all(type(item) is int for item in arg)]


def _dullness(args: Args) -> tuple[bool, int, int, int]:
    """Could a value be taken for an index? Then the length, the repeats and the sum."""
    rows = _rows(args)
    unclear = any(0 <= value <= len(row) for row in rows for value in row)
    repeats = sum(len(row) - len(set(row)) for row in rows)
    return unclear, sum(map(len, rows)), repeats, sum(map(sum, rows))


def telling(
    behaviour: Behaviour, args: Args, fits: Callable[[Args], bool] = lambda a: True
) -> Args:
    """An input about as small that fails in the same way, but tells values from indices."""
    inputs, (unclear, length, *_) = behaviour.exercise.inputs, _dullness(args)
    if not unclear or length > 12:
        return args
    others = [
        a for a in (*inputs.clearer(args), *inputs.small()) if _dullness(a)[1] - length in (0, 1)
    ]
    for other in sorted(others, key=_dullness)[:MOST_EXAMPLES]:
        if _dullness(other) >= _dullness(args):
            break
        alike = type(behaviour.alone(other).error) is type(behaviour.alone(args).error)
        if alike and behaviour.fails(other) and fits(other):
            return other
    return args
