"""What the worked solution knows: pieces of it in the learner's names, and what is usual."""

import ast
import builtins
import re
from collections.abc import Iterator
from functools import partial
from itertools import islice, product
from typing import Any

from perfect_play.tutor.repair.costs import HANDS_ON, Slip, growth
from perfect_play.tutor.repair.listing import Edit, Listing
from perfect_play.tutor.repair.omissions import is_value
from perfect_play.tutor.repair.statements import slots
from perfect_play.tutor.repair.survey import MAPPING, NUMBER, SEQUENCE, SET, Survey

MOST_RENAMINGS = 24
# What people write without thinking, and so seldom get wrong, whether the solution has it or not.
HABITS = "n = len(row); size = j - i + 1; range(n); range(len(row)); mask & 1 << k; mask & bit(k)"


def shapes(tree: ast.AST) -> set[str]:
    """The expressions of a program, up to three levels deep, whatever its variables are called."""
    simple = ast.expr | ast.Return | ast.Assign | ast.AugAssign
    nodes = [node for node in ast.walk(tree) if isinstance(node, simple)]
    return {_shape(node, depth) for node in nodes for depth in (1, 2, 3)}


def _shape(node: Any, depth: int) -> str:
    if isinstance(node, ast.Constant):
        return repr(node.value)
    if isinstance(node, ast.Name):
        return node.id if hasattr(builtins, node.id) else "name"
    parts = (_shape(child, depth - 1) for child in ast.iter_child_nodes(node)) if depth else ()
    return f"{type(node).__name__}({','.join(parts)})"


def borrowings(listing: Listing, survey: Survey, solution: str) -> Iterator[Edit]:
    """A guard or an expression of the solution's, wherever the learner has names for it."""
    donor = _Donor(solution, listing, survey)
    yield from donor.guards()
    yield from donor.expressions()


class _Donor:
    def __init__(self, solution: str, listing: Listing, survey: Survey) -> None:
        self.solution, self.listing, self.survey = Listing("", solution), listing, survey
        self.solution.units = list(self.solution.tree.body)
        self.nodes = nodes = list(self.solution.nodes())
        self.own = {n.id for n in nodes if isinstance(getattr(n, "ctx", 0), ast.Store) and _name(n)}
        self.own |= {node.arg for node in nodes if isinstance(node, ast.arg)}
        self.own |= {node.name for node in nodes if isinstance(node, ast.FunctionDef)}
        self.functions = [n.name for n in listing.nodes() if isinstance(n, ast.FunctionDef)]

    def guards(self) -> Iterator[Edit]:
        listing = self.listing
        guards = [
            node
            for node in self.nodes
            if isinstance(node, ast.If) and isinstance(node.body[0], ast.Return)
        ]
        for slot in slots(listing):
            is_early = not slot.before or isinstance(slot.before, ast.If | ast.Expr | ast.Assign)
            is_outermost = slot.owner is slot.function
            if slot.after and is_early and is_outermost and self.survey.ran(listing, slot.after):
                extra = HANDS_ON if len(slot.function.body) == 1 else 0
                for guard in guards:
                    texts = self._renamed(guard, slot.after)
                    yield from (slot.adding(listing, Slip.GUARD, text, extra) for text in texts)

    def expressions(self) -> Iterator[Edit]:
        """What the solution has and the attempt lacks is likelier to be what went wrong."""
        listing, solution = self.listing, self.solution
        present = shapes(listing.tree)
        pieces = [node for node in self.nodes if is_value(solution, node) and not _name(node)]
        lacking = [
            piece
            for piece in pieces
            if _shape(piece, 3) not in present and not isinstance(piece, ast.Constant)
        ]
        for node in listing.nodes():
            if not is_value(listing, node) or not self.survey.ran(listing, node):
                continue
            for piece in lacking:
                same_head = _head(node) == _head(piece) != ""
                if same_head or _seat(listing, node) == _seat(solution, piece):
                    slip = Slip.SAME_HEAD if same_head else Slip.SAME_SEAT
                    for text in self._renamed(piece, node):
                        yield listing.replace(slip, node, text, growth(listing.of(node), text))

    def _renamed(self, piece: ast.AST, at: ast.AST) -> Iterator[str]:
        """A name that both use is kept. Each other one is tried as each that could fit there."""
        text, names = ast.unparse(piece), partial(self.survey.names, self.listing, at)
        used = [name for name in dict.fromkeys(re.findall(r"\w+", text)) if name in self.own]
        needed = [name for name in used if name not in (*names(), *self.functions)]
        if len(text) >= 90 or len(needed) > 3:
            return

        def fitting(name: str) -> list[str]:
            if f"{name}(" in text:
                return self.functions
            is_holder = re.search(rf"\b{name}\[|\b(len|sum)\({name}\)", text)
            is_number = re.search(rf"\[{name}\b|\b{name} [-+*<>]|[-+*<>] {name}\b", text)
            if is_holder:
                return names(SEQUENCE, MAPPING, SET)
            return names(NUMBER) if is_number else names()

        choices = product(*([n for n in fitting(name) if n not in used] for name in needed))
        for choice in islice((c for c in choices if len(set(c)) == len(c)), MOST_RENAMINGS):
            new = dict(zip(needed, choice, strict=True))
            yield "".join(new.get(part, part) for part in re.split(r"(\w+)", text))


def _name(node: ast.AST) -> str:
    return node.id if isinstance(node, ast.Name) else ""


def _head(node: Any) -> str:
    """The operator, or the built-in or imported function, that an expression applies last."""
    if isinstance(node, ast.Call):
        return _name(node.func)
    return type(node.op).__name__ if isinstance(node, ast.BinOp) else ""


def _seat(listing: Listing, node: ast.expr) -> tuple[type, str]:
    """What an expression is directly a part of."""
    parent = listing.parents[node]
    return type(parent), _head(parent) if isinstance(parent, ast.BinOp) else ""
