"""What every analysis works with: failing inputs, traces of them, and a budget of counted work."""

from collections.abc import Callable
from dataclasses import replace
from enum import Flag, auto
from functools import cache, cached_property
from typing import Any

from perfect_play.engine.game import Game
from perfect_play.engine.search import solve
from perfect_play.recording.candidates import Candidate
from perfect_play.recording.copies import frozen, original
from perfect_play.recording.log import Meddler
from perfect_play.recording.recorder import trace_of
from perfect_play.recording.recursion import Recursion
from perfect_play.recording.trace import Limits, Trace
from perfect_play.runtime.purity import has_way_out, is_plain, is_pure
from perfect_play.runtime.runner import TOO_LONG, Outcome
from perfect_play.runtime.scripts import Script
from perfect_play.runtime.snapshot import Snapshot
from perfect_play.runtime.source import register
from perfect_play.runtime.stand_ins import replaced
from perfect_play.runtime.values import clip, show
from perfect_play.tutor.answers import value_of
from perfect_play.tutor.cases import copy_of, key_of
from perfect_play.tutor.examples import smallest, telling
from perfect_play.tutor.ideas.flows import Flows
from perfect_play.tutor.ideas.gaps import Gap, gap_between
from perfect_play.tutor.ideas.outcomes import outcomes
from perfect_play.tutor.ideas.positions import MOST_CALLS, positions_of, tables_of
from perfect_play.tutor.inputs import Args
from perfect_play.tutor.mistake import Mistake
from perfect_play.tutor.pages import Block
from perfect_play.tutor.probing import Behaviour
from perfect_play.tutor.repair.enclosure import Enclosure
from perfect_play.tutor.result import Failure

SAMPLE = 150  # Inputs of each kind, small and drawn, that the attempt is tried on.
SAMPLE_STEPS = 400_000
MOST_LINES = 5_000  # Of one trace.

PLAIN_SOLVE = """
def solve(game):
    @cache
    def value(position):
        after = [(game.points(position, m), game.after(position, m)) for m in game.moves(position)]
        if is_win_or_lose:
            return any([not value(onward) for _, onward in after])
        options = [points - value(onward) for points, onward in after]
        return max(options) if options else game.ending(position)

    is_win_or_lose = (type(game).points, type(game).ending) == (Game.points, Game.ending)
    return (1 if value(game.start) else -1) if is_win_or_lose else value(game.start)
"""


class Symptom(Flag):
    """How an attempt failed."""

    NONE = auto()  # Every answer was right.
    WRONG = auto()  # A wrong answer, or a crash.
    ERRATIC = auto()  # The same, but not when that input is tried alone.
    DEEP = auto()  # The recursion went too deep, on an input that is not small.
    SLOW = auto()  # It had to be stopped, on such an input.
    ENDLESS = auto()  # It had to be stopped on a small one, with no warning.


def code(value: Any) -> str:
    """A value, as a report writes it."""
    return f"`{clip(show(original(value)), 60)}`"


def _lend_solve(names: dict[str, Any]) -> Any:
    """Define among these names a `solve` whose search can be traced."""
    names |= {"Game": Game, "cache": cache}
    exec(register(PLAIN_SOLVE, "<solve>"), names)
    return names["solve"]


def size_of(value: Any) -> int:
    """How many numbers and letters it holds."""
    if isinstance(value, list | tuple | set | frozenset):
        return sum(map(size_of, value))
    return len(value) if isinstance(value, str | dict) else 1


def repeats_in(args: Args) -> int:
    """How many items of its lists are the same as an earlier one."""
    rows = (arg for arg in args if isinstance(arg, list | tuple))
    return sum(len(row) - len(set(map(frozen, row))) for row in rows)


class Lab:
    """An attempt, and its first failure if it had one. `lines` is how many more may be traced."""

    def __init__(self, behaviour: Behaviour, first: Failure | None, most_steps: int = 0) -> None:
        self.behaviour, self.exercise, self.first = behaviour, behaviour.exercise, first
        self.lines = 0
        self._most_steps = most_steps  # That a call took, before the one that failed.
        self._traces: dict[Any, Trace] = {}
        self._tables: dict[Any, list[Candidate]] = {}

    @cached_property
    def symptom(self) -> Symptom:
        if self.first is None:
            return Symptom.NONE
        is_small = self.failure.args in self.exercise.inputs.small()
        if self.first.outcome.stopped:
            # An attempt that was already costly on the inputs before has only grown slower.
            is_sudden = self._most_steps < self.exercise.steps / 50
            return Symptom.ENDLESS if is_small and is_sudden else Symptom.SLOW
        if self.failure is self.first:
            return Symptom.ERRATIC
        is_deep = isinstance(self.failure.outcome.error, RecursionError) and not is_small
        return Symptom.DEEP if is_deep else Symptom.WRONG

    @cached_property
    def smallest(self) -> Args:
        assert self.first
        return smallest(self.behaviour, self.first.args)

    @cached_property
    def failure(self) -> Failure:
        """The most telling one. What was stopped, or cannot be repeated, stays as it was."""
        assert self.first
        if self.first.outcome.stopped or not self.behaviour.fails(self.first.args):
            return self.first
        args = telling(self.behaviour, self.smallest)
        return Failure(args, self.behaviour.alone(args))

    def on(self, args: Args) -> Failure:
        """How it fails on this input."""
        is_same = args is self.failure.args
        return self.failure if is_same else Failure(args, self.behaviour.alone(args))

    @cached_property
    def matched(self) -> tuple[Args, Mistake] | None:
        """The exercise's own mistake that it makes, and the smallest input that is blamed on it."""
        behaviour, cases = self.behaviour, (self.smallest, *self.exercise.inputs.small())
        matches = [
            (args, mistake)
            for mistake in self.exercise.mistakes
            if mistake.wastes_on is None
            and (
                args := next((a for a in cases if mistake.shows_on(*a) and behaviour.fails(a)), ())
            )
            and mistake.matches(behaviour, args)
        ]
        # Two mistakes may each show on an input of their own. Two names for one input is a guess.
        is_sure = matches and [args for args, _ in matches].count(matches[0][0]) == 1
        return matches[0] if is_sure else None

    @cached_property
    def may_experiment(self) -> bool:
        """A run that we meddle with is a program that nobody wrote, so it must only compute."""
        given = self.behaviour.attempt.given
        if isinstance(given, Script):  # For that, it is run in an enclosure.
            return not has_way_out(given.__wrapped__.__code__)
        return is_pure(given) and is_plain(tuple(self.failure.args))

    @cached_property
    def slow_search(self) -> Recursion | None:
        """The start of the recursion that was too slow, if it was one."""
        trace = self.trace(self.failure.args, lines=2 * MOST_LINES)
        search = Recursion(trace, MOST_CALLS) if trace.calls else None
        return search if search and sum(map(bool, search.parents.values())) > 10 else None

    def answer(self, args: Args) -> Any:
        """What the attempt gives; of a program, the number that it prints."""
        return self._read(self.behaviour.alone(args).value)

    def right(self, args: Args) -> Any:
        return self._read(self.behaviour.expected(args))

    def _read(self, answer: Any) -> Any:
        return value_of(answer) if self.exercise.prints else answer

    @cached_property
    def sample(self) -> list[Args]:
        """The failing input, and others from small to middling that the attempt gets through."""
        inputs, behaviour = self.exercise.inputs, self.behaviour
        small = inputs.small()
        drawn = sorted(inputs.seeded()[:SAMPLE], key=size_of)[: SAMPLE // 2]
        found, left = {key_of(self.failure.args): self.failure.args}, 0
        # The reader's own inputs are all random, so a rare failure needs more of them to show.
        most = 3 * SAMPLE if self.exercise.tried else SAMPLE
        for some in (small[:: 1 + len(small) // most], drawn):
            left += SAMPLE_STEPS // 2 + 50 * behaviour.meter.overhead
            for args in some:
                if left > 0 and not (outcome := behaviour.alone(args)).stopped:
                    found.setdefault(key_of(args), args)
                left -= outcome.steps if left > 0 else 0
        return [args for args in found.values() if is_plain(tuple(args))]

    @cached_property
    def failing(self) -> list[Args]:
        return [args for args in self.sample if not self.behaviour.right_on([args])]

    def examples(self, count: int) -> list[Args]:
        """The smallest failing inputs, and larger ones: the small may show only another fault."""
        first, rest = self.failing[: count // 2], self.failing[count // 2 :]
        return first + rest[:: max(1, 2 * len(rest) // count)][: count - len(first)]

    @property
    def is_often_right(self) -> bool:
        """A poor choice is still the best one quite often. A miscount is wrong nearly always."""
        return len(self.failing) <= 0.85 * len(self.sample)

    @cached_property
    def model(self) -> Callable[..., Any] | None:
        """Right code to set beside theirs: the worked solution, or the reader's brute force."""
        if not self.exercise.solution:
            own = self.exercise.brute_force
            return own if isinstance(own, Script) or is_pure(own) else None
        names: dict[str, Any] = {"__name__": "worked"}
        names["any"] = lambda moves: any(list(moves))  # So that it is seen to try them all.
        exec(register(self.exercise.solution, "<worked solution>"), names)
        if names.get("solve") is solve:
            _lend_solve(names)
        return names.get(self.exercise.name)

    @cached_property
    def flows(self) -> Flows:
        attempt = self.behaviour.attempt
        return Flows(attempt.function, attempt.memory.functions)

    @cached_property
    def model_flows(self) -> Flows:
        return Flows(self.model, Snapshot(self.model).functions)

    @cached_property
    def model_weighs(self) -> bool:
        """Does it choose between outcomes, by itself or through `solve`?"""
        solves = getattr(self.model, "__globals__", {}).get("solve") is solve
        if solves or self.model_flows.weighs():
            return True
        # A verdict that rests on several others is a choice, however that is written.
        is_verdict = self.model and isinstance(self.right(self.failure.args), bool)
        positions = positions_of(self.run(self.model, self.failure.args)) if is_verdict else {}
        return any(len(position.consulted) > 1 for position in positions.values())

    @cached_property
    def better(self) -> str | None:
        """Which way an answer is better, if it is one player's best."""
        if self.exercise.solution or not self.model or isinstance(self.model, Script):
            return self.exercise.better
        if self.model_flows.negates:
            return None
        found = ((self.right(args), outcomes(self.model, args)) for args in self.sample[-40::4])
        plans = [(best, every) for best, every in found if every]
        for way, pick in (("more", max), ("less", min)) if len(plans) >= 2 else ():
            if all(best == pick(every) for best, every in plans):
                return way
        return None

    def best_plan(self, args: Args) -> tuple[Block, ...]:
        return tuple(self.exercise.evidence(*args))

    @cached_property
    def gaps(self) -> list[tuple[Args, Gap]]:
        """On a few inputs, the first position that the attempt gets wrong."""
        found = []
        varied = sorted(self.failing[3:30], key=repeats_in)
        for args in (*self.failing[:3], *varied[:3]) if self.model else ():
            outcome = self.behaviour.alone(args)
            own = positions_of(self._search(args)) if outcome.returned else {}
            model = positions_of(self._search(args, self.model)) if own else {}
            if model and (gap := gap_between(own, model, self.answer(args), self.right(args))):
                found.append((args, gap))
        return found

    def _search(self, args: Args, model: Callable[..., Any] | None = None) -> Trace:
        """Of the model or the attempt, with a search that can be traced in place of `solve`."""
        names = getattr(model or self.behaviour.attempt.function, "__globals__", {})
        if names.get("solve") is not solve:
            return self.run(model, args) if model else self.trace(args)
        if not model and not self.may_experiment:
            return Trace(outcome=Outcome(stopped=TOO_LONG))
        function = model or self.behaviour.attempt.fresh()
        with replaced(names, {"solve": _lend_solve({})}):
            return self.run(function, args)

    def trace(self, args: Args, lines: int = MOST_LINES) -> Trace:
        """Of the attempt as it is."""
        if (key := key_of(args)) not in self._traces:
            if self.lines <= 0:
                return Trace(outcome=Outcome(stopped=TOO_LONG))
            self._traces[key] = self.run(None, args, lines)
        return self._traces[key]

    def tables(self, args: Args) -> list[Candidate]:
        """What the attempt fills bottom-up."""
        if not self._tables.get(key := key_of(args)):
            self._tables[key] = tables_of(self.trace(args))
        return self._tables[key]

    def experiment(self, args: Args, meddler: Meddler, caching: bool = True) -> Trace:
        """Of the attempt, with what its reads find changed."""
        if not self.may_experiment:
            return Trace(outcome=Outcome(stopped=TOO_LONG))
        given = self.behaviour.attempt.given
        enclosed = (
            Enclosure({}).script(given.__wrapped__.__code__) if isinstance(given, Script) else None
        )
        return self.run(enclosed, args, meddler=meddler, caching=caching)

    def run(
        self,
        function: Callable[..., Any] | None,
        args: Args,
        lines: int = MOST_LINES,
        **changes: Any,
    ) -> Trace:
        """Of some function, or else of the attempt."""
        if self.lines <= 0:
            return Trace(outcome=Outcome(stopped=TOO_LONG))
        attempt = self.behaviour.attempt
        if function is None:
            attempt.memory.restore()
        limits = Limits(MOST_CALLS, lines, lines, 2 * lines)
        trace = trace_of(function or attempt.fresh(), copy_of(args), limits, **changes)
        self.lines -= trace.work
        return trace

    def is_right(self, args: Args, trace: Trace) -> bool:
        return self.behaviour.is_right(args, replace(trace.outcome, value=original(trace.answer)))
