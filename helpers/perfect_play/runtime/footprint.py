"""How much memory this process holds."""

import os
import sys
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
