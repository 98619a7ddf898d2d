"""What a learner's code finds in place of printing, typing and the online judges' imports."""

import builtins
import io
import random
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from perfect_play.runtime.judge_names import judge_names
from perfect_play.runtime.values import show

_PRINT = print


class Printout(io.TextIOBase):
    """Takes any amount of printing at almost no cost, and keeps the last of it."""

    size = 0  # The characters that the code itself went to the trouble of making.
    _last: tuple[Any, ...] = ()

    def write(self, text: str) -> int:
        self.print(text, file=self)
        return len(text)

    def print(self, *values: Any, file: Any = None, **options: Any) -> None:
        if not isinstance(sys.stdout if file is None else file, Printout):
            return _PRINT(*values, file=file, **options)
        # Nothing is turned into text: printing a whole memo in every call would be the main cost.
        for value in values:
            self.size += len(value) if type(value) is str else 0
        self._last = values or self._last

    def take(self) -> str:
        """The last thing printed since this was last asked."""
        last, self._last = self._last, ()
        return " ".join(value[-200:] if type(value) is str else show(value) for value in last[:9])


def _no_input(prompt: object = "") -> str:
    raise EOFError("input() has nobody to ask here; use the function's arguments")


@contextmanager
def replaced(namespace: dict[str, Any], values: Mapping[str, object]) -> Iterator[None]:
    """Give some names other values for a while."""
    before = {name: namespace[name] for name in values if name in namespace}
    namespace.update(values)
    try:
        yield
    finally:
        for name in values.keys() - before.keys():
            namespace.pop(name, None)
        namespace.update(before)


@contextmanager
def quiet() -> Iterator[Printout]:
    """Catch printing, and refuse to wait for typing."""
    out = Printout()
    lent = {"print": out.print, "display": out.print, "input": _no_input}
    lent |= {"exit": sys.exit, "quit": sys.exit, "breakpoint": lambda: None}
    streams = {"stdin": io.StringIO(), "stdout": out, "stderr": out}
    with (
        replaced(vars(builtins), lent),
        replaced(vars(sys), streams | {"unraisablehook": lambda error: None}),
    ):
        yield out


@contextmanager
def like_a_judge() -> Iterator[Printout]:
    """Be quiet, lend the names that online judges import, and leave `random` as it was."""
    state = random.getstate()
    try:
        with replaced(vars(builtins), judge_names()), quiet() as out:
            yield out
    finally:
        random.setstate(state)
