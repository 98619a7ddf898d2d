"""Edits to statements: one of the wrong form, in the wrong place, too many or missing."""

import ast
import re
import textwrap
from collections.abc import Iterator
from itertools import combinations, permutations
from typing import Any, NamedTuple

from perfect_play.runtime.source import first_line
from perfect_play.tutor.repair.costs import LINE_PASSED, MOST_LINES_PASSED, WHOLE_BLOCK, Slip
from perfect_play.tutor.repair.listing import Edit, Listing, Patch, header, held
from perfect_play.tutor.repair.omissions import Options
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
        at_line_start = listing.text[self.offset - 1] == "\n"
        return self.offset, self.offset, lines if at_line_start else f"\n{lines}"

    def adding(self, listing: Listing, slip: Slip, text: str, extra: float = 0) -> Edit:
        """The line to look near is the one that follows, or else the last of the block."""
        line = first_line(self.after) if self.after else getattr(self.before, "end_lineno", 0)
        return Edit(slip, line, (self.patch(listing, text),), extra, missing=True)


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
                if (
                    after not in listing.unused
                    and not ends
                    and not (is_docstring and isinstance(after, ast.Expr))
                ):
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
                for slip, texts in _forms(listing, survey, node):
                    yield from (listing.replace(slip, node, text) for text in texts)
                yield from _keywords(listing, node)
    yield from _keys(listing, survey)
    yield from _additions(listing, survey, places)


def _forms(listing: Listing, survey: Survey, node: Any) -> Iterator[Options]:
    """The same parts, in a statement of another form."""
    value = listing.of(node.value) if getattr(node, "value", None) else ""
    targets = getattr(node, "targets", None) or [getattr(node, "target", None)]
    names = survey.names(listing, node)
    if isinstance(node, ast.Assign | ast.AugAssign) and len(targets) == 1:
        target = listing.of(targets[0])
        yield Slip.OVERWRITE, [f"{target} {op} {value}" for op in ("=", "+=", "|=", "-=")]
        yield Slip.OVERWRITE, [f"{target} = {best}({target}, {value})" for best in ("max", "min")]
        yield Slip.FORM, [f"{target} = {target} {op} {held(value)}" for op in ("or", "and")]
        yield Slip.FORM, [f"{target}.{verb}({value})" for verb in ("append", "add")]
        yield Slip.FORM, [value, f"return {value}", f"{target} *= {value}"]
    elif isinstance(node, ast.Expr) and not isinstance(node.value, ast.Constant):
        printed = [f"print({value})"] if listing.is_program else []
        yield Slip.NO_RETURN, [f"return {value}", *printed]
        if isinstance(node.value, ast.Compare):
            yield Slip.NO_RETURN, [value.replace("==", "=", 1)]
        arguments = [listing.of(argument) for argument in getattr(node.value, "args", ())]
        if value.startswith("print(") and arguments:
            yield Slip.NO_RETURN, [f"return {arguments[-1]}"]
        elif isinstance(node.value, ast.Attribute):
            yield Slip.BRACKETS, [f"{value}()"]
        else:
            yield Slip.FORM, [f"{name} {op} {value}" for name in names for op in ("=", "+=")]
    if isinstance(node, ast.Return | ast.Break | ast.Continue | ast.Pass):
        yield Slip.KEYWORD, ["continue", "break"]
        if value:
            yield Slip.RARE_TERM, [f"{name} {op} {value}" for name in names for op in ("=", "+=")]
        else:
            yield Slip.START, [f"return {new}" for new in ("True", "False", "0", "1")]
        yield Slip.ENDING, [f"return {name}" for name in names]


def _keywords(listing: Listing, node: Any) -> Iterator[Edit]:
    start = listing.span(node)[0]
    word = re.match(r"\w*", listing.text[start:])
    old = word[0] if word else ""
    others = {"if": ("while", "elif"), "elif": ("if",), "while": ("if",), "async": ("",)}
    for new in others.get(old, ()):
        end = start + len(old if new else f"{old} ")
        yield Edit(Slip.KEYWORD, node.lineno, ((start, end, new),))
    inner = [child for child in getattr(node, "body", ()) if isinstance(child, ast.For)]
    if isinstance(node, ast.For) and inner:  # Two loops, nested the wrong way round.
        a, b = ((listing.span(n.target)[0], listing.span(n.iter)[1]) for n in (node, inner[0]))
        text = listing.text
        if listing.of(node.target) not in re.findall(r"\w+", listing.of(inner[0].iter)):
            yield Edit(
                Slip.NESTING, node.lineno, ((*a, text[b[0] : b[1]]), (*b, text[a[0] : a[1]]))
            )
    if isinstance(node, ast.FunctionDef):
        for first, second in combinations(node.args.args, 2):
            names = listing.of(first), listing.of(second)
            patches = (*listing.span(first), names[1]), (*listing.span(second), names[0])
            yield Edit(Slip.NESTING, node.lineno, patches)
        if isinstance(listing.parents[node], ast.ClassDef) and node.args.args:
            start = listing.span(node.args.args[0])[0]
            yield Edit(Slip.SPELLING, node.lineno, ((start, start, "self, "),))
        for decorator in node.decorator_list:
            line = decorator.lineno
            yield Edit(
                Slip.SURPLUS, line, ((listing.start_of(line), listing.start_of(line + 1), ""),)
            )
    if getattr(node, "orelse", None) and listing.indent(node) is not None:
        start, end = listing.rows(node.body[-1])[1], listing.rows(node)[1]
        line = listing.text.count("\n", 0, listing.text.find("el", start)) + 1
        yield Edit(Slip.ELSE, line, ((start, end, ""),))
        if not listing.of(node.orelse[0]).startswith("elif"):
            block = textwrap.dedent(listing.text[listing.rows(node.orelse[0])[0] : end])
            for outer in (node, *listing.above(node)):  # The `else` belongs after the block.
                if isinstance(outer, ast.If | ast.For | ast.While):
                    at, indent = listing.rows(outer)[1], listing.indent(outer) or ""
                    moved = (at, at, textwrap.indent(block, indent))
                    yield Edit(Slip.ELSE, node.orelse[0].lineno, ((start, end, ""), moved))


def _moves(listing: Listing, node: ast.stmt, places: list[Slot]) -> Iterator[Edit]:
    """Indenting a statement is moving it to the next place that takes no other line past it."""
    if listing.indent(node) is None or isinstance(node, ast.FunctionDef | ast.ClassDef):
        return
    block = next(block for block in _blocks(listing.parents[node]) if node in block)
    extra = WHOLE_BLOCK if _blocks(node) else 0
    is_docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    if listing.scope(node) and not is_docstring:
        rest = "" if len(block) > 1 else f"{listing.indent(node)}pass\n"
        is_output = listing.is_program and listing.of(node).startswith("print(")
        slip = Slip.PRINTING if is_output else Slip.EXTRA_LINE
        yield Edit(slip, node.lineno, ((*listing.rows(node), rest),), extra)
    for last in dict.fromkeys([node, block[-1]]):
        start, end = listing.rows(node, last)
        for slot in places:
            if start < slot.offset < end or node in (slot.before, slot.after, slot.owner):
                continue
            passed = listing.text[slot.offset : start] + listing.text[end : slot.offset]
            passed_lines = len(re.findall(r"(?m)^\s*[^\s#]", passed))
            if passed_lines and last is not node or node in listing.above(slot.owner):
                continue
            slip = Slip.PLACE if passed_lines else Slip.INDENT
            more = (
                LINE_PASSED * min(passed_lines, MOST_LINES_PASSED) if last is node else WHOLE_BLOCK
            )
            patches = (start, end, ""), slot.patch(listing, listing.text[start:end])
            yield Edit(slip, node.lineno, patches, extra + more)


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
                    yield Edit(
                        Slip.DEFAULT, default.lineno, ((*listing.span(default), "None"), made)
                    )
        resets = [f"{node.name}.cache_clear()"] if node.decorator_list else []
    elif isinstance(node, ast.Assign | ast.AnnAssign) and not listing.scope(node) and node.value:
        name = listing.of(node.targets[0] if isinstance(node, ast.Assign) else node.target)
        resets = [f"self.{name} = {listing.of(node.value)}", f"{name}.clear()"]
    else:
        return
    for slot in openings:
        for reset in resets:
            yield Edit(Slip.RESET, first_line(node), (slot.patch(listing, reset),))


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
                yield Edit(
                    Slip.KEY if is_memo else Slip.RESHAPING,
                    min(key.lineno for key in alike),
                    patches,
                )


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
        own = [node for node in simple if listing.scope(node) is slot.function]
        for slip, texts in _missing(listing, survey, slot, near, own):
            yield from (slot.adding(listing, slip, text) for text in texts)


def _missing(
    listing: Listing, survey: Survey, slot: Slot, near: ast.stmt, simple: list[Any]
) -> Iterator[Options]:
    """What might be missing at one place. `simple` are the one-line statements of its function."""
    names = survey.names(listing, near)
    yield Slip.NEIGHBOUR, map(listing.of, simple)
    for text in (listing.of(node) for node in simple if node.lineno <= near.lineno):
        yield Slip.UNDOING, [text.replace(old, new, 1) for old, new in UNDO.items() if old in text]
        if ".append(" in text:
            yield Slip.UNDOING, [f"{text.partition('.append(')[0]}.pop()"]
    if not slot.after:
        stored = [listing.of(target) for node in simple for target in getattr(node, "targets", ())]
        yield (
            Slip.ENDING,
            [f"return {new}" for new in ("False", "True", "0", "-1", *names, *stored)],
        )
        yield Slip.UNDOING, ["break", "continue"]
    if slot.owner is slot.function and not slot.before:
        yield Slip.SCOPE, [f"{scope} {name}" for name in names for scope in ("nonlocal", "global")]
        numbers = survey.names(listing, near, NUMBER)[:7]
        tests = [f"not {name}" for name in survey.names(listing, near, SEQUENCE, SET)[:4]]
        tests += [f"{name} {op} 0" for name in numbers for op in ("==", "<=", "<")]
        tests += [f"{a} > {b}" for a, b in permutations(numbers, 2)]
        for answer in (0, 1, True, False):
            yield Slip.BASE_CASE, [f"if {test}:\n    return {answer}" for test in tests]
    for name in survey.names(listing, near, NUMBER):
        changes = ("+= 1", "-= 1", "= 0", f"= -{name}", f"= 1 - {name}")
        yield Slip.MISSING_LINE, [f"{name} {change}" for change in changes]
    yield Slip.MISSING_LINE, [f"{n} = not {n}" for n in names if survey.kind_named(n) == TRUTH]
    for holder in survey.names(listing, near, SEQUENCE, SET, MAPPING):
        yield Slip.MISSING_LINE, [f"{holder}.sort()", *(f"{holder}[0] = {x}" for x in (0, 1, True))]
        if survey.kind_named(holder) == SET:
            yield Slip.MISSING_LINE, [f"{holder}.add({name})" for name in names]
