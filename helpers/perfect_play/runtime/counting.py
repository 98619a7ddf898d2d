"""Counting work without a trace function: a tick in each loop, comprehension and function.

A tick is the expression `True in __ticks__`. It takes one item from an iterator that the runner
supplies, which costs far less than a call. File names and line numbers stay as they were.
"""

import ast
import builtins
from dataclasses import dataclass
from functools import lru_cache
from types import CodeType, FunctionType
from typing import Any

from perfect_play.runtime.purity import functions_if_pure
from perfect_play.runtime.source import nested, text_of

TICKS = "__ticks__"
IDLE = (True,)  # What a tick finds when nobody is counting.
_TICKED = {ast.For, ast.While, ast.FunctionDef, ast.Lambda, ast.comprehension}


@dataclass(frozen=True)
class Counted:
    """How to make some code tick: where it looks for its built-ins, and the code to swap in."""

    builtins: dict[str, Any]
    twins: tuple[tuple[FunctionType, CodeType], ...] = ()


def counted(attempt: Any) -> Counted | None:
    """None if some of the work would go unseen: in a library, or in code with no source."""
    functions = functions_if_pure(attempt)
    if not functions:
        return None
    twins = []
    for function in functions:
        code = function.__code__
        twin = _twins(code.co_filename, text_of(code.co_filename)).get(code)
        if twin is None:
            return None
        twins.append((function, twin))
    vars(builtins).setdefault(TICKS, IDLE)  # An inner function may outlive the run that made it.
    return Counted(vars(builtins), tuple(twins))


@lru_cache(maxsize=32)
def _twins(filename: str, text: str) -> dict[CodeType, CodeType]:
    """For the code of each function in a text, the same with ticks.

    A notebook compiles each statement alone, which gives other code than the whole text does.
    """
    try:
        plain, ticking = ast.parse(text).body, ast.parse(text).body
    except SyntaxError:
        return {}
    for statement in ticking:
        for node in list(ast.walk(statement)):
            add_tick(node)

    def codes(statements: list[ast.stmt]) -> list[CodeType]:
        try:
            module = compile(ast.Module(statements, []), filename, "exec", dont_inherit=True)
        except SyntaxError:
            return []
        return list(nested(module))[1:]

    parts = [(plain, ticking), *(([a], [b]) for a, b in zip(plain, ticking, strict=True))]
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
