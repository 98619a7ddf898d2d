"""A control for each argument of the reader's own function."""

import ast
import re
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from perfect_play.engine.arguments import signature_of
from perfect_play.recording.trace import is_array
from perfect_play.runtime.scripts import Script
from perfect_play.runtime.values import clip, plain
from perfect_play.widgets.panel import Panel
from perfect_play.widgets.parsing import parse_row

LONGEST_TEXT = 400

_KINDS = str, dict, (int, float), (list, tuple, set, frozenset)
_QUOTED = r"""'[^']*'|"[^"]*"|“[^“”]*”|‘[^‘’]*’"""
_LABEL = r"(?:\w+:\s*)?\w+\s*=\s*"  # as in Input: s = "bbbab"
_INFINITY = r"""float\(['"]inf['"]\)|\b(?:math\.)?inf\b|∞"""
_SIGNS = str.maketrans("−，（）", "-,()")


def _as_python(part: re.Match[str]) -> str:
    if part["quoted"]:
        return part[0] if part[0][0] in "'\"" else repr(part[0][1:-1])
    return "1e999" if part["infinity"] else part[0].translate(_SIGNS)


def literal(text: str, example: str) -> Any:
    """Numbers, strings, tuples and lists as Python writes them."""
    if len(text) > LONGEST_TEXT:
        raise ValueError(f"That is {len(text):,} characters, and a box takes {LONGEST_TEXT}.")
    bare = re.sub(f"^{_LABEL}", "", text.strip())
    try:
        return ast.literal_eval(
            re.sub(f"(?P<infinity>{_INFINITY})|(?P<quoted>{_QUOTED})|.", _as_python, bare)
        )
    except (ValueError, SyntaxError, TypeError):
        raise ValueError(f"“{clip(text, 40)}” cannot be read. Write it like {example}.") from None


def _string(text: str) -> str:
    """The text as it stands, unless it is written as Python would write a string."""
    if not re.match(rf"\s*(?:{_LABEL})?(?:{_QUOTED})", text[: 2 * LONGEST_TEXT]):
        return text
    return str(_like("", '"abc", or abc', text))


def _like(old: Any, example: str, text: str) -> Any:
    """A typed value of the old one's kind."""
    new = literal(text, example)
    kind = next(kind for kind in _KINDS if isinstance(old, kind))
    if not isinstance(new, kind):
        raise ValueError(f"“{clip(text, 40)}” is another kind of value. Write it like {example}.")
    return new


def parameter_names(function: Callable[..., Any], args: Sequence[Any]) -> list[str]:
    if isinstance(function, Script):
        if len(args) > 1 or not all(isinstance(arg, str) for arg in args):
            raise TypeError('A program takes one text, its input, such as "2\\n5 7".')
        return ["input"] * len(args)
    try:
        signature = signature_of(function)
    except ValueError:  # A built-in need not have one.
        return [f"argument {k + 1}" for k in range(len(args))]
    try:
        bound = signature.bind(*args)
    except TypeError as error:
        name = getattr(function, "__name__", "The function")
        raise TypeError(
            f"{name}({', '.join(signature.parameters)}) cannot take these arguments: {error}."
        ) from None
    kinds = signature.parameters
    names = [name for name in bound.arguments if kinds[name].kind != kinds[name].VAR_POSITIONAL]
    return names + [f"argument {k + 1}" for k in range(len(names), len(args))]


class Arguments:
    """Sliders for whole numbers, and boxes for rows, strings and other things that can be typed.

    `load` is given the new arguments, and they are kept only if it does not raise.
    """

    def __init__(
        self,
        panel: Panel,
        function: Callable[..., Any],
        args: Sequence[Any],
        load: Callable[[tuple[Any, ...]], None],
        slider_end: Callable[[str, int, int], int] = lambda name, value, place: max(2 * value, 10),
    ) -> None:
        self.values, self._load, self._slider_end = tuple(args), load, slider_end
        self._made: dict[int, Any] = {}
        self._is_program = isinstance(function, Script)
        for k, name in enumerate(parameter_names(function, args)):
            with suppress(ValueError):  # Something that cannot be typed stays as it was given.
                self._made[k] = self._control(panel, k, name, args[k])
        self.controls = list(self._made.values())

    def _set(self, k: int, read: Callable[[Any], Any]) -> None:
        self._take(k, read(self._made[k].value))

    def _take(self, k: int, value: Any) -> None:
        values = (*self.values[:k], value, *self.values[k + 1 :])
        self._load(values)
        self.values = values

    def _control(self, panel: Panel, k: int, name: str, given: Any) -> Any:
        value = plain(given)
        like = sys.modules["numpy"].array if is_array(given) else type(value)
        if isinstance(value, bool):
            tick = panel.tick(name, partial(self._set, k, bool))
            tick.value = value
            return tick
        if isinstance(value, int) and abs(value) < 10**9:
            end = self._slider_end(name, value, len(self._made))
            return panel.slider(name, value, 0, end, partial(self._set, k, int), stretches=True)
        if isinstance(value, str) and (self._is_program or "\n" in value):
            return panel.lines_box(name, value, partial(self._take, k))
        if isinstance(value, str):
            return panel.text_box(name, value, partial(self._set, k, _string), "text, then Enter")
        if (
            type(value) not in (list, tuple, set, frozenset, dict, float)
            or len(repr(value)) > LONGEST_TEXT
        ):
            raise ValueError
        if not value and not isinstance(value, float):  # A memo to be filled, most likely.
            raise ValueError
        if not isinstance(value, dict | float) and all(type(item) is int for item in value):
            row = sorted(value) if isinstance(value, set | frozenset) else value
            return panel.row_box(name, row, partial(self._set, k, lambda t: like(parse_row(t))))
        example = clip(repr(value), 40)
        literal(repr(value), example)
        read = partial(self._set, k, lambda text: like(_like(value, example, text)))
        box = panel.text_box(name, repr(value), read, "then Enter")
        box.layout.width = f"min(100%, {max(300, 7 * len(repr(value)) + 120)}px)"
        return box
