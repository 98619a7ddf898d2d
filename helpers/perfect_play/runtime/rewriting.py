"""For one run, give the learner's functions code that also reports to a log.

File names and line numbers stay as they were, so errors and the runner's limits are unchanged.
"""

import ast
import builtins
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from functools import lru_cache
from types import CodeType, FunctionType
from typing import Any

from perfect_play.runtime.bounding import add_bounds
from perfect_play.runtime.source import nested, text_of
from perfect_play.runtime.stand_ins import replaced

LOG = "__recording__"  # The name under which rewritten code finds its log.

# Changes the tree of a cell or file in place, given also its text and its name.
Rewrite = Callable[[ast.Module, str, str], Any]


def hook(method: str, at: ast.expr, *args: Any) -> ast.expr:
    """A call of one of the log's methods. An argument is an expression or a constant."""
    given = [arg if isinstance(arg, ast.expr) else ast.Constant(arg) for arg in args]
    call = ast.Call(ast.Attribute(ast.Name(LOG, ast.Load()), method, ast.Load()), given, [])
    for node in (call, call.func):  # On one line, so that an error is laid at the first.
        node.lineno = node.end_lineno = at.lineno
        node.col_offset = node.end_col_offset = at.col_offset
    return call


@lru_cache(maxsize=32)
def _file(filename: str, text: str, rewrite: Rewrite) -> tuple[list[CodeType], Any]:
    try:
        tree = ast.parse(text)
        made, flags = rewrite(tree, text, filename), ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
        add_bounds(ast.fix_missing_locations(tree))
        code = compile(tree, filename, "exec", flags, dont_inherit=True)
    except SyntaxError:  # The text is not what was run.
        return [], None
    return list(nested(code)), made


def _outline(code: CodeType) -> tuple[object, ...]:
    arguments = code.co_varnames[: code.co_argcount]
    return code.co_qualname, code.co_firstlineno, code.co_freevars, arguments


@contextmanager
def reporting(
    functions: Iterable[FunctionType], rewrite: Rewrite, log: object
) -> Iterator[dict[FunctionType, Any]]:
    """Gives what `rewrite` returned for each function; one without its source is left out."""
    done = {}
    with ExitStack() as undo, replaced(vars(builtins), {LOG: log}):
        for function in dict.fromkeys(functions):
            code = function.__code__
            codes, made = _file(code.co_filename, text_of(code.co_filename), rewrite)
            if found := [other for other in codes if _outline(other) == _outline(code)]:
                places = set(code.co_positions())  # Two lambdas can share a line.
                undo.callback(setattr, function, "__code__", code)
                function.__code__ = max(found, key=lambda c: len(places & set(c.co_positions())))
                done[function] = made
        yield done
