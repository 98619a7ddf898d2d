"""What keeps a changed attempt from using up the memory in one step, where no limit can see it.

`[0] * (1 << total)` is one small edit away from `[0] * (1 << n)`. So in every changed
copy, sizes and exponents pass through a bound first.
"""

import ast
import itertools
import math
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from perfect_play.runtime.counting import add_tick

MOST_BITS = 1 << 14
MOST_ITEMS = 1 << 22


def _modest(value: Any) -> Any:
    """Stops `x *= x` and `x += x` in a loop."""
    if value.bit_length() > MOST_BITS if type(value) is int else _length(value) > MOST_ITEMS:
        raise MemoryError
    return value


def _length(value: Any) -> int:
    return len(value) if isinstance(value, list | tuple | str) else 0


def _count(value: Any) -> Any:
    if type(value) is int and value > MOST_ITEMS:
        raise MemoryError
    return value


def _range(*bounds: int) -> range:
    numbers = range(*bounds)
    _count(len(numbers))
    return numbers


def _flat(value: Any) -> Any:
    """Stops `key = (key, key)` in a loop, which soon takes years to hash."""
    if type(value) is tuple and any(type(item) is tuple for item in value):
        raise MemoryError
    return value


def _ending(make: Callable[..., Iterable[Any]]) -> Callable[..., Iterator[Any]]:
    """An iterator that has no end, or none in sight, with one put to it."""
    return lambda *args, **options: itertools.islice(make(*args, **options), MOST_ITEMS // 4)


def _small(function: Callable[..., int]) -> Callable[..., int]:
    """A function whose value is about as long as its last argument is large."""
    return lambda *args: function(*args[:-1], _BITS[args[-1]])


_BITS = {bits: bits for bits in range(MOST_BITS)}  # A look-up is far quicker than a call.
_ENDLESS = "combinations combinations_with_replacement count cycle permutations product repeat"

# What `restrain` puts into the code.
BOUNDS: dict[str, Any] = {"_modest_": _modest, "_count_": _count, "_flat_": _flat, "_bits_": _BITS}
# What a copy gets in place of some of Python's own functions, by the `id` of each.
BOUNDED: dict[int, Any] = {
    id(range): _range,
    id(bytearray): lambda *args: bytearray(*map(_count, args)),
    id(pow): lambda base, power, mod=None: pow(base, power, mod) if mod else base ** _BITS[power],
    **{id(f): _small(f) for f in (math.comb, math.factorial, math.perm)},
    **{id(f): _ending(f) for f in (getattr(itertools, name) for name in _ENDLESS.split())},
}


_HOLDERS = {*ast.stmt.__subclasses__(), *ast.expr.__subclasses__()} - {ast.Name, ast.Constant}
_HOLDERS |= {
    ast.comprehension,
    ast.arguments,
    ast.keyword,
    ast.ExceptHandler,
    ast.match_case,
    ast.withitem,
}


def restrain(tree: ast.Module) -> ast.Module:
    """Put the bounds and the ticks into a tree, in place."""
    waiting: list[Any] = [tree]
    for node in waiting:  # This is quicker than ast.walk, and it runs for every change.
        for child in vars(node).values():
            if type(child) is list:
                waiting += [item for item in child if type(item) in _HOLDERS]
            elif type(child) in _HOLDERS:
                waiting.append(child)
        add_tick(node)
        if type(node) is ast.BinOp:
            node.left, node.right = _bounded(node.op, node.left, node.right)
        elif type(node) is ast.AugAssign:
            node.value = _bounded(node.op, node.target, node.value)[1]
        elif type(node) is ast.Tuple and type(node.ctx) is ast.Load:
            names = [item.id for item in node.elts if type(item) is ast.Name]
            if len(set(names)) < len(names):
                node.elts = [_through("_flat_", i) if type(i) is ast.Name else i for i in node.elts]
    return tree


def _bounded(op: ast.operator, left: Any, right: Any) -> tuple[Any, Any]:
    if isinstance(right, ast.Constant) and not isinstance(op, ast.Pow):
        return left, right
    if isinstance(op, ast.LShift | ast.Pow):
        if isinstance(op, ast.Pow) and not isinstance(left, ast.Constant):
            left = _through("_modest_", left)
        return left, right if isinstance(right, ast.Constant) else _through("_bits_", right)
    if isinstance(op, ast.Mult):
        if isinstance(left, ast.List | ast.Tuple) or type(getattr(left, "value", 0)) is str:
            return left, _through("_count_", right)
        if isinstance(right, ast.List | ast.Tuple):
            return _through("_count_", left), right
        return left, _through("_modest_", right)
    if (
        isinstance(op, ast.Add)
        and isinstance(right, ast.Name)
        and right.id == getattr(left, "id", 0)
    ):
        return left, _through("_modest_", right)
    return left, right


def _through(name: str, node: ast.expr) -> ast.expr:
    bound = ast.copy_location(ast.Name(name, ast.Load()), node)
    if name == "_bits_":
        return ast.copy_location(ast.Subscript(bound, node, ast.Load()), node)
    return ast.copy_location(ast.Call(bound, [node], []), node)
