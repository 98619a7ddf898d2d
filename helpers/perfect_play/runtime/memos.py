"""Find the memo that a function keeps by hand, so that its hits can be told from its work."""

import ast
import inspect
import textwrap
from dataclasses import dataclass
from types import CodeType, FrameType
from typing import Any


@dataclass(frozen=True)
class MemoUse:
    """An assignment such as `memo[key] = …`, and the lines of the function that mention it."""

    name: str  # "memo" or "self.memo"
    container: CodeType
    key: CodeType
    mentions: frozenset[int]
    stores: frozenset[int]
    returned: bool  # does a return statement use it? That tells a memo list from a used[] list.

    def table(self, frame: FrameType) -> Any:
        """The memo as this frame sees it, or None if the assignment is to something else."""
        table = _evaluate(self.container, frame)
        return table if isinstance(table, dict) or self.returned else None

    def key_in(self, frame: FrameType) -> Any:
        """The key that this call uses, or None if it has not got that far."""
        key = _evaluate(self.key, frame)
        try:
            hash(key)
        except TypeError:
            return None
        return key


def _evaluate(expression: CodeType, frame: FrameType) -> Any:
    try:
        return eval(expression, {**frame.f_globals, **frame.f_locals})
    except Exception:
        return None


def _compiled(expression: ast.expr) -> CodeType:
    return compile(ast.unparse(expression), "<memo>", "eval")


def memo_uses(code: CodeType) -> list[MemoUse]:
    """Every container that the function assigns into; none if its source is not available."""
    try:
        lines, first = inspect.getsourcelines(code)
        tree = ast.parse(textwrap.dedent("".join(lines)))
    except (OSError, SyntaxError):
        return []
    ast.increment_lineno(tree, first - 1)
    stores: dict[str, list[tuple[ast.expr, list[ast.expr]]]] = {}
    for statement in ast.walk(tree):
        for target in statement.targets if isinstance(statement, ast.Assign) else []:
            indices: list[ast.expr] = []
            while isinstance(target, ast.Subscript):  # memo[i][j] has the key (i, j)
                indices.insert(0, target.slice)
                target = target.value
            if indices:
                stores.setdefault(ast.unparse(target), []).append((target, indices))

    def mentions(name: str, within: ast.AST) -> frozenset[int]:
        names = (n for n in ast.walk(within) if isinstance(n, ast.Name | ast.Attribute))
        return frozenset(n.lineno for n in names if ast.unparse(n) == name)

    returns = [n for n in ast.walk(tree) if isinstance(n, ast.Return)]
    uses = []
    for name, found in stores.items():
        container, indices = found[0]
        key = indices[0] if len(indices) == 1 else ast.Tuple(indices, ast.Load())
        reads = {id(n) for r in returns for n in _outside_loops(r)}
        returned = any(
            id(n) in reads and isinstance(n, ast.Subscript) and ast.unparse(n.value) == name
            for n in ast.walk(tree)
        )
        lines_storing = frozenset(target.lineno for target, _ in found)
        uses.append(
            MemoUse(
                name,
                _compiled(container),
                _compiled(key),
                mentions(name, tree),
                lines_storing,
                returned,
            )
        )
    return uses


def _outside_loops(node: ast.AST) -> list[ast.AST]:
    """A node and its descendants, less those inside comprehensions."""
    if isinstance(node, ast.GeneratorExp | ast.ListComp):
        return []
    return [node, *(n for child in ast.iter_child_nodes(node) for n in _outside_loops(child))]
