"""Look for wrong code that passes an exercise's check. It needs Linux or macOS.

    python benchmarks/attack.py [EXERCISE or LESSON ...] [--seed 1] [--inputs 3000] [--shortcuts]

The attackers are changed copies of the worked solution, and the attempts marked `wrong` in
tests/support/exercises/. Each that is right on the small and known inputs is run beside the
reference on many fresh inputs. If it is wrong on one and `check` still passes it, it is a survivor:
add the input that is printed to the exercise's traps, or draw more inputs like it.

The changes are slips, and six kinds of shortcut: only the best few choices are tried, a bound is
too small, no item is expected twice, a pattern is assumed too early, work is done in a lucky
order, and a small range has holes.
"""

import argparse
import pickle
import signal
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from importlib import import_module
from pathlib import Path
from random import Random
from typing import Any, NoReturn

from attack_mutants import TOOLS, mutants, small_changes
from attack_shortcuts import from_outside, shortcuts, whole_range, wider_inputs

from perfect_play.course.catalogue import all_exercises
from perfect_play.runtime.source import register
from perfect_play.runtime.values import same
from perfect_play.tutor.checker import examine
from perfect_play.tutor.exercise import Exercise
from perfect_play.tutor.inputs import Args, Inputs

TESTS = Path(__file__).resolve().parents[1] / "tests"
COLUMNS = (
    "attackers",
    "fail at once",
    "caught by the draws",
    "too slow",
    "never wrong",
    "survivors",
)

Attacker = Callable[..., Any]


class TooSlowError(BaseException):
    """A call took far longer than the reference did."""


@dataclass(frozen=True)
class Case:
    """An input, pickled so that each call gets a copy, with its answer and the time allowed."""

    pickled: bytes
    expected: Any
    seconds: float  # 0 sets no limit.

    @property
    def args(self) -> Args:
        return tuple(pickle.loads(self.pickled))


def case_of(exercise: Exercise, args: Args) -> Case:
    pickled, start = pickle.dumps(args), time.process_time()
    expected = exercise.reference(*pickle.loads(pickled))
    return Case(pickled, expected, 0.25 + 10 * (time.process_time() - start))


def too_slow(*_: object) -> NoReturn:
    raise TooSlowError


def fails(attacker: Attacker, case: Case) -> bool:
    signal.setitimer(signal.ITIMER_PROF, case.seconds)
    try:
        answer = attacker(*case.args)
        return answer != case.expected and not same(answer, case.expected)
    except Exception:
        return True
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)


def first_failure(attacker: Attacker, cases: Iterable[Case]) -> Case | None:
    return next((case for case in cases if fails(attacker, case)), None)


def fresh_inputs(inputs: Inputs, random: Random, count: int) -> Iterator[Args]:
    """Random inputs. One in three gives way to a near relative, which no draw may ever give."""
    drawn = [inputs.draw(random) for _ in range(count)] if inputs.draw else []
    for k, args in enumerate(args for args in drawn if inputs.allows(*args)):
        yield args if k % 3 else random.choice(inputs.smaller(args) or [args])


def near_the_traps(inputs: Inputs, random: Random) -> Iterator[Args]:
    """A few steps down from each trap, for the sizes that are too costly to draw."""
    for args in inputs.known():
        near = args
        for _ in range(4):
            yield (near := random.choice(inputs.smaller(near) or [near]))


def shrunk(exercise: Exercise, attacker: Attacker, case: Case) -> Case:
    if len(repr(case.args)) > 80:  # It would take minutes.
        return case
    smaller = (case_of(exercise, args) for args in exercise.inputs.smaller(case.args))
    less = first_failure(attacker, (replace(case, seconds=0) for case in smaller))
    return shrunk(exercise, attacker, less) if less else case


def attackers(
    exercise: Exercise, ideas: list[Attacker], slips: bool
) -> Iterator[tuple[str, Attacker]]:
    yield from from_outside(exercise)
    yield from ((f"the idea {idea.__name__}", idea) for idea in ideas)
    sources = mutants(exercise.solution, shortcuts)
    if slips:
        sources |= mutants(exercise.solution, small_changes)
    for source, words in sources.items():
        namespace = dict(TOOLS)
        try:
            exec(register(source, "<a mutant>"), namespace)
        except Exception:
            continue  # Such as a `break` outside a loop.
        yield words, namespace[exercise.name]


def passes(exercise: Exercise, attacker: Attacker) -> bool:
    return examine(exercise, attacker, effort=0).status == "passed"


def attack(
    exercise: Exercise, ideas: list[Attacker], seed: int, count: int, slips: bool
) -> Counter[str]:
    """Print each survivor, and count what became of the attackers."""
    inputs, random, tally = exercise.inputs, Random(seed), Counter[str]()
    fixed = [case_of(exercise, args) for args in (*inputs.small(), *inputs.known())]
    fresh = (
        *fresh_inputs(inputs, random, count),
        *near_the_traps(inputs, random),
        *wider_inputs(inputs, random, count),
        *whole_range(inputs),
    )
    distinct = {repr(args): args for args in (*inputs.seeded(), *fresh)}
    many = [case_of(exercise, args) for args in distinct.values()]

    def fate(words: str, attacker: Attacker) -> str:
        try:
            if first_failure(attacker, fixed):
                return "fail at once"
            failure = first_failure(attacker, many)
        except TooSlowError:
            if not passes(exercise, attacker):
                return "too slow"
            failure = first_failure(attacker, (replace(case, seconds=0) for case in many))
        if not failure and attacker in ideas:
            print(f"  {words}\n    is marked as wrong, but no input here shows it")
            return "survivors"
        if not failure:
            return "never wrong"
        if not passes(exercise, attacker):
            return "caught by the draws"
        print(f"  {words}\n    is wrong on {shrunk(exercise, attacker, failure).args}", flush=True)
        return "survivors"

    for words, attacker in attackers(exercise, ideas, slips):
        tally.update(("attackers", fate(words, attacker)))
    return tally


def print_row(name: str, tally: Counter[str]) -> None:
    print(f"| {name} | {' | '.join(f'{tally[column]:,}' for column in COLUMNS)} |", flush=True)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help="such as pair_rounds or 16; all, if none is given")
    parser.add_argument("--seed", type=int, default=1, help="the check's own draws use 0")
    parser.add_argument("--inputs", type=int, default=3000, help="fresh inputs for each exercise")
    parser.add_argument("--shortcuts", action="store_true", help="no slips, and no wrong ideas")
    request = parser.parse_args()
    # An exercise that starts from wrong code has another exercise's inputs.
    every = [exercise for exercise in all_exercises().values() if not exercise.starter]
    names = set(request.names)
    if unknown := names.difference(*((e.name, e.lesson[:2]) for e in every)):
        parser.error(f"no exercise or lesson to attack is called {min(unknown)}")
    sys.path.append(str(TESTS))
    offered = import_module("support.exercises.kinds").offered()
    signal.signal(signal.SIGPROF, too_slow)
    print(f"| exercise | {' | '.join(COLUMNS)} |\n|---|{'---:|' * len(COLUMNS)}")
    total, slips = Counter[str](), not request.shortcuts
    for exercise in every:
        if not names or names & {exercise.name, exercise.lesson[:2]}:
            ideas = offered[exercise.name].wrong if exercise.name in offered and slips else []
            tally = attack(exercise, ideas, request.seed, request.inputs, slips)
            print_row(exercise.name, tally)
            total += tally
    print_row("all", total)
    return 1 if total["survivors"] else 0


if __name__ == "__main__":
    sys.exit(main())
