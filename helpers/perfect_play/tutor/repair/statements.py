"""Edits to statements: one of the wrong form, in the wrong place, too many or missing."""

import ast
import re
import textwrap
from collections.abc import Iterator
from itertools import combinations
from typing import Any, NamedTuple

from perfect_play.runtime.source import first_line
from perfect_play.tutor.repair.listing import Edit, Listing, Patch, header, held
from perfect_play.tutor.repair.omissions import tests
from perfect_play.tutor.repair.survey import MAPPING, NUMBER, SEQUENCE, SET, TRUTH, Survey

UNDO = {".add(": ".remove(", "+=": "-=", "-=": "+=", "|=": "^=", "= True": "= False", "= 1": "= 0"}
UNDO |= {"= False": "= True", ".remove(": ".add(", "^=": "^="}


class Slot(NamedTuple):
    """A place between statements."""

    offset: int
    indent: str
    owner: Any  # The statement whose block this is.
    function: ast.FunctionDef
    before: ast.stmt | None
    after: ast.stmt | None

    def patch(self, listing: Listing, text: str) -> Patch:
        lines = textwrap.indent(textwrap.dedent(text).rstrip(), self.indent) + "\n"
        return self.offset, self.offset, "\n" * (listing.text[self.offset - 1] != "\n") + lines

    def adding(self, listing: Listing, cost: float, text: str) -> Edit:
        """The line to look near is the one that follows, or else the last of the block."""
        line = first_line(self.after) if self.after else getattr(self.before, "end_lineno", 0)
        return Edit(cost, line, (self.patch(listing, text),), missing=True)


def slots(listing: Listing) -> list[Slot]:
    """Every place inside a function where a statement could go."""
    found = []
    for owner in listing.nodes():
        function = owner if isinstance(owner, ast.FunctionDef) else listing.scope(owner)
        for block in _blocks(owner) if isinstance(function, ast.FunctionDef) else ():
            indent = listing.indent(block[0])
            if indent is None or listing.of(block[0]).startswith("elif"):
                continue
            for before, after in zip([None, *block], [*block, None], strict=True):
                offset = listing.rows(before)[1] if before else listing.rows(block[0])[0]
                ends = isinstance(before, ast.Return | ast.Break | ast.Continue)
                is_docstring = not before and isinstance(getattr(after, "value", 0), ast.Constant)
                if not ends and not (is_docstring and isinstance(after, ast.Expr)):
                    found.append(Slot(offset, indent, owner, function, before, after))
    return found


def _blocks(node: Any) -> list[list[ast.stmt]]:
    blocks = (getattr(node, name, None) for name in ("body", "orelse", "finalbody"))
    return [block for block in blocks if isinstance(block, list) and block]


def statements(listing: Listing, survey: Survey) -> Iterator[Edit]:
    """All such edits."""
    places = slots(listing)
    for node in listing.nodes():
        if isinstance(node, ast.stmt):
            yield from _moves(listing, node, places)
            yield from _resets(listing, node, places)
            if survey.ran(listing, node):
                yield from (
                    listing.replace(c, node, new) for c, new in _forms(listing, survey, node)
                )
                yield from _keywords(listing, node)
    yield from _keys(listing, survey)
    yield from _additions(listing, survey, places)


def _forms(listing: Listing, survey: Survey, node: Any) -> Iterator[tuple[float, str]]:
    """The same parts, in a statement of another form."""
    value = listing.of(node.value) if getattr(node, "value", None) else ""
    targets = getattr(node, "targets", None) or [getattr(node, "target", None)]
    if isinstance(node, ast.Assign | ast.AugAssign) and len(targets) == 1:
        target = listing.of(targets[0])
        yield from ((1.6, f"{target} {op} {value}") for op in ("=", "+=", "|=", "-="))
        yield from ((1.8, f"{target} = {best}({target}, {value})") for best in ("max", "min"))
        yield from ((2.1, f"{target} = {target} {op} {held(value)}") for op in ("or", "and"))
        yield from ((2.4, f"{target}.{verb}({value})") for verb in ("append", "add"))
        yield from ((2.4, new) for new in (value, f"return {value}", f"{target} *= {value}"))
    elif isinstance(node, ast.Expr) and not isinstance(node.value, ast.Constant):
        yield 1.2, f"return {value}"
        if isinstance(node.value, ast.Compare):
            yield 1, value.replace("==", "=", 1)
        arguments = [listing.of(argument) for argument in getattr(node.value, "args", ())]
        if value.startswith("print(") and arguments:
            yield 1, f"return {arguments[-1]}"
        elif isinstance(node.value, ast.Attribute):
            yield 1, f"{value}()"
        else:
            names = survey.names(listing, node)
            yield from ((2, f"{name} {op} {value}") for name in names for op in ("=", "+="))
    if isinstance(node, ast.Return | ast.Break | ast.Continue | ast.Pass):
        yield from ((1.7, new) for new in ("continue", "break"))
        if not value:
            yield from ((2, f"return {new}") for new in ("True", "False", "0", "1"))
        for name in survey.names(listing, node):
            yield from ((3.4, f"{name} {op} {value}") for op in ("=", "+=") if value)
            yield 2.6, f"return {name}"


def _keywords(listing: Listing, node: Any) -> Iterator[Edit]:
    start = listing.span(node)[0]
    word = re.match(r"\w*", listing.text[start:])
    old = word[0] if word else ""
    others = {"if": ("while", "elif"), "elif": ("if",), "while": ("if",), "async": ("",)}
    for new in others.get(old, ()):
        end = start + len(old) + (not new)
        yield Edit(1.6, node.lineno, ((start, end, new),))
    inner = [child for child in getattr(node, "body", ()) if isinstance(child, ast.For)]
    if isinstance(node, ast.For) and inner:  # Two loops, nested the wrong way round.
        a, b = ((listing.span(n.target)[0], listing.span(n.iter)[1]) for n in (node, inner[0]))
        text = listing.text
        if listing.of(node.target) not in re.findall(r"\w+", listing.of(inner[0].iter)):
            yield Edit(2.3, node.lineno, ((*a, text[b[0] : b[1]]), (*b, text[a[0] : a[1]])))
    if isinstance(node, ast.FunctionDef):
        for first, second in combinations(node.args.args, 2):
            names = listing.of(first), listing.of(second)
            patches = (*listing.span(first), names[1]), (*listing.span(second), names[0])
            yield Edit(2.7, node.lineno, patches)
        if isinstance(listing.parents[node], ast.ClassDef) and node.args.args:
            start = listing.span(node.args.args[0])[0]
            yield Edit(1.5, node.lineno, ((start, start, "self, "),))
        for decorator in node.decorator_list:
            line = decorator.lineno
            yield Edit(2.4, line, ((listing.start_of(line), listing.start_of(line + 1), ""),))
    if getattr(node, "orelse", None) and listing.indent(node) is not None:
        start, end = listing.rows(node.body[-1])[1], listing.rows(node)[1]
        line = listing.text.count("\n", 0, listing.text.find("el", start)) + 1
        yield Edit(2.2, line, ((start, end, ""),))
        if not listing.of(node.orelse[0]).startswith("elif"):
            block = textwrap.dedent(listing.text[listing.rows(node.orelse[0])[0] : end])
            for outer in (node, *listing.above(node)):  # The `else` belongs after the block.
                if isinstance(outer, ast.If | ast.For | ast.While):
                    at, indent = listing.rows(outer)[1], listing.indent(outer) or ""
                    moved = (at, at, textwrap.indent(block, indent))
                    yield Edit(1.9, node.orelse[0].lineno, ((start, end, ""), moved))


def _moves(listing: Listing, node: ast.stmt, places: list[Slot]) -> Iterator[Edit]:
    """Indenting a statement is moving it to the next place that takes no other line past it."""
    if listing.indent(node) is None or isinstance(node, ast.FunctionDef | ast.ClassDef):
        return
    block = next(block for block in _blocks(listing.parents[node]) if node in block)
    is_simple = not _blocks(node)
    if listing.scope(node) and not isinstance(getattr(node, "value", 0), ast.Constant):
        rest = "" if len(block) > 1 else f"{listing.indent(node)}pass\n"
        yield Edit(2.7 if is_simple else 3, node.lineno, ((*listing.rows(node), rest),))
    for last in dict.fromkeys([node, block[-1]]):
        start, end = listing.rows(node, last)
        for slot in places:
            if start < slot.offset < end or node in (slot.before, slot.after, slot.owner):
                continue
            passed = listing.text[slot.offset : start] + listing.text[end : slot.offset]
            passed_lines = len(re.findall(r"(?m)^\s*[^\s#]", passed))
            if passed_lines and last is not node or node in listing.above(slot.owner):
                continue
            cost = 1.4 if not passed_lines else min(2.8, 2.2 + 0.1 * passed_lines)
            cost += 0.3 * (not is_simple) + 0.3 * (last is not node)
            patches = (start, end, ""), slot.patch(listing, listing.text[start:end])
            yield Edit(cost, node.lineno, patches)


def _resets(listing: Listing, node: Any, places: list[Slot]) -> Iterator[Edit]:
    """Something that outlives the call: a default argument, a class attribute, a cache."""
    openings = [slot for slot in places if slot.owner is slot.function]
    openings = list({slot.function: slot for slot in openings[::-1]}.values())
    if isinstance(node, ast.FunctionDef):
        for parameter, default in zip(node.args.args[::-1], node.args.defaults[::-1], strict=False):
            name, fresh = parameter.arg, listing.of(default)
            for slot in openings:
                if slot.function is node and not isinstance(default, ast.Constant):
                    made = slot.patch(listing, f"if {name} is None:\n    {name} = {fresh}")
                    yield Edit(1, default.lineno, ((*listing.span(default), "None"), made))
        resets = [f"{node.name}.cache_clear()"] if node.decorator_list else []
    elif isinstance(node, ast.Assign | ast.AnnAssign) and not listing.scope(node) and node.value:
        name = listing.of(node.targets[0] if isinstance(node, ast.Assign) else node.target)
        resets = [f"self.{name} = {listing.of(node.value)}", f"{name}.clear()"]
    else:
        return
    for slot in openings:
        for reset in resets:
            yield Edit(2.5, first_line(node), (slot.patch(listing, reset),))


def _keys(listing: Listing, survey: Survey) -> Iterator[Edit]:
    """A key that leaves something out has to change wherever it is used."""
    uses: dict[tuple[str, Any], list[Any]] = {}
    for node in listing.nodes():
        holder: Any = None
        key: Any = None
        if isinstance(node, ast.Subscript):
            holder, key = node.value, node.slice
        elif isinstance(node, ast.Compare) and isinstance(node.ops[0], ast.In | ast.NotIn):
            holder, key = node.comparators[0], node.left
        elif isinstance(node, ast.Call) and getattr(node.func, "attr", "") in ("get", "add"):
            holder, key = getattr(node.func, "value", None), next(iter(node.args), None)
        elif isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Name):
            holder, key = node.targets[0], node.value if "key" in node.targets[0].id else None
        if key and holder and not isinstance(key, ast.Slice):
            uses.setdefault((listing.of(holder), listing.scope(node)), []).append(key)
    for keys in uses.values():
        for text in dict.fromkeys(map(ast.unparse, keys)):
            alike = [key for key in keys if ast.unparse(key) == text]
            if len(alike) == 1 and not isinstance(listing.parents[alike[0]], ast.Assign):
                continue
            names, inner = survey.names(listing, alike[0]), text.removeprefix("(").removesuffix(")")
            inner = inner if isinstance(alike[0], ast.Tuple) else text
            holder = listing.parents[alike[0]]
            is_memo = len(alike) > 2 or isinstance(holder, ast.Assign | ast.Compare)
            held_ones = survey.names(listing, alike[0], SEQUENCE, SET)
            parts = [
                *names,
                *(f"{kind}({n})" for n in held_ones for kind in ("tuple", "frozenset")),
            ]
            for new in (*parts, *(f"({inner}, {part})" for part in parts)):
                patches = tuple((*listing.span(key), new) for key in alike)
                yield Edit(1.7 if is_memo else 2.6, min(key.lineno for key in alike), patches)


def _additions(listing: Listing, survey: Survey, places: list[Slot]) -> Iterator[Edit]:
    """A missing line: most often an undoing, a `return`, or a copy of a line from elsewhere."""
    simple = [n for n in listing.nodes() if isinstance(n, ast.Assign | ast.AugAssign | ast.Expr)]
    simple = [
        node for node in simple if len(header(node)) == 1 and "print(" not in listing.of(node)
    ]
    for slot in places:
        near = slot.after or slot.before
        if near is None or not (
            survey.ran(listing, near) or survey.ran(listing, slot.before or near)
        ):
            continue
        lines: dict[str, float] = {}
        for node in (node for node in simple if listing.scope(node) is slot.function):
            text = listing.of(node)
            lines[text] = 3.3
            undoings = [text.replace(old, new, 1) for old, new in UNDO.items() if old in text]
            undoings += [f"{text.partition('.append(')[0]}.pop()"] * (".append(" in text)
            lines |= dict.fromkeys(undoings if node.lineno <= near.lineno else (), 2.9)
        names = survey.names(listing, near)
        if not slot.after:
            lines |= {f"return {new}": 2.5 for new in ("False", "True", "0", "-1", *names)}
            lines |= {"break": 2.9, "continue": 3.2}
            stored = [target for n in simple for target in getattr(n, "targets", ())]
            lines |= {f"return {listing.of(target)}": 2.5 for target in stored}
        if slot.owner is slot.function and not slot.before:
            lines |= {f"{scope} {name}": 2 for name in names for scope in ("nonlocal", "global")}
            for test in tests(listing, survey, near):
                answers = (
                    ("0", "1", "True", "False") if "&" not in test and " in " not in test else ()
                )
                cost = (
                    3.5
                    if test.endswith(("<= 0", "< 0")) or test.startswith("not") or " < " in test
                    else 4.4
                )
                lines |= {f"if {test}:\n    return {answer}": cost for answer in answers}
        if isinstance(slot.owner, ast.For) and not slot.before:
            lines |= {f"if {test}:\n    continue": 4.5 for test in tests(listing, survey, near)}
        for name in survey.names(listing, near, NUMBER):
            changes = ("+= 1", "-= 1", "= 0", f"= -{name}", f"= 1 - {name}")
            lines |= {f"{name} {change}": 3.6 for change in changes}
        lines |= {f"{name} = not {name}": 3.6 for name in names if survey.kind_named(name) == TRUTH}
        for holder in survey.names(listing, near, SEQUENCE, SET, MAPPING):
            lines |= {f"{holder}.sort()": 3.6}
            lines |= {f"{holder}[0] = {first}": 3.6 for first in ("0", "1", "True")}
            if survey.kind_named(holder) == SET:
                lines |= {f"{holder}.add({name})": 3.4 for name in names}
        yield from (slot.adding(listing, cost, text) for text, cost in lines.items())
