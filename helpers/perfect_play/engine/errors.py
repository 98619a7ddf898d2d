"""Errors as a reader should meet them: one sentence, under their own lines."""

import sys
from collections.abc import Callable
from functools import wraps
from traceback import walk_tb
from types import FrameType, TracebackType
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")

_NOT_THEIRS = sys.stdlib_module_names | {"perfect_play"}


def _is_theirs(frame: FrameType) -> bool:
    return frame.f_globals.get("__name__", "").partition(".")[0] not in _NOT_THEIRS


def public(function: Callable[P, T]) -> Callable[P, T]:
    """Leaves our frames out of the traceback of a refusal, or of a crash in the reader's code."""

    @wraps(function)
    def call(*args: P.args, **kwargs: P.kwargs) -> T:
        try:
            return function(*args, **kwargs)
        except Exception as error:
            theirs = [step for step in walk_tb(error.__traceback__) if _is_theirs(step[0])]
            if theirs or isinstance(error, TypeError | ValueError):
                shown = None
                for frame, line in reversed(theirs):
                    shown = TracebackType(shown, frame, frame.f_lasti, line)
                error.__traceback__ = shown
            raise  # A bare raise does not put this frame back.

    return call
