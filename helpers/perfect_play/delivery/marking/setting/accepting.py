"""An `accept` for the students' notebook, which must tell nothing of the solution.

It is likely to ask some function for the best value. So a function that it calls on the input
alone stays at home, and only its answers to the practice cases go out.
"""

import ast
import inspect
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from perfect_play.course.authoring import contents_of, excerpt, needs
from perfect_play.course.own_exercises import OwnExercise
from perfect_play.course.plain_data import NotPlain, dumps, loads
from perfect_play.course.practice import Case, Practice, accept_of, accepts
from perfect_play.delivery.marking.setting.assignment import Assignment
from perfect_play.runtime.stand_ins import replaced
from perfect_play.tutor.cases import copy_of

CURE = (
    "Students get the source of accept, with the imports, constants and functions that it uses. "
    "Only a function that it calls on the input alone, as in `best(*args)`, is kept from them."
)


def worked_source(assignment: Assignment, exercise: OwnExercise) -> str:
    """The solution's code, whatever becomes of its comments and its docstring."""
    function = definition_of(assignment, exercise)
    return ast.unparse(ast.Module(function.body[1:], []))


def definition_of(assignment: Assignment, exercise: OwnExercise) -> ast.FunctionDef:
    for node in reversed(ast.parse(assignment.source).body):
        if isinstance(node, ast.FunctionDef) and node.name == exercise.name:
            return node
    raise assignment.error(exercise, "Define the solution with `def`, outside any other block.")


def with_accept(practice: Practice, assignment: Assignment, exercise: OwnExercise) -> Practice:
    """The practice with the exercise's `accept`, if it has one, ready for each of its cases."""
    if not exercise.accept:
        return practice
    imports, definitions = contents_of(assignment.source)
    own = _accepts_source(assignment, exercise)
    if own != "accept":
        definitions.pop("accept", None)  # Ours has to come last.
        definitions["accept"] = f"accept = {own}"
    cases = [*practice.cases, *practice.traps, *filter(None, [practice.full_case])]
    tables = _tables(exercise, needs("accept", definitions) & definitions.keys(), cases)
    kept = tables.keys() | assignment.exercises.keys()
    shown = {name: text for name, text in definitions.items() if name not in kept}
    needed = needs("accept", shown)
    secrets = {name for each in assignment.exercises for name in needs(each, definitions)}
    for name in sorted(needed & secrets & shown.keys()):
        if callable(_namespace(exercise).get(name)):
            raise assignment.error(exercise, f"accept uses {name}, as a solution does. {CURE}")
    tables = {name: table for name, table in tables.items() if name in needed}
    practice = replace(practice, accept=excerpt(imports, shown, needed), tables=tables)
    with suppress(Exception):
        accept = accept_of(practice)
        if accept and all(accepts(accept, args, loads(dumps(answer))) for args, answer in cases):
            return practice
    raise assignment.error(exercise, f"accept does not work without the rest of the file. {CURE}")


def _namespace(exercise: OwnExercise) -> dict[str, Any]:
    names: dict[str, Any] = inspect.unwrap(exercise.worked).__globals__
    return names


def _accepts_source(assignment: Assignment, exercise: OwnExercise) -> str:
    """Its name or, for a lambda, its text."""
    code = getattr(exercise.accept, "__code__", None)
    if code and code.co_name == "<lambda>":
        for node in ast.walk(ast.parse(assignment.source)):
            if isinstance(node, ast.Lambda) and node.lineno == code.co_firstlineno:
                if tuple(arg.arg for arg in node.args.args) == code.co_varnames[:2]:
                    return ast.unparse(node)
    return str(getattr(exercise.accept, "__name__", None))


def _tables(exercise: OwnExercise, names: set[str], cases: Sequence[Case]) -> dict[str, list[Case]]:
    """The answers of each function that `accept` only ever gives parts of the input."""
    assert exercise.accept
    namespace = _namespace(exercise)
    functions = {
        name: namespace[name]
        for name in names
        if inspect.isfunction(inspect.unwrap(namespace.get(name, len)))
    }
    tables: dict[str, list[Case]] = {}
    others, inside = set[str](), False

    def watched(name: str, function: Callable[..., Any], *given: Any, **options: Any) -> Any:
        nonlocal inside
        if inside:
            return function(*given, **options)
        if options or not all(any(each is arg for arg in args) for each in given):
            others.add(name)
            return function(*given, **options)
        before, inside = copy_of(given), True
        try:
            value = function(*given)
        finally:
            inside = False
        with suppress(NotPlain):
            tables.setdefault(name, []).append((before, loads(dumps(value))))
        return value

    watchers = {name: partial(watched, name, function) for name, function in functions.items()}
    with replaced(namespace, watchers):
        for case, answer in cases:
            args = copy_of(case)
            exercise.accept(args, loads(dumps(answer)))
    return {name: table for name, table in tables.items() if name not in others}
