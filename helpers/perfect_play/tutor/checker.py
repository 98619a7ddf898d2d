"""Marking an attempt: every small input, then known traps, then larger inputs at random.

The attempt runs in the caller's own process. This is a tutor, not a sandbox.
"""

from typing import Any

from perfect_play.runtime.runner import Runner
from perfect_play.runtime.stand_ins import surroundings
from perfect_play.tutor import reports
from perfect_play.tutor.attempts import Attempt, define
from perfect_play.tutor.diagnosis import diagnose, find_waste
from perfect_play.tutor.exercise import Exercise
from perfect_play.tutor.probing import Behaviour
from perfect_play.tutor.reports import Failure, Report


def mark(task: Exercise, attempt: Any) -> Report:
    """The report on an attempt."""
    names = (task.name, *task.methods)
    if isinstance(attempt, str):
        with surroundings() as printout, Runner(printout) as runner:
            outcome = runner.run(lambda: define, (attempt, names), task.steps)
        if not outcome.returned:
            return reports.unreadable(task, outcome)
        attempt = outcome.value
    given = Attempt(attempt, names)
    if given.is_empty():
        return reports.not_started(task, "Write the body of the function")
    if task.starter and given.is_still(task.starter):
        return reports.not_started(task, "This is still the code you were given. Mend its bug")
    namespaces = [function.__globals__ for function in given.memory.functions]
    with surroundings(namespaces) as printout, Runner(printout) as runner:
        try:
            return _mark(task, Behaviour(given, task.reference, runner))
        finally:
            given.memory.restore()


def _mark(exercise: Exercise, behaviour: Behaviour) -> Report:
    behaviour.attempt.memory.restore()  # Start every check from empty `functools` caches.
    failure = _first_failure(exercise, behaviour)
    if failure and _has_gap(exercise, behaviour, failure):
        return reports.not_started(exercise, "Put your own code in place of each `todo()`")
    if failure and not failure.outcome.stopped:
        failure = diagnose(exercise, behaviour, failure)
    elif not failure or failure.args not in exercise.inputs.small():
        failure = find_waste(exercise, behaviour, failure)
    if not failure:
        return reports.passed(exercise)
    name = behaviour.attempt.name or exercise.name
    return reports.failed(exercise, name, failure, behaviour.expected(failure.args))


def _first_failure(exercise: Exercise, behaviour: Behaviour) -> Failure | None:
    inputs = exercise.inputs
    # Counting steps slows Python down, and the traps settle how the work grows.
    counted = [(args, exercise.steps) for args in (*inputs.small(), *inputs.known())]
    for args, limit in (*counted, *((args, None) for args in inputs.seeded())):
        outcome = behaviour.run(args, limit)
        if not behaviour.is_right(args, outcome):
            return Failure(args, outcome)
    return None


def _has_gap(exercise: Exercise, behaviour: Behaviour, failure: Failure) -> bool:
    """A stub may fail on the smallest inputs without ever coming to its gap, so look further."""
    if failure.outcome.reached_gap:
        return True
    cases = (*exercise.inputs.small(), *exercise.inputs.known())
    return behaviour.attempt.may_have_gap() and any(behaviour.alone(c).reached_gap for c in cases)
