"""What the faulty line did on the failing input, the first time that it made a difference."""

import ast
import difflib
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from operator import and_
from typing import Any

from perfect_play.recording.copies import frozen, is_readable, original
from perfect_play.recording.stack import Stack
from perfect_play.recording.trace import Call, Limits, Step
from perfect_play.runtime.values import clip, show
from perfect_play.tutor.probing import Behaviour
from perfect_play.tutor.repair.listing import Listing, header
from perfect_play.tutor.result import Failure

MOST_STEPS = 4_000
MOST_VALUES = 5
LONGEST_VALUE = 44


@dataclass
class _Visit:
    """One execution of the statement."""

    time: int
    step: Step
    exits: list[Step] = field(default_factory=list)  # The next step; for a loop, at each turn.


def _visits(steps: list[Step], statement: Any, filename: str) -> Iterator[_Visit]:
    by_call: dict[Call, list[tuple[int, Step]]] = defaultdict(list)
    for time, step in enumerate(steps):
        if step.place.filename == filename and step.event != "call":
            by_call[step.call].append((time, step))
    for own in by_call.values():
        visit, was_at = None, False
        for time, step in own:
            is_at = step.event == "line" and step.place.line in header(statement)
            if is_at and not was_at and not (visit and isinstance(statement, ast.For)):
                yield (visit := _Visit(time, step))
            elif visit and was_at and not is_at:
                visit.exits.append(step)
            if not statement.lineno <= step.place.line <= statement.end_lineno:
                visit = None
            elif visit and visit.exits and not _entered(statement, visit.exits[-1]):
                visit = None
            was_at = is_at


def _entered(statement: Any, step: Step) -> bool:
    block = getattr(statement, "body", None)
    inside = block and block[0].lineno <= step.place.line <= block[-1].end_lineno
    return bool(inside) and step.event == "line"


def _value_of(target: ast.expr, step: Step) -> str:
    """What a variable, an attribute of `self` or a cell held. Only copies are looked at."""
    variables, text = step.outer | step.variables, ast.unparse(target)
    if any(isinstance(node, ast.Call | ast.NamedExpr | ast.Slice) for node in ast.walk(target)):
        return ""
    readable = {n.replace("self.", "self_"): v for n, v in variables.items() if is_readable(v)}
    with suppress(Exception):
        return clip(show(eval(text.replace("self.", "self_"), {"__builtins__": {}}, readable)), 60)
    return ""


def _values(statement: Any, listing: Listing, step: Step) -> str:
    """The variables that the statement reads, and those that say where in the run it is."""
    parts = [getattr(statement, name, None) for name in ("test", "iter", "value")]
    parts += [getattr(target, "slice", None) for target in getattr(statement, "targets", ())]
    parts += [statement.target] if isinstance(statement, ast.AugAssign) else []
    parts += [above.target for above in listing.above(statement) if isinstance(above, ast.For)]
    source = " ".join(ast.unparse(part) for part in parts if part)
    known = {n: show(v) for n, v in (step.outer | step.variables).items() if is_readable(v)}
    names = [
        name for name in re.findall(r"(?:self\.)?\w+", source) if name in known and name != "_"
    ]
    names = list(dict.fromkeys(names or (name for name in step.call.arguments if name in known)))
    short = sorted(names, key=lambda name: len(known[name]))[:MOST_VALUES]
    chosen = (name for name in names if name in short and len(known[name]) <= LONGEST_VALUE)
    return ", ".join(f"`{name} = {known[name]}`" for name in chosen)


def _effect(node: Any, listing: Listing, visit: _Visit, whole: bool) -> tuple[str, str]:
    """Who did what: "it" and "returned `3`", say."""
    block, after = getattr(node, "body", None), visit.exits[0] if visit.exits else None
    # With the block on the same line, lines cannot show whether it was entered.
    if not after or after.event == "exception" or (block and block[0].lineno in header(node)):
        return "", ""
    if isinstance(node, ast.Return) and after.event == "return":
        return "it", f"returned `{clip(show(original(after.value)), 60)}`"
    if isinstance(node, ast.If | ast.While):
        return "its test", f"came out {'true' if _entered(node, after) else 'false'}"
    if isinstance(node, ast.For) and whole:
        taken = [_value_of(node.target, step) for step in visit.exits if _entered(node, step)]
        if not taken:
            return "it", "had nothing to go through"
        taken = taken if len(taken) < 9 else [*taken[:7], "…", taken[-1]]
        return f"`{listing.of(node.target)}`", f"took `{', '.join(taken)}`"
    if isinstance(node, ast.Assign | ast.AugAssign | ast.AnnAssign):
        target = node.targets[0] if isinstance(node, ast.Assign) else node.target
        if value := _value_of(target, after):
            return "it", f"set `{listing.of(target)}` to `{value}`"
    return "", ""


def story(
    mine: Behaviour, mended: Behaviour, failure: Failure, listing: Listing, line: int, after: str
) -> str:
    """A sentence, or none. The mended code only says which of the line's visits to tell of."""
    holders = [n for n in ast.walk(listing.tree) if isinstance(n, ast.stmt) and line in header(n)]
    holders = [node for node in holders if getattr(node, "name", "") != "<module>"]
    statement = holders[0] if holders else None
    is_run = statement and listing.scope(statement) and not isinstance(statement, ast.FunctionDef)
    if not is_run or failure.after:
        return ""
    old, new = ([text.strip() for text in s.splitlines()] for s in (listing.text, after))
    blocks = difflib.SequenceMatcher(None, old, new, autojunk=False).get_matching_blocks()
    same_lines = {b + k + 1: a + k + 1 for a, b, size in blocks for k in range(size)}
    own, other = Stack(Limits(), MOST_STEPS), Stack(Limits(), MOST_STEPS)
    whole = not mine.observed(failure.args, own).stopped
    mended.observed(failure.args, other)
    steps = own.trace.steps
    visits = sorted(_visits(steps, statement, listing.filename), key=lambda visit: visit.time)
    if not visits:
        return "On this input it never ran." if whole else ""

    def line_of(step: Step) -> int:
        if step.place.filename != listing.filename:
            return step.place.line
        return same_lines.get(step.place.line, holders[0].lineno)

    pairs = list(zip(steps, other.trace.steps, strict=False))
    paths = [
        (a.event, a.place.line, frozen(a.value)) == (b.event, line_of(b), frozen(b.value))
        for a, b in pairs
    ]
    states = (frozen(a.variables) == frozen(b.variables) for a, b in pairs)
    visit = _telling_visit(visits, steps, paths, map(and_, paths, states))
    values = _values(statement, listing, visit.step)
    who, did = _effect(statement, listing, visit, whole)
    if len(visits) > 1 and whole and values:
        times = "twice" if len(visits) == 2 else f"{len(visits):,} times"
        when = f", when {who} {did}" if did else ""
        return f"On this input it ran {times}, once with {values}{when}."
    ran = f"ran with {values}" if values else "ran"
    if not did:
        return f"On this input it {ran}."
    return f"On this input it {ran}, and {did if who == 'it' else f'{who} {did}'}."


def _telling_visit(
    visits: list[_Visit], steps: list[Step], paths: Iterable[bool], states: Iterable[bool]
) -> _Visit:
    """The visit just before the two runs part: in their paths if that singles one out, or else in
    their variables. A wrong key differs in every call, but changes the path only where it collides.
    """

    def visits_before_parting(agree: Iterable[bool]) -> tuple[list[_Visit], list[_Visit]]:
        parting = next((time for time, agrees in enumerate(agree) if not agrees), len(steps) - 1)
        earlier = [visit for visit in visits[::-1] if visit.time <= parting]
        calls = steps[parting].call, steps[parting].call.parent
        return earlier, [visit for call in calls for visit in earlier if visit.step.call is call]

    nearby = visits_before_parting(paths)[1]
    if nearby and sum(visit.step.call is nearby[0].step.call for visit in nearby) == 1:
        return nearby[0]
    earlier, nearby = visits_before_parting(states)
    return (nearby or earlier or visits)[0]
