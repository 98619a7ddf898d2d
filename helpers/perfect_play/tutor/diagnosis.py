"""From a first failure to the smallest one, and to the name of the mistake if that is sure."""

from perfect_play.tutor.common_mistakes import NO_RETURN, SHARED_CACHE, spoiler
from perfect_play.tutor.exercise import Exercise
from perfect_play.tutor.inputs import Args
from perfect_play.tutor.mistake import Mistake
from perfect_play.tutor.probing import Behaviour
from perfect_play.tutor.reports import Failure

MOST_SHRINKS = 400


def diagnose(exercise: Exercise, behaviour: Behaviour, failure: Failure) -> Failure:
    """The most telling form of a wrong answer or a crash."""
    # This comes first, because a cache filled by earlier games can imitate any other mistake.
    spoiled = spoiler(behaviour, failure.args, exercise.inputs.small())
    if spoiled:
        return Failure(failure.args, spoiled[1], SHARED_CACHE, after=spoiled[0])
    if not _fails(behaviour, failure.args):
        return failure  # It cannot be repeated, so no experiment on it would mean anything.
    smallest = _shrunk(exercise, behaviour, failure.args)
    if NO_RETURN.matches(behaviour, smallest) and not _came_up_empty(exercise, behaviour, smallest):
        return _named(behaviour, smallest, NO_RETURN)
    matches = [
        (args, mistake)
        for mistake in exercise.mistakes
        if mistake.wastes_on is None
        and (args := _witness(exercise, behaviour, smallest, mistake))
        and mistake.matches(behaviour, args)
    ]
    # Two mistakes may each show on an input of their own. Two names for one input is a guess.
    if matches and [args for args, _ in matches].count(matches[0][0]) == 1:
        return _named(behaviour, *matches[0])
    return Failure(smallest, behaviour.alone(smallest))


def find_waste(exercise: Exercise, behaviour: Behaviour, failure: Failure | None) -> Failure | None:
    """Look for a mistake that keeps the answers right and throws work away."""
    for mistake in exercise.mistakes:
        if mistake.wastes_on and mistake.matches(behaviour, mistake.wastes_on):
            named = _named(behaviour, mistake.wastes_on, mistake)
            return named if behaviour.is_right(named.args, named.outcome) else failure
    return failure


def _fails(behaviour: Behaviour, args: Args) -> bool:
    outcome = behaviour.alone(args)
    return not (outcome.stopped or outcome.reached_gap or behaviour.is_right(args, outcome))


def _came_up_empty(exercise: Exercise, behaviour: Behaviour, args: Args) -> bool:
    """A search that usually returns a number, but here ran out, has more wrong than a `return`."""

    def is_count(case: Args) -> bool:
        return type(behaviour.expected(case)) is int and behaviour.expected(case) != 0

    largest = filter(is_count, exercise.inputs.small()[-20:])
    return is_count(args) and any(behaviour.right_on([case]) for case in largest)


def _named(behaviour: Behaviour, args: Args, mistake: Mistake) -> Failure:
    return Failure(args, behaviour.alone(args), mistake, mistake.evidence(behaviour, args))


def _witness(
    exercise: Exercise, behaviour: Behaviour, smallest: Args, mistake: Mistake
) -> Args | None:
    """The smallest failing input that this mistake could be to blame for."""
    cases = (smallest, *exercise.inputs.small())
    return next(
        (args for args in cases if mistake.shows_on(*args) and _fails(behaviour, args)), None
    )


def _shrunk(exercise: Exercise, behaviour: Behaviour, args: Args) -> Args:
    """Keep moving to a slightly smaller input for as long as one still fails."""
    if args in exercise.inputs.small():
        return args  # These are tried in order, so the first to fail is the smallest.
    waiting = exercise.inputs.smaller(args)
    for _ in range(MOST_SHRINKS):
        if not waiting:
            break
        if _fails(behaviour, candidate := waiting.pop(0)):
            args, waiting = candidate, exercise.inputs.smaller(candidate)
    return args
