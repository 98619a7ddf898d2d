"""Mistakes that can be made in any exercise."""

from collections.abc import Callable, Iterable, Sequence

from perfect_play.recording.trace import Call
from perfect_play.runtime.runner import Outcome
from perfect_play.runtime.source import Place
from perfect_play.tutor.inputs import Args
from perfect_play.tutor.mistake import Mistake
from perfect_play.tutor.pages import Block, Section, Words
from perfect_play.tutor.probing import PROBE_STEPS, Behaviour
from perfect_play.tutor.watching import gave_nothing, line_words, place_of, search_of


def spoiler(behaviour: Behaviour, args: Args) -> tuple[list[Args], Outcome] | None:
    """Earlier calls that turn a right answer for `args` into a wrong one, and that wrong one."""

    def after(forget: Callable[[], None], calls: Sequence[Args]) -> Outcome:
        forget()
        return [behaviour.run(call, PROBE_STEPS) for call in (*calls, args)][-1]

    def spoils(forget: Callable[[], None], calls: Sequence[Args]) -> bool:
        outcome = after(forget, calls)
        failed = not outcome.stopped and not behaviour.is_right(args, outcome)
        return failed and behaviour.is_right(args, after(forget, []))

    memory, earlier = behaviour.attempt.memory, behaviour.exercise.inputs.small()
    for forget in (memory.restore, memory.wipe):
        if not behaviour.is_right(args, after(forget, [])):
            continue
        for calls in (*([call] for call in earlier[:80]), list(earlier)):
            # Repeat the experiment, so that an answer chosen at random is not blamed on a cache.
            if all(spoils(forget, calls) for _ in range(12)):
                return calls, after(forget, calls)
    return None


SHARED_CACHE = Mistake(
    "shared-cache",
    "Your answer depends on what was asked before: something remembered from one call is used "
    "in the next, where it no longer holds. A global, a default argument such as `memo={}` and a "
    "class attribute all outlive the call. Make the cache inside the function, so that each "
    "game starts with an empty one.",
    Section("03_memoization", "A cache belongs to one game"),
)


def _is_count(behaviour: Behaviour, args: Args) -> bool:
    return type(behaviour.expected(args)) is int and behaviour.expected(args) > 0


def _empty_handed(behaviour: Behaviour, args: Args) -> Call | None:
    """The call whose missing `return` made this input fail."""
    outcome = behaviour.alone(args)
    suspects: Iterable[Call] = ()
    if behaviour.says_none(args):
        # A search that gives a count on large inputs, and here ran out, lacks more than a `return`.
        counts = [a for a in behaviour.exercise.inputs.small()[-20:] if _is_count(behaviour, a)]
        if _is_count(behaviour, args) and any(behaviour.right_on([case]) for case in counts):
            return None
        # A None that was looked up in a table is another mistake, so find the missing return.
        handed_up = [c for c in behaviour.watch(args) if c.finished and c.result is None]
        suspects = (*handed_up[:1], *handed_up[-1:])
    elif isinstance(outcome.error, TypeError) and "NoneType" in str(outcome.error):
        suspects = search_of(behaviour.watch(args))
    return next(filter(gave_nothing, suspects), None)


def _end(behaviour: Behaviour, args: Args) -> Place | None:
    call = _empty_handed(behaviour, args)
    return place_of(call.code, call.last_line) if call else None


def _where_it_ends(behaviour: Behaviour, args: Args) -> list[Block]:
    if not (end := _end(behaviour, args)):
        return []
    return [Words(f"Here `{end.function}` came to its end after {line_words(end)}.")]


NO_RETURN = Mistake(
    "no-return",
    "A function of yours ends without returning a value, so Python hands back `None`, which is "
    "neither False nor 0. Every path through it has to end in a `return`. If the `return` is "
    "there, find out why this input never gets to it.",
    Section("00_start_here", "How exercises work"),
    lambda behaviour, args: _empty_handed(behaviour, args) is not None,
    evidence=_where_it_ends,
    place=_end,
)
