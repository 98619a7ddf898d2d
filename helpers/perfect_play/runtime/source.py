"""Facts about compiled code: whose it is, which names it uses, and whether it has a body."""

import dis
import os
import sysconfig
from collections.abc import Iterator
from functools import cache
from types import CodeType
from typing import Any

import perfect_play

_LIBRARIES = (
    "<frozen ",
    os.path.dirname(perfect_play.__file__) + os.sep,
    *(sysconfig.get_path(name) + os.sep for name in ("stdlib", "purelib", "platlib")),
)
_PADDING = {"RESUME", "NOP", "EXTENDED_ARG", "COPY_FREE_VARS", "MAKE_CELL"}


@cache
def is_learners(filename: str) -> bool:
    """Was this file written by the learner, rather than being part of Python or a package?"""
    return not filename.startswith(_LIBRARIES)


def nested(code: CodeType) -> Iterator[CodeType]:
    """This code, and that of every function defined inside it."""
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from nested(constant)


def names_in(code: CodeType) -> list[str]:
    """The global names and attributes that a function and its inner functions mention."""
    return [name for inner in nested(code) for name in inner.co_names]


def globals_in(code: CodeType) -> list[str]:
    """The global variables that a function and its inner functions read or write."""
    steps = (step for inner in nested(code) for step in dis.get_instructions(inner))
    return [step.argval for step in steps if step.opname.endswith("_GLOBAL")]


def outline(code: CodeType) -> list[tuple[str, Any]]:
    """The instructions, without what comments, docstrings and line numbers change."""

    def argument(step: dis.Instruction) -> Any:
        if isinstance(step.argval, CodeType):
            return outline(step.argval)
        return None if step.opcode in dis.hasjrel else step.argval

    steps = dis.get_instructions(code)
    return [(step.opname, argument(step)) for step in steps if step.opname not in _PADDING]


def is_empty(code: CodeType) -> bool:
    """Is the body nothing but a docstring, `pass` or `...`?"""
    return outline(code) == outline((lambda: None).__code__)


def returns_nothing(code: CodeType, offset: int) -> bool:
    """Is the instruction at this offset the end of the body, or a `return` with no value?"""
    *_, before, last = (step for step in dis.get_instructions(code) if step.offset <= offset)
    source = before if last.opname == "RETURN_VALUE" else last
    return "RETURN" in last.opname and "CONST" in source.opname and source.argval is None
