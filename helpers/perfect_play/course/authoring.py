"""Making an exercise out of the worked solution that stands above it in a file."""

import ast
import inspect
import sys
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from symtable import SymbolTable, symtable
from typing import Any, overload

from perfect_play.course.own_exercises import Make, OwnExercise, own_exercise
from perfect_play.tutor.exercise import Exercise
from perfect_play.tutor.inputs import Inputs

Imports = list[ast.Import | ast.ImportFrom]


@overload
def exercise(worked: Callable[..., Any], *, inputs: Inputs, **details: Any) -> Exercise: ...
@overload
def exercise(worked: Callable[..., Any], *, inputs: Make, **details: Any) -> OwnExercise: ...
def exercise(worked: Callable[..., Any], *, inputs: Any, **details: Any) -> Exercise | OwnExercise:
    """The exercise of writing this function, which is its worked solution.

    For homework, its docstring is the statement, and `inputs` is a function `make(random, size)`
    that gives a tuple of arguments. The details, all optional, are `points`, `hints`, `traps`,
    `accept`, `small_size`, `full_size` and `full_size_share`; see docs/marking.md.

    A lesson gives its `Inputs` instead, and its details are the other fields of `Exercise`. The
    function gives the right answers too, unless a `reference` is among them.
    """
    if not isinstance(inputs, Inputs):
        return own_exercise(worked, inputs, details)
    details.setdefault("reference", worked)
    lesson, solution = lesson_of(worked.__module__), source_of(worked)
    return Exercise(
        name=worked.__name__, lesson=lesson, solution=solution, inputs=inputs, **details
    )


def lesson_of(module: str) -> str:
    """The notebook that a lesson's file belongs to.

    >>> lesson_of("perfect_play.course.lesson_04_bitmasks")
    '04_bitmasks'
    """
    return module.partition(".lesson_")[2]


def source_of(function: Callable[..., Any], with_imports: bool = True) -> str:
    """A function's source, after all that it needs from its file, ready to paste in a cell."""
    imports, definitions = _contents(function.__module__)
    needed = needs(function.__name__, definitions)
    return excerpt(imports if with_imports else [], definitions, needed)


def needs(name: str, definitions: Mapping[str, str]) -> set[str]:
    """A name, and every global name that its definition leads to."""
    needed, waiting = set[str](), [name]
    while waiting:
        name = waiting.pop()
        if name in definitions and name not in needed:
            waiting.extend(_globals(symtable(definitions[name], name, "exec")))
        needed.add(name)
    return needed


def excerpt(imports: Imports, definitions: Mapping[str, str], needed: set[str]) -> str:
    """The source that imports and defines these names."""
    parts = [text for name, text in definitions.items() if name in needed]
    if lines := "\n".join(_narrowed(imports, needed)):
        parts.insert(0, lines)
    return "\n\n\n".join(parts) + "\n"


@cache
def _contents(module: str) -> tuple[Imports, dict[str, str]]:
    return contents_of(inspect.getsource(sys.modules[module]))


def contents_of(source: str) -> tuple[Imports, dict[str, str]]:
    """A file's imports, and the source of each function, class and constant in it."""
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


def _narrowed(imports: Imports, needed: set[str]) -> Iterator[str]:
    """The imports, with only these names left in them."""
    for node in imports:
        if names := [alias for alias in node.names if (alias.asname or alias.name) in needed]:
            origin = f"from {node.module} " if isinstance(node, ast.ImportFrom) else ""
            yield f"{origin}import {', '.join(map(ast.unparse, names))}"
