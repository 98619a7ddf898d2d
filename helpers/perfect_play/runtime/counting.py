"""Counting work without a trace function: a tick in each loop, comprehension and function.

A tick is the expression `True in __ticks__`. It takes one item from an iterator that the run
supplies, which costs far less than a call. For the length of a run, each of the learner's functions
is given a twin of its code, with ticks and bounds. File names and line numbers stay as they were.
"""

import ast
import builtins
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import chain
from types import CodeType, FunctionType
from typing import Any

from perfect_play.runtime.bounding import add_bounds
from perfect_play.runtime.budget import TOO_DEEP, TOO_LONG, Budget, Stop
from perfect_play.runtime.purity import functions_if_pure, imports_of
from perfect_play.runtime.scripts import Script
from perfect_play.runtime.source import PROGRAM, nested, text_of
from perfect_play.runtime.stand_ins import replaced

TICKS = "__ticks__"
IDLE = (True,)  # What a tick finds when nobody is counting.
TICK_STEPS = 2  # A tick counts as the first line of a loop and one more.
_TICKED = {ast.For, ast.While, ast.FunctionDef, ast.Lambda, ast.comprehension}
_DEPTH_EVERY = 64  # Ticks between looks at the stack.

Twins = tuple[tuple[FunctionType, CodeType], ...]

vars(builtins)[TICKS] = IDLE  # An inner function may outlive the run that made it.


@dataclass(frozen=True)
class Counted:
    """How to make some code tick: where it looks for its built-ins, and the code to swap in."""

    builtins: dict[str, Any]
    twins: Twins = ()
    is_pure: bool = True  # If not, it may call a library that cannot bear to be refused memory.


def counted(attempt: Any) -> Counted | None:
    """None if some of the work would go unseen: in a library, or in code with no source."""
    if isinstance(attempt, Script):  # Its time bounds what it asks of libraries.
        is_pure = imports_of(attempt.__wrapped__.__code__) <= sys.stdlib_module_names
        return Counted(vars(builtins), twins_of([attempt.__wrapped__], ticks=True), is_pure)
    functions = functions_if_pure(attempt) or []
    twins = twins_of(functions, ticks=True)
    return Counted(vars(builtins), twins) if functions and len(twins) == len(functions) else None


def twins_of(functions: Iterable[FunctionType], ticks: bool = False) -> Twins:
    """Code with bounds, for each of these whose source is at hand."""
    files = ((function, function.__code__.co_filename) for function in functions)
    found = ((f, _twins(file, text_of(file), ticks).get(f.__code__)) for f, file in files)
    return tuple((function, twin) for function, twin in found if twin)


@lru_cache(maxsize=64)
def _twins(filename: str, text: str, ticks: bool) -> dict[CodeType, CodeType]:
    """For the code of each function in a text, its twin.

    A notebook compiles each statement alone, which gives other code than the whole text does.
    """
    try:
        plain = ast.parse(text).body
        changed = add_bounds(ast.parse(text), add_tick if ticks else None).body
    except SyntaxError:
        return {}

    def codes(statements: list[ast.stmt]) -> list[CodeType]:
        try:
            module = compile(ast.Module(statements, []), filename, "exec", dont_inherit=True)
        except SyntaxError:
            return []
        return list(nested(module))[0 if filename.startswith(PROGRAM) else 1 :]

    parts = [(plain, changed), *(([a], [b]) for a, b in zip(plain, changed, strict=True))]
    pairs = (pair for a, b in parts for pair in zip(codes(a), codes(b), strict=False))
    return {code: twin for code, twin in pairs if code.co_qualname == twin.co_qualname}


def add_tick(node: ast.AST) -> None:
    """Give this node a tick, if it is one whose body can run again and again."""
    if type(node) not in _TICKED:  # Most nodes are not, and the search asks about millions.
        return
    if isinstance(node, ast.For | ast.While):
        node.body.insert(0, ast.copy_location(ast.Expr(_tick(node)), node))
    elif isinstance(node, ast.FunctionDef):
        first = node.body[0]
        place = 0 if ast.get_docstring(node, clean=False) is None else 1
        node.body.insert(place, ast.copy_location(ast.Expr(_tick(first)), first))
    elif isinstance(node, ast.Lambda):
        both = ast.BoolOp(ast.And(), [_tick(node.body), node.body])
        node.body = ast.copy_location(both, node.body)
    elif isinstance(node, ast.comprehension):
        node.ifs.insert(0, _tick(node.target))


def _tick(at: ast.stmt | ast.expr) -> ast.expr:
    place: dict[str, Any] = {"lineno": at.lineno, "end_lineno": at.lineno}
    place |= {"col_offset": at.col_offset, "end_col_offset": at.col_offset}
    ticks = ast.Name(TICKS, ast.Load(), **place)
    return ast.Compare(ast.Constant(True, **place), [ast.In()], [ticks], **place)


@contextmanager
def swapped(twins: Twins) -> Iterator[None]:
    """Give each function its twin's code for a while."""
    before = [(function, function.__code__) for function, _ in twins]
    try:
        for function, twin in twins:
            function.__code__ = twin
        yield
    finally:
        for function, code in before:
            function.__code__ = code


@contextmanager
def ticking(code: Counted, budget: Budget) -> Iterator[None]:
    """Supply the ticks of one run. Once they end, each raises, so no `except` can swallow that."""
    frames = budget.depth + frames_waiting()
    supply = chain.from_iterable(_rounds(budget, frames))
    ticks = chain(supply, iter(partial(_halt, budget), None))
    with swapped(code.twins), replaced(code.builtins, {TICKS: ticks}):
        yield
    budget.steps -= TICK_STEPS * sum(1 for _ in supply)  # Those that were handed out, and not used.


def _rounds(budget: Budget, frames: int) -> Iterator[tuple[bool, ...]]:
    """Ticks, a stride at a time. While steps are costly, those of a stride go singly."""
    together, singly = (IDLE * budget.stride,), (IDLE,) * budget.stride
    is_wary, look, handed_out = False, budget.look, 0
    while not budget.stopped and not budget.is_over:
        handed_out += budget.stride
        if budget.steps > budget.last_step:
            budget.stop(TOO_LONG)
        elif not handed_out % _DEPTH_EVERY and _is_deeper(frames):
            budget.stop(TOO_DEEP)
        else:
            budget.steps += TICK_STEPS * budget.stride
            for ticks in singly if is_wary else together:
                yield ticks
                is_wary = look()
                if budget.stopped:
                    return


def frames_waiting() -> int:
    count, frame = 0, sys._getframe().f_back
    while frame:
        count, frame = count + 1, frame.f_back
    return count


def _is_deeper(frames: int) -> bool:
    try:
        sys._getframe(frames)
    except ValueError:
        return False
    return True


def _halt(budget: Budget) -> bool:
    budget.note_place(sys._getframe(1))
    raise Stop(budget.stopped)
