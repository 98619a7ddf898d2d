"""How much memory this process holds, and a ceiling on it where the system has one."""

import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

if sys.platform == "emscripten" or sys.platform == "wasi":

    def held() -> int:
        """WebAssembly does not say. It has a limit of its own, which raises MemoryError."""
        return 0

else:
    import psutil

    _process = cache(psutil.Process)

    def held() -> int:
        """In bytes."""
        return int(_process(os.getpid()).memory_info().rss)


@contextmanager
def ceiling(more: int) -> Iterator[None]:
    """On Linux, asking for over this many bytes more than are held now raises MemoryError."""
    if sys.platform == "linux" and threading.current_thread() is threading.main_thread():
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_DATA)
        most = _process(os.getpid()).memory_info().data + more
        is_lower = soft == resource.RLIM_INFINITY or most < soft
        resource.setrlimit(resource.RLIMIT_DATA, (most if is_lower else soft, hard))
        try:
            yield
        finally:
            resource.setrlimit(resource.RLIMIT_DATA, (soft, hard))
    else:
        yield
