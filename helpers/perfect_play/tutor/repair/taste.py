"""What nobody writes on purpose. A change may not add any of it, however well it passes."""

import ast
from collections.abc import Iterator

from perfect_play.tutor.repair.listing import Scope

_IDLE = {
    ast.Add: 0,
    ast.Sub: 0,
    ast.BitOr: 0,
    ast.BitXor: 0,
    ast.Mult: 1,
    ast.FloorDiv: 1,
    ast.Pow: 1,
}


def oddities(tree: ast.Module) -> int:
    """How many there are in some code.

    >>> [oddities(ast.parse(f"a = {b}")) for b in ("a < b", "a < b and True", "a", "(a + 0) * 1")]
    [0, 1, 1, 2]
    """
    return sum(map(_is_odd, ast.walk(tree))) + sum(1 for _ in _hidden(tree, set()))


def _is_odd(node: ast.AST) -> bool:
    match node:
        case ast.BoolOp(values=values):
            return any(map(_is_bool, values))
        case ast.Compare(left=left, comparators=[right]):
            return _alike(left, right) or type(left) is type(right) is ast.Constant
        case ast.BinOp(
            ast.BinOp(_, ast.Add() | ast.Sub(), ast.Constant()),
            ast.Add() | ast.Sub(),
            ast.Constant(),
        ):
            return True
        case ast.BinOp(ast.Constant(2), ast.LShift(), ast.BinOp(_, ast.Sub(), ast.Constant(1))):
            return True
        case ast.BinOp(op=op, right=ast.Constant(value=value)):
            return _IDLE.get(type(op)) == value
        case ast.BinOp(left=left, op=ast.Sub() | ast.BitXor() | ast.FloorDiv(), right=right):
            return _alike(left, right)
        case ast.UnaryOp(op=outer, operand=ast.UnaryOp(op=inner)):
            return type(outer) is type(inner)
        case ast.If(test=ast.Constant()) | ast.IfExp(test=ast.Constant()):
            return True
        case ast.Assign(targets=[target], value=value):
            return _alike(target, value)
        case ast.Expr(value=ast.Name() | ast.BinOp() | ast.Subscript() | ast.Compare()):
            return True
        case ast.For(body=body) | ast.While(body=body) | ast.If(body=body):
            return any(isinstance(s, ast.Return | ast.Break | ast.Continue) for s in body[:-1])
    return False


def _is_bool(node: ast.expr) -> bool:
    return isinstance(node, ast.Constant) and type(node.value) is bool


def _alike(one: ast.expr, other: ast.expr) -> bool:
    return ast.unparse(one) == ast.unparse(other)


def _hidden(node: ast.AST, parameters: set[str]) -> Iterator[str]:
    """Loop variables that take the name of a parameter."""
    if isinstance(node, Scope):
        parameters = parameters | {arg.arg for arg in node.args.args}
    if isinstance(node, ast.For | ast.comprehension):
        names = (part.id for part in ast.walk(node.target) if isinstance(part, ast.Name))
        yield from parameters.intersection(names)
    for child in ast.iter_child_nodes(node):
        yield from _hidden(child, parameters)
