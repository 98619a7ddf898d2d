"""Which values some code builds its answer from, and whether it ever weighs two outcomes."""

import ast
from collections.abc import Iterable, Iterator
from typing import Any

import networkx as nx

from perfect_play.recording.sites import comparisons, root_of
from perfect_play.runtime.source import tree_of

# What can happen to a value on its way. A choice is also marked "max" or "min".
ADDED, NEGATED, CHOSEN = "added", "negated", "chosen"
Marks = frozenset[str]


def _name(node: ast.expr) -> str:
    """Variables of one name count as one, and `self.memo` as `memo`."""
    return root_of(node).rpartition(".")[2]


class Flows:
    """A graph with an edge from each variable, table or function to those made from its value."""

    def __init__(self, entry: Any, functions: Iterable[Any]) -> None:
        trees = [tree for function in functions if (tree := tree_of(function.__code__))]
        nodes = [node for tree in trees for node in ast.walk(tree)]
        self._functions = {n.name: n for n in nodes if isinstance(n, ast.FunctionDef)}
        self._entry = getattr(entry, "__name__", "")
        self._tables = {_name(n) for n in nodes if isinstance(n, ast.Subscript) and _is_stored(n)}
        self._nodes = nodes
        top = self._functions.get(self._entry)
        self._given = {arg.arg for arg in top.args.args} if top else set()
        self.sorts = any(
            isinstance(n, ast.Call) and _name(n.func) == "sorted" and n.keywords for n in nodes
        )
        self.graph = nx.MultiDiGraph()
        for function in self._functions.values():
            self._block(function.body, function.name, [])

    def _sources(self, node: Any, marks: Marks, cell: str) -> Iterator[tuple[str, Marks]]:
        """What an expression takes its value from. An index only says where to take it."""
        if isinstance(node, ast.Name | ast.Attribute | ast.Subscript):
            is_own_cell = isinstance(node, ast.Subscript) and ast.unparse(node) == cell
            yield _name(node), marks - {CHOSEN} if is_own_cell else marks
        elif isinstance(node, ast.Call) and _name(node.func) in self._functions:
            yield _name(node.func), marks
        elif isinstance(node, ast.Call):
            called = _name(node.func)
            if called in ("max", "min", "any", "all"):
                marks |= {CHOSEN, called}
                yield f"{called}()", marks
            owner = [node.func.value] if isinstance(node.func, ast.Attribute) else []
            for part in owner if called in ("get", "pop") else [*owner, *node.args]:
                yield from self._sources(part, marks, cell)
        elif isinstance(node, ast.BinOp):
            yield from self._sources(node.left, marks | {ADDED}, cell)
            sign = {ADDED, NEGATED} if isinstance(node.op, ast.Sub) else {ADDED}
            yield from self._sources(node.right, marks | sign, cell)
        elif isinstance(node, ast.IfExp):
            if _is_rival(node.body, node.test):
                marks |= {CHOSEN}
            for part in (node.body, node.orelse):
                yield from self._sources(part, marks, cell)
        elif isinstance(node, ast.AST):
            more = {ast.UnaryOp: {ADDED, NEGATED}, ast.BoolOp: {CHOSEN}}.get(type(node), set())
            if isinstance(node, ast.BoolOp) and len(self._outcomes(node, cell)) < 2:
                more = set()
            for child in ast.iter_child_nodes(node):
                yield from self._sources(child, marks | more, cell)

    def _outcomes(self, node: ast.AST, cell: str) -> list[str]:
        """The calls of their functions in an expression, and the cells other than this one."""
        calls = (_name(n.func) for n in ast.walk(node) if isinstance(n, ast.Call))
        cells = [n for n in ast.walk(node) if isinstance(n, ast.Subscript)]
        others = (_name(n) for n in cells if not cell.startswith(ast.unparse(n)))
        return [
            *filter(self._functions.__contains__, calls),
            *filter(self._tables.__contains__, others),
        ]

    def _flow(
        self, value: Any, target: Any, tests: list[ast.expr], marks: Marks = frozenset()
    ) -> None:
        if isinstance(target, ast.Tuple):
            is_paired = isinstance(value, ast.Tuple) and len(value.elts) == len(target.elts)
            for k, part in enumerate(target.elts):
                self._flow(value.elts[k] if is_paired else value, part, tests, marks)
            return
        cell, name = ast.unparse(target), _name(target)
        if any(_is_rival(value, test) for test in tests):
            marks |= {CHOSEN}
        for source, found in self._sources(value, marks, cell):
            self.graph.add_edge(source, name, marks=found)
        for test in tests:
            for source in self._outcomes(test, cell):
                self.graph.add_edge(source, name, marks={CHOSEN})
            for source, _ in self._sources(test, marks, cell) if name in self._functions else ():
                if isinstance(value, ast.Constant):  # The test is the answer.
                    self.graph.add_edge(source, name, marks={CHOSEN})

    def _block(self, statements: list[Any], function: str, tests: list[ast.expr]) -> None:
        for node in statements:
            if isinstance(node, ast.Return) and node.value:
                self._flow(node.value, ast.Name(function), tests)
            elif isinstance(node, ast.AugAssign):
                self._flow(ast.BinOp(node.target, node.op, node.value), node.target, tests)
            elif isinstance(node, ast.Assign | ast.AnnAssign) and node.value:
                for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
                    self._flow(node.value, target, tests)
            elif isinstance(node, ast.For):
                self._flow(node.iter, node.target, [])
            elif isinstance(node, ast.Expr) and isinstance(call := node.value, ast.Call):
                if isinstance(call.func, ast.Attribute) and call.func.attr in ("append", "add"):
                    grown = ast.BinOp(call.func.value, ast.Add(), ast.Constant(1))
                    self._flow(ast.Tuple([grown, *call.args]), ast.Name(_name(call.func.value)), [])
            if not isinstance(node, ast.FunctionDef):
                inner = [*tests, node.test] if isinstance(node, ast.If) else tests
                for field in ("body", "orelse", "handlers"):
                    self._block(getattr(node, field, []), function, inner)

    def _feeding(self) -> Any:
        """The part of the graph that leads to the answer."""
        if self._entry not in self.graph:
            return nx.MultiDiGraph()
        return self.graph.subgraph({self._entry, *nx.ancestors(self.graph, self._entry)})

    def weighs(self) -> bool:
        """Does it choose between results of a recursion, cells of a table, or running totals?"""
        totals = self._feeding().copy()
        totals.remove_nodes_from(self._given - self._tables)  # An input that shrinks is no total.
        chosen = ((names, marks) for names, marks in _loops(totals) if CHOSEN in marks)
        searches = (names for names, marks in _loops(self.graph) if CHOSEN in marks)
        return any(ADDED in marks or names & self._tables for names, marks in chosen) or any(
            names & self._functions.keys() for names in searches
        )

    def blind_lines(self) -> set[int]:
        """Those that compare two items of the input, and follow up only one of two ways on."""

        def is_item(node: ast.expr) -> bool:
            is_cell = isinstance(node, ast.Subscript) and not isinstance(node.slice, ast.Slice)
            return is_cell and _name(node) in self._given

        return {
            node.test.lineno
            for node in self._nodes
            if isinstance(node, ast.If | ast.IfExp)
            and any(is_item(a) and is_item(b) for a, b in comparisons(node.test))
            and self._outcomes(node, "")
        }

    def stops_at_a_failure(self) -> bool:
        """Does it join outcomes by `and` or `all`? Then it leaves moves untried on purpose."""
        ands = (n for n in self._nodes if isinstance(n, ast.BoolOp) and isinstance(n.op, ast.And))
        alls = (n for n in self._nodes if isinstance(n, ast.Call) and _name(n.func) == "all")
        joins = any(sum(bool(self._outcomes(v, "")) for v in n.values) > 1 for n in ands)
        return joins or any(self._outcomes(node, "") for node in alls)

    def accumulates(self) -> bool:
        """Is the answer built up step by step?"""
        return any(ADDED in marks for _, marks in _loops(self._feeding()))

    @property
    def maximises(self) -> bool:
        """Is every choice by `max`?"""
        return {"max()", "min()"} & set(self._feeding()) == {"max()"}

    @property
    def negates(self) -> bool:
        """Is what it chooses then taken from something, as a game's margin is?"""
        graph = self._feeding()
        folds = {"max()", "min()"} & set(graph)
        onward = graph.subgraph(folds.union(*(nx.descendants(graph, fold) for fold in folds)))
        return any(NEGATED in marks for *_, marks in onward.edges(data="marks"))


def _loops(graph: Any) -> Iterator[tuple[set[str], set[str]]]:
    """Each group of values that are made from each other, and what happens to them."""
    for names in nx.strongly_connected_components(graph):
        yield names, set().union(*(m for *_, m in graph.subgraph(names).edges(data="marks")))


def _is_stored(node: ast.Subscript) -> bool:
    return isinstance(node.ctx, ast.Store)


def _is_rival(value: ast.expr, test: ast.expr) -> bool:
    """Is this a `max` or a `min` written out, as in `if score > best: best = score`?"""
    sides = {ast.dump(side) for pair in comparisons(test) for side in pair}
    return not isinstance(value, ast.Constant) and ast.dump(value) in sides
