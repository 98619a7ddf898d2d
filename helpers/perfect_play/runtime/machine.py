"""What differs from one machine to the next: the tick of its clock, and the room on its stack."""

import sys
from functools import cache

from perfect_play.runtime.budget import processor_time

_BROWSER_DEPTH = 450
_CALL_BYTES = 1_000  # Of the C stack. A call through `@cache` takes 520, and one of a class 790.


@cache
def tick() -> float:
    """The least processor time that can be told from none. On Windows it is a 64th of a second."""
    readings = [processor_time()]
    while len(readings) < 4:
        if (now := processor_time()) != readings[-1]:
            readings.append(now)
    return min(b - a for a, b in zip(readings[1:], readings[2:], strict=False))


@cache
def safe_depth() -> int:
    """How many calls may wait at once without harm. From 3.12, Python itself refuses in time."""
    if sys.platform == "emscripten":
        return _BROWSER_DEPTH
    if sys.version_info >= (3, 12) or sys.platform == "wasi":
        return sys.maxsize
    return _stack_bytes() // _CALL_BYTES


def _stack_bytes() -> int:
    if sys.platform == "win32":
        import ctypes

        low, high = ctypes.c_size_t(), ctypes.c_size_t()
        ctypes.windll.kernel32.GetCurrentThreadStackLimits(ctypes.byref(low), ctypes.byref(high))
        return high.value - low.value
    else:
        import resource

        size = resource.getrlimit(resource.RLIMIT_STACK)[0]
        return sys.maxsize if size == resource.RLIM_INFINITY else size
