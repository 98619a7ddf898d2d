"""Watch what the learner's code reads from, and writes to, a memo that it keeps by hand."""

import ast
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import count
from typing import Any

from perfect_play.recording.accesses import is_container, kept
from perfect_play.runtime.rewriting import hook
from perfect_play.runtime.values import plain

ABSENT: Any = object()


@dataclass(eq=False)
class Touch:
    """One read or write of an entry. `memo[i][j]` has the key (i, j)."""

    memo: Any
    key: tuple[Any, ...]
    value: Any
    wrote: bool
    old: Any = ABSENT  # What a write replaced.
    kept_here: bool = False  # Whether the function's text uses this container as a memo.
    size: int = 0  # Of the memo, beforehand.
    time: int = field(default_factory=count().__next__)


def _container(node: ast.AST) -> ast.expr | None:
    """What this subscript, or call of `get` or `setdefault`, is applied to."""
    if isinstance(node, ast.Call) and getattr(node.func, "attr", "") in ("get", "setdefault"):
        node = node.func
    elif not isinstance(node, ast.Subscript):
        return None
    return getattr(node, "value", None)


def _root(node: ast.AST) -> str:
    while inner := _container(node):
        node = inner
    return ast.unparse(node)


def _stored_to(tree: ast.AST) -> set[str]:
    return {
        _root(node)
        for node in ast.walk(tree)
        if (isinstance(node, ast.Subscript) and isinstance(node.ctx, ast.Store))
        or (isinstance(node, ast.Call) and getattr(node.func, "attr", "") == "setdefault")
    }


def report_memos(tree: ast.Module, text: str) -> None:
    """Rewrite a cell or file so that it reports each use of anything that it assigns into."""
    anywhere = _stored_to(tree)

    def visit(node: Any, own: set[str], returned: bool) -> None:
        own = _stored_to(node) if isinstance(node, ast.FunctionDef) else own
        loops = isinstance(node, ast.GeneratorExp | ast.ListComp)
        returned = (returned or isinstance(node, ast.Return)) and not loops
        container, root = _container(node), _container(node) and _root(node)
        for child in ast.iter_child_nodes(node):
            visit(child, own, returned)
        if container and root in anywhere:
            holder: Any = node.func if isinstance(node, ast.Call) else node
            holder.value = hook("on", node, container, root in own, returned)

    visit(tree, set(), False)


class MemoLog:
    """Rewritten code calls `on`. Each touch goes to `touches()`, the list of the call in hand."""

    def __init__(self, touches: Callable[[], list[Touch]]) -> None:
        self._touches = touches

    def on(self, thing: Any, own: bool, returned: bool) -> Any:
        if not is_container(thing):
            return thing
        touches, memo = self._touches(), thing
        above: tuple[Any, ...] = ()
        if touches and touches[-1].value is thing:  # That was only the way to a row.
            row = touches.pop()
            memo, above = row.memo, row.key
        # Being returned tells a memo that is a list from a list of flags.
        kept_here = own and (returned or isinstance(thing, dict))

        def note(key: Any, value: Any, wrote: bool, old: Any, size: int) -> None:
            if not isinstance(key, slice):
                value = value if is_container(value) else kept(value)
                touch = Touch(memo, (*above, plain(key, 1)), value, wrote, old, kept_here, size)
                touches.append(touch)

        return _Watched(thing, note)


class _Watched:
    """Stands in for a container for the length of one subscript or method call."""

    def __init__(self, thing: Any, note: Callable[..., None]) -> None:
        self._thing, self._note = thing, note

    def _held(self, key: Any) -> Any:
        thing = self._thing
        return dict.get(thing, key, ABSENT) if isinstance(thing, dict) else thing[key]

    def __getitem__(self, key: Any) -> Any:
        size = len(self._thing)
        value = self._thing[key]
        if size == len(self._thing) or is_container(value):  # Or else a defaultdict made it up.
            self._note(key, value, False, ABSENT, size)
        return value

    def __setitem__(self, key: Any, value: Any) -> None:
        try:
            old = self._held(key)
        except IndexError:  # The write raises it, in its own words.
            old = ABSENT
        size, self._thing[key] = len(self._thing), value
        self._note(key, value, True, kept(old), size)

    def __delitem__(self, key: Any) -> None:
        old = self._held(key)
        del self._thing[key]
        self._note(key, ABSENT, True, old, len(self._thing) + 1)

    def get(self, key: Any, *default: Any) -> Any:
        return self._thing.get(key, *default) if key not in self._thing else self[key]

    def setdefault(self, key: Any, default: Any = None) -> Any:
        if key in self._thing:
            return self[key]
        self[key] = default
        return default
