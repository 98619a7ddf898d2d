"""A cell or file as text and as a tree, and edits to it that keep the learner's layout."""

import ast
import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import Any

from perfect_play.runtime.source import PROGRAM, first_line, parsed
from perfect_play.tutor.repair.costs import Slip

Patch = tuple[int, int, str]  # From this offset to that one, put this text.
Scope = ast.FunctionDef | ast.Lambda
Comprehension = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp

MOST_DATA = 80  # Nodes of a tree.

_OPEN, _CLOSE = "\x01", "\x02"  # Brackets that `tidied` takes out again if they are needless.
_BRACKETS = str.maketrans(_OPEN + _CLOSE, "()")


@dataclass(frozen=True)
class Edit:
    """A change, the kind of slip that it undoes, and the line that it blames."""

    slip: Slip
    line: int
    patches: tuple[Patch, ...]
    extra: float = 0  # Its cost beyond that of its kind.
    missing: bool = False  # It blames no line, but adds one near this one.

    @property
    def cost(self) -> float:
        return self.slip.cost + self.extra


def held(text: str) -> str:
    """An expression, held together whatever it is put next to."""
    return f"{_OPEN}{text}{_CLOSE}"


def _spliced(text: str, patches: Iterable[Patch]) -> str:
    pieces, done = [], 0
    for start, end, new in sorted(patches, key=lambda patch: patch[:2]):
        pieces += [text[done:start], new]
        done = max(done, end)
    return "".join([*pieces, text[done:]])


def patched(text: str, patches: Iterable[Patch]) -> str:
    """The text with these changes."""
    return _spliced(text, patches).translate(_BRACKETS)


def tidied(text: str, patches: Iterable[Patch]) -> str:
    """The same program as `patched` gives, without the brackets that it can do without."""

    def meaning(draft: str) -> str:
        try:
            return ast.dump(ast.parse(draft.translate(_BRACKETS)))
        except SyntaxError:
            return ""

    text = _spliced(text, patches)
    wanted = meaning(text)
    while pair := re.search(f"{_OPEN}([^{_OPEN}{_CLOSE}]*){_CLOSE}", text):
        before, after = text[: pair.start()], text[pair.end() :]
        bare = before + pair[1] + after
        helps = before.rstrip().endswith(("<<", ">>")) and " " in pair[1]  # 1 << (k - 1)
        text = bare if meaning(bare) == wanted and not helps else f"{before}({pair[1]}){after}"
    return text


class Listing:
    """Some source, and the way from each node of its tree to its text and to its parent."""

    def __init__(self, filename: str, text: str) -> None:
        self.filename, self.text, self.tree = filename, text, parsed(text, filename)
        self.is_program = filename.startswith(PROGRAM)
        self.lines = re.findall(r"[^\n]*\n|[^\n]+", text)
        self._starts = [0, *accumulate(map(len, self.lines))]
        self.parents: dict[ast.AST, Any] = {
            child: node for node in ast.walk(self.tree) for child in ast.iter_child_nodes(node)
        }
        self.units: list[Any] = []  # The definitions that make up the attempt.
        self.unused: set[Any] = set()  # Statements inside those that nothing reaches.

    def start_of(self, line: int) -> int:
        return self._starts[min(line - 1, len(self.lines))]

    def span(self, node: Any) -> tuple[int, int]:
        def offset(line: int, column: int) -> int:  # Python counts columns in bytes.
            return self.start_of(line) + len(self.lines[line - 1].encode()[:column].decode())

        return offset(node.lineno, node.col_offset), offset(node.end_lineno, node.end_col_offset)

    def outer_span(self, node: Any) -> tuple[int, int]:
        """With the brackets directly around it."""
        start, end = self.span(node)
        before, after = self.text[:start].rstrip(), self.text[end:].lstrip()
        if before.endswith("(") and after.startswith(")"):
            return len(before) - 1, len(self.text) - len(after) + 1
        return start, end

    def of(self, node: ast.AST) -> str:
        start, end = self.span(node)
        return self.text[start:end]

    def rows(self, first: ast.stmt, last: ast.stmt | None = None) -> tuple[int, int]:
        """The offsets of the whole lines that these statements take."""
        return self.start_of(first_line(first)), self.start_of(
            ((last or first).end_lineno or 0) + 1
        )

    def indent(self, node: ast.stmt) -> str | None:
        """The white space before a statement; None if something else comes first on its line."""
        before = self.text[self.start_of(node.lineno) : self.span(node)[0]]
        return None if before.strip() else before

    def above(self, node: ast.AST) -> Iterator[Any]:
        while node in self.parents:
            yield (node := self.parents[node])

    def statement(self, node: ast.AST) -> Any:
        return next(above for above in (node, *self.above(node)) if isinstance(above, ast.stmt))

    def scope(self, node: ast.AST) -> Any:
        return next((above for above in self.above(node) if isinstance(above, Scope)), None)

    def nodes(self) -> Iterator[Any]:
        """All that may be edited: not type hints, and not what is only printed or formatted."""
        return iter(self._nodes)

    @cached_property
    def _nodes(self) -> list[Any]:
        found, waiting = [], list(self.units)
        while waiting:
            if (node := waiting.pop()) in self.unused:
                continue
            found.append(node)
            if isinstance(node, ast.Dict | ast.List | ast.Set | ast.Tuple) and _is_data(node):
                continue
            hints = getattr(node, "annotation", None), getattr(node, "returns", None)
            prints = isinstance(node, ast.Call) and getattr(node.func, "id", "") == "print"
            is_shown = prints or isinstance(node, ast.JoinedStr)
            is_answer = self.is_program  # That is what a program prints.
            if (is_answer or not is_shown) and not isinstance(node, ast.Raise | ast.Assert):
                children = [child for child in ast.iter_child_nodes(node) if child not in hints]
                waiting += reversed(children)
        return found

    def lines_changed(self, edit: Edit) -> Iterator[int]:
        """The lines that an edit rewrites or removes. Adding a whole line changes none."""
        for start, end, new in edit.patches:
            if start < end or not new.endswith("\n"):
                first, last = (
                    bisect_right(self._starts, at) for at in (start, max(start, end - 1))
                )
                yield from range(first, last + 1)

    def replace(self, slip: Slip, node: Any, text: str, extra: float = 0) -> Edit:
        """The edit that puts this text in place of a node."""
        bare = not isinstance(getattr(node, "ctx", ast.Load()), ast.Load)
        bare = bare or not isinstance(node, ast.expr) or isinstance(node, ast.Slice | ast.Starred)
        bare = bare or text.startswith("*")
        return Edit(slip, node.lineno, ((*self.span(node), text if bare else held(text)),), extra)


def _is_data(node: ast.expr) -> bool:
    """A long table of constants. To try a change in each would take minutes."""
    parts = list(ast.walk(node))
    return len(parts) > MOST_DATA and not any(isinstance(part, ast.Name) for part in parts)


def header(node: ast.stmt) -> range:
    """The lines of a statement, less the block that it may hold."""
    body = getattr(node, "body", None)
    last = max(node.lineno, first_line(body[0]) - 1) if body else node.end_lineno or node.lineno
    return range(first_line(node), last + 1)
