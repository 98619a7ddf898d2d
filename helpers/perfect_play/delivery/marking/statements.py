"""A notebook as top-level statements, and which of them an expression depends on. Nothing runs."""

import ast
import dis
import re
import warnings
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache

from IPython.core.inputtransformer2 import TransformerManager

from perfect_play.runtime.source import first_line, nested

# Magics that only wrap Python code, which still counts without them.
WRAPPER = re.compile(r"(?m)^%%(?:time|timeit|capture|prun)\b.*|(?<![^\n])%time +")
DEFINITION = re.compile(r"(?m)^\s*(?:def|class)\s+(\w+)")
SHOWS = re.compile(
    r"check|compare|display|hint|play|plt|predict|solution|(draw|explore)_\w+|\w+_calls|record_\w+"
)
UNREADABLE = (SyntaxError, ValueError, RecursionError, MemoryError)


@dataclass(frozen=True, eq=False)
class Statement:
    """One statement of a cell, or else a whole cell that Python cannot read."""

    node: ast.stmt | None
    lines: range
    binds: frozenset[str]  # The global names that it sets.
    uses: frozenset[str]  # Those that it reads, at once or when its functions are called.

    @property
    def is_definition(self) -> bool:
        kinds = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef | ast.Import | ast.ImportFrom
        return self.node is None or isinstance(self.node, kinds)

    @property
    def replaces(self) -> bool:
        """Does it always give its names new values?"""
        return self.is_definition or isinstance(self.node, ast.Assign | ast.AnnAssign)


@cache
def read_cell(source: str) -> tuple[str, tuple[Statement, ...]]:
    """A cell as plain Python, with its lines numbered as they were, and its statements."""
    with warnings.catch_warnings(action="ignore"):
        for attempt in (str, _without_magics):
            try:
                text = attempt(source)
                return text, tuple(map(_statement, ast.parse(text).body))
            except UNREADABLE:
                continue
    names = frozenset(DEFINITION.findall(source))
    return text, (Statement(None, range(1, text.count("\n") + 2), names, frozenset()),)


def _without_magics(source: str) -> str:
    source = WRAPPER.sub("", source)
    blank = source[: len(source) - len(source.lstrip())].count("\n")
    return "\n" * blank + str(TransformerManager().transform_cell(source))


def _statement(node: ast.stmt) -> Statement:
    binds, uses = names_of(ast.Module([node], []))
    if isinstance(node, ast.ImportFrom) and node.names[0].name == "*":
        binds.add("*")
    lines = range(first_line(node), (node.end_lineno or node.lineno) + 1)
    return Statement(node, lines, frozenset(binds), frozenset(uses))


def names_of(module: ast.Module) -> tuple[set[str], set[str]]:
    """The global names that some code sets as it runs, and those that it or its functions touch."""
    code = compile(module, "<cell>", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT, dont_inherit=True)
    binds, uses = set(), set()
    for inner in nested(code):
        for step in dis.get_instructions(inner):
            if inner is code and step.opname in ("STORE_NAME", "STORE_GLOBAL"):
                binds.add(step.argval)
            elif step.opname in ("LOAD_NAME", "LOAD_GLOBAL", "STORE_GLOBAL"):
                uses.add(step.argval)
    return binds, uses


def setters(statements: Sequence[Statement], name: str, before: int) -> list[int]:
    """Which statements give a name the value that it has at some place, latest first.

    If none above that place does, the cells must have been run out of order: those below count.
    """
    for indices in (range(before), range(before, len(statements))):
        found = []
        for index in reversed(indices):
            if name in statements[index].binds:
                found.append(index)
                if statements[index].replaces:
                    break
        if found:
            return found
    return []


def needed(statements: Sequence[Statement], names: Iterable[str], before: int) -> set[int]:
    """The statements that must run for these names to be as they are at some place."""
    kept = _reached(statements, {*names, "*"}, before)
    # A table may be filled by a statement that sets no name: `fill(table)`, or just `prepare()`.
    while changers := {
        index
        for index, statement in enumerate(statements[:before])
        if index not in kept and _may_change(statements, index, kept)
    }:
        for index in changers:
            kept |= {index, *_reached(statements, statements[index].uses, index)}
    return kept


def _reached(statements: Sequence[Statement], names: Iterable[str], before: int) -> set[int]:
    kept: set[int] = set()
    waiting = [(name, before) for name in names]
    while waiting:
        for index in set(setters(statements, *waiting.pop())) - kept:
            kept.add(index)
            waiting += [(name, at) for name in statements[index].uses for at in (index, before)]
    return kept


def _may_change(statements: Sequence[Statement], index: int, kept: set[int]) -> bool:
    statement = statements[index]
    if statement.is_definition or any(map(SHOWS.fullmatch, statement.uses)):
        return False
    reached = _reached(statements, statement.uses, index)
    if any(SHOWS.fullmatch(name) for at in reached for name in statements[at].uses):
        return False
    match statement.node:
        case ast.Assign(targets=[ast.Attribute(value=ast.Name(id=owner))]):
            return not kept.isdisjoint(setters(statements, owner, index))
    return any(_holds_data(statements[at]) for at in reached & kept)


def _holds_data(statement: Statement) -> bool:
    """Anything but a definition or a type alias, such as `Pool = frozenset[int]`."""
    match statement.node:
        case ast.Assign(value=ast.Subscript(value=ast.Name(id=kind))):
            return kind not in ("Callable", "Sequence", "dict", "frozenset", "list", "set", "tuple")
    return not statement.is_definition
