"""An exercise's inputs and their answers: some for practice, and others that are held back."""

import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from random import Random
from typing import Any

from perfect_play.course.own_exercises import OwnExercise, fits
from perfect_play.course.plain_data import KINDS, NotPlain, dumps, loads
from perfect_play.course.practice import Case, Practice, accepts, is_right, spin
from perfect_play.delivery.marking.setting.accepting import with_accept, worked_source
from perfect_play.delivery.marking.setting.assignment import Assignment
from perfect_play.runtime.counting import counted
from perfect_play.runtime.guard import trouble
from perfect_play.runtime.runner import STEPS, Outcome, run
from perfect_play.runtime.stand_ins import quiet
from perfect_play.runtime.values import show, show_call
from perfect_play.tutor.inputs import Args

DRAWS = 24  # Of each size.
FEWEST, ENOUGH, LAST_SIZE = 8, 24, 100  # Sizes go past `small_size` until there are enough cases.
COSTLY = 100_000  # steps. No larger small size is drawn once the solution has taken so many.
FULL_STEPS, FULL_DEPTH = 60_000_000, 3_000
LARGEST_CASE = 3_000_000  # characters


@dataclass(frozen=True)
class Cases:
    practice: Practice  # What students are given.
    small: list[Case]  # What marking tries: those, as many that are held back, and the traps.
    full: dict[int, Case]  # By size. All are held back.


def cases_of(assignment: Assignment, exercise: OwnExercise) -> Cases:
    """The same each time, for as long as the solution's code and `make` stay the same."""
    with quiet():
        return _Drawing(assignment, exercise).cases()


class _Drawing:
    def __init__(self, assignment: Assignment, exercise: OwnExercise) -> None:
        self._assignment, self._exercise = assignment, exercise
        # No student can draw the same, since the seed is the solution itself.
        self._random = Random(worked_source(assignment, exercise))
        self._ticks = {each: counted(each) for each in (exercise.worked, exercise.make)}

    def _error(self, words: str) -> Exception:
        return self._assignment.error(self._exercise, words)

    def cases(self) -> Cases:
        exercise, drawn = self._exercise, self._small()
        traps = [self._answered(args, STEPS)[0] for args in exercise.traps]
        self._see_that_they_test(drawn[1::2], traps)
        practice = Practice(exercise.name, list(exercise.hints), drawn[::2])
        full = {}
        if size := exercise.full_size:
            case, outcome = self._answered(self._made(size), FULL_STEPS)
            turns = _in_turns(outcome.seconds)
            practice = replace(practice, full_size=size, full_case=case, turns=turns)
            # Where the input is the size itself, only another size makes another input.
            for each in sorted({size // 8, size // 2, size - 1, size}):
                if each > exercise.small_size:
                    full[each] = self._answered(self._made(each), FULL_STEPS)[0]
        return Cases(with_accept(practice, self._assignment, exercise), [*drawn, *traps], full)

    def _small(self) -> list[Case]:
        cases: list[Case] = []
        seen, most = set(map(dumps, map(self._plain, self._exercise.traps))), 0
        for size in range(1, LAST_SIZE + 1):
            if most > COSTLY or size > self._exercise.small_size and len(cases) >= ENOUGH:
                break
            drawn = {dumps(args): args for args in (self._made(size) for _ in range(DRAWS))}
            for text in sorted(drawn.keys() - seen, key=lambda text: (len(text), text)):
                case, outcome = self._answered(drawn[text], STEPS)
                cases.append(case)
                most = max(most, outcome.steps)
            seen.update(drawn)
        return cases

    def _see_that_they_test(self, held_back: list[Case], traps: list[Case]) -> None:
        exercise = self._exercise
        if len(held_back) < FEWEST // 2:
            raise self._error(
                f"make gives fewer than {FEWEST} different small inputs, so too few can be held "
                "back for marking. Let it use `random` and `size`, and stay small at small sizes."
            )
        cases = [*held_back, *traps]
        if all(answer is None for _, answer in cases):
            raise self._error("The solution gave None for every input. Is its `return` missing?")
        for case in cases:
            args, answer = case
            if exercise.accept and not accepts(exercise.accept, args, loads(dumps(answer))):
                call = show_call(exercise.name, args)
                raise self._error(
                    f"accept refuses the solution's answer to {call}, {show(answer)}."
                )
            if not is_right(case, again := self._answered(args, STEPS)[0][1], exercise.accept):
                raise self._error(
                    f"{show_call(exercise.name, args)} gave {show(answer)}, and later "
                    f"{show(again)}. Does it keep something from one call to the next?"
                )
        if all(is_right(case, cases[0][1], exercise.accept) for case in cases):
            raise self._error(
                f"{show(cases[0][1])} is right for every small input that is held back, so it "
                "would earn the points. Let make give other inputs, or add traps."
            )

    def _made(self, size: int) -> Args:
        make = self._exercise.make
        outcome = self._run(make, (self._random, size), FULL_STEPS)
        if not outcome.returned:
            raise self._error(f"No input of size {size:,} could be made. {trouble(outcome)}")
        if not fits(self._exercise.worked, outcome.value):
            raise self._error(
                "make(random, size) must return a tuple of the solution's arguments, such as "
                f"(row, k), or (row,) for one. At size {size:,} it gave {show(outcome.value)}."
            )
        args: Args = self._plain(outcome.value)
        return args

    def _answered(self, args: Args, steps: int) -> tuple[Case, Outcome]:
        outcome = self._run(self._exercise.worked, self._plain(args), steps)
        if not outcome.returned:
            call = show_call(self._exercise.name, args)
            cure = " If not, that input is too large for it." if outcome.stopped else ""
            raise self._error(f"The solution gave no answer to {call}. {trouble(outcome)}{cure}")
        return (self._plain(args), self._plain(outcome.value)), outcome

    def _run(self, function: Callable[..., Any], args: Args, steps: int) -> Outcome:
        return run(function, args, steps=steps, counted=self._ticks[function], depth=FULL_DEPTH)

    def _plain(self, value: Any) -> Any:
        """A copy, as it will reach a student."""
        try:
            text = dumps(value)
        except NotPlain as kind:
            raise self._error(
                f"An input or an answer holds a value of type {kind}. They may hold {KINDS}."
            ) from None
        if len(text) > LARGEST_CASE:
            raise self._error(
                f"An input or an answer has over {LARGEST_CASE:,} characters, which is too much "
                "for a notebook. Lower full_size."
            )
        return loads(text)


def _in_turns(seconds: float) -> int:
    turns, began = 0, time.process_time()
    while (spent := time.process_time() - began) < 0.1:
        spin(10_000)
        turns += 10_000
    return int(float(f"{seconds * turns / spent:.1g}"))
