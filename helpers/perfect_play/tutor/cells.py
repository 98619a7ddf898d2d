"""Which of the things in a notebook a call of `check` means."""

import ast
import inspect
from collections.abc import Sequence
from types import FrameType
from typing import Any

from perfect_play.runtime.source import names_in, text_of
from perfect_play.tutor.attempts import Attempt, Missing

NOT_GIVEN: Any = object()


def meant(given: Any, names: Sequence[str], caller: FrameType) -> Any:
    """The attempt to check. `names` are those that its function may have, the usual one first.

    It is what the calling cell defines, unless another was given. A function of such a name
    gives way too if it is only the stub, or is left over from before something was pasted over it.
    """
    variables = {**caller.f_globals, **caller.f_locals}
    defined = [name for name in _defined(caller) if name in variables]
    here = [name for name in defined if name in (*names, "Solution")]
    if given is not NOT_GIVEN:
        name = next((name for name in names if variables.get(name, NOT_GIVEN) is given), "")
        if not here or not name:
            return given
        is_left_over = name not in here and not _mentions(given, names) & set(here)
        if not is_left_over and _is_started(given, names):
            return given
    if here:
        return _chosen({name: variables[name] for name in here}, names)
    earlier = {name: variables[name] for name in names[::-1] if callable(variables.get(name))}
    if any(hasattr(variables.get("Solution"), name) for name in names):
        earlier = {"Solution": variables["Solution"], **earlier}
    others = [name for name in defined if callable(variables[name])]
    if earlier:
        attempt = _chosen(earlier, names)
        if not others or _mentions(attempt, names) & set(others):
            return attempt
    wanted = f"a function called `{names[0]}` or a `class Solution`"
    if others:
        found = ", ".join(f"`{name}`" for name in others[:4])
        return Missing(f"This cell defines {found}, and the check looks for {wanted}. Rename yours")
    return Missing(f"Write {wanted} above the check")


def _defined(caller: FrameType) -> list[str]:
    """The names that the calling cell gives to something before the call, the latest last."""
    if caller.f_code.co_name not in ("<module>", "<cell line>"):
        return []
    try:
        statements = ast.parse(text_of(caller.f_code.co_filename)).body
    except SyntaxError:
        return []
    names = []
    for node in statements:
        if (node.end_lineno or 0) > caller.f_lineno:
            break
        match node:
            case ast.FunctionDef(name=name) | ast.AsyncFunctionDef(name=name):
                names.append(name)
            case ast.ClassDef(name=name) | ast.Assign(targets=[ast.Name(id=name)]):
                names.append(name)
    return list(dict.fromkeys(names[::-1]))[::-1]


def _chosen(found: dict[str, Any], names: Sequence[str]) -> Any:
    """The latest of those that are started, and are no mere helper of another."""

    def rank(name: str) -> tuple[bool, bool]:
        others = (value for other, value in found.items() if other != name)
        is_helper = any(name in _mentions(value, names) for value in others)
        return is_helper or _is_started(found[name], names), not is_helper

    return found[max(reversed(found), key=rank)]


def _attempt(value: Any, names: Sequence[str]) -> Attempt | None:
    try:
        return Attempt(value, names)
    except TypeError:  # The check itself will say what is wrong with it.
        return None


def _is_started(value: Any, names: Sequence[str]) -> bool:
    attempt = _attempt(value, names)
    return not (attempt and (attempt.is_empty() or attempt.may_have_gap()))


def _mentions(value: Any, names: Sequence[str]) -> set[str]:
    attempt = _attempt(value, names)
    functions = attempt.memory.functions if attempt else []
    own = set(vars(value)) if inspect.isclass(value) else set()  # `self.nim` is not `nim`.
    return {name for function in functions for name in names_in(function.__code__)} - own
