"""The learner's own run on the failing input: its table, its calls, or else its lines."""

from collections.abc import Iterator
from typing import Any

from perfect_play.recording.calls import call_text, watch_calls
from perfect_play.recording.copies import original
from perfect_play.recording.stack import Stack
from perfect_play.recording.tables import Recording, watch_table
from perfect_play.recording.trace import Limits
from perfect_play.recording.writes import Write
from perfect_play.runtime.source import is_program
from perfect_play.runtime.values import clip, show
from perfect_play.tutor.pages import Block, Code, Fold, Words
from perfect_play.tutor.probing import Behaviour
from perfect_play.tutor.result import Failure
from perfect_play.tutor.watching import place_at

MOST_LINES = 32
BRIEF = Limits(calls=500, lines=4_000, writes=4_000, reads=8_000)  # Few lines are shown anyway.


def their_run(behaviour: Behaviour, failure: Failure) -> Fold:
    """Whichever of the three the code has."""
    what, blocks = "lines", []
    # A recording begins with empty memos, and would be held up by whatever held up the check.
    if not failure.after and not (failure.outcome.stopped and failure.outcome.steps < 300_000):
        calls = watch_calls(behaviour.attempt.fresh(), failure.args, BRIEF) or ()
        # Looking for a table in a recursion that ran out of steps would take seconds.
        is_runaway = failure.outcome.stopped and len(calls) > 1
        if not is_runaway and (
            table := watch_table(behaviour.attempt.fresh(), failure.args, BRIEF)
        ):
            what, blocks = "table", list(_table(table))
        elif len(calls) > 1:
            what, blocks = "calls", list(_calls(calls))
    return Fold(f"Your {what} on this input", tuple(blocks or _lines(behaviour, failure)), True)


def _cut(lines: list[str], noun: str) -> Code:
    """The start and the end of a long run."""
    if len(lines) > MOST_LINES:
        left_out = f"… {len(lines) - MOST_LINES:,} more {noun} …"
        lines = [*lines[: MOST_LINES - 6], left_out, *lines[-6:]]
    return Code("\n".join(lines))


def _table(table: Recording) -> Iterator[Block]:
    yield Words(f"Each write to `{table.name}`, in order, with your numbers put in.")
    lines = [""] * len(table)
    for k, write in enumerate(table):
        if MOST_LINES - 6 <= k < len(table) - 6:
            continue
        lines[k] = f"{_where(write)}: {clip(write.working, 100)}"
        if write.early:
            lines[k] += f"   ← reads {table.cell_name(write.early[0])}, which is written later"
    yield _cut(lines, "writes")
    yield from map(Words, table.notes)
    if table.error:
        yield Words("The recording ends before your function does.")


def _where(write: Write) -> str:
    return place_at(write.lines[-1].site).name if write.lines else "elsewhere"


def _calls(calls: Any) -> Iterator[Block]:
    yield Words("Each call is set in under the one that made it, with what it returned.")
    depths, lines = {0: 0}, []
    for number, data in calls.nodes.items():
        depths |= dict.fromkeys(calls[number], depths[number] + 1)
        end = f" → {clip(show(data['result']), 40)}" if data["finished"] else " did not finish"
        if data["borrowed"] is not None:
            end += f"   ← from the memo, where {call_text(calls, data['borrowed'])} put it"
        elif data["hit"]:
            end += "   ← from the memo"
        lines.append("  " * min(depths[number], 12) + clip(call_text(calls, number), 70) + end)
    yield _cut(lines, "calls")
    yield from map(Words, calls.graph["notes"])


def _lines(behaviour: Behaviour, failure: Failure) -> Iterator[Block]:
    behaviour.attempt.memory.restore()
    for args in failure.after:
        behaviour.run(args, behaviour.exercise.steps)
    stack = Stack(Limits(), steps=MOST_LINES + 8)
    is_cut = behaviour.run(failure.args, 5_000, stack, seconds=0.2).stopped
    lines = []
    for step in stack.trace.steps:
        if step.event == "line":
            values = f"   # {step.place.variables()}" if step.place.values else ""
            lines.append(clip(str(step.place), 70) + values)
        elif step.event == "return" and not is_program(step.call.code):
            lines.append(f"  returns {clip(show(original(step.value)), 60)}")
        elif step.event == "exception" and step.value not in (
            StopIteration,
            GeneratorExit,
            SystemExit,
        ):
            lines.append(f"  raises {step.value.__name__}")
    if is_cut:
        lines[MOST_LINES:] = ["… and so on"]
    yield Words("Each line as it ran, with the values that its variables had just before.")
    yield Code("\n".join(lines) or "No line of yours ran.")
