"""Rewriting code so that its operators and calls go through `bounds.py`, which sees the values."""

import ast
import builtins
import copy
from collections.abc import Callable
from typing import Any

from perfect_play.runtime.bounds import FUNCTIONS, METHODS

_OPERATIONS = {ast.Mult: "times", ast.Pow: "power", ast.LShift: "shift"}
_NAMES = {function.__name__ for function in FUNCTIONS} | METHODS.keys()
_HARMLESS = frozenset(vars(builtins).keys() - _NAMES)
_HOLDERS = {*ast.stmt.__subclasses__(), *ast.expr.__subclasses__()} - {ast.Name, ast.Constant}
_HOLDERS |= {ast.comprehension, ast.arguments, ast.keyword, ast.ExceptHandler, ast.match_case}
_HOLDERS |= {ast.withitem}


def add_bounds(tree: ast.Module, then: Callable[[ast.AST], None] | None = None) -> ast.Module:
    """Change a tree in place. `then` is shown each node too, which saves walking it twice.

    >>> print(ast.unparse(add_bounds(ast.parse("t = [0] * (1 << len(list(orders(row))))"))))
    t = __times__([0], __shift__(1, len(list(__callee__(orders)(row)))))
    """
    harmless = set(_HARMLESS)

    def visit(node: Any) -> Any:  # Quicker than a NodeTransformer, and it runs for every edit.
        if type(node) is ast.FunctionDef:
            harmless.add(node.name)
        for field, child in vars(node).items():
            if type(child) is list:
                child[:] = [visit(item) if type(item) in _HOLDERS else item for item in child]
            elif type(child) in _HOLDERS:
                setattr(node, field, visit(child))
        if then:
            then(node)
        return _bounded(node, harmless)

    visit(tree)
    return tree


def _bounded(node: Any, harmless: set[str]) -> Any:
    kind = type(node)
    if kind is ast.Call:
        called = node.func
        if called.id not in harmless if type(called) is ast.Name else _is_listed(called):
            node.func = _hook("callee", called, called)
    elif kind is ast.For or kind is ast.comprehension:
        match node.iter:  # Each turn of a loop is counted already, and this one is everywhere.
            case ast.Call(func=ast.Call(args=[ast.Name(id="range") as plain])):
                node.iter.func = plain
    elif kind is ast.BinOp and type(node.op) in _OPERATIONS and not _is_small(node):
        return _hook(_OPERATIONS[type(node.op)], node, node.left, node.right)
    elif kind is ast.AugAssign and type(node.op) in _OPERATIONS and _can_be_reread(node.target):
        name = ast.copy_location(ast.Constant(_OPERATIONS[type(node.op)]), node.target)
        target = copy.copy(node.target)
        target.ctx = ast.Load()
        node.value = _hook("operand", node.value, name, target, node.value)
    return node


def _is_listed(called: ast.expr) -> bool:
    return type(called) is ast.Attribute and called.attr in _NAMES


def _is_small(node: ast.BinOp) -> bool:
    """Is it such as `10**9` or `2 * k`, which makes no more than `k + k` does?"""
    a, b = (side.value if type(side) is ast.Constant else None for side in (node.left, node.right))
    if type(a) is int and type(b) is int:
        return b <= 64
    return type(node.op) is ast.Mult and 2 in (a, b)


def _can_be_reread(target: ast.expr) -> bool:
    calls = (part.func for part in ast.walk(target) if isinstance(part, ast.Call))
    return all(getattr(called, "id", "").startswith("__") for called in calls)


def _hook(name: str, at: ast.expr, *args: ast.expr) -> ast.expr:
    hook = ast.copy_location(ast.Name(f"__{name}__", ast.Load()), at)
    return ast.copy_location(ast.Call(hook, list(args), []), at)
