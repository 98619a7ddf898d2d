"""What the attempt's own runs show: the lines that it reached, and what its variables hold."""

import ast
import re
from collections import defaultdict
from functools import cache
from itertools import islice
from numbers import Number
from types import FrameType
from typing import Any

from perfect_play.tutor.repair.listing import Comprehension, Listing, Scope, header

NUMBER, TRUTH, SEQUENCE, SET, MAPPING, FUNCTION = "number truth sequence set dict function".split()

_GIVES = {
    NUMBER: "len sum abs int ord max min float bit_length bit_count count index",
    TRUTH: "any all bool",
    SEQUENCE: "list tuple sorted reversed range enumerate zip deque bytearray",
    SET: "set frozenset",
}
_SHAPES = {
    TRUTH: ast.Compare | ast.BoolOp,
    SEQUENCE: ast.List | ast.Tuple | ast.ListComp | ast.GeneratorExp,
    SET: ast.Set | ast.SetComp,
    MAPPING: ast.Dict | ast.DictComp,
    FUNCTION: ast.Lambda,
}


def _kind_of(value: Any) -> str:
    kinds = {TRUTH: bool, NUMBER: Number, SET: set | frozenset, MAPPING: dict}
    for kind, types in kinds.items():
        if isinstance(value, types):
            return kind
    return FUNCTION if callable(value) else SEQUENCE if hasattr(value, "__len__") else ""


class Survey:
    """An observer. It keeps edits to the lines that ran, and to values of a fitting kind."""

    def __init__(self) -> None:
        self.reached: set[tuple[str, int]] = set()
        self._kinds: dict[str, set[str]] = defaultdict(set)
        self._looks: dict[tuple[str, int], int] = defaultdict(int)
        self.visible = cache(self._visible)

    def __call__(self, frame: FrameType, event: str, arg: Any) -> None:
        self.reached.add(place := (frame.f_code.co_filename, frame.f_lineno))
        self._looks[place] += 1
        if self._looks[place] < 8:
            for name, value in frame.f_locals.items():
                self._note(name, value)
            for name, value in getattr(frame.f_locals.get("self"), "__dict__", {}).items():
                self._note(f"self.{name}", value)
            if event == "return":
                self._kinds[f"{frame.f_code.co_name}()"].add(_kind_of(arg))

    def _note(self, name: str, value: Any, depth: int = 2) -> None:
        """The kind of `table`, and those of `table[]` and `table[][]`."""
        self._kinds[name].add(_kind_of(value))
        if depth and type(value) in (list, tuple, dict, defaultdict, bytearray):
            for item in islice(value.values() if isinstance(value, dict) else value, 2):
                self._note(f"{name}[]", item, depth - 1)

    def ran(self, listing: Listing, node: ast.AST) -> bool:
        """Could this have had a part in the failure?"""
        statement = listing.statement(node)
        if isinstance(statement, ast.FunctionDef) or not listing.scope(node):
            return True
        if listing.of(statement).startswith("elif"):  # Being passed over may be its part.
            return self.ran(listing, listing.parents[statement])
        return any((listing.filename, line) in self.reached for line in header(statement))

    def kind(self, node: Any) -> str:
        """The kind of an expression's value, or "" if that is not known."""
        if isinstance(node, ast.Constant):
            return _kind_of(node.value)
        if isinstance(node, ast.Name):
            return self.kind_named(node.id)
        if isinstance(node, ast.BinOp):
            return self.kind(node.left).replace(TRUTH, NUMBER) or self.kind(node.right)
        if isinstance(node, ast.UnaryOp):
            return TRUTH if isinstance(node.op, ast.Not) else NUMBER
        if isinstance(node, ast.Subscript) and isinstance(node.slice, ast.Slice):
            return SEQUENCE
        if isinstance(node, ast.Subscript | ast.Attribute):
            return self.kind_named(_path(node))
        if isinstance(node, ast.IfExp):
            return self.kind(node.body) or self.kind(node.orelse)
        if isinstance(node, ast.Call):
            name = getattr(node.func, "id", None) or getattr(node.func, "attr", "")
            given = (kind for kind, names in _GIVES.items() if name in names.split())
            return next(given, "") or self.kind_named(f"{name}()")
        return next((kind for kind, shapes in _SHAPES.items() if isinstance(node, shapes)), "")

    def kind_named(self, name: str) -> str:
        kinds = self._kinds.get(name, set()) - {""}
        kinds = {NUMBER} if kinds == {NUMBER, TRUTH} else kinds
        return next(iter(kinds)) if len(kinds) == 1 else ""

    def may_be(self, node: ast.AST, *kinds: str) -> bool:
        return self.kind(node) in ("", *kinds)

    def names(self, listing: Listing, node: ast.AST, *kinds: str) -> list[str]:
        """The variables in scope at a node, innermost first: all, or those that may be so."""
        names = [n for above in listing.above(node) for n in self.visible(above)]
        return [n for n in dict.fromkeys(names) if not kinds or self.kind_named(n) in ("", *kinds)]

    def _visible(self, node: ast.AST) -> list[str]:
        if isinstance(node, Comprehension):
            return _stored([generator.target for generator in node.generators])
        if not isinstance(node, Scope):
            return []
        parameters = [arg.arg for arg in node.args.args if arg.arg != "self"]
        fields = [name for name in self._kinds if re.fullmatch(r"self\.\w+", name)]
        return parameters + _stored(node.body if isinstance(node.body, list) else []) + fields


def _path(node: ast.expr) -> str:
    return f"{_path(node.value)}[]" if isinstance(node, ast.Subscript) else ast.unparse(node)


def _stored(waiting: list[Any]) -> list[str]:
    names, waiting = [], list(waiting)
    for node in waiting:
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store) and node.id != "_":
            names.append(node.id)
        elif not isinstance(node, Scope | Comprehension | ast.ClassDef):
            waiting += ast.iter_child_nodes(node)
    return names
