"""The reader's own brute force, and the cases that it answers."""

import ast
from collections.abc import Callable, Iterator
from random import Random
from typing import Any

from perfect_play.runtime.counting import counted, twins_of
from perfect_play.runtime.guard import CodeError, trouble
from perfect_play.runtime.purity import is_plain
from perfect_play.runtime.runner import STEPS, TOO_LONG, Outcome, run
from perfect_play.runtime.snapshot import Snapshot
from perfect_play.runtime.source import names_in, tree_of
from perfect_play.runtime.values import plain, show_call
from perfect_play.tutor.cases import Case, as_case, copy_of, unrolled, variants
from perfect_play.tutor.inputs import Args

MOST_SPARE = 150
REFERENCE_STEPS = 4 * STEPS  # A brute force is slow by design.
SMALL_STEPS = 50_000  # An input that the reference settles in fewer steps counts as small.
# The sizes that `make` is asked for, and how often. They end early once the reference has taken
# LAST_STEPS on one input, or MADE_STEPS in all, beyond what it takes on any input at all.
DRAWS = {**dict.fromkeys(range(1, 9), 60), **dict.fromkeys([*range(9, 21), 25, 30, 40, 50], 15)}
LAST_STEPS, MADE_STEPS, ALL_STEPS = 300_000, 1_000_000, 20_000_000
FEWEST_DRAWS = 3


class Reference:
    """It runs under the runner, and leaves nothing behind that the attempt could find."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self.function, self.memory, self._counted = function, Snapshot(function), counted(function)
        self._bounded = twins_of(self.memory.functions)
        name = getattr(function, "__name__", "")
        self.name = name if name.isidentifier() else "reference"
        self.unrolls = False  # Has it answered with an iterator?
        self.overhead: int | None = None  # The fewest steps that any answer has taken.

    def _call(self, *args: Any) -> Any:
        answer = self.function(*args)
        self.unrolls |= isinstance(answer, Iterator)
        return unrolled(answer)

    def outcome(self, case: Case, steps: int = REFERENCE_STEPS) -> Outcome:
        ticks = self._counted if is_plain(tuple(case)) else None
        try:
            outcome = run(
                self._call, copy_of(case), steps=steps, counted=ticks, bounded=self._bounded
            )
            case.answer = copy_of((plain(outcome.value),))[0]  # It may be about to be restored.
            return outcome
        finally:
            self.memory.restore()

    def answered(self, case: Case, outcome: Outcome | None = None) -> Case:
        outcome = outcome or self.outcome(case)
        if outcome.stopped == TOO_LONG and self.overhead is not None:
            raise CodeError(
                f"The reference is too slow for {show_call(self.name, case)}, though it answered "
                "smaller inputs. Leave that input out, or give compare a function "
                "make(random, size) for its inputs."
            )
        if not outcome.returned:
            call = show_call(self.name, case)
            raise CodeError(f"The reference gave no answer to {call}. {trouble(outcome)}")
        case.steps = outcome.steps
        self.overhead = min(case.steps, REFERENCE_STEPS if self.overhead is None else self.overhead)
        return case

    def is_small(self, case: Case) -> bool:
        return case.steps - (self.overhead or 0) < SMALL_STEPS and size_of(case) < 100

    def made(self, make: Callable[[Random, int], Args]) -> tuple[list[Case], int]:
        """Cases of growing size, for as long as it can keep up; and the largest size."""
        random, cases, seen, largest, spent = Random(0), list[Case](), set[str](), 1, 0
        for size, draws in DRAWS.items():
            drawn = [as_case(make(random, size)) for _ in range(draws)]
            for count, case in enumerate(_unseen(drawn, seen)):
                if count >= FEWEST_DRAWS and count * (self.overhead or 0) > MADE_STEPS / 2:
                    break
                outcome = self.outcome(case)
                if cases and (outcome.stopped or isinstance(outcome.error, RecursionError)):
                    return cases, largest
                cases.append(self.answered(case, outcome))
                largest, spent, overhead = size, spent + case.steps, self.overhead or 0
                is_spent = spent - overhead * len(cases) > MADE_STEPS or spent > ALL_STEPS
                if case.steps - overhead > LAST_STEPS or is_spent:
                    return cases, largest
        return cases, largest

    def spare(self, cases: list[Case]) -> list[Case]:
        """Cases made from the reader's own. They may break the problem's promises."""
        found, seen, steps = list[Case](), set(map(repr, cases)), 0
        others = (other for case in cases if case.steps < SMALL_STEPS for other in variants(case))
        for case in _unseen(map(as_case, others), seen):
            if len(found) == MOST_SPARE or steps > MADE_STEPS:
                break
            outcome = self.outcome(case, 4 * SMALL_STEPS)
            steps += outcome.steps
            if outcome.returned:
                found.append(self.answered(case, outcome))
        return found

    def refuse_a_shared_memo(self, attempt: object) -> None:
        """What a memo held beforehand could be base cases, or else the other's answers."""
        own = [f for f in Snapshot(attempt).functions if f not in self.memory.functions]
        shared = _memos(own).items() & _memos(self.memory.functions).items()
        if names := sorted(name for _, name in shared):
            raise CodeError(
                f"The attempt and the reference both store into `{names[0]}`, which is not empty, "
                "so one could hand its answers to the other. Give each a memo of its own."
            )


def _memos(functions: list[Any]) -> dict[int, str]:
    """The global dicts that hold something, and that these store into, by their `id`."""
    trees = ((f, tree_of(f.__code__) or ast.Pass()) for f in functions)
    cells = ((f, n) for f, tree in trees for n in ast.walk(tree) if isinstance(n, ast.Subscript))
    names = ((f, ast.unparse(n.value)) for f, n in cells if isinstance(n.ctx, ast.Store))
    held = ((f.__globals__.get(n), n) for f, n in names if n in names_in(f.__code__))
    return {id(memo): name for memo, name in held if isinstance(memo, dict) and memo}


def _unseen(cases: Any, seen: set[str]) -> Iterator[Case]:
    for case in cases:
        if not is_plain(tuple(case)) or repr(case) not in seen:
            seen.add(repr(case))
            yield case


def size_of(value: Any) -> float:
    """Items count in full, and a number for less than one item."""
    value = plain(value)
    if isinstance(value, list | tuple | set | frozenset):
        return sum(1 + size_of(item) for item in value)
    if isinstance(value, int):
        return min(abs(value), 10**6) * 1e-7
    return len(value) if isinstance(value, str | dict) else 0
