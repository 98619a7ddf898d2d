"""From a first failure to the most telling one, and to the name of the mistake if that is sure."""

from collections.abc import Iterator

from perfect_play.tutor.common_mistakes import NO_RETURN, SHARED_CACHE, spoiler
from perfect_play.tutor.ideas.naming import ALL, FIRM, WASTE, with_idea
from perfect_play.tutor.inputs import Args
from perfect_play.tutor.mistake import Mistake
from perfect_play.tutor.probing import Behaviour
from perfect_play.tutor.result import Failure

MOST_SHRINKS = 400
MOST_EXAMPLES = 80


def diagnose(behaviour: Behaviour, failure: Failure) -> Failure:
    """The most telling form of a wrong answer or a crash."""
    # This comes first, because a cache filled by earlier games can imitate any other mistake.
    if spoiled := spoiler(behaviour, failure.args):
        return Failure(failure.args, spoiled[1], SHARED_CACHE, after=tuple(spoiled[0]))
    if not _fails(behaviour, failure.args):
        return failure  # It cannot be repeated, so no experiment on it would mean anything.
    args, mistake = _named(behaviour, _shrunk(behaviour, failure.args))
    args = _telling(behaviour, args, mistake)
    failure = Failure(args, behaviour.alone(args), mistake)
    if mistake:
        return with_idea(behaviour, failure, FIRM) if mistake.gives_way else failure
    if (
        isinstance(failure.outcome.error, RecursionError)
        and args not in behaviour.exercise.inputs.small()
    ):
        return with_idea(behaviour, failure, WASTE)
    return with_idea(behaviour, failure, ALL)


def diagnose_slowness(behaviour: Behaviour, failure: Failure) -> Failure:
    """The same for a call that had to be stopped, on an input that is not small."""
    wasted = find_waste(behaviour, failure) or failure
    return wasted if wasted.mistake else with_idea(behaviour, failure, WASTE)


def find_waste(behaviour: Behaviour, failure: Failure | None) -> Failure | None:
    """Look for a mistake that keeps the answers right and throws work away."""
    for mistake in behaviour.exercise.mistakes:
        if (args := mistake.wastes_on) and mistake.matches(behaviour, args):
            right = behaviour.right_on([args])
            return Failure(args, behaviour.alone(args), mistake) if right else failure
    return failure


def _fails(behaviour: Behaviour, args: Args) -> bool:
    outcome = behaviour.alone(args)
    return not (outcome.stopped or outcome.reached_gap or behaviour.is_right(args, outcome))


def _failures(behaviour: Behaviour, smallest: Args) -> Iterator[Args]:
    cases = (smallest, *behaviour.exercise.inputs.small())
    return (args for args in cases if _fails(behaviour, args))


def _named(behaviour: Behaviour, smallest: Args) -> tuple[Args, Mistake | None]:
    if behaviour.says_none(smallest):
        # A wrong value shows more than None does, and shows that a `return` is not all it lacks.
        small = behaviour.exercise.inputs.small()[:MOST_EXAMPLES]
        valued = (a for a in small if behaviour.alone(a).value is not None and _fails(behaviour, a))
        smallest = next(valued, smallest)
    if NO_RETURN.matches(behaviour, smallest):
        return smallest, NO_RETURN
    matches = [
        (args, mistake)
        for mistake in behaviour.exercise.mistakes
        if mistake.wastes_on is None
        # The smallest failing input that this mistake could be to blame for:
        and (args := next((a for a in _failures(behaviour, smallest) if mistake.shows_on(*a)), ()))
        and mistake.matches(behaviour, args)
    ]
    # Two mistakes may each show on an input of their own. Two names for one input is a guess.
    if matches and [args for args, _ in matches].count(matches[0][0]) == 1:
        return matches[0]
    return smallest, None


def _shrunk(behaviour: Behaviour, args: Args) -> Args:
    """Keep moving to a slightly smaller input for as long as one still fails."""
    inputs = behaviour.exercise.inputs
    if args in inputs.small():
        return args  # These are tried in order, so the first to fail is the smallest.
    enough = behaviour.steps + 3_000_000
    shorter = sorted(
        (a for a in inputs.seeded() if len(repr(a)) < len(repr(args))), key=lambda a: len(repr(a))
    )
    waiting = [*shorter, *inputs.smaller(args)]  # A trap may be far longer than it need be.
    for _ in range(len(shorter) + MOST_SHRINKS):
        if not waiting or behaviour.steps > enough:
            break
        if _fails(behaviour, candidate := waiting.pop(0)):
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


def _telling(behaviour: Behaviour, args: Args, mistake: Mistake | None) -> Args:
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
        if alike and _fails(behaviour, other):
            if not mistake or (mistake.shows_on(*other) and mistake.matches(behaviour, other)):
                return other
    return args
