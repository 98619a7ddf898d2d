"""Changed copies of a worked solution: slips, searches cut short, and incomplete keys."""

import ast
from collections.abc import Callable, Iterable, Iterator
from typing import Any

OPERATORS: dict[type, tuple[type, ...]] = {
    ast.Add: (ast.Sub, ast.BitOr),
    ast.Sub: (ast.Add,),
    ast.Mult: (ast.Add,),
    ast.FloorDiv: (ast.Mod,),
    ast.Mod: (ast.FloorDiv,),
    ast.BitOr: (ast.BitXor, ast.BitAnd),
    ast.BitAnd: (ast.BitOr,),
    ast.BitXor: (ast.BitOr, ast.Add),
    ast.LShift: (ast.RShift, ast.Mult),
    ast.RShift: (ast.LShift,),
    ast.Lt: (ast.LtE, ast.Gt, ast.NotEq),
    ast.LtE: (ast.Lt, ast.GtE, ast.Eq),
    ast.Gt: (ast.GtE, ast.Lt, ast.NotEq),
    ast.GtE: (ast.Gt, ast.LtE, ast.Eq),
    ast.Eq: (ast.NotEq, ast.LtE, ast.GtE),
    ast.NotEq: (ast.Eq, ast.Lt, ast.Gt),
    ast.In: (ast.NotIn,),
    ast.NotIn: (ast.In,),
}
OPPOSITES = {"min": "max", "max": "min", "any": "all", "all": "any", "sum": "max"}
SOME_OF = ("[1:]", "[:-1]", "[::2]", "[:1]", "[:3]", "[:5]", "[-1:]", "[-3:]", "[-5:]")


def ends_of(choices: Iterable[Any]) -> list[Any]:
    """The first two and the last two."""
    listed = list(choices)
    return listed[:2] + listed[2:][-2:]


def middle_of(choices: Iterable[Any]) -> list[Any]:
    listed = list(choices)
    return listed[max(0, len(listed) // 2 - 2) :][:4]


def first_peak(best: Callable[..., Any], choices: Iterable[Any], **default: Any) -> Any:
    """The best of the choices that come before the first turn for the worse."""
    seen: list[Any] = []
    for choice in choices:
        if seen and best(seen[-1], choice) != choice:
            break
        seen.append(choice)
    return best(seen, **default)


def cache_without(place: int) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """`functools.cache`, with one argument left out of the key."""

    def decorate(function: Callable[..., Any]) -> Callable[..., Any]:
        memo = {}

        def cached(*args: Any) -> Any:
            if (key := args[:place] + args[place + 1 :]) not in memo:
                memo[key] = function(*args)
            return memo[key]

        return cached

    return decorate


# A mutant's source may use these names.
TOOLS = {tool.__name__: tool for tool in (ends_of, middle_of, first_peak, cache_without)}


Changes = Callable[[ast.expr | ast.stmt, str, list[str]], Iterator[ast.AST]]


def mutants(source: str, changes: Changes) -> dict[str, str]:
    """The source of every copy with one change, and that change in words."""
    tree = ast.parse(source)
    original, found = ast.unparse(tree), dict[str, str]()
    variables = _variables(tree)
    for parent, field, node in list(_places(tree)):
        for changed in changes(node, field, variables):
            words = f"line {node.lineno}: {_headline(node)} -> {_headline(changed)}"
            _swap(parent, field, node, changed)
            found.setdefault(ast.unparse(ast.fix_missing_locations(tree)), words)
            _swap(parent, field, changed, node)
    found.pop(original, None)
    return found


def _headline(node: ast.AST) -> str:
    return " ".join(ast.unparse(ast.fix_missing_locations(node)).split())[:150]


def _variables(tree: ast.AST) -> list[str]:
    nodes = list(ast.walk(tree))
    stored = {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    return sorted(stored | {n.arg for n in nodes if isinstance(n, ast.arg)})


def _places(parent: ast.AST) -> Iterator[tuple[ast.AST, str, ast.expr | ast.stmt]]:
    """Each expression and statement that runs, with the node and the field that hold it."""
    for field, value in ast.iter_fields(parent):
        if field in ("annotation", "returns"):
            continue
        for node in value if isinstance(value, list) else [value]:
            if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
                continue  # A docstring.
            if isinstance(node, ast.expr | ast.stmt):
                yield parent, field, node
            if isinstance(node, ast.AST):
                yield from _places(node)


def _swap(parent: ast.AST, field: str, old: ast.AST, new: ast.AST) -> None:
    held = getattr(parent, field)
    if isinstance(held, list):
        held[held.index(old)] = new
    else:
        setattr(parent, field, new)


def small_changes(node: ast.expr | ast.stmt, field: str, variables: list[str]) -> Iterator[ast.AST]:
    if isinstance(node, ast.stmt):
        yield from _statement_changes(node)
        return
    yield from _slips(node, variables)
    for text in _short_cuts(node, field):
        yield ast.parse(text, mode="eval").body


def _statement_changes(node: ast.stmt) -> Iterator[ast.stmt]:
    if not isinstance(node, ast.FunctionDef | ast.ClassDef | ast.Import | ast.ImportFrom):
        yield ast.Pass()
    match node:
        case ast.AugAssign(target, op, value):
            yield ast.Assign([target], value)
            yield from (ast.AugAssign(target, new(), value) for new in OPERATORS.get(type(op), ()))
        case ast.If(test, body, orelse):
            yield ast.If(test, [*body, ast.Break()], orelse)
            yield ast.If(test, body, [*orelse, ast.Break()])
        case ast.While(test, body, orelse):
            yield ast.If(test, body, orelse)


def _slips(node: ast.expr, variables: list[str]) -> Iterator[ast.expr]:
    match node:
        case ast.Constant(bool(truth)):
            yield ast.Constant(not truth)
        case ast.Constant(int(number)):
            yield from (ast.Constant(number + step) for step in (-1, 1))
        case ast.Name(name, ast.Load()) if name in OPPOSITES:
            yield ast.Name(OPPOSITES[name], ast.Load())
        case ast.Name(name, ast.Load()) if name in variables:
            yield from (ast.Name(other, ast.Load()) for other in variables)
            yield from (ast.BinOp(node, op, ast.Constant(1)) for op in (ast.Add(), ast.Sub()))
        case ast.BinOp(left, op, right):
            yield from (left, right)
            yield from (ast.BinOp(left, new(), right) for new in OPERATORS.get(type(op), ()))
        case ast.Compare(left, ops, others):
            for k, old in enumerate(ops):
                for new in OPERATORS.get(type(old), ()):
                    yield ast.Compare(left, [*ops[:k], new(), *ops[k + 1 :]], others)
        case ast.BoolOp(op, values):
            yield from values
            yield ast.BoolOp(ast.And() if isinstance(op, ast.Or) else ast.Or(), values)
        case ast.UnaryOp(operand=operand):
            yield operand
        case ast.Call(args=args):
            yield from args


def _short_cuts(node: ast.expr, field: str) -> Iterator[str]:
    text = ast.unparse(node)
    if field == "iter":
        yield from (f"list({text}){some}" for some in SOME_OF)
        yield from (f"ends_of({text})", f"middle_of({text})")
    elif field in ("test", "ifs"):
        yield from ("True", "False")
    elif field == "decorator_list" and text == "cache":
        yield from (f"cache_without({place})" for place in range(3))
    match node:
        case ast.Call(ast.Name("min" | "max" as best), [choices], keywords):
            yield f"first_peak({best}, {', '.join(map(ast.unparse, [choices, *keywords]))})"
