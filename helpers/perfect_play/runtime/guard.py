"""The runner as a widget uses it: a value, or else a message that names the learner's line."""

from collections.abc import Callable
from typing import Any

from perfect_play.runtime.runner import GIGABYTES, TOO_LARGE, TOO_LONG, Outcome, run
from perfect_play.runtime.stand_ins import quiet
from perfect_play.runtime.values import clip, plain, show


class CodeError(ValueError):
    """The learner's code crashed, or had to be stopped."""


def guarded(function: Callable[..., Any], *args: Any) -> Any:
    """`function(*args)`, with NumPy's values as Python's own and with printing discarded.

    The function may be the learner's, or one of ours that calls theirs many times: each such call
    has the runner's limits. An error that never passed through their code is raised as it is.
    """
    with quiet():
        outcome = run(function, args, each_call=True)
    if outcome.stopped or outcome.place:
        raise CodeError(trouble(outcome)) from None
    if outcome.error:
        raise outcome.error
    return plain(outcome.value, depth=3)


def function_of(name: str, given: Any) -> Callable[..., Any]:
    """`given`, if it can be called."""
    if not callable(given):
        raise TypeError(
            f"{name} must be a function, not {show(given)}. Write its name with no brackets."
        )
    function: Callable[..., Any] = given
    return function


def trouble(outcome: Outcome) -> str:
    """Why a call gave no value, in a sentence or two."""
    place = outcome.place
    who = place.function if place and place.function.isidentifier() else "Your code"
    where = f" in {place}" if place else ""
    values = f" (with {place.variables()})" if place and place.values else ""
    if outcome.reached_gap:
        return f"{who} is not finished: it still has a todo()."
    excess = {TOO_LONG: "ran for too long", TOO_LARGE: f"took over {GIGABYTES} GB of memory"}
    if did := excess.get(outcome.stopped):
        return f"{who} {did}, and was stopped{where}. Is there a loop that never ends?"
    if outcome.error is None:
        return outcome.stopped
    return f"{error_text(outcome.error)}. That was raised by {who}{where}{values}."


def error_text(error: BaseException) -> str:
    """An error's name and message on one line."""
    if isinstance(error, RecursionError):
        message = "the recursion went round in a circle, missed its base case, or went too deep"
    elif isinstance(error, SyntaxError):
        message = error.msg
    elif isinstance(error, OSError) or all(type(arg) is str for arg in error.args):
        message = run(str, (error,), steps=10_000).value or ""  # It may be the learner's own class.
    else:  # Python's own text for a value can be of any length.
        message = ", ".join(map(show, error.args[:5]))
    return f"{clip(type(error).__name__, 60)}: {clip(message)}".rstrip(": .")
