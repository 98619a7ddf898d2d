"""Run a bottom-up function unchanged, and record how it fills its table."""

import ast
import copy
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from perfect_play.engine.arguments import signature_of
from perfect_play.recording.candidates import candidates, likeliest
from perfect_play.recording.copies import original
from perfect_play.recording.recorder import trace_of
from perfect_play.recording.sites import root_of
from perfect_play.recording.trace import Cell, Limits, Trace, is_container
from perfect_play.recording.writes import NoTableError
from perfect_play.recording.writes import Recording as Recording
from perfect_play.runtime.guard import CodeError, function_of, trouble
from perfect_play.runtime.source import blank_lines_above, register, tree_of
from perfect_play.runtime.stand_ins import quiet
from perfect_play.runtime.values import show

LIMITS = Limits(writes=10_000, reads=100_000)
# The loop round a rule for one cell. As source, it is recorded like any loop of the learner's.
_FILL = """def fill(_rule, {0}, _cells):
    for _cell, _arguments in _cells.items():
        {0}{1} = _rule({0}, *_arguments)
"""


def record_table(function: Callable[..., Any], *args: Any, table: str | None = None) -> Recording:
    """The writes that `function(*args)` makes to its table, each with the cells read for it.

    The table is the list, dict or array whose cells are worked out from each other. If there
    are several, `table="name"` chooses.
    """
    recording = record(function_of("function", function), args, table)
    if recording.error:
        raise CodeError(recording.error)
    return recording


def watch_table(
    function: Callable[..., Any], args: tuple[Any, ...], limits: Limits = LIMITS
) -> Recording | None:
    """The recording as far as the function got, or None if it filled no table."""
    try:
        recording = record(function, args, strict=True, limits=limits)
    except NoTableError:
        return None
    return recording if recording.writes else None


def record(
    function: Callable[..., Any],
    args: tuple[Any, ...],
    table: str | None = None,
    strict: bool = False,
    limits: Limits = LIMITS,
) -> Recording:
    """Record a run, however it ends. With `strict`, a list that only grows is no table."""
    name = getattr(function, "__name__", "The function")
    args = tuple(copy.deepcopy(arg) if is_container(arg) else arg for arg in args)
    with quiet():
        trace = trace_of(function, args, limits)
    outcome = trace.outcome
    if outcome.error and not outcome.place:
        raise NoTableError(f"{name} cannot be called like that: {outcome.error}")
    if name in trace.unseen or not trace.calls:
        raise NoTableError(
            f"Python has not kept the source of {name}, and a table is recorded from its "
            "source. Define it in a notebook cell or in a file."
        )
    error = "" if outcome.returned else trouble(outcome)
    tables = candidates(trace)
    if table is not None:
        names = ", ".join(sorted({each.name for each in tables})) or "nothing"
        if not (tables := [each for each in tables if each.name == table]) and not error:
            raise NoTableError(f"{name} writes to {names}, but not to {show(table)}.")
    elif any(each.recursive for each in tables):
        tables = [each for each in tables if not each.recursive and each.own_reads]
        if not tables:
            raise NoTableError(
                f"{name} works by recursion, not bottom-up. explore_calls shows its calls."
            )
    tables = [each for each in tables if not strict or each.own_reads or each.subscripted]
    result = original(trace.answer)
    if tables:
        recording = likeliest(tables).recording(result, error)
    elif error:
        recording = Recording("a table", result=result, error=error)
    elif reason := _unwritten(trace):
        recording = Recording("a table", notes=(reason,), result=result)
    else:
        raise NoTableError(f"{name} filled no list, dict or array on this input.")
    unseen = (other for other in trace.unseen if not other.startswith("__"))
    notes = (f"The source of {n} is not at hand, so its reads are not shown." for n in unseen)
    return replace(recording, notes=(*notes, *recording.notes))


def record_rule(
    rule: Callable[..., Any], blank: list[Any], cells: dict[Cell, tuple[Any, ...]]
) -> Recording:
    """Set each cell in turn to `rule(table, *its arguments)`, up to the first early read."""
    name = next(iter(signature_of(rule).parameters))
    indices = "".join(f"[_cell[{k}]]" for k in range(len(next(iter(cells)))))
    names: dict[str, Any] = {}
    exec(register(_FILL.format(name, indices), f"<filling {name}{indices}>"), names)
    table = record(names["fill"], (rule, blank, cells), name)
    empty, writes = set(cells), []
    for write in table:
        reads = tuple(cell for cell in write.reads if cell in cells)
        early = tuple(cell for cell in reads if cell in empty)[:1]
        reads = reads[: reads.index(early[0])] if early else reads
        own = write.lines[:-1] if write.lines[-1].helper else ()  # The last is the loop's.
        writes.append(replace(write, reads=reads, early=early, groups=(), lines=own))
        empty.discard(write.cell)
        if early:
            break
    else:
        if table.error:
            cell = Recording(name).cell_name(list(cells)[len(writes)])
            raise CodeError(f"While filling {cell}: {table.error}")
    return replace(table, writes=tuple(writes), start=dict.fromkeys(cells), error="")


def _unwritten(trace: Trace) -> str:
    """Why a function that assigns to a cell somewhere has not done so."""
    for code in dict.fromkeys(call.code for call in trace.calls):
        for node in ast.walk(tree_of(code) or ast.Pass()):
            if isinstance(node, ast.Subscript) and isinstance(node.ctx, ast.Store):
                line = node.lineno + blank_lines_above(code.co_filename)
                return f"Line {line}, which writes to {root_of(node)}, never runs on this input."
    return ""
