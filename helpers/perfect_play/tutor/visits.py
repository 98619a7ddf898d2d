"""Exercises that limit how much of a tree of lists a right answer may visit."""

from collections.abc import Callable, Iterator
from copy import deepcopy
from dataclasses import replace
from types import FrameType
from typing import Any

from perfect_play.runtime.runner import Outcome, run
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
    tree, held = deepcopy(tree), set[int]()
    parts = {id(part) for part in _parts(tree)}

    def observe(frame: FrameType, event: str, value: Any) -> None:
        held.update(parts.intersection(map(id, frame.f_locals.values())))

    outcome = run(function, (tree, *rest), observer=observe)
    return len(held), outcome


def within_visits(passed: Report, behaviour: Behaviour) -> Report:
    """The report on a right attempt, once its visits have been counted."""
    if (limit := behaviour.exercise.visits) is None:
        return passed
    start, *rest = limit.args
    size = len(list(_parts(start)))
    tree = f"a tree of {size:,} positions"
    # A search from the right finds in the mirror image the cuts that the limit was set for.
    tries = []
    for version in (start, _mirrored(start)):
        behaviour.attempt.memory.restore()
        count, outcome = count_visits(behaviour.attempt, version, *rest)
        if outcome.returned and count <= limit.most:
            return replace(passed, tried=f"{passed.tried}. On {tree}, it visited {count:,}")
        tries.append((count, outcome))
    count, outcome = tries[0]
    did = f"visited {count:,}" if outcome.returned else f"had visited {count:,} when it was stopped"
    words = f"The answers are right, but on {tree} yours {did}. The limit is {limit.most:,}."
    if count == size:
        words += " A pass that copies or converts the tree counts as visiting it."
    advice = Words(words), *behaviour.exercise.if_slow
    return replace(passed, status="too slow", example=limit.args, advice=advice)
