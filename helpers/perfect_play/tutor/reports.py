"""What a check found, and how it is put into words."""

import linecache
import traceback
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

from perfect_play.runtime.runner import Outcome
from perfect_play.runtime.source import is_learners
from perfect_play.runtime.values import clip, same, show, show_call
from perfect_play.tutor.exercise import Exercise
from perfect_play.tutor.inputs import Args
from perfect_play.tutor.mistake import Mistake
from perfect_play.tutor.pages import AMBER, GREEN, GREY, RED, Block, Code, Page, Table, Words

Status = Literal["passed", "not started", "wrong", "crashed", "too slow"]


@dataclass(frozen=True, repr=False)
class Report(Page):
    """The verdict on an attempt. It displays itself."""

    status: Status
    example: Args | None = None  # The arguments that the attempt fails on.
    expected: Any = None
    got: Any = None
    mistake: str | None = None


@dataclass(frozen=True)
class Failure:
    """An input that went badly, and what is known about why."""

    args: Args
    outcome: Outcome
    mistake: Mistake | None = None
    clues: Sequence[Block] = ()
    after: Sequence[Args] = ()  # Calls that have to come first for it to go badly.


def not_started(exercise: Exercise, advice: str) -> Report:
    words = f'{advice}, then run this cell again. `hint("{exercise.name}")` gives a hint.'
    return Report((Words(words, f"{exercise.name}: not started."),), GREY, "not started")


def passed(exercise: Exercise) -> Report:
    inputs = exercise.inputs
    tried = [f"all {len(inputs.small())} small inputs ({inputs.about})"]
    if inputs.known():
        tried.append(f"{len(inputs.known())} more, chosen to be tricky or large")
    if inputs.seeded():
        tried.append(f"{len(inputs.seeded())} larger ones drawn at random")
    words = f"It was right on {'; '.join(tried)}."
    return Report((Words(words, f"{exercise.name}: passed."),), GREEN, "passed")


def unreadable(exercise: Exercise, outcome: Outcome) -> Report:
    """Pasted source that failed before there was any function to call."""
    if outcome.error is None:
        words = Words("The text never finished running.", f"{exercise.name}: too slow.")
        return Report((words,), AMBER, "too slow")
    words = Words("The text could not be run.", f"{exercise.name}: crashed.")
    return Report((words, *_crash(outcome.error)), RED, "crashed")


def failed(exercise: Exercise, name: str, failure: Failure, expected: Any) -> Report:
    """The report on a failure. `name` is what the learner's function is called."""
    args, outcome, mistake = failure.args, failure.outcome, failure.mistake
    call = show_call(name, args)
    status: Status
    details: list[Block]
    if outcome.stopped:
        status, words = "too slow", f"`{call}` was stopped before it gave an answer."
        details = _slowness(exercise, args, explained=mistake is not None)
    elif outcome.error is not None:
        status, words = "crashed", f"`{call}` raised an error."
        details = _crash(outcome.error)
    elif same(outcome.value, expected):
        status, words, details = "too slow", f"`{call}` is right, but repeats its work.", []
    else:
        status = "wrong"
        words = f"`{call}` should be `{show(expected)}`, but yours gave `{show(outcome.value)}`."
        details = [*_difference(outcome, expected), *exercise.evidence(*args)]
    if failure.after:
        first = show_call(name, failure.after[0])
        others = " and other calls" if len(failure.after) > 1 else ""
        words += f" That happens after `{first}`{others}. Asked first, it is right."
    blocks = [Words(words, f"{exercise.name}: {status}."), *details]
    if mistake:
        lead = f"The mistake: {mistake.name}."
        blocks += [Words(mistake.explanation, lead), *failure.clues, mistake.section]
    colour = AMBER if status == "too slow" else RED
    named = mistake.name if mistake else None
    return Report(tuple(blocks), colour, status, args, expected, outcome.value, named)


def _slowness(exercise: Exercise, args: Args, explained: bool) -> list[Block]:
    if explained:
        return []
    if args in exercise.inputs.small() or not exercise.if_slow:
        return [
            Words(
                "An input this small needs little work. Look for a loop that never ends, a "
                "recursion that gets no nearer to its base case, or a table far larger than needed."
            )
        ]
    return [Words("It was right on all the small inputs."), *exercise.if_slow]


def _difference(outcome: Outcome, expected: Any) -> list[Block]:
    """Help in seeing how two answers differ, where their texts may not be enough."""
    got = outcome.value
    if got is None and outcome.printed.strip():
        return [Words("The last thing it printed:"), Code(_last_line(outcome.printed))]
    if type(got) is list and type(expected) is list and len(expected) > 8:
        for index, (yours, right) in enumerate(zip(got, expected, strict=False)):
            if not same(yours, right):
                row = (str(index), show(right), show(yours))
                return [Table(("First difference at index", "Should be", "Yours"), (row,))]
    if type(expected) is bool and type(got) is int and got not in (0, 1):
        return [Words("The answer should be True or False. Compare your number with 0 to get one.")]
    if got is not None and not isinstance(got, type(expected)) and not isinstance(got, int | float):
        return [Words(f"The answer should be of type `{type(expected).__name__}`.")]
    return []


def _last_line(printed: str) -> str:
    return clip(printed.strip().splitlines()[-1], 80)


def _crash(error: BaseException) -> list[Block]:
    """The learner's own line and the error, without the frames of the checker or of libraries."""
    frames = traceback.walk_tb(error.__traceback__)
    places = [
        (frame.f_code, line) for frame, line in frames if is_learners(frame.f_code.co_filename)
    ]
    if isinstance(error, RecursionError):
        # Where exactly the stack runs out is an accident. The line that fills it is not.
        places = [max(places, key=places[:100].count)] if places else []
        message = "the recursion went round in a circle, missed its base case, or went too deep"
    else:
        message = _message(error)
    lines = [f"{clip(type(error).__name__, 60)}: {message}".rstrip(": ")]
    if isinstance(error, SyntaxError) and error.text:
        lines.insert(0, f"line {error.lineno}: {clip(error.text, 120)}")
    elif places:
        code, line = places[-1]
        source = clip(linecache.getline(code.co_filename, line or 0), 120)
        lines.insert(0, f"line {line}: {source}".rstrip(": "))
    if isinstance(error, TypeError) and "unhashable type" in message:
        advice = "A key, or an argument under `@cache`, must be unchangeable: use a tuple for a "
        return [Code("\n".join(lines)), Words(advice + "list, and a frozenset for a set.")]
    return [Code("\n".join(lines))]


def _message(error: BaseException) -> str:
    if isinstance(error, SyntaxError):
        return clip(error.msg)
    try:
        return clip(str(error))
    except Exception:  # An error of the learner's own making can fail even at this.
        return ""
