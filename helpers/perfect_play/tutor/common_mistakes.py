"""Detectors of what can go wrong in any exercise, and of the mistakes that a lesson lists."""

from collections.abc import Callable, Iterable, Sequence

from perfect_play.recording.trace import Call
from perfect_play.runtime.runner import Outcome
from perfect_play.tutor.examples import telling
from perfect_play.tutor.ideas.lab import Lab
from perfect_play.tutor.inputs import Args
from perfect_play.tutor.mistake import Mistake
from perfect_play.tutor.pages import Words
from perfect_play.tutor.probing import PROBE_STEPS, Behaviour
from perfect_play.tutor.result import Failure, Finding
from perfect_play.tutor.watching import gave_nothing, line_words, place_of, search_of


def _spoiler(behaviour: Behaviour, args: Args) -> tuple[list[Args], Outcome] | None:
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


def shared_cache(lab: Lab) -> Finding | None:
    if not lab.first or not (spoiled := _spoiler(lab.behaviour, lab.first.args)):
        return None
    words = (
        "Your answer depends on what was asked before: something remembered from one call is used "
        "in the next, where it no longer holds. A global, a default argument such as `memo={}` and "
        "a class attribute all outlive the call. Make the cache inside the function, so that each "
        "game starts with an empty one."
    )
    return Finding(Failure(lab.first.args, spoiled[1], after=tuple(spoiled[0])), "", words)


def _is_count(behaviour: Behaviour, args: Args) -> bool:
    return type(behaviour.expected(args)) is int and behaviour.expected(args) > 0


def _empty_handed(behaviour: Behaviour, args: Args) -> Call | None:
    """The call whose missing `return` made this input fail."""
    outcome = behaviour.alone(args)
    suspects: Iterable[Call] = ()
    if behaviour.says_none(args):
        # A None that was looked up in a table is another mistake, so find the missing return.
        handed_up = [c for c in behaviour.watch(args) if c.finished and c.result is None]
        suspects = (*handed_up[:1], *handed_up[-1:])
    elif isinstance(outcome.error, TypeError) and "NoneType" in str(outcome.error):
        suspects = search_of(behaviour.watch(args))
    return next(filter(gave_nothing, suspects), None)


def no_return(lab: Lab) -> Finding | None:
    """A search that gives counts on other inputs, and here ran out, may lack more than that."""
    behaviour = lab.behaviour
    if behaviour.says_none(lab.smallest) and _is_count(behaviour, lab.smallest):
        counts = [a for a in lab.exercise.inputs.small()[-20:] if _is_count(behaviour, a)]
        if any(behaviour.right_on([case]) for case in counts):
            return None
    return _no_return(lab, lab.smallest)


def runs_out(lab: Lab) -> Finding | None:
    """The example ends without a `return`. A queue that has run dry lacks something else."""
    found = _no_return(lab, lab.failure.args)
    return None if found and found.place and found.place.source.startswith("while") else found


def _no_return(lab: Lab, args: Args) -> Finding | None:
    behaviour = lab.behaviour
    if not _empty_handed(behaviour, args):
        return None
    args = telling(behaviour, args, lambda other: bool(_empty_handed(behaviour, other)))
    if not (call := _empty_handed(behaviour, args)):
        return None
    end = place_of(call.code, call.last_line)
    words = (
        "A function of yours ends without returning a value, so Python hands back `None`, which is "
        "neither False nor 0. Every path through it has to end in a `return`. If the `return` is "
        "there, find out why this input never gets to it."
    )
    where = Words(f"Here `{end.function}` came to its end after {line_words(end)}.")
    if end.source.endswith(("return None", "return")):
        words = "Your code returns `None` here, which is neither False nor 0. What is the answer?"
    return Finding(lab.on(args), "", words, end, [where])


def lessons_mistake(is_wanted: Callable[[str], bool]) -> Callable[[Lab], Finding | None]:
    """A detector of those of the exercise's own mistakes whose names are wanted."""

    def detector(lab: Lab) -> Finding | None:
        if not lab.matched or not is_wanted(lab.matched[1].name):
            return None
        behaviour, (args, mistake) = lab.behaviour, lab.matched

        def fits(other: Args) -> bool:
            return mistake.shows_on(*other) and mistake.matches(behaviour, other)

        return _finding(lab, mistake, telling(behaviour, args, fits))

    return detector


def waste(behaviour: Behaviour) -> tuple[Args, Mistake] | None:
    """A mistake of the exercise's own that keeps the answers right, and throws work away."""
    for mistake in behaviour.exercise.mistakes:
        if (args := mistake.wastes_on) and mistake.matches(behaviour, args):
            return (args, mistake) if behaviour.right_on([args]) else None
    return None


def lessons_waste(lab: Lab) -> Finding | None:
    return _finding(lab, found[1], found[0]) if (found := waste(lab.behaviour)) else None


def _finding(lab: Lab, mistake: Mistake, args: Args) -> Finding:
    failure, more = Failure(args, lab.behaviour.alone(args)), mistake.evidence(lab.behaviour, args)
    words, section = mistake.explanation, mistake.section
    return Finding(failure, "", words, more=more, name=mistake.name, section=section)
