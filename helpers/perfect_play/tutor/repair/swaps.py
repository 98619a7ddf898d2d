"""Edits for something mistyped: an operator, a number, a name, an order, a bracket."""

import ast
import difflib
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations
from typing import Any

from perfect_play.tutor.ideas.patterns import MODULI
from perfect_play.tutor.repair.costs import EVERYWHERE, MOST_GUESSES, NEXT_GUESS, Slip
from perfect_play.tutor.repair.listing import Edit, Listing, held
from perfect_play.tutor.repair.survey import FUNCTION, Survey

# What may have been meant in place of each, the likeliest first.
OPERATORS: dict[type, tuple[str, ...]] = {
    ast.Add: ("+", "-", "*", "|", "^"),
    ast.Sub: ("-", "+", "|", "^", "//", "%", "*"),
    ast.Mult: ("*", "+", "**", "//", "<<"),
    ast.Div: ("/", "//", "%", "*"),
    ast.FloorDiv: ("//", "%", "/", "*", "-"),
    ast.Mod: ("%", "//", "-", "&"),
    ast.Pow: ("**", "<<", "*"),
    ast.LShift: ("<<", ">>", "**", "*"),
    ast.RShift: (">>", "<<", "&"),
    ast.BitOr: ("|", "&", "^", "-", "+", "or"),
    ast.BitAnd: ("&", "|", "^", ">>", "-", "and", "%"),
    ast.BitXor: ("^", "|", "**", "&", "-"),
    ast.And: ("and", "or", "&"),
    ast.Or: ("or", "and", "|"),
    ast.Lt: ("<", "<=", ">", ">=", "==", "!=", "<<"),
    ast.LtE: ("<=", "<", ">=", "==", ">", "!="),
    ast.Gt: (">", ">=", "<", "<=", "==", "!=", ">>"),
    ast.GtE: (">=", ">", "<=", "==", "<", "!="),
    ast.Eq: ("==", "!=", "<=", ">=", "<", ">", "in"),
    ast.NotEq: ("!=", "==", "<", ">", "<=", ">="),
    ast.Is: ("is", "is not", "=="),
    ast.IsNot: ("is not", "is", "!="),
    ast.In: ("in", "not in"),
    ast.NotIn: ("not in", "in"),
}
FAMILIES = [
    "min max sum",
    "any all sum",
    "len sum max",
    "frozenset tuple set list sorted",
    "sorted reversed",
    "range enumerate",
    "combinations permutations product",
    "popleft pop",
    "append appendleft extend add update",
    "remove add discard pop",
    "union difference intersection",
    "keys values items",
    "bit_length bit_count",
    "sort reverse",
    "cache lru_cache(None)",
    "bisect_left bisect_right",
    "list deque",
    "range xrange",
]
LARGE = r"-?\s*(float\(.-?inf.\)|(math\.)?inf|(10\s*\*\*|1\s*<<|1e)\s*\d+|\d{3,})"
Operation = ast.BinOp | ast.BoolOp | ast.Compare | ast.UnaryOp


def swaps(listing: Listing, survey: Survey) -> Iterator[Edit]:
    """Each of these edits at each place; and where a statement repeats a slip, at all at once."""
    repeated: dict[tuple[Any, ...], list[Edit]] = defaultdict(list)
    for node in listing.nodes():
        if not isinstance(node, ast.expr | ast.AugAssign) or not survey.ran(listing, node):
            continue
        for edit in (*_operators(listing, node), *_names(listing, survey, node)):
            yield edit
            (start, end, new), *_ = edit.patches
            right = getattr(node, "right", None)
            key = listing.statement(node), listing.text[start:end], new, type(right)
            repeated[key].append(edit)
        yield from _constants(listing, node)
        yield from _orders(listing, node)
        yield from _brackets(listing, node)
    for edits in repeated.values():
        if len(edits) > 1:
            patches = tuple(patch for edit in edits for patch in edit.patches)
            yield replace(edits[0], extra=edits[0].extra + EVERYWHERE, patches=patches)


def _operators(listing: Listing, node: Any) -> Iterator[Edit]:
    if isinstance(node, ast.BinOp):
        operands, ops = [node.left, node.right], [node.op]
    elif isinstance(node, ast.AugAssign):
        operands, ops = [node.target, node.value], [node.op]
    elif isinstance(node, ast.BoolOp):
        operands, ops = node.values, [node.op] * len(node.values)  # type: ignore[list-item]
    elif isinstance(node, ast.Compare):
        operands, ops = [node.left, *node.comparators], node.ops  # type: ignore[assignment]
    else:
        return
    for left, op, right in zip(operands, ops, operands[1:], strict=False):
        old, *others = OPERATORS.get(type(op), ("@",))
        start, end = listing.span(left)[1], listing.span(right)[0]
        if found := re.search(re.escape(old).replace(r"\ ", r"\s+"), listing.text[start:end]):
            line = listing.text.count("\n", 0, start + found.start()) + 1
            for rank, new in enumerate(others):
                new = f" {new} " if new[0].isalpha() and not found[0][0].isalpha() else new
                patch = start + found.start(), start + found.end(), new
                yield Edit(Slip.OPERATOR, line, (patch,), NEXT_GUESS * min(rank, MOST_GUESSES))


def _names(listing: Listing, survey: Survey, node: Any) -> Iterator[Edit]:
    if not isinstance(node, ast.Name | ast.Attribute):
        return
    old = node.id if isinstance(node, ast.Name) else node.attr
    end = listing.span(node)[1]

    def rename(slip: Slip, new: str) -> Edit:
        return Edit(slip, node.end_lineno or 0, ((end - len(old), end, new),))

    for family in map(str.split, FAMILIES):
        for new in family if old in family else ():
            if new != old:
                yield rename(Slip.TWIN if {old, new} == set(family[:2]) else Slip.RELATIVE, new)
    everything = list(listing.nodes())
    functions = [n.name for n in everything if isinstance(n, ast.FunctionDef)]
    if isinstance(node, ast.Attribute):
        if getattr(node.value, "id", "") == "self":
            own = (n.attr for n in everything if isinstance(n, ast.Attribute))
            yield from (
                rename(Slip.VARIABLE, new)
                for new in dict.fromkeys([*own, *functions])
                if new != old
            )
            yield listing.replace(Slip.VARIABLE, node, old)
        return
    variables = survey.names(listing, node)
    if old in functions or survey.kind(node) == FUNCTION:
        yield from (rename(Slip.VARIABLE, new) for new in functions if new != old)
    elif old in variables:
        kinds = filter(None, [survey.kind(node)])
        fitting = survey.names(listing, node, *kinds)
        yield from (rename(Slip.VARIABLE, new) for new in fitting if new != old)
    elif old not in " ".join(FAMILIES).split():  # It may be misspelt, or left over from elsewhere.
        known = [*variables, *functions, "True", "False", "None", *" ".join(FAMILIES).split()]
        close = difflib.get_close_matches(old, known)
        yield from (rename(Slip.SPELLING, new) for new in close)
        is_called = node is getattr(listing.parents[node], "func", None)
        yield from (rename(Slip.VARIABLE, new) for new in (functions if is_called else variables))
    if "self" in listing.text and old != "self":
        yield rename(Slip.VARIABLE, f"self.{old}")


def _constants(listing: Listing, node: Any) -> Iterator[Edit]:
    text, parent = listing.of(node), listing.parents[node]
    if not isinstance(parent, ast.UnaryOp | ast.Expr):
        for slip, others in _other_constants(text, isinstance(parent, ast.Compare)).items():
            yield from (listing.replace(slip, node, new) for new in others if new != text)
        if _is_word(node) and listing.is_program:
            spellings = (node.value.capitalize(), node.value.upper(), node.value.lower())
            others = [other.value for other in listing.nodes() if _is_word(other)]
            for new in dict.fromkeys([*spellings, *others[:8]]):
                yield listing.replace(Slip.WORD, node, repr(new))


def _is_word(node: Any) -> bool:
    return isinstance(node, ast.Constant) and type(node.value) is str and node.value.isalpha()


def _other_constants(text: str, is_compared: bool) -> dict[Slip, list[str]]:
    infinities = ['float("inf")', 'float("-inf")']
    larger = [str(int(text) * times) for times in (2, 10)] if text.isdecimal() else ["10**18"]
    if re.fullmatch(LARGE, text, re.IGNORECASE):
        return {
            Slip.MODULUS: difflib.get_close_matches(text, map(str, MODULI), cutoff=0.8),
            Slip.NEXT_NUMBER: [str(int(text) + by) for by in (1, -1)] if text.isdecimal() else [],
            Slip.OPPOSITE: [text[1:] if text[0] == "-" else f"-{text}"],
            Slip.START: ["0", infinities[0]],
            Slip.SMALL_BOUND: larger,
            Slip.RARE_START: ["-1", "1", "10**9 + 7"],
        }
    if re.fullmatch(r"-?\d+", text):
        number = int(text)
        quoted = [f'"{number}"'] if is_compared else []
        return {
            Slip.NEXT_NUMBER: [str(number + 1), str(number - 1)],
            Slip.SMALL_BOUND: larger if number >= 10 else [],
            Slip.START: ["0", "1", "-1", str(-number), *quoted, *infinities],
            Slip.RARE_START: ["None", "2"],
        }
    if text in ("True", "False", "None"):
        return {Slip.OPPOSITE: ["True", "False"], Slip.START: ["None", "0"], Slip.RARE_START: ["1"]}
    if text in ("{}", "[]", "()", "set()"):
        seeded = ["[0]", "{0}", "[1]", "[False]", "[True]", "defaultdict(int)"]
        return {Slip.START: ["{}", "[]", "set()"], Slip.RARE_START: [*seeded, "()", "0", "None"]}
    if re.fullmatch(r"""['"][01]['"]""", text):
        return {Slip.OPPOSITE: [text.translate(str.maketrans("01", "10")), text[1]]}
    return {}


def _orders(listing: Listing, node: Any) -> Iterator[Edit]:
    """Two things the wrong way round."""
    parts: list[Any] = []
    if isinstance(node, ast.Call):
        parts = node.args
    elif isinstance(node, ast.Tuple | ast.List):
        parts = node.elts
    elif isinstance(node, ast.BinOp):
        parts = [node.left, node.right]
    elif isinstance(node, ast.BoolOp):
        parts = node.values
    elif isinstance(node, ast.IfExp):
        parts = [node.body, node.orelse]
    elif isinstance(node, ast.Subscript) and isinstance(node.value, ast.Subscript):
        parts = [node.value.slice, node.slice]
    for a, b in combinations(parts[:5], 2):
        first, second = (listing.replace(Slip.ORDER, x, listing.of(y)) for x, y in ((a, b), (b, a)))
        yield Edit(Slip.ORDER, a.lineno, first.patches + second.patches)
    if isinstance(node, ast.Subscript) and isinstance(node.slice, ast.Tuple):
        indices = "".join(f"[{listing.of(index)}]" for index in node.slice.elts)
        yield listing.replace(Slip.BRACKET_PLACE, node, listing.of(node.value) + indices)
    if isinstance(node, ast.Call) and len(node.args) == 1 and not node.keywords:
        yield listing.replace(
            Slip.BRACKET_PLACE, node, f"{listing.of(node.func)}[{listing.of(node.args[0])}]"
        )
    if isinstance(node, ast.Subscript):
        yield listing.replace(
            Slip.BRACKET_PLACE, node, f"{listing.of(node.value)}({listing.of(node.slice)})"
        )


def _brackets(listing: Listing, node: Any) -> Iterator[Edit]:
    parent = listing.parents[node]
    if isinstance(node, ast.Call) and node.args and isinstance(node.args[-1], ast.BinOp):
        # len(row - 1), for len(row) - 1
        inside, (start, end) = listing.outer_span(node.args[-1].left)[1], listing.span(node)
        text = listing.text
        yield listing.replace(
            Slip.BRACKET_PLACE, node, f"{text[start:inside]}){text[inside : end - 1]}"
        )
    if isinstance(node, ast.BinOp) and isinstance(node.left, ast.Call | ast.Subscript):
        # range(n) + 1, for range(n + 1)
        inside, end = listing.span(node.left)[1], listing.span(node)[1]
        rest = listing.text[inside:end] + listing.text[inside - 1]
        yield Edit(Slip.BRACKET_PLACE, node.lineno, ((inside - 1, end, rest),))
    if not isinstance(node, Operation | ast.IfExp):
        return
    start, end = listing.outer_span(node)
    bracketed = (start, end) != listing.span(node)
    if isinstance(parent, Operation | ast.IfExp):
        if not bracketed:
            return
        yield Edit(Slip.BRACKETS, node.lineno, ((start, start + 1, ""), (end - 1, end, "")))
    operands = list(_operands(listing, node))
    for (start, _), (_, end) in combinations(operands, 2):
        line = listing.text.count("\n", 0, start) + 1
        yield Edit(Slip.BRACKETS, line, ((start, end, held(listing.text[start:end])),))


def _operands(listing: Listing, node: ast.AST) -> Iterator[tuple[int, int]]:
    """The pieces of a chain of operators, as far as it goes without brackets."""
    parts = [part for part in ast.iter_child_nodes(node) if isinstance(part, ast.expr)]
    for part in sorted(parts, key=listing.span):
        is_bare = listing.outer_span(part) == listing.span(part)
        if isinstance(part, Operation | ast.IfExp) and is_bare:
            if isinstance(part, ast.UnaryOp):
                yield listing.span(part)  # A bracket may open before the `not`, or after it.
            yield from _operands(listing, part)
        else:
            yield listing.outer_span(part)
