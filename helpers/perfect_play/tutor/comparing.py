"""The tutor for any problem: an attempt against the reader's own brute force."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cache
from itertools import islice
from random import Random
from typing import Any

from perfect_play.engine.arguments import signature_of
from perfect_play.runtime.counting import counted, twins_of
from perfect_play.runtime.guard import CodeError, function_of, guarded, trouble
from perfect_play.runtime.purity import is_plain
from perfect_play.runtime.runner import STEPS, TOO_LONG, Outcome, run
from perfect_play.runtime.snapshot import Snapshot
from perfect_play.runtime.stand_ins import like_a_judge
from perfect_play.runtime.values import plain, same, show, show_call
from perfect_play.tutor.cases import Case, as_case, copy_of, unrolled, variants
from perfect_play.tutor.checker import examine
from perfect_play.tutor.exercise import Exercise, FullSize
from perfect_play.tutor.inputs import Args, Inputs
from perfect_play.tutor.pages import Words
from perfect_play.tutor.reports import Report

Make = Callable[[Random, int], Args]

MOST_INPUTS = 10_000
MOST_SPARE = 150
MOST_FULL_SIZE = 10**18
REFERENCE_STEPS = 4 * STEPS  # A brute force is slow by design.
SMALL_STEPS = 50_000  # An input that the reference settles in fewer steps counts as small.
# The sizes that `make` is asked for, and how often. They end early once the reference has taken
# LAST_STEPS on one input, or MADE_STEPS in all.
DRAWS = {**dict.fromkeys(range(1, 9), 60), **dict.fromkeys([*range(9, 21), 25, 30, 40, 50], 15)}
LAST_STEPS, MADE_STEPS = 300_000, 1_000_000


def compare(
    attempt: Any,
    reference: Callable[..., Any],
    inputs: Iterable[Args] | Make,
    *,
    accept: Callable[[Args, Any], bool] | None = None,
    full_size: int | None = None,
) -> Report:
    """Test an attempt against a reference, and report on a small input where they differ.

    `inputs` are tuples of arguments, or a function `make(random, size)` that gives one such tuple.
    Where several answers are right, `accept(args, answer)` says whether this one is. With `make`,
    `full_size` also times the attempt alone, on sizes up to that one.

    >>> formula, by_adding = lambda n: n * (n + 1) // 2, lambda n: sum(range(n + 1))
    >>> compare(formula, by_adding, [(0,), (1,), (9,)]).status
    'passed'
    >>> compare(formula, by_adding, lambda random, size: (size,), full_size=10**9).full_size
    True
    """
    oracle = _Reference(function_of("reference", reference))
    full = None if full_size is None else _full_size(full_size, inputs, reference)
    with like_a_judge():
        if callable(inputs):
            cases, largest = _made(inputs, oracle)
            tried = f"{len(cases):,} inputs, of sizes 1 to {largest}"
        else:
            cases = [oracle.answered(case) for case in _listed(inputs, reference)]
            tried = f"all {len(cases):,} inputs"
    if accept is None and all(case.answer is None for case in cases):
        raise CodeError("The reference gave None for every input. Is its `return` missing?")
    small = [case for case in cases if case.steps < SMALL_STEPS and _size(case) < 100]
    large = [case for case in cases if case.steps >= SMALL_STEPS or _size(case) >= 100]
    name = getattr(attempt, "__name__", "")
    exercise = Exercise(
        name=name if name.isidentifier() else "attempt",
        methods=(oracle.name,),
        reference=lambda *args: oracle.answered(as_case(args)).answer,
        inputs=Inputs("", lambda: small, large),
        spare=cache(lambda: _spare(cases, oracle) if not callable(inputs) else ()),
        accept=None if accept is None else _judge(function_of("accept", accept), cases),
        brute_force=reference,
        unrolls=oracle.unrolls,
        full_size=full,
        if_slow=(Words("Does it work out the same thing many times? Keep each answer."),),
    )
    report = examine(exercise, attempt, full_size=True)
    return replace(report, tried=tried) if report.status == "passed" else report


class _Reference:
    """The reader's brute force, under the runner."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self.function, self._counted = function, counted(function)
        self._bounded = twins_of(Snapshot(function).functions)
        name = getattr(function, "__name__", "")
        self.name = name if name.isidentifier() else "reference"
        self.unrolls = False  # Has it answered with an iterator?
        self._has_answered = False

    def _call(self, *args: Any) -> Any:
        answer = self.function(*args)
        self.unrolls |= isinstance(answer, Iterator)
        return unrolled(answer)

    def outcome(self, case: Case, steps: int = REFERENCE_STEPS) -> Outcome:
        ticks = self._counted if is_plain(tuple(case)) else None
        return run(self._call, copy_of(case), steps=steps, counted=ticks, bounded=self._bounded)

    def answered(self, case: Case, outcome: Outcome | None = None) -> Case:
        outcome, call = outcome or self.outcome(case), show_call(self.name, case)
        if outcome.stopped == TOO_LONG and self._has_answered:
            raise CodeError(
                f"The reference is too slow for {call}, though it answered smaller inputs. Leave "
                "that input out, or give compare a function make(random, size) for its inputs."
            )
        if not outcome.returned:
            raise CodeError(f"The reference gave no answer to {call}. {trouble(outcome)}")
        case.answer, case.steps = copy_of((plain(outcome.value),))[0], outcome.steps
        self._has_answered = True
        return case


def _made(make: Make, oracle: _Reference) -> tuple[list[Case], int]:
    """Inputs of growing size, for as long as the reference can keep up; and the largest size."""
    random, cases, seen, largest = Random(0), list[Case](), set[str](), 1
    for size, draws in DRAWS.items():
        drawn = (_make(make, random, size, oracle.function) for _ in range(draws))
        for case in sorted(map(as_case, drawn), key=_size):
            if is_plain(tuple(case)):
                if repr(case) in seen:
                    continue
                seen.add(repr(case))
            outcome = oracle.outcome(case)
            if cases and (outcome.stopped or isinstance(outcome.error, RecursionError)):
                return cases, largest
            cases.append(oracle.answered(case, outcome))
            largest = size
            if case.steps > LAST_STEPS or sum(done.steps for done in cases) > MADE_STEPS:
                return cases, largest
    return cases, largest


def _spare(cases: list[Case], oracle: _Reference) -> list[Case]:
    """Inputs made from the reader's own. They may break the problem's promises."""
    found, seen, steps = list[Case](), set(map(repr, cases)), 0
    for args in (other for case in cases if case.steps < SMALL_STEPS for other in variants(case)):
        if len(found) == MOST_SPARE or steps > MADE_STEPS:
            break
        if repr(args) not in seen:
            seen.add(repr(args))
            outcome = oracle.outcome(case := as_case(args), 4 * SMALL_STEPS)
            steps += outcome.steps
            if outcome.returned:
                found.append(oracle.answered(case, outcome))
    return found


def _make(make: Make, random: Random, size: int, reference: Callable[..., Any]) -> Args:
    if not _accepts(make, 2):
        raise TypeError("A function that makes inputs takes two arguments: make(random, size).")
    outcome = run(
        make, (random, size), steps=10 * STEPS, bounded=twins_of(Snapshot(make).functions)
    )
    if not outcome.returned:
        raise CodeError(f"No input of size {size:,} could be made. {trouble(outcome)}")
    if not isinstance(outcome.value, tuple) or not _accepts(reference, len(outcome.value)):
        raise TypeError(
            "make(random, size) must return a tuple of the reference's arguments, such as "
            f"(row, k), or (row,) for one argument. At size {size:,} it gave {show(outcome.value)}."
        )
    return outcome.value


def _full_size(size: Any, make: Any, reference: Callable[..., Any]) -> FullSize:
    if not callable(make):
        raise TypeError("full_size needs a function make(random, size) in place of the inputs.")
    if type(size) is float and size.is_integer():  # Such as 1e5.
        size = int(size)
    if type(size) is not int or not 1 <= size <= MOST_FULL_SIZE:
        raise ValueError(f"full_size must be a whole number from 1 to 10**18, not {show(size)}.")
    return FullSize(
        about=f"{size:,}",
        size=size,
        make=lambda random, size: as_case(_make(make, random, size, reference)),
        alone=True,
    )


def _judge(accept: Callable[[Args, Any], bool], cases: list[Case]) -> Callable[[Args, Any], bool]:
    """The reader's `accept`, once it has shown that it takes the reference's own answers."""
    if not _accepts(accept, 2):
        raise TypeError("accept takes two arguments: the tuple of arguments, and an answer.")
    for case in cases[:50]:
        if not guarded(accept, *copy_of((copy_of(case), case.answer))):
            raise CodeError(
                f"accept refuses the reference's own answer, {show(case.answer)}, for the "
                f"arguments {show(tuple(case))}. One of the two is wrong."
            )

    def judge(args: Args, answer: Any) -> bool:
        if isinstance(args, Case) and same(answer, args.answer):
            return True
        # An answer of the wrong kind may well make `accept` fail, and is then refused.
        return run(lambda: bool(accept(copy_of(args), answer))).value is True

    return judge


def _listed(inputs: Iterable[Args], reference: Callable[..., Any]) -> list[Case]:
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
    return sorted(map(as_case, cases), key=_size)


def _accepts(function: Callable[..., Any], count: int) -> bool:
    try:
        signature_of(function).bind(*range(count))
    except TypeError:
        return False
    except ValueError:  # Some built-in functions keep their parameters to themselves.
        pass
    return True


def _size(value: Any) -> float:
    """Items count in full, and a number for less than one item."""
    value = plain(value)
    if isinstance(value, list | tuple | set | frozenset):
        return sum(1 + _size(item) for item in value)
    if isinstance(value, int):
        return min(abs(value), 10**6) * 1e-7
    return len(value) if isinstance(value, str | dict) else 0
