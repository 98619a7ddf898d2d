"""The learner's own run on the failing input: its table, its calls, or else its lines."""

from collections.abc import Iterator
from types import FrameType
from typing import Any

from perfect_play.recording.calls import watch_calls
from perfect_play.recording.tables import Recording, watch_table
from perfect_play.runtime.runner import Stop
from perfect_play.runtime.source import Place
from perfect_play.runtime.values import clip, show
from perfect_play.tutor.pages import Block, Code, Fold, Words
from perfect_play.tutor.probing import Behaviour
from perfect_play.tutor.result import Failure

MOST_LINES = 32


def their_run(behaviour: Behaviour, failure: Failure) -> Fold:
    """Whichever of the three the code has."""
    what, blocks = "lines", []
    # A recording begins with empty memos, and would be held up by whatever held up the check.
    if not failure.after and not (failure.outcome.stopped and failure.outcome.steps < 300_000):
        calls = watch_calls(behaviour.attempt.fresh(), failure.args) or ()
        # Looking for a table in a recursion that ran out of steps would take seconds.
        is_runaway = failure.outcome.stopped and len(calls) > 1
        if not is_runaway and (table := watch_table(behaviour.attempt.fresh(), failure.args)):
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
        lines[k] = f"line {write.line}: {clip(write.working, 100)}"
        if write.early:
            lines[k] += f"   ← reads {table.cell_name(write.early[0])}, which is written later"
    yield _cut(lines, "writes")
    yield from map(Words, table.notes)


def call_text(calls: Any, number: int) -> str:
    """`wins({1,2}, 3)`"""
    data = calls.nodes[number]
    return f"{data['name']}({', '.join(data['texts'])})"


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
    lines: list[str] = []

    def note(frame: FrameType, event: str, arg: Any) -> None:
        is_function = frame.f_code.co_name == "<lambda>" or frame.f_code.co_name[0] != "<"
        if event == "line":
            if len(lines) >= MOST_LINES:
                lines.append("… and so on")
                raise Stop("enough")
            place = Place.at(frame)
            lines.append(f"{clip(str(place), 70)}   {'# ' * bool(place.values)}{place.variables()}")
        elif event == "exception" and not isinstance(arg[1], StopIteration | GeneratorExit):
            lines.append(f"  raises {arg[0].__name__}")
        elif event == "return" and is_function and not (lines and lines[-1].startswith("  raises")):
            lines.append(f"  returns {clip(show(arg), 60)}")

    behaviour.attempt.memory.restore()
    for args in failure.after:
        behaviour.run(args, behaviour.exercise.steps)
    behaviour.run(failure.args, 5_000, note, seconds=0.2)
    yield Words("Each line as it ran, with the values that its variables had just before.")
    yield Code("\n".join(line.rstrip() for line in lines) or "No line of yours ran.")
