"""The tutor for any problem: an attempt against a judge's samples, and the reader's brute force."""

import builtins
from collections.abc import Callable, Iterable
from functools import cache, partial
from itertools import islice
from random import Random
from typing import Any

from perfect_play.engine.arguments import signature_of
from perfect_play.runtime.counting import Counted, twins_of
from perfect_play.runtime.guard import CodeError, function_of, guarded, trouble
from perfect_play.runtime.runner import STEPS, run
from perfect_play.runtime.scripts import Script, as_input
from perfect_play.runtime.snapshot import Snapshot
from perfect_play.runtime.stand_ins import like_a_judge
from perfect_play.runtime.values import same, show, show_call
from perfect_play.tutor.answers import same_words
from perfect_play.tutor.cases import Case, as_case, copy_of
from perfect_play.tutor.checker import examine
from perfect_play.tutor.exercise import Exercise, FullSize
from perfect_play.tutor.inputs import Args, Inputs
from perfect_play.tutor.reference import REFERENCE_STEPS, Reference, size_of
from perfect_play.tutor.reports import Report

Make = Callable[[Random, int], Any]
Same = Callable[[Any, Any], bool]

MOST_INPUTS = 10_000
MOST_FULL_SIZE = 10**18


def compare(
    attempt: Any,
    reference: Callable[..., Any] | None = None,
    inputs: Iterable[Any] | Make | None = None,
    *,
    accept: Callable[[Args, Any], bool] | None = None,
    full_size: int | None = None,
    samples: Iterable[tuple[Any, Any]] = (),
    tolerance: float | None = None,
) -> Report:
    """Test an attempt against a reference, and report on a small input where they differ.

    `inputs` are tuples of arguments, or a function `make(random, size)` that gives one such tuple.
    For a `program`, a bare text will do. `samples` are pairs of arguments and their answer, and
    are tried first. Floats may differ by `tolerance`, absolutely or relatively. Where several
    answers are right, `accept(args, answer)` says whether this one is. With `make`, `full_size`
    also times the attempt alone, on sizes up to that one.

    >>> formula, by_adding = lambda n: n * (n + 1) // 2, lambda n: sum(range(n + 1))
    >>> compare(formula, by_adding, [(0,), (1,), (9,)]).status
    'passed'
    >>> compare(formula, by_adding, lambda random, size: (size,), full_size=10**9).full_size
    True
    >>> compare(formula, samples=[((4,), 10), ((5,), 16)]).example
    (5,)
    """
    prints = isinstance(attempt, Script) or isinstance(reference, Script)
    oracle = None if reference is None else Reference(function_of("reference", reference))
    form = _Form(reference, prints)
    alike: Same = partial(same_words if prints else same, tolerance=_tolerance(tolerance))
    given = form.samples(samples)
    make = form.maker(inputs) if callable(inputs) else None
    full = None if full_size is None else _full_size(full_size, make)
    if (oracle is None and inputs is not None and not full) or (inputs is None and not given):
        raise TypeError(
            "compare needs a reference and its inputs, or samples=[(args, answer), …], or both."
        )
    every = {1: "the sample", 2: "both samples"}.get(len(given), f"all {len(given):,} samples")
    cases, tried = list[Case](), [every] if given else []
    if oracle:
        oracle.refuse_a_shared_memo(attempt)
        with like_a_judge():
            _hold_to_samples(oracle, given, alike if accept is None else None)
            if make:
                cases, largest = oracle.made(make)
                tried.append(f"{len(cases):,} inputs, of sizes 1 to {largest}")
            elif inputs is not None and not callable(inputs):
                cases = [oracle.answered(case) for case in form.listed(inputs)]
                tried.append(f"all {len(cases):,} inputs")
    if accept is None and cases and all(case.answer is None for case in cases):
        raise CodeError("The reference gave None for every input. Is its `return` missing?")
    cases.sort(key=size_of)
    small = [case for case in cases if oracle and oracle.is_small(case)]
    large = [case for case in cases if oracle and not oracle.is_small(case)]
    name = getattr(attempt, "__name__", "")
    exercise = Exercise(
        name=name if name.isidentifier() else "attempt",
        alias=oracle.name if oracle else "",
        reference=lambda *args: oracle and oracle.answered(as_case(args)).answer,
        inputs=Inputs("", lambda: small, large),
        samples=tuple(given),
        spare=cache(lambda: oracle.spare(cases) if oracle and not make and not prints else ()),
        accept=accept and _judge(function_of("accept", accept), [*given, *cases], alike),
        same=alike,
        prints=prints,
        tried="; and ".join(tried),
        steps=REFERENCE_STEPS if prints else STEPS,
        brute_force=reference,
        unrolls=bool(oracle and oracle.unrolls),
        full_size=full,
    )
    return examine(exercise, attempt, full_size=True)


class _Form:
    """Reads what the reader gives as arguments, or says what is wrong with it."""

    def __init__(self, reference: Callable[..., Any] | None, prints: bool) -> None:
        self._reference, self._prints = reference, prints

    def _args(self, given: Any, rule: str) -> Args:
        args = (given,) if self._prints and isinstance(given, str) else given
        if self._prints and not (isinstance(args, tuple) and [*map(type, args)] == [str]):
            raise TypeError(
                f'An input of a program is a text, such as "2\\n5 7", not {show(given)}.'
            )
        if self._reference and args and not _accepts(self._reference, 1, 2, 3, 4, 5, 6, 7, 8, 9):
            raise TypeError(
                "The reference takes no argument, so it cannot be given an input. If it reads "
                "standard input, give compare its whole source, as program(source) or under "
                "%%program, and the attempt's too."
            )
        if (
            not isinstance(args, tuple)
            or self._reference
            and not _accepts(self._reference, len(args))
        ):
            raise TypeError(f"{rule} This one is not: {show(given)}.")
        return (as_input(args[0]),) if self._prints else args

    def listed(self, inputs: Iterable[Any]) -> list[Case]:
        example = "such as [(3, 4), (5, 6)], or [(row,) for row in rows] for one argument"
        if isinstance(inputs, str) or not isinstance(inputs, Iterable):
            raise TypeError(f"inputs must be tuples of arguments, {example}; not {show(inputs)}.")
        cases = list(islice(inputs, MOST_INPUTS + 1))
        if not 1 <= len(cases) <= MOST_INPUTS:
            given = "more" if cases else "none. (A generator can be used only once)"
            raise ValueError(f"compare takes 1 to {MOST_INPUTS:,} inputs, and was given {given}.")
        rule = f"Each input must be a tuple of the reference's arguments, {example}."
        return sorted((as_case(self._args(args, rule)) for args in cases), key=size_of)

    def samples(self, samples: Iterable[Any]) -> list[Case]:
        rule = (
            "Each sample is a pair: a tuple of arguments, or the text of an input, and the answer. "
            'For example, samples=[((3, 4), 7)] or samples=[("3 4", "7")].'
        )
        pairs = samples.items() if isinstance(samples, dict) else samples
        cases = []
        for pair in islice(pairs, MOST_INPUTS) if isinstance(pairs, Iterable) else [pairs]:
            if not isinstance(pair, tuple | list) or len(pair) != 2:
                raise TypeError(f"{rule} This one is not: {show(pair)}.")
            cases.append(case := as_case(self._args(pair[0], rule)))
            case.answer = pair[1]
        return cases

    def maker(self, make: Make) -> Callable[[Random, int], Args]:
        if not _accepts(make, 2):
            raise TypeError("A function that makes inputs takes two arguments: make(random, size).")
        functions = Snapshot(make).functions
        twins = twins_of(functions, ticks=True)  # To trace `random` would take ten times as long.
        ticks = Counted(vars(builtins), twins, False) if 0 < len(twins) == len(functions) else None
        rule = (
            "make(random, size) must return a tuple of the reference's arguments, such as "
            "(row, k), or (row,) for one argument."
        )

        def made(random: Random, size: int) -> Args:
            outcome = run(make, (random, size), steps=10 * STEPS, counted=ticks)
            if not outcome.returned:
                raise CodeError(f"No input of size {size:,} could be made. {trouble(outcome)}")
            return self._args(outcome.value, rule)

        return made


def _tolerance(tolerance: float | None) -> float | None:
    if tolerance is None or (type(tolerance) in (int, float) and 0 <= tolerance < 1):
        return tolerance
    raise ValueError(
        f"tolerance must be a number from 0 to below 1, such as 1e-6, not {show(tolerance)}."
    )


def _hold_to_samples(oracle: Reference, samples: list[Case], alike: Same | None) -> None:
    """A brute force may be too slow for a sample, but it may not be wrong on one."""
    for sample in samples if alike else ():
        outcome = oracle.outcome(case := as_case(sample), STEPS // 3)
        if alike and outcome.returned and not alike(case.answer, sample.answer):
            raise CodeError(
                f"The reference disagrees with a sample: {show_call(oracle.name, sample)} gives "
                f"{show(case.answer)}, and the sample says {show(sample.answer)}. Mend that first."
            )


def _full_size(size: Any, make: Callable[[Random, int], Args] | None) -> FullSize:
    if make is None:
        raise TypeError("full_size needs a function make(random, size) in place of the inputs.")
    if type(size) is float and size.is_integer():  # Such as 1e5.
        size = int(size)
    if type(size) is not int or not 1 <= size <= MOST_FULL_SIZE:
        raise ValueError(f"full_size must be a whole number from 1 to 10**18, not {show(size)}.")
    return FullSize(
        about=f"{size:,}",
        size=size,
        make=lambda random, size: as_case(make(random, size)),
        alone=True,
    )


def _judge(
    accept: Callable[[Args, Any], bool], cases: list[Case], alike: Same
) -> Callable[[Args, Any], bool]:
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
        if isinstance(args, Case) and alike(answer, args.answer):
            return True
        # An answer of the wrong kind may well make `accept` fail, and is then refused.
        return run(lambda: bool(accept(copy_of(args), answer))).value is True

    return judge


def _accepts(function: Callable[..., Any], *counts: int) -> bool:
    """Can it take one of these numbers of arguments?"""
    try:
        signature = signature_of(function.__call__ if isinstance(function, Script) else function)
    except ValueError:  # Some built-in functions keep their parameters to themselves.
        return True
    for count in counts:
        try:
            signature.bind(*range(count))
        except TypeError:
            continue
        return True
    return False
