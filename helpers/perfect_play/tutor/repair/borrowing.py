"""What the worked solution knows: pieces of it in the learner's names, and what is usual."""

import ast
import builtins
import re
from collections.abc import Iterator
from itertools import islice, permutations
from typing import Any

from perfect_play.tutor.repair.listing import Edit, Listing, held
from perfect_play.tutor.repair.omissions import is_value
from perfect_play.tutor.repair.statements import slots
from perfect_play.tutor.repair.survey import Survey

MOST_RENAMINGS = 24


def shapes(tree: ast.AST) -> set[str]:
    """The expressions of a program, two levels deep, whatever its variables are called."""

    def shape(node: Any, depth: int) -> str:
        if isinstance(node, ast.Constant):
            return repr(node.value)
        if isinstance(node, ast.Name):
            return node.id if hasattr(builtins, node.id) else "name"
        parts = (shape(child, depth - 1) for child in ast.iter_child_nodes(node)) if depth else ()
        return f"{type(node).__name__}({','.join(parts)})"

    simple = ast.expr | ast.Return | ast.Assign | ast.AugAssign
    return {shape(n, depth) for n in ast.walk(tree) if isinstance(n, simple) for depth in (1, 2, 3)}


def borrowings(listing: Listing, survey: Survey, solution: str) -> Iterator[Edit]:
    """A guard or an expression of the solution's, wherever the learner has names for it."""
    donor = Listing("", solution)
    donor.units = list(donor.tree.body)
    own = {n.id for n in donor.nodes() if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    own |= {node.arg for node in donor.nodes() if isinstance(node, ast.arg)}
    own |= {node.name for node in donor.nodes() if isinstance(node, ast.FunctionDef)}
    functions = [node.name for node in listing.nodes() if isinstance(node, ast.FunctionDef)]

    def renamed(piece: ast.AST, at: ast.AST) -> Iterator[str]:
        """A name that both use is kept. Each other one is tried as each of the learner's."""
        text, mine = ast.unparse(piece), [*survey.names(listing, at), *functions]
        needed = [name for name in dict.fromkeys(re.findall(r"\w+", text)) if name in own]
        spare = [name for name in mine if name not in needed]
        needed = [name for name in needed if name not in mine]
        if len(text) < 90 and len(needed) <= 2:
            for choice in islice(permutations(spare, len(needed)), MOST_RENAMINGS):
                names = dict(zip(needed, choice, strict=True))
                yield "".join(names.get(part, part) for part in re.split(r"(\w+)", text))

    guards = [
        node
        for node in donor.nodes()
        if isinstance(node, ast.If) and isinstance(node.body[0], ast.Return | ast.Continue)
    ]
    for slot in slots(listing):
        is_early = not slot.before or isinstance(slot.before, ast.If | ast.Expr | ast.Assign)
        if slot.after and is_early and survey.ran(listing, slot.after):
            cost = 3.2 if slot.owner is slot.function else 4.3
            for guard in guards:
                yield from (slot.adding(listing, cost, text) for text in renamed(guard, slot.after))
    pieces = [n for n in donor.nodes() if is_value(donor, n) and not isinstance(n, ast.Name)]
    for node in listing.nodes():
        if not is_value(listing, node) or not survey.ran(listing, node):
            continue
        for piece in pieces:
            if _role(listing, node) == _role(donor, piece) != "":
                yield from (listing.replace(4, node, text) for text in renamed(piece, node))
            if _role(listing, node) == "test" and isinstance(piece, ast.Compare | ast.UnaryOp):
                for text in renamed(piece, node):
                    for joint in ("and", "or"):
                        both = f"{held(text)} {joint} {held(listing.of(node))}"
                        yield listing.replace(4.1, node, both)


def _role(listing: Listing, node: ast.expr) -> str:
    """What an expression is for, if it is the whole of something."""
    parent = listing.parents[node]
    if node is getattr(parent, "test", None) or node in getattr(parent, "ifs", ()):
        return "test"
    if node is getattr(parent, "iter", None):
        return "loop"
    if isinstance(parent, ast.Return | ast.Assign | ast.AugAssign):
        return "value"
    is_part = isinstance(parent, ast.Call | ast.Subscript | ast.Tuple)
    return "part" if is_part and len(listing.of(node)) < 30 else ""
