"""`memo-on-cycles`: an answer is stored that rests on a guess at a position which is still open."""

from functools import partial
from itertools import takewhile

from perfect_play.recording.copies import alike
from perfect_play.recording.recursion import Recursion, Visit
from perfect_play.tutor.ideas.lab import Lab, code
from perfect_play.tutor.ideas.positions import MOST_CALLS, call_words
from perfect_play.tutor.result import Finding


def _on_the_way(search: Recursion, call: Visit) -> list[Visit]:
    """The calls between this one and a waiting call for the same position; the last is that one."""
    above, waiting = [], search.parents[call]
    while waiting:
        above.append(waiting)
        if search.first[waiting] is search.first[call]:
            return above
        waiting = search.parents[waiting]
    return []


def open_cycle(lab: Lab) -> Finding | None:
    """The guess turned out wrong, and what was stored on it was used after that was known."""
    for args in lab.examples(4):
        trace = lab.trace(args)
        if len(trace.calls) < 4 or not trace.outcome.returned:
            continue
        search = Recursion(trace, MOST_CALLS)
        busy = set(search.parents.values())
        for call in (call for call in search.calls if call.finished and call not in busy):
            *between, opened = _on_the_way(search, call) or [call]
            if not opened.finished or alike(opened.result, call.result):
                continue
            handed_up = takewhile(partial(_gives, call.result), between)
            for stale in (each for each in handed_up if each.stored):
                if any(
                    c.hit and c.writer is stale and opened not in _above(search, c)
                    for c in search.calls
                ):
                    return _finding(lab, args, search, call, opened, stale)
    return None


def _gives(result: object, call: Visit) -> bool:
    return call.finished and alike(call.result, result)


def _above(search: Recursion, call: Visit) -> list[Visit]:
    above = search.parents[call]
    return [above, *_above(search, above)] if above else []


def _finding(
    lab: Lab, args: tuple[object, ...], search: Recursion, guess: Visit, opened: Visit, stale: Visit
) -> Finding:
    words = (
        f"{call_words(opened, search.states[opened])} comes up again while it is still being "
        f"worked out, and is taken to be {code(guess.result)}. In the end it is "
        f"{code(opened.result)}. Meanwhile {call_words(stale, search.states[stale])} has "
        f"taken that guess, and been stored as {code(stale.result)} too. Later calls believe it. "
        "Where positions can come back, work back from the ends, or search breadth first."
    )
    return Finding(lab.on(args), "Your memo keeps an answer that rests on a guess.", words)
