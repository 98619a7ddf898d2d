"""One run of one line of the learner's, written out with the real numbers in it."""

import ast
import copy
from collections import Counter
from dataclasses import dataclass
from typing import Any

from perfect_play.recording.copies import is_readable
from perfect_play.recording.sites import (
    COMPREHENSIONS,
    Site,
    Spot,
    comparisons,
    parts,
    rivals,
    spot,
)
from perfect_play.runtime.values import show

Seen = list[tuple[Spot, Any]]
MOST_ITEMS = 12
LONGEST_VALUE = 48


@dataclass(eq=False)
class Line:
    """A statement as it ran once."""

    site: Site
    seen: Seen  # The value of each part, in the order in which they were worked out.
    value: Any
    began: int  # Times in the trace.
    time: int
    helper: "Line | None" = None  # The `return` that gave the whole value.

    @property
    def number(self) -> int:
        return self.site.statement.lineno

    @property
    def is_test(self) -> bool:
        return isinstance(self.site.statement, ast.If | ast.While)

    @property
    def returns(self) -> bool:
        return isinstance(self.site.statement, ast.Return)

    @property
    def answers(self) -> bool:
        """Does it return something, or print it?"""
        return self.returns or getattr(getattr(self.site.shown, "func", None), "id", "") == "print"

    def compared(self) -> list[tuple[Any, Any]]:
        """The two values that each `<` or `>` was last given."""
        values = dict(self.seen)
        spots = ((spot(a), spot(b)) for a, b in comparisons(self.site.shown))
        return [(values[a], values[b]) for a, b in spots if a in values and b in values]

    def options(self) -> list[Any]:
        """What its `max` and `min` were given to choose from."""
        spots = set(map(spot, rivals(self.site.shown)))
        given = (value for where, value in self.seen if where in spots)
        return [item for value in given for item in (value if type(value) is list else [value])]

    @property
    def source(self) -> str:
        """The statement as it was typed, on one line and without its body."""
        statement, shown = self.site.statement, self.site.shown
        last = shown if hasattr(statement, "body") else statement
        typed = [line.encode() for line in self.site.text[statement.lineno - 1 : last.end_lineno]]
        if last is statement:
            typed[-1] = typed[-1][: last.end_col_offset]
        typed[0] = typed[0][statement.col_offset :]
        text = " ".join(line.decode().strip().rstrip("\\") for line in typed)
        if "#" in text or (last is shown and not text.endswith(":")):
            return ast.unparse(statement).partition("\n")[0]
        return text.replace("( ", "(").replace(" )", ")")

    def expression(self) -> str:
        """What it worked out, such as `max(1 - 5, 5 - 1)`."""
        return ast.unparse(_filled(self.site.shown, self.seen))

    def filled(self) -> str:
        """The whole statement, such as `best = min(7, 2 + 3)`."""
        statement = self.site.statement
        field = next(name for name, part in ast.iter_fields(statement) if part is self.site.shown)
        filled = copy.copy(statement)
        setattr(filled, field, _filled(self.site.shown, self.seen))
        return ast.unparse(filled).partition("\n")[0]

    def inputs(self, table: str) -> list[str]:
        """What it took from other lists than the table: `row[i] is 5`."""
        nodes = {spot(n): n for n in ast.walk(self.site.shown) if isinstance(n, ast.Subscript)}
        once = Counter(where for where, _ in self.seen)
        found = ((ast.unparse(nodes[w]), v) for w, v in self.seen if w in nodes and once[w] == 1)
        return [f"{text} is {show(v)}" for text, v in found if not text.startswith(f"{table}[")]

    def writing(self, cell: str, value: Any) -> str:
        """The statement as a write of `value` to a cell, with a helper's own `return` put in."""
        statement, shown = self.site.statement, self.site.shown
        if isinstance(statement, ast.AugAssign) and _is_one_cell(statement.target):
            sign = ast.unparse(ast.AugAssign(ast.Name("_"), statement.op, ast.Name("_")))
            return f"{cell}{sign.strip('_')}{self.expression()}"
        if isinstance(statement, ast.Expr) and isinstance(shown, ast.Call) and parts(shown):
            return self.filled()
        if isinstance(statement, ast.Return):
            return f"{cell} = {(self.helper or self).expression()}"
        targets = getattr(statement, "targets", ())
        if not targets or not all(_is_one_cell(target) for target in targets):
            return f"{cell} = {show(value)}"
        return f"{cell} = {(self.helper or self).expression()}"


def _is_one_cell(target: ast.expr) -> bool:
    many = any(isinstance(part, ast.Slice) for part in ast.walk(target))
    return not many and not isinstance(target, ast.Tuple | ast.List)


def _filled(node: ast.expr, seen: Seen, signed: bool = True) -> ast.expr:
    """The expression with values for its parts. A part that never ran keeps its own words."""
    inner, here = parts(node), spot(node)
    if inner is None:
        values = [value for where, value in seen if where == here][:1]
        if not values or not is_readable(values[0]) or len(text := show(values[0])) > LONGEST_VALUE:
            return node
        return ast.Name(f"({text})" if text[0] == "-" and not signed else text)
    if isinstance(node, COMPREHENSIONS):
        ends = [k for k, (where, _) in enumerate(seen) if where == here]
        spans = list(zip([0, *ends], ends, strict=False))
        items = [_filled(node.elt, seen[a:b]) for a, b in spans[:MOST_ITEMS]]
        return ast.List([*items, ast.Name("…")] if len(spans) > MOST_ITEMS else items)
    if isinstance(node, ast.IfExp):
        ran = {where for where, _ in seen}
        for branch in (node.body, node.orelse):
            if any(spot(part) in ran for part in ast.walk(branch) if isinstance(part, ast.expr)):
                return _filled(branch, seen, signed)

    def swapped(part: Any) -> Any:
        if isinstance(part, list):
            return [swapped(each) for each in part]
        if isinstance(part, ast.keyword):
            return ast.keyword(part.arg, swapped(part.value))
        if part not in inner:
            return part
        bare = not isinstance(node, ast.BinOp | ast.UnaryOp)
        if isinstance(node, ast.BinOp) and part is node.left:
            bare = not isinstance(node.op, ast.Pow)
        return _filled(part, seen, bare)

    return type(node)(**{name: swapped(part) for name, part in ast.iter_fields(node)})
