"""Where the work of a slow attempt goes: into repeats, into many positions, or into one line."""

from collections import Counter

from perfect_play.recording.copies import alike
from perfect_play.recording.stack import Stack
from perfect_play.recording.trace import Limits
from perfect_play.tutor.ideas.lab import Lab, code
from perfect_play.tutor.ideas.positions import call_words
from perfect_play.tutor.result import Finding
from perfect_play.tutor.watching import line_words, place_of

LEAST_CALLS = 50
COUNTED_LINES = 30_000


def repeated_calls(lab: Lab) -> Finding | None:
    """Most of the calls that do any work have been made before, and gave the same."""
    if (search := lab.slow_search) is None or not all(search.states.values()):
        return None
    busy = set(search.parents.values())
    worked = [call for call in search.calls if call in busy and call.finished]
    again = [call for call in worked if search.first[call] is not call]
    if len(again) < max(LEAST_CALLS / 2, len(worked) / 4):
        return None
    if not all(alike(call.result, search.first[call].result) for call in again):
        return None
    [(call, count)] = Counter(search.first[call] for call in again).most_common(1)
    different = len({search.first[each] for each in search.calls})
    words = (
        f"Of its first {len(search.calls):,} calls, only {different:,} are different. "
        f"{call_words(call, search.states[call])} alone is worked out {count + 1:,} times, and is "
        f"{code(call.result)} each time. "
    )
    if any(each.stored for each in search.calls):
        words += "It stores answers, but gets none of these back. Is the memo made once, and asked?"
    else:
        words += "Store each answer, and look it up before you search."
    return Finding(lab.failure, "Your code works out the same call many times.", words)


def many_positions(lab: Lab) -> Finding | None:
    """It is a recursion, and seldom works anything out twice."""
    if (search := lab.slow_search) is None or len(search.calls) < LEAST_CALLS:
        return None
    busy = set(search.parents.values())
    worked = [call for call in search.calls if call in busy]
    if sum(search.first[call] is not call for call in worked) > len(worked) / 10:
        return None
    different = len({search.first[call] for call in search.calls})
    hits = sum(call.hit for call in search.calls)
    memo = f"a memo answers {hits:,}" if hits else "no memo answers any"
    words = (
        f"Its first {len(search.calls):,} calls are for {different:,} different positions, and "
        f"{memo} of them. So far, little is worked out twice. Count the positions that this "
        "input has, and the moves from each. Could fewer do?"
    )
    return Finding(lab.failure, "Your search visits many positions.", words)


def busiest_line(lab: Lab) -> Finding | None:
    """For loops: the line that ran most at the start of the run."""
    stack = Stack(Limits(calls=COUNTED_LINES, lines=COUNTED_LINES), surroundings=False, tally=True)
    lab.behaviour.afresh().observed(lab.failure.args, stack)
    if stack.lines < COUNTED_LINES:
        return None
    [((function, line), count)] = stack.trace.tally.most_common(1)
    place = place_of(function, line)
    words = f"Of the first {COUNTED_LINES:,} lines that ran, {count:,} were {line_words(place)}."
    return Finding(lab.failure, "Where the work begins.", words)
