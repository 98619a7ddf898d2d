"""What the faulty line did on the failing input, the first time that it made a difference."""

import ast
import difflib
from dataclasses import dataclass, field
from types import FrameType
from typing import Any

from perfect_play.runtime.runner import Stop
from perfect_play.runtime.source import values_in
from perfect_play.runtime.values import clip, show
from perfect_play.tutor.probing import Behaviour
from perfect_play.tutor.repair.listing import Listing, header
from perfect_play.tutor.result import Failure

MOST_EVENTS = 4_000
MOST_VALUES = 5


@dataclass
class _Visit:
    """One execution of the statement."""

    call: int
    event: int
    values: dict[str, str]
    effect: str = ""
    taken: list[str] = field(default_factory=list)  # The values of a loop's variable.


class _Diary:
    """An observer. It notes each step's state, and each visit to one statement with its effect."""

    def __init__(self, listing: Listing, statement: Any, lines: dict[int, int] | None) -> None:
        self.events: list[tuple[Any, ...]] = []
        self.callers: list[list[int]] = []  # For each event: its call, and the one that made it.
        self.visits: list[_Visit] = []
        self._listing, self._statement, self._renumbered = listing, statement, lines
        self._stack: list[int] = []
        self._open: dict[int, _Visit] = {}
        self._loops: dict[int, _Visit] = {}

    def __call__(self, frame: FrameType, event: str, arg: Any) -> None:
        name = frame.f_code.co_name
        if name.startswith("<") and name != "<lambda>":
            return
        if len(self.events) == MOST_EVENTS:
            raise Stop("enough")
        if event == "call":
            self._stack.append(len(self.events))
        is_here = frame.f_code.co_filename == self._listing.filename
        line = frame.f_lineno
        if self._renumbered is None:
            self._follow(frame, event, arg, is_here and line in header(self._statement))
        elif is_here:
            line = self._renumbered.get(line, self._statement.lineno)
        state = sorted((k, show(v, 2)) for k, v in frame.f_locals.items() if not callable(v))
        self.events.append((event, line, show(arg, 2) if event == "return" else "", state))
        self.callers.append(self._stack[-2:][::-1])
        if event == "return":
            self._stack.pop()

    def _follow(self, frame: FrameType, event: str, arg: Any, is_at: bool) -> None:
        call, statement = self._stack[-1], self._statement
        visit = self._open.get(call)
        if visit and (event != "line" or not is_at):
            del self._open[call]
            if event != "exception":
                visit.effect = self._effect(visit, frame, event, arg)
        elif not visit and is_at and event == "line":
            visit = self._loops.pop(call, None)  # A loop's next turn is the same visit.
            if visit is None:
                self.visits.append(visit := _Visit(call, len(self.events), self._values(frame)))
            self._open[call] = visit
        if event == "line" and not statement.lineno <= frame.f_lineno <= statement.end_lineno:
            self._loops.pop(call, None)

    def _values(self, frame: FrameType) -> dict[str, str]:
        """The variables that the statement reads, and those that say where in the run it is."""
        listing, statement = self._listing, self._statement
        parts = [getattr(statement, name, None) for name in ("test", "iter", "value")]
        parts += [getattr(target, "slice", None) for target in getattr(statement, "targets", ())]
        parts += [statement.target] if isinstance(statement, ast.AugAssign) else []
        parts += [above.target for above in listing.above(statement) if isinstance(above, ast.For)]
        source = " ".join(ast.unparse(part) for part in parts if part)
        own = " ".join(frame.f_code.co_varnames[: frame.f_code.co_argcount])
        values = values_in(source, frame) or values_in(own, frame)
        short = sorted(
            (name for name in values if len(values[name]) < 45), key=lambda n: len(values[n])
        )
        return {name: value for name, value in values.items() if name in short[:MOST_VALUES]}

    def _effect(self, visit: _Visit, frame: FrameType, event: str, arg: Any) -> str:
        node = self._statement
        block = getattr(node, "body", None)
        if block and block[0].lineno in header(node):
            return ""  # With the block on the same line, lines cannot show whether it was entered.
        entered = (
            event == "line" and block and block[0].lineno <= frame.f_lineno <= block[-1].end_lineno
        )
        if isinstance(node, ast.Return) and event == "return":
            return f"returned `{clip(show(arg), 60)}`"
        if isinstance(node, ast.If | ast.While):
            return f"its test came out {'true' if entered else 'false'}"
        if isinstance(node, ast.For):
            if entered:
                visit.taken.append(_value_of(node.target, frame))
                self._loops[visit.call] = visit
            taken = ", ".join(
                visit.taken if len(visit.taken) < 9 else [*visit.taken[:7], "…", visit.taken[-1]]
            )
            went = f"`{self._listing.of(node.target)}` took `{taken}`"
            return went if visit.taken else "had nothing to go through"
        if isinstance(node, ast.Assign | ast.AugAssign | ast.AnnAssign):
            target = node.targets[0] if isinstance(node, ast.Assign) else node.target
            if value := _value_of(target, frame):
                return f"set `{self._listing.of(target)}` to `{value}`"
        return ""


def _value_of(target: ast.expr, frame: FrameType) -> str:
    """What was just stored there, if looking it up again can do no harm."""
    if any(isinstance(node, ast.Call | ast.NamedExpr) for node in ast.walk(target)):
        return ""
    try:
        text = show(eval(ast.unparse(target), frame.f_globals, dict(frame.f_locals)))
    except Exception:
        return ""
    return "" if text.startswith("an object") else clip(text, 60)


def story(
    mine: Behaviour, mended: Behaviour, failure: Failure, listing: Listing, line: int, after: str
) -> str:
    """A sentence, or none. The mended code only says which of the line's visits to tell of."""
    holders = [n for n in ast.walk(listing.tree) if isinstance(n, ast.stmt) and line in header(n)]
    statement = holders[0] if holders else None
    is_run = statement and listing.scope(statement) and not isinstance(statement, ast.FunctionDef)
    if not is_run or failure.after:
        return ""
    old, new = ([text.strip() for text in s.splitlines()] for s in (listing.text, after))
    blocks = difflib.SequenceMatcher(None, old, new, autojunk=False).get_matching_blocks()
    same_lines = {b + k + 1: a + k + 1 for a, b, size in blocks for k in range(size)}
    diary, other = _Diary(listing, statement, None), _Diary(listing, statement, same_lines)
    whole = not mine.observed(failure.args, diary).stopped
    mended.observed(failure.args, other)
    if not diary.visits:
        return "On this input it never ran." if whole else ""
    visit = _telling_visit(diary, other)
    values = ", ".join(f"`{name} = {value}`" for name, value in visit.values.items())
    effect = visit.effect if whole or not visit.taken else ""
    if len(diary.visits) > 1 and whole and values:
        times = "twice" if len(diary.visits) == 2 else f"{len(diary.visits):,} times"
        effect = effect if effect.startswith(("`", "its")) else f"it {effect}" * bool(effect)
        return (
            f"On this input it ran {times}, once with {values}{f', when {effect}' * bool(effect)}."
        )
    return (
        f"On this input it ran{f' with {values}' * bool(values)}{f', and {effect}' * bool(effect)}."
    )


def _telling_visit(mine: _Diary, mended: _Diary) -> _Visit:
    """The visit just before the two runs part: in their paths if that singles one out, or else in
    their variables. A wrong key differs in every call, but changes the path only where it collides.
    """

    def visits_before_parting(width: int) -> tuple[list[_Visit], list[_Visit]]:
        pairs = enumerate(zip(mine.events, mended.events, strict=False))
        parting = next((k for k, (a, b) in pairs if a[:width] != b[:width]), len(mine.events) - 1)
        earlier = [visit for visit in mine.visits[::-1] if visit.event <= parting]
        return earlier, [v for call in mine.callers[parting] for v in earlier if v.call == call]

    nearby = visits_before_parting(3)[1]
    if nearby and sum(visit.call == nearby[0].call for visit in nearby) == 1:
        return nearby[0]
    earlier, nearby = visits_before_parting(4)
    return (nearby or earlier or mine.visits)[0]
