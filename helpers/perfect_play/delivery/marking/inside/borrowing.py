"""Watch an answer run, to see whether code that came with the course does its work."""

import copy
import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from types import CodeType, FrameType
from typing import Any

from perfect_play.runtime.source import is_learners_code
from perfect_play.tutor.exercise import Exercise
from perfect_play.tutor.inputs import Args

SOLVING = (
    "perfect_play.course.",
    "perfect_play.problems.",
    "perfect_play.solvers",
    "perfect_play.engine.search",
)
SAMPLES = 12

IsTaught = Callable[[CodeType], bool]


@dataclass(frozen=True)
class Borrowing:
    solvers: tuple[str, ...] = ()  # The course's functions that it called.
    only: bool = False  # It did next to nothing besides.


@dataclass
class _Watched:
    solvers: list[str] = field(default_factory=list)
    built_on: list[str] = field(default_factory=list)  # Lesson's functions that gave only a part.
    own_lines: int = 0


def borrowing(exercise: Exercise, function: Callable[..., Any], is_taught: IsTaught) -> Borrowing:
    """Try a spread of the small inputs. The function has passed on them, so it needs no limits."""
    small = list(exercise.inputs.small())
    samples = small[:: -max(len(small) // SAMPLES, 1)]
    calls = [_watch(function, args, is_taught) for args in samples]
    built_on = {name for call in calls for name in call.built_on}
    solvers = {name for call in calls for name in call.solvers} - built_on
    own_work = any(
        len(call.solvers) > 2 or call.own_lines > _lines_without_a_search(args)
        for call, args in zip(calls, samples, strict=True)
    )
    return Borrowing(tuple(sorted(solvers)), bool(solvers) and not own_work)


def _lines_without_a_search(args: Args) -> int:
    """Room for a few guards, and for one pass over the input."""
    return 10 + len(repr(args)) // 2


def _watch(function: Callable[..., Any], args: Args, is_taught: IsTaught) -> _Watched:
    watched = _Watched()
    entered: FrameType | None = None  # The outermost call into the course's code.
    lines_before, got_the_input = 0, False
    handed_back: list[tuple[str, Any]] = []

    def profile(frame: FrameType, event: str, value: Any) -> None:
        nonlocal entered, lines_before, got_the_input
        code = frame.f_code
        if event == "call" and not entered and (_solves(frame) or is_taught(code)):
            entered, lines_before = frame, watched.own_lines
            given = [frame.f_locals.get(name) for name in code.co_varnames[: len(args)]]
            got_the_input = given == list(args)
        elif event == "return" and frame is entered:
            entered = None
            if is_taught(code):
                if got_the_input:
                    handed_back.append((code.co_qualname, value))
            # `solve` on the student's own Game runs the student's lines, and is what we teach.
            elif watched.own_lines == lines_before:
                watched.solvers.append(code.co_qualname)

    def count(frame: FrameType, event: str, _: Any) -> Any:
        if event == "line":
            watched.own_lines += 1
        return count if is_learners_code(frame.f_code) and not is_taught(frame.f_code) else None

    fresh, tracer = copy.deepcopy(args), sys.gettrace()
    sys.settrace(count)
    sys.setprofile(profile)
    try:
        answer = function(*fresh)
    finally:
        sys.setprofile(None)
        sys.settrace(tracer)
    # To build on a lesson's function is fair. To pass it the input and return its answer is not.
    for name, value in handed_back:
        (watched.solvers if value is answer else watched.built_on).append(name)
    return watched


def _solves(frame: FrameType) -> bool:
    module, name = frame.f_globals.get("__name__", ""), frame.f_code.co_name
    is_rule = module.endswith("rules") or not name[:1].isalpha() and name != "<lambda>"
    return module.startswith(SOLVING) and not is_rule
