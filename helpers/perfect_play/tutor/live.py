"""What a check knows so far, shown while it goes on working."""

import sys
from contextlib import suppress
from dataclasses import replace
from typing import Any

from perfect_play.tutor.reports import Report


def _is_watched() -> bool:
    """Has a person run this cell? A program that runs notebooks offers to answer no `input`."""
    ipython = sys.modules.get("IPython")
    kernel = getattr(ipython and ipython.get_ipython(), "kernel", None)
    if kernel is None or sys.platform == "emscripten":
        return kernel is not None
    with suppress(AttributeError, KeyError):
        return bool(kernel.get_parent()["content"]["allow_stdin"])
    return False


class Live:
    """One output of the cell, which is replaced as more is known, and emptied at the end."""

    def __init__(self) -> None:
        self.shown: Report | None = None
        self._handle: Any = None

    def show(self, report: Report, trying: str) -> None:
        """`trying` completes "Still ..."."""
        if not _is_watched():
            return
        from IPython.display import display

        self.shown = replace(report, unfinished=f"You stopped the check while it was {trying}.")
        report = replace(report, unfinished=f"Still {trying}…")
        if self._handle:
            self._handle.update(report)
        else:
            self._handle = display(report, display_id=True)

    def clear(self) -> None:
        if self._handle:
            self._handle.update({}, raw=True)
