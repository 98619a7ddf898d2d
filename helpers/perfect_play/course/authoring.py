"""Making an exercise out of the worked solution that stands above it in a lesson's file."""

import ast
import inspect
import sys
from collections.abc import Callable, Iterator
from functools import cache
from symtable import SymbolTable, symtable
from typing import Any

from perfect_play.tutor.exercise import Exercise


def exercise(worked: Callable[..., Any], **details: Any) -> Exercise:
    """The exercise of writing this function. The details are the other fields of `Exercise`.

    The function gives the right answers too, unless a `reference` is among the details.
    """
    details.setdefault("reference", worked)
    lesson = lesson_of(worked.__module__)
    return Exercise(name=worked.__name__, lesson=lesson, solution=source_of(worked), **details)


def lesson_of(module: str) -> str:
    """The notebook that a lesson's file belongs to.

    >>> lesson_of("perfect_play.course.lesson_04_bitmasks")
    '04_bitmasks'
    """
    return module.partition(".lesson_")[2]


def source_of(function: Callable[..., Any], with_imports: bool = True) -> str:
    """A function's source, after all that it needs from its file, ready to paste in a cell."""
    imports, definitions = _contents(function.__module__)
    needed, waiting = set[str](), [function.__name__]
    while waiting:
        name = waiting.pop()
        if name in definitions and name not in needed:
            waiting.extend(_globals(symtable(definitions[name], name, "exec")))
        needed.add(name)
    parts = [text for name, text in definitions.items() if name in needed]
    if with_imports and (lines := "\n".join(_narrowed(imports, needed))):
        parts.insert(0, lines)
    return "\n\n\n".join(parts) + "\n"


@cache
def _contents(module: str) -> tuple[list[ast.Import | ast.ImportFrom], dict[str, str]]:
    """A file's imports, and the source of each function, class and constant in it."""
    source = inspect.getsource(sys.modules[module])
    lines, imports, definitions = source.splitlines(), [], {}
    for node in ast.parse(source).body:
        first = min(part.lineno for part in (node, *getattr(node, "decorator_list", ())))
        match node:
            case ast.Import() | ast.ImportFrom():
                imports.append(node)
            case (
                ast.FunctionDef(name=name)
                | ast.ClassDef(name=name)
                | ast.Assign(targets=[ast.Name(id=name)])
                | ast.AnnAssign(target=ast.Name(id=name))
            ):
                definitions[name] = "\n".join(lines[first - 1 : node.end_lineno])
    return imports, definitions


def _globals(scope: SymbolTable) -> Iterator[str]:
    yield from (symbol.get_name() for symbol in scope.get_symbols() if symbol.is_global())
    for inner in scope.get_children():
        yield from _globals(inner)


def _narrowed(imports: list[ast.Import | ast.ImportFrom], needed: set[str]) -> Iterator[str]:
    """The imports, with only these names left in them."""
    for node in imports:
        if names := [alias for alias in node.names if (alias.asname or alias.name) in needed]:
            origin = f"from {node.module} " if isinstance(node, ast.ImportFrom) else ""
            yield f"{origin}import {', '.join(map(ast.unparse, names))}"
