"""What the first wrong position shows: a move too few, a move too many, or wrong sums."""

import ast

from perfect_play.engine.words import joined
from perfect_play.recording.copies import alike
from perfect_play.recording.trace import Trace
from perfect_play.runtime.source import Place
from perfect_play.tutor.ideas.gaps import Gap
from perfect_play.tutor.ideas.lab import Lab, code
from perfect_play.tutor.result import Finding
from perfect_play.tutor.watching import line_words, place_at


def _values(gap: Gap) -> str:
    return f"gets {code(gap.own.value)}. The right value there is {code(gap.model.value)}"


def _facts(gap: Gap) -> dict[str, object]:
    own = gap.own
    facts = {"function": own.name, "cell": own.cell, "value": own.value, "right": gap.model.value}
    return facts | {"consulted": [position.cell for position in own.consulted]}


def missing_option(lab: Lab) -> Finding | None:
    """Small numbers can fit by chance, so most of the inputs must show the same."""
    shown = [(args, gap) for args, gap in lab.gaps if gap.lacks_a_move]
    if not shown or len(shown) < max(min(2, len(lab.failing)), 2 * len(lab.gaps) / 3):
        return None
    args, gap = shown[0]
    own = gap.own
    if isinstance(own.value, bool) and lab.flows.stops_at_a_failure():
        return None
    consulted = joined([position.words() for position in own.consulted], 4)
    missed = joined([own.words(gap.back(position.cell)) for position in gap.unseen], 4)
    words = (
        f"For {own.words()} it consults only {consulted}, and {_values(gap)}, and to find that, "
        f"it has to consult {missed} too. Which move is left out?"
    )
    headline = "There is a move that your code never tries."
    return Finding(lab.on(args), headline, words, None, lab.best_plan(args), _facts(gap))


def forbidden_option(lab: Lab) -> Finding | None:
    """In a game, no one answer is too good. A position is, if it gains by a move too many."""

    def gains(gap: Gap) -> bool:
        values = gap.own.value, gap.model.value
        is_more = all(type(value) is int for value in values) and values[0] > values[1]
        return gap.has_a_move_too_many and is_more

    shown = [(args, gap) for args, gap in lab.gaps if gains(gap)]
    if lab.better or not lab.model_weighs or len(shown) < max(2, len(lab.gaps)):
        return None
    args, gap = shown[0]
    words = (
        f"For {gap.own.words()} it consults {joined([p.words() for p in gap.extra], 4)}, and "
        f"{_values(gap)}, and needs no such move. Do the rules allow it?"
    )
    headline = "Your code finds more than the rules allow."
    return Finding(lab.on(args), headline, words, gap.own.place, (), _facts(gap))


def _zero_line(trace: Trace, before: int) -> Place | None:
    """A line such as `best = 0`."""
    for line in trace.lines:
        is_set = isinstance(line.site.statement, ast.Assign) and isinstance(
            line.site.shown, ast.Constant
        )
        if is_set and alike(line.value, 0) and line.number < before:
            return place_at(line.site)
    return None


def first_wrong_position(lab: Lab) -> Finding | None:
    """This has no name, since the idea behind it could be any."""
    gaps = [(args, gap, gap.own.place) for args, gap in lab.gaps if gap.own.place]
    if len({place.line for *_, place in gaps}) != 1 or len(gaps) < max(2, len(lab.gaps) - 1):
        return None
    args, gap, place = gaps[0]
    # A position that is always left at 0 has kept its starting value, whatever it consulted.
    if gap.own.consulted and all(alike(each.own.value, 0) for _, each, _ in gaps):
        place = _zero_line(lab.trace(args), place.line) or place
    known = joined([f"{p.words()} = {code(p.value)}" for p in gap.own.consulted], 4)
    how = f"It consults {known}, which it has right" if known else "It consults no other position"
    words = (
        f"For {gap.own.words()} your code {_values(gap)}. {how}, so look at "
        f"{line_words(place)}, and at what that line uses."
    )
    return Finding(lab.on(args), "This is where it goes wrong.", words, place, (), _facts(gap))
