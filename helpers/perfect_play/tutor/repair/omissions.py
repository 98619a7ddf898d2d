"""Edits for something left out of an expression, or put in that does not belong."""

import ast
import re
from collections.abc import Iterator
from itertools import permutations
from typing import Any

from perfect_play.tutor.repair.listing import Comprehension, Edit, Listing, held
from perfect_play.tutor.repair.survey import MAPPING, NUMBER, SEQUENCE, SET, TRUTH, Survey

Option = tuple[float, str]  # A cost, and what to put in place of the expression.


def omissions(listing: Listing, survey: Survey) -> Iterator[Edit]:
    """For each expression that ran: a little less of it, and a little more."""
    values = [node for node in listing.nodes() if is_value(listing, node)]
    for node in values:
        if not survey.ran(listing, node):
            continue
        site = _Site(listing, survey, node)
        options = [*site.less(), *site.numbers(), *site.collections(), *site.ranges()]
        options += [*site.conditions(), *site.neighbours(values)]
        yield from (listing.replace(cost, node, text) for cost, text in options)
        yield from site.arguments()
        yield from site.slices()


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


def tests(listing: Listing, survey: Survey, node: ast.AST) -> Iterator[str]:
    """The simple conditions that the variables in scope allow."""
    numbers = survey.names(listing, node, NUMBER)[:7]
    holders = survey.names(listing, node, SEQUENCE, SET, MAPPING)[:4]
    for name in (*numbers, *holders):
        yield from (f"not {name}", name)
    for name in numbers:
        yield from (f"{name} {op} 0" for op in ("<=", "<", ">", ">="))
        yield from (f"{name} {op} {other}" for other in holders for op in ("in", "not in"))
        yield from (f"{name} < len({other})" for other in holders)
    for a, b in permutations(numbers, 2):
        yield from (f"{a} < {b}", f"{a} <= {b}")
        yield from (f"{a} == {b}", f"{a} != {b}") if a < b else ()
        if any(word in listing.text for word in ("<<", ">>")):
            yield from (f"not {a} & {b}", f"not {a} >> {b} & 1", f"{a} >> {b} & 1")


def _holder(node: Any) -> str:
    """The function that an expression calls, or the table that it reads."""
    while isinstance(node, ast.Subscript) and isinstance(node.value, ast.Subscript):
        node = node.value
    if isinstance(node, ast.Call | ast.Subscript):
        return ast.unparse(node.func if isinstance(node, ast.Call) else node.value)
    return ""


class _Site:
    """One expression, and what could stand in its place."""

    def __init__(self, listing: Listing, survey: Survey, node: Any) -> None:
        self.listing, self.survey, self.node = listing, survey, node
        self.parent = listing.parents[node]
        self.source = listing.of(node)
        self.text = held(self.source)
        self.caller = getattr(getattr(self.parent, "func", None), "id", "")
        self.is_table = isinstance(self.parent, ast.Subscript | ast.Attribute) and (
            node is self.parent.value
        )
        self.is_test = node is getattr(self.parent, "test", None) or (
            node in getattr(self.parent, "ifs", ())
        )

    def names(self, *kinds: str) -> list[str]:
        return self.survey.names(self.listing, self.node, *kinds)[:8]

    def less(self) -> Iterator[Option]:
        node, of = self.node, self.listing.of
        if isinstance(node, ast.UnaryOp):
            yield 1.3, of(node.operand)
            yield from ((2.4, f"{op}{held(of(node.operand))}") for op in ("not ", "-", "~"))
        elif isinstance(node, ast.BinOp):
            for kept, dropped in ((node.left, node.right), (node.right, node.left)):
                yield 1.5 if isinstance(dropped, ast.Constant) else 2.4, of(kept)
        elif isinstance(node, ast.BoolOp):
            joint = " and " if isinstance(node.op, ast.And) else " or "
            for dropped in node.values:
                yield 2.4, joint.join(held(of(v)) for v in node.values if v is not dropped)
        elif isinstance(node, ast.Compare):
            yield 2, of(node.left)
        elif isinstance(node, ast.IfExp):
            yield from ((3, of(part)) for part in (node.body, node.orelse))
        elif isinstance(node, ast.Subscript):
            yield from ((2.3, of(part)) for part in (node.value, node.slice))
        elif isinstance(node, ast.Call):
            yield from ((2.3, of(part)) for part in node.args[:2])
            if isinstance(node.func, ast.Attribute):
                yield 2.4, of(node.func.value)
                if node.func.attr == "get" and node.args:
                    yield 1.8, f"{of(node.args[0])} in {of(node.func.value)}"
                    yield 2, f"{self.text} is not None"
        elif isinstance(node, ast.Tuple | ast.List | ast.Set):
            yield from ((2.6, of(part)) for part in node.elts[:3])

    def numbers(self) -> Iterator[Option]:
        node, text = self.node, self.text
        if (
            isinstance(node, ast.Name)
            and self.survey.kind(node) in (SEQUENCE, SET)
            and self.is_test
        ):
            yield 1.4, f"not {text}"
        if self.is_table or not self.survey.may_be(node, NUMBER, TRUTH):
            return
        if not isinstance(node, ast.Constant) and self.survey.may_be(node, TRUTH, NUMBER):
            reads_as_truth = self.is_test or isinstance(self.parent, ast.BoolOp | Comprehension)
            is_verdict = isinstance(node, ast.Call | ast.Subscript) and not self.caller
            if reads_as_truth or is_verdict or self.survey.may_be(node, TRUTH):
                yield 1.4, f"not {text}"
        if isinstance(self.parent, ast.Return) or self.is_test:
            yield from ((2.2, f"{text} {op} 0") for op in (">=", ">", "==", "<", "!="))
            yield from ((2.6, f"{text} {end}") for end in ("is not None", "is None", "== 1"))
        if self.survey.kind(node) == TRUTH:
            yield 2.8, f"int({self.source})"
            return
        if isinstance(self.parent, ast.Return) and "inf" in self.listing.text:
            yield from ((3, f'{text} if {text} < float("inf") else {no}') for no in ("-1", "None"))
        is_bound = self.caller == "range" or isinstance(self.parent, ast.Slice)
        is_bound |= isinstance(getattr(self.parent, "op", None), ast.LShift | ast.RShift | ast.Mult)
        is_bound |= isinstance(node, ast.Call) and getattr(node.func, "id", "") == "len"
        is_compared = isinstance(self.parent, ast.Compare) and isinstance(node, ast.Name)
        has_constant = any(  # There, a number is to be changed, not joined by another.
            isinstance(getattr(part, "op", 0), ast.Add | ast.Sub)
            and ast.Constant in (type(part.left), type(part.right))
            for part in (node, self.parent)
            if isinstance(part, ast.BinOp)
        )
        if isinstance(node, ast.Constant):
            yield from ((2.3, name) for name in self.names(NUMBER))
            yield from ((3.1, f"1 << {name}") for name in self.names(NUMBER))
            yield from ((3.1, f"{name} - 1") for name in self.names(NUMBER))
            for name in self.names(SEQUENCE):
                yield 3.2, f"len({name}) - 1"
                if isinstance(self.parent, ast.Assign):  # A running best starts from an item.
                    yield from ((3.2, f"{sign}{name}[0]") for sign in ("", "-"))
            return
        yield from (
            (1.4 if is_bound else 2.1 + 0.4 * is_compared, f"{text} {sign} 1")
            for sign in "+-"
            if not has_constant
        )
        yield from ((2, form) for form in (f"-{text}", f"abs({self.source})"))
        yield from ((2.4, form) for form in (f"1 << {text}", f"{text} & 1", f"1 - {text}"))
        yield from ((2.6, form) for form in (f"2 * {text}", f"{text} // 2", f"~{text}"))
        yield from ((2.9, form) for form in (f"1 << ({text} - 1)", f"max(0, {self.source})"))
        yield from ((2.9, f"{form}({self.source})") for form in ("int", "str"))
        parts = (
            [node.left, node.right] if isinstance(node, ast.BinOp) else getattr(node, "args", [])
        )
        for name in self.names(SEQUENCE, MAPPING):
            yield 2.4, f"{name}[{self.source}]"
            if isinstance(parts, list) and [type(part) for part in parts] == [ast.Name] * 2:
                both = rf"\b({parts[0].id}|{parts[1].id})\b"  # Two indices, for their values.
                yield 2.6, re.sub(both, rf"{name}[\1]", self.source)
        for name in self.names(NUMBER):
            yield from ((2.8, f"{text} {op} {name}") for op in "-+")
            yield from ((3.1, f"{text} {op} {name}") for op in "%|*")
            yield from [(2.2, f"{text} % {name}")] * (f"% {name}" in self.listing.text)
            yield from ((3.3, form) for form in (f"{name} - {text}", f"min({self.source}, {name})"))
            if isinstance(self.parent, ast.Call | ast.Tuple | ast.Subscript | ast.Assign):
                yield from ((3.3, f"{text} | 1 << {at}") for at in (name, f"({name} - 1)"))

    def collections(self) -> Iterator[Option]:
        node, text, source = self.node, self.text, self.source
        if isinstance(node, ast.Name) and isinstance(self.parent, ast.BinOp):
            yield from ((2.6, form) for form in (f"{{{source}}}", f"[{source}]", f"({source},)"))
        if node is getattr(self.parent, "iter", None):
            yield 2.2, f"range({source})"
        if self.is_table or not self.survey.may_be(node, SEQUENCE, SET, MAPPING):
            return
        if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Mult):
            for items, count in permutations((node.left, node.right)):
                if isinstance(items, ast.List) and len(items.elts) == 1:
                    item, times = self.listing.of(items.elts[0]), self.listing.of(count)
                    yield 1, f"[{item} for _ in range({times})]"
        known = bool(self.survey.kind(node))
        for form in ("list", "tuple", "frozenset", "set", "sorted", "len", "sum", "max", "min"):
            yield 2.2 if known and not source.startswith("range(") else 2.9, f"{form}({source})"
        for form in ("tuple(sorted({}))", "sorted({}, reverse=True)", "range(len({}))", "[{}]"):
            yield 2.6 if known else 3.2, form.format(source)
        for form in ("{}.copy()", "{}[::-1]", "{}[1:]", "{}[:-1]", "{}[0]", "{}[-1]"):
            yield 2.3 if known else 3.2, form.format(text)
        if isinstance(self.parent, ast.Assign | ast.Return) and not source.startswith("[0]"):
            cost = 2.8 - 0.1 * isinstance(self.parent, ast.Return)  # Padding, where it is made.
            yield from ((cost, form) for form in (f"[0] + {text}", f"{text} + [0]"))
        if node is getattr(self.parent, "iter", None):
            yield 1.9 + 0.4 * source.endswith("-1)"), f"reversed({source})"
            yield from ((2.2, f"{form}({source})") for form in ("enumerate",))
            yield from ((2.4, f"{text}.{method}()") for method in ("items", "values"))
        for name in self.names(NUMBER) if known else ():
            yield 2.6, f"{text}[{name}]"
            if self.survey.kind(node) == SET:
                yield from ((2.6, f"{text} {op} {{{name}}}") for op in "-|")
            else:
                yield from ((3, f"{text} + {item}") for item in (f"[{name}]", f"({name},)"))
        if isinstance(node, ast.List | ast.Tuple | ast.Set) and node.elts:
            inside = ", ".join(map(self.listing.of, node.elts))
            yield from ((2, form) for form in (f"({inside},)", f"[{inside}]", f"{{{inside}}}"))
        if node is getattr(self.parent, "iter", None):
            yield from ((2.9, f"range({name})") for name in self.names(NUMBER))
            yield from ((2.9, f"range(len({name}))") for name in self.names(SEQUENCE))

    def ranges(self) -> Iterator[Option]:
        """A loop that runs the wrong way, where turning it takes more than one change."""
        node = self.node
        if not isinstance(node, ast.Call) or getattr(node.func, "id", "") != "range":
            return
        a, b = ["0", *map(self.listing.of, node.args[:2])][-2:] if node.args else ("0", "0")
        if len(node.args) == 3:
            forms = [f"{b}, {a}", f"{b}, {a} + 1", f"{a} + 1", a]
            forms += [f"{int(b) + 1 if b.lstrip('-').isdigit() else b + ' + 1'}, {a} + 1"]
        else:
            forms = [
                f"{a}, {b}, -1",
                f"{a}, -1, -1",
                f"{b}, {a}, -1",
                f"{b}, -1, -1",
                f"1, {b} + 1",
            ]
        yield from ((1.9, f"range({form})") for form in forms)

    def conditions(self) -> Iterator[Option]:
        """A test with a part left out, or a comprehension without its filter."""
        verdict = isinstance(self.parent, ast.Return | Comprehension)
        if self.is_test or (verdict and self.survey.kind(self.node) == TRUTH):
            for test in tests(self.listing, self.survey, self.node):
                yield from ((4.2, f"{test} {joint} {self.text}") for joint in ("and", "or"))
        if isinstance(self.node, Comprehension):
            inside = self.node.generators[-1].iter
            for test in tests(self.listing, self.survey, inside):
                yield 4, f"{self.source[:-1]} if {test}{self.source[-1]}"

    def neighbours(self, values: list[Any]) -> Iterator[Option]:
        """What the learner wrote elsewhere is the likeliest thing to have been meant here."""
        if self.is_table or isinstance(self.node, Comprehension) or len(self.source) > 40:
            return
        known, kind = set(self.survey.names(self.listing, self.node)), self.survey.kind(self.node)
        is_local = {n.id for n in values if isinstance(n, ast.Name) and self.survey.kind(n)}
        seen, is_answer = {self.source}, isinstance(self.parent, ast.Return | ast.Assign)
        is_base_case = isinstance(self.node, ast.Constant) and is_answer
        holder = _holder(self.node)
        for other in values:
            text = self.listing.of(other)
            if isinstance(other, ast.Name | ast.Constant) or text in seen or len(text) > 32:
                continue
            seen.add(text)
            needs = {n.id for n in ast.walk(other) if isinstance(n, ast.Name)} & is_local
            if needs <= known and (not kind or self.survey.may_be(other, kind)):
                is_pasted = holder and holder == _holder(other)
                yield 2.3 if is_base_case else 2.6 if is_pasted else 3.4, text
                if isinstance(other, ast.Subscript) and self.survey.may_be(self.node, NUMBER):
                    yield from ((3.9, f"{text} {op} {self.text}") for op in "+-")

    def arguments(self) -> Iterator[Edit]:
        """One item too many or too few, in a call or a tuple."""
        node, listing = self.node, self.listing
        items = getattr(node, "elts", None) if not isinstance(node, ast.Call) else node.args
        if items is None or not isinstance(items, list):
            return
        spans = [listing.outer_span(item) for item in items] if len(items) > 1 else []
        for k, (start, end) in enumerate(spans):
            cut = (spans[k - 1][1], end) if k else (start, spans[1][0])
            yield Edit(1.9, items[k].lineno, ((*cut, ""),))
        extras = ["0", "1", "-1", "2", "3", *self.names()]
        if isinstance(node, ast.Call):
            name = getattr(node.func, "id", None) or getattr(node.func, "attr", "")
            if name in ("sorted", "sort", "min", "max"):
                extras = ["reverse=True"] if "sort" in name else ["default=0", "0", *self.names()]
            for keyword in node.keywords:
                start = spans[-1][1] if spans else listing.span(keyword)[0]
                yield Edit(2.2, keyword.lineno, ((start, listing.span(keyword)[1], ""),))
        end = listing.span(items[-1])[1] if items else listing.span(node)[1] - 1
        for extra in extras:
            cost = 2 if extra[0].isdigit() or "=" in extra else 2.7
            if end == listing.span(node)[1] and isinstance(items[-1], ast.GeneratorExp):
                # It shares the brackets of the call, and in company it needs its own.
                yield listing.replace(cost, items[0], f"{listing.of(items[0])}, {extra}")
                continue
            yield Edit(cost, node.lineno, ((end, end, ", " * bool(items) + extra),))
            for item in items[:4]:
                start = listing.span(item)[0]
                yield Edit(cost + 0.1, node.lineno, ((start, start, f"{extra}, "),))

    def slices(self) -> Iterator[Edit]:
        node = self.node
        if isinstance(node, ast.Subscript) and isinstance(node.slice, ast.Slice):
            parts = node.slice.lower, node.slice.upper, node.slice.step
            a, b, step = (self.listing.of(part) if part else "" for part in parts)
            forms = [f"{b}:{a}", f"{a}:", f":{b}", f"{a or 1}:{b}", f"{a}:{b or -1}", "1:", ":-1"]
            forms = [form + f":{step}" * bool(step) for form in forms]
            forms += [f"{a}:{b}", f"{a}:{b}:2", f"{a}::{b}", f"{a}:{b}:-1", a or b]
            yield from (self.listing.replace(1.9, node.slice, form) for form in forms)
        elif isinstance(node, ast.Subscript):
            index = self.listing.of(node.slice)
            yield from (
                self.listing.replace(2.6, node, f"{self.listing.of(node.value)}[{form}]")
                for form in (f"{index}:", f":{index}")
            )
