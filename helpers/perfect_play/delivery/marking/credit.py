"""Points for one notebook, decided outside the sandbox.

The sandbox is given one input at a time, and gives back an answer. It never holds a right answer,
and its work is counted from outside, so nothing that a notebook does in there can earn a point.
"""

import json
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from math import inf
from pathlib import Path
from typing import TYPE_CHECKING, Any

from perfect_play.course.plain_data import loads
from perfect_play.course.practice import is_right
from perfect_play.delivery.marking.marks import (
    NOT_STARTED,
    PASSED,
    Credit,
    Homework,
    Mark,
    best,
    to_json,
)
from perfect_play.delivery.marking.setting.assignment import read_assignment
from perfect_play.delivery.marking.spreadsheets import in_points, number
from perfect_play.runtime.values import clip, show, show_call
from perfect_play.tutor.pages import Words

if TYPE_CHECKING:
    from perfect_play.delivery.marking.sandbox import Instance, Sandbox

# Work is in turns of a plain loop. Each limit is a little above the one that `check` has.
MARGIN = 20  # An answer may take this many times the worked solution's work, and at least:
SMALL_TURNS, FULL_TURNS = 6e6, 12e6  # for one input,
ALL_SMALL = 30  # and for all the small inputs together, this many times as much as for one.
TURN_SECONDS = 1e-7  # With no sandbox to count work, processor time stands in for it.
MOST_VERSIONS = 4
LONGEST_REPLY = 10_000_000  # characters

OPEN = """
from perfect_play.delivery.marking.inside import answering
answering.opened = answering.Answering({request!r}, tell)
"""
ASK = "import sys; sys.modules['perfect_play.delivery.marking.inside.answering'].opened.answer{!r}"


@dataclass(frozen=True)
class Question:
    """An input and its answer, in the text of `plain_data`."""

    args: str
    answer: str
    size: int = 0  # On the way to full size. It is 0 for a small input.


@dataclass(frozen=True)
class Paper:
    """How one exercise is marked."""

    points: float
    full_size_share: float
    questions: Sequence[Question]  # The small ones first.
    has_accept: bool
    work: tuple[float, float] = (inf, inf)  # The solution's most, on a small input and a large.


@dataclass(frozen=True)
class Examiner:
    path: Path  # The lecturer's file.
    papers: dict[str, Paper]

    def mark(
        self,
        homework: Homework,
        request: str,
        sandbox: "Sandbox | None",
        tell: Callable[[str], None],
    ) -> None:
        """Tell each step and each mark, as `mark_notebook` does."""
        accepts = {}
        if any(paper.has_accept for paper in self.papers.values()):
            exercises = read_assignment(self.path).exercises
            accepts = {name: exercise.accept for name, exercise in exercises.items()}
        sitting = _Sitting(request, sandbox, tell)
        for name in homework.exercises:
            marks = []
            for version, cells in sitting.versions(name):
                mark = _Judging(name, self.papers[name], accepts.get(name)).mark(sitting, version)
                code = (cell.source for at, cell in enumerate(homework.cells) if at in cells)
                marks.append(replace(mark, code=tuple(code)))
                if mark.points == self.papers[name].points:
                    break
            none = earning(name, self.papers[name], NOT_STARTED, 0, "The notebook has no answer.")
            most = max((mark.points for mark in marks), default=0)
            chosen = best([none, *(mark for mark in marks[::-1] if mark.points == most)])
            tell(json.dumps(["mark", name, to_json(chosen)]))
        tell(json.dumps(["done", []]))


def earning(name: str, paper: Paper, status: str, points: float, words: str) -> Mark:
    """A mark whose report begins with its points, which no later feedback replaces."""
    earned = f"{number(points)} of {in_points(paper.points)}."
    report = (Words("", f"{name}: {earned}"), Words(words))
    return Mark(status, report, f"{earned} {words.replace('`', '')}", points=points)


class _Judging:
    def __init__(self, name: str, paper: Paper, accept: Any) -> None:
        self._name, self._paper, self._accept = name, paper, accept

    def mark(self, sitting: "_Sitting", version: int) -> Mark:
        """It stops at the first input that goes badly."""
        name, paper, most = self._name, self._paper, [0.0, 0.0]
        small = max(SMALL_TURNS, MARGIN * paper.work[0])
        large, left = max(FULL_TURNS, MARGIN * paper.work[1]), ALL_SMALL * small
        for case, question in enumerate(paper.questions):
            turns = large if question.size else min(small, left)
            kind, said, work = sitting.ask(name, version, case, question.args, turns)
            if fault := self._fault(question, kind, said):
                return replace(self._failed(question, *fault), credit=Credit(case))
            most[bool(question.size)] = max(most[bool(question.size)], work)
            left -= min(work, small)
        full = ", and fast enough at full size" if paper.questions[-1].size else ""
        words = f"It was right on all {len(paper.questions):,} inputs{full}."
        mark = earning(name, paper, PASSED, paper.points, words)
        return replace(mark, credit=Credit(None, (most[0], most[1])))

    def _fault(self, question: Question, kind: str, said: str) -> tuple[str, str] | None:
        """A status, and words that follow the call."""
        if kind == "answer":
            if said == question.answer:
                return None
            with suppress(ValueError):
                args, right, got = loads(question.args), loads(question.answer), loads(said)
                if is_right((args, right), got, self._accept):
                    return None
                if question.size:
                    return "wrong", "gave a wrong answer."
                if self._accept:
                    return "wrong", f"gave `{show(got)}`, which is not accepted."
                return "wrong", f"should be `{show(right)}`, but gave `{show(got)}`."
        return {
            "gap": (NOT_STARTED, "came to a `todo()`, so it is not started."),
            "odd": ("wrong", f"gave a value of type `{clip(said, 40)}`."),
            "error": ("crashed", f"raised `{clip(said)}`."),
            "too slow": ("too slow", f"was too slow. {said}".strip()),
        }.get(kind, ("crashed", "ended without an answer."))

    def _failed(self, question: Question, status: str, words: str) -> Mark:
        name, paper = self._name, self._paper
        if not question.size:
            call = show_call(name, loads(question.args))
            return earning(name, paper, status, 0, f"`{call}` {words}")
        words = (
            f"It was right on all the small inputs, but not yet at full size, which is "
            f"{paper.questions[-1].size:,}. On an input of size {question.size:,} it {words}"
        )
        return earning(name, paper, PASSED, paper.points * (1 - paper.full_size_share), words)


class _Unconfined:
    """In place of a sandbox. The process that watches this one stops what overstays."""

    def __init__(self, tell: Callable[[str], None]) -> None:
        self._tell = tell

    def run(self, source: str, turns: float = inf) -> float:
        began = time.process_time()
        exec(source, {"tell": self._tell})
        if (work := (time.process_time() - began) / TURN_SECONDS) > turns:
            raise TimeoutError
        return work


class _Sitting:
    """A notebook that has been run, and can be asked. If a question ends it, it is run again."""

    def __init__(self, request: str, sandbox: "Sandbox | None", tell: Callable[[str], None]):
        self._request, self._sandbox, self._tell = request, sandbox, tell
        self._lost = {step: why for step, *why in json.loads(request)["lost"]}
        self._said: Any = None
        self._instance: Instance | _Unconfined | None = self._opened()
        self._versions: Any = self._said

    def _opened(self) -> "Instance | _Unconfined":
        instance = self._sandbox.start(self._hear) if self._sandbox else _Unconfined(self._hear)
        instance.run(OPEN.format(request=self._request))
        return instance

    def _hear(self, message: str) -> None:
        """All that is passed on from inside is which statement is running."""
        with suppress(ValueError, RecursionError):
            match json.loads(message[:LONGEST_REPLY]):
                case ["statement", str(step)]:
                    self._tell(json.dumps(["statement", step[:100]]))
                case said:
                    self._said = said

    def versions(self, name: str) -> Iterator[tuple[int, list[Any]]]:
        """The last few answers to an exercise, the last first, with the numbers of their cells."""
        match self._versions:
            case [dict() as said] if isinstance(said.get(name), list):
                for version, cells in [*enumerate(said[name])][::-1][:MOST_VERSIONS]:
                    yield version, cells if isinstance(cells, list) else []

    def ask(
        self, name: str, version: int, case: int, args: str, turns: float
    ) -> tuple[str, str, float]:
        """What kind of reply came, its text, and the work that it took."""
        step = f"{name}, version {version}, case {case}"
        if step in self._lost:
            status, why = self._lost[step]
            return status, why, 0
        instance = self._instance = self._instance or self._opened()
        seconds = inf if self._sandbox else 1 + turns * TURN_SECONDS
        self._tell(json.dumps(["call", step, seconds]))
        self._said = None
        try:
            work = instance.run(ASK.format((name, version, args)), turns)
        except (TimeoutError, ChildProcessError) as error:
            self._instance = None if self._sandbox else instance
            return "too slow" if isinstance(error, TimeoutError) else "ended", "", 0
        match self._said:
            case ["answer" | "gap" | "odd" | "error" as kind, str(said)]:
                return kind, said, work
        return "ended", "", work
