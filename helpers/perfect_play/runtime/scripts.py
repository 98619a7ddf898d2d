"""A whole contest program, as a function from the text that it reads to the text that it prints."""

import builtins
import textwrap
import zlib
from collections.abc import Mapping
from types import CodeType, FunctionType
from typing import Any

from perfect_play.runtime.console import Console
from perfect_play.runtime.judge_names import judge_names
from perfect_play.runtime.source import PROGRAM, register
from perfect_play.runtime.values import show

_LENT_FOR_A_RUN = ("__ticks__", "__recording__")  # See counting.py and rewriting.py.


class Script:
    """Each call runs the program from its first line, with globals of its own."""

    def __init__(
        self, code: CodeType, name: str = "program", given: Mapping[str, Any] = vars(builtins)
    ) -> None:
        self.__name__ = name
        self.__wrapped__ = FunctionType(code, {})  # It holds the code, which a run may swap.
        self._given = given
        # A judge that takes whole programs imports nothing for them.
        self._builtins = {name: given[name] for name in given.keys() - judge_names().keys()}

    def __call__(self, text: str = "") -> str:
        lent = {name: self._given.get(name, vars(builtins).get(name)) for name in _LENT_FOR_A_RUN}
        console = Console(as_input(text), self._builtins | lent)
        try:
            exec(
                self.__wrapped__.__code__,
                {"__name__": "__main__", "__builtins__": console.builtins},
            )
        except SystemExit as ending:
            if ending.code not in (None, 0):
                raise RuntimeError(
                    f"the program ended with exit({show(ending.code)})"
                ).with_traceback(ending.__traceback__) from None
        return console.printed()

    def __repr__(self) -> str:
        return f"<the program {self.__name__}: call it with the text of an input>"


def as_input(text: Any) -> str:
    """As a judge would give it. A text that opens with a line break is a block in triple quotes.

    >>> as_input("\\n    2\\r\\n    5 7")
    '2\\n5 7\\n'
    """
    if not isinstance(text, str):
        raise TypeError(f'A program takes one text, such as "2\\n5 7", and was given {show(text)}.')
    lines = text.replace("\r\n", "\n").replace("\xa0", " ")
    lines = textwrap.dedent(lines[1:]) if lines.startswith("\n") else lines
    return lines if lines.endswith("\n") or not lines else lines + "\n"


def program(source: str) -> Script:
    """A whole program, as a function from the text of its standard input to the text it prints.

    >>> double = program("print(2 * int(input()))")
    >>> double("21")
    '42\\n'
    """
    if not isinstance(source, str) or (source.endswith(".py") and "\n" not in source):
        raise TypeError(
            f"program takes the text of a program, not {show(source)}. For a file, write "
            'program(open("mine.py", encoding="utf-8").read()).'
        )
    text = textwrap.dedent(source.removeprefix("\ufeff").replace("\r\n", "\n").replace("\xa0", " "))
    text += "" if text.endswith("\n") else "\n"
    return Script(register(text, f"{PROGRAM}{zlib.crc32(text.encode(errors='replace')):08x}>"))
