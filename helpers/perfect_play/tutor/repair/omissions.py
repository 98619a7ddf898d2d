"""Edits for something left out of an expression, or put in that does not belong."""

import ast
import re
from collections.abc import Iterable, Iterator
from itertools import permutations
from typing import Any

from perfect_play.tutor.repair.costs import UNSURE_KIND, Slip
from perfect_play.tutor.repair.listing import MOST_DATA, Comprehension, Edit, Listing, held
from perfect_play.tutor.repair.survey import MAPPING, NUMBER, SEQUENCE, SET, TRUTH, Survey

Options = tuple[Slip, Iterable[str]]  # A kind of slip, and what may have been meant.
MODULUS = re.compile(r"%=? *(\w+)\b(?![(\[.])|\b((?i:mod))\b")


def omissions(listing: Listing, survey: Survey) -> Iterator[Edit]:
    """For each expression that ran: a little less of it, and a little more."""
    values = [node for node in listing.nodes() if is_value(listing, node)]
    moduli = _moduli(listing.text)
    for node in values:
        if not survey.ran(listing, node):
            continue
        site = _Site(listing, survey, node)
        options = [*site.less(), *site.truths(), *site.numbers(), *site.results(moduli)]
        for slip, texts in (*options, *site.loops(), *site.neighbours(values)):
            yield from (listing.replace(slip, node, text) for text in texts)
        extra = 0 if survey.kind(node) else UNSURE_KIND
        for slip, texts in site.collections():
            yield from (listing.replace(slip, node, text, extra) for text in texts)
        yield from site.arguments()
        yield from site.slices()


def _moduli(text: str) -> list[str]:
    """The names and the large numbers that follow a `%`, and any name `mod`."""
    found = dict.fromkeys("".join(match) for match in MODULUS.findall(text))
    return [name for name in found if not name.isdecimal() or len(name) > 3]


def is_value(listing: Listing, node: Any) -> bool:
    """Is this an expression that is read, and not only the name of what is called?"""
    parent = listing.parents[node]
    return (
        isinstance(node, ast.expr)
        and isinstance(getattr(node, "ctx", ast.Load()), ast.Load)
        and not isinstance(node, ast.Slice | ast.Starred | ast.JoinedStr)
        and node is not getattr(parent, "func", None)
        and node not in getattr(parent, "decorator_list", ())
        and not isinstance(parent, ast.Expr)
        and getattr(node, "id", "") != "self"
    )


def _holder(node: Any) -> str:
    """The function that an expression calls, or the table that it reads."""
    while isinstance(node, ast.Subscript) and isinstance(node.value, ast.Subscript):
        node = node.value
    if isinstance(node, ast.Call | ast.Subscript):
        return ast.unparse(node.func if isinstance(node, ast.Call) else node.value)
    return ""


def _adds_a_constant(node: ast.AST) -> bool:
    return (
        isinstance(node, ast.BinOp)
        and isinstance(node.op, ast.Add | ast.Sub)
        and ast.Constant in (type(node.left), type(node.right))
    )


class _Site:
    """One expression, and what could stand in its place."""

    def __init__(self, listing: Listing, survey: Survey, node: Any) -> None:
        self.listing, self.survey, self.node = listing, survey, node
        self.parent = parent = listing.parents[node]
        self.source = listing.of(node)
        self.text = held(self.source)
        self.is_table = isinstance(parent, ast.Subscript | ast.Attribute) and node is parent.value
        self.is_test = node is getattr(parent, "test", None) or node in getattr(parent, "ifs", ())

    def names(self, *kinds: str) -> list[str]:
        return self.survey.names(self.listing, self.node, *kinds)[:8]

    def _is_one_use(self) -> bool:
        """Is this a variable that is set once and read once? Then it is mended where it is set."""
        if not isinstance(self.node, ast.Name) or not (scope := self.listing.scope(self.node)):
            return False
        uses = [n for n in ast.walk(scope) if isinstance(n, ast.Name) and n.id == self.node.id]
        return len(uses) == 2 and any(
            n in getattr(self.listing.parents[n], "targets", ()) for n in uses
        )

    def less(self) -> Iterator[Options]:
        node, of = self.node, self.listing.of
        if isinstance(node, ast.UnaryOp):
            yield Slip.NEGATION, [of(node.operand)]
            yield Slip.SIGN, [f"{op}{held(of(node.operand))}" for op in ("not ", "-", "~")]
        elif isinstance(node, ast.BinOp):
            for kept, dropped in ((node.left, node.right), (node.right, node.left)):
                yield (
                    Slip.NEXT_NUMBER if type(dropped) is ast.Constant else Slip.SURPLUS,
                    [of(kept)],
                )
        elif isinstance(node, ast.BoolOp):
            joint = " and " if isinstance(node.op, ast.And) else " or "
            for dropped in node.values:
                yield (
                    Slip.SURPLUS,
                    [joint.join(held(of(v)) for v in node.values if v is not dropped)],
                )
        elif isinstance(node, ast.Compare):
            yield Slip.COMPARISON, [of(node.left)]
        elif isinstance(node, ast.IfExp):
            yield Slip.SURPLUS, [of(node.body), of(node.orelse)]
        elif isinstance(node, ast.Subscript):
            yield Slip.SURPLUS, [of(node.value), of(node.slice)]
            if not self.is_table and not any(
                isinstance(n, ast.For) for n in self.listing.above(node)
            ):
                yield Slip.ONE_CELL, [f"{fold}({of(node.value)})" for fold in ("min", "max", "sum")]
        elif isinstance(node, ast.Call):
            yield Slip.SURPLUS, map(of, node.args[:2])
            if _holder(node) in ("min", "max", "sum") and len(node.args) == 1:
                places = (-1, 0, *self.names(NUMBER))
                yield Slip.ONE_CELL, [f"{held(of(node.args[0]))}[{place}]" for place in places]
            if isinstance(node.func, ast.Attribute):
                holder = of(node.func.value)
                yield Slip.SURPLUS, [holder]
                if node.func.attr == "get" and node.args:
                    forms = [f"{of(node.args[0])} in {holder}", f"{self.text} is not None"]
                    yield Slip.COMPARISON, forms
        elif isinstance(node, ast.Tuple | ast.List | ast.Set):
            yield Slip.RESHAPING, map(of, node.elts[:3])

    def truths(self) -> Iterator[Options]:
        node, text, parent = self.node, self.text, self.parent
        if self.is_test and isinstance(node, ast.Name) and self.survey.may_be(node, SEQUENCE, SET):
            yield Slip.NEGATION, [f"not {text}"]
        if self.is_table or not self.survey.may_be(node, NUMBER, TRUTH):
            return
        reads_as_truth = self.is_test or isinstance(parent, ast.BoolOp | Comprehension)
        is_verdict = isinstance(node, ast.Call | ast.Subscript) and not isinstance(parent, ast.Call)
        if reads_as_truth or is_verdict or self.survey.may_be(node, TRUTH):
            yield Slip.NEGATION, [] if isinstance(node, ast.Constant) else [f"not {text}"]
        if isinstance(parent, ast.Return) or self.is_test:
            ends = (">= 0", "> 0", "== 0", "< 0", "!= 0", "is not None", "is None", "== 1")
            yield Slip.COMPARISON, [f"{text} {end}" for end in ends]

    def numbers(self) -> Iterator[Options]:
        node, text, source, parent = self.node, self.text, self.source, self.parent
        if self.is_table or not self.survey.may_be(node, NUMBER):
            return
        numbers, rows = self.names(NUMBER), self.names(SEQUENCE)
        if isinstance(node, ast.Constant):
            yield Slip.RARE_START, numbers
            forms = [form.format(name) for name in numbers for form in ("1 << {}", "{} - 1")]
            forms += [f"len({name}) - 1" for name in rows]
            if isinstance(parent, ast.Assign):  # A running best starts from an item.
                forms += [f"{sign}{name}[0]" for name in rows for sign in ("", "-")]
            yield Slip.COMPUTED_START, forms
            return
        if isinstance(parent, ast.Return) and "inf" in self.listing.text:
            yield Slip.NO_ANSWER, [f'{text} if {text} < float("inf") else {n}' for n in (-1, None)]
        if not _adds_a_constant(node) and not _adds_a_constant(parent):  # There, that one changes.
            is_bound = _holder(parent) == "range" or _holder(node) == "len"
            is_bound |= isinstance(parent, ast.Slice)
            is_bound |= isinstance(getattr(parent, "op", None), ast.LShift | ast.RShift | ast.Mult)
            is_compared = isinstance(parent, ast.Compare) and isinstance(node, ast.Name)
            slip = Slip.SHIFTED_USE if is_compared or self._is_one_use() else Slip.ONE_MORE
            yield Slip.OFF_BY_ONE if is_bound else slip, [f"{text} + 1", f"{text} - 1"]
        yield Slip.SIGN, [f"-{text}", f"abs({source})"]
        if isinstance(node, ast.BinOp) and "-" in source:
            yield Slip.CLAMP, [f"max(0, {source})"]
        yield Slip.BIT, [f"1 << {text}", f"{text} & 1", f"1 - {text}", f"1 << ({text} - 1)"]
        parts = (
            [node.left, node.right] if isinstance(node, ast.BinOp) else getattr(node, "args", [])
        )
        for name in self.names(SEQUENCE, MAPPING):
            yield Slip.INDEX, [f"{name}[{source}]"]
            if isinstance(parts, list) and [type(part) for part in parts] == [ast.Name] * 2:
                both = rf"\b({parts[0].id}|{parts[1].id})\b"  # Two indices, for their values.
                yield Slip.INDEX, [re.sub(both, rf"{name}[\1]", source)]
        for name in numbers:
            yield Slip.TERM, [f"{text} - {name}", f"{text} + {name}"]
            forms = [
                f"{text} % {name}",
                f"{text} | {name}",
                f"{text} * {name}",
                f"{text} // {name}",
                f"{name} - {text}",
            ]
            if isinstance(parent, ast.Call | ast.Tuple | ast.Subscript | ast.Assign):
                forms += [f"{text} | 1 << {name}", f"{text} | 1 << ({name} - 1)"]
            yield Slip.RARE_TERM, [*forms, f"min({source}, {name})"]

    def results(self, moduli: list[str]) -> Iterator[Options]:
        """A value that is printed, returned or stored."""
        is_printed = isinstance(self.parent, ast.Call) and _holder(self.parent) == "print"
        if is_printed and self.survey.may_be(self.node, SEQUENCE, SET):
            yield Slip.PRINTING, [f"*{self.text}"]
        is_kept = isinstance(self.parent, ast.Return | ast.Assign)
        if (is_printed or is_kept) and self.survey.may_be(self.node, NUMBER):
            yield Slip.REMAINDER, [f"{self.text} % {modulus}" for modulus in moduli]

    def collections(self) -> Iterator[Options]:
        node, text, source = self.node, self.text, self.source
        if isinstance(node, ast.Name) and isinstance(self.parent, ast.BinOp):
            yield Slip.RESHAPING, [f"{{{source}}}", f"[{source}]", f"({source},)"]
        if self.is_table or not self.survey.may_be(node, SEQUENCE, SET, MAPPING):
            return
        calls = ("list", "tuple", "frozenset", "set", "sorted", "len", "sum", "max", "min")
        if not source.startswith("range("):
            yield Slip.CONVERSION, [f"{call}({source})" for call in calls]
        ends = (".copy()", "[::-1]", "[1:]", "[:-1]", "[0]", "[-1]")
        yield Slip.CONVERSION, [text + end for end in ends]
        forms = [f"tuple(sorted({source}))", f"sorted({source}, reverse=True)", f"[{source}]"]
        yield Slip.RESHAPING, forms
        if isinstance(self.parent, ast.Assign | ast.Return) and not source.startswith("[0]"):
            is_made_here = isinstance(self.parent, ast.Return)
            yield Slip.RESHAPING if is_made_here else Slip.TERM, [f"[0] + {text}", f"{text} + [0]"]
        for name in self.names(NUMBER) if self.survey.kind(node) else ():
            if self.survey.kind(node) == SET:
                yield Slip.RESHAPING, [f"{text} - {{{name}}}", f"{text} | {{{name}}}"]
            else:
                yield (
                    Slip.RESHAPING,
                    [f"{text}[{name}]", f"{text} + [{name}]", f"{text} + ({name},)"],
                )
        if isinstance(node, ast.List | ast.Tuple | ast.Set) and node.elts:
            inside = ", ".join(map(self.listing.of, node.elts))
            yield Slip.RELATIVE, [f"({inside},)", f"[{inside}]", f"{{{inside}}}"]

    def loops(self) -> Iterator[Options]:
        node, source, of = self.node, self.source, self.listing.of
        if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Mult):
            for items, count in permutations((node.left, node.right)):
                if isinstance(items, ast.List) and len(items.elts) == 1:
                    yield Slip.SHARED_ROWS, [f"[{of(items.elts[0])} for _ in range({of(count)})]"]
        if isinstance(node, ast.Call) and _holder(node) == "range" and node.args:
            a, b = ["0", *map(of, node.args[:2])][-2:]
            if len(node.args) == 3:
                after = int(b) + 1 if b.lstrip("-").isdigit() else f"{b} + 1"
                forms = [f"{b}, {a}", f"{b}, {a} + 1", f"{a} + 1", a, f"{after}, {a} + 1"]
            else:
                forms = [f"{start}, {end}, -1" for start, end in ((a, b), (a, -1), (b, a), (b, -1))]
                forms.append(f"1, {b} + 1")
            yield Slip.LOOP, [f"range({form})" for form in forms]
        if node is getattr(self.parent, "iter", None):
            yield Slip.LOOP_OVER if source.endswith("-1)") else Slip.LOOP, [f"reversed({source})"]
            forms = [f"range({source})", f"range(len({source}))", f"enumerate({source})"]
            yield Slip.LOOP_OVER, [*forms, f"{self.text}.items()", f"{self.text}.values()"]

    def neighbours(self, values: list[Any]) -> Iterator[Options]:
        """What the learner wrote elsewhere is the likeliest thing to have been meant here."""
        if self.is_table or isinstance(self.node, Comprehension) or len(self.source) > 40:
            return
        known, kind = set(self.survey.names(self.listing, self.node)), self.survey.kind(self.node)
        is_local = {n.id for n in values if isinstance(n, ast.Name) and self.survey.kind(n)}
        seen, is_answer = {self.source}, isinstance(self.parent, ast.Return | ast.Assign)
        is_base_case = isinstance(self.node, ast.Constant) and is_answer
        for other in values:
            text = self.listing.of(other)
            if isinstance(other, ast.Name | ast.Constant) or text in seen or len(text) > 32:
                continue
            seen.add(text)
            needs = {n.id for n in ast.walk(other) if isinstance(n, ast.Name)} & is_local
            if needs <= known and (not kind or self.survey.may_be(other, kind)):
                is_pasted = is_base_case or _holder(self.node) == _holder(other) != ""
                yield Slip.PASTED if is_pasted else Slip.NEIGHBOUR, [text]

    def arguments(self) -> Iterator[Edit]:
        """One item too many or too few, in a call or a tuple."""
        node, listing = self.node, self.listing
        items = node.args if isinstance(node, ast.Call) else getattr(node, "elts", None)
        if items is None or len(items) > MOST_DATA:
            return
        spans = [listing.outer_span(item) for item in items] if len(items) > 1 else []
        for k, (start, end) in enumerate(spans):
            cut = (spans[k - 1][1], end) if k else (start, spans[1][0])
            yield Edit(Slip.ARGUMENT, items[k].lineno, ((*cut, ""),))
        constants, names = ["0", "1", "-1", "2", "3"], self.names()
        if isinstance(node, ast.Call):
            name = _holder(node).rpartition(".")[2]
            if name in ("sorted", "sort"):
                constants, names = ["reverse=True"], []
            elif name in ("min", "max"):
                constants = ["default=0", "0"]
            for keyword in node.keywords:
                start = spans[-1][1] if spans else listing.span(keyword)[0]
                yield Edit(Slip.SURPLUS, keyword.lineno, ((start, listing.span(keyword)[1], ""),))
        end = listing.span(items[-1])[1] if items else listing.span(node)[1] - 1
        for extra in (*constants, *names):
            slip = Slip.ARGUMENT if extra in constants else Slip.NAMED_ARGUMENT
            if end == listing.span(node)[1] and isinstance(items[-1], ast.GeneratorExp):
                # It shares the brackets of the call, and in company it needs its own.
                yield listing.replace(slip, items[0], f"{listing.of(items[0])}, {extra}")
                continue
            yield Edit(slip, node.lineno, ((end, end, f", {extra}" if items else extra),))
            for start, _ in map(listing.span, items[:4]):
                yield Edit(slip, node.lineno, ((start, start, f"{extra}, "),))

    def slices(self) -> Iterator[Edit]:
        node, listing = self.node, self.listing
        if isinstance(node, ast.Subscript) and isinstance(node.slice, ast.Slice):
            parts = node.slice.lower, node.slice.upper, node.slice.step
            a, b, step = (listing.of(part) if part else "" for part in parts)
            forms = [f"{b}:{a}", f"{a}:", f":{b}", f"{a or 1}:{b}", f"{a}:{b or -1}", "1:", ":-1"]
            forms = [f"{form}:{step}" if step else form for form in forms]
            forms += [f"{a}:{b}", f"{a}:{b}:2", f"{a}::{b}", f"{a}:{b}:-1", a or b]
            yield from (listing.replace(Slip.SLICE, node.slice, form) for form in forms)
        elif isinstance(node, ast.Subscript):
            table, index = listing.of(node.value), listing.of(node.slice)
            for form in (f"{table}[{index}:]", f"{table}[:{index}]"):
                yield listing.replace(Slip.RESHAPING, node, form)
