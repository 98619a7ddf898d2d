"""Run a bottom-up function unchanged, and record how it fills its table."""

import copy
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FunctionType
from typing import Any

from perfect_play.recording import accesses
from perfect_play.recording.accesses import Log, is_container, kept
from perfect_play.recording.candidates import candidates, likeliest
from perfect_play.recording.statements import report_statements
from perfect_play.recording.writes import NoTableError
from perfect_play.recording.writes import Recording as Recording
from perfect_play.runtime.guard import CodeError, function_of, trouble
from perfect_play.runtime.rewriting import reporting
from perfect_play.runtime.runner import run
from perfect_play.runtime.snapshot import Snapshot
from perfect_play.runtime.stand_ins import quiet
from perfect_play.runtime.values import plain, show


def record_table(function: Callable[..., Any], *args: Any, table: str | None = None) -> Recording:
    """The writes that `function(*args)` makes to its table, each with the cells read for it.

    The table is the list, dict or array whose cells are worked out from each other. If there
    are several, `table="name"` chooses.
    """
    recording = record(function_of("function", function), args, table)
    if recording.error:
        raise CodeError(recording.error)
    return recording


def watch_table(function: Callable[..., Any], args: tuple[Any, ...]) -> Recording | None:
    """The recording as far as the function got, or None if it filled no table."""
    try:
        recording = record(function, args, strict=True)
    except NoTableError:
        return None
    return recording if recording.writes else None


@contextmanager
def logging(snapshot: Snapshot, *others: Any) -> Iterator[tuple[Log, list[str]]]:
    """Have these functions report to a log. Also gives the names of those that have no source."""
    log, functions = Log(), [*snapshot.functions, *others]
    try:
        with reporting(functions, report_statements, log) as done, quiet():
            for sites in done.values():
                log.sites |= sites
            unseen = (function.__name__ for function in functions if function not in done)
            yield log, [name for name in unseen if not name.startswith("__")]
    finally:
        snapshot.restore()


def record(
    function: Callable[..., Any],
    args: tuple[Any, ...],
    table: str | None = None,
    strict: bool = False,
) -> Recording:
    """Record a run, however it ends. With `strict`, a list that only grows is no table."""
    name = getattr(function, "__name__", "The function")
    snapshot = Snapshot([function, *filter(callable, args)])
    snapshot.restore()  # A warm cache would answer without filling anything.
    args = tuple(copy.deepcopy(arg) if is_container(arg) else arg for arg in args)
    with logging(snapshot, *[function] * isinstance(function, FunctionType)) as (log, unseen):
        if not log.sites or name in unseen:
            raise NoTableError(
                f"Python has not kept the source of {name}, and a table is recorded from its "
                "source. Define it in a notebook cell or in a file."
            )
        outcome = run(function, args)
        if outcome.error and not outcome.place and not log.full:
            raise NoTableError(f"{name} cannot be called like that: {outcome.error}")
        error = accesses.TOO_MUCH if log.full else "" if outcome.returned else trouble(outcome)
        tables = candidates(log, outcome.value)
        if table is not None:
            names = ", ".join(sorted({each.name for each in tables})) or "nothing"
            if not (tables := [each for each in tables if each.name == table]):
                raise NoTableError(f"{name} writes to {names}, but not to {show(table)}.")
        elif any(each.root.recursive for each in tables):
            tables = [each for each in tables if not each.root.recursive and each.own_reads]
            if not tables:
                raise NoTableError(
                    f"{name} works by recursion, not bottom-up. explore_calls shows its calls."
                )
        tables = [each for each in tables if not strict or each.own_reads or each.subscripted]
        notes = [f"The source of {n} is not at hand, so its reads are not shown." for n in unseen]
        result = kept(plain(outcome.value, 3))
        if tables:
            return likeliest(tables).recording(result, error, notes)
        if not error and not log.reads:
            raise NoTableError(f"{name} filled no list, dict or array on this input.")
        return Recording("a table", notes=tuple(notes), result=result, error=error)
