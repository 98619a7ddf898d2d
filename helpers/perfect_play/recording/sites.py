"""Rewrite each statement so that it reports its look-ups and writes, and the values of its parts.

`table[i] = table[i - 1] + x` becomes, in effect,

    log.on(site, table)[i] = log.done(site, log.start(), log.saw(log.on(site, table)[i - 1]) + …)
"""

import ast
import copy
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import count, pairwise
from typing import Any

from perfect_play.runtime.rewriting import LOG, hook

# A call of one of these is shown with its arguments. Any other call is shown by its value.
FOLDS = ("min", "max", "any", "all", "sum", "abs", "sorted")
METHODS = ("add", "append", "get", "setdefault")  # Of a container: those that are recorded.
COMPREHENSIONS = (ast.GeneratorExp, ast.ListComp, ast.SetComp)

Spot = tuple[int | None, ...]
_numbers = count()


@dataclass(frozen=True, eq=False)
class Site:
    """A statement, or a subscript in one. Its variables are named as `scope:name`."""

    statement: ast.stmt
    shown: ast.expr  # The expression that the statement works out.
    uses: tuple[str, ...]  # With the conditions under which it runs.
    binds: tuple[str, ...]
    owner: int  # The statement's own number.
    text: tuple[str, ...]  # The lines of its cell or file.
    filename: str
    name: str = ""  # What is subscripted.
    cell: str = ""  # The subscript, as it is written.
    index: tuple[str, ...] = ()  # The variables that say which cell.
    loop: int = 0  # The line of the outermost loop around it.
    in_order: bool = True  # Whether that loop counts its way through the cells, once.
    stored_here: bool = False  # Whether the same function assigns into what is subscripted.

    @property
    def appends(self) -> bool:
        """Is it a statement such as `row.append(x)`?"""
        called = self.shown.func if isinstance(self.shown, ast.Call) else None
        return isinstance(self.statement, ast.Expr) and getattr(called, "attr", "") == "append"


def spot(node: ast.expr) -> Spot:
    """Where an expression stands in the source."""
    return node.lineno, node.col_offset, node.end_lineno, node.end_col_offset


def parts(node: ast.expr) -> list[ast.expr] | None:
    """The parts of an expression that are shown one by one; None if it is shown by its value."""
    if isinstance(node, ast.Call) and getattr(node.func, "id", "") in FOLDS:
        return [*node.args, *(word.value for word in node.keywords if word.arg != "key")]
    if isinstance(node, ast.Call) and getattr(node.func, "attr", "") == "append":
        return node.args
    if isinstance(node, COMPREHENSIONS):
        return [node.elt]
    opened = (ast.BinOp, ast.UnaryOp, ast.BoolOp, ast.Compare, ast.IfExp, ast.Tuple, ast.List)
    if isinstance(node, opened):
        return [part for part in ast.iter_child_nodes(node) if isinstance(part, ast.expr)]
    return [] if isinstance(node, ast.Constant | ast.Starred | ast.Lambda) else None


def comparisons(node: ast.AST) -> Iterator[tuple[ast.expr, ast.expr]]:
    """The two sides of each `<`, `<=`, `>` and `>=`."""
    for part in ast.walk(node):
        if isinstance(part, ast.Compare):
            sides = pairwise([part.left, *part.comparators])
            for sign, pair in zip(part.ops, sides, strict=True):
                if isinstance(sign, ast.Lt | ast.LtE | ast.Gt | ast.GtE):
                    yield pair


def rivals(node: ast.AST) -> Iterator[ast.expr]:
    """The arguments of each `max` and `min`."""
    for part in ast.walk(node):
        if isinstance(part, ast.Call) and getattr(part.func, "id", "") in ("max", "min"):
            yield from (arg for arg in part.args if not isinstance(arg, ast.Starred))


def root_of(node: ast.expr) -> str:
    """`memo`, for `memo[i][j]` or `memo.setdefault(i, {})[j]`."""
    if isinstance(node, ast.Subscript):
        return root_of(node.value)
    if isinstance(node, ast.Call) and getattr(node.func, "attr", "") in METHODS:
        return root_of(node.func.value)  # type: ignore[attr-defined]
    return ast.unparse(node)


def _stored_to(function: ast.FunctionDef) -> frozenset[str]:
    return frozenset(
        root_of(node)
        for node in ast.walk(function)
        if (isinstance(node, ast.Subscript) and isinstance(node.ctx, ast.Store))
        or (isinstance(node, ast.Call) and getattr(node.func, "attr", "") in ("add", "setdefault"))
    )


def _names(*nodes: ast.AST) -> set[str]:
    return {part.id for node in nodes for part in ast.walk(node) if isinstance(part, ast.Name)}


def _targets(node: ast.AST) -> list[ast.expr]:
    return getattr(node, "targets", [node.target] if hasattr(node, "target") else [])


def _bound(node: ast.AST) -> set[str]:
    stored = (part for target in _targets(node) for part in ast.walk(target))
    return {p.id for p in stored if isinstance(p, ast.Name) and isinstance(p.ctx, ast.Store)}


def _counters(node: ast.AST) -> set[str]:
    """The variables that a number follows. It follows none through a look-up or a remainder."""
    if isinstance(node, ast.Subscript):
        return set()
    if isinstance(node, ast.BinOp):
        is_parity = isinstance(node.op, ast.BitAnd) and isinstance(node.right, ast.Constant)
        if is_parity or isinstance(node.op, ast.Mod):
            return set()
    if isinstance(node, ast.Name):
        return {node.id}
    return set().union(*map(_counters, ast.iter_child_nodes(node)))


def _indices(cell: ast.expr) -> set[str]:
    return (
        _counters(cell.slice) | _indices(cell.value) if isinstance(cell, ast.Subscript) else set()
    )


def _in_order(loop: ast.For | ast.While, cell: ast.expr) -> bool:
    """Does the cell follow this loop's counter, however many assignments lie between?

    If not, the loop sweeps one row again and again, or takes the cells as the input names them.
    Either is meant to read what is only written later.
    """
    steps = [node for node in ast.walk(loop) if isinstance(node, ast.Assign)]
    rows = (step.value for step in steps if root_of(cell) in _bound(step))
    index = _indices(cell).union(*map(_indices, rows))
    for _ in steps:
        index = index.union(*(_counters(step.value) for step in steps if _bound(step) & index))
    if isinstance(loop, ast.While):
        return bool(index & _names(loop.test))
    if "enumerate" in _names(loop.iter):
        return bool(index & _names(getattr(loop.target, "elts", [loop.target])[0]))
    return "range" in _names(loop.iter) and bool(index & _names(loop.target))


class _Expressions(ast.NodeTransformer):
    """Rewrites the expressions of one statement."""

    def __init__(self, site: Site, scope: "_Scope", sites: dict[int, Site]) -> None:
        self.site, self.scope, self.sites = site, scope, sites
        self.leaves = set(self._leaves(site.shown))
        self.leaves |= {spot(side) for pair in comparisons(site.shown) for side in pair}
        self.leaves |= {spot(n) for n in rivals(site.shown) if not isinstance(n, COMPREHENSIONS)}

    def _leaves(self, node: ast.expr) -> Iterator[Spot]:
        inner = parts(node)
        if inner is None:
            yield spot(node)
        for part in inner or ():
            yield from self._leaves(part)

    def _on(self, whole: ast.expr, container: ast.expr) -> ast.expr:
        name, loop = root_of(container), self.scope.loop
        writes = isinstance(whole, ast.Subscript) and isinstance(whole.ctx, ast.Store)
        self.sites[number := next(_numbers)] = replace(
            self.site,
            name=name,
            cell=ast.unparse(whole),
            index=self.scope.own(_names(whole)),
            in_order=not (writes and loop) or _in_order(loop, whole),
            stored_here=name in self.scope.stored,
        )
        return hook("on", whole, number, self.visit(container))

    def visit(self, node: Any) -> Any:
        leaf = isinstance(node, ast.expr) and spot(node) in self.leaves
        if leaf:
            self.leaves.remove(spot(node))
        if isinstance(node, ast.Subscript):
            node.value, node.slice = self._on(node, node.value), self.visit(node.slice)
        elif isinstance(node, ast.Call):
            self._call(node)
        elif isinstance(node, ast.Compare) and isinstance(node.ops[-1], ast.In | ast.NotIn):
            *others, container = node.comparators
            watched = self._on(node, container)
            node.left, node.comparators = self.visit(node.left), [*map(self.visit, others), watched]
        else:
            self.generic_visit(node)
        if isinstance(node, COMPREHENSIONS):
            node.elt = hook("item", node, spot(node), node.elt)
        return hook("saw", node, spot(node), node) if leaf else node

    def _call(self, node: ast.Call) -> None:
        called = node.func
        if isinstance(called, ast.Attribute) and called.attr in METHODS:
            called.value = self._on(called, called.value)
        else:
            node.func = self.visit(called)
        node.args = [self.visit(arg) for arg in node.args]
        node.keywords = [self.visit(word) for word in node.keywords]
        alone = len(node.args) == 1 and not isinstance(node.args[0], ast.Starred)
        if alone and getattr(called, "id", "") in FOLDS:
            node.args = [hook("whole", node, node.args[0])]


@dataclass(frozen=True)
class _Scope:
    """Where a statement stands: in which function, under which conditions and outermost loop."""

    number: int
    text: tuple[str, ...]
    filename: str
    conditions: tuple[str, ...] = ()
    loop: ast.For | ast.While | None = None
    stored: frozenset[str] = frozenset()  # What the function assigns into.

    def own(self, names: Iterable[str]) -> tuple[str, ...]:
        return tuple(f"{self.number}:{name}" for name in sorted(names))


def _block(statements: list[Any], scope: _Scope, sites: dict[int, Site]) -> None:
    for node in statements:
        inner = scope
        if isinstance(node, ast.FunctionDef):
            inner = _Scope(next(_numbers), scope.text, scope.filename, stored=_stored_to(node))
        field = next((f for f in ("test", "iter", "value") if getattr(node, f, None)), "")
        number, loops = next(_numbers), isinstance(node, ast.For | ast.While)
        docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
        if field and not docstring:
            if loops and not scope.loop:
                inner = replace(inner, loop=copy.deepcopy(node))
            _statement(node, field, number, scope, sites)
        for name in ("subject", "guard"):  # In a `match`, these are the tests.
            if test := getattr(node, name, None):
                tested = ast.copy_location(ast.If(test, [], []), test)
                _statement(tested, "test", next(_numbers), scope, sites)
                setattr(node, name, tested.test)
        if isinstance(node, ast.If | ast.While):
            inner = replace(inner, conditions=(*scope.conditions, str(number)))
        for name in ("body", "orelse", "finalbody", "handlers", "cases"):
            _block(getattr(node, name, []), inner, sites)
        if loops:
            node.body.insert(0, ast.Expr(hook("turn", getattr(node, field), number)))
        elif isinstance(node, ast.If) and isinstance(node.body[-1], ast.Continue | ast.Break):
            scope = inner  # What follows runs only if this test fails.


def _statement(node: Any, field: str, number: int, scope: _Scope, sites: dict[int, Site]) -> None:
    original = copy.copy(node)
    if hasattr(node, "body"):
        original.body, original.orelse = [ast.Pass()], []
    original = copy.deepcopy(original)
    shown, bound = getattr(original, field), _bound(node)
    used = _names(original) - (set() if isinstance(node, ast.AugAssign) else bound - _names(shown))
    binds = (str(number),) if field == "test" else scope.own(bound)
    uses = scope.own(used) + (() if bound else scope.conditions)
    loop = scope.loop.lineno if scope.loop else 0
    sites[number] = Site(
        original, shown, uses, binds, number, scope.text, scope.filename, loop=loop
    )
    rewriter = _Expressions(sites[number], scope, sites)
    value = rewriter.visit(getattr(node, field))
    for target in _targets(node):
        rewriter.visit(target)
    if sites[number].appends and len(value.args) == 1:  # It writes before it is over.
        if not isinstance(value.args[0], ast.Starred):
            value.args = [hook("done", shown, number, hook("start", shown), value.args[0])]
    else:
        setattr(node, field, hook("done", shown, number, hook("start", shown), value))


def report_statements(tree: ast.Module, text: str, filename: str) -> dict[int, Site]:
    """Rewrite a cell or a file, and give its sites by number."""
    sites: dict[int, Site] = {}
    _block(tree.body, _Scope(next(_numbers), tuple(text.split("\n")), filename), sites)
    return sites


class _OnlyAccesses(ast.NodeTransformer):
    """Takes the other hooks out again. Each gives back its last argument, or else nothing."""

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        called = node.func
        if isinstance(called, ast.Attribute) and getattr(called.value, "id", "") == LOG:
            if called.attr != "on":
                return node.args[-1] if node.args else ast.Constant(None)
        return node


def report_accesses(tree: ast.Module, text: str, filename: str) -> dict[int, Site]:
    """The same for reads and writes alone, which costs a plain loop nothing."""
    sites = report_statements(tree, text, filename)
    _OnlyAccesses().visit(tree)
    return sites
