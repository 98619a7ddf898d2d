"""Watch an answer run, to see whether the course's own solvers do its work."""

import copy
import sys
from collections.abc import Callable
from dataclasses import dataclass
from types import FrameType
from typing import Any

from perfect_play.runtime.runner import run
from perfect_play.tutor.exercise import Exercise
from perfect_play.tutor.inputs import Args

SOLVING = ("perfect_play.course.", "perfect_play.problems.", "perfect_play.engine.search")
SAMPLES = 12


@dataclass(frozen=True)
class Borrowing:
    solvers: tuple[str, ...] = ()  # The course's functions that it called.
    only: bool = False  # It did next to nothing besides.


def borrowing(exercise: Exercise, function: Callable[..., Any]) -> Borrowing:
    """Try a spread of the small inputs, from the largest down."""
    small = list(exercise.inputs.small())
    solvers: dict[str, None] = {}
    own_work = False
    for args in small[:: -max(len(small) // SAMPLES, 1)]:
        watched = _watch(function, args)
        if watched is None:
            break
        called, lines = watched
        solvers |= dict.fromkeys(called)
        # Room for guards and for a pass over the input, but not for a search.
        own_work |= len(called) > 2 or lines > 10 + len(repr(args)) // 2
    return Borrowing(tuple(solvers), bool(solvers) and not own_work)


def _watch(function: Callable[..., Any], args: Args) -> tuple[list[str], int] | None:
    """The solvers that one call used, and how many of its own lines ran; None if it failed."""
    called: list[str] = []
    lines = 0
    entered: tuple[FrameType, int] | None = None

    def count(frame: FrameType, event: str, _: Any) -> None:
        nonlocal lines
        lines += event == "line"

    def profile(frame: FrameType, event: str, _: Any) -> None:
        nonlocal entered
        if event == "call" and not entered and _solves(frame):
            entered = frame, lines
        elif event == "return" and entered and frame is entered[0]:
            # `solve` on the student's own Game runs the student's lines, and is what we teach.
            if lines == entered[1]:
                called.append(frame.f_code.co_qualname)
            entered = None

    def watched() -> None:
        sys.setprofile(profile)
        try:
            function(*copy.deepcopy(args))
        finally:
            sys.setprofile(None)

    return (called, lines) if run(watched, observer=count).returned else None


def _solves(frame: FrameType) -> bool:
    module, name = frame.f_globals.get("__name__", ""), frame.f_code.co_name
    is_rule = module.endswith(".rules") or not name[:1].isalpha() and name != "<lambda>"
    return module.startswith(SOLVING) and not is_rule
