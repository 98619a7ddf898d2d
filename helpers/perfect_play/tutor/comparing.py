"""The tutor for any problem: an attempt against the reader's own brute force."""

import inspect
from collections.abc import Callable, Iterable
from copy import deepcopy
from itertools import islice
from typing import Any

from perfect_play.runtime.guard import CodeError, function_of, trouble
from perfect_play.runtime.runner import STEPS, run
from perfect_play.runtime.stand_ins import like_a_judge
from perfect_play.runtime.values import plain, show, show_call
from perfect_play.tutor.checker import mark
from perfect_play.tutor.exercise import Exercise
from perfect_play.tutor.inputs import Args, Inputs
from perfect_play.tutor.pages import Words
from perfect_play.tutor.reports import Report

MOST_INPUTS = 10_000
REFERENCE_STEPS = 4 * STEPS  # A brute force is slow by design.
SMALL_STEPS = 50_000  # An input that the reference settles in fewer steps counts as small.


def compare(attempt: Any, reference: Callable[..., Any], inputs: Iterable[Args]) -> Report:
    """Hold an attempt to a reference on some inputs, each a tuple of arguments, and report.

    >>> compare(lambda n: n * (n + 1) // 2, lambda n: sum(range(n + 1)), [(0,), (1,), (9,)]).status
    'passed'
    """
    function_of("reference", reference)
    cases = sorted(_cases(inputs, reference), key=_size)
    label = getattr(reference, "__name__", "")
    answers = {}
    small: list[Args] = []
    large: list[Args] = []
    with like_a_judge():
        for args in cases:
            outcome = run(reference, deepcopy(args), steps=REFERENCE_STEPS)
            if not outcome.returned:
                call = show_call(label if label.isidentifier() else "reference", args)
                raise CodeError(f"The reference gave no answer to {call}. {trouble(outcome)}")
            answers[repr(args)] = deepcopy(plain(outcome.value))
            (small if outcome.steps < SMALL_STEPS and _size(args) < 100 else large).append(args)
    if all(answer is None for answer in answers.values()):
        raise CodeError("The reference gave None for every input. Is its `return` missing?")
    name = getattr(attempt, "__name__", "")
    exercise = Exercise(
        name=name if name.isidentifier() else "attempt",
        methods=(label,),
        reference=lambda *args: answers[repr(args)],
        inputs=Inputs("", lambda: small, large),
        if_slow=(Words("Does it work out the same thing many times? Keep each answer."),),
    )
    return mark(exercise, attempt)


def _cases(inputs: Iterable[Args], reference: Callable[..., Any]) -> list[Args]:
    example = "such as [(3, 4), (5, 6)], or [(row,) for row in rows] for one argument"
    if isinstance(inputs, str) or not isinstance(inputs, Iterable):
        raise TypeError(f"inputs must be tuples of arguments, {example}; not {show(inputs)}.")
    cases = list(islice(inputs, MOST_INPUTS + 1))
    if not 1 <= len(cases) <= MOST_INPUTS:
        given = "more" if cases else "none. (A generator can be used only once)"
        raise ValueError(f"compare takes 1 to {MOST_INPUTS:,} inputs, and was given {given}.")
    for args in cases:
        if not isinstance(args, tuple) or not _accepts(reference, len(args)):
            raise TypeError(
                f"Each input must be a tuple of the reference's arguments, {example}. "
                f"This one is not: {show(args)}."
            )
    return cases


def _accepts(function: Callable[..., Any], count: int) -> bool:
    try:
        inspect.signature(function).bind(*range(count))
    except TypeError:
        return False
    except ValueError:  # Some built-in functions keep their parameters to themselves.
        pass
    return True


def _size(value: Any) -> float:
    """Items count in full, and a number for less than one item."""
    if isinstance(value, list | tuple | set | frozenset):
        return sum(1 + _size(item) for item in value)
    if isinstance(value, int):
        return min(abs(value), 10**6) * 1e-7
    return len(value) if isinstance(value, str | dict) else 0
