"""What an attempt finds around it while it is checked. All of it is put back afterwards."""

import builtins
import io
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout
from typing import Any

from perfect_play.runtime import judge_names

# Jupyter puts functions of its own among the learner's names, and these would end the kernel.
EXITS = ("exit", "quit")


class Printout(io.TextIOBase):
    """Takes any amount of printing, and keeps only the end of it."""

    tail = ""

    def write(self, text: str) -> int:
        self.tail = (self.tail + text[-200:])[-200:]
        return len(text)


def _no_input(prompt: object = "") -> str:
    raise EOFError("input() has nobody to ask during a check; use the function's arguments")


@contextmanager
def _replaced(namespace: dict[str, Any], name: str, value: object) -> Iterator[None]:
    before = {name: namespace[name]} if name in namespace else {}
    namespace[name] = value
    try:
        yield
    finally:
        namespace.pop(name, None)
        namespace.update(before)


@contextmanager
def surroundings(namespaces: Iterable[dict[str, Any]] = ()) -> Iterator[Printout]:
    """Catch printing, refuse to wait for typing, and lend the names that online judges import."""
    lent = {name: getattr(judge_names, name) for name in judge_names.__all__}
    lent = {name: value for name, value in lent.items() if not hasattr(builtins, name)}
    lent |= {"input": _no_input, "exit": sys.exit, "quit": sys.exit}
    lent |= {"breakpoint": lambda: None, "display": print}
    printout = Printout()
    with ExitStack() as stack:
        for name, value in lent.items():
            stack.enter_context(_replaced(vars(builtins), name, value))
        for namespace in namespaces:
            for name in EXITS:
                if type(namespace.get(name)).__name__.endswith("ExitAutocall"):
                    stack.enter_context(_replaced(namespace, name, sys.exit))
        stack.enter_context(_replaced(vars(sys), "stdin", io.StringIO()))
        stack.enter_context(_replaced(vars(sys), "unraisablehook", lambda error: None))
        stack.enter_context(redirect_stdout(printout))
        stack.enter_context(redirect_stderr(Printout()))
        yield printout
