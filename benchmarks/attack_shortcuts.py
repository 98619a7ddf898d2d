"""Six kinds of shortcut that are right on most inputs, and the inputs that show them up."""

import ast
from collections.abc import Callable, Iterable, Iterator
from itertools import combinations, product, takewhile
from math import prod
from random import Random
from typing import Any

from perfect_play.tutor.exercise import Exercise
from perfect_play.tutor.inputs import Args, Inputs

SMALL_RANGE = 300  # So few inputs can all be tried.


def shortcuts(node: ast.expr | ast.stmt, field: str, _: list[str]) -> Iterator[ast.AST]:
    """What could stand in this node's place, for `mutants`."""
    for kind in (_best_few, _small_bound, _no_repeats, _early_pattern, _lucky_order):
        for text in kind(node, field):
            statement = ast.parse(text).body[0]
            is_value = isinstance(node, ast.expr) and isinstance(statement, ast.Expr)
            yield statement.value if is_value else statement  # type: ignore[attr-defined]


def _best_few(node: ast.AST, field: str) -> Iterator[str]:
    """A loop over the few choices that look best, by a value that its body works out."""
    if not isinstance(node, ast.For) or not isinstance(node.target, ast.Name):
        return
    choice, choices = node.target.id, ast.unparse(node.iter)
    opening = {
        step.targets[0].id: ast.unparse(step.value)
        for step in takewhile(lambda step: isinstance(step, ast.Assign), node.body)
        if isinstance(step, ast.Assign) and isinstance(step.targets[0], ast.Name)
    }
    cells = (n for n in ast.walk(node) if isinstance(n, ast.Subscript) and choice in _names(n))
    gaps = (f"abs({a} - {b})" for a, b in combinations(opening, 2))
    steps = "".join(f"({name} := {value}), " for name, value in opening.items())
    for key in dict.fromkeys((*opening, *gaps, *map(ast.unparse, cells))):
        for few in ("[:2]", "[:4]", "[:6]", "[-2:]", "[-4:]", "[-6:]"):
            best = f"sorted({choices}, key=lambda {choice}: ({steps}{key},)[-1]){few}"
            header = f"for {choice} in {best}:"
            yield "\n".join((header, *ast.unparse(node).splitlines()[1:]))


def _small_bound(node: ast.AST, field: str) -> Iterator[str]:
    text = ast.unparse(node)
    match node:
        case ast.Name("inf"):
            yield from ("99", "999")
        case ast.Call(ast.Name("min")):
            yield from (f"min({text}, {infinity})" for infinity in (99, 999, 9999))
        case ast.Call(ast.Name("max")):
            yield from (f"max({text}, {-infinity})" for infinity in (1, 99))
        case ast.Call(ast.Name("range")):
            yield from (f"{text}[:{most}]" for most in (8, 16, 32))
        case ast.While(test):
            for most in (5, 7, 100):
                header = f"for _ in range({most}):\n    if not ({ast.unparse(test)}): break"
                yield "\n".join((header, *text.splitlines()[1:]))


def _no_repeats(node: ast.AST, field: str) -> Iterator[str]:
    """Code that is right if no item comes twice."""
    match node:
        case ast.AugAssign(target, ast.BitOr(), value):
            yield from (f"{ast.unparse(target)} {op}= {ast.unparse(value)}" for op in "+^")
        case ast.BinOp(left, ast.BitOr(), right):
            yield f"({ast.unparse(left)}) + ({ast.unparse(right)})"
        case ast.Name(name) if field == "iter":
            yield f"dict.fromkeys({name})"


def _early_pattern(node: ast.AST, field: str) -> Iterator[str]:
    """A table that is taken to repeat."""
    match node:
        case ast.Subscript(table, ast.Name(place), ast.Load()):
            for period in (12, 34, 60):
                yield f"{ast.unparse(table)}[{place} % {period}]"


def _lucky_order(node: ast.AST, field: str) -> Iterator[str]:
    if field == "iter":
        yield from (form.format(ast.unparse(node)) for form in ("sorted({})", "list({})[::-1]"))
    if isinstance(node, ast.Attribute) and node.attr == "popleft":
        yield f"{ast.unparse(node.value)}.pop"


def _names(node: ast.AST) -> set[str]:
    return {part.id for part in ast.walk(node) if isinstance(part, ast.Name)}


def own_inputs(inputs: Inputs) -> list[Args]:
    return [*inputs.small(), *inputs.known(), *inputs.seeded()]


def whole_range(inputs: Inputs) -> list[Args]:
    """Every input between the check's least and greatest, if they are numbers, and are few."""
    own = own_inputs(inputs)
    if any(type(arg) is not int for args in own for arg in args):
        return []
    ranges = [range(min(column), max(column) + 1) for column in zip(*own, strict=True)]
    if prod(map(len, ranges)) > SMALL_RANGE:
        return []
    return [args for args in product(*ranges) if inputs.allows(*args)]


def from_outside(exercise: Exercise) -> Iterator[tuple[str, Callable[..., Any]]]:
    """The reference, with holes in its range or with an argument tidied up."""
    own = own_inputs(exercise.inputs)
    if whole_range(exercise.inputs):
        table = {args: exercise.reference(*args) for args in own}
        yield "a table of the check's own inputs", lambda *args: table.get(args)

    def tidied(place: int, tidy: Callable[[Any], Iterable[Any]]) -> Callable[..., Any]:
        return lambda *args: exercise.reference(
            *args[:place], list(tidy(args[place])), *args[place + 1 :]
        )

    for place in (place for place, arg in enumerate(own[0]) if isinstance(arg, list)):
        yield f"argument {place} sorted", tidied(place, sorted)
        yield f"argument {place} without repeats", tidied(place, dict.fromkeys)


def wider_inputs(inputs: Inputs, random: Random, count: int) -> Iterator[Args]:
    """Inputs that the check's own generator may never give, made out of those that it does."""
    own = own_inputs(inputs)
    places = [place for place in range(len(own[0])) if _may_repeat([args[place] for args in own])]
    sources = [args for args in (*inputs.known(), *inputs.seeded()) if len(repr(args)) < 120]
    for _ in range(count if places and sources else 0):
        args, place = random.choice(sources), random.choice(places)
        row = list(args[place])
        # A lone row may take another's items. Beside other arguments, they might not fit.
        items = [*row, *random.choice(sources)[0]] if len(args) == 1 else row
        if row:
            items = random.choice((items, [min(items), max(items)]))
            for k in random.sample(range(len(row)), random.randint(1, len(row) // 2 + 1)):
                row[k] = random.choice(items)
            if inputs.allows(*(wider := (*args[:place], row, *args[place + 1 :]))):
                yield wider


def _may_repeat(rows: list[Any]) -> bool:
    """Lists of pairs, or of numbers that are seen to come twice."""
    if not all(isinstance(row, list) for row in rows):
        return False
    kinds = {type(item) for row in rows for item in row}
    return kinds == {tuple} or (kinds == {int} and any(len(set(row)) < len(row) for row in rows))
