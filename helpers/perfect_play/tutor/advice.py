"""What follows from the way in which a call failed, whatever the problem."""

import builtins
import inspect
import re
from collections.abc import Hashable, Iterator
from types import FrameType
from typing import Any

from perfect_play.recording.copies import frozen
from perfect_play.runtime.guard import error_text
from perfect_play.runtime.purity import is_plain
from perfect_play.runtime.runner import GIGABYTES, LIMITS, TOO_LARGE, Outcome, Stop
from perfect_play.runtime.values import clip, plain, same, show
from perfect_play.tutor.answers import same_words, words_of
from perfect_play.tutor.pages import Block, Code, Table, Words
from perfect_play.tutor.probing import Behaviour
from perfect_play.tutor.result import Failure, Finding

PYTHON_2 = {
    "xrange": "range",
    "raw_input": "input",
    "long": "int",
    "maxint": "math.inf",
    "has_key": "key in memo",
    "iteritems": "items()",
    "itervalues": "values()",
    "iterkeys": "keys()",
}
COSTLY_PRINTING = 20_000_000  # characters


def advice(
    behaviour: Behaviour, failure: Failure, is_endless: bool, finding: Finding | None
) -> Iterator[Block]:
    """Only what the outcome itself shows."""
    exercise, outcome = behaviour.exercise, failure.outcome
    is_small = failure.args in exercise.inputs.small()
    if outcome.stopped == TOO_LARGE:
        yield Words(f"It asked for more than a check allows, which is {GIGABYTES} GB of memory.")
        yield from [Code(str(outcome.place))] if outcome.place else ()
    if outcome.error is not None:
        yield from causes(outcome)
        is_deep = isinstance(outcome.error, RecursionError)
        if is_deep and (call := _circle(behaviour, failure)):
            yield Words(f"`{call}` is called again while it is still waiting for its own answer.")
        elif is_deep and not is_small:
            room = (
                f"A check lets {outcome.depth:,} calls wait at once"
                if outcome.depth
                else "This Python has no room for so many waiting calls"
            )
            yield Words(
                f"It was right on all the small inputs. {room}, whatever the recursion limit says. "
                "Filling a table needs no such stack."
            )
    elif not outcome.stopped and not behaviour.is_right(failure.args, outcome):
        yield from (_in_print if exercise.prints else _difference)(
            outcome, behaviour.expected(failure.args)
        )
    elif behaviour.printout.size > COSTLY_PRINTING and not is_small:
        made = f"It made {behaviour.printout.size // 10**6:,} million characters of text to print."
        yield Words(f"{made} Take the printing out, and check again.")
    elif finding and finding.name not in ("", "repeated-calls"):
        return
    elif is_endless and not finding:
        yield Words(
            "An input this small needs little work. Look for a loop that never ends, a recursion "
            "that gets no nearer to its base case, or a table far larger than needed."
        )
    elif not is_small and failure.args not in exercise.samples:
        yield from (Words("It was right on all the small inputs."), *exercise.if_slow)


def _circle(behaviour: Behaviour, failure: Failure) -> str:
    """The first call that comes up inside itself, if its arguments are plain data."""
    waiting: list[Hashable] = []

    def look(frame: FrameType, event: str, arg: Any) -> None:
        code = frame.f_code
        if event == "call":
            names = (name for name in code.co_varnames[: code.co_argcount] if name != "self")
            args = [frame.f_locals.get(name) for name in names]
            call = code, frozen(args)
            if call in waiting and code.co_name.isidentifier() and is_plain(args):
                raise Stop(f"{code.co_name}({', '.join(map(show, args))})")
            waiting.append(call)
        elif event == "return":
            waiting.pop()

    stopped = behaviour.observed(failure.args, look, 3_000).stopped
    return stopped if stopped not in LIMITS else ""


def causes(outcome: Outcome) -> Iterator[Block]:
    """The cause of an error whose message leaves it out."""
    error, place = outcome.error, outcome.place
    if isinstance(error, NameError | AttributeError) and error.name in PYTHON_2:
        yield Words(f"`{error.name}` is from Python 2. Write `{PYTHON_2[error.name]}`.")
    if error and re.match(r"ValueError: (max|min)\(\).* empty", error_text(error)):
        yield Words("There was nothing to choose from. A state with no moves needs a base case.")
    if type(error) is not TypeError:
        return
    if "unhashable type" in error_text(error):
        yield Words(
            "A key, or an argument under `@cache`, must be unchangeable: use a tuple for a list, "
            "and a frozenset for a set."
        )
    for name, value in place.values.items() if place else ():
        if place and hasattr(builtins, name) and re.search(rf"\b{name}\(", place.source):
            yield Words(
                f"Here `{name}` is not Python's built-in: it has been set to `{value}`. Give that "
                f"variable another name. If an earlier cell set it, also run `del {name}` once."
            )


def _difference(outcome: Outcome, expected: Any) -> Iterator[Block]:
    """Help in seeing how two answers differ, where their texts may not be enough."""
    got = plain(outcome.value)
    if got is None and outcome.printed.strip():
        yield Words("Printing an answer does not return it. The last thing that it printed:")
        yield Code(clip(outcome.printed.strip().splitlines()[-1], 80))
    elif inspect.iscoroutine(got):
        got.close()
        yield Words("An `async def` does not run when it is called. Take out `async` and `await`.")
    elif type(got) is type(expected) is list and _is_reordered(got, expected):
        yield Words("It has the right items, in another order.")
    elif type(got) is list and type(expected) is list and len(expected) > 8:
        for index, (yours, right) in enumerate(zip(got, expected, strict=False)):
            if not same(yours, right):
                row = (str(index), show(right), show(yours))
                yield Table(("First difference at index", "Should be", "Yours"), (row,))
                return
    elif type(expected) is bool and type(got) is int and got not in (0, 1):
        yield Words("The answer should be True or False. Compare your number with 0 to get one.")
    elif None not in (got, expected) and not isinstance(got, type(expected) | int | float):
        yield Words(f"The answer should be of type `{type(expected).__name__}`.")


def _is_reordered(got: list[Any], expected: list[Any]) -> bool:
    return len(got) == len(expected) <= 1000 and sorted(map(show, got)) == sorted(
        map(show, expected)
    )


def _in_print(outcome: Outcome, expected: Any) -> Iterator[Block]:
    """The same for what a program printed."""
    yours, right = words_of(outcome.value), words_of(expected)
    if same_words(outcome.value, expected, 1e-6):
        yield Words(
            "As numbers, the two agree to six places. A judge compares them as text, unless the "
            "statement gives a tolerance. If it does, add `tolerance=1e-6` or the like."
        )
    elif [word.lower() for word in yours] == [word.lower() for word in right]:
        yield Words("The two differ only in capital letters.")
    elif len(yours) > len(right) > 0 and right in (yours[-len(right) :], yours[: len(right)]):
        yield Words("The right answer is there, but a judge also reads all else that is printed.")
    elif len(right) > 8 and yours:
        index = next((k for k, word in enumerate(right) if yours[k : k + 1] != [word]), len(right))
        row = (
            str(index + 1),
            *(clip("".join(w[index : index + 1]), 40) or "nothing" for w in (right, yours)),
        )
        yield Table(("First difference at word", "Should be", "Yours"), (row,))
