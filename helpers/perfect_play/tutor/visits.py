"""Exercises that limit how much of a tree of lists a right answer may visit."""

from collections.abc import Callable, Iterator
from copy import deepcopy
from dataclasses import replace
from typing import Any

from perfect_play.recording.stack import Stack
from perfect_play.recording.trace import Limits
from perfect_play.runtime.runner import STEPS, Outcome, run
from perfect_play.tutor.exercise import Visits
from perfect_play.tutor.pages import Words
from perfect_play.tutor.probing import Behaviour
from perfect_play.tutor.reports import Report


def _parts(tree: Any) -> Iterator[Any]:
    yield tree
    for child in tree if isinstance(tree, list) else ():
        yield from _parts(child)


def _mirrored(tree: Any) -> Any:
    return [_mirrored(child) for child in reversed(tree)] if isinstance(tree, list) else tree


def count_visits(function: Callable[..., Any], tree: Any, *rest: Any) -> tuple[int, Outcome]:
    """How many parts of the tree one of the learner's variables ever held, and how the call ended.

    Parts are told apart by identity, so the tree's numbers must all be different objects.
    """
    tree = deepcopy(tree)
    stack = Stack(Limits(calls=STEPS, lines=STEPS), surroundings=False, sought=_parts(tree))
    outcome = run(function, (tree, *rest), observer=stack)
    return len(stack.trace.held), outcome


def _counted(behaviour: Behaviour, limit: Visits) -> tuple[int, Outcome]:
    """A search from the right finds in the mirror image the cuts that the limit was set for."""
    start, *rest = limit.args
    tries = []
    for version in (start, _mirrored(start)):
        behaviour.attempt.memory.restore()
        tries.append(count_visits(behaviour.attempt, version, *rest))
        if _is_within(limit, *tries[-1]):
            return tries[-1]
    return tries[0]


def _is_within(limit: Visits, count: int, outcome: Outcome) -> bool:
    return outcome.returned and count <= limit.most


def visits_too_many(behaviour: Behaviour) -> bool:
    limit = behaviour.exercise.visits
    return limit is not None and not _is_within(limit, *_counted(behaviour, limit))


def within_visits(passed: Report, behaviour: Behaviour) -> Report:
    """The report on a right attempt, once its visits have been counted."""
    if (limit := behaviour.exercise.visits) is None:
        return passed
    size = len(list(_parts(limit.args[0])))
    tree = f"a tree of {size:,} positions"
    count, outcome = _counted(behaviour, limit)
    if _is_within(limit, count, outcome):
        return replace(passed, tried=f"{passed.tried}. On {tree}, it visited {count:,}")
    did = f"visited {count:,}" if outcome.returned else f"had visited {count:,} when it was stopped"
    words = f"The answers are right, but on {tree} yours {did}. The limit is {limit.most:,}."
    if count == size:
        words += " A pass that copies or converts the tree counts as visiting it."
    advice = Words(words), *behaviour.exercise.if_slow
    return replace(passed, status="too slow", example=limit.args, advice=advice)
